use quaff_protocol::{Action, ErrorCode, TextCommand};
use serde_json::json;

use super::scene::Scene;

fn room() -> Scene {
    Scene::new(json!({
        "map": "-------\n|.....|\n|.....|\n+@...>|\n|.....|\n-------",
        "hero": { "inventory": [
            "long sword (wielded)", "3 daggers", "potion of healing", "potion of extra healing",
            "food ration", "wand of striking", "small shield (worn)", "cloak of protection",
        ] },
        "objects": [{ "item": "apple", "at": [1, 3] }],
        "monsters": [
            { "kind": "newt", "at": [2, 4], "conditions": ["asleep"] },
            { "kind": "jackal", "at": [4, 3], "conditions": ["asleep"] },
        ],
    }))
}

fn first_action(scene: &Scene, command: &str) -> Option<Action> {
    let read = TextCommand::read(command, scene.view(), &scene.session.current().task());
    read.unwrap_or_else(|error| panic!("{command}: {error}")).next_action(scene.view())
}

#[test]
fn natural_commands_mean_the_plain_ones() {
    let scene = room();
    let apple = scene.view().objects[0].id;
    let (take_apple, eat_apple) = (format!("pick_up {apple}"), format!("eat {apple}"));
    for (plain, natural) in [
        (
            "move n",
            &["north", "n", "go north", "Walk North.", "`move north`", "move n 2", "2 north"][..],
        ),
        ("move ne", &["ne", "north east", "go north-east", "run northeast"]),
        ("move e", &["right", "travel east"]),
        ("quaff c", &["drink c", "quaff healing", "drink a potion of healing", "use c"]),
        ("quaff d", &["drink the extra healing potion", "quaff d (extra healing)"]),
        ("eat e", &["eat food ration", "eat a ration"]),
        (&eat_apple, &["eat apple"]),
        (&take_apple, &["take the apple", "pick up apple", "get all"]),
        ("pick_up", &["pickup", ",", "get"]),
        ("attack se", &["attack", "kill newt", "hit the newt", "fight southeast"]),
        (
            "throw b e",
            &["throw dagger east", "throw a dagger at the jackal", "shoot daggers at jackal"],
        ),
        ("zap f e", &["zap wand at jackal", "zap f at jackal", "use wand of striking e"]),
        ("open w", &["open door", "open", "open the door to the west"]),
        ("kick w", &["kick the door"]),
        ("wear h", &["put on cloak", "equip cloak of protection"]),
        ("take_off g", &["remove shield", "take off the small shield"]),
        ("wield nothing", &["unwield"]),
        ("drop b 2", &["drop 2 daggers"]),
        ("dip b c", &["dip daggers into the potion of healing"]),
        ("engrave", &["elbereth", "write"]),
        ("search 10", &["search for 10 turns"]),
        ("descend", &[">", "down", "go down the stairs"]),
    ] {
        for command in natural {
            assert_eq!(
                first_action(&scene, command),
                Action::from_command(plain).ok(),
                "{command}"
            );
        }
    }
}

#[test]
fn what_the_plain_grammar_reads_keeps_its_meaning() {
    let scene = room();
    for command in
        ["drink", "eat", "ascend", "travel 3 3", "quaff a potion of healing", "engrave go north"]
    {
        assert_eq!(first_action(&scene, command), Some(Action::from_command(command).unwrap()));
    }
}

#[test]
fn a_refusal_says_what_would_work() {
    let mut scene = room();
    for (command, advice) in [
        ("dance", r#"unknown command "dance". You can: move n|ne|e|s|w, attack se"#),
        ("explroe", r#"the nearest is "explore""#),
        ("quaff", "quaff takes one of: c - an uncursed potion of healing; d - "),
        ("quaff e", "quaff takes one of: c - "),
        ("drink potion", "could be any of: c - "),
        ("drink a potion of speed", "no item fits"),
        ("attack jackal", "a jackal is 3 east, not next to you"),
        ("throw dagger", "throw ITEM DIR"),
        ("drop g", "first take_off g"),
        ("sw", "to the southwest there is wall"),
        ("move e 0", "a count is from 1 to 1000"),
        ("travel 70 10", "that square is unexplored"),
        ("north; east", "one command at a time"),
    ] {
        scene.is_refused(command, advice);
    }
}

#[test]
fn only_the_word_ascend_leaves_the_dungeon() {
    let mut scene = Scene::new(json!({}));
    for command in ["up", "<", "go up", "climb", "move up"] {
        scene.is_refused(command, "ascend");
    }
}

#[test]
fn look_and_help_take_no_step_and_outlive_the_hero() {
    let mut scene = room();
    scene.play("help", "run DIR");
    scene.play("inventory", "\n  c - an uncursed potion of healing\n");
    assert_eq!(scene.session.steps(), 0);
    scene.play("quit", "The game is over");
    scene.play("look", "The game is over");
    assert_eq!(scene.try_play("explore").unwrap_err().code, ErrorCode::GameOver);
}

#[test]
fn no_jumble_of_words_causes_a_panic_or_a_long_error() {
    let words = "go travel run rest throw zap dip eat drop take use attack open cast fire into at a the b \
        all door n > 0 -2147483648 2147483647 99999999999 é \u{0} ( , . ' potion jackal";
    let words = Vec::from_iter(words.split_whitespace());
    let scene = room();
    let (task, mut understood) = (scene.session.current().task(), 0);
    for number in 0..3000_usize {
        let word =
            |place: usize| words[(number * 7919 / words.len().pow(place as u32)) % words.len()];
        let command = Vec::from_iter((0..1 + number % 4).map(word)).join(" ");
        match TextCommand::read(&command, scene.view(), &task) {
            Ok(mut command) => {
                understood += usize::from(command.next_action(scene.view()).is_some())
            }
            Err(error) => assert!(error.message.len() < 1000, "{error}"),
        }
    }
    assert!(understood > 100, "{understood}");
    let far = "go to -2147483648 2147483647";
    assert!(TextCommand::read(far, scene.view(), &task).is_err());
    assert!(TextCommand::read(&"n".repeat(1 << 20), scene.view(), &task).is_err());
}
