//! A ruleset gains a monster and an unidentified item by listing them, and no other game changes.
//!
//! The tests of `tests/golden` and `tests/released` show that the catalogue's other rows leave
//! the released games as they were recorded.

use std::sync::{Arc, LazyLock};

use quaff_catalog::{Appearance, Content, ItemKind, MonsterKind, Named, Trait};
use quaff_protocol::{Action, Actor, Dir, EventKind, Reason, Rules, Scenario};
use serde_json::{Value, json};

use super::scene::{Stage, slot};
use crate::encoding::{pack, unpack};
use crate::ruleset::Ruleset;
use crate::{Game, REVISION, revision};

const MONSTER: MonsterKind = MonsterKind::Fox;
const RING: ItemKind = ItemKind::RingOfSearching;
const LOOK: Appearance = Appearance::EngagementRing;

/// The default ruleset, with one more monster, ring and look.
static LARGER: LazyLock<Ruleset> = LazyLock::new(|| {
    let mut content = Content::SMALL_GAME;
    content.monsters = [content.monsters, &[MONSTER]].concat().leak();
    content.items = [content.items, &[RING]].concat().leak();
    content.appearances = [content.appearances, &[LOOK]].concat().leak();
    let content = Box::leak(Box::new(content));
    Ruleset { content, revision: 7, ..*Ruleset::named(Rules::Wiki).unwrap() }
});

/// A fox next to a hero who carries the new ring, and does not know it.
fn encounter() -> Arc<Scenario> {
    let scenario = json!({
        "map": "-----\n|@..|\n-----",
        "hero": { "inventory": [{ "item": "unidentified ring of searching" }, { "item": "scroll of identify" }] },
        "monsters": [{ "kind": "fox", "at": [2, 1] }],
        "goal": { "type": "survive", "turns": 500 },
    });
    Arc::new(serde_json::from_value(scenario).unwrap())
}

fn larger_game(scenario: &Arc<Scenario>, seed: u64) -> Game {
    Game::with_ruleset(&LARGER, scenario.clone(), seed).unwrap()
}

fn dungeon() -> Arc<Scenario> {
    Arc::new(Scenario::built_in("dungeon").unwrap())
}

#[test]
fn the_added_monster_fights_and_the_added_item_works_and_is_identified() {
    let mut game = larger_game(&encounter(), 1);
    let ring = game.observation().inventory[0];
    assert!(ring.kind.is_none() && ring.appearance.is_some());
    game.step(Action::Wear { item: slot('a') }).unwrap();
    assert!(game.hero.has(Trait::Searching));

    let (mut was_bitten, mut has_killed) = (false, false);
    let is_fox = |actor| matches!(actor, Actor::Monster { kind: MONSTER, .. });
    for action in [[Action::WAIT; 3], [Action::Attack { dir: Dir::E }; 3]].concat().repeat(5) {
        game.step(action).unwrap();
        for event in &game.observation().events {
            was_bitten |=
                matches!(event.kind, EventKind::Attack { attacker, .. } if is_fox(attacker));
            has_killed |= matches!(event.kind, EventKind::Killed { victim, .. } if is_fox(victim));
        }
    }
    assert!(was_bitten && has_killed);

    game.step(Action::Read { item: slot('b'), genocide: None, identify: None, to: None }).unwrap();
    assert_eq!(game.observation().inventory[0].kind, Some(RING));
}

#[test]
fn a_game_with_added_kinds_is_saved_and_resampled() {
    let game = larger_game(&encounter(), 1);
    let restored = Game::from_json(&unpack(&game.snapshot()).unwrap(), |_| Some(&*LARGER)).unwrap();
    assert_eq!(restored.state_hash(), game.state_hash());
    assert_eq!(restored.revision(), 7);

    let guesses = Vec::from_iter((0..200).map(|seed| game.resample(seed)));
    assert!(guesses.iter().all(|guess| guess.observation() == game.observation()));
    let is_right = |guess: &Game| guess.hero.pack.get(slot('a')).unwrap().kind == RING;
    assert!(guesses.iter().any(is_right) && !guesses.iter().all(is_right));
}

