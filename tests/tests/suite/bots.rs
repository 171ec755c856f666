//! The sample bots. They were tuned on seeds below 1,000, so the targets are tested on others.

use quaff::LocalSession;
use quaff_bots::protocol::scenario::BUILT_IN;
use quaff_bots::{
    Bot, Decision, Session, Situation, Strategist, Strategy, play, play_watched, samples,
};
use quaff_catalog::{ItemClass, Named, Role, Terrain};
use quaff_protocol::{Action, Ending, Scenario, Start};
use quaff_tests::{has_nethack, played, recording_of};
use serde_json::{Value, json};

const UNTUNED: u64 = 10_000;

fn bot(name: &str) -> Box<dyn Bot> {
    (samples::ALL.iter().find(|sample| sample.name == name).unwrap().build)()
}

fn ending(name: &str, start: &Start) -> Ending {
    played(bot(name), start).observation().outcome.as_ref().unwrap().ending
}

fn wins(name: &str, scenario: &Scenario, games: u64) -> u64 {
    let is_won = |seed: &u64| ending(name, &Start::new(scenario, *seed)) == Ending::Won;
    (UNTUNED..UNTUNED + games).filter(is_won).count() as u64
}

#[test]
fn each_specialist_beats_the_explorer_by_30_points() {
    const GAMES: u64 = 40;
    for (specialist, scenarios) in [
        ("medic", &["emergency-healing", "milky-healing", "pestilence"][..]),
        ("paralyzer", &["paralysis-ambush", "paralysis-thrower", "paralyze-the-boss"]),
        ("levitator", &["lava-crossing", "plane-of-air", "forced-levitation"]),
        ("nurse-dancer", &["nurse-dance", "nurse-tins", "scalpel-nurse"]),
        ("alchemist", &["alchemy-lab", "price-id"]),
    ] {
        for name in scenarios {
            let scenario = Scenario::built_in(name).unwrap();
            let [theirs, explorers] =
                [specialist, "explorer"].map(|bot| 100 * wins(bot, &scenario, GAMES) / GAMES);
            assert!(theirs >= explorers + 30, "{name}: {theirs}% against {explorers}%");
        }
    }
}

#[test]
fn the_specialists_use_their_skills_in_the_real_game() {
    if !has_nethack() {
        return;
    }
    for (specialist, scenario, skill) in [
        ("medic", "emergency-healing", "quaff"),
        ("paralyzer", "paralysis-thrower", "throw"),
        ("levitator", "lava-crossing", "quaff"),
        ("nurse-dancer", "nurse-dance", "take_off"),
        ("nurse-dancer", "nurse-tins", "apply"),
        ("alchemist", "alchemy-lab", "dip"),
    ] {
        let wins_by_it = |seed| {
            let mut start = Start::new(scenario, seed);
            start.engine = Some("nethack".into());
            let (mut session, mut is_used) = (LocalSession::start(&start).unwrap(), false);
            let watch =
                |decision: &Decision, _: &_| is_used |= json!(decision.action)["type"] == skill;
            let outcome = play_watched(&mut bot(specialist), &mut session, watch).unwrap();
            outcome.ending == Ending::Won && is_used
        };
        assert!((UNTUNED..UNTUNED + 10).any(wins_by_it), "{specialist} in {scenario}");
    }
}

#[test]
fn the_adventurer_plays_every_role_of_the_real_game_with_notes_and_marks_and_repeats_itself() {
    if !has_nethack() {
        return;
    }
    let play_as = |role: Role| {
        let mut start = Start::new("dungeon", UNTUNED);
        (start.engine, start.role) = (Some("nethack".into()), Some(role));
        let mut session = LocalSession::start(&start).unwrap().without_forks();
        let (mut bot, mut actions) = (samples::adventurer(), Vec::new());
        while actions.len() < 150 && session.observation().outcome.is_none() {
            let decision = bot.decide(&session);
            assert!(decision.note.is_some() && !decision.marks.is_empty(), "{decision:?}");
            assert!(!matches!(decision.action, Action::Keys { .. } | Action::Quit), "{decision:?}");
            session.act(&decision).unwrap();
            actions.push(decision.action);
        }
        assert!(session.observation().turn as usize > actions.len() / 2, "{role} is stuck");
        actions
    };
    let games = Vec::from_iter(Role::IN_ANY_GAME.iter().map(|&role| play_as(role)));
    assert_eq!(games[0], play_as(Role::IN_ANY_GAME[0]));
}

