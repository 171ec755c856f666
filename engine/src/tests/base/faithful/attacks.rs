use quaff_catalog::Content;

use super::*;

fn armed_against(weapon: &str, kind: &str) -> Stage {
    facing(
        json!({ "level": 20, "inventory": [format!("{weapon} (wielded)")] }),
        json!({ "kind": kind }),
    )
}

/// The hero kills it where it stands.
fn slay(scene: &mut Scene) -> &mut Scene {
    scene.kill(0, crate::rules::Cause::Hero);
    scene
}

fn eating(corpse: &str) -> Stage {
    full(YARD, json!({ "hero": { "nutrition": 200, "inventory": [format!("{corpse} corpse")] } }))
}

#[test]
fn every_species_can_be_fought_and_eaten() {
    for &kind in Content::FAITHFUL.monsters {
        let stage =
            facing(json!({ "max_hp": 100_000 }), json!({ "kind": kind, "attitude": "hostile" }));
        for seed in 0..3 {
            let mut scene = stage.scene(seed);
            (0..8).for_each(|_| _ = scene.step(STRIKE));
            scene.absorb_meat_fully(kind);
            assert!(scene.steps() > 0);
        }
    }
}

#[test]
fn atk_01_a_rabid_rats_poison_takes_con() {
    assert!(ever(&beside("rabid rat"), |scene| scene.until(50, WAIT, |it| it.hero.base.con < 10)
        && scene.hero.base.str == 10));
}

#[test]
fn atk_02_and_03_a_hug_may_hold_and_a_grip_is_hard_to_leave() {
    assert!(ever(&beside("owlbear"), |scene| scene.prod().hero.is(Condition::Held)));
    let stage = full(ROOM, json!({ "monsters": [{ "kind": "lichen", "at": [4, 2] }] }));
    let escapes = |scene: &mut Scene| {
        scene.hero.held_by = Some(scene.foe().serial);
        scene.act(WEST).hero.pos.x == 2
    };
    stage.tally(2 * SOME, escapes).assert_chance(true, 3.0 / 40.0);
}

#[test]
fn atk_04_and_05_a_nymph_takes_an_item_and_a_leprechaun_a_small_purse_whole() {
    let robbed_by = |kind| {
        facing(
            json!({ "inventory": ["ring mail (worn)", "cloak of protection (worn)", "40 gold pieces"] }),
            json!({ "kind": kind }),
        )
    };
    let has_struck = |it: &Scene| !it.level.carried.is_empty();
    assert!(always(&robbed_by("wood nymph"), |scene| scene.until(99, WAIT, has_struck)
        && scene.level.carried[0].1.kind == ItemKind::CloakOfProtection));
    assert!(ever(&robbed_by("leprechaun"), |scene| scene.until(99, WAIT, has_struck)
        && scene.hero.gold == 0));
}

#[test]
fn atk_06_and_07_a_werejackal_infects_changes_and_calls_for_help() {
    let stage = full(ROOM, json!({ "monsters": [{ "kind": "werejackal", "at": [4, 2] }] }));
    assert!(ever(&stage, |scene| scene.until(200, WAIT, |it| it
        .hero
        .form
        .is_some_and(|form| form.kind == MonsterKind::Werejackal))));
    assert!(ever(&stage, |scene| scene
        .until(50, WAIT, |it| it.count_of(MonsterKind::HumanWerejackal) == 1)));
    stage.tally(SOME, |scene| scene.prod().did(Deed::CalledForHelp)).assert_chance(true, 0.1);
}

#[test]
fn atk_08_stoning_kills_in_five_turns_unless_a_lizard_is_eaten() {
    assert!(ever(&beside("cockatrice"), |scene| scene.prod().hero.is(Condition::Stoning)));
    let mut scene = eating("lizard").scene(0);
    scene.begin_stoning();
    let mut fed = scene.clone();
    assert!(scene.until(5, WAIT, |it| it.died_of() == Some(Harm::Stoning)) && scene.turn == 6);
    assert!(!fed.act(Action::eat(slot('a'))).hero.is(Condition::Stoning) && !fed.is_over());
}

#[test]
fn atk_09_rust_takes_iron_three_levels_down() {
    let mut scene = facing(
        json!({ "inventory": ["ring mail (worn)", "leather gloves (worn)"] }),
        json!({ "kind": "rust monster" }),
    )
    .scene(0);
    scene.times(60, WAIT);
    assert_eq!((scene.item('a').erosion, scene.item('b').erosion), (3, 0));
}

#[test]
fn atk_10_inside_an_engulfer_every_blow_hits_and_in_time_it_lets_go() {
    assert!(always(&beside("fog cloud"), |scene| {
        let is_inside = |it: &Scene| it.hero.is(Condition::Engulfed);
        scene.until(999, WAIT, is_inside)
            && scene.observation().monsters[0].pos() == scene.hero.pos
            && scene.act(WEST).hero_hit()
            && scene.until(999, WAIT, |it| !is_inside(it))
    }));
}

#[test]
fn atk_11_a_yellow_light_blinds_and_a_slain_gas_spore_bursts() {
    assert!(always(&beside("yellow light"), |scene| scene
        .until(20, WAIT, |it| it.hero.is(Condition::Blind))
        && scene.hero.experience == 0));
    beside("gas spore").tally(SOME, |scene| 1000 - slay(scene).hero.hp().now).assert_dice(4, 6, 0);
}

