//! Marks go wherever a note goes, and faulty ones are refused by name.

use quaff_bots::{Client, Decision, Error, Session, play, play_watched, samples};
use quaff_protocol::{Action, Mark, Observation, Pos, Start};
use quaff_server::{LocalSession, Server, verify};
use quaff_tests::{Wire, act, played, proxy, recording_of, validate};
use serde_json::{Value, json};

use crate::storage::{Folder, fight};

fn marked(game: &Value, marks: Value) -> Value {
    let mut request = act(game, "wait");
    request["marks"] = marks;
    request
}

fn steps_of(recording: &str) -> Vec<Value> {
    let lines = recording.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line["type"] == "step").collect()
}

#[test]
fn marks_come_through_a_batch_a_fork_and_a_crash_into_the_recording() {
    let marks =
        json!([{ "x": 79, "y": 20 }, { "x": 0, "y": 0, "color": "#ff8000", "label": "é\n<b>" }]);
    let folder = Folder::new();
    let mut wire = folder.wire();
    let game = fight(&mut wire, 1);
    let requests = [marked(&game, marks.clone()), marked(&game, json!([]))];
    wire.send(json!({ "type": "batch", "requests": requests }));
    let fork = wire.ask("fork", &game, json!({}));
    wire.send(marked(&fork, json!([{ "x": 2.0, "y": 1, "color": null }])));
    drop(wire);

    let mut wire = folder.wire();
    wire.resume(&fork);
    let recording = wire.recording(&fork);
    assert_eq!(verify(recording.as_bytes()).unwrap().steps, 4);
    let steps = steps_of(&recording);
    let kept = Vec::from_iter(steps.iter().map(|step| step.get("marks")));
    assert_eq!(kept, [None, Some(&marks), None, Some(&json!([{ "x": 2, "y": 1 }]))]);
    let mut line = steps[1].clone();
    validate("RecordingLine", &line).unwrap();
    line["marks"][0]["x"] = json!(80);
    assert!(validate("RecordingLine", &line).is_err());
}

#[test]
fn a_faulty_mark_is_named_and_changes_nothing() {
    let mut wire = Wire::default();
    let game = fight(&mut wire, 0);
    let plain = json!({ "x": 1, "y": 1 });
    let with = |field: &str, length| json!({ "x": 1, "y": 1, field: "x".repeat(length) });
    for (marks, code, words) in [
        (json!([plain, { "x": 1, "y": 21 }]), "bad_request", "marks[1]: x 1, y 21 is off the map"),
        (json!([{ "x": -256, "y": 0 }]), "bad_request", "x goes from 0 to 79"),
        (json!([{ "x": 1.5, "y": 0 }]), "bad_request", "marks[0].x: "),
        (json!([{ "x": 1 }]), "bad_request", "marks[0]: missing field `y`"),
        (json!([[1, 2, "red", "a"]]), "bad_request", "expected a mark such as"),
        (json!([with("colour", 3)]), "bad_request", "the nearest is \"color\""),
        (plain.clone(), "bad_request", "expected a list"),
        (json!([with("label", 201)]), "limit_exceeded", "marks[0].label: it has 201 bytes"),
        (json!([with("color", 201)]), "limit_exceeded", "marks[0].color: it has 201 bytes"),
        (json!(vec![&plain; 4097]), "limit_exceeded", "a step may have 4096"),
        (json!(vec![with("label", 200); 322]), "limit_exceeded", "the limit note_bytes"),
    ] {
        let reply = wire.send_text(&marked(&game, marks).to_string());
        assert_eq!(reply["code"], code, "{reply}");
        assert!(reply["message"].as_str().unwrap().contains(words), "{reply}");
    }
    assert_eq!(wire.send(marked(&game, json!(vec![&plain; 4096])))["step"], 1);
    assert_eq!(wire.send(marked(&game, json!(vec![with("label", 200); 321])))["step"], 2);
}

#[test]
fn marks_count_toward_a_games_history() {
    let mut wire =
        Wire::with_limits(serde_json::from_value(json!({ "history_bytes": 500 })).unwrap());
    let game = fight(&mut wire, 0);
    let marks = json!([{ "x": 1, "y": 1, "label": "x".repeat(150) }]);
    let codes = [(); 3].map(|()| wire.send(marked(&game, marks.clone()))["code"].take());
    assert_eq!(json!(codes), json!([null, null, "limit_exceeded"]));
    assert_eq!(wire.act(&game, "wait")["step"], 3);
}

#[test]
fn the_client_leaves_marks_out_only_for_a_server_that_lacks_them() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let older = proxy(&server, |mut request, upstream| {
        if let Some(marks) = request.as_object_mut().unwrap().remove("marks") {
            assert!(upstream.memory.is_null(), "the client tried marks again");
            (request["unknown"], upstream.memory) = (marks, json!(true));
        }
        let mut reply = upstream.ask(&request);
        if let Some(Value::Array(features)) = reply.get_mut("features") {
            features.retain(|feature| feature != "marks");
        }
        vec![reply]
    });
    let start = Start::new("emergency-healing", 1);
    let recorded = |url: &str| {
        let mut session = Client::connect(url).unwrap().start(start.clone()).unwrap();
        play(&mut samples::medic(), &mut session).unwrap();
        steps_of(&recording_of(&mut session))
    };
    let mut steps = steps_of(&recording_of(&mut played(samples::medic(), &start)));
    assert_eq!(recorded(&server.url()), steps);
    let removed = steps.iter_mut().filter_map(|step| step.as_object_mut()?.remove("marks"));
    assert!(removed.count() > 1);
    assert_eq!(recorded(&older), steps);

    let mut session = Client::connect(&server.url()).unwrap().start(start).unwrap();
    let astray = Decision::from(Action::WAIT).mark([Mark::at(Pos::new(80, 0))]);
    assert!(
        matches!(session.act(&astray), Err(Error::Refused(it)) if it.message.contains("off the map"))
    );
}

#[test]
fn a_sample_bot_marks_its_path_its_target_and_the_danger() {
    let mut start = Start::new("dungeon", 1);
    start.max_steps = Some(400);
    let mut session = LocalSession::start(&start).unwrap();
    let (mut before, mut checked) = (session.observation().clone(), [0; 3]);
    let check = |decision: &Decision, after: &Observation| {
        let marks = &decision.marks;
        let place = |label| marks.iter().position(|mark| mark.label.as_deref() == Some(label));
        let here = before.hero.pos();
        if let Action::Travel { x, y } = decision.action {
            let path = &marks[..=place("goal").unwrap()];
            let walk = |from: Pos, to: &Mark| (from.distance(to.pos()) == 1).then(|| to.pos());
            assert_eq!(path.iter().try_fold(here, walk), Some(Pos::new(x, y)));
            checked[0] += 1;
        }
        if let Action::Attack { dir } = decision.action {
            assert_eq!(marks[place("target").unwrap()].pos(), here.step(dir));
            checked[1] += 1;
        }
        if let Some(danger) = place("danger") {
            assert!(before.monster_at(marks[danger].pos()).is_some());
            checked[2] += 1;
        }
        before = after.clone();
    };
    play_watched(&mut samples::survivor(), &mut session, check).unwrap();
    assert!(checked.iter().all(|&count| count > 0), "{checked:?}");
}
