//! Finds the item, the monster or the place that a command names.

use quaff_catalog::Terrain;

use super::advice::{choices, floor, listed, no_stairs, suits};
use super::obstacles::Obstacles;
use super::order::{impossible, unreadable};
use super::synonyms::{aim, without};
use crate::text::ways::{is_landmark, squares_of};
use crate::text::wording::{a_monster, bearing, coordinates, terrain_name};
use crate::{
    Aim, Attitude, Dir, ErrorReply, Item, Letter, Monster, Observation, Pos, Reason, Squares,
};

const FILLERS: [&str; 10] = ["a", "an", "the", "my", "some", "this", "that", "of", "nearest", "-"];

/// Whether each word is in the name, perhaps as a plural.
fn fits(words: &[&str], name: &str) -> bool {
    let name = name.to_lowercase();
    let singular = |word: &str| word.strip_suffix('s').unwrap_or(word).to_owned();
    let parts = Vec::from_iter(name.split([' ', '_']).map(singular));
    words
        .iter()
        .flat_map(|word| word.split('_'))
        .all(|word| parts.contains(&singular(&word.to_lowercase())))
}

fn names_item(words: &[&str], item: &Item) -> bool {
    let look = item.appearance.map_or("", |appearance| appearance.name);
    fits(words, &format!("{item} {} {look}", item.class))
}

/// The one item that the words name. It is an error if they fit items that differ.
fn one_of<'a>(words: &[&str], items: Vec<&'a Item>) -> Result<Option<&'a Item>, ErrorReply> {
    let words = without(words, &FILLERS);
    let mut found =
        Vec::from_iter(items.into_iter().filter(|it| !words.is_empty() && names_item(&words, it)));
    // "healing" means the potion of healing, though the potion of extra healing has that word too.
    let is_exact = |item: &&Item| {
        let noun = item.noun();
        let parts = Vec::from_iter(noun.split(' '));
        let telling = without(&without(&parts, &FILLERS), &[&item.class.to_string()]);
        fits(&telling, &words.join(" "))
    };
    if found.iter().any(is_exact) {
        found.retain(is_exact);
    }
    let sort = |item: &Item| (item.noun(), item.beatitude, item.enchantment);
    if found.iter().any(|item| sort(item) != sort(found[0])) {
        let (words, items) = (words.join(" "), listed(found.into_iter()));
        return Err(unreadable(format!("{words:?} could be any of: {items}")));
    }
    Ok(found.first().copied())
}

/// A carried item, by its letter or its name. `eat` also takes one that lies here.
pub(super) fn item<'a>(
    verb: &str,
    words: &[&str],
    view: &'a Observation,
) -> Result<&'a Item, ErrorReply> {
    let slot = words.first().and_then(|word| Letter::try_from(word.parse::<char>().ok()?).ok());
    let by_letter = slot.and_then(|slot| view.item(slot));
    if let Some(item) = by_letter.filter(|item| names_item(&without(&words[1..], &FILLERS), item)) {
        return Ok(item);
    }
    let underfoot = view.objects_at(view.hero.pos()).filter(|_| verb == "eat");
    let suited = underfoot.chain(&view.inventory).filter(|item| suits(verb, item));
    one_of(words, suited.collect())?.ok_or_else(|| match words {
        [] => unreadable(choices(verb, view)),
        _ => unreadable(format!("no item fits {:?}; {}", words.join(" "), choices(verb, view))),
    })
}

/// An item that lies on the hero's square.
pub(super) fn object<'a>(words: &[&str], view: &'a Observation) -> Result<&'a Item, ErrorReply> {
    one_of(words, view.objects_at(view.hero.pos()).collect())?.ok_or_else(|| {
        let hint = match nearest_object(&without(words, &FILLERS), view) {
            Some((Pos { x, y }, item)) => format!("for {item}, first travel {x} {y}"),
            None => floor(view),
        };
        unreadable(format!("no {:?} lies here; {hint}", words.join(" ")))
    })
}

fn nearest_object<'a>(words: &[&str], view: &'a Observation) -> Option<(Pos, &'a Item)> {
    let is_named =
        |item: &&Item| words == [item.class.symbol().to_string()] || names_item(words, item);
    let placed = view.objects.iter().filter(is_named).filter_map(|item| Some((item.pos()?, item)));
    placed.filter(|(pos, _)| pos.on_map()).min_by_key(|(pos, _)| pos.distance(view.hero.pos()))
}

