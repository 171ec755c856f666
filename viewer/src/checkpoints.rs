//! A game at the start of each block of its steps, kept so that any block can soon be played again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use quaff_session::AnyGame;

/// Of an engine that limits its games, so many are kept awake, evenly spread. Each is a process.
const MOST_AWAKE: usize = 6;

#[derive(Default)]
pub(crate) struct Checkpoints {
    /// One for each block. They are cheap to keep, and may be slow to go on with.
    dormant: Vec<AnyGame>,
    /// One for every `1 << halvings` blocks. They go on at once.
    awake: Vec<AnyGame>,
    halvings: u32,
    /// The game after the block that was played last, with the index of the next.
    latest: Mutex<Option<(usize, AnyGame)>>,
}

impl Checkpoints {
    /// Adds the game at the start of the next block.
    pub(crate) fn push(&mut self, game: &AnyGame) {
        if self.dormant.len().is_multiple_of(1 << self.halvings) {
            self.awake.push(game.clone());
        }
        if self.awake.len() > MOST_AWAKE && game.engine().most_games().is_some() {
            self.awake = std::mem::take(&mut self.awake).into_iter().step_by(2).collect();
            self.halvings += 1;
        }
        self.dormant.push(game.dormant());
    }

    /// The nearest game that is awake and not past the start of a block, with its own block.
    pub(crate) fn awake_before(&self, block: usize) -> Option<(usize, AnyGame)> {
        let index = block >> self.halvings;
        let spread = (index << self.halvings, self.awake.get(index)?.clone());
        let latest = self.latest().clone().filter(|(own, _)| (spread.0..=block).contains(own));
        Some(latest.unwrap_or(spread))
    }

    /// The game at the start of a block. It needs no process that may have been ended since.
    pub(crate) fn dormant_at(&self, block: usize) -> Option<AnyGame> {
        self.dormant.get(block).cloned()
    }

    /// Keeps a game that has just come to the start of a block, since that one is often next.
    pub(crate) fn remember(&self, block: usize, game: AnyGame) {
        *self.latest() = Some((block, game));
    }

    fn latest(&self) -> MutexGuard<'_, Option<(usize, AnyGame)>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
