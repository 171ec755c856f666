//! Brings the entrants' games of each seed together, by reading some and playing the others.

use std::ops::{ControlFlow, Range, RangeInclusive};

use quaff_protocol::Action;
use quaff_protocol::scenario::SeedRange;

use super::entrant::Entrant;
use super::shared_rows::SharedRows;
use crate::ceilings::Ceilings;
use crate::error::Error;
use crate::eval::{Listed, Row, StoredRun};
use crate::metric::Measure;
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::Setup;
use crate::stored_setup::{StoredSetup, Timeouts};
use crate::text::shell_word;
use crate::{pool, progress};

/// Each bot plays a batch, and the seeds are then judged in order. Batches grow, so that few games
/// are played past a verdict and a command is seldom started again.
const BATCH_SIZES: RangeInclusive<u64> = 32..=512;

pub(crate) struct Game {
    pub(crate) row: Row,
    /// `None` for a stored game, or if they were not asked for.
    pub(crate) actions: Option<Vec<Action>>,
}

pub(crate) struct Lineup<'a> {
    pub(crate) entrants: &'a [Entrant],
    pub(crate) scenario: String,
    pub(crate) ceilings: Ceilings,
    pub(crate) keeps_actions: bool,
    runs: Vec<&'a StoredRun>,
    /// `None` if there is nothing to play.
    setup: Option<Setup>,
    seeds: Range<u64>,
    options: &'a RunOptions,
}

impl<'a> Lineup<'a> {
    pub(super) fn new(
        entrants: &'a [Entrant],
        setup: Option<&Setup>,
        seeds: Option<SeedRange>,
        default_seeds: u64,
        options: &'a RunOptions,
    ) -> Result<Self, Error> {
        let runs = Vec::from_iter(entrants.iter().filter_map(Entrant::run));
        for (index, run) in runs.iter().enumerate() {
            runs[..index].iter().try_for_each(|earlier| run.check_comparable(earlier))?;
            check_seeds(run, seeds)?;
        }
        let has_bots = runs.len() < entrants.len();
        let (setup, scenario, ceilings) = match runs.first() {
            Some(first) => {
                let ceilings = runs.iter().map(|run| run.ceilings());
                let ceilings = ceilings.fold(first.ceilings(), Ceilings::max);
                (setup_beside(first, setup, has_bots)?, first.scenario().to_owned(), ceilings)
            }
            None => {
                let setup = setup.cloned().map_or_else(|| Setup::built_in("dungeon"), Ok)?;
                let (name, ceilings) = (setup.name().to_owned(), Ceilings::of(setup.scenario()));
                (Some(setup), name, ceilings)
            }
        };
        setup.iter().try_for_each(Setup::check_engine)?;
        let all = if runs.is_empty() { 0..default_seeds } else { 0..u64::MAX };
        let seeds = seeds.map_or(all, SeedRange::range);
        Ok(Self { entrants, scenario, ceilings, keeps_actions: false, runs, setup, seeds, options })
    }

    pub(crate) fn has_runs(&self) -> bool {
        !self.runs.is_empty()
    }

    /// Fails if a stored run has no games, or rows that lack the measure.
    pub(super) fn check_rows(&self, measure: &Measure) -> Result<(), Error> {
        for run in &self.runs {
            let folder = run.path().display();
            let first = run.rows()?.next().transpose()?;
            let first = first.ok_or_else(|| Error::input(format_args!("{folder} has no games")))?;
            measure.of(&first).map_err(|cause| Error::input(format_args!("{folder}: {cause}")))?;
        }
        Ok(())
    }

