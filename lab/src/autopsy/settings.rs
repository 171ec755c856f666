//! The settings of an autopsy.

use crate::error::Error;
use crate::options::RunOptions;
use crate::player::Player;

/// A search for the decision that caused a recorded death. It tries other actions in futures:
/// copies of the game in which everything that the hero did not know is drawn again. An engine
/// that cannot do that gives them new dice only, and the finding then has `hindsight`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Autopsy {
    /// Plays on after each action that is tried. It begins without a memory of the game.
    pub follow_up: Player,
    /// How many turns the hero must stay alive. Default: 50.
    pub horizon: u32,
    /// How many futures each reported figure rests on. Default: 200.
    pub futures: u32,
    /// How many steps back from the death to look at most. Default: 100.
    pub back: usize,
    /// How the futures are run.
    pub conduct: RunOptions,
}

impl Autopsy {
    /// An autopsy with the default settings.
    pub fn new(follow_up: Player) -> Self {
        Self { follow_up, horizon: 50, futures: 200, back: 100, conduct: RunOptions::default() }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.horizon == 0 || self.futures == 0 || self.back == 0 {
            return Err(Error::input("the horizon, the futures and the steps back are 1 or more"));
        }
        Ok(())
    }
}
