//! The game that the featured mechanics stand on.

mod doors;
mod endings;
mod equipment;
mod faithful;
mod generation;
mod growth;
mod hidden_facts;
mod hunger;
mod invariants;
mod magic;
mod melee;
mod missiles;
mod monster_attacks;
mod monster_items;
mod monster_moves;
mod odds;
mod prayer;
mod random_actions;
pub(super) mod random_play;
mod random_scenarios;
mod riding;
mod roles;
mod rule_ids;
mod scrolls;
mod sight;
mod tables;
mod time;
mod tools;
mod traps;
mod travel;

use quaff_protocol::{Action, Actor, Dir, EventKind, Failure, Harm, Notice, Pos, Scenario};
use serde_json::{Value, json};

use super::scene::{Scene, Stage, Tally, slot};
use crate::Game;
use crate::state::Monster;

/// The hero stands at [1, 1].
const HALL: &str = "\
----------------
|@.............|
----------------";

/// The hero stands at [3, 2].
const ROOM: &str = "\
---------
|.......|
|..@....|
|.......|
---------";

const EAST: Action = Action::Move { dir: Dir::E };
const WEST: Action = Action::Move { dir: Dir::W };
const STRIKE: Action = Action::Attack { dir: Dir::E };
const WAIT: Action = Action::WAIT;

/// Enough to tell a chance from one that is a twentieth away.
const RUNS: u64 = 3000;

/// A game on generated levels, unless the scenario has a map.
pub(super) fn start(scenario: &Value, seed: u64) -> Game {
    let scenario = Scenario::from_json(scenario).unwrap_or_else(|mistake| panic!("{mistake}"));
    Game::new(scenario, seed).unwrap()
}

fn or_default(table: &mut Value, key: &str, default: Value) {
    if table.get(key).is_none() {
        table[key] = default;
    }
}

/// Unless `rest` says otherwise, the hero has no traits, 1000 HP and 10 in each attribute.
fn stage(map: &str, mut rest: Value) -> Stage {
    let hero = &mut rest["hero"];
    or_default(hero, "role", json!("tourist"));
    or_default(hero, "max_hp", json!(1000));
    for attribute in ["str", "int", "wis", "dex", "con", "cha"] {
        or_default(&mut hero["attributes"], attribute, json!(10));
    }
    Stage::new(map, rest)
}

fn alone(hero: Value) -> Stage {
    stage(HALL, json!({ "hero": hero }))
}

/// A monster in the hall, by default with 1000 HP and next to the hero. Monsters begin with no
/// movement points, so it first acts after the hero's second action.
fn duel(hero: Value, mut monster: Value) -> Stage {
    or_default(&mut monster, "at", json!([2, 1]));
    or_default(&mut monster, "max_hp", json!(1000));
    stage(HALL, json!({ "hero": hero, "monsters": [monster] }))
}

/// Plain names for what these stories look at.
trait Story {
    fn times(&mut self, count: u32, action: Action) -> &mut Self;
    fn foe(&self) -> Monster;
    fn hp_lost(&self) -> i32;
    fn happened(&self, test: impl Fn(&EventKind) -> bool) -> bool;
    fn failed(&self, reason: Failure) -> bool;
    fn noticed(&self, notice: Notice) -> bool;
    fn hero_hit(&self) -> bool;
    /// The last step's attacks on the hero: the damage of each, or `None` for a miss.
    fn blows(&self) -> Vec<Option<i32>>;
    fn died_of(&self) -> Option<Harm>;
}

impl Story for Scene {
    #[track_caller]
    fn times(&mut self, count: u32, action: Action) -> &mut Self {
        for _ in 0..count {
            self.act(action);
        }
        self
    }

    fn foe(&self) -> Monster {
        self.level.monsters[0]
    }

    fn hp_lost(&self) -> i32 {
        self.observation().hero.max_hp - self.observation().hero.hp
    }

    fn happened(&self, test: impl Fn(&EventKind) -> bool) -> bool {
        self.observation().events.iter().any(|event| test(&event.kind))
    }

    fn failed(&self, reason: Failure) -> bool {
        self.happened(|kind| *kind == EventKind::ActionFailed { reason })
    }

    fn noticed(&self, notice: Notice) -> bool {
        self.happened(|kind| *kind == EventKind::Notice { notice })
    }

    fn hero_hit(&self) -> bool {
        self.happened(|kind| {
            matches!(kind, EventKind::Attack { attacker: Actor::Hero, hit: true, .. })
        })
    }

    fn blows(&self) -> Vec<Option<i32>> {
        let events = self.observation().events.iter();
        let on_hero = events.filter_map(|event| match event.kind {
            EventKind::Attack { target: Actor::Hero, damage, .. } => Some(damage),
            _ => None,
        });
        on_hero.collect()
    }

    fn died_of(&self) -> Option<Harm> {
        self.observation().outcome.as_ref()?.harm
    }
}

/// Tallies the runs of a story that give a result.
fn tally_some<T: Ord>(
    stage: &Stage,
    runs: u64,
    story: impl Fn(&mut Scene) -> Option<T>,
) -> Tally<T> {
    (0..runs).filter_map(|seed| story(&mut stage.scene(seed))).collect()
}

fn travel_to(Pos { x, y }: Pos) -> Action {
    Action::Travel { x, y }
}
