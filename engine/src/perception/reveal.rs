//! The truth, in the shape of an observation. It is for people who watch, never for bots.

use quaff_catalog::Terrain;
use quaff_protocol::{self as protocol, Observation};

use crate::Game;
use crate::knowledge::describe;
use crate::state::{Item, Known, Secret};

impl Game {
    /// The observation of a hero who knew everything: the whole level with its secrets and traps,
    /// every monster with its HP, and every item's true kind. What was never seen has id 0.
    pub fn reveal(&self) -> Observation {
        let (mut view, level) = (self.observation().clone(), &self.level);
        view.map = level.ground.terrain().clone();
        for &(pos, secret) in &level.ground.secrets {
            let is_passage = secret == Secret::Corridor;
            view.map.set(pos, if is_passage { Terrain::Corridor } else { Terrain::ClosedDoor });
        }
        view.traps =
            level.traps.iter().map(|trap| protocol::Trap::new(trap.kind, trap.pos)).collect();
        let monsters = level.living().map(|truth| {
            let mut shown =
                protocol::Monster::new(truth.known_as, truth.kind, truth.pos, truth.attitude);
            (shown.hp, shown.max_hp) = (Some(truth.hp.now), Some(truth.hp.max));
            shown.conditions = truth.conditions.into();
            shown
        });
        view.monsters = monsters.collect();
        view.presences.iter_mut().for_each(Vec::clear);
        let carried = self.hero.pack.iter().map(|(slot, item)| {
            let mut shown = self.describe_fully(item);
            shown.slot = Some(slot);
            shown
        });
        view.inventory = carried.collect();
        let lying = level.objects.iter().filter(|(_, item)| !item.is_mimicry).map(|(pos, item)| {
            let mut shown = self.describe_fully(item);
            (shown.x, shown.y) = (Some(pos.x), Some(pos.y));
            shown
        });
        view.objects = lying.collect();
        view.hero.traits = self.hero.traits().into();
        view
    }

    fn describe_fully(&self, item: &Item) -> protocol::Item {
        let known = Known { id: item.known.id, ..Known::FULLY };
        describe(&Item { known, ..*item }, true, &self.appearances)
    }
}
