//! The level that the hero is on.

use quaff_catalog::{Terrain, TrapKind};
use quaff_protocol::{Branch, HEIGHT, Pos, Squares, Trap};

use super::address::{Address, Bits};
use super::creature::{self, Creature, square};
use super::glyph::Glyph;
use super::kinds::TRAPS;
use super::library::game;
use super::object::{self, Object};

/// The game has one column fewer than quaff's maps.
pub(crate) const COLUMNS: i32 = 79;

/// The fields of `dlevel_t`, the first three being grids.
const SQUARES: usize = 0;
const PILES: usize = 13440;
pub(super) const OCCUPANTS: usize = 26880;
pub(super) const OBJECTS: usize = 40320;
pub(super) const MONSTERS: usize = 40336;

/// The fields of `struct rm`, which is one square.
pub(super) const GROUND: usize = 4;
const SEEN_FROM: usize = 5;

/// The values of `GROUND` that the game hides.
pub(super) const SECRET_DOOR: u8 = 14;
pub(super) const SECRET_CORRIDOR: u8 = 15;

/// The fields of `struct trap`.
const TRAP_SQUARE: usize = 8;
const TRAP_TYPE: Bits = Bits(14, 0, 5);
pub(super) const TRAP_SEEN: Bits = Bits(14, 5, 1);

/// Where in `u` the number of the hero's branch is, and then that of the level in it.
const HERO_LEVEL: usize = 10;

/// Tells a level from every other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LevelId([u8; 2]);

pub(crate) fn id() -> LevelId {
    LevelId(game().u.get(HERO_LEVEL))
}

/// The Planes lie above the dungeon, and get 0.
pub(crate) fn depth() -> u8 {
    (game().depth)(game().u.plus(HERO_LEVEL)).try_into().unwrap_or(0)
}

pub(crate) fn branch() -> Branch {
    match game().dungeons.plus(56 * usize::from(id().0[0])).text().as_str() {
        "The Dungeons of Doom" => Branch::Main,
        "The Gnomish Mines" => Branch::Mines,
        "Sokoban" => Branch::Sokoban,
        "The Quest" => Branch::Quest,
        "Fort Ludios" => Branch::Ludios,
        "Gehennom" => Branch::Gehennom,
        "Vlad's Tower" => Branch::Tower,
        _ => Branch::Planes,
    }
}

pub(crate) fn has_square(pos: Pos) -> bool {
    pos.on_map() && pos.x < COLUMNS
}

/// A square's entry in one of the grids.
pub(super) fn in_grid(grid: usize, pos: Pos) -> Address {
    assert!(has_square(pos), "{pos} is off the level");
    game().level.plus(grid + 8 * ((pos.x + 1) * HEIGHT + pos.y) as usize)
}

pub(super) fn ground(pos: Pos) -> Address {
    in_grid(SQUARES, pos)
}

/// The squares that the hero can see.
pub(crate) fn in_sight() -> Squares {
    const IN_SIGHT: u8 = 2;
    let (game, mut squares) = (game(), Squares::EMPTY);
    let tables = [game.viz_array, game.viz_rmin, game.viz_rmax].map(|it| it.follow(0));
    let [Some(rows), Some(firsts), Some(lasts)] = tables else { return squares };
    for y in 0..HEIGHT as usize {
        let Some(row) = rows.follow(8 * y) else { continue };
        let columns = usize::from(firsts.get::<u8>(y)).max(1)..=usize::from(lasts.get::<u8>(y));
        let seen = columns.filter(|&x| row.get::<u8>(x) & IN_SIGHT != 0);
        squares.set_row(y as i32, seen.fold(0, |bits, x| bits | 1 << (x - 1)));
    }
    squares
}

/// Whether the hero has ever seen, felt or mapped a square.
pub(crate) fn was_seen(pos: Pos) -> bool {
    ground(pos).get::<u8>(SEEN_FROM) != 0
}

