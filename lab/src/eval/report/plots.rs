//! The report's plots.

use crate::page::{Axis, Plot};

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
    let (x, y) = (Axis::counting(last, ""), Axis::counting(100.0, "%"));
    let mut plot = Plot::new("Survival curve", x, "turn", y);
    let steps = survival(turns.len(), fatal_turns);
    plot.staircase(100.0, steps.map(|(turn, alive)| (turn.into(), 100.0 * alive)), last);
    plot
}

/// `depths` is sorted.
pub(super) fn depth_histogram(depths: &[u32]) -> Plot {
    let most = depths.chunk_by(u32::eq).map(<[u32]>::len).max().unwrap_or(1);
    let deepest = depths.last().copied().unwrap_or(1).max(5);
    // The real game's Planes have depth 0, which then takes a column too.
    let first = f64::from(depths.first() != Some(&0));
    // More than a dozen labels would run into each other on a phone.
    let stride = deepest.div_ceil(12);
    let labelled = (stride..=deepest).step_by(stride as usize);
    let ticks = labelled.map(|depth| (depth.into(), depth.to_string())).collect();
    let x = Axis::labelled(first - 0.5, f64::from(deepest) + 0.5, ticks);
    let y = Axis::counting(most as f64, "");
    let mut plot = Plot::new("Depth histogram", x, "depth at the end", y);
    for games in depths.chunk_by(u32::eq) {
        let (depth, count) = (games[0], games.len());
        plot.bar(depth.into(), 0.85, count as f64, format!("depth {depth}: {count}"));
    }
    plot
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_hero_who_has_won_stays_alive_on_the_survival_curve() {
        let curve: Vec<_> = super::survival(4, &[5, 20]).collect();
        assert_eq!(curve, [(5, 0.75), (20, 0.5)]);
    }
}
