//! Two games that differ only in what the hero cannot know look the same.

use serde_json::{Value, json};

use crate::table::Table;

/// The observation with its legal actions, and the terminal's arrays.
fn all_shown(table: &mut Table) -> Value {
    table.0.list_legal_actions();
    json!([table.view(), table.0.terminal().unwrap()])
}

#[track_caller]
fn assert_twins(twins: [Value; 2], commands: &[&str]) {
    let named = twins[1].to_string();
    let [mut one, mut other] = twins.map(Table::new);
    let truth = |table: &Table| json!(table.0.reveal().unwrap());
    assert_ne!(truth(&one), truth(&other), "they do not differ: {named}");
    assert_eq!(all_shown(&mut one), all_shown(&mut other), "{named}");
    for command in commands {
        assert_eq!(
            all_shown(one.act(command)),
            all_shown(other.act(command)),
            "{command}: {named}"
        );
    }
}

#[test]
fn items_that_look_the_same_are_shown_the_same() {
    needs_nle!();
    let pairs = [
        ["oil lamp", "magic lamp"],
        ["sack", "bag of holding"],
        ["tin whistle", "magic whistle"],
        ["wooden flute", "magic flute"],
        ["luckstone", "touchstone"],
        ["diamond", "worthless piece of white glass"],
        ["cornuthaum", "dunce cap"],
        ["wax candle", "tallow candle"],
        ["cursed -3 dagger", "blessed +2 dagger"],
        ["tin of newt meat", "tin of spinach"],
        ["cursed potion of healing", "blessed potion of healing"],
    ];
    for pair in pairs {
        let twins = pair.map(|item| {
            let item = format!("unidentified {item}");
            json!({ "hero": { "role": "caveman", "inventory": [item] }, "objects": [{ "item": item, "at": [5, 2] }] })
        });
        assert_twins(twins, &["move e", "move e", "drop a"]);
    }
}

#[test]
fn what_is_hidden_on_the_level_is_not_shown() {
    needs_nle!();
    let map = "-----------\n|..@..|...|\n|.....|...|\n-----------";
    let far = |kind| json!({ "map": map, "monsters": [{ "kind": kind, "at": [8, 1], "conditions": ["asleep"] }] });
    assert_twins([far("lichen"), far("brown mold")], &["move e"]);
    let trap = |kind| json!({ "traps": [{ "kind": kind, "at": [7, 1] }] });
    assert_twins([trap("pit"), trap("web")], &["move e"]);
    let under = |item| json!({ "objects": [{ "item": item, "at": [7, 1] }, { "item": "apple", "at": [7, 1] }] });
    assert_twins([under("dagger"), under("orange")], &["move e"]);
    let wounded =
        |hp| json!({ "monsters": [{ "kind": "brown mold", "at": [7, 1], "hp": hp, "max_hp": 9 }] });
    assert_twins([wounded(2), wounded(9)], &["move e"]);
    assert_twins(
        [json!({ "map": map }), json!({ "map": map.replacen(".|.", ".S.", 1) })],
        &["move w"],
    );
}

#[test]
fn a_potion_that_says_nothing_gives_nothing_away() {
    needs_nle!();
    let twins = ["see_invisible", "fruit_juice"].map(|kind| {
        let item = format!("unidentified blessed potion of {}", kind.replace('_', " "));
        let fields = json!({ "hero": { "inventory": [item] }, "appearances": { format!("potion_of_{kind}"): "ruby" } });
        Table::new(fields).act("quaff a").view()
    });
    assert_eq!(twins[0], twins[1]);
}
