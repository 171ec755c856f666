//! Wands, spells and the resistance roll.

use quaff_catalog::{Beatitude, ItemKind, MonsterKind, Spell, Terrain};
use quaff_protocol::{Aim, Condition, MonsterCondition, Reason};

use super::*;

/// Too long for a ray to come back. The hero stands at [1, 1].
const GALLERY: &str = "\n|@...................|";

fn zap(aim: Aim) -> Action {
    Action::zap(slot('a'), Some(aim))
}

fn with_wand(name: &str) -> Value {
    json!({ "inventory": [format!("wand of {name}")] })
}

fn range(hero: Value, kind: &str, x: i32) -> Stage {
    let monster = json!({ "kind": kind, "at": [x, 1], "max_hp": 1000 });
    stage(&format!("-{GALLERY}"), json!({ "hero": hero, "monsters": [monster] }))
}

fn damage(scene: &Scene) -> i32 {
    1000 - scene.foe().hp.now
}

#[test]
fn tab_13_attack_wands_deal_their_dice_unless_resisted() {
    for (wand, count, sides) in
        [("striking", 2, 12), ("magic missile", 2, 6), ("fire", 6, 6), ("cold", 6, 6)]
    {
        let dealt =
            range(with_wand(wand), "jackal", 2).tally(1000, |scene| damage(scene.act(zap(Aim::E))));
        dealt.assert_dice(count, sides, 0);
    }
    for (wand, kind) in [("fire", "red mold"), ("cold", "yeti")] {
        assert_eq!(damage(range(with_wand(wand), kind, 2).scene(0).act(zap(Aim::E))), 0);
    }
    for wand in ["striking", "magic missile"] {
        let mut hero = with_wand(wand);
        assert!(alone(hero.clone()).scene(0).act(zap(Aim::Oneself)).hp_lost() > 0);
        hero["traits"] = json!(["magic_resistance"]);
        assert_eq!(alone(hero).scene(0).act(zap(Aim::Oneself)).hp_lost(), 0);
    }
}

#[test]
fn tab_13_a_beam_reaches_6_to_13_squares_and_a_ray_7_to_13() {
    let beams =
        [(6, 1.0), (7, 7.0 / 8.0), (13, 1.0 / 8.0), (14, 0.0)].map(|case| ("striking", case));
    let rays = [(7, 1.0), (8, 6.0 / 7.0), (13, 1.0 / 7.0), (14, 0.0)].map(|case| ("fire", case));
    for (wand, (distance, chance)) in beams.into_iter().chain(rays) {
        let reached = range(with_wand(wand), "jackal", 1 + distance)
            .tally(500, |scene| damage(scene.act(zap(Aim::E))) > 0);
        reached.assert_chance(true, chance);
    }
}

#[test]
fn tab_13_a_ray_bounces_back_and_a_beam_does_not() {
    let returns = |wand| alone(with_wand(wand)).scene(0).act(zap(Aim::W)).hp_lost() > 0;
    assert_eq!(["magic missile", "striking"].map(returns), [true, false]);
}

#[test]
fn tab_13_sleep_lasts_6d25_turns_and_on_oneself_d50() {
    let long = range(with_wand("sleep"), "jackal", 2).tally(1000, |scene| {
        scene.act(zap(Aim::E)).foe().timer(MonsterCondition::Immobile) + 1 >= 78
    });
    long.assert_chance(true, 0.511);
    let slept =
        alone(with_wand("sleep")).tally(1000, |scene| scene.act(zap(Aim::Oneself)).turn as i32 - 1);
    slept.assert_uniform(1, 50);
}

#[test]
fn cmb_14_and_tab_13_a_monster_escapes_cancellation_by_its_resistance_and_level() {
    for (kind, level, chance) in [
        ("jackal", 1, 0.0),
        ("shopkeeper", 12, 50.0 / 100.0),
        ("shopkeeper", 49, 50.0 / 63.0),
        ("djinni", 0, 30.0 / 111.0),
    ] {
        let resisted = duel(with_wand("cancellation"), json!({ "kind": kind, "level": level }))
            .tally(RUNS, |scene| !scene.act(zap(Aim::E)).foe().is(MonsterCondition::Cancelled));
        resisted.assert_chance(true, chance);
    }
}

