//! The seeds on which two bots' results differ most, and where their games parted.

use std::fmt;
use std::fs::File;

use quaff_protocol::recording::Reader;
use quaff_protocol::{Action, Seed};
use serde::{Deserialize, Serialize, Serializer};

use crate::action_text;
use crate::contest::{Entrant, Game, Lineup};
use crate::eval::{Listed, Row};
use crate::text::{figure, printable};

const LISTED: usize = 5;

/// A seed on which the two bots had different results.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The seed that both played.
    pub seed: Seed,
    /// `exact_difference`, rounded to a whole number.
    #[serde(skip)]
    pub difference: i64,
    /// The new bot's value of the metric minus the old bot's.
    #[serde(rename = "difference", serialize_with = "whole_if_it_is")]
    pub exact_difference: f64,
    /// Where the two games parted. In JSON it is null unless it is known.
    #[serde(serialize_with = "null_unless_known")]
    pub divergence: Divergence,
    /// The old bot's game.
    pub old: Listed,
    /// The new bot's game.
    pub new: Listed,
}

/// The first step at which the bots chose differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The number of that step.
    pub step: u32,
    /// The old bot's action, or `None` if it failed there.
    pub old: Option<Action>,
    /// The new bot's action, or `None` if it failed there.
    pub new: Option<Action>,
}

impl Divergence {
    const UNKNOWN: Self = Self { step: 0, old: None, new: None };

    /// It is not if a stored game has no recording.
    pub fn is_known(&self) -> bool {
        *self != Self::UNKNOWN
    }

    fn of(old: &[Action], new: &[Action]) -> Self {
        let step = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        Self { step: step as u32, old: old.get(step).copied(), new: new.get(step).copied() }
    }
}

fn whole_if_it_is<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    let whole = *value as i64;
    if whole as f64 == *value { whole.serialize(serializer) } else { value.serialize(serializer) }
}

fn null_unless_known<S: Serializer>(it: &Divergence, serializer: S) -> Result<S::Ok, S::Error> {
    it.is_known().then_some(it).serialize(serializer)
}

/// Keeps the largest changes, and of equal ones the earliest.
#[derive(Default)]
pub(super) struct LargestChanges(Vec<(f64, [Game; 2])>);

impl LargestChanges {
    pub(super) fn add(&mut self, difference: f64, pair: [Game; 2]) {
        let place = self.0.partition_point(|(other, _)| other.abs() >= difference.abs());
        if difference != 0.0 && place < LISTED {
            self.0.insert(place, (difference, pair));
            self.0.truncate(LISTED);
        }
    }

    pub(super) fn list(self, lineup: &Lineup<'_>) -> Vec<Change> {
        let change = |(difference, pair): (f64, [Game; 2])| {
            let sides = [0, 1].map(|side| (&lineup.entrants[side], &pair[side]));
            let [old, new] = sides.map(|(entrant, game)| lineup.list(entrant, &game.row));
            let divergence = match sides.map(|(entrant, game)| actions(entrant, game)) {
                [Some(old), Some(new)] => Divergence::of(&old, &new),
                _ => Divergence::UNKNOWN,
            };
            let (seed, rounded) = (old.row.seed, difference.round() as i64);
            Change { seed, difference: rounded, exact_difference: difference, divergence, old, new }
        };
        self.0.into_iter().map(change).collect()
    }
}

/// `None` for a stored game whose recording is missing or damaged.
fn actions(entrant: &Entrant, game: &Game) -> Option<Vec<Action>> {
    let Some(run) = entrant.run() else { return game.actions.clone() };
    let mut reader = Reader::new(File::open(run.recording(&game.row)?).ok()?).ok()?;
    let mut actions = Vec::new();
    while let Some(line) = reader.next_line().ok()? {
        if line["type"] == "step" {
            actions.push(Action::deserialize(&line["action"]).ok()?);
        }
    }
    (actions.len() == game.row.steps as usize).then_some(actions)
}

impl Change {
    pub(super) fn heading(&self) -> String {
        let size = match self.exact_difference {
            whole if whole == self.difference as f64 => self.difference.unsigned_abs().to_string(),
            other => figure(other.abs()),
        };
        let sign = if self.exact_difference < 0.0 { '-' } else { '+' };
        let Divergence { step, old, new } = self.divergence;
        let parting = match old.or(new) {
            Some(_) => format!(": the bots first differ at step {step}"),
            None if self.divergence.is_known() => ": the bots made the same moves".into(),
            None => String::new(),
        };
        format!("seed {} ({sign}{size}){parting}", self.seed)
    }

    /// What each bot did where they parted, and how its game ended.
    pub(super) fn stories(&self) -> [(&'static str, String, &Listed); 2] {
        let Divergence { old, new, .. } = self.divergence;
        [("old", old, &self.old), ("new", new, &self.new)].map(|(side, action, game)| {
            let action = match action {
                Some(action) => action_text::did(action, None) + "; ",
                None if old.or(new).is_some() => "made no move; ".into(),
                None => String::new(),
            };
            let Row { outcome, cause, depth, .. } = &game.row;
            (side, format!("{action}{outcome} at depth {depth} ({})", printable(cause)), game)
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {}", self.heading())?;
        self.stories().iter().try_for_each(|(side, story, _)| writeln!(f, "      {side} {story}"))
    }
}
