//! What earlier releases wrote still loads, and this revision's games are as they were recorded.

use std::fs;
use std::io::Read;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use quaff_engine::{Game, REVISION};
use quaff_protocol::recording::Line;
use quaff_protocol::{Action, Scenario, Start};
use quaff_server::{Config, Hub, Replay, Session, verify};
use quaff_tests::{Wire, act, played, recording_of, request};
use serde_json::{Value, json};

#[expect(unreachable_pub, reason = "the fuzz targets are other crates")]
#[path = "../../../fuzz/harness.rs"]
mod harness;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let listed = fs::read_dir(root().join(folder)).unwrap();
    let mut paths: Vec<_> = listed.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

fn read_json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Panics unless `now` has every field of `old`, with a value of the same type, or with `exactly`
/// with the same value.
#[track_caller]
fn assert_kept(old: &Value, now: &Value, exactly: bool, path: &str) {
    match (old, now) {
        (Value::Object(fields), Value::Object(kept)) => {
            for (key, value) in fields {
                let path = format!("{path}.{key}");
                assert_kept(
                    value,
                    kept.get(key).unwrap_or_else(|| panic!("{path} is gone")),
                    exactly,
                    &path,
                );
            }
        }
        (Value::Array(items), Value::Array(kept)) => {
            assert!(!exactly || items.len() == kept.len(), "{path} has another length");
            for (item, kept) in items.iter().zip(kept).filter(|_| exactly) {
                assert_kept(item, kept, exactly, path);
            }
        }
        _ if exactly => assert_eq!(old, now, "in {path}"),
        _ => assert!(
            old.is_null() || now.is_null() || discriminant(old) == discriminant(now),
            "{path} has another type"
        ),
    }
}

#[test]
fn golden_games_are_played_as_they_were_recorded() {
    for path in entries("golden") {
        let mut text = String::new();
        GzDecoder::new(fs::File::open(&path).unwrap()).read_to_string(&mut text).unwrap();
        let advice = "if play was meant to change, raise REVISION and run scripts/record-golden";
        let verified = verify(text.as_bytes())
            .unwrap_or_else(|why| panic!("{}: {why}; {advice}", path.display()));
        assert_eq!(verified.other_revision, None, "run scripts/record-golden");
        // They were written by a release build, so this also compares the two builds.
        let mut lines = text.lines();
        let header: Value = serde_json::from_str(lines.next().unwrap()).unwrap();
        let scenario = Scenario::from_json(&header["scenario"]).unwrap();
        let mut session =
            Session::new(scenario, header["seed"].as_str().unwrap().parse().unwrap()).unwrap();
        for line in lines {
            if let Line::Step { action, note, counters, .. } = serde_json::from_str(line).unwrap() {
                let marks = serde_json::from_str::<Value>(line).unwrap()["marks"].take();
                let marks: Option<Vec<_>> = serde_json::from_value(marks).unwrap();
                let (note, counters) = (note.as_deref(), counters.as_deref());
                session.act_with_marks(action, note, counters, &marks.unwrap_or_default()).unwrap();
            }
        }
        let mut again = Vec::new();
        session.write_recording(&mut again).unwrap();
        assert!(again == text.as_bytes(), "{} is written differently", path.display());
    }
}

#[test]
fn every_released_recording_snapshot_and_scenario_loads() {
    for release in entries("released") {
        let verified = verify(fs::File::open(release.join("recording.jsonl")).unwrap()).unwrap();
        assert!(!verified.cut_off && verified.outcome.is_some());

        let stored = read_json(release.join("snapshot.json"));
        let mut game = Game::restore(stored["snapshot"].as_str().unwrap()).unwrap();
        assert_kept(&stored["observation"], &json!(game.observation()), true, "observation");
        game.step(Action::SEARCH).unwrap();

        let scenario = Scenario::from_file_bytes(&fs::read(release.join("scenario.json")).unwrap());
        Game::new(scenario.unwrap(), 0).unwrap();
    }
}

#[test]
fn every_released_journal_resumes() {
    for release in entries("released") {
        let folder = tempfile::tempdir().unwrap();
        copy(&release.join("data"), folder.path());
        let (stored, hub) = (
            read_json(release.join("session.json")),
            Hub::open(Config::default().data(folder.path())).unwrap(),
        );
        let mut wire = Wire::to(&hub);
        assert_kept(&stored["observed"], &wire.resume(&stored["started"]), true, "observed");
        assert_eq!(wire.act(&stored["started"], "quit")["type"], "stepped");
        assert!(!verify(wire.recording(&stored["started"]).as_bytes()).unwrap().cut_off);
    }
}

