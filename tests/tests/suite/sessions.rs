//! Forks, snapshots, sealed games, resuming and the text view.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use quaff::LocalSession;
use quaff_bots::{Bot, Client, Decision, Session, play};
use quaff_protocol::{Action, History, Observation, PastStep, Scenario, Start, Task};
use quaff_server::{Config, Hub, Server, verify};
use quaff_tests::{Trouble, Wire, act, long_fight, validate};
use serde_json::{Value, json};

const SEED: &str = "8812734650918273645";

fn fight(wire: &mut Wire, mut fields: Value) -> Value {
    (fields["scenario"], fields["seed"]) = (long_fight(), json!(SEED));
    let started = wire.start(fields);
    wait(wire, &started, 5);
    started
}

/// What the next steps show.
fn wait(wire: &mut Wire, started: &Value, steps: usize) -> Vec<Value> {
    let shown = |reply: Value| json!([reply["step"], reply["observation"], reply["delta"]]);
    (0..steps).map(|_| shown(wire.act(started, "wait"))).collect()
}

fn header(recording: &str) -> Value {
    let header = serde_json::from_str(recording.lines().next().unwrap()).unwrap();
    validate("RecordingLine", &header).unwrap();
    header
}

#[test]
fn a_reseeded_fork_keeps_what_exists_and_draws_the_next_level_again() {
    let mut wire = Wire::default();
    let game = wire.start(json!({ "scenario": { "map": "@>" }, "seed": 1 }));
    wire.act(&game, "move e");
    let [plain, first, twin, other] = [None, Some(7), Some(7), Some(8)].map(|seed| {
        let fork = wire.ask("fork", &game, json!({ "reseed": seed }));
        let below = wire.act(&fork, "descend")["observation"]["map"].take();
        assert_eq!(quaff_session::verify(wire.recording(&fork).as_bytes()).unwrap().steps, 2);
        below
    });
    assert_eq!(first, twin);
    assert!(first != plain && first != other);
}

