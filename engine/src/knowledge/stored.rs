//! The hero's knowledge in the canonical encoding.

use quaff_catalog::{ItemKind, Set, Trait};
use quaff_protocol::{self as protocol, Event, Observation, Squares};
use serde::{Deserialize, Serialize};

use super::{Knowledge, Memory, Notes, Ways};
use crate::Game;
use crate::state::{Hero, table};

/// Only what cannot be worked out again by looking.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(crate) memory: Memory,
    pub(crate) notes: Notes,
    pub(crate) identified: table!(ItemKind => bool),
    pub(crate) traits: Set<Trait>,
    pub(crate) last_item_id: u32,
    pub(crate) last_monster_id: u32,
    pub(crate) hallucination: u64,
    pub(crate) glimpse: bool,
}

/// What the last step showed. A snapshot keeps it, but it has no bearing on the state's hash.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub(crate) monsters: Vec<protocol::Monster>,
    pub(crate) events: Vec<Event>,
    visible: Squares,
    hero: protocol::Hero,
    /// The price of each carried item.
    offers: Vec<Option<u32>>,
}

impl Knowledge {
    pub(crate) fn store(&self) -> Stored {
        Stored {
            memory: Memory::of(self),
            notes: self.notes.clone(),
            identified: self.identified,
            traits: self.traits,
            last_item_id: self.last_item_id,
            last_monster_id: self.last_monster_id,
            hallucination: self.hallucination.position(),
            glimpse: self.glimpse,
        }
    }

    pub(crate) fn moment(&self) -> Moment {
        let Observation { monsters, events, visible, hero, inventory, .. } = &self.view;
        let offers = inventory.iter().map(|item| item.price).collect();
        Moment {
            monsters: monsters.clone(),
            events: events.clone(),
            visible: visible.clone(),
            hero: *hero,
            offers,
        }
    }

    /// [`Game::look_again`] completes it.
    pub(crate) fn load(stored: Stored, moment: &Moment, hero: &Hero, seed: u64) -> Self {
        let Stored {
            memory,
            notes,
            identified,
            traits,
            last_item_id,
            last_monster_id,
            glimpse,
            ..
        } = stored;
        let mut blank = Self::blank(hero, seed);
        blank.ways = Ways::of(&memory.map);
        let view = &mut blank.view;
        (view.map, view.traps, view.objects) = (memory.map, memory.traps, memory.objects);
        (view.monsters, view.events) = (moment.monsters.clone(), moment.events.clone());
        view.visible.clone_from(&moment.visible);
        let hallucination = blank.hallucination.at(stored.hallucination);
        Self {
            notes,
            footsteps: memory.footsteps,
            identified,
            traits,
            last_item_id,
            last_monster_id,
            glimpse,
            hallucination,
            ..blank
        }
    }
}

impl Game {
    /// Fills in the parts of a loaded game's observation that are not stored. It draws no dice.
    pub(crate) fn look_again(&mut self, moment: &Moment) {
        let kept = (self.knowledge.view.visible.clone(), self.knowledge.footsteps.clone());
        self.cast_sight();
        (self.knowledge.view.visible, self.knowledge.footsteps) = kept;
        self.publish_inventory();
        self.publish_hero();
        self.publish_totals();
        self.knowledge.felt = self.hero.feelings();
        // Just after resampling, these can be as they were shown and not as they now are.
        let (view, shown) = (&mut self.knowledge.view, moment.hero);
        let hero = &mut view.hero;
        (hero.ac, hero.encumbrance, hero.conditions) =
            (shown.ac, shown.encumbrance, shown.conditions);
        (hero.traits, hero.spells, hero.shop) = (shown.traits, shown.spells, shown.shop);
        view.inventory.iter_mut().zip(&moment.offers).for_each(|(item, offer)| item.price = *offer);
        self.hero.pack.changed = true;
        self.knowledge.changes = Default::default();
        self.knowledge.changes.hero_before = view.hero;
    }
}
