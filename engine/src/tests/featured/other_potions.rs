//! The potions other than extra healing, levitation and paralysis.

use quaff_catalog::{Attribute, Trait};
use quaff_protocol::{Attitude, MonsterCondition};

use super::*;

/// So many dice of so many sides, plus a bonus.
type Roll = (u32, i32, i32);

/// Something to read off a scene. A dose of 1 is none: only the turn that has passed.
type Gauge = fn(&Scene) -> i32;

fn potion(beatitude: &str, name: &str) -> String {
    format!("unidentified {beatitude} potion of {name}")
}

fn holder(beatitude: &str, name: &str, hero: Value) -> Stage {
    let base = json!({
        "inventory": [potion(beatitude, name)], "hp": 100, "max_hp": 1000,
        "attributes": {"str": 12, "int": 12, "wis": 12, "dex": 12, "con": 12, "cha": 12},
    });
    hall(json!({"hero": with(base, hero), "level": {"depth": 2}}))
}

fn identified(scene: &Scene) -> bool {
    scene.saw(|event| matches!(event, EventKind::Identified { .. }))
}

fn healed(scene: &Scene) -> i32 {
    scene.hero.hp().now - 100
}

fn lost(scene: &Scene) -> i32 {
    -healed(scene)
}

/// What the six attributes have gained in all.
fn attribute_gain(scene: &Scene) -> i32 {
    Attribute::ALL.iter().map(|&attribute| i32::from(scene.hero.base.rank(attribute)) - 12).sum()
}

/// The turn that the quaff took has cost 1.
fn fed(scene: &Scene) -> i32 {
    scene.hero.nutrition - 899
}

#[track_caller]
fn assert_roll(tally: &Tally<i32>, (count, sides, bonus): Roll) {
    if count == 0 {
        assert_eq!(tally.results(), [bonus]);
    } else {
        tally.assert_dice(count, sides, bonus);
    }
}

const fn span(least: i32, most: i32) -> Roll {
    (1, most - least + 1, least - 1)
}

const fn exactly(amount: i32) -> Roll {
    (0, 0, amount)
}

#[test]
fn tab_01_a_quaff_has_the_listed_size_for_each_beatitude() {
    use Condition::*;
    let rows: &[(&str, Gauge, [Roll; 3])] = &[
        ("gain ability", attribute_gain, [6, 1, 0].map(exactly)),
        ("confusion", |it| it.dose_of(Confused), [span(8, 14), span(16, 22), span(24, 30)]),
        ("blindness", |it| it.dose_of(Blind), [span(125, 324), span(250, 449), span(375, 574)]),
        ("speed", |it| it.dose_of(Hasted), [span(160, 169), span(100, 109), span(40, 49)]),
        (
            "hallucination",
            |it| it.dose_of(Hallucinating),
            [span(300, 499), span(600, 799), span(900, 1099)],
        ),
        ("invisibility", |it| it.dose_of(Invisible), [exactly(1), span(31, 45), span(31, 45)]),
        (
            "see invisible",
            |it| it.hero.sees_invisible_until as i32 - 1,
            [exactly(-1), span(750, 849), span(750, 849)],
        ),
        ("healing", healed, [(8, 4, 0), (6, 4, 0), (4, 4, 0)]),
        ("full healing", healed, [exactly(400); 3]),
        ("gain level", |it| it.hero.level.into(), [2, 2, 1].map(exactly)),
        ("gain level", |it| it.level.depth().into(), [2, 2, 1].map(exactly)),
        ("enlightenment", attribute_gain, [2, 0, 0].map(exactly)),
        (
            "monster detection",
            |it| it.dose_of(DetectingMonsters),
            [span(21, 60), exactly(1), exactly(1)],
        ),
        ("sleeping", |it| it.spell_of(Asleep).unwrap(), [span(13, 22), span(25, 34), span(37, 46)]),
        ("booze", healed, [exactly(1); 3]),
        ("booze", |it| it.spell_of(Unconscious).unwrap_or(0), [exactly(0), exactly(0), (1, 15, 0)]),
        ("sickness", lost, [exactly(1), (1, 10, 0), (1, 10, 5)]),
        ("sickness", attribute_gain, [exactly(0), span(-6, -3), span(-6, -3)]),
        ("fruit juice", fed, [30, 20, 10].map(exactly)),
        ("acid", lost, [(1, 4, 0), (1, 8, 0), (2, 8, 0)]),
        ("water", fed, [exactly(0), (1, 10, 0), exactly(0)]),
    ];
    for &(name, gauge, rolls) in rows {
        for (beatitude, roll) in BEATITUDES.into_iter().zip(rolls) {
            println!("{beatitude} {name}");
            let runs = if roll.0 == 0 { 20 } else { 1000 };
            let stage = holder(beatitude, name, json!({}));
            assert_roll(&stage.tally(runs, |scene| gauge(scene.quaffs())), roll);
        }
    }
}

