//! What stands for the real NetHack on the systems where quaff cannot run it.

use std::path::PathBuf;
use std::sync::Arc;

use quaff_protocol::{ErrorCode, ErrorReply, Rules, Scenario};

use super::interface::{Engine, Feature, NewGame};

pub(super) struct NetHack;

/// Has no effect on this system.
pub fn use_python(_interpreter: PathBuf) {}

fn unavailable() -> ErrorReply {
    let message = "the engine nethack has been tested only on Linux on x86-64, with glibc; \
                   run quaff in a container, as with: docker run -it --platform linux/amd64 python:3.12 bash";
    ErrorReply::new(ErrorCode::EngineUnavailable, message)
}

impl Engine for NetHack {
    fn name(&self) -> &str {
        "nethack"
    }

    fn features(&self) -> &[Feature] {
        &[]
    }

    fn revision(&self, _: Rules) -> u32 {
        0
    }

    fn check_available(&self) -> Result<(), ErrorReply> {
        Err(unavailable())
    }

    fn start(&self, _: Arc<Scenario>, _: u64) -> NewGame {
        Err(unavailable())
    }
}
