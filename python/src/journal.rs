//! The Rust bots' journal, on the observations that a navigator has seen.

use pyo3::prelude::*;
use quaff_bots::catalog::Named;
use quaff_bots::toolkit::{self, Outfit};
use quaff_protocol::{Item, Monster, Observation};

use crate::error::{Result, bad_request};
use crate::json::{from_json, to_json};
use crate::toolkit::Navigator;

#[pyclass(module = "quaff._native")]
#[derive(Default)]
pub(crate) struct Journal {
    notes: toolkit::Journal,
    view: Observation,
}

impl Journal {
    fn outfit(&self) -> Outfit<'_> {
        Outfit::new(&self.view, &self.notes)
    }
}

fn item(json: &str) -> Result<Item> {
    from_json("item", json)
}

fn monster(json: &str) -> Result<Monster> {
    from_json("monster", json)
}

#[pymethods]
impl Journal {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn observe(&mut self, navigator: &mut Navigator, observation: &str) -> Result<()> {
        navigator.observe(observation)?;
        self.view.clone_from(&navigator.view);
        self.notes.observe(&self.view, &navigator.paths);
        navigator.paths.keep_off(&self.notes.perilous_squares());
        Ok(())
    }

    fn prayer_chance(&self) -> f32 {
        self.notes.prayer_chance(&self.view)
    }

    fn is_infected(&self) -> bool {
        self.notes.is_infected()
    }

    /// Their ids.
    fn meals(&self) -> Vec<u32> {
        self.notes.larder.meals(&self.view).map(|corpse| corpse.id).collect()
    }

    fn candidates(&self, json: &str) -> Result<Vec<&'static str>> {
        Ok(self.notes.appraisal.candidates(&item(json)?).map(Named::id).collect())
    }

    fn is_cursed(&self, json: &str) -> Result<Option<bool>> {
        Ok(self.notes.curses.is_cursed(&item(json)?))
    }

    fn is_spent(&self, json: &str) -> Result<bool> {
        Ok(self.notes.is_spent(&item(json)?))
    }

    fn is_upgrade(&self, json: &str) -> Result<bool> {
        Ok(self.outfit().is_upgrade(&item(json)?))
    }

    fn equip(&self) -> Option<String> {
        self.outfit().rearm().or_else(|| self.outfit().dress()).as_ref().map(to_json)
    }

    fn death_within(&self, turns: i64) -> Result<f32> {
        if !(1..=5).contains(&turns) {
            return Err(bad_request("turns: choose from 1 to 5"));
        }
        Ok(self.notes.odds.death_within(turns as usize))
    }

    fn risk_of_fighting_on(&self) -> f32 {
        self.notes.odds.risk_of_fighting_on()
    }

    fn cost(&self, json: &str) -> Result<f32> {
        Ok(self.notes.odds.cost(&self.view, &monster(json)?))
    }

    fn is_overwhelming(&self, json: &str) -> Result<bool> {
        Ok(self.notes.odds.is_overwhelming(&self.view, &monster(json)?))
    }
}
