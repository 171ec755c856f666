//! The autopsy of all the losses in an evaluation's folder.
//!
//! The deaths are examined in any order, and each finding goes into a file. The files are then
//! added up in order of seed, so neither jobs nor interruptions can change the result.

mod at_once;
mod blame;
mod page;
mod recordings;
mod store;
mod tally;

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use quaff_protocol::Ending;
use quaff_session::Engines;

use at_once::for_each_at_once;
pub use blame::{Blame, NoteCost};
use recordings::Recordings;
use store::{Entry, FINDING, Store, write_whole};
use tally::Tally;

use super::death::{Death, MOST_KEPT_GAMES};
use super::export::Blunder;
use super::finding::quoted_note;
use super::notes::NoteGrouping;
use super::settings::Autopsy;
use crate::error::{Error, InFile};
use crate::eval::{Finish, Row, StoredRun};
use crate::player::Player;
use crate::{open_files, progress};

const PAGE: &str = "autopsy.html";

/// An autopsy of every loss of an evaluation, which ranks the bot's notes by what they cost.
#[derive(Clone)]
#[non_exhaustive]
pub struct RunAutopsy {
    /// How each death is examined.
    pub autopsy: Autopsy,
    /// The evaluation's output folder.
    pub run: PathBuf,
    /// The folder for the findings and the page. An autopsy that is there already is continued.
    /// Default: the evaluation's.
    pub out: PathBuf,
    /// Whether to examine even the games that `out` has findings of.
    pub fresh: bool,
    /// Plays the games again whose recordings were not kept. Default: the run's bot, if it is a
    /// built-in one.
    pub player: Option<Player>,
    /// Which notes count as the same.
    pub notes: NoteGrouping,
    /// A folder that gets a test for each proven blunder. A test that is there already is kept.
    pub export: Option<PathBuf>,
}

/// What all the stages work with.
struct Work<'a> {
    run: &'a StoredRun,
    /// How many rows there were at the start. An evaluation may still be adding more.
    rows: usize,
    store: &'a Store,
    recordings: Recordings<'a>,
    /// How many games are dealt with at once.
    workers: usize,
}

impl Work<'_> {
    fn rows(&self) -> Result<impl Iterator<Item = Result<Row, Error>> + Send + use<>, Error> {
        Ok(self.run.rows()?.take(self.rows))
    }

    fn for_each_death(&self, work: impl Fn(Row) -> Result<(), Error> + Sync) -> Result<(), Error> {
        let deaths = self.rows()?.filter(|row| row.as_ref().map_or(true, is_death));
        for_each_at_once(self.workers, deaths, work)
    }
}

fn is_death(row: &Row) -> bool {
    row.outcome == Finish::Ended(Ending::Died)
}

impl RunAutopsy {
    /// One that writes into the evaluation's folder, and exports nothing.
    pub fn new(autopsy: Autopsy, run: impl Into<PathBuf>) -> Self {
        let (run, notes) = (run.into(), NoteGrouping::default());
        Self { autopsy, out: run.clone(), run, fresh: false, player: None, notes, export: None }
    }

    /// Where [`run`](Self::run) writes its page.
    pub fn page(&self) -> PathBuf {
        self.out.join(PAGE)
    }

    /// Examines the deaths that `out` has no finding of yet, and adds up all of them. It is an
    /// error if there are deaths, and none can be examined.
    pub fn run(&self) -> Result<Blame, Error> {
        self.autopsy.check()?;
        let run = StoredRun::open(&self.run)?;
        let (mut rows, mut deaths) = (0, 0);
        for row in run.rows()? {
            (rows, deaths) = (rows + 1, deaths + u64::from(is_death(&row?)));
        }
        self.export.iter().try_for_each(|folder| fs::create_dir_all(folder).in_file(folder))?;
        let store = Store::open(&self.out, &self.autopsy)?;
        let recordings = Recordings::new(&run, &store, self.player.as_ref());
        let work =
            Work { run: &run, rows, store: &store, recordings, workers: self.workers(deaths) };
        if self.fresh {
            // All go at once, so that the autopsy can be continued without `fresh`.
            work.for_each_death(|row| store.forget(row.seed))?;
        }
        self.examine_all(&work, deaths)?;
        let mut blame = self.add_up(&work)?;
        if deaths > 0 && blame.games == 0 {
            let reasons = Vec::from_iter(blame.left_out.iter().map(|it| it.line()));
            let (run, reasons) = (self.run.display(), reasons.join("; "));
            return Err(Error::input(format_args!("no loss in {run} can be examined. {reasons}")));
        }
        blame.exported = self.export.as_deref().map(|it| self.export_all(&work, it)).transpose()?;
        page::write(&self.page(), &blame, &store, work.workers)?;
        Ok(blame)
    }

