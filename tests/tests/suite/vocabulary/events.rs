use quaff_protocol::{Event, EventKind};

#[test]
fn an_event_of_a_later_release_keeps_its_text() {
    let json = r#"{"type":"sang","turn":7,"text":"The nymph sings.","key":"F"}"#;
    let event: Event = serde_json::from_str(json).unwrap();
    assert_eq!((event.turn, event.kind), (7, EventKind::Unknown));
    assert_eq!(event.to_string(), "The nymph sings.");
}
