//! Plays a range of seeds, and sums the games up.

mod folder;
mod merge;
mod page;
mod plan;
mod plots;
mod row;
mod summary;
mod tally;

use std::collections::BTreeMap;
use std::path::PathBuf;

use quaff_protocol::scenario::SeedRange;
use serde::{Deserialize, Serialize};

use folder::Folder;
pub use merge::merge;
use plan::Plan;
pub use plan::{Keep, Shard};
pub use row::{Finish, Row};
pub use summary::{Counter, Estimates, Listed, Summary, Timing};
use tally::Tally;

use crate::error::Error;
use crate::game::Played;
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::Setup;
use crate::stored_setup::StoredSetup;
use crate::{pool, progress};

/// One bot on a range of seeds.
///
/// [`run`](Self::run) does it all on this machine. To spread the work some other way, call
/// [`play`](Self::play) for each of [`games`](Self::games) anywhere, and
/// [`gather`](Self::gather) the results: the rows and the report are the same.
#[derive(Clone)]
#[non_exhaustive]
pub struct Evaluation {
    /// The bot.
    pub player: Player,
    /// What it plays.
    pub setup: Setup,
    /// The seeds of the whole run.
    pub seeds: SeedRange,
    /// The share of those seeds to play, if the run is split over machines.
    pub shard: Option<Shard>,
    /// The folder for rows, recordings and the report. A run that is there already is continued.
    pub out: Option<PathBuf>,
    /// Whether to discard that run instead.
    pub fresh: bool,
    /// Which games' recordings are saved in `out`.
    pub record: Keep,
    /// How the games are run.
    pub conduct: RunOptions,
}

/// All that one game adds to an evaluation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scored {
    /// The game's result.
    pub row: Row,
    /// How long the game took.
    pub seconds: f64,
    /// The gzipped recording, if it is to be kept.
    pub recording: Option<Vec<u8>>,
}

impl Evaluation {
    /// An evaluation that writes no files.
    pub fn new(player: Player, setup: Setup, seeds: SeedRange) -> Self {
        let (record, conduct) = Default::default();
        Self { player, setup, seeds, shard: None, out: None, fresh: false, record, conduct }
    }

    /// The seeds of the shard, in order.
    pub fn games(&self) -> impl Iterator<Item = u64> + Send + use<> {
        self.plan().games()
    }

    /// Plays the games that `out` does not hold yet, and sums up all of them.
    pub fn run(&self) -> Result<Summary, Error> {
        let mut collector = Collector::open(self.plan(), self.out.as_deref(), self.fresh)?;
        let done = collector.tally.games();
        let bar = progress::bar(self.conduct.progress, done, collector.plan.count(), "games");
        pool::play_all(
            &self.player,
            &self.conduct,
            collector.plan.games().skip(done as usize),
            |seed| self.setup.prepare(seed),
            |seed, played| self.save(self.score(seed, &played)?),
            |scored| {
                bar.inc(1);
                collector.enter(scored)
            },
        )?;
        collector.close()
    }

    /// Plays one seed, and writes nothing.
    pub fn play(&self, seed: u64) -> Result<Scored, Error> {
        self.score(seed, &self.player.play(&self.setup, seed, &self.conduct, None)?)
    }

    /// Sums up and writes out games that were played elsewhere. They may come in any order, and
    /// those that are early wait in memory. A seed that comes again is ignored.
    pub fn gather(&self, games: impl IntoIterator<Item = Scored>) -> Result<Summary, Error> {
        let mut collector = Collector::open(self.plan(), self.out.as_deref(), self.fresh)?;
        let mut due = collector.plan.games().skip(collector.tally.games() as usize).peekable();
        let mut early = BTreeMap::new();
        for scored in games {
            let seed = scored.row.seed.0;
            if due.peek().is_some_and(|&next| seed >= next) && !early.contains_key(&seed) {
                early.insert(seed, self.save(scored)?);
            }
            while let Some(scored) = due.peek().and_then(|seed| early.remove(seed)) {
                collector.enter(scored)?;
                due.next();
            }
        }
        match (due.next(), early.keys().next()) {
            (Some(seed), _) => Err(Error::input(format_args!("no game has seed {seed}"))),
            (_, Some(seed)) => Err(Error::input(format_args!("seed {seed} is not in the run"))),
            (None, None) => collector.close(),
        }
    }

    fn plan(&self) -> Plan {
        Plan {
            format: plan::FORMAT,
            revision: quaff_session::REVISION,
            bot: self.player.name().to_owned(),
            setup: StoredSetup::of(&self.setup),
            seeds: self.seeds,
            shard: self.shard,
            record: self.record,
        }
    }

    fn score(&self, seed: u64, played: &Played) -> Result<Scored, Error> {
        let is_kept = self.record == Keep::All || (self.record == Keep::Losses && !played.is_won());
        let recording = (is_kept && self.out.is_some()).then(|| played.recording());
        Ok(Scored {
            row: Row::new(seed, self.setup.game_seed(seed), played),
            seconds: played.elapsed.as_secs_f64(),
            recording: recording.transpose().map_err(Error::input)?,
        })
    }

    /// Moves the recording from memory to disk.
    fn save(&self, mut scored: Scored) -> Result<Scored, Error> {
        if let Some((bytes, out)) = scored.recording.take().zip(self.out.as_deref()) {
            scored.row.recording = Some(folder::save_recording(out, scored.row.seed, &bytes)?);
        }
        Ok(scored)
    }
}

/// Takes the rows of a run in order.
struct Collector {
    plan: Plan,
    tally: Tally,
    folder: Option<Folder>,
    timing: Timing,
    resumed: u64,
}

impl Collector {
    fn open(plan: Plan, out: Option<&std::path::Path>, fresh: bool) -> Result<Self, Error> {
        let mut tally = Tally::default();
        let folder = out.map(|out| Folder::open(out, &plan, fresh, |row| tally.add(row)));
        let folder = folder.transpose()?;
        let timing = out.map(folder::read_timing).unwrap_or_default();
        Ok(Self { plan, resumed: tally.games(), tally, folder, timing })
    }

    fn enter(&mut self, Scored { row, seconds, .. }: Scored) -> Result<(), Error> {
        self.timing.add(row.steps.into(), seconds);
        self.add(row)
    }

    fn add(&mut self, row: Row) -> Result<(), Error> {
        if let Some(folder) = &mut self.folder {
            folder.append(&row)?;
        }
        self.tally.add(row);
        Ok(())
    }

    fn close(mut self) -> Result<Summary, Error> {
        let mut summary = self.tally.summary(&self.plan);
        if let Some(folder) = &self.folder {
            folder.finish(&self.plan, &self.tally, &summary, self.timing)?;
        }
        (summary.timing, summary.resumed) = (Some(self.timing), self.resumed);
        Ok(summary)
    }
}
