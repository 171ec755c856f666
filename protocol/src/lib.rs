//! The vocabulary of quaff: requests, replies, actions, observations, scenarios and recordings.
//!
//! Nothing here knows the rules, so a bot that links this crate cannot reach hidden state.

#[macro_use]
mod tagged;

mod action;
mod catalog;
mod command;
mod delta;
mod description;
mod event;
mod explain;
mod geometry;
mod hero;
mod history;
mod item;
mod map;
mod observation;
mod outcome;
mod phrasebook;
pub mod recording;
mod refusal;
mod reply;
mod request;
pub mod scenario;
mod schema;
mod screen;
mod seed;
pub mod spectator;
mod squares;
mod wave;
mod wording;

pub use action::{Action, Decline, Inscription, Letter, Letters, MAX_COUNT, Vessel};
pub use catalog::Catalog;
pub use delta::{Changes, Delta, Field, MapRun, MapRuns};
pub use event::{Actor, Event, EventKind, Intent, Remedy};
pub use geometry::{Aim, Dir, HEIGHT, Pos, WIDTH};
pub use hero::{Condition, Encumbrance, Hero, HeroDelta, Hunger, Spells};
pub use history::{History, PastStep};
pub use item::Item;
pub use map::Map;
pub use observation::{Attitude, Monster, MonsterCondition, Observation, Trap};
pub use outcome::{Ending, Outcome};
pub use phrasebook::{Ceiling, Deed, Failure, Footing, Harm, Notice, Speech, Text};
pub use refusal::{Reason, Refusal};
pub use reply::{Answer, ErrorCode, ErrorReply, Hello, Limits, Reply, Started, Task};
pub use request::{Act, Counters, Rejected, Request, ScenarioChoice, Start, View};
pub use scenario::{Rules, Scenario};
pub use schema::schema;
pub use seed::Seed;
pub use squares::Squares;
pub use wave::Wave;

/// The version of the wire protocol, which is also the last part of the URL.
pub const PROTOCOL_VERSION: u32 = 1;
