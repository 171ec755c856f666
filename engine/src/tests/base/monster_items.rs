//! What monsters carry and how they use it.

use quaff_catalog::ItemKind::{self, *};
use quaff_catalog::{ItemClass, MonsterKind};

use super::*;

/// The packs of many new monsters.
fn packs(kind: MonsterKind, level: u8) -> Vec<Vec<ItemKind>> {
    let monster = json!({ "kind": kind, "level": level, "random_gear": true, "count": 100 });
    let crowd = stage(&format!("@{}\n{0}", ".".repeat(60)), json!({ "monsters": [monster] }));
    let of_scene = |seed| {
        let level = &crowd.scene(seed).level;
        Vec::from_iter(
            (0..100).map(|who| level.belongings(who).map(|(_, item)| item.kind).collect()),
        )
    };
    (0..40).flat_map(of_scene).collect()
}

#[track_caller]
fn assert_shares(packs: &[Vec<ItemKind>], shares: &[(ItemKind, f64)]) {
    for &(kind, chance) in shares {
        let has = packs.iter().map(|pack| pack.contains(&kind).then_some(kind));
        has.collect::<Tally<_>>().assert_chance(Some(kind), chance);
    }
}

#[test]
fn tab_09_monsters_are_armed_by_their_kind() {
    let gear = |kind, shares: &[_]| assert_shares(&packs(kind, 0), shares);
    gear(MonsterKind::Kobold, &[(Dart, 0.25)]);
    gear(MonsterKind::Goblin, &[(OrcishHelm, 0.5), (OrcishDagger, 0.5), (Scimitar, 0.0)]);
    gear(MonsterKind::HillOrc, &[(OrcishHelm, 0.5), (OrcishDagger, 0.25), (Scimitar, 0.25)]);
    gear(
        MonsterKind::Dwarf,
        &[
            (DwarvishCloak, 6.0 / 7.0),
            (IronShoes, 6.0 / 7.0),
            (DwarvishShortSword, 0.25),
            (DwarvishIronHelm, 0.25),
            (Dagger, 0.5),
            (PickAxe, 0.25),
        ],
    );
    gear(MonsterKind::Ogre, &[(BattleAxe, 1.0 / 12.0), (Club, 11.0 / 12.0)]);
    gear(MonsterKind::OgreLord, &[(BattleAxe, 1.0 / 6.0)]);
    gear(MonsterKind::Gnome, &[Dart, Crossbow, Bow, Dagger, Aklys].map(|kind| (kind, 1.0 / 14.0)));
    let is_suit = |kind: &ItemKind| kind.body_slot() == Some(quaff_catalog::BodySlot::Suit);
    assert!(packs(MonsterKind::Soldier, 0).iter().all(|pack| pack.iter().any(is_suit)));
}

#[test]
fn use_01_an_offensive_item_comes_by_level_from_slots_that_grow_with_difficulty() {
    let slot = 45.0 / 75.0 / 8.0;
    let potions =
        [PotionOfAcid, PotionOfConfusion, PotionOfBlindness, PotionOfSleeping, PotionOfParalysis];
    let gnomes = packs(MonsterKind::Gnome, 45);
    assert_shares(&gnomes, &potions.map(|kind| (kind, slot)));
    assert_shares(
        &gnomes,
        &[(WandOfStriking, 2.0 * slot), (WandOfMagicMissile, slot), (WandOfFire, 0.0)],
    );
    assert_shares(
        &packs(MonsterKind::GnomeLord, 45),
        &[(WandOfMagicMissile, 0.6 * 2.0 / 9.0), (WandOfSleep, 0.0)],
    );
    assert_shares(
        &packs(MonsterKind::Ogre, 45),
        &[WandOfSleep, WandOfFire, WandOfCold].map(|kind| (kind, 0.6 / 13.0)),
    );
    assert_shares(&packs(MonsterKind::WoodNymph, 45), &[(WandOfStriking, 0.0)]);
    for kind in [MonsterKind::Ettin, MonsterKind::HumanZombie, MonsterKind::Ghost] {
        assert!(packs(kind, 49).iter().flatten().all(|item| item.class == ItemClass::Weapon));
    }
}

