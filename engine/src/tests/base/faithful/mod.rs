//! The rules that only the ruleset `faithful` has.

mod attacks;
mod births;
mod dungeon;
mod featured;
mod gear;
mod magic;
mod minds;
mod pets;
mod places;

use quaff_catalog::{ItemKind, MonsterKind, Terrain, Trait};
use quaff_protocol::{Attitude, Condition, Deed, MonsterCondition};

use super::*;
use crate::generate::{self, Census};
use crate::level_id::LevelId;
use crate::state::{Item, Level};

/// Enough to tell a chance from one that is a tenth away.
const SOME: u64 = 400;

/// The hero stands at [2, 2].
const YARD: &str = "\
--------------------
|..................|
|.@................|
|..................|
--------------------";

fn full(map: &str, mut rest: Value) -> Stage {
    rest["rules"] = json!("faithful");
    stage(map, rest)
}

fn carrying(items: &[&str]) -> Stage {
    full(YARD, json!({ "hero": { "inventory": items } }))
}

/// As [`duel`].
fn facing(hero: Value, mut monster: Value) -> Stage {
    or_default(&mut monster, "at", json!([2, 1]));
    or_default(&mut monster, "max_hp", json!(1000));
    full(HALL, json!({ "hero": hero, "monsters": [monster] }))
}

fn beside(kind: &str) -> Stage {
    facing(json!({}), json!({ "kind": kind }))
}

fn whole_game(role: &str, seed: u64) -> Game {
    start(&json!({ "rules": "faithful", "hero": { "role": role } }), seed)
}

/// A level as it is made for a human Valkyrie of the first level.
fn level_of(game: &Game, id: LevelId) -> Level {
    generate::level(
        game.rules,
        game.dungeon.plan,
        game.seed,
        id,
        &game.hero,
        &mut Census::default(),
    )
}

fn count_terrain(level: &Level, wanted: Terrain) -> usize {
    level.ground.terrain().iter().filter(|(_, terrain)| *terrain == wanted).count()
}

/// Whether the story comes true under any of the first seeds.
fn ever(stage: &Stage, story: impl Fn(&mut Scene) -> bool) -> bool {
    (0..SOME).any(|seed| story(&mut stage.scene(seed)))
}

fn always(stage: &Stage, story: impl Fn(&mut Scene) -> bool) -> bool {
    (0..40).all(|seed| story(&mut stage.scene(seed)))
}

trait FullStory {
    /// Gives the first monster one action, outside the passing of time.
    fn prod(&mut self) -> &mut Self;
    /// Repeats an action up to `most` times. Returns whether the test came true.
    fn until(&mut self, most: u32, action: Action, test: impl Fn(&Scene) -> bool) -> bool;
    fn did(&self, deed: Deed) -> bool;
    fn item(&self, letter: char) -> Item;
    fn count_of(&self, kind: MonsterKind) -> usize;
}

impl FullStory for Scene {
    fn prod(&mut self) -> &mut Self {
        self.knowledge.begin_step();
        self.monster_acts(0);
        self.take_stock();
        self.publish();
        self
    }

    fn until(&mut self, most: u32, action: Action, test: impl Fn(&Scene) -> bool) -> bool {
        (0..most).any(|_| self.step(action).is_ok() && test(self))
    }

    fn did(&self, wanted: Deed) -> bool {
        self.happened(|kind| matches!(kind, EventKind::MonsterDid { deed, .. } if *deed == wanted))
    }

    fn item(&self, letter: char) -> Item {
        self.hero.pack.get(slot(letter)).unwrap()
    }

    fn count_of(&self, kind: MonsterKind) -> usize {
        self.level.living().filter(|monster| monster.kind == kind).count()
    }
}
