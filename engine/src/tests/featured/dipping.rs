//! Dipping that is no alchemy.

use quaff_catalog::Beatitude::{Blessed, Cursed, Uncursed};
use quaff_catalog::ItemKind::*;
use quaff_protocol::Reason;

use super::*;
use crate::state::Item;

const HERE: Vessel = Vessel::Here;

fn holding(dipped: &str, into: &str) -> Stage {
    hall(json!({"hero": {"inventory": [dipped, into]}}))
}

fn first(scene: &Scene) -> Item {
    scene.hero.pack.get(slot('a')).unwrap()
}

#[test]
fn dip_01_holy_and_unholy_water_move_a_whole_stack_one_step_and_are_used_only_if_they_do() {
    let waters = [("holy", [Blessed, Blessed, Uncursed]), ("unholy", [Uncursed, Cursed, Cursed])];
    for (water, results) in waters {
        for (before, after) in BEATITUDES.into_iter().zip(results) {
            for things in ["potions of extra healing", "potions of water", "darts"] {
                let stage = holding(&format!("12 {before} {things}"), &format!("2 {water} water"));
                let mut scene = stage.scene(0);
                let stack = first(scene.dips());
                assert_eq!((stack.beatitude, stack.count, stack.diluted), (after, 12, false));
                let left = scene.hero.pack.get(slot('b')).unwrap().count;
                assert_eq!((left, scene.turn), (1 + u32::from(after.id() == before), 2));
            }
        }
    }
}

#[test]
fn dip_01_plain_water_dilutes_then_turns_to_water_and_destroys_acid() {
    let mut scene = holding("3 blessed potions of paralysis", "5 potions of water").scene(0);
    let look = |scene: &Scene| {
        let (stack, water) = (first(scene), scene.hero.pack.get(slot('b')).unwrap());
        (stack.kind, stack.count, stack.beatitude, stack.diluted, water.count)
    };
    assert_eq!(look(scene.dips()), (PotionOfParalysis, 3, Blessed, true, 4));
    assert_eq!(look(scene.dips()), (PotionOfWater, 3, Uncursed, false, 3));
    assert_eq!(look(scene.dips()), (PotionOfWater, 3, Uncursed, false, 3));
    let mut scene = holding("3 potions of acid", "potion of water").scene(0);
    assert!(scene.dips().observation().inventory.is_empty());
}

#[test]
fn dip_01_a_fountain_or_a_pool_wets_like_plain_water() {
    let dip = Action::Dip { item: slot('a'), into: HERE };
    let setup = json!({"hero": {"at": [1, 1], "inventory": ["3 cursed potions of speed"]}});
    let on = |row: &str| Stage::new(&format!("----\n|{row}|\n----"), setup.clone()).scene(0);
    for row in ["{.", ".}"] {
        let mut scene = on(row);
        assert!(first(scene.act(dip)).diluted);
        let water = first(scene.act(dip));
        assert_eq!((water.kind, water.count, water.beatitude), (PotionOfWater, 3, Uncursed));
    }
    assert_eq!(on(".{").refusal(dip), Reason::NoWater);
}

#[test]
fn dip_02_polymorph_on_either_side_changes_the_dipped_stack_within_its_class() {
    let cases = [
        ("3 potions of oil", "2 potions of polymorph", ItemClass::Potion),
        ("3 potions of polymorph", "2 potions of oil", ItemClass::Potion),
        ("3 scrolls of genocide", "2 potions of polymorph", ItemClass::Scroll),
        ("ring of stealth", "2 potions of polymorph", ItemClass::Ring),
    ];
    for (dipped, into, class) in cases {
        let stage = holding(dipped, into);
        let before = first(&stage.scene(0));
        let kinds = stage.tally(1000, |scene| {
            let changed = !scene.dips().noticed(Notice::NothingHappens);
            let carried: u32 = scene.hero.pack.iter().map(|(_, item)| item.count).sum();
            assert_eq!(carried, before.count + 2 - u32::from(changed));
            assert_eq!(first(scene).kind.class, class);
            assert!(changed || first(scene) == before);
            changed.then(|| first(scene).kind)
        });
        kinds.assert_chance(None, 0.05);
        assert!(kinds.results().len() > 5);
    }
}

#[test]
fn dip_03_a_unicorn_horn_or_an_amethyst_purifies_one_potion() {
    let cases = [
        (UnicornHorn, PotionOfSickness, Some(PotionOfFruitJuice)),
        (UnicornHorn, PotionOfHallucination, Some(PotionOfWater)),
        (UnicornHorn, PotionOfBlindness, Some(PotionOfWater)),
        (UnicornHorn, PotionOfConfusion, Some(PotionOfWater)),
        (UnicornHorn, PotionOfBooze, None),
        (UnicornHorn, PotionOfParalysis, None),
        (Amethyst, PotionOfBooze, Some(PotionOfFruitJuice)),
        (Amethyst, PotionOfSickness, None),
    ];
    for (tool, potion, result) in cases {
        let mut scene = holding(tool.name, &format!("3 {}", potion.name)).scene(0);
        let carried = scene.dips().hero.pack.iter().map(|(_, item)| (item.kind, item.count));
        let mut expected = vec![(tool, 1), (potion, 3 - u32::from(result.is_some()))];
        expected.extend(result.map(|kind| (kind, 1)));
        assert_eq!(Vec::from_iter(carried), expected);
    }
}

#[test]
fn dip_03_sickness_poisons_a_whole_stack_of_missiles_and_nothing_else() {
    let cases = [
        ("9 darts", true, 1),
        ("9 arrows", true, 1),
        ("9 crossbow bolts", true, 1),
        ("9 poisoned darts", true, 2),
        ("9 daggers", false, 2),
    ];
    for (dipped, poisoned, left) in cases {
        let mut scene = holding(dipped, "2 potions of sickness").scene(0);
        let stack = first(scene.dips());
        let after = (stack.count, stack.poisoned, scene.count_of(PotionOfSickness));
        assert_eq!(after, (9, poisoned, left), "{dipped}");
    }
}

#[test]
fn xh_13_one_healing_potion_takes_the_poison_off_a_whole_stack_and_stays_unidentified() {
    for potion in [PotionOfHealing, PotionOfExtraHealing, PotionOfFullHealing] {
        for missiles in ["darts", "arrows", "crossbow bolts"] {
            let potions = format!("3 unidentified {}", potion.name);
            let mut scene = holding(&format!("9 poisoned {missiles}"), &potions).scene(0);
            let stack = first(scene.dips());
            assert_eq!((stack.count, stack.poisoned, scene.count_of(potion)), (9, false, 2));
            assert_eq!((scene.dips().count_of(potion), scene.knows(potion)), (2, false));
        }
    }
}