/// The nearest monster of this name, a hostile one if there is any. No name means any hostile one.
fn monster<'a>(words: &[&str], view: &'a Observation) -> Option<&'a Monster> {
    let words = without(&without(words, &FILLERS), &["monster", "enemy", "it", "at", "to", "with"]);
    let is_named = |monster: &&Monster| match words[..] {
        [] => monster.attitude == Attitude::Hostile,
        _ => fits(&words, monster.kind.name),
    };
    let here = view.hero.pos();
    let rank = |it: &&Monster| {
        (
            it.attitude != Attitude::Hostile,
            it.pos().distance(here),
            here.line_to(it.pos()).is_none(),
        )
    };
    view.monsters.iter().filter(is_named).min_by_key(rank)
}

/// A direction, or that of a monster which is in line and at most `reach` squares away.
pub(super) fn target(words: &[&str], reach: i32, view: &Observation) -> Result<Aim, ErrorReply> {
    // "the jackal to the east" ends with its direction.
    if let Some(aim) = (0..words.len()).find_map(|from| aim(&words[from..])) {
        return Ok(aim);
    }
    let here = view.hero.pos();
    let monster = monster(words, view)
        .ok_or_else(|| unreadable("no such monster is in view; give a direction, such as e"))?;
    let (name, place) = (a_monster(monster), bearing(here, monster.pos()));
    let fault = match here.line_to(monster.pos()) {
        _ if monster.pos().distance(here) > reach => "not next to you; wait for it, or move nearer",
        // It has engulfed the hero, so any direction will do.
        None if monster.pos() == here => return Ok(Aim::N),
        None => "not in a straight or diagonal line from you",
        Some(dir) => return Ok(dir.into()),
    };
    Err(impossible(Reason::NoOneThere, format!("{name} is {place}, {fault}")))
}

/// The direction of the one door of this sort that is next to the hero.
pub(super) fn door(wanted: Terrain, view: &Observation) -> Result<Dir, ErrorReply> {
    let here = view.hero.pos();
    match Vec::from_iter(Dir::all().filter(|&dir| view.map.at(here.step(dir)) == wanted))[..] {
        [only] => Ok(only),
        [] => {
            Err(impossible(Reason::NoDoor, format!("no {} is next to you", terrain_name(wanted))))
        }
        _ => Err(unreadable("more than one door is next to you; give a direction")),
    }
}

/// A square, stairs, other terrain, an item or a monster, to which a way is known.
pub(super) fn destination(words: &[&str], view: &Observation) -> Result<Squares, ErrorReply> {
    let words = without(words, &FILLERS);
    let (squares, name) = place(&words, view)?.ok_or_else(|| {
        let forms = "move DIR, run DIR, travel X Y, travel >, travel < or travel NAME";
        unreadable(format!("no place called {:?} is known; write {forms}", words.join(" ")))
    })?;
    let obstacles = Obstacles::in_view(view);
    if obstacles.path(view, &squares).is_none() {
        let why = obstacles.why_no_way(view, &squares);
        return Err(impossible(Reason::NoPath, format!("you cannot walk to {name}: {why}")));
    }
    Ok(squares)
}

fn place(words: &[&str], view: &Observation) -> Result<Option<(Squares, String)>, ErrorReply> {
    let written = words.join(" ").to_lowercase();
    if let [x, y] = words
        && let Some(pos) = x.parse().ok().zip(y.parse().ok()).map(|(x, y)| Pos::new(x, y))
    {
        return Ok(Some((Squares::from_iter([pos]), coordinates(pos))));
    }
    let of_terrain = |test: &dyn Fn(Terrain) -> bool| {
        Some(squares_of(&view.map, test)).filter(|it| !it.is_empty())
    };
    if let Some(stairs) = stairs_named(&written) {
        let squares = of_terrain(&|it| it == stairs).ok_or_else(|| no_stairs(stairs, view))?;
        return Ok(Some((squares, format!("the {}", terrain_name(stairs)))));
    }
    let is_named = |it: Terrain| {
        let is_door = it.door || it == Terrain::Doorway;
        let name = terrain_name(it) + if is_door { " door" } else { "" };
        (is_landmark(it) || is_door) && (written == it.symbol.to_string() || fits(words, &name))
    };
    if let Some(squares) = of_terrain(&is_named) {
        return Ok(Some((squares, format!("the {written}"))));
    }
    let object =
        nearest_object(words, view).map(|(pos, it)| (Squares::from_iter([pos]), it.to_string()));
    let beside = |it: &Monster| {
        (Squares::from_iter(it.pos().neighbors()), format!("the side of {}", a_monster(it)))
    };
    Ok(monster(words, view).map(beside).or(object))
}

/// Stairs with no direction are those that lead down.
fn stairs_named(written: &str) -> Option<Terrain> {
    let way = ["staircase", "stairs", "stair", " ", "_"]
        .iter()
        .fold(written.to_owned(), |rest, it| rest.replace(it, ""));
    match way.as_str() {
        ">" | "down" | "" => Some(Terrain::StairsDown),
        "<" | "up" => Some(Terrain::StairsUp),
        _ => None,
    }
}
