//! Replaces the level by a drawn one.

use quaff_catalog::{Terrain, TrapKind};
use quaff_protocol::scenario::Tile;
use quaff_protocol::{HEIGHT, Pos};

use crate::nle::address::{Address, Bits};
use crate::nle::glyph::BLANK;
use crate::nle::hero::field;
use crate::nle::kinds::{TRAPS, number_in};
use crate::nle::level::{self, COLUMNS, GROUND, SECRET_CORRIDOR, SECRET_DOOR, TRAP_SEEN, ground};
use crate::nle::library::game;

/// The bit fields of a square.
const STATE: Bits = Bits(6, 0, 5);
const HORIZONTAL: Bits = Bits(6, 5, 1);
const LIT: Bits = Bits(6, 6, 1);

/// The level's counts of fountains and of sinks, and then its flags.
const FEATURES: usize = 40360;
const NO_TELEPORT: Bits = Bits(40363, 1, 1);
const HERO_REMEMBERS: Bits = Bits(40363, 4, 1);

/// Takes the hero to a level of the main dungeon.
pub(crate) fn go_to(depth: u8) {
    (game().goto_level)(&[0, depth as i8], 0, 0, 0);
}

/// Leaves only rock, with no monster, object, trap, room or stairs.
pub(crate) fn clear() {
    let game = game();
    Vec::from_iter(level::creatures()).into_iter().for_each(|it| (game.mongone)(it.0));
    (game.dmonsfree)();
    Vec::from_iter(game.level.list(level::OBJECTS, 0)).into_iter().for_each(|it| (game.delobj)(it));
    Vec::from_iter(game.ftrap.list(0, 0)).into_iter().for_each(|trap| (game.deltrap)(trap));
    for pos in (0..COLUMNS).flat_map(|x| (0..HEIGHT).map(move |y| Pos::new(x, y))) {
        ground(pos).set(0, [i32::from(BLANK), 0]);
        (game.del_engr_at)(pos.x + 1, pos.y);
    }
    game.lastseentyp.set(0, [0_u8; 80 * 21]);
    game.level.set(FEATURES, [0_u8; 5]);
    game.level.set_bits(HERO_REMEMBERS, true);
    // A list of rooms ends at one whose right edge is -1.
    game.subrooms.follow(0).into_iter().chain([game.rooms]).for_each(|first| first.set(1, -1_i8));
    [game.nroom, game.nsubroom, game.doorindex].into_iter().for_each(|count| count.set(0, 0_i32));
    [game.upstair, game.dnstair, game.sstairs].into_iter().for_each(|it| it.set(0, [0_i8; 2]));
    for room in [game.upstairs_room, game.dnstairs_room, game.sstairs_room] {
        room.set(0, None::<Address>);
    }
    game.u.set(field::ROOMS, [0_u8; 35]);
    // One level of the dungeon has rules of its own, which a drawn one must not inherit.
    const ROGUE_LEVEL: usize = 4;
    if game.dungeon_topology.get::<[i8; 2]>(ROGUE_LEVEL) == [0, level::depth() as i8] {
        game.dungeon_topology.set(ROGUE_LEVEL, [0_i8; 2]);
    }
}

/// The game's number for a tile's ground, and for its state. A boulder's square is floor.
fn numbers(tile: Tile) -> (u8, u8) {
    const DOOR: u8 = 22;
    const STAIRS: u8 = 25;
    match (tile, tile.terrain()) {
        (Tile::LockedDoor, _) => (DOOR, 8),
        (Tile::SecretDoor, _) => (SECRET_DOOR, 0),
        (Tile::SecretCorridor, _) => (SECRET_CORRIDOR, 0),
        (_, Terrain::VerticalWall) => (1, 0),
        (_, Terrain::HorizontalWall) => (2, 0),
        (_, Terrain::Water) => (16, 0),
        (_, Terrain::Lava) => (20, 0),
        (_, Terrain::Doorway) => (DOOR, 0),
        (_, Terrain::OpenDoor) => (DOOR, 2),
        (_, Terrain::ClosedDoor) => (DOOR, 4),
        (_, Terrain::Corridor) => (23, 0),
        (_, Terrain::Floor | Terrain::Boulder) => (24, 0),
        (_, Terrain::StairsUp) => (STAIRS, 1),
        (_, Terrain::StairsDown) => (STAIRS, 2),
        (_, Terrain::Fountain) => (27, 0),
        (_, Terrain::Sink) => (29, 0),
        (_, Terrain::Headstone) => (30, 0),
        // It is the altar of the hero's god.
        (_, Terrain::Altar) => (31, 1 << (game().u.get::<i8>(field::ALIGNMENT) + 1)),
        (_, Terrain::Ice) => (32, 8),
        (_, Terrain::Air) => (34, 0),
        (_, Terrain::Cloud) => (35, 0),
        _ => (0, 0),
    }
}

/// `is_in_row` tells a door which way its wall runs.
pub(crate) fn draw(pos: Pos, tile: Tile, is_lit: bool, is_in_row: bool) {
    let (game, square, (kind, state)) = (game(), ground(pos), numbers(tile));
    square.set(GROUND, kind);
    square.set_bits(STATE, state);
    square.set_bits(LIT, (is_lit && kind != 0) || tile.terrain() == Terrain::Lava);
    let is_door = tile.terrain().door || tile == Tile::SecretDoor;
    square.set_bits(HORIZONTAL, is_door && is_in_row);
    let count = |offset| game.level.set(offset, game.level.get::<u8>(offset).saturating_add(1));
    let place = [pos.x as i8 + 1, pos.y as i8];
    match tile.terrain() {
        Terrain::Fountain => count(FEATURES),
        Terrain::Sink => count(FEATURES + 1),
        // The way out of the dungeon counts as a branch's stairs.
        Terrain::StairsUp if level::depth() == 1 => game.sstairs.set(0, place),
        Terrain::StairsUp => game.upstair.set(0, place),
        Terrain::StairsDown => game.dnstair.set(0, place),
        _ => {}
    }
}

pub(crate) fn add_trap(pos: Pos, kind: TrapKind, is_known: bool) {
    let trap = (game().maketrap)(pos.x + 1, pos.y, number_in(&TRAPS, kind));
    trap.filter(|_| is_known).inspect(|trap| trap.set_bits(TRAP_SEEN, true));
}

/// It holds for the present level. This needs no [`staging`](super::staging).
pub(crate) fn forbid_teleporting() {
    game().level.set_bits(NO_TELEPORT, true);
}
