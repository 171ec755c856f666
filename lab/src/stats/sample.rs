//! The values of a figure over any number of games, in a fixed amount of memory.

use super::moments::Moments;

const MOST_GROUPS: usize = 1024;

/// Equal values share a group. When there are too many groups, neighbors are joined, which keeps
/// their mean and loses only the spread between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sample {
    /// In order of `start`.
    groups: Vec<Group>,
    /// How far apart the values of one group may lie.
    width: f64,
    moments: Moments,
    total: f64,
    extremes: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct Group {
    start: f64,
    mean: f64,
    games: u64,
}

impl Sample {
    /// The value must be finite.
    pub(crate) fn add(&mut self, value: f64) {
        self.moments.add(value);
        self.total += value;
        let [lowest, highest] = self.extremes.unwrap_or([value; 2]);
        self.extremes = Some([lowest.min(value), highest.max(value)]);
        self.insert(value, 1);
        while self.groups.len() > MOST_GROUPS {
            let gaps = self.groups.windows(2).map(|pair| pair[1].start - pair[0].start);
            self.width = 2.0 * gaps.fold(f64::INFINITY, f64::min).max(self.width);
            for group in std::mem::take(&mut self.groups) {
                self.insert(group.mean, group.games);
            }
        }
    }

    fn insert(&mut self, mean: f64, games: u64) {
        let start = if self.width > 0.0 { mean - mean.rem_euclid(self.width) } else { mean };
        let place = self.groups.partition_point(|group| group.start < start);
        match self.groups.get_mut(place).filter(|group| group.start == start) {
            Some(group) => {
                group.games += games;
                group.mean += (mean - group.mean) * games as f64 / group.games as f64;
            }
            None => self.groups.insert(place, Group { start, mean, games }),
        }
    }

    pub(crate) fn count(&self) -> u64 {
        self.moments.count
    }

    /// Whole numbers with the same total give the same mean, in any order.
    pub(crate) fn mean(&self) -> f64 {
        self.total / self.count().max(1) as f64
    }

    pub(crate) fn variance(&self) -> f64 {
        self.moments.variance()
    }

    /// The lowest value and the highest, or zeros if there is none.
    pub(crate) fn extremes(&self) -> [f64; 2] {
        self.extremes.unwrap_or_default()
    }

    /// Each value, with the number of games that had it.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        self.groups.iter().map(|group| (group.mean, group.games as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_values_take_no_more_room_and_keep_their_mean_and_spread() {
        let offset: fn(f64) -> f64 = |at| 1e9 + at.sin();
        for shape in [offset, |at| (at.sin() * 20.0).exp(), |at| -at] {
            let mut sample = Sample::default();
            (0..10_000).for_each(|at| sample.add(shape(at.into())));
            assert!(sample.groups.len() <= MOST_GROUPS);
            let mean = sample.groups().map(|(value, games)| value * games).sum::<f64>() / 1e4;
            let squares = sample.groups().map(|(value, games)| (value - mean).powi(2) * games);
            assert!((mean - sample.mean()).abs() < 1e-4 * sample.variance().sqrt());
            assert!((squares.sum::<f64>() / 9999.0 / sample.variance() - 1.0).abs() < 1e-3);
        }
    }
}
