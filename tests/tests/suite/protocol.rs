//! The protocol, spoken as JSON to a connection without a socket.

use quaff_protocol::Reply;
use quaff_tests::{Wire, validate};
use serde_json::{Value, json};

fn start(wire: &mut Wire, mut fields: Value) -> Value {
    fields["type"] = json!("start");
    let started = wire.send(fields);
    assert_eq!(started["type"], "started", "{started}");
    started
}

fn act(started: &Value, action: Value) -> Value {
    json!({ "type": "act", "session": started["session"], "action": action })
}

/// Applies a delta as the protocol guide says, with no help from the library.
fn apply(observation: &mut Value, delta: &Value) {
    observation["events"] = json!([]);
    for (field, value) in delta.as_object().unwrap() {
        match field.as_str() {
            "hero" => value.as_object().unwrap().iter().for_each(|(key, value)| {
                assert_ne!(observation["hero"][key], *value, "hero.{key} had not changed");
                observation["hero"][key] = value.clone();
            }),
            "map" => value.as_array().unwrap().iter().for_each(|run| {
                let (x, y, text): (usize, usize, String) =
                    serde_json::from_value(run.clone()).unwrap();
                let mut row = observation["map"][y].as_str().unwrap().to_owned();
                row.replace_range(x..x + text.len(), &text);
                observation["map"][y] = json!(row);
            }),
            _ => observation[field] = value.clone(),
        }
    }
}

#[test]
fn deltas_add_up_to_the_full_view_and_every_legal_action_is_accepted() {
    let mut wire = Wire::default();
    for (seed, role) in ["valkyrie", "healer", "tourist"].into_iter().enumerate() {
        let fields =
            |view| json!({ "seed": seed, "role": role, "legal_actions": true, "view": view });
        let (full, brief) = (start(&mut wire, fields("full")), start(&mut wire, fields("delta")));
        let mut observation = brief["observation"].clone();
        for step in 1..=60 {
            let legal = observation["legal_actions"].as_array().unwrap();
            // The moves come first in the list, and are favored so that the hero gets about.
            let Some(action) =
                legal.get((step * step / 7) % if step % 4 == 0 { legal.len().max(1) } else { 8 })
            else {
                break;
            };
            validate("Request", &act(&full, action.clone())).unwrap();
            let stepped = wire.send(act(&full, action.clone()));
            let delta = wire.send(act(&brief, action.clone()));
            assert_eq!((&stepped["step"], delta.get("observation")), (&json!(step), None));
            apply(&mut observation, &delta["delta"]);
            assert_eq!(observation, stepped["observation"]);
        }
        let observed = wire.send(json!({ "type": "observe", "session": brief["session"] }));
        assert_eq!(observed["observation"], observation);
    }
}

