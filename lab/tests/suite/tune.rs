//! Searches for optima that are planted in a bot whose games take one step.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use quaff_bots::{Bot, Decision, Session};
use quaff_lab::{Error, Evaluation, Player, Tuned, Tuning};
use quaff_protocol::Action;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::{drawn, healing, jobs, sample};

const ONE_TURN: &str = "map = \"@.\"\ngoal = { type = \"survive\", turns = 1 }";

type Values = Map<String, Value>;
type Chance = fn(&Values) -> f64;
/// The values and the `bot_seed` of each game.
type Log = Arc<Mutex<Vec<(Values, u64)>>>;

/// Wins with the given chance, and crashes if that is below 0. In half of the games its luck is
/// the seed's, and in the others it depends on the values too.
struct Gambler {
    values: Values,
    chance: Chance,
    log: Log,
}

impl Bot for Gambler {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        let (seed, chance) = (u64::from(session.bot_seed()), (self.chance)(&self.values));
        self.log.lock().unwrap().push((self.values.clone(), seed));
        assert!(chance >= 0.0, "no such value");
        let own = if seed % 2 == 0 { json!(self.values) } else { Value::Null };
        let hash = Sha256::digest(format!("{seed} {own}"));
        let roll = f64::from(u16::from_le_bytes([hash[0], hash[1]])) / 65536.0;
        let mut decision = Decision::from(if roll < chance { Action::WAIT } else { Action::Quit });
        decision.counters = serde_json::from_value(json!({ "cost": 2.0 - chance })).unwrap();
        decision
    }
}

fn planted(chance: Chance, parameters: &[&str], budget: u64) -> (Tuning, Log) {
    let log = Log::default();
    let shared = log.clone();
    let build = move |values: &Values| {
        let (values, log) = (values.clone(), shared.clone());
        Player::custom(json!(values).to_string(), move || {
            Box::new(Gambler { values: values.clone(), chance, log: log.clone() })
        })
    };
    let mut tuning = Tuning::custom("gambler", build, parameters.to_vec(), drawn(ONE_TURN));
    (tuning.budget, tuning.conduct) = (budget, jobs(1));
    (tuning, log)
}

fn bell(values: &Values, name: &str, top: f64, width: f64) -> f64 {
    (-((values[name].as_f64().unwrap() - top) / width).powi(2) / 2.0).exp()
}

fn hill(values: &Values) -> f64 {
    0.2 + 0.6 * bell(values, "x", 0.63, 0.15)
}

fn mixed(values: &Values) -> f64 {
    let style = if values["style"] == "shy" { 1.0 } else { 0.7 };
    0.2 + 0.6 * bell(values, "x", 0.27, 0.25) * bell(values, "n", 14.0, 6.0) * style
}

const MIXED: [&str; 3] = ["x=0..1", "n=1..20", "style=bold,shy,wary"];

fn files(folder: &Path) -> Vec<(String, String)> {
    let rounds = fs::read_dir(folder.join("rounds")).unwrap();
    let paths = fs::read_dir(folder).unwrap().chain(rounds).map(|entry| entry.unwrap().path());
    let mut files = Vec::from_iter(paths.filter(|path| path.is_file()).map(|path| {
        (path.file_name().unwrap().display().to_string(), fs::read_to_string(&path).unwrap())
    }));
    files.sort();
    files
}

#[test]
fn it_finds_a_planted_optimum_and_confirms_it_on_seeds_that_the_search_never_had() {
    let (tuning, log) = planted(hill, &["x=0..1"], 1000);
    let tuned = tuning.run().unwrap();
    assert!((tuned.best["x"].as_f64().unwrap() - 0.63).abs() < 0.12, "{tuned}");
    assert!((tuned.interval[0]..tuned.interval[1]).contains(&hill(&tuned.best)), "{tuned}");

    let log = log.lock().unwrap();
    assert_eq!((log.len(), tuned.games), (1000, 1000));
    let confirmation = &json!(tuned)["confirmation"];
    let (search, fresh) = log.split_at(1000 - confirmation["games"].as_u64().unwrap() as usize);
    let sharing = |seed: u64| search.iter().filter(|game| game.1 == seed).count();
    assert!(fresh.len() >= 250);
    assert!(fresh.iter().all(|(values, seed)| *values == tuned.best && sharing(*seed) == 0));
    assert!(search.iter().all(|(_, seed)| sharing(*seed) > 1));

    let (values, log) = (tuned.best.clone(), Log::default());
    let best = Player::custom("best", move || {
        Box::new(Gambler { values: values.clone(), chance: hill, log: log.clone() })
    });
    let seeds = confirmation["seeds"].as_str().unwrap().parse().unwrap();
    let summary = Evaluation::new(best, drawn(ONE_TURN), seeds).run().unwrap();
    assert_eq!((summary.win_rate, summary.win_rate_interval), (tuned.mean, tuned.interval));
}

