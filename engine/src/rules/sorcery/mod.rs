//! Wands, spells and scrolls in the full game.

mod beams;
mod enchanting;
mod rays;
mod scrolls;
mod spells;
mod wands;

use quaff_catalog::{Dice, Magic};

use super::Cause;

/// A wand's and a scroll's strength when a monster rolls to resist it.
const WAND_POWER: i32 = 12;
const SCROLL_POWER: i32 = 9;

/// A ray or a beam on its way.
#[derive(Clone, Copy)]
pub(crate) struct Bolt {
    pub(super) magic: Magic,
    pub(super) dice: Dice,
    /// How hard it is to resist. Monsters get no roll against `None`.
    pub(super) power: Option<i32>,
    pub(super) by: Cause,
}

impl Bolt {
    pub(super) fn of_wand(magic: Magic, by: Cause) -> Self {
        let power = (by == Cause::Hero || !magic.ray).then_some(WAND_POWER);
        Self { magic, dice: magic.dice.unwrap_or(Dice::new(0, 0)), power, by }
    }
}
