//! Beams, which hit all that is in their path and stop at walls.

use quaff_catalog::{Flag, Magic, Quality, Terrain, Trait};
use quaff_protocol::MonsterCondition::{Cancelled, Hasted, Slowed};
use quaff_protocol::{Actor, Deed, Dir, EventKind, Harm, Notice, Pos};

use super::Bolt;
use crate::Game;
use crate::rules::Cause;
use crate::state::{MonsterIndex, Secret};

impl Game {
    /// Returns whether the hero saw something come of it.
    pub(super) fn send_beam_fully(&mut self, bolt: Bolt, mut pos: Pos, dir: Dir) -> bool {
        let (mut range, mut noticed) = (self.rng.between(6, 13), false);
        while range > 0 && !self.is_over() {
            (pos, range) = (pos.step(dir), range - 1);
            if let Some(who) = self.level.monster_at(pos) {
                noticed |= self.beam_hits_monster(bolt, who);
                range -= 3;
            } else if pos == self.hero.pos {
                self.strike_hero_by_beam(bolt);
                (noticed, range) = (true, range - 3);
            }
            noticed |= self.beam_meets_square(bolt, pos);
            if !self.level.at(pos).passable {
                break;
            }
        }
        noticed
    }

    /// The only beam that monsters aim is that of striking.
    fn strike_hero_by_beam(&mut self, Bolt { magic, dice, by, .. }: Bolt) {
        let resisted = self.hero.has(Trait::MagicResistance);
        self.knowledge.alarmed = true;
        if resisted || self.rng.die(20) < 10 + self.hero.ac() {
            self.emit(EventKind::MagicHit { target: Actor::Hero, magic, resisted });
        } else {
            return;
        }
        if !resisted {
            let damage = self.rng.roll(dice);
            self.hurt(damage, Harm::Magic, self.kind_behind(by));
        }
    }

    pub(super) fn beam_meets_square(&mut self, Bolt { magic, by, .. }: Bolt, pos: Pos) -> bool {
        let (terrain, is_locked) =
            (self.level.at(pos), self.level.ground.secret(pos) == Some(Secret::Locked));
        let is_clear = self.level.monster_at(pos).is_none()
            && self.level.pile(pos).next().is_none()
            && pos != self.hero.pos;
        let notice = match (magic, terrain) {
            (Magic::Striking, Terrain::ClosedDoor) if by == Cause::Hero => {
                self.break_door(pos);
                return self.sees_square(pos);
            }
            (Magic::Striking, Terrain::ClosedDoor | Terrain::Boulder) => {
                return self.dig(pos) && self.sees_square(pos);
            }
            (Magic::Opening, Terrain::ClosedDoor) if is_locked => Notice::DoorUnlocked,
            (Magic::Locking, Terrain::ClosedDoor | Terrain::OpenDoor) if is_clear && !is_locked => {
                Notice::Locked
            }
            (Magic::Opening | Magic::Locking, _) => {
                let boxes = self
                    .level
                    .objects
                    .iter_mut()
                    .filter(|(at, it)| *at == pos && it.kind.has(Quality::Lockable));
                boxes.for_each(|(_, item)| item.locked = magic == Magic::Locking);
                return false;
            }
            _ => return self.zap_objects(magic, pos),
        };
        self.reshape(pos, Terrain::ClosedDoor, (magic == Magic::Locking).then_some(Secret::Locked));
        if self.sees_square(pos) {
            self.note_lock(pos, magic == Magic::Locking);
            self.notice(notice);
        }
        self.sees_square(pos)
    }

    fn beam_hits_monster(
        &mut self,
        Bolt { magic, dice, power, by }: Bolt,
        who: MonsterIndex,
    ) -> bool {
        let (monster, seen) = (self.level.monsters[who], self.sees(who));
        let withstands = power.is_some_and(|power| monster.resists(power, &mut self.rng));
        match magic {
            Magic::Healing | Magic::ExtraHealing | Magic::Teleportation | Magic::Polymorph => {
                return self.magic_hits_monster(magic, who, by);
            }
            Magic::Probing => self.listen(monster.pos),
            Magic::Striking => {
                let resisted = self.monster_has(who, Trait::MagicResistance);
                if resisted || self.hero.is_swallowed() || self.rng.die(20) < 10 + monster.ac() {
                    self.tell_of_magic(who, magic, resisted, by);
                    let damage = if resisted { 0 } else { self.rng.roll(dice) };
                    self.wound(who, if withstands { (damage + 1) / 2 } else { damage }, by);
                } else if by == Cause::Hero {
                    self.anger(who);
                }
            }
            Magic::UndeadTurning | Magic::DrainLife
                if monster.kind.has(Flag::Undead) == (magic == Magic::UndeadTurning) =>
            {
                self.tell_of_magic(who, magic, false, by);
                let damage = self.rng.die(8);
                self.wound(who, damage, by);
                if magic == Magic::UndeadTurning && !withstands && !self.level.monsters[who].gone {
                    self.scare(who, 0);
                }
            }
            Magic::MakeInvisible => self.hide_monster(who),
            Magic::SpeedMonster if !withstands => self.hasten_monster(who),
            Magic::SlowMonster if !withstands => {
                let slowed = &mut self.level.monsters[who];
                if slowed.is(Hasted) {
                    slowed.cure(Hasted)
                } else {
                    slowed.afflict(Slowed, 0)
                }
                self.witness(who, Deed::SlowedDown);
            }
            Magic::Cancellation if !withstands => {
                self.level.monsters[who].afflict(Cancelled, 0);
                self.anger(who);
                return false;
            }
            Magic::Opening if self.hero.held_by == Some(monster.serial) => {
                self.release_hero_from(who)
            }
            _ => return false,
        }
        seen
    }
}
