//! What the kit found, as text, JSON and JUnit XML.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::Case;
use crate::junit::{self, Entry, Mark};
use crate::text::{printable, quoted};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The bot, or the server's URL without its query.
    pub subject: String,
    /// Whether no case failed.
    pub ok: bool,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub cases: Vec<Checked>,
}

/// How one case went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    pub name: String,
    pub about: String,
    pub must: Vec<String>,
    pub features: Vec<String>,
    pub result: Grade,
    /// For a failure.
    #[serde(flatten)]
    pub breach: Option<Breach>,
    /// Why it was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    Pass,
    Fail,
    Skip,
}

/// What was expected, and what came.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Breach {
    /// The path of the field that differs, if one does.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub field: String,
    pub expected: String,
    pub got: String,
    #[serde(flatten)]
    pub(super) context: Box<Context>,
}

/// Where a breach happened. Long texts are cut short.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Context {
    /// The place in the case, such as `3.1`, or the step of a bot's game.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) step: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) request: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) reply: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) stderr: String,
}

/// Why a case did not pass.
pub(super) enum Stop {
    Failed(Breach),
    Lacks { feature: String, reason: String },
    NotRun(String),
}

impl From<Breach> for Stop {
    fn from(breach: Breach) -> Self {
        Self::Failed(breach)
    }
}

impl Stop {
    pub(super) fn demanding(self, features: &[String]) -> Self {
        match self {
            Self::Lacks { feature, reason } if features.contains(&feature) => {
                Breach::new(format_args!("the feature {feature}"), reason).into()
            }
            other => other,
        }
    }
}

pub(super) fn cut(text: &str) -> String {
    const LONGEST: usize = 300;
    text.char_indices().nth(LONGEST).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

pub(super) fn brief(value: &Value) -> String {
    cut(&value.to_string())
}

impl Breach {
    pub(super) fn new(expected: impl Display, got: impl Display) -> Self {
        Self { expected: expected.to_string(), got: got.to_string(), ..Self::default() }
    }

    pub(super) fn inside(mut self, field: impl ToString) -> Self {
        let dot = if self.field.is_empty() { "" } else { "." };
        self.field = [&cut(&field.to_string()), dot, &self.field].concat();
        self
    }
}

impl Checked {
    pub(super) fn new(case: &Case, result: Result<(), Stop>, time: Duration) -> Self {
        let (result, breach, reason) = match result {
            Ok(()) => (Grade::Pass, None, None),
            Err(Stop::Failed(breach)) => (Grade::Fail, Some(breach), None),
            Err(Stop::Lacks { reason, .. } | Stop::NotRun(reason)) => {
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

impl Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Context { step, request, reply, stderr } = &*self.context;
        let rows = [
            ("step", step),
            ("request", request),
            ("reply", reply),
            ("field", &self.field),
            ("expected", &self.expected),
            ("got", &self.got),
        ];
        for (label, text) in rows.into_iter().filter(|(_, text)| !text.is_empty()) {
            writeln!(f, "  {label:>8}: {}", printable(&text.replace('\n', " ")))?;
        }
        f.write_str(&quoted(stderr))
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
