//! A set of named values in one machine word.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Named;

/// A set of up to 64 possible values, written as a list of their names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<T> {
    bits: u64,
    of: PhantomData<T>,
}

/// A constant [`Set`]: `set![Trait: Fast, Stealth]`.
#[macro_export]
macro_rules! set {
    ($of:ty: $($member:ident),*) => {
        $crate::Set::<$of>::from_bits(0 $(| 1 << <$of>::$member as u32)*)
    };
}

impl<T: Named> Set<T> {
    pub const EMPTY: Self = Self::from_bits(0);

    #[doc(hidden)]
    pub const fn from_bits(bits: u64) -> Self {
        const { assert!(T::ALL.len() <= 64) };
        Self { bits, of: PhantomData }
    }

    pub fn contains(self, member: T) -> bool {
        self.bits >> member.index() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub fn insert(&mut self, member: T) {
        self.insert_if(member, true);
    }

    pub fn insert_if(&mut self, member: T, wanted: bool) {
        self.bits |= u64::from(wanted) << member.index();
    }

    pub fn remove(&mut self, member: T) {
        self.bits &= !(1 << member.index());
    }

    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        let mut rest = self.bits;
        std::iter::from_fn(move || {
            let member = T::ALL.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(*member)
        })
    }
}

impl<T: Named> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Named> BitOr for Set<T> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_bits(self.bits | other.bits)
    }
}

impl<T: Named> BitAnd for Set<T> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.bits & other.bits)
    }
}

impl<T: Named> Sub for Set<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_bits(self.bits & !other.bits)
    }
}

impl<T: Named> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self::from_bits(members.into_iter().fold(0, |bits, member| bits | 1 << member.index()))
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
