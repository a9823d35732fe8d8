//! The bytes of a file as text.

use grundy::Decoded;
use pyo3::prelude::*;

use crate::errors::exception;

/// With `rules`, comments may hold undecodable bytes.
#[pyfunction]
pub fn decode(py: Python<'_>, content: &[u8], file: &str, rules: bool) -> PyResult<String> {
    Decoded::new(content.to_vec())
        .and_then(if rules { Decoded::notation } else { Decoded::text })
        .map_err(|error| exception(py, &error.in_file(file)))
}