/// How a square looks with nothing on it. A secret door looks like a wall.
pub(crate) fn bare_look(pos: Pos) -> Terrain {
    match Glyph::numbered((game().back_to_glyph)(pos.x + 1, pos.y) as usize) {
        Glyph::Terrain(terrain) => terrain,
        _ => Terrain::Rock,
    }
}

pub(crate) fn true_terrain(pos: Pos) -> Terrain {
    let is_boulder = |object: Object| object.kind == Some(quaff_catalog::ItemKind::Boulder);
    match ground(pos).get::<u8>(GROUND) {
        _ if pile(pos).any(is_boulder) => Terrain::Boulder,
        // The game draws a wall only from the sides that it has been seen from.
        1 | 10 | 11 => Terrain::VerticalWall,
        2..=9 => Terrain::HorizontalWall,
        SECRET_DOOR => Terrain::ClosedDoor,
        SECRET_CORRIDOR => Terrain::Corridor,
        _ => bare_look(pos),
    }
}

fn objects_at(pos: Pos) -> impl Iterator<Item = Address> {
    in_grid(PILES, pos).list(0, object::field::NEXT_HERE)
}

/// The objects on a square, from the top down.
pub(crate) fn pile(pos: Pos) -> impl Iterator<Item = Object> {
    objects_at(pos).map(Object::at)
}

/// As [`pile`], for the hero's square. Each stack comes with the price that a shop asks for it.
pub(crate) fn priced_pile(pos: Pos) -> impl Iterator<Item = (Object, Option<u32>)> {
    objects_at(pos).map(|object| {
        let price = (game().get_cost_of_shop_item)(object, &mut 0);
        (Object::at(object), price.try_into().ok().filter(|&price| price > 0))
    })
}

/// What the game calls an object on a square, after the objects of its kind that lie on it. Naming one
/// counts as seeing it, so this is only for when the game is about to name them itself.
pub(crate) fn named_pile(pos: Pos, last: u32) -> Vec<String> {
    let key = |object: Address| object.get::<u32>(object::field::ID);
    let Some(wanted) = objects_at(pos).find(|&object| key(object) == last) else { return vec![] };
    let is_alike = |other: &Address| Object::at(*other).shape() == Object::at(wanted).shape();
    let above = objects_at(pos).take_while(|&object| object != wanted).filter(is_alike);
    above.chain([wanted]).map(|object| (game().doname)(object).text()).collect()
}

/// The key of the object on this square that has this address, as the game's menus name it.
pub(crate) fn key_at_address(pos: Pos, address: usize) -> Option<u32> {
    Some(objects_at(pos).find(|object| object.number() == address)?.get(object::field::ID))
}

/// A long worm occupies the squares of its tail too.
pub(crate) fn occupant(pos: Pos) -> Option<Creature> {
    in_grid(OCCUPANTS, pos).follow(0).map(Creature)
}

pub(crate) fn creatures() -> impl Iterator<Item = Creature> {
    let all = game().level.list(MONSTERS, creature::field::NEXT).map(Creature);
    all.filter(|creature| creature.hp() > 0 && has_square(creature.pos()))
}

fn trap_kind(trap: Address) -> Option<TrapKind> {
    TRAPS.get(usize::from(trap.bits(TRAP_TYPE)).checked_sub(1)?).copied()
}

pub(crate) fn traps() -> impl Iterator<Item = Trap> {
    let read = |trap: Address| Some(Trap::new(trap_kind(trap)?, square(trap.get(TRAP_SQUARE))));
    game().ftrap.list(0, 0).filter_map(read)
}

/// The trap on a square, if the hero has found it.
pub(crate) fn found_trap(pos: Pos) -> Option<TrapKind> {
    (game().t_at)(pos.x + 1, pos.y).filter(|trap| trap.has(TRAP_SEEN)).and_then(trap_kind)
}

/// What is written on a square, and whether it is cut deeply enough to be felt.
pub(crate) fn engraving(pos: Pos) -> Option<(String, bool)> {
    const CUT: [u8; 3] = [2, 3, 6];
    let engraving = (game().engr_at)(pos.x + 1, pos.y)?;
    Some((engraving.follow(8)?.text(), CUT.contains(&engraving.get(32))))
}
