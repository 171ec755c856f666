//! Lets other Python threads run while an engine in another process works.

use pyo3::marker::Ungil;
use pyo3::prelude::*;
use quaff_session::Session;

/// Whether a call on this session may wait for another process.
pub(crate) fn may_wait(session: &Session) -> bool {
    session.current().own_game().is_none()
}

/// Does the work, without the GIL if it may wait. Taking the GIL back can cost far more than a
/// step of quaff's own engine.
pub(crate) fn awaiting<T: Ungil>(
    py: Python<'_>,
    may_wait: bool,
    work: impl Ungil + FnOnce() -> T,
) -> T {
    if may_wait { py.detach(work) } else { work() }
}
