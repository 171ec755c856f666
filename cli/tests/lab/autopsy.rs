//! `quaff autopsy` on an eval's folder.

use std::fs;
use std::process::Stdio;

use crate::{Shell, exec, wait_until};

const AUTOPSY: &str = "autopsy run --bot medic --horizon 3 --futures 30 --back 2";

#[test]
fn a_run_s_autopsy_runs_its_command_only_when_asked_and_outlives_a_kill() {
    let shell = Shell::new();
    shell.write(
        "cell.toml",
        "map = '@.'\n[hero]\nhp = 1\nmax_hp = 200\ninventory = ['potion of full healing']\n\
         [[monsters]]\nkind = 'owlbear'\n[world]\nbottle_occupants = false",
    );
    let eval = "eval --bot BOT --scenario cell.toml --seeds 0..4 --record none --out run";
    shell.run(eval, &exec("explorer", "none"), 0);
    assert!(shell.run(AUTOPSY, "", 2)[1].contains("run only with --play-again"));
    assert!(shell.run("autopsy .", "", 2)[1].contains("run.json"));

    let mut command = shell.command(&format!("{AUTOPSY} --play-again --jobs 1 --out killed"), "");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until("a game is examined", || {
        let folders = fs::read_dir(shell.0.path().join("killed/autopsy")).into_iter().flatten();
        folders.flatten().any(|folder| folder.path().join("0.json").exists())
    });
    child.kill().unwrap();
    child.wait().unwrap();
    let continued = shell.json(&format!("{AUTOPSY} --play-again --jobs 2 --out killed"), "", 0);
    let whole = shell.json(&format!("{AUTOPSY} --play-again"), "", 0);
    assert_eq!(continued, whole);
    assert_eq!((&whole["games"], &whole["by_note"][0]["note"]), (&4.into(), &"fighting".into()));

    shell.run(&format!("{AUTOPSY} --export suite"), "", 0);
    assert!(shell.run("test --bot medic suite", "", 0)[0].contains("4 passed; 0 failed"));
}