#[test]
fn a_random_role_is_settled_in_the_recording_and_refused_beside_a_snapshot() {
    let mut wire = Wire::default();
    let game = wire.start(json!({ "role": "random", "race": "orc", "seed": 1 }));
    assert_eq!(game["observation"]["hero"]["role"], "wizard");
    assert!(wire.recording(&game).contains(r#""hero":{"role":"wizard","race":"orc""#));
    let snapshot = wire.ask("snapshot", &game, json!({}))["snapshot"].take();
    for (field, value) in [("race", "orc"), ("alignment", "chaotic")] {
        let refused = wire.send(json!({ "type": "start", "snapshot": snapshot, field: value }));
        assert_eq!(refused["code"], "bad_request");
    }
}

#[test]
fn a_plain_fork_goes_on_like_its_parent_and_apart_from_it() {
    let mut wire = Wire::default();
    let parent = fight(&mut wire, json!({ "view": "delta", "legal_actions": true }));
    let child = wire.ask("fork", &parent, json!({ "id": 4 }));
    assert_eq!(
        (&child["step"], &child["seed"], &child["id"]),
        (&json!(5), &json!(SEED), &json!(4))
    );
    assert!(child["session"] != parent["session"] && child["token"] != parent["token"]);
    assert_eq!(wait(&mut wire, &child, 10), wait(&mut wire, &parent, 10));
    assert_eq!(wire.recording(&child), wire.recording(&parent));
    wire.act(&child, "quit");
    assert_eq!(wire.act(&parent, "wait")["step"], 16);
}

#[test]
fn a_resampled_fork_looks_the_same_has_its_own_future_and_verifies() {
    let mut wire = Wire::default();
    let parent = fight(&mut wire, json!({ "legal_actions": true }));
    let [first, twin, other] =
        [1, 1, 2].map(|seed| wire.ask("fork", &parent, json!({ "resample": seed })));
    assert_eq!(first["observation"], wire.ask("observe", &parent, json!({}))["observation"]);
    let future = wait(&mut wire, &first, 20);
    assert_eq!(future, wait(&mut wire, &twin, 20));
    assert_ne!(future, wait(&mut wire, &other, 20));
    let recording = wire.recording(&first);
    assert_eq!((&header(&recording)["step"], header(&recording).get("seed")), (&json!(5), None));
    assert_eq!(verify(recording.as_bytes()).unwrap().steps, 25);
    assert!(!recording.contains("legal_actions"));
}

#[test]
fn a_snapshot_goes_on_identically_on_another_server() {
    let (mut wire, mut elsewhere) = (Wire::default(), Wire::default());
    let original = fight(&mut wire, json!({ "view": "delta" }));
    let snapshot = wire.ask("snapshot", &original, json!({}))["snapshot"].take();
    let copy = elsewhere.start(json!({ "snapshot": snapshot, "view": "delta" }));
    assert_eq!((&copy["step"], &copy["bot_seed"]), (&json!(5), &original["bot_seed"]));
    assert_eq!(wait(&mut elsewhere, &copy, 100), wait(&mut wire, &original, 100));
    let (recording, whole) = (elsewhere.recording(&copy), wire.recording(&original));
    assert_eq!(verify(recording.as_bytes()).unwrap().steps, 105);
    assert!(recording.lines().skip(1).eq(whole.lines().skip(6)));

    let text = snapshot.as_str().unwrap();
    for damaged in ["", "hello", &text[..text.len() / 2], &text.replacen("quaff1", "quaff99", 1)] {
        assert_eq!(
            wire.send(json!({ "type": "start", "snapshot": damaged }))["code"],
            "bad_snapshot"
        );
    }
    let both = wire.send(json!({ "type": "start", "snapshot": snapshot, "seed": 1 }));
    assert!(
        both["code"] == "bad_request" && both["message"].as_str().unwrap().starts_with("seed:")
    );
}

#[test]
fn a_sealed_game_shows_its_seed_only_at_its_end() {
    let hub = Hub::open(Config::default()).unwrap();
    let mut wire = Wire::to(&hub);
    let game = fight(&mut wire, json!({ "sealed": true, "view": "text" }));
    let mut said =
        vec![game.clone(), wire.act(&game, "wait"), wire.resume(&game), json!(hub.metrics())];
    let child = wire.ask("fork", &game, json!({ "resample": 7 }));
    for sealed in [&game, &child] {
        assert_eq!(sealed["seed"], Value::Null);
        for request in ["snapshot", "recording", "fork"] {
            said.push(wire.ask(request, sealed, json!({})));
            assert_eq!(said.last().unwrap()["code"], "sealed");
        }
    }
    wire.act(&child, "quit");
    let ended_child = wire.ask("snapshot", &child, json!({}));
    assert_eq!(wire.start(json!({ "snapshot": ended_child["snapshot"] }))["seed"], "7");
    let recording = wire.recording(&child);
    assert_eq!(recording.lines().count(), 3, "it keeps none of its parent's steps");
    said.extend([json!(recording), child]);
    let said = json!(said).to_string();
    assert!(!said.contains(SEED) && !said.contains(&format!("{:x}", SEED.parse::<u64>().unwrap())));

    wire.act(&game, "quit");
    assert_eq!(wire.ask("observe", &game, json!({}))["seed"], SEED);
    assert_eq!(header(&wire.recording(&game))["seed"], SEED);
}

#[test]
fn a_session_obeys_the_connection_that_last_gave_its_token() {
    let hub = Hub::open(Config::default()).unwrap();
    let (mut first, mut second) = (Wire::to(&hub), Wire::to(&hub));
    let game = fight(&mut first, json!({ "view": "delta" }));
    for request in ["observe", "snapshot", "fork", "recording", "close"] {
        assert_eq!(second.ask(request, &game, json!({}))["code"], "unknown_session");
    }
    for token in [&json!(""), &second.start(json!({}))["token"]] {
        assert_eq!(second.ask("resume", &game, json!({ "token": token }))["code"], "unauthorized");
    }
    let mut last = act(&game, "search");
    last["step"] = json!(5);
    let reply = first.send(last.clone());
    assert_eq!(second.resume(&game)["step"], 6);
    assert_eq!(second.send(last), reply);
    assert_eq!(first.act(&game, "wait")["code"], "unknown_session");
    drop(first);
    assert_eq!(second.act(&game, "wait")["step"], 7);
    assert!(!second.recording(&game).contains(game["token"].as_str().unwrap()));
    second.ask("close", &game, json!({}));
    assert_eq!(second.resume(&game)["code"], "unknown_session");
}

#[test]
fn only_a_session_without_a_connection_expires() {
    let hub = Hub::open(Config::default()).unwrap();
    let (mut thinker, hour) = (Wire::to(&hub), Duration::from_secs(3600));
    let held = fight(&mut thinker, json!({}));
    let [rescued, lost] = [(); 2].map(|()| fight(&mut Wire::to(&hub), json!({})));
    hub.tick(hour);
    assert_eq!(thinker.resume(&rescued)["step"], 5);
    hub.tick(1000 * hour);
    assert_eq!(thinker.resume(&lost)["code"], "unknown_session");
    assert_eq!([&held, &rescued].map(|game| thinker.act(game, "wait")["step"].take()), [6, 6]);
    assert!(
        hub.metrics().contains("\nquaff_sessions 2\n")
            && hub.metrics().contains("expired_total 1\n")
    );
}

#[test]
fn the_text_view_tells_what_is_where() {
    let mut wire = Wire::default();
    let game = wire.start(json!({ "view": "text", "legal_actions": true, "scenario": {
        "map": "\n\n-------\n|@...>|\n|.....|\n-------",
        "hero": { "inventory": ["+1 long sword (wielded)", "potion of extra healing"] },
        "monsters": [{ "kind": "nurse", "at": [4, 4], "conditions": ["asleep"] }],
        "goal": { "type": "survive", "turns": 50 },
    } }));
    let text = game["text"].as_str().unwrap();
    let (hero, nurse) = (&game["observation"]["hero"], &game["observation"]["monsters"][0]);
    for part in [
        &format!("You are the @ at (1, {})", hero["y"]),
        &format!("\nx: 0    5\n{:>2} -------\n", hero["y"].as_i64().unwrap() - 1),
        &format!("nurse (hostile, asleep) at (4, {})", nurse["y"]),
        "1 south and 3 east",
        "Legend: @ you or nurse; . floor; > stairs down;",
        "Goal: Stay alive for 50 turns.",
        "long sword (wielded)",
        "b - potion of extra healing",
        "quaff b",
    ] {
        assert!(text.contains(part), "{part}:\n{text}");
    }
    let stepped = wire.act(&game, "quaff b");
    assert!(stepped["text"].as_str().unwrap().contains("You feel much better."));
    assert_eq!(wire.ask("observe", &game, json!({}))["text"], stepped["text"]);
    assert_eq!(wire.start(json!({})).get("text"), None);
}

#[test]
fn a_bot_that_begins_mid_game_is_reminded_of_the_steps_before() {
    #[derive(Default)]
    struct Diarist(Vec<(u32, Action)>);

    impl Bot for Diarist {
        fn decide(&mut self, _: &dyn Session) -> Decision {
            Action::Quit.into()
        }

        fn recall(&mut self, observation: &Observation, _: &Task, action: Action) {
            self.0.push((observation.turn, action));
        }
    }

    let mut game =
        quaff_engine::Game::new(Scenario::from_json(&json!({ "map": "@." })).unwrap(), 1).unwrap();
    let (mut history, mut lived) =
        (History { observation: game.observation().clone(), steps: vec![] }, vec![]);
    for action in [Action::WAIT, Action::SEARCH, Action::WAIT] {
        lived.push((game.observation().turn, action));
        game.step(action).unwrap();
        history
            .steps
            .push(PastStep { action, delta: serde_json::from_value(json!(game.delta())).unwrap() });
    }
    let scenario = json!({ "from": { "snapshot": game.snapshot(), "history": history } });
    assert_eq!(Wire::default().start(json!({ "scenario": scenario }))["history"], json!(history));
    let (start, server) = (
        Start::new(&Scenario::from_json(&scenario).unwrap(), 2),
        Server::start("127.0.0.1:0").unwrap(),
    );
    let remote = Client::connect(&server.url()).unwrap().start(start.clone()).unwrap();
    let sessions: [Box<dyn Session>; 2] =
        [Box::new(remote), Box::new(LocalSession::start(&start).unwrap())];
    for mut session in sessions {
        let mut bot = Diarist::default();
        play(&mut bot, &mut *session).unwrap();
        assert_eq!(bot.0, lived);
        assert_eq!(verify(quaff_tests::recording_of(&mut *session).as_bytes()).unwrap().steps, 1);
    }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_panic_ends_one_game_keeps_its_recording_and_logs_how_to_repeat_it() {
    let (log, trouble, folder) =
        (Log::default(), Arc::new(Trouble::default()), tempfile::tempdir().unwrap());
    let writer = log.clone();
    let _logging = tracing::subscriber::set_default(
        tracing_subscriber::fmt().json().with_writer(move || writer.clone()).finish(),
    );
    trouble.panic_at(Action::SEARCH);
    let hub = Hub::open(Config::default().data(folder.path()).faults(trouble)).unwrap();
    let mut wire = Wire::to(&hub);
    let [doomed, other] = [(); 2].map(|()| fight(&mut wire, json!({})));
    let requests =
        [act(&doomed, "wait"), act(&doomed, "search"), act(&doomed, "wait"), act(&other, "wait")];
    let batch = wire.send(json!({ "type": "batch", "requests": requests }));
    let gist = batch["replies"]
        .as_array()
        .unwrap()
        .iter()
        .map(|reply| reply.get("code").unwrap_or(&reply["step"]));
    assert_eq!(json!(gist.collect::<Vec<_>>()), json!([6, "internal", "unknown_session", 6]));
    let kept =
        folder.path().join(format!("recordings/{}.jsonl", doomed["session"].as_str().unwrap()));
    assert_eq!(std::fs::read_to_string(kept).unwrap(), wire.recording(&other));
    assert!(hub.metrics().contains("\nquaff_panics_total 1\n"));

    let log = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    let entry: Value =
        serde_json::from_str(log.lines().find(|line| line.contains("a planted fault")).unwrap())
            .unwrap();
    let steps: Value =
        serde_json::from_str(entry["fields"]["reproduce"].as_str().unwrap()).unwrap();
    let again = wire.start(steps["start"].clone());
    assert_eq!(again["observation"], doomed["observation"]);
    let replies = steps["actions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|action| wire.ask("act", &again, json!({ "action": action })));
    assert_eq!(
        replies.map(|reply| reply["code"] == "internal").collect::<Vec<_>>(),
        [false, false, false, false, false, false, true]
    );
}
