//! The lines of the text view that are about the hero.

use crate::Observation;
use crate::text::wording::{coordinates, terrain_name, words};

pub(super) fn status(view: &Observation) -> String {
    let (mut line, hero) = (view.status_line(), &view.hero);
    if hero.gold > 0 {
        line += &format!("  Gold {}", hero.gold);
    }
    line
}

/// The hero's square, and what is underfoot apart from items.
pub(super) fn whereabouts(view: &Observation) -> String {
    let (hero, here) = (&view.hero, view.hero.pos());
    let parts = [
        Some(format!("You are the @ at {}", coordinates(here))),
        Some(format!("on {}", terrain_name(view.map.at(here)))),
        view.trap_at(here).map(|trap| format!("with a trap: {}", trap.kind.name)),
        hero.engraving.map(|text| format!("where \"{}\" is written", text.as_str())),
        hero.shop.map(|shop| format!("in a shop ({})", words(shop))),
        hero.form.map(|form| format!("polymorphed ({})", form.name)),
        hero.steed.map(|steed| format!("riding ({})", steed.name)),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ") + "."
}

/// Spells and skills to raise, and with `is_full` also what seldom changes.
pub(super) fn abilities(view: &Observation, is_full: bool) -> Vec<String> {
    let hero = &view.hero;
    let line = |title: &str, entries: Vec<String>| {
        (!entries.is_empty()).then(|| format!("{title}: {}", entries.join(", ")))
    };
    let spells = hero.spells.iter().map(|(spell, chance)| format!("{} {chance}%", words(spell)));
    let skills = view.can_enhance.iter().flatten().map(|&skill| words(skill));
    let mut lines = vec![
        line(&format!("Spells (energy {}/{})", hero.energy, hero.max_energy), spells.collect()),
        line("Ready to enhance", skills.collect()),
    ];
    if is_full {
        let attributes = serde_json::json!(hero.attributes);
        let attributes = attributes.as_object().into_iter().flatten().filter(|(_, it)| **it != 0);
        let mut facts = vec![
            format!("race {}", hero.race),
            format!("alignment {}", hero.alignment),
            format!("experience {}", hero.experience),
            format!("energy {}/{}", hero.energy, hero.max_energy),
        ];
        facts.extend(attributes.map(|(name, value)| format!("{name} {value}")));
        facts.extend(hero.traits.iter().map(words));
        lines.push(line("You have", facts));
    }
    lines.into_iter().flatten().collect()
}