    /// Each holds some games, and an engine may allow only so many.
    fn workers(&self, deaths: u64) -> usize {
        let limit = Engines::default().all().iter().filter_map(|it| it.most_games()).min();
        let room = limit.map_or(usize::MAX, |limit| limit as usize / (2 * MOST_KEPT_GAMES));
        let jobs = self.autopsy.conduct.jobs;
        let jobs =
            match self.player.iter().chain([&self.autopsy.follow_up]).find_map(Player::command) {
                Some(_) => open_files::served_jobs(jobs),
                None => open_files::local_jobs(jobs),
            };
        jobs.min(room).min(deaths.try_into().unwrap_or(usize::MAX)).max(1)
    }

    fn examine_all(&self, work: &Work<'_>, deaths: u64) -> Result<(), Error> {
        let bar = progress::bar(self.autopsy.conduct.progress, 0, deaths, "deaths");
        // The jobs that get no game of their own help with the futures of the others.
        let mut autopsy = self.autopsy.clone();
        let jobs = autopsy.conduct.jobs.get().div_ceil(work.workers);
        autopsy.conduct.jobs = NonZero::new(jobs).unwrap_or(NonZero::<usize>::MIN);
        autopsy.conduct.progress = false;
        work.for_each_death(|row| {
            let is_known = match (work.store.read(row.seed), work.recordings.read(&row)) {
                (Ok(Entry::Examined(game)), Ok(recording)) => {
                    game.source == work.recordings.digest(&row, &recording)
                }
                _ => false,
            };
            if is_known {
                bar.reset_eta();
            } else {
                examine(&autopsy, work, &row)?;
            }
            bar.inc(1);
            Ok(())
        })
    }

    fn add_up(&self, work: &Work<'_>) -> Result<Blame, Error> {
        let mut tally = Tally::new(self.notes);
        let mut blame = Blame {
            bot: work.run.bot().to_owned(),
            scenario: work.run.scenario().to_owned(),
            played: work.rows as u64,
            planned: work.run.planned_games(),
            notes: self.notes,
            follow_up: self.autopsy.follow_up.name().to_owned(),
            horizon: self.autopsy.horizon,
            futures: self.autopsy.futures,
            ..Blame::default()
        };
        for row in work.rows()? {
            let row = row?;
            blame.losses += u64::from(!row.is_won());
            match is_death(&row).then(|| work.store.read(row.seed)).transpose()? {
                Some(Entry::Examined(game)) => {
                    blame.games += 1;
                    blame.played_again += u64::from(work.run.recording(&row).is_none());
                    blame.hindsight |= game.hindsight;
                    let finding = work.store.name(row.seed, FINDING);
                    tally.add(row.seed, &game, &finding, &work.recordings.path(&row));
                }
                Some(Entry::LeftOut { left_out }) => tally.leave_out(row.seed, &left_out),
                None if row.is_won() => {}
                None => {
                    let reason =
                        format!("the hero did not die, and the outcome is {}", row.outcome);
                    tally.leave_out(row.seed, &reason);
                }
            }
        }
        tally.finish(&mut blame);
        Ok(blame)
    }

    /// Gives the number of tests.
    fn export_all(&self, work: &Work<'_>, folder: &Path) -> Result<u64, Error> {
        let tests = AtomicU64::new(0);
        work.for_each_death(|row| {
            let Entry::Examined(game) = work.store.read(row.seed)? else { return Ok(()) };
            let Some(best) = game.best else { return Ok(()) };
            tests.fetch_add(1, Ordering::Relaxed);
            // With the hash in their names, the tests of several runs can share a folder.
            let hash = String::from_iter(game.game_hash.matches(char::is_alphanumeric).take(6));
            let path = folder.join(format!("seed-{}-step-{}-{hash}.toml", row.seed, game.step));
            if path.exists() {
                return Ok(());
            }
            let note = quoted_note(game.note.as_deref());
            let blunder = Blunder {
                description: format!("Seed {}, {note}. {}", row.seed, game.headline),
                step: game.step,
                horizon: self.autopsy.horizon,
                played: game.played,
                best,
            };
            write_whole(&path, blunder.export(&work.recordings.read(&row)?, true)?.as_bytes())
        })?;
        Ok(tests.into_inner())
    }
}

/// What is wrong with one game leaves that game out. Any other error ends the autopsy.
fn examine(autopsy: &Autopsy, work: &Work<'_>, row: &Row) -> Result<(), Error> {
    let Work { store, recordings, .. } = work;
    store.forget(row.seed)?;
    let recording = match recordings.obtain(row, &autopsy.conduct)? {
        Ok(recording) => recording,
        Err(reason) => return store.leave_out(row.seed, &reason),
    };
    match Death::read(&recording, autopsy.back) {
        Ok(death) if (death.step, &death.cause) == (row.steps, &row.cause) => {
            let source = recordings.digest(row, &recording);
            store.add(row.seed, &autopsy.examine_death(&death)?, &source)
        }
        Ok(_) => store.leave_out(row.seed, "its recording is of another game"),
        Err(Error::Input(why)) => {
            store.leave_out(row.seed, &format!("its recording cannot be examined: {why}"))
        }
        Err(error) => Err(error),
    }
}
