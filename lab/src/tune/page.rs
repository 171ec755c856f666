//! The result of a search as a page. `page.html` holds the markup.

use serde_json::{Value, json};

use super::result::{Candidate, Response, Tuned};
use super::text::plain;
use crate::error::Error;
use crate::page::{Axis, Card, Page, Plot};
use crate::text::{plural, shell_word};

const PAGE: Page = Page {
    body: include_str!("page.html"),
    parts: &[("candidates", include_str!("candidates.html"))],
    style: include_str!("page.css"),
};
const LISTED: usize = 10;
/// How many characters of labels fit under a plot on a phone.
const LABEL_ROOM: usize = 44;

impl Tuned {
    /// The result as one HTML page, with a plot for each parameter.
    pub fn page(&self) -> Result<String, Error> {
        let rows = Vec::from_iter(self.candidates.iter().map(|it| self.candidate_row(it)));
        let (first, rest) = rows.split_at(LISTED.min(rows.len()));
        let names = Vec::from_iter(self.best.keys());
        let plots = self.response.iter().map(|(name, response)| self.response_plot(name, response));
        let faults = self.faults().into_iter().map(|(name, games, first)| {
            let count = format!("{} of {}", games.forfeited, plural(games.count, "game"));
            json!({ "name": name, "count": count, "first": first })
        });
        let content = json!({
            "effort": self.effort(),
            "seeds": self.confirmation.seeds,
            "cards": self.cards(),
            "notes": self.notes,
            "use": shell_word(&self.best_bot),
            "caption": self.response_caption(),
            "plots": Vec::from_iter(plots),
            "faults": Vec::from_iter(faults),
            "first": { "names": names, "rows": first },
            "rest": { "names": names, "rows": rest, "count": rest.len() },
        });
        PAGE.render(&format!("Tuning {} on {}", self.bot, self.scenario), content)
    }

    fn cards(&self) -> Vec<Card> {
        let values = self.best.iter().map(|(name, value)| Card {
            name: format!("best {name}"),
            value: plain(value),
            ..Card::default()
        });
        let confirmed = Card {
            name: self.metric.title(),
            value: self.metric.show(self.mean),
            interval: Some(self.interval.map(|end| self.metric.show(end))),
            remark: Some(format!("on {}", plural(self.confirmation.games.count, "fresh seed"))),
        };
        values.chain([confirmed]).collect()
    }

    fn candidate_row(&self, candidate: &Candidate) -> Value {
        let Candidate { values, mean, estimate, games } = candidate;
        json!({
            "values": Vec::from_iter(values.values().map(plain)), "games": games.count,
            "mean": self.metric.show(*mean), "estimate": self.metric.show(*estimate),
            "forfeited": games.forfeited,
        })
    }

    fn response_plot(&self, name: &str, Response { points, is_choice }: &Response) -> Plot {
        let x = |value: &Value| match is_choice {
            true => points.iter().position(|point| point.value == *value).unwrap_or(0) as f64,
            false => value.as_f64().unwrap_or(0.0),
        };
        let [first, last] = [0, points.len() - 1].map(|at| x(&points[at].value));
        let x_axis = if *is_choice {
            Axis::labelled(
                first - 0.5,
                last + 0.5,
                labels(points.iter().map(|it| plain(&it.value))),
            )
        } else {
            Axis::between(first, last)
        };
        // All the plots have one scale, so that a parameter that hardly matters looks flat.
        let means = self.candidates.iter().map(|candidate| candidate.mean);
        let [low, high] = means.fold(self.response_span(), |[a, b], it| [a.min(it), b.max(it)]);
        let y_axis = Axis::around(low, high, self.metric.is_share());
        let mut plot = Plot::new(&format!("Response to {name}"), x_axis, name, y_axis);
        plot.rule(x(&self.best[name]), "best");
        let curve = points.iter().map(|point| (x(&point.value), point.estimate, point.band));
        if *is_choice {
            curve.for_each(|(x, y, band)| {
                plot.curve_in_band(&[(x - 0.35, y, band), (x + 0.35, y, band)])
            });
        } else {
            plot.curve_in_band(&Vec::from_iter(curve));
        }
        let most = self.candidates.iter().map(|it| it.games.count).max().unwrap_or(1);
        for Candidate { values, mean, games, .. } in self.candidates.iter().rev() {
            let (count, shown) = (plural(games.count, "game"), self.metric.show(*mean));
            let title = format!("{}: {shown} in {count}", super::text::assignments(values));
            let weight = games.count as f64 / most as f64;
            plot.dot([x(&values[name]), *mean], weight, games.forfeited > 0, title);
        }
        plot
    }
}

/// As many of the choices as fit, each cut to its room.
fn labels(choices: impl ExactSizeIterator<Item = String>) -> Vec<(f64, String)> {
    let stride = choices.len().div_ceil(LABEL_ROOM / 4);
    let room = LABEL_ROOM * stride / choices.len();
    let cut = |text: String| match text.chars().count() > room {
        true => text.chars().take(room - 1).chain(['…']).collect(),
        false => text,
    };
    choices.enumerate().step_by(stride).map(|(at, text)| (at as f64, cut(text))).collect()
}
