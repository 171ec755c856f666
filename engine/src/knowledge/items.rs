//! What the hero can tell about items.

use std::collections::BTreeMap;

use quaff_catalog::{Appearance, AppearanceSet, Content, ItemClass, ItemKind, Named, Set};
use quaff_protocol::{self as protocol, Field};
use serde::{Deserialize, Serialize};

use super::Knowledge;
use crate::rng::Stream;
use crate::state::{Item, table};

/// What each kind looks like in this game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Appearances(table!(ItemKind => Option<Appearance>));

impl Appearances {
    /// Deals the content's looks among its kinds, apart from those that are `fixed`.
    pub(crate) fn shuffled(
        content: &Content,
        fixed: &BTreeMap<ItemKind, Appearance>,
        rng: &mut Stream,
    ) -> Self {
        let mut dealt = Self(Default::default());
        fixed.iter().for_each(|(&kind, &look)| dealt.0[kind] = Some(look));
        let taken: Set<Appearance> = fixed.values().copied().collect();
        let mut decks = [const { Vec::new() }; AppearanceSet::IN_ANY_GAME.len()];
        for &look in content.appearances.iter().filter(|&&look| !taken.contains(look)) {
            decks[look.looks.index()].push(look);
        }
        for &kind in content.items {
            let row = content.item(kind);
            if content.has_nethack_values && row.fixed_look.is_some() {
                dealt.0[kind] = row.fixed_look;
            }
            let Some(set) = row.looks.filter(|_| dealt.0[kind].is_none()) else { continue };
            let deck = &mut decks[set.index()];
            let card = rng.below(deck.len() as i32) as usize;
            dealt.0[kind] = (card < deck.len()).then(|| deck.remove(card));
        }
        dealt
    }

    pub(crate) fn of(&self, kind: ItemKind) -> Option<Appearance> {
        self.0[kind]
    }
}

/// The item as far as it is known.
pub(crate) fn describe(item: &Item, identified: bool, appearances: &Appearances) -> protocol::Item {
    let kind = item.kind;
    let known = item.known;
    let mut seen = protocol::Item::new(known.id, kind.class, item.count);
    if known.appearance {
        seen.appearance = appearances.of(kind);
        seen.kind = identified.then_some(kind);
        seen.diluted = item.diluted;
    }
    seen.beatitude = known.beatitude.then_some(item.beatitude);
    // That a ring has one at all would narrow down its kind.
    let shows_plus = kind.enchantable && (seen.kind.is_some() || kind.armor.is_some());
    seen.enchantment = (known.details && shows_plus).then_some(item.enchantment);
    seen.partly_eaten = item.bites > 0;
    seen.charges = (known.details && kind.charges.is_some()).then_some(item.charges);
    if known.details || item.tin.is_none() {
        (seen.species, seen.tin) = (item.species, item.tin);
    }
    (seen.poisoned, seen.lit, seen.erosion) = (item.poisoned, item.lit, item.erosion);
    (seen.worn, seen.wielded, seen.quivered) = (item.worn, item.wielded, item.quivered);
    (seen.artifact, seen.unpaid) = (item.artifact, item.owed > 0);
    seen.race = item.race.filter(|_| seen.species.is_some());
    seen
}

impl Knowledge {
    pub(crate) fn is_identified(&self, kind: ItemKind) -> bool {
        let has_look = if self.has_fixed_looks {
            kind.in_nethack().looks.is_some() || kind.fixed_look.is_some()
        } else {
            kind.looks.is_some()
        };
        !has_look || self.identified[kind]
    }

    /// The item as the hero finds it now, by sight or else by touch. It gets an id if it has none.
    pub(crate) fn examine(
        &mut self,
        item: &mut Item,
        by_sight: bool,
        appearances: &Appearances,
    ) -> protocol::Item {
        let seen = self.take_in(item, by_sight, appearances);
        seen.appearance.into_iter().for_each(|look| self.notes.meet_look(look, false));
        seen
    }

    fn take_in(
        &mut self,
        item: &mut Item,
        by_sight: bool,
        appearances: &Appearances,
    ) -> protocol::Item {
        if item.known.id == 0 {
            self.last_item_id += 1;
            item.known.id = self.last_item_id;
        }
        let kind = item.kind;
        // Of the things that have a look, only armor can be told apart by touch.
        item.known.appearance |= by_sight || kind.looks.is_none() || kind.armor.is_some();
        item.known.beatitude |= self.sees_beatitude;
        describe(item, self.is_identified(kind), appearances)
    }

    /// What a hallucinating hero takes an item for.
    pub(crate) fn imagine(
        &mut self,
        content: &Content,
        item: &mut Item,
        appearances: &Appearances,
    ) -> protocol::Item {
        let protocol::Item { id, appearance, .. } = self.take_in(item, false, appearances);
        appearance.into_iter().for_each(|look| self.notes.meet_look(look, true));
        let plain = content
            .items
            .iter()
            .filter(|&&kind| appearances.of(kind).is_none() && kind != ItemKind::Boulder);
        let kind = self.hallucination.pick(plain).copied();
        let mut imagined =
            protocol::Item::new(id, kind.map_or(ItemClass::Gem, |kind| kind.class), 1);
        imagined.kind = kind;
        imagined
    }

    /// Names the remembered objects whose appearance has since been identified.
    pub(crate) fn name_remembered_objects(&mut self, content: &Content, appearances: &Appearances) {
        self.will_change(Field::Objects);
        for object in self.view.objects.iter_mut().filter(|object| object.kind.is_none()) {
            // Several kinds may share such a look.
            if object.appearance.is_some_and(|look| look.looks == AppearanceSet::Fixed) {
                continue;
            }
            let looks_so = |kind: &ItemKind| {
                self.identified[*kind]
                    && appearances.of(*kind).is_some_and(|a| Some(a) == object.appearance)
            };
            object.kind = content.items.iter().copied().find(looks_so);
        }
    }
}
