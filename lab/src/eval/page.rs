//! `report.html`: one page, with no script and nothing to fetch.

use std::fmt::{self, Formatter};

use quaff_protocol::Seed;

use super::summary::commonest_first;
use super::tally::LISTED;
use super::{Plan, Row, Summary, Tally, plots};
use crate::stats::Estimate;
use crate::text::{markup, percent, plural};

const STYLE: &str = include_str!("report.css");
const MOST_CAUSES: usize = 15;

pub(super) struct Report<'a> {
    pub(super) plan: &'a Plan,
    pub(super) tally: &'a Tally,
    pub(super) summary: &'a Summary,
    /// The paths of the games' own pages.
    pub(super) replays: &'a [(Seed, Option<String>)],
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { summary, tally, .. } = self;
        let title = markup(&format!("{} on {}", summary.bot, summary.scenario));
        writeln!(
            f,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
<h1>{title}</h1>"#
        )?;
        let steps = markup(&summary.step_counts());
        writeln!(f, "<p>{}: {}. {steps}.</p>", summary.scope(), summary.outcome_list())?;
        self.cards(f)?;
        writeln!(f, r#"<div class="plots"><section><h2>Survival</h2>"#)?;
        plots::survival_curve(f, &tally.turns, &tally.fatal_turns)?;
        writeln!(f, "</section><section><h2>Depth</h2>")?;
        plots::depth_histogram(f, &tally.depths)?;
        writeln!(f, "</section></div>")?;
        self.causes(f)?;
        self.counters(f)?;
        self.forfeits(f)?;
        self.games(f)?;
        writeln!(f, "</html>")
    }
}

impl Report<'_> {
    fn cards(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [low, high] = self.summary.win_rate_interval.map(percent);
        write!(f, r#"<div class="cards"><div>win rate<b>{}</b>"#, percent(self.summary.win_rate))?;
        writeln!(f, "<small>95% interval {low} to {high}</small></div>")?;
        for (name, Estimate { mean, median, interval }) in self.summary.estimates.named() {
            let ([low, high], digits) = (interval, if mean < 100.0 { 2 } else { 0 });
            write!(f, "<div>mean {name}<b>{mean:.digits$}</b><small>")?;
            writeln!(
                f,
                "95% interval {low:.digits$} to {high:.digits$}<br>median {median}</small></div>"
            )?;
        }
        writeln!(f, "</div>")
    }

    fn causes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "<h2>Causes of death</h2>")?;
        let mut causes = commonest_first(&self.summary.causes_of_death);
        if causes.is_empty() {
            return writeln!(f, "<p>No one died.</p>");
        }
        let rest = causes.split_off(MOST_CAUSES.min(causes.len()));
        plots::bars(f, &causes, self.summary.games)?;
        match rest.iter().map(|(_, count)| count).sum() {
            0 => Ok(()),
            deaths => writeln!(f, "<p>Other causes: {}.</p>", plural(deaths, "death")),
        }
    }

    fn counters(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.summary.counters.is_empty() {
            return Ok(());
        }
        write!(f, r#"<h2>The bot's counters</h2><table><tr><th>name<th class="number">games"#)?;
        writeln!(f, r#"<th class="number">mean<th class="number">total"#)?;
        for (name, counter) in &self.summary.counters {
            write!(f, r#"<tr><td>{}<td class="number">{}"#, markup(name), counter.games)?;
            writeln!(
                f,
                r#"<td class="number">{:.2}<td class="number">{}"#,
                counter.mean, counter.total
            )?;
        }
        writeln!(f, "</table>")
    }

    fn forfeits(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.summary.forfeited > 0 {
            let games = plural(self.summary.forfeited, "game");
            writeln!(
                f,
                "<h2>Faults</h2><p>The bot failed in {games}, counted as lost. The first:</p>"
            )?;
        }
        for Row { seed, outcome, cause, stderr, .. } in
            self.summary.forfeits.iter().map(|game| &game.row)
        {
            writeln!(f, "<div>Seed {seed}: {outcome} ({})</div>", markup(cause))?;
            if let Some(stderr) = stderr.as_deref().filter(|text| !text.is_empty()) {
                writeln!(f, "<pre>{}</pre>", markup(stderr))?;
            }
        }
        Ok(())
    }

    fn games(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "<h2>Worst games</h2>")?;
        writeln!(f, "<p>In this folder, <code>quaff view .</code> lists every game.</p>")?;
        let (worst, rest) = self.tally.worst.split_at(LISTED.min(self.tally.worst.len()));
        self.table(f, worst)?;
        if rest.is_empty() {
            return Ok(());
        }
        writeln!(f, "<details><summary>The next {}</summary>", rest.len())?;
        self.table(f, rest)?;
        writeln!(f, "</details>")
    }

    fn table(&self, f: &mut Formatter<'_>, rows: &[Row]) -> fmt::Result {
        write!(f, r#"<div class="wide"><table><tr><th class="number">seed<th>outcome"#)?;
        ["depth", "score", "turns"]
            .iter()
            .try_for_each(|name| write!(f, r#"<th class="number">{name}"#))?;
        writeln!(f, "<th>replay")?;
        for row in rows {
            let Row { seed, outcome, depth, score, turns, .. } = row;
            write!(f, r#"<tr><td class="number">{seed}<td>{outcome}: {}"#, markup(&row.cause))?;
            write!(f, r#"<td class="number">{depth}<td class="number">{score}"#)?;
            write!(f, r#"<td class="number">{turns}<td>"#)?;
            let page = self.replays.iter().find(|(own, _)| own == seed);
            match (page.and_then(|(_, path)| path.as_ref()), &row.recording) {
                (Some(page), _) => writeln!(f, r#"<a href="{page}#step=end">watch</a>"#)?,
                (None, Some(file)) => writeln!(f, "<code>quaff view {}</code>", markup(file))?,
                (None, None) => {
                    writeln!(f, "<code>{}</code>", markup(&self.plan.replay(row.played_seed())))?;
                }
            }
        }
        writeln!(f, "</table></div>")
    }
}
