//! The kit can fail: each of these servers has one fault, and the case about it catches that.

use quaff_lab::conform::Grade;
use quaff_tests::{Upstream, proxy};
use serde_json::{Value, json};

use crate::conform::{graded, kit, small_server};

enum Fault {
    /// Changes a request of this type on its way in.
    Request(&'static str, fn(&mut Value)),
    /// Changes a reply of this type on its way out.
    Reply(&'static str, fn(&mut Value)),
    /// Does more or less after a reply of this type.
    After(&'static str, fn(&Value, Value, &mut Upstream) -> Vec<Value>),
}
use Fault::{After, Reply, Request};

fn remove(message: &mut Value, field: &str) {
    message.as_object_mut().map(|fields| fields.remove(field));
}

fn wait_in(message: &Value) -> Value {
    json!({ "type": "act", "session": message["session"], "action": { "type": "wait" } })
}

const FAULTS: &[(&str, Fault)] = &[
    ("id_is_echoed", Reply("observed", |it| remove(it, "id"))),
    ("errors_echo_the_id", Reply("error", |it| remove(it, "id"))),
    ("id_keeps_its_value", Reply("stepped", |it| it["id"] = it["id"].to_string().into())),
    ("session_is_echoed", Reply("error", |it| remove(it, "session"))),
    ("no_handshake_is_needed", After("closed", |_, it, _| vec![it.clone(), it])),
    (
        "pipelined_replies_keep_their_order",
        After("", |request, reply, upstream| match (&request["id"], upstream.memory.take()) {
            (id, Value::Null) if id == 3 && reply["type"] == "hello" => {
                upstream.memory = reply;
                Vec::new()
            }
            (_, Value::Null) => vec![reply],
            (_, held) => vec![reply, held],
        }),
    ),
    ("bad_requests", After("error", |_, it, _| vec![it, Value::Null])),
    ("unknown_fields_are_refused_by_name", Request("act", |it| remove(it, "colour"))),
    ("illegal_actions_have_reasons", Reply("error", |it| remove(it, "reason"))),
    ("unknown_sessions", Reply("error", |it| it["code"] = "bad_request".into())),
    (
        "errors_change_nothing",
        After("error", |request, reply, upstream| {
            upstream.ask(&wait_in(request));
            vec![reply]
        }),
    ),
    (
        "observing_changes_nothing",
        After("observed", |request, reply, upstream| {
            upstream.ask(&wait_in(request));
            vec![reply]
        }),
    ),
    (
        "seed_is_reported",
        Reply("started", |it| {
            let rounded = it["seed"].as_str().unwrap().parse::<f64>().unwrap() as u64;
            it["seed"] = rounded.to_string().into();
        }),
    ),
    ("one_seed_gives_one_game", Request("start", |it| remove(it, "seed"))),
    ("other_seeds_give_other_games", Request("start", |it| it["seed"] = "1".into())),
    ("a_wrong_step_is_stale", Request("act", |it| remove(it, "step"))),
    ("a_resent_action_acts_once", Request("act", |it| remove(it, "step"))),
    ("max_steps_truncates", Request("start", |it| remove(it, "max_steps"))),
    ("paralysis_is_one_step", Reply("stepped", |it| it["observation"]["events"] = json!([]))),
    ("steps_count_up_by_one", Reply("stepped", |it| it["observation"]["turn"] = "2".into())),
    (
        "unknown_things_stay_hidden",
        Reply("observed", |it| it["observation"]["inventory"][0]["beatitude"] = "cursed".into()),
    ),
    ("deltas_rebuild_the_observation", Reply("stepped", |it| remove(&mut it["delta"], "map"))),
    ("deltas_follow_a_fight", Reply("stepped", |it| remove(&mut it["delta"], "monsters"))),
    (
        "legal_actions_are_accepted",
        Reply("started", |it| {
            if let Some(list) = it.pointer_mut("/observation/legal_actions") {
                list[0] = json!({ "type": "descend" });
            }
        }),
    ),
    ("a_batch_runs_in_order", Reply("batch", |it| it["replies"].as_array_mut().unwrap().reverse())),
    (
        "a_batch_goes_on_after_an_error",
        Request("batch", |it| it["requests"].as_array_mut().unwrap().truncate(2)),
    ),
    ("a_fork_has_the_same_future", Request("fork", |it| it["resample"] = 1.into())),
    ("resampling_draws_new_dice", Request("fork", |it| remove(it, "resample"))),
    ("resampling_forgets_hidden_facts", Request("fork", |it| remove(it, "resample"))),
    (
        "a_snapshot_is_of_its_moment",
        After("snapshot", |_, mut reply, upstream| {
            if upstream.memory.is_null() {
                upstream.memory = reply["snapshot"].clone();
            }
            reply["snapshot"] = upstream.memory.clone();
            vec![reply]
        }),
    ),
    (
        "a_sealed_seed_shows_nowhere",
        Reply("error", |it| it["seed"] = "14159265358979323846".into()),
    ),
    ("a_sealed_game_gives_no_snapshot", Request("start", |it| remove(it, "sealed"))),
    ("resume_needs_the_token", Reply("started", |it| it["token"] = "same".into())),
    ("a_session_outlives_its_connection", Request("resume", |it| it["session"] = "gone".into())),
    ("count_is_limited", Request("act", |it| it["action"]["count"] = 1.into())),
    ("a_recording_holds_the_game", Request("act", |it| remove(it, "note"))),
    ("marks_are_recorded", Request("act", |it| remove(it, "marks"))),
];

#[test]
fn each_faulty_server_is_caught_by_its_case() {
    let server = small_server();
    for (case, fault) in FAULTS {
        let url = proxy(&server, move |mut request, upstream| {
            if let Request(kind, corrupt) = fault
                && request["type"] == *kind
            {
                corrupt(&mut request);
            }
            let mut reply = upstream.ask(&request);
            match fault {
                Reply(kind, corrupt) if reply["type"] == *kind => corrupt(&mut reply),
                After(kind, corrupt) if kind.is_empty() || reply["type"] == *kind => {
                    return corrupt(&request, reply, upstream);
                }
                _ => {}
            }
            // Looking into a delta that is not there has made one.
            if reply["delta"].is_null() {
                remove(&mut reply, "delta");
            }
            vec![reply]
        });
        let report = kit(&[case, "hello"]).check_server(&url).unwrap();
        assert_eq!(graded(&report, Grade::Fail), [*case], "{report}");
        assert!(report.junit().contains("<failure message=\"expected "));
    }
}
