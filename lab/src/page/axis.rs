//! The scale along one side of a plot.

/// Keeps a value that is a multiple of a step from being rounded to the next one.
const FUZZ: f64 = 1e-9;

/// A range of values, and those of them that are labelled.
pub(crate) struct Axis {
    from: f64,
    to: f64,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    /// With the given labels.
    pub(crate) fn labelled(from: f64, to: f64, ticks: Vec<(f64, String)>) -> Self {
        Self { from, to, ticks }
    }

    /// From 0 to a round whole number that reaches `top`. Each label ends in `unit`.
    pub(crate) fn counting(top: f64, unit: &str) -> Self {
        let step = round_step(top).max(1.0);
        let to = (top / step).ceil().max(1.0) * step;
        let ticks = (0..=(to / step) as u32).map(|index| f64::from(index) * step);
        Self::labelled(0.0, to, ticks.map(|value| (value, format!("{value}{unit}"))).collect())
    }

    /// From `low` to `high` exactly.
    pub(crate) fn between(low: f64, high: f64) -> Self {
        Self::with_round_ticks(low, high, round_step(high - low), false)
    }

    /// Between round values that take in `low` and `high`. Shares are labelled as percentages.
    pub(crate) fn around(low: f64, high: f64, is_share: bool) -> Self {
        let least_span = if high > low { 1e-9 * high.abs() } else { high.abs().max(1.0) };
        let step = round_step((high - low).max(least_span));
        let (first, last) = ((low / step + FUZZ).floor(), (high / step - FUZZ).ceil());
        // A single value stands at the end of the scale that is away from 0.
        let (first, last) = match first < last {
            true => (first, last),
            false if last > 0.0 => (last - 1.0, last),
            false => (first, first + 1.0),
        };
        Self::with_round_ticks(first * step, last * step, step, is_share)
    }

    fn with_round_ticks(from: f64, to: f64, step: f64, is_share: bool) -> Self {
        let (scale, unit) = if is_share { (100.0, "%") } else { (1.0, "") };
        let decimals = (-(step * scale).log10() - FUZZ).ceil().max(0.0) as usize;
        let label = |value: f64| {
            let plain = format!("{:.decimals$}{unit}", value * scale);
            let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
            let short = format!("{rounded:e}");
            if plain.len() > 6 && short.len() < plain.len() && !is_share { short } else { plain }
        };
        let counts = (from / step - FUZZ).ceil() as i64..=(to / step + FUZZ).floor() as i64;
        let values = counts.take(12).map(|count| count as f64 * step);
        Self::labelled(from, to, values.map(|value| (value, label(value))).collect())
    }

    /// How far along a value lies, from 0 to 1. One that is off the scale stands at its end.
    pub(crate) fn share(&self, value: f64) -> f64 {
        let share = (value - self.from) / (self.to - self.from);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }
}

/// The round step that divides `span` into five parts or fewer.
pub(crate) fn round_step(span: f64) -> f64 {
    let power = 10_f64.powi((span / 5.0).log10().floor().clamp(-300.0, 307.0) as i32);
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|size| size * power);
    steps.find(|step| step * 5.0 >= span).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_round_and_short() {
        for (axis, labels) in [
            (Axis::between(0.1, 0.9), "0.2 0.4 0.6 0.8"),
            (Axis::between(-3.0, 20.0), "0 5 10 15 20"),
            (Axis::around(0.31, 0.6, true), "30% 40% 50% 60%"),
            (Axis::around(1.0, 1.0, true), "80% 100%"),
            (Axis::around(0.0, 0.0, false), "0.0 0.2"),
            (Axis::around(-1e100, 1e6, false), "-1e100 -8e99 -6e99 -4e99 -2e99 0"),
        ] {
            assert_eq!(Vec::from_iter(axis.ticks.into_iter().map(|it| it.1)).join(" "), labels);
        }
    }
}
