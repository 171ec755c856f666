//! How one entrant has done.

use std::fmt;

use serde::Serialize;

use super::entrant::Entrant;
use super::lineup::Lineup;
use super::terms::Terms;
use crate::error::Error;
use crate::eval::{Listed, Row};
use crate::readings::Readings;
use crate::text::{plural, quoted};

/// How one of the bots did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Its name.
    pub bot: String,
    /// The folder that its games were read from, unless they were played now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// Its mean of the metric.
    pub mean: f64,
    /// How many games it lost to a fault. They count with the depth and score that they had
    /// reached.
    pub forfeited: u64,
    /// The first of those games.
    pub first_forfeit: Option<Listed>,
    /// If the metric is a counter, how many games lacked it. They count as 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_counter: Option<u64>,
}

impl Side {
    /// What the user called it.
    pub(crate) fn name(&self) -> &str {
        self.folder.as_ref().unwrap_or(&self.bot)
    }

    pub(crate) fn counter_note(&self) -> Option<String> {
        let games = plural(self.without_counter.filter(|&games| games > 0)?, "game");
        Some(format!("{} lacks the counter in {games}, where it counts as 0.", self.name()))
    }

    pub(crate) fn write_faults(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = &self.first_forfeit else { return Ok(()) };
        let games = plural(self.forfeited, "game");
        write!(f, "\n{} failed in {games}. The first:\n{first}", self.name())?;
        write!(f, "{}", quoted(first.row.stderr.as_deref().unwrap_or_default()))
    }

    /// The same for a page.
    pub(crate) fn fault_note(&self) -> Option<String> {
        let Row { seed, outcome, cause, .. } = &self.first_forfeit.as_ref()?.row;
        let (name, games) = (self.name(), plural(self.forfeited, "game"));
        Some(format!("{name} failed in {games}. The first was seed {seed}: {outcome} ({cause})."))
    }
}

pub(crate) struct Standing<'a> {
    lineup: &'a Lineup<'a>,
    entrant: &'a Entrant,
    pub(crate) readings: Readings,
    forfeited: u64,
    first_forfeit: Option<Listed>,
}

impl<'a> Standing<'a> {
    pub(crate) fn new(lineup: &'a Lineup<'a>, entrant: &'a Entrant, terms: &Terms) -> Self {
        let readings = terms.no_readings.clone();
        Self { lineup, entrant, readings, forfeited: 0, first_forfeit: None }
    }

    /// Gives the game's value.
    pub(crate) fn add(&mut self, row: &Row) -> Result<f64, Error> {
        if row.is_forfeited() {
            self.forfeited += 1;
            self.first_forfeit.get_or_insert_with(|| self.lineup.list(self.entrant, row));
        }
        let named = |cause| Error::input(format_args!("{}: {cause}", self.entrant.name()));
        self.readings.add(row).map_err(named)
    }

    /// Fails if the measure is a counter that no game has had.
    pub(crate) fn check_reported(all: &[Self]) -> Result<(), Error> {
        Readings::check_reported(all.iter().map(|one| &one.readings))
    }

    /// The same, once bots have played so many seeds that the name is most likely mistyped.
    pub(crate) fn check_reported_early(all: &[Self]) -> Result<(), Error> {
        const SEEDS: u64 = 100;
        let is_due = |one: &Self| one.readings.games() == SEEDS && !one.lineup.has_runs();
        if all.iter().all(is_due) { Self::check_reported(all) } else { Ok(()) }
    }

    pub(crate) fn side(&self) -> Side {
        let run = self.entrant.run();
        Side {
            bot: run.map_or_else(|| self.entrant.name(), |run| run.bot().to_owned()),
            folder: run.map(|_| self.entrant.name()),
            mean: self.readings.mean(),
            forfeited: self.forfeited,
            first_forfeit: self.first_forfeit.clone(),
            without_counter: self.readings.without_counter(),
        }
    }
}