#[test]
fn atk_12_and_13_other_effects() {
    for (kind, condition) in [
        ("raven", Condition::Blind),
        ("xan", Condition::WoundedLegs),
        ("abbot", Condition::Stunned),
    ] {
        let stage = facing(json!({}), json!({ "kind": kind, "attitude": "hostile" }));
        assert!(ever(&stage, |scene| scene.prod().hero.is(condition)), "{kind}");
    }
    assert!(ever(&beside("mind flayer"), |scene| scene.prod().hero.base.int < 10));
    beside("water demon")
        .tally(SOME, |scene| scene.prod().level.monsters.len())
        .assert_chance(2, 1.0 / 13.0);
    assert!(always(&beside("chameleon"), |scene| scene.foe().mind.true_form
        == Some(MonsterKind::Chameleon)));
}

#[test]
fn pas_01_acid_corrodes_a_weapon_and_a_cockatrice_kills_bare_hands() {
    armed_against("long sword", "acid blob")
        .tally(SOME, |scene| scene.act(STRIKE).item('a').erosion)
        .assert_chance(1, 1.0 / 6.0);
    let bare = facing(json!({ "level": 20 }), json!({ "kind": "chickatrice" }));
    assert_eq!(bare.scene(0).act(STRIKE).died_of(), Some(Harm::Stoning));
    assert_eq!(armed_against("dagger", "chickatrice").scene(0).act(STRIKE).died_of(), None);
}

#[test]
fn pas_02_and_03_a_mold_grows_on_warmth_and_iron_splits_a_pudding() {
    let mold = facing(json!({}), json!({ "kind": "brown mold", "max_hp": 16 }));
    assert!(ever(&mold, |scene| scene.act(STRIKE).count_of(MonsterKind::BrownMold) == 2));
    let puddings = |weapon| {
        armed_against(weapon, "brown pudding")
            .scene(0)
            .act(STRIKE)
            .count_of(MonsterKind::BrownPudding)
    };
    assert_eq!([puddings("long sword"), puddings("club")], [2, 1]);
}

#[test]
fn cor_01_and_02_small_species_drop_only_small_things_and_zombies_leave_old_corpses() {
    assert!(!ever(&beside("newt"), |scene| slay(scene)
        .level
        .objects
        .iter()
        .any(|(_, it)| it.weight() > 30)));
    let is_old_gnome =
        |(_, it): &(Pos, Item)| it.species == Some(MonsterKind::Gnome) && it.died_on == -99;
    assert!(ever(&beside("gnome zombie"), |scene| slay(scene)
        .level
        .objects
        .iter()
        .any(is_old_gnome)));
    assert!(always(&beside("white unicorn"), |scene| slay(scene)
        .level
        .objects
        .iter()
        .any(|(_, it)| it.kind == ItemKind::UnicornHorn)));
}

#[test]
fn cor_03_and_dun_08_a_kill_scores_four_times_its_experience() {
    let mut scene = facing(json!({}), json!({ "kind": "floating eye", "level": 2 })).scene(0);
    slay(&mut scene).publish();
    assert_eq!((scene.hero.experience, scene.observation().score), (7, 28));
}

#[test]
fn cor_04_and_fea_05_a_kill_moves_the_record_by_the_victims_alignment() {
    let change = |kind, attitude| {
        let mut scene =
            facing(json!({ "alignment_record": 0 }), json!({ "kind": kind, "attitude": attitude }))
                .scene(0);
        slay(&mut scene).hero.faith.record
    };
    assert_eq!(
        [change("kobold", "hostile"), change("jackal", "hostile"), change("gnome", "peaceful")],
        [5, 0, -14]
    );
}

#[test]
fn cor_05_to_07_what_corpses_do() {
    let eat = Action::eat(slot('a'));
    let absorbed = |kind, wanted| {
        carrying(&[]).tally(SOME, |scene| {
            scene.absorb_meat_fully(kind);
            scene.hero.has(wanted)
        })
    };
    absorbed(MonsterKind::KillerBee, Trait::PoisonResistance).assert_chance(true, 0.3);
    absorbed(MonsterKind::Leprechaun, Trait::Teleportation).assert_chance(true, 0.5);
    assert_eq!(eating("chickatrice").scene(0).act(eat).died_of(), Some(Harm::Stoning));
    assert!(eating("kitten").scene(0).act(eat).hero.has(Trait::AggravateMonster));
    assert!(ever(&eating("bat"), |scene| scene.act(eat).hero.timer(Condition::Stunned) >= 29));
}

#[test]
fn sta_06_the_second_touch_of_pestilence_stuns_and_brings_death_no_nearer() {
    let stage = facing(json!({ "max_hp": 500 }), json!({ "kind": "Pestilence" }));
    let mut stuns = 0;
    for seed in 0..40 {
        let mut scene = stage.scene(seed);
        assert!(scene.prod().hero.timer(Condition::Sick) >= 19);
        stuns += u32::from(scene.hero.is(Condition::Stunned));
    }
    assert!(stuns > 0);
}
