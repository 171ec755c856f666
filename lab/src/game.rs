//! One game in a bot's hands, and what came of it.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use quaff_bots::Decision;
use quaff_catalog::Named;
use quaff_protocol::{Action, Counters, Ending, ErrorCode, ErrorReply, Observation};
use quaff_session::Session;
use serde::{Deserialize, Serialize};

/// After this many refusals in a row, a bot is taken to be stuck.
const MOST_REFUSALS: u32 = 100;
/// So it is after this many accepted actions in a row in which no time passed.
const MOST_TIMELESS_STEPS: u32 = 1000;
/// Fewer of those will do if they use up the game's steps.
const MOST_FINAL_TIMELESS_STEPS: u32 = 50;
/// After this many failures of the engine in a row, the game cannot go on.
const MOST_ENGINE_FAILURES: u32 = 6;
/// So that a bot cannot make a row large.
const MOST_COUNTERS: usize = 64;
const LONGEST_COUNTER_NAME: usize = 100;

/// Is shown the first observation, and then each accepted decision with what came of it.
pub type Watcher<'a> = &'a mut dyn FnMut(Option<&Decision>, &Observation);

/// How a bot failed to finish a game. The game counts as lost, with the depth and score that it had
/// reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// It exited with an error, or panicked.
    Crashed,
    /// It took too long over a move.
    Hung,
    /// It printed without end.
    Flooded,
    /// It never asked for a game.
    NeverStarted,
    /// Its actions were refused time after time, or made no time pass.
    Stuck,
    /// It closed the game, or left without an error.
    Abandoned,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A fault, with what is known of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// The kind of failure.
    pub fault: Fault,
    /// What happened, in words.
    pub cause: String,
    /// The end of the bot's standard error.
    pub stderr: String,
}

impl Forfeit {
    pub(crate) fn new(fault: Fault, cause: impl fmt::Display) -> Self {
        Self { fault, cause: cause.to_string(), stderr: String::new() }
    }
}

/// What a bot has done in a game.
#[derive(Default)]
pub(crate) struct PlayLog {
    pub(crate) actions: Vec<Action>,
    /// By reason, or by code where there is none.
    pub(crate) refusals: BTreeMap<&'static str, u32>,
    refused_in_a_row: u32,
    /// The engine's failures since the last accepted action: their number, and the latest.
    engine_failures: Option<(u32, ErrorReply)>,
    turn: u32,
    /// The greatest depth and experience level so far.
    deepest: u8,
    highest_level: u8,
    /// How many actions have been accepted since the turn last changed.
    timeless_steps: u32,
    /// Whether the bot's process ended without asking for any game.
    pub(crate) never_asked: bool,
    /// The last value of each.
    pub(crate) counters: Counters,
}

impl PlayLog {
    /// For a game that begins with this observation.
    pub(crate) fn new(first: &Observation) -> Self {
        let (deepest, highest_level) = (first.depth, first.hero.level);
        Self { turn: first.turn, deepest, highest_level, ..Self::default() }
    }

    pub(crate) fn never_asked() -> Self {
        Self { never_asked: true, ..Self::default() }
    }

    /// `seen` is what came of the action. Fails for the one that shows the bot to be stuck.
    pub(crate) fn accept(
        &mut self,
        action: Action,
        counters: Option<&Counters>,
        seen: &Observation,
    ) -> Result<(), Forfeit> {
        self.actions.push(action);
        (self.refused_in_a_row, self.engine_failures) = (0, None);
        for (name, value) in counters.into_iter().flatten() {
            if let Some(known) = self.counters.get_mut(name) {
                known.clone_from(value);
            } else if self.counters.len() < MOST_COUNTERS && name.len() <= LONGEST_COUNTER_NAME {
                self.counters.insert(name.clone(), value.clone());
            }
        }
        self.timeless_steps = if seen.turn == self.turn { self.timeless_steps + 1 } else { 0 };
        self.turn = seen.turn;
        self.deepest = self.deepest.max(seen.depth);
        self.highest_level = self.highest_level.max(seen.hero.level);
        let is_stuck = seen.outcome.is_none() && self.timeless_steps == MOST_TIMELESS_STEPS;
        if is_stuck { Err(self.standstill()) } else { Ok(()) }
    }

