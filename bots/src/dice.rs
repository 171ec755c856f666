//! Random numbers for bots.

/// A bot's own dice (SplitMix64), so that its games repeat on any machine.
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Dice for one step of one game. They do not depend on when the bot took the game over.
    pub(crate) fn for_step(session: &dyn crate::Session) -> Self {
        Self::new(Self(u64::from(session.bot_seed()) << 32 | u64::from(session.step())).word())
    }

    pub(crate) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 to `limit` − 1.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        (((self.word() >> 32) * limit as u64) >> 32) as usize
    }
}
