//! Writing a file as the command does.

use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

/// A failure leaves the old file whole, and raises what `open` would.
#[pyfunction]
pub fn write_whole(py: Python<'_>, file: PathBuf, text: &str) -> PyResult<()> {
    let Err(error) = py.detach(|| grundy::write_whole(&file, text.as_bytes())) else {
        return Ok(());
    };
    Err(match error.raw_os_error().filter(|_| cfg!(unix)) {
        Some(code) => PyOSError::new_err((code, error.kind().to_string(), file.into_os_string())),
        None => error.into(),
    })
}
