//! Scenarios are staged as they are written, or refused by their field.

use quaff_nethack::check_scenario;
use serde_json::json;

use crate::table::{Table, room, scenario};

#[test]
fn a_drawn_level_has_all_that_was_asked_for() {
    needs_nle!();
    let mut table = Table::new(json!({
        "level": { "depth": 4 },
        "hero": { "role": "wizard", "level": 5, "hp": 7, "max_hp": 31, "inventory": ["blessed +2 mace (wielded)", "30 gold"] },
        "monsters": [{ "kind": "brown mold", "at": [6, 1], "hp": 1 }],
        "objects": [{ "item": "orange", "at": [1, 3] }],
        "traps": [{ "kind": "bear_trap", "at": [7, 3], "known": true }],
        "goal": { "type": "kill_all" },
    }));
    table.shows(
        "/hero",
        json!({ "x": 3, "y": 2, "role": "wizard", "level": 5, "hp": 7, "max_hp": 31, "gold": 30 }),
    );
    table.shows("/inventory/0/name", json!("a blessed +2 mace")).shows("/depth", json!(4));
    table
        .shows("/monsters/0", json!({ "kind": "brown_mold", "x": 6, "y": 1 }))
        .shows("/monsters/1", json!(null));
    table.shows("/objects/0", json!({ "kind": "orange", "x": 1, "y": 3 }));
    table.shows("/traps", json!([{ "kind": "bear_trap", "x": 7, "y": 3 }]));
    table
        .act("move e")
        .act("move e")
        .until("attack ne", json!({ "type": "killed", "victim": { "kind": "brown_mold" } }));
    table.shows("/outcome/type", json!("won"));
}

#[test]
fn what_cannot_be_staged_is_refused_by_its_field() {
    for (fields, field) in [
        (json!({ "map": room('B') }), "map"),
        (json!({ "map": room('.'), "level": { "kind": "air" } }), "level.kind"),
        (json!({ "rules": "nethack-3.7" }), "rules"),
    ] {
        let error = check_scenario(&scenario(fields)).unwrap_err().to_string();
        assert!(error.starts_with(field) && error.contains("cannot stage"), "{error}");
    }
}
