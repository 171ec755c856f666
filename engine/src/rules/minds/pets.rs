//! Where a pet goes, and whom it fights.

use quaff_catalog::{AttackEffect, AttackMethod, Feature, Terrain, Trait};
use quaff_protocol::MonsterCondition::{Confused, Fleeing};
use quaff_protocol::{Attitude, Pos, Squares};

use super::Step;
use super::pet_needs::Appeal;
use super::steps::Heading;
use super::ways::{SCAN, bit_toward};
use crate::Game;
use crate::perception::line_of_sight;
use crate::state::{Level, MonsterIndex, Spot};

impl Level {
    /// Whether there is a way on which every step leads nearer.
    fn is_within_easy_reach(&self, from: Pos, to: Pos, tried: &mut Squares) -> bool {
        tried.insert(from);
        let left = from.distance_squared(to);
        let leads_on = |pos: Pos| {
            pos.distance_squared(to) < left
                && self.at(pos).is_land()
                && !tried.contains(pos)
                && self.is_within_easy_reach(pos, to, tried)
        };
        from == to || from.neighbors().any(leads_on)
    }

    fn has_cursed_item(&self, pos: Pos) -> bool {
        self.pile(pos).any(|(_, item)| item.is_cursed())
    }
}

impl Game {
    pub(super) fn pet_steps(&mut self, who: MonsterIndex) -> Step {
        if self.tend_appetite(who) || self.mind_own_square(who) {
            return Step::Spent;
        }
        let heading = self.pet_heading(who);
        let pet = self.level.monsters[who];
        let from = pet.pos;
        let ways = self.passable_ways(who) & !bit_toward(from, self.hero.pos);
        let (mut cursed, mut tasty) = (0, 0);
        for (pos, item) in self.level.objects.iter().filter(|(pos, _)| pos.distance(from) == 1) {
            let is_eaten = |appeal| appeal <= Appeal::Meal || self.turn >= pet.mind.fed_until;
            if item.is_cursed() {
                cursed |= bit_toward(from, *pos);
            } else if pet.appeal_of(item, self.turn).is_some_and(is_eaten) {
                tasty |= bit_toward(from, *pos);
            }
        }
        let clean = (ways & !cursed & !self.level.occupied().around(from)).count_ones() as i32;
        let measure = |pos: Pos| match heading {
            Heading::Toward(goal) => pos.distance_squared(goal),
            Heading::AwayFrom(goal) => -pos.distance_squared(goal),
            Heading::Anywhere => 0,
        };
        let (mut chosen, mut least, mut ties) = (None, measure(from), 0);
        for dir in SCAN.into_iter().filter(|dir| ways & dir.bit() != 0) {
            let pos = from.step(dir);
            if let Some(foe) = self.level.monster_at(pos) {
                if self.dares_attack(who, foe) {
                    self.duel(who, foe);
                    return Step::Spent;
                }
                continue;
            }
            if self.observation().trap_at(pos).is_some() && self.rng.chance(39, 40) {
                continue;
            }
            if tasty & dir.bit() != 0 {
                return self.step_to_meal(who, pos);
            }
            if (cursed & dir.bit() != 0 && clean > 0 && !self.rng.one_in(13 * clean))
                || self.avoids_retracing(who, pos, clean)
            {
                continue;
            }
            let is_taken = match measure(pos) - least {
                0 => {
                    ties += 1;
                    self.rng.one_in(ties)
                }
                ..0 => {
                    ties = 1;
                    true
                }
                _ if chosen.is_none() => self.rng.chance(7, 18),
                _ => self.rng.one_in(12),
            };
            if is_taken {
                (chosen, least) = (Some(pos), measure(pos));
            }
        }
        chosen.map_or(Step::Stayed, |to| self.enter(who, to))
    }

    /// Far from the hero, it mostly keeps off the squares that it has just come from.
    fn avoids_retracing(&mut self, who: MonsterIndex, pos: Pos, choices: i32) -> bool {
        let pet = &self.level.monsters[who];
        let recent = &pet.mind.recent[..(choices - 1).clamp(0, 4) as usize];
        let age = recent.iter().position(|&spot| spot == Spot::of(pos));
        pet.pos.distance(self.hero.pos) > 5
            && age.is_some_and(|age| !self.rng.one_in(4 * (choices - age as i32)))
    }

    fn step_to_meal(&mut self, who: MonsterIndex, pos: Pos) -> Step {
        self.enter(who, pos);
        let pet = self.level.monsters[who];
        let meal = self.level.pile(pos).rfind(|(_, item)| pet.appeal_of(item, self.turn).is_some());
        if let Some((index, _)) = meal.filter(|_| !pet.gone && pet.pos == pos) {
            let meal = self.level.take_object(index, 1);
            self.feed(who, &meal);
        }
        Step::Spent
    }

