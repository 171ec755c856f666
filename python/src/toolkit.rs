//! The Rust bots' toolkit, on observations that come as JSON.

use pyo3::prelude::*;
use quaff_bots::catalog::Named;
use quaff_bots::toolkit::{self, Route, Threat};
use quaff_protocol::{Observation, Pos, Squares};
use quaff_session::Engines;
use serde_json::json;

use crate::error::{Result, bad_request};
use crate::json::{from_json, to_json};

type Square = (i32, i32);

fn on_map((x, y): Square) -> Result<Pos> {
    let pos = Pos::new(x, y);
    if pos.on_map() { Ok(pos) } else { Err(bad_request(format_args!("{pos} is off the map"))) }
}

pub(crate) fn parse(observation: &str) -> Result<Observation> {
    let view: Observation = from_json("observation", observation)?;
    for pos in view.monsters.iter().map(|monster| monster.pos()).chain([view.hero.pos()]) {
        on_map((pos.x, pos.y))?;
    }
    Ok(view)
}

#[pyclass(module = "quaff._native")]
pub(crate) struct Navigator {
    pub(crate) paths: toolkit::Navigator,
    pub(crate) view: Observation,
}

impl Navigator {
    fn find(&self, goals: Vec<Square>, safe: bool) -> Result<Option<Route>> {
        let mut squares = Squares::EMPTY;
        for goal in goals {
            squares.insert(on_map(goal)?);
        }
        let find =
            if safe { toolkit::Navigator::safe_route } else { toolkit::Navigator::any_route };
        Ok(find(&self.paths, &self.view, &squares))
    }
}

#[pymethods]
impl Navigator {
    #[new]
    #[pyo3(signature = (careful = false))]
    fn new(careful: bool) -> Self {
        let paths = if careful { toolkit::Navigator::careful() } else { Default::default() };
        Self { paths, view: Observation::default() }
    }

    pub(crate) fn observe(&mut self, observation: &str) -> Result<()> {
        self.view = parse(observation)?;
        self.paths.observe(&self.view);
        Ok(())
    }

    fn frontier(&self) -> Vec<Square> {
        self.paths.chart().frontier().iter().map(|pos| (pos.x, pos.y)).collect()
    }

    /// The first direction, the end and the length.
    fn route(&self, goals: Vec<Square>, safe: bool) -> Result<Option<(String, Square, u32)>> {
        let route = self.find(goals, safe)?;
        Ok(route.map(|route| (route.first.to_string(), (route.end.x, route.end.y), route.length)))
    }

    fn path(&self, goals: Vec<Square>, safe: bool) -> Result<Vec<Square>> {
        let route = self.find(goals, safe)?;
        Ok(route.iter().flat_map(Route::squares).map(|pos| (pos.x, pos.y)).collect())
    }

    /// The action is taken to be played.
    fn advance(&mut self, goals: Vec<Square>, safe: bool) -> Result<Option<String>> {
        let Some(route) = self.find(goals, safe)? else { return Ok(None) };
        let action = self.paths.advance(&self.view, route, "").action;
        self.paths.follow(&self.view, action);
        Ok(Some(to_json(&action)))
    }
}

/// The worst damage, its mean and its variance.
#[pyfunction]
pub(crate) fn threat(observation: &str, turns: i64) -> Result<(i32, f32, f32)> {
    if !(1..=1000).contains(&turns) {
        return Err(bad_request("turns: choose from 1 to 1000"));
    }
    let threat = Threat::within(&parse(observation)?, turns as i32);
    Ok((threat.worst, threat.mean, threat.variance))
}

#[pyfunction]
pub(crate) fn cost_of_fight(observation: &str, monster: &str) -> Result<f32> {
    Ok(toolkit::cost_of_fight(&parse(observation)?, &from_json("monster", monster)?))
}

#[pyfunction]
pub(crate) fn throw_line(observation: &str, target: Square) -> Result<Option<String>> {
    let view = parse(observation)?;
    Ok(toolkit::throw_line(&view, view.hero.pos(), on_map(target)?).map(|dir| dir.to_string()))
}

#[pyfunction]
pub(crate) fn fears_elbereth(monster: &str) -> Result<bool> {
    Ok(toolkit::fears_elbereth(&from_json("monster", monster)?))
}

#[pyfunction]
pub(crate) fn likely_kind(item: &str) -> Result<Option<&'static str>> {
    Ok(toolkit::likely_kind(&from_json("item", item)?).map(Named::id))
}

/// The screen, or with a task the whole of the `text` view.
#[pyfunction]
pub(crate) fn describe(observation: &str, task: Option<&str>) -> Result<String> {
    let view = parse(observation)?;
    task.map_or_else(|| Ok(view.screen()), |task| Ok(view.describe(&from_json("task", task)?)))
}

#[pyfunction]
pub(crate) fn catalog(py: Python<'_>, query: &str) -> Result<String> {
    let query = from_json("catalog", query)?;
    Ok(json!(py.detach(|| Engines::default().catalog(&query))?).to_string())
}