#[test]
fn the_adventurer_heals_paralyzes_levitates_and_visits_nurses_in_the_real_game() {
    if !has_nethack() {
        return;
    }
    for scenario in ["emergency-healing", "paralysis-thrower", "lava-crossing", "nurse-dance"] {
        let is_won = |seed: &u64| {
            let mut start = Start::new(scenario, *seed);
            start.engine = Some("nethack".into());
            ending("adventurer", &start) == Ending::Won
        };
        assert!((UNTUNED..UNTUNED + 6).filter(is_won).count() >= 4, "{scenario}");
    }
}

#[test]
fn gold_can_be_dropped_only_in_a_whole_game_and_only_if_there_is_some() {
    let drop = |rules: &str, inventory: &str, count: Option<u32>| {
        let mut session =
            scene(json!({ "map": "@.", "rules": rules, "hero": { "inventory": [inventory] } }));
        let action = serde_json::from_value::<Action>(
            json!({ "type": "drop", "item": "$", "count": count }),
        );
        session.act(&action.unwrap().into()).ok().map(|()| session.observation().hero.gold)
    };
    assert_eq!(
        [None, Some(12), Some(31)].map(|count| drop("faithful", "30 gold", count)),
        [Some(0), Some(18), None]
    );
    assert_eq!([drop("faithful", "apple", None), drop("wiki", "30 gold", None)], [None; 2]);
}

#[test]
fn the_survivor_reaches_a_mean_depth_of_8() {
    let depth =
        |seed| played(samples::survivor(), &Start::new("dungeon", seed)).observation().depth;
    let total: u64 = (UNTUNED..UNTUNED + 12).map(|seed| u64::from(depth(seed))).sum();
    assert!(total >= 8 * 12, "{total} levels in 12 games");
}

#[test]
fn looking_ahead_wins_fights_that_the_survivor_loses() {
    let scenario = Scenario::built_in("nurse-tins").unwrap();
    let [plain, searching] = ["survivor", "lookahead"].map(|bot| wins(bot, &scenario, 20));
    assert!(searching > plain, "{searching} wins against {plain}");
}

#[test]
fn without_forks_the_lookahead_is_the_survivor() {
    for seed in 0..5 {
        let start = Start::new("nurse-tins", seed);
        let mut session = LocalSession::start(&start).unwrap().without_forks();
        play(&mut samples::lookahead(), &mut session).unwrap();
        assert_eq!(
            recording_of(&mut session),
            recording_of(&mut played(samples::survivor(), &start))
        );
    }
}

/// Plays a game in which no action may be refused, and each must come with a reason.
fn assert_plays_to_an_end(name: &str, start: &Start) {
    let (mut bot, mut session) = (bot(name), LocalSession::start(start).unwrap().without_forks());
    while session.observation().outcome.is_none() {
        let decision = bot.decide(&session);
        assert!(decision.note.as_ref().is_some_and(|note| !note.is_empty()));
        session.act(&decision).unwrap_or_else(|error| panic!("{name}: {decision:?}: {error}"));
    }
    let outcome = session.observation().outcome.as_ref().unwrap();
    assert_ne!(outcome.ending, Ending::Truncated, "{name} in {:?}", start.scenario);
}

#[test]
fn every_bot_plays_every_scenario_and_every_role_to_an_end() {
    for (sample, &role) in samples::ALL.iter().zip(Role::ALL.iter().cycle()) {
        for (name, _) in BUILT_IN {
            let mut start = Start::new(*name, UNTUNED);
            start.role = (*name == "dungeon").then_some(role);
            assert_plays_to_an_end(sample.name, &start);
        }
    }
}

#[test]
fn the_random_bot_draws_from_the_legal_actions_and_repeats_itself() {
    let mut start = Start::new("dungeon", 1);
    start.legal_actions = Some(true);
    let mut session = LocalSession::start(&start).unwrap();
    let mut random = samples::random();
    while session.observation().outcome.is_none() && session.step() < 100 {
        let decision = random.decide(&session);
        assert!(session.observation().legal_actions.as_ref().unwrap().contains(&decision.action));
        assert_eq!(decision, samples::random().decide(&session));
        session.act(&decision).unwrap();
    }
}

#[test]
fn the_chart_keeps_up_with_the_map() {
    struct Spy;
    impl Strategy for Spy {
        fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
            let chart = situation.navigator.chart();
            for (pos, terrain) in situation.view.map.iter() {
                assert_eq!(chart.known.contains(pos), terrain != Terrain::Unexplored);
                assert_eq!(chart.land.contains(pos), terrain.is_land());
            }
            None
        }
    }
    let mut start = Start::new("dungeon", 3);
    start.max_steps = Some(600);
    played(samples::survivor().first(Spy), &start);
}

