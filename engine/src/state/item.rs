use quaff_catalog::{Beatitude, BodySlot, Handling, ItemClass, ItemKind, MonsterKind};
use quaff_protocol::scenario::ItemPhrase;
use serde::{Deserialize, Serialize};

use crate::encoding::is_default;

/// One item, or a stack of equal ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Item {
    pub(crate) kind: ItemKind,
    pub(crate) count: u32,
    pub(crate) beatitude: Beatitude,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) enchantment: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) diluted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) species: Option<MonsterKind>,
    /// The turn from which a corpse's age is counted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) died_on: i32,
    /// Turns of eating already spent on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) bites: u8,
    /// Bad food, which gives a quarter of the nutrition (HUN-06).
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) spoiled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) worn: Option<BodySlot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) wielded: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) known: Known,
}

/// What the hero knows of one item. It travels with the item; its kind is known game-wide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Known {
    /// 0 until first sight.
    pub(crate) id: u32,
    pub(crate) appearance: bool,
    pub(crate) beatitude: bool,
    pub(crate) enchantment: bool,
}

impl Known {
    pub(crate) const FULLY: Self =
        Self { id: 0, appearance: true, beatitude: true, enchantment: true };
}

impl Item {
    pub(crate) fn new(kind: ItemKind, count: u32) -> Self {
        Self {
            kind,
            count,
            beatitude: Beatitude::Uncursed,
            enchantment: 0,
            diluted: false,
            species: None,
            died_on: 0,
            bites: 0,
            spoiled: false,
            worn: None,
            wielded: false,
            known: Known::default(),
        }
    }

    pub(crate) fn corpse(species: MonsterKind, died_on: i32) -> Self {
        Self { species: Some(species), died_on, ..Self::new(ItemKind::Corpse, 1) }
    }

    /// Neither worn nor wielded, whatever the phrase says.
    pub(crate) fn from_phrase(phrase: ItemPhrase, turn: u32) -> Self {
        Self {
            beatitude: phrase.beatitude,
            enchantment: phrase.enchantment,
            diluted: phrase.diluted,
            species: phrase.species,
            died_on: phrase.species.map_or(0, |_| turn as i32),
            known: if phrase.unidentified { Known::default() } else { Known::FULLY },
            ..Self::new(phrase.kind, phrase.count)
        }
    }

    pub(crate) fn is_blessed(&self) -> bool {
        self.beatitude == Beatitude::Blessed
    }

    pub(crate) fn is_cursed(&self) -> bool {
        self.beatitude == Beatitude::Cursed
    }

    pub(crate) fn handling(&self) -> Option<Handling> {
        self.kind.weapon.map(|weapon| weapon.handling)
    }

    /// Whether a curse keeps it on the body or in the hand (OBJ-06).
    pub(crate) fn is_stuck(&self) -> bool {
        let welded = self.wielded && self.kind.class == ItemClass::Weapon;
        self.is_cursed() && (welded || self.worn.is_some())
    }

    /// Of one piece.
    pub(crate) fn weight(&self) -> i32 {
        self.species.map_or(self.kind.weight, |species| species.weight).into()
    }

    /// What it adds to a roll to hit: its enchantment and its kind's bonus.
    pub(crate) fn accuracy(&self) -> i32 {
        self.kind.weapon.map_or(0, |weapon| i32::from(weapon.to_hit) + i32::from(self.enchantment))
    }

    /// What it takes off AC when worn (CMB-13).
    pub(crate) fn protection(&self) -> i32 {
        match self.kind.armor {
            Some(armor) => i32::from(armor.ac) + i32::from(self.enchantment),
            None if self.kind == ItemKind::RingOfProtection => self.enchantment.into(),
            None => 0,
        }
    }

    /// Takes `other` into this stack if they are alike, also in what the hero knows of them.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        let essence = |item: &Self| {
            let known = Known {
                id: 0,
                enchantment: item.known.enchantment && item.kind.enchantable,
                ..item.known
            };
            Self { count: 0, wielded: false, known, ..*item }
        };
        let fits = self.count + other.count <= ItemPhrase::MAX_COUNT;
        let alike = self.kind.stacks && self.bites == 0 && fits && essence(self) == essence(other);
        if alike {
            self.count += other.count;
        }
        alike
    }

    /// Takes `count` off the stack. The part gets an id of its own unless it is the whole.
    pub(crate) fn split(&mut self, count: u32) -> Self {
        let count = count.min(self.count);
        self.count -= count;
        let id = if self.count == 0 { self.known.id } else { 0 };
        Self { count, worn: None, wielded: false, known: Known { id, ..self.known }, ..*self }
    }
}
