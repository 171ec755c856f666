//! The page of a ranking.

use serde_json::json;

use super::result::Ranked;
use crate::contest::{INTERVALS, IntervalPlot, STYLE};
use crate::error::Error;
use crate::page::Page;

const PAGE: Page = Page { body: include_str!("page.html"), parts: &[INTERVALS], style: STYLE };

impl Ranked {
    /// The result as one HTML page, with no script and nothing to fetch.
    pub fn page(&self) -> Result<String, Error> {
        let faults = self.ranking.iter().filter_map(|place| place.side.fault_note());
        let content = json!({
            "conclusion": self.conclusion(),
            "means": self.plot_of_means(),
            "pairs_heading": (!self.pairs.is_empty()).then(|| self.pairs_heading()),
            "pairs": self.plot_of_pairs(),
            "notes": Vec::from_iter(self.notes.iter().cloned().chain(faults)),
        });
        PAGE.render(&self.title(), content)
    }

    fn plot_of_means(&self) -> IntervalPlot {
        let ends = self.ranking.iter().flat_map(|place| place.interval);
        let mut plot = IntervalPlot::new(ends, self.measure.is_share());
        for place in &self.ranking {
            let values = [place.interval[0], place.side.mean, place.interval[1]];
            let [low, mean, high] = values.map(|value| self.measure.show(value));
            let mut figures = format!("{mean} ({low} to {high})");
            if !place.ahead_of.is_empty() {
                figures += &format!(", ahead of {}", place.places_behind());
            }
            plot.add(format!("{}. {}", place.place, place.name), figures, values, false);
        }
        plot
    }

    fn plot_of_pairs(&self) -> IntervalPlot {
        let ends = self.listed_pairs().flat_map(|pair| pair.interval);
        let mut plot = IntervalPlot::around_zero(ends, self.measure.is_share());
        for pair in self.listed_pairs() {
            let values = [pair.interval[0], pair.difference, pair.interval[1]];
            plot.add(pair.names.join(" over "), self.judgment(pair).join(", "), values, !pair.real);
        }
        plot
    }
}
