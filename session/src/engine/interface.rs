//! The two traits that an engine implements.

use std::any::Any;
use std::sync::Arc;

use quaff_protocol::{
    Action, Catalog, Delta, ErrorCode, ErrorReply, Keystrokes, Observation, Refusal, Rules,
    Scenario, Task, Terminal,
};

/// A game that an engine has just made, and that nothing else refers to.
pub type NewGame = Result<Arc<dyn RunningGame>, ErrorReply>;

/// Starts games. It may run them in another process, so its calls may block, and may fail.
///
/// The same scenario, seed and actions must always give the same game: recordings, spectators and
/// the recovery from a failure all play the actions again.
pub trait Engine: Send + Sync {
    /// What requests and scenarios call it.
    fn name(&self) -> &str;

    /// What its games can do. The methods behind other features are never called.
    fn features(&self) -> &[Feature];

    /// Counts the releases in which any seed's game changed under these rules.
    fn revision(&self, rules: Rules) -> u32;

    /// The public tables of the monsters, items and other kinds that it has under these rules.
    fn catalog(&self, _rules: Rules) -> Result<Catalog, ErrorReply> {
        let message = format!("the engine {} has no catalog", self.name());
        Err(ErrorReply::new(ErrorCode::Unsupported, message))
    }

    /// Whether games can be started on this machine. If not, the error says what to install.
    fn check_available(&self) -> Result<(), ErrorReply> {
        Ok(())
    }

    /// Refuses a scenario that it could never start, without starting a game.
    fn check_scenario(&self, _scenario: &Scenario) -> Result<(), ErrorReply> {
        Ok(())
    }

    /// The most games that can be in progress at once, if there is a limit.
    fn most_games(&self) -> Option<u32> {
        None
    }

    /// Whether a snapshot bears this engine's mark, so that a request need not name the engine.
    fn recognizes(&self, _snapshot: &str) -> bool {
        false
    }

    /// Rolls a scenario's dice, and runs until the hero can first act.
    fn start(&self, scenario: Arc<Scenario>, seed: u64) -> NewGame;

    /// The game that a [snapshot](RunningGame::snapshot) holds.
    fn restore(&self, _snapshot: &str) -> NewGame {
        Err(Feature::Snapshot.lacked_by(self.name()))
    }

    /// About how many bytes restoring this snapshot takes, found without restoring it.
    fn unpacked_length(&self, snapshot: &str) -> usize {
        snapshot.len()
    }
}

/// One game of an [`Engine`].
///
/// The methods that cannot fail must be quick, so an engine in another process keeps their answers
/// in this one.
pub trait RunningGame: Any + Send + Sync {
    /// Does one action, and all that follows until the hero can act again. After an error, the
    /// methods that cannot fail must answer as they did before.
    fn step(&mut self, action: Action) -> Result<(), StepError>;

    /// All that the hero knows now.
    fn observation(&self) -> &Observation;

    /// What the last step changed in the observation.
    fn delta(&self) -> Delta<'_>;

    /// How many actions have been accepted.
    fn steps(&self) -> u32;

    /// The seed that the game was started with.
    fn seed(&self) -> u64;

    /// The scenario that the game was started with. Its defaults may have been filled in.
    fn scenario(&self) -> &Arc<Scenario>;

    /// What the bot is playing for.
    fn task(&self) -> Task;

    /// A number for a bot's own dice, from which the game's seed cannot be worked out.
    fn bot_seed(&self) -> u32;

    /// A short digest of the game, by which a replay that has drifted is noticed.
    fn state_hash(&self) -> String;

    /// An equal game that goes its own way from here. An engine that cannot copy a game plays its
    /// actions again.
    fn copy(&self) -> NewGame;

    /// From now on, observations list the legal actions. For [`Feature::LegalActions`].
    fn list_legal_actions(&mut self) -> Result<(), ErrorReply> {
        Err(Feature::LegalActions.not_implemented())
    }

