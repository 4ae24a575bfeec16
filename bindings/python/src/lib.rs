//! The native half of the Python package. `fourfold/` has the documented half.

mod engine;
mod position;
mod waiting;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::engine::{Engine, evaluate};
    #[pymodule_export]
    use super::position::{Board, Boards, Played, Reader};
}
