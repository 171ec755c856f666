//! What a stored game must satisfy before the rules may touch it.

use quaff_protocol::Scenario;
use quaff_protocol::scenario::MAX_DEPTH;

use super::Canonical;
use crate::knowledge::Moment;

type Verdict = Result<(), &'static str>;

fn require(holds: bool, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

pub(super) fn check(scenario: &Scenario, game: &Canonical<'_>, moment: &Moment) -> Verdict {
    require(scenario.from.is_none(), "its scenario begins from another snapshot")?;
    require(game.hero.pos.on_map(), "the hero is off the map")?;
    require(moment.monsters.iter().all(|seen| seen.pos().on_map()), "a monster is off the map")?;
    let mut levels = game.dungeon.visited().map(|visited| &visited.level).chain([&*game.level]);
    require(levels.all(|level| (1..=MAX_DEPTH).contains(&level.depth)), "a level has no such depth")
}
