//! A second engine behind the same server.

use std::sync::Arc;

use quaff_lab::conform::Grade;
use quaff_server::{Config, Hub, Server};
use quaff_session::{Engines, Replay, VerifyError, verify};
use quaff_tests::{Toy, Wire, long_fight};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::conform::{graded, kit, small_limits};

fn with_toy() -> (Arc<Toy>, Config) {
    let toy = Arc::new(Toy::default());
    (toy.clone(), Config::default().engines(Engines::default().with(toy)))
}

fn toy_fight(wire: &mut Wire) -> Value {
    let mut scenario = long_fight();
    scenario["monsters"][0]["at"] = json!([2, 1]);
    wire.start(json!({ "engine": "toy", "scenario": scenario, "seed": 5, "view": "delta" }))
}

#[test]
fn a_toy_engine_passes_the_core_conformance_cases() {
    let engines = Engines::default().with_default(Arc::new(Toy::default()));
    let config = Config::default().limits(small_limits()).engines(engines);
    assert_eq!(
        Wire::to(&Hub::open(config.clone()).unwrap()).start(json!({}))["revision"],
        Toy::REVISION
    );
    let server = Server::start_with("127.0.0.1:0", config).unwrap();
    let report = kit(&["core"]).check_server(&server.url()).unwrap();
    assert_eq!((report.failed, report.skipped), (0, 0), "{report}");
    assert!(graded(&report, Grade::Pass).contains(&"paralysis_is_one_step"));
}

#[test]
fn hello_lists_the_engines_that_can_be_started_and_others_are_refused() {
    let (toy, config) = with_toy();
    let mut wire = Wire::to(&Hub::open(config).unwrap());
    let own = json!({ "name": "quaff", "features": ["legal_actions", "resample", "reseed", "reveal", "snapshot"] });
    let listed = |wire: &mut Wire| {
        let mut engines = wire.send(json!({ "type": "hello" }))["engines"].take();
        // Whether that one is there depends on the machine.
        engines.as_array_mut().unwrap().retain(|engine| engine["name"] != "nethack");
        engines
    };
    assert_eq!(listed(&mut wire), json!([own, { "name": "toy", "features": [] }]));
    toy.set_uninstalled(true);
    assert_eq!(listed(&mut wire), json!([own]));
    for (fields, advice) in [
        (json!({ "engine": "toy" }), "install the toy first"),
        (json!({ "scenario": { "engine": "toy" } }), "install the toy first"),
        (json!({ "engine": "rogue" }), "choose from quaff, nethack, toy"),
    ] {
        let refused = wire.ask("start", &Value::Null, fields);
        assert_eq!(refused["code"], "engine_unavailable");
        assert!(refused["message"].as_str().unwrap().contains(advice), "{refused}");
    }
}

#[test]
fn naming_the_default_engine_changes_no_byte_of_a_recording() {
    let mut wire = Wire::default();
    let [named, unnamed] =
        [json!({ "seed": 3, "engine": "quaff" }), json!({ "seed": 3 })].map(|fields| {
            let game = wire.start(fields);
            wire.act(&game, "search");
            wire.recording(&game)
        });
    assert_eq!(named, unnamed);
}

#[test]
fn what_an_engine_cannot_do_is_refused_by_name() {
    let mut wire = Wire::to(&Hub::open(with_toy().1).unwrap());
    let game = toy_fight(&mut wire);
    for (kind, about, fields, feature) in [
        ("snapshot", &game, json!({}), "snapshot"),
        ("fork", &game, json!({ "resample": 1 }), "resample"),
        ("start", &Value::Null, json!({ "engine": "toy", "snapshot": "any" }), "snapshot"),
        ("start", &Value::Null, json!({ "engine": "toy", "legal_actions": true }), "legal_actions"),
    ] {
        let refused = wire.ask(kind, about, fields);
        assert_eq!(refused["code"], "unsupported", "{refused}");
        assert!(refused["message"].as_str().unwrap().ends_with(feature), "{refused}");
    }
    assert_eq!(wire.act(&game, "wait")["step"], 1);
}

#[test]
fn a_step_in_which_the_engine_fails_changes_nothing() {
    let (toy, config) = with_toy();
    let mut wire = Wire::to(&Hub::open(config).unwrap());
    let (game, twin) = (toy_fight(&mut wire), toy_fight(&mut wire));
    for _ in 0..10 {
        let expected = wire.act(&twin, "wait");
        toy.set_crashing(true);
        for _ in 0..2 {
            assert_eq!(wire.act(&game, "wait")["code"], "engine_unavailable");
        }
        toy.set_crashing(false);
        let fork = wire.ask("fork", &game, json!({}));
        assert_eq!(wire.act(&fork, "wait")["delta"], expected["delta"]);
        assert_eq!(wire.act(&game, "wait")["delta"], expected["delta"]);
    }
    assert_eq!(wire.recording(&game), wire.recording(&twin));
}

#[test]
fn a_recording_is_verified_on_the_engine_that_it_names() {
    let toy = Arc::new(Toy::default());
    let engines = Engines::default().with_default(toy.clone());
    let mut wire = Wire::to(&Hub::open(Config::default().engines(engines.clone())).unwrap());
    let [of_toy, of_own] =
        [toy_fight(&mut wire), wire.start(json!({ "engine": "quaff" }))].map(|game| {
            (0..3).for_each(|_| drop(wire.act(&game, "wait")));
            wire.recording(&game)
        });
    let check = |text: &str| Replay::open_on(engines.clone(), text.as_bytes())?.finish();
    for recording in [&of_toy, &of_own] {
        let verified = check(recording).unwrap();
        assert_eq!((verified.steps, verified.other_revision), (3, None));
    }
    assert!(matches!(verify(of_toy.as_bytes()), Err(VerifyError::Engine(_))));
    toy.set_crashing(true);
    assert!(matches!(check(&of_toy), Err(VerifyError::Engine(_))));
}

#[test]
fn a_journal_waits_untouched_until_its_engine_is_back() {
    let ((toy, config), folder) = (with_toy(), TempDir::new().unwrap());
    let open = || Hub::open(config.clone().data(folder.path())).unwrap();
    let hub = open();
    let mut wire = Wire::to(&hub);
    let game = toy_fight(&mut wire);
    (0..3).for_each(|_| drop(wire.act(&game, "wait")));
    let expected = wire.recording(&game);
    hub.shut_down().unwrap();
    drop((wire, hub));
    toy.set_uninstalled(true);
    let refused = Wire::to(&open()).resume(&game);
    assert!(refused["message"].as_str().unwrap().contains("install the toy first"), "{refused}");
    toy.set_uninstalled(false);
    let mut wire = Wire::to(&open());
    assert_eq!(wire.resume(&game)["step"], 3);
    assert_eq!(wire.recording(&game), expected);
}
