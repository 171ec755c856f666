//! A plot of intervals, one under the other. Its labels are ordinary text, so long names can wrap.

use serde::Serialize;

use crate::page::{Axis, round_step};

/// The template, to be included with an [`IntervalPlot`].
pub(crate) const INTERVALS: (&str, &str) = ("intervals", include_str!("intervals.html"));
pub(crate) const STYLE: &str = include_str!("style.css");

/// Positions are in percent of the width.
#[derive(Serialize)]
pub(crate) struct IntervalPlot {
    #[serde(skip)]
    axis: Axis,
    ticks: Vec<Tick>,
    zero: Option<String>,
    rows: Vec<Interval>,
}

#[derive(Serialize)]
struct Tick {
    at: String,
    label: String,
}

#[derive(Serialize)]
struct Interval {
    name: String,
    figures: String,
    low: String,
    mean: String,
    high: String,
    is_faint: bool,
}

impl IntervalPlot {
    /// An empty plot that has room for `values`.
    pub(crate) fn new(values: impl Iterator<Item = f64> + Clone, is_share: bool) -> Self {
        let (low, high) =
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        // Values that are all but equal still get a scale whose labels differ.
        let step = round_step(if high > low { (high - low).max(high.abs() * 1e-9) } else { 1.0 });
        let (first, last) = ((low / step).floor(), (high / step).ceil());
        let last = last.max(first + 1.0);
        let axis = Axis::labelled(first * step, last * step, Vec::new());
        let tick = |index: u8| {
            let value = (first + f64::from(index)) * step;
            let label = if is_share {
                label(value * 100.0, step * 100.0) + "%"
            } else {
                label(value, step)
            };
            Tick { at: at(&axis, value), label }
        };
        let ticks = (0..=(last - first) as u8).map(tick).collect();
        Self { axis, ticks, zero: None, rows: Vec::new() }
    }

    /// The same for differences, with a line at 0.
    pub(crate) fn around_zero(values: impl Iterator<Item = f64> + Clone, is_share: bool) -> Self {
        let plot = Self::new(values.chain([0.0]), is_share);
        Self { zero: Some(at(&plot.axis, 0.0)), ..plot }
    }

    /// `figures` says the same in words.
    pub(crate) fn add(&mut self, name: String, figures: String, values: [f64; 3], is_faint: bool) {
        let [low, mean, high] = values.map(|value| at(&self.axis, value));
        self.rows.push(Interval { name, figures, low, mean, high, is_faint });
    }
}

fn at(axis: &Axis, value: f64) -> String {
    format!("{:.2}%", axis.share(value) * 100.0)
}

/// With as many digits as `step` has.
fn label(value: f64, step: f64) -> String {
    match (step * 1.001).log10().floor() as i32 {
        power @ -4..=5 => format!("{value:.*}", (-power).max(0) as usize),
        _ if value == 0.0 => "0".into(),
        _ => format!("{value:.1e}"),
    }
}
