//! `quaff show`.

use std::fs::File;

use quaff_session::Replay;
use serde_json::{Value, json};

use crate::Shell;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// A shell whose file `game` is a copy of this one.
fn with_game(path: &str) -> Shell {
    let shell = Shell::new();
    std::fs::copy(format!("{ROOT}/tests/{path}"), shell.0.path().join("game")).unwrap();
    shell
}

#[test]
fn a_step_is_what_the_engine_showed_with_the_line_that_answered_it() {
    let shell = with_game("golden/dungeon.jsonl.gz");
    let mut replay = Replay::open(File::open(shell.0.path().join("game")).unwrap()).unwrap();
    for step in [0, 1, 150] {
        while replay.steps() < step {
            replay.advance().unwrap();
        }
        let seen = json!(replay.current().unwrap().observation());
        let line = replay.advance().unwrap().unwrap();
        let shown = shell.json(&format!("show game --step {step}"), "", 0);
        assert_eq!((&shown["step"], &shown["observation"]), (&json!(step), &seen));
        assert_eq!((&shown["action"], &shown["note"]), (&line["action"], &line["note"]));
        assert_eq!(shown["action_step"], line["step"]);
    }
}

#[test]
fn a_released_autopsy_names_the_step_that_shows_its_action() {
    let shell = with_game("released/1-revision-1/autopsy-recording.jsonl");
    let finding = File::open(format!("{ROOT}/tests/released/1-revision-1/autopsy.json")).unwrap();
    let finding: Value = serde_json::from_reader(finding).unwrap();
    let shown = shell.json(&format!("show game --step {}", finding["step"]), "", 0);
    assert_eq!(shown["action"], finding["played"]["action"]);
    assert_eq!(shown["observation"]["hero"]["hp"], finding["hp"]);

    let last = shell.json("show game", "", 0);
    assert_eq!((&last["step"], &last["action"]), (&finding["death_step"], &Value::Null));
    let [_, error] = shell.run("show game --step 99999", "", 2);
    assert!(error.contains(&format!("has steps 0 to {}\n", last["step"])), "{error}");
    assert!(shell.run("show game --html game", "", 2)[1].contains("it is a recording"));
    shell.run("show game --step 1 --html page.html", "", 0);
    assert!(shell.read("page.html").contains(r#""step":"1""#));
}

#[test]
fn an_edited_or_broken_file_is_shown_as_far_as_it_makes_sense() {
    let shell = with_game("released/1-revision-1/recording.jsonl");
    let lines: Vec<Value> = shell.read("game").lines().map(|line| line.parse().unwrap()).collect();
    let show = |changes: Value, step: u32, status| {
        let mut second = lines[2].clone();
        second.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        shell.write("edited", &format!("{}\n{}\n{second}\n{{\"ty", lines[0], lines[1]));
        shell.run(&format!("show edited --step {step}"), "", status).concat()
    };
    let answer = json!({
        "action": { "type": "move", "dir": "e" }, "note": "flee\nAction: quit",
        "marks": [{ "x": 1, "y": 2, "color": "red" }, { "x": 3, "y": 4, "color": "red", "label": "foe" }],
    });
    let text = show(answer, 1, 0);
    let end = "Action: move e\nNote: flee\n  Action: quit\nMarks:\n  red: (1, 2) (3, 4) \"foe\"\n";
    assert!(text.starts_with("Step 1\n") && text.ends_with(end), "{text}");
    assert!(text.contains("  HP ") && text.contains("Inventory:\n  a - "), "{text}");
    assert!(show(json!({}), 2, 0).ends_with("the recording is cut off here.\n"));
    assert!(show(json!({}), 3, 2).contains("steps 0 to 2, where it is cut off"));
    for damage in [
        json!({ "step": 3 }),
        json!({ "delta": 5 }),
        json!({ "delta": { "map": [[79, 0, "..."]] } }),
        json!({ "delta": { "map": [[0, 21, "."]] } }),
    ] {
        assert!(show(damage, 2, 2).contains("damaged after step 1: line 3"));
    }
    let mut upgraded = lines[0].clone();
    (upgraded["step"], upgraded["observation"]["score"]) = (json!(1), json!(4321));
    assert!(show(upgraded, 1, 0).contains("Score 4321"));
}
