//! What an unidentified item plainly is, to a player who knows the game.

use std::sync::LazyLock;

use quaff_catalog::{AppearanceSet, ItemClass, ItemKind, Named};
use quaff_protocol::{Item, Observation};

use super::pack;

/// By the index of a look that is the same in every game, the commonest kind that has it.
static BY_LOOK: LazyLock<Vec<Option<ItemKind>>> = LazyLock::new(|| {
    let mut kinds = Vec::new();
    for &kind in ItemKind::IN_ANY_GAME {
        let Some(look) = kind.in_nethack().fixed_look else { continue };
        kinds.resize(kinds.len().max(look.index() + 1), None);
        let is_commoner = |other: ItemKind| kind.in_nethack().odds > other.in_nethack().odds;
        if kinds[look.index()].is_none_or(is_commoner) {
            kinds[look.index()] = Some(kind);
        }
    }
    kinds
});

/// Its kind if that is known, or else the commonest kind with its look: a crude dagger is an orcish
/// dagger. `None` where looks are shuffled, as those of potions are.
pub fn likely_kind(item: &Item) -> Option<ItemKind> {
    item.kind.or_else(|| *BY_LOOK.get(item.appearance?.index())?)
}

/// Like [`likely_kind`], but a plain piece of armor stands in for one with a shuffled look.
pub(crate) fn stand_in(item: &Item) -> Option<ItemKind> {
    likely_kind(item).or_else(|| match item.appearance?.looks {
        AppearanceSet::Helm => Some(ItemKind::Helmet),
        AppearanceSet::Gloves => Some(ItemKind::LeatherGloves),
        AppearanceSet::Boots => Some(ItemKind::HighBoots),
        AppearanceSet::Cloak => Some(ItemKind::Robe),
        _ => None,
    })
}

/// Of the whole stack.
pub(crate) fn weight(item: &Item) -> i32 {
    let mut known = *item;
    if item.class != ItemClass::Gold {
        known.kind = stand_in(item);
    }
    pack::weight(&known)
}

/// What more can be carried without burden.
pub(crate) fn spare_capacity(view: &Observation) -> i32 {
    let gold = view.hero.gold.div_ceil(100) as i32;
    view.hero.attributes.capacity()
        - view.inventory.iter().map(weight).fold(gold, i32::saturating_add)
}
