//! The real NetHack behind the server and the lab.

use std::sync::Arc;

use quaff_lab::conform::Grade;
use quaff_lab::{Autopsy, Diagnosis, Player, RunOptions, Setup};
use quaff_protocol::{Action, Scenario, Start};
use quaff_server::{Config, Hub, Server};
use quaff_session::{Engines, Session, verify};
use quaff_tests::{Wire, has_nethack, validate};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::conform::{graded, kit, small_limits, small_server};

fn nethack_by_default() -> Config {
    Config::default().engines(Engines::default().with_default_named("nethack").unwrap())
}

#[test]
fn it_passes_the_conformance_cases_as_the_default_engine() {
    if !has_nethack() {
        return;
    }
    let config = nethack_by_default().limits(small_limits());
    let server = Server::start_with("127.0.0.1:0", config).unwrap();
    let report = kit(&[]).check_server(&server.url()).unwrap();
    assert_eq!(report.failed, 0, "{report}");
    for case in report.cases.iter().filter(|case| case.result == Grade::Skip) {
        let is_lacked = |feature: &String| feature == "resample" || feature == "reference_rules";
        assert!(case.features.iter().any(is_lacked), "{report}");
    }
}

#[test]
fn the_kit_can_choose_it_on_an_ordinary_server() {
    if !has_nethack() {
        return;
    }
    let (server, mut kit) = (small_server(), kit(&["FORK-4", "FORK-7"]));
    kit.engine = Some("nethack".into());
    let report = kit.check_server(&server.url()).unwrap();
    assert_eq!(graded(&report, Grade::Pass), ["reseeding_draws_new_dice"], "{report}");
    assert_eq!(graded(&report, Grade::Skip), ["resampling_draws_new_dice"], "{report}");
}

#[test]
fn the_default_engine_decides_the_kinds_and_a_snapshot_finds_its_own() {
    if !has_nethack() {
        return;
    }
    let mut wire = Wire::to(&Hub::open(nethack_by_default()).unwrap());
    let real = wire.start(json!({ "seed": 1, "scenario": { "hero": { "role": "samurai" } } }));
    assert_eq!(real["engine"], "nethack");
    assert_eq!(real["observation"]["hero"]["alignment"], "lawful");
    let header: Value =
        serde_json::from_str(wire.recording(&real).lines().next().unwrap()).unwrap();
    assert_eq!(header["engine"], "nethack");
    validate("RecordingLine", &header).unwrap();
    let refused = wire.ask("fork", &real, json!({ "resample": 1 }));
    assert_eq!(refused["code"], "unsupported");
    assert!(refused["message"].as_str().unwrap().contains("reseed"), "{refused}");

    let own = wire.start(json!({ "seed": 1, "engine": "quaff" }));
    for game in [real, own] {
        let snapshot = wire.ask("snapshot", &game, json!({}))["snapshot"].take();
        let from = json!({ "from": { "snapshot": snapshot } });
        for fields in [json!({ "snapshot": snapshot }), json!({ "scenario": from })] {
            assert_eq!(wire.start(fields.clone())["engine"], game["engine"]);
            assert_eq!(Wire::default().start(fields)["engine"], game["engine"]);
        }
    }
}

#[test]
fn a_sealed_game_shows_its_terminal() {
    if !has_nethack() {
        return;
    }
    let mut wire = Wire::default();
    let game = wire.start(json!({ "engine": "nethack", "sealed": true }));
    let request = json!({ "type": "terminal", "session": game["session"] });
    let batch = wire.send(json!({ "type": "batch", "requests": [request] }));
    assert!(batch["replies"][0]["arrays"]["glyphs"].is_string(), "{batch}");
    let own = wire.start(json!({}));
    assert_eq!(wire.ask("terminal", &own, json!({}))["code"], "unsupported");
}

#[test]
fn games_and_their_forks_come_back_after_a_crash_and_after_a_shutdown() {
    if !has_nethack() {
        return;
    }
    let folder = TempDir::new().unwrap();
    let open = || Hub::open(Config::default().data(folder.path())).unwrap();
    let play = |hub: &Arc<Hub>, games: &[Value]| {
        let mut wire = Wire::to(hub);
        let play_one = |game| {
            assert_eq!(wire.resume(game)["type"], "observed");
            let before = wire.recording(game);
            (0..3).for_each(|_| assert_eq!(wire.act(game, "search")["type"], "stepped"));
            (before, wire.recording(game))
        };
        games.iter().map(play_one).unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let hub = open();
    let mut wire = Wire::to(&hub);
    let game = wire.start(json!({ "engine": "nethack", "role": "random", "seed": 4 }));
    wire.act(&game, "wait");
    let forks = [json!({}), json!({ "reseed": 9 })].map(|fields| wire.ask("fork", &game, fields));
    let games = [&[game][..], &forks].concat();
    let (_, at_crash) = play(&hub, &games);
    drop((wire, hub));

    let hub = open();
    let (after_crash, at_shutdown) = play(&hub, &games);
    assert_eq!(after_crash, at_crash);
    hub.shut_down().unwrap();
    drop(hub);

    let (after_shutdown, last) = play(&open(), &games);
    assert_eq!(after_shutdown, at_shutdown);
    last.iter().for_each(|text| assert_eq!(verify(text.as_bytes()).unwrap().steps, 10));
}

#[test]
fn an_autopsy_finds_the_fatal_step_with_hindsight_and_exports_it() {
    if !has_nethack() {
        return;
    }
    let shore = json!({ "engine": "nethack", "map": "----\n|@L|\n|..|\n----", "hero": { "inventory": [] } });
    let mut game =
        Session::start(&Start::new(&Scenario::from_json(&shore).unwrap(), 1), 0).unwrap();
    game.act(Action::SEARCH, None, None).unwrap();
    game.act(Action::from_command("move e").unwrap(), Some("a short cut"), None).unwrap();
    let mut recording = Vec::new();
    game.write_recording(&mut recording).unwrap();

    let survivor: Player = "survivor".parse().unwrap();
    let mut autopsy = Autopsy::new(survivor.clone());
    (autopsy.futures, autopsy.horizon) = (20, 3);
    let finding = autopsy.examine(&recording).unwrap();
    assert_eq!((finding.diagnosis, finding.step), (Diagnosis::Blunder, 1), "{finding}");
    assert_eq!((finding.hindsight, finding.note.as_deref()), (true, Some("a short cut")));
    assert!(finding.to_string().contains("hindsight"));

    let test = Scenario::from_toml(&finding.export(&recording, true).unwrap()).unwrap();
    let played =
        survivor.play(&Setup::new("death", test), 0, &RunOptions::default(), None).unwrap();
    assert_eq!(played.session.current().engine().name(), "nethack");
    assert_eq!(json!(played.session.observation().outcome)["type"], "won");
}
