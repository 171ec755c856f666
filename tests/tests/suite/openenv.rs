//! OpenEnv's convention at `/ws`.

use quaff_protocol::Limits;
use quaff_server::{Config, Server};
use quaff_tests::{Peer, get};
use serde_json::{Value, json};

fn message(kind: &str, data: Value) -> Value {
    json!({ "type": kind, "data": data })
}

fn room() -> Value {
    json!({ "seed": u64::MAX, "episode_id": "first", "scenario": {
        "map": "-----\n|@..|\n-----",
        "hero": { "inventory": ["potion of extra healing"] },
        "goal": { "type": "survive", "turns": 20 },
    } })
}

#[test]
fn an_episode_is_played_by_commands_or_actions_and_fits_the_schemas() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let mut client = Peer::at(&server, "/ws");
    let response = get(&server, "/schema", &[]).1;
    let schemas: Value = serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
    let fits = |part: &str, value: &Value| {
        let (mut compiled, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("urn:part", schemas[part].clone()).unwrap();
        let index = compiler.compile("urn:part", &mut compiled).unwrap();
        compiled.validate(value, index).is_ok()
    };
    assert!(
        fits("action", &json!({ "command": "move e" }))
            && fits("action", &json!({ "type": "wait" }))
    );
    assert!(!fits("action", &json!({ "type": "fly" })));

    let first = client.send(message("reset", room()))["data"].take();
    assert!(first["observation"]["text"].as_str().unwrap().contains("quaff a"));
    assert_eq!(
        (&first["done"], &first["observation"]["seed"]),
        (&json!(false), &json!(u64::MAX.to_string()))
    );
    for (data, x) in [
        (json!("move e"), 2),
        (json!({ "command": "move east", "metadata": {} }), 3),
        (json!({ "type": "move", "dir": "w" }), 2),
    ] {
        let reply = client.send(message("step", data));
        assert_eq!(
            (&reply["data"]["observation"]["hero"]["x"], &reply["data"]["reward"]),
            (&json!(x), &json!(0.0))
        );
    }
    let last = client.send(message("step", json!("wait 100")))["data"].take();
    assert_eq!((&last["reward"], &last["done"]), (&json!(1.0), &json!(true)));
    let state = client.send(json!({ "type": "state" }))["data"].take();
    assert_eq!((&state["episode_id"], &state["step_count"]), (&json!("first"), &json!(4)));
    assert!(fits("observation", &last["observation"]) && fits("state", &state));
    assert_eq!(client.try_send(json!({ "type": "close" })), None);
    assert!(get(&server, "/metrics", &[]).1.contains("\nquaff_sessions 0\n"));
}

#[test]
fn a_refusal_says_what_can_be_done_instead() {
    let mut limits = Limits::default();
    limits.sessions = 1;
    let server = Server::start_with("127.0.0.1:0", Config::default().limits(limits)).unwrap();
    let (mut client, mut other) = (Peer::at(&server, "/ws"), Peer::at(&server, "/ws"));
    let expect = |client: &mut Peer, request: Value, code: &str, hints: &[&str]| {
        let reply = client.send(request);
        assert_eq!(
            (&reply["type"], &reply["data"]["code"]),
            (&json!("error"), &json!(code)),
            "{reply}"
        );
        assert!(
            hints.iter().all(|hint| reply["data"]["message"].as_str().unwrap().contains(hint)),
            "{reply}"
        );
    };
    expect(&mut client, message("step", json!("wait")), "SESSION_ERROR", &["send reset first"]);
    client.send(message("reset", room()));
    for (request, code, hints) in [
        (
            message("step", json!("move n")),
            "EXECUTION_ERROR",
            &["the way is blocked", "You can: move e"][..],
        ),
        (
            message("step", json!("quaf a")),
            "VALIDATION_ERROR",
            &[r#"nearest is "quaff""#, "quaff a"],
        ),
        (message("step", json!({ "type": "move" })), "VALIDATION_ERROR", &["missing field `dir`"]),
        (message("reset", json!({ "sede": 1 })), "VALIDATION_ERROR", &[r#"nearest is "seed""#]),
        (message("dance", json!({})), "UNKNOWN_TYPE", &["reset, step"]),
        (message("step", json!("wait 5000")), "EXECUTION_ERROR", &["the limit count", "You can"]),
        (json!([]), "INVALID_JSON", &[]),
    ] {
        expect(&mut client, request, code, hints);
    }
    expect(&mut other, message("reset", room()), "CAPACITY_REACHED", &["the limit sessions"]);
    client.send(message("step", json!("quit")));
    expect(&mut client, message("step", json!("wait")), "EXECUTION_ERROR", &["Send reset"]);
    assert_eq!(client.send(json!({ "type": "reset" }))["type"], "observation");
}

#[test]
fn every_legal_action_has_a_command_that_means_it() {
    for role in <quaff_catalog::Role as quaff_catalog::Named>::ALL {
        let started = quaff_tests::Wire::default()
            .start(json!({ "seed": 1, "role": role, "legal_actions": true }));
        for action in started["observation"]["legal_actions"].as_array().unwrap() {
            let action: quaff_protocol::Action = serde_json::from_value(action.clone()).unwrap();
            assert_eq!(quaff_protocol::Action::from_command(&action.command()), Ok(action));
        }
    }
}
