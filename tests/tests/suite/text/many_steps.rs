use quaff_catalog::Terrain;
use quaff_protocol::Action;
use quaff_session::{Session, verify};
use serde_json::json;

use super::scene::Scene;

#[test]
fn a_run_follows_a_dark_corridor_round_its_bends_to_a_fork_and_to_its_end() {
    let mut scene = Scene::dark("@###   #\n   #   #\n   #####\n       #");
    scene.play("run east", "Stopped after 9 steps: the corridor forks, to the north and south.");
    assert_eq!(scene.place(), (7, 2));
    scene.play("run n", "the corridor ends here");
    assert_eq!(scene.place(), (7, 0));
}

#[test]
fn a_run_stops_at_what_is_notable_and_short_of_what_is_dangerous() {
    for (scenario, x, why) in [
        (json!({ "map": "@..>.." }), 3, "you reached the stairs down"),
        (json!({ "map": "@...L." }), 3, "the lava to the east is in the way"),
        (json!({ "map": "@...+." }), 3, "the closed door to the east is in the way"),
        (json!({ "map": "@.....\n--,---" }), 2, "there is a way out to the south"),
        (json!({ "map": "@.....", "objects": [{ "item": "dagger", "at": [2, 0] }] }), 2, "dagger"),
    ] {
        let mut scene = Scene::new(scenario);
        scene.play("run e", why);
        assert_eq!(scene.place().0, x, "{why}");
    }
}

#[test]
fn a_counted_move_goes_that_far_or_up_to_a_wall() {
    let mut scene = Scene::new(json!({ "map": "@......|" }));
    scene.play("move e 4", "Stopped after 4 steps: you went the whole way.");
    scene.play("go east 5 steps", "Stopped after 2 steps: the wall to the east is in the way.");
    scene.is_refused("move e 5", "to the east there is wall");
}

#[test]
fn every_walk_stops_for_a_monster_that_comes_into_view_and_never_strikes_it() {
    for command in ["run e", "move e 9", "explore"] {
        let monsters = json!([{ "kind": "lichen", "at": [6, 0], "conditions": ["asleep"] }]);
        let mut scene = Scene::new(
            json!({ "map": "@#########", "level": { "lit": false }, "monsters": monsters }),
        );
        scene.play(command, "a lichen came into view");
        scene.try_play(command).unwrap();
        assert!(scene.place().0 < 6 && scene.view().monsters.len() == 1, "{command}");
        assert!(scene.actions.len() <= 1 && scene.view().events.is_empty(), "{command}");
    }
}

#[test]
fn exploring_and_resting_stop_before_a_known_monster_can_strike() {
    for command in ["explore", "rest"] {
        let mut scene = Scene::new(json!({
            "map": "@..........+", "hero": { "hp": 5, "max_hp": 30 },
            "monsters": [{ "kind": "jackal", "at": [9, 0] }],
        }));
        scene.play(command, "a jackal is coming near");
        assert!(scene.view().hero.hp >= 5 && scene.view().monsters[0].x > scene.place().0 + 1);
    }
}

#[test]
fn exploring_finds_the_stairs_and_then_says_how_to_go_on() {
    let mut scene = Scene::dark("@###'...\n    |..>");
    scene.is_refused("travel >", "no stairs down are known on this level, so explore");
    scene.play("explore", "you found the stairs down at (7, 1)");
    scene.play("explore", "nothing is left to explore. The stairs down are at (7, 1)");
    scene.play("explore", "Stopped before the first step");
    scene.play("travel 0 0", "You are the @ at (0, 0)");
    scene.is_refused("descend", "the stairs down are at (7, 1), so first travel >");
    scene.play("go to the stairs", "now descend");
    assert_eq!(scene.view().map.at(scene.view().hero.pos()), Terrain::StairsDown);
}

