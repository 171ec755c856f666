//! What the ground does to those who touch it: traps, water and lava (TRP-01 to TRP-06).

use quaff_catalog::{Attribute, Beatitude, Flag, ItemClass, ItemKind, Terrain, Trait, TrapKind};
use quaff_protocol::scenario::MAX_DEPTH;
use quaff_protocol::{
    Actor, Condition, Dir, Encumbrance, EventKind, Harm, MonsterCondition, Notice, Pos,
};

use super::Agent;
use crate::Game;
use crate::state::{Bond, Item, Who};

impl Game {
    /// In the order of LEV-12: water or lava, the load, a trap, autopickup.
    pub(crate) fn touch_ground(&mut self) {
        let (pos, depth) = (self.hero.pos, self.level.depth);
        let is_still_here =
            |game: &Self| (game.hero.pos, game.level.depth) == (pos, depth) && !game.is_over();
        self.touch_liquid();
        self.notice_feelings();
        if is_still_here(self)
            && let Some(trap) = self.level.trap_at(pos)
            && !self.hero.is_airborne()
            && self.hero.bond.is_none()
        {
            self.meet_trap(trap.kind);
        }
        if is_still_here(self) && !self.hero.aloft {
            self.autopickup();
        }
    }

    pub(crate) fn touch_liquid(&mut self) {
        let terrain = self.level.at(self.hero.pos);
        if !terrain.liquid || self.hero.is_airborne() || self.hero.bond.is_some() || self.is_over()
        {
            return;
        }
        if terrain == Terrain::Lava { self.fall_in_lava() } else { self.fall_in_water() }
    }

    /// TRP-05
    fn fall_in_water(&mut self) {
        self.notice(Notice::FellInWater);
        self.knowledge.alarmed = true;
        self.hero.pack.edit_all(|_, item| soak(item));
        self.hero.helpless.take_if(|helpless| helpless.condition != Condition::Paralyzed);
        let (here, vacant) = (self.hero.pos, self.level.vacant(self.hero.pos));
        let banks =
            Dir::all().filter(|&dir| vacant.contains(here.step(dir)) && self.hero_can_step(dir));
        let banks: Vec<Dir> = banks.collect();
        if banks.is_empty() || self.hero.helpless.is_some() || !self.shed_load() {
            return self.die(Harm::Drowning, None);
        }
        let bank = here.step(self.rng.pick_from(&banks));
        self.notice(Notice::CrawledOut);
        self.place_hero(bank);
        self.touch_ground();
    }

    /// Lets go of things until the hero is light enough to climb. Returns whether that worked.
    fn shed_load(&mut self) -> bool {
        while self.hero.encumbrance() > Encumbrance::Burdened {
            let loose =
                self.hero.pack.iter().filter(|(_, item)| item.worn.is_none() && !item.is_stuck());
            let Some((slot, item)) = self.rng.pick(loose) else { return false };
            self.destroy_carried(slot, item.count);
        }
        true
    }

    /// TRP-06
    fn fall_in_lava(&mut self) {
        if !self.hero.has(Trait::FireResistance) {
            return self.die(Harm::Lava, None);
        }
        let burns = |item: &Item| match item.kind.armor {
            Some(armor) => !armor.material.is_metal(),
            None => matches!(item.kind.class, ItemClass::Potion | ItemClass::Food),
        };
        loop {
            let next = self.hero.pack.iter().find(|(_, item)| burns(item));
            let Some((slot, item)) = next else { break };
            self.destroy_carried(slot, item.count);
        }
        let turns = self.rng.between(12, 15);
        self.bind(Condition::InLava, turns);
    }

    pub(crate) fn sink_in_lava(&mut self) {
        if let Some(bond) = &mut self.hero.bond
            && bond.condition == Condition::InLava
        {
            bond.left -= 1;
            if bond.left <= 0 || !self.hero.has(Trait::FireResistance) {
                self.die(Harm::Lava, None);
            }
        }
    }

    fn bind(&mut self, condition: Condition, left: i32) {
        self.hero.bond = Some(Bond { condition, left });
        self.notice_feelings();
    }

