//! Memory for a vector environment's arrays, which is used again once the caller has let go.
//!
//! A step's arrays are large enough for the allocator to hand their memory back to the system.
//! Faulting it in again would cost more than the steps of the games.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// A loop usually holds the last observation while it asks for the next.
const CAPACITY: usize = 3;

/// Flat arrays of one length. The caller gets views, each of which refers to its array.
pub(super) struct Pool<T> {
    /// Each with its count of references while only the pool has it.
    arrays: Vec<(Py<PyArray1<T>>, usize)>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { arrays: Vec::new() }
    }
}

fn references(py: Python<'_>, array: &Py<PyAny>) -> PyResult<usize> {
    static GETREFCOUNT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    GETREFCOUNT.import(py, "sys", "getrefcount")?.call1((array,))?.extract()
}

impl<T: Element + Copy> Pool<T> {
    /// An array of this shape, with the parts one after another. No one else refers to its memory.
    pub(super) fn join<'py, 'a>(
        &mut self,
        py: Python<'py>,
        shape: &[usize],
        parts: impl Iterator<Item = &'a [T]>,
    ) -> PyResult<Bound<'py, PyAny>>
    where
        T: 'a,
    {
        self.lend(py, shape, |cells| {
            let rows = cells.chunks_exact_mut(shape[1..].iter().product());
            rows.zip(parts).for_each(|(row, part)| row.copy_from_slice(part));
        })
    }

    /// An array of this shape, of which `fill` must write every cell.
    pub(super) fn lend<'py>(
        &mut self,
        py: Python<'py>,
        shape: &[usize],
        fill: impl FnOnce(&mut [T]),
    ) -> PyResult<Bound<'py, PyAny>> {
        let array = self.unused(py, shape.iter().product())?;
        fill(array.try_readwrite()?.as_slice_mut()?);
        Ok(array.reshape(shape)?.into_any())
    }

    fn unused<'py>(&mut self, py: Python<'py>, length: usize) -> PyResult<Bound<'py, PyArray1<T>>> {
        for (array, when_unused) in &self.arrays {
            if references(py, array.as_any())? == *when_unused {
                return Ok(array.bind(py).clone());
            }
        }
        if self.arrays.len() == CAPACITY {
            self.arrays.remove(0);
        }
        let array = PyArray1::zeros(py, length, false).unbind();
        let (when_unused, lent) = (references(py, array.as_any())?, array.bind(py).clone());
        self.arrays.push((array, when_unused));
        Ok(lent)
    }
}