#[test]
fn a_barred_way_is_told_with_the_commands_that_pass_it() {
    let traps = json!([{ "kind": "pit", "at": [3, 0], "known": true }]);
    let mut scene = Scene::new(json!({ "map": "@.....>", "traps": traps }));
    scene.is_refused(
        "travel >",
        "a trap (pit) at (3, 0) is in the way (to pass: travel 2 0, then move e)",
    );
    Scene::new(json!({ "map": "@.}}.>" })).is_refused("travel >", "water at (2, 0) is in the way");
    let mold = json!([{ "kind": "lichen", "at": [4, 0], "conditions": ["asleep"] }]);
    let mut scene = Scene::new(json!({ "map": "@.....>", "monsters": mold }));
    scene.play("travel >", "after 3 steps: a lichen at (4, 0) is in the way (to pass: attack e)");
    Scene::dark("@####").play("explore", "A dead end may hide a passage: search 15 at (4, 0)");
}

#[test]
fn whole_levels_are_explored_in_ordinary_steps_that_verify() {
    let (mut locked_doors, mut stairs) = (0, 0);
    for seed in 0..12 {
        let scenario =
            json!({ "hero": { "hp": 500, "max_hp": 500 }, "world": { "spawning": false } });
        let mut scene = Scene::new(scenario);
        scene.session = Session::new(scene.session.scenario().clone(), seed).unwrap();
        let last = (0..100).find_map(|_| {
            while scene.try_play("attack").is_ok() {}
            let text = scene.try_play("explore").unwrap();
            assert!(scene.actions.iter().all(|action| matches!(action, Action::Move { .. })));
            (text.contains("nothing is left") || text.contains("all else is")).then_some(text)
        });
        let last = last.unwrap_or_else(|| panic!("seed {seed} is never explored"));
        locked_doors += usize::from(last.contains("a locked door") && last.contains("kick"));
        stairs += usize::from(last.contains("The stairs down are at"));
        let mut recording = Vec::new();
        scene.session.write_recording(&mut recording).unwrap();
        assert_eq!(verify(&recording[..]).unwrap().steps, scene.session.steps());
    }
    assert!(locked_doors > 0 && stairs >= 6, "{locked_doors} {stairs}");
}

#[test]
fn a_rest_ends_when_the_hero_is_healed_or_cannot_be() {
    let wounded =
        |world| json!({ "map": "@.", "hero": { "hp": 10, "max_hp": 14 }, "world": world });
    let mut scene = Scene::new(wounded(json!({})));
    scene.play("rest", "your HP is full.");
    assert_eq!(scene.view().hero.hp, 14);
    scene.play("rest for 12 turns", "you rested 12 turns");
    scene.play("rest 1000", "you are now hungry");
    Scene::new(wounded(json!({ "regeneration": false }))).play("rest", "HP does not come back");
}

#[test]
fn one_command_takes_only_so_many_steps() {
    let rows = Vec::from_iter((0..7).map(|y| match y {
        0 => format!("@{}", "#".repeat(69)),
        1 | 5 => format!("{:>70}", "#"),
        3 => "#".to_owned(),
        _ => "#".repeat(70),
    }));
    Scene::dark(&rows.join("\n")).play("run e", "Stopped after 200 steps: that is the most");
}

#[test]
fn undressing_goes_from_the_outside_in_and_tells_what_is_stuck() {
    let gear = [
        "ring mail (worn)",
        "cloak of protection (worn)",
        "dagger (wielded)",
        "cursed low boots (worn)",
    ];
    let mut scene = Scene::new(json!({ "map": "@.", "hero": { "inventory": gear } }));
    scene.play("undress", "you could not remove d - a cursed");
    let taken = Vec::from_iter(scene.actions.iter().map(Action::command));
    assert_eq!(taken, ["take_off b", "take_off a", "wield nothing"]);
}

#[test]
fn a_nurse_interrupts_neither_undressing_nor_the_rest_after_it() {
    let gear = ["small shield (worn)", "dagger (wielded)"];
    let mut scene = Scene::new(json!({
        "map": "@..", "hero": { "hp": 80, "max_hp": 100, "inventory": gear },
        "monsters": [{ "kind": "nurse", "at": [1, 0] }],
        "world": { "regeneration": false, "teleport": false },
    }));
    scene.play("look", "heals you if you undress");
    scene.play("undress", "you wear no armor, and your hands are empty");
    let before = scene.view().hero.hp;
    scene.play("rest", "Stopped after");
    assert!(scene.actions.len() > 1 && scene.view().hero.hp > before);
}
