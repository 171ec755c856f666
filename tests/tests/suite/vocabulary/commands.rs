use quaff_protocol::Action;
use serde_json::json;

#[test]
fn a_command_means_its_json_and_is_written_back() {
    for (command, action) in [
        ("quaff f", json!({ "type": "quaff", "item": "f" })),
        ("quaff F escape", json!({ "type": "quaff", "item": "F", "escape": true })),
        ("quaff f +1 long sword", json!({ "type": "quaff", "item": "f", "wish": "+1 long sword" })),
        ("  Move  North-East ", json!({ "type": "move", "dir": "ne" })),
        ("throw e e", json!({ "type": "throw", "item": "e", "dir": "e" })),
        ("travel 3 14", json!({ "type": "travel", "x": 3, "y": 14 })),
        ("travel x 3 y 14", json!({ "type": "travel", "x": 3, "y": 14 })),
        ("pick up", json!({ "type": "pick_up" })),
        ("take_off b", json!({ "type": "take_off", "item": "b" })),
        ("eat 7", json!({ "type": "eat", "object": 7 })),
        ("eat d", json!({ "type": "eat", "item": "d" })),
        ("drop a 2", json!({ "type": "drop", "item": "a", "count": 2 })),
        ("wield nothing", json!({ "type": "wield", "item": null })),
        ("dip a into here", json!({ "type": "dip", "item": "a", "into": "here" })),
        (
            "cast extra healing self",
            json!({ "type": "cast", "spell": "extra_healing", "dir": "self" }),
        ),
        ("read c identify bf", json!({ "type": "read", "item": "c", "identify": ["b", "f"] })),
        ("zap c self to 3 4", json!({ "type": "zap", "item": "c", "dir": "self", "to": [3, 4] })),
        ("engrave keep out of here", json!({ "type": "engrave", "text": "keep out of here" })),
        ("search 20", json!({ "type": "search", "count": 20 })),
    ] {
        let action = serde_json::from_value::<Action>(action).unwrap();
        assert_eq!(Action::from_command(command), Ok(action), "{command}");
        assert_eq!(Action::from_command(&action.command()), Ok(action), "{command}");
    }
}

#[test]
fn a_menu_joins_the_directions_of_one_item() {
    let legal = ["move n", "move e", "throw a n", "throw a up", "throw b n", "wait"];
    let legal = legal.map(|command| Action::from_command(command).unwrap());
    assert_eq!(Action::menu(&legal), "move n, move e, throw a n|up, throw b n, wait, travel X Y");
}

#[test]
fn a_bad_command_is_told_the_right_form() {
    for (command, hint) in [
        ("quaf f", r#"the nearest is "quaff""#),
        ("", "unknown command"),
        ("move", r#"write it as "move DIR""#),
        ("move up", "move DIR"),
        ("throw a", "throw ITEM DIR"),
        ("quit now", r#"write it as "quit""#),
        ("drop a lots", "drop ITEM [COUNT]"),
        (&"wait ".repeat(100), "at most 400 bytes"),
    ] {
        let error = Action::from_command(command).unwrap_err();
        assert!(error.contains(hint), "{command}: {error}");
    }
}
