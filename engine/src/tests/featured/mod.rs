//! Extra healing, levitation, paralysis and the nurse.
//!
//! Monsters start without movement points. So none has acted after the hero's first action, and one
//! of speed 12 has acted exactly once after the second.

mod alchemy;
mod bottles;
mod differences;
mod dipping;
mod extra_healing;
mod levitation;
mod nurse;
mod other_potions;
mod paralysis;
mod shops;
mod thrown_potions;

use quaff_catalog::{Content, ItemClass, ItemKind, Named};
use quaff_protocol::{Action, Actor, Aim, Condition, EventKind, Harm, Notice, Vessel};
use serde_json::{Value, json};

use super::scene::{Scene, Stage, Tally, slot};
use crate::generate::random_item;
use crate::state::{Monster, Pool};

const WIKI: &str = "wiki";
const V367: &str = "nethack-3.6.7";
const V37: &str = "nethack-3.7";
const RULESETS: [&str; 3] = [WIKI, V367, V37];

const BEATITUDES: [&str; 3] = ["blessed", "uncursed", "cursed"];

/// The hero is at [2, 2].
const HALL: &str = "\
---------------
|.............|
|.@...........|
|.............|
---------------";

/// Whoever is at [2, 1] can only stay next to the hero.
const CLOSET: &str = "\
----
|@.|
----";

fn hall(setup: Value) -> Stage {
    Stage::new(HALL, setup)
}

/// `base`, with the keys of `changes` added or replaced.
fn with(mut base: Value, changes: Value) -> Value {
    for (key, value) in changes.as_object().unwrap() {
        base[key] = value.clone();
    }
    base
}

fn pool(now: i32, max: i32) -> Pool {
    Pool { now, max }
}

/// A hero with one item and the best aim, and a monster `distance` squares to the east.
fn target_practice(item: &str, hero: Value, distance: i32, monster: Value) -> Stage {
    let thrower = json!({"inventory": [item], "max_hp": 500, "attributes": {"dex": 25, "str": 14}});
    let target = with(json!({"kind": "troll", "at": [2 + distance, 2]}), monster);
    hall(json!({"hero": with(thrower, hero), "monsters": [target]}))
}

trait Trials {
    /// Plays a story, which makes its own assertions, under the seeds 0..runs.
    fn always(&self, runs: u64, story: impl FnMut(&mut Scene));

    /// A tally of only those runs in which the story came to a result.
    fn sample<T: Ord>(&self, runs: u64, story: impl FnMut(&mut Scene) -> Option<T>) -> Tally<T>;

    /// Throws the first item east, and tallies the runs in which it broke on a monster.
    fn after_hits<T: Ord>(&self, runs: u64, mut look: impl FnMut(&mut Scene) -> T) -> Tally<T> {
        self.sample(runs, |scene| scene.throws(Aim::E).splashed().then(|| look(scene)))
    }
}

impl Trials for Stage {
    fn always(&self, runs: u64, story: impl FnMut(&mut Scene)) {
        self.tally(runs, story);
    }

    fn sample<T: Ord>(
        &self,
        runs: u64,
        mut story: impl FnMut(&mut Scene) -> Option<T>,
    ) -> Tally<T> {
        (0..runs).filter_map(|seed| story(&mut self.scene(seed))).collect()
    }
}

/// Short words for what most of these stories do and look at.
trait Story {
    /// Drinks the first item.
    fn quaffs(&mut self) -> &mut Self;
    /// Throws the first item.
    fn throws(&mut self, dir: Aim) -> &mut Self;
    /// Dips the first item into the second.
    fn dips(&mut self) -> &mut Self;
    fn waits(&mut self, times: u32) -> &mut Self;
    /// How many of a kind the hero carries, known or not.
    fn count_of(&self, kind: ItemKind) -> i32;
    /// The first monster.
    fn foe(&self) -> Monster;
    fn knows(&self, kind: ItemKind) -> bool;
    /// The turn of the last step's first event of this sort.
    fn turn_of(&self, is_it: impl Fn(EventKind) -> bool) -> Option<i32>;
    /// What the last step's first harm of this sort cost.
    fn damage_from(&self, harm: Harm) -> Option<i32>;
    /// The turns of a condition that the hero has been given since the start.
    fn dose_of(&self, condition: Condition) -> i32;

    fn saw(&self, is_it: impl Fn(EventKind) -> bool) -> bool {
        self.turn_of(is_it).is_some()
    }

    fn noticed(&self, notice: Notice) -> bool {
        self.saw(|event| event == EventKind::Notice { notice })
    }

