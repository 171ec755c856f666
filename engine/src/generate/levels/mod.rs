//! The levels of the full game: ordinary ones, the special ones of the main dungeon, and the Mines.

mod builder;
mod caves;
mod landmarks;
mod mines;
mod ordinary;
mod special_rooms;
mod stores;
mod town;
mod traps;

use builder::Builder;
pub(crate) use traps::random_trap;

use super::Census;
use crate::level_id::LevelId;
use crate::plan::Plan;
use crate::ruleset::Ruleset;
use crate::state::{Hero, Level};

pub(super) fn build(
    rules: &Ruleset,
    plan: Plan,
    seed: u64,
    id: LevelId,
    hero: &Hero,
    census: &mut Census,
) -> Level {
    let mut builder = Builder::new(rules, seed, id, hero, census);
    let (depth, in_mines) = (id.depth, id.is_in_mines());
    builder.level.is_first = in_mines && depth == plan.fork + 1;
    builder.level.is_last = in_mines && depth == plan.mines_end;
    match depth {
        _ if in_mines && depth == plan.town => builder.build_town(),
        _ if in_mines && depth == plan.mines_end => builder.build_mines_end(),
        _ if in_mines => builder.build_mine(),
        _ if depth == plan.oracle => builder.build_oracles_level(),
        _ if Some(depth) == plan.big_room => builder.build_big_room(),
        _ => builder.build_ordinary_level(depth == plan.fork),
    }
    builder.level
}
