//! Whatever a legal game comes to, its snapshot loads. What is too large to load says so.

use quaff_protocol::{Action, Actor, Condition, EventKind, Notice};
use serde_json::{Value, json};

use super::assert_same_view;
use crate::Game;
use crate::encoding::{pack, unpack};
use crate::perception::MOST_EVENTS;
use crate::state::Pool;
use crate::tests::scene::{Scene, Stage, slot};

const LEFT_OUT: EventKind = EventKind::Notice { notice: Notice::EventsLeftOut };

#[track_caller]
fn assert_loads(game: &Game) {
    let restored = Game::restore(&game.snapshot()).unwrap();
    assert_same_view(&restored, game);
    assert_eq!(restored.state_hash(), game.state_hash());
}

fn alone(hero: Value) -> Scene {
    Stage::new("@.", json!({ "hero": hero })).scene(0)
}

/// Ettins that fight each other without end, in sight of a hero whom they cannot reach.
fn brawl(mut hero: Value) -> Scene {
    hero["traits"] = json!(["conflict", "slow_digestion"]);
    let ettins =
        json!({ "kind": "ettin", "count": 12, "max_hp": 1_000_000, "within": [[2, 0], [5, 2]] });
    Stage::new("@}....\n}}....\n}}....", json!({ "hero": hero, "monsters": [ettins] })).scene(0)
}

#[test]
fn a_step_with_too_many_events_keeps_the_first_and_the_last_and_says_so() {
    let mut scene = brawl(json!({ "nutrition": 100_000 }));
    let events = &scene.act(Action::Wait { count: Some(1000) }).observation().events;
    assert!((4000..=MOST_EVENTS).contains(&events.len()));
    assert_eq!(events.iter().filter(|event| event.kind == LEFT_OUT).count(), 1);
    assert!(events.is_sorted_by_key(|event| event.turn));
    assert!(events[0].turn <= 2 && events[events.len() - 1].turn >= 1000);
    assert_loads(&scene);
    // The first release, which told of every blow, came to the same state.
    assert_eq!(scene.state_hash(), "d0a2ffd390b75474");
    assert!(scene.act(Action::WAIT).observation().events.iter().all(|one| one.kind != LEFT_OUT));
}

#[test]
fn the_ending_is_told_after_events_were_left_out() {
    let scene = brawl(json!({ "conditions": { "paralyzed": 1000, "sick": 900 } }));
    let view = scene.observation();
    assert!(view.outcome.is_some() && view.events.iter().any(|event| event.kind == LEFT_OUT));
    let last = view.events.last().unwrap();
    assert_eq!(last.kind, EventKind::Killed { victim: Actor::Hero, by: None });
    assert_loads(&scene);
}

#[test]
fn a_game_that_must_be_survived_for_long_after_a_snapshot_loads() {
    let from = json!({ "snapshot": alone(json!({})).act(Action::WAIT).snapshot() });
    let goal = json!({ "type": "survive", "turns": 1_000_000 });
    assert_loads(&crate::tests::base::start(&json!({ "from": from, "goal": goal }), 1));
}

#[test]
fn a_hero_who_is_paralyzed_by_the_last_thing_in_a_step_loads() {
    let inventory = json!(["levitation boots (worn)", "20 potions of paralysis"]);
    let hero = json!({ "at": [0, 0], "traits": ["fire_resistance"], "inventory": inventory });
    let mut scene = Stage::new("L.", json!({ "hero": hero })).scene(0);
    assert!(scene.act(Action::TakeOff { item: slot('a') }).hero.is(Condition::Paralyzed));
    assert_loads(&scene);
    assert_loads(scene.act(Action::WAIT));
}

#[test]
fn a_hero_who_has_taken_any_number_of_doses_loads() {
    let hero = json!({ "nutrition": 1_000_000, "inventory": ["60000 potions of confusion"] });
    let mut scene = alone(hero);
    (0..60_000).for_each(|_| _ = scene.act(Action::quaff(slot('a'))));
    assert!(scene.knowledge.notes.doses.taken.len() < 60_000);
    assert_loads(&scene);
}

/// These take a million steps to reach, so the test sets them.
#[test]
fn figures_that_grow_with_every_use_stay_within_what_loads() {
    let potions = ["full healing", "gain energy", "fruit juice", "see invisible"];
    let mut inventory = potions.map(|name| format!("potion of {name}")).to_vec();
    inventory.push("blessed tin of spinach".into());
    let mut scene = alone(json!({ "inventory": inventory }));
    let (hero, most) = (&mut scene.hero, crate::state::LARGEST_FIGURE);
    (hero.own_hp, hero.energy, hero.nutrition) = (Pool::full(most), Pool::full(most), most);
    (hero.faith.timeout, hero.sees_invisible_until) = (i32::MAX, u32::MAX);
    for letter in ['a', 'b', 'c', 'd'] {
        assert_loads(scene.act(Action::quaff(slot(letter))));
    }
    assert_loads(scene.act(Action::eat(slot('e'))));
    assert_loads(scene.act(Action::Pray));
}

#[test]
fn a_game_with_a_long_description_loads() {
    let scene = Stage::new("@.", json!({ "description": "x".repeat(17 << 20) })).scene(0);
    assert_loads(&scene);
}

#[test]
fn a_snapshot_that_would_take_too_much_memory_is_refused_by_its_limit() {
    let whole: Value =
        serde_json::from_slice(&unpack(&alone(json!({})).snapshot()).unwrap()).unwrap();
    let cause = |place: &str, json: String| {
        let mut edited = whole.clone();
        *edited.pointer_mut(place).unwrap() = json!("HERE");
        let text = edited.to_string().replace("\"HERE\"", &json);
        Game::restore(&pack(text.as_bytes())).err().unwrap().to_string()
    };
    let list = |entry: &str, count| format!("[{}{entry}]", format!("{entry},").repeat(count));
    let tree = list(r#"{"a":0}"#, 150_000);
    assert!(cause("/scenario", format!(r#"{{"expect":{tree}}}"#)).contains("too many values"));
    assert!(cause("/moment/events", format!("[{tree}]")).contains("an event is too long"));
    assert!(cause("/moment/events", list("0", 250_000)).contains("over 250000 events"));
    let level =
        json!({ "level": whole["game"]["level"], "memory": whole["game"]["knowledge"]["memory"] });
    assert!(
        cause("/game/dungeon/visited", list(&level.to_string(), 255)).contains("over 255 levels")
    );
}

#[test]
fn a_snapshot_that_unpacks_to_too_much_is_refused_and_not_cut() {
    let whole = alone(json!({})).snapshot();
    let length = unpack(&whole).unwrap().len() as u64;
    assert!(crate::encoding::unpack_at_most(&whole, length).is_ok());
    let cause = crate::encoding::unpack_at_most(&whole, length - 1).unwrap_err().to_string();
    assert!(cause.starts_with("the snapshot is too large: it unpacks to more than the limit"));
}
