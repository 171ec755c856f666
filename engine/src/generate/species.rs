//! Which species turns up where, in the full game.

use quaff_catalog::{Content, Feature, Flag, MonsterKind};

use crate::level_id::LevelId;
use crate::rng::Stream;

pub(super) const SPECIES: &[MonsterKind] = Content::NETHACK.monsters;

pub(super) fn is_random(kind: MonsterKind) -> bool {
    !kind.has(Flag::Unique) && !kind.has_feature(Feature::NotRandom)
}

/// A species whose difficulty suits the depth and the hero's level. The Mines favor the lawful,
/// and the Oracle's level the neutral.
pub(crate) fn species_for(
    level: LevelId,
    hero_level: u8,
    is_oracles: bool,
    is_allowed: impl Fn(MonsterKind) -> bool,
    rng: &mut Stream,
) -> Option<MonsterKind> {
    let difficulties = level.depth / 6..=(level.depth + hero_level) / 2;
    rng.weighted(SPECIES, |kind| {
        let fits = difficulties.contains(&kind.difficulty)
            && is_random(kind)
            && !kind.has_feature(Feature::GehennomOnly)
            && is_allowed(kind);
        let alignment = i32::from(kind.alignment);
        let favor = match () {
            _ if level.is_in_mines() => (alignment + 20) / 8,
            _ if is_oracles => (20 - alignment.abs()) / 4,
            _ => 0,
        };
        if fits { (i32::from(kind.frequency) + favor).max(0) } else { 0 }
    })
}
