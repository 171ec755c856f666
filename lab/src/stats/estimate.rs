//! The mean, median and interval of a figure over many games.

use serde::Serialize;

use super::mean::mean_interval;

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
    /// Sorts the values, so that their order has no effect. None can lie below `floor`.
    pub(crate) fn of(values: &mut [u32], floor: u32, ceiling: u32) -> Self {
        values.sort_unstable();
        let (&[lowest, ..], &[.., highest]) = (&*values, &*values) else {
            return Self { interval: [floor.into(), ceiling.into()], ceiling, ..Self::default() };
        };
        let count = values.len();
        Self {
            mean: values.iter().copied().map(u64::from).sum::<u64>() as f64 / count as f64,
            median: f64::midpoint(values[(count - 1) / 2].into(), values[count / 2].into()),
            interval: mean_interval(
                values,
                floor.min(lowest).into(),
                upper_bound(ceiling, highest),
            ),
            ceiling,
            above_ceiling: (count - values.partition_point(|&value| value <= ceiling)) as u64,
        }
    }
}

/// The ceiling, unless a game has shown it to be too low. What then takes its place is a guess,
/// and whoever reports the interval must say so.
pub(crate) fn upper_bound(ceiling: u32, highest: u32) -> f64 {
    if highest > ceiling { 2.0 * f64::from(highest) } else { ceiling.into() }
}
