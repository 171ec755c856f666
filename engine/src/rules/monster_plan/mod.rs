//! What a monster decides to do with its action. `monster_turn.rs` then does it.

mod defense;
mod offense;
mod steps;

use quaff_catalog::{Flag, Trait};
use quaff_protocol::MonsterCondition::{Blind, Confused, Fleeing, Stunned};
use quaff_protocol::scenario::World;
use quaff_protocol::{Attitude, Dir, Pos, Squares};

use crate::Game;
use crate::level_id::LevelId;
use crate::rng::Stream;
use crate::state::{Hero, Level, Monster, MonsterIndex};

/// A ring's strength when a monster rolls to resist it.
const RING_POWER: i32 = 5;

/// One action of a monster. An `item` is a position in the level's list of carried items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plan {
    Stay,
    /// Goes to an adjacent square, or opens the door there.
    Step {
        to: Pos,
        may_then_throw: bool,
    },
    AttackHero,
    AttackMonster(MonsterIndex),
    /// Takes fright at the word under the hero, and then steps away.
    FleeElbereth,
    /// Takes the stairs, or jumps down a shaft.
    LeaveFor(LevelId),
    JumpOnTeleportTrap,
    Quaff {
        item: usize,
    },
    DigDown {
        item: usize,
    },
    Teleport {
        item: usize,
    },
    Summon {
        item: usize,
    },
    Zap {
        item: usize,
        dir: Dir,
    },
    Throw {
        item: usize,
        dir: Dir,
    },
}

/// What one monster goes by when it decides. It can roll dice, and can change nothing else.
pub(super) struct Planner<'a> {
    who: MonsterIndex,
    monster: &'a Monster,
    level: &'a Level,
    hero: &'a Hero,
    /// The squares that are in line of sight of the hero.
    line_of_sight: &'a Squares,
    world: World,
    rng: &'a mut Stream,
}

impl Game {
    #[inline]
    pub(super) fn planner(&mut self, who: MonsterIndex) -> Planner<'_> {
        Planner {
            who,
            monster: &self.level.monsters[who],
            level: &self.level,
            hero: &self.hero,
            line_of_sight: &self.knowledge.line_of_sight,
            world: self.world,
            rng: &mut self.rng,
        }
    }
}

impl Planner<'_> {
    /// The first of these that applies: save itself, fight a neighbor, flee from Elbereth, use an
    /// item against the hero, move, or strike the hero.
    #[inline]
    pub(super) fn decide(&mut self) -> Plan {
        if let Some(plan) = self.defense() {
            return plan;
        }
        let in_conflict = self.hero.has(Trait::Conflict) && self.succumbs_to_conflict();
        let attitude = self.monster.attitude;
        if (in_conflict || attitude == Attitude::Tame)
            && let Some(foe) = self.adjacent_foe(in_conflict)
        {
            return Plan::AttackMonster(foe);
        }
        let adjacent = self.monster.pos.distance(self.hero.pos) == 1;
        if adjacent && self.monster.is_scared_by(self.level.engraving_at(self.hero.pos)) {
            return Plan::FleeElbereth;
        }
        let hostile = (attitude == Attitude::Hostile || in_conflict) && !self.hero.invulnerable;
        if hostile && let Some(plan) = self.item_against_hero() {
            return plan;
        }
        let can_strike = hostile && adjacent;
        if (!can_strike || self.is_restless())
            && let Some(to) = self.next_step()
        {
            return Plan::Step { to, may_then_throw: hostile };
        }
        if can_strike { Plan::AttackHero } else { Plan::Stay }
    }

    /// Whether it is in the hero's line of sight, and within a squared distance.
    fn is_within_sight(&self, reach: i32) -> bool {
        let pos = self.monster.pos;
        pos.distance_squared(self.hero.pos) <= reach && self.line_of_sight.contains(pos)
    }

    pub(super) fn succumbs_to_conflict(&mut self) -> bool {
        !self.monster.is(Blind)
            && self.is_within_sight(64)
            && !self.monster.resists(RING_POWER, self.rng)
    }

    /// The neighbor that conflict sets it on, if any.
    pub(super) fn foe_in_conflict(&mut self) -> Option<MonsterIndex> {
        self.succumbs_to_conflict().then(|| self.adjacent_foe(true)).flatten()
    }

    /// A random neighbor to attack: `anyone` under conflict, and otherwise a hostile one.
    fn adjacent_foe(&mut self, anyone: bool) -> Option<MonsterIndex> {
        let level = self.level;
        let near = self.monster.pos.neighbors().filter_map(|pos| level.monster_at(pos));
        let foes =
            near.filter(|&other| anyone || level.monsters[other].attitude == Attitude::Hostile);
        self.rng.pick(foes).filter(|_| self.monster.kind.active_attacks().next().is_some())
    }

    /// Whether it tries to move although it could attack.
    fn is_restless(&mut self) -> bool {
        let monster = self.monster;
        monster.is(Fleeing)
            || monster.is(Confused)
            || monster.is(Stunned)
            || (monster.kind.has(Flag::Wanders) && self.rng.one_in(4))
    }
}
