//! A second engine, which shares no rule with quaff's own and has no optional feature.
//!
//! The hero walks about one room and drinks potions. Monsters stand still, and bite when they can.

mod game;
mod setup;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use quaff_protocol::{ErrorCode, ErrorReply, Rules, Scenario};
use quaff_session::{Engine, Feature, NewGame};

/// The toy engine. Its switches stand for what befalls an engine in another process.
#[derive(Default)]
pub struct Toy {
    is_uninstalled: AtomicBool,
    is_crashing: Arc<AtomicBool>,
}

impl Toy {
    pub const REVISION: u32 = 7;

    /// While this is on, no game can be started.
    pub fn set_uninstalled(&self, is_uninstalled: bool) {
        self.is_uninstalled.store(is_uninstalled, SeqCst);
    }

    /// While this is on, every step fails, and spoils the game that it was taken in.
    pub fn set_crashing(&self, is_crashing: bool) {
        self.is_crashing.store(is_crashing, SeqCst);
    }
}

impl Engine for Toy {
    fn name(&self) -> &str {
        "toy"
    }

    fn features(&self) -> &[Feature] {
        &[]
    }

    fn revision(&self, _rules: Rules) -> u32 {
        Self::REVISION
    }

    fn check_available(&self) -> Result<(), ErrorReply> {
        match self.is_uninstalled.load(SeqCst) {
            true => Err(ErrorReply::new(ErrorCode::EngineUnavailable, "install the toy first")),
            false => Ok(()),
        }
    }

    fn start(&self, scenario: Arc<Scenario>, seed: u64) -> NewGame {
        Ok(Arc::new(game::ToyGame::new(scenario, seed, self.is_crashing.clone())))
    }
}
