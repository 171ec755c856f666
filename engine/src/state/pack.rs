//! The hero's inventory. Every change goes through here, so its summary is never out of date.

use quaff_catalog::effects::Bonus;
use quaff_catalog::{
    Attribute, Attributes, Beatitude, BodySlot, ItemClass, ItemKind, Material, Named, Quality,
    Trait,
};
use quaff_protocol::Letter;
use serde::{Deserialize, Serialize};

use super::{Item, SmallSet};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Pack {
    /// In order of slot.
    items: Vec<(Letter, Item)>,
    #[serde(skip)]
    gear: Gear,
    /// Whether the observation's copy may be out of date.
    #[serde(skip)]
    pub(crate) changed: bool,
}

/// What the pack adds up to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gear {
    pub(crate) weight: i32,
    pub(crate) worn: SmallSet<BodySlot>,
    /// The places where metal armor is worn.
    pub(crate) metal: SmallSet<BodySlot>,
    pub(crate) has_heavy_shield: bool,
    pub(crate) wielded: Option<Letter>,
    pub(crate) traits: SmallSet<Trait>,
    pub(crate) protection: i32,
    pub(crate) magic_cancellation: i32,
    pub(crate) accuracy: i32,
    pub(crate) damage: i32,
    /// The worn rings that cost nutrition.
    pub(crate) hungry_rings: i32,
    pub(crate) has_amulet: bool,
    /// What the luckstones come to: cursed if most are, and else blessed if any is.
    pub(crate) luckstone: Option<Beatitude>,
    pub(crate) has_light: bool,
    pub(crate) is_blindfolded: bool,
    pub(crate) has_robe: bool,
    /// What worn items add to each attribute, if any does.
    pub(crate) boosts: Option<[i8; 6]>,
}

impl Gear {
    fn boost(&mut self, attribute: Attribute, amount: i8) {
        let boost = &mut self.boosts.get_or_insert_default()[attribute.index()];
        *boost = boost.saturating_add(amount);
    }

    fn boost_wits(&mut self, amount: i8) {
        self.boost(Attribute::Int, amount);
        self.boost(Attribute::Wis, amount);
    }

    /// The attributes with the boosts added `times` times, each within its limits.
    #[cold]
    pub(crate) fn boosted(&self, mut attributes: Attributes, times: i32) -> Attributes {
        for (&attribute, boost) in Attribute::ALL.iter().zip(self.boosts.unwrap_or_default()) {
            let most = if attribute == Attribute::Str { 125 } else { 25 };
            let rank = i32::from(attributes.rank(attribute)) + times * i32::from(boost);
            attributes.set_rank(attribute, rank.clamp(3, most) as u8);
        }
        attributes
    }

    fn of<'a>(items: impl Iterator<Item = (Letter, &'a Item)>) -> Self {
        let mut gear = Self::default();
        let (mut warded, mut stones) = (false, [0; 3]);
        for (slot, item) in items {
            gear.weight =
                gear.weight.saturating_add(item.weight().saturating_mul(item.count as i32));
            gear.has_amulet |= item.kind.has(Quality::WinsGame);
            gear.has_light |= item.lit;
            if item.kind.has(Quality::HoldsLuck) {
                stones[item.beatitude as usize] += item.count;
            }
            gear.wielded = gear.wielded.or(item.wielded.then_some(slot));
            gear.traits.insert_if(Trait::Searching, item.wielded && item.artifact.is_some());
            let Some(place) = item.worn else { continue };
            gear.worn.insert(place);
            gear.metal.insert_if(place, item.kind.material().is_some_and(Material::is_metal));
            gear.has_heavy_shield |=
                place == BodySlot::Shield && item.kind.weight > ItemKind::SmallShield.weight;
            gear.traits = gear.traits | item.kind.grants.into_iter().collect();
            gear.protection += item.protection();
            let cancellation = item.kind.armor.map_or(0, |armor| armor.magic_cancellation.into());
            gear.magic_cancellation = gear.magic_cancellation.max(cancellation);
            let inert = item.kind.enchantable && item.enchantment == 0;
            gear.hungry_rings += i32::from(item.kind.class == ItemClass::Ring && !inert);
            match item.kind.enchantment_adds_to {
                Some(Bonus::Accuracy) => gear.accuracy += i32::from(item.enchantment),
                Some(Bonus::Damage) => gear.damage += i32::from(item.enchantment),
                Some(Bonus::Protection) => warded = true,
                Some(Bonus::Strength) => gear.boost(Attribute::Str, item.enchantment),
                Some(Bonus::Dexterity) => gear.boost(Attribute::Dex, item.enchantment),
                Some(Bonus::Constitution) => gear.boost(Attribute::Con, item.enchantment),
                Some(Bonus::Charisma) => gear.boost(Attribute::Cha, item.enchantment),
                Some(Bonus::Wits) => gear.boost_wits(item.enchantment),
                None => {}
            }
            gear.is_blindfolded |= place == BodySlot::Eyes && item.kind != ItemKind::Lenses;
            match item.kind {
                ItemKind::Robe => gear.has_robe = true,
                ItemKind::GauntletsOfPower => gear.boost(Attribute::Str, i8::MAX),
                ItemKind::DunceCap => gear.boost_wits(-6),
                _ => {}
            }
        }
        gear.magic_cancellation = (gear.magic_cancellation + i32::from(warded)).min(3);
        gear.luckstone = match stones {
            [0, 0, 0] => None,
            [blessed, uncursed, cursed] if cursed > blessed + uncursed => Some(Beatitude::Cursed),
            [0, ..] => Some(Beatitude::Uncursed),
            _ => Some(Beatitude::Blessed),
        };
        gear
    }
}