#[test]
fn a_bad_request_names_its_cause_and_changes_nothing() {
    let mut wire = Wire::default();
    let started = start(&mut wire, json!({ "scenario": "emergency-healing", "seed": 1 }));
    let cases = [
        (r#"{"type":"act""#, "bad_json", "line 1 column 13"),
        ("", "bad_json", "EOF"),
        (r#"{"type":"hello"} x"#, "bad_json", "trailing characters"),
        (r#"["hello"]"#, "bad_request", "an object with a \"type\""),
        ("{}", "bad_request", "missing field `type`"),
        (r#"{"type":7}"#, "bad_request", "type: invalid type: integer `7`, expected a string"),
        (r#"{"type":"strat"}"#, "bad_request", r#"unknown type "strat"; the nearest is "start""#),
        (r#"{"type":"start","sede":1}"#, "bad_request", r#""sede"; the nearest is "seed""#),
        (r#"{"sede":1,"type":"start"}"#, "bad_request", r#""sede"; the nearest is "seed""#),
        (r#"{"type":"start","seed":9007199254740992}"#, "bad_request", "seed: a seed is"),
        (r#"{"type":"start","seed":"18446744073709551616"}"#, "bad_request", "seed: a seed is"),
        (r#"{"seed":-1,"type":"start"}"#, "bad_request", "seed: a seed is"),
        (r#"{"type":"start","seed":1.5}"#, "bad_request", "seed: a seed is"),
        (r#"{"type":"start","role":"valkyre"}"#, "bad_request", r#"the nearest is "valkyrie""#),
        (r#"{"type":"start","view":"tiny"}"#, "bad_request", "view: unknown view"),
        (r#"{"type":"start","max_steps":0}"#, "bad_scenario", "max_steps: 0 is not from 1"),
        (r#"{"type":"start","scenario":"dungon"}"#, "bad_scenario", r#"nearest is "dungeon""#),
        (r#"{"type":"start","scenario":"../Cargo.toml"}"#, "bad_scenario", "unknown scenario"),
        (r#"{"type":"start","scenario":[]}"#, "bad_scenario", "a table of fields"),
        (r#"{"type":"act","session":"S"}"#, "bad_request", "missing field `action`"),
        (r#"{"type":"act","session":"x","action":{"type":"wait"}}"#, "unknown_session", "session:"),
        (r#"{"type":"recording","session":"S","from":1}"#, "bad_request", "from:"),
    ];
    let actions = [
        (r#""wait""#, "bad_request", "action: invalid type: string"),
        (r#"{"type":"quaf"}"#, "bad_request", r#"the nearest is "quaff""#),
        (r#"{"type":"move"}"#, "bad_request", "action: missing field `dir`"),
        (r#"{"type":"move","dir":"up"}"#, "bad_request", "action.dir: unknown direction"),
        (r#"{"dir":3,"type":"move"}"#, "bad_request", "dir: invalid type: integer `3`"),
        (r#"{"type":"quit","now":true}"#, "bad_request", r#"unknown field "now""#),
        (r#"{"type":"wield"}"#, "bad_request", "missing field `item`"),
        (r#"{"type":"quaff","item":"ab"}"#, "bad_request", "action.item:"),
        (r#"{"type":"quaff","item":"é"}"#, "bad_request", "not an inventory letter"),
        (r#"{"type":"wait","count":-1}"#, "bad_request", "action.count:"),
        (r#"{"type":"wait","count":1001}"#, "limit_exceeded", "count"),
        (r#"{"type":"quaff","item":"z"}"#, "illegal_action", "there is no item in slot z"),
        (r#"{"type":"travel","x":2147483647,"y":-2147483648}"#, "illegal_action", "no known"),
    ]
    .map(|(action, code, cause)| {
        (format!(r#"{{"type":"act","session":"S","action":{action}}}"#), code, cause)
    });
    let deep = ("[".repeat(100_000), "limit_exceeded", "nesting");
    let cases = cases.map(|(frame, code, cause)| (frame.to_owned(), code, cause));
    for (frame, code, cause) in cases.into_iter().chain(actions).chain([deep]) {
        let reply = wire.send_text(&frame.replace(r#""S""#, &started["session"].to_string()));
        assert_eq!(reply["code"], code, "{frame}: {reply}");
        assert!(reply["message"].as_str().unwrap().contains(cause), "{frame}: {reply}");
    }
    let observed = wire.send(json!({ "type": "observe", "session": started["session"] }));
    assert_eq!((&observed["step"], &observed["observation"]), (&json!(0), &started["observation"]));
}

#[test]
fn the_schema_refuses_what_the_server_refuses() {
    for request in [
        json!({ "type": "start", "sede": 1 }),
        json!({ "type": "start", "scenario": { "hero": { "hitpoints": 3 } } }),
        json!({ "type": "act", "session": "x", "action": { "type": "move", "dir": "up" } }),
        json!({ "type": "act", "session": "x", "action": { "type": "quit", "now": true } }),
        json!({ "type": "act", "session": "x", "action": { "type": "wield" } }),
        json!({ "type": "close" }),
    ] {
        assert!(validate("Request", &request).is_err(), "{request}");
    }
}

#[test]
fn every_reply_echoes_the_id_and_the_session() {
    let mut wire = Wire::default();
    let session = start(&mut wire, json!({}))["session"].clone();
    let requests = [
        json!({ "type": "act", "action": { "type": "wait" } }),
        json!({ "type": "act", "action": { "type": "fly" } }),
        json!({ "type": "nonsense" }),
        json!({ "type": "observe" }),
        json!({ "type": "recording" }),
        json!({ "type": "close" }),
        json!({ "type": "close" }),
    ];
    for (mut request, id) in
        requests.into_iter().zip([json!(0), json!("é\""), json!([1])].into_iter().cycle())
    {
        (request["id"], request["session"]) = (id.clone(), session.clone());
        let reply = wire.send(request);
        assert_eq!((&reply["id"], &reply["session"]), (&id, &session));
    }
}

#[test]
fn a_fractional_id_comes_back_to_the_last_digit() {
    let mut reply = Vec::new();
    let mut connection = quaff_server::Hub::open(Default::default()).unwrap().connect("");
    connection.handle_text(r#"{"type":"hello","id":1798181961.1343641}"#, &mut reply);
    assert!(String::from_utf8(reply).unwrap().contains(r#""id":1798181961.1343641"#));
}

#[test]
fn seeds_come_back_as_strings_and_the_server_can_pick_one() {
    let mut wire = Wire::default();
    assert_eq!(
        start(&mut wire, json!({ "seed": 9_007_199_254_740_991_u64 }))["seed"],
        "9007199254740991"
    );
    assert_eq!(
        start(&mut wire, json!({ "seed": u64::MAX.to_string() }))["seed"],
        u64::MAX.to_string()
    );
    let picked = start(&mut wire, json!({}));
    let again = start(&mut wire, json!({ "seed": picked["seed"] }));
    assert_eq!(
        (&picked["observation"], &picked["bot_seed"]),
        (&again["observation"], &again["bot_seed"])
    );
    assert_ne!(picked["session"], again["session"]);
}

#[test]
fn resending_the_last_step_does_not_act_twice() {
    let mut wire = Wire::default();
    let started = start(&mut wire, json!({ "seed": 3, "view": "delta" }));
    let mut send = |step: u32, action| {
        let mut request = act(&started, json!({ "type": action }));
        request["step"] = json!(step);
        wire.send(request)
    };
    let first = send(0, "search");
    assert_eq!(send(0, "search"), first);
    assert_eq!(send(0, "wait")["code"], "stale_step");
    assert_eq!(send(2, "wait")["code"], "stale_step");
    let last = send(1, "quit");
    assert_eq!(last["delta"]["outcome"]["type"], "quit");
    assert_eq!(send(1, "quit"), last);
    assert_eq!(send(2, "wait")["code"], "game_over");
}

#[test]
fn a_batch_goes_on_after_an_error_of_any_kind() {
    let mut wire = Wire::default();
    let started = start(&mut wire, json!({ "seed": 3, "max_steps": 2 }));
    let wait = act(&started, json!({ "type": "wait" }));
    let nested = json!({ "type": "batch", "requests": [] });
    let requests = json!([wait, { "type": "hullo", "id": 5 }, 7, nested, wait, wait]);
    let reply = wire.send(json!({ "type": "batch", "id": "b", "requests": requests }));
    let replies = reply["replies"].as_array().unwrap();
    let gist: Vec<_> =
        replies.iter().map(|reply| reply.get("code").unwrap_or(&reply["type"])).collect();
    assert_eq!(
        gist,
        ["stepped", "bad_request", "bad_request", "bad_request", "stepped", "game_over"]
    );
    assert_eq!((&reply["id"], &replies[1]["id"]), (&json!("b"), &json!(5)));
    assert_eq!(replies[4]["observation"]["outcome"]["type"], "truncated");
}

#[test]
fn the_catalog_explains_all_that_an_observation_holds() {
    let mut wire = Wire::default();
    let catalog = wire.send(json!({ "type": "catalog" }));
    let row = |table: &str, key: &str, value: &Value| {
        catalog[table].as_array().unwrap().iter().find(|row| row[key] == *value).cloned()
    };
    let seen = &start(&mut wire, json!({ "scenario": "paralysis-ambush" }))["observation"];
    assert!(row("monsters", "kind", &seen["monsters"][0]["kind"]).is_some());
    assert_eq!(row("items", "kind", &seen["inventory"][2]["kind"]).unwrap()["price"], 300);
    for symbol in
        seen["map"].as_array().unwrap().iter().flat_map(|row| row.as_str().unwrap().chars())
    {
        assert!(row("legend", "symbol", &json!(symbol)).is_some(), "{symbol:?}");
    }
}

#[test]
fn the_rust_client_ignores_unknown_fields_conditions_and_events() {
    let mut started = start(&mut Wire::default(), json!({ "scenario": "emergency-healing" }));
    for place in [
        "",
        "/task",
        "/task/goal",
        "/task/world",
        "/observation",
        "/observation/hero",
        "/observation/monsters/0",
    ] {
        started.pointer_mut(place).unwrap()["novelty"] = json!([1]);
    }
    started["observation"]["hero"]["conditions"] = json!(["smitten"]);
    started["observation"]["events"] = json!([{ "type": "sang", "turn": 1, "text": "La." }]);
    serde_json::from_value::<Reply>(started).unwrap();
}
