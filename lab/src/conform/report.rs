//! What the kit found, as text, JSON and JUnit XML.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;

use super::breach::{Breach, NotPassed};
use super::case::Case;
use crate::junit::{self, Entry, Mark};
use crate::text::printable;

/// The results of all the cases that were run against one server or bot.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The bot, or the server's URL without its query.
    pub subject: String,
    /// Whether no case failed.
    pub ok: bool,
    /// How many cases passed.
    pub passed: usize,
    /// How many cases failed.
    pub failed: usize,
    /// How many cases were skipped.
    pub skipped: usize,
    /// The result of each case.
    pub cases: Vec<Checked>,
}

/// How one case went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The case's name.
    pub name: String,
    /// What the case checks, in a sentence.
    pub about: String,
    /// The IDs of the requirements that it checks.
    pub must: Vec<String>,
    /// The optional features that it needs.
    pub features: Vec<String>,
    /// Whether it passed.
    pub result: Grade,
    /// What went wrong, if it failed.
    #[serde(flatten)]
    pub breach: Option<Breach>,
    /// Why it was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// How long it took.
    pub seconds: f64,
}

/// Whether a case passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// The server or bot did all that the case expects.
    Pass,
    /// The server or bot broke the protocol.
    Fail,
    /// The case needs a feature that the server or bot lacks, or could not be run.
    Skip,
}

impl Checked {
    pub(super) fn new(case: &Case, result: Result<(), NotPassed>, time: Duration) -> Self {
        let (result, breach, reason) = match result {
            Ok(()) => (Grade::Pass, None, None),
            Err(NotPassed::Failed(breach)) => (Grade::Fail, Some(breach), None),
            Err(NotPassed::Lacks { reason, .. } | NotPassed::NotRun(reason)) => {
                (Grade::Skip, None, Some(reason))
            }
        };
        let Case { name, about, must, features, .. } = case.clone();
        Self { name, about, must, features, result, breach, reason, seconds: time.as_secs_f64() }
    }
}

impl Report {
    pub(super) fn new(subject: &str, cases: Vec<Checked>) -> Self {
        let [passed, failed, skipped] = [Grade::Pass, Grade::Fail, Grade::Skip]
            .map(|grade| cases.iter().filter(|case| case.result == grade).count());
        Self { subject: subject.into(), ok: failed == 0, passed, failed, skipped, cases }
    }

    /// The report as JUnit XML.
    pub fn junit(&self) -> String {
        let entry = |case: &Checked| Entry {
            name: case.name.clone(),
            seconds: case.seconds,
            mark: match (&case.breach, &case.reason) {
                (Some(breach), _) => Mark::Failed {
                    message: format!("expected {}, got {}", breach.expected, breach.got),
                    details: format!("{} ({})\n{breach}", case.about, case.must.join(", ")),
                },
                (_, Some(reason)) => Mark::Skipped(reason.clone()),
                _ => Mark::Passed,
            },
        };
        junit::document(&self.subject, &self.cases.iter().map(entry).collect::<Vec<_>>())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for case in &self.cases {
            let word = match case.result {
                Grade::Pass => "pass",
                Grade::Fail => "FAIL",
                Grade::Skip => "skip",
            };
            let remark = case.reason.clone().unwrap_or_else(|| case.must.join(", "));
            writeln!(f, "{}", printable(format!("{word}  {:<44} {remark}", case.name).trim_end()))?;
        }
        for case in &self.cases {
            if let Some(breach) = &case.breach {
                let heading = format!("---- {} ----\n{}", case.name, case.about);
                write!(f, "\n{}\n{breach}", printable(&heading))?;
            }
        }
        let Self { passed, failed, skipped, .. } = self;
        let (subject, result) = (printable(&self.subject), if self.ok { "ok" } else { "FAILED" });
        writeln!(f, "\n{subject}: {result}. {passed} passed; {failed} failed; {skipped} skipped")
    }
}
