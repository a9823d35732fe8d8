//! The bytes of a file as text.

use grundy::{Decoded, GraphBatch};
use pyo3::prelude::*;

use crate::errors::exception;

/// With `rules`, comments may hold undecodable bytes.
#[pyfunction]
pub fn decode(py: Python<'_>, content: &[u8], file: &str, rules: bool) -> PyResult<String> {
    let text = if rules { Decoded::rules(content) } else { Decoded::new(content).text() };
    text.map(String::from).map_err(|error| exception(py, &error.in_file(file)))
}

/// The codes in a file of graph6, sparse6 or digraph6.
#[pyfunction]
pub fn graph_codes(py: Python<'_>, content: &[u8], file: &str) -> PyResult<Vec<String>> {
    GraphBatch::checked(content).map_err(|error| exception(py, &error.in_file(file)))
}