#[test]
fn use_02_a_defensive_item_comes_by_level_from_slots_that_grow_with_difficulty() {
    let slot = 40.0 / 50.0 / 8.0;
    let plain = [
        PotionOfHealing,
        PotionOfExtraHealing,
        PotionOfFullHealing,
        WandOfDigging,
        ScrollOfCreateMonster,
    ];
    let gnomes = packs(MonsterKind::Gnome, 40);
    assert_shares(&gnomes, &plain.map(|kind| (kind, slot)));
    assert_shares(
        &gnomes,
        &[
            (ScrollOfTeleportation, slot * 8.0 / 3.0),
            (WandOfTeleportation, slot / 3.0),
            (WandOfCreateMonster, 0.0),
            (PotionOfSpeed, 0.4 / 3.0),
        ],
    );
    let slot = 0.8 / 11.0;
    assert_shares(
        &packs(MonsterKind::Troll, 40),
        &[
            (PotionOfHealing, slot),
            (WandOfTeleportation, slot * 2.0 / 3.0),
            (ScrollOfCreateMonster, slot * 7.0 / 3.0),
        ],
    );
    assert_shares(
        &packs(MonsterKind::Soldier, 40),
        &[(ScrollOfTeleportation, 0.08 * 10.0 / 3.0 / 13.0)],
    );
    assert_shares(&packs(MonsterKind::Shopkeeper, 40), &[(WandOfDigging, 0.0)]);
}

/// What the monster uses up on its first action.
fn used(stage: &Stage, runs: u64) -> Tally<Option<ItemKind>> {
    stage.tally(runs, |scene| {
        scene.level.monsters[0].points = 12;
        scene.act(WAIT).observation().events.iter().find_map(|event| match event.kind {
            EventKind::Quaffed { item, .. }
            | EventKind::Read { item, .. }
            | EventKind::Zapped { item, .. }
            | EventKind::Threw { item, .. } => item.kind,
            _ => None,
        })
    })
}

fn uses_any(hero: Value, mut monster: Value, item: &str) -> bool {
    or_default(&mut monster, "kind", json!("ogre"));
    monster["inventory"] = json!([item]);
    used(&duel(hero, monster), 1).results() != [None]
}

#[test]
fn use_03_a_monster_near_the_hero_heals_when_its_hp_is_low_for_the_level_of_the_hero() {
    let drinks =
        |level: u8, monster| uses_any(json!({ "level": level }), monster, "potion of healing");
    for (level, most) in [(9, 199), (10, 249), (13, 249), (14, 333)] {
        assert_eq!([most, most + 1].map(|hp| drinks(level, json!({ "hp": hp }))), [true, false]);
    }
    assert_eq!([9, 10].map(|hp| drinks(1, json!({ "hp": hp, "max_hp": 11 }))), [true, false]);
    assert_eq!([6, 7].map(|x| drinks(1, json!({ "hp": 1, "at": [x, 1] }))), [true, false]);
    assert!(drinks(1, json!({ "conditions": ["blind"] })));
    assert!(!drinks(1, json!({ "hp": 1, "kind": "wolf" })));
}

#[test]
fn use_03_a_hostile_monster_prefers_escape_but_may_stop_looking() {
    let choice = |attitude: &str| {
        let inventory = ["potion of healing", "scroll of teleportation", "potion of full healing"];
        used(
            &duel(
                json!({}),
                json!({ "kind": "ogre", "hp": 1, "attitude": attitude, "inventory": inventory }),
            ),
            600,
        )
    };
    assert_eq!(choice("peaceful").results(), [Some(PotionOfFullHealing)]);
    choice("hostile").assert_chance(Some(PotionOfHealing), 1.0 / 3.0);
    choice("hostile").assert_chance(Some(ScrollOfTeleportation), 2.0 / 3.0);
    let ogre = json!({ "kind": "ogre", "hp": 1, "at": [1, 0], "inventory": ["potion of healing"] });
    let mut scene = stage("@>", json!({ "monsters": [ogre] })).scene(0);
    scene.level.monsters[0].points = 12;
    assert_eq!(scene.act(WAIT).dungeon.migrants[0].items.len(), 1);
}

#[test]
fn use_04_a_hostile_monster_in_line_within_seven_squares_uses_its_best_item() {
    let zaps = |monster| uses_any(json!({}), monster, "wand of striking");
    // From eight squares away it takes a step first.
    assert_eq!([2, 9, 10].map(|x| zaps(json!({ "at": [x, 1] }))), [true, true, false]);
    for monster in [
        json!({ "attitude": "peaceful" }),
        json!({ "conditions": ["fleeing"] }),
        json!({ "kind": "wolf" }),
    ] {
        assert!(!zaps(monster));
    }
    let order = [
        WandOfStriking,
        PotionOfParalysis,
        PotionOfBlindness,
        PotionOfConfusion,
        PotionOfSleeping,
        PotionOfAcid,
    ];
    for first in 0..order.len() {
        let inventory = Vec::from_iter(order[first..].iter().rev());
        let ogre = duel(json!({}), json!({ "kind": "ogre", "at": [5, 1], "inventory": inventory }));
        assert_eq!(used(&ogre, 1).results(), [Some(order[first])]);
    }
}
