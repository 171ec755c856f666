//! The vocabulary of quaff: requests, replies, actions, observations, scenarios and recordings.
//!
//! Nothing here knows the rules, so a bot that links this crate cannot reach hidden state.

#![warn(missing_docs)]

#[macro_use]
mod input;

mod action;
mod grid;
#[doc(hidden)]
pub mod legality;
mod message;
mod observation;
pub mod player;
pub mod recording;
pub mod scenario;
mod text;

pub use action::refusal::{Reason, Refusal};
pub use action::{Action, Decline, Inscription, Keys, Letter, Letters, MAX_COUNT, Vessel};
pub use grid::flood_fill::FloodFill;
pub use grid::geometry::{Aim, Dir, HEIGHT, Pos, WIDTH};
pub use grid::squares::Squares;
pub use input::memory::{MemoryLimit, TooLarge};
pub use message::catalog::{Catalog, CatalogQuery};
pub use message::engine_info::EngineInfo;
pub use message::mark::Mark;
pub use message::parse::Rejected;
pub use message::reply::{Answer, ErrorCode, ErrorReply, Hello, Limits, Reply, Started, Task};
pub use message::request::{Act, Counters, Fork, Request, ScenarioChoice, Start, View};
pub use message::schema::schema;
pub use message::seed::Seed;
pub use message::spectator;
pub use message::terminal::{Keystrokes, Terminal};
pub use observation::branch::Branch;
pub use observation::delta::{Changes, Delta, Field, MapRun, MapRuns};
pub use observation::event::{Actor, Event, EventKind, Intent, Remedy};
pub use observation::hero::{Condition, Encumbrance, Hero, HeroDelta, Hunger, Spells};
pub use observation::history::{History, PastStep};
pub use observation::item::Item;
pub use observation::map::Map;
pub use observation::monster::{Attitude, Monster, MonsterCondition};
pub use observation::outcome::{Ending, Outcome};
pub use observation::presence::Presence;
pub use observation::{Observation, Trap};
pub use scenario::{Rules, Scenario};
pub use text::commands::TextCommand;
pub use text::fixed_messages::{Ceiling, Deed, Failure, Footing, Harm, Notice, Speech};
pub use text::prompt::SYSTEM_PROMPT;
pub use text::worded::Text;

/// What quaff's other crates need besides. None of it is a stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::message::parse::read_value;
}

/// The version of the wire protocol, which is also the last part of the URL.
pub const PROTOCOL_VERSION: u32 = 1;

/// The former name of [`FloodFill`].
#[deprecated(note = "renamed to `FloodFill`")]
pub type Wave = FloodFill;
