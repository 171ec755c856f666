//! `quaff tune`, with a bot that is a command.

use serde_json::json;

use crate::{Shell, exec};

const TUNE: &str = "tune BOT --scenario emergency-healing --budget 20";

#[test]
fn a_command_is_tuned_like_the_same_bot_built_in() {
    let shell = Shell::new();
    let built_in = shell.json(&format!("{TUNE} --param threshold=0.0..0.6 --jobs 1"), "medic", 0);
    let line = format!("{TUNE} --param threshold=0.0..0.6 --jobs 3 --out out --html page.html");
    let command = shell.json(&line, &exec("medic:threshold={threshold}", "none"), 0);
    for field in ["best", "mean", "interval", "candidates", "response"] {
        assert_eq!(command[field], built_in[field], "{field}");
    }
    assert!(shell.read("page.html").contains("Response to threshold"));
    assert_eq!(shell.read("page.html"), shell.read("out/report.html"));
}

#[test]
fn a_search_is_not_continued_with_a_changed_bot() {
    let shell = Shell::new();
    let write = |name: &str, more: &str| {
        shell.write(name, &format!("{}{more}", &exec("medic", "none")["exec:".len()..]));
    };
    write("a.sh", "");
    write("b.sh", "");
    let (line, bot) = (format!("{TUNE} --param file=a.sh,b.sh --out out"), "exec:sh {file}");
    assert!(shell.run(&line, bot, 0)[0].contains("the best is arbitrary"));
    write("b.sh", "\n# Edited.");
    assert!(shell.run(&line, bot, 2)[1].contains("b.sh has changed"));
    assert!(shell.run(&format!("{line} --same-bot"), bot, 0)[1].contains("20 of the 20 games"));
}

#[test]
fn a_choice_stays_text_and_one_that_fails_is_shown() {
    let shell = Shell::new();
    let bot = exec("{bot}", "none");
    let tuned = shell.json(&format!("{TUNE} --param bot=$(>made),medic"), &bot, 0);
    assert_eq!(tuned["best"], json!({ "bot": "medic" }));
    let stderr = tuned["candidates"][1]["first_forfeit"]["stderr"].as_str().unwrap();
    assert!(stderr.contains("$(>made)") && !shell.0.path().join("made").exists(), "{stderr}");

    let [_, error] = shell.run(&format!("{TUNE} --param status=3,4"), "exec:exit {status}", 1);
    assert!(error.contains("exec:exit 3, seed 0: crashed"), "{error}");
}
