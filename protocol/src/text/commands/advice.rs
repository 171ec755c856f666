//! What would work in place of a command that was refused.

use quaff_catalog::{ItemClass, Terrain};

use super::obstacles::Obstacles;
use crate::text::options::options;
use crate::text::wording::{
    a_monster, compass, coordinates, labelled, letters, terrain_name, words,
};
use crate::{Action, ErrorCode, ErrorReply, Item, Observation, Pos, Reason, Refusal, Squares};

/// How many items a piece of advice names.
const MOST_ITEMS: usize = 8;

/// Adds advice to an error that is the player's to mend. `action` is what the game refused.
pub(super) fn advised(
    mut error: ErrorReply,
    action: Option<Action>,
    view: &Observation,
) -> ErrorReply {
    use ErrorCode::{BadRequest, IllegalAction, LimitExceeded, Unsupported};
    if view.outcome.is_none()
        && matches!(error.code, IllegalAction | BadRequest | LimitExceeded | Unsupported)
    {
        if let Some(tip) = action.zip(error.reason).and_then(|(it, reason)| tip(it, reason, view)) {
            error.message += &format!("; {tip}");
        }
        error.message += &format!(". You can: {}", options(view, false));
    }
    error
}

fn tip(action: Action, reason: Reason, view: &Observation) -> Option<String> {
    use Reason::*;
    let here = view.hero.pos();
    let item = serde_json::from_value(serde_json::json!(action)["item"].take()).ok();
    let item = item.and_then(|slot| view.item(slot));
    Some(match (reason, action) {
        (Blocked, Action::Move { dir }) => {
            format!(
                "to the {} there is {}",
                compass(dir),
                terrain_name(view.map.at(here.step(dir)))
            )
        }
        (DiagonalDoor, _) => "step straight through it, or let travel X Y find the way".into(),
        (Occupied, Action::Move { dir }) => {
            format!(
                "{} is there, so wait or go around",
                a_monster(view.monster_at(here.step(dir))?)
            )
        }
        (NoPath, Action::Travel { x, y }) => no_path(Pos::new(x, y), view)?,
        (NoStairs, Action::Ascend) => stairs(Terrain::StairsUp, view),
        (NoStairs, _) => stairs(Terrain::StairsDown, view),
        (NoDoor, _) => "stand next to the door, and give its direction".into(),
        (NoSuchObject, _) => floor(view),
        (Worn, _) => format!("first take_off {}", item?.slot?),
        (Covered, _) => "take that off first, or undress".into(),
        (SlotTaken, _) => {
            let place = item?.armor_slot().or(item?.kind.and_then(|kind| kind.worn_at));
            let is_rival = |worn: &Item| {
                worn.worn.is_some()
                    && match place {
                        Some(_) => worn.worn == place,
                        None => Some(worn.class) == item.map(|item| item.class),
                    }
            };
            format!("first take_off {}", letters(view, is_rival)?)
        }
        (HandsFull, _) => "first take off the shield, or wield nothing".into(),
        (Overburdened, _) => "first drop something".into(),
        (Trapped, _) => "move in any direction until you are free".into(),
        (OutOfReach, _) => "wait until you are down, or take off what lifts you".into(),
        (BadDirection, _) => "add or change the direction, as in \"zap f e\"".into(),
        (EmptyQuiver, _) => "first quiver ITEM, or use throw ITEM DIR".into(),
        (NoSuchSpell, _) => match Vec::from_iter(view.hero.spells.iter().map(|it| words(it.0))) {
            spells if spells.is_empty() => "you know no spell".into(),
            spells => format!("you know {}", spells.join(", ")),
        },
        (Unsupported, Action::Drink) => choices("quaff", view),
        (Unsupported, Action::Fire { .. }) => "use throw ITEM DIR".into(),
        (NoWater, Action::Drink) => choices("quaff", view),
        (
            NoSuchItem | ItemOrObject | NotAPotion | NotFood | NotWearable | NotWorn | NotReadable
            | NotAWand | NotATool,
            _,
        ) => choices(action.command().split(' ').next()?, view),
        _ => return None,
    })
}

fn no_path(to: Pos, view: &Observation) -> Option<String> {
    if !to.on_map() {
        return Some("x is from 0 to 79, and y from 0 to 20".into());
    }
    let terrain = view.map.at(to);
    if to == view.hero.pos() {
        Some("you are there already".into())
    } else if !terrain.is_land() && !terrain.door {
        Some(format!("that square is {}", terrain_name(terrain)))
    } else {
        Some(Obstacles::in_view(view).why_no_way(view, &Squares::from_iter([to])))
    }
}

pub(super) fn stairs(wanted: Terrain, view: &Observation) -> String {
    let (name, symbol) = (terrain_name(wanted), wanted.symbol);
    match view.map.iter().find(|&(_, terrain)| terrain == wanted) {
        Some((pos, _)) => {
            format!("the {name} are at {}, so first travel {symbol}", coordinates(pos))
        }
        None => format!("no {name} are known on this level, so explore to find them"),
    }
}

/// What lies here, or else where the nearest item is.
pub(super) fn floor(view: &Observation) -> String {
    let here = view.hero.pos();
    if view.objects_at(here).next().is_some() {
        return format!("here you have {}", listed(view.objects_at(here)));
    }
    let placed =
        view.objects.iter().filter_map(|item| Some((item.pos().filter(|it| it.on_map())?, item)));
    match placed.min_by_key(|(pos, _)| pos.distance(here)) {
        Some((Pos { x, y }, item)) => format!("the nearest item is {item}: first travel {x} {y}"),
        None => "you know of no item on this level".into(),
    }
}

pub(super) fn listed<'a>(items: impl Iterator<Item = &'a Item>) -> String {
    let mut names = Vec::from_iter(items.take(MOST_ITEMS + 1).map(labelled));
    if let Some(beyond) = names.get_mut(MOST_ITEMS) {
        *beyond = "more".into();
    }
    names.join("; ")
}

/// Whether an item is of the sort that a verb takes.
pub(super) fn suits(verb: &str, item: &Item) -> bool {
    use ItemClass::*;
    match verb {
        "quaff" => item.class == Potion,
        "eat" => item.class == Food,
        "read" => matches!(item.class, Scroll | Spellbook),
        "zap" => item.class == Wand,
        "apply" => item.class == Tool,
        "take_off" => item.worn.is_some(),
        "wear" => {
            let is_eyewear = item.kind.is_some_and(|kind| kind.worn_at.is_some());
            item.worn.is_none() && (matches!(item.class, Armor | Ring | Amulet) || is_eyewear)
        }
        _ => true,
    }
}

/// The items that a verb could take.
pub(super) fn choices(verb: &str, view: &Observation) -> String {
    let underfoot = view.objects_at(view.hero.pos()).filter(|_| verb == "eat");
    match listed(underfoot.chain(&view.inventory).filter(|item| suits(verb, item))) {
        none if none.is_empty() => format!("you have nothing to {verb}"),
        items => format!("{verb} takes one of: {items}"),
    }
}

/// The refusal of stairs that are not underfoot.
pub(super) fn no_stairs(wanted: Terrain, view: &Observation) -> ErrorReply {
    ErrorReply { message: stairs(wanted, view), ..Refusal::from(Reason::NoStairs).into() }
}
