//! The output folders that the first release's `quaff eval` wrote still resume, merge and open in
//! the viewer. Their `replays/` are left out, since every run makes those anew.

use std::fs;
use std::path::{Path, PathBuf};

use quaff_lab::{Evaluation, Keep, Overrides, Setup, Summary, merge};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::released::copy;

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("released/1-revision-1/eval").join(name)
}

fn copy_of(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    copy(&released(name), folder.path());
    folder
}

fn evaluation(bot: &str, seeds: &str, out: Option<&TempDir>) -> Evaluation {
    let setup = Setup::built_in("emergency-healing").unwrap();
    let mut evaluation = Evaluation::new(bot.parse().unwrap(), setup, seeds.parse().unwrap());
    evaluation.out = out.map(|out| out.path().into());
    evaluation
}

fn figures(summary: &Summary) -> Value {
    json!([summary.games, summary.steps, summary.wins, summary.estimates, summary.causes_of_death])
}

#[test]
fn a_finished_run_is_read_as_it_was_and_can_be_extended() {
    let out = copy_of("finished");
    let read = |folder: &Path, name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let summary = evaluation("explorer", "0..4", Some(&out)).run().unwrap();
    assert_eq!(summary.resumed, 4);
    let earlier: Value =
        serde_json::from_str(&read(&released("finished"), "summary.json")).unwrap();
    for (key, value) in earlier.as_object().unwrap() {
        // The intervals have been corrected since.
        if !["estimates", "win_rate_interval"].contains(&key.as_str()) {
            assert_eq!(&json!(summary)[key], value, "{key}");
        }
    }
    for name in ["games.jsonl", "games.csv"] {
        assert_eq!(read(out.path(), name), read(&released("finished"), name));
    }
    assert_eq!((summary.mean_level, summary.deaths.without_circumstances), (None, 3));
    let extended = evaluation("explorer", "0..6", Some(&out)).run().unwrap();
    let added = evaluation("explorer", "4..6", None).run().unwrap();
    assert_eq!((extended.mean_level, extended.games_without_level), (added.mean_level, 4));
    assert_eq!(extended.deaths.groups, added.deaths.groups);
    for text in [extended.to_string(), read(out.path(), "report.html")] {
        assert!(
            text.contains("leave out 4 games") && text.contains("leave out 3 deaths"),
            "{text}"
        );
    }
    assert_eq!(extended.resumed, 4);
    assert_eq!(figures(&extended), figures(&evaluation("explorer", "0..6", None).run().unwrap()));
}

#[test]
fn an_interrupted_extension_goes_back_to_its_first_range_or_on() {
    let out = copy_of("interrupted");
    for (seeds, resumed) in [("0..4", 4), ("0..20", 15)] {
        let mut run = evaluation("explorer", seeds, Some(&out));
        run.record = Keep::None;
        let summary = run.run().unwrap();
        assert_eq!(summary.resumed, resumed);
        assert_eq!(figures(&summary), figures(&evaluation("explorer", seeds, None).run().unwrap()));
    }
}

#[test]
fn shards_merge_with_each_other_and_with_a_new_part() {
    let [new, out] = [(); 2].map(|()| TempDir::new().unwrap());
    evaluation("explorer", "8..10", Some(&new)).run().unwrap();
    let mut parts = Vec::from(["finished", "shard-1", "shard-2"].map(released));
    for seeds in ["0..8", "0..10"] {
        let merged = merge(&parts, Some(out.path()), false).unwrap();
        assert_eq!(figures(&merged), figures(&evaluation("explorer", seeds, None).run().unwrap()));
        parts.push(new.path().into());
    }
}

#[test]
#[cfg(unix)]
fn the_faults_of_a_salted_run_can_be_retried() {
    let out = copy_of("forfeited");
    let mut run = evaluation("exec:exit 1", "0..2", Some(&out));
    let mut overrides = Overrides::default();
    overrides.max_steps = Some(50);
    run.setup = run.setup.with(overrides).unwrap();
    run.setup.salt = Some(b"pepper".into());
    assert_eq!(run.run().unwrap().resumed, 2);
    run.retry_faults = true;
    let summary = run.run().unwrap();
    assert_eq!((summary.resumed, summary.outcomes["crashed"]), (0, 2));
}

#[test]
fn the_viewer_opens_every_recorded_game() {
    for name in ["finished", "shard-1", "shard-2", "forfeited"] {
        let library = quaff_viewer::RecordingFiles::new(&[released(name)]).unwrap();
        let rows = fs::read_to_string(released(name).join("games.jsonl")).unwrap();
        let rows =
            Vec::from_iter(rows.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()));
        let recorded = Vec::from_iter(rows.iter().filter_map(|row| row["recording"].as_str()));
        assert!(!recorded.is_empty(), "{name}");
        for recording in recorded {
            library.open(recording).unwrap();
        }
    }
}
