//! Lets a recording's checksums be checked where its engine cannot be had.

use std::sync::Arc;

use quaff_protocol::{ErrorCode, ErrorReply, Rules, Scenario};
use quaff_session::{Engine, Engines, Feature, NewGame, Replay, VerifyError};

/// It has the name of an engine, and a revision that no recording has. A replay then checks each
/// line as it does those of an earlier release, and starts no game.
struct AbsentEngine(String);

impl Engine for AbsentEngine {
    fn name(&self) -> &str {
        &self.0
    }

    fn features(&self) -> &[Feature] {
        &[]
    }

    fn revision(&self, _rules: Rules) -> u32 {
        u32::MAX
    }

    fn start(&self, _scenario: Arc<Scenario>, _seed: u64) -> NewGame {
        Err(ErrorReply::new(ErrorCode::EngineUnavailable, "its engine is not available"))
    }
}

/// Finds the first line that was edited or damaged, without playing the game.
pub(crate) fn check_lines(engine: &str, text: &[u8]) -> Result<(), VerifyError> {
    let engines = Engines::default().with_default(Arc::new(AbsentEngine(engine.into())));
    Replay::open_on(engines, text)?.finish().map(drop)
}
