//! Plays two bots on the same seeds until a sequential test can tell them apart, or not.

mod paired_test;
mod result;
mod verdict;

use quaff_protocol::Action;
use quaff_protocol::scenario::SeedRange;

use paired_test::PairedTest;
pub use result::{Change, Compared, Divergence, Side};
pub use verdict::Verdict;

use crate::ceilings::Ceilings;
use crate::error::Error;
use crate::eval::{Listed, Row};
use crate::metric::{Measure, Metric};
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::Setup;
use crate::stored_setup::{StoredSetup, Timeouts};
use crate::{pool, progress};

/// Both bots play a batch, and the pairs are then judged in order of seed. Batches grow, so that
/// few games are played past the verdict and a command is seldom started again.
const BATCH_SIZES: std::ops::RangeInclusive<u64> = 32..=512;
const LISTED_CHANGES: usize = 5;

/// A paired test of whether `new` is better than `old`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Comparison {
    /// The bot to compare against.
    pub old: Player,
    /// The bot that the verdict is about.
    pub new: Player,
    /// What both play.
    pub setup: Setup,
    /// The seeds that may be played, if no verdict comes sooner. Default: `0..10000`.
    pub seeds: SeedRange,
    /// What is compared. Default: depth for `dungeon`, and otherwise the win rate.
    pub metric: Metric,
    /// The largest difference that counts as none. Default: 0.05 in win rate, 0.25 in depth, and
    /// a tenth of the old bot's mean score.
    pub margin: Option<f64>,
    /// The highest score that a comparison of scores allows for. Default: a generous one for the
    /// scenario.
    pub score_ceiling: Option<u32>,
    /// How the games are run.
    pub conduct: RunOptions,
}

struct Game {
    row: Row,
    actions: Vec<Action>,
}

impl Comparison {
    /// A comparison with the default seeds, metric and margin.
    pub fn new(old: Player, new: Player, setup: Setup) -> Self {
        let metric = if setup.name() == "dungeon" { Metric::Depth } else { Metric::WinRate };
        let seeds = SeedRange::new(0..10_000).expect("the range is not empty");
        let conduct = RunOptions::default();
        Self { old, new, setup, seeds, metric, margin: None, score_ceiling: None, conduct }
    }

    /// Plays pairs of games until there is a verdict, or the seeds run out.
    pub fn run(&self) -> Result<Compared, Error> {
        self.setup.check_engine()?;
        let mut ceilings = Ceilings::of(self.setup.scenario());
        ceilings.score = self.score_ceiling.unwrap_or(ceilings.score);
        let mut test = PairedTest::new(self.metric, self.margin, ceilings)?;
        let players = [&self.old, &self.new];
        let mut sides = players.map(|player| Side::new(player.name()));
        let mut changes: Vec<Change> = Vec::new();
        let bar = progress::bar(self.conduct.progress, 0, self.seeds.count(), "pairs at most");
        let mut left = self.seeds.range();
        while !left.is_empty() && test.verdict().is_none() {
            let size = (test.pairs() / 3).clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end());
            let size = size.max(self.conduct.jobs.get() as u64);
            let batch = left.start..left.end.min(left.start.saturating_add(size));
            left.start = batch.end;
            let olds = self.play(&self.old, batch.clone(), || {})?;
            let news = self.play(&self.new, batch, || bar.inc(1))?;
            for pair in olds.into_iter().zip(news).map(<[Game; 2]>::from) {
                let [old, new] = pair.each_ref().map(|it| Measure::from(self.metric).of(&it.row));
                let values = [old? as u32, new? as u32];
                test.add(values);
                self.note_change(&mut changes, &pair, values);
                for ((side, player), game) in sides.iter_mut().zip(players).zip(&pair) {
                    if game.row.is_forfeited() {
                        side.forfeited += 1;
                        side.first_forfeit.get_or_insert_with(|| self.list(player, &game.row));
                    }
                }
                if test.verdict().is_some() {
                    break;
                }
            }
        }
        Ok(test.conclude(self.setup.name(), sides, changes))
    }

    fn play(
        &self,
        player: &Player,
        seeds: std::ops::Range<u64>,
        tick: impl Fn() + Sync,
    ) -> Result<Vec<Game>, Error> {
        let mut games = Vec::new();
        pool::play_all(
            player,
            &self.conduct,
            seeds,
            |seed| self.setup.prepare(seed),
            |seed, played| {
                tick();
                let row = Row::new(seed, self.setup.game_seed(seed), &played);
                Ok(Game { row, actions: played.log.actions })
            },
            |game| {
                games.push(game);
                Ok(())
            },
        )?;
        Ok(games)
    }

    fn list(&self, player: &Player, row: &Row) -> Listed {
        let timeouts = Timeouts::of(player, &self.conduct);
        Listed {
            row: row.clone(),
            replay: StoredSetup::of(&self.setup).replay(player.name(), row.played_seed(), timeouts),
        }
    }

    /// Keeps the largest changes, and of equal ones the earliest.
    fn note_change(&self, changes: &mut Vec<Change>, [old, new]: &[Game; 2], values: [u32; 2]) {
        let difference = i64::from(values[1]) - i64::from(values[0]);
        let place = changes.partition_point(|change| change.difference.abs() >= difference.abs());
        if difference == 0 || place >= LISTED_CHANGES {
            return;
        }
        let step = old.actions.iter().zip(&new.actions).take_while(|(old, new)| old == new).count();
        let [old_action, new_action] = [old, new].map(|game| game.actions.get(step).copied());
        let change = Change {
            seed: old.row.seed,
            difference,
            divergence: Divergence { step: step as u32, old: old_action, new: new_action },
            old: self.list(&self.old, &old.row),
            new: self.list(&self.new, &new.row),
        };
        changes.insert(place, change);
        changes.truncate(LISTED_CHANGES);
    }
}
