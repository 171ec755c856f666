//! The kinds and enchantments of worn gear, drawn to fit the hero's AC and levitation.

use quaff_catalog::{Appearance, ItemClass, ItemKind};
use quaff_protocol as protocol;

use super::{FeltItem, KnownFacts};
use crate::knowledge::{Candidates, Outfit};
use crate::rng::Stream;

impl KnownFacts<'_> {
    /// Fills in `felt`, and adds the looks of those items to `looks`.
    pub(super) fn settle_gear(&mut self, rng: &mut Stream) {
        let notes = &self.knowledge.notes;
        let odds = |look: Option<Appearance>, kind: ItemKind| {
            let is_taken = self.looks.iter().any(|&(known, _)| known == kind);
            let fits = |look| !is_taken && self.may_be_unknown(kind) && self.price_fits(look, kind);
            if look.is_none_or(fits) { kind.odds.max(1).into() } else { 0 }
        };
        let candidates = Candidates { content: self.rules.content, odds: &odds };
        let outfits = notes.clues.gear.outfits(self.view, &notes.doses, candidates);
        let outfit = match &outfits[..] {
            [only] => Some(only),
            several => rng.weighted(&Vec::from_iter(several), Outfit::odds),
        };
        let mut felt = outfit.map(|outfit| worn_items(outfit, rng)).unwrap_or_default();
        // A ring that gave itself away stays what it was after it is taken off.
        let others = self.view.inventory.iter().chain(&self.view.objects);
        for seen in others.filter(|seen| seen.class == ItemClass::Ring && seen.worn.is_none()) {
            if let Some(clue) = notes.clues.gear.about(seen.id)
                && let Some(kind) = clue.kind.filter(|kind| kind.class == seen.class)
                && seen.kind.is_none()
                && self.rules.content.has(kind)
            {
                felt.push((seen, FeltItem { id: seen.id, kind, enchantment: clue.protection }));
            }
        }
        for (seen, item) in felt {
            if let Some(look) = seen.appearance {
                let clash = self.looks.iter().find(|known| known.0 == item.kind || known.1 == look);
                match clash {
                    None => self.looks.push((item.kind, look)),
                    Some(&known) if known == (item.kind, look) => {}
                    Some(_) => continue,
                }
            }
            self.felt.push(item);
        }
    }
}

/// The items of an outfit that have a definite kind. Two rings may have to share the protection.
fn worn_items<'a>(outfit: &Outfit<'a>, rng: &mut Stream) -> Vec<(&'a protocol::Item, FeltItem)> {
    let (total, mut other_share) = (outfit.shared_protection, None);
    let mut items = Vec::new();
    for guess in &outfit.guesses {
        let Some(kind) = guess.kind else { continue };
        let protection = guess.protection.or(other_share).unwrap_or_else(|| {
            let share = rng.between(total.min(0), total.max(0));
            let share = share.clamp((total - 99).max(-99), (total + 99).min(99));
            other_share = Some(total - share);
            share
        });
        let enchantment = (kind.class == ItemClass::Ring).then(|| protection.clamp(-99, 99) as i8);
        items.push((guess.seen, FeltItem { id: guess.seen.id, kind, enchantment }));
    }
    items
}
