//! Which monsters and squares a careful player minds.

use quaff_catalog::{ItemClass, Terrain};

use crate::{Attitude, Condition, Item, Monster, MonsterCondition, Observation};

/// Whether a nurse would heal the hero.
pub(super) fn is_undressed(view: &Observation) -> bool {
    let is_in_the_way =
        |item: &Item| item.wielded || (item.worn.is_some() && item.class == ItemClass::Armor);
    !view.inventory.iter().any(is_in_the_way)
}

/// The hostile monsters, but for nurses who would heal the hero.
pub(super) fn foes(view: &Observation) -> impl Iterator<Item = &Monster> {
    let is_patient = is_undressed(view);
    let hostile = view.monsters.iter().filter(|monster| monster.attitude == Attitude::Hostile);
    hostile.filter(move |monster| !(is_patient && monster.kind.is_nurse()))
}

/// Whether a foe may strike of its own accord, as a mold or a sleeper does not.
pub(super) fn is_threat(foe: &Monster) -> bool {
    foe.kind.active_attacks().next().is_some()
        && !foe.is(MonsterCondition::Asleep)
        && !foe.is(MonsterCondition::Immobile)
}

/// Whether the hero would drown or burn on this terrain.
pub(super) fn would_fall_in(terrain: Terrain, view: &Observation) -> bool {
    terrain.liquid && !view.hero.is(Condition::Levitating) && !view.hero.is(Condition::Flying)
}
