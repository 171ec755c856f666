use quaff_protocol::View;
use serde_json::json;

use super::scene::Scene;

const MANUAL: &str = include_str!("../../../../docs/language-models.md");

#[test]
fn the_view_in_the_manual_is_that_of_its_game() {
    let mut scene = Scene::new(json!({}));
    scene.session = scene.session.clone().viewed(View::Text, true);
    let text = scene.play("explore", "Stopped after");
    assert!(MANUAL.contains(&format!("```text\n{text}```")), "{text}");
}

#[test]
fn the_map_is_cropped_around_the_hero_and_look_shows_it_whole() {
    let mut scene = Scene::new(json!({ "map": format!("<{0}@{0}>", ".".repeat(30)) }));
    let row = format!("\n 0 {0}@{0}\n", ".".repeat(12));
    let text = scene.play("wait", &row);
    assert!(text.contains("\nx:  20   25   30   35   40\n"), "{text}");
    assert!(text.contains("Places: stairs down (62, 0); stairs up (0, 0)"), "{text}");
    scene.play("look", &format!("\n 0 <{0}@{0}>", ".".repeat(30)));
}

#[test]
fn rock_differs_from_the_unexplored_and_the_way_on_is_named() {
    let text = Scene::dark("####\n#\n#@###").play("wait", "` rock");
    assert!(text.contains("Unexplored exits: corridor ("), "{text}");
    let mut scene = Scene::dark("@###");
    scene.play("run e", " 0 .##@`\n 1 `````\n");
    assert!(!scene.play("wait", "").contains("Unexplored"));
}

#[test]
fn what_is_underfoot_is_told_with_its_id() {
    let mut scene =
        Scene::new(json!({ "map": "@{", "objects": [{ "item": "apple", "at": [1, 0] }] }));
    let id = scene.view().objects[0].id;
    scene.play(
        "e",
        &format!(
            "You are the @ at (1, 0), on fountain.\nUnderfoot: object {id}: an uncursed apple"
        ),
    );
}

#[test]
fn only_a_smudged_elbereth_is_warned_of() {
    let mut scene = Scene::new(json!({ "map": "@." }));
    for (written, is_smudged) in [("Elbereth", false), ("Elb?re|h", true), ("keep out", false)] {
        let mut view = scene.view().clone();
        view.hero.engraving = serde_json::from_value(json!(written)).unwrap();
        let text = view.describe(&scene.session.current().task());
        assert!(text.contains(&format!("where \"{written}\" is written")), "{text}");
        assert_eq!(text.contains("Warning: The Elbereth here is smudged"), is_smudged, "{text}");
    }
    assert!(!scene.play("wait", "").contains("Warning"));
}

#[test]
fn a_danger_is_warned_of_with_its_remedy() {
    let eye = json!([{ "kind": "floating eye", "at": [1, 0] }]);
    let pack = ["food ration", "potion of full healing"];
    for (mut scenario, warning) in [
        (json!({ "hero": { "hp": 3, "max_hp": 20, "inventory": pack } }), "To heal: quaff b"),
        (json!({ "hero": { "nutrition": 20, "inventory": pack } }), "weak from hunger: eat a"),
        (json!({ "monsters": eye }), "floating eye in melee can paralyze you"),
    ] {
        scenario["map"] = json!("@..");
        Scene::new(scenario).play("look", warning);
    }
}

#[test]
fn blows_at_empty_squares_are_not_suggested() {
    let mut scene =
        Scene::new(json!({ "map": ".@.", "monsters": [{ "kind": "lichen", "at": [2, 0] }] }));
    scene.session = scene.session.clone().viewed(View::Text, true);
    let text = scene.play("look", "attack e,");
    assert!(text.contains("You can: move w, ") && !text.contains("kick"), "{text}");
}
