//! One moment of a game, whichever engine plays it.

use std::any::Any;
use std::sync::Arc;

use quaff_engine::Game;
use quaff_protocol::{
    Action, Delta, ErrorReply, Keystrokes, Observation, Scenario, Task, Terminal,
};

use super::interface::{Engine, Feature, RunningGame, StepError};
use super::own::{OWN_ENGINE, OWN_NAME};

/// A game on any engine, without its history.
///
/// It is a value, and cloning it is cheap: clones share the engine's game until one of them takes
/// a step, and only then is the engine asked for a copy.
#[derive(Clone)]
pub struct AnyGame {
    engine: Arc<dyn Engine>,
    game: Arc<dyn RunningGame>,
    has_failed: bool,
}

impl From<Game> for AnyGame {
    fn from(game: Game) -> Self {
        Self::of(&OWN_ENGINE, Arc::new(game))
    }
}

impl AnyGame {
    fn of(engine: &Arc<dyn Engine>, game: Arc<dyn RunningGame>) -> Self {
        Self { engine: Arc::clone(engine), game, has_failed: false }
    }

    /// Starts a game on this engine, whichever one the scenario names.
    pub fn start(
        engine: &Arc<dyn Engine>,
        scenario: impl Into<Arc<Scenario>>,
        seed: u64,
    ) -> Result<Self, ErrorReply> {
        let mut scenario = scenario.into();
        // Recordings and journals find the engine by the scenario. Ours goes unnamed, so that
        // naming it changes no state hash.
        let name = Some(engine.name()).filter(|&name| name != OWN_NAME);
        if scenario.engine.as_deref() != name {
            Arc::make_mut(&mut scenario).engine = name.map(String::from);
        }
        if let Some(picked) = scenario.with_role_picked(seed) {
            scenario = Arc::new(picked);
        }
        Ok(Self::of(engine, engine.start(scenario, seed)?))
    }

    /// The game that a snapshot of this engine holds.
    pub fn restore(engine: &Arc<dyn Engine>, snapshot: &str) -> Result<Self, ErrorReply> {
        require(&**engine, Feature::Snapshot)?;
        Ok(Self::of(engine, engine.restore(snapshot)?))
    }

    /// The engine that plays it.
    pub fn engine(&self) -> &Arc<dyn Engine> {
        &self.engine
    }

    /// Whether its engine has this feature.
    pub fn can(&self, feature: Feature) -> bool {
        self.engine.features().contains(&feature)
    }

    /// The revision of its engine, for its rules.
    pub fn revision(&self) -> u32 {
        self.engine.revision(self.scenario().rules)
    }

    /// The game itself, if quaff's own engine plays it.
    pub fn own_game(&self) -> Option<&Game> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    /// Does one action, and all that follows until the hero can act again.
    #[inline]
    pub fn step(&mut self, action: Action) -> Result<(), StepError> {
        let result = match Arc::get_mut(&mut self.game).filter(|_| !self.has_failed) {
            Some(game) => game.step(action),
            None => self.unshared()?.step(action),
        };
        self.has_failed = matches!(result, Err(StepError::Failed(_)));
        result
    }

    /// All that the hero knows now.
    #[inline]
    pub fn observation(&self) -> &Observation {
        self.game.observation()
    }

