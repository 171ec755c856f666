//! What a bot can do with its game.

use std::io::Write;

use super::decision::Decision;
use super::error::Error;
use crate::{ErrorCode, ErrorReply, History, Observation, Task};

/// A bot's handle on its game, which works alike over a socket and in process.
pub trait Session {
    /// All that the hero knows now. It is updated in place by each step.
    fn observation(&self) -> &Observation;

    /// What the bot is playing for.
    fn task(&self) -> &Task;

    /// A number for the bot's own dice, fixed for the game.
    fn bot_seed(&self) -> u32;

    /// How many actions have been accepted.
    fn step(&self) -> u32;

    /// For a scenario that begins mid-game: the steps that led there.
    fn history(&self) -> Option<&History> {
        None
    }

    /// Takes one step. A refusal changes nothing.
    fn act(&mut self, decision: &Decision) -> Result<(), Error>;

    /// A copy of the game to try things in. With `resample`, all that the hero does not know is
    /// redrawn from that seed, which is the only fork that a sealed game allows.
    fn fork(&self, resample: Option<u64>) -> Result<Box<dyn Session>, Error>;

    /// A copy of the game with the same hidden facts, and new dice from `seed`. A sealed game
    /// refuses it.
    fn reseed(&self, _seed: u64) -> Result<Box<dyn Session>, Error> {
        Err(ErrorReply::new(ErrorCode::Unsupported, "this session cannot be reseeded").into())
    }

    /// The whole game, for [`Start::from_snapshot`](crate::Start::from_snapshot).
    fn snapshot(&self) -> Result<String, Error>;

    /// The lines of the recording from step `from` on (0 is the header), as many as fit a page,
    /// and where the next page begins.
    fn recording_page(&mut self, from: u32) -> Result<(String, Option<u32>), Error>;

    /// Writes the recording of the game so far.
    fn write_recording(&mut self, out: &mut dyn Write) -> Result<(), Error> {
        let mut next = Some(0);
        while let Some(from) = next {
            let page = self.recording_page(from)?;
            out.write_all(page.0.as_bytes())?;
            next = page.1;
        }
        Ok(())
    }
}
