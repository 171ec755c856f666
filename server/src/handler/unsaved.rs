//! Acts that wait for their journal to be written, and what becomes of their replies if it fails.

use std::sync::Arc;

use quaff_protocol::ErrorReply;
use serde_json::Value;

use crate::hub::hosted::HostedSession;

/// An act whose reply holds only if its session's journal can be written.
pub(super) struct UnsavedAct {
    pub(super) hosted: Arc<HostedSession>,
    pub(super) number: usize,
    pub(super) id: Option<Value>,
    pub(super) is_step: bool,
}

/// A reply that must not be sent after all, and the error to send in its place.
pub(crate) struct Retraction {
    /// The number that the act was given.
    pub(crate) number: usize,
    pub(crate) id: Option<Value>,
    pub(crate) session: String,
    pub(crate) error: ErrorReply,
}
