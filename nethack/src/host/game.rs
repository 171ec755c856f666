//! A game of NetHack, as quaff holds it.
//!
//! The game is its history. Its worker only saves the time of playing that again, so a game can
//! lose its worker, or do without one, and go on just the same.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use quaff_protocol::recording::state_hash;
use quaff_protocol::scenario::{Goal, ScenarioError};
use quaff_protocol::{
    Action, Changes, Delta, ErrorCode, ErrorReply, Keystrokes, Observation, Refusal, Scenario,
    Seed, Task, Terminal,
};
use serde::de::DeserializeOwned;

use super::history::History;
use super::snapshot::{REVISION, Snapshot};
use super::workers::{Trouble, Worker};
use crate::changes::changes_between;
use crate::legality;
use crate::requests::{Entry, Moment, Request, Stepped, Terms};
use crate::stageable::check_scenario;

/// One game of the real NetHack.
pub struct Game {
    state: State,
    process: Mutex<Process>,
}

/// All of a game but its worker.
#[derive(Clone)]
struct State {
    past: Past,
    /// It differs from the past's only where a scenario began mid-game.
    scenario: Arc<Scenario>,
    /// It differs from the past's once the game has had new dice.
    seed: u64,
    steps: u32,
    terms: Terms,
    digest: u64,
    view: Observation,
    changes: Changes,
}

/// How NetHack was started, and what has been done since.
#[derive(Clone)]
struct Past {
    setting: Arc<Scenario>,
    seed: u64,
    history: History,
}

#[derive(Default)]
struct Process {
    worker: Option<Worker>,
    /// Keeping up the terminal's screen takes time, so it begins only when that is asked for.
    has_terminal: bool,
}

/// Why a step was not taken. The game is as it was.
#[derive(Debug)]
pub enum StepError {
    /// The hero knows the action to be impossible.
    Refused(Refusal),
    /// NetHack crashed or hung twice over it, or there is no worker to be had.
    Failed(ErrorReply),
}

impl Past {
    /// Plays it all in a new worker.
    fn replay(&self, has_terminal: bool) -> Result<(Worker, Moment<'static>), Trouble> {
        let mut worker = Worker::fresh()?;
        let (scenario, seed) = (Cow::Borrowed(&*self.setting), self.seed);
        worker.ask::<()>(&Request::Start { scenario, seed, has_terminal })?;
        self.history
            .chunks()
            .try_for_each(|part| worker.ask::<u64>(&Request::Replay(part.into())).map(drop))?;
        let moment = worker.ask(&Request::Observe)?;
        Ok((worker, moment))
    }
}

/// Beginning a game.
impl Game {
    /// Stages a scenario, and runs until the hero can first act.
    pub fn start(scenario: Arc<Scenario>, seed: u64) -> Result<Self, ErrorReply> {
        check_scenario(&scenario)?;
        if let Some(origin) = &scenario.from {
            let moment = Self::restore(&origin.snapshot).map_err(|error| match error.code {
                ErrorCode::BadSnapshot => ScenarioError::new("from.snapshot", error.message).into(),
                _ => error,
            })?;
            return moment.restarted(scenario, seed);
        }
        let setting = Arc::new(scenario.with_defaults_filled());
        let past = Past { setting: setting.clone(), seed, history: History::default() };
        Self::of(past, setting, seed, ErrorCode::BadScenario)
    }

    /// The game of a [snapshot](Self::snapshot). This plays all its steps again.
    pub fn restore(snapshot: &str) -> Result<Self, ErrorReply> {
        let bad = |cause: String| ErrorReply::new(ErrorCode::BadSnapshot, cause);
        let saved = Snapshot::read(snapshot).map_err(bad)?;
        if saved.revision != REVISION {
            return Err(bad(format!("it has revision {}, and this is {REVISION}", saved.revision)));
        }
        check_scenario(&saved.setting).map_err(|cause| bad(format!("it is damaged: {cause}")))?;
        let new_dice = saved.history.iter().rev().find_map(|entry| match entry {
            Entry::Reseed(seed) => Some(*seed),
            _ => None,
        });
        let setting = Arc::new(saved.setting.into_owned());
        let scenario = saved.scenario.map_or(setting.clone(), |it| Arc::new(it.into_owned()));
        let past = Past { setting, seed: saved.seed.0, history: History::from_iter(saved.history) };
        let game =
            Self::of(past, scenario, new_dice.unwrap_or(saved.seed.0), ErrorCode::BadSnapshot)?;
        match game.state_hash() == saved.digest {
            true => Ok(game),
            false => Err(bad("its steps do not lead to the game that was saved".into())),
        }
    }

