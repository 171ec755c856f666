//! What a walk has learned to go around, and what to tell a player whom it stops.

use std::collections::BTreeMap;

use quaff_catalog::Terrain;

use crate::text::ways::{Ways, squares_of};
use crate::text::wording::{a_monster, coordinates};
use crate::{Attitude, Branch, Dir, EventKind, Failure, Monster, Observation, Pos, Squares};

/// A door that sticks or a pet that is in the way gets so many tries.
pub(super) const MOST_TRIES: u32 = 10;

#[derive(Default)]
pub(super) struct Obstacles {
    /// Locked doors, stuck boulders and the like.
    closed: Squares,
    /// The squares that the hero has failed to enter diagonally.
    narrow: Squares,
    /// As they were last seen. Otherwise a path would lead back to one as soon as it is out of sight.
    monsters: BTreeMap<u32, Monster>,
    /// How many moves in a row have left the hero in place.
    tries: u32,
}

impl Obstacles {
    /// Those that are plain to see before the first step.
    pub(super) fn in_view(view: &Observation) -> Self {
        let mut obstacles = Self::default();
        obstacles.look(view);
        obstacles
    }

    /// Takes in what came of a move from this square. It fails if the hero is stuck.
    pub(super) fn moved(&mut self, from: Pos, dir: Dir, view: &Observation) -> Result<(), String> {
        let to = from.step(dir);
        self.tries = if view.hero.pos() == from { self.tries + 1 } else { 0 };
        for event in view.events.iter().filter(|_| self.tries > 0) {
            match event.kind {
                EventKind::ActionFailed { reason: Failure::DoorResists | Failure::Occupied } => {}
                EventKind::ActionFailed { .. }
                    if dir.is_diagonal() && !self.narrow.contains(to) =>
                {
                    self.narrow.insert(to);
                    return Ok(());
                }
                EventKind::ActionFailed { .. } => {
                    self.closed.insert(to);
                    self.tries = 0;
                    return Ok(());
                }
                _ => {}
            }
        }
        if self.tries < MOST_TRIES {
            Ok(())
        } else {
            Err("you could not get off this square".into())
        }
    }

    pub(super) fn look(&mut self, view: &Observation) {
        self.monsters
            .retain(|_, it| !view.visible.contains(it.pos()) && it.pos() != view.hero.pos());
        // A pet makes way.
        let others = view.monsters.iter().filter(|monster| monster.attitude != Attitude::Tame);
        self.monsters.extend(others.map(|monster| (monster.id, *monster)));
    }

    /// A path that avoids them all, and traps. If there is none, it pushes boulders. If there is
    /// still none, it leads up to the monster that is in the way, which may have moved by then.
    pub(super) fn path(&self, view: &Observation, goals: &Squares) -> Option<Vec<Pos>> {
        let presences = view.presences.iter().flatten().map(|presence| presence.pos());
        let mut avoided =
            Squares::from_iter(view.traps.iter().map(|trap| trap.pos()).chain(presences));
        avoided |= &self.closed;
        let monsters = Squares::from_iter(self.monsters.values().map(Monster::pos));
        // In Sokoban one careless push makes the level impossible.
        let may_push = view.branch != Some(Branch::Sokoban) && view.hero.reaches_floor;
        let path = |pushes: bool, blocked: &Squares| {
            let mut ways = ways(view, pushes);
            ways.open -= &avoided;
            ways.open -= blocked;
            ways.doors |= &self.narrow;
            ways.path(view.hero.pos(), goals)
        };
        path(false, &monsters)
            .or_else(|| path(may_push, &monsters))
            .or_else(|| path(may_push, &Squares::EMPTY))
            .filter(|path| path.first().is_none_or(|&next| !monsters.contains(next)))
    }

    /// The first thing that bars the way to the goals, and how to get past it. `None` if no way
    /// is known at all.
    pub(super) fn barrier(&self, view: &Observation, goals: &Squares) -> Option<String> {
        let (here, mut ways) = (view.hero.pos(), ways(view, true));
        let over_land = ways.path(here, goals);
        ways.open |= &squares_of(&view.map, |terrain| terrain.liquid);
        let path = over_land.or_else(|| ways.path(here, goals))?;
        let mut moves = [here].into_iter().chain(path.iter().copied()).zip(path.iter().copied());
        moves.find_map(|(before, pos)| {
            let (what, remedy) = self.obstacle(view, pos, before.line_to(pos)?)?;
            let approach = match before == here {
                true => String::new(),
                false => format!("travel {} {}, then ", before.x, before.y),
            };
            let remedy = remedy.map(|remedy| format!(" (to pass: {approach}{remedy})"));
            Some(format!(
                "{what} at {} is in the way{}",
                coordinates(pos),
                remedy.unwrap_or_default()
            ))
        })
    }

    /// Why the hero cannot walk to these squares.
    pub(super) fn why_no_way(&self, view: &Observation, goals: &Squares) -> String {
        self.barrier(view, goals).unwrap_or_else(|| "no way there is known yet".into())
    }

    /// Its name, and the command that deals with it.
    fn obstacle(&self, view: &Observation, pos: Pos, dir: Dir) -> Option<(String, Option<String>)> {
        let command = |verb: &str| Some(format!("{verb} {dir}"));
        if let Some(monster) = self.monsters.values().find(|monster| monster.pos() == pos) {
            let is_hostile = monster.attitude == Attitude::Hostile;
            return Some((
                a_monster(monster),
                if is_hostile { command("attack") } else { Some("wait".into()) },
            ));
        }
        if view.presences.iter().flatten().any(|presence| presence.pos() == pos) {
            return Some(("something unseen".into(), Some("search".into())));
        }
        if let Some(trap) = view.trap_at(pos) {
            return Some((format!("a trap ({})", trap.kind.name), command("move")));
        }
        match view.map.at(pos) {
            Terrain::ClosedDoor if self.closed.contains(pos) => {
                Some(("a locked door".into(), command("kick")))
            }
            Terrain::Boulder => Some(("a boulder".into(), None)),
            terrain if terrain.liquid => Some((terrain.to_string(), None)),
            _ if self.closed.contains(pos) || self.narrow.contains(pos) => {
                Some(("a gap that you cannot pass".into(), None))
            }
            _ => None,
        }
    }
}

fn ways(view: &Observation, pushes: bool) -> Ways {
    let mut ways = Ways::of(&view.map);
    ways.open |= &squares_of(&view.map, |terrain| pushes && terrain == Terrain::Boulder);
    ways
}
