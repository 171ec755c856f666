//! `report.html`. This file works out what the page shows, and the templates beside it hold the
//! markup.

mod plots;

use quaff_protocol::Seed;
use serde_json::{Value, json};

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
    parts: &[("games", include_str!("games.html"))],
    style: "",
};
const MOST_CAUSES: usize = 15;

/// `replays` has the paths of the games that have a page of their own.
pub(super) fn render(
    plan: &Plan,
    tally: &Tally,
    summary: &Summary,
    replays: &[(Seed, String)],
) -> Result<String, Error> {
    let losses = Vec::from_iter(tally.worst_losses().iter().map(|row| game(row, plan, replays)));
    let (worst, next_worst) = losses.split_at(LISTED.min(losses.len()));
    let content = json!({
        "scope": summary.scope(),
        "outcomes": summary.outcome_list(),
        "steps": summary.step_counts(),
        "cards": cards(summary),
        "interval_notes": summary.estimates.notes(),
        "survival": plots::survival_curve(&tally.turns, &tally.fatal_turns),
        "depths": plots::depth_histogram(&tally.depths),
        "causes": causes(summary),
        "counters": counters(summary),
        "forfeited": plural(summary.forfeited, "game"),
        "forfeits": Vec::from_iter(summary.forfeits.iter().map(|it| game(&it.row, plan, replays))),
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

fn game(row: &Row, plan: &Plan, replays: &[(Seed, String)]) -> Value {
    let Row { seed, outcome, cause, depth, score, turns, stderr, .. } = row;
    let page = replays.iter().find(|(own, _)| own == seed).map(|(_, page)| page);
    let command = match &row.recording {
        Some(file) => format!("quaff view {file}"),
        None => plan.replay(row.played_seed()),
    };
    json!({
        "seed": seed.to_string(), "outcome": outcome, "cause": cause, "depth": depth, "score": score,
        "turns": turns, "stderr": stderr, "page": page, "command": command,
    })
}
