//! Adds the findings of a run up, in memory that does not grow with their number.

use std::collections::BTreeMap;
use std::path::Path;

use quaff_protocol::Seed;

use super::blame::{Advice, Blame, Case, LeftOut, NoteCost, VerdictCount};
use super::store::Examined;
use crate::autopsy::judgement::Judgement;
use crate::autopsy::mistake::Mistake;
use crate::autopsy::notes::{NoteGrouping, Shape, shortened};

/// Further kinds of note or of advice are counted together, as [`OTHERS`].
const MOST_GROUPS: usize = 300;
const MOST_REASONS: usize = 20;
const OTHERS: &str = "(all others)";
/// How many games a group lists.
const MOST_CASES: usize = 50;

#[derive(Default)]
struct Group {
    games: u64,
    total: f64,
    /// The costliest first, and equal ones in order of seed.
    worst: Vec<Case>,
}

impl Group {
    fn add(&mut self, case: Case) {
        self.games += 1;
        self.total += case.cost;
        self.worst.insert(self.worst.partition_point(|other| other.cost >= case.cost), case);
        self.worst.truncate(MOST_CASES);
    }
}

struct Rule {
    shape: Option<Shape>,
    group: Group,
    /// The cost of its mistakes, by their advice.
    advice: BTreeMap<String, f64>,
}

pub(super) struct Tally {
    grouping: NoteGrouping,
    rules: BTreeMap<Option<String>, Rule>,
    advice: BTreeMap<String, Group>,
    verdicts: BTreeMap<Judgement, Group>,
    left_out: BTreeMap<String, (u64, Vec<Seed>)>,
}

impl Tally {
    pub(super) fn new(grouping: NoteGrouping) -> Self {
        let (rules, advice, verdicts, left_out) = Default::default();
        Self { grouping, rules, advice, verdicts, left_out }
    }

    pub(super) fn leave_out(&mut self, seed: Seed, reason: &str) {
        let key = within(&self.left_out, MOST_REASONS, reason);
        let (games, seeds) = self.left_out.entry(key).or_default();
        *games += 1;
        seeds.extend((seeds.len() < MOST_CASES).then_some(seed));
    }

    /// `finding` is the name of the game's file.
    pub(super) fn add(&mut self, seed: Seed, game: &Examined, finding: &str, recording: &Path) {
        let case = |step, note: &Option<String>, cost, summary: &str| Case {
            seed,
            step,
            note: note.as_deref().map(|note| shortened(note).to_owned()),
            cost: rounded(cost),
            finding: finding.to_owned(),
            summary: summary.to_owned(),
            cause: game.cause.clone(),
            recording: recording.to_owned(),
        };
        let of_mistake = |it: &Mistake, cost| case(it.step, &it.note, cost, &it.summary);
        // A game counts once in a group, and is listed there with its worst mistake.
        let (mut by_rule, mut by_advice) = (BTreeMap::new(), BTreeMap::<_, &Mistake>::new());
        for mistake in &game.mistakes {
            if mistake.cost > 0.0 {
                by_rule.entry(self.note(mistake)).or_insert((mistake, 0.0)).1 += mistake.cost;
            }
            let key = within(&self.advice, MOST_GROUPS, &mistake.advice);
            let best = by_advice.entry(key).or_insert(mistake);
            *best = if mistake.saves > best.saves { mistake } else { *best };
        }
        for (key, (mistake, cost)) in by_rule {
            self.rules.entry(key).and_modify(|rule| rule.group.add(of_mistake(mistake, cost)));
        }
        for (key, mistake) in by_advice {
            self.advice.entry(key).or_default().add(of_mistake(mistake, mistake.saves));
        }
        let cost = game.mistakes.iter().fold(0.0, |total, mistake| total + mistake.cost);
        let summary = format!("{} {}", game.headline, game.explanation);
        self.verdicts
            .entry(game.verdict)
            .or_default()
            .add(case(game.step, &game.note, cost, &summary));
    }

