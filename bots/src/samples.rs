//! The built-in bots.

use quaff_catalog::ItemClass;

use crate::Strategist;
use crate::strategies::{
    Collect, Descend, Dress, Eat, EmergencyHealing, Explore, Fight, FindSecrets, Paralyze, Rearm,
    Rest, TastePotions,
};

/// A built-in bot.
#[non_exhaustive]
pub struct Sample {
    pub name: &'static str,
    pub description: &'static str,
    pub build: fn() -> Strategist,
}

pub const ALL: &[Sample] = &[
    Sample {
        name: "explorer",
        description: "Explores, fights, eats and descends. It never uses a potion.",
        build: explorer,
    },
    Sample {
        name: "medic",
        description: "The explorer, drinking when it might not live to see its next move.",
        build: medic,
    },
    Sample {
        name: "paralyzer",
        description: "The explorer, freezing dangerous monsters with thrown or wielded potions.",
        build: paralyzer,
    },
];

pub fn explorer() -> Strategist {
    explorer_with(Collect::default())
}

pub fn medic() -> Strategist {
    explorer_with(Collect::also(|item| item.class == ItemClass::Potion))
        .first(TastePotions::default())
        .first(EmergencyHealing)
}

pub fn paralyzer() -> Strategist {
    explorer_with(Collect::also(Paralyze::has_use_for)).first(Paralyze::default())
}

fn explorer_with(collect: Collect) -> Strategist {
    Strategist::default()
        .then(Rearm)
        .then(Fight::default())
        .then(Eat::default())
        .then(Rest::default())
        .then(Dress)
        .then(collect)
        .then(Explore)
        .then(Descend)
        .then(FindSecrets::default())
}
