//! Learning and casting spells.

use quaff_catalog::{Attribute, Beatitude, BodySlot, Magic, Peculiarity, Rank, Skill, Spell};
use quaff_protocol::{Aim, Condition, EventKind, Failure};

use super::Answers;
use super::potion::Identifies;
use crate::Game;
use crate::state::{Hero, Item};
use crate::turn::Time;

impl Hero {
    /// In percent, for a hero who is not confused.
    pub(crate) fn chance_of(&self, spell: Spell) -> u8 {
        let (level, casting) = (i32::from(spell.level), &self.role.casting);
        let rank = i32::from(self.skills[spell.school].rank);
        let difficulty = 4 * (level - 1) - 6 * rank - i32::from(self.level / 3) - 1;
        let ease = if difficulty > 0 {
            -(900 * difficulty + 2000).isqrt()
        } else {
            (-15 * difficulty / level).min(20)
        };
        let mut chance =
            (11 * i32::from(self.base.rank(casting.attribute)) / 2 + ease).clamp(0, 120);
        let gear = self.pack.gear();
        if gear.has_heavy_shield {
            chance /= 4;
        }
        let terms = [
            (true, casting.base),
            (
                gear.metal.contains(BodySlot::Suit),
                casting.metal_suit / if gear.has_robe { 2 } else { 1 },
            ),
            (gear.has_robe && !gear.metal.contains(BodySlot::Suit), -casting.metal_suit),
            (gear.worn.contains(BodySlot::Shield), casting.shield),
            (spell.school == Skill::HealingSpells, casting.healing),
            (gear.metal.contains(BodySlot::Helm), 4),
            (gear.metal.contains(BodySlot::Gloves), 6),
            (gear.metal.contains(BodySlot::Boots), 2),
        ];
        let penalty: i32 =
            terms.into_iter().map(|(applies, term)| i32::from(applies) * i32::from(term)).sum();
        let penalty = penalty.min(20);
        (chance * (20 - penalty) / 15 - penalty).clamp(0, 100) as u8
    }

    fn hunger_of(&self, spell: Spell) -> i32 {
        let cost = 10 * i32::from(spell.level);
        match if self.role.has(Peculiarity::CastsWithEase) { self.base.int } else { 0 } {
            ..15 => cost,
            15 => cost / 2,
            16 => cost / 4,
            _ => 0,
        }
    }
}

impl Game {
    pub(crate) fn cast(&mut self, spell: Spell, aim: Option<Aim>) -> Time {
        let success = !self.hero.is(Condition::Confused)
            && self.rng.chance(self.hero.chance_of(spell).into(), 100);
        self.hero.energy.now -= i32::from(spell.energy) / if success { 1 } else { 2 };
        self.hero.nutrition -= self.hero.hunger_of(spell);
        self.emit(EventKind::Cast { spell, success });
        if !success {
            return Time::Spent;
        }
        let _ = if self.rules.items.is_full() {
            self.work_spell(spell, aim);
            Identifies::No
        } else if spell.magic == Magic::Levitation {
            // The spell works as an uncursed potion, or for a Skilled caster as a blessed one.
            let skilled = self.hero.skills[spell.school].rank >= Rank::Skilled as u8;
            self.quaff_levitation(
                if skilled { Beatitude::Blessed } else { Beatitude::Uncursed },
                false,
            )
        } else {
            self.work_magic(spell.magic, aim, Answers::default())
        };
        self.exercise(Attribute::Wis);
        self.practice(spell.school);
        Time::Spent
    }

    /// It takes two turns for each level of the spell, which is then known for good.
    pub(super) fn study(&mut self, book: &Item, spell: Spell) {
        if book.is_cursed() || self.hero.is(Condition::Confused) {
            self.tell_of_failure(Failure::Garbled);
            return self.afflict_rolled(Condition::Confused, 2, 8);
        }
        self.identify(book);
        self.hero.spells.insert(spell);
        self.emit(EventKind::SpellLearned { spell });
        self.make_helpless(Condition::Helpless, 2 * i32::from(spell.level));
    }
}
