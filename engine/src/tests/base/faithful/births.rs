use quaff_catalog::{Flag, Race};

use super::*;
use crate::generate::{Occasion, species_for};
use crate::rng::{Purpose, Stream};

/// What is true of a monster of this kind as it is born, under many seeds.
fn born<T: Ord>(kind: MonsterKind, look: impl Fn(&Scene) -> T) -> Tally<T> {
    carrying(&[]).tally(SOME, |scene| {
        scene.spawner().give_birth(kind, Pos::new(9, 2), Occasion::WithLevel);
        look(scene)
    })
}

fn has(kind: ItemKind) -> impl Fn(&Scene) -> bool {
    move |scene| scene.level.carried.iter().any(|(_, item)| item.kind == kind)
}

#[test]
fn brn_01_species_of_frequency_zero_are_drawn_in_the_mines_alone() {
    let rng = &mut Stream::new(0, Purpose::Play);
    let mut has_rare = |level| {
        (0..500).any(|_| {
            species_for(level, 5, false, |_| true, rng).unwrap().in_nethack().frequency == 0
        })
    };
    assert!(has_rare(LevelId::mines(6)) && !has_rare(LevelId::main(6)));
}

#[test]
fn brn_02_a_class_mostly_gives_its_easiest_species_near_the_surface() {
    let kinds: Vec<_> = (0..SOME)
        .map(|seed| carrying(&[]).scene(seed).spawner().draw_from_class('G').unwrap())
        .collect();
    let count = |wanted| kinds.iter().filter(|&&kind| kind == wanted).count();
    assert!(
        count(MonsterKind::Gnome) > 200
            && count(MonsterKind::GnomeKing) < 30
            && count(MonsterKind::GnomeLord) > 0
    );
}

#[test]
fn brn_03_a_gnome_meets_a_third_as_many_gnomes_in_the_mines() {
    let gnomes = |race: Race| -> usize {
        let game = |seed| {
            start(&json!({ "rules": "faithful", "hero": { "role": "wizard", "race": race } }), seed)
        };
        let level =
            |game: Game| level_of(&game, LevelId::mines(game.dungeon.plan.unwrap().fork + 1));
        (0..20)
            .map(|seed| level(game(seed)).living().filter(|it| it.kind.symbol == 'G').count())
            .sum()
    };
    assert!((25..50).contains(&(100 * gnomes(Race::Gnome) / gnomes(Race::Human))));
}

#[test]
fn brn_04_a_wanderer_turns_up_out_of_sight_and_may_bring_its_group() {
    let stage =
        full("-----------\n|@..|.....|\n-----------", json!({ "world": { "spawning": true } }));
    assert!(always(&stage, |scene| scene.until(999, WAIT, |it| !it.level.monsters.is_empty())
        && scene.foe().pos.x > 4));
    assert!(ever(&stage, |scene| {
        scene.spawner().spawn_wanderer(Pos::new(7, 1));
        scene.level.monsters.len() > 1 && scene.foe().kind.has(Flag::SmallGroups)
    }));
}

#[test]
fn brn_05_nymphs_are_mostly_born_asleep_and_golems_have_fixed_hp() {
    born(MonsterKind::WoodNymph, |scene| scene.foe().is(MonsterCondition::Asleep))
        .assert_chance(true, 0.8);
    assert_eq!(born(MonsterKind::RopeGolem, |scene| scene.foe().hp.max).results(), [30]);
}

#[test]
fn brn_06_and_07_arms_and_armor_go_by_species() {
    born(MonsterKind::Kobold, has(ItemKind::Dart)).assert_chance(true, 0.25);
    born(MonsterKind::Dwarf, has(ItemKind::IronShoes)).assert_chance(true, 6.0 / 7.0);
    born(MonsterKind::Soldier, has(ItemKind::LeatherArmor)).assert_chance(true, 0.2);
}

#[test]
fn brn_08_and_09_other_goods() {
    born(MonsterKind::WoodNymph, has(ItemKind::Mirror)).assert_chance(true, 0.5);
    assert_eq!(born(MonsterKind::Leprechaun, has(ItemKind::GoldPiece)).results(), [true]);
    let mut scene =
        facing(json!({}), json!({ "kind": "gnome", "inventory": ["wand of speed monster"] }))
            .scene(0);
    assert!(scene.prod().foe().is(MonsterCondition::Hasted));
}
