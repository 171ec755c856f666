//! Where a monster steps. It finds no paths: it heads straight for the hero, or follows the trail.

use quaff_catalog::{Feature, Flag, ItemKind, MonsterKind, Terrain};
use quaff_protocol::MonsterCondition::{Blind, Confused, Fleeing, Trapped};
use quaff_protocol::{Attitude, Notice, Pos};

use super::Step;
use super::ways::{SCAN, bit_toward};
use crate::Game;
use crate::state::{Disguise, Fixture, Item, Monster, MonsterIndex, Secret, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Toward(Pos),
    AwayFrom(Pos),
    Anywhere,
}

impl Monster {
    /// Whether it covets the hero's treasures, and so does not walk.
    #[inline]
    fn only_warps(&self) -> bool {
        let covets = [Feature::CovetsAmulet, Feature::CovetsBook, Feature::CovetsQuestArtifact];
        self.kind.has(Flag::Unique)
            && self.attitude == Attitude::Hostile
            && covets.into_iter().any(|it| self.kind.has_feature(it))
    }
}

impl Game {
    #[inline]
    pub(super) fn take_step(&mut self, who: MonsterIndex, is_scared: bool) -> Step {
        let monster = &self.level.monsters[who];
        if monster.is(Trapped) {
            if !self.rng.one_in(40) {
                return Step::Stayed;
            }
            self.level.monsters[who].cure(Trapped);
        }
        let monster = &self.level.monsters[who];
        let (from, kind) = (monster.pos, monster.kind);
        let holds_hero = self.hero.held_by == Some(monster.serial);
        let is_covered = || self.level.pile(from).next().is_some();
        if holds_hero
            || monster.only_warps()
            || (kind.has_feature(Feature::HidesUnderObjects)
                && is_covered()
                && self.rng.chance(9, 10))
        {
            return Step::Stayed;
        }
        let attitude = monster.attitude;
        if attitude == Attitude::Tame {
            return self.pet_steps(who);
        }
        if attitude == Attitude::Peaceful
            && let Some(step) = self.keep_post(who)
        {
            return step;
        }
        let mut heading = self.heading(who);
        if let Some(prize) = self.coveted_square(who, heading) {
            if prize == from {
                self.gather(who);
                return Step::Spent;
            }
            heading = if heading == Heading::Anywhere { heading } else { Heading::Toward(prize) };
        }
        let monster = &self.level.monsters[who];
        let (guess, hero) = (monster.mind.guess.pos(), self.hero.pos);
        let mut ways = self.passable_ways(who) & !self.shunned_ways(who);
        if !monster.is(Confused) {
            ways &= !self.level.occupied().around(from);
        }
        if is_scared || monster.attitude != Attitude::Hostile {
            ways &= !bit_toward(from, hero) & !bit_toward(from, guess);
        }
        let Some(to) = self.choose_way(who, ways, heading) else { return Step::Stayed };
        if to == hero || to == guess {
            self.level.monsters[who].mind.guess = Spot::of(to);
            return Step::Stayed;
        }
        if let Some(other) = self.level.monster_at(to) {
            self.duel(who, other);
            return Step::Spent;
        }
        self.enter(who, to)
    }

    #[inline]
    fn heading(&mut self, who: MonsterIndex) -> Heading {
        let monster = &self.level.monsters[who];
        let (from, kind, guess) = (monster.pos, monster.kind, monster.mind.guess.pos());
        let is_erratic = matches!(kind.symbol, 'B' | 'y') || kind == MonsterKind::Stalker;
        if monster.attitude == Attitude::Peaceful || monster.is(Confused) || monster.is(Blind) {
            return Heading::Anywhere;
        }
        let lit = &self.level.ground.lit;
        let should_see = from.distance_squared(guess) <= 36
            && self.knowledge.line_of_sight.contains(from)
            && (lit.contains(guess) || !lit.contains(from));
        if (should_see && !self.can_make_out_hero(who) && self.rng.chance(10, 11))
            || (is_erratic && self.rng.one_in(3))
        {
            return Heading::Anywhere;
        }
        let follows_trail = !should_see && !kind.has(Flag::Eyeless);
        let goal = follows_trail.then(|| self.level.scent_near(from)).flatten().unwrap_or(guess);
        let is_richer = || self.gold_of(who) > self.hero.gold;
        if monster.is(Fleeing) && from.distance(guess) == 4 {
            Heading::Toward(guess)
        } else if monster.is(Fleeing) || (kind.symbol == 'l' && is_richer()) {
            Heading::AwayFrom(goal)
        } else {
            Heading::Toward(goal)
        }
    }