#[test]
fn every_released_conversation_is_still_understood() {
    for release in entries("released") {
        let (mut wire, mut names) = (Wire::default(), Vec::<(String, String)>::new());
        for line in fs::read_to_string(release.join("transcript.jsonl")).unwrap().lines() {
            let line =
                names.iter().fold(line.to_owned(), |line, (old, now)| line.replace(old, now));
            let exchange: Value = serde_json::from_str(&line).unwrap();
            let (old, now) = (&exchange["reply"], wire.send(exchange["request"].clone()));
            assert_eq!((&old["type"], &old["code"]), (&now["type"], &now["code"]), "{now}");
            assert_kept(old, &now, false, "reply");
            for key in ["session", "token"].into_iter().filter(|_| old["type"] == "started") {
                names.push((old[key].to_string(), now[key].to_string()));
            }
        }
    }
}

#[test]
fn the_fuzz_targets_take_their_seeds_and_past_findings() {
    let targets = [
        ("requests", harness::requests as fn(&[u8])),
        ("scenarios", harness::scenarios),
        ("item_phrases", harness::item_phrases),
        ("snapshots", harness::snapshots),
        ("recordings", harness::recordings),
    ];
    for (name, target) in targets {
        entries(format!("../fuzz/seeds/{name}"))
            .iter()
            .for_each(|path| target(&fs::read(path).unwrap()));
    }
}

pub(crate) fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name())).unwrap();
        if path.is_dir() {
            copy(&path, &to.join(name));
        } else {
            fs::copy(path, to.join(name)).unwrap();
        }
    }
}

/// Run it once for each release that changes a format, and never edit what it wrote.
#[test]
#[ignore = "adds a folder to tests/released"]
fn keep_this_releases_files() {
    let count = fs::read_dir(root().join("released")).map_or(0, Iterator::count);
    let release = root().join(format!("released/{}-revision-{REVISION}", count + 1));
    fs::create_dir_all(&release).unwrap();
    let write = |name: &str, text: String| fs::write(release.join(name), text).unwrap();

    let bot = || {
        quaff_bots::samples::ALL
            .iter()
            .find(|sample| sample.name == "survivor")
            .map(|sample| (sample.build)())
            .unwrap()
    };
    write("recording.jsonl", recording_of(&mut played(bot(), &Start::new("emergency-healing", 1))));

    let mut dive = Start::new("dungeon", 1);
    dive.max_steps = Some(400);
    let recording = recording_of(&mut played(bot(), &dive));
    let mut replay = Replay::open(recording.as_bytes()).unwrap();
    (0..399).for_each(|_| _ = replay.advance().unwrap());
    let mut game = replay.game().unwrap().clone();
    game = Game::new(
        Scenario::from_json(&json!({ "from": { "snapshot": game.snapshot() } })).unwrap(),
        1,
    )
    .unwrap();
    write(
        "snapshot.json",
        json!({ "snapshot": game.snapshot(), "observation": game.observation() }).to_string(),
    );
    write(
        "scenario.json",
        fs::read_to_string(root().join("../fuzz/seeds/scenarios/everything.json")).unwrap(),
    );

    let hub = Hub::open(Config::default().data(release.join("data"))).unwrap();
    let mut wire = Wire::to(&hub);
    let started = wire.start(json!({ "scenario": "nurse-dance", "seed": 1 }));
    (0..3).for_each(|_| _ = wire.act(&started, "search"));
    let observed = wire.resume(&started);
    hub.shut_down().unwrap();
    let name = json!({ "session": started["session"], "token": started["token"] });
    write("session.json", json!({ "started": name, "observed": observed }).to_string());
    write("transcript.jsonl", converse());
}

/// One of each request, and some errors.
fn converse() -> String {
    let (mut wire, mut transcript) = (Wire::default(), String::new());
    let mut send = |request: Value| {
        let reply = wire.send(request.clone());
        transcript += &format!("{}\n", json!({ "request": request, "reply": reply }));
        reply
    };
    let scenario = json!({ "map": "@..", "hero": { "inventory": ["potion of extra healing"] } });
    send(json!({ "type": "hello", "id": 1 }));
    for view in ["full", "delta", "text"] {
        let game = send(
            json!({ "type": "start", "scenario": scenario, "seed": "1", "view": view, "legal_actions": true }),
        );
        send(act(&game, "move e"));
        send(act(&game, "quaff z"));
        send(request(
            "act",
            &game,
            json!({ "step": 9, "action": { "type": "wait" }, "note": "late" }),
        ));
    }
    let game = send(
        json!({ "type": "start", "scenario": scenario, "seed": 2, "role": "healer", "rules": "wiki", "max_steps": 9 }),
    );
    send(
        json!({ "type": "batch", "requests": [act(&game, "wait"), request("observe", &game, json!({}))] }),
    );
    let snapshot = send(request("snapshot", &game, json!({})));
    send(json!({ "type": "start", "snapshot": snapshot["snapshot"] }));
    send(request("fork", &game, json!({ "resample": 5 })));
    send(request("resume", &game, json!({ "token": game["token"] })));
    for kind in ["observe", "fork", "recording", "close", "close"] {
        send(request(kind, &game, json!({})));
    }
    let sealed = send(json!({ "type": "start", "scenario": scenario, "sealed": true }));
    send(request("snapshot", &sealed, json!({})));
    transcript
}
