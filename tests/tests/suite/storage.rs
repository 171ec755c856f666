//! The data folder. To drop a hub without shutting it down is to crash.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use quaff_server::{Config, Hub, verify};
use quaff_tests::{Trouble, Wire, act, long_fight};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) struct Folder {
    dir: TempDir,
    trouble: Arc<Trouble>,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self { dir: TempDir::new().unwrap(), trouble: Arc::default() }
    }

    fn config(&self) -> Config {
        Config::default().data(self.dir.path()).faults(self.trouble.clone())
    }

    pub(crate) fn open(&self) -> Arc<Hub> {
        Hub::open(self.config()).unwrap()
    }

    pub(crate) fn wire(&self) -> Wire {
        Wire::to(&self.open())
    }

    pub(crate) fn leave_room(&self, bytes: Option<usize>) {
        self.trouble.leave_room(bytes);
    }

    pub(crate) fn journal(&self, game: &Value) -> PathBuf {
        self.dir.path().join(format!("journals/{}.journal", game["session"].as_str().unwrap()))
    }

    pub(crate) fn recording(&self, game: &Value) -> Option<String> {
        self.recording_in("recordings", game)
    }

    fn recording_in(&self, folder: &str, game: &Value) -> Option<String> {
        let name = game["session"].as_str().unwrap();
        fs::read_to_string(self.dir.path().join(format!("{folder}/{name}.jsonl"))).ok()
    }
}

pub(crate) fn fight(wire: &mut Wire, steps: usize) -> Value {
    let game = wire.start(json!({ "scenario": long_fight(), "seed": 5, "view": "delta" }));
    wire.send(json!({ "type": "batch", "requests": vec![act(&game, "wait"); steps] }));
    game
}

pub(crate) fn numbered(game: &Value, step: u32, command: &str) -> Value {
    let mut request = act(game, command);
    (request["step"], request["note"], request["counters"]) =
        (json!(step), json!("é\n"), json!({ "p": 0.1 }));
    request
}

#[test]
fn every_kind_of_session_comes_back_after_a_crash() {
    let folder = Folder::new();
    let mut wire = Wire::to(&Hub::open(folder.config().sync(true)).unwrap());
    let plain = fight(&mut wire, 3);
    let snapshot = wire.ask("snapshot", &plain, json!({}))["snapshot"].take();
    let games = [
        wire.ask("fork", &plain, json!({})),
        wire.ask("fork", &plain, json!({ "resample": 1 })),
        wire.start(
            json!({ "snapshot": snapshot, "view": "text", "legal_actions": true, "sealed": true }),
        ),
        plain,
    ];
    let look = |wire: &mut Wire, game| {
        let stepped = wire.send(numbered(game, 3, "search"));
        assert_eq!(stepped["step"], 4);
        [stepped, wire.resume(game), wire.ask("recording", game, json!({}))]
    };
    let before = games.each_ref().map(|game| look(&mut wire, game));
    drop(wire);
    let mut wire = folder.wire();
    for (game, before) in games.iter().zip(before) {
        wire.resume(game);
        assert_eq!(look(&mut wire, game), before);
        let journal = fs::read_to_string(folder.journal(game)).unwrap();
        assert!(!journal.contains(game["token"].as_str().unwrap()));
    }
}

#[test]
fn a_journal_cut_anywhere_gives_its_whole_steps_and_can_be_added_to() {
    let folder = Folder::new();
    let game = fight(&mut folder.wire(), 3);
    let whole = fs::read_to_string(folder.journal(&game)).unwrap();
    for cut in (whole.find('\n').unwrap() + 1..whole.len()).step_by(7).chain([whole.len() - 1]) {
        fs::write(folder.journal(&game), &whole[..cut]).unwrap();
        let (mut wire, steps) = (folder.wire(), whole[..cut].matches('\n').count() - 1);
        assert_eq!(wire.resume(&game)["step"], steps);
        wire.act(&game, "search");
        drop(wire);
        assert_eq!(folder.wire().resume(&game)["step"], steps + 1);
    }
}

