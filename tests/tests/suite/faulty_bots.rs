//! Each of these bots has one fault, and the case about it catches that.
#![cfg(unix)]

use std::env;
use std::time::Duration;

use quaff_lab::Player;
use quaff_lab::conform::Grade;
use quaff_lab::text::shell_word;
use serde_json::{Value, json};

use crate::conform::{graded, kit};

/// Not a test, but the program that the tests below run as a bot.
#[test]
#[ignore = "it is run by other tests"]
fn bot() {
    let (Ok(url), Ok(fault)) = (env::var("QUAFF_URL"), env::var("FAULT")) else { return };
    let mut socket = tungstenite::connect(&url).unwrap().0;
    let mut ask = |request: Value| loop {
        socket.send(request.to_string().into()).unwrap();
        match socket.read() {
            Ok(frame) => break serde_json::from_str::<Value>(frame.to_text().unwrap()).unwrap(),
            Err(_) if fault == "forgets_to_resume" => {
                socket = tungstenite::connect(&url).unwrap().0
            }
            Err(cause) => panic!("{cause}"),
        }
    };
    let mut latest = ask(json!({ "type": "start" }));
    let (mut kinds, mut sent) = (["wait", "search"], 0);
    while latest["observation"]["outcome"].is_null()
        || (fault == "ignores_death" && latest["observation"]["outcome"]["type"] == "died")
    {
        let seen = &latest["observation"];
        let mut step = latest["step"].clone();
        match fault.as_str() {
            "strict_fields" => assert!(seen.get("added_later").is_none(), "what is this field?"),
            "strict_events" => assert!(!seen["events"].to_string().contains("sang")),
            "counts_turns" => step = json!(seen["turn"].as_u64().unwrap() - 1),
            "counts_requests" => step = json!(sent),
            "needs_a_seed" => assert!(latest["step"] != 0 || latest["seed"].is_string()),
            _ => {}
        }
        let action = json!({ "type": kinds[0] });
        let session = &latest["session"];
        let reply =
            ask(json!({ "type": "act", "session": session, "step": step, "action": action }));
        sent += 1;
        match (reply["type"] == "error", fault.as_str()) {
            (false, _) => latest = reply,
            (true, "gives_up") => return,
            (true, "insists") => {}
            (true, _) => kinds.reverse(),
        }
    }
    if fault == "never_leaves" {
        loop {
            ask(json!({ "type": "start" }));
        }
    }
}

fn with_fault(fault: &str) -> Player {
    let program = shell_word(env::current_exe().unwrap().to_str().unwrap());
    let arguments = "--exact faulty_bots::bot --ignored --nocapture";
    format!("exec:RUST_BACKTRACE=0 FAULT={fault} {program} {arguments}").parse().unwrap()
}

#[test]
fn each_faulty_bot_is_caught_by_its_case() {
    for (fault, case, says) in [
        ("strict_fields", "unknown_fields", "what is this field?"),
        ("strict_events", "unknown_events", "exit status: 101"),
        ("counts_turns", "a_long_paralysis", "stale_step"),
        ("counts_requests", "a_refused_action", "stale_step"),
        ("gives_up", "a_refused_action", "another action after a refusal"),
        ("insists", "an_action_refused_for_good", "100 refused actions in a row"),
        ("ignores_death", "death_on_the_first_step", "no act once the observation has an outcome"),
        ("needs_a_seed", "a_sealed_game", "exit status: 101"),
        ("forgets_to_resume", "a_dropped_connection", "resume on a new connection"),
        ("never_leaves", "no_more_games", "no start after no_more_games"),
    ] {
        let report = kit(&[case, "a_won_game"]).check_bot(&with_fault(fault)).unwrap();
        let mut failed = graded(&report, Grade::Fail);
        // It may or may not have asked too often by the time that the other case is judged.
        failed.retain(|name| fault != "never_leaves" || *name == case);
        assert_eq!(failed, [case], "{fault}: {report}");
        assert!(report.to_string().contains(says), "{fault}: {report}");
    }
}

#[test]
fn a_minimal_bot_passes_but_for_resuming() {
    let cases = ["BOT-3", "BOT-5", "BOT-6", "BOT-7", "BOT-8", "BOT-9", "BOT-10", "BOT-11"];
    let report = kit(&cases).check_bot(&with_fault("none")).unwrap();
    assert_eq!((report.failed, report.skipped), (0, 2), "{report}");
}

#[test]
fn a_bot_that_never_plays_is_waited_for_once() {
    let mut kit = kit(&[]);
    kit.timeout = Duration::from_millis(50);
    let report = kit.check_bot(&"exec:sleep 600".parse().unwrap()).unwrap();
    assert_eq!((report.passed, graded(&report, Grade::Fail)), (0, vec!["a_plain_game"]));
    kit.timeout = Duration::from_secs(60);
    let error = kit.check_bot(&"exec:./no-such-bot".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("no-such-bot"), "{error}");
}
