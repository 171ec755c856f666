//! The lab's commands, with bots that are commands. This test program plays those bots too.
#![cfg(unix)]
#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_macros,
    reason = "it plays bots that print"
)]

mod autopsy;
mod contests;
mod debugging;
mod mishaps;
mod show;
mod tune;

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use quaff_bots::{Client, Error, Session};
use quaff_lab::Player;
use quaff_lab::text::shell_word;
use quaff_protocol::{Action, ErrorCode, Letter, Start};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The kinds of mischief that do not depend on `bot_seed`.
const IN_EVERY_GAME: [&str; 6] = ["load", "freeze", "stall", "dither", "await", "give_up"];

/// The sample that `BOT` names, which does what `MISCHIEF` names in every game of an even `bot_seed`.
#[test]
#[ignore = "the other tests run it as a bot"]
fn bot() {
    let Ok(url) = env::var("QUAFF_URL") else { return };
    let player: Player = env::var("BOT").unwrap().parse().unwrap();
    let mischief = env::var("MISCHIEF").unwrap();
    let client = Client::connect(&url).unwrap();
    let start = || match client.start(Start::new("dungeon", 999)) {
        Err(Error::Refused(error)) if error.code == ErrorCode::NoMoreGames => None,
        session => Some(session.unwrap()),
    };
    let at_once = if mischief == "hoard" { 3 } else { 1 };
    loop {
        let sessions: Vec<_> = (0..at_once).map_while(|_| start()).collect();
        if sessions.is_empty() && mischief != "beg" {
            return;
        }
        for mut session in sessions.into_iter().rev() {
            assert_eq!(session.seed(), None);
            let is_due = session.bot_seed() % 2 == 0 || IN_EVERY_GAME.contains(&&*mischief);
            if is_due && !misbehave(&mischief, &mut session) {
                continue;
            }
            quaff_bots::play(&mut *player.bot().unwrap(), &mut session).unwrap();
        }
        if mischief == "once" {
            return;
        }
    }
}

/// Whether the game is still to be played.
fn misbehave(mischief: &str, session: &mut dyn Session) -> bool {
    eprintln!("about to {mischief}");
    loop {
        match mischief {
            "load" => {
                thread::sleep(Duration::from_secs(3));
                return true;
            }
            "dither" => {
                let nudge = json!({ "type": "open", "dir": "e" });
                session.act(&serde_json::from_value::<Action>(nudge).unwrap().into()).unwrap();
            }
            "hang" | "stall" | "await" | "give_up" if session.step() == 0 => {
                session.act(&Action::SEARCH.into()).unwrap();
            }
            "await" | "give_up" if fs::exists("go").unwrap() => return true,
            "await" | "give_up" => {
                fs::write("waiting", "\n").unwrap();
                wait_until("the test says go", || fs::exists("go").unwrap());
                assert!(mischief == "await", "the server is too slow");
            }
            "crash" => std::process::exit(3),
            "hang" | "stall" | "freeze" => thread::park(),
            "flood" => std::io::stdout().write_all(&vec![b'x'; 1 << 20]).unwrap(),
            "insist" => _ = session.act(&Action::quaff(Letter::try_from('Z').unwrap()).into()),
            _ => return mischief != "close",
        }
    }
}

fn exec(sample: &str, mischief: &str) -> String {
    let program = shell_word(env::current_exe().unwrap().to_str().unwrap());
    format!("exec:BOT={sample} MISCHIEF={mischief} {program} bot --exact --ignored --nocapture")
}

struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// `bot` takes the place of the word BOT.
    fn command(&self, line: &str, bot: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quaff"));
        command.args(line.split(' ').map(|word| if word == "BOT" { bot } else { word }));
        command.current_dir(&self.0);
        command
    }

    #[track_caller]
    fn run(&self, line: &str, bot: &str, status: i32) -> [String; 2] {
        let Output { status: found, stdout, stderr } = self.command(line, bot).output().unwrap();
        let printed = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found.code(), Some(status), "{printed:?}");
        printed
    }

    #[track_caller]
    fn json(&self, line: &str, bot: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), bot, status)[0]).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn rows(&self, bot: &str, flags: &str) -> Vec<Value> {
        let line = format!("{EVAL} --seeds 0..8 --out out --fresh --record none {flags}");
        assert_eq!(self.run(&line, bot, 0)[1], "");
        self.read("out/games.jsonl").lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }
}

const EVAL: &str = "eval --bot BOT --scenario emergency-healing";

