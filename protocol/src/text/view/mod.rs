//! The text view: an observation in words, for language models.

mod hero;
mod lists;
mod map;
mod warnings;

use super::options::options;
use super::wording::counted;
use crate::observation::goal::Goal;
use crate::{Event, Observation, Task};

/// What one telling of an observation has.
pub(super) struct Telling<'a> {
    /// Whether it has the whole map and whole lists.
    pub(super) is_full: bool,
    pub(super) events: &'a [Event],
    /// Why the command stopped.
    pub(super) stopped: Option<&'a str>,
}

impl Observation {
    /// What a player needs for the next move: the map near the hero, and short lists.
    pub fn describe(&self, task: &Task) -> String {
        Telling { is_full: false, events: &self.events, stopped: None }.of(self, task)
    }

    /// As [`describe`](Self::describe), with the whole map and all else that the hero knows.
    pub fn describe_fully(&self, task: &Task) -> String {
        Telling { is_full: true, events: &self.events, stopped: None }.of(self, task)
    }
}

impl Telling<'_> {
    pub(super) fn of(&self, view: &Observation, task: &Task) -> String {
        let is_full = self.is_full;
        let mut lines = vec![hero::status(view)];
        lines.extend(task.goal.map(|goal| format!("Goal: {}", goal_sentence(goal, view, task))));
        lines.extend(lists::events(self.events, is_full));
        lines.extend(self.stopped.map(String::from));
        if view.outcome.is_none() {
            lines.extend(warnings::of(view).into_iter().map(|it| format!("Warning: {it}")));
        }
        lines.extend(map::draw(view, is_full));
        lines.push(hero::whereabouts(view));
        lines.extend(lists::surroundings(view, is_full));
        lines.extend(hero::abilities(view, is_full));
        lines.extend(lists::inventory(view, is_full));
        match (&view.outcome, &view.legal_actions) {
            (Some(end), _) => {
                lines.push(format!("The game is over: {} ({})", end.ending, end.cause))
            }
            (None, Some(_)) => lines.push(format!("You can: {}", options(view, is_full))),
            (None, None) => {}
        }
        lines.join("\n") + "\n"
    }
}

fn goal_sentence(goal: Goal, view: &Observation, task: &Task) -> String {
    // Only a whole dungeon keeps spawning.
    let may_be_real = view.branch.is_some();
    match goal {
        Goal::Survive { turns } => format!("Stay alive for {}.", counted(turns, "turn")),
        Goal::KillAll => "Kill every hostile monster.".into(),
        Goal::ReachDepth { depth } => format!("Go down to depth {depth}."),
        Goal::MaxHp { at_least } => format!("Raise your maximum HP to {at_least}."),
        Goal::Amulet if !task.world.spawning => "Find the Amulet of Yendor and pick it up.".into(),
        Goal::Amulet if may_be_real => {
            "Go down for the Amulet of Yendor. In NetHack itself, ascend with it.".into()
        }
        Goal::Amulet => "Go down to the Amulet of Yendor and pick it up.".into(),
    }
}
