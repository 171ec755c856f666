//! OpenEnv's convention at `/ws`.

use std::io::{Read, Write};
use std::net::TcpStream;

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
fn a_command_may_take_many_steps_or_none() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let mut client = Peer::at(&server, "/ws");
    client.send(message("reset", json!({ "seed": 1, "scenario": { "map": "@.....>" } })));
    let mut step = |command: &str| client.send(message("step", json!(command)))["data"].take();
    let arrived = step("travel >")["observation"].take();
    let stopped = "Stopped after 6 steps: you are on the stairs down; now descend.";
    assert_eq!((&arrived["step"], &arrived["stopped"]), (&json!(6), &json!(stopped)));
    assert!(arrived["text"].as_str().unwrap().contains(stopped));
    let helped = step("help")["observation"].take();
    assert_eq!((&helped["step"], &helped["stopped"]), (&json!(6), &Value::Null));
    assert!(helped["text"].as_str().unwrap().contains("run DIR"));
    step("quit");
    assert_eq!(step("look")["cause"], "game_over");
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

#[test]
fn the_unset_fields_of_a_typed_action_are_ignored_but_a_null_item_still_unwields() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let mut client = Peer::at(&server, "/ws");
    client.send(message("reset", room()));
    let typed = |mut fields: Value| {
        for unset in ["type", "command", "item", "dir", "count"] {
            fields[unset] = fields[unset].take();
        }
        fields["metadata"] = json!({});
        fields
    };
    for (data, step) in [
        typed(json!({ "type": "move", "dir": "e" })),
        typed(json!({ "command": "move w" })),
        json!({ "action": typed(json!({ "type": "wait" })) }),
        typed(json!({ "type": "wield", "item": "a" })),
        typed(json!({ "type": "wield" })),
    ]
    .into_iter()
    .zip(1..)
    {
        let reply = client.send(message("step", data));
        assert_eq!(reply["data"]["observation"]["step"], step, "{reply}");
    }
    let refused = client.send(message("step", typed(json!({ "type": "quaff" }))));
    assert!(refused["data"]["message"].as_str().unwrap().contains("item"), "{refused}");
}

#[test]
fn a_failed_reset_keeps_the_episode_whatever_its_error_says() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let mut client = Peer::at(&server, "/ws");
    client.send(message("reset", room()));
    for data in [json!({ "scenario": "sessions" }), json!({ "max_steps": u32::MAX })] {
        assert_eq!(client.send(message("reset", data))["type"], "error");
    }
    assert_eq!(client.send(message("step", json!("wait")))["data"]["observation"]["step"], 1);
}

/// The status and the body of the response.
fn post(server: &Server, path: &str, body: &str) -> (String, Value) {
    let (mut stream, mut response) = (TcpStream::connect(server.address()).unwrap(), String::new());
    let headers = format!("Host: localhost\r\nConnection: close\r\nContent-Length: {}", body.len());
    stream
        .write_all(format!("POST {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())
        .unwrap();
    stream.read_to_string(&mut response).unwrap();
    let body = serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1);
    (response.split(' ').nth(1).unwrap().to_owned(), body.unwrap_or_default())
}

/// What `openenv validate --url` asks for.
#[test]
fn the_server_describes_itself_as_openenv_expects() {
    let server = Server::start("127.0.0.1:0").unwrap();
    let fetch = |path| -> Value {
        let (status, response) = get(&server, path, &[]);
        assert_eq!(status, 200, "{path}");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    let (openapi, metadata) = (fetch("/openapi.json"), fetch("/metadata"));
    assert_eq!(openapi["info"]["version"], "1.0.0");
    assert!(metadata["name"] == "quaff" && metadata["description"].is_string());
    for (path, methods) in openapi["paths"].as_object().unwrap() {
        let statuses = [get(&server, path, &[]).0.to_string(), post(&server, path, "").0];
        let expected = ["get", "post"].map(|it| methods.get(it).map_or("405", |_| "200"));
        assert_eq!(statuses, expected, "{path}");
    }
    let call = |method| format!(r#"{{"jsonrpc":"2.0","id":7,"method":"{method}"}}"#);
    for (body, id, code) in [
        ("{".to_owned(), Value::Null, -32700),
        ("{}".to_owned(), Value::Null, -32600),
        (call("tools/call"), json!(7), -32601),
    ] {
        let response = post(&server, "/mcp", &body).1;
        assert_eq!((&response["jsonrpc"], &response["id"]), (&json!("2.0"), &id));
        assert_eq!(response["error"]["code"], code);
    }
    assert_eq!(post(&server, "/mcp", &call("tools/list")).1["result"], json!({ "tools": [] }));
    assert_eq!(post(&server, "/mcp", r#"{"jsonrpc":"2.0","method":"ping"}"#).0, "202");
    assert_eq!(post(&server, "/mcp", &" ".repeat((64 << 10) + 1)).1["code"], "limit_exceeded");
}
