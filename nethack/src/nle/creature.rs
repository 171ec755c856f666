//! The game's monsters.

use quaff_catalog::{MonsterKind, Set};
use quaff_protocol::{Attitude, MonsterCondition, Pos};

use super::address::{Address, Bits};
use super::kinds::{kinds, species_row};

/// The fields of `struct monst`.
pub(super) mod field {
    use super::Bits;

    pub(in crate::nle) const NEXT: usize = 0;
    pub(in crate::nle) const SPECIES_ROW: usize = 8;
    pub(in crate::nle) const ID: usize = 16;
    pub(in crate::nle) const LEVEL: usize = 26;
    pub(in crate::nle) const SQUARE: usize = 28;
    pub(in crate::nle) const HP: usize = 40;
    pub(in crate::nle) const MAX_HP: usize = 44;
    pub(in crate::nle) const TAMENESS: usize = 53;
    pub(in crate::nle) const INVISIBLE: Bits = Bits(60, 1, 1);
    pub(in crate::nle) const ALWAYS_INVISIBLE: Bits = Bits(60, 3, 1);
    pub(in crate::nle) const CANCELLED: Bits = Bits(60, 4, 1);
    pub(in crate::nle) const CAN_SEE: Bits = Bits(60, 7, 1);
    /// 1 is slow, and 2 is fast.
    pub(in crate::nle) const SPEED: Bits = Bits(61, 0, 2);
    pub(in crate::nle) const LASTING_SPEED: Bits = Bits(61, 2, 2);
    pub(in crate::nle) const FLEEING: Bits = Bits(61, 7, 1);
    pub(in crate::nle) const TURNS_FLEEING: Bits = Bits(62, 0, 7);
    pub(in crate::nle) const ASLEEP: Bits = Bits(62, 7, 1);
    pub(in crate::nle) const TURNS_BLIND: Bits = Bits(63, 0, 7);
    pub(in crate::nle) const STUNNED: Bits = Bits(63, 7, 1);
    pub(in crate::nle) const TURNS_FROZEN: Bits = Bits(64, 0, 7);
    pub(in crate::nle) const CAN_MOVE: Bits = Bits(64, 7, 1);
    pub(in crate::nle) const CONFUSED: Bits = Bits(65, 0, 1);
    pub(in crate::nle) const PEACEFUL: Bits = Bits(65, 1, 1);
    pub(in crate::nle) const TRAPPED: Bits = Bits(65, 2, 1);
    pub(in crate::nle) const WEAPON: usize = 112;
    pub(in crate::nle) const WEARS: usize = 120;
    pub(in crate::nle) const EXTRAS: usize = 136;
}

/// The game's columns begin at 1, and NLE's and quaff's at 0.
pub(super) fn square([x, y]: [i8; 2]) -> Pos {
    Pos::new(i32::from(x) - 1, y.into())
}

/// A monster as it truly is. It must not be kept past the next key.
#[derive(Clone, Copy)]
pub(crate) struct Creature(pub(super) Address);

impl Creature {
    /// The game's id.
    pub(crate) fn key(self) -> u32 {
        self.0.get(field::ID)
    }

    pub(crate) fn kind(self) -> MonsterKind {
        let offset = self.0.get::<usize>(field::SPECIES_ROW) - species_row(0).number();
        kinds().species[offset / (species_row(1).number() - species_row(0).number())]
    }

    pub(crate) fn pos(self) -> Pos {
        square(self.0.get(field::SQUARE))
    }

    pub(crate) fn hp(self) -> i32 {
        self.0.get(field::HP)
    }

    pub(crate) fn max_hp(self) -> i32 {
        self.0.get(field::MAX_HP)
    }

    pub(crate) fn attitude(self) -> Attitude {
        match (self.0.get::<i8>(field::TAMENESS) > 0, self.0.has(field::PEACEFUL)) {
            (true, _) => Attitude::Tame,
            (_, true) => Attitude::Peaceful,
            _ => Attitude::Hostile,
        }
    }

    pub(crate) fn conditions(self) -> Set<MonsterCondition> {
        use MonsterCondition::*;
        const SADDLE: i64 = 0x10_0000;
        let it = self.0;
        let conditions = [
            (Asleep, it.has(field::ASLEEP)),
            (Immobile, !it.has(field::CAN_MOVE)),
            (Fleeing, it.has(field::FLEEING)),
            (Trapped, it.has(field::TRAPPED)),
            (Invisible, it.has(field::INVISIBLE)),
            (Blind, !it.has(field::CAN_SEE)),
            (Confused, it.has(field::CONFUSED)),
            (Stunned, it.has(field::STUNNED)),
            (Cancelled, it.has(field::CANCELLED)),
            (Slowed, it.bits(field::SPEED) == 1),
            (Hasted, it.bits(field::SPEED) == 2),
            (Saddled, it.get::<i64>(field::WEARS) & SADDLE != 0),
        ];
        conditions.into_iter().filter_map(|(condition, has)| has.then_some(condition)).collect()
    }

    /// What messages call it, if it has a name of its own, as a shopkeeper or a pet may.
    pub(crate) fn name(self) -> Option<String> {
        const SHOP: usize = 24;
        const SHOPKEEPER_NAME: usize = 4900;
        let extras = self.0.follow(field::EXTRAS)?;
        let name = extras.follow(SHOP).map(|shop| shop.plus(SHOPKEEPER_NAME)).or(extras.follow(0));
        // A shopkeeper's may begin with a sign for the gender.
        Some(name?.text().trim_start_matches(|c: char| !c.is_alphabetic()).to_owned())
    }
}
