use quaff_catalog::{Beatitude, Content, ItemClass, Named, Race, Role, Skill};
use quaff_protocol::Aim;

use super::*;
use crate::generate::{Loot, filled};
use crate::rng::{Purpose, Stream};

fn made<T: Ord>(make: impl Fn(&mut Loot<'_>) -> T) -> Tally<T> {
    let rng = &mut Stream::new(0, Purpose::Objects);
    (0..RUNS).map(|_| make(&mut Loot { level: LevelId::main(1), hero_level: 1, rng })).collect()
}

fn thrown(scene: &Scene) -> usize {
    scene
        .observation()
        .events
        .iter()
        .filter(|it| matches!(it.kind, EventKind::Threw { .. }))
        .count()
}

#[test]
fn every_item_can_be_used_in_every_legal_way() {
    let mut scene = beside("troll").scene(0);
    scene.list_legal_actions();
    for &kind in Content::FAITHFUL.items {
        let mut holder = scene.clone();
        let item = filled(&Content::FAITHFUL, kind, &mut holder.rng);
        holder.hero.pack.add(item);
        holder.publish();
        let legal = holder.observation().legal_actions.clone().unwrap();
        let uses = legal.into_iter().filter(|action| json!(action)["item"] == "a");
        assert!(uses.map(|action| _ = holder.clone().act(action)).count() > 0, "{kind:?}");
    }
}

#[test]
fn too_01_and_rng_01_random_items() {
    made(|loot| loot.of_kind(ItemKind::AmuletOfStrangulation).is_cursed())
        .assert_chance(true, 0.905);
    made(|loot| loot.of_kind(ItemKind::Agate).count).assert_chance(2, 1.0 / 6.0);
    assert!(
        made(|loot| loot.of_class(ItemClass::Gem).kind.price)
            .results()
            .iter()
            .all(|&price| price <= 1000)
    );
    made(|loot| loot.of_kind(ItemKind::RingOfProtection).enchantment < 0)
        .assert_chance(true, 0.475);
}

#[test]
fn too_02_a_box_is_mostly_locked_and_what_is_put_in_a_bag_comes_out() {
    made(|loot| loot.of_kind(ItemKind::Chest).locked).assert_chance(true, 0.8);
    let mut scene = carrying(&["blessed bag of holding", "plate mail"]).scene(0);
    scene.act(Action::Stash { item: slot('b'), into: Some(slot('a')), object: None });
    assert_eq!(scene.hero.pack.gear().weight, 15 + 113);
    assert_eq!(
        scene.act(Action::Loot { item: Some(slot('a')), object: None }).item('b').kind,
        ItemKind::PlateMail
    );
}

#[test]
fn too_03_a_key_opens_a_lock_sooner_than_a_credit_card() {
    let at_first_try = |tool| {
        full("@X.", json!({ "hero": { "inventory": [tool] } }))
            .tally(SOME, |scene| scene.act(Action::apply(slot('a'), Some(Aim::E))).turn)
    };
    at_first_try("key").assert_chance(2, 0.8);
    at_first_try("credit card").assert_chance(2, 0.2);
}

#[test]
fn too_04_a_dwarf_digs_faster_and_downward_makes_a_pit_first() {
    let digger = |race| {
        full(
            "@|.\n...",
            json!({ "hero": { "role": "valkyrie", "race": race, "inventory": ["pick-axe"] } }),
        )
        .scene(0)
    };
    let turns = |race| digger(race).act(Action::apply(slot('a'), Some(Aim::E))).turn - 1;
    assert!(turns("dwarf") == 3 && (8..=11).contains(&turns("human")));
    let (mut scene, down) = (digger("dwarf"), Action::apply(slot('a'), Some(Aim::Down)));
    assert!(scene.act(down).hero.is(Condition::InPit) && scene.act(down).level.depth() == 2);
}

#[test]
fn too_05_and_06_a_horn_mends_and_a_lamp_burns_out() {
    let apply = Action::apply(slot('a'), None);
    let blind = full(
        YARD,
        json!({ "hero": { "conditions": { "blind": 99 }, "inventory": ["unicorn horn"] } }),
    );
    blind.tally(SOME, |scene| scene.act(apply).is_blind()).assert_chance(true, 17.0 / 48.0);
    let mut scene =
        full(YARD, json!({ "hero": { "traits": ["slow_digestion"], "inventory": ["oil lamp"] } }))
            .scene(0);
    assert!(
        scene
            .act(apply)
            .until(9, Action::Wait { count: Some(1000) }, |it| it.noticed(Notice::LampOut))
            && scene.turn == 1501
    );
}

#[test]
fn too_07_old_rations_go_bad_but_not_lembas() {
    let is_bad = |food| {
        carrying(&[food]).tally(SOME, |scene| {
            scene.turn = 100;
            scene.act(Action::eat(slot('a'))).noticed(Notice::BadFood)
        })
    };
    is_bad("apple").assert_chance(true, 1.0 / 7.0);
    assert_eq!(
        (is_bad("lembas wafer").results(), is_bad("cursed lembas wafer").results()),
        (vec![false], vec![true])
    );
}

#[test]
fn too_08_and_09_a_rogue_fires_daggers_in_volleys() {
    let volleys = |role| {
        let stage = full(
            YARD,
            json!({ "hero": { "role": role, "inventory": ["9 daggers"], "skills": { "dagger": "skilled" } } }),
        );
        stage.tally(100, |scene| {
            assert_eq!(scene.act(Action::Quiver { item: Some(slot('a')) }).turn, 1);
            thrown(scene.act(Action::Fire { dir: Aim::E }))
        })
    };
    assert_eq!((volleys("rogue").results(), volleys("wizard").results()), (vec![1, 2, 3], vec![1]));
}

#[test]
fn rng_02_and_03_rings_change_attributes_and_warn() {
    let mut scene = carrying(&["unidentified +2 ring of gain strength"]).scene(0);
    scene.act(Action::Wear { item: slot('a') });
    assert_eq!(
        (scene.observation().hero.attributes.str, scene.observation().inventory[0].enchantment),
        (12, Some(2))
    );
    let troll = json!({ "kind": "troll", "at": [4, 0], "level": 8 });
    let scene = full(
        "@.|..",
        json!({ "hero": { "inventory": ["ring of warning (worn)"] }, "monsters": [troll] }),
    )
    .scene(0);
    assert!(scene.observation().monsters.is_empty());
    assert_eq!(scene.observation().presences.as_ref().unwrap()[0].warning, Some(2));
}

#[test]
fn amu_01_one_amulet_undoes_a_death_and_another_strangles() {
    let mut scene = carrying(&["amulet of life saving (worn)"]).scene(0);
    scene.hurt(5000, Harm::Other, None);
    assert!(
        !scene.is_over()
            && scene.hero.hp().is_full()
            && scene.hero.base.con == 9
            && scene.hero.pack.iter().count() == 0
    );
    let mut scene = carrying(&["amulet of strangulation"]).scene(0);
    assert!(
        scene.act(Action::Wear { item: slot('a') }).until(9, WAIT, |it| it.is_over())
            && scene.turn == 7
    );
}

#[test]
fn rol_01_and_02_every_role_starts_with_each_of_its_races() {
    for &role in Role::IN_ANY_GAME {
        for race in role.races.iter() {
            let game =
                start(&json!({ "rules": "faithful", "hero": { "role": role, "race": race } }), 0);
            assert!(
                game.hero.hp().max >= 10
                    && game.observation().hero.encumbrance
                        == quaff_protocol::Encumbrance::Unencumbered
            );
        }
    }
    assert_eq!(["priest", "knight"].map(|role| whole_game(role, 0).hero.faith.record), [0, 10]);
}

#[test]
fn rol_03_to_05_kits_and_skills() {
    let rogue =
        start(&json!({ "rules": "faithful", "hero": { "role": "rogue", "race": Race::Orc } }), 0);
    assert_eq!(rogue.hero.pack.wielded().unwrap().kind, ItemKind::OrcishShortSword);
    let priest = whole_game("priest", 0);
    assert_eq!(
        priest.hero.pack.wielded().map(|it| (it.kind, it.beatitude, it.enchantment)),
        Some((ItemKind::Mace, Beatitude::Blessed, 1))
    );
    assert_eq!(
        [Skill::Mace, Skill::ClericalSpells, Skill::Dagger].map(|it| priest.hero.skills[it].rank),
        [1, 1, 0]
    );
}

#[test]
fn rol_06_a_monk_punches_hard_but_not_in_a_suit() {
    let monk = |items: Value| {
        facing(
            json!({ "role": "monk", "inventory": items, "skills": { "bare_hands": "basic" } }),
            json!({ "kind": "lichen" }),
        )
    };
    assert_eq!(
        monk(json!([])).tally(200, |scene| 1000 - scene.act(STRIKE).foe().hp.now).results(),
        [0, 1, 5, 6, 7]
    );
    assert!(always(&monk(json!(["leather armor (worn)"])), |scene| !scene.act(STRIKE).hero_hit()));
}

#[test]
fn a_skill_waits_for_enhance() {
    let mut scene = facing(
        json!({ "role": "valkyrie", "level": 9, "inventory": ["spear (wielded)"] }),
        json!({ "kind": "lichen", "max_hp": 9999 }),
    )
    .scene(0);
    assert!(
        scene.until(200, STRIKE, |it| it.observation().can_enhance == Some(vec![Skill::Spear]))
    );
    let rank = scene.hero.skills[Skill::Spear].rank;
    assert_eq!(
        scene.act(Action::Enhance { skill: Skill::Spear }).hero.skills[Skill::Spear].rank,
        rank + 1
    );
}

#[test]
fn a_hero_who_takes_off_water_walking_boots_on_water_falls_in() {
    let hero = json!({ "inventory": ["uncursed water walking boots (worn)"] });
    let mut scene = full("@}", json!({ "hero": hero })).scene(0);
    assert_eq!(scene.act(Action::Move { dir: Dir::E }).hero.pos.x, 1);
    scene.act(Action::TakeOff { item: slot('a') });
    assert!(scene.said("You plunge into the water.") && scene.hero.pos.x == 0);
}
