//! The response: an estimate of the mean merit at any point, made from all the rounds.
//!
//! It is a Gaussian process, as in chapters 2 and 5 of Rasmussen and Williams, "Gaussian Processes
//! for Machine Learning". So a candidate is judged by its neighbors' games as well as its own, and
//! gets no credit for a round with easy seeds.

use super::evidence::{Evidence, noise};
use super::space::{Point, Space};

/// The distance, as a share of its range, over which the response to a lone parameter is first
/// taken to change.
const USUAL_REACH: f64 = 0.4;
/// The response is taken to vary by at least this share of a game's standard deviation.
const LEAST_EFFECT: f64 = 0.2;
/// The share of the response's variance that follows no curve.
const ROUGHNESS: f64 = 1e-3;
/// Keeps the matrix invertible when the games have no noise.
const JITTER: f64 = 1e-8;
const MOST_PASSES: usize = 4;

pub(super) struct Model<'a> {
    space: &'a Space,
    points: Vec<&'a Point>,
    /// The merits are held as multiples of `unit` from `center`.
    center: f64,
    unit: f64,
    fit: Fit,
}

#[derive(Default)]
struct Fit {
    /// The response's standard deviation, and then its reach along each parameter.
    scales: Vec<f64>,
    /// The Cholesky factor of the means' covariance.
    factor: Vec<Vec<f64>>,
    /// The means, divided by that factor.
    whitened: Vec<f64>,
    /// The logarithm of how well the scales explain the means.
    likelihood: f64,
}

impl<'a> Model<'a> {
    pub(super) fn new(space: &'a Space, rounds: &'a [Evidence]) -> Self {
        let points = Vec::from_iter(rounds.iter().flat_map(|round| &round.candidates));
        let mut means = Vec::from_iter(rounds.iter().flat_map(|round| round.means.iter().copied()));
        let (mut noise, count) = (noise(rounds), means.len() as f64);
        let center = means.iter().sum::<f64>() / count;
        let spread = means.iter().map(|mean| (mean - center).powi(2)).sum::<f64>() / count;
        let variance = rounds.iter().map(Evidence::variance).sum::<f64>() / rounds.len() as f64;
        let unit = spread.sqrt().max(LEAST_EFFECT * variance.sqrt()).max(1e-150);
        means.iter_mut().for_each(|mean| *mean = (*mean - center) / unit);
        noise.iter_mut().flatten().for_each(|entry| *entry /= unit * unit);

        let mut model = Self { space, points, center, unit, fit: Fit::default() };
        let dimensions = space.parameters.len();
        let mut usual = vec![USUAL_REACH * (dimensions as f64).sqrt(); dimensions + 1];
        usual[0] = 1.0;
        // Many candidates that play alike would otherwise flatten the slopes beside them.
        let is_allowed = |scales: &[f64]| {
            scales[0] >= 1.0
                && scales[1..].iter().all(|&reach| reach <= USUAL_REACH * dimensions as f64)
        };
        let attempt = |scales: Vec<f64>| {
            // Little data leaves the scales near the usual ones.
            let oddness: f64 = scales.iter().zip(&usual).map(|(a, b)| (a / b).ln().powi(2)).sum();
            let fit = model.fitted(scales, &means, &noise);
            Fit { likelihood: fit.likelihood - oddness / 2.0, ..fit }
        };
        model.fit = climb(usual.clone(), is_allowed, attempt);
        model
    }

    fn fitted(&self, scales: Vec<f64>, means: &[f64], noise: &[Vec<f64>]) -> Fit {
        let mut factor: Vec<Vec<f64>> = Vec::new();
        for (point, noise) in self.points.iter().zip(noise) {
            let others = self.points.iter().zip(noise);
            let row = others.map(|(other, noise)| self.covariance(&scales, point, other) + noise);
            let mut row = Vec::from_iter(row);
            let own = row.pop().unwrap_or_default();
            let mut row = divided(&factor, row);
            row.push((own - dot(&row, &row)).max(JITTER * own).sqrt());
            factor.push(row);
        }
        let whitened = divided(&factor, means.to_vec());
        let volume: f64 = factor.iter().filter_map(|row| row.last()).map(|it| it.ln()).sum();
        Fit { likelihood: -dot(&whitened, &whitened) / 2.0 - volume, scales, factor, whitened }
    }

