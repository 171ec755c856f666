use quaff_protocol::Scenario;

fn complaint(table: &str) -> String {
    Scenario::from_toml(&format!("[expect]\n{table}")).unwrap_err().to_string()
}

#[test]
fn a_pattern_that_could_never_match_is_refused_with_its_place() {
    for (rule, cause) in [
        ("action.type = 'quaf'", "never[0].action.type: unknown value \"quaf\"; the nearest"),
        ("action = { type = 'quaff', dir = 'n' }", "action: unknown field \"dir\""),
        ("action.item.kind = 'potion_of_levitaton'", "nearest is \"potion_of_levitation\""),
        ("action.item = 'potion'", "action.item: \"potion\" is not an inventory letter"),
        ("action = 'quaff'", "action: expected a table of fields"),
        ("event = { type = 'quaffed', who.type = 'me' }", "event.who.type: unknown value"),
        ("when.hero.hp = 'low'", "when.hero.hp: expected a whole number"),
        ("when.hero.hp.under = 5", "when.hero.hp: unknown comparison \"under\""),
        ("when.hero.hp.below = 'five'", "when.hero.hp.below: expected a whole number"),
        ("when.hero.role.below = 5", "when.hero.role: expected a name"),
        ("when.hero.conditions = ['blind', 'levitation']", "nearest is \"levitating\""),
        ("when.hero.conditions.not = 'blnd'", "nearest is \"blind\""),
        ("when.depth = []", "the list of choices is empty"),
        ("name = 'nothing'", "give at least one of action, event and when"),
    ] {
        let complaint = complaint(&format!("[[expect.never]]\n{rule}"));
        assert!(complaint.contains(cause), "{rule}: {complaint}");
    }
}

#[test]
fn a_pattern_may_name_what_is_dropped_by_its_kind_or_as_gold() {
    for item in ["item.kind = 'dagger'", "item = 'a'", "item = '$'"] {
        let rule = format!("[[expect.never]]\naction = {{ type = 'drop', {item} }}");
        assert!(Scenario::from_toml(&rule).is_ok(), "{rule}");
    }
}

#[test]
fn a_table_that_could_never_fail_is_refused() {
    assert!(complaint("seeds = '0..5'").contains("it expects nothing"));
    assert!(complaint("seeds = '5..5'\nmin_win_rate = 1").contains("holds no seed"));
}