    fn dares_attack(&mut self, who: MonsterIndex, foe: MonsterIndex) -> bool {
        let (pet, foe) = (&self.level.monsters[who], &self.level.monsters[foe]);
        let risk = foe
            .kind
            .attacks
            .iter()
            .find(|it| matches!(it.method, AttackMethod::Passive | AttackMethod::DeathBurst));
        let worst = risk.map_or(0, |it| {
            let count = if it.dice.count == 0 { foe.kind.level + 1 } else { it.dice.count };
            let hurts = !matches!(it.effect, AttackEffect::Paralyze | AttackEffect::Stun);
            i32::from(hurts) * i32::from(count) * i32::from(it.dice.sides)
        });
        let freezes = risk.is_some_and(|it| it.effect == AttackEffect::Paralyze);
        let petrifies = foe.kind.has_feature(Feature::PetrifiesOnTouch)
            && !pet.kind.resists.contains(Trait::StoningResistance);
        foe.attitude != Attitude::Tame
            && foe.level < pet.level + 2
            && !petrifies
            && worst * (pet.kind.active_attacks().count() as i32) < pet.hp.now
            && (foe.attitude == Attitude::Hostile || 4 * pet.hp.now >= pet.hp.max)
            && (!freezes || self.rng.one_in(10))
    }

    fn pet_heading(&mut self, who: MonsterIndex) -> Heading {
        let (pet, hero) = (self.level.monsters[who], self.hero.pos);
        let (reach, is_carrying) = (pet.pos.distance_squared(hero), self.burden_of(who).is_some());
        let is_in_sight = self.knowledge.line_of_sight.contains(pet.pos);
        if pet.is(Confused) {
            return Heading::Anywhere;
        }
        if let Some(prize) = self.pets_prize(who, is_in_sight && !is_carrying) {
            return Heading::Toward(prize);
        }
        let is_narrow =
            matches!(self.level.at(hero), Terrain::Corridor | Terrain::Doorway | Terrain::OpenDoor);
        let has_treat = || {
            self.hero.pack.iter().any(|(_, it)| pet.appeal_of(it, self.turn) == Some(Appeal::Treat))
        };
        let approaches = reach >= 9
            || (reach > 1
                && (is_narrow
                    || self.rng.one_in(4)
                    || (is_carrying && !self.rng.one_in(pet.mind.fetch.into()))))
            || (!pet.is(Fleeing) && has_treat());
        match approaches {
            true if is_in_sight => Heading::Toward(hero),
            true => Heading::Toward(self.way_to_lost_hero(who)),
            false if pet.is(Fleeing) => Heading::AwayFrom(hero),
            false => Heading::Anywhere,
        }
    }

    /// The best food within five squares if that is worth the trip, or with none there, a thing to fetch.
    fn pets_prize(&mut self, who: MonsterIndex, may_fetch: bool) -> Option<Pos> {
        let (pet, level) = (&self.level.monsters[who], &self.level);
        let is_open = |pos: Pos| {
            !level.has_cursed_item(pos)
                && level.is_within_easy_reach(pet.pos, pos, &mut Squares::EMPTY.clone())
        };
        let (mut food, mut toy): (Option<((Appeal, i32), Pos)>, _) = (None, None);
        for (pos, item) in level.objects.iter().filter(|(pos, _)| pos.distance(pet.pos) <= 5) {
            if let Some(appeal) = pet.appeal_of(item, self.turn) {
                let rank = (appeal, pos.distance_squared(pet.pos));
                if food.is_none_or(|(best, _)| rank < best) && is_open(*pos) {
                    food = Some((rank, *pos));
                }
            } else if may_fetch && toy.is_none() && self.rng.chance(pet.mind.fetch.into(), 8) {
                toy = Some(*pos).filter(|&pos| self.would_fetch(who, item) && is_open(pos));
            }
        }
        match food {
            Some(((appeal, _), pos)) => {
                (appeal == Appeal::Treat || self.turn >= pet.mind.fed_until).then_some(pos)
            }
            None => toy,
        }
    }

    /// By the trail, or else by the square in its view that is nearest to the hero.
    fn way_to_lost_hero(&mut self, who: MonsterIndex) -> Pos {
        let (from, hero) = (self.level.monsters[who].pos, self.hero.pos);
        let errand = std::mem::take(&mut self.level.monsters[who].mind.errand);
        if let Some(pos) = self.level.scent_near(from).or(errand.get().filter(|&pos| pos != from)) {
            return pos;
        }
        let mut in_view = Squares::EMPTY;
        line_of_sight(from, self.level.ground.transparent(), &mut in_view);
        let nearest_in_run = |(start, length): (Pos, i32)| {
            let x = hero.x.clamp(from.x - 9, from.x + 9).clamp(start.x, start.x + length - 1);
            Some(Pos::new(x, start.y)).filter(|pos| pos.distance(from) <= 9)
        };
        let best =
            in_view.runs().filter_map(nearest_in_run).min_by_key(|pos| pos.distance_squared(hero));
        let Some(goal) = best.filter(|&pos| pos != from) else { return hero };
        self.level.monsters[who].mind.errand = Spot::of(goal);
        goal
    }
}
