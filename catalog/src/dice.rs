//! Dice.

use schemars::JsonSchema;
use serde::Serialize;

/// The sum of `count` dice with `sides` sides each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Dice {
    /// How many dice are rolled.
    pub count: u8,
    /// The highest number on each die.
    pub sides: u8,
}

impl Dice {
    /// The dice that players write as `count`d`sides`.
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
