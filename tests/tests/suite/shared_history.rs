//! Forks share their history in the data folder, as they do in memory.

use std::fs;
use std::path::{Path, PathBuf};

use quaff_server::verify;
use quaff_tests::{Wire, act};
use serde_json::{Value, json};

use crate::storage::{Folder, fight};

const NOTE_BYTES: usize = 4000;

/// Each note is unlike any other, so nothing can shrink them.
fn play_with_notes(wire: &mut Wire, game: &Value, label: &str, steps: usize) {
    for step in 0..steps {
        let mut request = act(game, "wait");
        request["note"] = json!(format!("{label} {step:NOTE_BYTES$}"));
        assert_eq!(wire.send(request)["type"], "stepped");
    }
}

fn fork(wire: &mut Wire, game: &Value) -> Value {
    let fork = wire.ask("fork", game, json!({}));
    assert_eq!(fork["type"], "started", "{fork}");
    fork
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn stored(folder: &Folder, game: &Value) -> Vec<PathBuf> {
    files_in(folder.journal(game).parent().unwrap())
}

fn parts(folder: &Folder, game: &Value) -> Vec<PathBuf> {
    stored(folder, game).into_iter().filter(|path| path.extension().unwrap() == "part").collect()
}

fn stored_bytes(folder: &Folder, game: &Value) -> usize {
    stored(folder, game).iter().map(|path| fs::metadata(path).unwrap().len() as usize).sum()
}

/// A game, its forks, and forks of those, each with steps of its own. The game comes first.
fn family(wire: &mut Wire) -> Vec<Value> {
    let mut games = vec![fight(wire, 0)];
    for index in 0..6 {
        let parent = games[index / 2].clone();
        play_with_notes(wire, &parent, &format!("before {index}"), 1 + 5 * (index % 2));
        games.push(fork(wire, &parent));
        play_with_notes(wire, &games[index + 1], &format!("after {index}"), index);
    }
    games
}

fn recordings(wire: &mut Wire, games: &[Value]) -> Vec<String> {
    let of = |game| {
        assert_eq!(wire.resume(game)["type"], "observed");
        wire.recording(game)
    };
    games.iter().map(of).collect()
}

#[test]
fn forks_add_little_to_the_disk_even_at_a_clean_shutdown() {
    let folder = Folder::new();
    let hub = folder.open();
    let mut wire = Wire::to(&hub);
    let game = fight(&mut wire, 0);
    play_with_notes(&mut wire, &game, "shared", 200);
    let alone = stored_bytes(&folder, &game);
    (0..20).for_each(|_| drop(fork(&mut wire, &game)));
    assert!(stored_bytes(&folder, &game) < alone + alone / 20);
    // The shutdown adds one recording, and a snapshot for each game.
    hub.shut_down().unwrap();
    assert!(stored_bytes(&folder, &game) < 3 * alone);
}

#[test]
fn forks_share_their_notes_in_memory_after_a_crash() {
    let held_after_a_crash = |forks: usize| {
        let folder = Folder::new();
        let mut wire = folder.wire();
        let game = fight(&mut wire, 0);
        play_with_notes(&mut wire, &game, "shared", 300);
        (0..forks).for_each(|_| drop(fork(&mut wire, &game)));
        drop(wire);
        let mut hub = None;
        allocation_counter::measure(|| hub = Some(folder.open())).bytes_current
    };
    let (alone, with_forks) = (held_after_a_crash(0), held_after_a_crash(20));
    assert!(alone > 300 * NOTE_BYTES as i64 && with_forks < 2 * alone, "{alone} {with_forks}");
}

#[test]
fn forks_that_the_first_release_stored_whole_share_their_history_in_memory() {
    let held_after_a_crash = |forks: usize| {
        let folder = Folder::new();
        let mut wire = folder.wire();
        let scenario = json!({ "map": "@.", "description": "x".repeat(400_000) });
        let game = wire.start(json!({ "scenario": scenario }));
        play_with_notes(&mut wire, &game, "shared", 100);
        for step in 0..100 {
            let mut request = act(&game, "wait");
            request["counters"] = json!({ format!("{step:NOTE_BYTES$}"): 1 });
            assert_eq!(wire.send(request)["type"], "stepped");
        }
        let (expected, journal) = (wire.recording(&game), folder.journal(&game));
        drop(wire);
        // That release gave a fork a journal that repeats all of its parent's.
        let mut games = vec![game; 1 + forks];
        for (index, fork) in games.iter_mut().enumerate().skip(1) {
            fork["session"] = json!(format!("{index:016x}"));
            fs::copy(&journal, folder.journal(fork)).unwrap();
        }
        let mut hub = None;
        let held = allocation_counter::measure(|| hub = Some(folder.open())).bytes_current;
        let after = recordings(&mut Wire::to(&hub.unwrap()), &games);
        assert!(after.iter().all(|recording| *recording == expected));
        held
    };
    let (alone, with_forks) = (held_after_a_crash(0), held_after_a_crash(8));
    assert!(with_forks < 2 * alone, "{alone} {with_forks}");
}

#[test]
fn a_restart_does_not_hold_a_whole_journal_or_part_in_memory() {
    let folder = Folder::new();
    let mut wire = folder.wire();
    let game = fight(&mut wire, 0);
    let mut repeat_one_note = |is_forked: bool| {
        let mut request = act(&game, "wait");
        request["note"] = json!("x".repeat(5 * NOTE_BYTES));
        (0..100).for_each(|_| assert_eq!(wire.send(request.clone())["type"], "stepped"));
        if is_forked {
            fork(&mut wire, &game);
        }
    };
    repeat_one_note(true);
    repeat_one_note(false);
    drop(wire);
    let peak = allocation_counter::measure(|| drop(folder.open())).bytes_max as usize;
    assert!(peak < stored_bytes(&folder, &game) / 4, "{peak}");
    assert_eq!(folder.wire().resume(&game)["step"], 200);
}

#[test]
fn resampled_forks_share_a_large_scenario_in_memory_after_a_crash() {
    const BYTES: usize = 1 << 20;
    let folder = Folder::new();
    let mut wire = folder.wire();
    let game = wire.start(json!({ "scenario": { "map": "@.", "description": "x".repeat(BYTES) } }));
    for seed in 0..8 {
        assert_eq!(wire.ask("fork", &game, json!({ "resample": seed }))["type"], "started");
    }
    drop(wire);
    let mut hub = None;
    let held = allocation_counter::measure(|| hub = Some(folder.open())).bytes_current;
    // One copy is the game's, and one the forks'.
    assert!(held < 3 * BYTES as i64, "{held}");
}

#[test]
fn a_family_of_forks_comes_back_whole_after_crashes_and_shutdowns() {
    let folder = Folder::new();
    let mut wire = folder.wire();
    let games = family(&mut wire);
    assert!(parts(&folder, &games[0]).len() >= 3);
    let mut expected = recordings(&mut wire, &games);
    drop(wire);
    for is_clean in [false, true, true, false, false] {
        let hub = folder.open();
        let mut wire = Wire::to(&hub);
        assert!(recordings(&mut wire, &games) == expected);
        for game in &games {
            play_with_notes(&mut wire, game, "later", 3);
            let scratch = fork(&mut wire, game);
            wire.ask("close", &scratch, json!({}));
        }
        expected = recordings(&mut wire, &games);
        if is_clean {
            hub.shut_down().unwrap();
        }
    }
}

#[test]
fn shared_steps_outlive_the_game_that_took_them_and_go_with_the_last_fork() {
    let folder = Folder::new();
    let mut wire = folder.wire();
    let games = family(&mut wire);
    let expected = recordings(&mut wire, &games);
    for closed in 0..games.len() {
        assert_eq!(wire.ask("close", &games[closed], json!({}))["type"], "closed");
        if closed + 1 == games.len() {
            assert_eq!(stored(&folder, &games[0]), Vec::<PathBuf>::new());
        }
        drop(wire);
        wire = folder.wire();
        assert!(recordings(&mut wire, &games[closed + 1..]) == expected[closed + 1..]);
    }
}

#[test]
fn a_fork_that_finds_the_disk_full_changes_nothing() {
    let folder = Folder::new();
    let mut wire = folder.wire();
    let game = fight(&mut wire, 0);
    play_with_notes(&mut wire, &game, "shared", 6);
    let length = stored_bytes(&folder, &game);
    // Room for part of the shared file; for all of it; and for the new first line as well.
    for room in [length / 2, length + 10, length + 400] {
        folder.leave_room(Some(room));
        assert_eq!(wire.ask("fork", &game, json!({}))["code"], "storage_failed", "{room}");
        folder.leave_room(None);
        let expected = wire.recording(&game);
        drop(wire);
        wire = folder.wire();
        assert!(recordings(&mut wire, std::slice::from_ref(&game)) == [expected]);
    }
}

#[test]
fn a_damaged_shared_part_is_named_and_nothing_is_removed() {
    let folder = Folder::new();
    let mut wire = folder.wire();
    let game = fight(&mut wire, 0);
    play_with_notes(&mut wire, &game, "shared", 6);
    let games = [fork(&mut wire, &game), game];
    let expected = recordings(&mut wire, &games);
    drop(wire);
    let [part] = &parts(&folder, &games[0])[..] else { panic!("one part is shared") };
    let sound = fs::read_to_string(part).unwrap();
    let last_line = sound.trim_end().rfind('\n').unwrap() + 1;
    for damaged in [&sound.replace("shared", "shaken"), &sound[..last_line], ""] {
        fs::write(part, damaged).unwrap();
        let refused = folder.wire().resume(&games[0]);
        assert!(refused["message"].as_str().unwrap().contains("shared part"), "{refused}");
    }
    fs::write(part, sound).unwrap();
    assert!(recordings(&mut folder.wire(), &games) == expected);
}

#[test]
fn a_part_that_a_crash_left_without_followers_is_removed() {
    let folder = Folder::new();
    let mut wire = folder.wire();
    let games = family(&mut wire);
    drop(wire);
    games.iter().for_each(|game| fs::remove_file(folder.journal(game)).unwrap());
    assert!(!parts(&folder, &games[0]).is_empty());
    drop(folder.open());
    assert_eq!(stored(&folder, &games[0]), Vec::<PathBuf>::new());
}

#[test]
fn a_family_of_forks_keeps_its_recordings_through_changes_of_revision() {
    let steps = |recording: &String| {
        assert!(!verify(recording.as_bytes()).unwrap().cut_off);
        let lines = recording.lines().filter(|line| line.starts_with(r#"{"type":"step""#));
        lines.map(String::from).collect::<Vec<_>>()
    };
    let folder = Folder::new();
    let mut hub = folder.open();
    let mut wire = Wire::to(&hub);
    let mut games = family(&mut wire);
    for _ in 0..2 {
        let before: Vec<_> = recordings(&mut wire, &games).iter().map(steps).collect();
        hub.shut_down().unwrap();
        drop((wire, hub));
        stored(&folder, &games[0]).iter().for_each(|file| crate::upgrades::relabel(file));
        drop(folder.open());
        hub = folder.open();
        wire = Wire::to(&hub);
        let after = recordings(&mut wire, &games);
        assert!(
            after.iter().all(|text| verify(text.as_bytes()).unwrap().other_revision == Some(0))
        );
        assert!(after.iter().map(steps).eq(before));
        play_with_notes(&mut wire, &games[6], "upgraded", 6);
        games.push(fork(&mut wire, &games[6]));
    }
}
