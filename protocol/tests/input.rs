//! What users bring: it is read as the schema promises, or refused before it takes much memory.

use std::io::{self, BufReader, Read};

use quaff_protocol::recording::{Damage, Reader, checksum};
use quaff_protocol::{ErrorCode, MemoryLimit, Request, Scenario, schema, spectator};
use serde_json::{Value, json};

const TOO_MANY_VALUES: &str = "it holds too many values";

/// What is left of 200 MB beside the input itself and the rest of the program.
const MOST_BYTES: u64 = 150 << 20;

/// The most memory that `read` holds at once.
fn peak_bytes(read: impl FnOnce()) -> u64 {
    allocation_counter::measure(read).bytes_max
}

/// The longest list of `entry` that `fits`, to within a tenth.
fn longest(entry: &str, fits: impl Fn(&str) -> bool) -> String {
    let mut count = 1000;
    while fits(&entry.repeat(count * 2)) {
        count *= 2;
    }
    while fits(&entry.repeat(count + count / 10)) {
        count += count / 10;
    }
    entry.repeat(count)
}

#[test]
fn a_request_of_many_small_values_is_refused_unread() {
    let monsters = r#"{"a":0},"#.repeat(100_000);
    let counters: String = (0..600_000).map(|name| format!(r#""{name}":1,"#)).collect();
    for frame in [
        format!(r#"{{"type":"start","id":7,"scenario":{{"monsters":[{monsters}0]}}}}"#),
        format!(r#"{{"scenario":{{"monsters":[{monsters}0]}},"id":7,"type":"start"}}"#),
        format!(r#"{{"type":"act","id":7,"counters":{{{counters}"last":1}}}}"#),
    ] {
        let peak = peak_bytes(|| {
            let rejected = Request::parse(&frame).unwrap_err();
            assert_eq!(rejected.error.code, ErrorCode::LimitExceeded);
            assert!(rejected.error.message.contains("limit of 64 MiB"));
            assert_eq!(rejected.id, Some(json!(7)));
        });
        assert!(peak < frame.len() as u64, "{peak}");
    }
}

#[test]
fn the_largest_json_that_passes_takes_no_more_than_the_limit() {
    for entry in [r#"{"a":0},"#, r#"{"a":{"b":[0]}},"#, "[0],", "[[[0]]],", "0,", r#""a","#] {
        let list = longest(entry, |json| MemoryLimit::INPUT.check_json(json).is_ok());
        let json = format!("[{list}0]");
        let peak = peak_bytes(|| drop(serde_json::from_str::<Value>(&json).unwrap()));
        assert!(peak <= 72 << 20, "{entry} takes {peak}");
    }
}

#[test]
fn a_scenario_file_of_many_small_values_is_refused_in_bounded_memory() {
    let keys = |count, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    for (file, is_parsed) in [
        (format!("description=[{}]", "0,".repeat(1_000_000)), false),
        (format!("description=[{}]", "{a=0},".repeat(100_000)), false),
        (format!("description=[{}]", "{a=0},".repeat(75_000)), true),
        ("[[monsters]]\n".repeat(100_000), false),
        (keys(100_000, |key| format!("a{key}.b.c=0\n")), false),
        (keys(45_000, |key| format!("a{key}.b.c=0\n")), true),
        (format!(r#"{{"monsters":[{}0]}}"#, r#"{"a":0},"#.repeat(100_000)), false),
        (format!(r#"{{"monsters":[{}0]}}"#, r#"{"a":0},"#.repeat(80_000)), true),
    ] {
        let peak = peak_bytes(|| {
            let complaint = Scenario::from_file_bytes(file.as_bytes()).unwrap_err().to_string();
            assert_eq!(complaint.contains(TOO_MANY_VALUES), !is_parsed, "{complaint}");
        });
        let most = if is_parsed { MOST_BYTES } else { 5 * file.len() as u64 };
        assert!(peak < most, "{} takes {peak}", &file[..20]);
    }
}

#[test]
fn a_scenario_of_too_many_choices_is_refused_before_they_are_read() {
    let objects = vec![json!({ "item": vec!["no such item"; 9000] }); 6];
    let complaint = Scenario::from_json(&json!({ "objects": objects })).unwrap_err();
    assert!(complaint.to_string().contains("over 50000 entries"), "{complaint}");
}

#[test]
fn a_refusal_does_not_quote_a_long_name_whole() {
    let long = "x".repeat(100_000);
    for frame in [
        json!({ "type": long }),
        json!({ "type": "hello", &long: 1 }),
        json!({ "type": "start", "max_steps": long }),
    ] {
        assert!(Request::parse(&frame.to_string()).unwrap_err().error.message.len() < 2000);
    }
    for scenario in [json!({ &long: 1 }), json!({ "hero": { "hp": long } }), json!({ "map": long })]
    {
        assert!(Scenario::from_json(&scenario).unwrap_err().to_string().len() < 3000);
    }
}

#[test]
fn a_recording_stops_at_a_line_without_end_or_of_too_many_values() {
    let second_line = |rest: &mut dyn Read| {
        let mut reader = Reader::new(b"{}\n".chain(rest)).unwrap();
        assert_eq!(reader.next_line().unwrap(), Some(json!({})));
        reader.next_line().unwrap_err()
    };
    assert!(matches!(second_line(&mut io::repeat(b'x')), Damage::TooLong { line: 2 }));
    assert!(matches!(second_line(&mut io::repeat(b' ')), Damage::TooLong { line: 2 }));
    assert!(matches!(second_line(&mut io::repeat(b'\n')), Damage::TooLong { line: 2 }));
    let crowded = format!("[{}0]", r#"{"a":0},"#.repeat(200_000));
    assert!(matches!(second_line(&mut crowded.as_bytes()), Damage::TooLarge { line: 2, .. }));
}

#[test]
fn short_lines_between_long_blanks_do_not_keep_a_recording_going() {
    let piece = || io::repeat(b' ').take(25 << 20).chain(&b"0\n"[..]);
    let mut reader = Reader::new(piece().chain(piece())).unwrap();
    assert_eq!(reader.next_line().unwrap(), Some(json!(0)));
    assert!(matches!(reader.next_line(), Err(Damage::TooLong { line: 2 })));
}

#[test]
fn a_step_of_too_many_events_is_shortened_and_an_edit_in_its_middle_still_shows() {
    let event =
        |turn| json!({ "turn": turn, "by": { "kind": "ettin" }, "at": { "kind": "ettin" } });
    let delta = json!({ "turn": 9, "events": Vec::from_iter((0..45_000).map(event)), "depth": 1 });
    let check = checksum(1, &"wait", &delta);
    let line = json!({ "step": 1, "action": "wait", "delta": delta, "check": check }).to_string();
    assert!(MemoryLimit::STORED.check_json(&line).is_err());
    for (turn, is_intact) in [(":20000.0", true), (":7", false)] {
        let line = line.replace(":20000", turn);
        let step = Reader::new(line.as_bytes()).unwrap().next_line().unwrap().unwrap();
        let events = step["delta"]["events"].as_array().unwrap();
        assert_eq!((&events[1999], &events[10_000]), (&event(1999), &event(44_999)));
        assert_eq!(events[2000]["notice"], "events_left_out");
        assert_eq!(step["check"] == checksum(1, &"wait", &step["delta"]), is_intact);
    }
}

#[test]
fn other_json_files_are_read_within_the_same_limits() {
    let limit = MemoryLimit::INPUT;
    let crowded = r#"{"a":0},"#.repeat(100_000);
    for (refusal, cause) in [
        (limit.read_json(io::repeat(b' ')).unwrap_err(), "limit of 32 MiB"),
        (limit.read_json(crowded.as_bytes()).unwrap_err(), TOO_MANY_VALUES),
        (limit.read_json_line(BufReader::new(io::repeat(b' '))).unwrap_err(), "limit of 40 MiB"),
        (limit.read_json_line(crowded.as_bytes()).unwrap_err(), TOO_MANY_VALUES),
    ] {
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
    let from_powershell: Vec<_> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(limit.read_json(from_powershell.as_slice()).unwrap(), "{}");
    assert_eq!(limit.read_json_line(&b"1\n2\n"[..]).unwrap(), b"1\n");
}

#[test]
fn a_recording_in_utf_16_reads_like_any_other() {
    let saved: Vec<_> = "\u{feff}{\"note\":\"é\"}\r\n\r\n3.0\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut reader = Reader::new(saved.as_slice()).unwrap();
    let lines: Vec<_> = std::iter::from_fn(|| reader.next_line().unwrap()).collect();
    assert_eq!(lines, [json!({ "note": "é" }), json!(3)]);
}

/// Every object in a JSON document.
fn objects(json: &Value) -> Vec<&Value> {
    match json {
        Value::Object(fields) => fields.values().flat_map(objects).chain([json]).collect(),
        Value::Array(entries) => entries.iter().flat_map(objects).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_schema_states_ranges_and_has_no_formats_of_rusts() {
    let schema = schema();
    for object in objects(&schema) {
        assert!(!object["format"].is_string(), "{object}");
    }
    assert_eq!(schema["$defs"]["Task"]["properties"]["max_steps"]["maximum"], u32::MAX);
}

/// A value for a field of a request, with `number` for each integer. `None` if it needs no test.
fn example(field: &Value, number: &Value) -> Option<Value> {
    let written = field.to_string();
    [
        ("\"integer\"", number.clone()),
        ("$defs/Seed", number.clone()),
        ("$defs/Pos", json!([number, number])),
        ("$defs/Letter\"", json!("a")),
        ("$defs/LetterOrGold", json!("a")),
        ("$defs/Action", json!({ "type": "wait" })),
        ("\"type\":\"string\"", field.get("const").cloned().unwrap_or(json!("s"))),
    ]
    .into_iter()
    .find_map(|(sign, value)| written.contains(sign).then_some(value))
}

/// The fields come from the schema, so that a new one cannot be forgotten.
#[test]
fn every_integer_of_a_request_may_be_written_with_a_point() {
    fn check<T: serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(name: &str) -> usize {
        let schema = schema();
        let mut with_integers = 0;
        for variant in schema["$defs"][name]["oneOf"].as_array().unwrap() {
            let [plain, pointed] = [json!(2), json!(2.0)].map(|number| {
                let fields = variant["properties"].as_object().unwrap().iter();
                let fields = fields.filter_map(|(key, it)| Some((key, example(it, &number)?)));
                Value::from_iter(fields).to_string()
            });
            if plain != pointed {
                let read = |json| serde_json::from_str::<T>(json).expect(json);
                assert_eq!(read(&pointed), read(&plain));
                with_integers += 1;
            }
        }
        with_integers
    }
    assert!(check::<quaff_protocol::Action>("Action") >= 11);
    assert!(check::<Request>("Request") >= 4);
    assert!(check::<spectator::Request>("SpectatorRequest") >= 1);
    let fraction = r#"{"type":"act","session":"s","action":{"type":"wait","count":2.5}}"#;
    assert!(Request::parse(fraction).unwrap_err().error.message.starts_with("action.count: "));
}

#[test]
fn every_integer_of_a_scenario_may_be_written_with_a_point() {
    let toml = "max_steps = N\nhorizon = N\nmap = '@....'\nlevel.depth = N\n\
        hero = { hp = [N, N], luck = N, conditions.blind = N }\n\
        monsters = [{ kind = 'newt', count = N, within = [[0, 0], [N, N]] }]\n\
        goal = { type = 'survive', turns = N }\nexpect.never = [{ when.hero.hp.below = N }]";
    let json = r#"{"max_steps":N,"objects":[{"item":"apple","count":N}]}"#;
    for file in [toml, json] {
        let read =
            |number| Scenario::from_file_bytes(file.replace('N', number).as_bytes()).unwrap();
        assert_eq!(read("2.0"), read("2"));
        assert_eq!(read("20e-1"), read("2"));
    }
}
