//! Ordinary mishaps of a run: none may be charged to the bot, or cost earlier results.

use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{EVAL, Shell, exec, send, wait_until};

const ONE_GAME: &str = "--seeds 0..1";

#[test]
fn a_run_in_which_the_bot_finishes_no_game_fails_and_so_does_its_merge() {
    let shell = Shell::new();
    let [printed, _] = shell.run(&format!("{EVAL} --seeds 0..2 --out run"), "exec:exit 3", 1);
    assert!(printed.ends_with("FAILED: the bot finished no game\n"), "{printed}");
    assert_eq!(shell.json("merge run", "", 1)["forfeited"], 2);
}

#[test]
fn a_stop_of_the_runner_is_not_charged_to_the_bot() {
    for mischief in ["await", "give_up"] {
        let shell = Shell::new();
        let line = format!("{EVAL} {ONE_GAME} --timeout 3 --start-timeout 60 --json");
        let mut command = shell.command(&line, &exec("medic", mischief));
        let quaff = command.stdout(Stdio::piped()).spawn().unwrap();
        wait_until("the bot is in its game", || !shell.read("waiting").is_empty());
        send("STOP", &quaff);
        thread::sleep(Duration::from_millis(if mischief == "await" { 3500 } else { 1500 }));
        send("CONT", &quaff);
        thread::sleep(Duration::from_millis(100));
        shell.write("go", "");
        let printed = quaff.wait_with_output().unwrap().stdout;
        let summary: Value = serde_json::from_slice(&printed).unwrap();
        assert_eq!(summary["forfeits"], json!([]), "{mischief}");
    }
}

#[test]
fn the_first_move_has_the_start_timeout_and_a_fault_names_its_flag() {
    let shell = Shell::new();
    let line = format!("{EVAL} {ONE_GAME} --timeout 2 --start-timeout 60");
    assert_eq!(shell.json(&line, &exec("medic", "load"), 0)["forfeited"], 0);
    for (bot, flags, cause) in [
        (
            exec("medic", "stall"),
            "--timeout 0.2 --start-timeout 60",
            "no move for 200ms; --timeout",
        ),
        (exec("medic", "freeze"), "--timeout 1.5", "no first move for 3s; --start-timeout"),
        ("exec:sleep 600".into(), "--start-timeout 0.1", "no game for 100ms; --start-timeout"),
    ] {
        let game = &shell.json(&format!("{EVAL} {ONE_GAME} {flags}"), &bot, 1)["forfeits"][0];
        assert!(game["cause"].as_str().unwrap().contains(cause), "{game}");
        assert!(game["replay"].as_str().unwrap().ends_with(&format!("--sealed {flags}")), "{game}");
    }
}

#[test]
fn replay_commands_keep_the_timeouts_in_a_merge_and_in_a_comparison() {
    let shell = Shell::new();
    shell.run(&format!("{EVAL} --seeds 0..1 --timeout 45 --out run"), "exec:exit 3", 1);
    assert!(shell.run("merge run", "", 1)[0].contains("--sealed --timeout 45\n"));
    let line = "compare explorer BOT --scenario lava-crossing --seeds 0..1 --timeout 45";
    assert!(shell.run(line, "exec:exit 3", 1)[0].contains("--sealed --timeout 45\n"));
}

#[test]
fn a_command_that_makes_no_time_pass_is_stuck() {
    let shell = Shell::new();
    shell.write("door.toml", "map = '@X.'");
    let line = format!("eval --bot BOT --scenario door.toml {ONE_GAME}");
    let game = &shell.json(&line, &exec("medic", "dither"), 1)["forfeits"][0];
    assert_eq!((&game["outcome"], &game["steps"]), (&json!("stuck"), &json!(1000)), "{game}");
}

#[test]
fn the_games_of_an_outage_are_played_again_when_asked() {
    let (shell, line) = (Shell::new(), format!("{EVAL} --seeds 0..3 --out run"));
    let bot = exec("medic", "none").replace("exec:", "exec:test -e online && ");
    shell.run(&line, &bot, 1);
    shell.write("online", "");
    shell.run(&line, &bot, 1);
    assert_eq!(shell.json(&format!("{line} --retry-faults"), &bot, 0)["forfeited"], 0);
}

#[test]
fn fresh_keeps_the_earlier_run_if_the_bot_does_not_start() {
    let (shell, line) = (Shell::new(), format!("{EVAL} --seeds 0..4 --out run --fresh"));
    shell.run(&line, "explorer", 0);
    let files = || ["run/run.json", "run/games.jsonl", "run/report.html"].map(|it| shell.read(it));
    let before = files();
    for (bot, cause) in [
        ("exec:./absent", "cannot run"),
        ("exec:echo no module >&2; exit 1", "| no module"),
        ("exec:true", "the run in run is kept"),
    ] {
        let [_, errors] = shell.run(&line, bot, 2);
        assert!(errors.contains(cause), "{errors}");
        assert!(files() == before, "{bot}");
    }
}

#[test]
fn bad_input_leaves_no_earlier_junit_results_and_costs_no_other_file() {
    let shell = Shell::new();
    shell.write("good.toml", "map = '@.'\n[expect]\nmin_win_rate = 0");
    shell.write("typo.toml", "[expect]\nnever = 3");
    for line in [
        "test --bot medic typo.toml --junit results.xml",
        "test --bot exec:./absent good.toml --junit results.xml",
        "test --bot medik good.toml --junit results.xml",
        "test --junit=results.xml",
        "conform bot medic --only nothing --junit results.xml",
    ] {
        shell.write("results.xml", "all passed");
        shell.run(line, "", 2);
        assert_eq!(shell.read("results.xml"), "", "{line}");
    }
    shell.run("test --bot medic --junit good.toml", "", 2);
    assert_ne!(shell.read("good.toml"), "");
}

#[test]
fn many_jobs_run_under_a_low_limit_on_open_files() {
    for limit in ["-Sn 64", "-n 64"] {
        let script = format!("ulimit {limit}; exec \"$0\" \"$@\"");
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_quaff"), "eval", "--bot"]);
        command.arg(exec("medic", "none"));
        command.args(
            "--scenario emergency-healing --seeds 0..16 -j 16 --timeout 60 --json".split(' '),
        );
        let output = command.output().unwrap();
        assert!(output.status.success(), "{limit}: {output:?}");
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["forfeited"], 0);
    }
}

#[test]
fn a_bot_s_environment_exempts_loopback_from_proxies() {
    let shell = Shell::new();
    let mut command = shell.command("play --bot BOT", "exec:echo $no_proxy $NO_PROXY >seen");
    command.env_remove("no_proxy").env("NO_PROXY", ".example.org").output().unwrap();
    let hosts = ".example.org,127.0.0.1,localhost,::1";
    assert_eq!(shell.read("seen"), format!("{hosts} {hosts}\n"));
}
