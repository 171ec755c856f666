//! A square on which the hero has reason to expect a monster.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Pos;

/// A monster that the hero cannot make out, which NetHack draws as `I` or as a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Presence {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// How dangerous the hero is warned that it is, from 0 to 5. It is null for the square where
    /// something unseen was last noticed, which may have moved since.
    pub warning: Option<u8>,
}

impl Presence {
    /// A presence on a square.
    pub fn new(Pos { x, y }: Pos, warning: Option<u8>) -> Self {
        Self { x, y, warning }
    }

    /// Its square.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}
