//! One game as an episode: numbered actions in; arrays, a reward and an ending out.

use std::sync::Arc;

use quaff_catalog::Named;
use quaff_protocol::{Action, Ending, ErrorCode, Event, Letter, Observation, Scenario, View};
use quaff_session::Session;
use serde::{Deserialize, Serialize};

use super::actions::{Table, may_ignore_direction};
use super::arrays::Arrays;
use super::numbering::{Numbering, Version};
use crate::error::{Result, bad_request, error};
use crate::game::scenario_of;
use crate::json::from_json;
use crate::saving::Saved;

/// All that the episodes of an environment share.
pub(super) struct Settings {
    scenario: Arc<Scenario>,
    pub(super) codes: &'static Numbering,
    pub(super) actions: Table,
    pub(super) slots: usize,
    rewards: Rewards,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rewards {
    won: f64,
    died: f64,
    score: f64,
    step: f64,
    masked: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self { won: 1.0, died: -1.0, score: 0.001, step: 0.0, masked: 0.0 }
    }
}

impl Settings {
    pub(super) fn new(version: usize, start: &str, slots: i64, rewards: &str) -> Result<Self> {
        let slots =
            usize::try_from(slots).ok().filter(|&slots| (1..=Letter::COUNT).contains(&slots));
        let slots = slots.ok_or_else(|| bad_request("slots: choose from 1 to 52"))?;
        // Filling them in once saves each game a copy.
        let scenario = scenario_of(start)?.with_defaults_filled();
        let codes = Numbering::of(version)?;
        if codes.version == Version::V0 && scenario.rules.content().has_nethack_values {
            let cause = "rules: quaff/Game-v0 has no codes for faithful; use quaff/Game-v1";
            return Err(error(ErrorCode::Unsupported, cause));
        }
        if codes.version == Version::V0 && scenario.is_for_nethack() {
            let cause = "engine: quaff/Game-v0 has no codes for nethack; use quaff/Game-v1";
            return Err(error(ErrorCode::Unsupported, cause));
        }
        let (scenario, rewards) = (Arc::new(scenario), from_json("rewards", rewards)?);
        Ok(Self { scenario, codes, actions: Table::new(codes, slots), slots, rewards })
    }

    pub(super) fn check_action(&self, action: i64) -> Result<usize> {
        let count = self.actions.len();
        let index = usize::try_from(action).ok().filter(|&index| index < count);
        index.ok_or_else(|| {
            bad_request(format_args!("action: {action} is not from 0 to {}", count - 1))
        })
    }
}

/// What came of a step.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct StepResult {
    pub(super) reward: f64,
    pub(super) terminated: bool,
    pub(super) truncated: bool,
    /// The action was not legal, and did nothing.
    pub(super) masked: bool,
}