#[test]
fn a_damaged_journal_is_left_as_it_is_and_the_others_come_back() {
    let folder = Folder::new();
    let mut wire = folder.wire();
    let [sound, games @ ..] = [(); 5].map(|()| fight(&mut wire, 4));
    drop(wire);
    let harms: [fn(String) -> String; 4] = [
        |text| text.replacen(r#"{"type":"wait"}"#, r#"{"type":"search"}"#, 1),
        |text| text.split_inclusive('\n').filter(|line| !line.contains(r#""number":2"#)).collect(),
        |_| "\0\0 rubbish".into(),
        |_| String::new(),
    ];
    let harmed: Vec<_> = (games.iter().zip(harms))
        .map(|(game, harm)| (game, harm(fs::read_to_string(folder.journal(game)).unwrap())))
        .inspect(|(game, text)| fs::write(folder.journal(game), text).unwrap())
        .collect();
    let hub = folder.open();
    let mut wire = Wire::to(&hub);
    assert_eq!(wire.resume(&sound)["step"], 4);
    hub.shut_down().unwrap();
    for (game, text) in harmed {
        assert!(
            wire.resume(game)["message"].as_str().unwrap().contains("its journal is damaged: line")
        );
        assert_eq!(fs::read_to_string(folder.journal(game)).unwrap(), text);
    }
}

#[test]
fn a_full_disk_refuses_the_step_and_keeps_the_game() {
    let (folder, mut undisturbed) = (Folder::new(), Wire::default());
    let mut wire = folder.wire();
    let (game, other, twin) =
        (fight(&mut wire, 3), fight(&mut wire, 0), fight(&mut undisturbed, 3));
    let before = wire.resume(&game);
    for room in [0, 10, 80] {
        folder.leave_room(Some(room));
        let requests =
            [act(&game, "quaff z"), act(&game, "wait"), act(&other, "wait"), act(&game, "quit")];
        let batch = wire.send(json!({ "type": "batch", "requests": requests }));
        let codes: Vec<_> =
            batch["replies"].as_array().unwrap().iter().map(|reply| &reply["code"]).collect();
        assert_eq!(codes, ["illegal_action", "storage_failed", "storage_failed", "storage_failed"]);
        assert_eq!(batch["replies"][2]["session"], other["session"]);
        for refused in [
            wire.send(json!({ "type": "start" })),
            wire.ask("fork", &game, json!({})),
            wire.ask("close", &game, json!({})),
        ] {
            assert_eq!(refused["code"], "storage_failed");
        }
        assert_eq!(wire.ask("observe", &game, json!({})), before);
    }
    drop(wire);
    let mut wire = folder.wire();
    assert_eq!(wire.resume(&game), before);
    assert_eq!(wire.act(&game, "search")["code"], "storage_failed");
    folder.leave_room(None);
    assert_eq!(wire.act(&game, "wait")["delta"], undisturbed.act(&twin, "wait")["delta"]);
    assert_eq!(wire.recording(&game), undisturbed.recording(&twin));
}

#[test]
fn finished_closed_and_expired_games_lie_there_as_recordings() {
    let folder = Folder::new();
    let hub = folder.open();
    let mut wire = Wire::to(&hub);
    let [finished, closed, abandoned] = [(); 3].map(|()| fight(&mut wire, 2));
    let scratch = wire.ask("fork", &closed, json!({}));
    wire.act(&finished, "quit");
    assert_eq!(folder.recording(&finished).unwrap(), wire.recording(&finished));
    let unfinished = wire.recording(&closed);
    wire.ask("close", &closed, json!({}));
    wire.ask("close", &scratch, json!({}));
    drop(wire);
    assert_eq!(folder.recording(&abandoned), None);
    hub.tick(Duration::from_secs(3601));
    assert_eq!(
        [&closed, &abandoned].map(|game| folder.recording(game).unwrap()),
        [&*unfinished; 2]
    );
    assert_eq!(folder.recording_in("forks", &scratch), None);
    assert!(
        [finished, closed, abandoned, scratch].iter().all(|game| !folder.journal(game).exists())
    );
}

#[test]
fn a_recording_that_could_not_be_written_is_written_at_the_next_start() {
    let folder = Folder::new();
    let mut wire = folder.wire();
    let game = fight(&mut wire, 1001);
    folder.leave_room(Some(500));
    let last = wire.send(numbered(&game, 1001, "quit"));
    assert_eq!((&last["step"], folder.recording(&game)), (&json!(1002), None));
    assert!(fs::read_to_string(folder.journal(&game)).unwrap().contains("checkpoint"));
    drop(wire);
    folder.leave_room(None);
    let mut wire = folder.wire();
    assert_eq!(verify(folder.recording(&game).unwrap().as_bytes()).unwrap().steps, 1002);
    wire.resume(&game);
    assert_eq!(wire.send(numbered(&game, 1001, "quit")), last);
}

#[test]
fn a_recording_that_could_not_be_written_at_expiry_is_tried_again() {
    let folder = Folder::new();
    let hub = folder.open();
    let expire_on_a_full_disk = |seconds| {
        folder.leave_room(None);
        let game = fight(&mut Wire::to(&hub), 2);
        folder.leave_room(Some(0));
        hub.tick(Duration::from_secs(seconds));
        hub.tick(Duration::from_secs(seconds + 10));
        assert!(folder.journal(&game).exists() && folder.recording(&game).is_none());
        game
    };
    let game = expire_on_a_full_disk(4000);
    assert!(hub.metrics().contains("\nquaff_sessions 1\n"));
    folder.leave_room(None);
    hub.tick(Duration::from_secs(4020));
    assert!(!folder.journal(&game).exists() && folder.recording(&game).is_some());
    assert!(hub.metrics().contains("\nquaff_sessions 0\n"));

    expire_on_a_full_disk(8000);
    assert!(hub.shut_down().unwrap_err().to_string().contains("1 journals could not be completed"));
}

#[test]
fn the_recordings_of_forks_lie_apart_or_are_not_kept() {
    for are_kept in [true, false] {
        let folder = Folder::new();
        let mut wire = Wire::to(&Hub::open(folder.config().fork_recordings(are_kept)).unwrap());
        let game = fight(&mut wire, 2);
        let fork = wire.ask("fork", &game, json!({}));
        for ending in [&fork, &game] {
            wire.act(ending, "quit");
            wire.ask("close", ending, json!({}));
        }
        assert!(folder.recording(&game).is_some() && folder.recording(&fork).is_none());
        assert_eq!(folder.recording_in("forks", &fork).is_some(), are_kept);
        assert!(!folder.journal(&fork).exists());
    }
}

#[test]
fn a_damaged_journal_that_can_be_mended_is_copied_first() {
    for (is_shut_down, harmed_step, resumed_step) in [(true, 2, 4), (false, 4, 3)] {
        let folder = Folder::new();
        let hub = folder.open();
        let game = fight(&mut Wire::to(&hub), 4);
        if is_shut_down {
            hub.shut_down().unwrap();
        }
        drop(hub);
        let (path, number) = (folder.journal(&game), format!(r#""number":{harmed_step}"#));
        let harmed = fs::read_to_string(&path).unwrap().replacen(&number, "rubbish", 1);
        fs::write(&path, &harmed).unwrap();
        assert_eq!(folder.wire().resume(&game)["step"], resumed_step);
        assert_eq!(fs::read_to_string(path.with_extension("damaged")).unwrap(), harmed);
    }
}

#[test]
fn a_folder_serves_one_server_at_a_time() {
    let folder = Folder::new();
    let first = folder.open();
    let error = Hub::open(folder.config()).err().unwrap().to_string();
    assert!(error.contains("another server is using it"), "{error}");
    drop(first);
    folder.open();
}
