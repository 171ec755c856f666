//! `run DIR`, and `move DIR COUNT`.

use quaff_catalog::Terrain;

use super::obstacles::MOST_TRIES;
use super::order::Next;
use crate::text::danger::would_fall_in;
use crate::text::ways::{is_landmark, is_walkable};
use crate::text::wording::{a_monster, compass, terrain_name};
use crate::{Action, Attitude, Dir, EventKind, Failure, Observation, Pos, Squares};

pub(super) struct Run {
    dir: Dir,
    /// How many squares are left to go. Without it, the run ends at whatever is notable.
    left: Option<u32>,
    last: Option<Pos>,
    visited: Squares,
    tries: u32,
}

impl Run {
    pub(super) fn new(dir: Dir, count: Option<u32>) -> Self {
        Self { dir, left: count, last: None, visited: Squares::EMPTY, tries: 0 }
    }

    pub(super) fn next(&mut self, view: &Observation) -> Next {
        let here = view.hero.pos();
        self.visited.insert(here);
        let last = self.last.replace(here);
        match last {
            None => {}
            Some(last) if last == here => self.try_again(view)?,
            Some(last) => self.go_on(last, view)?,
        }
        // The game's refusal of a first step into a wall says more than a stop would.
        self.check_ahead(view, last.is_none())?;
        Ok(Action::Move { dir: self.dir })
    }

    fn try_again(&mut self, view: &Observation) -> Result<(), String> {
        self.tries += 1;
        let failure = view.events.iter().find_map(|event| match event.kind {
            EventKind::ActionFailed { reason: Failure::DoorResists | Failure::Occupied } => None,
            EventKind::ActionFailed { reason } => Some(reason),
            _ => None,
        });
        match failure {
            Some(Failure::Locked) => {
                Err(format!("the door is locked (to pass: kick {})", self.dir))
            }
            None if self.tries < MOST_TRIES => Ok(()),
            _ => Err("you could not get any farther".into()),
        }
    }

    /// Decides whether the run goes on from a new square, and in a corridor which way.
    fn go_on(&mut self, last: Pos, view: &Observation) -> Result<(), String> {
        let (here, terrain) = (view.hero.pos(), view.map.at(view.hero.pos()));
        self.tries = 0;
        if let Some(left) = &mut self.left {
            *left -= 1;
            return if *left == 0 { Err("you went the whole way".into()) } else { Ok(()) };
        }
        let is_door = |terrain: Terrain| terrain.door || terrain == Terrain::Doorway;
        let is_first_square = self.visited.count() == 2;
        if let Some(item) = view.objects_at(here).last() {
            return Err(format!("you are standing on {item}"));
        }
        if is_landmark(terrain) || (is_door(terrain) && !is_first_square) {
            return Err(format!("you reached the {}", terrain_name(terrain)));
        }
        if terrain == Terrain::Corridor {
            return self.follow_corridor(last, view);
        }
        let is_beside =
            |dir: &Dir| !dir.is_diagonal() && *dir != self.dir && here.step(*dir) != last;
        match Dir::all().filter(is_beside).find(|&dir| is_door(view.map.at(here.step(dir)))) {
            Some(dir) => Err(format!("there is a way out to the {}", compass(dir))),
            None => Ok(()),
        }
    }

    fn follow_corridor(&mut self, last: Pos, view: &Observation) -> Result<(), String> {
        let here = view.hero.pos();
        let is_way = |pos| is_walkable(view.map.at(pos)) || view.map.at(pos) == Terrain::Boulder;
        let is_onward = |dir: &Dir| {
            let to = here.step(*dir);
            // A corner that could be cut, or that just was, is no second way.
            let is_corner = match dir.is_diagonal() {
                true => is_way(Pos::new(to.x, here.y)) || is_way(Pos::new(here.x, to.y)),
                false => to.distance_squared(last) == 1,
            };
            is_way(to)
                && !is_corner
                && !self.visited.contains(to)
                && !view.map.cuts_door(here, *dir)
        };
        match Vec::from_iter(Dir::all().filter(is_onward))[..] {
            [] => Err("the corridor ends here; search 15 may find a hidden way on".into()),
            [only] => {
                self.dir = only;
                Ok(())
            }
            ref ways => {
                let ways = Vec::from_iter(ways.iter().map(|&dir| compass(dir))).join(" and ");
                Err(format!("the corridor forks, to the {ways}"))
            }
        }
    }

    fn check_ahead(&self, view: &Observation, is_first: bool) -> Result<(), String> {
        let (here, dir) = (view.hero.pos(), self.dir);
        let (to, terrain) = (here.step(dir), view.map.at(here.step(dir)));
        let opens_doors = is_first || self.tries > 0 || self.left.is_some();
        let is_blocked = match terrain {
            Terrain::ClosedDoor => !opens_doors,
            Terrain::Unexplored => false,
            _ => !terrain.passable && !is_first,
        };
        let what = if let Some(it) = view.monster_at(to).filter(|it| it.attitude != Attitude::Tame)
        {
            a_monster(it)
        } else if view.presences.iter().flatten().any(|presence| presence.pos() == to) {
            "something unseen".into()
        } else if let Some(trap) = view.trap_at(to) {
            format!("a trap ({})", trap.kind.name)
        } else if is_blocked || would_fall_in(terrain, view) {
            format!("the {}", terrain_name(terrain))
        } else if view.map.cuts_door(here, dir) && !is_first {
            "the side of a door".into()
        } else {
            return Ok(());
        };
        Err(format!("{what} to the {} is in the way", compass(dir)))
    }
}
