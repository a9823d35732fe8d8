//! The library's errors as Python exceptions.

use std::str::FromStr;

use grundy::{Error, GraphBatch};
use pyo3::prelude::*;
use serde_json::json;

/// The exception from `grundy._errors` that carries `error`.
pub fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let place = error.place();
    let batch = GraphBatch::behind(error).map(|_| "`grundy.read_graphs(file)` gives each of them");
    let fields = json!({
        "kind": error.kind(),
        "message": error.message(),
        "hint": batch.or(error.hint()),
        "file": place.and_then(|place| place.file.as_ref()),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
        "excerpt": place.map(|place| {
            let (text, underline) = (&place.excerpt, place.underline.clone());
            let [before, within] = [0..underline.start, underline].map(|span| text[span].chars().count());
            format!("{text}\n{}{}", " ".repeat(before), "^".repeat(within.max(1)))
        }),
    });
    py.import("grundy._errors")
        .and_then(|errors| errors.call_method1("from_json", (fields.to_string(),)))
        .map_or_else(|failure| failure, PyErr::from_value)
}

/// The variant of one of the library's enums that is called `word`.
pub fn variant<T: FromStr<Err = Error>>(option: &str, word: &str) -> grundy::Result<T> {
    word.parse().map_err(|error: Error| Error::input(format!("`{option}` is wrong: {error}")))
}
