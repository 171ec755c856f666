//! The protocol's errors, as Python's exceptions.

use std::fmt::Display;

use pyo3::prelude::*;
use quaff_catalog::Named;
use quaff_protocol::scenario::ScenarioError;
use quaff_protocol::{ErrorCode, ErrorReply};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// It is raised as the `quaff.QuaffError` for its code.
pub(crate) struct Error(ErrorReply);

pub(crate) fn error(code: ErrorCode, cause: impl Display) -> Error {
    Error(ErrorReply::new(code, cause.to_string()))
}

pub(crate) fn bad_request(cause: impl Display) -> Error {
    error(ErrorCode::BadRequest, cause)
}

impl From<ErrorReply> for Error {
    fn from(reply: ErrorReply) -> Self {
        Self(reply)
    }
}

impl From<ScenarioError> for Error {
    fn from(mistake: ScenarioError) -> Self {
        Self(mistake.into())
    }
}

impl From<quaff_lab::Error> for Error {
    fn from(failure: quaff_lab::Error) -> Self {
        match failure {
            quaff_lab::Error::Scenario(mistake) => mistake.into(),
            quaff_lab::Error::Game(reply) => reply.into(),
            quaff_lab::Error::File { .. } => error(ErrorCode::StorageFailed, failure),
            _ => bad_request(failure),
        }
    }
}

impl From<Error> for PyErr {
    fn from(Error(reply): Error) -> Self {
        Python::attach(|py| {
            let fields = (reply.code.id(), reply.message, reply.reason.map(Named::id));
            let made = py
                .import("quaff.errors")
                .and_then(|errors| errors.call_method1("for_code", fields));
            made.map_or_else(|failure| failure, Self::from_value)
        })
    }
}
