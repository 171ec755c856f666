//! The levels that the hero is not on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bounded_lists;
use crate::knowledge::Memory;
use crate::level_id::LevelId;
use crate::plan::Plan;
use crate::state::{Item, Level, Monster, is_default};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Dungeon {
    pub(crate) deepest: u8,
    /// Nothing changes on these until the hero is back, so forks share them.
    #[serde(deserialize_with = "bounded_lists::levels")]
    visited: Vec<Arc<Visited>>,
    /// After resampling, the levels left behind are only memories until the hero goes back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "bounded_lists::levels")]
    pub(crate) recalled: Vec<(LevelId, Arc<Memory>)>,
    pub(crate) migrants: Vec<Migrant>,
    /// Only a dungeon with branches has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) plan: Option<Plan>,
    /// What is in each container that has been handled, under the container's id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) stashed: Vec<(u32, Item)>,
}

/// A level as the hero left it, and as the hero remembers it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Visited {
    pub(crate) level: Level,
    pub(crate) memory: Arc<Memory>,
}

/// A monster that has left for another level, where it turns up when the hero does.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Migrant {
    #[serde(rename = "depth")]
    pub(crate) destination: LevelId,
    pub(crate) monster: Monster,
    pub(crate) items: Vec<Item>,
    /// Whether it came along with the hero, and so turns up close by.
    #[serde(skip)]
    pub(crate) follows: bool,
}

impl Dungeon {
    pub(crate) fn starting_at(depth: u8, plan: Option<Plan>) -> Self {
        Self {
            deepest: depth,
            visited: Vec::new(),
            recalled: Vec::new(),
            migrants: Vec::new(),
            plan,
            stashed: Vec::new(),
        }
    }

    pub(crate) fn store(&mut self, visited: Visited) {
        let index = self.visited.partition_point(|other| other.level.id < visited.level.id);
        self.visited.insert(index, Arc::new(visited));
    }

    pub(crate) fn take(&mut self, id: LevelId) -> Option<Visited> {
        let index = self.visited.iter().position(|visited| visited.level.id == id)?;
        Some(Arc::unwrap_or_clone(self.visited.remove(index)))
    }

    pub(crate) fn visited(&self) -> impl Iterator<Item = &Visited> {
        self.visited.iter().map(Arc::as_ref)
    }

    /// What the hero remembers of each level left behind, in order of level.
    pub(crate) fn memories(&self) -> Vec<(LevelId, Arc<Memory>)> {
        let of_visited = self.visited().map(|left| (left.level.id, left.memory.clone()));
        let mut all: Vec<_> = of_visited.chain(self.recalled.iter().cloned()).collect();
        all.sort_by_key(|(id, _)| *id);
        all
    }

    pub(crate) fn visited_mut(&mut self) -> impl Iterator<Item = &mut Visited> {
        self.visited.iter_mut().map(Arc::make_mut)
    }

    pub(crate) fn monsters(&self) -> impl Iterator<Item = &Monster> {
        let settled = self.visited.iter().flat_map(|visited| visited.level.living());
        settled.chain(self.migrants.iter().map(|migrant| &migrant.monster))
    }
}
