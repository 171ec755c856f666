//! The page of a comparison.

use serde_json::json;

use super::result::Compared;
use crate::contest::{INTERVALS, IntervalPlot, STYLE, Side};
use crate::error::Error;
use crate::page::{Card, Page};
use crate::text::plural;

const PAGE: Page = Page { body: include_str!("page.html"), parts: &[INTERVALS], style: STYLE };

impl Compared {
    /// The result as one HTML page, with no script and nothing to fetch.
    pub fn page(&self) -> Result<String, Error> {
        let Self { measure, difference, interval: [low, high], margin, .. } = self;
        let card = |age: &str, side: &Side| Card {
            name: format!("{age}: {}", side.name()),
            value: measure.show(side.mean),
            interval: None,
            remark: Some(measure.title() + measure.direction()),
        };
        let ends = [*low, *high].map(|end| measure.show_difference(end));
        let room = [*low, *high, -margin, *margin];
        let mut plot = IntervalPlot::around_zero(room.into_iter(), measure.is_share());
        plot.add("new minus old".into(), ends.join(" to "), [*low, *difference, *high], false);
        let within = format!("within {} of 0", measure.show_amount(*margin) + measure.unit());
        plot.add("what counts as none".into(), within, [-margin, 0.0, *margin], true);
        let difference = Card {
            name: "difference".into(),
            value: measure.show_difference(*difference) + measure.unit(),
            interval: Some(ends),
            remark: None,
        };
        let changes = self.changes.iter().map(|change| {
            let games = change.stories().map(
                |(side, story, game)| json!({ "side": side, "story": story, "command": game.replay }),
            );
            json!({ "heading": change.heading(), "games": games })
        });
        let faults = [&self.old, &self.new].into_iter().filter_map(Side::fault_note);
        let content = json!({
            "seeds": plural(self.games, "seed"),
            "seed_counts": self.seed_counts(),
            "outlook": self.outlook(),
            "cards": [card("old", &self.old), card("new", &self.new), difference],
            "plot": plot,
            "notes": Vec::from_iter(self.notes.iter().cloned().chain(faults)),
            "changes": Vec::from_iter(changes),
        });
        PAGE.render(&self.headline(), content)
    }
}
