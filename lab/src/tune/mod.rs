//! Searches for a bot's best parameters, and measures the best on seeds that had no part in that.

mod command;
mod crew;
mod evidence;
mod folder;
mod model;
mod page;
mod propose;
mod question;
mod result;
mod round;
mod scorer;
mod search;
mod space;
mod subject;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use quaff_protocol::Seed;
use quaff_protocol::scenario::SeedRange;
use serde_json::{Map, Value};

use folder::Folder;
use question::Question;
pub use result::Tuned;
use round::{Batch, Round};
use scorer::Scorer;
use search::Search;
use space::Space;
use subject::Subject;

use crate::ceilings::Ceilings;
use crate::error::Error;
use crate::metric::Measure;
use crate::options::RunOptions;
use crate::player::Player;
use crate::progress;
use crate::readings::Readings;
use crate::setup::Setup;
use crate::stored_setup::{StoredSetup, Timeouts};

/// A round's results are held in memory.
const MOST_GAMES: u64 = 100_000_000;

/// A search for the values with which a bot plays best.
///
/// ```
/// use quaff_lab::{Setup, Tuning};
///
/// let setup = Setup::built_in("emergency-healing")?;
/// let mut tuning = Tuning::new("medic".parse()?, ["threshold=0.1..0.9"], setup);
/// tuning.budget = 40;
/// let tuned = tuning.run()?;
/// println!("{} wins {} of its games", tuned.best["threshold"], tuned.mean);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Tuning {
    subject: Subject,
    /// What is searched, each as `NAME=LOW..HIGH` or `NAME=A,B,C`.
    pub parameters: Vec<String>,
    /// What the bot plays.
    pub setup: Setup,
    /// How many games are played in all, with those that `out` holds already. Default: 1,000.
    pub budget: u64,
    /// What is made best. Default: depth for `dungeon`, and otherwise the win rate.
    pub metric: Measure,
    /// The seeds that may be played, in order. Default: all, from 0.
    pub seeds: SeedRange,
    /// The highest score that the interval of a mean score allows for. Default: a generous one for
    /// the scenario.
    pub score_ceiling: Option<u32>,
    /// The same for the turn on which a game ends.
    pub turn_ceiling: Option<u32>,
    /// The folder for the games and the report. A search that is there already is continued.
    pub out: Option<PathBuf>,
    /// Whether to discard that search instead. It is kept until the bot has finished a game.
    pub fresh: bool,
    /// Whether that search is continued although the bot's files have changed.
    pub same_bot: bool,
    /// How the games are run.
    pub conduct: RunOptions,
}

impl Tuning {
    /// A search for a built-in bot, or for a command in which `{NAME}` stands for a value.
    pub fn new(
        player: Player,
        parameters: impl IntoIterator<Item: Into<String>>,
        setup: Setup,
    ) -> Self {
        Self::of(Subject::Named(player), parameters, setup)
    }

    /// A search for any bot, which `build` makes from the values.
    pub fn custom(
        name: impl Into<String>,
        build: impl Fn(&Map<String, Value>) -> Player + Send + Sync + 'static,
        parameters: impl IntoIterator<Item: Into<String>>,
        setup: Setup,
    ) -> Self {
        Self::of(Subject::Custom(name.into(), Arc::new(build)), parameters, setup)
    }

    fn of(
        subject: Subject,
        parameters: impl IntoIterator<Item: Into<String>>,
        setup: Setup,
    ) -> Self {
        Self {
            subject,
            parameters: parameters.into_iter().map(Into::into).collect(),
            budget: 1000,
            metric: Measure::default_for(&setup),
            setup,
            seeds: SeedRange::new(0..u64::MAX).expect("the range is not empty"),
            score_ceiling: None,
            turn_ceiling: None,
            out: None,
            fresh: false,
            same_bot: false,
            conduct: RunOptions::default(),
        }
    }

