//! Snapshots that are very large, or that name what this release does not know.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use quaff_engine::Game;
use quaff_protocol::Scenario;
use serde_json::{Value, json};

/// Loads a snapshot in which the value at `pointer` has been replaced by this JSON.
fn restore_with(pointer: &str, replacement: &str) -> Result<Game, String> {
    let scenario = Scenario::from_json(&json!({ "map": "@..", "monsters": [{ "kind": "newt" }] }));
    let snapshot = Game::new(scenario.unwrap(), 1).unwrap().snapshot();
    let (version, body) = snapshot.split_once('.').unwrap();
    let mut text = String::new();
    GzDecoder::new(BASE64.decode(body).unwrap().as_slice()).read_to_string(&mut text).unwrap();
    let mut json: Value = text.parse().unwrap();
    *json.pointer_mut(pointer).unwrap() = json!("HERE");
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer.write_all(json.to_string().replace("\"HERE\"", replacement).as_bytes()).unwrap();
    let edited = format!("{version}.{}", BASE64.encode(packer.finish().unwrap()));
    Game::restore(&edited).map_err(|error| error.to_string())
}

#[test]
fn a_snapshot_of_too_many_values_is_refused_wherever_they_are() {
    let crowd = format!("[{}0]", r#"{"a":0},"#.repeat(150_000));
    for pointer in ["/scenario/hero/hp", "/game/seed", "/game/task/goal", "/moment/hero/traits"] {
        let complaint = restore_with(pointer, &crowd).err().unwrap();
        assert!(complaint.contains("too many values"), "{pointer}: {complaint}");
    }
}

#[test]
fn a_snapshot_with_all_the_events_of_a_long_brawl_loads() {
    let blow = json!({
        "type": "attack", "attacker": { "type": "unseen" }, "target": { "type": "unseen" },
        "method": "weapon", "missile": null, "hit": true, "intent": "harm", "damage": null,
        "turn": 1, "text": "It hits it.",
    });
    let events = format!("[{}]", vec![blow.to_string(); 32_000].join(","));
    let game = restore_with("/moment/events", &events).unwrap();
    assert_eq!(game.observation().events.last().unwrap().to_string(), "It hits it.");
}

#[test]
fn a_snapshot_that_shows_an_unknown_kind_is_refused() {
    for (pointer, replacement) in [
        ("/moment/monsters/0/kind", r#""bandersnatch""#),
        ("/moment/hero/role", r#""pirate""#),
        ("/game/knowledge/memory/traps", r#"[{"kind":"snare","x":1,"y":0}]"#),
    ] {
        let complaint = restore_with(pointer, replacement).err().unwrap();
        assert!(complaint.starts_with("the snapshot is damaged"), "{pointer}: {complaint}");
    }
}
