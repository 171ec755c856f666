//! Scrolls, and learning what things are.

use quaff_catalog::{ItemKind, MonsterKind, Terrain};

use super::*;

fn read() -> Action {
    Action::read(slot('a'))
}

fn genocide(kind: MonsterKind) -> Action {
    Action::Read { item: slot('a'), genocide: Some(kind), identify: None, to: None }
}

#[test]
fn tab_14_identify_reveals_one_item_or_by_its_blessing_more() {
    let revealed = |beatitude: &str, luck: i32| {
        let mut inventory = vec![format!("{beatitude} scroll of identify")];
        inventory.extend(vec!["unidentified mace".to_owned(); 6]);
        alone(json!({ "luck": luck, "inventory": inventory })).tally(1000, |scene| {
            scene
                .act(read())
                .observation()
                .inventory
                .iter()
                .filter(|item| item.beatitude.is_some())
                .count()
        })
    };
    assert_eq!(revealed("cursed", 0).results(), [1]);
    revealed("uncursed", 0).assert_chance(1, 0.8 + 0.2 / 5.0);
    let blessed = revealed("blessed", 0);
    [1, 2, 3, 4, 6].into_iter().for_each(|count| blessed.assert_chance(count, 0.2));
    revealed("blessed", 1).assert_chance(2, 0.4);
}

#[test]
fn tab_14_identify_takes_the_named_items_first() {
    let inventory =
        ["cursed scroll of identify", "unidentified ring of stealth", "unidentified wand of fire"];
    let identify = Some([slot('c')].into_iter().collect());
    let mut scene = alone(json!({ "inventory": inventory })).scene(0);
    scene.act(Action::Read { item: slot('a'), genocide: None, identify, to: None });
    let kinds = scene.observation().inventory.iter().map(|item| item.kind);
    assert_eq!(Vec::from_iter(kinds), [None, Some(ItemKind::WandOfFire)]);
}

#[test]
fn tab_14_remove_curse_reaches_what_is_in_use_or_if_blessed_everything() {
    for (beatitude, left) in
        [("blessed", [false; 3]), ("uncursed", [false, false, true]), ("cursed", [true; 3])]
    {
        let scroll = format!("{beatitude} scroll of remove curse");
        let inventory = [&scroll, "cursed helmet (worn)", "cursed mace (wielded)", "cursed axe"];
        let mut scene = alone(json!({ "inventory": inventory })).scene(0);
        let cursed = scene.act(read()).hero.pack.iter().map(|(_, item)| item.is_cursed());
        assert_eq!(Vec::from_iter(cursed), left);
    }
}

#[test]
fn tab_14_teleportation_stays_on_the_level_unless_cursed_or_read_in_confusion() {
    let reader = alone(json!({ "inventory": ["scroll of teleportation"] }));
    reader.tally(500, |scene| scene.act(read()).hero.pos.x).assert_uniform(2, 14);
    let heroes = [
        json!({ "inventory": ["cursed scroll of teleportation"] }),
        json!({ "inventory": ["scroll of teleportation"], "conditions": ["confused"] }),
    ];
    for hero in heroes {
        assert_eq!(
            alone(hero).tally(20, |scene| scene.act(read()).level.depth() > 1).results(),
            [true]
        );
    }
    let mut scene =
        alone(json!({ "inventory": ["scroll of teleportation"], "traits": ["teleport_control"] }))
            .scene(0);
    let to = Some(Pos::new(9, 1));
    assert_eq!(
        Some(
            scene
                .act(Action::Read { item: slot('a'), genocide: None, identify: None, to })
                .hero
                .pos
        ),
        to
    );
}

#[test]
fn tab_14_and_gen_02_genocide_wipes_out_a_species_or_if_blessed_its_class_for_good() {
    use MonsterKind::*;
    for (beatitude, left) in [("uncursed", &[Wolf, Newt][..]), ("blessed", &[Newt])] {
        let hero = json!({ "inventory": [format!("{beatitude} scroll of genocide")] });
        let monsters = [Jackal, Wolf, Newt].map(|kind| json!({ "kind": kind }));
        let mut scene = stage(HALL, json!({ "hero": hero, "monsters": monsters })).scene(0);
        assert_eq!(
            Vec::from_iter(scene.act(genocide(Jackal)).level.living().map(|it| it.kind)),
            left
        );
        assert!((0..200).all(|_| scene.spawner().random_kind() != Some(Jackal)));
    }
}

#[test]
fn tab_14_genocide_of_the_own_kind_or_in_confusion_is_fatal() {
    let is_fatal = |beatitude: &str, mut hero: Value, kind| {
        hero["inventory"] = json!([format!("{beatitude} scroll of genocide")]);
        alone(hero).scene(0).act(genocide(kind)).died_of() == Some(Harm::Genocide)
    };
    let dwarf = json!({ "role": "valkyrie", "race": "dwarf" });
    assert!(is_fatal("uncursed", dwarf.clone(), MonsterKind::Dwarf));
    assert!(is_fatal("blessed", dwarf, MonsterKind::Hobbit));
    assert!(is_fatal("blessed", json!({}), MonsterKind::Nurse));
    assert!(is_fatal("uncursed", json!({ "conditions": ["confused"] }), MonsterKind::Newt));
    assert!(!is_fatal("uncursed", json!({}), MonsterKind::Dwarf));
}

#[test]
fn tab_14_magic_mapping_reveals_the_layout_and_create_monster_brings_company() {
    let mut scene =
        stage("@.|.>", json!({ "hero": { "inventory": ["scroll of magic mapping"] } })).scene(0);
    assert_eq!(scene.observation().map.at(Pos::new(4, 0)), Terrain::Unexplored);
    assert_eq!(scene.act(read()).observation().map.at(Pos::new(4, 0)), Terrain::StairsDown);
    let mut scene = alone(json!({ "inventory": ["scroll of create monster"] })).scene(0);
    assert_eq!(scene.act(read()).foe().pos, Pos::new(2, 1));
}

#[test]
fn idn_02_a_quaff_identifies_a_bottle_that_was_seen_if_its_effect_is_telling() {
    let is_learned = |potion: &str, conditions: Value| {
        let hero = json!({ "inventory": [format!("2 unidentified potions of {potion}")], "conditions": conditions });
        let mut scene = alone(hero).scene(0);
        scene
            .act(Action::quaff(slot('a')))
            .happened(|kind| matches!(kind, EventKind::Identified { .. }))
    };
    assert!(is_learned("speed", json!([])));
    assert!(!is_learned("speed", json!(["blind"])));
    assert!(!is_learned("speed", json!(["hasted"])));
    assert!(!is_learned("fruit juice", json!([])));
}
