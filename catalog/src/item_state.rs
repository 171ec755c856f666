//! What can differ between two items of one kind.

named! {
    /// Whether an item is blessed, cursed or neither.
    pub enum Beatitude as "beatitude" {
        /// It usually works better.
        Blessed "blessed",
        /// It is neither blessed nor cursed.
        Uncursed "uncursed",
        /// It usually works worse, and cannot be taken off once worn.
        Cursed "cursed",
    }
}

impl Beatitude {
    /// Picks from three values listed as blessed, uncursed, cursed.
    pub fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

named! {
    /// What sort of tin one is.
    #[non_exhaustive]
    pub enum Tin as "sort of tin" {
        /// Meat that was tinned with a tinning kit.
        Homemade "homemade",
        /// Meat that was found in its tin.
        Preserved "preserved",
        /// Spinach, which raises strength.
        Spinach "spinach",
    }
}
