//! The hero's memory of one level.

use quaff_protocol::{self as protocol, Map, Squares};
use serde::{Deserialize, Serialize};

/// What the hero remembers of a level. For the current one, it lives in the observation.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub(crate) map: Map,
    pub(crate) traps: Vec<protocol::Trap>,
    pub(crate) objects: Vec<protocol::Item>,
    pub(crate) footsteps: Footsteps,
}

/// What walking about a level teaches, and no observation shows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Footsteps {
    /// Where no unknown trap can be.
    pub(crate) trodden: Squares,
    /// What has been seen from afar.
    pub(crate) lit: Squares,
}
