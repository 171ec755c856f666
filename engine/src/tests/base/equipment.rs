//! Carrying, wielding and wearing.

use quaff_protocol::Reason;

use super::*;

fn carrying(inventory: &[&str]) -> Scene {
    alone(json!({ "inventory": inventory })).scene(0)
}

#[test]
fn cmb_13_armor_class_counts_each_worn_piece_and_ring_of_protection() {
    let worn = [
        "+1 chain mail (worn)",
        "-2 helmet (worn)",
        "+3 ring of protection (worn)",
        "large shield",
    ];
    assert_eq!(carrying(&worn).observation().hero.ac, 10 - 6 + 1 - 3);
}

#[test]
fn tab_11_armor_takes_its_delay_to_put_on_and_to_take_off() {
    for (piece, turns, ac) in
        [("plate mail", 5, 3), ("leather armor", 3, 8), ("helmet", 1, 9), ("small shield", 1, 9)]
    {
        let mut scene = carrying(&[piece]);
        let view = scene.act(Action::Wear { item: slot('a') }).observation();
        assert_eq!((view.turn, view.hero.ac), (1 + turns, ac));
        let view = scene.act(Action::TakeOff { item: slot('a') }).observation();
        assert_eq!((view.turn, view.hero.ac), (1 + 2 * turns, 10));
    }
}

#[test]
fn tab_11_outer_layers_come_off_first() {
    let mut scene = carrying(&["dwarvish cloak (worn)", "ring mail (worn)", "Hawaiian shirt"]);
    assert_eq!(scene.refusal(Action::TakeOff { item: slot('b') }), Reason::Covered);
    scene.act(Action::TakeOff { item: slot('a') });
    assert_eq!(scene.refusal(Action::Wear { item: slot('c') }), Reason::Covered);
    scene.act(Action::TakeOff { item: slot('b') }).act(Action::Wear { item: slot('c') });
    assert_eq!(scene.refusal(Action::drop(slot('c'))), Reason::Worn);
}

#[test]
fn tab_12_there_is_one_ring_to_a_hand() {
    let mut scene = carrying(&["ring of stealth", "ring of hunger", "ring of conflict"]);
    scene.act(Action::Wear { item: slot('a') }).act(Action::Wear { item: slot('b') });
    assert_eq!(scene.refusal(Action::Wear { item: slot('c') }), Reason::SlotTaken);
    assert_eq!(scene.observation().hero.traits.iter().count(), 2);
}

#[test]
fn a_shield_and_a_two_handed_weapon_exclude_each_other() {
    let mut scene = carrying(&["small shield (worn)", "battle-axe"]);
    let wield = Action::Wield { item: Some(slot('b')) };
    assert_eq!(scene.refusal(wield), Reason::HandsFull);
    scene.act(Action::TakeOff { item: slot('a') }).act(wield);
    assert_eq!(scene.refusal(Action::Wear { item: slot('a') }), Reason::HandsFull);
}

#[test]
fn obj_06_a_cursed_weapon_stays_in_the_hand() {
    let mut scene = carrying(&["cursed mace (wielded)", "dagger"]);
    for action in [
        Action::Wield { item: None },
        Action::Wield { item: Some(slot('b')) },
        Action::drop(slot('a')),
    ] {
        assert_eq!(scene.refusal(action), Reason::Cursed);
    }
}

#[test]
fn an_item_keeps_its_id_on_the_floor_and_a_part_of_a_stack_rejoins_it() {
    let mut scene = carrying(&["mace", "5 darts"]);
    let before = scene.observation().inventory.clone();
    assert_eq!(scene.act(Action::drop(slot('a'))).observation().objects[0].id, before[0].id);
    scene.act(Action::Drop { item: slot('b'), count: Some(2) });
    assert_eq!(scene.refusal(Action::Drop { item: slot('b'), count: Some(4) }), Reason::BadCount);
    scene.times(2, Action::PickUp { object: None });
    assert_eq!(scene.observation().inventory, before);
}

#[test]
fn gold_is_picked_up_on_arrival_even_with_a_full_pack() {
    let objects = json!([{ "item": "30 gold", "at": [2, 1] }, { "item": "mace", "at": [2, 1] }]);
    let hero = json!({ "inventory": vec!["fedora"; 52] });
    let mut scene = stage(HALL, json!({ "hero": hero, "objects": objects })).scene(0);
    let view = scene.act(EAST).observation();
    assert_eq!((view.hero.gold, view.score, view.objects.len()), (30, 30, 1));
    assert!(scene.act(Action::PickUp { object: None }).failed(Failure::PackFull));
}