#[test]
fn tab_01_who_drinks_makes_a_difference() {
    let resistant = json!({"traits": ["poison_resistance", "acid_resistance", "sleep_resistance"]});
    let full = json!({"hp": 1000});
    let growth: Gauge = |it| it.hero.hp().max - 1000;
    let lasting: Gauge =
        |it| (it.hero.has(Trait::Invisibility) || it.hero.has(Trait::SeeInvisible)).into();
    let rows: &[(&str, &str, Value, Gauge, Roll)] = &[
        ("uncursed", "sickness", resistant.clone(), lost, (1, 2, 0)),
        ("uncursed", "sickness", resistant.clone(), attribute_gain, exactly(-1)),
        ("cursed", "sickness", json!({"role": "healer"}), lost, exactly(0)),
        ("cursed", "acid", resistant.clone(), lost, exactly(0)),
        ("cursed", "sleeping", resistant, |it| it.turn as i32, exactly(2)),
        ("cursed", "sleeping", json!({"traits": ["free_action"]}), |it| it.turn as i32, exactly(2)),
        ("cursed", "water", json!({"race": "dwarf"}), lost, (2, 6, 0)),
        ("blessed", "healing", full.clone(), growth, exactly(1)),
        ("uncursed", "healing", full.clone(), growth, exactly(1)),
        ("cursed", "healing", full.clone(), growth, exactly(0)),
        ("blessed", "full healing", full.clone(), growth, exactly(8)),
        ("uncursed", "full healing", full.clone(), growth, exactly(4)),
        ("cursed", "full healing", full, growth, exactly(0)),
        ("blessed", "invisibility", json!({}), lasting, exactly(1)),
        ("blessed", "see invisible", json!({}), lasting, exactly(1)),
        ("diluted", "fruit juice", json!({}), fed, exactly(10)),
        ("diluted", "booze", json!({}), healed, exactly(0)),
        ("uncursed", "booze", json!({}), fed, exactly(20)),
        ("uncursed", "booze", json!({}), |it| it.dose_of(Condition::Confused), (3, 8, 0)),
    ];
    for (beatitude, name, hero, gauge, roll) in rows.iter().cloned() {
        println!("{beatitude} {name}, drunk by {hero}");
        let runs = if roll.0 == 0 { 20 } else { 1000 };
        assert_roll(
            &holder(beatitude, name, hero).tally(runs, |scene| gauge(scene.quaffs())),
            roll,
        );
    }
}

#[test]
fn tab_01_gain_energy_moves_the_maximum_and_the_current_three_times_as_far() {
    let rolls = [(3, 6, 0), (2, 6, 0), span(-6, -1)];
    for (beatitude, roll) in BEATITUDES.into_iter().zip(rolls) {
        let gains = holder(beatitude, "gain energy", json!({})).tally(1000, |scene| {
            scene.hero.energy = pool(100, 500);
            let energy = scene.quaffs().hero.energy;
            assert_eq!(energy.now - 100, 3 * (energy.max - 500));
            energy.max - 500
        });
        assert_roll(&gains, roll);
    }
}

