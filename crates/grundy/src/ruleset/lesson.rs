//! The steps of an argument, as plain data. A game gives its own in these terms.

use serde::Serialize;

/// A paragraph, with the table or list that it introduces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// A fixed word for what the step is about, such as `columns`, `options` or `strategy`.
    pub topic: &'static str,
    /// Plain sentences.
    pub text: String,
    /// A table under the text.
    pub table: Option<Grid>,
    /// Short points under the text.
    pub items: Vec<String>,
}

/// A small table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grid {
    /// The heading of each column.
    pub header: Vec<Cell>,
    /// Each row has as many cells as the header.
    pub rows: Vec<Vec<Cell>>,
    /// A last row that sums up the others.
    pub total: Option<Vec<Cell>>,
}

/// One entry of a [`Grid`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// Plain text.
    pub text: String,
    /// Whether the argument turns on this entry.
    pub highlight: bool,
}

impl Step {
    /// A paragraph alone.
    pub(crate) fn new(topic: &'static str, text: impl Into<String>) -> Step {
        Step { topic, text: text.into(), table: None, items: Vec::new() }
    }

    pub(crate) fn with_table(self, table: Grid) -> Step {
        Step { table: Some(table), ..self }
    }

    pub(crate) fn with_items(self, items: Vec<String>) -> Step {
        Step { items, ..self }
    }
}

impl Grid {
    pub(crate) fn new(header: &[&str], rows: Vec<Vec<Cell>>) -> Grid {
        Grid { header: header.iter().map(cell).collect(), rows, total: None }
    }
}

pub(crate) fn cell(text: impl ToString) -> Cell {
    marked(text, false)
}

pub(crate) fn marked(text: impl ToString, highlight: bool) -> Cell {
    Cell { text: text.to_string(), highlight }
}

/// What a game has to say about one of its own positions, played alone.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub(crate) steps: Vec<Step>,
    pub(crate) whole: bool,
}

impl Lesson {
    /// Steps that are the whole explanation.
    pub(crate) fn whole(steps: Vec<Step>) -> Lesson {
        Lesson { steps, whole: true }
    }

    /// Steps that come before the options and their values, where those are known.
    pub(crate) fn preface(steps: Vec<Step>) -> Lesson {
        Lesson { steps, whole: false }
    }
}
