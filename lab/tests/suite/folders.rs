//! Output folders after a mishap.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use quaff_lab::{Evaluation, Keep, Player, Row, merge};
use tempfile::TempDir;

use crate::eval::{evaluation, files, rows, timeless};
use crate::{altered, jobs, sample};

fn explorer(seeds: &str, out: &Path) -> Evaluation {
    evaluation(sample("explorer"), seeds, Some(out))
}

/// The explorer, which crashes in about half of its games while the flag is set.
fn unreliable(has_outage: &'static AtomicBool) -> Player {
    altered("explorer", move |session, decision| {
        if has_outage.load(Ordering::SeqCst) && session.bot_seed() % 2 == 0 {
            std::panic::resume_unwind(Box::new("no network"));
        }
        decision
    })
}

#[test]
fn retrying_the_faults_gives_the_files_of_a_run_without_them() {
    static OUTAGE: AtomicBool = AtomicBool::new(false);
    let [clean, out] = [(); 2].map(|()| TempDir::new().unwrap());
    let whole = evaluation(unreliable(&OUTAGE), "0..20", Some(clean.path())).run().unwrap();

    OUTAGE.store(true, Ordering::SeqCst);
    let mut run = evaluation(unreliable(&OUTAGE), "0..16", Some(out.path()));
    let forfeited = run.run().unwrap().forfeited;
    let is_won = |seed: u64| rows(clean.path())[seed as usize].is_won();
    assert!(rows(out.path()).iter().any(|row| row.is_forfeited() && is_won(row.seed.0)));
    OUTAGE.store(false, Ordering::SeqCst);
    assert_eq!(run.run().unwrap().forfeited, forfeited);

    (run.retry_faults, run.seeds) = (true, "0..20".parse().unwrap());
    let retried = run.run().unwrap();
    assert_eq!(retried.resumed, 16 - forfeited);
    assert_eq!(timeless(retried), timeless(whole));
    assert!(files(out.path()) == files(clean.path()));
    assert!(!out.path().join(".retried").exists());
}

#[test]
fn an_interrupted_retry_keeps_the_games_that_it_had_played() {
    static OUTAGE: AtomicBool = AtomicBool::new(true);
    let out = TempDir::new().unwrap();
    let mut run = evaluation(unreliable(&OUTAGE), "0..16", Some(out.path()));
    run.record = Keep::All;
    assert!(run.run().unwrap().forfeited > 1);
    let last = rows(out.path()).into_iter().rfind(Row::is_forfeited).unwrap().seed;

    // A folder in the place of the last game's new recording stops the retry there.
    OUTAGE.store(false, Ordering::SeqCst);
    let obstacle = out.path().join(format!(".retried/recordings/{last}.jsonl.gz"));
    let reliable = run.player.clone();
    let mut interrupted = run.clone();
    interrupted.player = Player::custom(run.player.name(), move || {
        fs::create_dir_all(&obstacle).unwrap();
        reliable.bot().unwrap()
    });
    (interrupted.retry_faults, interrupted.conduct) = (true, jobs(1));
    assert!(interrupted.run().is_err());

    assert_eq!(run.run().unwrap().forfeited, 1);
    for row in rows(out.path()).iter().filter(|row| !row.is_forfeited()) {
        let file = fs::File::open(out.path().join(row.recording.as_ref().unwrap())).unwrap();
        assert_eq!(quaff_server::verify(file).unwrap().steps, row.steps);
    }
}

/// Stops an extension by a folder in the place of a recording.
fn extend_until_interrupted(out: &Path) {
    let mut extension = explorer("0..900000", out);
    extension.conduct = jobs(1);
    let obstacles =
        Vec::from_iter((12..20).map(|seed| out.join(format!("recordings/{seed}.jsonl.gz"))));
    obstacles.iter().for_each(|obstacle| fs::create_dir(obstacle).unwrap());
    assert!(extension.run().is_err());
    obstacles.iter().for_each(|obstacle| fs::remove_dir(obstacle).unwrap());
}

#[test]
fn an_interrupted_extension_can_be_given_up_and_taken_up_again() {
    let [clean, out] = [(); 2].map(|()| TempDir::new().unwrap());
    let first = explorer("0..6", out.path()).run().unwrap();
    let before = files(out.path());
    extend_until_interrupted(out.path());
    let played = rows(out.path()).len() as u64;
    assert!(played >= 12);

    assert_eq!(timeless(explorer("0..6", out.path()).run().unwrap()), timeless(first));
    let after = files(out.path());
    assert!(before.iter().all(|(name, bytes)| after[name] == *bytes));
    assert_eq!(merge(&[out.path().into()], None, false).unwrap().games, 6);

    assert_eq!(explorer("0..9", out.path()).run().unwrap().resumed, 9);
    assert_eq!(explorer("0..24", out.path()).run().unwrap().resumed, played);
    explorer("0..24", clean.path()).run().unwrap();
    assert!(files(out.path()) == files(clean.path()));

    let error = explorer("0..6", out.path()).run().unwrap_err().to_string();
    assert!(error.contains(r#"its seeds is "0..24", not "0..6""#), "{error}");
}

#[test]
fn fresh_keeps_the_earlier_run_until_there_is_a_game_to_replace_it_with() {
    let out = TempDir::new().unwrap();
    explorer("0..4", out.path()).run().unwrap();
    let before = files(out.path());
    let mut medic = evaluation(sample("medic"), "0..1", Some(out.path()));
    medic.fresh = true;
    assert!(medic.gather([]).is_err());
    assert!(files(out.path()) == before);
    if cfg!(unix) {
        let mut broken = medic.clone();
        broken.player = sample("exec:echo no module >&2; exit 1");
        let sent = serde_json::to_string(&broken.play(0).unwrap()).unwrap();
        let error = broken.gather([serde_json::from_str(&sent).unwrap()]).unwrap_err().to_string();
        assert!(error.contains("did not start") && error.contains("no module"), "{error}");
        assert!(files(out.path()) == before);
    }
    medic.gather([medic.play(0).unwrap()]).unwrap();
    assert_eq!(rows(out.path()).len(), 1);
}

#[test]
fn a_folder_takes_one_run_at_a_time_and_its_rows_can_be_read_meanwhile() {
    let out = TempDir::new().unwrap();
    let run = explorer("0..2", out.path());
    let games = (0..2).map(|seed| {
        assert!(run.run().unwrap_err().to_string().contains("another run is writing there"));
        // On Windows, a lock on the rows would keep every reader out.
        fs::File::open(out.path().join("games.jsonl")).unwrap().try_lock_shared().unwrap();
        run.play(seed).unwrap()
    });
    run.gather(games).unwrap();
    assert_eq!(run.run().unwrap().resumed, 2);
}
