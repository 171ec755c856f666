use std::collections::BTreeSet;

use quaff_catalog::Named;
use quaff_protocol::Scenario;
use serde_json::{Value, json};

fn picked(json: Value) -> Vec<&'static str> {
    let scenario = Scenario::from_json(&json).unwrap();
    assert_eq!(json!(scenario)["hero"]["role"], "random");
    let games = (0..200).map(|seed| scenario.with_role_picked(seed).unwrap());
    let roles = games.map(|game| game.check().map(|()| game.hero.role.id()).unwrap());
    BTreeSet::from_iter(roles).into_iter().collect()
}

#[test]
fn seeds_pick_every_role_that_fits_the_engine_the_race_and_the_alignment() {
    assert_eq!(picked(json!({ "hero": { "role": "Random" } })).len(), 5);
    assert_eq!(picked(json!({ "engine": "nethack", "hero": { "role": "random" } })).len(), 13);
    let dwarf = json!({ "role": "random", "race": "dwarf" });
    assert_eq!(picked(json!({ "hero": dwarf })), ["caveman", "valkyrie"]);
    let chaotic = json!({ "role": "random", "alignment": "chaotic" });
    assert_eq!(picked(json!({ "hero": chaotic })), ["wizard"]);
    let no_one = json!({ "role": "random", "race": "elf", "alignment": "lawful" });
    let error = Scenario::from_json(&json!({ "hero": no_one })).unwrap_err();
    assert_eq!(error.to_string(), "hero.alignment: no elf of any role is lawful");
}
