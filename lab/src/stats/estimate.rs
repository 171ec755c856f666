//! The mean, median and interval of a figure over many games.

use serde::Serialize;

use super::histogram::Histogram;
use super::mean::{highest_mean, lowest_mean};

/// Where a figure lies over many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean over the games that were played.
    pub mean: f64,
    /// The median over those games.
    pub median: f64,
    /// The 95% interval of the mean over all seeds. It allows for rare games up to `ceiling`.
    pub interval: [f64; 2],
    /// The highest value that a game is assumed to reach. It is fixed before any is played.
    pub ceiling: u32,
    /// How many games went higher. If any did, the interval's upper end is not to be relied on.
    pub above_ceiling: u64,
}

impl Estimate {
    /// No value can lie below `floor`.
    pub(crate) fn of(values: &Histogram, floor: u32, ceiling: u32) -> Self {
        let Some([lowest, highest]) = values.extremes() else {
            return Self { interval: [floor.into(), ceiling.into()], ceiling, ..Self::default() };
        };
        let groups = values.counts().map(|(value, games)| (value.into(), games as f64));
        let above = values.counts().filter(|&(value, _)| value > ceiling);
        Self {
            mean: values.total() as f64 / values.games() as f64,
            median: values.median(),
            interval: [
                lowest_mean(groups.clone(), floor.min(lowest).into()),
                highest_mean(groups, upper_bound(ceiling, highest)),
            ],
            ceiling,
            above_ceiling: above.map(|(_, games)| games).sum(),
        }
    }
}

/// The ceiling, unless a game has shown it to be too low. What then takes its place is a guess,
/// and whoever reports the interval must say so.
pub(crate) fn upper_bound(ceiling: u32, highest: u32) -> f64 {
    if highest > ceiling { 2.0 * f64::from(highest) } else { ceiling.into() }
}
