//! A monster's action in the full game.

mod arms;
mod goods;
mod keepers;
mod pet_needs;
mod pets;
mod senses;
mod shapes;
mod shooting;
mod spells;
mod steps;
mod ways;

use quaff_catalog::{Feature, Flag, MonsterKind, Trait};
use quaff_protocol::MonsterCondition::{Blind, Confused, Fleeing, Immobile, Invisible, Stunned};
use quaff_protocol::{Attitude, Deed};

pub(super) use goods::weight_of;
pub(super) use keepers::is_of_the_watch;
pub(super) use shapes::animal_form;
pub(super) use shooting::are_racial;

use crate::Game;
use crate::state::{Monster, MonsterIndex, Spot};

/// The turns for which the hero's trail lasts.
const TRAIL_LENGTH: usize = 50;

/// What came of an attempt to step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Stayed,
    Moved,
    /// The action went into something else, such as a fight or a change of tools.
    Spent,
}

impl Monster {
    /// Neither an animal nor mindless.
    #[inline]
    pub(crate) fn is_smart(&self) -> bool {
        !self.kind.has(Flag::Animal) && !self.kind.has(Flag::Mindless)
    }

    #[inline]
    pub(crate) fn has_hands(&self) -> bool {
        !self.kind.has_feature(Feature::NoHands) && !self.kind.has_feature(Feature::NoLimbs)
    }

    /// Whether it could strike where it takes the hero to be.
    #[inline]
    pub(crate) fn is_beside_guess(&self) -> bool {
        let reach = if self.kind.has_feature(Feature::NoDiagonals) { 1 } else { 2 };
        self.pos.distance_squared(self.mind.guess.pos()) <= reach
    }
}

impl Game {
    pub(super) fn monster_thinks(&mut self, who: MonsterIndex) {
        let monster = &self.level.monsters[who];
        if monster.is(Immobile) || (monster.kind.has_feature(Feature::Hides) && self.lurks(who)) {
            return;
        }
        let monster = &self.level.monsters[who];
        if !monster.conditions.is_empty() && (!self.shake_off_conditions(who) || self.bolts(who)) {
            return;
        }
        if !self.level.engravings.is_empty() {
            self.scuff(self.level.monsters[who].pos, 1);
        }
        if self.level.monsters[who].kind.has(Flag::Unique) {
            self.close_in(who);
        }
        self.locate_hero(who);
        let monster = &self.level.monsters[who];
        let reach = monster.pos.distance_squared(monster.mind.guess.pos());
        if reach > 64 {
            self.take_step(who, false);
            self.follow_up(who);
        } else if !self.prepares(who, reach) {
            self.step_or_strike(who, reach);
        }
    }

    /// A fleeing teleporter may be gone at once.
    fn bolts(&mut self, who: MonsterIndex) -> bool {
        let monster = &self.level.monsters[who];
        monster.is(Fleeing)
            && monster.kind.has(Flag::Teleports)
            && self.rng.one_in(40)
            && self.teleport_monster(who)
    }

    /// What comes before moving or striking. Returns whether it took the action.
    fn prepares(&mut self, who: MonsterIndex, reach: i32) -> bool {
        let monster = self.level.monsters[who];
        if monster.kind == MonsterKind::Shrieker && reach <= 2 {
            self.shriek(who);
        }
        if self.hero.has(Trait::Conflict)
            && let Some(foe) = self.planner(who).foe_in_conflict()
        {
            self.duel(who, foe);
            return true;
        }
        if let Some(plan) = self.planner(who).defense() {
            self.carry_out(who, plan);
            return true;
        }
        monster.has_items
            && monster.is_smart()
            && ((reach <= 36 && self.use_miscellany(who))
                || (reach <= 8
                    && monster.attitude == Attitude::Hostile
                    && self.wield_for_melee(who)))
    }

    fn step_or_strike(&mut self, who: MonsterIndex, reach: i32) {
        let is_near = self.level.monsters[who].is_beside_guess();
        let is_scared = is_near && self.takes_fright(who);
        let in_conflict =
            self.hero.has(Trait::Conflict) && self.planner(who).succumbs_to_conflict();
        let monster = self.level.monsters[who];
        let is_hostile = monster.attitude == Attitude::Hostile || in_conflict;
        if !is_near || !is_hostile || is_scared || self.is_restless(&monster) {
            if reach <= 49 && is_hostile && self.casts_on_itself(who) {
                return;
            }
            match self.take_step(who, is_scared) {
                Step::Spent => return,
                Step::Moved => return self.follow_up(who),
                Step::Stayed => {}
            }
        }
        if is_hostile && !is_scared {
            self.assail_hero(who);
        }
    }

    /// After a step it cannot strike, but may use what works from afar.
    #[inline]
    fn follow_up(&mut self, who: MonsterIndex) {
        let monster = &self.level.monsters[who];
        let reach = monster.pos.distance_squared(monster.mind.guess.pos());
        if (3..=64).contains(&reach)
            && monster.attitude == Attitude::Hostile
            && !monster.gone
            && !monster.is_helpless()
        {
            self.assail_hero(who);
        }
    }

    /// Whether it tries to step although it could strike.
    fn is_restless(&mut self, monster: &Monster) -> bool {
        [Fleeing, Confused, Stunned].into_iter().any(|state| monster.is(state))
            || (monster.kind.has(Flag::Wanders) && self.rng.one_in(4))
            || (monster.is(Invisible) && self.rng.one_in(3))
            || (monster.is(Blind) && self.rng.one_in(4))
    }

    /// It wakes the level, and now and then something answers.
    fn shriek(&mut self, who: MonsterIndex) {
        self.suffer_deed(who, Deed::Cried);
        self.make_noise(self.hero.pos, i32::MAX);
        if self.rng.one_in(10)
            && let Some(pos) = self.rng.pick_square(&self.level.vacant(self.hero.pos))
        {
            if self.rng.one_in(13) {
                self.spawner().spawn(MonsterKind::PurpleWorm, pos);
            } else {
                self.spawner().spawn_wanderer(pos);
            }
        }
    }

    /// What a turn brings to the monsters, and to the trail that they follow.
    pub(crate) fn tend_minds(&mut self) {
        let trail = &mut self.level.trail;
        if trail.len() >= TRAIL_LENGTH {
            trail.remove(0);
        }
        trail.reserve(TRAIL_LENGTH.saturating_sub(trail.len()));
        trail.push(Spot::of(self.hero.pos));
        for who in 0..self.level.monsters.len() {
            let monster = &mut self.level.monsters[who];
            monster.mind.is_known_frozen &= monster.is(Immobile);
            (monster.mind.rest, monster.mind.has_fought) =
                (monster.mind.rest.saturating_sub(1), false);
            if monster.mind.true_form.is_some() || monster.kind.has_feature(Feature::Lycanthrope) {
                self.change_with_time(who);
            }
        }
    }
}
