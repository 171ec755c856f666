//! The native part of the `quaff` Python package, which `python/quaff` wraps.
//!
//! The protocol's values cross as JSON text, so they are the same as on the wire. Only the
//! Gymnasium environments, which have to be fast, make Python objects themselves.

#![cfg(feature = "extension")]
#![warn(missing_docs)]

mod command;
mod error;
mod evaluation;
mod game;
mod gym;
mod journal;
mod json;
mod saving;
mod toolkit;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::command::{TextCommand, plain_action};
    #[pymodule_export]
    use crate::evaluation::Evaluation;
    #[pymodule_export]
    use crate::game::{Game, max_steps, parse_command, read_scenario, scenario_names};
    #[pymodule_export]
    use crate::gym::{Environment, VectorEnvironment, layout};
    #[pymodule_export]
    use crate::journal::Journal;
    #[pymodule_export]
    use crate::toolkit::{
        Navigator, catalog, cost_of_fight, describe, fears_elbereth, likely_kind, threat,
        throw_line,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const SYSTEM_PROMPT: &str = quaff_protocol::SYSTEM_PROMPT;

    /// NLE is looked for where this package is installed, unless `QUAFF_PYTHON` says otherwise.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let executable: Option<PathBuf> =
            module.py().import("sys")?.getattr("executable")?.extract()?;
        // An embedded interpreter may not know its own path.
        if let Some(path) = executable.filter(|path| !path.as_os_str().is_empty()) {
            quaff_session::internal::use_python(path);
        }
        Ok(())
    }

    /// Runs the `quaff` command, and returns its exit status. `command` is how to start it again.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>, command: Vec<OsString>) -> u8 {
        py.detach(|| quaff::run_as(Some(command), arguments))
    }
}
