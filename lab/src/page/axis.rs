//! The scale along one side of a plot.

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
