//! Makes monsters.

use quaff_catalog::{Beatitude, ItemKind, MonsterKind};
use quaff_protocol::scenario::ItemPhrase;
use quaff_protocol::{Attitude, MonsterCondition, Pos};

use super::objects::make;
use crate::nle::address::Address;
use crate::nle::creature::{Creature, field};
use crate::nle::kinds::{species_number, species_row};
use crate::nle::level::{OCCUPANTS, in_grid};
use crate::nle::library::game;
use crate::nle::{hero, object};

/// One monster, awake and alone. `None` if the game will not make it there.
pub(crate) fn add(
    kind: MonsterKind,
    pos: Pos,
    attitude: Attitude,
    has_gear: bool,
) -> Option<Creature> {
    // Flags of `makemon`.
    const NO_GEAR: i32 = 0x1;
    const ALERT_AND_ALONE: i32 = 0x2 | 0x4000;
    const PET: i32 = 0x1000;
    let is_pet = attitude == Attitude::Tame;
    let flags = ALERT_AND_ALONE | if has_gear { 0 } else { NO_GEAR } | if is_pet { PET } else { 0 };
    let monster = (game().makemon)(species_row(species_number(kind)), pos.x + 1, pos.y, flags)?;
    monster.set_bits(field::ASLEEP, false);
    monster.set_bits(field::PEACEFUL, attitude != Attitude::Hostile);
    if is_pet {
        (game().initedog)(monster);
    }
    (game().set_malign)(monster);
    Some(Creature(monster))
}

impl Creature {
    pub(crate) fn set_level(self, level: u8) {
        self.0.set(field::LEVEL, level);
    }

    pub(crate) fn set_health(self, hp: i32, max_hp: i32) {
        self.0.set(field::HP, [hp, max_hp]);
    }

    pub(crate) fn set_tameness(self, tameness: u8) {
        self.0.set(field::TAMENESS, tameness);
    }

    /// `turns` counts only for those that have a timer.
    pub(crate) fn afflict(self, condition: MonsterCondition, turns: u8) {
        use MonsterCondition::*;
        let changes: &[_] = match condition {
            Asleep => &[(field::ASLEEP, 1)],
            Immobile => &[(field::CAN_MOVE, 0), (field::TURNS_FROZEN, turns)],
            Fleeing => &[(field::FLEEING, 1), (field::TURNS_FLEEING, turns)],
            Trapped => &[(field::TRAPPED, 1)],
            Invisible => &[(field::INVISIBLE, 1), (field::ALWAYS_INVISIBLE, 1)],
            Blind => &[(field::CAN_SEE, 0), (field::TURNS_BLIND, turns)],
            Confused => &[(field::CONFUSED, 1)],
            Stunned => &[(field::STUNNED, 1)],
            Cancelled => &[(field::CANCELLED, 1)],
            Slowed => &[(field::SPEED, 1), (field::LASTING_SPEED, 1)],
            Hasted => &[(field::SPEED, 2), (field::LASTING_SPEED, 2)],
            _ => return self.saddle(&ItemPhrase::new(ItemKind::Saddle, 1, Beatitude::Uncursed)),
        };
        changes.iter().for_each(|&(bits, value)| self.0.set_bits(bits, value));
    }

    fn saddle(self, saddle: &ItemPhrase) {
        if !self.conditions().contains(MonsterCondition::Saddled) {
            (game().put_saddle_on_mon)(make(saddle), self.0);
        }
    }

    pub(crate) fn give(self, phrase: &ItemPhrase) {
        if phrase.worn && phrase.kind == ItemKind::Saddle {
            return self.saddle(phrase);
        }
        let item = make(phrase);
        let has_merged = (game().add_to_minv)(self.0, item) != 0;
        if phrase.wielded && !has_merged {
            item.set(object::field::IN_USE_AS, object::WIELDED);
            self.0.set(field::WEAPON, item);
        }
        if phrase.worn {
            (game().m_dowear)(self.0, 1);
        }
    }

    /// Takes it off the map, and puts the hero in its saddle.
    pub(crate) fn mount(self) {
        self.afflict(MonsterCondition::Saddled, 0);
        in_grid(OCCUPANTS, self.pos()).set(0, None::<Address>);
        self.0.set(field::SQUARE, game().u.get::<[i8; 2]>(hero::field::SQUARE));
        game().u.set(hero::field::STEED, self.0);
    }
}
