//! Time: who acts when, and what the change of a turn brings.

use quaff_catalog::{Flag, Trait};
use quaff_protocol::Outcome;

use crate::Game;
use crate::state::ACTION_COST;

/// A game that gets this far is truncated, so that no counter can overflow.
const LAST_TURN: u32 = 1_000_000_000;

/// Whether an action used up the hero's move.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(crate) enum Time {
    Spent,
    /// It took no time, or has already seen to the time that it took.
    Free,
}

impl Game {
    /// Takes stock after something has happened.
    pub(crate) fn take_stock(&mut self) {
        if self.rules.items.is_full() {
            self.sink_without_support();
        }
        self.complete_journey();
        self.check_for_robbery();
        if self.rules.items.is_full() {
            self.feel_gear();
        }
        self.crash_on_sink();
        self.announce_changes();
        self.look();
        self.check_goal();
    }

    /// Spends the hero's action, and runs the world until the hero can act again.
    pub(crate) fn pass_time(&mut self) {
        self.take_stock();
        while !self.is_over() {
            self.hero.points -= ACTION_COST;
            self.run_until_hero_has_points();
            self.hero.moved = false;
            if self.hero.helpless.is_none() {
                break;
            }
        }
        self.take_stock();
    }

    /// Does something up to `count` times, stopping when the hero is disturbed.
    pub(crate) fn repeat(&mut self, count: u32, mut once: impl FnMut(&mut Self) -> Time) -> Time {
        for left in (0..count).rev() {
            if once(self) == Time::Free {
                break;
            }
            self.hero.busy = left > 0;
            self.pass_time();
            if left == 0 || self.is_over() || self.is_disturbed() {
                break;
            }
        }
        self.hero.busy = false;
        Time::Free
    }

    /// Spends actions on a task. Returns whether the hero got through them undisturbed.
    pub(crate) fn work_for(&mut self, actions: i32) -> bool {
        (0..actions).all(|_| {
            self.pass_time();
            !self.is_over() && !self.is_disturbed()
        })
    }

    fn run_until_hero_has_points(&mut self) {
        loop {
            let monsters_have_points = self.monster_pass();
            if self.hero.points < ACTION_COST && !monsters_have_points && !self.is_over() {
                self.change_turn();
            }
            if self.hero.points >= ACTION_COST || self.is_over() {
                return;
            }
        }
    }

    /// Every monster with the points for it acts once, newest first.
    fn monster_pass(&mut self) -> bool {
        let mut points_left = false;
        let level = self.level.id;
        for who in (0..self.level.monsters.len()).rev() {
            let monster = &mut self.level.monsters[who];
            if monster.gone || monster.points < ACTION_COST {
                continue;
            }
            monster.points -= ACTION_COST;
            points_left |= monster.points >= ACTION_COST;
            self.monster_acts(who);
            self.complete_journey();
            // A theft of levitation gear can drop the hero through a trap door.
            if self.is_over() || self.level.id != level {
                return false;
            }
        }
        points_left
    }

    fn change_turn(&mut self) {
        self.level.drop_departed();
        self.tend_monsters();
        if self.rules.monsters.is_full() {
            self.tend_minds();
        }
        self.spawn_at_random();
        self.hero.points += self.hero_points();
        self.turn += 1;
        self.time_out_luck();
        if !self.hero.invulnerable {
            self.tick_conditions();
        }
        if self.is_over() {
            return;
        }
        self.hero.faith.timeout = (self.hero.faith.timeout - 1).max(0);
        self.regenerate_hp();
        self.exert_by_moving();
        self.regenerate_energy();
        if !self.hero.invulnerable {
            self.teleport_at_random();
            self.polymorph_at_random();
            if self.rules.hero.is_full() {
                self.tick_afflictions();
            }
        }
        self.search_automatically();
        self.digest();
        self.train_attributes();
        self.wear_engraving();
        self.rot_corpses();
        self.tick_helplessness();
        self.complete_journey();
        self.check_goal();
        if self.turn >= LAST_TURN {
            self.end(Outcome::truncated(LAST_TURN, "turns"));
        }
    }

    /// Regeneration, timers and movement points.
    fn tend_monsters(&mut self) {
        let healing_turn = self.turn.is_multiple_of(20);
        for monster in &mut self.level.monsters {
            if self.world.regeneration && (healing_turn || monster.kind.has(Flag::Regenerates)) {
                monster.hp.heal(1);
            }
            monster.tick_timers();
            monster.points += monster.roll_points(&mut self.rng);
        }
    }

    /// The hero's movement points for one turn. Speed may add an action, and a load takes a share.
    fn hero_points(&mut self) -> i32 {
        const EIGHTHS_LOST: [i32; 6] = [0, 2, 4, 6, 7, 0];
        let hero = &self.hero;
        let points = match &hero.steed {
            Some(steed) if hero.moved => steed.monster.roll_points(&mut self.rng),
            _ => {
                let burst = if hero.is_very_fast() {
                    self.rng.chance(2, 3)
                } else {
                    hero.has(Trait::Fast) && self.rng.one_in(3)
                };
                let speed = hero.form.map_or(ACTION_COST, |form| form.kind.speed.into());
                speed + i32::from(burst) * ACTION_COST
            }
        };
        points - points * EIGHTHS_LOST[hero.encumbrance() as usize] / 8
    }
}
