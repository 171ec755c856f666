//! The lists of the text view: events, monsters, items, places and the pack.

use quaff_catalog::{Beatitude, ItemClass, Named, Terrain};

use crate::text::ways::{exits, is_landmark};
use crate::text::wording::{bearing, coordinates, labelled, terrain_name};
use crate::{Event, Item, Monster, Observation, Pos};

/// The most entries that a list has in the full view.
const FULL: usize = 40;
/// The same for the short view.
const EVENTS: usize = 12;
const MONSTERS: usize = 8;
const UNDERFOOT: usize = 8;
const FARTHER_THINGS: usize = 3;

/// One line in the short view, and a line for each entry in the full one.
fn section(title: &str, entries: Vec<String>, is_full: bool) -> Option<String> {
    (!entries.is_empty()).then(|| match is_full {
        true => format!("{title}:\n  {}", entries.join("\n  ")),
        false => format!("{title}: {}", entries.join("; ")),
    })
}

fn cut(mut entries: Vec<String>, most: usize) -> Vec<String> {
    let more = entries.len().saturating_sub(most);
    entries.truncate(most);
    entries.extend((more > 0).then(|| format!("{more} more")));
    entries
}

/// The latest ones. A run of equal events is told once.
pub(super) fn events(events: &[Event], is_full: bool) -> Option<String> {
    let texts = events.iter().map(|event| event.to_string().replace('\n', " "));
    let texts = Vec::from_iter(texts.filter(|text| !text.is_empty()));
    let mut told = Vec::from_iter(texts.chunk_by(String::eq).map(|run| match run.len() {
        1 => run[0].clone(),
        times => format!("{} (x{times})", run[0]),
    }));
    let untold = told.len().saturating_sub(if is_full { FULL } else { EVENTS });
    told.splice(..untold, (untold > 0).then(|| format!("({untold} earlier)")));
    if is_full || told.is_empty() {
        return section("Events", told, is_full);
    }
    Some(format!("Events: {}", told.join(" ")))
}

pub(super) fn surroundings(view: &Observation, is_full: bool) -> Vec<String> {
    let here = view.hero.pos();
    let list = |title, entries, most| {
        section(title, cut(entries, if is_full { FULL } else { most }), is_full)
    };
    let located = |(pos, name): (Pos, String)| match is_full {
        true => format!("{name} at {}, {}", coordinates(pos), bearing(here, pos)),
        false => format!("{name} {}", coordinates(pos)),
    };
    let underfoot = view.objects_at(here).map(|item| labelled(item) + &remarks(item));
    let monsters = nearest(here, creatures(view))
        .map(|(pos, name)| format!("{name} at {}, {}", coordinates(pos), bearing(here, pos)));
    let objects = view.objects.iter().filter_map(|item| {
        Some((
            item.pos()?,
            if is_full { labelled(item) } else { short_name(item) } + &remarks(item),
        ))
    });
    let objects = nearest(here, objects).filter(|(pos, _)| *pos != here).map(located);
    let exits = exits(&view.map, here).into_iter().map(|pos| (pos, terrain_name(view.map.at(pos))));
    let lists = [
        list("Underfoot", underfoot.collect(), UNDERFOOT),
        list("Monsters", monsters.collect(), MONSTERS),
        list("On the floor", objects.collect(), FARTHER_THINGS),
        list("Places", places(view, is_full).into_iter().map(located).collect(), FARTHER_THINGS),
        list("Unexplored exits", exits.map(located).collect(), FARTHER_THINGS),
    ];
    lists.into_iter().flatten().collect()
}

fn nearest(
    here: Pos,
    things: impl Iterator<Item = (Pos, String)>,
) -> impl Iterator<Item = (Pos, String)> {
    let mut things = Vec::from_iter(things.filter(|(pos, _)| pos.on_map()));
    things.sort_by_key(|(pos, _)| pos.distance(here));
    things.into_iter()
}

fn creatures(view: &Observation) -> impl Iterator<Item = (Pos, String)> {
    let seen = view.monsters.iter().map(|monster| (monster.pos(), creature(monster)));
    seen.chain(view.presences.iter().flatten().map(|presence| match presence.warning {
        Some(level) => (presence.pos(), format!("warning of level {level}")),
        None => (presence.pos(), "something unseen".to_owned()),
    }))
}

fn creature(monster: &Monster) -> String {
    let states =
        [monster.attitude.id()].into_iter().chain(monster.conditions.iter().map(Named::id));
    format!("{} ({})", monster.kind.name, Vec::from_iter(states).join(", "))
}

/// Landmarks and traps, with the stairs down first. The full view adds doors and boulders.
fn places(view: &Observation, is_full: bool) -> Vec<(Pos, String)> {
    let here = view.hero.pos();
    let is_minor = |it: Terrain| it.door || matches!(it, Terrain::Doorway | Terrain::Boulder);
    let terrain = view.map.iter().filter(|&(_, it)| is_landmark(it) || (is_full && is_minor(it)));
    let terrain = terrain.map(|(pos, terrain)| (pos, terrain_name(terrain)));
    let traps = view.traps.iter().map(|trap| (trap.pos(), trap.kind.name.to_owned()));
    let mut places = Vec::from_iter(nearest(here, terrain.chain(traps)).filter(|it| it.0 != here));
    places.sort_by_key(|(pos, _)| view.map.at(*pos) != Terrain::StairsDown);
    places
}

pub(super) fn inventory(view: &Observation, is_full: bool) -> Option<String> {
    let entry = |item: &Item| {
        let slot = item.slot?;
        let could_stick = matches!(
            item.class,
            ItemClass::Armor | ItemClass::Ring | ItemClass::Amulet | ItemClass::Weapon
        );
        let is_in_use = item.wielded || item.worn.is_some();
        let is_risky = could_stick && !is_in_use && item.beatitude.is_none();
        let doubt = if is_risky { " (may be cursed)" } else { "" };
        let name = if is_full { item.to_string() } else { short_name(item) };
        Some(format!("{slot} - {name}{}{doubt}", remarks(item)))
    };
    section("Inventory", view.inventory.iter().filter_map(entry).collect(), is_full)
}

/// Without the article, "uncursed" and "+0".
fn short_name(item: &Item) -> String {
    let mut plain = *item;
    plain.beatitude = item.beatitude.filter(|&beatitude| beatitude != Beatitude::Uncursed);
    plain.enchantment = item.enchantment.filter(|&plus| plus != 0);
    let name = plain.to_string();
    name.strip_prefix("a ").or(name.strip_prefix("an ")).unwrap_or(&name).to_owned()
}

fn remarks(item: &Item) -> String {
    let price = if item.slot.is_some() && !item.unpaid { "sells for" } else { "costs" };
    let remarks = [
        item.wielded.then(|| " (wielded)".to_owned()),
        item.worn.map(|_| " (worn)".to_owned()),
        item.quivered.then(|| " (in quiver)".to_owned()),
        item.unpaid.then(|| " (unpaid)".to_owned()),
        item.price.map(|gold| format!(" ({price} {gold})")),
    ];
    remarks.into_iter().flatten().collect()
}
