//! Making, reading and verifying recordings.

use std::io::Write;
use std::sync::LazyLock;

use flate2::write::GzEncoder;
use quaff_bots::{Decision, Session, samples};
use quaff_engine::REVISION;
use quaff_protocol::recording::Line;
use quaff_protocol::{Action, Ending, Observation, Scenario, Start};
use quaff_server::{Replay, VerifyError, verify};
use quaff_tests::{Wire, played, recording_of, validate};
use serde_json::{Value, json};

const STEPS: u32 = 250;

static RECORDING: LazyLock<String> = LazyLock::new(|| {
    let mut start = Start::new("dungeon", 0);
    start.max_steps = Some(STEPS);
    // So much HP that the game lasts, whatever the dice do.
    let sturdy = Scenario::from_json(&json!({ "hero": { "max_hp": 5000 } })).unwrap();
    start.scenario = Some((&sturdy).into());
    recording_of(&mut played(samples::explorer(), &start))
});

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Where verification fails after an edit.
fn caught(text: &str, edit: impl FnOnce(&mut Vec<Value>)) -> (u32, String) {
    let mut lines = lines(text);
    edit(&mut lines);
    let edited: String = lines.iter().map(|line| format!("{line}\n")).collect();
    match verify(edited.as_bytes()) {
        Err(VerifyError::Mismatch(mismatch)) => (mismatch.step, mismatch.field),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_recording_verifies_and_fits_the_schema() {
    let verified = verify(RECORDING.as_bytes()).unwrap();
    assert_eq!((verified.steps, verified.cut_off), (STEPS, false));
    let lines = lines(&RECORDING);
    lines.iter().for_each(|line| validate("RecordingLine", line).unwrap());
    let hashed: Vec<_> =
        (0..lines.len()).filter(|&index| lines[index].get("hash").is_some()).collect();
    assert_eq!(hashed, [100, 200, 251]);
    assert_eq!(lines[0]["scenario"]["goal"], json!({ "type": "amulet" }));
}

#[test]
fn its_deltas_alone_lead_to_the_last_observation() {
    let mut session = played(samples::medic(), &Start::new("dungeon", 1));
    let mut view = Observation::default();
    for line in recording_of(&mut session).lines() {
        match serde_json::from_str(line).unwrap() {
            Line::Header { observation, .. } => view = observation.into_owned(),
            Line::Step { delta, .. } => view.apply(delta),
            _ => {}
        }
    }
    assert_eq!(&view, session.observation());
}

#[test]
fn any_altered_action_is_caught_at_its_step() {
    for step in (1..=STEPS).step_by(31) {
        for action in [json!({ "type": "wait" }), json!({ "type": "quaff", "item": "Z" }), json!(5)]
        {
            assert_eq!(caught(&RECORDING, |lines| lines[step as usize]["action"] = action).0, step);
        }
    }
}

#[test]
fn even_an_action_with_the_same_effect_is_caught() {
    let room = Scenario::from_json(&json!({ "map": "@.", "max_steps": 3 })).unwrap();
    let waiter = |_: &Observation| Decision::from(Action::WAIT);
    let text = recording_of(&mut played(waiter, &Start::new(&room, 0)));
    assert_eq!(
        caught(&text, |lines| lines[2]["action"]["type"] = json!("search")),
        (2, "action".into())
    );
}

#[test]
fn other_edits_are_named_by_step_and_field() {
    let at = |step: u32, field: &str| (step, field.to_owned());
    assert_eq!(
        caught(&RECORDING, |lines| lines[9]["delta"]["hero"]["hp"] = json!(-1)),
        at(9, "delta.hero.hp")
    );
    assert_eq!(caught(&RECORDING, |lines| lines[100]["hash"] = json!("0")), at(100, "hash"));
    assert_eq!(caught(&RECORDING, |lines| lines[251]["hash"] = json!("0")), at(250, "hash"));
    assert_eq!(caught(&RECORDING, |lines| drop(lines.remove(20))), at(20, "step"));
    assert_eq!(caught(&RECORDING, |lines| drop(lines.remove(250))), at(249, "steps"));
    assert_eq!(caught(&RECORDING, |lines| lines.push(lines[1].clone())), at(250, "type"));
    assert_eq!(caught(&RECORDING, |lines| lines[0]["seed"] = json!("1")).0, 0);
    // Luck shows in no observation, but the hash has it.
    assert!(caught(&RECORDING, |lines| lines[0]["scenario"]["hero"]["luck"] = json!(1)).0 <= 100);
}

#[test]
fn a_file_cut_anywhere_verifies_up_to_the_cut() {
    let header_length = RECORDING.find('\n').unwrap();
    let line_ends = RECORDING.match_indices('\n').take(3).flat_map(|(end, _)| [end, end + 1]);
    for cut in (header_length..RECORDING.len() - 1).step_by(2003).chain(line_ends) {
        let verified = verify(&RECORDING.as_bytes()[..cut]).unwrap();
        let whole_lines = RECORDING[..=cut].matches('\n').count() as u32;
        assert_eq!((verified.steps, verified.cut_off), (whole_lines - 1, true));
    }
}

#[test]
fn layout_notes_and_compression_do_not_matter() {
    let respaced: Vec<_> =
        lines(&RECORDING).iter().map(|line| format!("{line:#}").replace('\n', " ")).collect();
    let windows = format!("\u{feff}{}\r\n\r\n", respaced.join("\r\n"));
    assert!(!verify(windows.as_bytes()).unwrap().cut_off);
    let retyped = RECORDING.replace(r#""turn":2,"#, r#""turn":2.0,"#).replace("exploring", "why?");
    assert!(retyped.contains("2.0") && !verify(retyped.as_bytes()).unwrap().cut_off);
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(RECORDING.as_bytes()).unwrap();
    let packed = encoder.finish().unwrap();
    assert!(!verify(&packed[..]).unwrap().cut_off);
    let half = verify(&packed[..packed.len() / 2]).unwrap();
    assert!(half.cut_off && half.steps > 0);
    let nearly = verify(&packed[..packed.len() - 4]).unwrap();
    assert_eq!((nearly.steps, nearly.cut_off), (STEPS, true));
}

#[test]
fn what_cannot_be_replayed_says_why() {
    let why = |text: &str| verify(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(why(""), "not a recording: the file is empty");
    assert_eq!(why("{}\n"), "not a recording: its first line is not a header");
    assert!(why(&RECORDING.replacen(r#""format":1"#, r#""format":99"#, 1)).contains("format 99"));
    assert!(
        why(&RECORDING.replacen(r#""step":5,"#, "~", 1))
            .starts_with("damaged after step 4: line 6")
    );
}

#[test]
fn a_recording_of_another_revision_is_said_to_be_so_and_checked_for_integrity() {
    let other = RECORDING.replacen(&format!(r#""revision":{REVISION}"#), r#""revision":9999"#, 1);
    let verified = verify(other.as_bytes()).unwrap();
    assert_eq!(
        (verified.other_revision, verified.steps, verified.cut_off),
        (Some(9999), STEPS, false)
    );
    assert_eq!(verified.outcome.unwrap().ending, Ending::Truncated);
    assert_eq!(verify(RECORDING.as_bytes()).unwrap().other_revision, None);
    let at = |step: u32, field: &str| (step, field.to_owned());
    assert_eq!(caught(&other, |lines| lines[0]["observation"]["score"] = json!(9)), at(0, "check"));
    assert_eq!(caught(&other, |lines| lines[0]["seed"] = json!("1")), at(0, "check"));
    assert_eq!(caught(&other, |lines| lines[9]["delta"]["score"] = json!(-1)), at(9, "check"));
    assert_eq!(
        caught(&other, |lines| lines[9]["action"] = json!({ "type": "fly" })),
        at(9, "check")
    );
    assert_eq!(caught(&other, |lines| drop(lines.remove(20))), at(20, "step"));
    assert_eq!(caught(&other, |lines| drop(lines.remove(250))), at(249, "steps"));
}

#[test]
fn a_replay_gives_the_game_at_every_step() {
    let mut replay = Replay::open(RECORDING.as_bytes()).unwrap();
    let mut game = replay.game().unwrap().clone();
    while let Some(line) = replay.advance().unwrap() {
        assert_eq!(json!(replay.action()), line["action"]);
        game.step(replay.action().unwrap()).unwrap();
        assert_eq!(game.observation(), replay.game().unwrap().observation());
    }
    assert_eq!((replay.steps(), game.steps()), (STEPS, STEPS));
}

#[test]
fn a_long_recording_comes_in_pages_that_keep_notes_and_counters() {
    let mut wire = Wire::default();
    let session =
        wire.send(json!({ "type": "start", "scenario": { "map": "@." } }))["session"].clone();
    let note = |step: usize| format!("<b>\"{}\"\n é", step.to_string().repeat(20_000));
    for step in 1..=20 {
        let (action, counters) = (json!({ "type": "wait" }), json!({ "nodes": step }));
        wire.send(json!({ "type": "act", "session": session, "action": action, "note": note(step), "counters": counters }));
    }
    let mut page =
        |from: &Value| wire.send(json!({ "type": "recording", "session": session, "from": from }));
    let mut pages = vec![page(&Value::Null)];
    while let Some(next) =
        pages.last().map(|last| last["next"].clone()).filter(|next| !next.is_null())
    {
        pages.push(page(&next));
    }
    assert!(pages.len() > 1);
    assert_eq!(page(&pages[0]["next"]), pages[1], "a page can be asked for again");
    let text: String = pages.iter().map(|page| page["text"].as_str().unwrap()).collect();
    assert_eq!(verify(text.as_bytes()).unwrap().steps, 20);
    let line = &lines(&text)[17];
    assert_eq!((&line["note"], &line["counters"]), (&json!(note(17)), &json!({ "nodes": 17 })));
}