    /// Matérn's kernel of order 3/2, and a constant for the level of the whole response.
    fn covariance(&self, scales: &[f64], a: &[u64], b: &[u64]) -> f64 {
        let mut squares = 0.0;
        for (at, parameter) in self.space.parameters.iter().enumerate() {
            let distance = parameter.distance(a[at], b[at]) / scales[at + 1];
            squares += distance * distance;
        }
        let distance = (3.0 * squares).sqrt();
        let rough = if squares == 0.0 { ROUGHNESS } else { 0.0 };
        scales[0] * scales[0] * ((1.0 + distance) * (-distance).exp() + rough) + 1.0
    }

    /// The estimated merit of a point.
    pub(super) fn at(&self, point: &[u64]) -> f64 {
        let Fit { scales, factor, whitened, .. } = &self.fit;
        let known = self.points.iter().map(|other| self.covariance(scales, point, other));
        dot(&divided(factor, known.collect()), whitened) * self.unit + self.center
    }

    /// The standard error of the difference between the merits of two points.
    pub(super) fn error_between(&self, a: &[u64], b: &[u64]) -> f64 {
        let Fit { scales, factor, .. } = &self.fit;
        let with =
            |other: &[u64]| self.covariance(scales, a, other) - self.covariance(scales, b, other);
        let known = divided(factor, self.points.iter().map(|other| with(other)).collect());
        (with(a) - with(b) - dot(&known, &known)).max(0.0).sqrt() * self.unit
    }
}

/// Doubles or halves one scale at a time, for as long as that makes the fit likelier.
fn climb(
    start: Vec<f64>,
    is_allowed: impl Fn(&[f64]) -> bool,
    attempt: impl Fn(Vec<f64>) -> Fit,
) -> Fit {
    let mut tried = vec![start.clone()];
    let mut best = attempt(start);
    for _ in 0..MOST_PASSES {
        for at in 0..best.scales.len() {
            for factor in [0.5, 2.0] {
                let mut scales = best.scales.clone();
                scales[at] *= factor;
                if is_allowed(&scales) && !tried.contains(&scales) {
                    tried.push(scales.clone());
                    let fit = attempt(scales);
                    best = if fit.likelihood > best.likelihood { fit } else { best };
                }
            }
        }
    }
    best
}

/// Solves `factor * x = values`, for a lower triangle.
fn divided(factor: &[Vec<f64>], mut values: Vec<f64>) -> Vec<f64> {
    for (at, row) in factor.iter().enumerate() {
        values[at] = (values[at] - dot(&row[..at], &values)) / row[at];
    }
    values
}

/// Over the length of `a`. An unoptimized build runs this loop several times as fast as iterators.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (mut sum, mut at) = (0.0, a.len());
    while at > 0 {
        at -= 1;
        sum += a[at] * b[at];
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_with_easy_seeds_earns_its_candidates_no_credit() {
        let space = Space::read(&["x=a,b,c".into()], None).unwrap();
        let round = |candidates: [(u64, f64); 2], luck: f64| {
            let games = |skill: f64| Vec::from_iter((0..8).map(|at| skill + luck + f64::from(at)));
            let merits = candidates.map(|(_, skill)| games(skill));
            Evidence::new(candidates.map(|(place, _)| vec![place]).into(), &merits)
        };
        // The raw mean of c is the highest, but on equal seeds a leads b, and b leads c.
        let rounds = [round([(0, 1.0), (1, 0.5)], 0.0), round([(1, 0.5), (2, 0.0)], 2.0)];
        let model = Model::new(&space, &rounds);
        let (lead, error) = (model.at(&[0]) - model.at(&[2]), model.error_between(&[0], &[2]));
        assert!((lead - 1.0).abs() < 0.01 && error < 0.01, "{lead} ± {error}");
    }
}
