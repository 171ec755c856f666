//! Who the hero is, as NetHack names a character.

use quaff_catalog::{Alignment, Gender, Named, Role};
use quaff_protocol::scenario::HeroSetup;

/// Such as `val-hum-neu-fem`.
pub(crate) fn character(hero: &HeroSetup) -> String {
    let allowed = hero.role.alignments;
    let usual = Some(hero.race.alignment).filter(|&it| allowed.contains(it));
    let alignment =
        hero.alignment.or(usual).or(allowed.iter().next()).unwrap_or(Alignment::Neutral);
    let is_valkyrie = hero.role == Role::Valkyrie;
    let gender = hero.gender.unwrap_or(if is_valkyrie { Gender::Female } else { Gender::Male });
    [hero.role.id(), hero.race.id(), alignment.id(), gender.id()].map(|id| &id[..3]).join("-")
}