#[test]
fn tab_01_each_potion_cures_what_it_should() {
    use Condition::*;
    let ills = [Blind, Deaf, Sick, Vomiting, Hallucinating, WoundedLegs];
    let rows: &[(&str, [&[Condition]; 3])] = &[
        ("healing", [&ills[..4], &ills[..2], &[]]),
        ("full healing", [&ills[..5], &ills[..5], &[Blind, Deaf, Hallucinating]]),
        ("see invisible", [&[Blind], &[Blind], &[]]),
        ("speed", [&[WoundedLegs], &[WoundedLegs], &[]]),
        ("sickness", [&[Hallucinating]; 3]),
        ("water", [&[Sick], &[], &[]]),
    ];
    for &(name, cures) in rows {
        for (beatitude, cured) in BEATITUDES.into_iter().zip(cures) {
            let mut scene = holder(beatitude, name, json!({"conditions": ills})).scene(0);
            scene.quaffs();
            let gone = ills.into_iter().filter(|&ill| !scene.hero.is(ill));
            assert_eq!(Vec::from_iter(gone), cured, "{beatitude} {name}");
        }
    }
}

#[test]
fn tab_01_restore_ability_and_blessed_full_healing_give_back_what_was_lost() {
    let rows = [
        ("blessed", "restore ability", (0, 5)),
        ("uncursed", "restore ability", (-3, 3)),
        ("cursed", "restore ability", (-6, 2)),
        ("blessed", "full healing", (-6, 3)),
        ("uncursed", "full healing", (-6, 2)),
    ];
    for (beatitude, name, after) in rows {
        holder(beatitude, name, json!({"level": 5})).always(10, |scene| {
            assert!(scene.adjust(Attribute::Int, -3) && scene.adjust(Attribute::Dex, -3));
            (0..3).for_each(|_| scene.lose_level(None));
            assert_eq!((attribute_gain(scene.quaffs()), scene.hero.level), after);
        });
    }
}

#[test]
fn tab_01_a_quaff_identifies_the_potion_unless_its_effect_is_masked() {
    let masked = [
        ("cursed", "gain ability", None),
        ("blessed", "restore ability", None),
        ("uncursed", "confusion", Some("confused")),
        ("uncursed", "confusion", Some("hallucinating")),
        ("uncursed", "speed", Some("hasted")),
        ("uncursed", "speed", Some("wounded_legs")),
        ("uncursed", "hallucination", Some("hallucinating")),
        ("uncursed", "invisibility", Some("invisible")),
        ("uncursed", "see invisible", None),
        ("cursed", "gain level", None),
        ("cursed", "enlightenment", None),
        ("uncursed", "monster detection", None),
        ("uncursed", "object detection", None),
        ("uncursed", "booze", None),
        ("uncursed", "fruit juice", None),
        ("uncursed", "acid", None),
        ("blessed", "water", None),
    ];
    for (beatitude, name, condition) in masked {
        let hero = json!({"conditions": Vec::from_iter(condition)});
        assert!(!identified(holder(beatitude, name, hero).scene(0).quaffs()), "{beatitude} {name}");
    }
    let never = ["restore ability", "see invisible", "booze", "fruit juice", "acid"];
    for kind in ItemKind::ALL.iter().filter(|kind| kind.potion.is_some()) {
        let setup = json!({
            "hero": {"inventory": [format!("unidentified {}", kind.name)], "max_hp": 100},
            "monsters": [{"kind": "brown_mold", "at": [12, 1]}],
            "objects": [{"item": "apple"}],
        });
        let identifies = !never.iter().any(|name| kind.name.ends_with(name));
        assert_eq!(hall(setup).scene(0).quaffs().knows(*kind), identifies, "{}", kind.name);
    }
}

