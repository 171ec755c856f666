//! Generated levels, over many seeds.

use std::sync::LazyLock;

use quaff_catalog::{Content, ItemKind, MonsterKind, Terrain};
use quaff_protocol::scenario::MAX_DEPTH;
use quaff_protocol::{Ending, Squares};

use super::*;
use crate::generate::random_item;
use crate::level_id::LevelId;
use crate::rng::{Purpose, Stream};
use crate::state::{Level, Secret};

/// A hundred of each depth.
static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let level = |seed: u64| start(&json!({ "level": { "depth": seed % 20 + 1 } }), seed).level;
    (0..2000).map(level).collect()
});

fn squares(level: &Level, test: impl Fn(Terrain, Option<Secret>) -> bool) -> Squares {
    Squares::ALL.iter().filter(|&pos| test(level.at(pos), level.ground.secret(pos))).collect()
}

/// The part of `ground` that straight steps reach.
fn flood(from: Pos, ground: &Squares) -> Squares {
    let (mut reached, mut frontier) = (Squares::from_iter([from]), vec![from]);
    while let Some(pos) = frontier.pop() {
        for next in [Dir::N, Dir::E, Dir::S, Dir::W].map(|dir| pos.step(dir)) {
            if ground.contains(next) && !reached.contains(next) {
                reached.insert(next);
                frontier.push(next);
            }
        }
    }
    reached
}

/// The interior of each room but the shop, which is lit, opened and stocked by rules of its own.
fn rooms(level: &Level) -> Vec<Squares> {
    let mut floor = squares(level, |terrain, _| {
        use Terrain::*;
        matches!(terrain, Floor | StairsUp | StairsDown | Fountain | Sink | Altar)
    });
    let next_room = || {
        let room = flood(floor.iter().next()?, &floor);
        floor -= &room;
        Some(room)
    };
    std::iter::from_fn(next_room)
        .filter(|room| room.iter().all(|pos| level.shop_at(pos).is_none()))
        .collect()
}

fn for_each_room<T: Ord>(
    depths: std::ops::RangeInclusive<u8>,
    fact: impl Fn(&Level, &Squares) -> T,
) -> Tally<T> {
    let levels = LEVELS.iter().filter(|level| depths.contains(&level.depth()));
    levels
        .flat_map(|level| rooms(level).iter().map(|room| fact(level, room)).collect::<Vec<_>>())
        .collect()
}

#[test]
fn map_01_rooms_are_walled_rectangles_of_the_stated_sizes() {
    let widths = for_each_room(1..=MAX_DEPTH, |level, room| {
        let ((corner, width), height) = (room.runs().next().unwrap(), room.runs().count() as i32);
        assert!(room.runs().all(|(start, length)| (start.x, length) == (corner.x, width)));
        assert!((3..=6).contains(&height) && (width - 1) * (height - 1) <= 50);
        let breached = |pos| matches!(level.at(pos), Terrain::Rock | Terrain::Corridor);
        assert!(!room.grown().iter().any(breached) && corner.x > 1);
        width
    });
    assert_eq!(widths.results(), Vec::from_iter(3..=14));
}

#[test]
fn map_01_deep_rooms_are_often_dark_and_corridors_always() {
    let lit = |depths| for_each_room(depths, |level, room| level.ground.lit.intersects(room));
    lit(1..=9).assert_chance(true, 76.0 / 77.0);
    lit(19..=19).assert_chance(true, 0.5 * 76.0 / 77.0);
    for level in &LEVELS[..100] {
        assert!(
            !squares(level, |terrain, _| terrain == Terrain::Corridor)
                .intersects(&level.ground.lit)
        );
    }
}

#[test]
fn map_02_every_level_is_connected_counting_its_secrets() {
    for (seed, level) in LEVELS.iter().enumerate() {
        let ways =
            squares(level, |terrain, secret| terrain.passable || terrain.door || secret.is_some());
        assert!(flood(level.ground.stairs_up().unwrap(), &ways) == ways, "seed {seed}");
        assert!(ways.iter().all(|pos| pos.x > 0), "seed {seed} uses column 0");
    }
}

#[test]
fn map_02_and_03_secrets_and_doors_come_in_the_stated_shares() {
    let (mut doors, mut corridors) = (Vec::new(), Vec::new());
    // A shop's door is opened after it is made. There are none on the first level.
    for seed in 0..1000 {
        let level = start(&json!({}), seed).level;
        for pos in Squares::ALL.iter() {
            match (level.at(pos), level.ground.secret(pos)) {
                (Terrain::Corridor, _) => corridors.push("plain"),
                (_, Some(Secret::Corridor)) => corridors.push("secret"),
                (_, Some(Secret::Door)) => doors.push("secret"),
                (_, Some(Secret::LockedDoor)) => doors.push("secret and locked"),
                (_, Some(Secret::Locked)) => doors.push("locked"),
                (Terrain::ClosedDoor, _) => doors.push("closed"),
                (Terrain::OpenDoor, _) => doors.push("open"),
                (Terrain::Doorway, _) => doors.push("empty"),
                _ => {}
            }
        }
    }
    Tally::from_iter(corridors).assert_chance("secret", 0.01);
    let doors = Tally::from_iter(doors);
    doors.assert_chance("secret", 4.0 / 40.0);
    doors.assert_chance("secret and locked", 1.0 / 40.0);
    for (kind, share) in
        [("empty", 2.0 / 3.0), ("open", 1.0 / 15.0), ("locked", 2.0 / 45.0), ("closed", 2.0 / 9.0)]
    {
        doors.assert_chance(kind, share * 7.0 / 8.0);
    }
}

