//! The tool `run_tests`.

use std::path::Path;

use anyhow::ensure;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::checks::Checks;
use super::job::{Job, Report, command_line};
use crate::tool::Arguments;

/// How many tests the structured result has, and how many failures of each.
const TESTS: usize = 5;
const FAILURES: usize = 2;

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunTests {
    /// A bot, as for evaluate.
    bot: String,
    /// Scenario files that have an [expect] table, or folders to search for them.
    #[serde(skip_serializing)]
    paths: Vec<String>,
    /// Such as "0..50". Default: those of each file.
    seeds: Option<String>,
    /// "quaff", or "nethack" for the real game. Default: that of each file.
    engine: Option<String>,
    /// The seconds that an exec: bot may take over a move. Default: 10.
    timeout: Option<f64>,
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    out: String,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Results {
    /// Whether every test passed.
    ok: bool,
    passed: u64,
    failed: u64,
    /// A few of the tests, with those that failed first.
    tests: Vec<Tested>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Tested {
    name: String,
    passed: bool,
    failures: Vec<Failure>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Failure {
    expectation: String,
    message: String,
    /// With `step`, for show_step.
    recording: String,
    step: u32,
}

impl Arguments for RunTests {
    const NAME: &str = "run_tests";
    type Output = Results;

    fn description() -> String {
        "Runs scenarios as unit tests of a bot. A test is a scenario file with an [expect] table, as autopsy exports and quaff://docs/lab.md describes. Each failure names a recording and a step for show_step.".into()
    }
}

impl Job for RunTests {
    fn prepare(&mut self, checks: &Checks) -> anyhow::Result<Vec<String>> {
        checks.bot("bot", &self.bot)?;
        ensure!(!self.paths.is_empty(), "paths: give at least one file or folder");
        let is_scenario =
            |path: &Path| path.extension().is_some_and(|it| it == "toml" || it == "json");
        let mut paths = Vec::new();
        for path in &self.paths {
            let path = checks.folder.existing("paths", path)?;
            checks.folder.check_links("paths", &path, is_scenario)?;
            paths.push(path.relative);
        }
        self.out = checks.folder.unused("failures", "")?.relative;
        Ok(command_line("test", self, &Vec::from_iter(paths.iter().map(String::as_str))))
    }

    fn sum_up(self, report: Report) -> anyhow::Result<(String, Results)> {
        let mut results: Results = report.fields()?;
        results.tests.sort_by_key(|test| test.passed);
        results.tests.truncate(TESTS);
        results.tests.iter_mut().for_each(|test| test.failures.truncate(FAILURES));
        Ok((report.short_text(), results))
    }
}
