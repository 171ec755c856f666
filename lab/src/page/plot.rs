//! Works out where everything stands in a plot. `plot.svg` draws it.

use std::fmt::Write;

use serde::Serialize;

use super::axis::Axis;

/// The area inside the axes, in the units of the drawing.
const LEFT: f64 = 58.0;
const WIDTH: f64 = 440.0;
const BOTTOM: f64 = 210.0;
const HEIGHT: f64 = 200.0;

/// A plot. Its methods take values on its axes.
#[derive(Serialize)]
pub(crate) struct Plot {
    name: String,
    #[serde(skip)]
    axes: [Axis; 2],
    left: f64,
    right: f64,
    x_title: String,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    /// The commands of an SVG path, or nothing.
    curve: String,
    /// The same, for an area around the curve.
    band: String,
    bars: Vec<Bar>,
    dots: Vec<Dot>,
    /// Upright lines.
    rules: Vec<Tick>,
}

#[derive(Serialize)]
struct Tick {
    at: f64,
    label: String,
}

#[derive(Serialize)]
struct Bar {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    title: String,
}

#[derive(Serialize)]
struct Dot {
    x: f64,
    y: f64,
    radius: f64,
    is_alarming: bool,
    title: String,
}

impl Plot {
    /// An empty plot. `name` is for those who cannot see it.
    pub(crate) fn new(name: &str, x: Axis, x_title: &str, y: Axis) -> Self {
        let (x_ticks, y_ticks, curve, band, bars, dots, rules) = Default::default();
        let (name, x_title, axes, right) = (name.into(), x_title.into(), [x, y], LEFT + WIDTH);
        let plot = Self {
            name,
            axes,
            left: LEFT,
            right,
            x_title,
            x_ticks,
            y_ticks,
            curve,
            band,
            bars,
            dots,
            rules,
        };
        let ticks = |axis: &Axis, at: fn(&Self, f64) -> f64| {
            let tick = |(value, label): &(f64, String)| Tick {
                at: at(&plot, *value),
                label: label.clone(),
            };
            axis.ticks.iter().map(tick).collect()
        };
        let (x_ticks, y_ticks) = (ticks(&plot.axes[0], Self::x), ticks(&plot.axes[1], Self::y));
        Self { x_ticks, y_ticks, ..plot }
    }

    /// Adds a bar that stands on the foot of the plot. `title` shows under the pointer.
    pub(crate) fn bar(&mut self, middle: f64, width: f64, top: f64, title: String) {
        let (x, right, y) =
            (self.x(middle - width / 2.0), self.x(middle + width / 2.0), self.y(top));
        self.bars.push(Bar { x, y, width: tenths(right - x), height: tenths(BOTTOM - y), title });
    }

    /// Draws a curve that begins at the height `first`, keeps level up to each of `steps`, and
    /// ends at `end`. Its size does not grow with the number of steps.
    pub(crate) fn staircase(
        &mut self,
        first: f64,
        steps: impl Iterator<Item = (f64, f64)>,
        end: f64,
    ) {
        let mut curve = format!("M{LEFT} {}", self.y(first));
        let mut points = steps.map(|(x, y)| (self.x(x).round(), self.y(y))).peekable();
        while let Some((x, y)) = points.next() {
            if points.peek().is_none_or(|next| next.0 > x) {
                let _ = write!(curve, "H{x}V{y:.1}");
            }
        }
        drop(points);
        self.curve = format!("{curve}H{}", self.x(end).round());
    }

    /// Draws a curve through some points, each given as its x, its y and the ends of its band.
    pub(crate) fn curve_in_band(&mut self, points: &[(f64, f64, [f64; 2])]) {
        let path = |points: &mut dyn Iterator<Item = (f64, f64)>| {
            let corners = points.map(|(x, y)| format!("{} {}", self.x(x), self.y(y)));
            format!("M{}", Vec::from_iter(corners).join("L"))
        };
        let curve = path(&mut points.iter().map(|&(x, y, _)| (x, y)));
        let below = points.iter().map(|&(x, _, [low, _])| (x, low));
        let band = path(&mut below.chain(points.iter().rev().map(|&(x, _, [_, high])| (x, high))));
        self.curve += &curve;
        self.band += &(band + "Z");
    }

    /// Adds a dot. Its size follows its `weight`, from 0 to 1.
    pub(crate) fn dot(&mut self, [x, y]: [f64; 2], weight: f64, is_alarming: bool, title: String) {
        let radius = tenths((6.0 * weight.sqrt()).max(2.0));
        self.dots.push(Dot { x: self.x(x), y: self.y(y), radius, is_alarming, title });
    }

    /// Adds an upright line.
    pub(crate) fn rule(&mut self, x: f64, label: &str) {
        self.rules.push(Tick { at: self.x(x), label: label.into() });
    }

    fn x(&self, value: f64) -> f64 {
        tenths(LEFT + self.axes[0].share(value) * WIDTH)
    }

    fn y(&self, value: f64) -> f64 {
        tenths(BOTTOM - self.axes[1].share(value) * HEIGHT)
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
