//! Many games, stepped together on threads.

use std::thread;

use numpy::{Element, IntoPyArray, PyArray1, PyArray3, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{IntoPyObjectExt, intern};

use super::episode::{Episode, SavedEpisode, Settings};
use super::events::EventCache;
use super::picture::picture;
use super::pool::Pool;
use super::to_numpy::{Batcher, observation};
use crate::error::{Result, bad_request};
use crate::game::Game;
use crate::json::{from_json, to_json};

type Dict<'py> = Bound<'py, PyDict>;
type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Stepped<'py> = (Dict<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Dict<'py>);

/// When a game that has ended is reset. These are Gymnasium's `AutoresetMode`s.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
enum Autoreset {
    NextStep,
    SameStep,
    Disabled,
}

/// The native part of `GameVectorEnv`.
#[pyclass(module = "quaff._native")]
pub(crate) struct VectorEnvironment {
    settings: Settings,
    episodes: Vec<Episode>,
    events: EventCache,
    batcher: Batcher,
    masks: Pool<bool>,
    threads: usize,
    autoreset: Autoreset,
    /// Whether the seed of a game's next episode also depends on the game's index.
    independent_seeds: bool,
}

/// What to do to one of the games.
#[derive(Clone, Copy)]
enum Task {
    Nothing,
    Step { action: usize },
    Reset { seed: u64 },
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

    /// Resets a game, with the seed that follows its last one unless another is given.
    fn reset_task(&self, index: usize, seed: Option<u64>) -> Task {
        let stream = self.independent_seeds.then_some(index);
        Task::Reset { seed: seed.unwrap_or_else(|| self.episodes[index].next_seed(stream)) }
    }

    /// Does each game's task, without the GIL.
    ///
    /// The threads last only for the call, so the environment survives a `fork` of its process.
    fn run(&mut self, py: Python<'_>, tasks: &[Task]) -> Result<()> {
        let Self { settings, episodes, threads, .. } = self;
        let share = episodes.len().div_ceil(*threads);
        let run = |(episodes, tasks): (&mut [Episode], &[Task])| {
            for (episode, &task) in episodes.iter_mut().zip(tasks) {
                match task {
                    Task::Nothing => {}
                    Task::Step { action } => episode.step(settings, action)?,
                    Task::Reset { seed } => *episode = Episode::new(settings, seed)?,
                }
            }
            Ok(())
        };
        py.detach(|| {
            thread::scope(|scope| {
                let mut shares = episodes.chunks_mut(share).zip(tasks.chunks(share));
                let own = shares.next();
                let others: Vec<_> = shares.map(|share| scope.spawn(move || run(share))).collect();
                own.map_or(Ok(()), run)?;
                others.into_iter().try_for_each(|other| {
                    other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
            })
        })
    }

    fn observations<'py>(&mut self, py: Python<'py>) -> PyResult<Dict<'py>> {
        self.batcher.observation(py, &self.settings, &self.episodes)
    }

    fn column<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> T,
    ) -> Column<'py, T> {
        PyArray1::from_iter(py, self.episodes.iter().map(value))
    }

    /// The `info` of the chosen games, as Gymnasium batches it. Each key has a twin that begins
    /// with an underscore, and says which games have a value.
    fn info<'py>(&mut self, py: Python<'py>, chosen: &[bool]) -> PyResult<Dict<'py>> {
        let Self { episodes, events, .. } = self;
        let info = PyDict::new(py);
        let games = || episodes.iter().zip(chosen.iter().copied());
        add_objects(&info, (intern!(py, "events"), intern!(py, "_events")), chosen, |game| {
            events.list(py, episodes[game].events())
        })?;
        let masked = games().map(|(episode, is_chosen)| is_chosen && episode.result.masked);
        info.set_item(intern!(py, "masked"), PyArray1::from_iter(py, masked))?;
        info.set_item(intern!(py, "_masked"), PyArray1::from_slice(py, chosen))?;
        let ended: Vec<_> =
            games().map(|(episode, is_chosen)| is_chosen && episode.is_done()).collect();
        if ended.contains(&true) {
            add_objects(
                &info,
                (intern!(py, "outcome"), intern!(py, "_outcome")),
                &ended,
                |game| Ok(episodes[game].ending().map(|(outcome, _)| outcome)),
            )?;
            add_objects(&info, (intern!(py, "cause"), intern!(py, "_cause")), &ended, |game| {
                Ok(episodes[game].ending().map(|(_, cause)| cause))
            })?;
        }
        Ok(info)
    }

    /// Resets the games that have just ended. Returns the entries of `info` that tell how they did.
    fn reset_ended_games<'py>(&mut self, py: Python<'py>) -> PyResult<Dict<'py>> {
        let ended: Vec<_> = self.episodes.iter().map(Episode::is_done).collect();
        let finals = PyDict::new(py);
        if !ended.contains(&true) {
            return Ok(finals);
        }
        let keys = (intern!(py, "final_obs"), intern!(py, "_final_obs"));
        add_objects(&finals, keys, &ended, |game| observation(py, &self.episodes[game].arrays))?;
        finals.set_item(intern!(py, "final_info"), self.info(py, &ended)?)?;
        finals.set_item(intern!(py, "_final_info"), PyArray1::from_slice(py, &ended))?;
        let task = |game| if ended[game] { self.reset_task(game, None) } else { Task::Nothing };
        let tasks: Vec<_> = (0..ended.len()).map(task).collect();
        self.run(py, &tasks)?;
        Ok(finals)
    }
}

