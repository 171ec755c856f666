//! Has a round's games played, and keeps their results as they come.

use std::sync::Mutex;

use indicatif::ProgressBar;

use super::crew;
use super::folder::Folder;
use super::round::{Batch, Entry, LostGame, Round};
use crate::error::Error;
use crate::eval::Row;
use crate::metric::Measure;
use crate::options::RunOptions;
use crate::player::Player;
use crate::readings::Readings;
use crate::setup::Setup;
use crate::sync::lock;
use crate::text::{printable, quoted};

pub(super) struct Scorer<'a, 'f> {
    pub(super) round: &'a Round,
    pub(super) batches: &'a mut [Batch],
    pub(super) folder: Option<&'a mut Folder<'f>>,
    pub(super) metric: &'a Measure,
    pub(super) readings: Readings,
    /// Whether the bot has finished a game that had the metric. Nothing is written before then, so
    /// a mistyped command or counter leaves the folder as it was.
    pub(super) is_proven: bool,
}

impl Scorer<'_, '_> {
    /// Plays the games that the batches lack. There is a player for each candidate.
    pub(super) fn play(
        mut self,
        players: &[Player],
        setup: &Setup,
        options: &RunOptions,
        bar: &ProgressBar,
    ) -> Result<(), Error> {
        let due = Vec::from_iter(self.batches.iter().map(|batch| {
            let games = self.round.seeds.clone().zip(&batch.games);
            games.filter_map(|(seed, game)| game.is_none().then_some(seed)).collect()
        }));
        self.save()?;
        let shared = Mutex::new(&mut self);
        crew::play(players, due, setup, options, &|candidate, seed, played| {
            bar.inc(1);
            let row = Row::new(seed, setup.game_seed(seed), &played);
            lock(&shared).add(candidate, &row)
        })?;
        if self.is_proven { self.save() } else { Err(self.why_unproven(&players[0])) }
    }

    fn add(&mut self, candidate: usize, row: &Row) -> Result<(), Error> {
        let (value, fault) = (self.readings.add(row)?, LostGame::of(row));
        let entry = Entry { candidate, seed: row.seed, value, forfeited: fault.is_some(), fault };
        if let Some(folder) = self.folder.as_ref().filter(|_| self.is_proven) {
            folder.append(&entry)?;
        }
        entry.add_to(self.round, self.batches);
        let has_metric = self.metric.counter().is_none_or(|name| row.counters.contains_key(name));
        if !self.is_proven && has_metric && !row.is_forfeited() {
            self.is_proven = true;
            self.save()?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Error> {
        let folder = self.folder.as_mut().filter(|_| self.is_proven);
        folder.map_or(Ok(()), |folder| folder.save(self.round, self.batches))
    }

    fn why_unproven(&self, first: &Player) -> Error {
        let has_finished = self.batches.iter().flat_map(Batch::played).any(|it| !it.is_forfeited);
        match &self.batches[0].first_forfeit {
            Some((seed, LostGame { outcome, cause, stderr })) if !has_finished => {
                let (games, values) = (self.round.games(), self.round.candidates.len());
                let (bot, cause, stderr) =
                    (printable(first.name()), printable(cause), quoted(stderr));
                let text = format!(
                    "the bot finished none of {games} games with {values} candidates. The first:\n  \
                     {bot}, seed {seed}: {outcome} ({cause})\n{stderr}"
                );
                Error::BrokenBot(text.trim_end().into())
            }
            _ => Readings::check_reported([&self.readings]).err().unwrap_or_else(|| {
                Error::input(format_args!("no finished game had the counter {}", self.metric))
            }),
        }
    }
}