#[test]
fn map_04_the_stairs_are_in_different_rooms() {
    for level in LEVELS.iter() {
        let (up, down) = (level.ground.stairs_up().unwrap(), level.ground.stairs_down());
        assert_eq!(down.is_some(), level.depth() < MAX_DEPTH);
        let has_both =
            |room: &Squares| room.contains(up) && down.is_some_and(|down| room.contains(down));
        assert!(!rooms(level).iter().any(has_both));
    }
}

#[test]
fn map_05_rooms_get_monsters_gold_objects_and_traps_by_their_odds() {
    // Stairs take a square on which nothing else is put, so their rooms are left out.
    let share = |depths, fact: fn(&Level, &Squares) -> bool| {
        let levels = LEVELS
            .iter()
            .filter(|level| std::ops::RangeInclusive::contains(&depths, &level.depth()));
        let facts = levels.flat_map(|level| {
            let plain = rooms(level)
                .into_iter()
                .filter(|room| room.iter().all(|pos| level.at(pos) == Terrain::Floor));
            plain.map(move |room| fact(level, &room))
        });
        facts.collect::<Tally<_>>()
    };
    fn holds(level: &Level, room: &Squares, gold: bool) -> bool {
        level
            .objects
            .iter()
            .any(|(pos, item)| room.contains(*pos) && (item.kind == ItemKind::GoldPiece) == gold)
    }
    share(1..=19, |level, room| level.occupied().intersects(room)).assert_chance(true, 1.0 / 3.0);
    share(1..=19, |level, room| holds(level, room, true)).assert_chance(true, 1.0 / 3.0);
    share(1..=19, |level, room| holds(level, room, false)).assert_chance(true, 1.0 / 3.0);
    let trapped =
        |level: &Level, room: &Squares| level.traps.iter().any(|trap| room.contains(trap.pos));
    share(1..=5, trapped).assert_chance(true, 1.0 / 8.0);
    share(12..=17, trapped).assert_chance(true, 1.0 / 6.0);
}

#[test]
fn map_05_rooms_get_fountains_sinks_and_altars_by_their_odds() {
    for (feature, odds) in
        [(Terrain::Fountain, 10.0), (Terrain::Sink, 60.0), (Terrain::Altar, 60.0)]
    {
        let has_one =
            |level: &Level, room: &Squares| room.iter().any(|pos| level.at(pos) == feature);
        for_each_room(1..=MAX_DEPTH, has_one).assert_chance(true, 1.0 / odds);
    }
}

#[test]
fn map_06_a_shop_has_one_door_and_no_stairs_and_grows_rarer_with_depth() {
    let has_shop = |depth: u8| {
        LEVELS.iter().filter(move |level| level.depth() == depth).map(|level| level.shop.is_some())
    };
    assert!(has_shop(1).all(|has| !has));
    // At depths 2 and 3 every level tries, so their share is that of having a fit room.
    let fit = has_shop(2).chain(has_shop(3)).filter(|&has| has).count() as f64 / 200.0;
    assert!(fit > 0.3, "{fit}");
    let tries = (11..=20).map(|depth| 3.0 / f64::from(depth)).sum::<f64>() / 10.0;
    (11..=20).flat_map(has_shop).collect::<Tally<_>>().assert_chance(true, fit * tries);
    for (level, shop) in LEVELS.iter().filter_map(|level| Some((level, level.shop?))) {
        let mut walls = shop.area.squares().grown();
        walls -= &shop.area.squares();
        let is_way = |&pos: &Pos| level.at(pos).passable || level.at(pos).door;
        assert_eq!(walls.iter().filter(is_way).count(), 1);
        assert!(shop.area.squares().iter().all(|pos| level.at(pos) == Terrain::Floor));
        let mut wares = level.objects.iter().filter(|(pos, _)| shop.area.contains(*pos));
        assert!(
            wares.all(|(_, ware)| ware.for_sale && shop.kind.classes.contains(ware.kind.class))
        );
    }
}

#[test]
fn gen_02_the_monsters_of_a_level_fit_its_depth() {
    for level in LEVELS.iter() {
        let placed = [MonsterKind::LordSurtur, MonsterKind::Shopkeeper];
        for monster in level.living().filter(|monster| !placed.contains(&monster.kind)) {
            assert!(
                (level.depth() / 6..=level.depth().div_ceil(2)).contains(&monster.kind.difficulty)
            );
        }
    }
}