#[test]
fn tab_01_a_second_blessed_monster_detection_is_no_dud() {
    let hero = json!({
        "inventory": [potion("blessed", "monster detection")], "conditions": ["detecting_monsters"],
    });
    let mut scene = hall(json!({"hero": hero, "monsters": [{"kind": "brown_mold"}]})).scene(0);
    assert!(identified(scene.quaffs()));
    assert!(!scene.said("You have a peculiar feeling for a moment, then it passes."));
}

#[test]
fn tab_01_only_kind_potions_leave_a_struck_monster_at_peace() {
    let kindly = ["ability", "speed", "invisibility", "healing"];
    for kind in ItemKind::ALL.iter().filter(|kind| kind.potion.is_some()) {
        let troll = json!({"attitude": "peaceful", "hp": 90});
        let at_peace = target_practice(kind.name, json!({}), 3, troll)
            .after_hits(10, |scene| scene.foe().attitude == Attitude::Peaceful);
        let expected = kindly.iter().any(|name| kind.name.ends_with(name));
        assert_eq!(at_peace.results(), [expected], "{}", kind.name);
    }
}

#[test]
fn tab_01_a_struck_monster_suffers_the_listed_effect() {
    use MonsterCondition::*;
    let hp: Gauge = |it| it.foe().hp.now;
    // The shards may have taken one more.
    let burn: Gauge = |it| (it.foe().hp.now < 49).into();
    let rows: &[(&str, &str, Gauge, Roll)] = &[
        ("potion of gain ability", "troll", hp, exactly(100)),
        ("potion of restore ability", "troll", hp, exactly(100)),
        ("potion of healing", "troll", hp, exactly(100)),
        ("potion of full healing", "troll", hp, exactly(100)),
        ("potion of confusion", "troll", |it| it.foe().is(Confused).into(), exactly(1)),
        ("potion of booze", "troll", |it| it.foe().is(Confused).into(), exactly(1)),
        ("potion of booze", "pestilence", |it| it.foe().is(Confused).into(), exactly(0)),
        ("potion of blindness", "troll", |it| it.foe().timer(Blind) + 1, (2, 32, 62)),
        ("potion of blindness", "pestilence", |it| it.foe().timer(Blind) + 1, span(64, 95)),
        ("potion of blindness", "brown_mold", |it| it.foe().is(Blind).into(), exactly(0)),
        ("potion of speed", "troll", |it| it.foe().is(Hasted).into(), exactly(1)),
        ("potion of invisibility", "troll", |it| it.foe().is(Invisible).into(), exactly(1)),
        ("potion of sleeping", "troll", |it| it.foe().timer(Immobile) + 1, (1, 12, 0)),
        ("potion of sleeping", "ghoul", |it| it.foe().is(Immobile).into(), exactly(0)),
        ("potion of sickness", "troll", |it| it.foe().hp.max, exactly(50)),
        ("potion of sickness", "kobold", |it| it.foe().hp.max, exactly(100)),
        ("potion of sickness", "pestilence", hp, exactly(100)),
        ("cursed potion of acid", "troll", burn, exactly(1)),
        ("cursed potion of acid", "acid_blob", burn, exactly(0)),
        ("holy water", "ghoul", burn, exactly(1)),
        ("holy water", "troll", burn, exactly(0)),
        ("unholy water", "ghoul", |it| (it.foe().hp.now > 50).into(), exactly(1)),
    ];
    for &(item, kind, gauge, roll) in rows {
        println!("{item} on {kind}");
        let stage =
            target_practice(item, json!({}), 3, json!({"kind": kind, "hp": 50, "max_hp": 100}));
        let runs = if roll.0 == 0 { 20 } else { 1000 };
        assert_roll(&stage.after_hits(runs, |scene| gauge(scene)), roll);
    }
}

