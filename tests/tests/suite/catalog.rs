//! The `catalog` request, and kinds that are in the catalogue but in no ruleset.

use quaff_tests::Wire;
use serde_json::json;

#[test]
fn each_ruleset_of_the_own_engine_has_the_default_catalog() {
    let mut client = Wire::default();
    let plain = client.send(json!({ "type": "catalog" }));
    assert_eq!(plain["monsters"].as_array().unwrap().len(), 63);
    for request in [
        json!({ "type": "catalog", "rules": "nethack-3.7" }),
        json!({ "type": "catalog", "engine": "quaff" }),
        json!({ "type": "catalog", "engine": "quaff", "rules": "wiki" }),
    ] {
        assert_eq!(client.send(request), plain);
    }
}

#[test]
fn the_catalog_of_an_unknown_game_is_refused() {
    let mut client = Wire::default();
    let reply = client.send_text(r#"{"type":"catalog","id":3,"rules":"wiky"}"#);
    assert_eq!((&reply["code"], &reply["id"]), (&json!("bad_request"), &json!(3)));
    assert!(reply["message"].as_str().unwrap().contains(r#"the nearest is "wiki""#), "{reply}");
    let reply = client.send(json!({ "type": "catalog", "id": 4, "engine": "rogue" }));
    assert_eq!((&reply["code"], &reply["id"]), (&json!("engine_unavailable"), &json!(4)));
}

#[test]
fn a_role_that_the_ruleset_lacks_starts_no_game() {
    let reply = Wire::default().send_text(r#"{"type":"start","role":"samurai"}"#);
    assert_eq!(reply["code"], "bad_scenario");
    assert_eq!(
        reply["message"],
        "hero.role: the ruleset wiki has no role \"samurai\" (choose from valkyrie, healer, \
         tourist, caveman, wizard); --rules faithful and --engine nethack have it"
    );
}