    /// What the last step changed in the observation.
    #[inline]
    pub fn delta(&self) -> Delta<'_> {
        self.game.delta()
    }

    /// How many actions have been accepted.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.game.steps()
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.game.seed()
    }

    /// The scenario that it was started with. Its defaults may have been filled in.
    pub fn scenario(&self) -> &Arc<Scenario> {
        self.game.scenario()
    }

    /// What the bot is playing for.
    pub fn task(&self) -> Task {
        self.game.task()
    }

    /// A number for a bot's own dice, from which the game's seed cannot be worked out.
    pub fn bot_seed(&self) -> u32 {
        self.game.bot_seed()
    }

    /// A short digest of the whole game, hidden facts included.
    pub fn state_hash(&self) -> String {
        self.game.state_hash()
    }

    /// From now on, observations list the legal actions. This does not change the game.
    pub fn list_legal_actions(&mut self) -> Result<(), ErrorReply> {
        if self.observation().legal_actions.is_some() {
            return Ok(());
        }
        require(&*self.engine, Feature::LegalActions)?;
        self.unshared()?.list_legal_actions()
    }

    /// A game in which all that the hero does not know is drawn again from `seed`.
    pub fn resample(&self, seed: u64) -> Result<Self, ErrorReply> {
        if !self.can(Feature::Resample) && self.can(Feature::Reseed) {
            let mut error = Feature::Resample.lacked_by(self.engine.name());
            error.message += "; fork with reseed, which gives new dice but keeps the hidden facts";
            return Err(error);
        }
        Ok(Self::of(&self.engine, self.with(Feature::Resample)?.resample(seed)?))
    }

    /// The whole game as text, for [`restore`](Self::restore).
    pub fn snapshot(&self) -> Result<String, ErrorReply> {
        self.with(Feature::Snapshot)?.snapshot()
    }

    /// The observation of a hero who knew everything. It is for people who watch, never for bots.
    pub fn reveal(&self) -> Result<Observation, ErrorReply> {
        self.with(Feature::Reveal)?.reveal()
    }

    /// The same game with the same hidden facts, whose dice from here on come from `seed`.
    pub fn reseed(&self, seed: u64) -> Result<Self, ErrorReply> {
        Ok(Self::of(&self.engine, self.with(Feature::Reseed)?.reseed(seed)?))
    }

    /// What the game's terminal shows, if its engine has one.
    pub fn terminal(&self) -> Result<Terminal, ErrorReply> {
        self.with(Feature::Keys)?.terminal()
    }

    /// Every key that the game has been sent, if its engine is played by keys.
    pub fn keystrokes(&self) -> Result<Keystrokes, ErrorReply> {
        self.with(Feature::Keys)?.keystrokes()
    }

    /// A clone to keep for later. It does not count toward the engine's limit on games, and its
    /// first step may take as long as the whole game did.
    pub fn dormant(&self) -> Self {
        let copy = self.game.dormant_copy().filter(|_| !self.has_failed);
        copy.map_or_else(|| self.clone(), |game| Self::of(&self.engine, game))
    }

    /// As [`start`](Self::start), for a scenario whose `from` holds this game's snapshot.
    pub fn begin_here(&self, scenario: Scenario, seed: u64) -> Result<Self, ErrorReply> {
        let scenario = Arc::new(scenario);
        match self.game.begin_here(&scenario, seed) {
            Some(game) => Ok(Self::of(&self.engine, game?)),
            None => Self::start(&self.engine, scenario, seed),
        }
    }

    /// Whether its engine broke down in a step. It then still shows the moment before that step.
    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Has the engine copy the game now, if a clone shares it.
    pub(crate) fn unshared(&mut self) -> Result<&mut dyn RunningGame, ErrorReply> {
        self.check_not_failed()?;
        if Arc::strong_count(&self.game) > 1 {
            self.game = self.game.copy()?;
        }
        Arc::get_mut(&mut self.game).ok_or_else(|| {
            StepError::Failed("it keeps hold of a game that it gave out".into()).into()
        })
    }

    fn with(&self, feature: Feature) -> Result<&dyn RunningGame, ErrorReply> {
        require(&*self.engine, feature)?;
        self.check_not_failed().map(|()| &*self.game)
    }

    fn check_not_failed(&self) -> Result<(), ErrorReply> {
        match self.has_failed {
            true => Err(StepError::Failed("an earlier step broke this game".into()).into()),
            false => Ok(()),
        }
    }
}

fn require(engine: &dyn Engine, feature: Feature) -> Result<(), ErrorReply> {
    match engine.features().contains(&feature) {
        true => Ok(()),
        false => Err(feature.lacked_by(engine.name())),
    }
}