    /// If the worker declines, the error has this `code`.
    fn of(
        past: Past,
        scenario: Arc<Scenario>,
        seed: u64,
        code: ErrorCode,
    ) -> Result<Self, ErrorReply> {
        let (worker, moment) = past.replay(false).map_err(|trouble| match trouble {
            Trouble::Declined(cause) => ErrorReply::new(code, cause),
            other => other.into(),
        })?;
        let Moment { observation, steps, terms, digest } = moment;
        let view = observation.into_owned();
        let changes = changes_between(&view, &view);
        let worker = view.outcome.is_none().then_some(worker);
        let state = State { past, scenario, seed, steps, terms, digest, view, changes };
        Ok(Self { state, process: Mutex::new(Process { worker, has_terminal: false }) })
    }

    /// An equal game with a worker of its own, unless it is over.
    pub fn copy(&self) -> Result<Self, ErrorReply> {
        let (mut copy, process) = (self.dormant_copy(), self.process());
        let (is_awake, has_terminal) = (process.worker.is_some(), process.has_terminal);
        drop(process);
        if is_awake || self.state.view.outcome.is_none() {
            let worker = Some(self.with_worker(Worker::fork)?);
            copy.process = Mutex::new(Process { worker, has_terminal });
            // Keeping it would let games that are only looked at use up the limit.
            self.process().worker.take_if(|_| !is_awake);
        }
        Ok(copy)
    }

    /// An equal game without a worker. It gets one when it needs one.
    pub fn dormant_copy(&self) -> Self {
        Self { state: self.state.clone(), process: Mutex::default() }
    }

    /// A copy whose dice from here on come from `seed`.
    pub fn reseed(&self, seed: u64) -> Result<Self, ErrorReply> {
        let mut copy = self.copy()?;
        copy.give_new_dice(seed)?;
        Ok(copy)
    }

    /// Starts a scenario whose `from` holds this game's snapshot.
    pub fn begin_here(&self, scenario: Arc<Scenario>, seed: u64) -> Result<Self, ErrorReply> {
        self.copy()?.restarted(scenario, seed)
    }

    /// Steps, and the turns of a `survive` goal or a horizon, count from this moment.
    fn restarted(mut self, scenario: Arc<Scenario>, seed: u64) -> Result<Self, ErrorReply> {
        if self.state.view.outcome.is_some() {
            return Err(ScenarioError::new("from.snapshot", "its game has already ended").into());
        }
        let (old, turn) = (self.state.terms, self.state.view.turn);
        let from_now = |turns: u32| turns.saturating_add(turn - 1);
        let terms = Terms {
            goal: match scenario.goal {
                Some(Goal::Survive { turns }) => Some(Goal::Survive { turns: from_now(turns) }),
                goal => goal.or(old.goal),
            },
            horizon: scenario.horizon.map(from_now).or(old.horizon),
            max_steps: scenario.max_steps,
        };
        self.give_new_dice(seed)?;
        self.add_to_history(Entry::Restart(terms))?;
        (self.state.terms, self.state.steps, self.state.scenario) = (terms, 0, scenario);
        Ok(self)
    }

    fn give_new_dice(&mut self, seed: u64) -> Result<(), ErrorReply> {
        self.state.seed = seed;
        self.add_to_history(Entry::Reseed(seed))
    }

    fn add_to_history(&mut self, entry: Entry) -> Result<(), ErrorReply> {
        self.state.digest = self.ask(&Request::Replay([entry][..].into()))?;
        self.state.past.history.push(entry);
        Ok(())
    }
}

/// Playing it.
impl Game {
    /// Does one action, and all that follows until the hero can act again.
    pub fn step(&mut self, action: Action) -> Result<(), StepError> {
        legality::check(&self.state.view, action).map_err(StepError::Refused)?;
        let Stepped { delta, digest } =
            self.ask(&Request::Step(action)).map_err(StepError::Failed)?;
        let state = &mut self.state;
        state.past.history.push(Entry::Act(action));
        (state.steps, state.digest) = (state.steps + 1, digest);
        let before = state.view.clone();
        state.view.apply(delta);
        if before.legal_actions.is_some() {
            state.view.legal_actions = Some(legality::legal_actions(&state.view));
        }
        state.changes = changes_between(&before, &state.view);
        if self.state.view.outcome.is_some() {
            let mut process = self.process();
            // An agent at the terminal will ask for the last screen.
            let is_idle = !process.has_terminal;
            process.worker.take_if(|_| is_idle);
        }
        Ok(())
    }