    /// It mostly passes over the squares that it has just come from.
    #[inline]
    pub(super) fn choose_way(
        &mut self,
        who: MonsterIndex,
        ways: u8,
        heading: Heading,
    ) -> Option<Pos> {
        let monster = &self.level.monsters[who];
        let (from, count) = (monster.pos, ways.count_ones() as i32);
        let mut options =
            SCAN.into_iter().filter(|dir| ways & dir.bit() != 0).map(|dir| from.step(dir));
        let (Heading::Toward(goal) | Heading::AwayFrom(goal)) = heading else {
            return options.nth(self.rng.below(count) as usize);
        };
        let recent = &monster.mind.recent[..(count - 1).clamp(0, 4) as usize];
        let mut best: Option<(i32, Pos)> = None;
        for pos in options {
            let distance = pos.distance_squared(goal);
            let is_better = best
                .is_none_or(|(least, _)| (distance < least) == (heading == Heading::Toward(goal)));
            if is_better {
                let age = recent.iter().position(|&spot| spot == Spot::of(pos));
                if age.is_none_or(|age| self.rng.one_in(4 * (count - age as i32))) {
                    best = Some((distance, pos));
                }
            }
        }
        best.map(|(_, pos)| pos)
    }

    /// Goes to a free neighboring square, through whatever door or rock is there.
    #[inline]
    pub(super) fn enter(&mut self, who: MonsterIndex, to: Pos) -> Step {
        if !self.level.monsters[who].can_stand_on(self.level.at(to)) && !self.clear_way(who, to) {
            return Step::Spent;
        }
        let has_leisure = self.level.monsters[who].minds_items()
            && self.level.pile(to).next().is_some()
            && !self.is_charging(who);
        let monster = &mut self.level.monsters[who];
        let [first, second, third, _] = monster.mind.recent;
        monster.mind.recent = [Spot::of(monster.pos), first, second, third];
        self.level.move_monster(who, to);
        self.monster_arrives(who);
        let monster = &self.level.monsters[who];
        if monster.gone {
            return Step::Spent;
        }
        if monster.attitude != Attitude::Tame && monster.pos == to && has_leisure {
            self.gather(who);
        }
        let monster = &self.level.monsters[who];
        if monster.kind.has_feature(Feature::HidesUnderObjects)
            && monster.attitude != Attitude::Tame
            && self.level.pile(monster.pos).next().is_some()
            && self.rng.chance(4, 5)
        {
            self.level.monsters[who].mind.disguise = Some(Disguise::Hidden);
        }
        Step::Moved
    }

    /// Returns whether it can go in at once.
    fn clear_way(&mut self, who: MonsterIndex, to: Pos) -> bool {
        let monster = self.level.monsters[who];
        let is_door = self.level.at(to) == Terrain::ClosedDoor;
        let is_locked = self.level.ground.secret(to) == Some(Secret::Locked);
        if is_door
            && monster.has_hands()
            && !(is_locked && monster.kind.has_feature(Feature::Tunnels))
        {
            let is_wrecked = self.level.has_fixture(to, Fixture::TrappedDoor)
                || (is_locked && monster.kind.has_feature(Feature::Giant));
            if self.sees_square(to) {
                self.notice(if is_wrecked { Notice::DoorBroken } else { Notice::DoorOpened });
            }
            self.reshape(to, if is_wrecked { Terrain::Doorway } else { Terrain::OpenDoor }, None);
            return true;
        }
        if monster.kind.has_feature(Feature::NeedsPick)
            && self.pick_of(who).is_some_and(|pick| self.take_up(who, pick))
        {
            return false;
        }
        let was_rock = self.level.at(to) == Terrain::Rock;
        let is_dug = self.dig(to);
        // A boulder here would bury the digger, so only rocks fall.
        if was_rock && self.rng.chance(3, 12) {
            self.level.put_object(to, Item::new(ItemKind::Rock, self.rng.between(6, 11) as u32));
        }
        is_dug
    }

    /// A covetous one turns up at the hero's side, even in flight. That is no step, so it may strike.
    pub(super) fn close_in(&mut self, who: MonsterIndex) {
        let (monster, hero) = (self.level.monsters[who], self.hero.pos);
        let is_free = self.hero.held_by != Some(monster.serial);
        let spot = (monster.only_warps() && is_free && self.rng.one_in(5))
            .then(|| self.level.vacancy_near(hero, hero, &mut self.rng));
        let Some(pos) = spot.flatten() else { return };
        self.level.move_monster(who, pos);
        self.witness(who, quaff_protocol::Deed::Appeared);
    }
}
