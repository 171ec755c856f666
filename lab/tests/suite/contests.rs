//! Comparisons and rankings that take stored runs or counters.

use std::fs;
use std::path::Path;

use quaff_bots::Decision;
use quaff_lab::{Contest, Entrant, Evaluation, Keep, Method, Player, Setup, StoredRun, Verdict};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{altered, drawn, healing, jobs, sample};

fn store(folder: &Path, bot: Player, setup: Setup, seeds: &str, record: Keep) -> Entrant {
    let mut evaluation = Evaluation::new(bot, setup, seeds.parse().unwrap());
    (evaluation.out, evaluation.record) = (Some(folder.to_owned()), record);
    evaluation.run().unwrap();
    StoredRun::open(folder).unwrap().into()
}

fn stored(dir: &TempDir, bot: &str, seeds: &str) -> Entrant {
    store(&dir.path().join(format!("{bot}{seeds}")), sample(bot), healing(), seeds, Keep::None)
}

fn edit_rows(run: &Entrant, edit: impl Fn(&mut Vec<Value>)) {
    let path = run.run().unwrap().path().join("games.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    let mut rows = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    edit(&mut rows);
    fs::write(path, String::from_iter(rows.iter().map(|row| format!("{row}\n")))).unwrap();
}

fn by(measure: &str, entrants: impl IntoIterator<Item = Entrant>) -> Contest {
    let mut contest = Contest::new(entrants);
    contest.measure = Some(measure.parse().unwrap());
    contest
}

#[track_caller]
fn assert_refused(contest: &Contest, cause: &str) {
    for error in [contest.compare().unwrap_err(), contest.rank().unwrap_err()] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_folder_gives_the_result_that_its_bot_would_and_is_not_played_again() {
    let dir = TempDir::new().unwrap();
    let [old, new] = ["explorer", "medic"].map(|bot| stored(&dir, bot, "5..45"));
    let read = Contest::new([old.clone(), new.clone()]).compare().unwrap();
    assert_eq!((read.verdict, read.method, read.games), (Verdict::Better, Method::FixedSample, 40));
    let played = Contest::new([old.clone(), sample("medic").into()]).compare().unwrap();
    assert_eq!((played.difference, played.interval), (read.difference, read.interval));
    assert_eq!(json!(read)["changes"][0]["divergence"], Value::Null);

    edit_rows(&new, |rows| rows.iter_mut().for_each(|row| row["outcome"] = "died".into()));
    assert_eq!(Contest::new([old, new]).compare().unwrap().new.mean, 0.0);
}

#[test]
fn recordings_show_where_stored_games_parted() {
    let dir = TempDir::new().unwrap();
    let bots = ["explorer", "medic"];
    let runs =
        bots.map(|bot| store(&dir.path().join(bot), sample(bot), healing(), "0..4", Keep::All));
    let mut live = Contest::new(bots.map(|bot| sample(bot).into()));
    (live.setup, live.seeds) = (Some(healing()), Some("0..4".parse().unwrap()));
    let [read, played] = [Contest::new(runs), live].map(|contest| {
        Vec::from_iter(contest.compare().unwrap().changes.iter().map(|it| (it.seed, it.divergence)))
    });
    assert!(read == played && read[0].1.is_known(), "{read:?} {played:?}");
}

#[test]
fn only_the_seeds_that_all_folders_have_are_used() {
    let dir = TempDir::new().unwrap();
    let [early, late] = ["0..12", "8..20"].map(|seeds| stored(&dir, "medic", seeds));
    let mut contest = Contest::new([early.clone(), late]);
    let compared = contest.compare().unwrap();
    assert_eq!((compared.games, compared.changes.len()), (4, 0));
    assert!(compared.to_string().contains("Only 4 of the 12 games"), "{compared}");
    contest.seeds = Some("9..11".parse().unwrap());
    assert_eq!(contest.rank().unwrap().games, 2);
    contest.seeds = Some("0..12".parse().unwrap());
    assert_refused(&contest, "has the seeds 8..20, not 0..12");

    contest.seeds = None;
    edit_rows(&early, |rows| rows.truncate(10));
    assert!(contest.compare().unwrap().to_string().contains("unfinished, with 10 of its 12"));
    edit_rows(&early, |rows| rows.truncate(8));
    assert_refused(&contest, "no seeds to compare on");
    edit_rows(&early, Vec::clear);
    assert_refused(&contest, "has no games");
}

#[test]
fn rows_of_the_first_release_can_be_compared_by_what_they_have() {
    let dir = TempDir::new().unwrap();
    let runs = ["explorer", "medic"].map(|bot| stored(&dir, bot, "0..3"));
    for measure in ["level", "deepest", "progression", "min:turns"] {
        assert!(by(measure, runs.clone()).compare().unwrap().seeds_needed > Some(0), "{measure}");
    }
    edit_rows(&runs[1], |rows| rows.iter_mut().for_each(|row| row["level"] = Value::Null));
    assert_refused(&by("level", runs.clone()), "medic0..3: seed 0 has no level");
    by("score", runs).compare().unwrap();
}

/// Reports the counters `depth` and `risk` in games with an even `bot_seed`.
fn counting(value: f64) -> Entrant {
    let report = move |session: &dyn quaff_bots::Session, mut decision: Decision| {
        let counters = serde_json::from_value(json!({ "depth": value, "risk": value })).ok();
        decision.counters = counters.filter(|_| session.bot_seed().is_multiple_of(2));
        decision
    };
    altered("medic", report).into()
}

#[test]
fn any_counter_is_a_metric_and_less_of_it_may_be_better() {
    let contest = |measure: &str, high: f64| {
        let mut contest = by(measure, [counting(0.25), counting(high)]);
        contest.setup = Some(drawn("map = '@.'\nmax_steps = 2"));
        contest
    };
    let more = contest("risk", 0.75).compare().unwrap();
    assert_eq!(
        (more.verdict, json!(more)["changes"][0]["difference"].as_f64()),
        (Verdict::Better, Some(0.5))
    );
    let lacking = more.new.without_counter.unwrap();
    assert!(lacking > 0 && more.to_string().contains("where it counts as 0"), "{more}");
    assert_eq!(more.new.mean, 0.75 * (more.games - lacking) as f64 / more.games as f64);

    let less = contest("min:counters.depth", 0.75).compare().unwrap();
    assert_eq!((less.verdict, less.difference), (Verdict::Worse, more.difference));
    assert_eq!(json!(less)["metric"], "min:counters.depth");
    assert_eq!(contest("depth", 0.75).compare().unwrap().difference, 0.0);
    let ranked = contest("min:risk", -0.75).rank().unwrap();
    assert!(ranked.ranking[0].side.mean < 0.0 && ranked.pairs[0].real, "{ranked}");

    assert_refused(&contest("rsik", 0.75), "Their counters are depth, risk");
    assert_refused(&contest("risk", 1e300), "must lie within");
}

#[test]
fn a_ranking_mixes_bots_and_folders_and_tells_only_real_differences() {
    let dir = TempDir::new().unwrap();
    let folder = stored(&dir, "medic", "0..40");
    let mut contest =
        Contest::new([sample("random").into(), folder.clone(), sample("medic").into()]);
    contest.conduct = jobs(1);
    let ranked = contest.rank().unwrap();
    let order = Vec::from_iter(ranked.ranking.iter().map(|it| (&*it.name, &*it.ahead_of)));
    assert_eq!(order, [(&*folder.name(), &[3][..]), ("medic", &[3]), ("random", &[])]);
    for pair in &ranked.pairs {
        let [first, second] = pair.places.map(|place| ranked.ranking[place - 1].side.mean);
        assert!((pair.difference - (first - second)).abs() < 1e-9, "{pair:?}");
        assert_eq!(pair.real, pair.interval[0] > 0.0, "{pair:?}");
    }
    let evaluation = Evaluation::new(sample("medic"), healing(), "0..40".parse().unwrap());
    assert_eq!(ranked.ranking[0].interval, evaluation.run().unwrap().win_rate_interval);
    contest.conduct = jobs(3);
    assert_eq!(contest.rank().unwrap(), ranked);
}

#[test]
fn a_bot_s_name_stays_text_on_the_pages() {
    let named = Player::custom("<script>", || sample("medic").bot().unwrap());
    let mut contest = Contest::new([sample("random").into(), named.into()]);
    (contest.setup, contest.seeds) = (Some(healing()), Some("0..3".parse().unwrap()));
    for page in [contest.compare().unwrap().page(), contest.rank().unwrap().page()] {
        let page = page.unwrap();
        assert!(!page.contains("<script") && page.contains("&#60;script"), "{page}");
        assert!(page.matches("<circle").count() >= 2 && !page.contains("NaN"), "{page}");
    }
}
