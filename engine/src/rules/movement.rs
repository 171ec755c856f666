//! The hero's steps, travel and teleportation.

use quaff_catalog::{Flag, Skill, Terrain, Trait};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{Attitude, Condition, Deed, Dir, Failure, Notice, Pos};

use crate::Game;
use crate::knowledge::Knowledge;
use crate::legality::Route;
use crate::turn::Time;

/// Each try at leaving a monster's grip works one time in this many.
const GRIP_ODDS: i32 = 10;

impl Game {
    /// The direction that a confused or stunned hero really takes.
    pub(crate) fn actual_direction(&mut self, meant: Dir) -> Dir {
        if self.hero.is_swallowed()
            && let Some(dir) =
                self.engulfer().and_then(|who| self.hero.pos.line_to(self.level.monsters[who].pos))
        {
            return dir;
        }
        let running = self.hero.running_timers();
        let astray = running.contains(Condition::Stunned)
            || (running.contains(Condition::Confused) && self.rng.one_in(5));
        if astray { self.rng.direction() } else { meant }
    }

    pub(crate) fn walk(&mut self, meant: Dir) -> Time {
        let dir = self.actual_direction(meant);
        let (from, to) = (self.hero.pos, self.hero.pos.step(dir));
        if self.rules.dungeon.is_full()
            && let Some(time) = self.hindrance(dir)
        {
            return time;
        }
        let other = self.level.monster_at(to);
        if let Some(who) = other
            && self.level.monsters[who].attitude != Attitude::Tame
        {
            return self.strike(who);
        }
        if self.struggle(dir) {
            return Time::Spent;
        }
        if self.loses_footing() {
            return Time::Spent;
        }
        let is_shoved = !self.hero_can_step(dir)
            && self.level.at(to) == Terrain::Boulder
            && other.is_none()
            && !self.level.ground.cuts_door(from, dir)
            && self.push_boulder(to, dir);
        if !is_shoved && !self.hero_can_step(dir) {
            self.learn_terrain(to);
            let can_open = self.hero.form.is_none() || self.hero.form_has(Flag::UsesItems);
            if self.level.at(to) == Terrain::ClosedDoor && !dir.is_diagonal() && can_open {
                return self.open_door(to);
            }
            return self.fail(Failure::Blocked);
        }
        if let Some(pet) = other {
            if !self.level.at(from).is_land() {
                return self.fail(Failure::Blocked);
            }
            self.witness(pet, Deed::SwappedPlaces);
            self.level.move_monster(pet, from);
        }
        self.hero.moved = true;
        self.drag_ball();
        self.scuff_by_stepping(from);
        self.place_hero(to);
        self.scuff_by_stepping(to);
        if let Some(pet) = other.filter(|_| self.rules.monsters.is_full()) {
            self.monster_arrives(pet);
        }
        if self.hero.steed.is_some() && self.turn.is_multiple_of(10) {
            self.practice(Skill::Riding);
        }
        self.reach_trap_aloft();
        self.arrive();
        Time::Spent
    }

    /// A hero on foot may tumble on the Plane of Air, or slip on ice. Returns whether the move is lost.
    #[inline]
    fn loses_footing(&mut self) -> bool {
        let (notice, odds) = match self.level.at(self.hero.pos) {
            _ if self.level.kind == LevelKind::Air => (Notice::Tumbled, 3),
            Terrain::Ice => (Notice::Slipped, 1),
            _ => return false,
        };
        let lost = !self.hero.is_airborne() && self.rng.chance(odds, 4);
        if lost {
            self.notice(notice);
        }
        lost
    }

    pub(crate) fn hero_can_step(&self, dir: Dir) -> bool {
        let (from, ground) = (self.hero.pos, &self.level.ground);
        if self.hero.form_has(Flag::PassesWalls) {
            return from.step(dir).on_map();
        }
        ground.at(from.step(dir)).passable && !ground.cuts_door(from, dir)
    }

    /// Returns whether the move went into pulling at a grip or a trap.
    fn struggle(&mut self, dir: Dir) -> bool {
        if self.hero.held_by.is_some() {
            if !self.loosens_grip() {
                self.notice(Notice::Struggled);
                return true;
            }
            self.hero.held_by = None;
        }
        self.pull_free(dir)
    }

