//! An answer as Python gets it: text in each of several forms, written when it is first wanted.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use grundy::{Error, Explanation, Proof, Result, Solution, Start};
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::exception;
use crate::value::{self, Value};

type Writer = Box<dyn Fn() -> Result<String> + Send + Sync>;

type Values = Box<dyn Fn(usize) -> Option<grundy::Value> + Send + Sync>;

/// The forms of one answer, by name, and the values in it.
#[pyclass(frozen, module = "grundy._native")]
#[derive(Default)]
pub struct Forms {
    writers: Vec<(&'static str, Writer)>,
    values: Option<Values>,
}

/// Collects the forms of one answer.
pub struct Writing<T> {
    answer: Arc<T>,
    forms: Forms,
}

impl<T: Send + Sync + 'static> Writing<T> {
    pub fn of(answer: T) -> Writing<T> {
        Writing { answer: Arc::new(answer), forms: Forms::default() }
    }

    /// Adds a form that some answers do not have.
    pub fn maybe(
        mut self,
        name: &'static str,
        write: impl Fn(&T) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        let answer = Arc::clone(&self.answer);
        self.forms.writers.push((name, Box::new(move || write(&answer))));
        self
    }

    pub fn form(self, name: &'static str, write: fn(&T) -> String) -> Self {
        self.maybe(name, move |answer| Ok(write(answer)))
    }

    /// Adds the answer's values, by index. Its JSON has null for one that is too long to write
    /// down, so a pickle gets those from the form `outlines`.
    pub fn values(
        mut self,
        count: fn(&T) -> usize,
        get: fn(&T, usize) -> Option<&grundy::Value>,
    ) -> Self {
        let answer = Arc::clone(&self.answer);
        self.forms.values = Some(Box::new(move |index| get(&answer, index).cloned()));
        self.maybe("outlines", move |answer| {
            let outline = |index| Some((index, value::outline(get(answer, index)?)?));
            json(&(0..count(answer)).filter_map(outline).collect::<BTreeMap<_, _>>())
        })
    }

    /// Adds the forms of the answer's explanation, which are empty if it has none.
    fn explanation(self, get: fn(&T) -> Option<&Explanation>) -> Self {
        let written = |write: fn(&Explanation) -> String| {
            move |answer: &T| Ok(get(answer).map(write).unwrap_or_default())
        };
        self.maybe("explanation.text", written(Explanation::to_string))
            .maybe("explanation.markdown", written(Explanation::to_markdown))
            .maybe("explanation.latex", written(Explanation::to_latex))
    }

    pub fn done(self) -> Forms {
        self.forms
    }
}

/// The two forms that the command gives every answer in.
pub fn plain<T: Serialize + Display + Send + Sync + 'static>(answer: T) -> Writing<T> {
    Writing::of(answer).maybe("json", json).form("text", T::to_string)
}

pub fn json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer).map_err(|error| Error::unsupported(error.to_string()))
}

pub fn solution(answer: Solution) -> Forms {
    plain(answer)
        .values(|_| 1, |answer, _| answer.value.as_ref())
        .form("markdown", Solution::to_markdown)
        .form("latex", Solution::to_latex)
        .explanation(|answer| answer.explanation.as_ref())
        .done()
}

pub fn start(answer: Start) -> Forms {
    plain(answer).form("markdown", Start::to_markdown).form("latex", Start::to_latex).done()
}

pub fn proof(answer: Proof) -> Forms {
    let dot = |answer: &Proof| {
        let automaton = answer.automaton.as_ref().map(|automaton| automaton.to_dot());
        automaton.ok_or_else(|| Error::unsupported("this answer has no automaton"))
    };
    plain(answer)
        .form("markdown", Proof::to_markdown)
        .form("latex", Proof::to_latex)
        .maybe("dot", dot)
        .explanation(|answer| answer.explanation.as_ref())
        .done()
}

#[pymethods]
impl Forms {
    fn names(&self) -> Vec<&'static str> {
        self.writers.iter().map(|(name, _)| *name).collect()
    }

    fn value(&self, index: usize) -> Option<Value> {
        self.values.as_ref()?(index).map(Value)
    }

    fn write(&self, py: Python<'_>, name: &str) -> PyResult<Option<String>> {
        let Some((_, write)) = self.writers.iter().find(|(own, _)| *own == name) else {
            return Ok(None);
        };
        py.detach(write).map(Some).map_err(|error| exception(py, &error))
    }
}
