use quaff_catalog::{Content, Feature, TrapKind};

use super::*;
use crate::plan::Plan;
use crate::regions::parts;
use crate::state::{Fixture, RoomKind};

fn levels(count: u64, which: impl Fn(Plan) -> LevelId) -> Vec<Level> {
    let games = (0..count).map(|seed| whole_game("valkyrie", seed));
    games.map(|game| level_of(&game, which(game.dungeon.plan.unwrap()))).collect()
}

fn ordinary(count: u64, depth: u8) -> Vec<Level> {
    levels(count, |plan| LevelId::main(depth + u8::from(plan.oracle == depth)))
}

fn mean(levels: &[Level], measure: impl Fn(&Level) -> usize) -> usize {
    levels.iter().map(measure).sum::<usize>() / levels.len()
}

fn count(level: &Level, test: impl Fn(MonsterKind) -> bool) -> usize {
    level.living().filter(|it| test(it.kind)).count()
}

fn on_trap(kind: &str, hero: Value) -> Stage {
    full(
        YARD,
        json!({ "hero": hero, "level": { "depth": 5 }, "traps": [{ "kind": kind, "at": [3, 2] }] }),
    )
}

#[test]
fn dun_01_the_second_stairs_lead_to_the_mines_and_back() {
    let mut game = whole_game("valkyrie", 3);
    let fork = LevelId::main(game.dungeon.plan.unwrap().fork);
    game.change_level(fork, Level::branch_stairs);
    game.publish();
    let stairs = game.hero.pos;
    assert_eq!(count_terrain(&game.level, Terrain::StairsDown), 2);
    game.step(Action::Descend).unwrap();
    assert_eq!(
        (game.level.id, game.observation().branch),
        (LevelId::mines(fork.depth + 1), Some(quaff_protocol::Branch::Mines))
    );
    game.step(Action::Ascend).unwrap();
    assert_eq!((game.level.id, game.hero.pos), (fork, stairs));
}

#[test]
fn dun_02_to_04_and_06_rooms_corridors_and_furniture_are_as_measured() {
    let all = ordinary(120, 1);
    assert!((190..240).contains(&mean(&all, |it| count_terrain(it, Terrain::Floor))));
    let corridors = mean(&all, |it| count_terrain(it, Terrain::Corridor));
    assert!((135..162).contains(&corridors), "{corridors}");
    assert!((30..80).contains(&mean(&all, |it| 10 * it.ground.secrets.len())));
    let has =
        |kind| all.iter().filter(|it| it.objects.iter().any(|(_, item)| item.kind == kind)).count();
    assert!(
        has(ItemKind::Statue) > 15
            && has(ItemKind::LargeBox) > has(ItemKind::Chest)
            && has(ItemKind::ScrollOfTeleportation) > 10
    );
}

#[test]
fn dun_05_a_trapped_door_blows_up_and_stuns() {
    let is_trapped = |level: &Level| level.fixtures.iter().any(|it| it.1 == Fixture::TrappedDoor);
    assert!(ordinary(40, 7).iter().any(is_trapped) && !ordinary(40, 2).iter().any(is_trapped));
    let mut scene = full("@+.", json!({})).scene(0);
    scene.level.add_fixture(Pos::new(1, 0), Fixture::TrappedDoor);
    assert!(scene.until(99, EAST, |it| it.noticed(Notice::DoorExploded)) && scene.hp_lost() > 0);
}

#[test]
fn dun_07_the_oracle_sits_among_four_fountains() {
    for level in levels(5, |plan| LevelId::main(plan.oracle)) {
        assert!(
            count(&level, |it| it == MonsterKind::Oracle) == 1
                && count_terrain(&level, Terrain::Fountain) >= 4
        );
    }
}

#[test]
fn rom_01_and_02_and_04_to_06_special_rooms_come_from_their_depths() {
    let (shallow, deep) = (ordinary(60, 2), ordinary(100, 10));
    let has_room = |levels: &[Level], kind| {
        levels.iter().any(|it| it.rooms.iter().any(|room| room.kind == kind))
    };
    for kind in [RoomKind::Slumbering, RoomKind::Temple] {
        assert!(has_room(&deep, kind) && !has_room(&shallow, kind));
    }
    assert!(has_room(&shallow, RoomKind::Vault));
    let shops = shallow.iter().filter_map(|level| Some((level, level.shop?)));
    assert!(shops.clone().count() > 10);
    for (level, shop) in shops {
        assert_eq!(level.with_serial(shop.keeper).map(|who| level.monsters[who].pos), shop.post());
    }
}

