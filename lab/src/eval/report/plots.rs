//! The report's plots.

use crate::page::{Axis, Plot};
use crate::stats::Histogram;

/// The share of all games that are not yet lost, after each turn on which one ended in death or a
/// fault. A hero whose game ended otherwise stays alive for good.
fn survival(games: u64, fatal_turns: &Histogram) -> impl Iterator<Item = (u32, f64)> {
    fatal_turns.counts().scan(games, move |alive, (turn, lost)| {
        *alive -= lost;
        Some((turn, *alive as f64 / games as f64))
    })
}

pub(super) fn survival_curve(turns: &Histogram, fatal_turns: &Histogram) -> Plot {
    let last = f64::from(turns.extremes().map_or(1, |[_, last]| last));
    let (x, y) = (Axis::counting(last, ""), Axis::counting(100.0, "%"));
    let mut plot = Plot::new("Survival curve", x, "turn", y);
    let steps = survival(turns.games(), fatal_turns);
    plot.staircase(100.0, steps.map(|(turn, alive)| (turn.into(), 100.0 * alive)), last);
    plot
}

pub(super) fn depth_histogram(depths: &Histogram) -> Plot {
    let most = depths.counts().map(|(_, games)| games).max().unwrap_or(1);
    let [least, deepest] = depths.extremes().unwrap_or([1; 2]);
    let deepest = deepest.max(5);
    // The real game's Planes have depth 0, which then takes a column too.
    let first = f64::from(least != 0);
    // More than a dozen labels would run into each other on a phone.
    let stride = deepest.div_ceil(12);
    let labelled = (stride..=deepest).step_by(stride as usize);
    let ticks = labelled.map(|depth| (depth.into(), depth.to_string())).collect();
    let x = Axis::labelled(first - 0.5, f64::from(deepest) + 0.5, ticks);
    let y = Axis::counting(most as f64, "");
    let mut plot = Plot::new("Depth histogram", x, "depth at the end", y);
    for (depth, count) in depths.counts() {
        plot.bar(depth.into(), 0.85, count as f64, format!("depth {depth}: {count}"));
    }
    plot
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_hero_who_has_won_stays_alive_on_the_survival_curve() {
        let mut fatal_turns = super::Histogram::default();
        [20, 5].into_iter().for_each(|turn| fatal_turns.add(turn));
        let curve: Vec<_> = super::survival(4, &fatal_turns).collect();
        assert_eq!(curve, [(5, 0.75), (20, 0.5)]);
    }
}
