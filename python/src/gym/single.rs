//! One game at a time.

use numpy::ndarray::aview2;
use numpy::{IntoPyArray, PyArray1, PyArray3, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use quaff_catalog::Named;

use super::Events;
use super::episode::{Episode, Report, SavedEpisode, Terms};
use super::picture::picture;
use crate::error::Result;
use crate::game::Game;
use crate::{from_json, to_json};

type Dict<'py> = Bound<'py, PyDict>;

/// It begins with the game of `seed`.
#[pyclass(module = "quaff._native")]
pub(crate) struct Environment {
    terms: Terms,
    episode: Episode,
}

impl Environment {
    /// The arrays are new, so the caller may keep them.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        let (arrays, observation) = (&self.episode.arrays, PyDict::new(py));
        observation.set_item(intern!(py, "hero"), PyArray1::from_slice(py, &arrays.hero))?;
        observation.set_item(intern!(py, "inventory"), aview2(&arrays.inventory).to_pyarray(py))?;
        observation.set_item(intern!(py, "map"), aview2(&arrays.map).to_pyarray(py))?;
        observation.set_item(intern!(py, "monsters"), aview2(&arrays.monsters).to_pyarray(py))?;
        observation.set_item(intern!(py, "objects"), aview2(&arrays.objects).to_pyarray(py))?;
        Ok(observation)
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        let (episode, info) = (&self.episode, PyDict::new(py));
        info.set_item(intern!(py, "events"), Events::of(py, episode.events())?)?;
        info.set_item(intern!(py, "masked"), episode.report.masked)?;
        if let Some((outcome, cause)) = ending(episode) {
            info.set_item(intern!(py, "outcome"), outcome)?;
            info.set_item(intern!(py, "cause"), cause)?;
        }
        Ok(info)
    }
}

/// How an episode ended, and why.
pub(super) fn ending(episode: &Episode) -> Option<(&'static str, &str)> {
    episode.is_done().then(|| match &episode.view().outcome {
        Some(outcome) => (outcome.ending.id(), outcome.cause.as_str()),
        None => ("truncated", "reached the limit of steps, with the masked ones"),
    })
}

#[pymethods]
impl Environment {
    #[new]
    fn new(start: &str, slots: i64, rewards: &str, seed: u64) -> Result<Self> {
        let terms = Terms::new(start, slots, rewards)?;
        Ok(Self { episode: Episode::new(&terms, seed)?, terms })
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
    ) -> PyResult<(Dict<'py>, Dict<'py>)> {
        self.episode.reset(&self.terms, seed)?;
        Ok((self.observation(py)?, self.info(py)?))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        action: i64,
    ) -> PyResult<(Dict<'py>, f64, bool, bool, Dict<'py>)> {
        self.episode.step(&self.terms, self.terms.check_action(action)?);
        let Report { reward, terminated, truncated, .. } = self.episode.report;
        Ok((self.observation(py)?, reward, terminated, truncated, self.info(py)?))
    }

    fn mask<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.terms.table.len()];
        self.episode.list_legal_actions();
        self.terms.table.fill_mask(self.episode.view(), &mut mask);
        mask.into_pyarray(py)
    }

    fn actions(&self) -> String {
        self.terms.table.to_json().to_string()
    }

    fn action_index(&self, action: &str) -> Result<Option<usize>> {
        Ok(self.terms.table.index(from_json("action", action)?, self.episode.view()))
    }

    fn screen(&self) -> String {
        self.episode.view().screen()
    }

    fn picture<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray3<u8>> {
        picture(self.episode.view()).into_pyarray(py)
    }

    fn game(&self) -> Game {
        Game(self.episode.session.clone())
    }

    fn save(&self) -> Result<String> {
        Ok(to_json(&self.episode.save()?))
    }

    fn load(&mut self, saved: &str) -> Result<()> {
        self.episode = Episode::load(&self.terms, &from_json::<SavedEpisode>("pickle", saved)?)?;
        Ok(())
    }
}
