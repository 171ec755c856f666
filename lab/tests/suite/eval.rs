use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use quaff_lab::{Evaluation, Keep, Player, Row, Summary, merge};
use quaff_protocol::{Action, Letter};
use tempfile::TempDir;

use crate::{altered, healing, jobs, sample};

pub(crate) fn evaluation(player: Player, seeds: &str, out: Option<&Path>) -> Evaluation {
    let mut evaluation = Evaluation::new(player, healing(), seeds.parse().unwrap());
    evaluation.out = out.map(PathBuf::from);
    evaluation
}

fn medic(out: &Path) -> Evaluation {
    evaluation(sample("medic"), "5..17", Some(out))
}

pub(crate) fn timeless(mut summary: Summary) -> Summary {
    (summary.timing, summary.resumed) = (None, 0);
    summary
}

/// Every file but the one that holds times.
pub(crate) fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let folders = ["", "recordings", "replays"].map(|inner| fs::read_dir(folder.join(inner)));
    let paths = folders.into_iter().flatten().flatten().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.is_file() && !path.ends_with("timing.json"));
    paths.map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read(path).unwrap())).collect()
}

pub(crate) fn rows(folder: &Path) -> Vec<Row> {
    let text = fs::read_to_string(folder.join("games.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn jobs_shards_interruptions_and_gathering_all_give_the_same_files() {
    let root = TempDir::new().unwrap();
    let at = |name: &str| root.path().join(name);
    let run = |name: &str, change: &dyn Fn(&mut Evaluation)| {
        let mut evaluation = medic(&at(name));
        change(&mut evaluation);
        evaluation.run().unwrap()
    };
    let whole = timeless(run("whole", &|run| run.conduct = jobs(1)));
    let is_the_same = |name: &str, summary: Summary| {
        assert_eq!(timeless(summary), whole, "{name}");
        assert!(files(&at(name)) == files(&at("whole")), "{name}");
    };
    is_the_same("parallel", run("parallel", &|run| run.conduct = jobs(5)));

    let rows = at("parallel/games.jsonl");
    let text = fs::read_to_string(&rows).unwrap();
    let kept = text.split_inclusive('\n').take(4).map(str::len).sum::<usize>();
    fs::write(&rows, &text[..kept + 20]).unwrap();
    let resumed = run("parallel", &|_| {});
    assert_eq!(resumed.resumed, 4);
    is_the_same("parallel", resumed);

    for shard in ["1/3", "2/3", "3/3"] {
        assert_eq!(run(&shard[..1], &|run| run.shard = shard.parse().ok()).games, 4);
    }
    is_the_same("merged", merge(&["3", "1", "2"].map(at), Some(&at("merged")), false).unwrap());
    for (parts, cause) in
        [(&["1", "2"][..], "no part has seed 6"), (&["1", "whole"], "second time")]
    {
        let parts: Vec<_> = parts.iter().copied().map(at).collect();
        let error = merge(&parts, Some(&at("refused")), false).unwrap_err().to_string();
        assert!(error.contains(cause) && !at("refused").exists(), "{error}");
    }

    let spread = medic(&at("gathered"));
    let games = [16, 7].into_iter().chain(5..17).map(|seed| spread.play(seed).unwrap());
    is_the_same("gathered", spread.gather(games).unwrap());
    let error = evaluation(sample("medic"), "5..7", None).gather([spread.play(6).unwrap()]);
    assert_eq!(error.unwrap_err().to_string(), "no game has seed 5");
}

#[test]
fn the_summary_is_that_of_the_rows_and_just_the_losses_are_recorded() {
    let out = TempDir::new().unwrap();
    let summary = evaluation(sample("explorer"), "0..30", Some(out.path())).run().unwrap();
    let rows = rows(out.path());
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.seed.0)), Vec::from_iter(0..30));
    let wins = rows.iter().filter(|row| row.is_won()).count();
    assert!((1..30).contains(&wins));
    assert_eq!(summary.win_rate, wins as f64 / 30.0);
    assert_eq!(summary.steps, rows.iter().map(|row| u64::from(row.steps)).sum::<u64>());
    assert_eq!(summary.mean_score, f64::from(rows.iter().map(|row| row.score).sum::<u32>()) / 30.0);
    assert_eq!(summary.causes_of_death.values().sum::<u64>(), summary.outcomes["died"]);
    assert!(rows.iter().all(|row| row.recording.is_some() != row.is_won()));
    let worst = &summary.worst[0].row;
    assert!(rows.iter().all(|row| row.is_won() || row.score >= worst.score));
    let file = fs::File::open(out.path().join(worst.recording.as_ref().unwrap())).unwrap();
    assert_eq!(quaff_server::verify(file).unwrap().steps, worst.steps);
    let page = format!("replays/{}.html", worst.seed);
    assert!(fs::read_to_string(out.path().join("report.html")).unwrap().contains(&page));
    assert!(out.path().join(page).is_file());
}

