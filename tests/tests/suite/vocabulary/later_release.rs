//! A reply of a later release, with names that this one does not know, can still be read.

use quaff_catalog::{ItemClass, MonsterKind, Named, Role, Set, Terrain, TrapKind};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{
    Action, Actor, Answer, Attitude, Condition, Ending, ErrorCode, EventKind, Map, Observation,
    Pos, Reply, Request, Rules, Scenario, schema,
};
use serde_json::{Value, json};

fn read(reply: &Value) -> Answer<'static> {
    serde_json::from_str::<Reply<'static>>(&reply.to_string()).unwrap().answer
}

/// The fields that an observation and a delta write alike.
fn news() -> Value {
    let item = json!({
        "id": 1, "slot": "a", "class": "gadget", "count": 1, "kind": "ray_gun", "appearance": "chrome",
        "beatitude": "haunted", "species": "jabberwocky", "worn": "tail", "tin": "smoked",
        "diluted": false, "partly_eaten": false, "wielded": false, "batteries": 3,
    });
    let foe = json!({ "type": "monster", "id": 1, "kind": "bandersnatch" });
    json!({
        "level_kind": "moon",
        "hero": {
            "role": "pirate", "race": "sprite", "alignment": "unaligned", "form": "bandersnatch",
            "hunger": "peckish", "encumbrance": "crushed", "steed": "tove", "shop": "hats",
            "conditions": ["smitten", "blind"], "traits": ["wit"], "spells": { "jinx": 50 },
        },
        "monsters": [{
            "id": 1, "kind": "bandersnatch", "x": 2, "y": 0, "attitude": "frumious",
            "conditions": ["mimsy"],
        }],
        "traps": [{ "kind": "snare", "x": 3, "y": 0 }],
        "inventory": [item],
        "events": [
            { "type": "sang", "turn": 1, "text": "It sings." },
            { "type": "condition_started", "condition": "smitten", "turn": 1, "text": "Oh!" },
            { "type": "killed", "victim": foe, "by": null, "turn": 1, "text": "It dies." },
        ],
        "legal_actions": [{ "type": "juggle" }, { "type": "cast", "spell": "jinx" }, { "type": "wait" }],
        "outcome": {
            "type": "retired", "cause": "went home", "harm": "boredom", "killer": "bandersnatch",
            "helpless": "smitten",
        },
    })
}

fn observation() -> Value {
    let mut observation = json!(Observation::default());
    for (field, value) in news().as_object().unwrap() {
        match value.as_object().filter(|_| field == "hero") {
            Some(hero) => observation[field].as_object_mut().unwrap().extend(hero.clone()),
            None => observation[field] = value.clone(),
        }
    }
    observation["map"][0] = json!(format!("{:80}", ".♣"));
    observation
}

fn delta() -> Value {
    let mut delta = news();
    delta["map"] = json!([[0, 0, ".♣"]]);
    delta
}

fn assert_understood(view: &Observation) {
    assert_eq!(view.level_kind, LevelKind::Unknown);
    assert_eq!(view.map.row(0)[..2], [Terrain::Floor, Terrain::Unknown]);
    assert_eq!((view.hero.role, view.hero.form), (Role::Unknown, Some(MonsterKind::Unknown)));
    assert_eq!(Vec::from_iter(view.hero.conditions.iter()), [Condition::Blind]);
    let foe = view.monster_at(Pos::new(2, 0)).unwrap();
    assert_eq!((foe.kind, foe.attitude), (MonsterKind::Unknown, Attitude::Hostile));
    assert_eq!(view.trap_at(Pos::new(3, 0)).unwrap().kind, TrapKind::Unknown);
    let item = view.inventory[0];
    assert_eq!((item.class, item.kind, item.appearance), (ItemClass::Unknown, None, None));
    let victim = Actor::Monster { id: 1, kind: MonsterKind::Unknown };
    assert_eq!(
        Vec::from_iter(view.events.iter().map(|event| event.kind)),
        [EventKind::Unknown, EventKind::Unknown, EventKind::Killed { victim, by: None }]
    );
    assert_eq!(view.events[1].to_string(), "Oh!");
    assert_eq!(view.legal_actions, Some(vec![Action::WAIT]));
    let outcome = view.outcome.as_ref().unwrap();
    assert_eq!((outcome.ending, outcome.cause.as_str()), (Ending::Unknown, "went home"));
    assert!(view.screen().starts_with("@?I^"));
}

#[test]
fn a_game_starts_with_kinds_that_are_not_known() {
    let world = json!({ "spawning": true, "regeneration": true, "bottle_occupants": true, "teleport": true });
    let steps = json!([{ "action": { "type": "juggle" }, "delta": delta() }]);
    let Answer::Started(started) = read(&json!({
        "type": "started", "token": "t", "rules": "slashem", "revision": 9, "bot_seed": 0, "step": 0,
        "task": { "goal": { "type": "ascend" }, "max_steps": 9, "world": world },
        "observation": observation(), "history": { "observation": observation(), "steps": steps },
    })) else {
        panic!("another answer")
    };
    assert_eq!((started.rules, started.task.goal), (Rules::Unknown, None));
    assert_understood(&started.observation);
    assert_eq!(started.history.unwrap().steps[0].action, Action::WAIT);
}

#[test]
fn a_delta_brings_kinds_that_are_not_known() {
    let Answer::Stepped { delta: Some(delta), .. } =
        read(&json!({ "type": "stepped", "step": 1, "delta": delta() }))
    else {
        panic!("another answer")
    };
    let mut view = Observation::default();
    view.apply(delta);
    assert_understood(&view);
}

#[test]
fn an_error_that_is_not_known_keeps_its_message() {
    for (code, expected) in
        [("on_fire", ErrorCode::Unknown), ("illegal_action", ErrorCode::IllegalAction)]
    {
        let reply =
            json!({ "type": "error", "code": code, "reason": "too_hot", "message": "ouch" });
        let Answer::Error(error) = read(&reply) else { panic!("another answer") };
        assert_eq!((error.code, error.reason, error.message.as_str()), (expected, None, "ouch"));
    }
}

#[test]
fn no_one_can_ask_for_an_unknown_kind() {
    for scenario in [
        json!({ "monsters": [{ "kind": "unknown" }] }),
        json!({ "traps": [{ "kind": "unknown" }] }),
        json!({ "hero": { "role": "unknown" } }),
        json!({ "rules": "unknown" }),
        json!({ "map": "@?" }),
    ] {
        assert!(Scenario::from_json(&scenario).is_err(), "{scenario}");
    }
    assert!(Request::parse(r#"{"type":"start","role":"pirate"}"#).is_err());
    assert!(serde_json::from_value::<Map>(observation()["map"].take()).is_err());
    assert!(!schema().to_string().contains("\"unknown\""));
    let every_species: Set<_> = MonsterKind::IN_ANY_GAME.iter().copied().collect();
    assert!(!every_species.contains(MonsterKind::Unknown));
}