#[test]
fn tab_01_polymorph_changes_any_struck_monster_that_is_not_magic_resistant_and_fails_to_resist() {
    let cloaked = json!({"inventory": ["cloak of magic resistance (worn)"]});
    let surtur = json!({"kind": "lord_surtur", "level": 6});
    let changed = |event| {
        matches!(event, EventKind::MonsterDid { deed: quaff_protocol::Deed::Transformed, .. })
    };
    for (target, chance) in [(json!({}), 1.0), (cloaked, 0.0), (surtur, 0.5)] {
        target_practice("potion of polymorph", json!({}), 3, target)
            .after_hits(400, |scene| scene.saw(changed))
            .assert_chance(true, chance);
    }
}

#[test]
fn tab_01_vapors_have_the_listed_effect_and_only_some_identify() {
    use Condition::*;
    let rows: &[(&str, Gauge, Roll, bool)] = &[
        ("confusion", |it| it.dose_of(Confused), (1, 5, 0), false),
        ("booze", |it| it.dose_of(Confused), (1, 5, 0), false),
        ("speed", |it| it.dose_of(Hasted), (1, 5, 0), false),
        ("blindness", |it| it.dose_of(Blind), (1, 5, 0), true),
        ("sleeping", |it| it.spell_of(Helpless).unwrap(), (1, 5, 0), true),
        ("invisibility", |it| it.hero.is(Invisible).into(), exactly(0), true),
        ("hallucination", |it| it.hero.is(Hallucinating).into(), exactly(0), false),
        ("healing", healed, exactly(1), false),
        ("full healing", healed, exactly(3), false),
        ("sickness", lost, exactly(5), false),
        ("acid", lost, exactly(0), false),
    ];
    for &(name, gauge, roll, telling) in rows {
        println!("{name}");
        let results = holder("uncursed", name, json!({})).sample(300, |scene| {
            scene.throws(Aim::Down).level.objects.is_empty().then(|| {
                assert_eq!(identified(scene), telling);
                gauge(scene)
            })
        });
        assert_roll(&results, roll);
    }
}

#[test]
fn tab_01_acid_that_strikes_the_hero_deals_its_dice_too() {
    let stage = holder("cursed", "acid", json!({}));
    let burns = stage.tally(1000, |scene| scene.throws(Aim::Up).damage_from(Harm::Acid).unwrap());
    burns.assert_dice(2, 8, 0);
}

#[test]
fn tab_01_a_monster_gains_one_max_hp_from_healing_and_four_or_eight_from_full_healing() {
    for (name, gains) in [("healing", [1, 1, 1]), ("full healing", [8, 4, 4])] {
        for (beatitude, gain) in BEATITUDES.into_iter().zip(gains) {
            let inventory = [potion(beatitude, name)];
            let troll = json!({"kind": "troll", "at": [5, 2], "hp": 8, "max_hp": 9, "inventory": inventory});
            hall(json!({"monsters": [troll]}))
                .always(10, |scene| assert_eq!(scene.waits(2).foe().hp, Pool::full(9 + gain)));
        }
    }
}

/// Waits until the monster has drunk its potion, as a slow one does not act in every turn.
fn once_drunk(scene: &mut Scene) -> &Scene {
    assert!((0..10).any(|_| scene.waits(1).level.carried.is_empty()));
    scene
}

#[test]
fn tab_01_full_healing_overflows_even_a_monster_at_one_hp() {
    let inventory = [potion("uncursed", "full healing")];
    let ogre =
        json!({"kind": "ogre", "at": [5, 2], "hp": 1, "max_hp": 500, "inventory": inventory});
    hall(json!({"monsters": [ogre]}))
        .always(10, |scene| assert_eq!(once_drunk(scene).foe().hp, Pool::full(504)));
}

#[test]
fn tab_01_cursed_plain_healing_leaves_a_monster_blind() {
    for (beatitude, stays_blind) in BEATITUDES.into_iter().zip([false, false, true]) {
        let inventory = [potion(beatitude, "healing")];
        let ogre =
            json!({"kind": "ogre", "at": [5, 2], "conditions": ["blind"], "inventory": inventory});
        hall(json!({"monsters": [ogre]})).always(10, |scene| {
            assert_eq!(once_drunk(scene).foe().is(MonsterCondition::Blind), stays_blind);
        });
    }
}

