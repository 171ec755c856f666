//! One game as an episode: numbered actions in; arrays, a reward and an ending out.

use std::sync::Arc;

use quaff_protocol::{Action, Ending, Event, Letter, Observation, Scenario, View};
use quaff_session::Session;
use serde::{Deserialize, Serialize};

use super::actions::{Table, may_have_idle_aim};
use super::arrays::Arrays;
use crate::error::{Result, bad_request};
use crate::from_json;
use crate::game::parse_start;
use crate::saving::Saved;

/// All that the episodes of an environment share.
pub(super) struct Terms {
    scenario: Arc<Scenario>,
    pub(super) table: Table,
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

impl Terms {
    pub(super) fn new(start: &str, slots: i64, rewards: &str) -> Result<Self> {
        let slots =
            usize::try_from(slots).ok().filter(|&slots| (1..=Letter::COUNT).contains(&slots));
        let slots = slots.ok_or_else(|| bad_request("slots: choose from 1 to 52"))?;
        // Filling them in once saves each game a copy.
        let scenario = parse_start(start)?.resolve_scenario()?.with_defaults_filled();
        let (scenario, rewards) = (Arc::new(scenario), from_json("rewards", rewards)?);
        Ok(Self { scenario, table: Table::new(slots), slots, rewards })
    }

    pub(super) fn check_action(&self, action: i64) -> Result<usize> {
        let count = self.table.len();
        let index = usize::try_from(action).ok().filter(|&index| index < count);
        index.ok_or_else(|| {
            bad_request(format_args!("action: {action} is not from 0 to {}", count - 1))
        })
    }
}

/// What came of a step.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Report {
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
    /// Of the last step. It is blank before the first.
    pub(super) report: Report,
    /// The steps so far, with those that did nothing.
    tries: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEpisode {
    session: Saved,
    report: Report,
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
    pub(super) fn new(terms: &Terms, seed: u64) -> Result<Self> {
        Ok(Self::of(terms, Session::new(Arc::clone(&terms.scenario), seed)?))
    }

    fn of(terms: &Terms, session: Session) -> Self {
        let arrays = Arrays::new(session.observation(), terms.slots);
        Self { session, arrays, report: Report::default(), tries: 0 }
    }

    /// Without a seed, the next game's follows from this one's.
    pub(super) fn reset(&mut self, terms: &Terms, seed: Option<u64>) -> Result<()> {
        *self = Self::new(terms, seed.unwrap_or_else(|| seed_after(self.session.seed())))?;
        Ok(())
    }

    pub(super) fn view(&self) -> &Observation {
        self.session.observation()
    }

    pub(super) fn is_done(&self) -> bool {
        self.report.terminated || self.report.truncated
    }

    /// Those of the last step.
    pub(super) fn events(&self) -> &[Event] {
        if self.report.masked { &[] } else { &self.view().events }
    }

    /// `index` must be in the table. After the end, nothing happens.
    pub(super) fn step(&mut self, terms: &Terms, index: usize) {
        if self.is_done() {
            self.report = Report { reward: 0.0, masked: true, ..self.report };
            return;
        }
        let score = self.view().score;
        let action =
            terms.table.action(index, self.view()).filter(|&action| !self.is_unlisted(action));
        let masked = action.is_none_or(|action| self.session.act(action, None, None).is_err());
        if !masked {
            let game = self.session.current();
            self.arrays.update(game.observation(), &game.delta());
        }
        self.tries += 1;
        let (view, rewards) = (self.view(), &terms.rewards);
        let ending = view.outcome.as_ref().map(|outcome| outcome.ending);
        let terminated = ending.is_some_and(|ending| ending != Ending::Truncated);
        let truncated = !terminated && (ending.is_some() || self.tries >= terms.scenario.max_steps);
        let reward = match ending {
            Some(Ending::Won) => rewards.won,
            Some(Ending::Died) => rewards.died,
            _ if masked => rewards.step + rewards.masked,
            _ => rewards.step + rewards.score * (f64::from(view.score) - f64::from(score)),
        };
        self.report = Report { reward, terminated, truncated, masked };
    }

    /// Whether the mask leaves out an action that the game itself may not refuse.
    fn is_unlisted(&self, action: Action) -> bool {
        if !may_have_idle_aim(action, self.view()) {
            return false;
        }
        let lacks_it =
            |view: &Observation| !view.legal_actions.iter().flatten().any(|legal| *legal == action);
        if self.view().legal_actions.is_some() {
            return lacks_it(self.view());
        }
        let mut copy = self.session.current().clone();
        copy.list_legal_actions().is_ok() && lacks_it(copy.observation())
    }

    /// From now on, each step lists them. Those who never ask for a mask do not pay for one.
    pub(super) fn list_legal_actions(&mut self) {
        if self.view().legal_actions.is_none() {
            self.session = self.session.clone().viewed(View::Full, true);
        }
    }

    pub(super) fn save(&self) -> Result<SavedEpisode> {
        Ok(SavedEpisode {
            session: Saved::of(&self.session)?,
            report: self.report,
            tries: self.tries,
        })
    }

    pub(super) fn load(terms: &Terms, saved: &SavedEpisode) -> Result<Self> {
        let episode = Self::of(terms, saved.session.restore()?);
        Ok(Self { report: saved.report, tries: saved.tries, ..episode })
    }
}