#[test]
fn only_the_ruleset_that_lists_a_kind_generates_it() {
    let dungeon = dungeon();
    let additions_in = |mut game: Game| {
        let content = game.rules.content;
        let dealt = content.items.iter().any(|&kind| game.appearances.of(kind) == Some(LOOK));
        let met = game.spawner().random_kind() == Some(MONSTER);
        let found = crate::generate::random_kind(content, RING.class, &mut game.rng) == RING;
        [met, found, dealt]
    };
    let ever = |start: &dyn Fn(u64) -> Game| {
        let games = (0..200).map(|seed| additions_in(start(seed)));
        games.fold([false; 3], |ever, now| std::array::from_fn(|index| ever[index] || now[index]))
    };
    assert_eq!(ever(&|seed| larger_game(&dungeon, seed)), [true; 3]);
    assert_eq!(ever(&|seed| Game::new(dungeon.clone(), seed).unwrap()), [false; 3]);
}

/// The hashes are those that the first release gave, whose catalogue had none of the other rows.
#[test]
fn the_released_rulesets_play_as_they_did() {
    larger_game(&encounter(), 1).step(Action::WAIT).unwrap();
    for (rules, hash) in [
        (Rules::Wiki, "ef6e84a6369049b7"),
        (Rules::NetHack367, "a911e4fef151c94f"),
        (Rules::NetHack37, "0f0bdde17d01bd1f"),
    ] {
        let mut scenario = Scenario::built_in("dungeon").unwrap();
        scenario.rules = rules;
        let mut game = Game::new(scenario, 1).unwrap();
        while game.step(Action::SEARCH).is_ok() {}
        assert_eq!(game.state_hash(), hash, "{rules}");
        assert_eq!((game.revision(), revision(rules), REVISION), (1, 1, 1));
    }
}

#[test]
fn every_ruleset_has_a_revision_and_the_content_that_the_protocol_states() {
    for &rules in Rules::ALL {
        assert!(revision(rules) >= 1);
        assert_eq!(Ruleset::named(rules).unwrap().content.items, rules.content().items);
    }
}

#[test]
fn a_released_ruleset_refuses_the_added_kinds_in_a_scenario_and_in_a_snapshot() {
    let error = Game::new(encounter(), 1).err().unwrap().to_string();
    assert!(error.contains(r#"the ruleset wiki has no item "ring_of_searching""#), "{error}");

    let setup = json!({ "monsters": [{ "kind": "newt", "at": [2, 0] }], "objects": [{ "item": "apple", "at": [1, 0] }] });
    let game = Stage::new("@..", setup).scene(0);
    let stored: Value = serde_json::from_slice(&unpack(&game.snapshot()).unwrap()).unwrap();
    for (pointer, kind) in [
        ("/game/level/monsters/0/kind", "fox"),
        ("/game/level/objects/0/1/kind", "katana"),
        ("/game/knowledge/memory/objects/0/kind", "katana"),
        ("/game/hero/role", "knight"),
        ("/game/appearances/ring_of_hunger", "engagement_ring"),
    ] {
        let mut edited = stored.clone();
        *edited.pointer_mut(pointer).unwrap() = json!(kind);
        let error = Game::restore(&pack(edited.to_string().as_bytes())).err().unwrap().to_string();
        assert!(error.contains("its ruleset has no") && error.contains(kind), "{error}");
    }
}

#[test]
fn an_action_that_names_a_kind_which_the_ruleset_lacks_is_refused() {
    let inventory = ["potion of polymorph", "scroll of genocide", "wand of polymorph"];
    let mut scene = Stage::new("@..", json!({ "hero": { "inventory": inventory } })).scene(0);
    for action in [
        json!({ "type": "quaff", "item": "a", "wish": "wand of wishing" }),
        json!({ "type": "quaff", "item": "a", "wish": "cockatrice corpse" }),
        json!({ "type": "quaff", "item": "a", "form": "fox" }),
        json!({ "type": "read", "item": "b", "genocide": "fox" }),
        json!({ "type": "zap", "item": "c", "dir": "self", "form": "fox" }),
    ] {
        assert_eq!(scene.refusal(serde_json::from_value(action).unwrap()), Reason::NoSuchKind);
    }
}
