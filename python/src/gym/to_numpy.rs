//! Observations as NumPy arrays, for one game or for many.

use numpy::ndarray::{Array, aview2};
use numpy::{Element, IntoPyArray, PyArray1, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{Arrays, HEIGHT, HERO_COLUMNS, ITEM_COLUMNS, MONSTER_COLUMNS, NEAREST, WIDTH};
use super::episode::Episode;

/// The observation of one game. The arrays are new, so the caller may keep them.
pub(super) fn observation<'py>(py: Python<'py>, arrays: &Arrays) -> PyResult<Bound<'py, PyDict>> {
    let observation = PyDict::new(py);
    observation.set_item(intern!(py, "hero"), PyArray1::from_slice(py, &arrays.hero))?;
    observation.set_item(intern!(py, "inventory"), aview2(&arrays.inventory).to_pyarray(py))?;
    observation.set_item(intern!(py, "map"), aview2(&arrays.map).to_pyarray(py))?;
    observation.set_item(intern!(py, "monsters"), aview2(&arrays.monsters).to_pyarray(py))?;
    observation.set_item(intern!(py, "objects"), aview2(&arrays.objects).to_pyarray(py))?;
    Ok(observation)
}

/// The arrays of every game, one game after another.
pub(super) struct Batch {
    hero: Vec<i32>,
    inventory: Vec<i16>,
    map: Vec<u8>,
    monsters: Vec<i16>,
    objects: Vec<i16>,
}

impl Batch {
    pub(super) fn of(episodes: &[Episode]) -> Self {
        fn join<T: Copy>(episodes: &[Episode], part: fn(&Episode) -> &[T]) -> Vec<T> {
            let mut all =
                Vec::with_capacity(episodes.iter().map(|episode| part(episode).len()).sum());
            episodes.iter().for_each(|episode| all.extend_from_slice(part(episode)));
            all
        }
        Self {
            hero: join(episodes, |episode| &episode.arrays.hero),
            inventory: join(episodes, |episode| episode.arrays.inventory.as_flattened()),
            map: join(episodes, |episode| episode.arrays.map.as_flattened()),
            monsters: join(episodes, |episode| episode.arrays.monsters.as_flattened()),
            objects: join(episodes, |episode| episode.arrays.objects.as_flattened()),
        }
    }

    /// NumPy takes over the memory, so the caller may keep the arrays.
    pub(super) fn into_dict(
        self,
        py: Python<'_>,
        games: usize,
        slots: usize,
    ) -> PyResult<Bound<'_, PyDict>> {
        let observation = PyDict::new(py);
        let Self { hero, inventory, map, monsters, objects } = self;
        observation.set_item(intern!(py, "hero"), shaped(py, hero, &[games, HERO_COLUMNS]))?;
        let inventory = shaped(py, inventory, &[games, slots, ITEM_COLUMNS]);
        observation.set_item(intern!(py, "inventory"), inventory)?;
        observation.set_item(intern!(py, "map"), shaped(py, map, &[games, HEIGHT, WIDTH]))?;
        let monsters = shaped(py, monsters, &[games, NEAREST, MONSTER_COLUMNS]);
        observation.set_item(intern!(py, "monsters"), monsters)?;
        let objects = shaped(py, objects, &[games, NEAREST, ITEM_COLUMNS]);
        observation.set_item(intern!(py, "objects"), objects)?;
        Ok(observation)
    }
}

pub(super) fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> Bound<'py, PyAny> {
    let array = Array::from_shape_vec(shape, values).expect("every game has arrays of one shape");
    array.into_pyarray(py).into_any()
}