#[test]
fn tab_13_cancelling_oneself_blanks_the_pack_and_ends_a_form() {
    let inventory = [
        "wand of cancellation",
        "cursed mace",
        "blessed potion of speed",
        "potion of sickness",
        "potion of see invisible",
    ];
    let mut scene = alone(json!({ "form": "troll", "inventory": inventory })).scene(0);
    let hero = &scene.act(zap(Aim::Oneself)).hero;
    assert!(
        hero.form.is_none()
            && hero.pack.iter().all(|(_, item)| item.beatitude == Beatitude::Uncursed)
    );
    let count = |kind| {
        hero.pack
            .iter()
            .filter(|(_, item)| item.kind == kind)
            .map(|(_, item)| item.count)
            .sum::<u32>()
    };
    assert_eq!([ItemKind::PotionOfWater, ItemKind::PotionOfFruitJuice].map(count), [1, 2]);
}

#[test]
fn tab_13_polymorph_teleportation_and_create_monster_change_who_is_where() {
    let forms = range(with_wand("polymorph"), "soldier", 2)
        .tally(300, |scene| scene.act(zap(Aim::E)).foe().kind);
    assert!(forms.results().len() > 40);
    assert!(forms.results().iter().all(|kind| !kind.has(quaff_catalog::Flag::NoPolymorph)));
    // Sent further along the beam, it may be sent again.
    let places = range(with_wand("teleportation"), "red mold", 2)
        .tally(1000, |scene| scene.act(zap(Aim::E)).foe().pos.x);
    assert_eq!(places.results(), Vec::from_iter(2..=20));
    let mut scene = alone(with_wand("create monster")).scene(0);
    assert_eq!(scene.act(Action::zap(slot('a'), None)).foe().pos, Pos::new(2, 1));
}

#[test]
fn tab_13_digging_tunnels_or_drops_the_hero_through_a_hole() {
    let mine = stage("@|      .", json!({ "hero": with_wand("digging") }));
    let mut scene = mine.scene(0);
    scene.act(zap(Aim::E));
    assert_eq!(
        [1, 2, 6].map(|x| scene.level.at(Pos::new(x, 0))),
        [Terrain::Doorway, Terrain::Corridor, Terrain::Corridor]
    );
    assert!(mine.scene(0).act(zap(Aim::Down)).observation().depth > 1);
}

#[test]
fn a_wand_runs_out_and_is_refused_only_once_that_is_known() {
    let mut scene =
        alone(json!({ "inventory": ["wand of striking (1)", "unidentified wand of fire (0)"] }))
            .scene(0);
    assert_eq!(scene.act(zap(Aim::E)).refusal(zap(Aim::E)), Reason::NoCharges);
    assert!(scene.act(Action::zap(slot('b'), Some(Aim::E))).failed(Failure::NoCharges));
}

fn caster(role: &str, mut hero: Value) -> Value {
    hero["role"] = json!(role);
    hero["spells"] = json!(["force_bolt", "healing", "extra_healing", "levitation"]);
    or_default(&mut hero, "energy", json!(100));
    hero
}

fn cast(spell: Spell) -> Action {
    Action::Cast { spell, dir: (spell == Spell::ForceBolt).then_some(Aim::E) }
}

fn succeeded(scene: &Scene) -> bool {
    scene.happened(|kind| matches!(kind, EventKind::Cast { success: true, .. }))
}

#[test]
fn spl_01_the_chance_counts_attribute_level_skill_and_armor() {
    let wearing = |item: &str| json!({ "inventory": [format!("{item} (worn)")] });
    let cases = [
        ("wizard", json!({}), Spell::ForceBolt, 94),
        ("wizard", json!({}), Spell::Healing, 87),
        ("wizard", json!({ "attributes": { "int": 18 } }), Spell::ExtraHealing, 9),
        ("wizard", json!({ "attributes": { "int": 18 }, "level": 15 }), Spell::Levitation, 15),
        ("wizard", wearing("ring mail"), Spell::ForceBolt, 34),
        ("wizard", wearing("small shield"), Spell::ForceBolt, 76),
        ("wizard", wearing("large shield"), Spell::ForceBolt, 15),
        ("wizard", wearing("helmet"), Spell::ForceBolt, 70),
        ("wizard", wearing("iron shoes"), Spell::ForceBolt, 82),
        ("healer", json!({}), Spell::Healing, 100),
        ("valkyrie", json!({}), Spell::Healing, 48),
    ];
    for (role, hero, spell, percent) in cases {
        let stage = alone(caster(role, hero));
        assert_eq!(
            stage.scene(0).observation().hero.spells.chance(spell),
            Some(percent),
            "{role}, {spell}"
        );
        stage
            .tally(300, |scene| succeeded(scene.act(cast(spell))))
            .assert_chance(true, f64::from(percent) / 100.0);
    }
}

