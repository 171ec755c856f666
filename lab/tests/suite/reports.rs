//! What an evaluation or a comparison says is so.

use std::fs;
use std::path::Path;

use quaff_bots::Decision;
use quaff_lab::{Comparison, Evaluation, Fault, Finish, Keep, Metric, Player, Setup, Verdict};
use quaff_protocol::scenario::BUILT_IN;
use quaff_protocol::{Action, Observation};
use serde_json::{Number, json};
use tempfile::TempDir;

use crate::eval::evaluation;
use crate::{altered, drawn, sample};

fn read(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

fn on(bot: &str, setup: Setup, seeds: &str) -> Evaluation {
    Evaluation::new(sample(bot), setup, seeds.parse().unwrap())
}

fn boss() -> Setup {
    Setup::built_in("paralyze-the-boss").unwrap()
}

#[test]
fn the_interval_of_the_score_allows_for_a_win_that_was_not_seen() {
    let truth = on("explorer", boss(), "1000..3000").run().unwrap().mean_score;
    let score = on("explorer", boss(), "0..50").run().unwrap().estimates.score;
    assert_eq!((score.mean, score.above_ceiling), (0.0, 0));
    assert!(50.0 < truth && truth < score.interval[1], "{truth}, {score:?}");
}

#[test]
fn a_bot_that_seldom_wins_is_found_better_than_one_that_never_does() {
    let mut comparison = Comparison::new(sample("random"), sample("explorer"), boss());
    comparison.metric = Metric::Score;
    assert_eq!(comparison.run().unwrap().verdict, Verdict::Better);
}

#[test]
fn the_ceiling_of_the_score_takes_in_a_rare_hoard() {
    let hoard = "objects = [{ item = 'gold piece', count = [1, 500000], chance = 0.001 }]";
    let setup = drawn(&format!("map = '@.'\nmax_steps = 5\n{hoard}"));
    let score = on("explorer", setup, "0..20").run().unwrap().estimates.score;
    assert!(score.ceiling > 500_000 && score.interval[1] > 250.0, "{score:?}");
}

#[test]
fn no_built_in_scenario_is_played_past_its_ceilings() {
    for &(name, _) in BUILT_IN {
        let seeds = if name == "dungeon" { "0..1" } else { "0..10" };
        let summary = on("survivor", Setup::built_in(name).unwrap(), seeds).run().unwrap();
        let figures = [summary.estimates.depth, summary.estimates.score, summary.estimates.turns];
        assert_eq!(figures.map(|figure| figure.above_ceiling), [0; 3], "{summary}");
    }
}

#[test]
fn a_ceiling_that_proves_too_low_is_reported_with_its_flag() {
    let mut low = evaluation(sample("medic"), "0..5", None);
    low.turn_ceiling = Some(1);
    let summary = low.run().unwrap();
    let turns = summary.estimates.turns;
    assert!(turns.above_ceiling == 5 && turns.mean < turns.interval[1], "{turns:?}");
    assert!(summary.to_string().contains("may be too narrow. Raise --turn-ceiling."), "{summary}");
}

/// Walks round to see the far side of a locked door, comes back, and then travels through it.
fn traveller() -> Player {
    let action = |json| serde_json::from_value::<Action>(json).unwrap();
    Player::custom("traveller", move || {
        let mut walk = "s s s e e n n n s s s w w n n n".split(' ');
        Box::new(move |_: &Observation| {
            Decision::from(action(match walk.next() {
                Some(dir) => json!({ "type": "move", "dir": dir }),
                None => json!({ "type": "travel", "x": 3, "y": 1 }),
            }))
        })
    })
}

#[test]
fn a_bot_that_makes_no_time_pass_is_stuck_whatever_the_limit_on_steps() {
    let map = r#"map = "-------\n|@X..|\n|.|..|\n|.|..|\n|....|\n------""#;
    for (max_steps, steps) in [(100_000, 1000..1030), (200, 200..201)] {
        let setup = drawn(&format!("{map}\nmax_steps = {max_steps}"));
        let row = Evaluation::new(traveller(), setup, "0..1".parse().unwrap()).play(0).unwrap().row;
        assert_eq!(row.outcome, Finish::Forfeited(Fault::Stuck), "{row:?}");
        assert!(steps.contains(&row.steps) && row.cause.contains("travel"), "{row:?}");
    }
}

#[test]
fn a_bot_that_only_waits_is_not_stuck() {
    let waiter = altered("medic", |_, _| Action::WAIT.into());
    let setup = drawn("map = '@.'\nmax_steps = 1100\nhero.nutrition = 1400");
    let summary = Evaluation::new(waiter, setup, "0..1".parse().unwrap()).run().unwrap();
    assert_eq!(summary.outcomes["truncated"], 1);
}

#[test]
fn counters_of_any_size_give_numbers() {
    let counting = altered("medic", |session, mut decision| {
        let swing = if session.bot_seed() % 2 == 0 { 1e308 } else { -1e308 };
        let values = [("huge", 1e308), ("low", -1e308), ("swing", swing), ("tiny", 1e-300)];
        let numbers = values.map(|(name, value)| (name.into(), Number::from_f64(value).unwrap()));
        decision.counters = Some(numbers.into());
        decision
    });
    let out = TempDir::new().unwrap();
    let summary = evaluation(counting, "0..8", Some(out.path())).run().unwrap();
    for (name, mean) in [("huge", 1e308), ("low", -1e308), ("tiny", 1e-300)] {
        assert!((summary.counters[name].mean / mean - 1.0).abs() < 1e-12, "{summary}");
    }
    assert_eq!(summary.counters["huge"].total, f64::MAX);
    assert!(!json!(summary.counters).to_string().contains("null"));
    for text in [summary.to_string(), read(&out, "report.html")] {
        assert!(text.contains("1.00e308") && text.contains("1.00e-300"), "{text}");
        assert!(!text.contains("inf") && !text.contains("NaN"), "{text}");
    }
}

#[test]
fn the_table_has_the_refusals_by_reason() {
    let insisting = altered("medic", |_, _| Action::quaff('Z'.try_into().unwrap()).into());
    let out = TempDir::new().unwrap();
    evaluation(insisting, "0..1", Some(out.path())).run().unwrap();
    let table = read(&out, "games.csv");
    let last_column = Vec::from_iter(table.lines().filter_map(|line| line.rsplit(',').next()));
    assert_eq!(last_column, ["refusals.no_such_item", "100"]);
}

#[test]
fn the_report_counts_winners_as_alive_and_lists_only_losses() {
    let out = TempDir::new().unwrap();
    let mut run = on("levitator", Setup::built_in("lava-crossing").unwrap(), "0..300");
    (run.out, run.record) = (Some(out.path().into()), Keep::None);
    let summary = run.run().unwrap();
    assert!((1..10).contains(&summary.outcomes["died"]), "{summary}");
    let page = read(&out, "report.html");

    // The curve's last drop ends this far down a plot that runs from 10 to 210.
    let curve = page.split("<path d=\"").nth(1).unwrap().split('"').next().unwrap();
    let end: f64 = curve.rsplit('V').next().unwrap().split('H').next().unwrap().parse().unwrap();
    let alive = 1.0 - summary.outcomes["died"] as f64 / 300.0;
    assert!(((210.0 - end) / 200.0 - alive).abs() < 0.001, "{curve}");

    assert!(page.contains("<th>cause<th class=\"number\">deaths"));
    let worst = page.split("Worst games").nth(1).unwrap();
    assert_eq!(worst.matches("quaff play").count() as u64, 300 - summary.wins);
    assert!(!summary.to_string().contains(": won on turn"), "{summary}");
}
