//! Reading and writing the game's memory.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::NonNull;

/// A variable or a struct of the game.
///
/// Its methods are not marked unsafe, but trust their offsets. So it stays within `nle`, whose
/// offsets are checked against the library when that is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Address(NonNull<u8>);

// SAFETY: a worker has only one thread. These let an address be kept in a static.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

/// A bit field: its byte, its lowest bit there, and its width.
#[derive(Clone, Copy)]
pub(super) struct Bits(pub(super) usize, pub(super) u8, pub(super) u8);

impl Address {
    pub(super) fn of(pointer: *const c_void) -> Option<Self> {
        NonNull::new(pointer.cast_mut().cast()).map(Self)
    }

    pub(super) fn number(self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline]
    pub(super) fn plus(self, bytes: usize) -> Self {
        // SAFETY: the offset lies within the same variable.
        Self(unsafe { self.0.add(bytes) })
    }

    #[inline]
    pub(super) fn get<T: Copy>(self, offset: usize) -> T {
        // SAFETY: the game keeps a `T` there.
        unsafe { self.plus(offset).0.cast().read_unaligned() }
    }

    #[inline]
    pub(super) fn set<T: Copy>(self, offset: usize, value: T) {
        // SAFETY: the game keeps a `T` there, and no reference to it is held.
        unsafe { self.plus(offset).0.cast().write_unaligned(value) }
    }

    /// What the pointer at this offset points to.
    #[inline]
    pub(super) fn follow(self, offset: usize) -> Option<Self> {
        self.get(offset)
    }

    /// A linked list, from the pointer at `head`. Each entry has the next one's at `link`.
    pub(super) fn list(self, head: usize, link: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(self.follow(head), move |entry| entry.follow(link))
    }

    #[inline]
    pub(super) fn bits(self, Bits(byte, lowest, width): Bits) -> u8 {
        self.get::<u8>(byte) >> lowest & ((1 << width) - 1)
    }

    #[inline]
    pub(super) fn has(self, flag: Bits) -> bool {
        self.bits(flag) != 0
    }

    pub(super) fn set_bits(self, Bits(byte, lowest, width): Bits, value: impl Into<u8>) {
        let mask = ((1 << width) - 1) << lowest;
        self.set(byte, self.get::<u8>(byte) & !mask | value.into() << lowest & mask);
    }

    /// The C string that begins here.
    pub(super) fn text(self) -> String {
        // SAFETY: the game's strings end with a zero.
        unsafe { CStr::from_ptr(self.0.as_ptr().cast::<c_char>()) }.to_string_lossy().into_owned()
    }
}
