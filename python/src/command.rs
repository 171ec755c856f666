//! Text commands, on observations that come as JSON.

use pyo3::prelude::*;
use quaff_protocol::Action;

use crate::error::Result;
use crate::json::{from_json, to_json};
use crate::toolkit::parse;

/// The action of a command that needs no observation, either to be read or to be told of.
#[pyfunction]
pub(crate) fn plain_action(command: &str) -> Option<String> {
    match Action::from_command(command).ok()? {
        Action::Travel { .. }
        | Action::Wait { count: Some(_) }
        | Action::Search { count: Some(_) } => None,
        action => Some(to_json(&action)),
    }
}

#[pyclass(module = "quaff._native")]
pub(crate) struct TextCommand(quaff_protocol::TextCommand);

#[pymethods]
impl TextCommand {
    #[new]
    fn new(command: &str, observation: &str, task: &str) -> Result<Self> {
        let (view, task) = (parse(observation)?, from_json("task", task)?);
        Ok(Self(quaff_protocol::TextCommand::read(command, &view, &task)?))
    }

    fn next_action(&mut self, observation: &str) -> Result<Option<String>> {
        Ok(self.0.next_action(&parse(observation)?).map(|action| to_json(&action)))
    }

    fn refused(&mut self, error: &str, observation: &str) -> Result<()> {
        Ok(self.0.refused(from_json("error", error)?, &parse(observation)?)?)
    }

    fn stopped(&self) -> Option<&str> {
        self.0.stopped()
    }

    fn text(&self, observation: &str) -> Result<String> {
        Ok(self.0.text(&parse(observation)?))
    }
}