    /// Plays until the budget is spent.
    pub fn run(&self) -> Result<Tuned, Error> {
        let space = self.subject.space(&self.parameters)?;
        self.check_budget(search::least_budget(&space))?;
        self.setup.check_engine()?;
        let mut folder = self.out.as_deref().map(|out| self.open(out, &space)).transpose()?;
        let first_seed = self.seeds.range().start;
        let mut search = Search::new(&space, self.metric.sign(), self.readings(), first_seed);
        let (bar, mut resumed) = (progress::bar(self.conduct.progress, 0, self.budget, "games"), 0);
        loop {
            let check = |round: &Round| self.check_room(search.games, round);
            let stored = folder.as_mut().map(|it| it.next_round(search.next_seed, check));
            let (mut batches, round) = match stored.transpose()?.flatten() {
                Some(stored) => stored,
                None => match search.next_round(self.budget)? {
                    Some(round) => (Batch::all_of(&round), round),
                    None => break,
                },
            };
            let kept = batches.iter().flat_map(Batch::played).count() as u64;
            if kept > 0 {
                resumed += kept;
                bar.inc(kept);
                bar.reset_eta();
            }
            if !batches.iter().all(Batch::is_whole) {
                let players = round.candidates.iter().map(|it| self.subject.player(&space, it));
                let players = players.collect::<Result<Vec<_>, _>>()?;
                let scorer = Scorer {
                    round: &round,
                    batches: &mut batches,
                    folder: folder.as_mut(),
                    metric: &self.metric,
                    readings: self.readings(),
                    is_proven: search.games + kept > 0,
                };
                scorer.play(&players, &self.setup, &self.conduct, &bar)?;
            }
            search.add(&round, &batches);
        }
        let describe = |point: &[u64], seed: u64| {
            let player = self.subject.player(&space, point)?;
            let (timeouts, seed) =
                (Timeouts::of(&player, &self.conduct), self.setup.game_seed(seed));
            let replay = StoredSetup::of(&self.setup).replay(player.name(), seed, timeouts);
            Ok((player.name().to_owned(), replay))
        };
        let mut tuned =
            Tuned::new(self.subject.name(), self.setup.name(), &self.metric, &search, &describe)?;
        tuned.resumed = resumed;
        if let Some(folder) = folder {
            folder.finish(&tuned, &tuned.page()?)?;
        }
        Ok(tuned)
    }

    fn check_budget(&self, least: u64) -> Result<(), Error> {
        let (budget, seeds) = (self.budget, self.seeds.count());
        if !(least..=MOST_GAMES).contains(&budget) {
            Err(Error::input(format_args!("--budget must be from {least} to {MOST_GAMES} games")))
        } else if seeds < budget {
            Err(Error::input(format_args!(
                "--seeds has {seeds}, and must have as many as the budget, which is {budget}"
            )))
        } else {
            Ok(())
        }
    }

    /// A round from the folder may have been planned for a larger budget.
    fn check_room(&self, played: u64, round: &Round) -> Result<(), Error> {
        if round.games().saturating_add(played + u64::from(!round.confirms)) <= self.budget {
            return Ok(());
        }
        Err(Error::input(format_args!(
            "the search in that folder has already gone past a budget of {}; \
             give a larger --budget, or --fresh to replace it",
            self.budget
        )))
    }

    fn open<'a>(&self, out: &'a Path, space: &'a Space) -> Result<Folder<'a>, Error> {
        let outputs = folder::OUTPUTS.map(|name| out.join(name));
        let question = Question {
            format: question::FORMAT,
            revision: self.setup.revision(),
            bot: self.subject.name().into(),
            parameters: space.parameters.iter().map(ToString::to_string).collect(),
            metric: self.metric.to_string(),
            first_seed: Seed(self.seeds.range().start),
            fingerprint: self.subject.fingerprint(space, &outputs)?,
            setup: StoredSetup::of(&self.setup),
        };
        Folder::open(out, space, question, self.fresh, self.same_bot)
    }

    fn readings(&self) -> Readings {
        let mut ceilings = Ceilings::of(self.setup.scenario());
        ceilings.score = self.score_ceiling.unwrap_or(ceilings.score);
        ceilings.turns = self.turn_ceiling.unwrap_or(ceilings.turns);
        Readings::new(&self.metric, ceilings)
    }
}
