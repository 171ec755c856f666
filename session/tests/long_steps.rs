//! A recording of the first release verifies, although a step in it has over 10,000 events.

#[test]
fn a_step_that_was_recorded_with_all_of_its_11989_events_verifies() {
    let verified = quaff_session::verify(&include_bytes!("long_step.jsonl.gz")[..]).unwrap();
    assert_eq!((verified.steps, verified.cut_off, verified.other_revision), (1, false, None));
}

#[test]
fn a_step_with_too_many_events_to_parse_at_once_verifies() {
    let verified = quaff_session::verify(&include_bytes!("crowded_step.jsonl.gz")[..]).unwrap();
    assert_eq!((verified.steps, verified.cut_off, verified.other_revision), (2, false, None));
}
