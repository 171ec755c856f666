use quaff_bots::Decision;
use quaff_lab::{Autopsy, Diagnosis, Finding, Judgement, Player, Setup, Test};
use quaff_protocol::{Action, Ending, Hunger, Letter, Scenario};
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
    (0..200).filter_map(|seed| {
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
    assert_eq!((finding.verdict, finding.action_step), (Judgement::Blunder, finding.step + 1));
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
        assert_eq!((finding.verdict, finding.lost_since), (Judgement::LostEarlier, Some(0)));
        let is_senseless = |action| {
            matches!(action, Action::Drop { .. } | Action::Wield { item: None } | Action::Quit)
        };
        assert!(!finding.alternatives.iter().any(|it| is_senseless(it.action)), "{finding}");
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

fn command(text: &str, note: &'static str) -> Decision {
    Decision::new(Action::from_command(text).unwrap(), note)
}

/// The autopsy of the first death of a hero who is alone, and whose god does not listen.
fn lonely_death(hero: &str, rest: &str, player: &Player) -> Finding {
    let setup = drawn(&format!("{rest}\nhero = {{ prayer_timeout = 5000, {hero} }}"));
    let mut autopsy = autopsy();
    (autopsy.futures, autopsy.horizon) = (40, 10);
    autopsy.examine(&deaths(player, &setup).next().unwrap()).unwrap()
}

fn costliest(finding: &Finding) -> (Option<&str>, Option<&str>) {
    let mistake = &finding.mistakes[0];
    assert!(mistake.cost > 0.8, "{finding}");
    (mistake.note.as_deref(), mistake.harm.as_deref())
}

#[test]
fn a_death_of_hunger_is_blamed_on_the_rule_that_let_the_meals_pass() {
    let faster = altered("medic", |session, _| match session.observation().hero.hunger {
        Hunger::NotHungry => command("search", "idle"),
        _ => command("search 100", "no time to eat"),
    });
    let hero = "nutrition = 160, inventory = ['food ration']";
    let finding = lonely_death(hero, "map = '@.'", &faster);
    assert_eq!(costliest(&finding), (Some("no time to eat"), Some("hunger")));
    let meal = &finding.mistakes[0];
    assert!(meal.advice == "eating" && meal.turn < 50 && finding.turn > 200, "{finding}");
    assert_ne!(finding.verdict, Judgement::BadLuck);
}

#[test]
fn a_death_of_illness_is_blamed_on_the_meal_and_not_on_the_cure_that_was_missed() {
    let glutton = altered("medic", |session, _| match session.step() {
        0 => command("search 200", "idle"),
        1 => command("eat a", "meat is meat"),
        _ => command("search", "idle"),
    });
    let hero = "inventory = ['jackal corpse', 'potion of full healing']";
    let finding = lonely_death(hero, "map = '@.'", &glutton);
    assert_eq!(costliest(&finding), (Some("meat is meat"), Some("food poisoning")), "{finding}");
    assert!(finding.mistakes.iter().any(|it| it.advice.starts_with("quaffing")), "{finding}");
    assert_eq!(finding.note.as_deref(), Some("idle"));
    assert!(finding.explanation.contains("goes back to step 1 (\"meat is meat\")"), "{finding}");
}

#[test]
fn a_game_that_was_lost_far_beyond_the_horizon_says_since_when() {
    let waster = altered("medic", |session, _| match session.step() {
        5 => command("throw a e", "too heavy"),
        0..5 => command("search", "idle"),
        _ => command("search 10", "idle"),
    });
    let hero = "conditions = { sick = 100 }, inventory = ['potion of full healing']";
    let finding = lonely_death(hero, "map = '@LLLLLLLLLLLLLLL'", &waster);
    assert_eq!(
        (finding.verdict, finding.lost_since),
        (Judgement::LostEarlier, Some(5)),
        "{finding}"
    );
    assert_eq!(costliest(&finding), (Some("too heavy"), None));
}

#[test]
fn a_small_risk_that_is_taken_again_and_again_is_no_bad_luck_and_costs_the_whole_game() {
    let armor = ["plate mail", "helmet", "leather gloves", "iron shoes", "small shield"];
    let armor = armor.map(|piece| format!("+7 {piece} (worn)"));
    let setup = drawn(&format!(
        "map = '....@.'\nmonsters = [{{ kind = 'jackal', at = [5, 0] }}]\n\
         hero = {{ hp = 1, max_hp = 1, inventory = {armor:?} }}"
    ));
    let idler = altered("medic", |_, _| command("search", "it can hardly hit me"));
    let mut autopsy = autopsy();
    (autopsy.horizon, autopsy.back) = (1, 1);
    let finding =
        autopsy.examine(&deaths(&idler, &setup).take(5).max_by_key(Vec::len).unwrap()).unwrap();
    assert!(finding.played.survival > 0.9 && finding.death_step > 3, "{finding}");
    assert_eq!((finding.verdict, finding.times), (Judgement::SmallRisk, Some(finding.death_step)));
    assert_eq!(costliest(&finding), (Some("it can hardly hit me"), None));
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
