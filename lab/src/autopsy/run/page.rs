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
use crate::text::{percent, plural, shell_word};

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
    let title = format!("Autopsy of {} on {}", blame.bot, blame.scenario);
    let page = PAGE.render(&title, Content { blame, store, replayed }.whole())?;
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

/// Works out what the templates show.
struct Content<'a> {
    blame: &'a Blame,
    store: &'a Store,
    /// The games that have a replay, by seed.
    replayed: BTreeMap<u64, &'a Case>,
}

impl Content<'_> {
    fn whole(&self) -> Value {
        let (blame, games) = (self.blame, |count| plural(count, "game"));
        let notes = blame.by_note.iter().map(|it| {
            let remark = format!("in {}; better: {}", games(it.games), it.advice);
            let name = it.note.as_deref().unwrap_or("(no note)");
            self.group(name, &remark, Some(it.cost), it.games, &it.worst)
        });
        let advice = blame.by_advice.iter().map(|it| {
            let remark = format!("better in {}", games(it.games));
            self.group(&it.advice, &remark, Some(it.saved), it.games, &it.worst)
        });
        let verdicts = blame.by_verdict.iter();
        let verdicts =
            verdicts.map(|it| self.group(it.verdict.name(), "", None, it.games, &it.worst));
        let card = |name: &str, value: String, remark: String| Card {
            name: name.into(),
            value,
            remark: Some(remark),
            ..Card::default()
        };
        let cost = blame.by_note.iter().fold(0.0, |total, group| total + group.cost);
        let left_out = blame.losses - blame.games;
        json!({
            "scope": blame.scope(),
            "cards": [
                card("lost", blame.losses.to_string(), format!("of {}", games(blame.played))),
                card("examined", blame.games.to_string(), format!("{left_out} left out")),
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

    /// A group without a `cost` shows its number of games.
    fn group(
        &self,
        name: &str,
        remark: &str,
        cost: Option<f64>,
        games: u64,
        cases: &[Case],
    ) -> Value {
        json!({
            "name": name, "remark": remark,
            "figure": cost.map_or(games.to_string(), |cost| format!("{cost:.1}")),
            "bar": percent(cost.unwrap_or(games as f64) / self.blame.games as f64),
            "cases": Vec::from_iter(cases.iter().map(|case| self.case(case))),
            "more": games - cases.len() as u64,
        })
    }

    fn case(&self, case: &Case) -> Value {
        let [recording, finding] = [&case.recording, &self.store.path(case.seed, FINDING)]
            .map(|path| shell_word(&path.to_string_lossy()));
        let has_replay = self.replayed.contains_key(&case.seed.0);
        json!({
            "seed": case.seed.to_string(), "step": case.step, "note": case.note,
            "cost": format!("{:.2}", case.cost), "summary": case.summary, "cause": case.cause,
            "page": has_replay.then(|| self.store.name(case.seed, REPLAY)),
            "command": format!("quaff view {recording} --autopsy {finding} --step {}", case.step),
        })
    }
}
