//! A set of named values, as bits.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Named;

/// Enough for the catalogue's longest table, however long that grows.
const WORDS: usize = include!(concat!(env!("OUT_DIR"), "/most_rows.rs")) / 64 + 1;

/// A set of values of one [`Named`] enum, written as a list of their names.
///
/// It has room for every row of the catalogue's longest table, and never allocates. For an enum of
/// up to 64 values, as most are, most operations read only the first word.
// Equality is derived, as only then can a constant set be a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<T> {
    words: [u64; WORDS],
    of: PhantomData<T>,
}

/// A constant [`Set`]: `set![Trait: Fast, Stealth]`.
#[macro_export]
macro_rules! set {
    ($of:ty: $($member:ident),*) => {
        const { $crate::Set::<$of>::from_indexes(&[$(<$of>::$member as usize),*]) }
    };
}

impl<T: Named> Set<T> {
    /// The set with no member.
    pub const EMPTY: Self = Self::from_bits(0);

    /// How many of the words can have a bit set, counting that of an `Unknown`.
    const USED: usize = T::IN_ANY_GAME.len() / 64 + 1;

    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_bits(first_word: u64) -> Self {
        const { assert!(Self::USED <= WORDS) };
        let mut words = [0; WORDS];
        words[0] = first_word;
        Self { words, of: PhantomData }
    }

    #[doc(hidden)]
    pub const fn from_indexes(mut indexes: &[usize]) -> Self {
        let mut set = Self::EMPTY;
        while let [index, rest @ ..] = indexes {
            set.words[*index / 64] |= 1 << (*index % 64);
            indexes = rest;
        }
        set
    }

    /// The word that holds a member's bit, and that bit.
    #[inline(always)]
    fn place_of(member: T) -> (usize, u64) {
        let word = if Self::USED == 1 { 0 } else { member.index() / 64 };
        (word, 1 << (member.index() % 64))
    }

    /// Whether this value is a member.
    #[inline(always)]
    pub fn contains(self, member: T) -> bool {
        let (word, bit) = Self::place_of(member);
        self.words[word] & bit != 0
    }

    /// Whether it has no member.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.words[..Self::USED].iter().all(|&word| word == 0)
    }

    /// Adds a member.
    #[inline(always)]
    pub fn insert(&mut self, member: T) {
        self.insert_if(member, true);
    }

    /// Adds a member if it is `wanted`, and otherwise changes nothing.
    #[inline(always)]
    pub fn insert_if(&mut self, member: T, wanted: bool) {
        let (word, bit) = Self::place_of(member);
        self.words[word] |= bit * u64::from(wanted);
    }

    /// Takes a member out, if it is there.
    #[inline(always)]
    pub fn remove(&mut self, member: T) {
        let (word, bit) = Self::place_of(member);
        self.words[word] &= !bit;
    }

    /// The members, in the order of the enum.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = T> + Clone {
        std::iter::from_fn(move || {
            let is_left = |&word: &usize| self.words[word] != 0;
            let word =
                if Self::USED == 1 { Some(0).filter(is_left) } else { (0..WORDS).find(is_left) }?;
            let index = 64 * word + self.words[word].trailing_zeros() as usize;
            self.words[word] &= self.words[word] - 1;
            T::IN_ANY_GAME.get(index).copied()
        })
    }

    #[inline(always)]
    fn combined(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        if Self::USED == 1 {
            return Self::from_bits(operation(self.words[0], other.words[0]));
        }
        for (ours, theirs) in self.words.iter_mut().zip(other.words) {
            *ours = operation(*ours, theirs);
        }
        self
    }
}

impl<T: Named> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Named> BitOr for Set<T> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combined(other, |ours, theirs| ours | theirs)
    }
}

impl<T: Named> BitAnd for Set<T> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combined(other, |ours, theirs| ours & theirs)
    }
}

impl<T: Named> Sub for Set<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combined(other, |ours, theirs| ours & !theirs)
    }
}

impl<T: Named> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<T: Named> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(T::id)).finish()
    }
}

impl<T: Named> Serialize for Set<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter().map(T::id))
    }
}

/// Names from a later release are skipped, so that an old client keeps working.
impl<'de, T: Named> Deserialize<'de> for Set<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Vec::<String>::deserialize(input)?.iter().filter_map(|id| T::from_id(id)).collect())
    }
}

impl<T: JsonSchema> JsonSchema for Set<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<T>::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use crate::{ItemKind, Named, Set};

    #[test]
    fn a_set_holds_any_rows_of_the_longest_table() {
        let kinds = ItemKind::IN_ANY_GAME.iter().copied();
        let all: Set<ItemKind> = kinds.clone().collect();
        let thirds: Set<ItemKind> = kinds.clone().step_by(3).collect();
        assert!(all.iter().eq(kinds.clone()));
        assert!(kinds.clone().all(|kind| thirds.contains(kind) == (kind.index() % 3 == 0)));
        assert_eq!(all & thirds, thirds);
        assert_eq!((all - thirds) | thirds, all);

        let (last, mut fewer) = (kinds.clone().next_back().unwrap(), all);
        fewer.remove(last);
        assert_ne!(fewer, all);
        assert!((all - fewer).iter().eq([last]));
        assert!(!(all - fewer).is_empty());
    }
}
