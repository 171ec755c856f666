//! A step's events as a plain list of dicts.

use std::collections::HashMap;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use quaff_protocol::Event;

use crate::json::to_json;

/// The cache is emptied when it holds this many events.
const CAPACITY: usize = 4096;

/// The dicts of recent events, by the JSON of what happened.
///
/// Wording an event and reading its JSON into Python costs more than a step of the game. Most
/// events have happened before on another turn, so they are copied instead.
#[derive(Default)]
pub(super) struct EventCache(HashMap<String, Py<PyDict>>);

impl EventCache {
    /// The list and all that is in it are new, so the caller may change them.
    pub(super) fn list<'py>(
        &mut self,
        py: Python<'py>,
        events: &[Event],
    ) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for event in events {
            let dict = self.dict(py, event)?;
            dict.set_item(intern!(py, "turn"), event.turn)?;
            list.append(dict)?;
        }
        Ok(list)
    }

    fn dict<'py>(&mut self, py: Python<'py>, event: &Event) -> PyResult<Bound<'py, PyDict>> {
        let key = to_json(&event.kind);
        if let Some(known) = self.0.get(&key) {
            return deep_copy(known.bind(py));
        }
        if self.0.len() == CAPACITY {
            self.0.clear();
        }
        let parsed = py.import("json")?.call_method1("loads", (to_json(event),))?;
        let dict = parsed.cast_into::<PyDict>()?;
        self.0.insert(key, deep_copy(&dict)?.unbind());
        Ok(dict)
    }
}

fn deep_copy<'py>(dict: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyDict>> {
    let copy = dict.copy()?;
    for (key, value) in dict {
        if let Some(inner) = copy_if_mutable(&value)? {
            copy.set_item(key, inner)?;
        }
    }
    Ok(copy)
}

/// Of the values that JSON has, only dicts and lists can be changed.
fn copy_if_mutable<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    if let Ok(dict) = value.cast_exact::<PyDict>() {
        return Ok(Some(deep_copy(dict)?.into_any()));
    }
    let Ok(list) = value.cast_exact::<PyList>() else { return Ok(None) };
    let copy = PyList::empty(value.py());
    for item in list {
        copy.append(copy_if_mutable(&item)?.unwrap_or(item))?;
    }
    Ok(Some(copy.into_any()))
}