    /// Whether the bot's last actions kept time from passing.
    pub(crate) fn is_at_a_standstill(&self) -> bool {
        self.timeless_steps >= MOST_FINAL_TIMELESS_STEPS
    }

    fn standstill(&self) -> Forfeit {
        let (steps, last) = (self.timeless_steps, serde_json::json!(self.actions.last()));
        let cause = format_args!("{steps} actions in a row made no time pass, the last {last}");
        Forfeit::new(Fault::Stuck, cause)
    }

    /// Why the game stopped, if the engine has failed since the last accepted action. Whatever the
    /// bot did after that is then not held against it.
    pub(crate) fn engine_failure(&self) -> Option<ErrorReply> {
        let (_, error) = self.engine_failures.as_ref()?;
        let message =
            format!("a game stopped after {} actions: {}", self.actions.len(), error.message);
        Some(ErrorReply::new(error.code, message))
    }

    /// Fails once, for the refusal that is one too many.
    pub(crate) fn refuse(&mut self, error: &ErrorReply) -> Result<(), Forfeit> {
        if error.code == ErrorCode::EngineUnavailable {
            let count = self.engine_failures.as_ref().map_or(1, |(count, _)| count + 1);
            self.engine_failures = Some((count, error.clone()));
            let stop = || Err(Forfeit::new(Fault::Stuck, error));
            return if count == MOST_ENGINE_FAILURES { stop() } else { Ok(()) };
        }
        if self.refused_in_a_row == MOST_REFUSALS {
            return Ok(());
        }
        let reason = error.reason.map_or(error.code.id(), Named::id);
        let count = self.refusals.entry(reason).or_default();
        *count = count.saturating_add(1);
        self.refused_in_a_row += 1;
        if self.refused_in_a_row < MOST_REFUSALS {
            return Ok(());
        }
        let last: String = error.to_string().chars().take(200).collect();
        let cause =
            format_args!("{MOST_REFUSALS} actions in a row were refused, the last with: {last}");
        Err(Forfeit::new(Fault::Stuck, cause))
    }
}

/// A game that a bot has finished, or forfeited.
pub struct Played {
    /// The game as it ended. It is no longer sealed.
    pub session: Session,
    /// Why the bot did not finish the game, if it did not.
    pub forfeit: Option<Forfeit>,
    pub(crate) log: PlayLog,
    pub(crate) elapsed: Duration,
}

impl Played {
    pub(crate) fn new(
        session: Session,
        log: PlayLog,
        forfeit: Option<Forfeit>,
        elapsed: Duration,
    ) -> Self {
        let mut played = Self { session: session.sealed(false), forfeit, log, elapsed };
        if played.ending() == Some(Ending::Truncated) && played.log.is_at_a_standstill() {
            played.forfeit = Some(played.log.standstill());
        }
        if played.forfeit.is_some() {
            played.session.make_dormant();
        }
        played
    }

    pub(crate) fn view(&self) -> &Observation {
        self.session.observation()
    }

    /// The greatest depth that the hero reached.
    pub(crate) fn deepest(&self) -> u8 {
        self.log.deepest.max(self.view().depth)
    }

    /// The highest experience level that the hero had, even if it was drained later.
    pub(crate) fn highest_level(&self) -> u8 {
        self.log.highest_level.max(self.view().hero.level)
    }

    /// `None` if the game did not reach its end.
    pub(crate) fn ending(&self) -> Option<Ending> {
        let outcome = self.view().outcome.as_ref().filter(|_| self.forfeit.is_none());
        outcome.map(|outcome| outcome.ending)
    }

    pub(crate) fn is_won(&self) -> bool {
        self.ending() == Some(Ending::Won)
    }

    /// The recording, gzipped.
    pub(crate) fn recording(&self) -> io::Result<Vec<u8>> {
        // It is made by playing the game again, in which the engine's process may be killed.
        self.try_recording().or_else(|_| self.try_recording())
    }

    fn try_recording(&self) -> io::Result<Vec<u8>> {
        let mut out = BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast()));
        if let Some(forfeit) = &self.forfeit {
            let mut text = Vec::new();
            self.session.write_recording(&mut text)?;
            forfeit.add_to_recording(&mut text)?;
            out.write_all(&text)?;
        } else {
            self.session.write_recording(&mut out)?;
        }
        out.flush()?;
        out.into_inner()?.finish()
    }
}
