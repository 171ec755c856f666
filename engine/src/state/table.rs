//! A table with one value for each kind of something.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use quaff_catalog::Named;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::is_default;

/// A value for each value of the enum `K`. Name the type with [`table!`].
///
/// Only the small game's `N` keys have room from the start, so that the rest of the catalogue adds
/// nothing to the cost of copying one of its games.
#[derive(Clone)]
pub(crate) struct Table<K, V, const N: usize> {
    first: [V; N],
    /// The values of the later keys, once one of them has been written.
    rest: Option<Box<[V]>>,
    /// The value of the later keys until then.
    default: V,
    keys: PhantomData<K>,
}

/// The type of a [`Table`]: `table!(ItemKind => bool)`.
macro_rules! table {
    ($key:ty => $value:ty) => {
        $crate::state::Table<$key, $value, { <$key as quaff_catalog::Named>::ALL.len() }>
    };
}
pub(crate) use table;

impl<K, V: Copy + Default, const N: usize> Default for Table<K, V, N> {
    fn default() -> Self {
        Self { first: [V::default(); N], rest: None, default: V::default(), keys: PhantomData }
    }
}

impl<K: Named, V, const N: usize> Index<K> for Table<K, V, N> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        match key.index().checked_sub(N) {
            None => &self.first[key.index()],
            Some(later) => self.rest.as_ref().map_or(&self.default, |rest| &rest[later]),
        }
    }
}

impl<K: Named, V: Copy, const N: usize> IndexMut<K> for Table<K, V, N> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        let Some(later) = key.index().checked_sub(N) else { return &mut self.first[key.index()] };
        let blank = || vec![self.default; K::IN_ANY_GAME.len() - N].into();
        &mut self.rest.get_or_insert_with(blank)[later]
    }
}

/// By name and without the defaults, so that new rows in the catalogue do not disturb it.
impl<K: Named, V: Serialize + Default + PartialEq, const N: usize> Serialize for Table<K, V, N> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let entries = K::IN_ANY_GAME
            .iter()
            .map(|key| key.id())
            .zip(self.first.iter().chain(self.rest.iter().flatten()));
        out.collect_map(entries.filter(|(_, value)| !is_default(*value)))
    }
}

impl<'de, K, V, const N: usize> Deserialize<'de> for Table<K, V, N>
where
    K: Named + Ord + Deserialize<'de>,
    V: Copy + Default + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        BTreeMap::<K, V>::deserialize(input)?
            .into_iter()
            .for_each(|(key, value)| table[key] = value);
        Ok(table)
    }
}