#[test]
fn it_searches_numbers_and_choices_together_for_the_least_of_a_counter() {
    let (mut tuning, _) = planted(mixed, &MIXED, 600);
    tuning.metric = "min:cost".parse().unwrap();
    let tuned = tuning.run().unwrap();
    assert!(tuned.best["style"] == "shy" && tuned.best["n"].is_u64(), "{tuned}");
    assert!(mixed(&tuned.best) > 0.72, "{tuned}");
    assert!((tuned.mean - (2.0 - mixed(&tuned.best))).abs() < 1e-9);
}

#[test]
fn any_budget_is_spent_to_the_game() {
    for (parameter, budget) in [("x=0..1", 20), ("x=0..1", 97), ("x=1,2", 133), ("x=-3..3", 61)] {
        let (tuning, log) = planted(hill, &[parameter], budget);
        assert_eq!(
            (tuning.run().unwrap().games, log.lock().unwrap().len() as u64),
            (budget, budget)
        );
    }
}

#[test]
fn jobs_and_interruptions_change_no_file_and_a_larger_budget_goes_on() {
    let folders = [(); 2].map(|()| TempDir::new().unwrap());
    let run = |folder: usize, budget: u64| {
        let (mut tuning, log) = planted(hill, &["x=0..1"], budget);
        (tuning.out, tuning.conduct) = (Some(folders[folder].path().into()), jobs(1 + 2 * folder));
        let tuned = tuning.run();
        tuned.map(|tuned| (tuned, log.lock().unwrap().len() as u64))
    };
    run(0, 160).unwrap();
    run(1, 160).unwrap();
    let whole = files(folders[0].path());
    assert_eq!(files(folders[1].path()), whole);

    let round = |number: u32| folders[1].path().join(format!("rounds/{number}.jsonl"));
    (3..10).for_each(|number| _ = fs::remove_file(round(number)));
    let text = fs::read(round(2)).unwrap();
    fs::write(round(2), &text[..text.len() - 300]).unwrap();
    let (tuned, played) = run(1, 160).unwrap();
    assert!(tuned.resumed > 60 && tuned.resumed + played == 160);
    assert_eq!(files(folders[1].path()), whole);

    assert_eq!(run(1, 160).unwrap().1, 0);
    let (more, played) = run(1, 161).unwrap();
    assert_eq!((played, &more.best), (1, &tuned.best));
    let (more, played) = run(1, 300).unwrap();
    assert_eq!((played, more.games), (139, 300));
    let count = |tuned: &Tuned, pointer: &str| json!(tuned).pointer(pointer).unwrap().as_u64();
    assert!(count(&more, "/rounds") > count(&tuned, "/rounds"));
    assert!(count(&more, "/confirmation/games") >= Some(75));
    assert!(run(1, 299).unwrap_err().to_string().contains("a larger --budget"));
}

#[test]
fn another_question_is_refused_by_name_and_a_broken_bot_replaces_nothing() {
    let folder = TempDir::new().unwrap();
    let (mut tuning, _) = planted(hill, &["x=0..1"], 20);
    tuning.out = Some(folder.path().into());
    tuning.run().unwrap();
    let before = files(folder.path());
    type Change = fn(&mut Tuning);
    let changes: [(Change, &str); 6] = [
        (|it| it.parameters = vec!["x=0.5..1".into()], "--param is x=0.0..1.0, not x=0.5..1"),
        (|it| it.metric = "turns".parse().unwrap(), "metric is win_rate, not turns"),
        (|it| it.setup = healing(), "scenario is drawn.toml, not emergency-healing"),
        (|it| it.setup.salt = Some(vec![1]), "salt"),
        (|it| it.seeds = "5..100".parse().unwrap(), "first seed is 0, not 5"),
        (|it| (it.metric, it.fresh) = ("cots".parse().unwrap(), true), "counters are cost"),
    ];
    for (change, named) in changes {
        let mut other = tuning.clone();
        change(&mut other);
        let error = other.run().unwrap_err().to_string();
        assert!(error.contains(named), "{error}");
    }
    let (mut broken, _) = planted(|_| -1.0, &["x=0..1"], 20);
    (broken.out, broken.fresh) = (tuning.out, true);
    assert!(matches!(broken.run(), Err(Error::BrokenBot(text)) if text.contains("no such value")));
    assert_eq!(files(folder.path()), before);
}

#[test]
fn a_value_that_crashes_the_bot_is_reported_and_never_best() {
    let chance = |values: &Values| if values["x"] == "<b>" { -1.0 } else { 0.5 };
    let (mut tuning, _) = planted(chance, &["x=<b>,plain,other"], 40);
    // A game that crashed has no cost, which would be the least.
    tuning.metric = "min:cost".parse().unwrap();
    let tuned = tuning.run().unwrap();
    assert_ne!(tuned.best["x"], "<b>");
    let last = &json!(tuned)["candidates"][2];
    assert_eq!((&last["values"]["x"], &last["forfeited"]), (&json!("<b>"), &last["games"]));
    assert!(tuned.to_string().contains("x=<b>: in 10 of 10 games, crashed"), "{tuned}");
    let page = tuned.page().unwrap();
    assert!(page.contains("no such value") && page.contains("x=&#60;b&#62;: in 10 of 10"));
}