#[test]
fn a_command_gives_the_rows_of_the_same_bot_built_in() {
    let shell = Shell::new();
    let rows = shell.rows("medic", "--jobs 1");
    for habit in ["none", "once", "hoard"] {
        assert_eq!(shell.rows(&exec("medic", habit), "--jobs 2"), rows, "{habit}");
    }
}

#[test]
fn a_fault_costs_only_its_game_and_is_shown_with_the_end_of_stderr() {
    let shell = Shell::new();
    let healthy = shell.rows("medic", "--jobs 1");
    for (mischief, outcome, flags) in [
        ("crash", "crashed", "--jobs 2"),
        ("hang", "hung", "--jobs 8 --timeout 2 --start-timeout 60"),
        ("flood", "flooded", "--jobs 1"),
        ("insist", "stuck", "--jobs 2"),
        ("close", "abandoned", "--jobs 2"),
    ] {
        let rows = shell.rows(&exec("medic", mischief), flags);
        let lost: Vec<_> = rows.iter().filter(|row| !healthy.contains(row)).collect();
        assert!(rows.len() == 8 && (1..8).contains(&lost.len()), "{mischief}: {rows:?}");
        for row in lost {
            assert_eq!(row["outcome"], outcome, "{row}");
            let has_last_words = row["stderr"].as_str().unwrap().ends_with(mischief);
            assert!(has_last_words || mischief == "close", "{row}");
        }
    }
}

#[test]
fn a_bot_that_keeps_asking_for_more_games_does_not_hold_up_the_run() {
    let shell = Shell::new();
    let flags = "--jobs 1 --timeout 2 --start-timeout 60";
    assert_eq!(shell.rows(&exec("medic", "beg"), flags), shell.rows("medic", "--jobs 1"));
}

#[test]
fn a_comparison_fails_if_the_new_bot_finishes_no_game() {
    let line = "compare explorer BOT --scenario lava-crossing --seeds 0..3";
    assert!(Shell::new().run(line, "exec:exit 2", 1)[0].contains("NEW finished no game"));
}

#[test]
fn a_mistyped_command_does_not_block_the_output_folder() {
    let (shell, line) = (Shell::new(), format!("{EVAL} --seeds 0..2 --out run"));
    shell.run(&line, "exec:./absent", 2);
    shell.run(&line, "medic", 0);
    fs::write(shell.0.path().join("run/run.json"), "").unwrap();
    shell.run(&line, "medic", 2);
    shell.run(&format!("{line} --fresh"), "medic", 0);
}

#[test]
fn a_bot_that_never_connects_loses_each_game_but_one_that_cannot_be_run_is_bad_input() {
    let shell = Shell::new();
    let line = format!("{EVAL} --seeds 0..2 --start-timeout 0.1");
    for bot in ["exec:sleep 600", "exec:true"] {
        let summary = shell.json(&line, bot, 1);
        assert_eq!(
            (&summary["outcomes"], &summary["win_rate"]),
            (&json!({ "never_started": 2 }), &json!(0.0))
        );
    }
    assert!(shell.run(EVAL, "exec:echo no module >&2; exit 1", 1)[0].contains("| no module"));
    assert!(shell.run(EVAL, "exec:./absent", 2)[1].contains("cannot run `./absent`"));
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let mut looks = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(looks.any(|_| is_so()), "{what}");
}

