//! `autopsy.html`, and the replays that it links to.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::at_once::for_each_at_once;
use super::blame::{Blame, Case, LeftOut};
use super::store::{FINDING, REPLAY, Store, write_whole};
use crate::autopsy::finding::HINDSIGHT;
use crate::autopsy::replay::replay_page;
use crate::error::{Error, InFile};
use crate::page::{Card, Page};
use crate::text::{percent, shell_word};

const PAGE: Page = Page {
    body: include_str!("page.html"),
    parts: &[("groups", include_str!("groups.html"))],
    style: include_str!("page.css"),
};
/// How many games get a replay. Each is a page of its own, of up to some megabytes.
const MOST_REPLAYS: usize = 50;

/// Writes the page, with the replays that are not there yet.
pub(super) fn write(path: &Path, blame: &Blame, store: &Store, jobs: usize) -> Result<(), Error> {
    let replayed = to_replay(blame);
    let is_missing = |case: &&&Case| !store.path(case.seed, REPLAY).exists();
    for_each_at_once(jobs, replayed.values().filter(is_missing).map(Ok), |case| {
        let title = format!("{} on {}, seed {}", blame.bot, blame.scenario, case.seed);
        let finding = store.path(case.seed, FINDING);
        let recording = fs::read(&case.recording).in_file(&case.recording)?;
        let page = replay_page(&title, &recording, &fs::read(&finding).in_file(&finding)?)?;
        write_whole(&store.path(case.seed, REPLAY), page.as_bytes())
    })?;
    let case = |case: &Case| {
        let [recording, finding] = [&case.recording, &store.path(case.seed, FINDING)]
            .map(|path| shell_word(&path.to_string_lossy()));
        json!({
            "seed": case.seed.to_string(), "step": case.step, "note": case.note,
            "cost": format!("{:.2}", case.cost), "summary": case.summary, "cause": case.cause,
            "page": replayed.contains_key(&case.seed.0).then(|| store.name(case.seed, REPLAY)),
            "command": format!("quaff view {recording} --autopsy {finding} --step {}", case.step),
        })
    };
    let group = |name: String, remark: String, figure: String, size: f64, games, cases: &[Case]| {
        json!({
            "name": name, "remark": remark, "figure": figure,
            "bar": percent(size / blame.games.max(1) as f64),
            "cases": Vec::from_iter(cases.iter().map(case)), "more": games - cases.len() as u64,
        })
    };
    let page = PAGE.render(
        &format!("Autopsy of {} on {}", blame.bot, blame.scenario),
        content(blame, &group),
    )?;
    write_whole(path, page.as_bytes())
}

/// The worst game of each group, then the next worst of each, and so on.
fn to_replay(blame: &Blame) -> BTreeMap<u64, &Case> {
    let lists = Vec::from_iter(
        (blame.by_note.iter().map(|group| &group.worst))
            .chain(blame.by_advice.iter().map(|group| &group.worst))
            .chain(blame.by_verdict.iter().map(|group| &group.worst)),
    );
    let mut chosen = BTreeMap::new();
    for case in (0..MOST_REPLAYS).flat_map(|rank| lists.iter().filter_map(move |it| it.get(rank))) {
        if chosen.len() < MOST_REPLAYS {
            chosen.insert(case.seed.0, case);
        }
    }
    chosen
}

/// Takes a group's name, a remark, its figure as text and in games, its size and its cases.
type Describe<'a> = &'a dyn Fn(String, String, String, f64, u64, &[Case]) -> Value;

fn content(blame: &Blame, group: Describe<'_>) -> Value {
    let games = |count| crate::text::plural(count, "game");
    let notes = blame.by_note.iter().map(|it| {
        let name = it.note.clone().unwrap_or_else(|| "(no note)".into());
        let remark = format!("in {}; better: {}", games(it.games), it.advice);
        group(name, remark, format!("{:.1}", it.cost), it.cost, it.games, &it.worst)
    });
    let advice = blame.by_advice.iter().map(|it| {
        let (remark, saved) =
            (format!("better in {}", games(it.games)), format!("{:.1}", it.saved));
        group(it.advice.clone(), remark, saved, it.saved, it.games, &it.worst)
    });
    let verdicts = blame.by_verdict.iter().map(|it| {
        let name = it.verdict.name().into();
        group(name, String::new(), it.games.to_string(), it.games as f64, it.games, &it.worst)
    });
    let card = |name: &str, value: String, remark: String| Card {
        name: name.into(),
        value,
        remark: Some(remark),
        ..Card::default()
    };
    let cost = blame.by_note.iter().fold(0.0, |total, group| total + group.cost);
    json!({
        "scope": blame.scope(),
        "cards": [
            card("lost", blame.losses.to_string(), format!("of {}", games(blame.played))),
            card("examined", blame.games.to_string(), format!("{} left out", blame.losses - blame.games)),
            card("lost by mistakes", format!("{cost:.1}"), format!("of {}", games(blame.games))),
        ],
        "examined": blame.games,
        "notes": { "groups": Vec::from_iter(notes) },
        "advice": { "groups": Vec::from_iter(advice) },
        "verdicts": { "groups": Vec::from_iter(verdicts) },
        "left_out": Vec::from_iter(blame.left_out.iter().map(LeftOut::line)),
        "follow_up": blame.follow_up, "horizon": blame.horizon, "futures": blame.futures,
        "hindsight": blame.hindsight.then_some(HINDSIGHT),
    })
}
