//! JSON text, in which the protocol's values cross between Rust and Python.

use crate::error::{Result, bad_request};

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// `what` names the value in an error.
pub(crate) fn from_json<T: serde::de::DeserializeOwned>(what: &str, json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        // The caller never saw the text, so a place in it would not help.
        let place = format!(" at line {} column {}", cause.line(), cause.column());
        bad_request(format!("{what}: {}", cause.to_string().trim_end_matches(&place)))
    })
}
