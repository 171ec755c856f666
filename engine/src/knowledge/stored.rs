//! The hero's knowledge in the canonical encoding.

use quaff_catalog::{ItemKind, Trait};
use quaff_protocol::{self as protocol, Event, Observation, Squares};
use serde::{Deserialize, Serialize};

use super::{Knowledge, Memory, Notes, Walkable};
use crate::ruleset::Ruleset;
use crate::state::{Hero, SmallSet, table};

/// Only what cannot be worked out again by looking.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredKnowledge {
    pub(crate) memory: Memory,
    pub(crate) notes: Notes,
    pub(crate) identified: table!(ItemKind => bool),
    pub(crate) traits: SmallSet<Trait>,
    pub(crate) last_item_id: u32,
    pub(crate) last_monster_id: u32,
    pub(crate) hallucination: u64,
    pub(crate) glimpse: bool,
}

/// What the last step showed. A snapshot keeps it, but it has no bearing on the state's hash.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LastShown {
    pub(crate) monsters: Vec<protocol::Monster>,
    #[serde(deserialize_with = "crate::bounded_lists::events")]
    pub(crate) events: Vec<Event>,
    visible: Squares,
    pub(crate) hero: protocol::Hero,
    /// The price of each carried item.
    pub(crate) offers: Vec<Option<u32>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) presences: Vec<protocol::Presence>,
}

impl Knowledge {
    pub(crate) fn store(&self) -> StoredKnowledge {
        StoredKnowledge {
            memory: Memory {
                map: self.view.map.clone(),
                traps: self.view.traps.clone(),
                objects: self.view.objects.clone(),
                footsteps: self.footsteps.clone(),
            },
            notes: self.notes.clone(),
            identified: self.identified.clone(),
            traits: self.traits,
            last_item_id: self.last_item_id,
            last_monster_id: self.last_monster_id,
            hallucination: self.hallucination.position(),
            glimpse: self.glimpse,
        }
    }

    pub(crate) fn last_shown(&self) -> LastShown {
        let Observation { monsters, events, visible, hero, inventory, .. } = &self.view;
        let offers = inventory.iter().map(|item| item.price).collect();
        LastShown {
            monsters: monsters.clone(),
            events: events.clone(),
            visible: visible.clone(),
            hero: *hero,
            offers,
            presences: self.view.presences.clone().unwrap_or_default(),
        }
    }

    /// [`crate::Game::look_again`] completes it.
    pub(crate) fn load(
        stored: StoredKnowledge,
        shown: &LastShown,
        rules: &Ruleset,
        hero: &Hero,
        seed: u64,
    ) -> Self {
        let StoredKnowledge {
            memory,
            notes,
            identified,
            traits,
            last_item_id,
            last_monster_id,
            glimpse,
            ..
        } = stored;
        let mut blank = Self::blank(rules, hero, seed);
        blank.walkable = Walkable::of(&memory.map);
        let view = &mut blank.view;
        (view.map, view.traps, view.objects) = (memory.map, memory.traps, memory.objects);
        (view.monsters, view.events) = (shown.monsters.clone(), shown.events.clone());
        view.visible.clone_from(&shown.visible);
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
