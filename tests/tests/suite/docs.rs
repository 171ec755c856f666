//! The examples in the docs are true.

use quaff_catalog::Named;
use quaff_protocol::{ErrorCode, Limits, Reason, Scenario};
use quaff_tests::{Wire, validate};
use serde_json::{Value, json};

const PROTOCOL: &str = include_str!("../../../docs/protocol.md");
const ACTIONS: &str = include_str!("../../../docs/actions.md");
const SERVER: &str = include_str!("../../../docs/server.md");
const SCENARIOS: &str = include_str!("../../../docs/scenarios.md");

/// Whether `actual` has all that `shown` has. "…" stands for anything, and ends a list early.
fn matches(shown: &Value, actual: &Value) -> bool {
    match (shown, actual) {
        (Value::String(text), _) if text == "…" => true,
        (Value::Object(shown), Value::Object(actual)) => shown
            .iter()
            .all(|(key, value)| actual.get(key).is_some_and(|found| matches(value, found))),
        (Value::Array(shown), Value::Array(actual)) => {
            let length_fits = shown.len() == actual.len()
                || (shown.last() == Some(&json!("…")) && shown.len() <= actual.len());
            length_fits && shown.iter().zip(actual).all(|(value, found)| matches(value, found))
        }
        _ => shown == actual,
    }
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The guide is one conversation: "→" begins a request, and "←" its reply.
#[test]
fn the_protocol_guide_is_a_true_conversation() {
    let mut wire = Wire::default();
    let mut sessions: Vec<(String, String)> = Vec::new();
    let exchanges: Vec<_> = [PROTOCOL, ACTIONS]
        .into_iter()
        .flat_map(|page| blocks(page, "text"))
        .flat_map(|block| block.split('→').skip(1))
        .collect();
    assert!(exchanges.len() >= 10);
    for exchange in exchanges {
        let exchange = sessions
            .iter()
            .fold(exchange.to_owned(), |text, (shown, real)| text.replace(shown, real));
        let (request, shown) = exchange.split_once('←').unwrap();
        let (mut shown, actual): (Value, _) =
            (serde_json::from_str(shown).unwrap(), wire.send_text(request));
        if shown["type"] == "started" {
            for secret in ["session", "token"] {
                if shown.get(secret).is_some_and(|value| value != "…") {
                    sessions.push((shown[secret].to_string(), actual[secret].to_string()));
                    shown[secret] = actual[secret].clone();
                }
            }
        }
        assert!(
            matches(&shown, &actual),
            "the guide shows\n{shown}\nbut the server says\n{actual}"
        );
        if shown["type"] != "error" {
            validate("Request", &serde_json::from_str(request).unwrap()).unwrap();
        }
    }
}

#[test]
fn the_protocol_guide_names_every_request_action_event_code_and_reason() {
    let schema = quaff_protocol::schema();
    let types = ["Request", "Action", "Event"].into_iter().flat_map(|name| {
        let variants = schema["$defs"][name]["oneOf"].as_array().unwrap();
        variants.iter().map(|variant| variant["properties"]["type"]["const"].as_str().unwrap())
    });
    let codes = ErrorCode::ALL
        .iter()
        .map(|code| code.id())
        .chain(Reason::ALL.iter().map(|reason| reason.id()));
    let missing: Vec<_> = types
        .chain(codes)
        .filter(|name| ![PROTOCOL, ACTIONS].iter().any(|page| page.contains(&format!("`{name}`"))))
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_server_guide_gives_each_limit_with_its_default() {
    for (name, value) in json!(Limits::default()).as_object().unwrap() {
        let row =
            SERVER.lines().find(|line| line.starts_with(&format!("| `{name}` |"))).expect(name);
        let (number, unit) =
            row.split(" | ").nth(1).map(|cell| cell.split_once(' ').unwrap_or((cell, ""))).unwrap();
        let shift = ["", "KiB", "MiB"].iter().position(|known| *known == unit).unwrap() * 10;
        assert_eq!(number.replace(',', "").parse::<u64>().unwrap() << shift, *value, "{name}");
    }
}

#[test]
fn the_scenarios_in_the_guide_start() {
    let examples: Vec<_> = blocks(SCENARIOS, "toml").collect();
    assert!(!examples.is_empty());
    for example in examples {
        let scenario = Scenario::from_toml(example).unwrap();
        assert_eq!(
            Wire::default().send(json!({ "type": "start", "scenario": scenario }))["type"],
            "started"
        );
    }
}
