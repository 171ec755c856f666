//! Observations as NumPy arrays, for one game or for many.

use numpy::ndarray::{ArrayView2, aview2};
use numpy::{PyArray1, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::Arrays;
use super::columns::{HEIGHT, MONSTER, NEAREST, WIDTH, Widths};
use super::episode::{Episode, Settings};
use super::pool::Pool;

/// The observation of one game. The arrays are new, so the caller may keep them.
pub(super) fn observation<'py>(py: Python<'py>, arrays: &Arrays) -> PyResult<Bound<'py, PyDict>> {
    let (observation, widths) = (PyDict::new(py), arrays.widths);
    let table = |cells: &[i16], width: usize| {
        let rows = ArrayView2::from_shape((cells.len() / width, width), cells);
        rows.expect("a table has whole rows").to_pyarray(py)
    };
    observation.set_item(intern!(py, "hero"), PyArray1::from_slice(py, &arrays.hero))?;
    observation.set_item(intern!(py, "inventory"), table(&arrays.inventory, widths.item))?;
    observation.set_item(intern!(py, "map"), aview2(&arrays.map).to_pyarray(py))?;
    observation.set_item(intern!(py, "monsters"), table(&arrays.monsters, MONSTER.len()))?;
    observation.set_item(intern!(py, "objects"), table(&arrays.objects, widths.item))?;
    if widths.presence > 0 {
        observation
            .set_item(intern!(py, "presences"), table(&arrays.presences, widths.presence))?;
    }
    Ok(observation)
}

/// Makes the arrays of many games, one game after another.
#[derive(Default)]
pub(super) struct Batcher {
    hero: Pool<i32>,
    inventory: Pool<i16>,
    map: Pool<u8>,
    monsters: Pool<i16>,
    objects: Pool<i16>,
    presences: Pool<i16>,
}

impl Batcher {
    /// The caller may keep the arrays.
    pub(super) fn observation<'py>(
        &mut self,
        py: Python<'py>,
        settings: &Settings,
        episodes: &[Episode],
    ) -> PyResult<Bound<'py, PyDict>> {
        let (games, widths) = (episodes.len(), Widths::of(settings.codes));
        let (observation, all) = (PyDict::new(py), || episodes.iter().map(|it| &it.arrays));
        let hero = self.hero.join(py, &[games, widths.hero], all().map(|it| &it.hero[..]))?;
        observation.set_item(intern!(py, "hero"), hero)?;
        let (shape, parts) =
            ([games, settings.slots, widths.item], all().map(|it| &it.inventory[..]));
        observation.set_item(intern!(py, "inventory"), self.inventory.join(py, &shape, parts)?)?;
        let (shape, parts) = ([games, HEIGHT, WIDTH], all().map(|it| it.map.as_flattened()));
        observation.set_item(intern!(py, "map"), self.map.join(py, &shape, parts)?)?;
        let (shape, parts) = ([games, NEAREST, MONSTER.len()], all().map(|it| &it.monsters[..]));
        observation.set_item(intern!(py, "monsters"), self.monsters.join(py, &shape, parts)?)?;
        let (shape, parts) = ([games, NEAREST, widths.item], all().map(|it| &it.objects[..]));
        observation.set_item(intern!(py, "objects"), self.objects.join(py, &shape, parts)?)?;
        if widths.presence > 0 {
            let (shape, parts) =
                ([games, NEAREST, widths.presence], all().map(|it| &it.presences[..]));
            observation
                .set_item(intern!(py, "presences"), self.presences.join(py, &shape, parts)?)?;
        }
        Ok(observation)
    }
}
