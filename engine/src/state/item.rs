//! An item as it truly is, and how much of that the hero knows.

use quaff_catalog::effects::Bonus;
use quaff_catalog::{
    Artifact, Beatitude, BodySlot, Handling, ItemClass, ItemKind, Material, MonsterKind, Potion,
    Quality, Race, Tin,
};
use quaff_protocol::scenario::ItemPhrase;
use serde::{Deserialize, Serialize};

use super::is_default;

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
    /// Bad food, which gives a quarter of the nutrition.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) spoiled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) poisoned: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lit: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) erosion: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) charges: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) tin: Option<Tin>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) for_sale: bool,
    /// Whether it is of the quarter that costs more while unknown. Rolled once, by its first shop.
    #[serde(rename = "dear", default, skip_serializing_if = "is_default")]
    pub(crate) surcharged: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) worn: Option<BodySlot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) wielded: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) known: Known,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) quivered: bool,
    /// Whether nothing erodes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) proof: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) artifact: Option<Artifact>,
    /// Of meat whose monster had a race of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) race: Option<Race>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) locked: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) trapped: bool,
    /// Until a container is first handled, the key to the dice that will fill it. Then 0.
    /// It is odd for a box that was made locked, which holds more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) unopened: u16,
    /// What a container's contents add to its weight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) load: u16,
    /// What the hero owes a shop for each piece.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) owed: u32,
    /// The turns for which it has given light.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) burnt: u16,
    /// How often a wand has been recharged, or a scroll of scare monster picked up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) renewals: u8,
    /// Whether it is only the disguise of the mimic on its square.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_mimicry: bool,
}

/// What the hero knows of one item. It travels with the item; its kind is known game-wide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Known {
    /// 0 until first sight.
    pub(crate) id: u32,
    pub(crate) appearance: bool,
    pub(crate) beatitude: bool,
    /// Its enchantment, its charges, or what is in the tin.
    pub(crate) details: bool,
    #[serde(rename = "lot", default, skip_serializing_if = "is_default")]
    pub(crate) provenance: Provenance,
}

/// What the hero can tell of an item's unknown beatitude and details from where it came from.
/// Items stack only if they are known to be alike, or stacking would give those facts away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Provenance {
    /// The rules make all such items alike.
    #[default]
    #[serde(rename = "plain")]
    Uniform,
    /// They could be anything.
    #[serde(rename = "own")]
    Unique,
    /// They are those of the other pieces of the stack that had this id.
    #[serde(rename = "split")]
    SplitFrom(u32),
    /// They are those of the other pieces that the monster with this serial number let fly.
    #[serde(rename = "thrown")]
    ThrownBy(u32),
}

impl Provenance {
    pub(crate) fn of_random(kind: ItemKind) -> Self {
        let is_plain = matches!(kind.class, ItemClass::Food | ItemClass::Gem | ItemClass::Gold)
            && !kind.has(Quality::VariesInBeatitude);
        if is_plain { Self::Uniform } else { Self::Unique }
    }
}