/// Other layouts, roles, goals and packs than those of the built-in scenarios.
#[test]
fn the_specialists_and_the_survivor_do_not_need_the_built_in_scenarios() {
    let hall = "------------\n|@.........|\n|..........|\n|..........|\n------------";
    let moat = "|.@......|\n|LLLLLLLL|\n|LLLLLLLL|\n|LLLLLLLL|\n|......>.|";
    let far = |kind: &str, count: u32| json!([{ "kind": kind, "count": count, "within": [[7, 1], [10, 3]] }]);
    let down = json!({ "type": "reach_depth", "depth": 2 });
    let unknown = ["unidentified cursed potion of levitation", "unidentified potion of levitation"];
    let boots = json!([{ "item": "levitation boots", "at": [8, 0] }]);
    let layers = ["plate mail (worn)", "cloak of protection (worn)", "ring of conflict (worn)"];
    let bench = ["2 potions of extra healing", "6 potions of gain energy", "holy water"];
    for (specialist, scenario) in [
        (
            "levitator",
            json!({
                "map": moat, "level": { "lit": false }, "goal": down, "world": { "bottle_occupants": false },
                "hero": { "role": "wizard", "level": 4, "inventory": unknown },
            }),
        ),
        (
            "levitator",
            json!({
                "map": moat, "goal": down, "objects": boots, "hero": { "inventory": ["high boots (worn)"] },
            }),
        ),
        (
            "levitator",
            json!({
                "map": moat, "goal": { "type": "survive", "turns": 100 },
                "hero": { "inventory": ["ring of levitation"] },
                "monsters": [{ "kind": "minotaur", "at": [8, 0] }],
            }),
        ),
        (
            "nurse-dancer",
            json!({
                "map": hall, "goal": { "type": "max_hp", "at_least": 48 }, "monsters": far("nurse", 3),
                "hero": { "level": 8, "max_hp": 40, "inventory": layers },
            }),
        ),
        (
            "medic",
            json!({
                "map": hall, "goal": { "type": "kill_all" }, "monsters": far("hill orc", 3),
                "world": { "regeneration": false },
                "hero": { "level": 5, "hp": 6, "max_hp": 45,
                    "inventory": ["mace (wielded)", "4 unidentified potions of extra healing"] },
            }),
        ),
        (
            "paralyzer",
            json!({
                "map": hall, "goal": { "type": "survive", "turns": 25 }, "monsters": far("minotaur", 1),
                "hero": { "level": 6, "attributes": { "dex": 18 }, "inventory": ["9 potions of paralysis"] },
            }),
        ),
        (
            "alchemist",
            json!({
                "map": hall, "goal": { "type": "max_hp", "at_least": 55 },
                "hero": { "level": 4, "max_hp": 30, "inventory": bench },
            }),
        ),
    ] {
        let parsed = Scenario::from_json(&scenario).unwrap();
        for name in [specialist, "survivor"] {
            assert!(wins(name, &parsed, 10) >= 6, "{name} in {scenario}");
        }
    }
}

#[test]
fn a_bot_with_nothing_left_to_try_quits() {
    let cell =
        json!({ "map": "@.", "goal": { "type": "reach_depth", "depth": 2 }, "max_steps": 200 });
    let start = Start::new(&Scenario::from_json(&cell).unwrap(), 0);
    samples::ALL.iter().for_each(|sample| assert_eq!(ending(sample.name, &start), Ending::Quit));
}

#[test]
fn the_levitator_leaves_a_cursed_potion_alone_and_lands_at_will_on_the_stairs() {
    let types = |inventory: &str, river: usize| {
        let map = format!("@{}>", "L".repeat(river));
        let (hero, goal) =
            (json!({ "inventory": [inventory] }), json!({ "type": "reach_depth", "depth": 2 }));
        actions_of(
            samples::levitator(),
            json!({ "map": map, "hero": hero, "goal": goal, "max_steps": 400 }),
        )
    };
    assert!(!types("cursed potion of levitation", 3).contains(&"quaff".into()));
    let blessed = types("blessed potion of levitation", 70);
    assert_eq!(blessed[72..], ["descend", "descend"]);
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
    assert!(drinks(25, "tiger", 2), "the fight would be lost, and a drink now costs no blow");
    assert!(!drinks(25, "jackal", 2));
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
    assert!(blocked_by("shopkeeper").iter().all(|action| action == "search" || action == "quit"));
    assert_eq!(blocked_by("floating eye")[0], "throw");
}
