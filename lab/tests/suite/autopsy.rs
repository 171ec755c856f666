use quaff_lab::{Autopsy, Diagnosis, Player, Setup, Test};
use quaff_protocol::{Action, Ending, Letter, Scenario};
use tempfile::TempDir;

use crate::{altered, drawn, jobs, sample};

/// A wolf stands next to a hero who is nearly dead, in a cell with no way out.
fn cell(hp: u32, potion: &str) -> Setup {
    drawn(&format!(
        "map = '@.'\n[hero]\nlevel = 8\nhp = {hp}\nmax_hp = 200\n\
         inventory = ['+0 long sword (wielded)', {potion}]\n\
         [[monsters]]\nkind = 'wolf'\nlevel = 12\nhp = 50\n\
         [world]\nbottle_occupants = false\nregeneration = false\n[goal]\ntype = 'kill_all'"
    ))
}

fn deaths(player: &Player, setup: &Setup) -> impl Iterator<Item = Vec<u8>> {
    (0..).filter_map(|seed| {
        let session = player.play(setup, seed, &jobs(1), None).unwrap().session;
        let mut recording = Vec::new();
        session.write_recording(&mut recording).unwrap();
        (session.observation().outcome.as_ref()?.ending == Ending::Died).then_some(recording)
    })
}

fn autopsy() -> Autopsy {
    Autopsy::new(sample("medic"))
}

fn slot_b() -> Letter {
    Letter::try_from('b').unwrap()
}

#[test]
fn a_potion_left_undrunk_is_found_and_becomes_a_test_that_only_a_drinker_passes() {
    let recording =
        deaths(&sample("explorer"), &cell(2, "'potion of full healing'")).next().unwrap();
    let finding = autopsy().examine(&recording).unwrap();
    let best = finding.best.unwrap();
    assert_eq!(best.action, Action::quaff(slot_b()));
    assert!(finding.played.survival < 0.4 && best.survival > 0.9, "{finding}");
    assert!(finding.headline().contains(" HP: attacked. Survives "), "{finding}");
    assert!(finding.headline().contains("% of 200 futures. Quaffing b survives "), "{finding}");

    let out = TempDir::new().unwrap();
    let [toml, json] = [true, false].map(|as_toml| finding.export(&recording, as_toml).unwrap());
    let scenario = Scenario::from_toml(&toml).unwrap();
    assert_eq!(Scenario::from_json(&serde_json::from_str(&json).unwrap()).unwrap(), scenario);
    for (bot, passes) in [("explorer", false), ("medic", true)] {
        let test = Test::new(sample(bot), Setup::new("death", scenario.clone()), out.path());
        assert_eq!(test.unwrap().run().unwrap().passed, passes, "{bot}");
    }
}

#[test]
fn a_blunder_long_before_the_death_is_found_and_exported_with_its_history() {
    let spiller = altered("medic", |session, decision| match session.step() {
        0 | 1 => Action::WAIT.into(),
        2 => Action::Throw { item: slot_b(), dir: serde_json::from_str("\"w\"").unwrap() }.into(),
        _ => decision,
    });
    for recording in deaths(&spiller, &cell(35, "'potion of full healing'")).take(2) {
        let mut autopsy = autopsy();
        autopsy.conduct = jobs(1);
        let finding = autopsy.examine(&recording).unwrap();
        assert_eq!((finding.diagnosis, finding.step), (Diagnosis::Blunder, 2), "{finding}");
        assert!(finding.death_step > 4);
        autopsy.conduct = jobs(3);
        assert_eq!(autopsy.examine(&recording).unwrap(), finding);

        let scenario = Scenario::from_toml(&finding.export(&recording, true).unwrap()).unwrap();
        let history = scenario.from.unwrap().history.clone().unwrap();
        assert_eq!(Vec::from_iter(history.steps.iter().map(|step| step.action)), [Action::WAIT; 2]);
    }
}

#[test]
fn a_bot_fails_the_tests_that_are_made_of_its_own_blunders() {
    let scenario = Scenario::built_in("emergency-healing").unwrap();
    let (setup, out) = (Setup::new("fight", scenario), TempDir::new().unwrap());
    let export = |recording: Vec<u8>| {
        let finding = Autopsy::new(sample("survivor")).examine(&recording).unwrap();
        finding.export(&recording, true).ok()
    };
    for text in deaths(&sample("survivor"), &setup).filter_map(export).take(2) {
        let setup = Setup::new("death", Scenario::from_toml(&text).unwrap());
        let test = Test::new(sample("survivor"), setup, out.path()).unwrap();
        assert!(!test.run().unwrap().passed);
    }
}

#[test]
fn in_a_hopeless_position_luck_is_not_reported_as_insight() {
    for recording in deaths(&sample("explorer"), &cell(6, "'potion of fruit juice'")).take(5) {
        let finding = autopsy().examine(&recording).unwrap();
        assert_eq!((finding.diagnosis, finding.best), (Diagnosis::Hopeless, None), "{finding}");
        assert!(finding.headline().contains("No action would have helped"));
        assert!(finding.to_scenario(&recording).is_err());
    }
}

#[test]
fn what_the_hero_did_not_know_does_not_change_the_finding() {
    let [cure, poison] = ["full healing", "sickness"].map(|kind| {
        let setup = cell(1, &format!("'unidentified potion of {kind}'"));
        let death = deaths(&sample("explorer"), &setup).next().unwrap();
        let finding = autopsy().examine(&death).unwrap();
        let quaffing = finding.alternatives.iter().find(|it| it.action == Action::quaff(slot_b()));
        quaffing.map_or(0.0, |choice| choice.survival)
    });
    assert!((cure - poison).abs() < 0.15, "{cure} against {poison}");
}

#[test]
fn a_game_without_a_death_is_refused() {
    let quitter = altered("medic", |_, _| Action::Quit.into());
    let mut recording = Vec::new();
    let played = quitter.play(&cell(9, ""), 0, &jobs(1), None).unwrap();
    played.session.write_recording(&mut recording).unwrap();
    assert_eq!(
        autopsy().examine(&recording).unwrap_err().to_string(),
        "the hero did not die: quit (gave up)"
    );
    assert!(autopsy().examine(b"{}").is_err());
}
