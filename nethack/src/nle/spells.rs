//! The spells that the hero knows.

use quaff_catalog::{Named, Spell};
use quaff_protocol::Spells;

use super::library::game;
use super::windows::quietly;

/// The game has room for so many. Each is a `struct spell` of 8 bytes.
pub(super) const SLOTS: usize = 45;

/// The type of the book of each spell, and whether it is still remembered.
pub(crate) fn learned() -> impl Iterator<Item = (i16, bool)> {
    let slots = (0..SLOTS).map(|slot| game().spl_book.plus(8 * slot));
    slots.map(|spell| (spell.get(0), spell.get::<i32>(4) > 0)).take_while(|spell| spell.0 != 0)
}

/// Each spell with its chance, as the game's own list has them. Showing that changes nothing.
pub(crate) fn chances() -> Spells {
    if learned().next().is_none() {
        return Spells::default();
    }
    let lines = quietly(|| _ = (game().dovspell)());
    let read = |line: &String| {
        // Such as "force bolt    1   attack   0%   100%".
        let (name, figures) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
        let failures = figures.split_once('%')?.0.rsplit(' ').next()?.parse().ok()?;
        let spell = Spell::parse(name).ok().filter(|_| !line.contains("(gone)"))?;
        Some((spell, 100_u8.saturating_sub(failures)))
    };
    lines.iter().filter_map(read).collect()
}
