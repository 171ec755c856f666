//! Works out where everything stands in the report's plots. `plot.svg` draws them.

use std::fmt::Write;

use serde::Serialize;

/// The area inside the axes, in the units of the drawing.
const LEFT: f64 = 58.0;
const WIDTH: f64 = 440.0;
const BOTTOM: f64 = 210.0;
const HEIGHT: f64 = 200.0;

#[derive(Serialize)]
pub(super) struct Plot {
    name: &'static str,
    left: f64,
    right: f64,
    x_title: &'static str,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    /// The commands of an SVG path, or nothing.
    curve: String,
    bars: Vec<Bar>,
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

impl Plot {
    /// An empty plot, with its vertical scale from 0 to `top`.
    fn new(name: &'static str, x_title: &'static str, top: f64, unit: &str) -> Self {
        let tick = |value: f64| Tick {
            at: tenths(BOTTOM - value / top * HEIGHT),
            label: format!("{value}{unit}"),
        };
        let (y_ticks, right) = (round_values(top).map(tick).collect(), LEFT + WIDTH);
        let (x_ticks, curve, bars) = Default::default();
        Self { name, left: LEFT, right, x_title, x_ticks, y_ticks, curve, bars }
    }
}

/// The share of all games that are not yet lost, after each turn on which one ended in death or a
/// fault. A hero whose game ended otherwise stays alive for good. `fatal_turns` is sorted.
fn survival(games: usize, fatal_turns: &[u32]) -> impl Iterator<Item = (u32, f64)> {
    fatal_turns.chunk_by(u32::eq).scan(games, move |alive, lost| {
        *alive -= lost.len();
        Some((lost[0], *alive as f64 / games as f64))
    })
}

/// Both lists are sorted.
pub(super) fn survival_curve(turns: &[u32], fatal_turns: &[u32]) -> Plot {
    let last = f64::from(turns.last().copied().unwrap_or(1));
    let end = rounded_up(last);
    let x = |turn: f64| (LEFT + turn / end * WIDTH).round();
    let mut plot = Plot::new("Survival curve", "turn", 100.0, "%");
    plot.x_ticks
        .extend(round_values(end).map(|turn| Tick { at: x(turn), label: turn.to_string() }));
    plot.curve = format!("M{LEFT} {}", BOTTOM - HEIGHT);
    let mut points =
        survival(turns.len(), fatal_turns).map(|(turn, alive)| (x(turn.into()), alive)).peekable();
    while let Some((x, alive)) = points.next() {
        if points.peek().is_none_or(|next| next.0 > x) {
            let _ = write!(plot.curve, "H{x}V{:.1}", BOTTOM - alive * HEIGHT);
        }
    }
    let _ = write!(plot.curve, "H{}", x(last));
    plot
}

/// `depths` is sorted.
pub(super) fn depth_histogram(depths: &[u32]) -> Plot {
    let top = rounded_up(depths.chunk_by(u32::eq).map(<[u32]>::len).max().unwrap_or(1) as f64);
    let mut plot = Plot::new("Depth histogram", "depth at the end", top, "");
    let columns = depths.last().copied().unwrap_or(1).max(5);
    // The real game's Planes have depth 0, which then takes a column too.
    let extra = f64::from(depths.first() == Some(&0));
    let width = WIDTH / (f64::from(columns) + extra);
    let middle = |depth: u32| LEFT + (f64::from(depth) + extra - 0.5) * width;
    // More than a dozen labels would run into each other on a phone.
    let stride = columns.div_ceil(12);
    let labelled = (stride..=columns).step_by(stride as usize);
    plot.x_ticks
        .extend(labelled.map(|depth| Tick { at: tenths(middle(depth)), label: depth.to_string() }));
    plot.bars.extend(depths.chunk_by(u32::eq).map(|games| {
        let (depth, count) = (games[0], games.len());
        let (width, height) = (width * 0.85, count as f64 / top * HEIGHT);
        let [x, y, width, height] =
            [middle(depth) - width / 2.0, BOTTOM - height, width, height].map(tenths);
        Bar { x, y, width, height, title: format!("depth {depth}: {count}") }
    }));
    plot
}

/// The round step that divides `span` into five parts or fewer.
fn tick_size(span: f64) -> f64 {
    let sizes = (0..10).flat_map(|power| [1.0, 2.0, 5.0].map(|size| size * 10_f64.powi(power)));
    sizes.into_iter().find(|size| size * 5.0 >= span).unwrap_or(span)
}

/// The end of a scale that reaches `value`.
fn rounded_up(value: f64) -> f64 {
    (value / tick_size(value)).ceil().max(1.0) * tick_size(value)
}

/// The values to label on a scale from 0 to `end`.
fn round_values(end: f64) -> impl Iterator<Item = f64> {
    let tick = tick_size(end);
    (0..=(end / tick) as u32).map(move |index| f64::from(index) * tick)
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_hero_who_has_won_stays_alive_on_the_survival_curve() {
        let curve: Vec<_> = super::survival(4, &[5, 20]).collect();
        assert_eq!(curve, [(5, 0.75), (20, 0.5)]);
    }
}
