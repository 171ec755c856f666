//! Each typed action does its deed, and leaves no prompt.

use serde_json::json;

use crate::table::{Table, room};

fn on(feature: char, hero: serde_json::Value) -> Table {
    let mut table = Table::new(json!({ "map": room(feature), "hero": hero }));
    table.act("move e");
    table
}

#[test]
fn moves_travels_waits_and_searches() {
    needs_nle!();
    let mut table = Table::carrying(&[]);
    table.act("move nw").shows("/hero", json!({ "x": 2, "y": 1 }));
    table.act(r#"{"type":"travel","x":7,"y":3}"#).shows("/hero", json!({ "x": 7, "y": 3 }));
    let turn = table.0.observation().turn;
    table.act(r#"{"type":"search","count":10}"#).act("wait").shows("/turn", json!(turn + 11));
    table.act("attack n").tells(json!({ "notice": "thin_air" }));
    table.act("sit").says("sitting");
    table.act("quit").shows("/outcome/type", json!("quit"));
}

#[test]
fn opens_closes_kicks_and_unlocks_doors() {
    needs_nle!();
    let door = |symbol| {
        let map = format!("-------\n|.@{symbol}..|\n-------");
        Table::new(json!({ "map": map, "hero": { "max_hp": 900, "inventory": ["key"] } }))
    };
    let mut table = door('+');
    table.until("open e", json!({ "notice": "door_opened" }));
    table.until("close e", json!({ "notice": "door_closed" }));
    let mut table = door('X');
    table.act("open e").tells(json!({ "reason": "locked" }));
    table
        .act(r#"{"type":"apply","item":"a","dir":"e"}"#)
        .tells(json!({ "notice": "door_unlocked" }));
    door('X').until("kick e", json!({ "notice": "door_broken" }));
}

#[test]
fn takes_the_stairs_both_ways_and_remembers_the_level() {
    needs_nle!();
    let mut table = on('>', json!({}));
    let map = table.view()["map"].clone();
    table.act("descend").tells(json!({ "type": "depth_changed", "depth": 2 }));
    table.act("ascend").shows("/depth", json!(1)).shows("/map", map);
}

#[test]
fn drops_some_of_its_gold_and_then_the_rest() {
    needs_nle!();
    let mut table = Table::carrying(&["30 gold"]);
    table.act(r#"{"type":"drop","item":"$","count":12}"#).shows("/hero/gold", json!(18));
    table.tells(json!({ "type": "dropped", "item": { "class": "gold", "count": 12 } }));
    table.act("drop $").shows("/hero/gold", json!(0)).shows("/objects/0/count", json!(30));
}

#[test]
fn wears_wields_drops_and_picks_up() {
    needs_nle!();
    let mut table = Table::carrying(&["ring mail", "ring of warning", "5 daggers", "apple"]);
    table.act("wear a").tells(json!({ "type": "wore", "item": { "kind": "ring_mail" } }));
    table.act("wear b").tells(json!({ "type": "wore", "item": { "slot": "b" } }));
    table.act("take_off a").tells(json!({ "type": "took_off" }));
    table.act("take_off b").shows("/inventory/1/worn", json!(null));
    table.act("wield c").tells(json!({ "type": "wielded", "item": { "slot": "c" } }));
    table.act(r#"{"type":"wield","item":null}"#).tells(json!({ "type": "wielded", "item": null }));
    table.act(r#"{"type":"drop","item":"c","count":2}"#).act("drop d").act("drop a");
    table.shows("/inventory/1/count", json!(3));
    let apple = table.0.observation().objects.iter().find(|it| it.noun() == "apple").unwrap().id;
    table.act(&json!({ "type": "pick_up", "object": apple }).to_string());
    table.tells(json!({ "type": "picked_up", "item": { "kind": "apple" } }));
    assert_eq!(table.0.observation().objects.len(), 2);
}

#[test]
fn throws_and_fires() {
    needs_nle!();
    let mut table = Table::carrying(&["5 daggers", "bow (wielded)", "9 arrows"]);
    table.act("throw a e").tells(json!({ "type": "threw" })).shows("/inventory/0/count", json!(4));
    table.act(r#"{"type":"quiver","item":"c"}"#).shows("/inventory/2/quivered", json!(true));
    table.act(r#"{"type":"fire","dir":"w"}"#);
    table.tells(json!({ "type": "threw", "item": { "kind": "arrow" } }));
}

#[test]
fn eats_from_the_pack_and_from_the_floor() {
    needs_nle!();
    let mut table =
        Table::carrying(&["apple", "lichen corpse", "blessed tin of spinach", "orange"]);
    table.act("drop b").act("drop d").act("eat a");
    table.tells(json!({ "type": "ate", "item": { "kind": "apple" }, "finished": true }));
    let lichen = table.0.observation().objects.iter().find(|it| it.species.is_some()).unwrap().id;
    table.act(&json!({ "type": "eat", "object": lichen }).to_string());
    table.tells(json!({ "type": "ate", "item": { "species": "lichen" } }));
    table.act("eat c").says("spinach").shows("/inventory", json!([]));
}

#[test]
fn reads_zaps_and_casts() {
    needs_nle!();
    let mut table = Table::new(json!({
        "hero": {
            "role": "healer", "level": 10, "hp": 5, "max_hp": 90, "energy": 90,
            "traits": ["teleport_control"],
            "inventory": [
                "uncursed scroll of identify", "unidentified wand of sleep", "uncursed scroll of teleportation",
                "uncursed scroll of genocide", "stethoscope", "wand of wishing", "potion of object detection",
            ],
        },
        "monsters": [{ "kind": "lichen", "at": [7, 2], "hp": 50, "conditions": { "immobile": 99 } }],
        "objects": [{ "item": "apple", "at": [1, 1] }],
    }));
    table.act(r#"{"type":"read","item":"a","identify":["b"]}"#);
    table.tells(json!({ "type": "identified", "kind": "wand_of_sleep" }));
    table.act(r#"{"type":"read","item":"c","to":[6,2]}"#).shows("/hero/x", json!(6));
    table
        .act(r#"{"type":"apply","item":"e","dir":"e"}"#)
        .tells(json!({ "type": "examined", "hp": 50 }));
    table.act(r#"{"type":"read","item":"d","genocide":"jackal"}"#).says("Wiped out all jackals");
    table.until(
        r#"{"type":"cast","spell":"healing"}"#,
        json!({ "type": "healed", "remedy": "spell" }),
    );
    table.act("quaff g").tells(json!({ "notice": "sensed_objects" }));
    table.act(r#"{"type":"zap","item":"f"}"#).says("full healing");
    table.act(r#"{"type":"zap","item":"b","dir":"self"}"#);
    table.tells(json!({ "type": "condition_started", "condition": "asleep" }));
}

#[test]
fn prays_engraves_and_offers() {
    needs_nle!();
    let hero =
        json!({ "hp": 1, "max_hp": 50, "prayer_timeout": 0, "inventory": ["jackal corpse"] });
    let mut table = Table::new(json!({ "hero": hero }));
    table.act("pray").tells(json!({ "notice": "god_pleased" }));
    assert!(table.0.observation().hero.hp >= 50);
    table.act("engrave").act("engrave").tells(json!({ "type": "engraved" }));
    assert_eq!(table.view()["hero"]["engraving"].as_str().unwrap().len(), "Elbereth".len());
    on('_', hero).act(r#"{"type":"offer","item":"a"}"#).shows("/inventory", json!([]));
}

#[test]
fn drinks_and_dips_at_a_fountain() {
    needs_nle!();
    let hero = json!({ "max_hp": 900, "inventory": ["2 potions of healing", "dagger"] });
    let mut table = on('{', hero.clone());
    table.act("quaff a").shows("/inventory/0/count", json!(1));
    let turn = table.0.observation().turn;
    table.act(r#"{"type":"drink"}"#).shows("/inventory/0/count", json!(1));
    assert!(table.0.observation().turn > turn);
    let mut table = on('{', hero);
    table
        .act(r#"{"type":"dip","item":"a","into":"here"}"#)
        .shows("/inventory/0/diluted", json!(true));
}

#[test]
fn stashes_loots_and_forces() {
    needs_nle!();
    let mut table = Table::carrying(&["sack", "apple", "chest", "dagger (wielded)"]);
    table.act(r#"{"type":"stash","item":"b","into":"a"}"#).shows("/inventory/1/slot", json!("c"));
    table.act(r#"{"type":"loot","item":"a"}"#).shows("/inventory/1/kind", json!("apple"));
    table.act("drop c").act(r#"{"type":"force"}"#).says("lock");
    table.act(r#"{"type":"untrap","dir":"self"}"#).says("trap");
    table.act(r#"{"type":"loot"}"#).says("chest");
}

#[test]
fn rubs_rides_and_chats() {
    needs_nle!();
    let mut table = Table::new(json!({
        "hero": { "role": "knight", "level": 20, "steed": "pony", "inventory": ["oil lamp"] },
        "monsters": [{ "kind": "nurse", "at": [4, 2], "attitude": "peaceful", "conditions": ["trapped"] }],
    }));
    table.shows("/hero/steed", json!("pony"));
    table.act("chat e").tells(json!({ "type": "said" }));
    table.act(r#"{"type":"rub","item":"a"}"#).tells(json!({ "type": "wielded" }));
    table.act(r#"{"type":"ride"}"#).shows("/hero/steed", json!(null));
}

#[test]
fn enhances_a_skill_once_it_has_been_practised() {
    needs_nle!();
    let mut table = Table::new(json!({
        "hero": { "level": 10, "inventory": ["+5 long sword (wielded)"] },
        "monsters": [{ "kind": "lichen", "at": [4, 2], "hp": 20000 }],
    }));
    table.until("attack e", json!({ "notice": "skill_ready" }));
    table.shows("/can_enhance", json!(["long_sword"]));
    table
        .act(r#"{"type":"enhance","skill":"long_sword"}"#)
        .tells(json!({ "notice": "skill_advanced" }));
}

#[test]
fn an_unforeseen_prompt_is_declined_and_told() {
    needs_nle!();
    let mut table = Table::carrying(&["blessed scroll of charging", "wand of sleep"]);
    table.try_to("read a").tells(json!({ "type": "prompt_declined" })).says("charge");
    table.try_to(r#"{"type":"keys","keys":"d"}"#).tells(json!({ "type": "prompt_declined" }));
    table.act(r#"{"type":"keys","keys":"db"}"#).shows("/inventory", json!([]));
    table
        .try_to(r#"{"type":"keys","keys":"E","raw":true}"#)
        .try_to("move e")
        .shows("/hero/x", json!(4));
}

#[test]
fn keys_cannot_save_cheat_or_reach_the_machine() {
    needs_nle!();
    for keys in ["S", "#exploremode\nyes\ny", "!", "\x1a", "\x17", "\x06", "#wizwish\n", "O", "V"] {
        let mut table = Table::carrying(&[]);
        table.try_to(&json!({ "type": "keys", "keys": keys }).to_string());
        if table.0.observation().outcome.is_none() {
            assert!(!keys.contains("explore"), "{}", table.view()["events"]);
            table.act("move e").shows("/hero/x", json!(4)).shows("/inventory", json!([]));
        }
    }
}

#[test]
fn unlocks_a_box_plays_a_horn_and_charges_a_wand() {
    needs_nle!();
    let mut table =
        Table::carrying(&["chest", "key", "frost horn", "scroll of charging", "wand of sleep"]);
    table.act("drop a").act(r#"{"type":"apply","item":"b","dir":"self"}"#).says("You succeed in");
    table.act(r#"{"type":"read","item":"d","identify":["e"]}"#).says("glows");
    table.act(r#"{"type":"apply","item":"c","dir":"e"}"#).says("cold");
}

#[test]
fn a_blind_hero_learns_of_rock_by_bumping_into_it() {
    needs_nle!();
    let mut table = Table::new(json!({ "map": "\n  @#", "hero": { "conditions": ["blind"] } }));
    table.act("move s").tells(json!({ "reason": "blocked" }));
    assert!(table.0.step(quaff_protocol::Action::from_command("move s").unwrap()).is_err());
}

#[test]
fn what_asks_for_a_square_is_aimed_by_direction() {
    needs_nle!();
    let mut table = Table::new(json!({
        "hero": {
            "role": "wizard", "level": 30, "max_hp": 900, "energy": 900, "spells": ["fireball"],
            "skills": { "attack_spells": "expert" }, "inventory": ["halberd (wielded)"],
        },
        "monsters": [{ "kind": "brown mold", "at": [5, 2], "hp": 9000 }],
    }));
    let hit = json!({ "type": "attack", "target": { "kind": "brown_mold" }, "hit": true });
    table.until(r#"{"type":"apply","item":"a","dir":"e"}"#, hit);
    table.until(r#"{"type":"cast","spell":"fireball","dir":"e"}"#, json!({ "deed": "flinched" }));
}