#[test]
fn spl_01_and_sta_04_a_spell_costs_energy_and_nutrition_and_fails_in_confusion() {
    let costs = |role: &str, hero: Value| {
        let mut scene = alone(caster(role, hero)).scene(0);
        scene.act(cast(Spell::ExtraHealing));
        (100 - scene.hero.energy.now, 899 - scene.hero.nutrition)
    };
    assert_eq!(
        costs("healer", json!({ "level": 30, "attributes": { "int": 18, "wis": 18 } })),
        (15, 30)
    );
    for (int, nutrition) in [(14, 30), (15, 15), (16, 7), (17, 0)] {
        let hero = json!({ "level": 30, "attributes": { "int": int }, "conditions": ["confused"] });
        assert_eq!(costs("wizard", hero), (7, nutrition));
    }
    let mut spent = alone(caster("wizard", json!({ "energy": 4 }))).scene(0);
    assert_eq!(spent.refusal(cast(Spell::ForceBolt)), Reason::NoEnergy);
}

#[test]
fn tab_17_spells_deal_and_heal_their_dice_and_never_raise_the_maximum() {
    let adept = |hp: i32| {
        let attributes = json!({ "int": 18, "wis": 18 });
        caster(
            "wizard",
            json!({ "level": 30, "hp": hp, "attributes": attributes, "conditions": ["blind"] }),
        )
    };
    range(adept(1), "jackal", 2)
        .tally(1000, |scene| damage(scene.act(cast(Spell::ForceBolt))))
        .assert_dice(2, 12, 0);
    for (spell, sides, stays_blind) in [(Spell::Healing, 4, true), (Spell::ExtraHealing, 8, false)]
    {
        let healed = alone(adept(1)).tally(1000, |scene| {
            assert_eq!(scene.act(cast(spell)).hero.is(Condition::Blind), stays_blind);
            scene.hero.hp().now
        });
        healed.assert_dice(6, sides, 1);
        assert_eq!(alone(adept(999)).scene(0).act(cast(spell)).hero.hp().max, 1000);
    }
    assert_eq!((Spell::Levitation.level, ItemKind::SpellbookOfLevitation.price), (4, 400));
}

#[test]
fn a_book_takes_two_turns_a_level_and_a_cursed_one_confuses() {
    let study = |book: &str| {
        let mut scene = alone(json!({ "inventory": [book] })).scene(0);
        let hero = scene.act(Action::read(slot('a'))).observation().hero;
        (
            scene.turn - 1,
            hero.spells.chance(Spell::Levitation).is_some(),
            hero.is(Condition::Confused),
        )
    };
    assert_eq!(study("spellbook of levitation"), (8, true, false));
    assert_eq!(study("cursed spellbook of levitation"), (1, false, true));
}

#[test]
fn the_wizard_of_yendor_casts_on_half_of_its_actions_and_magic_resistance_halves_the_bolt() {
    let bolts =
        |traits: Value| {
            duel(json!({ "traits": traits }), json!({ "kind": "wizard of yendor", "level": 30 }))
                .tally(1000, |scene| {
                    scene.times(2, WAIT).observation().events.iter().find_map(|event| {
                        match event.kind {
                            EventKind::Hurt { harm: Harm::Magic, damage } => Some(damage > 56),
                            _ => None,
                        }
                    })
                })
        };
    bolts(json!([])).assert_chance(None, 0.5);
    bolts(json!([])).assert_chance(Some(true), 0.5 * 0.471);
    assert_eq!(bolts(json!(["magic_resistance"])).results(), [None, Some(false)]);
}

#[test]
fn tab_07_pestilence_rises_from_its_corpse() {
    let objects = json!([{ "item": "pestilence corpse", "at": [14, 1] }]);
    let mut scene = stage(HALL, json!({ "objects": objects })).scene(0);
    assert!(scene.times(11, WAIT).level.monsters.is_empty());
    assert_eq!(scene.times(10, WAIT).foe().kind, MonsterKind::Pestilence);
    assert!(scene.level.objects.is_empty());
}
