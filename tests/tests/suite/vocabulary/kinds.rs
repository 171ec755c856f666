use quaff_catalog::{Content, MonsterKind};
use quaff_protocol::Scenario;
use serde_json::json;

#[test]
fn a_kind_that_the_ruleset_lacks_is_refused_wherever_it_is_named() {
    let carried = json!([{ "kind": "gnome", "inventory": ["apple", "katana"] }]);
    for (scenario, path, named) in [
        (json!({ "monsters": [{ "kind": ["newt", "fox"] }] }), "monsters[0].kind", "fox"),
        (json!({ "monsters": carried }), "monsters[0].inventory[1].item", "katana"),
        (
            json!({ "objects": [{ "item": "wand of wishing" }] }),
            "objects[0].item",
            "wand_of_wishing",
        ),
        (json!({ "objects": [{ "item": "fox corpse" }] }), "objects[0].item", "fox"),
        (json!({ "hero": { "inventory": ["tin of fox"] } }), "hero.inventory[0].item", "fox"),
        (json!({ "hero": { "role": "knight" } }), "hero.role", "knight"),
        (json!({ "hero": { "form": "fox" } }), "hero.form", "fox"),
        (json!({ "hero": { "steed": "horse" } }), "hero.steed", "horse"),
        (json!({ "hero": { "traits": ["reflection"] } }), "hero.traits", "reflection"),
        (json!({ "hero": { "skills": { "whip": "basic" } } }), "hero.skills", "whip"),
        (json!({ "appearances": { "wand_of_death": "oak" } }), "appearances", "wand_of_death"),
        (
            json!({ "appearances": { "wand_of_fire": "iridium_wand" } }),
            "appearances.wand_of_fire",
            "iridium_wand",
        ),
    ] {
        let error = Scenario::from_json(&scenario).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{path}: the ruleset wiki has no ")), "{error}");
        assert!(error.contains(&format!("{named:?}")), "{error}");
        assert!(error.ends_with("; --rules faithful and --engine nethack have it"), "{error}");
        let file = scenario.to_string();
        assert!(Scenario::from_file_bytes_for(file.as_bytes(), Some("nethack"), None).is_ok());
        let faithful = Some(quaff_protocol::Rules::Faithful);
        assert!(Scenario::from_file_bytes_for(file.as_bytes(), None, faithful).is_ok());
        let start = json!({ "type": "start", "scenario": scenario, "rules": "faithful" });
        assert_eq!(quaff_tests::Wire::default().send(start)["type"], "started");
    }
}

#[test]
fn the_refusal_names_a_ruleset_that_has_the_kind() {
    let mut newts_only = Content::SMALL_GAME;
    newts_only.monsters = &[MonsterKind::Newt];
    let json = json!({ "rules": "nethack-3.7", "monsters": [{ "kind": "nurse" }] });
    let error = Scenario::from_json(&json).unwrap().check_against(&newts_only).unwrap_err();
    assert_eq!(
        error.to_string(),
        "monsters[0].kind: the ruleset nethack-3.7 has no monster \"nurse\" \
             (choose from newt); --rules wiki and --engine nethack have it"
    );
}
