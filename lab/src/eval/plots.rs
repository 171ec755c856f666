//! The report's plots, as inline SVG.

use std::fmt::{Formatter, Result};

use crate::text::{markup, percent};

const LEFT: f64 = 52.0;
const WIDTH: f64 = 450.0;
const BOTTOM: f64 = 210.0;
const HEIGHT: f64 = 200.0;

/// The Kaplan-Meier estimate: the share still alive after each turn on which someone was lost.
/// Games that ended otherwise count until their end. Both lists are sorted.
fn survival(turns: &[u32], fatal_turns: &[u32]) -> impl Iterator<Item = (u32, f64)> {
    fatal_turns.chunk_by(u32::eq).scan(1.0, |alive, lost| {
        let at_risk = turns.len() - turns.partition_point(|&turn| turn < lost[0]);
        *alive *= 1.0 - lost.len() as f64 / at_risk as f64;
        Some((lost[0], *alive))
    })
}

pub(super) fn survival_curve(f: &mut Formatter<'_>, turns: &[u32], fatal_turns: &[u32]) -> Result {
    let last = f64::from(turns.last().copied().unwrap_or(1));
    let tick = tick_size(last);
    let end = (last / tick).ceil().max(1.0) * tick;
    let x = |turn: f64| LEFT + turn / end * WIDTH;
    open(f, "Survival curve", "turn", 100.0, "%")?;
    for index in 0..=(end / tick) as u32 {
        label(f, x(f64::from(index) * tick), f64::from(index) * tick)?;
    }
    write!(f, r#"<path d="M{LEFT} {}"#, BOTTOM - HEIGHT)?;
    let mut points = survival(turns, fatal_turns)
        .map(|(turn, alive)| (x(turn.into()).round(), alive))
        .peekable();
    while let Some((x, alive)) = points.next() {
        if points.peek().is_none_or(|next| next.0 > x) {
            write!(f, "H{x}V{:.1}", BOTTOM - alive * HEIGHT)?;
        }
    }
    writeln!(f, r#"H{:.0}"/></svg>"#, x(last))
}

/// `depths` is sorted.
pub(super) fn depth_histogram(f: &mut Formatter<'_>, depths: &[u32]) -> Result {
    let tallest = depths.chunk_by(u32::eq).map(<[u32]>::len).max().unwrap_or(1) as f64;
    let top = (tallest / tick_size(tallest)).ceil() * tick_size(tallest);
    open(f, "Depth histogram", "depth at the end", top, "")?;
    let columns = depths.last().copied().unwrap_or(1).max(5);
    let width = WIDTH / f64::from(columns);
    let left = |depth: u32| LEFT + (f64::from(depth) - 1.0) * width;
    (1..=columns).try_for_each(|depth| label(f, left(depth) + width / 2.0, depth.into()))?;
    for games in depths.chunk_by(u32::eq) {
        let (depth, count) = (games[0], games.len());
        let height = count as f64 / top * HEIGHT;
        let (x, y, width) = (left(depth) + 2.0, BOTTOM - height, width - 4.0);
        write!(f, r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}">"#)?;
        write!(f, "<title>depth {depth}: {count}</title></rect>")?;
    }
    writeln!(f, "</svg>")
}

/// A table with a bar in each row.
pub(super) fn bars(f: &mut Formatter<'_>, counts: &[(&str, u64)], games: u64) -> Result {
    let longest = counts.iter().map(|&(_, count)| count).max().unwrap_or(1) as f64;
    writeln!(f, "<table>")?;
    for &(name, count) in counts {
        let (name, share) = (markup(name), percent(count as f64 / games as f64));
        let width = percent(count as f64 / longest);
        write!(f, r#"<tr><td>{name}<td class="number">{count}<td class="number">{share}"#)?;
        writeln!(f, r#"<td width="45%"><svg><rect width="{width}" height="100%"/></svg>"#)?;
    }
    writeln!(f, "</table>")
}

/// The round step that divides `span` into five parts or fewer.
fn tick_size(span: f64) -> f64 {
    let sizes = (0..10).flat_map(|power| [1.0, 2.0, 5.0].map(|size| size * 10_f64.powi(power)));
    sizes.into_iter().find(|size| size * 5.0 >= span).unwrap_or(span)
}

/// Begins a plot, with its vertical scale from 0 to `top`.
fn open(f: &mut Formatter<'_>, name: &str, across: &str, top: f64, unit: &str) -> Result {
    write!(f, r#"<svg viewBox="0 0 525 250" role="img" aria-label="{name}">"#)?;
    let tick = tick_size(top);
    for value in (0..=(top / tick) as u32).map(|index| f64::from(index) * tick) {
        let y = BOTTOM - value / top * HEIGHT;
        write!(f, r#"<line x1="{LEFT}" x2="{}" y1="{y:.1}" y2="{y:.1}"/>"#, LEFT + WIDTH)?;
        let (x, y) = (LEFT - 6.0, y + 4.0);
        write!(f, r#"<text x="{x}" y="{y:.1}" text-anchor="end">{value}{unit}</text>"#)?;
    }
    write!(f, r#"<text x="{}" y="245" text-anchor="middle">{across}</text>"#, LEFT + WIDTH / 2.0)
}

fn label(f: &mut Formatter<'_>, x: f64, value: f64) -> Result {
    write!(f, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{value}</text>"#, BOTTOM + 17.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_game_that_was_won_leaves_the_survival_curve_without_lowering_it() {
        let curve: Vec<_> = super::survival(&[5, 10, 20, 30], &[5, 20]).collect();
        assert_eq!(curve, [(5, 0.75), (20, 0.375)]);
    }
}
