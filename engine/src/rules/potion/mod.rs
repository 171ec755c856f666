//! Potions: drunk, broken on someone, breathed, or dipped into.

mod alchemy;
mod dipping;
mod healing;
mod occupants;
mod paralysis;
mod quaff;
mod splash;
mod vapors;

/// Whether an effect gives away what the potion was.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(crate) enum Identifies {
    Yes,
    No,
}

impl From<bool> for Identifies {
    fn from(identifies: bool) -> Self {
        if identifies { Self::Yes } else { Self::No }
    }
}

/// A potion's strength when a monster rolls to resist it.
const POTION_POWER: i32 = 6;
