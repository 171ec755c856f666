//! The rules, one mechanic to a file. Each is a set of methods on [`crate::Game`].

mod attributes;
mod blows;
mod conditions;
mod doors;
mod eating;
mod equipment;
mod experience;
mod harm;
mod hunger;
mod levitation;
mod melee;
mod monster_attack;
mod monster_items;
mod monster_life;
mod monster_turn;
mod movement;
mod nurse;
mod polymorph;
mod potion;
mod recovery;
mod skills;
mod stairs;
mod terrain;
mod throwing;

pub(crate) use experience::experience_for;

use crate::state::Who;

/// Who is behind something that happens to a monster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Agent {
    Hero,
    Monster(Who),
    NoOne,
}
