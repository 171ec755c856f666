//! Every command, given files that would steer the terminal or fill the memory.

use std::fs;
use std::io::Write;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use tempfile::TempDir;

/// It sets the window's title, rings the bell, returns to the margin and clears the screen.
const CONTROLS: &str = "\u{1b}]0;title\u{7}\r\u{9b}2J";

/// A folder that holds `game.jsonl`, the recording of a death.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("doom.toml", "map = '@.'\nhero.hp = 1\nmonsters = [{ kind = 'owlbear' }]");
        let play = "play --bot explorer --scenario doom.toml --seed 1 --record game.jsonl";
        assert_eq!(folder.run(play).0, 0);
        folder
    }

    /// The exit status and all that was printed. `%` in the line stands for [`CONTROLS`].
    fn run(&self, line: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quaff"));
        command.args(line.split(' ').map(|word| word.replace('%', CONTROLS)));
        // clap would otherwise drop escapes only because this is no terminal.
        let output = command.current_dir(&self.0).env("CLICOLOR_FORCE", "1").output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), printed)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name.replace('%', CONTROLS));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn recording(&self) -> String {
        fs::read_to_string(self.0.path().join("game.jsonl")).unwrap()
    }

    fn header(&self) -> String {
        self.recording().split_inclusive('\n').next().unwrap().to_owned()
    }
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    let mut header: Value = folder.header().parse().unwrap();
    header["observation"][CONTROLS] = json!(CONTROLS);
    folder.write("%.jsonl", folder.recording());
    folder.write("edited.jsonl", header.to_string());
    folder.write("field.json", json!({ "hero": { "attributes": { CONTROLS: 1 } } }).to_string());
    folder.write("%.toml", "max_steps = 1\nexpect = { seeds = '0..1', min_win_rate = 1 }");
    folder.write("bot.sh", format!("printf '%s' '{CONTROLS}'; printf '%s' '{CONTROLS}' >&2"));
    for line in [
        "verify %.jsonl",
        "verify %.jsonl --json",
        "verify missing%",
        "verify edited.jsonl",
        "view %.jsonl --export %.html",
        "autopsy missing%",
        "show edited.jsonl --json",
        "show %.jsonl --html %.html",
        "play --bot medic --scenario field.json",
        "play --bot medic --scenario %.toml --record %.out",
        "play --bot exec:sh<bot.sh",
        "play --bot medic --seed %",
        "test --bot medic %.toml",
        "eval --bot medic --scenario %.toml --seeds 0..1 --out %",
        "serve --listen 127.0.0.1:0 --data game.jsonl/%",
        "%",
    ] {
        let (_, printed) = folder.run(line);
        let is_raw = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
        assert!(printed.contains("2J") || printed.contains("2j"), "{line}: {printed:?}");
        assert!(!printed.contains(is_raw), "{line}: {printed:?}");
    }
    let report: Value = folder.run("verify %.jsonl --json").1.parse().unwrap();
    assert_eq!(report["files"][0]["file"], format!("{CONTROLS}.jsonl"));
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_file_of_too_many_values_is_refused_by_every_reader() {
    let folder = Folder::new();
    let crowd = format!("{{\"format\":1,\"a\":[{}0]}}\n", r#"{"a":0},"#.repeat(150_000));
    folder.write("crowd.json", &crowd);
    folder.write("crowd.gz", [gzipped(&folder.header()), gzipped(&crowd)].concat());
    folder.write("plan/run.json", &crowd);
    assert_eq!(folder.run("eval --bot medic --scenario doom.toml --seeds 0..1 --out rows").0, 0);
    folder.write("rows/games.jsonl", &crowd);
    for line in [
        "verify crowd.json",
        "verify crowd.gz",
        "view crowd.gz --export page.html",
        "view game.jsonl --autopsy crowd.json --export page.html",
        "autopsy crowd.gz",
        "show crowd.gz",
        "play --bot medic --scenario crowd.json",
        "test --bot medic crowd.json",
        "conform bot medic --cases crowd.json",
        "merge plan --out merged",
        "merge rows --out merged",
    ] {
        let (status, printed) = folder.run(line);
        assert!(status != 0 && printed.contains("too many values"), "{line}: {printed}");
    }
}

#[test]
fn a_recording_that_goes_on_with_spaces_is_not_exported() {
    let folder = Folder::new();
    let spaces = gzipped(&" ".repeat(1 << 20)).repeat(3 << 10);
    folder.write("blank.gz", [gzipped(&folder.header()), spaces].concat());
    let (status, printed) = folder.run("view blank.gz --export page.html");
    assert!(status == 2 && printed.contains("limit of 40 MiB"), "{printed}");
    assert!(!folder.0.path().join("page.html").exists());
}
