//! `explore`, and `travel` to a place that is given by name.

use std::collections::BTreeSet;

use quaff_catalog::{ItemClass, Terrain};

use super::obstacles::Obstacles;
use super::order::Next;
use crate::text::ways::{dead_ends, frontier, is_landmark, squares_of};
use crate::text::wording::{coordinates, terrain_name};
use crate::{Action, Condition, Dir, Item, Observation, Pos, Squares};

/// How many dead ends are suggested for searching.
const DEAD_ENDS: usize = 3;

pub(super) struct Journey {
    /// Reaching any one of these squares will do. Without them, it explores.
    destination: Option<Squares>,
    obstacles: Obstacles,
    last_move: Option<(Pos, Dir)>,
    visited: Squares,
    /// The ids of the floor items, and the landmarks, that were known at the start.
    objects: BTreeSet<u32>,
    landmarks: Squares,
}

impl Journey {
    pub(super) fn new(destination: Option<Squares>, view: &Observation) -> Self {
        Self {
            destination,
            obstacles: Obstacles::default(),
            last_move: None,
            visited: Squares::EMPTY,
            objects: view.objects.iter().map(|item| item.id).collect(),
            landmarks: squares_of(&view.map, is_landmark),
        }
    }

    pub(super) fn explores(&self) -> bool {
        self.destination.is_none()
    }

    pub(super) fn next(&mut self, view: &Observation) -> Next {
        let here = view.hero.pos();
        if let Some((from, dir)) = self.last_move {
            self.obstacles.moved(from, dir, view)?;
        }
        self.obstacles.look(view);
        self.visited.insert(here);
        let path = match &self.destination {
            Some(destination) => self.path_to(destination, view)?,
            None => self.path_to_the_unknown(view)?,
        };
        let dir = path.first().and_then(|&next| here.line_to(next)).ok_or("you are there")?;
        self.last_move = Some((here, dir));
        Ok(Action::Move { dir })
    }

    fn path_to(&self, squares: &Squares, view: &Observation) -> Result<Vec<Pos>, String> {
        let here = view.hero.pos();
        if squares.contains(here) {
            return Err(match view.map.at(here) {
                Terrain::StairsDown => "you are on the stairs down; now descend".into(),
                _ => "you have arrived".into(),
            });
        }
        self.obstacles.path(view, squares).ok_or_else(|| self.obstacles.why_no_way(view, squares))
    }

    fn path_to_the_unknown(&self, view: &Observation) -> Result<Vec<Pos>, String> {
        if view.hero.is(Condition::Blind) {
            return Err("you are blind; wait 200 ends as soon as you can see".into());
        }
        self.discovery(view).map_or(Ok(()), Err)?;
        let mut goals = frontier(&view.map);
        goals -= &self.visited;
        self.obstacles.path(view, &goals).ok_or_else(|| {
            let barrier = self.obstacles.barrier(view, &goals);
            let way_on = way_on(view, barrier.is_some());
            let end = barrier.map(|barrier| format!("all else is explored, but {barrier}"));
            end.unwrap_or_else(|| "nothing is left to explore".into()) + &way_on
        })
    }

    /// A landmark or an item that has come into view.
    fn discovery(&self, view: &Observation) -> Option<String> {
        let is_new = |&(pos, it): &(Pos, Terrain)| is_landmark(it) && !self.landmarks.contains(pos);
        if let Some((pos, terrain)) = view.map.iter().find(is_new) {
            return Some(format!(
                "you found the {} at {}",
                terrain_name(terrain),
                coordinates(pos)
            ));
        }
        let is_litter = |item: &Item| item.class == ItemClass::LargeStone || item.species.is_some();
        let mut new =
            view.objects.iter().filter(|it| !self.objects.contains(&it.id) && !is_litter(it));
        new.find_map(|item| Some(format!("you see {item} at {}", coordinates(item.pos()?))))
    }
}

/// What a player can do on a level that is explored.
fn way_on(view: &Observation, is_barred: bool) -> String {
    if let Some((pos, _)) = view.map.iter().find(|&(_, terrain)| terrain == Terrain::StairsDown) {
        return format!(". The stairs down are at {}: travel >, then descend", coordinates(pos));
    }
    let ends = dead_ends(&view.map, view.hero.pos()).into_iter().take(DEAD_ENDS).map(coordinates);
    match Vec::from_iter(ends).join(", ") {
        ends if !ends.is_empty() => format!(". A dead end may hide a passage: search 15 at {ends}"),
        _ if is_barred => String::new(),
        _ => ". A wall may hide a door: search 15 next to it".into(),
    }
}
