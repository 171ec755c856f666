//! How monsters come, change their minds, and go.

use quaff_catalog::{Alignment, Feature, Flag, MonsterKind, Size, Trait};
use quaff_protocol::{Actor, Attitude, Deed, EventKind, MonsterCondition};

use super::Cause;
use crate::Game;
use crate::generate::{Spawner, random_item};
use crate::state::{Item, Monster, MonsterIndex};

/// How long the corpse that a zombie leaves has been dead.
const ZOMBIE_CORPSE_AGE: i32 = 100;

impl Game {
    pub(crate) fn spawner(&mut self) -> Spawner<'_> {
        Spawner {
            rules: self.rules,
            level: &mut self.level,
            census: &mut self.census,
            hero: &self.hero,
            rng: &mut self.rng,
        }
    }

    /// One turn in 70 brings a new monster, out of the hero's sight if there is room.
    #[inline]
    pub(crate) fn spawn_at_random(&mut self) {
        if !self.world.spawning || !self.rng.one_in(70) {
            return;
        }
        let vacant = self.level.vacant(self.hero.pos);
        let mut hidden = vacant.clone();
        hidden -= &self.knowledge.view.visible;
        if let Some(pos) = self.rng.pick_square(if hidden.is_empty() { &vacant } else { &hidden }) {
            self.spawner().spawn_wanderer(pos);
        }
    }

    /// By nature, or by what it wears.
    pub(crate) fn monster_has(&self, who: MonsterIndex, wanted: Trait) -> bool {
        let lends = |item: &Item| item.worn.is_some() && item.kind.grants == Some(wanted);
        self.level.monsters[who].kind.resists.contains(wanted)
            || self.level.belongings(who).any(|(_, item)| lends(item))
    }

    /// `reach` is a squared distance from the hero.
    pub(crate) fn wake_monsters_within(&mut self, reach: i32) {
        let near = self
            .level
            .monsters
            .iter_mut()
            .filter(|monster| monster.pos.distance_squared(self.hero.pos) <= reach);
        near.for_each(|monster| monster.cure(MonsterCondition::Asleep));
    }

    pub(crate) fn anger(&mut self, who: MonsterIndex) {
        if self.rules.monsters.is_full() {
            return self.provoke(who);
        }
        if self.level.monsters[who].attitude != Attitude::Hostile && !self.level.monsters[who].gone
        {
            let monster = &mut self.level.monsters[who];
            (monster.provoked_from, monster.attitude) = (Some(monster.attitude), Attitude::Hostile);
            self.witness(who, Deed::Angered);
        }
    }

    /// Makes a monster flee, without limit for 0 turns. A flight under way is not extended.
    pub(crate) fn scare(&mut self, who: MonsterIndex, turns: i32) {
        if !self.level.monsters[who].is(MonsterCondition::Fleeing) {
            self.level.monsters[who].afflict(MonsterCondition::Fleeing, turns);
            self.release_hero_from(who);
            self.witness(who, Deed::Fled);
        }
    }

    pub(crate) fn release_hero_from(&mut self, who: MonsterIndex) {
        if self.hero.held_by == Some(self.level.monsters[who].serial) {
            (self.hero.held_by, self.hero.swallowed) = (None, None);
            self.announce_changes();
        }
    }

    /// Sends a monster to a random square. Returns whether it went.
    pub(crate) fn teleport_monster(&mut self, who: MonsterIndex) -> bool {
        let vacant = self.level.vacant(self.hero.pos);
        let Some(pos) = self.world.teleport.then(|| self.rng.pick_square(&vacant)).flatten() else {
            return false;
        };
        self.witness(who, Deed::Teleported);
        self.release_hero_from(who);
        self.level.monsters[who].cure(MonsterCondition::Trapped);
        self.level.move_monster(who, pos);
        true
    }

    /// It is gone without corpse, items or experience.
    pub(crate) fn vanish(&mut self, who: MonsterIndex) {
        self.witness(who, Deed::Vanished);
        self.release_hero_from(who);
        self.level.remove_monster(who);
    }

    pub(crate) fn wound(&mut self, who: MonsterIndex, damage: i32, by: Cause) {
        if self.rules.monsters.is_full() && self.level.monsters[who].gone {
            return;
        }
        self.level.monsters[who].hp.now -= damage;
        if self.level.monsters[who].hp.now <= 0 {
            self.kill(who, by);
        }
    }

    /// The monster drops what it carries, and may leave a corpse.
    pub(crate) fn kill(&mut self, who: MonsterIndex, by: Cause) {
        if self.rules.monsters.is_full() && self.saves_monsters_life(who) {
            return;
        }
        let monster = self.level.monsters[who];
        if by == Cause::Hero || self.sees(who) {
            let killer = match by {
                Cause::Hero => Some(Actor::Hero),
                Cause::Monster(killer) => Some(self.actor(killer)),
                Cause::NoOne => None,
            };
            let victim = self.actor(who);
            self.emit(EventKind::Killed { victim, by: killer });
        }
        self.release_hero_from(who);
        loop {
            let next = self.level.belongings(who).next();
            let Some((index, item)) = next else { break };
            let dropped = self.level.take_carried(index, item.count);
            self.come_to_rest(dropped, monster.pos);
        }
        self.level.remove_monster(who);
        if self.rules.monsters.is_full() {
            return self.mourn(&monster, by);
        }
        if let Some(corpse) = self.roll_corpse(monster.kind) {
            self.come_to_rest(corpse, monster.pos);
        }
        if monster.kind.has_feature(Feature::ReturnsStronger) {
            self.census.wizards_killed = self.census.wizards_killed.saturating_add(1);
        }
        if by == Cause::Hero {
            self.answer_for_kill(&monster);
        }
    }

    fn roll_corpse(&mut self, kind: MonsterKind) -> Option<Item> {
        let now = self.turn as i32;
        let (species, died_on) = match kind.was {
            Some(once_living) => (once_living, now - ZOMBIE_CORPSE_AGE),
            None if kind.has(Flag::NoCorpse) => return None,
            None => (kind, now),
        };
        let certain = kind.size >= Size::Large || kind.has_feature(Feature::AlwaysLeavesCorpse);
        let odds = 2 + i32::from(kind.frequency < 2) + i32::from(kind.size == Size::Tiny);
        (certain || self.rng.one_in(odds)).then(|| Item::corpse(species, died_on))
    }

    fn answer_for_kill(&mut self, monster: &Monster) {
        let kind = monster.kind;
        if !kind.has(Flag::NoCorpse) && self.rng.one_in(6) {
            let item = random_item(self.rules.content, self.hero.level, &mut self.rng);
            self.come_to_rest(item, monster.pos);
        }
        let murder =
            kind.race.is_some_and(|race| race.protected_by_law) && kind.has(Flag::Peaceful);
        if murder && self.hero.faith.alignment != Alignment::Chaotic {
            self.lose_luck(2);
        }
        self.adjust_record(match monster.provoked_from {
            Some(Attitude::Tame) => -15,
            Some(_) => -5,
            None => 1,
        });
        match monster.provoked_from {
            Some(Attitude::Tame) => self.lose_luck(1),
            Some(Attitude::Peaceful) if self.rng.one_in(2) => self.lose_luck(1),
            _ => {}
        }
        self.reward_kill(monster);
    }
}
