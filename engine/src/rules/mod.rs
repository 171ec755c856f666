//! The rules, one mechanic to a file. Each is a set of methods on [`crate::Game`].

mod attributes;
mod blows;
mod conditions;
mod digging;
mod doors;
mod eating;
mod elements;
mod engraving;
mod equipment;
mod experience;
mod fights;
mod goals;
mod harm;
mod hazards;
mod hunger;
mod levitation;
mod magic;
mod melee;
mod minds;
mod monster_attack;
mod monster_items;
mod monster_life;
mod monster_plan;
mod monster_turn;
mod movement;
mod nurse;
mod places;
mod polymorph;
mod potion;
mod prayer;
mod recovery;
mod riding;
mod scrolls;
mod shopping;
mod skills;
mod sorcery;
mod spells;
mod stairs;
mod terrain;
mod throwing;
mod tins;
mod tools;
mod traps;

use std::fmt::Debug;

use quaff_catalog::MonsterKind;
use quaff_protocol::Pos;
use quaff_protocol::scenario::ItemPhrase;

use crate::state::MonsterIndex;

/// Who is behind something that happens to a monster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Hero,
    Monster(MonsterIndex),
    NoOne,
}

/// What an action says in advance to the questions that it may raise.
#[derive(Clone, Copy, Default)]
pub(crate) struct Answers {
    pub(crate) escape: bool,
    pub(crate) wish: Option<ItemPhrase>,
    pub(crate) form: Option<MonsterKind>,
    pub(crate) to: Option<Pos>,
}

/// The last arm of a match that must cover every case of another crate's `#[non_exhaustive]` enum.
///
/// The compiler cannot check such a match. So this fails any of the engine's tests that reaches it,
/// and `tests/every_kind.rs` tries every case. In a real game, nothing happens.
#[track_caller]
pub(crate) fn no_rule_for(case: impl Debug) {
    if cfg!(test) {
        panic!("no rule covers {case:?}");
    }
}