    /// Returns whether the hero was caught, and so spent the move on getting free.
    pub(crate) fn pull_at_bond(&mut self, dir: Dir) -> bool {
        let Some(mut bond) = self.hero.bond else { return false };
        if bond.condition == Condition::InLava {
            let free = self.level.at(self.hero.pos.step(dir)).is_land() && self.rng.one_in(5);
            if free && self.hero_can_step(dir) {
                return false;
            }
        } else if bond.condition == Condition::InPit || dir.is_diagonal() || self.rng.one_in(5) {
            bond.left -= 1;
        }
        self.hero.bond = (bond.left > 0).then_some(bond);
        if bond.left > 0 {
            self.notice(Notice::Struggled);
        }
        self.update_levitation();
        true
    }

    pub(crate) fn find_trap(&mut self, pos: Pos) {
        if self.learn_trap(pos)
            && let Some(trap) = self.level.trap_at(pos)
        {
            self.emit(EventKind::TrapFound { trap: trap.kind, x: pos.x, y: pos.y });
            self.knowledge.alarmed = true;
        }
    }

    fn meet_trap(&mut self, trap: TrapKind) {
        let was_hidden = self.learn_trap(self.hero.pos);
        let leads_nowhere = trap == TrapKind::TrapDoor && self.level.depth == MAX_DEPTH;
        if leads_nowhere || (!was_hidden && self.rng.one_in(5)) {
            return self.notice(Notice::AvoidedTrap);
        }
        self.emit(EventKind::TrapSprung { who: Actor::Hero, trap });
        match trap {
            TrapKind::TrapDoor => {
                let mut depth = self.level.depth + 1;
                while depth < MAX_DEPTH && self.rng.one_in(4) {
                    depth += 1;
                }
                self.change_level(depth, |_| None);
            }
            TrapKind::BearTrap => {
                let (pulls, limp) = (self.rng.between(4, 7), self.rng.between(10, 19));
                self.bind(Condition::InBearTrap, pulls);
                self.afflict(Condition::WoundedLegs, limp);
                self.abuse(Attribute::Dex);
                let damage = self.trap_damage(trap);
                self.hurt_physically(damage, Harm::BearTrap, None);
            }
            _ => self.fall_in_pit(trap),
        }
    }

    fn trap_damage(&mut self, trap: TrapKind) -> i32 {
        match trap {
            TrapKind::BearTrap => self.rng.dice(2, 4),
            TrapKind::SpikedPit => self.rng.die(10),
            _ => self.rng.die(6),
        }
    }

    /// TRP-02
    fn fall_in_pit(&mut self, pit: TrapKind) {
        let (tries, damage) = (self.rng.between(2, 7), self.trap_damage(pit));
        self.bind(Condition::InPit, tries);
        let spiked = pit == TrapKind::SpikedPit;
        self.hurt_physically(damage, if spiked { Harm::Spikes } else { Harm::Pit }, None);
        if spiked && self.rng.one_in(6) {
            self.poison(8, None);
        }
        self.abuse(Attribute::Str);
        self.abuse(Attribute::Dex);
    }

    /// A monster has stepped onto a square.
    #[inline]
    pub(crate) fn monster_arrives(&mut self, who: Who) {
        let monster = &self.level.monsters[who];
        let (pos, flies) = (monster.pos, monster.kind.has(Flag::Flies));
        if let Some(trap) = self.level.trap_at(pos).filter(|_| !flies) {
            self.trap_monster(who, trap.kind, pos);
        }
    }

    fn trap_monster(&mut self, who: Who, trap: TrapKind, pos: Pos) {
        if self.sees(who) {
            self.learn_trap(pos);
            let who = self.actor(who);
            self.emit(EventKind::TrapSprung { who, trap });
        }
        if trap != TrapKind::TrapDoor {
            self.level.monsters[who].afflict(MonsterCondition::Trapped, 0);
            let damage = self.trap_damage(trap);
            self.wound(who, damage, Agent::NoOne);
        } else if self.level.depth < MAX_DEPTH {
            self.migrate(who, self.level.depth + 1);
        }
    }

    /// An item ends up on a square. Water and lava swallow it.
    pub(crate) fn come_to_rest(&mut self, item: Item, pos: Pos) {
        if !self.level.at(pos).liquid {
            self.level.put_object(pos, item);
        } else if self.sees_square(pos) {
            self.notice(Notice::Splash);
        }
    }
}

/// OBJ-06
fn soak(item: &mut Item) {
    match item.kind {
        ItemKind::PotionOfWater => {}
        ItemKind::PotionOfAcid => item.count = 0,
        _ if item.diluted => {
            (item.kind, item.beatitude) = (ItemKind::PotionOfWater, Beatitude::Uncursed);
            item.diluted = false;
        }
        kind => item.diluted = kind.class == ItemClass::Potion,
    }
}
