//! Refusals, looks, forks and snapshots leave a game as it would have been.

use std::sync::Arc;

use quaff_nethack::{Game, StepError};
use quaff_protocol::Action;
use serde_json::json;

use crate::table::{Table, scenario};

fn fight() -> Table {
    Table::new(json!({
        "hero": { "max_hp": 9000, "conditions": { "hallucinating": 500 } },
        "monsters": [{ "kind": "jackal", "at": [4, 2], "hp": 900 }, { "kind": "ogre", "at": [2, 2] }],
    }))
}

fn ending(mut table: Table) -> (String, serde_json::Value) {
    for _ in 0..10 {
        table.act("search");
    }
    (table.0.state_hash(), table.view())
}

#[test]
fn refusals_and_looks_change_nothing() {
    needs_nle!();
    let mut table = fight();
    for command in ["quaff z", "descend", "eat a", "wear b", "open n"] {
        let result = table.0.step(Action::from_command(command).unwrap());
        assert!(matches!(result, Err(StepError::Refused(_))), "{command}");
    }
    table.0.reveal().unwrap();
    table.0.terminal().unwrap();
    table.0.snapshot().unwrap();
    assert_eq!(ending(table), ending(fight()));
}

#[test]
fn copies_and_snapshots_go_on_alike_and_a_reseeded_copy_does_not() {
    needs_nle!();
    let mut table = fight();
    table.act("attack e");
    let [reseeded, again] = [7, 7].map(|seed| table.0.reseed(seed).unwrap());
    assert_eq!(reseeded.observation(), table.0.observation());
    let restored = |game: &Game| Game::restore(&game.snapshot().unwrap()).unwrap();
    let alike = [table.0.copy().unwrap(), table.0.dormant_copy(), restored(&table.0)];
    let expected = ending(table);
    for game in alike {
        assert_eq!(ending(Table(game)), expected);
    }
    let other = ending(Table(restored(&reseeded)));
    assert_eq!(other, ending(Table(again)));
    assert_ne!(other.1["hero"], expected.1["hero"]);
}

#[test]
fn a_damaged_snapshot_is_refused() {
    needs_nle!();
    let snapshot = fight().0.snapshot().unwrap();
    for text in [&snapshot[..snapshot.len() / 2], "nethack1:", "nethack1:!!"] {
        assert_eq!(json!(Game::restore(text).err().unwrap().code), "bad_snapshot");
    }
}

#[test]
fn deltas_add_up_to_the_observation_for_every_role() {
    needs_nle!();
    for (seed, role) in (0..).zip(<quaff_catalog::Role as quaff_catalog::Named>::IN_ANY_GAME) {
        let scenario = scenario(json!({ "hero": { "role": role } }));
        let mut game = Game::start(Arc::new(scenario), seed).unwrap();
        game.list_legal_actions();
        let mut sum = game.observation().clone();
        for step in 0..40 {
            let legal = sum
                .legal_actions
                .iter()
                .flatten()
                .filter(|it| !matches!(it, Action::Quit | Action::Ascend));
            let legal = Vec::from_iter(legal.copied());
            let Some(&action) = legal.get((step * 7919 + 13) % legal.len().max(1)) else { break };
            game.step(action).unwrap_or_else(|error| panic!("{role} {action:?}: {error:?}"));
            sum.apply(game.delta());
            assert_eq!(&sum, game.observation(), "{role} {action:?}");
        }
    }
}
