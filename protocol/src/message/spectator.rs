//! The frames of the read-only endpoint at `/v1/watch`.

use std::borrow::Cow;

use quaff_catalog::{Role, named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mark::add_marks_field;
use crate::input::lenient;
use crate::input::whole_numbers;
use crate::{Action, Branch, Counters, Delta, ErrorReply, Observation, Outcome, Rules, Seed, Task};

/// What a spectator sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "SpectatorRequest")]
#[non_exhaustive]
pub enum Request {
    /// Asks for the games that can be watched.
    List {},
    /// Asks for the steps of one game as they come. It takes the place of an earlier `follow`.
    Follow {
        /// The session to watch.
        session: String,
        /// The step to begin at. Default: the current one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[serde(deserialize_with = "whole_numbers::read")]
        from: Option<u32>,
    },
    /// Stops the steps from coming.
    Unfollow {},
    /// Asks how games stand and who plays them. It does not end a `follow`.
    Describe {
        /// The one session to describe. Default: all that can be watched.
        #[serde(skip_serializing_if = "Option::is_none")]
        session: Option<String>,
    },
}

/// What a spectator is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "SpectatorFrame")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "frames are handled one at a time")]
pub enum Frame<'a> {
    /// Answers `list`.
    Games {
        /// The games that can be watched, newest first.
        games: Vec<Summary>,
    },
    /// Answers `follow`. The deltas that come next apply to this observation.
    Following {
        /// The game that is now being followed.
        game: Summary,
        /// The number of steps before this observation.
        step: u32,
        /// What the hero knew at that step.
        observation: Cow<'a, Observation>,
    },
    /// The next steps of the game that is being followed.
    Steps {
        /// The session that took them.
        session: Cow<'a, str>,
        /// The steps, in order.
        steps: Vec<Step<'a>>,
    },
    /// No more steps will come.
    Ended {
        /// The game as it ended.
        game: Summary,
    },
    /// Answers `unfollow`.
    Unfollowed,
    /// Answers a request that was refused.
    Error(ErrorReply),
    /// Answers `describe`.
    Described {
        /// Every game that is being played, then abandoned ones, then those that are over.
        games: Vec<Details>,
        /// How many older games there was no room for.
        left_out: usize,
    },
}

/// A game at a glance, with what tells it from the games of other bots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GameDetails")]
#[non_exhaustive]
pub struct Details {
    /// How the game stands.
    #[serde(flatten)]
    pub summary: Summary,
    /// The `bot` in the URL of the client that started it, or else the number of that connection.
    pub client: Option<String>,
    /// The beginning of the bot's note on its last step.
    pub note: Option<String>,
    /// The engine that plays it. It is left out for quaff's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// The part of the dungeon that the hero is in. A game without branches leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "lenient::read")]
    pub branch: Option<Branch>,
}

impl From<Summary> for Details {
    fn from(summary: Summary) -> Self {
        Self { summary, client: None, note: None, engine: None, branch: None }
    }
}

/// One step of a game that is being followed. The bot's `marks` are only in its JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SpectatorStep", transform = add_marks_field)]
pub struct Step<'a> {
    /// Its number, from 1.
    pub step: u32,
    /// What the hero did.
    pub action: Action,
    /// The bot's reason, if it gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<Cow<'a, str>>,
    /// The figures that the bot reported, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<Cow<'a, Counters>>,
    /// What changed in the observation.
    pub delta: Delta<'a>,
}

/// A game at a glance. It holds only what the game's own client may know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GameSummary")]
pub struct Summary {
    /// The name to follow it by.
    pub session: String,
    /// Whether it is still being played.
    pub state: State,
    /// The description of its scenario.
    pub description: String,
    /// The ruleset that it is played by.
    #[serde(deserialize_with = "lenient::read")]
    pub rules: Rules,
    /// The hero's role.
    #[serde(deserialize_with = "lenient::read")]
    pub role: Role,
    /// The game's seed. It is null while the game is sealed.
    pub seed: Option<Seed>,
    /// What the bot is playing for.
    pub task: Task,
    /// The earliest step that it can be followed from.
    pub first_step: u32,
    /// The number of steps so far.
    pub step: u32,
    /// The current turn.
    pub turn: u32,
    /// The depth of the hero's level.
    pub depth: u8,
    /// The score so far.
    pub score: u32,
    /// The hero's hit points.
    pub hp: i32,
    /// The hero's hit points when fully healed.
    pub max_hp: i32,
    /// How the game ended. It is null until then.
    pub outcome: Option<Outcome>,
}

named! {
    /// Whether a game is still being played.
    #[non_exhaustive]
    pub enum State as "game state" {
        /// A connection holds it, and it has not ended.
        Playing "playing",
        /// Its connection is gone, but it may be resumed.
        Abandoned "abandoned",
        /// It has an outcome.
        Finished "finished",
        /// Its session was discarded before the game had an outcome.
        Closed "closed",
    }
}
