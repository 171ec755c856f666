//! Seeded random play, which must keep every invariant.
//!
//! The long version plays 100 million steps, or `QUAFF_STEPS`, from the seed `QUAFF_FIRST_SEED`.

use std::mem::{Discriminant, discriminant};
use std::panic::{AssertUnwindSafe, catch_unwind};

use quaff_protocol::{Action, Observation, Reason};
use serde_json::Value;

pub(in crate::tests) use super::random_actions::choose;
use super::random_actions::{VERBS, any_action, as_listed};
pub(in crate::tests) use super::random_scenarios::{
    SMALL_GAMES, dungeon, faithful_dungeon, faithful_nasty, nasty,
};
use super::{invariants, start};
use crate::knowledge::Walkable;
use crate::rng::{Purpose, Stream};
use crate::{Game, legality};

const STEPS_PER_GAME: u32 = 400;
/// How long a restored game is played beside its original.
const STEPS_OF_A_TWIN: u32 = 25;

type Scenarios = fn(&mut Stream) -> Value;

/// One step in how many gets each check. The games are the same whatever is checked.
#[derive(Clone, Copy)]
struct Sampling {
    invariants: i32,
    legal_actions: i32,
    snapshot: i32,
}

const CLOSELY: Sampling = Sampling { invariants: 1, legal_actions: 10, snapshot: 150 };
const SPARSELY: Sampling = Sampling { invariants: 50, legal_actions: 500, snapshot: 5000 };

#[test]
fn random_play_in_the_dungeon_keeps_every_invariant() {
    play_many(0, 15_000, dungeon, CLOSELY);
}

#[test]
fn random_play_on_nasty_maps_keeps_every_invariant() {
    assert_eq!(play_many(0, 35_000, nasty, CLOSELY).len(), VERBS);
}

#[test]
#[ignore = "50 million steps; run it with --release"]
fn long_random_play_in_the_dungeon_keeps_every_invariant() {
    play_half_of_the_long_run(dungeon);
}

#[test]
#[ignore = "50 million steps; run it with --release"]
fn long_random_play_on_nasty_maps_keeps_every_invariant() {
    play_half_of_the_long_run(nasty);
}

#[test]
fn random_play_in_the_faithful_dungeon_keeps_every_invariant() {
    play_many(0, 12_000, faithful_dungeon, CLOSELY);
}

#[test]
fn random_play_on_nasty_faithful_maps_keeps_every_invariant() {
    assert!(play_many(0, 15_000, faithful_nasty, CLOSELY).len() > VERBS + 8);
}

#[test]
#[ignore = "50 million steps; run it with --release"]
fn long_random_play_in_the_faithful_dungeon_keeps_every_invariant() {
    play_half_of_the_long_run(faithful_dungeon);
}

#[test]
#[ignore = "50 million steps; run it with --release"]
fn long_random_play_on_nasty_faithful_maps_keeps_every_invariant() {
    play_half_of_the_long_run(faithful_nasty);
}

fn play_half_of_the_long_run(scenarios: Scenarios) {
    let setting = |name: &str, default: u64| {
        let parse =
            |text: String| text.parse().unwrap_or_else(|_| panic!("{name} is not a number"));
        std::env::var(name).map_or(default, parse)
    };
    let steps = setting("QUAFF_STEPS", 100_000_000).div_ceil(2);
    play_many(setting("QUAFF_FIRST_SEED", 1000), steps, scenarios, SPARSELY);
}

/// Goes on after a failure, so that one run names many. Returns the types of action played.
fn play_many(
    first_seed: u64,
    steps: u64,
    scenarios: Scenarios,
    sampling: Sampling,
) -> Vec<Discriminant<Action>> {
    let (mut played, mut verbs, mut failures) = (0, Vec::new(), Vec::new());
    for seed in first_seed.. {
        let mut run = Run::new(scenarios, seed);
        if !run.holds(sampling, &mut verbs) {
            // Checking every step finds where the fault began.
            if sampling.invariants > 1 {
                Run::new(scenarios, seed).holds(CLOSELY, &mut verbs);
            }
            failures.push(seed);
        }
        played += u64::from(run.game.steps());
        if played >= steps || failures.len() >= 20 {
            println!("{played} steps, with the seeds {first_seed} to {seed}");
            break;
        }
    }
    assert!(failures.is_empty(), "these seeds failed: {failures:?}");
    verbs
}

struct Run {
    game: Game,
    last: Action,
    /// Chooses the scenario and the actions.
    dice: Stream,
    /// Chooses what is checked.
    inspector: Stream,
    /// The game as restored from a snapshot, and the step at which the two are last compared.
    twin: Option<(Game, u32)>,
}

impl Run {
    fn new(scenarios: Scenarios, seed: u64) -> Self {
        let mut dice = Stream::new(seed, Purpose::BotSeed);
        let (game, inspector) =
            (start(&scenarios(&mut dice), seed), Stream::new(!seed, Purpose::BotSeed));
        Self { game, last: Action::WAIT, dice, inspector, twin: None }
    }

