//! What a scenario demands of a bot when it is run as a test.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::explain::Mistake;

/// The `[expect]` table. It has no effect on the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Expect {}

impl Expect {
    pub(super) fn check(&self) -> Result<(), Mistake> {
        Ok(())
    }
}
