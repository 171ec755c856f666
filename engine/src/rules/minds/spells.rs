//! The spells of monsters.

use quaff_catalog::{Attack, AttackEffect, AttackMethod, Attribute, Trait};
use quaff_protocol::MonsterCondition::{Cancelled, Confused, Hasted, Invisible};
use quaff_protocol::{Condition, Deed, Harm, Notice, Remedy};

use crate::Game;
use crate::state::{Monster, MonsterIndex};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hex {
    Wound,
    Heal,
    Haste,
    Stun,
    Vanish,
    Weaken,
    RuinArmor,
    Curse,
    Confuse,
    Paralyze,
    Blind,
    Insects,
    Smite,
    Lift,
}
use Hex::*;

/// By the number that the caster draws. A stronger caster's higher numbers wrap round.
const OF_MAGES: [Hex; 13] = [
    Wound, Heal, Haste, Stun, Vanish, Vanish, Weaken, Weaken, RuinArmor, RuinArmor, Curse, Curse,
    Curse,
];
const OF_PRIESTS: [Hex; 14] = [
    Wound, Heal, Confuse, Confuse, Paralyze, Paralyze, Blind, Blind, Insects, Curse, Curse, Smite,
    Smite, Smite,
];

impl Game {
    fn draw_hex(&mut self, caster: &Monster, effect: AttackEffect) -> Hex {
        let number = self.rng.below(caster.level.into()) as usize;
        match effect {
            AttackEffect::MageSpell => OF_MAGES[number % OF_MAGES.len()],
            AttackEffect::PriestSpell => OF_PRIESTS[number % OF_PRIESTS.len()],
            AttackEffect::Levitate => Lift,
            _ => Wound,
        }
    }

    fn is_useless(&self, caster: &Monster, hex: Hex) -> bool {
        match hex {
            Heal => caster.hp.is_full(),
            Haste => caster.is(Hasted),
            Vanish => caster.is(Invisible),
            Blind => self.is_blind(),
            Lift => self.hero.aloft,
            Insects => !self.knowledge.line_of_sight.contains(caster.pos),
            _ => false,
        }
    }

    /// Before a step it draws once, and casts only what needs no target. Returns whether it did.
    pub(super) fn casts_on_itself(&mut self, who: MonsterIndex) -> bool {
        let caster = &self.level.monsters[who];
        let Some(attack) = caster.kind.attacks.iter().find(|it| it.method == AttackMethod::Spell)
        else {
            return false;
        };
        let caster = *caster;
        let hex = self.draw_hex(&caster, attack.effect);
        matches!(hex, Heal | Haste | Vanish | Insects)
            && !self.is_useless(&caster, hex)
            && self.cast_hex(who, hex)
    }

    pub(crate) fn hex_hero(&mut self, who: MonsterIndex, attack: &Attack) {
        let caster = self.level.monsters[who];
        for _ in 0..40 {
            let hex = self.draw_hex(&caster, attack.effect);
            if !self.is_useless(&caster, hex) {
                self.cast_hex(who, hex);
                return;
            }
        }
    }

    /// Returns whether the spell went off.
    fn cast_hex(&mut self, who: MonsterIndex, hex: Hex) -> bool {
        let caster = self.level.monsters[who];
        let level = i32::from(caster.level);
        if caster.is(Cancelled) || caster.mind.rest > 0 || level == 0 {
            return false;
        }
        self.level.monsters[who].mind.rest = (10 - level).max(2) as u8;
        if self.rng.chance(if caster.is(Confused) { 10 } else { 2 }, level) {
            return false;
        }
        self.witness(who, Deed::CastSpell);
        let is_shielded = self.hero.has(Trait::MagicResistance);
        match hex {
            Heal => {
                self.level.monsters[who].hp.heal(self.rng.dice(3, 6));
                self.tell_of_healed_monster(who, Remedy::Spell);
            }
            Haste => self.hasten_monster(who),
            Vanish => self.hide_monster(who),
            Insects => self.summon_insects(level),
            Wound => {
                let roll = self.rng.dice(level / 2 + 1, 6);
                self.hurt(
                    if is_shielded { (roll + 1) / 2 } else { roll },
                    Harm::Attack,
                    Some(caster.kind),
                );
            }
            Smite => {
                let damage = self.rng.dice(8, 6);
                self.hurt(damage, Harm::Attack, Some(caster.kind));
            }
            Blind => self.afflict(Condition::Blind, 200),
            Curse => self.curse_some_items(),
            Lift => self.force_levitation(),
            _ if is_shielded => self.alarm(Notice::Unaffected),
            Stun => self.afflict_rolled(
                Condition::Stunned,
                if self.hero.base.dex < 12 { 6 } else { 4 },
                4,
            ),
            Confuse => self.afflict(Condition::Confused, level),
            Paralyze => self.paralyze(None, level + 4),
            RuinArmor => _ = self.destroy_some_armor(),
            Weaken => {
                let loss = self.rng.die(level - 6);
                self.lose_strength(loss, Some(caster.kind));
            }
        }
        true
    }

    fn summon_insects(&mut self, level: i32) {
        for _ in 0..self.rng.die((level / 2).max(1)).max(3) + 1 {
            let kind = self.spawner().draw_from_class('a');
            self.summon_hostile(kind);
        }
    }

    /// Each point that would take Str below 3 costs 6 HP and maximum HP instead.
    pub(crate) fn lose_strength(&mut self, loss: i32, culprit: Option<quaff_catalog::MonsterKind>) {
        let excess = loss - (i32::from(self.hero.base.rank(Attribute::Str)) - 3);
        self.adjust(Attribute::Str, -loss);
        if excess > 0 && !self.hero.has(Trait::SustainAbility) {
            self.hurt(6 * excess, Harm::Poison, culprit);
            self.lose_max_hp(6 * excess);
        }
    }
}
