//! Zapping a wand, and the magic that wands and spells share.

use std::sync::Arc;

use quaff_catalog::{Attribute, Beatitude, Dice, Magic, Terrain, Trait};
use quaff_protocol::{Aim, Condition, Failure, Harm, Letter, Notice, Squares};

use super::Bolt;
use crate::Game;
use crate::rules::potion::Identifies;
use crate::rules::{Answers, Cause};
use crate::state::Item;
use crate::turn::Time;

impl Game {
    pub(crate) fn zap_fully(
        &mut self,
        slot: Letter,
        wand: &Item,
        aim: Option<Aim>,
        answers: Answers,
    ) -> Time {
        let is_wrested = wand.charges == 0 && self.rng.one_in(121);
        let Some(magic) = wand.kind.magic.filter(|_| wand.charges > 0 || is_wrested) else {
            self.tell_of_failure(Failure::NoCharges);
            return Time::Spent;
        };
        let explodes = wand.is_cursed() && self.rng.one_in(100);
        if explodes || is_wrested {
            self.destroy_carried(slot, 1);
        }
        if explodes {
            let damage = self.rng.dice(i32::from(wand.charges) + 1, 6);
            self.hurt_physically(damage, Harm::Explosion, None);
            return Time::Spent;
        }
        self.exercise(Attribute::Wis);
        if self.release_magic(Bolt::of_wand(magic, Cause::Hero), aim, answers) == Identifies::Yes {
            self.identify_by_use(wand);
        }
        Time::Spent
    }

    pub(crate) fn release_magic(
        &mut self,
        bolt: Bolt,
        aim: Option<Aim>,
        answers: Answers,
    ) -> Identifies {
        let (here, aim) = (self.hero.pos, aim.unwrap_or(Aim::Oneself));
        match (bolt.magic, aim.dir()) {
            (Magic::CreateMonster, _) => return self.summon_near(here, None).into(),
            (Magic::Light, _) => return self.spread_light(5, true),
            (Magic::SecretDoorDetection, _) => return self.detect_secrets().into(),
            (Magic::Enlightenment, _) => return self.quaff_enlightenment(Beatitude::Uncursed),
            (Magic::Wishing, _) => self.fulfill_wish(answers.wish),
            (_, Some(meant)) => {
                let dir = self.actual_direction(meant);
                return self.send_bolt(bolt, here, dir);
            }
            _ if aim == Aim::Oneself => return self.turn_on_oneself(bolt, answers),
            (Magic::Digging, _) if aim == Aim::Down => _ = self.dig_down(),
            (Magic::Digging, _) => {
                let damage = self.rng.die(6);
                self.hit_on_head(damage);
            }
            (magic, _) if magic.ray => {}
            _ => return (aim == Aim::Down && self.beam_meets_square(bolt, here)).into(),
        }
        Identifies::Yes
    }

    fn turn_on_oneself(&mut self, bolt: Bolt, answers: Answers) -> Identifies {
        match bolt.magic {
            Magic::Sleep => self.ray_hits_hero(Bolt { dice: Dice::new(1, 50), ..bolt }),
            magic if magic.ray || magic == Magic::Striking => self.ray_hits_hero(bolt),
            Magic::Cancellation
            | Magic::Polymorph
            | Magic::Teleportation
            | Magic::Healing
            | Magic::ExtraHealing => {
                return self.zap_oneself(bolt.magic, answers);
            }
            Magic::MakeInvisible => {
                let turns = self.rng.between(31, 45);
                self.afflict(Condition::Invisible, turns);
            }
            Magic::SpeedMonster if !self.hero.has(Trait::Fast) => self.gain_trait(Trait::Fast),
            Magic::SlowMonster if self.hero.has(Trait::Fast) => self.lose_speed(),
            Magic::Probing => self.listen(self.hero.pos),
            Magic::DrainLife => self.lose_level(None),
            Magic::Opening if self.hero.fortunes.is_punished => {
                self.hero.fortunes.is_punished = false
            }
            _ => return Identifies::No,
        }
        Identifies::Yes
    }

    /// What is in line of sight within a radius.
    pub(crate) fn surroundings(&self, radius: i32) -> Squares {
        let is_near = |pos: &quaff_protocol::Pos| {
            pos.distance_squared(self.hero.pos) <= radius * (radius + 1)
        };
        self.knowledge.line_of_sight.iter().filter(is_near).collect()
    }

    pub(super) fn spread_light(&mut self, radius: i32, is_lit: bool) -> Identifies {
        let reached = self.surroundings(radius);
        let lit = &mut Arc::make_mut(&mut self.level.ground).lit;
        if is_lit {
            *lit |= &reached;
        } else {
            *lit -= &reached;
            self.knowledge.footsteps.lit -= &reached;
        }
        self.knowledge.sight_is_stale = true;
        self.look();
        if !self.is_blind() {
            self.notice(if is_lit { Notice::LightSpread } else { Notice::Darkness });
        }
        (!self.is_blind()).into()
    }

    /// Returns whether there were any.
    fn detect_secrets(&mut self) -> bool {
        let mut has_found = false;
        for pos in self.surroundings(8).iter() {
            let is_new =
                self.level.trap_at(pos).is_some() && self.observation().trap_at(pos).is_none();
            self.find_trap(pos);
            has_found |=
                is_new | (self.level.at(pos) != Terrain::ClosedDoor && self.reveal_secret(pos));
            has_found |= self.level.monster_at(pos).is_some_and(|who| self.expose(who));
        }
        has_found
    }

    /// A horn of fire or frost.
    pub(crate) fn blow_horn(&mut self, magic: Magic, aim: Option<Aim>) {
        let dice = Dice::new(self.rng.between(6, 11) as u8, 6);
        let _ = self.release_magic(
            Bolt { dice, ..Bolt::of_wand(magic, Cause::Hero) },
            aim,
            Answers::default(),
        );
    }
}
