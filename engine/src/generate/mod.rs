//! Everything that is made by dice before it is played with: levels, items, monsters, the hero.

mod arms;
mod births;
mod gear;
mod hero;
mod items;
mod kit;
mod layout;
mod levels;
mod loot;
mod monsters;
mod shops;
mod species;
mod staging;

use quaff_catalog::{Content, ItemKind, MonsterKind, ShopKind, Terrain, TrapKind};
use quaff_protocol::Pos;
use quaff_protocol::scenario::{Area, MAX_DEPTH};

pub(crate) use hero::hero;
pub(crate) use items::{ANY_HERO, filled, random_item, random_item_of, random_kind};
pub(crate) use levels::random_trap;
pub(crate) use loot::Loot;
pub(crate) use monsters::{Census, Occasion, Spawner, roll_hp};
pub(crate) use species::species_for;
pub(crate) use staging::{drawn_ground, first_level, roll_item};

use crate::level_id::LevelId;
use crate::plan::Plan;
use crate::rng::{Purpose, Stream};
use crate::ruleset::Ruleset;
use crate::state::{Ground, Hero, Item, Level, Trap};
use layout::{Layout, Room};

/// The monster that sleeps on the Amulet, on the last level.
pub(crate) const AMULET_GUARD: MonsterKind = MonsterKind::LordSurtur;

/// Makes a level. Only its inhabitants depend on the hero, or on anything but the seed and `id`.
pub(crate) fn level(
    rules: &Ruleset,
    plan: Option<Plan>,
    seed: u64,
    id: LevelId,
    hero: &Hero,
    census: &mut Census,
) -> Level {
    match plan {
        Some(plan) => levels::build(rules, plan, seed, id, hero, census),
        None => simple_level(rules, seed, id, hero, census),
    }
}

fn simple_level(
    rules: &Ruleset,
    seed: u64,
    id: LevelId,
    hero: &Hero,
    census: &mut Census,
) -> Level {
    let (content, depth) = (rules.content, id.depth);
    let stream = |purpose| Stream::for_level(seed, purpose, id);
    let mut terrain = stream(Purpose::Terrain);
    let mut layout = Layout::generate(depth, &mut terrain);
    let shop = roll_shop(content, &mut layout, depth, &mut terrain);
    let Layout { mut ground, rooms, far_spot, .. } = layout;
    rooms.iter().for_each(|room| furnish(&mut ground, room, far_spot, &mut terrain));
    let mut level = Level::new(id, ground);
    let (mut objects, mut inhabitants) = (stream(Purpose::Objects), stream(Purpose::Inhabitants));
    for room in &rooms {
        set_traps(content, &mut level, room, &mut terrain);
        strew_objects(content, &mut level, room, &mut objects);
    }
    if id == LevelId::BOTTOM {
        level.put_object(far_spot, Item::new(ItemKind::AmuletOfYendor, 1));
    }
    let mut spawner = Spawner { rules, level: &mut level, census, hero, rng: &mut inhabitants };
    if let Some((kind, area, door)) = shop {
        let (post, mut shelves) = (shops::post(area, door), area.squares());
        door.neighbors().chain([post]).for_each(|pos| shelves.remove(pos));
        shops::stock(content, spawner.level, kind, shelves, objects.between(8, 16), &mut objects);
        spawner.open_shop(kind, area, Some(post));
    }
    if id == LevelId::BOTTOM {
        spawner.spawn_asleep(AMULET_GUARD, far_spot);
    }
    for room in &rooms {
        if spawner.rng.one_in(3) {
            let pos = room.random_square(spawner.rng);
            spawner.spawn_resident(pos);
        }
    }
    level
}

/// From depth 2, a level may have a shop. This gives its kind, its floor and its door.
fn roll_shop(
    content: &Content,
    layout: &mut Layout,
    depth: u8,
    rng: &mut Stream,
) -> Option<(ShopKind, Area, Pos)> {
    let wanted = depth >= 2 && layout.rooms.len() >= 3 && rng.chance(3, depth.into());
    let (room, door) = wanted.then(|| layout.reserve_shop_room())??;
    Some((rng.weighted(content.shops, |kind| kind.odds.into())?, room.interior(), door))
}

/// A room may have a fountain, a sink and an altar.
fn furnish(ground: &mut Ground, room: &Room, reserved: Pos, rng: &mut Stream) {
    for (feature, odds) in [(Terrain::Fountain, 10), (Terrain::Sink, 60), (Terrain::Altar, 60)] {
        if let Some(pos) = rng.one_in(odds).then(|| room.random_square(rng))
            && ground.at(pos) == Terrain::Floor
            && pos != reserved
        {
            ground.set(pos, feature);
        }
    }
}

/// Traps are more common on deeper levels.
fn set_traps(content: &Content, level: &mut Level, room: &Room, rng: &mut Stream) {
    let depth = level.depth();
    let possible = |kind: &TrapKind| {
        kind.from_depth.is_some_and(|from| from <= depth) && (!kind.shaft || depth < MAX_DEPTH)
    };
    while rng.one_in(8 - i32::from(depth) / 6) {
        let pos = room.random_square(rng);
        if let Some(kind) = rng.pick(content.traps.iter().copied().filter(possible))
            && is_bare_floor(level, pos)
        {
            level.traps.push(Trap { kind, pos, exposed: false });
        }
    }
}

fn is_bare_floor(level: &Level, pos: Pos) -> bool {
    level.at(pos) == Terrain::Floor && level.trap_at(pos).is_none()
}

/// A third of the rooms have gold, and a third have other items.
fn strew_objects(content: &Content, level: &mut Level, room: &Room, rng: &mut Stream) {
    if rng.one_in(3) {
        let amount = 1 + rng.die(i32::from(level.depth()) + 2) * rng.die(30);
        level.put_object(room.random_square(rng), Item::new(ItemKind::GoldPiece, amount as u32));
    }
    let mut odds = 3;
    while rng.one_in(odds) {
        level.put_object(room.random_square(rng), random_item(content, ANY_HERO, rng));
        odds = 5;
    }
}
