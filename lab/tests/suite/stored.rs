//! Reading a run's folder.

use std::fs;

use quaff_lab::{Evaluation, Keep, Overrides, Setup, StoredRun};
use tempfile::TempDir;

use crate::eval::{evaluation, rows};
use crate::sample;

#[test]
fn an_unfinished_run_gives_its_rows_its_recordings_and_its_setup() {
    let out = TempDir::new().unwrap();
    let played = evaluation(sample("explorer"), "0..9", Some(out.path()));
    assert!(played.gather((0..4).map(|seed| played.play(seed).unwrap())).is_err());
    let run = StoredRun::open(out.path()).unwrap();
    let read: Vec<_> = run.rows().unwrap().map(Result::unwrap).collect();
    assert_eq!((run.bot(), run.planned_games(), read.len()), ("explorer", 9, 4));
    assert_eq!(read, rows(out.path()));
    assert!(read.iter().all(|row| run.recording(row).is_some() != row.is_won()));
    run.check_setup(&run.setup().unwrap()).unwrap();
}

#[test]
fn what_is_no_run_or_cannot_be_compared_is_named() {
    let root = TempDir::new().unwrap();
    fs::write(root.path().join("file"), "").unwrap();
    for (name, cause) in [("", "has no run.json"), ("file", "found a file"), ("x", "found nothing")]
    {
        let error = StoredRun::open(&root.path().join(name)).unwrap_err().to_string();
        assert!(error.contains("is not a run") && error.contains(cause), "{error}");
    }
    let stored = |name: &str, change: &dyn Fn(&mut Evaluation)| {
        let mut run = evaluation(sample("medic"), "0..4", Some(&root.path().join(name)));
        (run.record, run.shard) = (Keep::None, "0/2".parse().ok());
        change(&mut run);
        run.run().unwrap();
        StoredRun::open(&root.path().join(name)).unwrap()
    };
    let base = stored("base", &|_| {});
    let other =
        stored("other", &|run| (run.player, run.shard) = (sample("explorer"), "2/3".parse().ok()));
    base.check_comparable(&other).unwrap();
    let mut shorter = Overrides::default();
    shorter.max_steps = Some(3);
    type Change<'a> = &'a dyn Fn(&mut Evaluation);
    let changes: [(&str, Change); 6] = [
        ("its scenario is lava-crossing", &|run| {
            run.setup = Setup::built_in("lava-crossing").unwrap()
        }),
        ("its max_steps is 3", &|run| run.setup = run.setup.clone().with(shorter).unwrap()),
        ("its salt differs", &|run| run.setup.salt = Some(b"pepper".into())),
        ("played with --unsealed", &|run| run.setup.sealed = false),
        ("its seeds are shard 0/2 of 3..6", &|run| run.seeds = "3..6".parse().unwrap()),
        ("its seeds are shard 1/2 of 0..4", &|run| run.shard = "1/2".parse().ok()),
    ];
    for (index, (cause, change)) in changes.into_iter().enumerate() {
        let error = stored(&index.to_string(), change).check_comparable(&base).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
