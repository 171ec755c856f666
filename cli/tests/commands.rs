//! The command as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Command, Stdio};

use quaff_protocol::scenario::BUILT_IN;
use serde_json::Value;
use tempfile::TempDir;

/// A folder to run in.
struct Shell(TempDir);

struct Ran {
    status: i32,
    out: String,
    errors: String,
}

impl Shell {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quaff"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, errors }
    }

    #[track_caller]
    fn fine(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{}", ran.errors);
        ran.out
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.fine(&format!("{line} --json"))).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

const LAST_STAND: &str = "map = '@.'\n[hero]\nhp = 2\nmax_hp = 40\n\
    inventory = ['potion of extra healing']\n[[monsters]]\nkind = 'owlbear'\n[world]\nbottle_occupants = false\n";

#[test]
fn play_tells_the_potions_and_why_the_screen_and_the_outcome() {
    let shell = Shell::new();
    shell.write("stand.toml", LAST_STAND);
    let story = shell.fine("play --bot medic --scenario stand.toml --seed 1");
    for part in [
        "drank an uncursed potion of extra healing",
        "why:  2 HP left",
        "You feel much better.",
        "\n@Y\n",
        "HP 0/40",
        "Outcome: died (killed by an owlbear)",
    ] {
        assert!(story.contains(part), "{part:?} is not in\n{story}");
    }
}

#[test]
fn a_picked_seed_is_reported_and_gives_the_same_game_again() {
    let shell = Shell::new();
    let first = shell.json("play --bot medic --scenario emergency-healing");
    let seed = first["seed"].as_str().unwrap();
    assert_eq!(
        shell.json(&format!("play --bot medic --scenario emergency-healing --seed {seed}")),
        first
    );
}

#[test]
fn a_scenario_file_may_be_json_or_have_a_byte_order_mark_or_be_utf_16() {
    let shell = Shell::new();
    let marked = format!("\u{feff}{}", LAST_STAND.replace('\n', "\r\n"));
    let as_json = serde_json::json!(quaff_protocol::Scenario::from_toml(LAST_STAND).unwrap());
    let recordings = [
        LAST_STAND.into(),
        as_json.to_string().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ]
    .map(|bytes: Vec<u8>| {
        shell.write("stand.toml", bytes);
        shell.fine(
            "play --bot medic --scenario stand.toml --seed 1 --in-process --record game.jsonl",
        );
        shell.read("game.jsonl")
    });
    assert!(recordings.iter().all(|recording| *recording == recordings[0]));
}

#[test]
fn verify_reports_each_file_and_exits_with_the_worst() {
    let shell = Shell::new();
    shell.fine("play --bot explorer --seed 1 --max-steps 9 --record whole.jsonl");
    shell.fine("play --bot explorer --seed 1 --max-steps 9 --record whole.jsonl.gz");
    let mut lines: Vec<String> = shell.read("whole.jsonl").lines().map(String::from).collect();
    shell.write("cut.jsonl", lines[..6].join("\n") + "\n{\"type\":\"st");
    let mut altered: Value = serde_json::from_str(&lines[4]).unwrap();
    altered["action"] = serde_json::json!({ "type": "quit" });
    lines[4] = altered.to_string();
    shell.write("altered.jsonl", lines.join("\n"));

    let fine = shell.fine("verify whole.jsonl.gz cut.jsonl");
    assert!(fine.contains("whole.jsonl.gz: ok, 9 steps"), "{fine}");
    assert!(fine.contains("cut.jsonl: ok up to step 5, where the file is cut off"), "{fine}");
    let failed = shell.run("verify altered.jsonl whole.jsonl --json");
    let report: Value = serde_json::from_str(&failed.out).unwrap();
    assert_eq!(
        (failed.status, &report["files"][0]["step"], &report["files"][1]["ok"]),
        (1, &4.into(), &true.into())
    );
}

