//! What the game draws on a square.

use quaff_catalog::{ItemKind, MonsterKind, Terrain, TrapKind};

use super::kinds::{OBJECT_TYPES, SPECIES, TRAPS, kinds};

/// The first number of each range of glyphs. Hostile and peaceful monsters begin at 0.
const UNSEEN: usize = 2 * SPECIES;
const DETECTED: usize = UNSEEN + 1;
const CORPSES: usize = DETECTED + SPECIES;
const RIDDEN: usize = CORPSES + SPECIES;
pub(super) const OBJECTS: usize = RIDDEN + SPECIES;
const SYMBOLS: usize = OBJECTS + OBJECT_TYPES;
const WARNINGS: usize = 5589;
const STATUES: usize = WARNINGS + 6;

/// The glyph of solid rock, and of a square that is not known.
pub(super) const BLANK: i16 = SYMBOLS as i16;

/// The game draws one thing on each square: the topmost that the hero perceives or remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyph {
    /// Rock, or nothing known.
    Blank,
    Terrain(Terrain),
    Trap(TrapKind),
    Object(Shape),
    Monster(MonsterKind),
    /// `I`, or a warning of this level.
    Presence(Option<u8>),
    /// A passing effect, such as a cloud of gas.
    Effect,
}

/// An object as it is drawn. This tells apart kinds that look the same, so it is not for bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// With the game's number for its type.
    Plain(usize),
    Corpse(MonsterKind),
    Statue(MonsterKind),
}

/// The terrain of the game's first symbols, from 1 on.
const TERRAIN: [Terrain; 41] = {
    use Terrain::*;
    const H: Terrain = HorizontalWall;
    const V: Terrain = VerticalWall;
    [
        V, H, H, H, H, H, H, H, H, V, V, Doorway, OpenDoor, OpenDoor, ClosedDoor, ClosedDoor,
        IronBars, Tree, Floor, Floor, Corridor, Corridor, StairsUp, StairsDown, StairsUp,
        StairsDown, Altar, Headstone, Throne, Sink, Fountain, Water, Ice, Lava, Bridge, Bridge, V,
        H, Air, Cloud, Water,
    ]
};

impl Glyph {
    pub(super) fn numbered(number: usize) -> Self {
        let species = |first: usize| kinds().species[(number - first) % SPECIES];
        match number {
            ..UNSEEN => Self::Monster(species(0)),
            UNSEEN => Self::Presence(None),
            DETECTED..CORPSES | RIDDEN..OBJECTS => Self::Monster(species(DETECTED)),
            CORPSES..RIDDEN => Self::Object(Shape::Corpse(species(CORPSES))),
            OBJECTS..SYMBOLS => match kinds().items[number - OBJECTS] {
                Some(ItemKind::Boulder) => Self::Terrain(Terrain::Boulder),
                _ => Self::Object(Shape::Plain(number - OBJECTS)),
            },
            SYMBOLS => Self::Blank,
            WARNINGS..STATUES => Self::Presence(Some((number - WARNINGS) as u8)),
            STATUES.. => Self::Object(Shape::Statue(species(STATUES))),
            _ => {
                let symbol = number - SYMBOLS - 1;
                let trap = || TRAPS.get(symbol - TERRAIN.len()).copied().map(Self::Trap);
                TERRAIN
                    .get(symbol)
                    .copied()
                    .map(Self::Terrain)
                    .or_else(trap)
                    .unwrap_or(Self::Effect)
            }
        }
    }
}
