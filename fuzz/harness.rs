//! What each fuzz target does with its input. The test suite runs these on `fuzz/seeds`.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::write::GzEncoder;
use quaff_engine::Game;
use quaff_protocol::Scenario;
use quaff_protocol::scenario::ItemPhrase;
use quaff_server::{Config, Hub};
use serde_json::Value;

/// One frame to a line. `SESSION` stands for the session that was started last.
pub fn requests(input: &[u8]) {
    let hub = Hub::open(Config::default()).unwrap();
    let (mut connection, mut session) = (hub.connect(""), String::new());
    for frame in String::from_utf8_lossy(input).lines().take(12) {
        let mut reply = Vec::new();
        connection.handle_text(&frame.replace("SESSION", &session), &mut reply);
        let reply: Value = serde_json::from_slice(&reply).expect("a reply is JSON");
        assert_ne!(reply["code"], "internal", "{reply}");
        if reply["type"] == "started" {
            session = reply["session"].as_str().unwrap().to_owned();
        }
    }
}

pub fn scenarios(input: &[u8]) {
    let Ok(scenario) = Scenario::from_file_bytes(input) else { return };
    let again = Scenario::from_json(&serde_json::json!(scenario));
    assert_eq!(again.as_ref(), Ok(&scenario), "a scenario reads back from its JSON");
    if let Ok(game) = Game::new(scenario, input.len() as u64) {
        let mut game = play(game, input);
        game.list_legal_actions();
        let mut restored = Game::restore(&game.snapshot()).expect("a real game is sound");
        restored.list_legal_actions();
        assert!(restored.observation() == game.observation());
    }
}

pub fn item_phrases(input: &[u8]) {
    if let Ok(phrase) = String::from_utf8_lossy(input).parse::<ItemPhrase>() {
        assert_eq!(phrase.to_string().parse(), Ok(phrase));
    }
}

/// The input is tried as a snapshot, and as the JSON inside one, which gets past the checksum.
pub fn snapshots(input: &[u8]) {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
    gzip.write_all(input).unwrap();
    let packed = format!("quaff1.{}", BASE64.encode(gzip.finish().unwrap()));
    for text in [&String::from_utf8_lossy(input), packed.as_str()] {
        if let Ok(game) = Game::restore(text) {
            play(game, input);
        }
    }
}

pub fn recordings(input: &[u8]) {
    let _ = quaff_server::verify(input);
}

/// Plays some legal actions, of which the input is the dice, in the game and in a resampled one.
fn play(game: Game, input: &[u8]) -> Game {
    let mut dice =
        input.iter().fold(1_u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    let [_, played] = [game.resample(dice.into()), game].map(|mut game| {
        game.list_legal_actions();
        for _ in 0..10 {
            dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let legal = game.observation().legal_actions.as_deref().unwrap_or_default();
            if let Some(&action) = legal.get((dice >> 8) as usize % legal.len().max(1)) {
                game.step(action).expect("a listed action is accepted");
            }
        }
        game
    });
    played
}
