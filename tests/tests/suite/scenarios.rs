//! Scenarios as files and on the wire.

use quaff_protocol::Scenario;
use quaff_protocol::scenario::BUILT_IN;
use quaff_tests::{Wire, validate};
use serde_json::json;

const ROOM: &str = "map = \"\"\"\n-----\n|@.}|\n-----\n\"\"\"\n";

#[test]
fn a_built_in_scenario_is_the_same_by_name_and_inline() {
    let mut wire = Wire::default();
    for (name, _) in BUILT_IN {
        let scenario = Scenario::built_in(name).unwrap();
        let inline = json!(scenario);
        validate("Scenario", &inline).unwrap();
        assert_eq!(Scenario::from_json(&inline).unwrap(), scenario);
        let [by_name, by_value] = [json!(name), inline]
            .map(|scenario| wire.send(json!({ "type": "start", "scenario": scenario, "seed": 9 })));
        assert_eq!(by_name["type"], "started");
        assert_eq!(by_name["observation"], by_value["observation"]);
    }
}

#[test]
fn spelling_and_line_endings_do_not_matter() {
    let clean = format!(
        "{ROOM}[hero]\ninventory = ['leather armor (worn)']\n[[monsters]]\nkind = 'hill_orc'\n"
    );
    let typed =
        clean.replace("leather armor", "A Leather  Armour").replace("hill_orc", "a Hill Orc");
    let saved = typed.replace('\n', "  \r\n").replacen("\"\"\"  ", "\"\"\"", 1);
    assert_eq!(Scenario::from_toml(&saved).unwrap(), Scenario::from_toml(&clean).unwrap());
}

#[test]
fn a_mistake_is_given_with_its_line_field_and_cause() {
    let cases = [
        (
            "[[monsters]]\nkind = 'nurse'\nat = [0, 1]",
            "line 8: monsters[0].at: the nurse cannot be in the vertical wall at [0, 1]",
        ),
        (
            "[[monsters]]\nkind = 'newt'\nat = [3, 1]",
            "line 8: monsters[0].at: the newt cannot be in the water at [3, 1]",
        ),
        (
            "[[monsters]]\nkind = 'newt'\nat = [1, 1]",
            "line 8: monsters[0].at: [1, 1] is taken by the hero or another monster",
        ),
        (
            "[[monsters]]\nkind = 'newt'\nat = [-1, 99]",
            "line 8: monsters[0].at: [-1, 99] is off the map",
        ),
        (
            "[[monsters]]\nkind = 'nurze'",
            r#"line 7: monsters[0].kind: unknown monster "nurze"; the nearest is "nurse""#,
        ),
        ("[[monsters]]\nat = [2, 1]", "line 6: monsters[0]: missing field `kind`"),
        ("[monsters]\nkind = 'newt'", "line 6: monsters: invalid type: map, expected a list"),
        ("[[hero]]\nhp = 3", "line 6: hero: expected one table of fields, not a list"),
        (
            "[hero]\nmaxhp = 3",
            r#"line 7: hero.maxhp: unknown field "maxhp"; the nearest is "max_hp""#,
        ),
        ("[hero]\nhp = 9\nmax_hp = 5", "line 7: hero.hp: 9 can be above max_hp, 5"),
        ("[hero]\nlevel = 31", "line 7: hero.level: 31 is not from 1 to 30"),
        ("[hero]\nattributes = { dex = 2 }", "line 7: hero.attributes.dex: 2 is not from 3 to 25"),
        ("[hero]\nform = 'nurse'", "line 7: hero.form: nothing can polymorph into nurse"),
        (
            "[hero]\ninventory = ['dagger',\n'potion of levitaton']",
            r#"line 8: hero.inventory[1]: unknown item "potion of levitaton"; the nearest is "potion_of_levitation""#,
        ),
        (
            "[hero]\ninventory = ['helmet (worn)', 'fedora (worn)']",
            "line 7: hero.inventory: more than one helm is worn",
        ),
        ("[[objects]]\nitem = 'apple'\nchance = 2", "line 8: objects[0].chance: 2 is not a chance"),
        ("[goal]\ntype = 'survive'", "line 6: goal: missing field `turns`"),
        ("[goal]\ntype = 'kill_all'\nturns = 5", r#"line 6: goal: unknown field "turns""#),
        (
            "[[objects]]\nitem = '2 daggers'\ncount = 5",
            "line 8: objects[0].count: the item phrase has a count too",
        ),
        (
            "[[monsters]]\nkind = 'newt'\nconditions = { asleep = 5 }",
            "line 8: monsters[0].conditions: asleep has no timer",
        ),
        (
            "[[monsters]]\nkind = 'newt'\ncount = [0, 2]",
            "line 6: monsters[0]: no free square is certain",
        ),
        ("[hero]\nrace = 'elf'", "line 7: hero.race: a Valkyrie is human or dwarf, not elf"),
        ("max_steps = ", "line 6: not valid TOML"),
    ];
    for (rest, expected) in cases {
        let mistake = Scenario::from_toml(&format!("{ROOM}{rest}")).unwrap_err().to_string();
        assert!(mistake.starts_with(expected), "{mistake}\nis not\n{expected}");
    }
}

#[test]
fn a_faulty_map_or_a_full_one_is_refused() {
    let mut wire = Wire::default();
    for (scenario, cause) in [
        (json!({ "map": "..." }), "either an @ in the map, or hero.at"),
        (json!({ "map": "@>", "level": { "depth": 20 } }), "no stairs down"),
        (json!({ "monsters": [{ "kind": "newt", "count": 41 }] }), "the most is 40"),
        (json!({ "map": "@@" }), "more than one '@'"),
        (json!({ "map": "@.d" }), "'d' at [2, 0] is not a map character"),
        (json!({ "map": format!("@{}", ".".repeat(80)) }), "row 0 has 81 columns"),
        (json!({ "map": format!("@{}", "\n.".repeat(21)) }), "22 rows"),
        (json!({ "map": "@.", "monsters": [{ "kind": "newt", "count": 2 }] }), "no free square"),
        (json!({ "monsters": [{ "kind": "newt", "at": [5, 5] }] }), "needs a drawn map"),
    ] {
        let reply = wire.send(json!({ "type": "start", "scenario": scenario }));
        assert_eq!(reply["code"], "bad_scenario", "{reply}");
        assert!(reply["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn each_example_scenario_can_be_played_to_its_end() {
    use quaff_bots::{play, samples};
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/scenarios"));
    let texts =
        folder.unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let play_out = |text: String| {
        let start = quaff_protocol::Start::new(&Scenario::from_toml(&text).unwrap(), 1);
        play(&mut samples::survivor(), &mut quaff_session::LocalSession::start(&start).unwrap())
            .unwrap()
    };
    assert_eq!(texts.map(play_out).count(), 6);
}
