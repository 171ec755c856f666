//! Tests every pair of bots, and allows for the number of pairs.

use serde::Serialize;

use crate::contest::{Evidence, Terms};
use crate::readings::Readings;
use crate::stats::{Corrected, ERROR_RATE, Sample, holm};

/// Two bots of a ranking, and whether the first is really ahead.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankedPair {
    /// Their names, with the one that ranks higher first.
    pub names: [String; 2],
    /// Their places.
    pub places: [usize; 2],
    /// The first one's mean minus the second's.
    pub difference: f64,
    /// The 95% interval of that, for this pair taken alone.
    pub interval: [f64; 2],
    /// The chance that equal bots would show so clear a lead, for this pair taken alone.
    pub p_value: f64,
    /// The same after Holm's correction for the number of pairs.
    pub adjusted_p_value: f64,
    /// Whether that is below 0.05.
    pub real: bool,
    /// If not, about how many more seeds are likely to show the lead. `None` also if a billion
    /// would not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds_needed: Option<u64>,
}

/// For each bot, its differences from each of the bots before it.
pub(super) struct Pairs(Vec<Vec<Sample>>);

impl Pairs {
    pub(super) fn new(bots: usize) -> Self {
        Self((0..bots).map(|earlier| vec![Sample::default(); earlier]).collect())
    }

    /// `values` has each bot's result on one seed.
    pub(super) fn add(&mut self, values: &[f64]) {
        for (samples, later) in self.0.iter_mut().zip(values) {
            samples
                .iter_mut()
                .zip(values)
                .for_each(|(sample, earlier)| sample.add(later - earlier));
        }
    }

    /// `order` has the bots' indices with the best first, and `names` is in that order.
    pub(super) fn judge(
        &self,
        terms: &Terms,
        readings: &[&Readings],
        order: &[usize],
        names: &[String],
    ) -> Vec<RankedPair> {
        let judge = |Test { places, evidence, p_value, corrected }: Test<'_>| {
            let ([low, high], mean) = (evidence.interval(), evidence.differences.mean());
            let is_new_first = order[places[0]] > order[places[1]];
            let real = corrected.p_value < ERROR_RATE;
            RankedPair {
                names: places.map(|index| names[index].clone()),
                places: places.map(|index| index + 1),
                difference: if is_new_first { mean } else { 0.0 - mean },
                interval: if is_new_first { [low, high] } else { [-high, -low] },
                p_value,
                adjusted_p_value: corrected.p_value,
                real,
                seeds_needed: (!real).then(|| evidence.seeds_needed(corrected.tests)).flatten(),
            }
        };
        self.tests(terms, readings, order).into_iter().map(judge).collect()
    }

    fn tests<'a>(
        &'a self,
        terms: &'a Terms,
        readings: &[&'a Readings],
        order: &[usize],
    ) -> Vec<Test<'a>> {
        let mut tests = Vec::new();
        for (high, &one) in order.iter().enumerate() {
            for (low, &other) in order.iter().enumerate().skip(high + 1) {
                let (old, new) = (one.min(other), one.max(other));
                let (differences, old, new) = (&self.0[new][old], readings[old], readings[new]);
                let evidence = Evidence { terms, old, new, differences };
                let (p_value, corrected) = (evidence.p_value(), Corrected::default());
                tests.push(Test { places: [high, low], evidence, p_value, corrected });
            }
        }
        let corrected = holm(&Vec::from_iter(tests.iter().map(|test| test.p_value)));
        tests
            .into_iter()
            .zip(corrected)
            .map(|(test, corrected)| Test { corrected, ..test })
            .collect()
    }
}

struct Test<'a> {
    /// Counted from 0.
    places: [usize; 2],
    evidence: Evidence<'a>,
    p_value: f64,
    corrected: Corrected,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::Method;
    use crate::contest::simulation::{Dice, Shape, depth, runs, score, terms};
    use crate::metric::Metric;

    /// The p-values of each pair: taken alone, and corrected.
    fn p_values(metric: Metric, bots: &[Shape], dice: &mut Dice) -> (Vec<f64>, Vec<f64>) {
        let terms = terms(metric, Method::FixedSample, "dungeon");
        let mut readings = vec![terms.no_readings.clone(); bots.len()];
        let mut pairs = Pairs::new(bots.len());
        for _ in 0..40 {
            let values = Vec::from_iter(bots.iter().map(|&bot| dice.play(bot)));
            readings.iter_mut().zip(&values).for_each(|(one, &value)| one.add_value(value));
            pairs.add(&values);
        }
        let order = Vec::from_iter(0..bots.len());
        let tests = pairs.tests(&terms, &Vec::from_iter(&readings), &order);
        tests.iter().map(|test| (test.p_value, test.corrected.p_value)).unzip()
    }

    #[test]
    fn equal_bots_are_seldom_told_apart_however_many_there_are() {
        let coin: Shape = |roll| roll % 2;
        for (metric, shape) in
            [(Metric::WinRate, coin), (Metric::Depth, depth), (Metric::Score, score)]
        {
            let (runs, mut alone, mut corrected) = (runs(40), 0, 0);
            for run in 0..runs {
                let found = p_values(metric, &[shape; 8], &mut Dice::new(run));
                alone += u64::from(found.0.iter().any(|&p_value| p_value < ERROR_RATE));
                corrected += u64::from(found.1.iter().any(|&p_value| p_value < ERROR_RATE));
            }
            println!("8 equal bots by {metric:?}: {corrected} of {runs}, and {alone} uncorrected");
            assert!(corrected * 20 <= runs, "{metric:?}: {corrected} of {runs}");
            assert!(metric != Metric::WinRate || alone * 20 > runs, "{alone} of {runs}");
        }
    }

    #[test]
    fn a_strong_bot_stands_out_among_equal_ones() {
        let bots: [Shape; 4] = [|roll| depth(roll) + 4, depth, depth, depth];
        let stands_out = |run: &u64| {
            let (_, corrected) = p_values(Metric::Depth, &bots, &mut Dice::new(*run));
            corrected[..3].iter().all(|&p_value| p_value < ERROR_RATE)
        };
        assert!((0..20).filter(stands_out).count() >= 18);
    }
}