    /// Whether a potion broke on a monster.
    fn splashed(&self) -> bool {
        self.saw(
            |event| matches!(event, EventKind::PotionHit { target, .. } if target != Actor::Hero),
        )
    }

    /// The turns of a condition that began and ended within the last step.
    fn spell_of(&self, condition: Condition) -> Option<i32> {
        let start = self.turn_of(|event| event == EventKind::ConditionStarted { condition })?;
        let ended = EventKind::ConditionEnded { condition, silently: false };
        Some(self.turn_of(|event| event == ended)? - start)
    }
}

impl Story for Scene {
    #[track_caller]
    fn quaffs(&mut self) -> &mut Self {
        self.act(Action::quaff(slot('a')))
    }

    #[track_caller]
    fn throws(&mut self, dir: Aim) -> &mut Self {
        self.act(Action::Throw { item: slot('a'), dir })
    }

    #[track_caller]
    fn waits(&mut self, times: u32) -> &mut Self {
        for _ in 0..times {
            self.act(Action::WAIT);
        }
        self
    }

    #[track_caller]
    fn dips(&mut self) -> &mut Self {
        self.act(Action::Dip { item: slot('a'), into: Vessel::Potion(slot('b')) })
    }

    fn count_of(&self, kind: ItemKind) -> i32 {
        let stacks = self.hero.pack.iter().filter(|(_, item)| item.kind == kind);
        stacks.map(|(_, item)| item.count as i32).sum()
    }

    fn foe(&self) -> Monster {
        self.level.monsters[0]
    }

    fn knows(&self, kind: ItemKind) -> bool {
        self.knowledge.is_identified(kind)
    }

    fn turn_of(&self, is_it: impl Fn(EventKind) -> bool) -> Option<i32> {
        let mut events = self.observation().events.iter();
        events.find(|event| is_it(event.kind)).map(|event| event.turn as i32)
    }

    fn damage_from(&self, wanted: Harm) -> Option<i32> {
        self.observation().events.iter().find_map(|event| match event.kind {
            EventKind::Hurt { harm, damage } if harm == wanted => Some(damage),
            _ => None,
        })
    }

    fn dose_of(&self, condition: Condition) -> i32 {
        (self.hero.timer(condition) + self.turn - 1) as i32
    }
}

/// The facts that extra healing, levitation and paralysis have in common.
#[track_caller]
fn assert_is_a_shuffled_potion(kind: ItemKind, price: u32, per_thousand: u32) {
    assert_eq!((u64::from(kind.price), kind.weight), (price.into(), 20));
    let potions = ItemKind::ALL.iter().filter(|kind| kind.class == ItemClass::Potion);
    let all_odds: u32 = potions.map(|kind| u32::from(kind.odds)).sum();
    assert_eq!((u32::from(kind.odds), all_odds), (per_thousand, 1000));

    let stage = hall(json!({}));
    let mut scene = stage.scene(0);
    let found = (0..50_000).map(|_| random_item(&Content::SMALL_GAME, 1, &mut scene.rng).kind);
    let found: Tally<_> = found.filter(|it| it.potion.is_some()).map(|it| it == kind).collect();
    found.assert_chance(true, f64::from(per_thousand) / 1000.0);

    let looks = stage.tally(500, |scene| scene.appearances.of(kind).unwrap().id()).results();
    assert_eq!(looks.len(), 25);
}

/// The facts that levitation and paralysis have in common.
#[track_caller]
fn assert_wizards_and_shops_have(kind: ItemKind) {
    let wizard = hall(json!({"hero": {"role": "wizard", "inventory": null}}));
    assert_eq!(wizard.tally(100, |scene| scene.count_of(kind) > 0).results(), [false, true]);
    for (shop, sells) in [("general", true), ("liquor", true), ("books", false)] {
        let stage = hall(json!({"level": {"kind": "shop", "shop": shop, "stock": 30}}));
        let has_it = |seed| stage.scene(seed).level.objects.iter().any(|(_, it)| it.kind == kind);
        assert_eq!((0..100).any(has_it), sells, "{shop}");
    }
}

/// How often a new monster of this kind and level carries `potion`.
#[track_caller]
fn assert_stocked(kind: &str, level: u8, potion: ItemKind, chance: f64) {
    let crowd = json!({"kind": kind, "level": level, "count": 30, "random_gear": true});
    let stage = hall(json!({"monsters": [crowd]}));
    let carriers = (0..1000).flat_map(|seed| {
        let scene = stage.scene(seed);
        (0..30).map(move |who| scene.level.belongings(who).any(|(_, item)| item.kind == potion))
    });
    carriers.collect::<Tally<_>>().assert_chance(true, chance);
}
