//! The hero's knowledge in the canonical encoding.

use quaff_catalog::{ItemKind, Set, Trait};
use quaff_protocol::{self as protocol, Event, Squares};
use serde::{Deserialize, Serialize};

use super::{Knowledge, Memory, Notes};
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
    pub(crate) visible: Squares,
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
        Moment {
            monsters: self.view.monsters.clone(),
            events: self.view.events.clone(),
            visible: self.view.visible.clone(),
        }
    }

    /// [`Game::look_again`] completes it.
    pub(crate) fn load(stored: Stored, moment: Moment, hero: &Hero, seed: u64) -> Self {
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
        let view = &mut blank.view;
        (view.map, view.traps, view.objects) = (memory.map, memory.traps, memory.objects);
        (view.monsters, view.events, view.visible) =
            (moment.monsters, moment.events, moment.visible);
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
    pub(crate) fn look_again(&mut self) {
        let kept = (self.knowledge.view.visible.clone(), self.knowledge.footsteps.clone());
        self.cast_sight();
        (self.knowledge.view.visible, self.knowledge.footsteps) = kept;
        self.publish_inventory();
        self.publish_hero();
        self.publish_totals();
        self.knowledge.felt = self.hero.feelings();
        self.knowledge.changes = Default::default();
        self.knowledge.changes.hero_before = self.knowledge.view.hero;
    }
}