#[test]
fn tab_01_each_potion_has_the_listed_odds_price_and_magic() {
    let magical = [
        ("gain ability", 42, 300),
        ("restore ability", 40, 100),
        ("confusion", 42, 100),
        ("blindness", 40, 150),
        ("paralysis", 42, 300),
        ("speed", 42, 200),
        ("levitation", 42, 200),
        ("hallucination", 40, 100),
        ("invisibility", 40, 150),
        ("see invisible", 42, 50),
        ("healing", 57, 100),
        ("extra healing", 47, 100),
        ("gain level", 20, 300),
        ("enlightenment", 20, 200),
        ("monster detection", 40, 150),
        ("object detection", 42, 150),
        ("gain energy", 42, 150),
        ("sleeping", 42, 100),
        ("full healing", 10, 200),
        ("polymorph", 10, 200),
    ];
    let plain = [
        ("booze", 42, 50),
        ("sickness", 42, 50),
        ("fruit juice", 42, 50),
        ("acid", 10, 250),
        ("oil", 30, 250),
        ("water", 92, 100),
    ];
    for (rows, is_magical) in [(&magical[..], true), (&plain[..], false)] {
        for &(name, odds, price) in rows {
            let kind = ItemKind::parse(&format!("potion of {name}")).unwrap();
            let figures = (kind.odds, kind.price, kind.weight, kind.magical);
            assert_eq!(figures, (odds, price, 20, is_magical), "{name}");
        }
    }
}

#[test]
fn tab_01_lit_oil_burns_whoever_drinks_it_or_is_struck_by_it() {
    for (traits, dice) in [(json!([]), 3), (json!(["fire_resistance"]), 1)] {
        let stage = holder("lit", "oil", json!({"traits": traits}));
        stage.tally(500, |scene| lost(scene.quaffs())).assert_dice(dice, 4, 0);
    }
    for (oil, burns) in [("lit potion of oil", true), ("potion of oil", false)] {
        let burnt = target_practice(oil, json!({}), 3, json!({"hp": 50, "max_hp": 50}))
            .after_hits(20, |scene| scene.foe().hp.now < 49);
        assert_eq!(burnt.results(), [burns]);
    }
}

#[test]
fn tab_01_a_chaotic_is_hurt_by_holy_water_and_healed_by_unholy() {
    for (beatitude, gauge) in [("blessed", lost as Gauge), ("cursed", healed)] {
        let stage = holder(beatitude, "water", json!({"role": "wizard", "alignment": "chaotic"}));
        stage.tally(500, |scene| gauge(scene.quaffs())).assert_dice(2, 6, 0);
    }
}

#[test]
fn tab_02_water_is_clear_and_the_other_potions_share_out_25_looks() {
    let looks = "ruby, pink, orange, yellow, emerald, dark green, cyan, sky blue, brilliant blue, \
        magenta, purple-red, puce, milky, swirly, bubbly, smoky, cloudy, effervescent, black, \
        golden, brown, fizzy, dark, white, murky";
    let mut expected = Vec::from_iter(looks.split(", ").map(|look| format!("{look} potion")));
    expected.sort();
    hall(json!({})).always(20, |scene| {
        let look = |kind: ItemKind| scene.appearances.of(kind).unwrap().name;
        assert_eq!(look(ItemKind::PotionOfWater), "clear potion");
        let is_shuffled =
            |kind: &ItemKind| kind.potion.is_some() && *kind != ItemKind::PotionOfWater;
        let mut dealt = Vec::from_iter(ItemKind::ALL.iter().copied().filter(is_shuffled).map(look));
        dealt.sort_unstable();
        assert_eq!(dealt, expected);
    });
}
