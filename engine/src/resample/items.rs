//! Unknown kinds, beatitudes, enchantments and charges.

use std::collections::BTreeMap;

use quaff_catalog::effects::Bonus;
use quaff_catalog::{
    Appearance, AppearanceSet, BodySlot, ItemClass, ItemKind, MonsterKind, Named, Quality, Tin,
    Trait,
};
use quaff_protocol as protocol;

use super::KnownFacts;
use crate::Game;
use crate::generate::{ANY_HERO, random_item_of};
use crate::knowledge::Appearances;
use crate::rng::Stream;
use crate::state::{Item, Known, Pack, Provenance};

/// How often something is drawn in search of one that fits what the hero has seen.
const TRIES: u32 = 40;

fn odds(kind: ItemKind) -> i32 {
    kind.odds.max(1).into()
}

/// Whether the full game would have named it when it was put on.
fn shows_when_worn(kind: ItemKind) -> bool {
    use Trait::*;
    matches!(
        kind.grants,
        Some(Levitation | Invisibility | Stealth | Displacement | Strangulation | VeryFast)
    ) || matches!(
        kind,
        ItemKind::DunceCap | ItemKind::HelmOfOppositeAlignment | ItemKind::GauntletsOfPower
    )
}

impl KnownFacts<'_> {
    /// A kind that the hero knows only by name may be just what the scenario calls unidentified.
    pub(super) fn may_be_unknown(&self, kind: ItemKind) -> bool {
        !self.knowledge.identified[kind] || kind.looks.is_some_and(|looks| self.disguises[looks])
    }

    pub(super) fn price_fits(&self, look: Appearance, kind: ItemKind) -> bool {
        let prices = self.knowledge.notes.prices[look];
        prices.is_none_or(|[least, most]| (least..=most).contains(&kind.price))
    }

    /// The hero does not know any kind that was dealt a look which the hero saw and could not name.
    pub(super) fn forget_disguised_kinds(
        &self,
        game: &mut Game,
        recognized: &[(ItemKind, Appearance)],
    ) {
        for &kind in self.rules.content.items {
            if let Some(look) = game.appearances.of(kind)
                && look.looks != AppearanceSet::Fixed
                && self.knowledge.notes.looks_seen[look]
                && !recognized.contains(&(kind, look))
            {
                game.knowledge.identified[kind] = false;
            }
        }
    }

    /// A look that was seen and not recognized goes to an unidentified kind of a fitting price.
    pub(super) fn deal_looks(&self, rng: &mut Stream) -> Appearances {
        let (notes, content) = (&self.knowledge.notes, self.rules.content);
        let is_open = |look: &Appearance| {
            notes.looks_seen[*look]
                && look.looks != AppearanceSet::Fixed
                && self.looks.iter().all(|(_, known)| known != look)
        };
        let mut open: Vec<Appearance> =
            content.appearances.iter().copied().filter(is_open).collect();
        let is_worn = |look| {
            self.view
                .inventory
                .iter()
                .any(|item| item.appearance == Some(look) && item.worn.is_some())
        };
        open.sort_by_key(|&look| (notes.prices[look].is_none(), !is_worn(look)));
        let mut kinds_by_looks = [const { Vec::new() }; AppearanceSet::IN_ANY_GAME.len()];
        for &kind in content.items.iter().filter(|&&kind| self.may_be_unknown(kind)) {
            content
                .item(kind)
                .looks
                .into_iter()
                .for_each(|looks| kinds_by_looks[looks.index()].push(kind));
        }
        let mut dealt = BTreeMap::new();
        for attempt in 0..=TRIES {
            dealt = self.looks.iter().copied().collect();
            let all_dealt = open.iter().all(|&look| {
                let was_worn = is_worn(look) || notes.clues.looks_worn.contains(&look);
                let weight = |kind: ItemKind| {
                    let is_free = !dealt.contains_key(&kind);
                    let would_show = if self.rules.senses.is_full() {
                        was_worn && shows_when_worn(kind)
                    } else {
                        kind.grants == Some(Trait::Levitation) && is_worn(look)
                    };
                    let fits = attempt == TRIES || (self.price_fits(look, kind) && !would_show);
                    if is_free && fits { odds(kind) } else { 0 }
                };
                let kind = rng.weighted(&kinds_by_looks[look.looks.index()], weight);
                kind.map(|kind| dealt.insert(kind, look)).is_some()
            });
            if all_dealt {
                break;
            }
        }
        Appearances::shuffled(content, &dealt, rng)
    }

    pub(super) fn refill_pack(&self, game: &mut Game) {
        game.hero.pack = Pack::default();
        for seen in &self.view.inventory {
            let item = self.redraw_item(game, seen);
            seen.slot.into_iter().for_each(|slot| _ = game.hero.pack.put_back(slot, item));
        }
    }

    /// A true item that the hero would see as `seen`.
    pub(super) fn redraw_item(&self, game: &mut Game, seen: &protocol::Item) -> Item {
        let content = self.rules.content;
        let by_look = |kind: &ItemKind| {
            seen.appearance.is_some() && game.appearances.of(*kind) == seen.appearance
        };
        let by_touch = |kind: ItemKind| {
            let would_show = seen.worn.is_some() && kind.grants == Some(Trait::Levitation);
            if kind.class == seen.class && !would_show { odds(kind) } else { 0 }
        };
        let felt = self.felt.iter().find(|felt| felt.id == seen.id);
        let kind = seen.kind.or(felt.map(|felt| felt.kind)).or_else(|| {
            // Several kinds may share a fixed look.
            if seen.appearance.is_none_or(|look| look.looks != AppearanceSet::Fixed) {
                return content.items.iter().copied().find(by_look);
            }
            let is_open = |kind: ItemKind| by_look(&kind) && !self.knowledge.identified[kind];
            game.rng.weighted(content.items, |kind| if is_open(kind) { odds(kind) } else { 0 })
        });
        let kind =
            kind.or_else(|| game.rng.weighted(content.items, by_touch)).unwrap_or(ItemKind::Rock);
        let fits = |item: &Item| {
            seen.beatitude.is_none_or(|known| known == item.beatitude)
                && seen.enchantment.is_none_or(|known| known.signum() == item.enchantment.signum())
        };
        let roll = |game: &mut Game| {
            if self.rules.items.is_full() {
                game.spawner().loot().of_kind(kind)
            } else {
                random_item_of(content, kind, ANY_HERO, &mut game.rng)
            }
        };
        let mut item = roll(game);
        for _ in (0..TRIES).take_while(|_| seen.beatitude.is_some() != seen.enchantment.is_some()) {
            if !fits(&item) {
                item = roll(game);
            }
        }
        let felt_plus = felt.and_then(|felt| felt.enchantment);
        let unfelt = (seen.worn.is_some()
            && kind
                .enchantment_adds_to
                .is_some_and(|it| !matches!(it, Bonus::Accuracy | Bonus::Damage)))
        .then_some(0);
        let details = seen.enchantment.is_some() || seen.charges.is_some() || seen.tin.is_some();
        item = Item {
            count: seen.count,
            beatitude: seen.beatitude.unwrap_or(item.beatitude),
            enchantment: seen.enchantment.or(felt_plus).or(unfelt).unwrap_or(item.enchantment),
            charges: seen.charges.unwrap_or(item.charges),
            diluted: seen.diluted,
            bites: seen.partly_eaten.into(),
            poisoned: seen.poisoned,
            lit: seen.lit,
            erosion: seen.erosion,
            worn: seen.worn.filter(|&place| place != BodySlot::Saddle),
            wielded: seen.wielded,
            quivered: seen.quivered,
            artifact: seen.artifact,
            race: seen.race,
            proof: seen.artifact.is_some(),
            owed: seen.price.filter(|_| seen.unpaid).unwrap_or(0),
            known: Known {
                id: seen.id,
                appearance: seen.kind.is_some() || seen.appearance.is_some(),
                beatitude: seen.beatitude.is_some(),
                details,
                provenance: Provenance::of_random(kind),
            },
            ..item
        };
        if let Some(tin) = seen.tin {
            (item.tin, item.species) = (Some(tin), seen.species.filter(|_| tin != Tin::Spinach));
        } else if kind.has(Quality::Carcass) {
            self.date_corpse(&mut item, seen.species.unwrap_or(MonsterKind::Newt));
        } else if item.tin.is_none() {
            item.species = seen.species;
        }
        item
    }

    /// It is the last of its kind that the hero saw die, or else as old as it can be.
    fn date_corpse(&self, corpse: &mut Item, species: MonsterKind) {
        let died_on = self.knowledge.notes.last_death[species];
        corpse.species = Some(species);
        corpse.died_on = if died_on == 0 { (self.view.turn as i32 - 200).max(1) } else { died_on };
    }

    /// What a scenario calls unidentified becomes any kind that could be.
    pub(super) fn redraw_unidentified(&self, game: &mut Game, item: &mut Item) {
        if item.known.beatitude {
            return;
        }
        let content = self.rules.content;
        let could_be = |kind: ItemKind| {
            let is_alike = kind.looks.is_some() && kind.looks == item.kind.looks;
            if is_alike {
                odds(kind) * if self.knowledge.identified[kind] { 1 } else { 1000 }
            } else {
                0
            }
        };
        let kind = game.rng.weighted(content.items, could_be).unwrap_or(item.kind);
        let drawn = random_item_of(content, kind, ANY_HERO, &mut game.rng);
        let Item { beatitude, enchantment, charges, tin, .. } = drawn;
        let species = drawn.species.or(item.corpse_of());
        let diluted = item.diluted && kind.class == ItemClass::Potion;
        *item = Item { kind, beatitude, enchantment, charges, tin, species, diluted, ..*item };
    }

    /// Draws again what is hidden of the wares, and of the keeper, until the prices are those seen.
    pub(super) fn match_prices(&self, game: &mut Game) {
        let Some(mut shop) = game.level.shop else { return };
        let mut best = (0, Vec::new(), shop);
        for miserly in [shop.miserly, !shop.miserly] {
            shop.miserly = miserly;
            game.level.shop = Some(shop);
            let Some(pricing) = game.pricing() else { return };
            let offers = self.view.inventory.iter().filter(|seen| seen.price.is_some());
            let fitting = offers.filter_map(|seen| {
                let fits = |item: &Item| pricing.offered(item, seen.kind.is_some()) == seen.price;
                Some((seen.slot?, (0..TRIES).map(|_| self.redraw_item(game, seen)).find(fits)?))
            });
            let fitting: Vec<_> = fitting.collect();
            if fitting.len() + 1 > best.0 {
                best = (fitting.len() + 1, fitting, shop);
            }
        }
        game.level.shop = Some(best.2);
        best.1
            .into_iter()
            .for_each(|(slot, fitting)| game.hero.pack.edit(slot, |item| *item = fitting));
        let Some(pricing) = game.pricing() else { return };
        for seen in self.view.objects.iter().filter(|seen| seen.price.is_some()) {
            let fits = |ware: &Item| pricing.asked(ware, seen.kind.is_some()) == seen.price;
            let fitting = (0..TRIES).map(|_| self.redraw_ware(game, seen)).find(fits);
            if let Some((_, ware)) =
                game.level.objects.iter_mut().find(|(_, ware)| ware.known.id == seen.id)
            {
                *ware = fitting.unwrap_or(*ware);
            }
        }
    }

    /// A floor item, which is for sale if it has a price.
    pub(super) fn redraw_ware(&self, game: &mut Game, seen: &protocol::Item) -> Item {
        let mut item = self.redraw_item(game, seen);
        if seen.price.is_some() {
            item.put_up_for_sale(&mut game.rng);
        }
        item
    }
}
