//! The phrases for squares, monsters and items that the view and the commands share.

use quaff_catalog::{Flag, Named, Terrain};

use super::grammar::COMPASS;
use crate::observation::item::article;
use crate::{Dir, Item, Monster, Observation, Pos};

/// An identifier as words: "closed door".
pub(super) fn words(named: impl Named) -> String {
    named.id().replace('_', " ")
}

pub(super) fn terrain_name(terrain: Terrain) -> String {
    match terrain {
        Terrain::HorizontalWall | Terrain::VerticalWall => "wall".to_owned(),
        _ => words(terrain),
    }
}

/// Such as "northeast".
pub(super) fn compass(dir: Dir) -> &'static str {
    COMPASS[dir.index()].0
}

pub(super) fn coordinates(Pos { x, y }: Pos) -> String {
    format!("({x}, {y})")
}

/// Such as "1 north and 4 east".
pub(super) fn bearing(from: Pos, to: Pos) -> String {
    let leg = |length: i32, back, forth| {
        (length != 0).then(|| format!("{} {}", length.abs(), if length < 0 { back } else { forth }))
    };
    let legs = [leg(to.y - from.y, "north", "south"), leg(to.x - from.x, "west", "east")];
    let legs: Vec<_> = legs.into_iter().flatten().collect();
    if legs.is_empty() { "here".to_owned() } else { legs.join(" and ") }
}

/// Such as "a jackal" and "Lord Surtur".
pub(super) fn a_monster(monster: &Monster) -> String {
    let name = monster.kind.name;
    if monster.kind.has(Flag::Unique) { name.into() } else { format!("{} {name}", article(name)) }
}

/// Such as "1 step" and "2 steps".
pub(super) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The letters of the carried items that pass a test, as in "c|d". `None` if there are none.
pub(super) fn letters(view: &Observation, test: impl Fn(&Item) -> bool) -> Option<String> {
    let slots = view.inventory.iter().filter(|item| test(item)).filter_map(|item| item.slot);
    let slots = Vec::from_iter(slots.map(|slot| slot.to_string()));
    (!slots.is_empty()).then(|| slots.join("|"))
}

/// An item behind the letter or the id by which a command names it.
pub(super) fn labelled(item: &Item) -> String {
    match item.slot {
        Some(slot) => format!("{slot} - {item}"),
        None => format!("object {}: {item}", item.id),
    }
}
