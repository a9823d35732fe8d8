//! `grundy.Position`: a sum of terms that belongs to no solver.
//!
//! It is native so that a game function can add positions cheaply. Whatever is not on that path is
//! left to `grundy._positions`.

use std::sync::Arc;

use grundy::Error;
use hashbrown::HashMap;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::exception;
use crate::functions::Function;
pub use crate::terms::Term;
use crate::terms::{Rules, Terms};

/// Halves are shared, so a few dozen doublings would make a sum that nothing could read.
const MOST_TERMS: usize = 1 << 24;

/// A position of any game, or a sum of them: `Position("nim(3,4) + kayles(7)")`.
///
/// Positions add, subtract, multiply by an integer, hash and pickle. Two are equal when they have
/// the same parts in the same order; `grundy.compare` compares their values. `Position()` is the game
/// with no move.
#[pyclass(frozen, module = "grundy")]
pub struct Position {
    pub terms: Terms,
}

type Object<'py> = PyResult<Bound<'py, PyAny>>;

fn in_python<'py>(py: Python<'py>, name: &str, arguments: impl PyCallArgs<'py>) -> Object<'py> {
    py.import("grundy._positions")?.call_method1(name, arguments)
}

impl Position {
    pub fn of(term: Term) -> Position {
        Position { terms: Terms::from_iter([term]) }
    }

    pub fn calls_python(&self) -> bool {
        self.terms.iter().any(|term| matches!(term, Term::Call(..)))
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = None, **options))]
    fn new(
        py: Python<'_>,
        text: Option<&Bound<'_, PyAny>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Position> {
        let Some(text) = text else { return Ok(Position { terms: Terms::default() }) };
        let read = py.import("grundy._positions")?.call_method("read", (text,), options)?;
        Ok(Position { terms: read.cast::<Position>()?.get().terms.clone_ref(py) })
    }

    fn __add__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> Object<'py> {
        let py = slf.py();
        let Ok(other) = other.cast_exact::<Position>() else {
            return in_python(py, "add", (slf, other));
        };
        let terms = Terms::sum(slf, other);
        if terms.len() > MOST_TERMS {
            let message = format!("a sum can have at most {MOST_TERMS} terms");
            return Err(exception(py, &Error::limit(message)));
        }
        Ok(Bound::new(py, Position { terms })?.into_any())
    }

    fn __radd__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> Object<'py> {
        // `sum` starts from 0.
        if other.is_exact_instance_of::<pyo3::types::PyInt>() && !other.is_truthy()? {
            return Ok(slf.clone().into_any());
        }
        in_python(slf.py(), "add", (other, slf))
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
        self.terms.traverse(&visit)
    }

    fn __mul__<'py>(slf: &Bound<'py, Self>, factor: &Bound<'py, PyAny>) -> Object<'py> {
        in_python(slf.py(), "multiple", (slf, factor, Position { terms: Terms::default() }))
    }

    fn __rmul__<'py>(slf: &Bound<'py, Self>, factor: &Bound<'py, PyAny>) -> Object<'py> {
        Self::__mul__(slf, factor)
    }

    fn __sub__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> Object<'py> {
        in_python(slf.py(), "subtract", (slf, other))
    }

    fn __rsub__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> Object<'py> {
        in_python(slf.py(), "subtract", (other, slf))
    }

    fn __neg__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        in_python(slf.py(), "negate", (slf,))
    }

    fn __eq__(slf: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<bool> {
        in_python(slf.py(), "identity", (slf,))?.eq(in_python(slf.py(), "identity", (other,))?)
    }

    fn __hash__(slf: &Bound<'_, Self>) -> PyResult<isize> {
        in_python(slf.py(), "identity", (slf,))?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let text = |term: &Term| match term {
            Term::Written(written) => Ok(written.text.clone()),
            Term::Call(function, key) => {
                let function = function.get();
                Ok(format!("{}({})", function.name, function.arguments_text(key.bind(py))?))
            }
        };
        let texts: Vec<String> = self.terms.iter().map(text).collect::<PyResult<_>>()?;
        Ok(if texts.is_empty() { "0".into() } else { texts.join(" + ") })
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        in_python(slf.py(), "reduce", (slf,))
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        in_python(slf.py(), "picture", (slf,))
    }

    /// Each heap, board or other part of the sum, as a position of its own.
    #[getter]
    fn parts<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        in_python(slf.py(), "parts", (slf,))
    }

    /// What the game function was called with, if this is one position of a `@grundy.game`.
    #[getter]
    fn arguments<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        in_python(slf.py(), "arguments", (slf,))
    }

    /// The rules of the first term that has any.
    fn _rules(&self) -> Vec<(Option<String>, String)> {
        let found = self.terms.iter().find_map(|term| match term {
            Term::Written(written) if !written.rules.is_empty() => Some(written.rules.to_vec()),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// Each term as `(text, rules)` or `(game, key)`. Terms that share rules share their list.
    fn _terms<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, pyo3::types::PyTuple>>> {
        let mut lists = HashMap::new();
        let pair = |term: &Term| match term {
            Term::Written(written) => {
                let address = Arc::as_ptr(&written.rules);
                if !lists.contains_key(&address) {
                    lists.insert(address, PyList::new(py, written.rules.iter())?);
                }
                (&written.text, &lists[&address]).into_pyobject(py)
            }
            Term::Call(function, key) => (function, key).into_pyobject(py),
        };
        self.terms.iter().map(pair).collect()
    }

    /// The reverse of `_terms`.
    #[staticmethod]
    fn _from_terms(terms: Vec<(Bound<'_, PyAny>, Bound<'_, PyAny>)>) -> PyResult<Position> {
        let mut books = HashMap::new();
        let term = |(first, second): &(Bound<'_, PyAny>, Bound<'_, PyAny>)| {
            if let Ok(function) = first.cast::<Function>() {
                return Ok(Term::Call(function.clone().unbind(), second.clone().unbind()));
            }
            if !books.contains_key(&second.as_ptr()) {
                books.insert(second.as_ptr(), Rules::new(second.extract()?));
            }
            Ok(Term::written(first.extract()?, books[&second.as_ptr()].clone()))
        };
        Ok(Position { terms: terms.iter().map(term).collect::<PyResult<_>>()? })
    }
}