    fn holds(&mut self, sampling: Sampling, verbs: &mut Vec<Discriminant<Action>>) -> bool {
        let held = catch_unwind(AssertUnwindSafe(|| self.play(sampling, verbs))).is_ok();
        if !held {
            println!("seed {}, step {}: {:?}", self.game.seed(), self.game.steps(), self.last);
            self.game.observation().events.iter().for_each(|event| println!("    {event}"));
        }
        held
    }

    fn play(&mut self, sampling: Sampling, verbs: &mut Vec<Discriminant<Action>>) {
        if self.inspector.one_in(4 * sampling.invariants) {
            self.game.list_legal_actions();
        }
        invariants::check(&self.game, self.game.observation());
        while !self.game.is_over() && self.game.steps() < STEPS_PER_GAME {
            if self.inspector.one_in(sampling.legal_actions) {
                self.compare_the_list_with_what_is_accepted();
            }
            if self.twin.is_none() && self.inspector.one_in(sampling.snapshot) {
                self.twin = Some((self.restored(), self.game.steps() + STEPS_OF_A_TWIN));
            }
            let checked = self.inspector.one_in(sampling.invariants);
            let before = checked.then(|| self.game.observation().clone());
            self.last = choose(&self.game, &mut self.dice);
            self.game.step(self.last).unwrap();
            before.into_iter().for_each(|before| self.check_step(before));
            self.lead_twin();
            if !verbs.contains(&discriminant(&self.last)) {
                verbs.push(discriminant(&self.last));
            }
        }
        if self.game.is_over() {
            assert!(self.game.observation().legal_actions.as_ref().is_none_or(Vec::is_empty));
            assert_eq!(self.game.step(Action::WAIT).unwrap_err().reason, Reason::GameOver);
            if self.inspector.one_in(4 * sampling.invariants) {
                self.restored();
            }
        }
    }

    fn check_step(&mut self, mut mirror: Observation) {
        let game = &self.game;
        invariants::check(game, &mirror);
        invariants::the_delta_holds_only_changes(game, &mirror);
        if self.inspector.one_in(8) {
            let json = serde_json::to_string(&game.delta()).unwrap();
            mirror.apply(serde_json::from_str(&json).unwrap());
        } else {
            mirror.apply(game.delta());
        }
        assert_same(&mirror, game.observation(), "the delta misses a change");
    }

    fn restored(&self) -> Game {
        let mut twin = Game::restore(&self.game.snapshot()).unwrap();
        if self.game.observation().legal_actions.is_some() {
            twin.list_legal_actions();
        }
        assert_same(twin.observation(), self.game.observation(), "a restored game looks different");
        assert_eq!(twin.state_hash(), self.game.state_hash());
        twin
    }

    fn lead_twin(&mut self) {
        let Some((twin, until)) = &mut self.twin else { return };
        twin.step(self.last).unwrap();
        assert_same(twin.observation(), self.game.observation(), "a restored game goes astray");
        if twin.is_over() || twin.steps() == *until {
            assert_eq!(twin.state_hash(), self.game.state_hash(), "a restored game goes astray");
            self.twin = None;
        }
    }

    fn compare_the_list_with_what_is_accepted(&mut self) {
        let (view, mut listed) = (self.game.observation().clone(), Vec::new());
        let walkable = Walkable::of(&view.map);
        assert_eq!(self.game.knowledge.walkable, walkable);
        legality::list(&view, &walkable, &mut listed);
        assert!(view.legal_actions.as_ref().is_none_or(|published| *published == listed));
        self.game.clone().step(self.inspector.pick_from(&listed)).unwrap();
        let hash = self.inspector.one_in(10).then(|| self.game.state_hash());
        for _ in 0..20 {
            let action = any_action(&view, &mut self.inspector);
            let is_listed = if view.branch.is_none() {
                listed.contains(&as_listed(&view, action))
            } else {
                // The real game's list has tests of its own.
                legality::check(&view, &walkable, action).is_ok()
            };
            assert_eq!(legality::check(&view, &walkable, action).is_ok(), is_listed, "{action:?}");
            assert!(is_listed || self.game.step(action).is_err());
        }
        assert_same(&view, self.game.observation(), "a refusal left a mark");
        assert!(hash.is_none_or(|hash| hash == self.game.state_hash()), "a refusal left a mark");
    }
}

/// Names the fields that differ, since two whole observations are too much to read.
#[track_caller]
fn assert_same(one: &Observation, other: &Observation, fault: &str) {
    if one != other {
        let (one, other) = (serde_json::json!(one), serde_json::json!(other));
        let fields = one.as_object().unwrap().iter().filter(|(key, value)| other[key] != **value);
        let shown = fields.map(|(key, value)| format!("\n{key}: {value}\n{key}: {}", other[key]));
        panic!("{fault}{}", shown.collect::<String>());
    }
}
