//! `quaff play --debug`, without a terminal. The Python tests have one.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::{Shell, exec};

const PLAY: &str = "play --bot BOT --scenario emergency-healing --seed 1 --sealed --json";

fn start(shell: &Shell, flags: &str, bot: &str) -> Child {
    let mut command = shell.command(&format!("{PLAY} {flags}"), bot);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// What it printed to standard error up to the pause, and the process that it named.
fn await_pause(quaff: &mut Child) -> (String, String) {
    let lines = BufReader::new(quaff.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    let told = lines.take_while(|line| !line.starts_with("Press Enter"));
    let told = told.collect::<Vec<_>>().join("\n");
    let (_, named) = told.rsplit_once("process ").expect(&told);
    let id = named.chars().take_while(char::is_ascii_digit).collect();
    (told, id)
}

fn press(quaff: &mut Child, keys: &str) {
    quaff.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
}

#[test]
fn a_pause_shows_the_step_that_show_does_and_changes_no_game() {
    let shell = Shell::new();
    let plain = shell.json(&format!("{} --record game", PLAY.replace(" --json", "")), "medic", 0);
    // The command reads the line after those that quaff takes.
    for bot in ["medic".into(), exec("medic", "none") + "; read -r rest; echo $rest >rest"] {
        let mut quaff = start(&shell, "--break-at 2 --timeout 0.001", &bot);
        for (step, keys) in [(2, "n\n"), (3, "\nthe bot's\n")] {
            let (told, id) = await_pause(&mut quaff);
            let [shown, _] = shell.run(&format!("show game --step {step}"), "", 0);
            assert!(told.contains(shown.split("\nAction: ").next().unwrap()), "{told}");
            assert_eq!(id == quaff.id().to_string(), bot == "medic");
            press(&mut quaff, keys);
        }
        let report: Value =
            serde_json::from_slice(&quaff.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!((&report["outcome"], &report["steps"]), (&plain["outcome"], &plain["steps"]));
    }
    assert_eq!(shell.read("rest"), "the bot's\n");
}

#[test]
fn a_step_that_never_comes_is_told() {
    let shell = Shell::new();
    for (bot, step, status, words) in [
        ("medic", 9, 0, "the game ended at step 2, before step 9"),
        ("medic", 2, 0, "the game ended at step 2, so the bot never answered"),
        ("exec:exit 3", 0, 1, "the bot left the game at step 0, so"),
    ] {
        let [_, told] = shell.run(&format!("{PLAY} --max-steps 2 --break-at {step}"), bot, status);
        assert!(told.contains(words) && !told.contains("Paused"), "{told}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_named_process_is_the_bot_and_does_not_outlive_quaff() {
    use crate::{send, wait_until};

    for signal in ["INT", "TERM", "KILL"] {
        let shell = Shell::new();
        let mut quaff = start(&shell, "--break-at 0", &(exec("medic", "none") + "; :"));
        let (_, id) = await_pause(&mut quaff);
        let program = || std::fs::read_link(format!("/proc/{id}/exe")).ok();
        assert_eq!(program(), std::env::current_exe().ok());
        // `wait` would close the input, which ends the pause.
        let _input = quaff.stdin.take();
        send(signal, &quaff);
        assert_eq!(quaff.wait().unwrap().code(), None);
        wait_until(signal, || program().is_none());
    }
}
