//! One short line of the commands that would work now.

use quaff_catalog::Terrain;

use super::danger::would_fall_in;
use super::ways::{exits, is_walkable};
use crate::{Action, Attitude, Dir, Observation};

/// The commands that matter most often, or with `is_full` all that are of use.
pub(super) fn options(view: &Observation, is_full: bool) -> String {
    let evident = evident_actions(view);
    let actions = view.legal_actions.as_deref().unwrap_or(&evident);
    let wanted = actions.iter().filter(|&&it| is_of_use(view, it) && (is_full || is_common(it)));
    let mut options = grouped(wanted);
    let hero = &view.hero;
    let has_stairs = view.map.iter().any(|(pos, it)| it.leads_down() && pos != hero.pos());
    let many_steps = [
        ("explore", !exits(&view.map, hero.pos()).is_empty()),
        ("travel >", has_stairs),
        ("help", true),
    ];
    options.extend(many_steps.iter().filter(|(_, works)| *works).map(|(it, _)| it.to_string()));
    options.join(", ")
}

/// For a game that does not list its legal actions: the moves and blows that the map allows.
fn evident_actions(view: &Observation) -> Vec<Action> {
    let here = view.hero.pos();
    let is_free = |&dir: &Dir| {
        let is_taken =
            view.monster_at(here.step(dir)).is_some_and(|it| it.attitude != Attitude::Tame);
        is_walkable(view.map.at(here.step(dir))) && !view.map.cuts_door(here, dir) && !is_taken
    };
    let moves = Dir::all().filter(is_free).map(|dir| Action::Move { dir });
    moves.chain(Dir::all().map(|dir| Action::Attack { dir })).chain([Action::SEARCH]).collect()
}

/// It leaves out blows at empty squares, and steps that would end the game.
fn is_of_use(view: &Observation, action: Action) -> bool {
    let ahead = |dir| view.hero.pos().step(dir);
    let has_foe = |dir| {
        view.monster_at(ahead(dir)).is_some_and(|monster| monster.attitude == Attitude::Hostile)
            || view.presences.iter().flatten().any(|presence| presence.pos() == ahead(dir))
    };
    match action {
        Action::Move { dir } => !has_foe(dir) && !would_fall_in(view.map.at(ahead(dir)), view),
        Action::Attack { dir } => has_foe(dir),
        Action::Kick { dir } => view.map.at(ahead(dir)) == Terrain::ClosedDoor,
        Action::Ascend => view.depth > 1,
        _ => true,
    }
}

fn is_common(action: Action) -> bool {
    use Action::*;
    matches!(
        action,
        Move { .. }
            | Attack { .. }
            | Open { .. }
            | Kick { .. }
            | Search { .. }
            | Ascend
            | Descend
            | PickUp { .. }
            | Buy { .. }
            | Pay
            | Quaff { .. }
            | Eat { .. }
            | Read { .. }
            | Wear { .. }
            | Enhance { .. }
    )
}

/// An entry for each verb, such as "move n|e" and "throw a|b DIR".
fn grouped<'a>(actions: impl Iterator<Item = &'a Action>) -> Vec<String> {
    let mut groups: Vec<(String, Vec<String>, &str)> = Vec::new();
    for action in actions {
        let command = action.command();
        let mut words = command.split(' ').map(String::from);
        let (verb, first) = (words.next().unwrap_or_default(), words.next());
        let tail = match action {
            _ if words.next().is_none() => "",
            Action::Throw { .. } | Action::Zap { .. } | Action::Cast { .. } => " DIR",
            Action::Apply { dir: Some(_), .. } => " DIR",
            Action::Dip { .. } => " INTO",
            _ => " ITEM",
        };
        match groups.iter_mut().find(|group| group.0 == verb && group.2 == tail) {
            Some((_, values, _)) => values.extend(first.filter(|first| !values.contains(first))),
            None => groups.push((verb, Vec::from_iter(first), tail)),
        }
    }
    let entry = |(verb, values, tail): (String, Vec<String>, &str)| {
        format!("{verb} {}{tail}", values.join("|")).trim_end().to_owned()
    };
    groups.into_iter().map(entry).collect()
}
