//! Formats for programs, in which each row is written as it comes.

use std::fmt::Write;

use super::{Heading, Layout, moves_text, numbers};
use crate::error::{Error, Remedy, Result};
use crate::query::table::pattern::Pattern;
use crate::query::table::{Row, Show};
use crate::render::escape::{csv, csv_text};
use crate::rules::Key;
use crate::value::{Method, Play};

/// Appends a number and what ends it. `write!` would take as long as a quick row's solving.
#[inline(always)]
fn put(number: i128, end: char, out: &mut String) {
    match u64::try_from(number) {
        Ok(digit @ ..10) => out.push(char::from(b'0' + digit as u8)),
        Ok(short) => out.push_str(itoa::Buffer::new().format(short)),
        Err(_) => out.push_str(itoa::Buffer::new().format(number)),
    }
    out.push(end);
}

/// A variable's value as a field: text without its quotes, and the rest as it is typed.
pub(super) fn field(key: &Key) -> String {
    csv_text(&key.text().map_or_else(|| key.to_string(), Into::into)).into()
}

pub(super) struct Csv {
    heading: Heading,
    begun: bool,
}

impl Csv {
    pub(super) fn new(heading: Heading) -> Csv {
        Csv { heading, begun: false }
    }

    fn begin(&mut self, out: &mut String) {
        if !std::mem::replace(&mut self.begun, true) {
            self.heading.variables.iter().for_each(|name| out.extend([name, ","]));
            out.push_str(match (self.heading.show, self.heading.play) {
                (Show::Value, Play::Normal) => "outcome,value,nimber\n",
                (Show::Value, Play::Misere) => "outcome,misere_nimber,genus\n",
                (Show::Outcome, _) => "outcome\n",
                (Show::Moves, _) => "outcome,winning_moves\n",
                (Show::Remoteness, _) => "outcome,remoteness\n",
                (Show::Temperature, _) => "outcome,temperature\n",
            });
        }
    }
}

impl Layout for Csv {
    fn row(&mut self, row: &Row, out: &mut String) -> Result<()> {
        self.begin(out);
        match row.at.numbers() {
            Some(values) => values.iter().for_each(|&value| put(value, ',', out)),
            None => row.at.keys().for_each(|key| out.extend([&field(&key), ","])),
        }
        let _ = write!(out, "{}", row.outcome);
        match self.heading.show {
            Show::Value => {
                // Not guarded, since programs must read `-1/2` as it is, and no user wrote it.
                let text = row.value.as_ref().map(|value| value.to_text().unwrap_or_default());
                text.iter().for_each(|text| out.extend([",", &csv(text)]));
                out.push(',');
                out.extend(row.number().map(|nimber| nimber.to_string()));
                if self.heading.play == Play::Misere {
                    out.extend([",", &csv_text(row.genus.as_deref().unwrap_or_default())]);
                }
            }
            Show::Moves => out.extend([",", &csv_text(&moves_text(row))]),
            Show::Remoteness | Show::Temperature => {
                out.push(',');
                out.extend(row.remoteness.map(|moves| moves.to_string()));
                out.extend(row.temperature.as_ref().map(ToString::to_string));
            }
            Show::Outcome => {}
        }
        out.push('\n');
        Ok(())
    }

    fn finish(&mut self, _: Option<&Pattern>, out: &mut String) {
        self.begin(out);
    }
}

/// The most terms that wait to see whether the variable has a gap.
const MOST_HELD: usize = 1 << 20;

/// Indices must be consecutive, so the variable is the index only if it counts up by 1.
pub(super) struct BFile {
    heading: Heading,
    /// Whether the terms are the variable's values at one outcome, and not nimbers.
    lists_variable: bool,
    /// Whether the index is the variable, for all that is known yet.
    by_variable: bool,
    /// The index of the first term that is not written yet.
    next: Option<i128>,
    held: Vec<i128>,
    /// Whether nothing is held back any more.
    settled: bool,
}