#[test]
fn bad_input_exits_with_2_and_names_its_cause() {
    let shell = Shell::new();
    shell.write("wall.toml", "map = '@|'\n[[monsters]]\nkind = 'newt'\nat = [1, 0]\n");
    shell.write("binary.toml", [0x80, 0x81]);
    shell.write("empty.toml", "\n");
    shell.write("precious.jsonl", "precious");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for (line, cause) in [
        (&*format!("serve --listen {}", taken.local_addr().unwrap()), "in use"),
        ("serve --listen 7878", "cannot listen on 7878"),
        ("play --bot medick", r#"the nearest is "medic""#),
        ("play --bot medic --seed -1", "a seed is a whole number"),
        ("play --bot medic --role wizzard", "unknown role"),
        ("play --bot medic --scenario dungon", r#"the nearest is "dungeon""#),
        ("play --bot medic --scenario lost.toml", "lost.toml: No such file"),
        ("play --bot medic --scenario empty.toml", "empty.toml: the file is empty"),
        ("play --bot medic --scenario binary.toml", "neither UTF-8 nor UTF-16"),
        (
            "play --bot medic --scenario wall.toml",
            "wall.toml: line 4: monsters[0].at: the newt cannot be in the vertical wall",
        ),
        ("play --bot medic --record nowhere/game.jsonl", "there is no folder nowhere"),
        (
            "play --bot medic --url localhost --record precious.jsonl",
            "must look like ws://HOST:PORT/v1",
        ),
        ("verify lost.jsonl", "lost.jsonl: No such file"),
        ("verify wall.toml", "not a recording"),
        ("bench --seconds 0", "expected a number"),
    ] {
        let ran = shell.run(line);
        assert!(
            ran.status == 2 && ran.errors.contains(cause),
            "{line}: {} {}",
            ran.status,
            ran.errors
        );
    }
    assert_eq!(shell.read("precious.jsonl"), "precious");
    assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 4, "a failed run leaves nothing behind");
}

#[test]
fn serve_prints_its_address_first_and_can_be_played_on() {
    let shell = Shell::new();
    let mut server =
        shell.command("serve --listen 127.0.0.1:0").stdout(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let url = first_line.trim_start_matches("listening on ");
    let game = "play --bot paralyzer --scenario paralysis-ambush --seed 4";
    let remote = shell.run(&format!("{game} --url {url}"));
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(
        first_line.starts_with("listening on ws://127.0.0.1:") && url.ends_with("/v1"),
        "{first_line}"
    );
    assert_eq!(remote.out, shell.fine(game));
}

#[test]
fn list_schema_and_bench_report_as_json() {
    let shell = Shell::new();
    let list = shell.json("list");
    let names = |section: &str| {
        list[section]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["name"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(names("bots"), Vec::from_iter(quaff_bots::samples::ALL.iter().map(|bot| bot.name)));
    assert_eq!(names("scenarios"), Vec::from_iter(BUILT_IN.iter().map(|(name, _)| *name)));
    assert_eq!(shell.json("schema"), quaff_protocol::schema());
    let bench = shell.json("bench --seconds 0.01");
    for figure in ["steps_per_second", "resets_per_second", "round_trips_per_second"] {
        assert!(bench[figure].is_u64(), "{bench}");
    }
}

#[test]
fn conform_reports_each_case_and_tells_a_failure_from_bad_input() {
    let (shell, server) = (Shell::new(), quaff_server::Server::start("127.0.0.1:0").unwrap());
    let check = format!("conform server {} --timeout 60 --junit results.xml", server.url());
    shell.fine("conform cases kit");
    let report = shell.json(&format!("{check} --cases kit --only hello,STEP-7"));
    assert_eq!((&report["passed"], &report["cases"][0]["result"]), (&2.into(), &"pass".into()));

    let step = r#"{"send": {"type": "hello"}, "expect": {"type": "<hi>"}}"#;
    let case = format!(r#"{{"name": "greets", "about": "", "steps": [{step}]}}"#);
    shell.write("mine.json", format!(r#"{{"format": 1, "cases": [{case}]}}"#));
    let ran = shell.run(&format!("{check} --cases mine.json"));
    assert_eq!(ran.status, 1);
    assert!(ran.out.contains("expected: \"<hi>\"\n       got: \"hello\""), "{}", ran.out);
    assert!(shell.read("results.xml").contains("&#60;hi&#62;"));

    assert_eq!(shell.json("conform bot medic --only BOT-11 --require resume")["passed"], 2);
    for mistake in [format!("{check} --only helo"), "conform server localhost".into()] {
        assert_eq!(shell.run(&mistake).status, 2);
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
#[test]
fn without_the_right_nle_only_the_real_game_is_refused() {
    use std::os::unix::fs::PermissionsExt;

    let shell = Shell::new();
    for (name, script, cause) in
        [("bare", "", "does not have it"), ("old", "echo 1.2.0 /nle", "has NLE 1.2.0")]
    {
        shell.write(name, format!("#!/bin/sh\n{script}\n"));
        let python = shell.0.path().join(name);
        fs::set_permissions(&python, fs::Permissions::from_mode(0o755)).unwrap();
        let play = |engine| {
            let line = format!("play --engine {engine} --bot explorer --max-steps 5");
            shell.command(&line).env("QUAFF_PYTHON", &python).output().unwrap()
        };
        let errors = String::from_utf8(play("nethack").stderr).unwrap();
        for part in [cause, "pip install nle==1.3.0", "engine_unavailable"] {
            assert!(errors.contains(part), "{errors}");
        }
        assert!(play("quaff").status.success());
    }
}
