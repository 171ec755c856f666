//! Many games, stepped together on threads.

use std::thread;

use numpy::ndarray::Array;
use numpy::{Element, IntoPyArray, PyArray1, PyArray3, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{IntoPyObjectExt, intern};

use super::Events;
use super::arrays::{HEIGHT, HERO_COLUMNS, ITEM_COLUMNS, MONSTER_COLUMNS, NEAREST, WIDTH};
use super::episode::{Episode, SavedEpisode, Terms};
use super::picture::picture;
use super::single::ending;
use crate::error::{Result, bad_request};
use crate::game::Game;
use crate::{from_json, to_json};

type Dict<'py> = Bound<'py, PyDict>;
type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Stepped<'py> = (Dict<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Dict<'py>);

/// It begins with the games of `seeds`.
#[pyclass(module = "quaff._native")]
pub(crate) struct VectorEnvironment {
    terms: Terms,
    episodes: Vec<Episode>,
    threads: usize,
}

/// The arrays of every game, one game after another.
struct Batch {
    hero: Vec<i32>,
    inventory: Vec<i16>,
    map: Vec<u8>,
    monsters: Vec<i16>,
    objects: Vec<i16>,
}

impl Batch {
    fn of(episodes: &[Episode]) -> Self {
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
    fn into_dict(self, py: Python<'_>, games: usize, slots: usize) -> PyResult<Dict<'_>> {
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

fn shaped<'py, T: Element>(py: Python<'py>, values: Vec<T>, shape: &[usize]) -> Bound<'py, PyAny> {
    let array = Array::from_shape_vec(shape, values).expect("every game has arrays of one shape");
    array.into_pyarray(py).into_any()
}

impl VectorEnvironment {
    fn check_length(&self, what: &str, length: usize) -> Result<()> {
        let games = self.episodes.len();
        if length != games {
            return Err(bad_request(format_args!(
                "{what}: expected {games}, but there are {length}"
            )));
        }
        Ok(())
    }

    fn episode(&self, index: usize) -> Result<&Episode> {
        self.episodes
            .get(index)
            .ok_or_else(|| bad_request(format_args!("there is no game {index}")))
    }

    /// Does something to each game with its input, without the GIL, and observes them all.
    ///
    /// The threads last only for the call, so the environment survives a `fork` of its process.
    fn each<'py, T: Copy + Sync>(
        &mut self,
        py: Python<'py>,
        inputs: &[T],
        work: impl Fn(&mut Episode, &Terms, T) -> Result<()> + Sync,
    ) -> PyResult<Dict<'py>> {
        let Self { terms, episodes, threads } = self;
        let share = episodes.len().div_ceil(*threads);
        let run = |(episodes, inputs): (&mut [Episode], &[T])| {
            episodes
                .iter_mut()
                .zip(inputs)
                .try_for_each(|(episode, &input)| work(episode, terms, input))
        };
        let batch = py.detach(|| {
            thread::scope(|scope| {
                let mut shares = episodes.chunks_mut(share).zip(inputs.chunks(share));
                let own = shares.next();
                let others: Vec<_> = shares.map(|share| scope.spawn(move || run(share))).collect();
                own.map_or(Ok(()), run)?;
                others.into_iter().try_for_each(|other| {
                    other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
            })
            .map(|()| Batch::of(episodes))
        })?;
        batch.into_dict(py, episodes.len(), terms.slots)
    }

    fn column<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> T,
    ) -> Column<'py, T> {
        PyArray1::from_iter(py, self.episodes.iter().map(value))
    }

