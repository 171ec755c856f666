//! Scenarios: the set-up of a game, with its dice not yet rolled.

mod character;
mod check;
mod crowding;
mod definition;
mod drawn_map;
mod error;
mod expect;
mod file;
mod kinds;
mod library;
mod lines;
mod load;
pub(crate) mod phrase;
mod role_choice;
mod rules;
mod secrets;
mod setup;
mod spelling;
mod values;

pub use definition::{MAX_DEPTH, NETHACK_ENGINE, Origin, Scenario};
pub use drawn_map::{DrawnMap, Tile};
pub use error::ScenarioError;
pub use expect::{Expect, Occurrence, Pattern, SeedRange};
pub use library::BUILT_IN;
pub use phrase::ItemPhrase;
pub use role_choice::RoleChoice;
pub use rules::Rules;
pub use setup::{
    AttributeSetup, HeroSetup, LevelSetup, MonsterSetup, ObjectSetup, TrapSetup, World, WorldSetup,
};
pub use values::{Area, Chance, OneOf, Span, Stock, Timers};

pub use crate::observation::goal::Goal;
pub use crate::observation::level_kind::LevelKind;