#[test]
fn a_folder_of_another_run_is_refused_and_left_alone() {
    let out = TempDir::new().unwrap();
    let mut first = evaluation(sample("medic"), "0..2", Some(out.path()));
    first.run().unwrap();
    let before = files(out.path());
    let mut other = evaluation(sample("explorer"), "0..2", Some(out.path()));
    assert!(other.run().unwrap_err().to_string().contains(r#"its bot is "medic", not "explorer""#));
    assert!(files(out.path()) == before);

    first.seeds = "0..3".parse().unwrap();
    assert_eq!(first.run().unwrap().resumed, 2);
    fs::write(out.path().join("recordings/notes.txt"), "mine").unwrap();
    (other.fresh, other.record) = (true, Keep::None);
    assert_eq!(other.run().unwrap().resumed, 0);
    assert_eq!(fs::read_dir(out.path().join("recordings")).unwrap().count(), 1);

    fs::remove_file(out.path().join("run.json")).unwrap();
    assert!(other.run().unwrap_err().to_string().contains("is not from an evaluation"));
}

#[test]
fn a_panic_or_endless_refusals_cost_only_their_games_and_their_text_stays_text() {
    let faulty = altered("medic", |session, decision| match session.bot_seed() % 3 {
        0 => panic!("=HYPERLINK(\"x\")<script>\u{1b}[2J"),
        1 => Action::quaff(Letter::try_from('Z').unwrap()).into(),
        _ => decision.count("<b>steps", session.step() + 1),
    });
    let out = TempDir::new().unwrap();
    let summary = evaluation(faulty, "0..15", Some(out.path())).run().unwrap();
    let (crashed, stuck) = (summary.outcomes["crashed"], summary.outcomes["stuck"]);
    assert_eq!((summary.games, summary.forfeited), (15, crashed + stuck));
    assert_eq!(summary.refusals["no_such_item"], 100 * stuck);
    assert_eq!(summary.refused, summary.refusals.values().sum::<u64>());
    let counter = summary.counters["<b>steps"];
    assert_eq!((counter.games, counter.total), (15 - crashed - stuck, summary.steps as f64));

    let read = |name: &str| fs::read_to_string(out.path().join(name)).unwrap();
    let (page, table) = (read("report.html"), read("games.csv"));
    assert!(
        page.contains("&#60;script&#62;")
            && !page.contains("<script")
            && !page.contains("<b>steps")
    );
    assert!(table.contains("\"'=HYPERLINK(\"\"x\"\")"), "{table}");
    assert!(![page, table, summary.to_string()].concat().contains('\u{1b}'));
}

#[test]
fn games_are_sealed_unless_asked_and_forks_can_be_forbidden() {
    let prying = altered("medic", |session, decision| {
        let allowed = |fork| u32::from(session.fork(fork).is_ok());
        decision.count("plain", allowed(None)).count("resampled", allowed(Some(1)))
    });
    for (sealed, forks, expected) in
        [(true, true, [0.0, 1.0]), (false, true, [1.0; 2]), (true, false, [0.0; 2])]
    {
        let mut evaluation = evaluation(prying.clone(), "0..1", None);
        assert!(evaluation.setup.sealed && evaluation.setup.forks);
        (evaluation.setup.sealed, evaluation.setup.forks) = (sealed, forks);
        let counters = evaluation.run().unwrap().counters;
        assert_eq!([counters["plain"].mean, counters["resampled"].mean], expected);
    }
}

#[test]
fn a_salt_plays_other_games_and_is_written_nowhere() {
    let out = TempDir::new().unwrap();
    let mut salted = evaluation(sample("medic"), "0..3", Some(out.path()));
    salted.setup.salt = Some(b"pepper".into());
    let worst = salted.run().unwrap().worst.remove(0);
    let game_seed = worst.row.game_seed.unwrap().0;
    assert!(worst.replay.ends_with(&format!("--seed {game_seed}")));
    let again = evaluation(sample("medic"), "0..1", None).play(game_seed).unwrap().row;
    assert_eq!((again.steps, again.cause), (worst.row.steps, worst.row.cause));
    assert!(
        files(out.path()).values().all(|file| !String::from_utf8_lossy(file).contains("pepper"))
    );
    salted.setup.salt = Some(b"cumin".into());
    assert_ne!(salted.setup.game_seed(worst.row.seed.0), game_seed);
    assert!(salted.run().unwrap_err().to_string().contains("its salt differs"));
}
