//! Each limit is in `hello`, lets what is within it pass, and refuses the rest by name.

use quaff_protocol::Limits;
use quaff_server::{Config, Hub, Server};
use quaff_tests::{Peer, Wire, act, get, request};
use serde_json::{Value, json};

fn limits(name: &str, value: u32) -> Limits {
    serde_json::from_value(json!({ name: value })).unwrap()
}

/// A connection under one lowered limit, and a game on it.
fn under(name: &str, value: u32) -> (Wire, Value) {
    let mut wire = Wire::with_limits(limits(name, value));
    assert_eq!(wire.send(json!({ "type": "hello" }))["limits"][name], value);
    let game = wire.start(json!({ "scenario": { "map": "@." } }));
    (wire, game)
}

#[track_caller]
fn assert_exceeds(reply: &Value, name: &str) {
    assert_eq!(reply["code"], "limit_exceeded", "{reply}");
    assert!(reply["message"].as_str().unwrap().contains(&format!("limit {name} is")), "{reply}");
}

fn noted(game: &Value, note: String) -> Value {
    request("act", game, json!({ "id": 9, "action": { "type": "wait" }, "note": note }))
}

#[test]
fn a_message_is_limited_in_size_and_depth_and_its_id_still_comes_back() {
    let (mut wire, game) = under("message_bytes", 500);
    let spare = 500 - noted(&game, String::new()).to_string().len();
    assert_eq!(wire.send(noted(&game, "x".repeat(spare)))["step"], 1);
    let refused = wire.send(noted(&game, "x".repeat(spare + 1)));
    assert_exceeds(&refused, "message_bytes");
    assert_eq!((&refused["id"], &refused["session"]), (&json!(9), &game["session"]));

    let (mut wire, game) = under("nesting", 3);
    assert_eq!(wire.send(json!({ "type": "hello", "id": [[1], [2]] }))["type"], "hello");
    assert_eq!(wire.send(noted(&game, r#"\"[[[[{{\"#.into()))["step"], 1);
    assert_exceeds(&wire.send(json!({ "type": "hello", "id": [[[1]]] })), "nesting");
}

#[test]
fn a_batch_is_limited_in_length_and_in_its_replies() {
    let batch = |game: &Value, length| json!({ "type": "batch", "id": 1, "requests": vec![act(game, "wait"); length] });
    let (mut wire, game) = under("batch_length", 2);
    for length in [3, 5000] {
        let refused = wire.send(batch(&game, length));
        assert_exceeds(&refused, "batch_length");
        assert_eq!(refused["id"], 1);
    }
    assert_eq!(wire.send(batch(&game, 2))["replies"][1]["step"], 2);

    let (mut wire, game) = under("unsent_bytes", 10_000);
    let replies = wire.send(batch(&game, 10))["replies"].take();
    assert_exceeds(&replies[9], "unsent_bytes");
    let run = replies.as_array().unwrap().iter().filter(|reply| reply["type"] == "stepped").count();
    assert!(run > 0);
    assert_eq!(wire.ask("observe", &game, json!({}))["step"], run);
}

#[test]
fn a_step_is_limited_in_count_and_notes() {
    let (mut wire, game) = under("count", 5);
    assert_exceeds(&wire.act(&game, "search 6"), "count");
    assert_eq!(wire.act(&game, "wait 5")["step"], 1);

    let (mut wire, game) = under("note_bytes", 100);
    assert_exceeds(&wire.send(noted(&game, "é".repeat(51))), "note_bytes");
    let mut counted = act(&game, "wait");
    counted["counters"] = json!({ "n".repeat(101): 1 });
    assert_exceeds(&wire.send(counted), "note_bytes");
    assert_eq!(wire.send(noted(&game, "é".repeat(50)))["step"], 1);

    let (mut wire, game) = under("history_bytes", 2500);
    let replies = ["a", "a", "a"].map(|letter| wire.send(noted(&game, letter.repeat(1000))));
    assert_exceeds(&replies[2], "history_bytes");
    assert_eq!(wire.act(&game, "wait")["step"], 3);
}

#[test]
fn a_game_is_limited_in_its_scenario_and_its_steps() {
    let (mut wire, _) = under("scenario_bytes", 100);
    let wordy = json!({ "type": "start", "scenario": { "description": "x".repeat(100) } });
    assert_exceeds(&wire.send(wordy), "scenario_bytes");

    let (mut wire, game) = under("steps_per_game", 2);
    assert_exceeds(&wire.send(json!({ "type": "start", "max_steps": 3 })), "steps_per_game");
    let replies = [(); 3].map(|()| wire.act(&game, "wait"));
    assert_eq!(replies[1]["step"], 2);
    assert_exceeds(&replies[2], "steps_per_game");
    assert_eq!(wire.act(&game, "quit")["observation"]["outcome"]["type"], "quit");
}

fn wordy_scenario(bytes: usize) -> Value {
    json!({ "map": "@.", "description": "x".repeat(bytes) })
}

#[test]
fn a_snapshot_is_limited_by_what_it_unpacks_to() {
    let mut roomy = Wire::default();
    let [slim, fat] = [50_000, 100_000].map(|bytes| {
        let game = roomy.start(json!({ "scenario": wordy_scenario(bytes) }));
        roomy.ask("snapshot", &game, json!({}))["snapshot"].take()
    });
    assert!(fat.as_str().unwrap().len() < 10_000);
    let (mut wire, _) = under("message_bytes", 50_000);
    wire.start(json!({ "snapshot": slim }));
    let mid_game = [json!({ "snapshot": fat }), json!([fat])]
        .map(|from| json!({ "type": "start", "scenario": { "from": from } }));
    for start in mid_game.into_iter().chain([json!({ "type": "start", "snapshot": fat })]) {
        assert_exceeds(&wire.send(start), "message_bytes");
    }
}

#[test]
fn closed_games_are_kept_for_spectators_only_while_their_scenarios_fit() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let client = quaff_bots::Client::connect(&server.url()).unwrap();
    let scenario = quaff_protocol::Scenario::from_json(&wordy_scenario(8_000_000)).unwrap();
    for seed in 0..9 {
        client.start(quaff_protocol::Start::new(&scenario, seed)).unwrap().close().unwrap();
    }
    let listed = Peer::at(&server, "/v1/watch").send(json!({ "type": "list" }));
    assert_eq!(listed["games"].as_array().unwrap().len(), 8);
}

#[test]
fn sessions_are_limited_on_a_connection_however_they_come() {
    let hub = Hub::open(Config::default().limits(limits("sessions_per_connection", 1))).unwrap();
    let (mut wire, mut other) = (Wire::to(&hub), Wire::to(&hub));
    let (game, foreign) = (wire.start(json!({})), other.start(json!({})));
    for refused in [
        wire.send(json!({ "type": "start" })),
        wire.ask("fork", &game, json!({})),
        wire.resume(&foreign),
    ] {
        assert_exceeds(&refused, "sessions_per_connection");
    }
    wire.ask("close", &game, json!({}));
    assert_eq!(wire.resume(&foreign)["type"], "observed");
    other.start(json!({}));
}

#[test]
fn a_full_server_drops_only_finished_games_that_no_one_holds() {
    let hub = Hub::open(Config::default().limits(limits("sessions", 2))).unwrap();
    let (mut leaver, mut wire) = (Wire::to(&hub), Wire::to(&hub));
    let (unfinished, finished) = (leaver.start(json!({})), leaver.start(json!({})));
    leaver.act(&finished, "quit");
    assert_exceeds(&wire.send(json!({ "type": "start" })), "sessions");
    drop(leaver);
    wire.start(json!({}));
    assert_exceeds(&wire.send(json!({ "type": "start" })), "sessions");
    assert_eq!(wire.resume(&unfinished)["type"], "observed");
}

#[test]
fn one_connection_too_many_is_told_so() {
    let server =
        Server::start_with("127.0.0.1:0", Config::default().limits(limits("connections", 1)))
            .unwrap();
    let mut first = Peer::at(&server, "/v1");
    let error = quaff_bots::Client::connect(&server.url()).err().unwrap().to_string();
    assert!(error.contains("the limit connections is 1 (limit_exceeded)"), "{error}");
    assert_eq!(get(&server, "/health", &[]).0, 200);
    assert_eq!(first.send(json!({ "type": "hello" }))["limits"]["connections"], 1);
}
