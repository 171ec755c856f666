//! `report.html`. This file works out what the page shows, and the templates beside it hold the
//! markup.

mod plots;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::deaths::{DeathGroup, Listing};
use super::files::recording_name;
use super::plan::Plan;
use super::row::Row;
use super::summary::{Summary, commonest_first};
use super::tally::{LISTED, Tally};
use crate::error::Error;
use crate::page::{Card, Page};
use crate::stats::Estimate;
use crate::text::{figure, percent, plural};

const PAGE: Page = Page {
    body: include_str!("page.html"),
    parts: &[("games", include_str!("games.html")), ("deaths", include_str!("deaths.html"))],
    style: include_str!("style.css"),
};
const MOST_CAUSES: usize = 15;
const MOST_GROUPS: usize = 10;

/// What the page needs to list a game.
pub(super) struct Games<'a> {
    pub(super) plan: &'a Plan,
    /// The paths of the games that have a page of their own, by seed.
    pub(super) replays: &'a BTreeMap<u64, String>,
    /// The rows of the seeds in [`shown_groups`].
    pub(super) grouped: &'a BTreeMap<u64, Row>,
}

pub(super) fn shown_groups(summary: &Summary) -> Vec<&DeathGroup> {
    summary.deaths.listings(MOST_GROUPS).flat_map(|listing| listing.groups).collect()
}

pub(super) fn render(tally: &Tally, summary: &Summary, games: &Games<'_>) -> Result<String, Error> {
    let losses = Vec::from_iter(tally.worst_losses().iter().map(|row| games.line(row)));
    let (worst, next_worst) = losses.split_at(LISTED.min(losses.len()));
    let content = json!({
        "scope": summary.scope(),
        "outcomes": summary.outcome_list(),
        "steps": summary.step_counts(),
        "cards": cards(summary),
        "interval_notes": summary.notes(),
        "findings": summary.deaths.findings,
        "deaths": deaths(summary, games),
        "deaths_caveat": summary.deaths.caveat(),
        "survival": plots::survival_curve(&tally.turns, &tally.fatal_turns),
        "depths": plots::depth_histogram(&tally.depths),
        "causes": causes(summary),
        "counters": counters(summary),
        "forfeited": plural(summary.forfeited, "game"),
        "forfeits": Vec::from_iter(summary.forfeits.iter().map(|it| games.line(&it.row))),
        "worst": { "games": worst },
        "next_worst": { "games": next_worst, "count": next_worst.len() },
    });
    PAGE.render(&format!("{} on {}", summary.bot, summary.scenario), content)
}

fn cards(summary: &Summary) -> Vec<Card> {
    let card = |name: &str, [value, low, high]: [String; 3], remark: Option<String>| Card {
        name: name.into(),
        value,
        interval: Some([low, high]),
        remark,
    };
    let [low, high] = summary.win_rate_interval;
    let mut cards = vec![card("win rate", [summary.win_rate, low, high].map(percent), None)];
    for (name, Estimate { mean, median, interval: [low, high], .. }) in summary.estimates.named() {
        let digits = if mean < 100.0 { 2 } else { 0 };
        let figures = [mean, low, high].map(|value| format!("{value:.digits$}"));
        cards.push(card(&format!("mean {name}"), figures, Some(format!("median {median}"))));
    }
    let plain = |name: &str, value: String, remark: &str| Card {
        name: name.into(),
        value,
        interval: None,
        remark: Some(remark.into()),
    };
    if let Some((level, progression)) = summary.mean_level.zip(summary.mean_progression) {
        cards.push(plain("mean level", format!("{level:.2}"), "experience, at the end"));
        cards.push(plain(
            "mean progression",
            format!("{:.2}%", 100.0 * progression),
            "by BALROG's measure",
        ));
    }
    cards
}

fn causes(summary: &Summary) -> Value {
    let mut causes = commonest_first(&summary.causes_of_death);
    let rest = causes.split_off(MOST_CAUSES.min(causes.len()));
    let others: u64 = rest.iter().map(|(_, deaths)| deaths).sum();
    let most = causes.first().map_or(1, |&(_, deaths)| deaths);
    let rows = causes.iter().map(|&(cause, deaths)| {
        let [share, bar] = [summary.games, most].map(|whole| percent(deaths as f64 / whole as f64));
        json!({ "name": cause, "deaths": deaths, "share": share, "bar": bar })
    });
    json!({ "rows": Vec::from_iter(rows), "others": (others > 0).then(|| plural(others, "death")) })
}

fn counters(summary: &Summary) -> Vec<Value> {
    let rows = summary.counters.iter().map(|(name, counter)| {
        let total = match counter.total {
            f64::MAX => format!("over {}", figure(f64::MAX)),
            f64::MIN => format!("under {}", figure(f64::MIN)),
            total => figure(total).trim_end_matches(".00").into(),
        };
        json!({ "name": name, "games": counter.games, "mean": figure(counter.mean), "total": total })
    });
    rows.collect()
}

fn deaths(summary: &Summary, games: &Games<'_>) -> Vec<Value> {
    let group = |group: &DeathGroup| {
        let rows = group.seeds.iter().filter_map(|seed| games.grouped.get(&seed.0));
        let listed = Vec::from_iter(rows.map(|row| games.line(row)));
        let more = group.games - listed.len() as u64;
        json!({
            "name": group.name, "deaths": group.games, "games": listed,
            "share": percent(group.games as f64 / summary.deaths.games as f64),
            "more": (more > 0).then(|| plural(more, "more game")),
        })
    };
    let listings = summary.deaths.listings(MOST_GROUPS);
    Vec::from_iter(listings.map(|Listing { circumstance, groups, others }| {
        json!({
            "key": circumstance.key, "title": circumstance.title,
            "groups": Vec::from_iter(groups.iter().map(group)),
            "others": (others > 0).then(|| plural(others, "death")),
        })
    }))
}

impl Games<'_> {
    fn line(&self, row: &Row) -> Value {
        let Row { seed, outcome, cause, depth, level, score, turns, stderr, .. } = row;
        // The row may be someone else's, so the command takes no path from it.
        let command = match row.recording {
            Some(_) => format!("quaff view {}", recording_name(*seed)),
            None => self.plan.replay(row.played_seed()),
        };
        json!({
            "seed": seed.to_string(), "outcome": outcome, "cause": cause, "depth": depth,
            "level": level, "score": score, "turns": turns, "stderr": stderr,
            "page": self.replays.get(&seed.0), "command": command,
        })
    }
}