    fn objects<'py>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> PyResult<Py<PyAny>>,
    ) -> PyResult<Column<'py, Py<PyAny>>> {
        Ok(PyArray1::from_vec(py, self.episodes.iter().map(value).collect::<PyResult<_>>()?))
    }

    /// Each key has its twin with an underscore, which says for which games it is meant.
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        let info = PyDict::new(py);
        let events =
            self.objects(py, |episode| Ok(Events::of(py, episode.events())?.into_any()))?;
        info.set_item(intern!(py, "events"), events)?;
        info.set_item(intern!(py, "_events"), self.column(py, |_| true))?;
        info.set_item(intern!(py, "masked"), self.column(py, |episode| episode.report.masked))?;
        info.set_item(intern!(py, "_masked"), self.column(py, |_| true))?;
        if self.episodes.iter().any(Episode::is_done) {
            let outcomes =
                self.objects(py, |episode| ending(episode).map(|end| end.0).into_py_any(py))?;
            info.set_item(intern!(py, "outcome"), outcomes)?;
            info.set_item(intern!(py, "_outcome"), self.column(py, Episode::is_done))?;
            let causes =
                self.objects(py, |episode| ending(episode).map(|end| end.1).into_py_any(py))?;
            info.set_item(intern!(py, "cause"), causes)?;
            info.set_item(intern!(py, "_cause"), self.column(py, Episode::is_done))?;
        }
        Ok(info)
    }
}

#[pymethods]
impl VectorEnvironment {
    #[new]
    fn new(
        start: &str,
        slots: i64,
        rewards: &str,
        seeds: Vec<u64>,
        threads: usize,
    ) -> Result<Self> {
        if seeds.is_empty() || threads == 0 {
            return Err(bad_request("num_envs and num_threads must be at least 1"));
        }
        let terms = Terms::new(start, slots, rewards)?;
        let episodes =
            seeds.into_iter().map(|seed| Episode::new(&terms, seed)).collect::<Result<_>>()?;
        Ok(Self { terms, episodes, threads })
    }

    /// For each game, whether it is reset and its seed.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<(bool, Option<u64>)>,
    ) -> PyResult<(Dict<'py>, Dict<'py>)> {
        self.check_length("seeds", seeds.len())?;
        let observation =
            self.each(
                py,
                &seeds,
                |episode, terms, (is_reset, seed)| {
                    if is_reset { episode.reset(terms, seed) } else { Ok(()) }
                },
            )?;
        Ok((observation, self.info(py)?))
    }

    /// A game that ended at the last step is reset instead. A bad action changes no game.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Stepped<'py>> {
        let actions = actions.as_array();
        self.check_length("actions", actions.len())?;
        let checked = actions.iter().map(|&action| self.terms.check_action(action));
        let actions = checked.collect::<Result<Vec<_>>>()?;
        let observation = self.each(py, &actions, |episode, terms, action| {
            if episode.is_done() {
                return episode.reset(terms, None);
            }
            episode.step(terms, action);
            Ok(())
        })?;
        Ok((
            observation,
            self.column(py, |episode| episode.report.reward),
            self.column(py, |episode| episode.report.terminated),
            self.column(py, |episode| episode.report.truncated),
            self.info(py)?,
        ))
    }

    fn masks<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyAny> {
        let (table, episodes) = (&self.terms.table, &mut self.episodes);
        let shape = [episodes.len(), table.len()];
        let masks = py.detach(|| {
            let mut masks = vec![false; shape[0] * shape[1]];
            for (episode, mask) in episodes.iter_mut().zip(masks.chunks_mut(table.len())) {
                episode.list_legal_actions();
                table.fill_mask(episode.view(), mask);
            }
            masks
        });
        shaped(py, masks, &shape)
    }

    fn actions(&self) -> String {
        self.terms.table.to_json().to_string()
    }

    fn screen(&self, index: usize) -> Result<String> {
        Ok(self.episode(index)?.view().screen())
    }

    fn picture<'py>(&self, py: Python<'py>, index: usize) -> Result<Bound<'py, PyArray3<u8>>> {
        Ok(picture(self.episode(index)?.view()).into_pyarray(py))
    }

    fn game(&self, index: usize) -> Result<Game> {
        Ok(Game(self.episode(index)?.session.clone()))
    }

    fn save(&self) -> Result<String> {
        Ok(to_json(&self.episodes.iter().map(Episode::save).collect::<Result<Vec<_>>>()?))
    }

    fn load(&mut self, saved: &str) -> Result<()> {
        let saved: Vec<SavedEpisode> = from_json("pickle", saved)?;
        self.check_length("pickle", saved.len())?;
        self.episodes =
            saved.iter().map(|saved| Episode::load(&self.terms, saved)).collect::<Result<_>>()?;
        Ok(())
    }
}
