//! What the hero does not know changes no byte of what a bot is sent.

use quaff_catalog::{Appearance, ItemKind, Named};
use quaff_protocol::Reason;

use super::*;

/// All that is sent at the start and after each action.
fn transcript(stage: &Stage, actions: &[Action]) -> Vec<Value> {
    let mut scene = stage.scene(0);
    scene.list_legal_actions();
    let mut sent = vec![json!(scene.observation())];
    sent.extend(actions.iter().map(|&action| json!(scene.act(action).delta())));
    sent
}

#[test]
fn a_secretly_cursed_helmet_gives_a_failed_step_and_only_then_a_refusal() {
    let helmet = |beatitude| {
        alone(json!({ "inventory": [format!("unidentified {beatitude} helmet (worn)")] }))
    };
    assert_eq!(transcript(&helmet("cursed"), &[EAST]), transcript(&helmet("blessed"), &[EAST]));
    let (mut scene, take_off) = (helmet("cursed").scene(0), Action::TakeOff { item: slot('a') });
    assert!(scene.act(take_off).failed(Failure::Cursed));
    assert!(scene.turn == 1 && scene.observation().inventory[0].is_known_cursed());
    assert_eq!(scene.refusal(take_off), Reason::Cursed);
}

#[test]
fn the_enchantment_and_curse_of_a_weapon_do_not_show_when_it_is_wielded() {
    let wield = [Action::Wield { item: Some(slot('a')) }, STRIKE];
    let sent = |item| transcript(&alone(json!({ "inventory": [item] })), &wield);
    assert_eq!(sent("unidentified cursed -3 mace"), sent("unidentified +5 mace"));
}

#[test]
fn an_unidentified_ring_shows_neither_its_kind_nor_its_trait() {
    let mut scene = alone(json!({ "inventory": ["unidentified ring of free action"] })).scene(0);
    let sent = json!(scene.act(Action::Wear { item: slot('a') }).observation()).to_string();
    assert!(!sent.contains("free"), "{sent}");
}

#[test]
fn sta_01_a_potion_found_while_blind_has_no_appearance_until_sight_returns() {
    let potion = json!({ "item": "unidentified potion of speed", "at": [2, 1] });
    let mut scene =
        stage(HALL, json!({ "hero": { "conditions": { "blind": 3 } }, "objects": [potion] }))
            .scene(0);
    let felt = scene.act(EAST).act(Action::PickUp { object: None }).observation().inventory[0];
    assert_eq!((felt.appearance, felt.kind), (None, None));
    let seen = scene.act(WAIT).observation().inventory[0];
    assert!(seen.appearance.is_some() && seen.kind.is_none());
}

#[test]
fn idn_01_appearances_are_dealt_anew_in_each_game_but_water_is_clear() {
    let looks = alone(json!({})).tally(500, |scene| {
        let of = |kind| scene.appearances.of(kind).map(Appearance::id);
        let dealt: Vec<_> = ItemKind::ALL.iter().filter_map(|&kind| of(kind)).collect();
        assert_eq!(Tally::from_iter(dealt.clone()).results().len(), dealt.len());
        assert!(of(ItemKind::PotionOfWater).unwrap().contains("clear"));
        of(ItemKind::PotionOfSpeed)
    });
    assert_eq!(looks.results().len(), 25);
}

#[test]
fn locks_secret_doors_hidden_traps_and_all_behind_them_leave_no_trace() {
    let seen_things = |mut rest: Value| {
        rest["monsters"].as_array_mut().unwrap().push(json!({ "kind": "red_mold", "at": [0, 1] }));
        rest["objects"].as_array_mut().unwrap().push(json!({ "item": "mace", "at": [1, 1] }));
        rest
    };
    let bare = stage("@.+..\n..|..", seen_things(json!({ "monsters": [], "objects": [] })));
    let hidden = json!({
        "monsters": [{ "kind": "jackal", "at": [4, 0] }],
        "objects": [{ "item": "apple", "at": [4, 1] }],
        "traps": [{ "kind": "pit", "at": [1, 1] }],
    });
    let actions = [EAST, Action::Wait { count: Some(20) }, WEST];
    assert_eq!(
        transcript(&stage("@.X..\n..S..", seen_things(hidden)), &actions),
        transcript(&bare, &actions)
    );
}

#[test]
fn an_unseen_attacker_is_not_named() {
    let mut scene = duel(json!({ "conditions": ["blind"] }), json!({ "kind": "jackal" })).scene(0);
    let sent = json!(scene.act(EAST).act(EAST).observation()).to_string();
    assert_eq!(scene.blows().len(), 1);
    assert!(!sent.contains("jackal"), "{sent}");
}

#[test]
fn a_blind_hero_feels_the_floor_only_after_landing() {
    let hero = json!({ "conditions": { "blind": 50, "levitating": 5 } });
    let objects = json!([{ "item": "mace", "at": [1, 0] }]);
    let mut scene = stage("@.", json!({ "hero": hero, "objects": objects })).scene(0);
    assert_eq!(scene.act(EAST).observation().objects.len(), 0);
    assert_eq!(scene.times(4, WAIT).observation().objects.len(), 1);
}
