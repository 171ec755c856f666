//! `quaff compare` and `quaff rank` with folders, and the recipe for CI.

use std::os::unix::fs::symlink;
use std::process::Command;
use std::{env, fs};

use serde_json::json;

use super::{Shell, exec};

const EVAL: &str = "eval --bot explorer --record none --scenario emergency-healing";

#[test]
fn a_bot_plays_what_the_folder_played_and_flags_cannot_say_otherwise() {
    let shell = Shell::new();
    let flags = "--role healer --max-steps 60 --no-forks";
    shell.run(&format!("{EVAL} {flags} --salt pepper --seeds 3..9 --out run"), "", 0);
    for flags in ["", " --role healer", &format!(" {flags} --scenario emergency-healing")] {
        let compared = shell.json(&format!("compare run explorer --salt pepper{flags}"), "", 0);
        assert_eq!((&compared["games"], &compared["changes"]), (&json!(6), &json!([])));
        assert!(compared["seeds_needed"].as_u64() > Some(0), "{compared}");
        shell.run(&format!("rank run run{flags}"), "", 0);
    }
    for (flags, cause) in [
        ("", "give the same --salt"),
        (" --salt sugar", "its salt differs"),
        (" --role wizard", "its role is healer, not wizard"),
        (" --scenario dungeon", "its scenario is emergency-healing, not dungeon"),
        (" --max-steps 9", "its max_steps is 60, not 9"),
        (" --unsealed", "--unsealed"),
        (" --rules nethack-3.7", "nethack-3.7"),
        (" --seeds 0..9", "the seeds 3..9, not 0..9"),
    ] {
        for command in ["compare", "rank"] {
            let [out, errors] = shell.run(&format!("{command} run explorer{flags}"), "", 2);
            assert!(out.is_empty() && errors.contains(cause), "{flags}: {errors}");
        }
    }
}

#[test]
fn what_cannot_be_compared_is_named() {
    let shell = Shell::new();
    shell.write("room.toml", "map = '@.'\nmax_steps = 3");
    for (name, flags) in
        [("a", "--seeds 0..2"), ("b", "--seeds 2..4"), ("c", "--seeds 0..2 --salt x")]
    {
        shell.run(&format!("{EVAL} {flags} --out {name}"), "", 0);
    }
    shell.run("eval --bot random --scenario room.toml --seeds 0..2 --out d", "", 0);
    fs::create_dir(shell.0.path().join("empty")).unwrap();
    fs::rename(shell.0.path().join("room.toml"), shell.0.path().join("moved.toml")).unwrap();
    for (entrants, cause) in [
        ("a b", "seeds are 2..4"),
        ("a c", "salt"),
        ("a d", "its scenario is room.toml, not emergency-healing"),
        ("a empty", "run.json"),
        ("a moved.toml", "moved.toml"),
        ("a mdic", "no folder of that name"),
        ("d random", "room.toml"),
        ("a a --metric dept", "They have no counters"),
        ("a a --html nowhere/page.html", "there is no folder nowhere"),
    ] {
        for command in ["compare", "rank"] {
            let [out, errors] = shell.run(&format!("{command} {entrants}"), "", 2);
            assert!(out.is_empty() && errors.contains(cause), "{entrants}: {errors}");
        }
    }
    shell.run("compare d d", "", 0);
    shell.run("compare d random --scenario moved.toml", "", 0);
}

#[test]
fn a_stored_game_is_shown_from_its_recording_and_not_by_the_bot_of_today() {
    let shell = Shell::new();
    let eval = "eval --bot BOT --scenario emergency-healing --seeds 0..4";
    let shown = |record: &str| {
        shell.run(&format!("{eval} --record {record} --out {record}"), &exec("medic", "none"), 0);
        let compared = shell.json(&format!("compare {record} random"), "", 0);
        let change = &compared["changes"][0];
        (
            change["seed"].as_str().unwrap().to_owned(),
            change["old"]["replay"].as_str().unwrap().to_owned(),
        )
    };
    let (seed, command) = shown("all");
    assert_eq!(command, format!("quaff view all/recordings/{seed}.jsonl.gz"));
    assert!(shown("none").1.ends_with("# with the bot as it was then"));
}

#[test]
fn new_faults_can_fail_a_comparison_that_has_no_verdict() {
    let shell = Shell::new();
    shell.run(&format!("{EVAL} --seeds 0..3 --out run"), "", 0);
    // Only its first process fails.
    let medic = exec("medic", "none").replacen("exec:", "exec:mkdir tried && exit 3; ", 1);
    for (flag, status) in [("", 0), (" --fail-on-faults", 1)] {
        let [out, _] = shell.run(&format!("compare run BOT --jobs 1{flag}"), &medic, status);
        assert!(out.starts_with("inconclusive") && out.contains("failed in 1 game"), "{out}");
        fs::remove_dir(shell.0.path().join("tried")).unwrap();
    }
}

#[test]
fn a_ranking_is_text_json_and_a_page() {
    let shell = Shell::new();
    let line = "rank random BOT --scenario emergency-healing --seeds 0..12 --html rank.html";
    let medic = exec("medic", "none");
    let best = &shell.json(line, &medic, 0)["ranking"][0];
    assert_eq!(best["name"], medic);
    assert!(best["interval"][0].as_f64() < best["mean"].as_f64(), "{best}");
    assert!(shell.read("rank.html").contains("2. random"));
    assert!(shell.run(line, "medic", 0)[0].contains("medic is the best"));
}

/// Runs the guide's own commands, in which `python bot.py` is made to stand for a sample bot.
#[test]
fn the_guide_s_recipe_fails_only_a_change_for_the_worse() {
    let guide = include_str!("../../../docs/comparing.md");
    let recipe = guide.split("\n## In CI\n").nth(1).unwrap().split("\n## ").next().unwrap();
    let command = |start: &str| &recipe[recipe.find(start).unwrap()..];
    let [store, check] = ["quaff eval --", "quaff compare baseline"]
        .map(|start| command(start).lines().next().unwrap());
    assert!(recipe.contains(&format!("run: {check}\n")), "the workflow has another command");

    let shell = Shell::new();
    let folder = shell.0.path();
    symlink(env!("CARGO_BIN_EXE_quaff"), folder.join("quaff")).unwrap();
    symlink("/bin/sh", folder.join("python")).unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    let run = |line: &str, bot: &str| {
        shell.write("bot.py", exec(bot, "none").strip_prefix("exec:").unwrap());
        let mut command = Command::new("/bin/sh");
        let output = command.args(["-c", line]).env("PATH", &path).current_dir(folder).output();
        let output = output.unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(run(store, "medic").0, 0);
    for (bot, status, verdict) in [("medic", 0, "no_difference: "), ("explorer", 1, "worse: ")] {
        let found = run(check, bot);
        assert!(found.0 == status && found.1.starts_with(verdict), "{found:?}");
        assert!(shell.read("comparison.html").contains(verdict));
    }
}
