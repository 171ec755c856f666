//! A step's events, which become Python's dicts only if someone looks.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyList, PyType};
use quaff_protocol::Event;

use crate::to_json;

/// It reads like a list of the protocol's events, and pickles as one.
#[pyclass(module = "quaff._native", frozen, sequence)]
pub(crate) struct Events(Vec<Event>);

impl Events {
    pub(super) fn of(py: Python<'_>, events: &[Event]) -> PyResult<Py<Self>> {
        static NONE: PyOnceLock<Py<Events>> = PyOnceLock::new();
        if events.is_empty() {
            return Ok(NONE.get_or_try_init(py, || Py::new(py, Self(Vec::new())))?.clone_ref(py));
        }
        Py::new(py, Self(events.to_vec()))
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if self.0.is_empty() {
            return Ok(PyList::empty(py).into_any());
        }
        LOADS.import(py, "json", "loads")?.call1((to_json(&self.0),))
    }
}

#[pymethods]
impl Events {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.list(index.py())?.get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.list(other.py())?.eq(other)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.list(py)?.repr()?.to_string())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyAny>,))> {
        Ok((py.get_type::<PyList>(), (self.list(py)?,)))
    }
}
