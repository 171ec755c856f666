//! Nurses and magic: scrolls, wands, Elbereth and polymorph.

use quaff_protocol::Attitude;

use super::*;

fn read_naming_nurses(scene: &mut Scene) -> &mut Scene {
    let genocide = Some(MonsterKind::Nurse);
    scene.act(Action::Read { item: slot('a'), genocide, identify: None, to: None })
}

fn ballroom(world: Value) -> Stage {
    let hero = json!({"inventory": ["cursed scroll of genocide", "ring of slow digestion (worn)"]});
    hall(json!({"rules": V367, "hero": hero, "world": world}))
}

#[test]
fn nur_19_cursed_genocide_surrounds_the_hero_with_four_to_six_empty_handed_nurses() {
    let made = ballroom(json!({})).tally(300, |scene| {
        assert!(read_naming_nurses(scene).level.carried.is_empty());
        for nurse in &scene.level.monsters {
            let facts = (nurse.kind, nurse.attitude, nurse.pos.distance(scene.hero.pos));
            assert_eq!(facts, (MonsterKind::Nurse, Attitude::Hostile, 1));
        }
        scene.level.monsters.len() as i32
    });
    made.assert_uniform(4, 6);
}

#[test]
fn nur_19_none_come_once_they_are_genocided_or_120_have_been_made() {
    for (born, genocided, made) in [(118, false, 2), (120, false, 0), (0, true, 0)] {
        ballroom(json!({})).always(10, |scene| {
            scene.census.born[MonsterKind::Nurse] = born;
            scene.census.genocided[MonsterKind::Nurse] = genocided;
            assert_eq!(read_naming_nurses(scene).level.monsters.len(), made);
        });
    }
}

#[test]
fn nur_19_on_a_no_teleport_level_they_leave_only_by_vanishing() {
    use quaff_protocol::Deed::{Teleported, Vanished};
    for teleport in [true, false] {
        let mut scene = ballroom(json!({"teleport": teleport})).scene(0);
        let mut left = read_naming_nurses(&mut scene).level.monsters.len();
        let mut teleported = false;
        for _ in 0..400 {
            for event in &scene.waits(1).observation().events {
                left -=
                    usize::from(matches!(event.kind, EventKind::MonsterDid { deed: Vanished, .. }));
                teleported |= matches!(event.kind, EventKind::MonsterDid { deed: Teleported, .. });
            }
        }
        assert_eq!((teleported, scene.level.monsters.len()), (teleport, left));
    }
}

#[test]
fn nur_20_neither_the_hero_nor_a_monster_can_become_a_nurse() {
    let hero = json!({"inventory": ["potion of polymorph"], "traits": ["polymorph_control"]});
    let stage = hall(json!({"hero": hero}));
    for (wanted, chance) in [(MonsterKind::Nurse, 0.0), (MonsterKind::Troll, 1.0)] {
        let quaff =
            Action::Quaff { item: slot('a'), escape: false, wish: None, form: Some(wanted) };
        let granted =
            stage.tally(400, |scene| scene.act(quaff).observation().hero.form == Some(wanted));
        granted.assert_chance(true, chance);
    }
    let forms = target_practice("potion of polymorph", json!({}), 3, json!({}))
        .after_hits(600, |scene| scene.foe().kind)
        .results();
    assert!(forms.len() > 40 && !forms.contains(&MonsterKind::Nurse));
}

#[test]
fn nur_01_a_nurse_ignores_elbereth_and_can_be_wiped_out() {
    visit(V367, json!({"inventory": ["scroll of genocide"]})).always(20, |scene| {
        scene.level.engravings.push(([2, 2].into(), quaff_protocol::Inscription::ELBERETH));
        assert!(treated(scene).turn < 20);
        assert!(read_naming_nurses(scene).level.monsters.is_empty() && !scene.is_over());
    });
}

#[test]
fn nur_03_a_wand_of_cancellation_ends_the_healing_for_good() {
    visit(WIKI, json!({"inventory": ["wand of cancellation"]})).always(10, |scene| {
        scene.act(Action::zap(slot('a'), Some(Aim::E)));
        assert!((0..5).all(|_| next_hit(scene) == Intent::Harm));
    });
}