    /// A game in which all that the hero does not know is drawn again from `seed`. For
    /// [`Feature::Resample`].
    fn resample(&self, _seed: u64) -> NewGame {
        Err(Feature::Resample.not_implemented())
    }

    /// The whole game as text, for [`Engine::restore`]. For [`Feature::Snapshot`].
    fn snapshot(&self) -> Result<String, ErrorReply> {
        Err(Feature::Snapshot.not_implemented())
    }

    /// The observation of a hero who knew everything. For [`Feature::Reveal`].
    fn reveal(&self) -> Result<Observation, ErrorReply> {
        Err(Feature::Reveal.not_implemented())
    }

    /// The same game with the same hidden facts, whose dice from here on come from `seed`. For
    /// [`Feature::Reseed`].
    fn reseed(&self, _seed: u64) -> NewGame {
        Err(Feature::Reseed.not_implemented())
    }

    /// What the game's terminal shows. For [`Feature::Keys`].
    fn terminal(&self) -> Result<Terminal, ErrorReply> {
        Err(Feature::Keys.not_implemented())
    }

    /// Every key that the game has been sent. For [`Feature::Keys`].
    fn keystrokes(&self) -> Result<Keystrokes, ErrorReply> {
        Err(Feature::Keys.not_implemented())
    }

    /// An equal game that is cheap to keep and slow to go on with, as one that has no process
    /// until it is stepped. `None` if keeping the game itself costs little.
    fn dormant_copy(&self) -> Option<Arc<dyn RunningGame>> {
        None
    }

    /// Starts a scenario whose `from` holds this game's snapshot, without restoring that. `None`
    /// if restoring costs little.
    fn begin_here(&self, _scenario: &Arc<Scenario>, _seed: u64) -> Option<NewGame> {
        None
    }
}

/// Something that not every engine can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// Observations can list the legal actions.
    LegalActions,
    /// A fork can draw the hidden facts again. A resampled game is stored as a snapshot, so this
    /// needs [`Feature::Snapshot`] too.
    Resample,
    /// The hidden facts can be shown to people who watch.
    Reveal,
    /// A game can be saved as text, and started from that text.
    Snapshot,
    /// A fork can have new dice, and keep the hidden facts. This needs [`Feature::Snapshot`] too.
    Reseed,
    /// It is played at a terminal: it has the action `keys`, and can tell what the terminal shows.
    Keys,
}

impl Feature {
    /// What `hello` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::LegalActions => "legal_actions",
            Self::Resample => "resample",
            Self::Reveal => "reveal",
            Self::Snapshot => "snapshot",
            Self::Reseed => "reseed",
            Self::Keys => "keys",
        }
    }

    pub(super) fn lacked_by(self, engine: &str) -> ErrorReply {
        let message = format!("the engine {engine} does not have the feature {}", self.name());
        ErrorReply::new(ErrorCode::Unsupported, message)
    }

    fn not_implemented(self) -> ErrorReply {
        let message = format!("the engine claims the feature {}, but lacks it", self.name());
        ErrorReply::new(ErrorCode::Unsupported, message)
    }
}

/// Why a step was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The hero knows the action to be impossible. The game goes on.
    #[error("{0}")]
    Refused(Refusal),
    /// The engine broke down, as when its process dies. This copy of the game cannot go on.
    #[error("the engine failed: {0}")]
    Failed(String),
    /// The engine has no room for the step just now. The game goes on.
    #[error("{0}")]
    NoRoom(String),
}

impl From<Refusal> for StepError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<ErrorReply> for StepError {
    fn from(error: ErrorReply) -> Self {
        match error.code {
            ErrorCode::LimitExceeded => Self::NoRoom(error.message),
            _ => Self::Failed(error.message),
        }
    }
}

impl From<StepError> for ErrorReply {
    fn from(error: StepError) -> Self {
        match error {
            StepError::Refused(refusal) => refusal.into(),
            StepError::NoRoom(message) => Self::new(ErrorCode::LimitExceeded, message),
            failure @ StepError::Failed(_) => {
                Self::new(ErrorCode::EngineUnavailable, failure.to_string())
            }
        }
    }
}
