//! What is true, whether or not the hero knows it.

mod defaults;
mod fixtures;
mod fortunes;
mod ground;
mod hero;
mod item;
mod level;
mod mind;
mod monster;
mod pack;
mod pool;
mod small_set;
mod spot;
mod stale;
mod table;

pub(crate) use defaults::is_default;
pub(crate) use fixtures::{Fixture, Room, RoomKind};
pub(crate) use fortunes::Fortunes;
pub(crate) use ground::{Ground, Secret};
pub(crate) use hero::{
    AnnouncedState, Entrapment, Form, Helpless, Hero, Steed, Training, experience_for,
};
pub(crate) use item::{Item, Known, Provenance};
pub(crate) use level::{Level, Shop, Trap};
pub(crate) use mind::{Disguise, Mind};
pub(crate) use monster::Monster;
pub(crate) use pack::Pack;
pub(crate) use pool::Pool;
pub(crate) use small_set::SmallSet;
pub(crate) use spot::Spot;
pub(crate) use stale::StaleSquares;
pub(crate) use table::{Table, table};

/// The movement points that one action costs, and that normal speed gives in a turn.
pub(crate) const ACTION_COST: i32 = 12;

/// The most HP, energy or nutrition that there can be. No sum of such figures overflows.
pub(crate) const LARGEST_FIGURE: i32 = 100_000_000;

/// A monster's position in its level's list. It is valid until [`Level::drop_departed`] is called.
pub(crate) type MonsterIndex = usize;