#[test]
fn min_01_and_02_a_mine_is_one_cave_full_of_gnomes() {
    let all = levels(30, |plan| LevelId::mines(plan.fork + 1));
    assert!((480..600).contains(&mean(&all, |it| count_terrain(it, Terrain::Floor))));
    assert!((9..=11).contains(&mean(&all, |it| count(it, |kind| kind.symbol == 'G'))));
    assert!(all.iter().all(|it| it.traps.len() == 6
        && it.ground.doors().is_empty()
        && parts(it.ground.land()).count() <= 2));
}

#[test]
fn min_03_and_05_the_town_has_shops_and_a_watch_and_the_end_a_luckstone() {
    let towns = levels(21, |plan| LevelId::mines(plan.town));
    let is_civil = |it: &&Level| {
        count(it, |kind| kind == MonsterKind::Watchman) >= 3
            && count(it, |kind| kind.has_feature(Feature::KeepsShop)) >= 1
    };
    assert!((14..21).contains(&towns.iter().filter(is_civil).count()));
    for end in levels(6, |plan| LevelId::mines(plan.mines_end)) {
        assert!(
            end.below().is_none()
                && end.objects.iter().any(|(_, it)| it.kind == ItemKind::Luckstone)
        );
    }
}

#[test]
fn min_04_the_watch_attacks_a_hero_who_kicks_a_door_twice() {
    let watchman = json!({ "kind": "watchman", "at": [0, 0], "conditions": { "immobile": 99 } });
    let stage = full(".@X.", json!({ "monsters": [watchman] }));
    assert!(always(&stage, |scene| scene
        .until(2, Action::Kick { dir: Dir::E }, |it| it.foe().attitude == Attitude::Hostile)));
}

#[test]
fn tra_01_and_02_traps_come_from_their_depths_and_shallow_ones_may_have_a_victim() {
    let has = |levels: &[Level], kind| {
        levels.iter().any(|it| it.traps.iter().any(|trap| trap.kind == kind))
    };
    let (first, deep) = (ordinary(80, 1), ordinary(80, 10));
    assert!(
        has(&first, TrapKind::DartTrap)
            && !has(&first, TrapKind::SleepingGasTrap)
            && has(&deep, TrapKind::PolymorphTrap)
    );
    let has_victim = |level: &Level| {
        level.objects.iter().any(|(pos, it)| it.died_on == -50 && level.trap_at(*pos).is_some())
    };
    assert!(first.iter().any(has_victim) && !deep.iter().any(has_victim));
}

#[test]
fn tra_04_and_05_each_trap_does_its_harm() {
    on_trap("arrow trap", json!({}))
        .tally(SOME, |scene| scene.act(EAST).hp_lost() > 0)
        .assert_chance(true, 0.85);
    on_trap("falling rock trap", json!({}))
        .tally(SOME, |scene| scene.act(EAST).hp_lost())
        .assert_dice(2, 6, 0);
    assert_eq!(
        on_trap("falling rock trap", json!({ "inventory": ["helmet (worn)"] }))
            .scene(0)
            .act(EAST)
            .hp_lost(),
        2
    );
    on_trap("sleeping gas trap", json!({}))
        .tally(SOME, |scene| scene.act(EAST).turn as i32)
        .assert_uniform(2, 26);
    on_trap("level teleporter", json!({}))
        .tally(100, |scene| scene.act(EAST).level.depth() == 5)
        .assert_chance(true, 0.2);
    assert!(
        on_trap("dart trap", json!({}))
            .scene(0)
            .act(EAST)
            .until(999, Action::Sit, |it| it.level.traps.is_empty())
    );
    for &kind in Content::FAITHFUL.traps {
        let traps = [3, 8].map(|x| json!({ "kind": kind, "at": [x, 2] }));
        let mut scene =
            full(YARD, json!({ "traps": traps, "monsters": [{ "kind": "wolf", "at": [9, 2] }] }))
                .scene(0);
        assert!(
            scene.prod().act(EAST).happened(|it| matches!(it, EventKind::TrapSprung { .. })),
            "{kind:?}"
        );
    }
}

#[test]
fn tra_06_a_magic_trap_often_blinds_and_brings_monsters() {
    let summons = |scene: &mut Scene| {
        !scene.act(EAST).level.monsters.is_empty() && scene.hero.is(Condition::Blind)
    };
    on_trap("magic trap", json!({})).tally(SOME, summons).assert_chance(true, 29.0 / 30.0 * 0.45);
}