    /// Shows `visit` the games of each seed, in the order of the entrants, until it has had enough.
    /// Gives a note for each stored run that was not used whole.
    pub(crate) fn for_each_seed(
        &self,
        mut visit: impl FnMut(Vec<Game>) -> Result<ControlFlow<()>, Error>,
    ) -> Result<Vec<String>, Error> {
        let mut stored = SharedRows::open(&self.runs, self.seeds.clone())?;
        let planned = self.runs.iter().map(|run| run.planned_games());
        let seeds = planned.fold(self.seeds.end - self.seeds.start, u64::min);
        let bots = (self.entrants.len() - self.runs.len()) as u64;
        let is_shown = self.options.progress && bots > 0;
        let bar = progress::bar(is_shown, 0, seeds.saturating_mul(bots), "games at most");
        let mut done = 0;
        loop {
            let size = (done / 3).clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end());
            let (seeds, rows) = stored.take(size.max(self.options.jobs.get() as u64))?;
            if seeds.is_empty() {
                return stored.finish();
            }
            done += seeds.len() as u64;
            let (mut rows, mut columns) = (rows.into_iter(), Vec::new());
            for entrant in self.entrants {
                let games = match entrant.player().zip(self.setup.as_ref()) {
                    Some((player, setup)) => self.play(player, setup, &seeds, || bar.inc(1))?,
                    None => {
                        let rows = rows.next().into_iter().flatten();
                        rows.map(|row| Game { row, actions: None }).collect()
                    }
                };
                columns.push(games.into_iter());
            }
            for _ in seeds {
                if visit(columns.iter_mut().filter_map(Iterator::next).collect())?.is_break() {
                    return Ok(Vec::new());
                }
            }
        }
    }

    fn play(
        &self,
        player: &Player,
        setup: &Setup,
        seeds: &[u64],
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Game>, Error> {
        let mut games = Vec::new();
        pool::play_all(
            player,
            self.options,
            seeds.iter().copied(),
            |seed| setup.prepare(seed),
            |seed, played| {
                tick();
                let row = Row::new(seed, setup.game_seed(seed), &played);
                Ok(Game { row, actions: self.keeps_actions.then_some(played.log.actions) })
            },
            |game| {
                games.push(game);
                Ok(())
            },
        )?;
        Ok(games)
    }

    /// The row, with a command that shows its game.
    pub(crate) fn list(&self, entrant: &Entrant, row: &Row) -> Listed {
        let played = entrant.player().zip(self.setup.as_ref()).map(|(player, setup)| {
            let timeouts = Timeouts::of(player, self.options);
            StoredSetup::of(setup).replay(player.name(), row.played_seed(), timeouts)
        });
        let replay = played.or_else(|| Some(show_stored(entrant.run()?, row))).unwrap_or_default();
        Listed { row: row.clone(), replay }
    }
}

/// The bot of a stored run has often been edited since, and would now play another game.
fn show_stored(run: &StoredRun, row: &Row) -> String {
    match run.recording(row) {
        Some(path) => format!("quaff view {}", shell_word(&path.to_string_lossy())),
        None if run.bot().starts_with("exec:") => {
            run.replay(row) + " # with the bot as it was then"
        }
        None => run.replay(row),
    }
}

/// What bots play to meet the games of `run`. Fails if `wanted` is anything else.
fn setup_beside(
    run: &StoredRun,
    wanted: Option<&Setup>,
    has_bots: bool,
) -> Result<Option<Setup>, Error> {
    if !has_bots {
        // Stored games can be compared without their secret, and without their engine.
        return wanted.map_or(Ok(()), |setup| run.check_choices(setup)).map(|()| None);
    }
    let setup = wanted.cloned().map_or_else(|| run.setup(), Ok)?;
    run.check_choices(&setup)?;
    if run.is_salted() && setup.salt.is_none() {
        let folder = run.path().display();
        return Err(Error::input(format_args!(
            "{folder} was played with a salt; give the same --salt or --salt-file"
        )));
    }
    // A missing engine would otherwise pass for another revision of the rules.
    setup.check_engine()?;
    run.check_setup(&setup).map(|()| Some(setup))
}

fn check_seeds(run: &StoredRun, wanted: Option<SeedRange>) -> Result<(), Error> {
    let (own, folder) = (run.seeds(), run.path().display());
    match wanted {
        Some(wanted)
            if wanted.range().start < own.range().start || wanted.range().end > own.range().end =>
        {
            Err(Error::input(format_args!(
                "{folder} has the seeds {own}, not {wanted}; `quaff eval` can add more to it"
            )))
        }
        _ => Ok(()),
    }
}
