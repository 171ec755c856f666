//! The result of a search in words, with a small plot.

use std::fmt;

use serde_json::{Map, Value};

use super::result::{Estimate, FirstForfeit, Games, Response, Tuned};
use crate::text::{plural, printable, quoted, shell_word};

const PLOT_WIDTH: usize = 41;
/// A number with more points than this shows only every few.
const PLOT_ROWS: usize = 11;
const LISTED_FAULTS: usize = 8;

/// A value without the quotes of JSON.
pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => printable(text),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or(0.0).to_string(),
        other => other.to_string(),
    }
}

pub(super) fn assignments(values: &Map<String, Value>) -> String {
    Vec::from_iter(values.iter().map(|(name, value)| format!("{name}={}", plain(value)))).join(" ")
}

impl Tuned {
    pub(super) fn effort(&self) -> String {
        let games: u64 = self.candidates.iter().map(|it| it.games.count).sum();
        let earlier = match self.games.saturating_sub(games + self.confirmation.games.count) {
            0 => String::new(),
            others => format!(", and {others} more for an earlier best"),
        };
        let candidates = plural(self.candidates.len() as u64, "candidate");
        format!(
            "{}, for {candidates} in {}{earlier}",
            plural(games, "game"),
            plural(self.rounds as u64, "round")
        )
    }

    /// The games of each candidate that forfeited any, under its values.
    pub(super) fn faults(&self) -> Vec<(String, &Games, &FirstForfeit)> {
        let confirmed =
            (format!("{}, on fresh seeds", assignments(&self.best)), &self.confirmation.games);
        let mut searched = Vec::from_iter(&self.candidates);
        let order = |values: &Map<String, Value>| {
            Vec::from_iter(values.values().map(|value| (value.as_f64(), plain(value))))
        };
        searched.sort_by(|a, b| {
            order(&a.values).partial_cmp(&order(&b.values)).unwrap_or(std::cmp::Ordering::Equal)
        });
        let searched = searched.into_iter().map(|it| (assignments(&it.values), &it.games));
        let all = [confirmed].into_iter().chain(searched);
        all.filter_map(|(name, games)| Some((name, games, games.first_forfeit.as_ref()?))).collect()
    }

    pub(super) fn response_caption(&self) -> String {
        let others =
            if self.best.len() > 1 { ", with the other parameters at their best" } else { "" };
        format!("The {} as estimated from the search{others}", self.metric.title())
    }

    /// The lowest and highest end of any band.
    pub(super) fn response_span(&self) -> [f64; 2] {
        let bands = self.response.values().flat_map(|it| &it.points).map(|point| point.band);
        bands.reduce(|[low, high], [a, b]| [low.min(a), high.max(b)]).unwrap_or_default()
    }

    fn plot(&self, f: &mut fmt::Formatter<'_>, name: &str, response: &Response) -> fmt::Result {
        let [low, high] = self.response_span();
        let column =
            |mean: f64| ((mean - low) / (high - low) * (PLOT_WIDTH - 1) as f64).round() as usize;
        let is_best = |point: &Estimate| point.value == self.best[name];
        let grid = Vec::from_iter(response.points.iter().filter(|it| it.is_on_grid));
        let stride = if response.is_choice { 1 } else { (grid.len() - 1).div_ceil(PLOT_ROWS - 1) };
        let shown =
            Vec::from_iter(grid.iter().step_by(stride).chain(grid.last()).map(|it| &it.value));
        let rows = response.points.iter().filter(|it| is_best(it) || shown.contains(&&it.value));
        let widths = rows.clone().map(|point| plain(&point.value).chars().count());
        let width = widths.fold(name.chars().count(), usize::max).min(40);
        writeln!(f, "  {name}")?;
        for point in rows {
            let ([from, to], middle) = (point.band.map(column), column(point.estimate));
            let mark = |at| {
                if at == middle {
                    'o'
                } else if (from..=to).contains(&at) {
                    '-'
                } else {
                    ' '
                }
            };
            let (value, mean) = (plain(&point.value), self.metric.show(point.estimate));
            let line = String::from_iter((0..PLOT_WIDTH).map(mark));
            let best = if is_best(point) { "best" } else { "" };
            writeln!(f, "{}", format!("  {value:width$} {mean:>9}  |{line}| {best}").trim_end())?;
        }
        Ok(())
    }

    fn list_faults(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faults = self.faults();
        let Some((_, _, first)) = faults.first() else { return Ok(()) };
        writeln!(f, "\nThe bot failed with these values:")?;
        for (name, Games { count, forfeited, .. }, first) in faults.iter().take(LISTED_FAULTS) {
            let (outcome, cause) = (first.fault.outcome, printable(&first.fault.cause));
            writeln!(
                f,
                "  {name}: in {forfeited} of {}, {outcome} ({cause})",
                plural(*count, "game")
            )?;
        }
        if let Some(others @ 1..) = faults.len().checked_sub(LISTED_FAULTS) {
            writeln!(f, "  and {others} more, which the page and the JSON list")?;
        }
        write!(f, "The first:\n  {}\n{}", printable(&first.replay), quoted(&first.fault.stderr))
    }
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bot, scenario) = (printable(&self.bot), printable(&self.scenario));
        writeln!(f, "best: {} for {bot} on {scenario}\n", assignments(&self.best))?;
        let [mean, low, high, flattered] =
            [self.mean, self.interval[0], self.interval[1], self.search_mean]
                .map(|it| self.metric.show(it));
        let title = self.metric.title();
        let (seeds, width) = (self.confirmation.games.count, title.chars().count().max(10));
        let seeds = plural(seeds, "fresh seed");
        writeln!(f, "{title:width$}  {mean} on {seeds}, 95% interval {low} to {high}")?;
        writeln!(f, "{:width$}  {}; there the best had {flattered}", "search", self.effort())?;
        writeln!(f, "{:width$}  --bot {}", "use", printable(&shell_word(&self.best_bot)))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        writeln!(f, "\n{}.", self.response_caption())?;
        writeln!(f, "Dashes show how uncertain a difference from the best is.")?;
        self.response.iter().try_for_each(|(name, response)| self.plot(f, name, response))?;
        self.list_faults(f)
    }
}
