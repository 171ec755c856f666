//! The read-only endpoint.

use quaff_server::Server;
use quaff_tests::{Peer, act, long_fight, request};
use serde_json::{Value, json};

const SEED: &str = "8812734650918273645";

fn begin() -> (Server, Peer, Peer, Value) {
    let server = Server::start("127.0.0.1:0").unwrap();
    let (mut bot, spectator) = (Peer::at(&server, "/v1"), Peer::at(&server, "/v1/watch"));
    let fields = json!({ "scenario": long_fight(), "seed": SEED, "view": "delta", "sealed": true });
    let game = bot.send(request("start", &Value::Null, fields));
    (server, bot, spectator, game)
}

#[test]
fn a_spectator_follows_from_any_step_to_the_end_and_sees_no_seed_before_it() {
    let (_server, mut bot, mut spectator, game) = begin();
    let mut play = |command: &str| {
        let mut request = act(&game, command);
        request["note"] = json!("<why>");
        let reply = bot.send(request.clone());
        json!({ "step": reply["step"], "action": request["action"], "note": "<why>", "delta": reply["delta"] })
    };
    let mut played: Vec<_> = (0..5).map(|_| play("wait")).collect();
    let listed = spectator.send(json!({ "type": "list" }));
    assert_eq!(
        (&listed["games"][0]["state"], &listed["games"][0]["step"]),
        (&json!("playing"), &json!(5))
    );
    assert_eq!(spectator.send(request("follow", &game, json!({})))["step"], 5);
    let following = spectator.send(request("follow", &game, json!({ "from": 2 })));
    assert_eq!(
        (&following["step"], &following["observation"]["turn"]),
        (&json!(2), &played[1]["delta"]["turn"])
    );
    let past = spectator.next_frame();
    assert!(!json!([listed, following, past]).to_string().contains(SEED));

    played.extend(["search", "quit"].map(play));
    let mut seen = past["steps"].as_array().unwrap().clone();
    let ended = loop {
        let frame = spectator.next_frame();
        let Some(steps) = frame["steps"].as_array() else { break frame };
        seen.extend_from_slice(steps);
    };
    assert_eq!(seen, played[2..]);
    assert_eq!(
        (&ended["game"]["state"], &ended["game"]["seed"]),
        (&json!("finished"), &json!(SEED))
    );
}

#[test]
fn a_closed_game_can_still_be_watched_and_a_spectator_can_change_nothing() {
    let (_server, mut bot, mut spectator, game) = begin();
    for request in [
        act(&game, "quit"),
        request("close", &game, json!({})),
        json!({ "type": "list", "all": 1 }),
    ] {
        assert_eq!(spectator.send(request)["code"], "bad_request");
    }
    assert_eq!(
        spectator.send(json!({ "type": "follow", "session": "0" }))["code"],
        "unknown_session"
    );
    bot.send(request("fork", &game, json!({ "resample": 1 })));
    bot.send(request("close", &game, json!({})));
    let games = spectator.send(json!({ "type": "list" }))["games"].take();
    assert_eq!(games.as_array().unwrap().len(), 1);
    assert_eq!((&games[0]["state"], &games[0]["seed"]), (&json!("closed"), &Value::Null));
    assert_eq!(
        spectator.send(request("follow", &game, json!({ "from": 0 })))["observation"],
        game["observation"]
    );
    assert_eq!(spectator.next_frame()["type"], "ended");
}

#[test]
fn a_spectator_that_does_not_read_does_not_stop_the_game() {
    let (_server, mut bot, mut spectator, game) = begin();
    spectator.send(request("follow", &game, json!({})));
    // Far more than the sockets between them can hold.
    let mut request = act(&game, "wait");
    request["note"] = json!("x".repeat(60_000));
    for step in 1..=200 {
        assert_eq!(bot.send(request.clone())["step"], step);
    }
    assert_eq!(spectator.next_frame()["steps"][0]["step"], 1);
}
