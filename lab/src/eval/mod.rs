//! Plays a range of seeds, and sums the games up.

mod collector;
mod deaths;
pub(crate) mod files;
pub(crate) mod fingerprint;
mod folder;
mod folder_lock;
mod merge;
mod plan;
mod progression;
mod replays;
mod report;
mod resume;
mod retry;
mod row;
mod row_file;
mod stored;
mod summary;
mod table;
mod tally;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use quaff_protocol::scenario::SeedRange;
use serde::{Deserialize, Serialize};

use collector::Collector;
pub use deaths::{DeathGroup, Deaths};
use fingerprint::Fingerprint;
use folder::{Earlier, Folder};
pub(crate) use folder_lock::FolderLock;
pub use merge::merge;
use plan::Plan;
pub use plan::{Keep, Shard};
pub use row::{Finish, Row};
pub use stored::StoredRun;
pub use summary::{Counter, Estimates, Listed, Summary, Timing};

use crate::ceilings::Ceilings;
use crate::error::Error;
use crate::game::Played;
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::Setup;
use crate::stored_setup::{StoredSetup, Timeouts};
use crate::sync::lock;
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
    /// Whether to discard that run instead. It is kept until the first new game has been played,
    /// and for good if the bot does not start.
    pub fresh: bool,
    /// Whether that run is continued even if the bot's files have changed since.
    pub same_bot: bool,
    /// Whether the games in `out` that the bot forfeited are played again, on this machine.
    pub retry_faults: bool,
    /// Which games' recordings are saved in `out`.
    pub record: Keep,
    /// The highest score that the interval of the mean allows for. Default: a generous one for the
    /// scenario.
    pub score_ceiling: Option<u32>,
    /// The same for the turn on which a game ends.
    pub turn_ceiling: Option<u32>,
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
    /// Whether the bot lost the game without having asked for any.
    #[serde(default)]
    failed_to_start: bool,
}

impl Evaluation {
    /// An evaluation that writes no files.
    pub fn new(player: Player, setup: Setup, seeds: SeedRange) -> Self {
        Self {
            player,
            setup,
            seeds,
            shard: None,
            out: None,
            fresh: false,
            same_bot: false,
            retry_faults: false,
            record: Keep::default(),
            score_ceiling: None,
            turn_ceiling: None,
            conduct: RunOptions::default(),
        }
    }

    /// The seeds of the shard, in order.
    pub fn games(&self) -> impl Iterator<Item = u64> + Send + use<> {
        self.plan().games()
    }

    /// Plays the games that `out` does not hold yet, and sums up all of them.
    pub fn run(&self) -> Result<Summary, Error> {
        self.setup.check_engine()?;
        let collector = self.open()?;
        let (done, due) = (collector.games(), collector.due());
        let bar = progress::bar(self.conduct.progress, done, self.plan().count(), "games");
        let collector = Mutex::new(collector);
        pool::play_all(
            &self.player,
            &self.conduct,
            due,
            |seed| self.setup.prepare(seed),
            |seed, played| {
                let scored = self.score(seed, &played)?;
                lock(&collector).make_room_for(&scored.row, scored.failed_to_start)?;
                scored.save_recording(self.out.as_deref())
            },
            |scored| {
                bar.inc(1);
                lock(&collector).add(scored.row, scored.seconds)
            },
        )?;
        lock(&collector).close()
    }

    /// Plays one seed, and writes nothing.
    pub fn play(&self, seed: u64) -> Result<Scored, Error> {
        self.score(seed, &self.player.play(&self.setup, seed, &self.conduct, None)?)
    }

    /// Sums up and writes out games that were played elsewhere. They may come in any order, and
    /// those that are early wait in memory. A seed that comes again is ignored.
    pub fn gather(&self, games: impl IntoIterator<Item = Scored>) -> Result<Summary, Error> {
        self.setup.check_engine()?;
        let mut collector = self.open()?;
        let mut due = collector.due().peekable();
        let mut early = BTreeMap::new();
        for scored in games {
            let seed = scored.row.seed.0;
            if due.peek().is_some_and(|&next| seed >= next) && !early.contains_key(&seed) {
                collector.make_room_for(&scored.row, scored.failed_to_start)?;
                early.insert(seed, scored.save_recording(self.out.as_deref())?);
            }
            while let Some(scored) = due.peek().and_then(|seed| early.remove(seed)) {
                collector.add(scored.row, scored.seconds)?;
                due.next();
            }
        }
        match (due.next(), early.keys().next()) {
            (Some(seed), _) => Err(Error::input(format_args!("no game has seed {seed}"))),
            (_, Some(seed)) => Err(Error::input(format_args!("seed {seed} is not in the run"))),
            (None, None) => collector.close(),
        }
    }