#[test]
fn a_mistaken_question_is_refused_before_any_game() {
    for (bot, parameter, named) in [
        ("exec:bot {y}", "x=1..5", "no {x}"),
        ("exec:bot {x} {y}", "x=1..5", "no --param y"),
        ("exec:bot {x}", "x", "LOW..HIGH"),
        ("medic", "treshold=0.1..0.9", "the nearest is \"threshold\""),
        ("medic", "threshold=0.5..2", "from 0 to 1, not `2`"),
        ("medic", "threshold=0.5,low", "from 0 to 1, not `low`"),
        ("medic:threshold=0.5", "threshold", "set twice"),
        ("explorer", "threshold", "no parameters"),
    ] {
        let error = Tuning::new(sample(bot), [parameter], healing()).run().unwrap_err().to_string();
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn each_parameter_of_a_sample_changes_its_play_unless_it_has_its_default() {
    let scene = drawn(
        r#"map = "@........."
        max_steps = 60
        hero = { level = 5, hp = [8, 45], max_hp = 80, inventory = ["potion of extra healing"] }
        monsters = [{ kind = ["newt", "ogre"], within = [[1, 0], [1, 0]] }]
        goal = { type = "survive", turns = 600 }"#,
    );
    let rows = |bot: &str| {
        let evaluation = Evaluation::new(sample(bot), scene.clone(), "0..1".parse().unwrap());
        Vec::from_iter((0..12).map(|seed| evaluation.play(seed).unwrap().row))
    };
    for bot in
        quaff_bots::samples::ALL.iter().filter(|bot| ["medic", "survivor"].contains(&bot.name))
    {
        let usual = rows(bot.name);
        for parameter in bot.parameters {
            let with = |value: f64| rows(&format!("{}:{}={value}", bot.name, parameter.name));
            assert_eq!(with(parameter.default), usual);
            assert!(parameter.range.iter().any(|&end| with(end) != usual), "{}", parameter.name);
        }
    }
}

/// The figures of docs/tuning.md.
#[test]
#[ignore = "it makes hundreds of searches"]
fn over_many_searches_it_comes_near_and_only_the_confirmed_mean_is_unbiased() {
    const SEARCHES: u64 = 200;
    let cases: [(&str, Chance, &[&str], u64, f64); 4] = [
        ("hill", hill, &["x=0..1"], 200, 0.8),
        ("hill", hill, &["x=0..1"], 1000, 0.8),
        ("mixed", mixed, &MIXED, 2000, 0.8),
        ("flat", |_| 0.5, &["x=0..1"], 1000, 0.5),
    ];
    for (name, chance, parameters, budget, top) in cases {
        let all = Vec::from_iter((0..SEARCHES).map(|search| {
            let (mut tuning, _) = planted(chance, parameters, budget);
            tuning.seeds =
                format!("{}..{}", search * budget, (search + 1) * budget).parse().unwrap();
            tuning.run().unwrap()
        }));
        let mean_and_error = |figure: &dyn Fn(&Tuned) -> f64| {
            let mean = all.iter().map(figure).sum::<f64>() / SEARCHES as f64;
            let squares: f64 = all.iter().map(|it| (figure(it) - mean).powi(2)).sum();
            [100.0 * mean, 100.0 * squares.sqrt() / SEARCHES as f64]
        };
        let mut losses = Vec::from_iter(all.iter().map(|it| 100.0 * (top - chance(&it.best))));
        losses.sort_by(f64::total_cmp);
        let [median, ninth] = [5, 9].map(|tenths| losses[losses.len() * tenths / 10]);
        let confirmed = mean_and_error(&|it| it.mean - chance(&it.best));
        let searched = mean_and_error(&|it| it.search_mean - chance(&it.best));
        let holds = |it: &&Tuned| (it.interval[0]..=it.interval[1]).contains(&chance(&it.best));
        let held = all.iter().filter(holds).count();
        println!(
            "{name}, {budget} games: points lost {median:.1} (median), {ninth:.1} (9 in 10); bias \
             confirmed {confirmed:+.1?}, in search {searched:+.1?}; held in {held} of {SEARCHES}"
        );
        assert!(confirmed[0].abs() < 3.0 * confirmed[1] && searched[0] > 3.0 * searched[1]);
    }
}

#[test]
fn a_wide_top_is_pointed_out_and_a_sharp_one_is_not() {
    let is_told = |chance: Chance| {
        let tuned = planted(chance, &["x=0..1"], 600).0.run().unwrap();
        tuned.to_string().contains("could not tell x=")
    };
    assert!(is_told(|_| 0.5));
    assert!(!is_told(|values| 0.1 + 0.8 * bell(values, "x", 0.6, 0.1)));
}
