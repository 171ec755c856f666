//! The two-sample chi-square test.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

pub(super) type Histogram = BTreeMap<String, u32>;

/// Results seen less often than this, in the two samples together, share a bin.
const RARE: f64 = 20.0;

/// The chance that two samples of one distribution differ at least as much as these.
pub(super) fn p_value(one: &Histogram, other: &Histogram) -> f64 {
    let results: BTreeSet<_> = one.keys().chain(other.keys()).collect();
    let count = |sample: &Histogram, result| f64::from(sample.get(result).copied().unwrap_or(0));
    let pairs = results.into_iter().map(|result| (count(one, result), count(other, result)));
    let (rare, mut bins): (Vec<_>, Vec<_>) = pairs.partition(|(a, b)| a + b < RARE);
    let add = |(a, b): (f64, f64), (c, d): (f64, f64)| (a + c, b + d);
    bins.extend(rare.into_iter().reduce(add));
    let (m, n) = bins.iter().copied().fold((0.0, 0.0), add);
    let statistic = bins.iter().map(|(a, b)| (a * n - b * m).powi(2) / (m * n * (a + b))).sum();
    if bins.len() == 1 { 1.0 } else { upper_tail(statistic, bins.len() as u32 - 1) }
}

/// By the series of the incomplete gamma function, in logarithms so that no term overflows.
fn upper_tail(statistic: f64, degrees: u32) -> f64 {
    let (a, x) = (f64::from(degrees) / 2.0, statistic / 2.0);
    let factors = (0..degrees.div_ceil(2)).map(|k| (a - f64::from(k)).ln());
    let ln_factorial = factors.sum::<f64>() + f64::from(degrees % 2) * PI.sqrt().ln();
    let mut ln_term = a * x.ln() - x - ln_factorial;
    let mut lower = 0.0;
    for k in 1..2 * x as u32 + 200 {
        lower += ln_term.exp();
        ln_term += (x / (a + f64::from(k))).ln();
    }
    (1.0 - lower).max(0.0)
}

#[test]
fn the_tail_matches_printed_tables() {
    let rows = [
        (3.841, 1, 0.05),
        (13.816, 2, 0.001),
        (11.345, 3, 0.01),
        (149.449, 100, 0.001),
        (0.0, 5, 1.0),
    ];
    for (statistic, degrees, p) in rows {
        assert!((upper_tail(statistic, degrees) / p - 1.0).abs() < 0.001, "{degrees} degrees");
    }
    assert!(upper_tail(9000.0, 11) < 1e-6);
}

#[test]
fn a_worked_example_of_unequal_sizes_comes_out_right() {
    let sample = |yes, no| Histogram::from([("yes".into(), yes), ("no".into(), no)]);
    // 300 × (30 × 160 − 70 × 40)² / (100 × 200 × 70 × 230) is 3.727, on one degree of freedom.
    assert!((p_value(&sample(30, 70), &sample(40, 160)) - 0.0535).abs() < 0.0001);
}