    fn open(&self) -> Result<Collector, Error> {
        let plan = self.plan();
        let folder = self.out.as_deref().map(|out| self.open_folder(out)).transpose()?;
        let (retried, timing) = match &folder {
            Some(folder) if self.retry_faults => self.retry(folder)?,
            _ => Default::default(),
        };
        let mut collector = Collector::new(plan, folder)?;
        collector.resumed -= retried;
        collector.timing.add(timing.moves, timing.seconds);
        Ok(collector)
    }

    fn open_folder(&self, out: &Path) -> Result<Folder, Error> {
        let outputs = files::RESULTS.iter().chain([&files::PLAN]).map(|name| out.join(name));
        let fingerprint = Some(Fingerprint::of(self.player.name(), &Vec::from_iter(outputs)));
        let earlier = match (self.fresh, self.same_bot) {
            (true, _) => Earlier::Replace,
            (false, true) => Earlier::ContinueWithAnyFiles,
            (false, false) => Earlier::Continue,
        };
        Folder::open(out, &Plan { fingerprint, ..self.plan() }, earlier)
    }

    /// Plays the folder's forfeited games again, and gives their number and timing.
    fn retry(&self, folder: &Folder) -> Result<(u64, Timing), Error> {
        let ((seeds, count), mut timing) = (folder.forfeited()?, Timing::default());
        if count == 0 {
            return Ok((0, timing));
        }
        let bar = progress::bar(self.conduct.progress, 0, count, "forfeited games");
        let (retried, mut rows) = retry::begin(folder.path())?;
        pool::play_all(
            &self.player,
            &self.conduct,
            seeds,
            |seed| self.setup.prepare(seed),
            |seed, played| self.score(seed, &played)?.save_recording(Some(&retried)),
            |scored| {
                bar.inc(1);
                timing.add(scored.row.steps.into(), scored.seconds);
                rows.append(&scored.row)
            },
        )?;
        drop(rows);
        retry::apply(folder.path())?;
        Ok((count, timing))
    }

    fn plan(&self) -> Plan {
        let ceilings = Ceilings::of(self.setup.scenario());
        Plan {
            format: plan::FORMAT,
            revision: self.setup.revision(),
            bot: self.player.name().to_owned(),
            setup: StoredSetup::of(&self.setup),
            seeds: self.seeds,
            shard: self.shard,
            record: self.record,
            ceilings: Some(Ceilings {
                score: self.score_ceiling.unwrap_or(ceilings.score),
                turns: self.turn_ceiling.unwrap_or(ceilings.turns),
                depth: ceilings.depth,
            }),
            timeouts: Timeouts::of(&self.player, &self.conduct),
            fingerprint: None,
        }
    }

    fn score(&self, seed: u64, played: &Played) -> Result<Scored, Error> {
        let is_kept = self.record == Keep::All || (self.record == Keep::Losses && !played.is_won());
        let recording = (is_kept && self.out.is_some()).then(|| played.recording());
        Ok(Scored {
            row: Row::new(seed, self.setup.game_seed(seed), played),
            seconds: played.elapsed.as_secs_f64(),
            recording: recording.transpose().map_err(Error::input)?,
            failed_to_start: played.forfeit.is_some() && played.log.never_asked,
        })
    }
}

impl Scored {
    /// Moves the recording from memory into the folder.
    fn save_recording(mut self, folder: Option<&Path>) -> Result<Self, Error> {
        if let Some((bytes, folder)) = self.recording.take().zip(folder) {
            self.row.recording = Some(files::save_recording(folder, self.row.seed, &bytes)?);
        }
        Ok(self)
    }
}