impl Pack {
    #[inline]
    pub(crate) fn gear(&self) -> &Gear {
        &self.gear
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Letter, &Item)> + Clone {
        self.items.iter().map(|(slot, item)| (*slot, item))
    }

    pub(crate) fn get(&self, slot: Letter) -> Option<Item> {
        self.iter().find(|&(at, _)| at == slot).map(|(_, item)| *item)
    }

    pub(crate) fn wielded(&self) -> Option<Item> {
        self.get(self.gear.wielded?)
    }

    /// The first item that passes a test, with its slot.
    pub(crate) fn find(&self, test: impl Fn(&Item) -> bool) -> Option<(Letter, Item)> {
        self.items.iter().copied().find(|(_, item)| test(item))
    }

    pub(crate) fn slot_worn(&self, place: BodySlot) -> Option<Letter> {
        self.find(|item| item.worn == Some(place)).map(|(slot, _)| slot)
    }

    pub(crate) fn worn(&self, place: BodySlot) -> Option<Item> {
        self.iter().map(|(_, item)| *item).find(|item| item.worn == Some(place))
    }

    /// Changes every item. Those left with a count of 0 are removed.
    pub(crate) fn edit_all(&mut self, mut change: impl FnMut(Letter, &mut Item)) {
        self.items.retain_mut(|(slot, item)| {
            change(*slot, item);
            item.count > 0
        });
        self.gear = Gear::of(self.iter());
        self.changed = true;
    }

    pub(crate) fn edit(&mut self, slot: Letter, mut change: impl FnMut(&mut Item)) {
        self.edit_all(|at, item| {
            if at == slot {
                change(item);
            }
        });
    }

    /// Takes up to `count` out of a slot.
    pub(crate) fn take(&mut self, slot: Letter, count: u32) -> Option<Item> {
        let mut taken = None;
        self.edit(slot, |item| taken = Some(item.split(count)));
        taken
    }

    /// Puts an item with the stack that it matches, or else in `slot` if that is free.
    pub(crate) fn add_preferring(&mut self, slot: Letter, item: Item) -> Option<Letter> {
        self.join(&item).or_else(|| self.put_back(slot, item))
    }

    fn join(&mut self, item: &Item) -> Option<Letter> {
        let mut joined = None;
        self.edit_all(|slot, stack| joined = joined.or_else(|| stack.absorb(item).then_some(slot)));
        joined
    }

    /// Adds to a matching stack or else a free slot. `None` if there is neither.
    pub(crate) fn add(&mut self, item: Item) -> Option<Letter> {
        self.join(&item).or_else(|| self.add_apart(item))
    }

    /// Puts an item back in the slot that it came from, or if that is taken, in another.
    pub(crate) fn put_back(&mut self, slot: Letter, item: Item) -> Option<Letter> {
        let Err(index) = self.items.binary_search_by_key(&slot, |(at, _)| *at) else {
            return self.add(item);
        };
        self.items.insert(index, (slot, item));
        self.edit_all(|_, _| {});
        Some(slot)
    }

    /// Adds in the first free slot.
    pub(crate) fn add_apart(&mut self, item: Item) -> Option<Letter> {
        let is_free = |&(index, slot): &(usize, Letter)| {
            self.items.get(index).is_none_or(|(taken, _)| *taken != slot)
        };
        let (index, slot) = Letter::all().enumerate().find(is_free)?;
        self.items.insert(index, (slot, item));
        self.edit_all(|_, _| {});
        Some(slot)
    }
}
