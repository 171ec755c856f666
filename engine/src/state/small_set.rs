//! A set in one machine word, for what a step reads and a fork copies.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

use quaff_catalog::{Named, Set};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A [`Set`] of an enum with fewer than 64 values; any other fails to compile.
///
/// A `Set` has room for the catalogue's longest table, and so fills most of a cache line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SmallSet<T> {
    bits: u64,
    of: PhantomData<T>,
}

impl<T: Named> SmallSet<T> {
    pub(crate) const EMPTY: Self = Self::from_bits(0);

    #[inline]
    const fn from_bits(bits: u64) -> Self {
        const { assert!(T::IN_ANY_GAME.len() < 64) };
        Self { bits, of: PhantomData }
    }

    #[inline]
    pub(crate) fn contains(self, member: T) -> bool {
        self.bits >> member.index() & 1 == 1
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.bits == 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, member: T) {
        self.insert_if(member, true);
    }

    #[inline]
    pub(crate) fn insert_if(&mut self, member: T, wanted: bool) {
        self.bits |= u64::from(wanted) << member.index();
    }

    #[inline]
    pub(crate) fn remove(&mut self, member: T) {
        self.bits &= !(1 << member.index());
    }

    /// The members, in the order of the enum.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = T> + Clone {
        std::iter::from_fn(move || {
            let member = T::IN_ANY_GAME.get(self.bits.trailing_zeros() as usize)?;
            self.bits &= self.bits - 1;
            Some(*member)
        })
    }
}

impl<T: Named> Default for SmallSet<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Named> From<SmallSet<T>> for Set<T> {
    #[inline]
    fn from(set: SmallSet<T>) -> Self {
        Self::from_bits(set.bits)
    }
}

impl<T: Named> From<Set<T>> for SmallSet<T> {
    #[inline]
    fn from(set: Set<T>) -> Self {
        set.iter().collect()
    }
}

impl<T: Named> BitOr for SmallSet<T> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::from_bits(self.bits | other.bits)
    }
}

impl<T: Named> BitAnd for SmallSet<T> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.bits & other.bits)
    }
}

impl<T: Named> Sub for SmallSet<T> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_bits(self.bits & !other.bits)
    }
}

impl<T: Named> FromIterator<T> for SmallSet<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self::from_bits(members.into_iter().fold(0, |bits, member| bits | 1 << member.index()))
    }
}

impl<T: Named> fmt::Debug for SmallSet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Set::from(*self).fmt(f)
    }
}

impl<T: Named> Serialize for SmallSet<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Set::from(*self).serialize(out)
    }
}

impl<'de, T: Named> Deserialize<'de> for SmallSet<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Set::deserialize(input).map(Self::from)
    }
}
