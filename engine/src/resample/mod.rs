//! A game that the hero could not tell from this one.

use crate::Game;
use crate::rng::{Purpose, Stream};

impl Game {
    /// A game with the same observation, in which future dice and unmade levels come from `seed`.
    pub fn resample(&self, seed: u64) -> Self {
        let mut child = Self { seed, rng: Stream::new(seed, Purpose::Play), ..self.clone() };
        child.scenario = child.setting.clone();
        child.knowledge.hallucination = Stream::new(seed, Purpose::Hallucination);
        child
    }
}
