use std::fs::File;

use quaff_bots::Decision;
use quaff_lab::{Player, Test, Tested, junit};
use quaff_protocol::{Action, Letter, Observation};
use tempfile::TempDir;

use crate::drawn;

const ROOM: &str = "map = '@..'\n[hero]\nhp = 20\nmax_hp = 60\n\
    inventory = ['potion of extra healing', 'cursed potion of levitation']\n\
    [world]\nbottle_occupants = false\nregeneration = false\n[goal]\ntype = 'survive'\nturns = 5\n\
    [expect]\nseeds = '0..4'\n";

/// Drinks from the slot on turn 3, and otherwise waits.
fn drinker(slot: char) -> Player {
    let decide = move |view: &Observation| match view.turn {
        3 => Decision::from(Action::quaff(Letter::try_from(slot).unwrap())),
        _ => Action::WAIT.into(),
    };
    Player::custom("<drinker>", move || Box::new(decide))
}

fn run(slot: char, expect: &str) -> Tested {
    let out = TempDir::new().unwrap();
    let test = Test::new(drinker(slot), drawn(&format!("{ROOM}{expect}")), out.path());
    let tested = test.unwrap().run().unwrap();
    for failure in &tested.failures {
        quaff_server::verify(File::open(&failure.recording).unwrap()).unwrap();
    }
    tested
}

#[test]
fn each_kind_of_rule_passes_one_bot_and_fails_the_other_at_the_right_step() {
    for (expect, step) in [
        ("never = [{ action = { type = 'quaff', item = 'b' } }]", 2),
        ("never = [{ action.item = { kind = 'potion_of_levitation', beatitude = 'cursed' } }]", 2),
        ("never = [{ event = { type = 'condition_started', condition = 'levitating' } }]", 2),
        ("never = [{ when.inventory.not.kind = 'potion_of_levitation' }]", 3),
        ("never = [{ when = { turn = 6, hero.hp.at_most = 20 } }]", 5),
        ("must = [{ event = { type = 'healed', who.type = 'hero' } }]", 5),
        ("must = [{ action.item = 'a', before.turn.at_least = 4 }]", 3),
    ] {
        assert!(run('a', expect).passed, "{expect}");
        let failures = run('b', expect).failures;
        let found: Vec<_> = failures.iter().map(|it| (it.games, it.seed.0, it.step)).collect();
        assert_eq!(found, [(4, 0, step)], "{expect}");
    }
}

#[test]
fn before_ends_the_steps_that_count() {
    assert!(!run('a', "must = [{ action.type = 'quaff', before.turn = 3 }]").passed);
    assert!(run('a', "never = [{ action.type = 'quaff', before.turn = 3 }]").passed);
    assert!(run('a', "must = [{ action.type = 'eat', before.hero.hp.below = 5 }]").passed);
}

#[test]
fn a_bot_that_forfeits_fails_whatever_is_expected() {
    let tested = run('z', "never = [{ action.type = 'eat' }]");
    assert_eq!(tested.failures[0].expectation, "finishes every game");
    assert!(run('a', "min_win_rate = 1").passed);
    assert_eq!(run('z', "min_win_rate = 0.25").failures[1].expectation, "wins at least 25.0%");
}

#[test]
fn junit_counts_the_failures_and_keeps_text_as_text() {
    let rule = "never = [{ name = 'no \"b\" & <c>', action.item = 'b' }]";
    let xml = junit("<drinker>", &[run('a', rule), run('b', rule)]);
    assert!(xml.contains(r#"<testsuite name="&#60;drinker&#62;" tests="2" failures="1""#), "{xml}");
    assert!(
        xml.contains(r#"<failure message="expected: no &#34;b&#34; &#38; &#60;c&#62;">"#),
        "{xml}"
    );
}