#[test]
fn obj_02_to_04_random_items_are_cursed_by_their_odds() {
    use quaff_catalog::ItemClass::*;
    let dice = &mut Stream::new(0, Purpose::Objects);
    let items: Vec<_> = (0..30_000).map(|_| random_item(&Content::SMALL_GAME, 1, dice)).collect();
    let weapon = 10.0 / 11.0 * (0.1 + 0.9 / 20.0);
    let armor = 9.0 / 110.0 + 101.0 / 110.0 * 0.9 / 20.0;
    for (class, chance) in [
        (Potion, 1.0 / 8.0),
        (Scroll, 1.0 / 8.0),
        (Wand, 1.0 / 34.0),
        (Spellbook, 1.0 / 34.0),
        (Food, 0.0),
        (Tool, 0.0),
        (Weapon, weapon),
        (Armor, armor),
    ] {
        let ordinary = items.iter().filter(|item| {
            item.kind.class == class && !item.kind.usually_cursed && item.kind != ItemKind::Tin
        });
        ordinary.map(|item| item.is_cursed()).collect::<Tally<_>>().assert_chance(true, chance);
    }
    let tins = items.iter().filter(|item| item.kind == ItemKind::Tin);
    tins.map(|tin| tin.is_cursed()).collect::<Tally<_>>().assert_chance(true, 1.0 / 20.0);
}

fn teleport(game: &mut Game, pos: Pos) {
    if let Some(who) = game.level.monster_at(pos) {
        game.level.remove_monster(who);
    }
    game.place_hero(pos);
    game.publish();
}

#[test]
fn two_ways_of_playing_one_seed_get_the_same_terrain_and_floor_objects() {
    let furnishings = |game: &Game| {
        let mut objects: Vec<_> = game
            .level
            .objects
            .iter()
            .map(|(pos, item)| {
                (pos.x, pos.y, item.kind, item.count, item.beatitude, item.enchantment)
            })
            .map(|object| format!("{object:?}"))
            .collect();
        objects.sort();
        (json!(game.level.ground), json!(game.level.traps), objects)
    };
    for seed in 0..20 {
        let mut hasty =
            start(&json!({ "hero": { "max_hp": 9999, "conditions": ["levitating"] } }), seed);
        let mut slow = start(
            &json!({ "hero": { "role": "healer", "level": 9, "max_hp": 9999, "conditions": ["levitating"] } }),
            seed,
        );
        for depth in 2..6 {
            slow.step(Action::Search { count: Some(20) }).unwrap();
            for game in [&mut hasty, &mut slow] {
                game.change_level(LevelId::main(depth), |level| level.ground.stairs_up());
                game.publish();
            }
            assert_eq!(furnishings(&hasty), furnishings(&slow));
        }
    }
}

#[test]
fn map_01_a_level_and_the_memory_of_it_persist() {
    for seed in 0..20 {
        let mut game =
            start(&json!({ "hero": { "max_hp": 9999 }, "world": { "spawning": false } }), seed);
        let stairs = game.level.ground.stairs_down().unwrap();
        teleport(&mut game, stairs);
        game.autopickup();
        game.step(Action::drop(slot('b'))).unwrap();
        let state = |game: &Game| {
            let view = game.observation();
            (
                json!(game.level.ground),
                game.level.objects.clone(),
                view.map.clone(),
                view.objects.clone(),
            )
        };
        let before = state(&game);
        game.step(Action::Descend).unwrap();
        assert_eq!(Some(game.hero.pos), game.level.ground.stairs_up());
        // Without the time that the climb takes, in which a monster might open a door.
        let _ = game.ascend();
        assert_eq!((game.hero.pos, state(&game)), (stairs, before));
    }
}

#[test]
fn lord_surtur_guards_the_amulet_on_the_last_level_and_taking_it_wins() {
    for seed in 0..20 {
        let mut game = start(
            &json!({ "level": { "depth": MAX_DEPTH - 1 }, "hero": { "max_hp": 9999 } }),
            seed,
        );
        let stairs = game.level.ground.stairs_down().unwrap();
        teleport(&mut game, stairs);
        game.step(Action::Descend).unwrap();
        let amulet =
            game.level.objects.iter().find(|(_, item)| item.kind == ItemKind::AmuletOfYendor);
        let pos = amulet.unwrap().0;
        let guard = game.level.monster_at(pos).unwrap();
        assert_eq!(game.level.monsters[guard].kind, MonsterKind::LordSurtur);
        teleport(&mut game, pos);
        let seen = game
            .observation()
            .objects_at(pos)
            .find(|item| item.kind == Some(ItemKind::AmuletOfYendor));
        game.step(Action::pick_up(seen.unwrap().id)).unwrap();
        assert_eq!(game.observation().outcome.as_ref().unwrap().ending, Ending::Won);
    }
}
