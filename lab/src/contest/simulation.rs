//! Made-up bots, whose true means are known, for the tests of intervals and verdicts.

use quaff_protocol::Scenario;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::terms::{Method, Terms};
use crate::ceilings::Ceilings;
use crate::metric::Metric;

/// Maps a thousand equally likely rolls to the results of a bot.
pub(crate) type Shape = fn(u32) -> u32;

pub(crate) fn mean(shape: Shape) -> f64 {
    f64::from((0..1000).map(shape).sum::<u32>()) / 1000.0
}

/// From 1 to 16, and most often 2 to 6.
pub(crate) fn depth(roll: u32) -> u32 {
    1 + (6.0 * (1000.0 / f64::from(roll + 1)).ln().sqrt()) as u32 * 2 / 3 + u32::from(roll < 20) * 5
}

/// Half are under 400, and one in a hundred is over 8,000.
pub(crate) fn score(roll: u32) -> u32 {
    let odds = f64::from(1000 - roll) / f64::from(roll + 1);
    (400.0 * odds.powf(0.66)) as u32
}

pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn play(&mut self, shape: Shape) -> f64 {
        shape(self.0.next_u32() % 1000).into()
    }
}

/// Any scenario but `dungeon` is a small one, in which a win scores 2,800 at most.
pub(crate) fn terms(metric: Metric, method: Method, scenario: &str) -> Terms {
    let dungeon = Ceilings::of(&Scenario::default());
    let ceilings =
        if scenario == "dungeon" { dungeon } else { Ceilings { score: 2800, ..dungeon } };
    Terms::new(metric.into(), method, scenario, ceilings)
}

/// How often to simulate. `QUAFF_RUNS` asks for a longer check.
pub(crate) fn runs(usual: u64) -> u64 {
    std::env::var("QUAFF_RUNS").map_or(usual, |runs| runs.parse().unwrap())
}
