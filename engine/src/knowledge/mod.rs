//! What the hero knows, kept apart from what is true.
//!
//! The observation is itself the state: [`crate::perception`] updates it in place, and each update
//! is noted for the delta.

mod items;
mod memory;
mod notes;
mod stored;
mod tracking;
mod walkable;

use quaff_catalog::{ItemClass, ItemKind, Peculiarity, Set, Terrain, Trait};
use quaff_protocol::{self as protocol, Action, Changes, Observation, Pos, Scenario, Squares};

pub(crate) use items::{Appearances, describe};
pub(crate) use memory::{Footsteps, Landmark, Memory};
pub(crate) use notes::{Candidates, Clues, Length, Notes, Outfit, Sighting};
pub(crate) use stored::{LastShown, StoredKnowledge};
pub(crate) use walkable::Walkable;

use crate::rng::{Purpose, Stream};
use crate::ruleset::Ruleset;
use crate::state::{AnnouncedState, Hero, SmallSet, table};

#[derive(Clone)]
pub(crate) struct Knowledge {
    pub(crate) view: Observation,
    pub(crate) walkable: Walkable,
    pub(crate) changes: Changes,
    pub(crate) notes: Notes,
    /// How many of this step's events `notes` has already followed. It is 0 unless some were left out.
    pub(crate) events_noted: usize,
    /// On this level.
    pub(crate) footsteps: Footsteps,
    before_step: BeforeStep,
    pub(crate) identified: table!(ItemKind => bool),
    /// The acquired traits that the hero has been told of.
    pub(crate) traits: SmallSet<Trait>,
    pub(crate) last_item_id: u32,
    pub(crate) last_monster_id: u32,
    pub(crate) hallucination: Stream,
    /// What the hero was last told about being hungry, blind and so on.
    pub(crate) felt: AnnouncedState,
    /// Whether all monsters are shown until the next step.
    pub(crate) glimpse: bool,
    /// Whether something in this step should stop a repeated action.
    pub(crate) alarmed: bool,
    /// Where the hero's eyes could reach, were there light everywhere.
    pub(crate) line_of_sight: Squares,
    /// Whether the hero has moved, or something has changed the view, since the last look.
    pub(crate) sight_is_stale: bool,
    /// The traits of the worn items that are identified.
    pub(crate) gear_traits: SmallSet<Trait>,
    /// Whether kinds such as the orcish dagger go by a look until they are identified.
    has_fixed_looks: bool,
    sees_beatitude: bool,
    /// Whether the list of skills that can be raised may be out of date.
    pub(crate) skills_are_stale: bool,
    pub(crate) buffers: Buffers,
}

/// What each field held when the step began. An entry counts only while its field is marked.
#[derive(Clone, Default)]
struct BeforeStep {
    squares: Vec<(Pos, Terrain)>,
    visible: Squares,
    traps: Vec<protocol::Trap>,
    objects: Vec<protocol::Item>,
}

/// Buffers in which the next lists are built, to be compared with the current ones.
#[derive(Clone, Default)]
pub(crate) struct Buffers {
    pub(crate) monsters: Vec<protocol::Monster>,
    pub(crate) items: Vec<protocol::Item>,
    pub(crate) actions: Vec<Action>,
    pub(crate) presences: Vec<protocol::Presence>,
}

/// The kinds that go with the hero's race and training.
fn learned_in_youth(rules: &Ruleset, hero: &Hero) -> impl Iterator<Item = ItemKind> {
    let is_taught = |kind: &ItemKind| match kind.class {
        _ if kind.in_nethack().magical => false,
        ItemClass::Weapon => hero.role.has(Peculiarity::KnowsWeapons),
        ItemClass::Armor => hero.role.has(Peculiarity::KnowsArmor),
        _ => false,
    };
    rules.content.items.iter().copied().filter(is_taught).chain(hero.race.knows.iter().copied())
}

impl Knowledge {
    pub(crate) fn at_start(scenario: &Scenario, rules: &Ruleset, hero: &Hero, seed: u64) -> Self {
        let mut identified: table!(ItemKind => bool) = Default::default();
        let kit = hero.pack.iter().map(|(_, item)| item.kind);
        // Taken from the scenario's text, not from its dice, which the hero may not know.
        let named = scenario.phrases().map(|phrase| phrase.kind);
        kit.chain(named)
            .chain(hero.role.knows.iter().copied())
            .for_each(|kind| identified[kind] = true);
        if rules.hero.is_full() {
            learned_in_youth(rules, hero).for_each(|kind| identified[kind] = true);
        }
        for phrase in scenario.phrases().filter(|phrase| phrase.unidentified) {
            identified[phrase.kind] = false;
        }
        Self { identified, notes: Notes::at_start(scenario), ..Self::blank(rules, hero, seed) }
    }

    fn blank(rules: &Ruleset, hero: &Hero, seed: u64) -> Self {
        Self {
            view: Observation::default(),
            walkable: Walkable::default(),
            changes: Changes::default(),
            notes: Notes::default(),
            events_noted: 0,
            footsteps: Footsteps::default(),
            before_step: Default::default(),
            identified: Default::default(),
            traits: hero.acquired,
            last_item_id: 0,
            last_monster_id: 0,
            hallucination: Stream::new(seed, Purpose::Hallucination),
            felt: hero.announced_state(),
            glimpse: false,
            alarmed: false,
            line_of_sight: Squares::EMPTY,
            sight_is_stale: true,
            gear_traits: SmallSet::EMPTY,
            has_fixed_looks: rules.senses.is_full(),
            sees_beatitude: hero.role.has(Peculiarity::SeesBeatitude),
            skills_are_stale: true,
            buffers: Buffers::default(),
        }
    }

    pub(crate) fn begin_step(&mut self) {
        self.view.events.clear();
        self.events_noted = 0;
        self.changes.fields = Set::EMPTY;
        self.changes.hero_before = self.view.hero;
        self.changes.map = Squares::EMPTY;
        (self.glimpse, self.alarmed) = (false, false);
    }
}
