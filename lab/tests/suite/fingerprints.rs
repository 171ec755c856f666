//! Changed code is not mixed into an old run. The commands end before they come to their bots,
//! since only what they name matters.
#![cfg(unix)]

use std::fs;

use quaff_lab::{Evaluation, Keep, merge};
use tempfile::TempDir;

use crate::eval::{evaluation, files};
use crate::sample;

struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn evaluation(&self, command: &str, seeds: &str, out: &str) -> Evaluation {
        let bot = sample(&format!("exec:cd {}; {command}", self.0.path().display()));
        let mut evaluation = evaluation(bot, seeds, Some(&self.0.path().join(out)));
        evaluation.record = Keep::None;
        evaluation
    }

    /// Those of the files whose change keeps a run from going on.
    fn guarded<'a>(&self, command: &str, files: &[(&'a str, &str)]) -> Vec<&'a str> {
        let run = self.evaluation(&format!("exit 1; {command}"), "0..1", "run");
        run.run().unwrap();
        let is_guarded = |&&(name, text): &&(&str, &str)| {
            self.write(name, &format!("{text}\n"));
            // With no more games, this ends soon after the folder has been checked.
            let mut longer = run.clone();
            longer.seeds = "0..2".parse().unwrap();
            let error = longer.gather([]).unwrap_err().to_string();
            self.write(name, text);
            error.contains(&format!("/{name} has changed"))
        };
        files.iter().filter(is_guarded).map(|(name, _)| *name).collect()
    }
}

#[test]
fn a_command_is_known_by_what_it_names_and_by_what_that_refers_to() {
    let files = [
        ("bot.py", "import os, helper\nfrom brain.fight import hit\nopen('weights.json')"),
        ("helper.py", "def late():\n    import deep"),
        ("deep.py", "import bot"),
        ("brain/__init__.py", ""),
        ("brain/fight.py", "from . import flee"),
        ("brain/flee.py", ""),
        ("brain/__pycache__/flee.py", ""),
        ("weights.json", "{}"),
        ("my settings", "fear = 3"),
        ("plot.py", "import bot"),
        ("bot.log", "old"),
        ("printed", "old"),
        ("start.sh", r#"cd "$HERE/js" && exec node main.js"#),
        ("js/main.js", "const rules = require('./rules');"),
        ("js/rules.js", ""),
        ("js/other.js", ""),
        ("js/node_modules/ws/index.js", ""),
        ("Cargo.toml", "[package]"),
    ];
    let brain = ["brain/__init__.py", "brain/fight.py", "brain/flee.py"];
    let python = [&["bot.py", "helper.py", "deep.py"][..], &brain, &["weights.json"]].concat();
    for (command, expected) in [
        ("python3 -u ./bot.py . bot.log 2>>printed", python.clone()),
        ("sh -c 'python bot.py --with=\"my settings\"'", [&python[..], &["my settings"]].concat()),
        ("python -m brain", brain.into()),
        ("python -c 'import brain; brain.go()'", brain.into()),
        ("sh start.sh", vec!["start.sh", "js/main.js", "js/rules.js"]),
        ("node js", vec!["js/main.js", "js/rules.js", "js/other.js"]),
        ("cd js && npm start", vec!["js/main.js", "js/rules.js", "js/other.js"]),
        ("some-program", vec![]),
    ] {
        assert_eq!(Project::new(&files).guarded(command, &files), expected, "{command}");
    }
}

#[test]
fn a_changed_bot_is_refused_with_the_way_out_and_costs_no_game() {
    let project = Project::new(&[("bot.py", "import rules"), ("rules.py", "")]);
    let at = |name: &str| project.0.path().join(name);
    let part = |seeds: &str, out: &str| project.evaluation("exit 1; python bot.py", seeds, out);
    part("0..1", "a").run().unwrap();
    let before = files(&at("a"));
    project.write("rules.py", "# A comment.");
    let error = part("0..2", "a").run().unwrap_err().to_string();
    assert!(error.contains("rules.py has changed") && error.contains("--fresh"), "{error}");
    assert!(files(&at("a")) == before);

    part("1..2", "b").run().unwrap();
    let merged = || merge(&["a", "b"].map(at), Some(&at("all")), false);
    let error = merged().unwrap_err().to_string();
    assert!(error.contains("rules.py has changed") && !at("all").exists(), "{error}");
    let mut same = part("0..1", "a");
    same.same_bot = true;
    assert_eq!(same.run().unwrap().resumed, 1);
    assert_eq!(merged().unwrap().games, 2);

    fs::remove_file(at("rules.py")).unwrap();
    assert!(part("0..3", "all").run().unwrap_err().to_string().contains("rules.py is gone"));
}

#[test]
fn what_the_bot_writes_and_a_huge_folder_are_passed_over() {
    let project = Project::new(&[("seen.json", "[]"), ("code/bot.py", "")]);
    (0..2001).for_each(|index| project.write(&format!("code/data/{index}.py"), ""));
    let command =
        "cp seen.json notes; sed -i.old s/]/1]/ seen.json; exit 1; python code run/games.csv";
    for (seeds, resumed) in [("0..1", 0), ("0..2", 1), ("0..2", 2), ("0..3", 2)] {
        assert_eq!(project.evaluation(command, seeds, "run").run().unwrap().resumed, resumed);
        project.write("notes", seeds);
    }
    assert_eq!(fs::read_to_string(project.0.path().join("seen.json")).unwrap(), "[111]");
    project.write("code/bot.py", "changed");
    assert!(project.evaluation(command, "0..3", "run").run().is_err());
}

#[test]
fn a_built_in_bot_of_another_build_is_refused() {
    let out = TempDir::new().unwrap();
    let run = evaluation(sample("medic"), "0..1", Some(out.path()));
    run.run().unwrap();
    let path = out.path().join("run.json");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(quaff_bots::SOURCE_HASH, "0"))
        .unwrap();
    let error = run.run().unwrap_err().to_string();
    assert!(error.contains("the code of the built-in bots has changed"), "{error}");
}
