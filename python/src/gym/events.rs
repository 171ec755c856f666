//! A step's events as a plain list of dicts.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use quaff_protocol::{Event, EventKind};

use crate::json::to_json;

/// How many events of one type are kept.
const CAPACITY: usize = 256;

/// The dicts of recent events, by their type.
///
/// Wording an event and reading its JSON into Python costs more than a step of the game. Most
/// events have happened before on another turn, so they are copied instead.
#[derive(Default)]
pub(super) struct EventCache(HashMap<Discriminant<EventKind>, Vec<Known>>);

/// An event in quaff's own words.
struct Known {
    kind: EventKind,
    dict: Py<PyDict>,
}

impl EventCache {
    /// The list and all that is in it are new, so the caller may change them.
    pub(super) fn list<'py>(
        &mut self,
        py: Python<'py>,
        events: &[Event],
    ) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for event in events {
            let dict = deep_copy(self.known(py, event.kind)?.dict.bind(py))?;
            dict.set_item(intern!(py, "turn"), event.turn)?;
            if let Some(text) = event.given_text() {
                dict.set_item(intern!(py, "text"), text)?;
            }
            list.append(dict)?;
        }
        Ok(list)
    }

    fn known(&mut self, py: Python<'_>, kind: EventKind) -> PyResult<&Known> {
        let alike = self.0.entry(discriminant(&kind)).or_default();
        if let Some(place) = alike.iter().position(|known| known.kind == kind) {
            // The common ones drift to the front, and the rare ones to the end that is dropped.
            alike.swap(place, place / 2);
            return Ok(&alike[place / 2]);
        }
        let parsed = py.import("json")?.call_method1("loads", (to_json(&Event::new(0, kind)),))?;
        if alike.len() == CAPACITY {
            alike.truncate(CAPACITY / 2);
        }
        alike.push(Known { kind, dict: parsed.cast_into::<PyDict>()?.unbind() });
        Ok(&alike[alike.len() - 1])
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