    /// Adds a mistake's note and advice to its rule, and gives the rule's key.
    fn note(&mut self, mistake: &Mistake) -> Option<String> {
        let mut shape = mistake.note.as_deref().map(|note| self.grouping.shape(note));
        if self.rules.len() >= MOST_GROUPS
            && !self.rules.contains_key(&shape.as_ref().map(Shape::key))
        {
            shape = Some(NoteGrouping::Exact.shape(OTHERS));
        }
        let key = shape.as_ref().map(Shape::key);
        let new =
            || Rule { shape: shape.clone(), group: Group::default(), advice: BTreeMap::new() };
        let rule = self.rules.entry(key.clone()).or_insert_with(new);
        if let Some((known, shape)) = rule.shape.as_mut().zip(shape) {
            known.widen(&shape);
        }
        let advice = within(&rule.advice, MOST_GROUPS, &mistake.advice);
        *rule.advice.entry(advice).or_default() += mistake.cost;
        key
    }

    /// Fills in the groups.
    pub(super) fn finish(self, blame: &mut Blame) {
        let note = |Rule { shape, group, advice }| {
            let advice = advice.into_iter().max_by(|one, other| one.1.total_cmp(&other.1));
            NoteCost {
                note: shape.map(|shape| shape.text()),
                games: group.games,
                cost: rounded(group.total),
                advice: advice.map(|(name, _)| name).unwrap_or_default(),
                worst: group.worst,
            }
        };
        let advice = |(advice, Group { games, total, worst })| Advice {
            advice,
            games,
            saved: rounded(total),
            worst,
        };
        let verdict =
            |(verdict, Group { games, worst, .. })| VerdictCount { verdict, games, worst };
        let left_out = |(reason, (games, seeds))| LeftOut { reason, games, seeds };
        blame.by_note = self.rules.into_values().map(note).collect();
        blame.by_note.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        blame.by_advice = self.advice.into_iter().map(advice).collect();
        blame.by_advice.sort_by(|one, other| other.saved.total_cmp(&one.saved));
        blame.by_verdict = self.verdicts.into_iter().map(verdict).collect();
        blame.left_out = self.left_out.into_iter().map(left_out).collect();
        blame.left_out.sort_by_key(|group| std::cmp::Reverse(group.games));
    }
}

/// The key, unless the map is too full for a new one.
fn within<T>(map: &BTreeMap<String, T>, most: usize, key: &str) -> String {
    if map.len() < most || map.contains_key(key) { key } else { OTHERS }.to_owned()
}

fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn endless_notes_fill_only_so_many_groups_and_lose_no_cost() {
        let choice = json!({ "action": { "type": "wait" }, "survival": 0.5 });
        let mut game: Examined = serde_json::from_value(json!({
            "source": "", "headline": "", "explanation": "", "verdict": "blunder", "step": 0,
            "played": choice, "cause": "", "game_hash": "", "hindsight": false,
            "mistakes": [{
                "step": 0, "action_step": 1, "turn": 1, "played": choice, "better": choice,
                "advice": "praying", "futures": 1, "saves": 0.5, "cost": 0.25, "summary": "",
            }],
        }))
        .unwrap();
        let (mut tally, mut blame) = (Tally::new(NoteGrouping::Similar), Blame::default());
        for seed in 0..2000 {
            game.mistakes[0].note = Some(format!("id{seed}"));
            tally.add(Seed(seed), &game, "", Path::new(""));
        }
        tally.finish(&mut blame);
        assert_eq!(blame.by_note.len(), MOST_GROUPS + 1);
        assert_eq!(blame.by_note.iter().map(|group| group.cost).sum::<f64>(), 500.0);
        assert_eq!(blame.by_note[0].worst.len(), MOST_CASES);
        assert_eq!(blame.by_advice[0].claim(), "praying would have saved 1000.0 games");
    }
}
