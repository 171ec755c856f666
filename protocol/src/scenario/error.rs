//! What is wrong with a scenario, and where.

use std::fmt;

use crate::input::mistake::Mistake;

/// A mistake in a scenario, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError {
    pub(super) line: Option<usize>,
    pub(super) mistake: Mistake,
}

impl ScenarioError {
    /// A mistake in the field that `path` names, such as `monsters[0].at`.
    pub fn new(path: impl Into<String>, cause: impl fmt::Display) -> Self {
        Mistake::new(path, cause).into()
    }
}

impl From<Mistake> for ScenarioError {
    fn from(mistake: Mistake) -> Self {
        Self { line: None, mistake }
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.mistake.fmt(f)
    }
}

impl std::error::Error for ScenarioError {}