impl BFile {
    pub(super) fn new(heading: Heading) -> Result<BFile> {
        let lists_variable = !heading.shows_numbers();
        let listable = heading.only.is_some() && heading.variables.len() == 1;
        if heading.partizan && !listable {
            let error = Error::unsupported("a b-file holds nimbers, and these games are partizan");
            return Err(error.with_hint("CSV holds any value"));
        }
        if heading.show == Show::Moves || lists_variable && !listable {
            let hint = "it holds the nimbers, or with {} the values of a single variable";
            let error = Error::unsupported("a b-file has one number a line");
            return Err(error.with_remedy(hint, [Remedy::Flag("`--only P`")]));
        }
        let by_variable = !lists_variable && heading.variables.len() == 1;
        let next = (!by_variable).then_some(lists_variable.into());
        let settled = !by_variable || heading.consecutive;
        Ok(BFile { heading, lists_variable, by_variable, next, held: Vec::new(), settled })
    }

    fn flush(&mut self, out: &mut String) {
        std::mem::take(&mut self.held).into_iter().for_each(|term| self.write(term, out));
    }

    #[inline(always)]
    fn write(&mut self, term: i128, out: &mut String) {
        let index = self.next.unwrap_or(0);
        put(index, ' ', out);
        put(term, '\n', out);
        self.next = Some(index.wrapping_add(1));
    }
}

impl Layout for BFile {
    fn row(&mut self, row: &Row, out: &mut String) -> Result<()> {
        let term = match (numbers(row, "a b-file")?, self.heading.number(row)) {
            (&[value], _) if self.lists_variable => value,
            (_, Some(nimber)) => nimber.into(),
            (_, None) => {
                let lacking =
                    if self.heading.show == Show::Value { "nimber" } else { "remoteness" };
                let message =
                    format!("a b-file holds numbers, and there is no {lacking} at {}", row.at);
                return Err(Error::unsupported(message).with_hint("CSV holds any value"));
            }
        };
        if let (true, &[at]) = (self.by_variable, row.at.values())
            && self.next.get_or_insert(at).wrapping_add(self.held.len() as i128) != at
        {
            if self.settled {
                let message = format!("a b-file's indices have no gaps, but it came to {}", row.at);
                return Err(Error::unsupported(message).with_hint("CSV holds any rows"));
            }
            (self.by_variable, self.next, self.settled) = (false, Some(0), true);
        }
        if self.settled && self.held.is_empty() {
            self.write(term, out);
            return Ok(());
        }
        self.held.push(term);
        self.settled |= self.held.len() == MOST_HELD;
        if self.settled {
            self.flush(out);
        }
        Ok(())
    }

    fn finish(&mut self, _: Option<&Pattern>, out: &mut String) {
        self.flush(out);
    }

    fn abandon(&mut self, out: &mut String) {
        self.flush(out);
    }
}

#[derive(Default)]
pub(super) struct Json {
    method: Option<Method>,
    begun: bool,
}

pub(super) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("rows and patterns have only text for keys")
}

impl Layout for Json {
    fn row(&mut self, row: &Row, out: &mut String) -> Result<()> {
        self.method = row.proof_used;
        let begun = std::mem::replace(&mut self.begun, true);
        out.extend([if begun { "," } else { r#"{"rows":["# }, &json(row)]);
        Ok(())
    }

    fn finish(&mut self, pattern: Option<&Pattern>, out: &mut String) {
        let opening = if self.begun { "" } else { r#"{"rows":["# };
        let _ = writeln!(
            out,
            r#"{opening}],"pattern":{},"counts":null,"groups":null,"sum":null,"method":{}}}"#,
            json(&pattern),
            json(&self.method)
        );
    }

    fn abandon(&mut self, out: &mut String) {
        if self.begun {
            out.push_str("],");
        }
    }
}
