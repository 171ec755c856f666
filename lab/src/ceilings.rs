//! The highest score, the most turns and the greatest depth that the intervals allow for.
//!
//! No interval of a mean can be trusted without a bound on the figure, and the highest value seen
//! so far is no bound. Score and turns have no useful bound in the rules. So a generous one is
//! worked out from the scenario alone, before any game is played, and the reports state it.

use quaff_catalog::ItemKind;
use quaff_protocol::Scenario;
use quaff_protocol::scenario::{Goal, ItemPhrase, MAX_DEPTH, MonsterSetup, OneOf, Span};
use serde::{Deserialize, Serialize};

use crate::text::plural;

const POINTS_FOR_WINNING: u64 = 1000;
const POINTS_PER_EXPERIENCE: u64 = 4;
/// For what may turn up on any level, such as a djinni or the price of a sold item.
const LEAST_ALLOWANCE: u64 = 2000;
/// The best sample bot wins the whole dungeon with a quarter of this, in points and in turns.
pub(crate) const WHOLE_DUNGEON: u64 = 100_000;
/// About three times what that bot averages.
const POINTS_PER_STEP: u64 = 10;
const TURNS_PER_STEP: u64 = 5;
/// The bottom of Gehennom lies no deeper.
const DEEPEST_IN_NETHACK: u32 = 53;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ceilings {
    pub(crate) score: u32,
    pub(crate) turns: u32,
    #[serde(default = "own_depth", skip_serializing_if = "is_own_depth")]
    pub(crate) depth: u32,
}

fn own_depth() -> u32 {
    MAX_DEPTH.into()
}

fn is_own_depth(depth: &u32) -> bool {
    *depth == own_depth()
}

impl Ceilings {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        let fit = |value: u64| value.try_into().unwrap_or(u32::MAX);
        let depth = if scenario.is_for_nethack() { DEEPEST_IN_NETHACK } else { own_depth() };
        Self {
            score: fit(score(scenario).next_multiple_of(1000)),
            turns: fit(turns(scenario)),
            depth,
        }
    }

    /// The real game's Planes have depth 0.
    pub(crate) fn least_depth(self) -> u32 {
        is_own_depth(&self.depth).into()
    }

    /// Those that suit both.
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            score: self.score.max(other.score),
            turns: self.turns.max(other.turns),
            depth: self.depth.max(other.depth),
        }
    }
}

/// What a report says when some games went over a ceiling, which `flag` sets.
pub(crate) fn ceiling_warning(games: u64, ceiling: u32, unit: &str, flag: &str) -> String {
    let games = plural(games, "game");
    format!("{games} went over {ceiling} {unit}, so that interval may be too narrow. Raise {flag}.")
}

fn score(scenario: &Scenario) -> u64 {
    let on_the_floor = scenario.objects.iter().map(|object| gold(&object.item, object.count));
    let placed = on_the_floor.chain(scenario.monsters.iter().map(monster_points));
    let placed = placed.fold(0, u64::saturating_add).min(u32::MAX.into());
    POINTS_FOR_WINNING + placed + allowance(scenario)
}

/// For the monsters and the gold that the scenario does not list.
fn allowance(scenario: &Scenario) -> u64 {
    if scenario.from.is_some() {
        return WHOLE_DUNGEON;
    }
    let has_other_levels = scenario.map.as_ref().is_none_or(|map| {
        map.tiles().any(|(_, tile)| tile.terrain().leads_up() || tile.terrain().leads_down())
    });
    if !has_other_levels && !scenario.world().spawning {
        return LEAST_ALLOWANCE;
    }
    (u64::from(scenario.max_steps) * POINTS_PER_STEP).clamp(LEAST_ALLOWANCE, WHOLE_DUNGEON)
}

fn monster_points(monsters: &MonsterSetup) -> u64 {
    // A monster is made up to half as strong again as its species.
    let by_species = monsters.kind.options().iter().map(|kind| u32::from(kind.level) * 3 / 2).max();
    let level = monsters.level.map(|level| level.most).or(by_species).unwrap_or(0);
    let level = u64::from(level.min(u8::MAX.into()));
    // Experience grows with the square of the level. The rest is for attacks, armor and speed.
    let experience = level * level + 20 * level + 50;
    let carried = monsters.inventory.iter().map(|stock| gold(&stock.item, stock.count));
    let each = POINTS_PER_EXPERIENCE * experience + carried.sum::<u64>();
    each.saturating_mul(monsters.count.most.into())
}

fn gold(item: &OneOf<ItemPhrase>, count: Option<Span>) -> u64 {
    let piles = item.options().iter().filter(|phrase| phrase.kind == ItemKind::GoldPiece);
    piles.map(|pile| count.map_or(pile.count, |count| count.most)).max().unwrap_or(0).into()
}

fn turns(scenario: &Scenario) -> u64 {
    let steps = u64::from(scenario.max_steps);
    if scenario.from.is_some() {
        return steps.max(WHOLE_DUNGEON);
    }
    let to_survive = match scenario.goal() {
        Some(Goal::Survive { turns }) => Some(turns),
        _ => None,
    };
    match to_survive.into_iter().chain(scenario.horizon).min() {
        // The game begins on turn 1.
        Some(turns) => u64::from(turns) + 1,
        None => (steps * TURNS_PER_STEP).min(WHOLE_DUNGEON).max(steps),
    }
}
