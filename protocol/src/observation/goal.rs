//! What wins a game.

tagged! {
    /// What the hero has to do to win the game.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Goal {
        /// Be alive when this many turns have passed.
        Survive {
            /// The number of turns.
            turns: u32,
        },
        /// Leave no hostile monster on any level visited.
        KillAll,
        /// Arrive on a level that lies this deep.
        ReachDepth {
            /// The depth to reach.
            depth: u8,
        },
        /// Raise the hero's own maximum HP this high.
        MaxHp {
            /// The maximum HP to reach.
            at_least: u32,
        },
        /// Pick up the Amulet of Yendor.
        Amulet,
    }
}
