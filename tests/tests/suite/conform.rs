//! The conformance kit passes what is right, and is tied to the protocol's statements.

use std::collections::BTreeSet;
use std::fs;
use std::net::TcpListener;
use std::time::Duration;

use quaff_bots::{Client, Session, play, samples};
use quaff_lab::conform::{Grade, Kit, Report};
use quaff_protocol::recording::checksum;
use quaff_protocol::{Limits, Start};
use quaff_server::{Config, Server};
use quaff_tests::{proxy, recording_of, validate_exchange};
use serde_json::{Value, json};
use tempfile::TempDir;

const PROTOCOL: &str = include_str!("../../../docs/protocol.md");
const GUIDE: &str = include_str!("../../../docs/conformance.md");

/// Limits that are quick to reach.
pub(crate) fn small_limits() -> Limits {
    let mut limits = Limits::default();
    (limits.message_bytes, limits.hard_message_bytes) = (1 << 20, 2 << 20);
    (limits.scenario_bytes, limits.batch_length, limits.sessions_per_connection) = (9000, 50, 40);
    limits
}

pub(crate) fn small_server() -> Server {
    Server::start_with("127.0.0.1:0", Config::default().limits(small_limits())).unwrap()
}

/// Only a hang should ever run into its timeout.
pub(crate) fn kit(only: &[&str]) -> Kit {
    let only: Vec<_> = only.iter().map(ToString::to_string).collect();
    let mut kit = Kit::built_in().only(&only).unwrap();
    kit.timeout = Duration::from_secs(60);
    kit
}

pub(crate) fn graded(report: &Report, grade: Grade) -> Vec<&str> {
    report.cases.iter().filter(|case| case.result == grade).map(|case| &*case.name).collect()
}

#[test]
fn each_statement_has_a_case_and_each_case_a_statement() {
    let rows = PROTOCOL.lines().filter(|line| line.contains("MUST") && line.starts_with("| "));
    let numbers: Vec<_> = rows.map(|row| row.split(' ').nth(1).unwrap()).collect();
    let kit = Kit::built_in();
    let cited: BTreeSet<_> = kit.cases().iter().flat_map(|it| &it.must).map(|it| &**it).collect();
    assert_eq!(cited.len(), numbers.len());
    assert_eq!(cited, numbers.into_iter().collect());
    assert!(kit.cases().iter().all(|case| !case.must.is_empty()));
}

#[test]
fn the_server_passes_every_case() {
    let server = small_server();
    let report = kit(&[]).check_server(&server.url()).unwrap();
    assert_eq!((report.failed, report.skipped), (0, 0), "{report}");
    let hello = quaff_tests::Wire::default().send(json!({ "type": "hello" }));
    for feature in hello["features"].as_array().unwrap() {
        let feature = feature.as_str().unwrap().to_owned();
        assert!(report.cases.iter().any(|case| case.features.contains(&feature)), "{feature}");
    }
}

/// Turns each seed into another, and back.
fn swap_seeds(message: &mut Value) {
    for field in ["seed", "resample"] {
        let number = message[field].as_u64().filter(|&seed| seed < 1 << 53);
        if let Some(seed) = number.or_else(|| message[field].as_str()?.parse().ok()) {
            message[field] = (seed ^ 0x5eed).to_string().into();
        }
    }
    for list in ["requests", "replies"] {
        message
            .get_mut(list)
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .for_each(swap_seeds);
    }
    if message["type"] == "recording"
        && let Some((header, rest)) = message["text"].as_str().and_then(|it| it.split_once('\n'))
        && let Ok(mut header) = serde_json::from_str::<Value>(header)
        && header["seed"].is_string()
    {
        swap_seeds(&mut header);
        header["check"] = checksum(0, &header["seed"], &header["observation"]).into();
        message["text"] = format!("{header}\n{rest}").into();
    }
}

#[test]
fn a_server_with_other_dice_fails_only_the_reference_rules() {
    let server = small_server();
    let url = proxy(&server, |mut request, upstream| {
        swap_seeds(&mut request);
        let mut reply = upstream.ask(&request);
        validate_exchange(&request, &reply);
        swap_seeds(&mut reply);
        reply["added_later"] = json!({ "nonce": upstream.memory });
        upstream.memory = json!(upstream.memory.as_u64().unwrap_or(0) + 1);
        vec![reply]
    });
    let reference = kit(&["reference_rules"]);
    let reference: Vec<_> = reference.cases().iter().map(|case| &case.name).collect();
    let report = kit(&[]).check_server(&url).unwrap();
    assert_eq!(graded(&report, Grade::Fail), reference, "{report}");
}

