//! Sessions that outlive a change of revision. An old release's journal is made by relabelling.

use std::fs;
use std::path::Path;

use quaff_engine::REVISION;
use quaff_server::verify;
use quaff_tests::{Wire, validate};
use serde_json::{Value, json};

use crate::storage::{Folder, fight, numbered};

/// Makes a file of the journals' folder, and any recording in it, claim revision 0.
pub(crate) fn relabel(file: &Path) {
    let older = |json: &str| {
        json.replace(&format!(r#""revision":{REVISION}"#), r#""revision":0"#)
            .replace(&format!(r#"\"revision\":{REVISION}"#), r#"\"revision\":0"#)
    };
    let relabel_line = |line: &str| {
        if file.extension().unwrap() == "recording" {
            return older(line) + "\n";
        }
        let json = older(&line[9..]);
        format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
    };
    let text = fs::read_to_string(file).unwrap();
    fs::write(file, text.lines().map(relabel_line).collect::<String>()).unwrap();
}

fn age(folder: &Folder, game: &Value) {
    relabel(&folder.journal(game));
}

#[test]
fn after_a_clean_shutdown_a_session_goes_on_in_a_new_segment() {
    let (folder, mut undisturbed) = (Folder::new(), Wire::default());
    let (game, twin) = (fight(&mut folder.wire(), 0), fight(&mut undisturbed, 0));
    // Long enough that each segment has several pages.
    let step = |game: &Value, number: u32| {
        let mut request = numbered(game, number, "wait");
        request["note"] = json!(number.to_string().repeat(30_000));
        request
    };
    let mut last = Value::Null;
    for first in [0, 12, 24] {
        let hub = folder.open();
        let mut wire = Wire::to(&hub);
        assert_eq!(wire.resume(&game)["observation"], undisturbed.resume(&twin)["observation"]);
        if first > 0 {
            assert_eq!(wire.send(step(&game, first - 1)), last, "a resend acts only once");
        }
        for number in first..first + 12 {
            last = wire.send(step(&game, number));
            assert_eq!(last["delta"], undisturbed.send(step(&twin, number))["delta"]);
        }
        hub.shut_down().unwrap();
        age(&folder, &game);
    }
    folder.wire().resume(&game);
    // That was a crash, but of this revision.
    let mut wire = folder.wire();
    wire.resume(&game);
    wire.act(&game, "quit");
    undisturbed.act(&twin, "quit");
    let recording = wire.recording(&game);
    assert_eq!(folder.recording(&game).unwrap(), recording);
    let lines = |text: &str| {
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let (headers, rest): (Vec<_>, Vec<_>) =
        lines(&recording).into_iter().partition(|line| line["type"] == "header");
    headers.iter().for_each(|header| validate("RecordingLine", header).unwrap());
    let segments: Vec<_> =
        headers.iter().map(|header| json!([header["revision"], header["step"]])).collect();
    assert_eq!(json!(segments), json!([[0, null], [0, 12], [0, 24], [REVISION, 36]]));
    assert!(rest == lines(&undisturbed.recording(&twin))[1..]);
    let verified = verify(recording.as_bytes()).unwrap();
    assert_eq!((verified.steps, verified.other_revision, verified.cut_off), (37, Some(0), false));
}

#[test]
fn a_clean_restart_on_the_same_revision_leaves_no_trace() {
    let (folder, mut undisturbed) = (Folder::new(), Wire::default());
    let game = fight(&mut folder.wire(), 0);
    for _ in 0..3 {
        let hub = folder.open();
        let mut wire = Wire::to(&hub);
        wire.resume(&game);
        wire.act(&game, "wait");
        hub.shut_down().unwrap();
    }
    let (mut wire, twin) = (folder.wire(), fight(&mut undisturbed, 3));
    wire.resume(&game);
    assert_eq!(wire.recording(&game), undisturbed.recording(&twin));
    assert_eq!(fs::read_to_string(folder.journal(&game)).unwrap().matches(r#"{"rest""#).count(), 1);
}

#[test]
fn a_crashed_journal_of_another_revision_is_left_untouched_with_advice() {
    let folder = Folder::new();
    let game = fight(&mut folder.wire(), 3);
    age(&folder, &game);
    let before = fs::read(folder.journal(&game)).unwrap();
    let hub = folder.open();
    let refused = Wire::to(&hub).resume(&game);
    assert!(
        refused["message"]
            .as_str()
            .unwrap()
            .contains("run the old release on the data folder once")
    );
    hub.tick(std::time::Duration::from_secs(1_000_000));
    hub.shut_down().unwrap();
    assert_eq!(fs::read(folder.journal(&game)).unwrap(), before);
}
