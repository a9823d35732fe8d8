//! Counts by the value of an expression, in every format of a table.

use super::pen::{Markup, Pen};
use super::records::{field, json};
use super::{TableFormat, one_line, plot};
use crate::error::{Error, Remedy, Result};
use crate::query::table::TableOptions;
use crate::query::table::groups::{Group, Groups};
use crate::render::escape::csv_text;
use crate::rules::Family;
use crate::text::abridged;
use crate::value::wording::convention_with;

/// A longer key than this does not widen its column.
const WIDEST_KEY: usize = 80;

/// Turns the answer of [`Solver::count_by`](crate::Solver::count_by) into text.
pub struct GroupWriter {
    format: TableFormat,
    expression: String,
    titles: [String; 2],
}

impl GroupWriter {
    /// A writer for the counts that `options` ask for, unless the format cannot show them.
    pub fn new(
        format: TableFormat,
        family: &Family,
        expression: &str,
        options: &TableOptions,
    ) -> Result<GroupWriter> {
        if format == TableFormat::Bfile && options.only.is_none() {
            let error = Error::unsupported("a b-file has one number a line");
            let hint = "choose the outcome to count, as with {}";
            return Err(error.with_remedy(hint, [Remedy::Flag("`--only P`")]));
        }
        let endings = family.may_have_endings();
        let (family, expression) = (one_line(&family.to_string()), one_line(expression));
        let what = options.only.map_or("Outcomes".into(), |only| format!("{only}-positions"));
        let part = options.limit.map_or(String::new(), |rows| format!(", up to the first {rows}"));
        let titles = [
            format!("{what} of {family}{part}, counted by {expression}"),
            format!("({}; at P the player to move loses)", convention_with(endings, options.play)),
        ];
        Ok(GroupWriter { format, expression, titles })
    }

    /// The whole text. A picture needs keys that are numbers, and a b-file ones that count up by 1.
    pub fn write(self, groups: &Groups) -> Result<String> {
        Ok(match self.format {
            TableFormat::Text => self.sheet(groups, Markup::Text),
            TableFormat::Markdown => self.sheet(groups, Markup::Markdown),
            TableFormat::Latex => self.sheet(groups, Markup::Latex),
            TableFormat::Csv => {
                let header = header(csv_text(&self.expression).into(), groups);
                let lines = groups.groups.iter().map(|group| line(field(&group.key), group));
                std::iter::once(header).chain(lines).map(|line| line.join(",") + "\n").collect()
            }
            TableFormat::Bfile => {
                let keys = self.numbers(groups, "a b-file")?;
                if let Some([one, next]) = keys.windows(2).find(|pair| pair[0] + 1 != pair[1]) {
                    let name = &self.expression;
                    let message = format!(
                        "a b-file's indices have no gaps, but `{name}` goes from {one} to {next}"
                    );
                    return Err(Error::unsupported(message).with_hint("CSV holds any rows"));
                }
                let line = |group: &Group| format!("{} {}\n", group.key, group.counts);
                groups.groups.iter().map(line).collect()
            }
            TableFormat::Svg => {
                let keys = self.numbers(groups, "a picture")?;
                plot::counts(self.titles, &self.expression, &keys, groups)
            }
            TableFormat::Json => format!(
                "{{\"rows\":null,\"pattern\":null,\"counts\":{},\"groups\":{},\"sum\":null,\"method\":{}}}\n",
                json(&groups.counts),
                json(&groups.groups),
                json(&groups.method)
            ),
        })
    }

    fn numbers(&self, groups: &Groups, form: &str) -> Result<Vec<i128>> {
        let number = |Group { key, .. }: &Group| {
            key.number().ok_or_else(|| {
                let (name, key) = (&self.expression, abridged(key, 60));
                let message = format!("{form} counts by a number, and here `{name}` is {key}");
                Error::unsupported(message).with_hint("CSV holds any rows")
            })
        };
        groups.groups.iter().map(number).collect()
    }

    fn sheet(self, groups: &Groups, markup: Markup) -> String {
        let (header, mut out) = (header(self.expression, groups), String::new());
        let lines = || groups.groups.iter().map(|group| line(group.key.to_string(), group));
        let mut widths = vec![0; header.len()];
        for line in lines() {
            let cells = widths.iter_mut().zip(line);
            cells.for_each(|(width, cell)| *width = cell.len().min(WIDEST_KEY).max(*width));
        }
        let mut pen = Pen { markup, widths, variables: 1, ..Pen::default() };
        pen.start(self.titles, &header, &[], &mut out);
        lines().for_each(|line| pen.line(&line, &mut out));
        pen.end(None, &mut out);
        out
    }
}

fn header(name: String, groups: &Groups) -> Vec<String> {
    std::iter::once(name).chain(groups.counts.0.keys().map(ToString::to_string)).collect()
}

fn line(key: String, group: &Group) -> Vec<String> {
    std::iter::once(key).chain(group.counts.0.values().map(ToString::to_string)).collect()
}
