use std::fs;
use std::path::Path;

use quaff_bots::Decision;
use quaff_lab::{Autopsy, Blame, Evaluation, Keep, NoteGrouping, Player, RunAutopsy, Setup, Test};
use quaff_protocol::{Action, Scenario};
use serde_json::json;
use tempfile::TempDir;

use crate::{altered, drawn, jobs, sample};

/// The hero dies unless the potion is drunk.
const CELL: &str = "map = '@.'\nmonsters = [{ kind = 'owlbear' }]\nworld = { bottle_occupants = false }\n\
    hero = { hp = [1, 4], max_hp = 300, inventory = ['potion of full healing'] }";

fn fighter() -> Player {
    altered("explorer", |session, decision| {
        let hp = session.observation().hero.hp;
        Decision::new(decision.action, format!("<b>fight: owlbear, {hp} HP"))
    })
}

fn evaluate(player: Player, setup: Setup, out: &Path, record: Keep) {
    let mut evaluation = Evaluation::new(player, setup, "0..4".parse().unwrap());
    (evaluation.out, evaluation.record, evaluation.fresh) = (Some(out.into()), record, true);
    evaluation.run().unwrap();
}

fn autopsy(run: &Path) -> RunAutopsy {
    let mut autopsy = Autopsy::new(sample("medic"));
    (autopsy.futures, autopsy.horizon, autopsy.back, autopsy.conduct) = (30, 3, 2, jobs(1));
    RunAutopsy::new(autopsy, run)
}

fn notes(blame: &Blame) -> Vec<&str> {
    blame.by_note.iter().map(|group| group.note.as_deref().unwrap()).collect()
}

#[test]
fn a_run_s_blunders_are_grouped_by_note_and_become_a_suite() {
    let folder = TempDir::new().unwrap();
    let (run, suite) = (folder.path().join("run"), folder.path().join("suite"));
    evaluate(fighter(), drawn(CELL), &run, Keep::Losses);
    let mut autopsy = autopsy(&run);
    autopsy.export = Some(suite.clone());
    let blame = autopsy.run().unwrap();
    assert_eq!((blame.games, notes(&blame)), (4, vec!["<b>fight: owlbear, * HP"]));
    let group = &blame.by_note[0];
    assert!(group.games == 4 && (3.5..=4.0).contains(&group.cost), "{blame}");
    assert!(blame.to_string().contains("quaffing a potion of full healing would have saved 3."));

    let page = fs::read_to_string(autopsy.page()).unwrap();
    let links = Vec::from_iter(page.split("href=\"").skip(1).filter_map(|it| it.split('#').next()));
    assert!(links.len() >= 4 && links.iter().all(|link| run.join(link).is_file()), "{links:?}");
    assert!(!page.contains("<b>fight"));

    let tests = Vec::from_iter(fs::read_dir(&suite).unwrap().map(|file| file.unwrap().path()));
    assert_eq!((tests.len(), blame.exported), (4, Some(4)));
    let scenario = Scenario::from_toml(&fs::read_to_string(&tests[0]).unwrap()).unwrap();
    for (bot, passes) in [("explorer", false), ("medic", true)] {
        let test = Test::new(sample(bot), Setup::new("death", scenario.clone()), folder.path());
        assert_eq!(test.unwrap().run().unwrap().passed, passes, "{bot}");
    }
    fs::write(&tests[0], "edited").unwrap();
    autopsy.notes = NoteGrouping::Exact;
    assert!(autopsy.run().unwrap().by_note.len() > 1);
    assert_eq!(fs::read_to_string(&tests[0]).unwrap(), "edited");
}

#[test]
fn it_is_continued_with_any_number_of_jobs_and_never_with_another_run_s_findings() {
    let run = TempDir::new().unwrap();
    evaluate(fighter(), drawn(CELL), run.path(), Keep::Losses);
    let mut autopsy = autopsy(run.path());
    let first = autopsy.run().unwrap();
    let file = |at: usize| {
        run.path().join(json!(first)["by_note"][0]["worst"][at]["finding"].as_str().unwrap())
    };
    fs::remove_file(file(0)).unwrap();
    fs::write(file(1), "{\"cut\":").unwrap();
    let marked = fs::read_to_string(file(2)).unwrap() + " ";
    fs::write(file(2), &marked).unwrap();
    autopsy.autopsy.conduct = jobs(9);
    assert_eq!(autopsy.run().unwrap(), first);
    assert_eq!(fs::read_to_string(file(2)).unwrap(), marked);

    // Only the notes differ, so the rows are the same.
    let renamed = altered("explorer", |_, decision| Decision::new(decision.action, "brawl"));
    evaluate(renamed, drawn(CELL), run.path(), Keep::Losses);
    assert_eq!(notes(&autopsy.run().unwrap()), ["brawl"]);
}

#[test]
fn a_loss_without_a_recording_is_played_again_or_left_out_with_the_reason() {
    let folder = TempDir::new().unwrap();
    let (run, file) = (folder.path().join("run"), folder.path().join("cell.toml"));
    fs::write(&file, CELL).unwrap();
    let mut setup = Setup::new(file.to_str().unwrap(), Scenario::from_toml(CELL).unwrap());
    setup.salt = Some(b"secret".into());
    evaluate(sample("explorer"), setup, &run, Keep::None);
    let mut autopsy = autopsy(&run);
    autopsy.player = Some(altered("explorer", |_, _| Action::Quit.into()));
    assert!(
        autopsy
            .run()
            .unwrap_err()
            .to_string()
            .contains("4 games: its recording was not kept, and it went another way")
    );
    autopsy.player = None;
    let blame = autopsy.run().unwrap();
    assert!(blame.to_string().contains("4 of those examined. 4 games had to be played again"));

    let quitter = altered("explorer", |session, decision| match session.bot_seed() % 2 {
        0 => Action::Quit.into(),
        _ => decision,
    });
    evaluate(quitter, drawn(CELL), &run, Keep::Losses);
    fs::write(run.join("recordings/0.jsonl.gz"), "{}").unwrap();
    let blame = autopsy.run().unwrap();
    let text = blame.to_string();
    assert!(text.contains("the hero did not die, and the outcome is quit"), "{text}");
    assert!(text.contains("its recording cannot be examined: not a recording"), "{text}");
    let left_out = json!(blame)["left_out"].as_array().unwrap().clone();
    let left_out: u64 = left_out.iter().map(|group| group["games"].as_u64().unwrap()).sum();
    assert_eq!((blame.losses, blame.games + left_out), (4, 4));
}
