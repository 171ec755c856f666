//! Why a case did not pass: how the protocol was broken, or why the case was skipped.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::Value;

use crate::text::{printable, quoted};

/// What was expected, and what came.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Breach {
    /// The path of the field that differs, if one does.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub field: String,
    /// What the protocol asks for.
    pub expected: String,
    /// What came instead.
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
pub(super) enum NotPassed {
    Failed(Breach),
    Lacks { feature: String, reason: String },
    NotRun(String),
}

impl From<Breach> for NotPassed {
    fn from(breach: Breach) -> Self {
        Self::Failed(breach)
    }
}

impl NotPassed {
    /// Turns the lack of one of these features into a failure.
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