    fn loosens_grip(&mut self) -> bool {
        if !self.rules.monsters.is_full() {
            return self.rng.one_in(GRIP_ODDS);
        }
        let holder = self.hero.held_by.and_then(|serial| self.level.with_serial(serial));
        self.rng.chance(
            3,
            if holder.is_some_and(|who| self.level.monsters[who].is_helpless()) { 8 } else { 40 },
        )
    }

    /// Puts the hero on a square, free of whatever held the hero on the last.
    pub(crate) fn place_hero(&mut self, pos: Pos) {
        (self.hero.pos, self.hero.entrapment, self.hero.held_by) = (pos, None, None);
        self.knowledge.sight_is_stale = true;
        if self.hero.is(Condition::Blind) || self.hero.is(Condition::Hallucinating) {
            self.level.stale.insert(pos);
        }
        self.look();
    }

    /// What follows from having come to a square.
    pub(crate) fn arrive(&mut self) {
        if self.rules.dungeon.is_full() {
            self.take_in_square();
        }
        let was_aloft = self.hero.aloft;
        self.update_levitation();
        if !was_aloft || self.hero.aloft {
            self.touch_ground();
        }
    }

    pub(crate) fn travel(&mut self, end: Pos) -> Time {
        const LONGEST_JOURNEY: u32 = 1000;
        let (mut route, mut detour) = (Route::to(end), Route::to(end));
        self.repeat(LONGEST_JOURNEY, |game| {
            let Knowledge { view, walkable, .. } = &game.knowledge;
            let easy =
                game.easy_squares().and_then(|easy| detour.next_move(game.hero.pos, view, &easy));
            let Some(dir) = easy.or_else(|| route.next_move(game.hero.pos, view, walkable)) else {
                return Time::Free;
            };
            let (level, next) = (game.level.id, game.hero.pos.step(dir));
            // The route knows monsters only as they stood when the journey began.
            if let Some(who) = game.level.monster_at(next)
                && game.level.monsters[who].attitude != Attitude::Tame
                && game.perceives(who)
            {
                return Time::Free;
            }
            let through_door = game.level.at(next) == Terrain::ClosedDoor;
            let time = game.walk(dir);
            let on_course = game.level.id == level && (game.hero.pos == next || through_door);
            game.knowledge.alarmed |= !on_course;
            time
        })
    }

    /// A hero with control chooses to stay.
    pub(crate) fn teleport_at_random(&mut self) {
        if self.hero.has(Trait::Teleportation) && self.world.teleport && self.rng.one_in(85) {
            if self.hero.has(Trait::TeleportControl) {
                self.notice(Notice::HeldStill);
            } else {
                self.teleport_hero(None);
            }
        }
    }

    /// With control, to the square `wanted` if it is free. Returns whether the hero went.
    pub(super) fn teleport_hero(&mut self, wanted: Option<Pos>) -> bool {
        let vacant = self.level.vacant(self.hero.pos);
        let chosen =
            wanted.filter(|&pos| self.hero.has(Trait::TeleportControl) && vacant.contains(pos));
        let to =
            self.world.teleport.then(|| chosen.or_else(|| self.rng.pick_square(&vacant))).flatten();
        let Some(pos) = to else {
            self.notice(Notice::NothingHappens);
            return false;
        };
        self.notice(Notice::Teleported);
        self.level.trail.clear();
        self.knowledge.alarmed = true;
        self.place_hero(pos);
        self.arrive();
        true
    }

    /// To any other level, down to three below this one. Returns whether the hero went.
    pub(super) fn teleport_hero_off_level(&mut self) -> bool {
        let here = self.level.id;
        let in_reach = (1..=here.depth + 3).filter_map(|depth| here.at_depth(depth));
        let others = in_reach.filter(|&level| level != here);
        let to = if self.dungeon.plan.is_some() {
            self.random_other_level()
        } else {
            self.rng.pick(others).filter(|_| self.world.teleport)
        };
        match to {
            Some(level) => self.send_hero_to(level),
            None => self.notice(Notice::NothingHappens),
        }
        to.is_some()
    }
}
