//! Sacrifices, and a god's anger.

use quaff_catalog::{Alignment, Attribute, MonsterKind, Trait};
use quaff_protocol::{Failure, Harm, Letter, Notice};

use crate::Game;
use crate::knowledge::Landmark;
use crate::state::Fixture;
use crate::turn::Time;

/// The age from which a corpse is of no use to a god.
const STALE: i32 = 50;
/// The worth of the best sacrifice, against which the others are measured.
const BEST_WORTH: i32 = 24;

impl Game {
    pub(crate) fn offer(&mut self, slot: Option<Letter>, object: Option<u32>) -> Time {
        let lying = || self.find_underfoot(object).map(|index| self.level.objects[index].1);
        let gift = slot.map_or_else(lying, |slot| self.hero.pack.get(slot));
        let (Some(gift), Some(altar)) = (gift, self.altar_here()) else {
            return self.fail(Failure::Gone);
        };
        let is_fresh = |&it: &MonsterKind| {
            self.turn as i32 - gift.died_on <= STALE || it == MonsterKind::AcidBlob
        };
        let Some(species) = gift.corpse_of().filter(is_fresh) else {
            self.notice(Notice::NothingHappens);
            return Time::Spent;
        };
        self.take_one(slot, object);
        self.notice(Notice::OfferingTaken);
        let (own, worth) =
            (self.hero.faith.alignment, (i32::from(species.difficulty) + 1).min(BEST_WORTH));
        if species.race == Some(self.hero.race) && own != Alignment::Chaotic {
            self.lose_luck(5);
            self.adjust_record(-5);
            self.hero.fortunes.anger = self.hero.fortunes.anger.saturating_add(3);
            self.suffer_wrath();
        } else if altar == own {
            self.please_god(worth);
        } else {
            self.contest_altar(altar);
        }
        Time::Spent
    }

    /// It goes to the first that needs it of anger, record, the wait for the next prayer, and Luck.
    fn please_god(&mut self, worth: i32) {
        let hero = &mut self.hero;
        let is_chaotic = hero.faith.alignment == Alignment::Chaotic;
        if hero.fortunes.anger > 0 {
            let appeased = worth * if is_chaotic { 2 } else { 3 } / BEST_WORTH;
            hero.fortunes.anger = hero.fortunes.anger.saturating_sub(appeased as u8);
            hero.faith.god_is_angry = hero.fortunes.anger > 0;
        } else if hero.faith.record < 0 {
            hero.faith.record = (hero.faith.record + worth).min(0);
        } else if hero.faith.timeout > 0 {
            hero.faith.timeout = (hero.faith.timeout
                - worth * if is_chaotic { 500 } else { 300 } / BEST_WORTH)
                .max(0);
        } else {
            hero.luck = (hero.luck + worth * 10 / (2 * BEST_WORTH)).min(10);
        }
    }

    fn contest_altar(&mut self, altar: Alignment) {
        let (here, own) = (self.hero.pos, self.hero.faith.alignment);
        if self.hero.faith.record < 0 || self.rng.below(8 + i32::from(self.hero.level)) <= 5 {
            return self.lose_luck(1);
        }
        self.level.remove_fixture(here, Fixture::Altar(altar));
        self.level.add_fixture(here, Fixture::Altar(own));
        self.knowledge.footsteps.unmark(here, Landmark::Altar(altar));
        self.knowledge.footsteps.mark(here, Landmark::Altar(own));
        self.hero.luck = (self.hero.luck + 1).min(10);
        self.notice(Notice::AltarConverted);
        for who in 0..self.level.monsters.len() {
            if self.level.monsters[who].kind == MonsterKind::AlignedPriest {
                self.turn_hostile(who);
            }
        }
    }

    /// The angrier the god and the worse the hero's Luck, the harsher it can be.
    pub(crate) fn suffer_wrath(&mut self) {
        let (luck, faith) = (self.hero.total_luck(), self.hero.faith);
        let luck = if luck > 0 || faith.record >= 4 { luck / 3 } else { luck };
        self.hero.faith.god_is_angry = self.hero.fortunes.anger > 0;
        self.notice(Notice::GodAngry);
        match self.rng.below((3 * i32::from(self.hero.fortunes.anger) - luck).clamp(1, 15)) {
            0 | 1 => {}
            2 | 3 => {
                self.adjust(Attribute::Wis, -1);
                if self.hero.level > 1 { self.lose_level(None) } else { self.hero.experience = 0 }
            }
            6 if !self.hero.fortunes.is_punished => self.hero.fortunes.is_punished = true,
            4..=6 => self.curse_some_items(),
            7 | 8 => {
                let class = match faith.alignment {
                    Alignment::Lawful => 'A',
                    Alignment::Neutral => 'E',
                    Alignment::Chaotic => '&',
                };
                let minion = self.spawner().draw_from_class(class);
                self.summon_hostile(minion);
            }
            _ => {
                let withstands_lightning =
                    self.hero.has(Trait::Reflection) || self.hero.has(Trait::ShockResistance);
                if !withstands_lightning || !self.hero.has(Trait::DisintegrationResistance) {
                    self.die(Harm::Other, None);
                }
            }
        }
        self.hero.faith.timeout = self.rng.spread(300, self.hero.level);
    }
}
