//! Makes the hero what a scenario says.

use quaff_catalog::{Attribute, ItemClass, Named};
use quaff_protocol::scenario::{HeroSetup, ScenarioError};
use quaff_protocol::{Attitude, Letter, Squares};

use super::dice::Dice;
use crate::nle::edit::{self, hero};
use crate::nle::{self, level};

/// Sets what the level's monsters may depend on.
pub(super) fn grow(setup: &HeroSetup, dice: &mut Dice) {
    for &attribute in Attribute::ALL {
        if let Some(span) = setup.attributes.get(attribute) {
            hero::set_attribute(attribute, dice.roll(span) as u8);
        }
    }
    hero::raise_to_level(dice.roll(setup.level));
    hero::add_luck(setup.luck);
    hero::set_nutrition(setup.nutrition);
    hero::set_prayer_timeout(setup.prayer_timeout);
    setup.energy.inspect(|&span| hero::set_energy(dice.roll(span) as i32));
    setup.alignment_record.inspect(|&record| hero::set_alignment_record(record));
    setup.spells.as_deref().inspect(|spells| hero::set_spells(spells));
    setup.skills.iter().for_each(|(&skill, &rank)| hero::set_skill(skill, rank));
    setup.traits.iter().for_each(|&it| hero::give_trait(it));
}

/// Sets the rest, once the hero stands on the level.
pub(super) fn equip(setup: &HeroSetup, dice: &mut Dice) -> Result<(), ScenarioError> {
    if setup.inventory.is_some() {
        edit::objects::empty_pack();
    }
    setup.form.inspect(|&form| hero::polymorph(form));
    if let Some(inventory) = &setup.inventory {
        let mut slots = Letter::all();
        edit::objects::give_to_hero(dice.stock(inventory).into_iter().map(|phrase| {
            (phrase, (phrase.kind.class != ItemClass::Gold).then(|| slots.next()).flatten())
        }));
    }
    if let Some(kind) = setup.steed {
        // It is taken off the map at once, so any empty square will do.
        let is_empty = |&pos: &_| level::has_square(pos) && level::occupant(pos).is_none();
        let square = Squares::ALL.iter().filter(is_empty).find(|&pos| pos != nle::hero::pos());
        let steed = square.and_then(|pos| edit::monsters::add(kind, pos, Attitude::Tame, false));
        steed.ok_or_else(|| ScenarioError::new("hero.steed", "NetHack will not make it"))?.mount();
    }
    let (hp, max_hp) = dice.health(setup.hp, setup.max_hp, nle::hero::health().max_hp);
    hero::set_health(hp, max_hp);
    setup.conditions.iter().for_each(|(condition, turns)| hero::afflict(condition, turns));
    if setup.levitation_control {
        hero::allow_landing_at_will();
    }
    Ok(())
}
