use quaff_protocol::recording::state_hash;
use quaff_protocol::{Catalog, CatalogQuery, Request, Rules};
use serde_json::json;

/// The hash is that of the tables in the first release's reply.
#[test]
fn the_released_rulesets_have_the_released_tables_byte_for_byte() {
    let rulesets = [Rules::Wiki, Rules::NetHack367, Rules::NetHack37];
    let tables = rulesets.map(|rules| Catalog::of(rules.content()));
    for catalog in tables.iter().chain([&Catalog::current()]) {
        assert_eq!(state_hash(&serde_json::to_vec(catalog).unwrap()), "2918036c3a6966b5");
    }
}

#[test]
fn a_request_is_read_as_the_plain_variant_unless_it_names_a_game() {
    let id = Some(json!(4));
    let (mut of_rules, mut of_engine) = (CatalogQuery::default(), CatalogQuery::default());
    (of_rules.id, of_rules.rules) = (id.clone(), Some(Rules::NetHack37));
    (of_engine.id, of_engine.engine) = (id.clone(), Some("quaff".into()));
    for (frame, request) in [
        (r#"{"type":"catalog","id":4}"#, Request::Catalog { id }),
        (r#"{"type":"catalog","id":4,"rules":"nethack-3.7"}"#, Request::CatalogOf(of_rules)),
        (r#"{"type":"catalog","id":4,"engine":"quaff"}"#, Request::CatalogOf(of_engine)),
    ] {
        assert_eq!(Request::parse(frame).unwrap(), request);
        assert_eq!(serde_json::to_string(&request).unwrap(), frame);
    }
}