impl Known {
    pub(crate) const FULLY: Self = Self {
        id: 0,
        appearance: true,
        beatitude: true,
        details: true,
        provenance: Provenance::Uniform,
    };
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
            poisoned: false,
            lit: false,
            erosion: 0,
            charges: 0,
            tin: None,
            for_sale: false,
            surcharged: None,
            worn: None,
            wielded: false,
            known: Known::default(),
            quivered: false,
            proof: false,
            artifact: None,
            race: None,
            locked: false,
            trapped: false,
            unopened: 0,
            load: 0,
            owed: 0,
            burnt: 0,
            renewals: 0,
            is_mimicry: false,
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
            died_on: if phrase.kind.has(Quality::Carcass) { turn as i32 } else { 0 },
            poisoned: phrase.poisoned,
            lit: phrase.lit,
            erosion: phrase.erosion,
            charges: phrase.charges.or(phrase.kind.charges.map(|[_, most]| most)).unwrap_or(0),
            tin: phrase.tin,
            known: if phrase.unidentified {
                Known { provenance: Provenance::Unique, ..Known::default() }
            } else {
                Known::FULLY
            },
            ..Self::new(phrase.kind, phrase.count)
        }
    }

    /// Whose corpse it is. A tin has a species too.
    pub(crate) fn corpse_of(&self) -> Option<MonsterKind> {
        self.species.filter(|_| self.kind.has(Quality::Carcass))
    }

    /// Makes it plain water.
    pub(crate) fn turn_to_water(&mut self) {
        (self.kind, self.beatitude) = (ItemKind::PotionOfWater, Beatitude::Uncursed);
        (self.diluted, self.lit) = (false, false);
    }

    /// Dilutes a potion, or turns a diluted one to water. Acid is left with a count of 0. Iron rusts.
    pub(crate) fn wet(&mut self) {
        self.lit = false;
        match self.kind.potion {
            Some(Potion::Water) => {}
            Some(Potion::Acid) => self.count = 0,
            _ if self.diluted => self.turn_to_water(),
            _ if self.kind.material() == Some(Material::Iron) && !self.proof => {
                self.erosion = (self.erosion + 1).min(3)
            }
            potion => self.diluted = potion.is_some(),
        }
    }

    /// Whether it has run out of charges.
    pub(crate) fn is_spent(&self) -> bool {
        self.kind.charges.is_some() && self.charges == 0
    }

    pub(crate) fn is_potion_of(&self, potion: Potion) -> bool {
        self.kind.potion == Some(potion)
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

    /// Whether a curse keeps it on the body or in the hand.
    pub(crate) fn is_stuck(&self) -> bool {
        let welded = self.wielded && self.kind.is_weapon();
        self.is_cursed() && (welded || self.worn.is_some() || self.kind == ItemKind::Loadstone)
    }

    /// Of one piece.
    pub(crate) fn weight(&self) -> i32 {
        let own = self.corpse_of().map_or(self.kind.weight, |species| species.weight);
        i32::from(own) + i32::from(self.load)
    }

    /// What it adds to a roll to hit: its enchantment and its kind's bonus.
    pub(crate) fn accuracy(&self) -> i32 {
        self.kind.weapon.map_or(0, |weapon| i32::from(weapon.to_hit) + i32::from(self.enchantment))
    }

    /// What it takes off AC when worn.
    pub(crate) fn protection(&self) -> i32 {
        match self.kind.armor {
            Some(armor) => {
                i32::from(armor.ac.saturating_sub(self.erosion)) + i32::from(self.enchantment)
            }
            None if self.kind.enchantment_adds_to == Some(Bonus::Protection) => {
                self.enchantment.into()
            }
            None => 0,
        }
    }

    /// Takes `other` into this stack if the hero knows them to be alike.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        let essence = |item: &Self| {
            let details = item.known.details || !(item.kind.enchantable || item.tin.is_some());
            let provenance = if item.known.beatitude && details {
                Provenance::Uniform
            } else {
                item.known.provenance
            };
            let known = Known { id: 0, details, provenance, ..item.known };
            Self { count: 0, wielded: false, quivered: false, surcharged: None, known, ..*item }
        };
        let (ours, fits) = (essence(self), self.count + other.count <= ItemPhrase::MAX_COUNT);
        let is_evident = ours.known.provenance != Provenance::Unique
            && (self.known.appearance || self.kind.looks.is_none());
        let alike =
            self.kind.stacks && self.bites == 0 && fits && is_evident && ours == essence(other);
        if alike {
            self.count += other.count;
        }
        alike
    }

    /// Takes `count` off the stack. The part gets an id of its own unless it is the whole.
    pub(crate) fn split(&mut self, count: u32) -> Self {
        let count = count.min(self.count);
        self.count -= count;
        if self.known.provenance == Provenance::Unique && self.known.id > 0 && self.count > 0 {
            self.known.provenance = Provenance::SplitFrom(self.known.id);
        }
        let id = if self.count == 0 { self.known.id } else { 0 };
        let known = Known { id, ..self.known };
        Self { count, worn: None, wielded: false, quivered: false, known, ..*self }
    }
}
