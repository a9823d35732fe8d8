//! A table, to show or to download.

use std::ops::ControlFlow::{self, Break, Continue};

use serde::Serialize;

use super::fields::{Request, missing};
use super::json::{Json, encode, field};
use crate::error::{Error, Remedy, Result};
use crate::query::table::pattern::Pattern;
use crate::query::table::{Row, Show, TableOptions};
use crate::render::table::TableWriter;
use crate::rules::Family;
use crate::ruleset::moves::Halt;
use crate::solver::Solver;
use crate::text::within;

const MOST_SHOWN: usize = 20_000;
const MOST_EXPORTED: usize = 200_000;

/// The most text that the values and moves of one table hold.
const MOST_BYTES: usize = 16 << 20;

const LONGEST_POSITION: usize = 1000;

pub(super) fn family(solver: &mut Solver, request: &Request) -> Result<Json> {
    field("variables", solver.family(request.text("family")?)?.variables())
}

fn read(solver: &mut Solver, request: &Request) -> Result<(Family, TableOptions)> {
    let show = request.named("show")?.unwrap_or(Show::Value);
    let mut options = TableOptions::new(request.play()?).show(show);
    if let Some(outcome) = request.named("only")? {
        options = options.only(outcome);
    }
    Ok((solver.family(request.text("family")?)?, options))
}

/// Says of each row in turn whether there is room for it.
fn room(most_rows: usize) -> impl FnMut(&Row) -> bool {
    let (mut rows, mut bytes) = (0, 0);
    move |row| {
        let moves = row.winning_moves.iter().flatten();
        bytes += moves
            .map(|listed| 64 + listed.label.len() + listed.to.as_ref().map_or(0, String::len))
            .sum::<usize>();
        bytes += row.value.as_ref().map_or(0, |value| value.to_string().len());
        rows += 1;
        rows <= most_rows && bytes <= MOST_BYTES
    }
}

pub(super) fn table(solver: &mut Solver, request: &Request) -> Result<Json> {
    #[derive(Serialize)]
    struct Table<'a> {
        variables: &'a [String],
        rows: Vec<PlayableRow>,
        complete: bool,
        pattern: Option<WordedPattern>,
    }
    #[derive(Serialize)]
    struct PlayableRow {
        position: Option<String>,
        #[serde(flatten)]
        row: Row,
    }
    #[derive(Serialize)]
    struct WordedPattern {
        text: String,
        #[serde(flatten)]
        pattern: Pattern,
    }
    let (family, options) = read(solver, request)?;
    let (mut rows, mut fits) = (Vec::new(), room(MOST_SHOWN));
    let end = solver.table(&family, options, |row| -> ControlFlow<()> {
        if !fits(row) {
            return Break(());
        }
        rows.push(PlayableRow { position: None, row: row.clone() });
        Continue(())
    })?;
    // The rows are members of the family in its own order, less those that `only` left out.
    let mut waiting = rows.iter_mut().peekable();
    family.each_member(&solver.meter, |at, position| {
        if let Some(found) = waiting.next_if(|next| next.row.at == at) {
            found.position = within(&position, LONGEST_POSITION).ok();
        }
        waiting.peek().map(drop).ok_or(Halt::ENOUGH)
    })?;
    let complete = end.is_continue();
    let pattern = end.continue_value().flatten();
    let pattern = pattern.map(|pattern| WordedPattern { text: pattern.to_string(), pattern });
    encode(&Table { variables: family.variables(), rows, complete, pattern })
}

pub(super) fn export(solver: &mut Solver, request: &Request) -> Result<Json> {
    let format = request.named("format")?.ok_or_else(|| missing("format"))?;
    let (family, options) = read(solver, request)?;
    let mut writer = TableWriter::new(format, &family, &options)?;
    let (mut text, mut fits) = (String::new(), room(MOST_EXPORTED));
    let end = solver.table(&family, options, |row| {
        if !fits(row) {
            let limit = format!("a table here has at most {MOST_EXPORTED} rows and 16 MiB of text");
            return Break(
                Error::limit(limit)
                    .with_remedy("{} writes any number", [Remedy::Command("`grundy table`")]),
            );
        }
        writer.row(row, &mut text).map_or_else(Break, Continue)
    })?;
    match end {
        Break(error) => return Err(error),
        Continue(pattern) => writer.finish(pattern.as_ref(), &mut text),
    }
    field("text", text)
}