#[test]
fn the_clients_messages_fit_the_schema() {
    let server = small_server();
    let url = proxy(&server, |request, upstream| {
        let reply = upstream.ask(&request);
        validate_exchange(&request, &reply);
        vec![reply]
    });
    let client = Client::connect(&url).unwrap().with_patience(Duration::ZERO);
    let (name, token) = client.start(Start::new("emergency-healing", 1)).unwrap().detach();
    let mut session = client.resume(&name, &token).unwrap();
    client.start(Start::from_snapshot(session.fork(Some(1)).unwrap().snapshot().unwrap())).unwrap();
    play(&mut samples::medic(), &mut session).unwrap();
    assert!(recording_of(&mut session).contains("\"end\""));
}

#[test]
fn a_feature_that_is_not_declared_is_skipped_unless_it_is_required() {
    let server = small_server();
    let url = proxy(&server, |request, upstream| {
        let mut reply = upstream.ask(&request);
        reply["features"] = json!([]);
        vec![reply]
    });
    let mut kit = kit(&["catalog", "hello"]);
    let report = kit.check_server(&url).unwrap();
    assert_eq!((report.ok, graded(&report, Grade::Skip)), (true, vec!["catalog"]));
    assert!(report.junit().contains(r#"<skipped message="hello does not declare catalog"/>"#));
    kit.required = vec!["catalog".into()];
    assert_eq!(graded(&kit.check_server(&url).unwrap(), Grade::Fail), ["catalog"]);
}

#[test]
fn a_silent_peer_does_not_hang_the_kit() {
    let (server, mut kit) = (small_server(), kit(&["hello"]));
    kit.timeout = Duration::from_millis(200);
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}/v1?access_token=secret", mute.local_addr().unwrap());
    let error = kit.check_server(&url).unwrap_err().to_string();
    assert!(error.contains("cannot connect") && !error.contains("secret"), "{error}");
    kit.timeout = Duration::from_secs(2);
    let report = kit.check_server(&proxy(&server, |_, _| Vec::new())).unwrap();
    assert_eq!(graded(&report, Grade::Fail), ["hello"]);
}

#[test]
fn the_built_in_bots_pass() {
    for sample in samples::ALL {
        let report = kit(&[]).check_bot(&sample.name.parse().unwrap()).unwrap();
        assert_eq!((report.failed, report.skipped), (0, 0), "{report}");
    }
}

#[test]
fn cases_are_written_out_and_read_back_but_edits_are_kept() {
    let folder = TempDir::new().unwrap();
    let files = Kit::write_built_in(folder.path()).unwrap();
    let source = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../lab/conformance")).unwrap();
    assert_eq!(files.len(), source.count());
    assert_eq!(Kit::load(folder.path()).unwrap().cases().len(), Kit::built_in().cases().len());
    let file = folder.path().join(files[1]);
    let with =
        |step| json!({ "format": 1, "cases": [{ "name": "x", "about": "", "steps": [step] }] });
    for (text, cause) in [
        (json!({ "format": 2 }), "format is 2"),
        (with(json!({ "send": {}, "expcet": {} })), "unknown field `expcet`"),
        (with(json!({ "post": {}, "expect": {} })), "case x: step 1: expect"),
        (with(json!({ "send": {}, "expect": { "$mni": 1 } })), "the nearest is \"$min\""),
    ] {
        fs::write(&file, text.to_string()).unwrap();
        let error = Kit::load(folder.path()).err().unwrap().to_string();
        assert!(error.contains(files[1]) && error.contains(cause), "{error}");
    }
    assert!(Kit::write_built_in(folder.path()).is_err());
}

#[test]
fn the_guides_example_passes() {
    let (server, folder) = (small_server(), TempDir::new().unwrap());
    let example = GUIDE.split("```json").nth(1).unwrap().split("```").next().unwrap();
    fs::write(folder.path().join("mine.json"), example).unwrap();
    let report = Kit::load(folder.path()).unwrap().check_server(&server.url()).unwrap();
    assert_eq!((report.passed, report.ok), (1, true), "{report}");
}
