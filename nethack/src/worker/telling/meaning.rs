//! What a message can mean.

use quaff_catalog::{AttackMethod, Magic, TrapKind};
use quaff_protocol::{Condition, Deed, EventKind, Failure, Harm, Notice, Remedy, Speech};

/// What a message says. Where it needs someone and names no one, it is about the hero.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Note(Notice),
    Failed(Failure),
    Did(Deed),
    Said(Speech),
    /// The first strikes the second, and hits or misses.
    Blow(AttackMethod, bool),
    Missile(bool),
    Ray(Magic),
    NurseTouch,
    /// The last that is named dies, by the hand of the one before.
    Killed,
    Hurt(Harm),
    Healed(Remedy),
    HitHead,
    Frozen,
    Threw,
    Drank,
    Read,
    Zapped,
    Stole,
    Destroyed,
    Splashed,
    Shattered,
    Sprung(TrapKind),
    FoundTrap,
    Examined,
    Fizzled,
    Discarded,
    Genocided,
    /// The ray that has just hit does nothing.
    Shrugged,
    Smelled,
    /// It tells of the deed that the action names, such as a throw.
    Opening,
    Started(Condition),
    Ended(Condition),
    /// Whatever has kept the hero from acting is over.
    Freed,
    /// It tells of a change that the next look has found as well.
    Change(fn(&EventKind) -> bool),
}
