//! What the hero knows, kept apart from what is true.
//!
//! The observation is itself the state: the rules update it in place, through this module alone,
//! and each update is noted for the delta.

mod items;
mod memory;
mod notes;
mod perception;
mod publish;
mod reveal;
mod sight;
mod stored;
mod tracking;
mod ways;

use quaff_catalog::{ItemKind, Set, Trait};
use quaff_protocol::{self as protocol, Action, Changes, Observation, Scenario, Squares};

pub(crate) use items::Appearances;
pub(crate) use memory::{Footsteps, Memory};
pub(crate) use notes::{Length, Notes, Sighting};
pub(crate) use sight::line_of_sight;
pub(crate) use stored::{Moment, Stored};
pub(crate) use ways::Ways;

use crate::rng::{Purpose, Stream};
use crate::state::{Feelings, Hero, table};

#[derive(Clone)]
pub(crate) struct Knowledge {
    pub(crate) view: Observation,
    pub(crate) ways: Ways,
    pub(crate) changes: Changes,
    pub(crate) notes: Notes,
    /// On this level.
    pub(crate) footsteps: Footsteps,
    originals: tracking::Originals,
    identified: table!(ItemKind => bool),
    /// The acquired traits that the hero has been told of.
    pub(crate) traits: Set<Trait>,
    last_item_id: u32,
    last_monster_id: u32,
    hallucination: Stream,
    /// What the hero was last told about being hungry, blind and so on.
    pub(crate) felt: Feelings,
    /// Whether all monsters are shown until the next step.
    pub(crate) glimpse: bool,
    /// Whether something in this step should stop a repeated action.
    pub(crate) alarmed: bool,
    /// Where the hero's eyes could reach, were there light everywhere.
    pub(crate) line_of_sight: Squares,
    /// Whether the hero has moved, or something has changed the view, since the last look.
    pub(crate) sight_is_stale: bool,
    /// The traits of the worn items that are identified.
    gear_traits: Set<Trait>,
    spare: Spare,
}

/// Buffers in which the next lists are built, to be compared with the current ones.
#[derive(Clone, Default)]
struct Spare {
    monsters: Vec<protocol::Monster>,
    items: Vec<protocol::Item>,
    actions: Vec<Action>,
}

impl Knowledge {
    pub(crate) fn at_start(scenario: &Scenario, hero: &Hero, seed: u64) -> Self {
        let mut identified: table!(ItemKind => bool) = Default::default();
        let kit = hero.pack.iter().map(|(_, item)| item.kind);
        // Taken from the scenario's text, not from its dice, which the hero may not know.
        let named = scenario.phrases().map(|phrase| phrase.kind);
        kit.chain(named)
            .chain(hero.role.knows.iter().copied())
            .for_each(|kind| identified[kind] = true);
        for phrase in scenario.phrases().filter(|phrase| phrase.unidentified) {
            identified[phrase.kind] = false;
        }
        Self { identified, notes: Notes::at_start(scenario), ..Self::blank(hero, seed) }
    }

    fn blank(hero: &Hero, seed: u64) -> Self {
        Self {
            view: Observation::default(),
            ways: Ways::default(),
            changes: Changes::default(),
            notes: Notes::default(),
            footsteps: Footsteps::default(),
            originals: Default::default(),
            identified: Default::default(),
            traits: hero.acquired,
            last_item_id: 0,
            last_monster_id: 0,
            hallucination: Stream::new(seed, Purpose::Hallucination),
            felt: hero.feelings(),
            glimpse: false,
            alarmed: false,
            line_of_sight: Squares::EMPTY,
            sight_is_stale: true,
            gear_traits: Set::EMPTY,
            spare: Spare::default(),
        }
    }

    pub(crate) fn begin_step(&mut self) {
        self.view.events.clear();
        self.changes.fields = Set::EMPTY;
        self.changes.hero_before = self.view.hero;
        self.changes.map = Squares::EMPTY;
        (self.glimpse, self.alarmed) = (false, false);
    }
}
