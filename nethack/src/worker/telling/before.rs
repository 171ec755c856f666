//! What the hero knew before a command.

use quaff_protocol::{Hero, Item, Monster};

#[derive(Default)]
pub(super) struct Before {
    pub(super) hero: Hero,
    pub(super) monsters: Vec<Monster>,
    pub(super) inventory: Vec<Item>,
}