fn send(signal: &str, process: &Child) {
    let kill = format!("kill -s {signal} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_the_run_however_that_ends() {
    let is_running = |id: &str| {
        fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    };
    for (signal, helper) in [("", "setsid sleep"), ("TERM", "setsid sleep"), ("KILL", "sleep")] {
        let shell = Shell::new();
        let stay = if signal.is_empty() { "true" } else { "wait" };
        let bot = format!("exec:{helper} 600 >&- 2>&- & echo $$ $! >ids; sleep 0.1; {stay}");
        let mut command =
            shell.command(&format!("{EVAL} --seeds 0..1 --timeout 600 --out out"), &bot);
        let mut quaff = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until("the bot starts", || shell.read("ids").ends_with('\n'));
        if !signal.is_empty() {
            send(signal, &quaff);
        }
        assert_eq!(quaff.wait().unwrap().code(), signal.is_empty().then_some(1));
        wait_until(signal, || !shell.read("ids").split_whitespace().any(is_running));
        // An interruption is not the bot's fault.
        assert_eq!(shell.read("out/games.jsonl").is_empty(), !signal.is_empty());
    }
}

#[test]
fn the_listed_command_replays_a_worst_game() {
    let shell = Shell::new();
    let line = format!("{EVAL} --seeds 0..3 --salt it's --max-steps 7 --rules nethack-3.7");
    let worst = &shell.json(&line, &exec("explorer", "none"), 0)["worst"][0];
    let replay = worst["replay"].as_str().unwrap().replacen("quaff", "\"$0\"", 1) + " --json";
    let output =
        Command::new("sh").args(["-c", &replay, env!("CARGO_BIN_EXE_quaff")]).output().unwrap();
    let game: Value = serde_json::from_slice(&output.stdout).unwrap();
    let found = [&game["outcome"]["cause"], &game["steps"], &game["score"]];
    assert_eq!(found, [&worst["cause"], &worst["steps"], &worst["score"]]);
}

#[test]
fn play_records_a_command_as_it_does_the_same_bot_built_in() {
    let shell = Shell::new();
    let games = ["medic".into(), exec("medic", "none")].map(|bot| {
        let line = "play --bot BOT --scenario emergency-healing --seed 1 --sealed --record game";
        (shell.json(line, &bot, 0)["potions"].take(), shell.read("game"))
    });
    assert_eq!(games[0], games[1]);
    assert_eq!(shell.json("play --bot BOT", "exec:exit 9", 1)["forfeit"]["fault"], "crashed");
}

#[test]
fn only_worse_fails_a_comparison() {
    let shell = Shell::new();
    let explorer = exec("explorer", "none");
    for (line, status, verdict) in [
        ("medic BOT", 1, "worse"),
        ("explorer medic --metric score", 0, "better"),
        ("explorer BOT --margin 0.5", 0, "no_difference"),
        ("explorer medic --seeds 0..3", 0, "inconclusive"),
    ] {
        let line = format!("compare {line} --scenario emergency-healing");
        assert_eq!(shell.json(&line, &explorer, status)["verdict"], verdict);
    }
}

#[test]
fn a_death_becomes_a_test_with_a_command_as_the_follow_up_and_as_the_bot() {
    let shell = Shell::new();
    shell.write(
        "cell.toml",
        "map = '@.'\n[hero]\nhp = 1\nmax_hp = 200\ninventory = ['potion of full healing']\n\
         [[monsters]]\nkind = 'owlbear'\n[world]\nbottle_occupants = false",
    );
    shell.run("play --bot explorer --scenario cell.toml --seed 0 --record death.gz", "", 0);
    let line = "autopsy death.gz --bot BOT --horizon 3 --futures 40 --export death.toml";
    let finding = shell.json(line, &exec("medic", "none"), 0);
    assert_eq!(finding["best"]["action"], json!({ "type": "quaff", "item": "a" }));
    assert!(
        shell.run("test --bot BOT .", &exec("medic", "none"), 0)[0].contains("1 passed; 0 failed")
    );
    let report = shell.json("test --bot explorer death.toml --junit results.xml", "", 1);
    shell.run("verify BOT", report["tests"][0]["failures"][0]["recording"].as_str().unwrap(), 0);
    assert!(shell.read("results.xml").contains("<failure message=\"expected: wins at least"));
}

#[test]
fn bad_input_is_named() {
    let shell = Shell::new();
    shell.write("typo.toml", "[expect]\nnever = [{ action.type = 'qaff' }]");
    for (line, cause) in [
        ("eval --bot medik", "the nearest is \"medic\""),
        ("eval --bot exec:", "needs a command"),
        ("eval --bot medic --seeds 9..3", "holds no seed"),
        ("eval --bot medic --shard 4/3", "K from 1 to N"),
        ("eval --bot medic --timeout nan", "seconds above 0"),
        ("eval --bot medic --out typo.toml", "typo.toml"),
        ("merge nowhere", "run.json"),
        ("compare medic medic --margin -1", "the margin is 0 or more"),
        ("test --bot medic .", "line 2: expect.never[0].action.type"),
        ("test --bot medic dungeon", "has no [expect] table"),
        ("autopsy typo.toml", "typo.toml"),
        ("play --bot exec:true --in-process", "needs a socket"),
    ] {
        let [out, errors] = shell.run(line, "", 2);
        assert!(out.is_empty() && errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
fn the_guide_s_expectations_are_valid() {
    let blocks = include_str!("../../../docs/lab.md").split("```toml\n").skip(1);
    let scenarios =
        blocks.map(|block| quaff_protocol::Scenario::from_toml(block.split("```").next().unwrap()));
    assert!(scenarios.map(Result::unwrap).filter(|scenario| scenario.expect.is_some()).count() > 0);
}
