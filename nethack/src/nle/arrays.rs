//! NLE's own observation: the struct that it fills at each key, and the arrays in that.

use std::ffi::c_int;
use std::ptr::null_mut;

use super::glyph::OBJECTS;
use super::kinds::OBJECT_TYPES;
use super::object::{self, first_lookalike};

const SQUARES: usize = 21 * 79;
const SLOTS: usize = 55;
const SCREEN: usize = 24 * 80;

/// In the order of `nle_obs`, each with its size in bytes. Those of size 0 are never asked for:
/// `internal` holds hidden facts, and `screen_descriptions` moves the dice.
const ARRAYS: [(&str, usize); 17] = [
    ("glyphs", 2 * SQUARES),
    ("chars", SQUARES),
    ("colors", SQUARES),
    ("specials", SQUARES),
    ("blstats", 8 * 27),
    ("message", 256),
    ("program_state", 0),
    ("internal", 0),
    ("inv_glyphs", 2 * SLOTS),
    ("inv_strs", 80 * SLOTS),
    ("inv_letters", SLOTS),
    ("inv_oclasses", SLOTS),
    ("screen_descriptions", 0),
    ("tty_chars", SCREEN),
    ("tty_colors", SCREEN),
    ("tty_cursor", 2),
    ("misc", 4 * 3),
];

/// `nle_obs`.
#[repr(C)]
pub(super) struct Exchange {
    pub(super) key: c_int,
    pub(super) is_done: c_int,
    is_in_game: u8,
    pub(super) how_done: c_int,
    arrays: [*mut u64; ARRAYS.len()],
}

impl Exchange {
    /// NLE keeps its address for as long as the process lives. Without arrays, it does less work.
    pub(super) fn allocate(has_arrays: bool) -> *mut Self {
        let arrays = ARRAYS.map(|(_, bytes)| match bytes {
            1.. if has_arrays => vec![0_u64; bytes.div_ceil(8)].leak().as_mut_ptr(),
            _ => null_mut(),
        });
        Box::into_raw(Box::new(Self { key: 0, is_done: 0, is_in_game: 0, how_done: 0, arrays }))
    }

    /// Each array under its name, as NLE filled it.
    pub(super) fn arrays(&self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        let given = ARRAYS.into_iter().zip(self.arrays).filter(|(_, start)| !start.is_null());
        given.map(|((name, bytes), start)| {
            // SAFETY: `allocate` made it that long, and the game is not running.
            (name, unsafe { std::slice::from_raw_parts(start.cast::<u8>(), bytes) }.to_vec())
        })
    }

    /// As [`Exchange::arrays`], but objects that look the same have the same glyph. Only one that
    /// the hero carries and has identified keeps its own.
    pub(super) fn masked_arrays(&self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        // After the end the game's lists are freed, and all is known anyway.
        let carried = (self.is_done == 0).then(object::carried).into_iter().flatten();
        let known: Vec<_> = carried.map(|(it, _)| it.is_seen && it.is_kind_discovered()).collect();
        self.arrays().map(move |(name, mut bytes)| {
            let glyphs = bytes.as_chunks_mut().0.iter_mut().filter(|_| name.ends_with("glyphs"));
            for (place, glyph) in glyphs.enumerate() {
                let number = usize::from(u16::from_le_bytes(*glyph)).wrapping_sub(OBJECTS);
                let is_known = name == "inv_glyphs" && known.get(place) == Some(&true);
                if number < OBJECT_TYPES && !is_known {
                    *glyph = ((OBJECTS + first_lookalike(number)) as u16).to_le_bytes();
                }
            }
            (name, bytes)
        })
    }
}
