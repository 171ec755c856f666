//! Potions: drunk, broken on someone, breathed, or dipped into (TAB-01, POT, ALC, DIP).

mod alchemy;
mod dipping;
mod healing;
mod occupants;
mod paralysis;
mod quaff;
mod splash;
mod vapors;

/// Whether an effect gives away what the potion was (IDN-02).
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(crate) enum Telling {
    Yes,
    No,
}

impl From<bool> for Telling {
    fn from(telling: bool) -> Self {
        if telling { Self::Yes } else { Self::No }
    }
}

/// The power of a potion in a resistance roll (CMB-14).
const POTION_POWER: i32 = 6;
