//! What a report says of the circumstances of its deaths, and of how far its games came.

use std::fs;

use quaff_bots::Decision;
use quaff_lab::{Evaluation, Player, Row, Setup, Summary};
use quaff_protocol::{Action, Observation};
use serde_json::json;
use tempfile::TempDir;

use crate::eval::rows;
use crate::{drawn, sample};

/// Says that it is resting, until it is hurt.
fn idler() -> Player {
    Player::custom("idler", || {
        Box::new(|view: &Observation| {
            let is_hurt = view.hero.hp < view.hero.max_hp;
            Decision::new(
                Action::SEARCH,
                if is_hurt { "<hoping>\nfor the best" } else { "resting" },
            )
        })
    })
}

fn evaluation(player: Player, setup: Setup, seeds: &str) -> Evaluation {
    Evaluation::new(player, setup, seeds.parse().unwrap())
}

fn groups<'a>(summary: &'a Summary, key: &str) -> Vec<(&'a str, u64)> {
    summary.deaths.groups[key].iter().map(|group| (&*group.name, group.games)).collect()
}

const STARVING: &str = r#"
map = "@...."
hero = { hp = 30, max_hp = 30, nutrition = -20, inventory = [] }
monsters = [{ kind = ["jackal", "sewer rat", "newt", "kobold"] }]
"#;

#[test]
fn fainting_is_the_first_thing_told_however_many_causes_it_hides_behind() {
    let out = TempDir::new().unwrap();
    let mut run = evaluation(idler(), drawn(STARVING), "0..12");
    run.out = Some(out.path().into());
    let summary = run.run().unwrap();
    assert!(summary.causes_of_death.len() > 5, "{summary}");
    let (text, finding) = (summary.to_string(), "12 of 12 deaths came while fainting from hunger.");
    assert_eq!(text.lines().nth(2), Some(finding), "{text}");
    assert!(text.contains("12  <hoping> for the best"), "{text}");
    assert_eq!(groups(&summary, "earlier_note"), [("resting", 12)]);
    assert!(!summary.deaths.groups.contains_key("branch"));

    let rows = rows(out.path());
    let died_of = |words: &str| rows.iter().filter(|row| row.cause.contains(words)).count() as u64;
    assert!(groups(&summary, "killer").len() < summary.causes_of_death.len());
    for (killer, games) in groups(&summary, "killer") {
        assert_eq!(games, died_of(killer), "{killer}");
    }
    let fainted = ("fainted from hunger", died_of("while unconscious"));
    assert!(groups(&summary, "helplessness").contains(&fainted), "{text}");

    let page = fs::read_to_string(out.path().join("report.html")).unwrap();
    assert!(page.find(finding).unwrap() < page.find("win rate").unwrap());
    assert!(page.contains("&#60;hoping&#62;") && !page.contains("<hoping"));
    let hunger = page.split("id=\"hunger\"").nth(1).unwrap().split("</section>").next().unwrap();
    for seed in 0..12 {
        let link = format!("replays/{seed}.html");
        assert!(hunger.contains(&link) && out.path().join(link).is_file(), "{hunger}");
    }
    let table = fs::read_to_string(out.path().join("games.csv")).unwrap();
    assert!(table.contains(",level,deepest,progression,branch,circumstances.hunger,"), "{table}");
    assert_eq!(table.matches(",1,1,0.0,,fainting,").count(), 12, "{table}");
}

/// A hero who is killed while unable to move, with this in the pack.
fn doomed(engine: &str, item: &str) -> Option<Row> {
    let setup = drawn(&format!(
        "map = '@.'\nlevel.depth = 6\nmonsters = [{{ kind = 'soldier ant' }}]\n\
         hero = {{ hp = 5, level = 2, conditions = {{ paralyzed = 50 }}, inventory = [{item}] }}"
    ));
    let setup = setup.on_engine(engine).unwrap();
    if let Err(error) = setup.check_engine() {
        assert!(std::env::var_os("CI").is_none(), "{error}");
        println!("LEFT OUT: {error}");
        return None;
    }
    Some(evaluation(idler(), setup, "0..1").play(0).unwrap().row)
}

#[test]
fn both_engines_tell_the_same_circumstances_from_what_the_hero_knew() {
    for (engine, branch) in [("quaff", None), ("nethack", Some("main"))] {
        for (item, healing) in [
            ("'potion of extra healing'", "a known healing potion"),
            ("'unidentified potion of extra healing'", "only unidentified potions"),
            ("'potion of speed'", "none"),
        ] {
            let Some(mut row) = doomed(engine, item) else { continue };
            row.circumstances.retain(|key, _| !key.ends_with("note"));
            let mut expected = json!({
                "hunger": "not hungry", "helplessness": "paralyzed", "healing": healing,
                "killer": "soldier ant", "level_against_depth": "3 or more below",
            });
            if let Some(branch) = branch {
                expected["branch"] = branch.into();
            }
            assert_eq!(json!(row.circumstances), expected, "{engine}: {row:?}");
            assert_eq!(
                (row.level, row.deepest, row.progression),
                (Some(2), Some(6), Some(0.035429))
            );
            assert_eq!(json!(row.branch), json!(branch));
        }
    }
}

#[test]
fn progression_counts_the_deepest_level_and_not_the_last() {
    let climber = Player::custom("climber", || {
        let mut actions = ["ascend", "quit"].into_iter();
        Box::new(move |_: &Observation| {
            Decision::from(
                serde_json::from_value::<Action>(json!({ "type": actions.next() })).unwrap(),
            )
        })
    });
    let summary = evaluation(climber, drawn("level.depth = 10"), "0..1").run().unwrap();
    let row = &summary.worst[0].row;
    assert_eq!((row.depth, row.deepest, row.progression), (9, Some(10), Some(0.125586)), "{row:?}");
    assert_eq!((summary.mean_level, summary.mean_progression), (Some(1.0), Some(0.125586)));
    assert!(row.circumstances.is_empty() && summary.deaths.groups.is_empty());

    let mut overrides = quaff_lab::Overrides::default();
    overrides.max_steps = Some(600);
    let dungeon = Setup::built_in("dungeon").unwrap().with(overrides).unwrap();
    let row = evaluation(sample("explorer"), dungeon, "0..1").play(0).unwrap().row;
    assert!(
        row.depth > 1 && row.deepest >= Some(row.depth) && row.progression > Some(0.0),
        "{row:?}"
    );
}
