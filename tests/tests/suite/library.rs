//! The built-in scenarios.

use std::collections::HashSet;

use quaff::LocalSession;
use quaff_bots::Session;
use quaff_catalog::{Beatitude, ItemKind, MonsterKind};
use quaff_protocol::scenario::{Area, BUILT_IN};
use quaff_protocol::{
    Action, Attitude, Condition, Dir, Ending, EventKind, Failure, Observation, Pos, Scenario, Start,
};

fn start(name: &str, seed: u64) -> LocalSession {
    LocalSession::start(&Start::new(name, seed)).unwrap()
}

/// The first moment of a game, with its hidden facts.
fn truth(name: &str, seed: u64) -> Observation {
    start(name, seed).session().current().reveal().unwrap()
}

fn act(session: &mut LocalSession, action: Action) -> &Observation {
    session.act(&action.into()).unwrap();
    session.observation()
}

#[test]
fn each_has_a_description_and_a_goal_and_differs_by_seed() {
    for (name, _) in BUILT_IN {
        let scenario = Scenario::built_in(name).unwrap();
        assert!(!scenario.description.is_empty() && scenario.goal.is_some(), "{name}");
        let setups: HashSet<String> = (0..40)
            .map(|seed| truth(name, seed))
            .inspect(|view| assert_eq!(view.outcome, None, "{name}"))
            .map(|view| {
                let monsters = view.monsters.iter().map(|monster| (monster.kind, monster.pos()));
                let items = view.inventory.iter().chain(&view.objects);
                let items = items.map(|item| (item.kind, item.count, item.pos()));
                format!("{:?}", (monsters.collect::<Vec<_>>(), items.collect::<Vec<_>>()))
            })
            .collect();
        assert!(setups.len() >= 25, "{name} has {} set-ups in 40 seeds", setups.len());
    }
}

/// Within three standard deviations.
fn assert_share(hits: usize, tries: usize, chance: f64) {
    let (mean, variance) = (tries as f64 * chance, tries as f64 * chance * (1.0 - chance));
    assert!((hits as f64 - mean).abs() < 3.0 * variance.sqrt(), "{hits} of {tries}");
}

#[test]
fn xh_19_two_potions_lie_outside_grunds_stronghold() {
    let indoors = [[[10, 3], [27, 7]], [[15, 1], [21, 3]]].map(|ends| Area(ends.map(Pos::from)));
    for seed in 0..50 {
        let objects = truth("grunds-stronghold", seed).objects;
        let outside = objects.iter().filter(|item| {
            item.kind == Some(ItemKind::PotionOfExtraHealing)
                && !indoors.iter().any(|area| area.contains(item.pos().unwrap()))
        });
        assert_eq!(outside.map(|item| item.count).sum::<u32>(), 2);
    }
}

#[test]
fn nur_22_the_northern_cell_holds_a_peaceful_nurse_two_times_in_five() {
    let cell = Area([Pos::new(16, 2), Pos::new(20, 2)]);
    let nurses = (0..1000)
        .flat_map(|seed| truth("grunds-stronghold", seed).monsters)
        .filter(|monster| monster.kind == MonsterKind::Nurse)
        .inspect(|nurse| {
            assert!(nurse.attitude == Attitude::Peaceful && cell.contains(nurse.pos()))
        });
    assert_share(nurses.count(), 1000, 0.4);
}

#[test]
fn nur_22_one_nurse_in_five_carries_a_scalpel() {
    // A scroll of genocide makes her drop what she has.
    let mut scenario = Scenario::built_in("scalpel-nurse").unwrap();
    scenario.hero.inventory = serde_json::from_str(r#"["scroll of genocide"]"#).unwrap();
    let drops_scalpel = |seed: &u64| {
        let mut session = LocalSession::start(&Start::new(&scenario, *seed)).unwrap();
        let item = session.observation().inventory[0].slot.unwrap();
        let genocide = Some(MonsterKind::Nurse);
        let view = act(&mut session, Action::Read { item, genocide, identify: None, to: None });
        view.objects.iter().any(|item| item.kind == Some(ItemKind::Scalpel))
    };
    assert_share((0..1000).filter(drops_scalpel).count(), 1000, 0.2);
}

#[test]
fn lev_20_landing_at_will_ends_a_forced_levitation() {
    let mut scenario = Scenario::built_in("forced-levitation").unwrap();
    scenario.monsters.clear();
    let mut session = LocalSession::start(&Start::new(&scenario, 0)).unwrap();
    let view = act(&mut session, Action::Descend);
    assert_eq!(view.events[0].kind, EventKind::ActionFailed { reason: Failure::NoControl });

    let blessed = view.inventory.iter().find(|item| item.beatitude == Some(Beatitude::Blessed));
    let drink = Action::quaff(blessed.unwrap().slot.unwrap());
    act(&mut session, drink);
    let over_lava = act(&mut session.clone(), Action::Descend).outcome.clone();
    assert_eq!(over_lava.unwrap().ending, Ending::Died);

    for _ in 0..4 {
        act(&mut session, Action::Move { dir: Dir::E });
    }
    let view = act(&mut session, Action::Descend);
    assert!(view.outcome.is_none() && !view.hero.is(Condition::Levitating));
}
