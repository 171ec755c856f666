//! The hero's knowledge in the canonical encoding.

use quaff_catalog::{ItemKind, Set, Trait};
use quaff_protocol::{self as protocol, Event};
use serde::{Deserialize, Serialize};

use super::{Knowledge, Memory};
use crate::Game;
use crate::state::{Hero, table};

/// Only what cannot be worked out again by looking.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(crate) memory: Memory,
    identified: table!(ItemKind => bool),
    traits: Set<Trait>,
    pub(crate) last_item_id: u32,
    pub(crate) last_monster_id: u32,
    hallucination: u64,
    glimpse: bool,
}

/// What the last step showed. A snapshot keeps it, but it has no bearing on the state's hash.
#[derive(Serialize, Deserialize)]
pub(crate) struct Moment {
    pub(crate) monsters: Vec<protocol::Monster>,
    events: Vec<Event>,
}

impl Knowledge {
    pub(crate) fn store(&self) -> Stored {
        Stored {
            memory: Memory::of(&self.view),
            identified: self.identified,
            traits: self.traits,
            last_item_id: self.last_item_id,
            last_monster_id: self.last_monster_id,
            hallucination: self.hallucination.position(),
            glimpse: self.glimpse,
        }
    }

    pub(crate) fn moment(&self) -> Moment {
        Moment { monsters: self.view.monsters.clone(), events: self.view.events.clone() }
    }

    /// [`Game::look_again`] completes it.
    pub(crate) fn load(stored: Stored, moment: Moment, hero: &Hero, seed: u64) -> Self {
        let Stored { memory, identified, traits, last_item_id, last_monster_id, glimpse, .. } =
            stored;
        let mut blank = Self::blank(hero, seed);
        let view = &mut blank.view;
        (view.map, view.traps, view.objects) = (memory.map, memory.traps, memory.objects);
        (view.monsters, view.events) = (moment.monsters, moment.events);
        let hallucination = blank.hallucination.at(stored.hallucination);
        Self { identified, traits, last_item_id, last_monster_id, glimpse, hallucination, ..blank }
    }
}

impl Game {
    /// Fills in the parts of a loaded game's observation that are not stored. It draws no dice.
    pub(crate) fn look_again(&mut self) {
        self.cast_sight();
        self.publish_inventory();
        self.publish_hero();
        self.publish_totals();
    }
}
