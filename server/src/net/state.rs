//! What all the connections of one server share.

use std::sync::Arc;

use super::access::Access;
use super::descriptors::Descriptors;
use super::pings::OpenSockets;
use super::shutdown::ShutdownSignal;
use super::watch::SpectatorBudget;
use crate::Hub;

/// Where the protocol is served.
pub(super) const PATH: &str = "/v1";

pub(super) struct ServerState {
    pub(super) hub: Arc<Hub>,
    pub(super) access: Access,
    pub(super) descriptors: Descriptors,
    pub(super) spectators: SpectatorBudget,
    pub(super) sockets: OpenSockets,
    pub(super) shutdown: ShutdownSignal,
}
