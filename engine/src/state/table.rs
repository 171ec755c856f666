use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use quaff_catalog::Named;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::is_default;

/// A value for each value of the enum `K`, in a flat array. Name the type with [`table!`].
#[derive(Clone, Copy)]
pub(crate) struct Table<K, V, const N: usize>([V; N], PhantomData<K>);

/// The type of a [`Table`]: `table!(ItemKind => bool)`.
macro_rules! table {
    ($key:ty => $value:ty) => {
        $crate::state::Table<$key, $value, { <$key as quaff_catalog::Named>::ALL.len() }>
    };
}
pub(crate) use table;

impl<K, V: Copy + Default, const N: usize> Default for Table<K, V, N> {
    fn default() -> Self {
        Self([V::default(); N], PhantomData)
    }
}

impl<K: Named, V, const N: usize> Index<K> for Table<K, V, N> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        &self.0[key.index()]
    }
}

impl<K: Named, V, const N: usize> IndexMut<K> for Table<K, V, N> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.0[key.index()]
    }
}

/// By name and without the defaults, so that new rows in the catalogue do not disturb it.
impl<K: Named, V: Serialize + Default + PartialEq, const N: usize> Serialize for Table<K, V, N> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let entries = K::ALL.iter().map(|key| key.id()).zip(&self.0);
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
