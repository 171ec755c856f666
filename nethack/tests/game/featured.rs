//! All that the four featured mechanics say is typed.

use serde_json::{Value, json};

use crate::table::{Table, room};

#[track_caller]
fn assert_all_typed(table: &Table) {
    assert_eq!(table.find(&json!({ "type": "message" })), None);
}

#[test]
fn extra_healing_tells_its_amounts() {
    needs_nle!();
    let hero = json!({ "max_hp": 40, "conditions": ["blind"], "inventory": ["blessed potion of extra healing"] });
    let mut table = Table::new(json!({ "hero": hero }));
    table.act("quaff a").tells(json!({ "type": "quaffed", "who": { "type": "hero" } }));
    table.tells(json!({ "remedy": "extra_healing", "amount": 5, "max_hp_gain": 5, "text": "You feel much better." }));
    table.tells(json!({ "type": "condition_ended", "condition": "blind", "silently": false }));
    assert_all_typed(&table);
}

#[test]
fn levitation_starts_hurts_and_ends() {
    needs_nle!();
    let mut table =
        Table::carrying(&["uncursed potion of levitation", "cursed potion of levitation"]);
    table.act("quaff a").tells(json!({ "type": "condition_started", "condition": "levitating" }));
    table.shows("/hero/reaches_floor", json!(false));
    let hurt = table.act("quaff b").find(&json!({ "type": "hit_head" })).unwrap();
    assert_eq!(table.view()["hero"]["hp"], json!(90 - hurt["damage"].as_i64().unwrap()));
    assert_all_typed(&table);
    let end = json!({ "type": "condition_ended", "condition": "levitating", "silently": false });
    table.until(r#"{"type":"search","count":20}"#, end);
}

#[test]
fn paralysis_is_one_step_unless_free_action_stops_it() {
    needs_nle!();
    let mut table = Table::carrying(&["2 uncursed potions of paralysis", "ring of free action"]);
    table.act("quaff a").tells(json!({ "type": "frozen", "footing": "floor" }));
    table.tells(json!({ "type": "condition_started", "condition": "paralyzed" }));
    table.tells(json!({ "type": "condition_ended", "condition": "paralyzed", "text": "You can move again." }));
    assert!((26..=36).contains(&table.0.observation().turn));
    table.act("wear b").act("quaff a").tells(json!({ "notice": "stiffened" }));
    assert_all_typed(&table);
}

#[test]
fn a_thrown_potion_of_paralysis_is_told_from_both_ends() {
    needs_nle!();
    let mut table = Table::new(json!({
        "hero": { "max_hp": 900, "attributes": { "dex": 18 }, "inventory": ["9 potions of paralysis"] },
        "monsters": [{ "kind": "ogre", "at": [7, 2], "hp": 90, "conditions": ["asleep"] }],
    }));
    table.until("throw a e", json!({ "type": "potion_hit", "target": { "kind": "ogre" } }));
    assert_all_typed(&table);

    let thrower = json!({ "kind": "ogre", "at": [7, 2], "inventory": ["20 potions of paralysis"] });
    let mut table = Table::new(json!({ "hero": { "max_hp": 900 }, "monsters": [thrower] }));
    table.until("wait", json!({ "type": "potion_hit", "target": { "type": "hero" } }));
    table.tells(
        json!({ "type": "threw", "who": { "kind": "ogre" }, "item": { "class": "potion" } }),
    );
    table
        .tells(json!({ "type": "hurt", "harm": "bottle" }))
        .tells(json!({ "notice": "something_holds" }));
    assert_all_typed(&table);
}

fn with_nurse(hero: Value) -> Table {
    let nurse = json!({ "kind": "nurse", "at": [4, 2], "attitude": "hostile" });
    Table::new(json!({ "map": room('.'), "hero": hero, "monsters": [nurse] }))
}

#[test]
fn a_nurse_heals_the_undressed_and_hits_the_armed() {
    needs_nle!();
    let mut table = with_nurse(json!({ "hp": 5, "max_hp": 900, "inventory": [] }));
    table.until("wait", json!({ "intent": "heal", "attacker": { "kind": "nurse" }, "damage": 0 }));
    assert!(table.find(&json!({ "remedy": "nurse" })).unwrap()["amount"].as_i64() > Some(0));

    let mut table = with_nurse(json!({ "max_hp": 900, "inventory": ["mace (wielded)"] }));
    let blow = table.until("wait", json!({ "intent": "harm", "hit": true }));
    assert_eq!(table.view()["hero"]["hp"], json!(900 - blow["damage"].as_i64().unwrap()));
    table.act("chat e").tells(json!({ "type": "said", "who": { "kind": "nurse" } }));

    let healer = json!({ "role": "healer", "max_hp": 900, "inventory": ["scalpel (wielded)"] });
    with_nurse(healer).until("wait", json!({ "speech": "cooperate" }));
}

#[test]
fn a_tinned_nurse_heals_fully() {
    needs_nle!();
    let inventory = ["blessed tinning kit", "nurse corpse"];
    let mut table = Table::new(
        json!({ "hero": { "role": "caveman", "hp": 5, "max_hp": 90, "inventory": inventory } }),
    );
    table.act("apply a").tells(json!({ "type": "item_changed", "after": { "kind": "tin" } }));
    let tin = table.0.observation().inventory[1].slot.unwrap();
    table.act(&format!("eat {tin}")).tells(json!({ "type": "healed", "remedy": "nurse_meat" }));
    table.shows("/hero/hp", json!(90));

    let mut table = Table::carrying(&["blessed tin of nurse meat"]);
    table.act(r#"{"type":"eat","item":"a","decline":"cannibalism"}"#).says("discard");
    assert_eq!(table.find(&json!({ "type": "ate" })), None);
    table.tells(json!({ "type": "tin_opened", "item": { "species": "nurse" } }));
}

#[test]
fn a_death_has_its_true_cause() {
    needs_nle!();
    let mut table = Table::new(json!({
        "hero": { "hp": 3, "inventory": ["potion of paralysis"] },
        "monsters": [{ "kind": "ogre", "at": [5, 2] }],
    }));
    table
        .act("quaff a")
        .shows("/outcome", json!({ "type": "died", "killer": "ogre", "helpless": "paralyzed" }));
}

#[test]
fn an_illness_is_told_from_food_poisoning_and_extra_healing_cures_it() {
    needs_nle!();
    let hero = json!({ "max_hp": 500, "inventory": ["blessed potion of extra healing"] });
    let mut table = Table::new(json!({ "hero": hero, "monsters": [{ "kind": "Pestilence" }] }));
    table.until("wait", json!({ "type": "condition_started", "condition": "sick" }));
    assert_eq!(table.find(&json!({ "condition": "food_poisoned" })), None);
    let touch = "Pestilence reaches out, and you feel fever and chills.";
    table.tells(json!({ "type": "attack", "hit": true, "text": touch }));
    table.act("quaff a").tells(json!({ "type": "condition_ended", "condition": "sick" }));
}
