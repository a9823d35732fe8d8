//! Families and their tables.

use std::ops::ControlFlow;

use grundy::{
    Error, ErrorKind, Family, Key, Pattern, Result, Row, Show, Solver, TableFormat, TableOptions,
    TableWriter,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde::Serialize;

use crate::answer::{Forms, Writing, json};
use crate::engine::{Engine, convention};
use crate::errors::{exception, variant};
use crate::position::Position;
use crate::value::Value;
use crate::watch::Watch;
use crate::world::World;

/// A family: its notation, or a title, the variables, each member with their values, and whether
/// those are the arguments of one game.
#[derive(FromPyObject)]
pub enum Members {
    Written(String),
    Listed(String, Vec<String>, Vec<(Vec<i128>, Py<Position>)>, bool),
}

impl Members {
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        engine: &mut Engine,
        work: impl FnOnce(&mut Solver, Family) -> Result<T> + Send,
    ) -> PyResult<T> {
        let calls_python = matches!(&self, Members::Listed(_, _, members, _)
            if members.iter().any(|(_, position)| position.get().calls_python()));
        self.request(py, engine, calls_python, work)
    }

    /// Like [`run`](Self::run), for work that calls Python whatever the games are.
    pub fn run_with_gil<T: Send>(
        self,
        py: Python<'_>,
        engine: &mut Engine,
        work: impl FnOnce(&mut Solver, Family) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.request(py, engine, true, work)
    }

    fn request<T: Send>(
        self,
        py: Python<'_>,
        engine: &mut Engine,
        calls_python: bool,
        work: impl FnOnce(&mut Solver, Family) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (import, world) = (engine.importer(), engine.world.clone());
        engine.run(py, calls_python, |solver| {
            let family = match &self {
                Members::Written(text) => solver.family(text)?,
                Members::Listed(title, variables, members, bare) => {
                    let member = |(values, position): &(Vec<i128>, Py<Position>)| {
                        world.watch.check()?;
                        Ok((values.clone(), import(solver, position.get())?))
                    };
                    let members: Vec<_> = members.iter().map(member).collect::<Result<_>>()?;
                    let family = Family::of_positions(title, variables, members)?;
                    if *bare { family.of_one_game() } else { family }
                }
            };
            work(solver, family)
        })
    }
}

/// What to ask of each position: `grundy._families.Asked`.
#[derive(FromPyObject)]
pub struct Asked {
    misere: bool,
    show: String,
    only: Option<String>,
    max_moves: usize,
    limit: Option<u64>,
}

impl Asked {
    pub fn options(&self) -> Result<TableOptions> {
        let show = match self.show.as_str() {
            "genus" => Show::Value,
            other => variant("show", other).map_err(|error| error.with_hint("or pass `genus`"))?,
        };
        let options = TableOptions::new(convention(self.misere))
            .show(show)
            .max_moves(self.max_moves)
            .spell_genus(self.show == "genus");
        let options = self.limit.into_iter().fold(options, TableOptions::limit);
        let Some(only) = &self.only else { return Ok(options) };
        Ok(options.only(variant("only", only)?))
    }
}

struct Table {
    family: Family,
    options: TableOptions,
    rows: Vec<Row>,
    pattern: Option<Pattern>,
}

impl Table {
    fn write(&self, format: TableFormat) -> Result<String> {
        let mut writer = TableWriter::new(format, &self.family, &self.options)?;
        let mut text = String::new();
        self.rows.iter().try_for_each(|row| writer.row(row, &mut text))?;
        writer.finish(self.pattern.as_ref(), &mut text);
        Ok(text)
    }

    /// One field of every row, which Python reads far faster than the rows themselves.
    fn column<'a, T: Serialize>(&'a self, field: impl Fn(&'a Row) -> T) -> Result<String> {
        json(&self.rows.iter().map(field).collect::<Vec<_>>())
    }

    fn settings(&self) -> Result<String> {
        let mut columns = vec![Vec::new(); self.family.variables().len()];
        for row in &self.rows {
            columns.iter_mut().zip(row.at.keys()).for_each(|(column, key)| column.push(key));
        }
        json(&columns)
    }
}

