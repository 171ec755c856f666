//! What a round tells of its candidates, in a size that does not grow with its games.

use super::space::Point;

/// A round's own estimate of the noise counts as much as that of all rounds at this many degrees
/// of freedom.
const POOLED_WEIGHT: f64 = 10.0;

/// A game's *merit* is its result, turned so that more is better.
pub(super) struct Evidence {
    pub(super) candidates: Vec<Point>,
    /// The mean merit of each.
    pub(super) means: Vec<f64>,
    /// Of the merits of two candidates on one seed.
    covariance: Vec<Vec<f64>>,
    seeds: f64,
}

impl Evidence {
    /// `merits` has a list for each candidate, in order of seed.
    pub(super) fn new(candidates: Vec<Point>, merits: &[Vec<f64>]) -> Self {
        let seeds = merits.first().map_or(1, Vec::len) as f64;
        let means = Vec::from_iter(merits.iter().map(|own| own.iter().sum::<f64>() / seeds));
        let between = |a: usize, b: usize| {
            let products = merits[a].iter().zip(&merits[b]);
            products.map(|(x, y)| (x - means[a]) * (y - means[b])).sum::<f64>()
                / (seeds - 1.0).max(1.0)
        };
        let all = 0..merits.len();
        let covariance =
            all.clone().map(|a| all.clone().map(|b| between(a, b)).collect()).collect();
        Self { candidates, means, covariance, seeds }
    }

    /// Whether all candidates had the same result on every seed.
    pub(super) fn is_flat(&self) -> bool {
        self.means.iter().all(|&mean| mean == self.means[0])
            && self.covariance.iter().flatten().all(|&entry| entry == self.covariance[0][0])
    }

    /// The variance of a game's merit.
    pub(super) fn variance(&self) -> f64 {
        self.luck().iter().map(|(part, _)| part).sum()
    }

    /// The variance of a game in two parts, each with its degrees of freedom: the luck of the seed,
    /// which all candidates share, and each candidate's own luck.
    fn luck(&self) -> [(f64, f64); 2] {
        let count = self.means.len() as f64;
        let diagonal: f64 = self.covariance.iter().enumerate().map(|(at, row)| row[at]).sum();
        let others = self.covariance.iter().flatten().sum::<f64>() - diagonal;
        let shared = (others / (count * (count - 1.0)).max(1.0)).max(0.0);
        let freedom = if count > 1.0 { self.seeds - 1.0 } else { 0.0 };
        [(shared, freedom), ((diagonal / count - shared).max(0.0), freedom * (count - 1.0))]
    }
}

/// The covariance of the errors in all the rounds' means, as the lower triangle of a matrix.
///
/// Rounds have different seeds, so their errors are independent. Within a round, a few seeds give
/// a poor estimate, so that is drawn toward one in which all candidates are alike.
pub(super) fn noise(rounds: &[Evidence]) -> Vec<Vec<f64>> {
    let pooled = [0, 1].map(|part| {
        let parts = rounds.iter().map(|round| round.luck()[part]);
        let freedom: f64 = parts.clone().map(|(_, freedom)| freedom).sum();
        parts.map(|(variance, freedom)| variance * freedom).sum::<f64>() / freedom.max(1.0)
    });
    let mut rows = Vec::new();
    for round in rounds {
        let (first, count, luck) = (rows.len(), round.means.len(), round.luck());
        let [shared, own] = [0, 1].map(|part| {
            let (variance, freedom) = luck[part];
            (variance * freedom + pooled[part] * POOLED_WEIGHT) / (freedom + POOLED_WEIGHT)
        });
        let trust = (round.seeds - 1.0) / (round.seeds + 4.0 * count as f64);
        for a in 0..count {
            let mut row = vec![0.0; first];
            row.extend((0..=a).map(|b| {
                let alike = shared + if a == b { own } else { 0.0 };
                (trust * round.covariance[a][b] + (1.0 - trust) * alike) / round.seeds
            }));
            rows.push(row);
        }
    }
    rows
}
