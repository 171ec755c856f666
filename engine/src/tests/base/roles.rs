//! What each role begins with.

use quaff_catalog::{Attribute, ItemClass, ItemKind, Named};
use quaff_protocol::{Encumbrance, Observation};

use super::*;

fn heroes(role: &str, race: &str) -> Vec<Observation> {
    let scenario = json!({ "map": "@", "hero": { "role": role, "race": race } });
    (0..300).map(|seed| start(&scenario, seed).observation().clone()).collect()
}

fn count(view: &Observation, kind: ItemKind) -> u32 {
    view.inventory.iter().filter(|item| item.kind == Some(kind)).map(|item| item.count).sum()
}

#[test]
fn att_01_each_role_starts_with_its_hp_and_75_points_above_its_minimums() {
    let roles = [
        ("valkyrie", "human", 16, 2..=2, [10, 7, 7, 7, 10, 7]),
        ("valkyrie", "dwarf", 18, 1..=1, [10, 7, 7, 7, 10, 7]),
        ("healer", "human", 13, 3..=6, [7, 7, 13, 7, 11, 16]),
        ("healer", "gnome", 12, 4..=7, [7, 7, 13, 7, 11, 16]),
        ("tourist", "human", 10, 2..=2, [7, 10, 6, 7, 7, 10]),
    ];
    for (role, race, hp, energy, minimums) in roles {
        for Observation { hero, inventory, .. } in heroes(role, race) {
            assert_eq!(
                (hero.hp, hero.max_hp, hero.encumbrance),
                (hp, hp, Encumbrance::Unencumbered)
            );
            assert!(energy.contains(&hero.max_energy));
            for (&attribute, least) in Attribute::ALL.iter().zip(minimums) {
                assert!(
                    (least..=hero.race.limits.rank(attribute))
                        .contains(&hero.attributes.rank(attribute))
                );
            }
            assert_eq!(Attribute::ALL.iter().map(|&a| hero.attributes.rank(a)).sum::<u8>(), 75);
            let known =
                |item: &quaff_protocol::Item| item.kind.is_some() && item.beatitude.is_some();
            assert!(inventory.iter().all(|item| known(item) && !item.is_known_cursed()));
        }
    }
}

#[test]
fn tab_05_a_valkyrie_has_sword_dagger_shield_and_a_lot_of_rations() {
    let rations = heroes("valkyrie", "human").into_iter().map(|view| {
        assert_eq!(view.wielded().unwrap().to_string(), "an uncursed +1 long sword");
        let stacks = view.inventory.len() as u32 - count(&view, ItemKind::OilLamp);
        assert_eq!((view.hero.ac, count(&view, ItemKind::Dagger), stacks), (6, 1, 4));
        count(&view, ItemKind::FoodRation)
    });
    rations.collect::<Tally<_>>().assert_chance(2, 1.0 / 6.0);
}

#[test]
fn tab_05_a_healer_has_scalpel_gloves_potions_apples_and_gold() {
    for view in heroes("healer", "human") {
        assert_eq!((view.wielded().unwrap().kind, view.hero.ac), (Some(ItemKind::Scalpel), 8));
        let potions = [ItemKind::PotionOfHealing, ItemKind::PotionOfExtraHealing];
        assert_eq!(potions.map(|kind| count(&view, kind)), [4, 4]);
        assert!((5..=10).contains(&count(&view, ItemKind::Apple)));
        assert!((1001..=2000).contains(&view.hero.gold) && view.score == 0);
    }
}

#[test]
fn tab_05_a_tourist_has_darts_food_potions_a_shirt_and_gold() {
    for view in heroes("tourist", "human") {
        assert!((21..=40).contains(&count(&view, ItemKind::Dart)));
        assert_eq!((view.inventory[0].enchantment, view.wielded()), (Some(2), None));
        let food = view.inventory.iter().filter(|item| item.class == ItemClass::Food);
        assert!((10..=20).contains(&food.map(|item| item.count).sum::<u32>()));
        assert_eq!(
            [ItemKind::PotionOfExtraHealing, ItemKind::HawaiianShirt]
                .map(|kind| count(&view, kind)),
            [2, 1]
        );
        assert!((1..=1000).contains(&view.hero.gold));
    }
}

#[test]
fn tab_05_a_caveman_has_club_sling_stones_and_leather() {
    for view in heroes("caveman", "dwarf") {
        assert_eq!(view.wielded().unwrap().to_string(), "an uncursed +1 club");
        assert_eq!(
            (view.inventory[1].to_string().as_str(), view.hero.ac),
            ("an uncursed +2 sling", 8)
        );
        assert!((10..=40).contains(&count(&view, ItemKind::Flint)));
        assert!((18..=33).contains(&count(&view, ItemKind::Rock)));
        assert_eq!(view.hero.encumbrance, Encumbrance::Unencumbered);
    }
}

#[test]
fn tab_05_a_wizard_has_staff_cloak_books_and_random_magic_that_is_safe() {
    use ItemClass::*;
    use ItemKind::*;
    for view in heroes("wizard", "elf") {
        assert_eq!(view.wielded().unwrap().to_string(), "a blessed +1 quarterstaff");
        let of_class = |class| {
            view.inventory
                .iter()
                .filter(|item| item.class == class)
                .map(|item| item.count)
                .sum::<u32>()
        };
        assert_eq!([Wand, Ring, Potion, Scroll, Spellbook].map(of_class), [1, 2, 3, 3, 2]);
        let has = |kind| count(&view, kind) > 0;
        assert!(has(CloakOfMagicResistance) && has(SpellbookOfForceBolt));
        let barred = [
            PotionOfHallucination,
            PotionOfAcid,
            RingOfLevitation,
            RingOfHunger,
            RingOfAggravateMonster,
            SpellbookOfLevitation,
        ];
        assert!(!barred.into_iter().any(has));
        let shifts = [WandOfPolymorph, RingOfPolymorph, PotionOfPolymorph].into_iter().any(has);
        assert!(!(shifts && has(RingOfPolymorphControl)));
        assert_eq!(view.hero.spells.iter().count(), 2);
    }
}

#[test]
fn tab_05_lamps_and_blindfolds_come_by_chance_and_each_role_has_its_tools() {
    let cases = [
        ("valkyrie", ItemKind::OilLamp, 1.0 / 6.0),
        ("wizard", ItemKind::Blindfold, 1.0 / 5.0),
        ("healer", ItemKind::OilLamp, 1.0 / 25.0),
        ("healer", ItemKind::Stethoscope, 1.0),
        ("healer", ItemKind::WandOfSleep, 1.0),
        ("tourist", ItemKind::Camera, 1.0),
        ("tourist", ItemKind::CreditCard, 1.0),
    ];
    for (role, tool, chance) in cases {
        let counts = heroes(role, "human").into_iter().map(|view| count(&view, tool));
        counts.collect::<Tally<_>>().assert_chance(1, chance);
    }
}