/// The table as far as it got, and the limit that stopped it.
pub fn tabulate(
    solver: &mut Solver,
    family: Family,
    options: TableOptions,
    world: &World,
) -> Result<(Forms, Option<Error>)> {
    // Refuses what no format can show, before the work.
    TableWriter::new(TableFormat::Text, &family, &options)?;
    let (mut rows, mut bytes) = (Vec::new(), 0);
    let end = solver.table(&family, options.clone(), |row| {
        let moves = row.winning_moves.iter().flatten();
        let texts = moves.map(|listed| 128 + listed.to.as_ref().map_or(0, String::len));
        bytes += (size_of::<Row>() + texts.sum::<usize>()) as u64 + row.at.bytes();
        rows.push(row.clone());
        world.fits(bytes).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    let (pattern, stopped) = match end {
        Ok(ControlFlow::Continue(pattern)) => (pattern, None),
        Ok(ControlFlow::Break(limit)) => {
            let message = format!("{}; the table had {} rows", limit.message(), rows.len());
            (None, Some(Error::limit(message).with_hint("`count` and `total` keep no rows")))
        }
        Err(limit) if limit.kind() == ErrorKind::Limit => (None, Some(limit)),
        Err(error) => return Err(error),
    };
    let formats = [
        ("json", TableFormat::Json),
        ("text", TableFormat::Text),
        ("csv", TableFormat::Csv),
        ("bfile", TableFormat::Bfile),
        ("markdown", TableFormat::Markdown),
        ("latex", TableFormat::Latex),
        ("svg", TableFormat::Svg),
    ];
    let forms = Writing::of(Table { family, options, rows, pattern })
        .values(|table| table.rows.len(), |table, index| table.rows.get(index)?.value.as_ref())
        .maybe("outline", |table| {
            json(&(table.family.variables(), table.rows.len(), &table.pattern))
        })
        .maybe("column.at", Table::settings)
        .maybe("column.outcome", |table| table.column(|row| row.outcome))
        .maybe("column.value", |table| table.column(|row| &row.value))
        .maybe("column.nimber", |table| table.column(|row| row.nimber))
        .maybe("column.genus", |table| table.column(|row| &row.genus))
        .maybe("column.misere_nimber", |table| table.column(|row| row.misere_nimber))
        .maybe("column.remoteness", |table| table.column(|row| row.remoteness))
        .maybe("column.temperature", |table| table.column(|row| &row.temperature));
    let with_format =
        |forms: Writing<Table>, (name, format)| forms.maybe(name, move |table| table.write(format));
    Ok((formats.into_iter().fold(forms, with_format).done(), stopped))
}

/// Calls `judge` with the variables, their values, the outcome and the nimber of each row, and with
/// its value if that is `valued`.
pub fn scan(
    solver: &mut Solver,
    family: &Family,
    options: TableOptions,
    (judge, valued): (&Py<PyAny>, bool),
    watch: &Watch,
) -> Result<()> {
    let end = solver.table(family, options, |row| {
        let number = row.nimber.or(row.misere_nimber);
        let call = |py: Python<'_>| {
            let values = row.at.keys().map(|key| object(py, &key)).collect::<PyResult<Vec<_>>>()?;
            let value = row.value.clone().filter(|_| valued).map(Value);
            let arguments = (family.variables(), values, row.outcome.to_string(), number, value);
            judge.call1(py, arguments)?.is_truthy(py)
        };
        match watch.in_python(call) {
            Ok(false) => ControlFlow::Continue(()),
            enough => ControlFlow::Break(enough),
        }
    })?;
    end.break_value().transpose().map(drop)
}

/// A variable's value, as the JSON of a row has it.
fn object(py: Python<'_>, key: &Key) -> PyResult<Py<PyAny>> {
    match (key.number(), key.text()) {
        (Some(number), _) => number.into_py_any(py),
        (_, Some(text)) => text.into_py_any(py),
        _ => {
            let text = json(key).map_err(|error| exception(py, &error))?;
            Ok(py.import("json")?.call_method1("loads", (text,))?.unbind())
        }
    }
}