#[derive(Clone)]
pub(super) struct Episode {
    pub(super) session: Session,
    pub(super) arrays: Arrays,
    /// What came of the last step. It is blank before the first.
    pub(super) result: StepResult,
    /// The steps so far, with those that did nothing.
    tries: u32,
    was_masked: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEpisode {
    session: Saved,
    report: StepResult,
    tries: u32,
}

/// One step of SplitMix64.
fn seed_after(seed: u64) -> u64 {
    let mut word = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl Episode {
    pub(super) fn new(settings: &Settings, seed: u64) -> Result<Self> {
        Ok(Self::of(settings, Session::new(Arc::clone(&settings.scenario), seed)?))
    }

    fn of(settings: &Settings, session: Session) -> Self {
        // Without the list, there is no telling which actions another engine's mask leaves out.
        let is_foreign = session.current().own_game().is_none();
        let session = if is_foreign { session.viewed(View::Full, true) } else { session };
        let arrays = Arrays::new(settings.codes, session.observation(), settings.slots);
        Self { session, arrays, result: StepResult::default(), tries: 0, was_masked: false }
    }

    /// The seed of the next episode, which follows from this one's. Each `stream` leads to another
    /// sequence of seeds.
    pub(super) fn next_seed(&self, stream: Option<usize>) -> u64 {
        let next = seed_after(self.session.seed());
        stream.map_or(next, |stream| seed_after(next.wrapping_add(stream as u64)))
    }

    pub(super) fn view(&self) -> &Observation {
        self.session.observation()
    }

    pub(super) fn is_done(&self) -> bool {
        self.result.terminated || self.result.truncated
    }

    /// The outcome and its cause, once the episode has ended.
    pub(super) fn ending(&self) -> Option<(&'static str, &str)> {
        self.is_done().then(|| match &self.view().outcome {
            Some(outcome) => (outcome.ending.id(), outcome.cause.as_str()),
            None => ("truncated", "reached the limit of steps, with the masked ones"),
        })
    }

    /// The events of the last step.
    pub(super) fn events(&self) -> &[Event] {
        if self.result.masked { &[] } else { &self.view().events }
    }

    /// `index` must be in the table. After the end, nothing happens. If the engine fails, the
    /// episode stays as it was.
    pub(super) fn step(&mut self, settings: &Settings, index: usize) -> Result<()> {
        if self.is_done() {
            self.result = StepResult { reward: 0.0, masked: true, ..self.result };
            return Ok(());
        }
        let score = self.view().score;
        let action = settings.actions.action(index, self.view());
        let action = action.filter(|&action| !self.is_unlisted(&settings.actions, index, action));
        let masked = match action.map(|action| self.session.act(action, None, None)) {
            Some(Ok(())) => false,
            // Only the refusal of an action has a reason.
            Some(Err(it)) if it.reason.is_none() && it.code != ErrorCode::GameOver => {
                return Err(it.into());
            }
            _ => true,
        };
        if !masked {
            let game = self.session.current();
            self.arrays.update(game.observation(), &game.delta());
        }
        self.tries += 1;
        let (view, rewards) = (self.view(), &settings.rewards);
        let ending = view.outcome.as_ref().map(|outcome| outcome.ending);
        let terminated = ending.is_some_and(|ending| ending != Ending::Truncated);
        let truncated =
            !terminated && (ending.is_some() || self.tries >= settings.scenario.max_steps);
        let reward = match ending {
            Some(Ending::Won) => rewards.won,
            Some(Ending::Died) => rewards.died,
            _ if masked => rewards.step + rewards.masked,
            _ => rewards.step + rewards.score * (f64::from(view.score) - f64::from(score)),
        };
        self.result = StepResult { reward, terminated, truncated, masked };
        Ok(())
    }

    /// Whether the mask leaves out an action that the game itself may not refuse.
    fn is_unlisted(&self, table: &Table, index: usize, action: Action) -> bool {
        let game = self.session.current();
        if game.own_game().is_some() && !may_ignore_direction(action, self.view()) {
            return false;
        }
        let mut is_listed = false;
        table.for_each_legal(game, |legal| is_listed |= legal == index);
        !is_listed
    }

    pub(super) fn fill_mask(&mut self, table: &Table, mask: &mut [bool]) {
        self.was_masked = true;
        table.fill_mask(self.session.current(), mask);
    }

    /// A copy for the caller. Once a mask has been asked for, it lists the legal actions.
    pub(super) fn copy_of_session(&self) -> Session {
        let copy = self.session.clone();
        if self.was_masked { copy.viewed(View::Full, true) } else { copy }
    }

    pub(super) fn save(&self) -> Result<SavedEpisode> {
        Ok(SavedEpisode {
            session: Saved::of(&self.copy_of_session())?,
            report: self.result,
            tries: self.tries,
        })
    }

    pub(super) fn load(settings: &Settings, saved: &SavedEpisode) -> Result<Self> {
        let episode = Self::of(settings, saved.session.restore()?);
        Ok(Self { result: saved.report, tries: saved.tries, ..episode })
    }
}
