//! The native part of the `quaff` Python package, which `python/quaff` wraps.
//!
//! The protocol's values cross as JSON text, so they are the same as on the wire. Only the
//! Gymnasium environments, which have to be fast, make Python objects themselves.

#![cfg(feature = "extension")]

mod error;
mod evaluation;
mod game;
mod gym;
mod saving;
mod toolkit;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::evaluation::Evaluation;
    #[pymodule_export]
    use crate::game::{Game, parse_command, read_scenario, scenario_names};
    #[pymodule_export]
    use crate::gym::{Environment, Events, VectorEnvironment, layout};
    #[pymodule_export]
    use crate::toolkit::{Navigator, catalog, cost_of_fight, describe, threat, throw_line};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `quaff` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| quaff::run(arguments))
    }
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// `what` names the value in an error.
fn from_json<T: serde::de::DeserializeOwned>(what: &str, json: &str) -> error::Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        // The caller never saw the text, so a place in it would not help.
        let place = format!(" at line {} column {}", cause.line(), cause.column());
        error::bad_request(format!("{what}: {}", cause.to_string().trim_end_matches(&place)))
    })
}
