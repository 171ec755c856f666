//! Sets a scenario up in a game that has just begun.

mod dice;
mod hero;
mod level;

use quaff_catalog::MonsterKind;
use quaff_protocol::Scenario;
use quaff_protocol::scenario::{HeroSetup, LevelSetup, ScenarioError};

use self::dice::Dice;
use crate::nle::edit;

/// Whether the scenario asks for anything but the game that its seed gives in plain NLE.
pub(super) fn is_needed(scenario: &Scenario) -> bool {
    let (hero, world, mut plain) = (&scenario.hero, scenario.world(), HeroSetup::default());
    (plain.role, plain.race, plain.alignment) = (hero.role, hero.race, hero.alignment);
    plain.gender = hero.gender;
    let places = scenario.monsters.len() + scenario.objects.len() + scenario.traps.len();
    *hero != plain
        || scenario.map.is_some()
        || scenario.level != LevelSetup::default()
        || places + scenario.appearances.len() > 0
        || !(world.regeneration && world.bottle_occupants)
}

pub(super) fn stage(scenario: &Scenario, seed: u64) -> Result<(), ScenarioError> {
    let (dice, world) = (&mut Dice::new(seed), scenario.world());
    edit::staging(|| {
        if !world.regeneration {
            edit::stop_regeneration();
        }
        for (&kind, &look) in &scenario.appearances {
            edit::objects::give_look(kind, look);
        }
        hero::grow(&scenario.hero, dice);
        level::lay_out(scenario);
        // A kind stays known if one of its items is, since making that discovers it again.
        let unknown = scenario.phrases().filter(|phrase| phrase.unidentified);
        unknown.for_each(|phrase| edit::objects::forget(phrase.kind));
        hero::equip(&scenario.hero, dice)?;
        level::populate(scenario, dice)?;
        if !world.bottle_occupants {
            [MonsterKind::Ghost, MonsterKind::Djinni].into_iter().for_each(edit::make_extinct);
        }
        Ok(())
    })
}