/// Adds an array of objects, which has `None` for the games that are not chosen, and its twin.
fn add_objects<'py, T: IntoPyObject<'py>>(
    info: &Dict<'py>,
    (key, twin): (&Bound<'py, PyString>, &Bound<'py, PyString>),
    chosen: &[bool],
    mut value: impl FnMut(usize) -> PyResult<T>,
) -> PyResult<()> {
    let py = info.py();
    let mut values = Vec::with_capacity(chosen.len());
    for (game, &is_chosen) in chosen.iter().enumerate() {
        values.push(if is_chosen { value(game)?.into_py_any(py)? } else { py.None() });
    }
    info.set_item(key, PyArray1::from_vec(py, values))?;
    info.set_item(twin, PyArray1::from_slice(py, chosen))
}

#[pymethods]
impl VectorEnvironment {
    /// It begins with the games of `seeds`. `autoreset` is the JSON of the mode's value.
    #[new]
    #[allow(clippy::too_many_arguments, reason = "they are Python's")]
    fn new(
        py: Python<'_>,
        version: usize,
        start: &str,
        slots: i64,
        rewards: &str,
        seeds: Vec<u64>,
        threads: usize,
        autoreset: &str,
        independent_seeds: bool,
    ) -> Result<Self> {
        if seeds.is_empty() || threads == 0 {
            return Err(bad_request("num_envs and num_threads must be at least 1"));
        }
        let settings = Settings::new(version, start, slots, rewards)?;
        let autoreset = from_json("autoreset_mode", autoreset)?;
        let episodes = seeds.into_iter().map(|seed| Episode::new(&settings, seed));
        let episodes = py.detach(|| episodes.collect::<Result<_>>())?;
        let (events, batcher) = (EventCache::default(), Batcher::default());
        Ok(Self {
            settings,
            episodes,
            events,
            batcher,
            masks: Pool::default(),
            threads,
            autoreset,
            independent_seeds,
        })
    }

    /// `seeds` says for each game whether it is reset, and with which seed.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<(bool, Option<u64>)>,
    ) -> PyResult<(Dict<'py>, Dict<'py>)> {
        self.check_length("seeds", seeds.len())?;
        let tasks = seeds.iter().enumerate().map(|(game, &(is_chosen, seed))| {
            if is_chosen { self.reset_task(game, seed) } else { Task::Nothing }
        });
        self.run(py, &tasks.collect::<Vec<_>>())?;
        let chosen: Vec<_> = seeds.iter().map(|&(is_chosen, _)| is_chosen).collect();
        Ok((self.observations(py)?, self.info(py, &chosen)?))
    }

    /// An action that is not in the table changes no game. If an engine fails in one game, others
    /// may have taken their step.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Stepped<'py>> {
        let actions = actions.as_array();
        self.check_length("actions", actions.len())?;
        let tasks = actions.iter().enumerate().map(|(game, &action)| {
            let action = self.settings.check_action(action)?;
            match self.autoreset {
                _ if !self.episodes[game].is_done() => Ok(Task::Step { action }),
                Autoreset::NextStep | Autoreset::SameStep => Ok(self.reset_task(game, None)),
                Autoreset::Disabled => Err(bad_request(format_args!(
                    "game {game} has ended; reset it with the option reset_mask"
                ))),
            }
        });
        let tasks = tasks.collect::<Result<Vec<_>>>()?;
        self.run(py, &tasks)?;
        let rewards = self.column(py, |episode| episode.result.reward);
        let terminated = self.column(py, |episode| episode.result.terminated);
        let truncated = self.column(py, |episode| episode.result.truncated);
        let finals = (self.autoreset == Autoreset::SameStep).then(|| self.reset_ended_games(py));
        let info = self.info(py, &vec![true; tasks.len()])?;
        if let Some(finals) = finals {
            info.update(finals?.as_mapping())?;
        }
        Ok((self.observations(py)?, rewards, terminated, truncated, info))
    }

    fn masks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (table, episodes) = (&self.settings.actions, &mut self.episodes);
        self.masks.lend(py, &[episodes.len(), table.len()], |masks| {
            let rows = episodes.iter_mut().zip(masks.chunks_exact_mut(table.len()));
            rows.for_each(|(episode, mask)| episode.fill_mask(table, mask));
        })
    }

    fn actions(&self) -> String {
        self.settings.actions.to_json().to_string()
    }

    fn screen(&self, index: usize) -> Result<String> {
        Ok(self.episode(index)?.view().screen())
    }

    fn picture<'py>(&self, py: Python<'py>, index: usize) -> Result<Bound<'py, PyArray3<u8>>> {
        Ok(picture(self.episode(index)?.view()).into_pyarray(py))
    }

    fn game(&self, index: usize) -> Result<Game> {
        Ok(Game(self.episode(index)?.copy_of_session()))
    }

    fn save(&self, py: Python<'_>) -> Result<String> {
        let saved = self.episodes.iter().map(Episode::save);
        Ok(to_json(&py.detach(|| saved.collect::<Result<Vec<_>>>())?))
    }

    fn load(&mut self, py: Python<'_>, saved: &str) -> Result<()> {
        let saved: Vec<SavedEpisode> = from_json("pickle", saved)?;
        self.check_length("pickle", saved.len())?;
        let episodes = saved.iter().map(|saved| Episode::load(&self.settings, saved));
        self.episodes = py.detach(|| episodes.collect::<Result<_>>())?;
        Ok(())
    }
}
