//! One game at a time.

use numpy::{IntoPyArray, PyArray1, PyArray3};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::episode::{Episode, SavedEpisode, Settings, StepResult};
use super::events::EventCache;
use super::picture::picture;
use super::to_numpy::observation;
use crate::error::Result;
use crate::game::Game;
use crate::json::{from_json, to_json};
use crate::waiting::{awaiting, may_wait};

type Dict<'py> = Bound<'py, PyDict>;

/// The native part of `GameEnv`.
#[pyclass(module = "quaff._native")]
pub(crate) struct Environment {
    settings: Settings,
    episode: Episode,
    events: EventCache,
}

impl Environment {
    fn may_wait(&self) -> bool {
        may_wait(&self.episode.session)
    }

    fn info<'py>(&mut self, py: Python<'py>) -> PyResult<Dict<'py>> {
        let (episode, info) = (&self.episode, PyDict::new(py));
        info.set_item(intern!(py, "events"), self.events.list(py, episode.events())?)?;
        info.set_item(intern!(py, "masked"), episode.result.masked)?;
        if let Some((outcome, cause)) = episode.ending() {
            info.set_item(intern!(py, "outcome"), outcome)?;
            info.set_item(intern!(py, "cause"), cause)?;
        }
        Ok(info)
    }
}

#[pymethods]
impl Environment {
    /// It begins with the game of `seed`.
    #[new]
    fn new(
        py: Python<'_>,
        version: usize,
        start: &str,
        slots: i64,
        rewards: &str,
        seed: u64,
    ) -> Result<Self> {
        let settings = Settings::new(version, start, slots, rewards)?;
        Ok(Self {
            episode: py.detach(|| Episode::new(&settings, seed))?,
            settings,
            events: EventCache::default(),
        })
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
    ) -> PyResult<(Dict<'py>, Dict<'py>)> {
        let seed = seed.unwrap_or_else(|| self.episode.next_seed(None));
        self.episode = awaiting(py, self.may_wait(), || Episode::new(&self.settings, seed))?;
        Ok((observation(py, &self.episode.arrays)?, self.info(py)?))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        action: i64,
    ) -> PyResult<(Dict<'py>, f64, bool, bool, Dict<'py>)> {
        let action = self.settings.check_action(action)?;
        awaiting(py, self.may_wait(), || self.episode.step(&self.settings, action))?;
        let StepResult { reward, terminated, truncated, .. } = self.episode.result;
        Ok((observation(py, &self.episode.arrays)?, reward, terminated, truncated, self.info(py)?))
    }

    fn mask<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.settings.actions.len()];
        self.episode.fill_mask(&self.settings.actions, &mut mask);
        mask.into_pyarray(py)
    }

    fn actions(&self) -> String {
        self.settings.actions.to_json().to_string()
    }

    fn action_index(&self, action: &str) -> Result<Option<usize>> {
        Ok(self.settings.actions.index(from_json("action", action)?, self.episode.view()))
    }

    fn screen(&self) -> String {
        self.episode.view().screen()
    }

    fn picture<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray3<u8>> {
        picture(self.episode.view()).into_pyarray(py)
    }

    fn game(&self) -> Game {
        Game(self.episode.copy_of_session())
    }

    fn save(&self, py: Python<'_>) -> Result<String> {
        Ok(to_json(&awaiting(py, self.may_wait(), || self.episode.save())?))
    }

    fn load(&mut self, py: Python<'_>, saved: &str) -> Result<()> {
        let saved: SavedEpisode = from_json("pickle", saved)?;
        self.episode = py.detach(|| Episode::load(&self.settings, &saved))?;
        Ok(())
    }
}
