//! Changes the game directly, to stage a scenario. All of it must happen within [`staging`].

pub(crate) mod hero;
pub(crate) mod level;
pub(crate) mod monsters;
pub(crate) mod objects;

use quaff_catalog::MonsterKind;

use super::address::Bits;
use super::kinds::species_number;
use super::library::game;
use super::turns::REGENERATES;
use super::windows::quietly;

/// Does the work without a message or a question, and then draws the level anew.
pub(crate) fn staging<T>(work: impl FnOnce() -> Result<(), T>) -> Result<(), T> {
    let mut result = Ok(());
    quietly(|| {
        result = work();
        (game().newuhs)(0);
        (game().encumber_msg)();
        (game().vision_reset)();
        (game().docrt)();
    });
    result
}

pub(crate) fn stop_regeneration() {
    REGENERATES.set(false);
}

/// Nothing of this species is created by chance from now on.
pub(crate) fn make_extinct(kind: MonsterKind) {
    const EXTINCT: Bits = Bits(2, 0, 1);
    game().mvitals.plus(3 * species_number(kind)).set_bits(EXTINCT, true);
}
