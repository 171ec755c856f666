//! The sample bots.

use quaff::LocalSession;
use quaff_bots::{Bot, Decision, Session, Strategist, play, play_watched, samples};
use quaff_catalog::{ItemClass, Named, Role};
use quaff_protocol::{Action, Ending, Scenario, Start};
use quaff_tests::played;
use serde_json::{Value, json};

const SEEDS: u64 = 500;

fn win_rate(bot: fn() -> Strategist, scenario: &str) -> u64 {
    let wins = |seed: &u64| {
        let session = played(bot(), &Start::new(scenario, *seed));
        session.observation().outcome.as_ref().unwrap().ending == Ending::Won
    };
    100 * (0..SEEDS).filter(wins).count() as u64 / SEEDS
}

#[test]
fn each_specialist_beats_the_explorer_by_30_points() {
    let specialists: [(fn() -> Strategist, _); 2] =
        [(samples::medic, "emergency-healing"), (samples::paralyzer, "paralysis-ambush")];
    for (specialist, scenario) in specialists {
        let (theirs, explorers) =
            (win_rate(specialist, scenario), win_rate(samples::explorer, scenario));
        println!("{scenario}: the specialist wins {theirs}%, the explorer {explorers}%");
        assert!(theirs >= explorers + 30);
    }
}

#[test]
fn every_bot_plays_every_role_to_an_end_and_gives_its_reasons() {
    for (sample, &role) in
        samples::ALL.iter().flat_map(|bot| Role::ALL.iter().map(move |role| (bot, role)))
    {
        for seed in 0..3 {
            let mut start = Start::new("dungeon", seed);
            start.role = Some(role);
            let mut session = LocalSession::start(&start).unwrap();
            let outcome = play_watched(&mut (sample.build)(), &mut session, |decision, _| {
                assert!(decision.note.as_ref().is_some_and(|note| !note.is_empty()));
            });
            assert_ne!(outcome.unwrap().ending, Ending::Truncated, "{} {role} {seed}", sample.name);
        }
    }
}

#[test]
fn the_explorer_never_uses_a_potion() {
    for (scenario, seed) in ["emergency-healing", "paralysis-ambush"]
        .into_iter()
        .flat_map(|s| (0..50).map(move |n| (s, n)))
    {
        let potions = |session: &LocalSession| {
            let pack = session.observation().inventory.iter();
            pack.filter(|item| item.class == ItemClass::Potion).copied().collect::<Vec<_>>()
        };
        let start = Start::new(scenario, seed);
        assert_eq!(
            potions(&played(samples::explorer(), &start)),
            potions(&LocalSession::start(&start).unwrap())
        );
    }
}

fn scene(scenario: Value) -> LocalSession {
    LocalSession::start(&Start::new(&Scenario::from_json(&scenario).unwrap(), 0)).unwrap()
}

#[test]
fn the_explorer_gets_past_locks_secrets_and_water_to_the_stairs() {
    let map = "-----     -----\n|@..X##H##S.}>|\n-----     |...|\n          -----";
    let goal = json!({ "type": "reach_depth", "depth": 2 });
    let mut session = scene(json!({ "map": map, "goal": goal, "hero": { "nutrition": 5000 } }));
    assert_eq!(play(&mut samples::explorer(), &mut session).unwrap().ending, Ending::Won);
}

#[test]
fn the_medic_goes_by_the_threat_and_not_by_its_hp_alone() {
    let drinks = |hp: u32, kind: &str, x: u32| {
        let hero = json!({ "hp": hp, "max_hp": 100, "inventory": ["potion of extra healing"] });
        let session = scene(
            json!({ "map": "@......", "hero": hero, "monsters": [{ "kind": kind, "at": [x, 0] }] }),
        );
        matches!(samples::medic().decide(&session).action, Action::Quaff { .. })
    };
    assert!(!drinks(5, "newt", 1));
    assert!(drinks(2, "newt", 1));
    assert!(drinks(25, "tiger", 1));
    assert!(!drinks(25, "tiger", 2));
    assert!(drinks(10, "warhorse", 2), "it can step and kick in one turn");
}

#[test]
fn the_paralyzer_minds_range_dexterity_vapors_and_free_action() {
    let first_action = |x: u32, dex: u32, strength: u32, ring: &str| {
        let inventory = json!(["long sword (wielded)", "3 potions of paralysis", ring]);
        let hero = json!({ "inventory": inventory, "attributes": { "dex": dex, "str": strength } });
        let monsters = json!([{ "kind": "tiger", "at": [x, 0] }]);
        let Decision { action, .. } = samples::paralyzer()
            .decide(&scene(json!({ "map": "@............", "hero": hero, "monsters": monsters })));
        json!(action)["type"].as_str().unwrap().to_owned()
    };
    assert_eq!(first_action(4, 16, 16, "apple"), "throw");
    assert_eq!(first_action(4, 16, 6, "apple"), "wait");
    assert_eq!(first_action(4, 5, 16, "apple"), "wield");
    assert_eq!(first_action(1, 16, 16, "apple"), "wield");
    assert_eq!(first_action(1, 16, 16, "ring of free action (worn)"), "throw");
    assert_eq!(first_action(9, 16, 16, "ring of free action"), "wear");
}

#[test]
fn a_bot_can_take_over_in_the_middle_of_a_game() {
    let mut session = LocalSession::start(&Start::new("dungeon", 2)).unwrap();
    let mut first = samples::explorer();
    while session.step() < 50 {
        session.act(&first.decide(&session)).unwrap();
    }
    assert_ne!(play(&mut samples::medic(), &mut session).unwrap().ending, Ending::Truncated);
}

/// The types of the actions that a bot takes in a whole game.
fn actions_of(mut bot: Strategist, scenario: Value) -> Vec<String> {
    let mut types = Vec::new();
    let note = |decision: &Decision, _: &_| {
        types.push(json!(decision.action)["type"].as_str().unwrap().to_owned())
    };
    play_watched(&mut bot, &mut scene(scenario), note).unwrap();
    types
}

#[test]
fn the_paralyzer_lines_up_on_a_sleeper_and_throws() {
    let hero = json!({ "attributes": { "dex": 18 }, "inventory": ["long sword (wielded)", "7 potions of paralysis"] });
    let troll = json!({ "kind": "troll", "at": [9, 1], "conditions": ["asleep"] });
    let scenario = json!({ "map": "@.........\n..........", "hero": hero, "monsters": [troll], "goal": { "type": "kill_all" } });
    let actions = actions_of(samples::paralyzer(), scenario);
    assert_eq!(actions.iter().find(|action| *action != "move").unwrap(), "throw");
}

#[test]
fn a_monster_in_the_way_is_not_touched_if_that_would_be_deadly() {
    let blocked_by = |kind: &str| {
        let monster = json!({ "kind": kind, "at": [1, 0], "conditions": { "immobile": 127 } });
        let hero = json!({ "inventory": ["500 +5 darts"] });
        let scenario =
            json!({ "map": "@####>", "hero": hero, "monsters": [monster], "max_steps": 60 });
        actions_of(samples::explorer(), scenario)
    };
    assert_eq!(blocked_by("shopkeeper"), ["wait"; 60]);
    assert_eq!(blocked_by("floating eye")[0], "throw");
}