    /// From now on, observations list the legal actions.
    pub fn list_legal_actions(&mut self) {
        self.state.view.legal_actions = Some(legality::legal_actions(&self.state.view));
    }

    fn process(&self) -> std::sync::MutexGuard<'_, Process> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ask<T: DeserializeOwned>(&self, request: &Request<'_>) -> Result<T, ErrorReply> {
        self.with_worker(|worker| worker.ask(request))
    }

    /// If the worker is lost, the work is tried once more with a new one.
    fn with_worker<T>(
        &self,
        work: impl Fn(&mut Worker) -> Result<T, Trouble>,
    ) -> Result<T, ErrorReply> {
        let process = &mut *self.process();
        let mut attempt = || {
            let mut worker = match process.worker.take().filter(Worker::is_ours) {
                Some(worker) => worker,
                None => self.new_worker(process.has_terminal)?,
            };
            let result = work(&mut worker);
            // One that has declined may have done a part of the work.
            if matches!(result, Ok(_) | Err(Trouble::Unavailable(_))) {
                process.worker = Some(worker);
            }
            result
        };
        Ok(attempt()
            .or_else(|it| if matches!(it, Trouble::Lost(_)) { attempt() } else { Err(it) })?)
    }

    fn new_worker(&self, has_terminal: bool) -> Result<Worker, Trouble> {
        match self.state.past.replay(has_terminal)? {
            (worker, moment) if moment.digest == self.state.digest => Ok(worker),
            _ => Err(Trouble::Declined("played again, the game went another way".into())),
        }
    }

    /// As [`Game::ask`], but a game that had no worker does not keep one.
    fn consult<T: DeserializeOwned>(&self, request: &Request<'_>) -> Result<T, ErrorReply> {
        let was_dormant = self.process().worker.is_none();
        let answer = self.ask(request);
        self.process().worker.take_if(|_| was_dormant && self.state.view.outcome.is_some());
        answer
    }
}

/// Looking at it.
impl Game {
    /// All that the hero knows now.
    pub fn observation(&self) -> &Observation {
        &self.state.view
    }

    /// What the last step changed in the observation.
    pub fn delta(&self) -> Delta<'_> {
        self.state.changes.delta(&self.state.view)
    }

    /// How many actions have been accepted.
    pub fn steps(&self) -> u32 {
        self.state.steps
    }

    /// The seed that its dice come from.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The scenario that it began from, with its defaults filled in.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.state.scenario
    }

    /// What the bot is playing for.
    pub fn task(&self) -> Task {
        let mut task = Task::from(&*self.state.past.setting);
        (task.goal, task.max_steps) = (self.state.terms.goal, self.state.terms.max_steps);
        task
    }

    /// A number for a bot's own dice, from which the game's seed cannot be worked out.
    pub fn bot_seed(&self) -> u32 {
        let hash = state_hash(format!("bot of {}", self.state.seed).as_bytes());
        u32::from_str_radix(&hash[..8], 16).unwrap_or_default()
    }

    /// A short digest of the game.
    pub fn state_hash(&self) -> String {
        state_hash(format!("{} {}", self.state.steps, self.state.digest).as_bytes())
    }

    /// The whole game as text.
    pub fn snapshot(&self) -> Result<String, ErrorReply> {
        let State { past, scenario, .. } = &self.state;
        let snapshot = Snapshot {
            revision: REVISION,
            setting: Cow::Borrowed(&past.setting),
            seed: Seed(past.seed),
            history: past.history.chunks().flatten().copied().collect(),
            scenario: scenario.from.is_some().then_some(Cow::Borrowed(scenario)),
            digest: self.state_hash(),
        };
        snapshot.write().map_err(|cause| ErrorReply::new(ErrorCode::Internal, cause.to_string()))
    }

    /// The observation of a hero who knew everything.
    pub fn reveal(&self) -> Result<Observation, ErrorReply> {
        self.consult(&Request::Reveal)
    }

    /// What the terminal shows. The first call plays the game again, to have its whole screen.
    pub fn terminal(&self) -> Result<Terminal, ErrorReply> {
        let mut process = self.process();
        let is_first = !std::mem::replace(&mut process.has_terminal, true);
        process.worker.take_if(|_| is_first);
        drop(process);
        let terminal = self.ask(&Request::Terminal);
        self.process().worker.take_if(|_| self.state.view.outcome.is_some());
        terminal
    }

    /// Every key that NetHack has been sent. They give this game in plain NLE only if nothing was
    /// staged, and the dice were left alone.
    pub fn keystrokes(&self) -> Result<Keystrokes, ErrorReply> {
        self.consult(&Request::Keystrokes)
    }
}
