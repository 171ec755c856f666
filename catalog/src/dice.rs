use schemars::JsonSchema;
use serde::Serialize;

/// The sum of `count` dice with `sides` sides each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Dice {
    pub count: u8,
    pub sides: u8,
}

impl Dice {
    pub const fn new(count: u8, sides: u8) -> Self {
        Self { count, sides }
    }

    /// The highest possible roll.
    pub const fn max(self) -> i32 {
        self.count as i32 * self.sides as i32
    }
}

pub(crate) const fn d(count: u8, sides: u8) -> Dice {
    Dice::new(count, sides)
}
