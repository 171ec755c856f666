//! The monsters that the hero has met, and those that the hero may not have.

use quaff_catalog::{Feature, ItemClass, MonsterKind, Trait};
use quaff_protocol::MonsterCondition::{
    Asleep, Fleeing, Hasted, Immobile, Invisible, Saddled, Trapped,
};
use quaff_protocol::scenario::MonsterSetup;
use quaff_protocol::{Actor, Attitude, Condition, EventKind, Pos, Squares};

use super::KnownFacts;
use super::level::allowed_squares;
use crate::Game;
use crate::generate::{AMULET_GUARD, roll_hp};
use crate::knowledge::Sighting;
use crate::level_id::LevelId;
use crate::state::{Level, MonsterIndex, Pool};

/// How often HP and wounds are rolled in search of a monster that would still be alive.
const TRIES: u32 = 30;

impl KnownFacts<'_> {
    fn is_current(&self, game: &Game) -> bool {
        game.level.id == self.here
    }

    /// Free land that the hero cannot see: out of line of sight, or else in the dark.
    fn hidden(&self, game: &Game) -> [Squares; 2] {
        let mut vacant = game.level.ground.land();
        vacant -= game.level.occupied();
        let mut hidden = [vacant.clone(), vacant];
        if self.is_current(game) {
            hidden.iter_mut().for_each(|squares| squares.remove(game.hero.pos));
            hidden[1] -= &self.view.visible;
            hidden[0] -=
                if game.is_blind() { &self.view.visible } else { &game.knowledge.line_of_sight };
        }
        hidden
    }

    pub(super) fn hiding_place(&self, game: &Game, near: Pos) -> Option<Pos> {
        let [out_of_sight, in_the_dark] = self.hidden(game);
        let glows = game.hero.has(Trait::Infravision) && !out_of_sight.is_empty();
        let squares = if glows { out_of_sight } else { in_the_dark };
        squares.iter().min_by_key(|pos| pos.distance_squared(near))
    }

    /// Those that were met come first, and then the scenario's others.
    pub(super) fn put_known_monsters(&self, game: &mut Game, unexplored: &Squares) {
        let (entries, level) = (&self.scenario.monsters, game.level.id);
        let mut matched = vec![0; entries.len()];
        let mut met: Vec<_> = (self.knowledge.notes.sightings.met.iter())
            .map(|met| (met, self.entry_of(met, &mut matched)))
            .collect();
        let in_view = |met: &Sighting| self.view.monsters.iter().any(|seen| seen.id == met.id);
        met.sort_by_key(|(met, _)| !in_view(met));
        let mut ridden = self.view.hero.steed;
        for (met, entry) in met {
            let is_lost = met.gone || met.kind.is_some_and(|kind| self.genocided[kind]);
            if is_lost
                || (!in_view(met)
                    && met.conditions.contains(Saddled)
                    && ridden.take_if(|&mut kind| met.kind == Some(kind)).is_some())
            {
                continue;
            }
            let stays = in_view(met)
                || (met.conditions.contains(Invisible)
                    && game.level.vacant(game.hero.pos).contains(met.pos));
            let is_around_hero = stays && met.pos == game.hero.pos && met.level == level;
            let pos = if is_around_hero {
                game.level.vacancy_near(met.pos, met.pos, &mut game.rng)
            } else if stays {
                Some(met.pos)
            } else {
                self.hiding_place(game, met.pos)
            };
            if let Some(pos) = pos.filter(|_| met.level == level) {
                self.put_met_monster(game, met, entry, pos);
            }
        }
        if level == LevelId::first_of(&self.scenario) {
            let mut dead = self.knowledge.notes.sightings.unseen_kills;
            for (entry, met) in entries.iter().zip(matched) {
                self.put_unmet(game, entry, met, &mut dead, unexplored);
            }
        }
    }

    /// The scenario's entry that a monster most likely came from.
    fn entry_of(&self, met: &Sighting, matched: &mut [u32]) -> Option<&MonsterSetup> {
        let origin = met.origin?;
        let open = self.scenario.monsters.iter().enumerate().filter(|&(index, entry)| {
            matched[index] < entry.count.most
                && met.kind.is_none_or(|kind| entry.kind.options().contains(&kind))
        });
        let distance = |entry: &MonsterSetup| match (entry.at, entry.within) {
            (Some(at), _) => 2 * at.distance(origin),
            (None, within) => {
                if within.is_none_or(|area| area.contains(origin)) {
                    1
                } else {
                    9
                }
            }
        };
        let (index, entry) = open.min_by_key(|(_, entry)| distance(entry))?;
        matched[index] += 1;
        Some(entry)
    }

    fn put_staged(
        &self,
        game: &mut Game,
        entry: &MonsterSetup,
        kind: Option<MonsterKind>,
        pos: Pos,
    ) -> MonsterIndex {
        let kind = kind.unwrap_or_else(|| game.rng.pick_from(entry.kind.options()));
        let first = game.level.carried.len();
        let who = game.spawner().place_monster(entry, kind, pos);
        for index in first..game.level.carried.len() {
            let mut item = game.level.carried[index].1;
            self.redraw_unidentified(game, &mut item);
            game.level.carried[index].1 = item;
        }
        // Its timers have been running since the first turn.
        let (monster, elapsed) = (&mut game.level.monsters[who], self.view.turn as i32 - 1);
        for (condition, turns) in entry.conditions.iter() {
            match monster.timer(condition) {
                0 => {}
                _ if turns as i32 > elapsed => monster.afflict(condition, turns as i32 - elapsed),
                _ => monster.cure(condition),
            }
        }
        who
    }

    fn put_met_monster(
        &self,
        game: &mut Game,
        met: &Sighting,
        entry: Option<&MonsterSetup>,
        pos: Pos,
    ) {
        let who = match entry {
            Some(entry) => self.put_staged(game, entry, met.kind, pos),
            None => {
                let kind =
                    met.kind.or_else(|| game.spawner().random_kind()).unwrap_or(MonsterKind::Newt);
                game.spawner().spawn(kind, pos)
            }
        };
        if met.conditions.contains(Saddled) {
            game.spawner().give_saddle(who);
        }
        use_up(&mut game.level, who, met.used);
        if self.rules.senses.is_full() {
            // It was seen undisguised.
            game.level.unmask(who);
            let monster = &mut game.level.monsters[who];
            monster.kind = met.kind.unwrap_or(monster.kind);
            monster.mind.is_known_frozen = met.conditions.contains(Immobile);
        }
        let (monster, rng) = (&mut game.level.monsters[who], &mut game.rng);
        (monster.known_as, monster.attitude) = (met.id, met.attitude);
        if met.attitude == Attitude::Tame && monster.tameness == 0 {
            monster.tame(10);
        }
        let still_for = self.view.turn.saturating_sub(met.last_free) as i32;
        for (condition, longest) in
            [(Asleep, 0), (Trapped, 0), (Invisible, 0), (Fleeing, 20), (Immobile, 25 - still_for)]
        {
            if !met.conditions.contains(condition) {
                monster.cure(condition);
            } else if !monster.is(condition) {
                monster.afflict(condition, rng.die(longest));
            }
        }
        monster.conditions.insert_if(Hasted, met.hasted);
        // A hostile one that has long stood still is most likely asleep.
        let is_idle = met.idle_since.is_some_and(|since| self.view.turn >= since + 3)
            && met.pos.distance(self.view.hero.pos()) > 1;
        monster.conditions.insert_if(Asleep, is_idle && met.attitude == Attitude::Hostile);
        monster.hp = met.hp.unwrap_or(monster.hp);
        let is_rolled = met.hp.is_none()
            && entry.is_none_or(|entry| entry.hp.is_none() && entry.max_hp.is_none());
        self.wound(game, who, met.blows, is_rolled);
    }

    /// Each blow is taken to have been one of the hero's present weapon.
    fn wound(&self, game: &mut Game, who: MonsterIndex, blows: u8, is_rolled: bool) {
        let (weapon, strength) = (game.hero.pack.wielded(), game.hero.attributes().str_damage());
        let (monster, rng) = (&mut game.level.monsters[who], &mut game.rng);
        for _ in 0..TRIES {
            let blow = |_| {
                let dice = weapon.and_then(|item| {
                    Some((item.kind.weapon?.dice_against(monster.kind.size), item.enchantment))
                });
                let base = match dice {
                    Some((dice, plus)) => rng.roll_all(dice) + i32::from(plus),
                    None => rng.die(2),
                };
                (base + strength).max(1)
            };
            let damage: i32 = (0..blows).map(blow).sum();
            if damage < monster.hp.now {
                monster.hp.now -= damage;
                return;
            }
            if is_rolled {
                monster.hp = Pool::full(roll_hp(monster.kind, monster.level, rng));
            }
        }
        monster.hp.now = rng.die(monster.hp.now.min(3));
    }

    /// One that is certain to exist hides anywhere. One that is left to chance is in its place,
    /// and only if the hero has not been there.
    fn put_unmet(
        &self,
        game: &mut Game,
        entry: &MonsterSetup,
        met: u32,
        dead: &mut u32,
        unexplored: &Squares,
    ) {
        let (above, below) = entry.chance.fraction();
        let certain = if met > 0 || above == below { entry.count.least } else { 0 };
        let exists = met > 0 || game.rng.happens(entry.chance);
        let count = if exists {
            game.rng.between(entry.count.least.max(met) as i32, entry.count.most as i32) as u32
        } else {
            0
        };
        let is_invisible = entry.conditions.iter().any(|(condition, _)| condition == Invisible);
        for number in met..count {
            let [_, hidden] = self.hidden(game);
            let mut place = allowed_squares(entry.at, entry.within);
            let near = place.iter().next().unwrap_or_default();
            place &= &if is_invisible { game.level.vacant(game.hero.pos) } else { hidden };
            if number >= certain && !is_invisible && !game.is_blind() {
                place &= unexplored;
            }
            let pos = game
                .rng
                .pick_square(&place)
                .or_else(|| self.hiding_place(game, near).filter(|_| number < certain));
            if *dead > 0 {
                *dead -= 1;
            } else if let Some(pos) = pos {
                self.put_staged(game, entry, None, pos);
            }
        }
    }

    /// The residents of the borrowed rooms, and perhaps one that has wandered in.
    pub(super) fn put_random_monsters(&self, game: &mut Game, fresh: &Level, borrowed: &Squares) {
        for resident in fresh.living().filter(|one| {
            (one.kind.frequency > 0 || fresh.id.is_in_mines())
                && !one.kind.has_feature(Feature::KeepsShop)
                && borrowed.contains(one.pos)
        }) {
            if self.hidden(game)[0].contains(resident.pos) && game.census.allows(resident.kind) {
                let who = game.spawner().spawn(resident.kind, resident.pos);
                game.level.monsters[who].conditions = resident.conditions;
            }
        }
        let stay = self.view.turn.saturating_sub(self.knowledge.notes.arrived_on).min(70);
        if game.world.spawning
            && game.rng.chance(stay as i32, 100)
            && let Some(pos) = game.rng.pick_square(&self.hidden(game)[0])
        {
            game.spawner().spawn_wanderer(pos);
        }
    }

    pub(super) fn post_guard(&self, game: &mut Game, amulet: Pos) {
        let was_met = self.knowledge.notes.last_death[AMULET_GUARD] != 0
            || self.knowledge.notes.sightings.met.iter().any(|met| met.kind == Some(AMULET_GUARD));
        if let Some(pos) = self.hiding_place(game, amulet).filter(|_| !was_met) {
            let who = game.spawner().spawn(AMULET_GUARD, pos);
            game.level.monsters[who].afflict(Asleep, 0);
        }
    }

    /// Leaves the hero perceiving just the monsters of the observation.
    pub(super) fn settle_monsters(&self, game: &mut Game) {
        if self.is_current(game) {
            self.put_unseen_attacker(game);
            for who in 0..game.level.monsters.len() {
                let id = game.level.monsters[who].known_as;
                if game.perceives(who) && self.view.monsters.iter().all(|seen| seen.id != id) {
                    game.level.remove_monster(who);
                }
            }
            let steed = self.view.hero.steed.map(|kind| game.spawner().saddle_up(kind));
            game.hero.steed = steed.map(|who| game.level.take_steed(who));
        }
        game.level.drop_departed();
        game.level.rebuild_caches();
        if self.knowledge.notes.turn_is_new {
            for monster in &mut game.level.monsters {
                monster.points = monster.roll_points(&mut game.rng);
            }
        }
    }

    /// Something unseen that has just struck the hero, or that holds the hero, is close by.
    fn put_unseen_attacker(&self, game: &mut Game) {
        let is_unseen_blow = |kind: &EventKind| {
            matches!(
                kind,
                EventKind::Attack {
                    attacker: Actor::Unseen,
                    target: Actor::Hero,
                    missile: None,
                    ..
                }
            )
        };
        let (here, held) = (game.hero.pos, self.view.hero.is(Condition::Held));
        let is_adjacent =
            |game: &Game, who: &MonsterIndex| game.level.monsters[*who].pos.distance(here) == 1;
        let everyone = 0..game.level.monsters.len();
        let unseen = everyone.clone().filter(|&who| {
            !game.perceives(who) && game.level.monsters[who].attitude == Attitude::Hostile
        });
        let nearest = unseen.min_by_key(|&who| game.level.monsters[who].pos.distance(here));
        let was_struck = self.view.events.iter().any(|event| is_unseen_blow(&event.kind));
        let lacks_holder = held && !everyone.clone().any(|who| is_adjacent(game, &who));
        if (lacks_holder || (was_struck && !nearest.is_some_and(|who| is_adjacent(game, &who))))
            && let Some(pos) = game.level.vacancy_near(here, here, &mut game.rng)
        {
            let who = nearest.unwrap_or_else(|| {
                let kind = game.spawner().random_kind().unwrap_or(MonsterKind::Newt);
                game.spawner().create(kind, pos, None)
            });
            game.level.move_monster(who, pos);
            let is_plain_to_see = game.sees(who);
            game.level.monsters[who].conditions.insert_if(Invisible, is_plain_to_see);
        }
        let adjacent =
            game.level.living().filter(|monster| held && monster.pos.distance(here) == 1);
        let holder = adjacent.min_by_key(|monster| !monster.kind.can_hold());
        game.hero.held_by = holder.map(|monster| monster.serial);
    }
}

/// Takes away as many potions, scrolls and missiles as the monster was seen to use.
fn use_up(level: &mut Level, who: MonsterIndex, count: u8) {
    for _ in 0..count {
        let is_expendable =
            |class| matches!(class, ItemClass::Potion | ItemClass::Scroll | ItemClass::Weapon);
        let next = level
            .belongings(who)
            .find(|(_, item)| item.kind.stacks && !item.wielded && is_expendable(item.kind.class));
        if let Some((index, _)) = next {
            level.take_carried(index, 1);
        }
    }
}
