//! Locked doors and boxes: kicking, picking and forcing them.

use quaff_catalog::{Attribute, ItemKind, Peculiarity, Quality, Size, Skill, Terrain};
use quaff_protocol::{Condition, Failure, Harm, Notice, Pos};

use crate::Game;
use crate::knowledge::Landmark;
use crate::state::{Fixture, Item, Secret};
use crate::turn::Time;

/// The actions after which the hero gives up on a lock.
const PATIENCE: i32 = 50;

impl Game {
    pub(crate) fn note_lock(&mut self, pos: Pos, is_locked: bool) {
        if is_locked && self.rules.senses.is_full() {
            self.knowledge.footsteps.mark(pos, Landmark::LockedDoor);
        } else {
            self.knowledge.footsteps.unmark(pos, Landmark::LockedDoor);
        }
    }

    /// A shop's costs 400 at once, and the watch will not stand for it.
    pub(crate) fn break_door(&mut self, pos: Pos) {
        self.note_lock(pos, false);
        if !self.spring_door(pos) {
            self.reshape(pos, Terrain::Doorway, None);
            self.notice(Notice::DoorBroken);
        }
        self.charge_for_door(pos);
        if self.is_watched() {
            self.anger_watch();
        }
    }

    pub(crate) fn kick_square(&mut self, pos: Pos) -> Time {
        self.make_din();
        self.note_empty(pos);
        let (terrain, vigor) = (self.level.at(pos), self.hero.vigor());
        let is_secret = self.level.ground.secret(pos).is_some_and(|it| it != Secret::Locked);
        let chest = self
            .level
            .pile(pos)
            .rfind(|(_, item)| item.kind.has(Quality::Lockable) && !item.is_mimicry);
        match (terrain, chest.map(|(index, _)| index)) {
            (Terrain::ClosedDoor, _) => self.kick_door(pos),
            _ if is_secret && self.rng.below(30) < vigor => _ = self.reveal_secret(pos),
            (_, Some(index)) if terrain.passable => self.kick_box(index),
            (Terrain::Sink, _) => self.kick_sink(pos),
            (Terrain::Floor | Terrain::Corridor | Terrain::Doorway | Terrain::OpenDoor, _) => {
                self.notice(Notice::ThinAir);
                if self.hero.base.dex < 16
                    && !self.hero.role.has(Peculiarity::MartialArts)
                    && self.level.pile(pos).next().is_none()
                {
                    self.strain_leg();
                }
            }
            _ => self.stub_toe(),
        }
        Time::Spent
    }

    fn kick_door(&mut self, pos: Pos) {
        let knack = if self.hero.role.has(Peculiarity::MartialArts) {
            self.hero.base.dex.into()
        } else {
            0
        };
        self.exercise(Attribute::Dex);
        self.exercise(Attribute::Str);
        if self.rng.lucky(35, self.hero.total_luck()) < self.hero.vigor() + knack {
            self.break_door(pos);
            return self.learn_terrain(pos);
        }
        self.tell_of_failure(Failure::DoorResists);
        if self.is_watched() {
            if self.level.add_fixture(pos, Fixture::Warned) {
                self.alarm(Notice::Warned)
            } else {
                self.anger_watch()
            }
        }
    }

    fn kick_box(&mut self, index: usize) {
        let chest = &mut self.level.objects[index].1;
        if chest.locked && self.rng.one_in(5) {
            chest.locked = false;
            self.notice(Notice::LockBroken);
        } else {
            self.notice(Notice::NothingHappens);
        }
    }

    fn strain_leg(&mut self) {
        self.abuse(Attribute::Dex);
        if self.rng.one_in(3) {
            let turns = self.rng.between(6, 10);
            self.afflict(Condition::WoundedLegs, turns);
        }
    }

    pub(super) fn stub_toe(&mut self) {
        self.abuse(Attribute::Str);
        self.strain_leg();
        let damage = self.rng.die(if self.hero.base.con > 15 { 3 } else { 5 });
        self.hurt_physically(damage, Harm::Kick, None);
    }

    /// Spends an action on each try. Returns the time to report if none of them worked.
    fn work_at_lock(&mut self, percent: i32) -> Option<Time> {
        for _ in 0..PATIENCE {
            if self.rng.chance(percent, 100) {
                self.exercise(Attribute::Dex);
                return None;
            }
            if !self.work_for(1) {
                return Some(Time::Free);
            }
        }
        Some(self.fail(Failure::NotDone))
    }

    fn locked_box_here(&self) -> Option<usize> {
        self.level
            .pile(self.hero.pos)
            .find(|(_, item)| item.locked && !item.is_mimicry)
            .map(|(index, _)| index)
    }

    pub(crate) fn pick_lock(&mut self, tool: &Item, pos: Pos) -> Time {
        let (dex, is_box) = (i32::from(self.hero.attributes().dex), pos == self.hero.pos);
        let knack = if self.hero.role.has(Peculiarity::Backstabs) { 30 } else { 0 };
        let percent = match tool.kind {
            ItemKind::LockPick => knack + dex * if is_box { 4 } else { 3 },
            ItemKind::CreditCard => dex * if is_box { 1 } else { 2 },
            _ => dex + if is_box { 75 } else { 70 },
        };
        let is_locked = |game: &Self| {
            if is_box {
                game.locked_box_here().is_some()
            } else {
                game.level.ground.secret(pos) == Some(Secret::Locked)
            }
        };
        if let Some(mimic) = self.false_door(pos) {
            return self.bump_into(mimic);
        }
        if !is_locked(self) {
            self.note_lock(pos, false);
            return self.fail(Failure::NotDone);
        }
        if let Some(time) = self.work_at_lock(percent) {
            return time;
        }
        match self.locked_box_here().filter(|_| is_box) {
            Some(index) => self.level.objects[index].1.locked = false,
            None if is_locked(self) && !self.spring_door(pos) => {
                self.reshape(pos, Terrain::ClosedDoor, None)
            }
            None => {}
        }
        self.note_lock(pos, false);
        self.notice(Notice::DoorUnlocked);
        Time::Spent
    }

    /// A blade may break, and a blunt weapon may wreck the box.
    pub(crate) fn force_lock(&mut self) -> Time {
        let weapon = self
            .hero
            .pack
            .gear()
            .wielded
            .zip(self.hero.pack.wielded().and_then(|it| it.kind.weapon));
        let Some((slot, weapon)) = weapon.filter(|_| self.locked_box_here().is_some()) else {
            return self.fail(Failure::NotDone);
        };
        let is_blade = matches!(
            weapon.skill,
            Skill::Dagger | Skill::Knife | Skill::Axe | Skill::ShortSword | Skill::Broadsword
        ) || matches!(
            weapon.skill,
            Skill::LongSword | Skill::TwoHandedSword | Skill::Scimitar | Skill::Saber
        );
        let percent =
            2 * weapon.dice_against(Size::Large).first().map_or(1, |dice| i32::from(dice.sides));
        for _ in 0..PATIENCE {
            if is_blade && self.rng.chance(7, 1000) {
                self.destroy_carried(slot, 1);
                return Time::Spent;
            }
            if let Some(index) = self.locked_box_here().filter(|_| self.rng.chance(percent, 100)) {
                self.level.objects[index].1.locked = false;
                self.notice(Notice::LockBroken);
                if !is_blade && self.rng.one_in(3) {
                    self.wreck_box(index);
                }
                return Time::Spent;
            }
            if !self.work_for(1) {
                return Time::Free;
            }
        }
        self.fail(Failure::NotDone)
    }
}
