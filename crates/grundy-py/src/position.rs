//! `grundy.Position`: a sum of terms that belongs to no solver.
//!
//! It is native so that a game function can add positions cheaply. Whatever is not on that path is
//! left to `grundy._positions`.

use std::sync::Arc;

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use smallvec::{SmallVec, smallvec};

use crate::functions::Function;

/// Texts of rules, each with the name of its file.
pub type Rules = Vec<(Option<String>, String)>;

/// Notation, and the rules that it is read under.
#[derive(PartialEq, Eq, Hash)]
pub struct Written {
    pub text: String,
    pub rules: Rules,
}

pub enum Term {
    Written(Arc<Written>),
    /// A game function, and the argument or tuple of arguments that is its position.
    Call(Py<Function>, Py<PyAny>),
}

impl Term {
    pub fn written(text: String, rules: Rules) -> Term {
        Term::Written(Arc::new(Written { text, rules }))
    }

    fn clone_ref(&self, py: Python<'_>) -> Term {
        match self {
            Term::Written(written) => Term::Written(Arc::clone(written)),
            Term::Call(function, key) => Term::Call(function.clone_ref(py), key.clone_ref(py)),
        }
    }
}

/// A position of any game, or a sum of them: `Position("nim(3,4) + kayles(7)")`.
///
/// Positions add, subtract, hash and pickle. Two are equal when they have the same parts in the same
/// order; `grundy.compare` compares their values. `Position()` is the game with no move.
#[pyclass(frozen, module = "grundy")]
pub struct Position {
    pub terms: SmallVec<[Term; 2]>,
}

type Object<'py> = PyResult<Bound<'py, PyAny>>;

fn in_python<'py>(py: Python<'py>, name: &str, arguments: impl PyCallArgs<'py>) -> Object<'py> {
    py.import("grundy._positions")?.call_method1(name, arguments)
}

impl Position {
    pub fn of(term: Term) -> Position {
        Position { terms: smallvec![term] }
    }

    pub fn calls_python(&self) -> bool {
        self.terms.iter().any(|term| matches!(term, Term::Call(..)))
    }

    fn joined<'a>(py: Python<'_>, positions: impl IntoIterator<Item = &'a Position>) -> Position {
        let mut terms = SmallVec::new();
        for term in positions.into_iter().flat_map(|position| &position.terms) {
            terms.push(term.clone_ref(py));
        }
        Position { terms }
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
        let Some(text) = text else { return Ok(Position::joined(py, [])) };
        let read = py.import("grundy._positions")?.call_method("read", (text,), options)?;
        Ok(Position::joined(py, [read.cast::<Position>()?.get()]))
    }

    fn __add__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> Object<'py> {
        let py = slf.py();
        match other.cast_exact::<Position>() {
            Ok(other) => {
                Ok(Bound::new(py, Position::joined(py, [slf.get(), other.get()]))?.into_any())
            }
            Err(_) => in_python(py, "add", (slf, other)),
        }
    }

    fn __radd__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> Object<'py> {
        // `sum` starts from 0.
        if other.is_exact_instance_of::<pyo3::types::PyInt>() && !other.is_truthy()? {
            return Ok(slf.clone().into_any());
        }
        in_python(slf.py(), "add", (other, slf))
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
        self.terms.iter().try_for_each(|term| match term {
            Term::Written(_) => Ok(()),
            Term::Call(function, key) => visit.call(function).and_then(|()| visit.call(key)),
        })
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

    /// Each term as `(text, rules)` or `(game, key)`.
    fn _terms<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, pyo3::types::PyTuple>>> {
        let pair = |term: &Term| match term {
            Term::Written(written) => (&written.text, &written.rules).into_pyobject(py),
            Term::Call(function, key) => (function, key).into_pyobject(py),
        };
        self.terms.iter().map(pair).collect()
    }

    /// The reverse of `_terms`.
    #[staticmethod]
    fn _from_terms(terms: Vec<(Bound<'_, PyAny>, Bound<'_, PyAny>)>) -> PyResult<Position> {
        let term = |(first, second): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
            Ok(match first.cast::<Function>() {
                Ok(function) => Term::Call(function.clone().unbind(), second.unbind()),
                Err(_) => Term::written(first.extract()?, second.extract()?),
            })
        };
        Ok(Position { terms: terms.into_iter().map(term).collect::<PyResult<_>>()? })
    }
}
