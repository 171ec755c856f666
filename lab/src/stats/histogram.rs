//! How many games had each value of a whole-numbered figure.

use std::collections::BTreeMap;

/// It is exact. Its size depends on the range of the values, and not on the number of games.
#[derive(Default)]
pub(crate) struct Histogram {
    counts: BTreeMap<u32, u64>,
    games: u64,
}

impl Histogram {
    pub(crate) fn add(&mut self, value: u32) {
        *self.counts.entry(value).or_default() += 1;
        self.games += 1;
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    /// Each value with its number of games, the lowest first.
    pub(crate) fn counts(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> + Clone {
        self.counts.iter().map(|(&value, &games)| (value, games))
    }

    pub(crate) fn total(&self) -> u64 {
        self.counts().map(|(value, games)| u64::from(value) * games).sum()
    }

    /// The lowest value and the highest.
    pub(crate) fn extremes(&self) -> Option<[u32; 2]> {
        Some([self.counts().next()?.0, self.counts().next_back()?.0])
    }

    pub(crate) fn median(&self) -> f64 {
        let at = |place: u64| {
            let mut passed = 0;
            let found = self.counts().find(|&(_, games)| {
                passed += games;
                passed > place
            });
            found.map_or(0.0, |(value, _)| value.into())
        };
        f64::midpoint(at(self.games.saturating_sub(1) / 2), at(self.games / 2))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_is_the_middle_value_or_halfway_between_two() {
        let mut histogram = super::Histogram::default();
        let medians = [7, 2, 2, 9, 9, 9].map(|value| {
            histogram.add(value);
            histogram.median()
        });
        assert_eq!(medians, [7.0, 4.5, 2.0, 4.5, 7.0, 8.0]);
        assert_eq!((histogram.total(), histogram.extremes()), (38, Some([2, 9])));
    }
}
