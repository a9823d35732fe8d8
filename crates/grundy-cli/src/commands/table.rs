use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use grundy::{
    Counts, Error, Family, Group, GroupWriter, Outcome, Pattern, Row, Show, TableFormat,
    TableOptions, TableWriter,
};
use serde::Serialize;

use crate::failure::{self, Failure, Result};
use crate::options::{Convention, FamilyWords};
use crate::session::Session;

/// How long finished rows may wait in the output buffer while more keep coming.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Tabulate, count or sum over a family of positions
///
/// One variable gives a sequence, folded by its period; two give a grid; more give rows.
#[derive(Args)]
pub struct Table {
    #[command(flatten)]
    family: FamilyWords,
    #[command(flatten)]
    convention: Convention,
    /// What to show of each position [default: value; with --only, outcome]
    #[arg(long, value_name = "WHAT")]
    show: Option<Shown>,
    /// Keep only the positions with this outcome: P (the player to move loses), N (wins), D (a draw), L (Left wins) or R (Right wins)
    #[arg(long, value_name = "OUTCOME", value_parser = |text: &str| text.trim().parse::<Outcome>())]
    only: Option<Outcome>,
    /// Count the positions of each outcome instead of listing them
    #[arg(long, conflicts_with = "show")]
    count: bool,
    /// With --count, give a count for each value of an expression, such as "n"
    #[arg(long, value_name = "EXPR", requires = "count", conflicts_with = "sum")]
    by: Option<String>,
    /// Stop after this many rows; --count and --sum then cover just those
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Add up an expression over the positions instead of listing them
    #[arg(long, value_name = "EXPR", conflicts_with_all = ["show", "format"])]
    sum: Option<String>,
    /// How to write the table
    #[arg(long, default_value = "text", conflicts_with = "json")]
    format: Format,
    /// The most winning moves to list for a position
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_moves: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shown {
    /// With --misere
    Genus,
    #[value(aliases = ["values", "nimber", "nimbers"])]
    Value,
    #[value(alias = "outcomes")]
    Outcome,
    Moves,
    /// The length of the game when the winner hurries and the loser delays
    Remoteness,
    #[value(alias = "temperatures")]
    Temperature,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Csv,
    Bfile,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Svg,
}

/// The JSON of a table that lists no rows.
#[derive(Serialize)]
struct Totals {
    rows: Option<Vec<Row>>,
    pattern: Option<Pattern>,
    counts: Option<Counts>,
    groups: Option<Vec<Group>>,
    sum: Option<i128>,
    method: Option<grundy::Method>,
}

impl Table {
    pub fn run(&self, session: &mut Session) -> Result {
        let family = session.solver.family(&self.family.text())?;
        let show = match (self.show, self.only) {
            (Some(Shown::Value | Shown::Genus), _) | (None, None) => Show::Value,
            (Some(Shown::Outcome), _) | (None, Some(_)) => Show::Outcome,
            (Some(Shown::Moves), _) => Show::Moves,
            (Some(Shown::Remoteness), _) => Show::Remoteness,
            (Some(Shown::Temperature), _) => Show::Temperature,
        };
        let options = TableOptions::new(self.convention.play())
            .show(show)
            .max_moves(self.max_moves)
            .spell_genus(matches!(self.show, Some(Shown::Genus)));
        let options =
            self.only.into_iter().fold(options.cheap_values(session.json), TableOptions::only);
        let options = self.limit.into_iter().fold(options, TableOptions::limit);
        match &self.by {
            Some(by) => {
                let writer = GroupWriter::new(self.format(session), &family, by, &options)?;
                let groups = session.solver.count_by(&family, by, options)?;
                session.print_part(&writer.write(&groups)?)
            }
            None if self.count || self.sum.is_some() => self.total(&family, &options, session),
            None => self.list(&family, options, session),
        }
    }

    fn total(&self, family: &Family, options: &TableOptions, session: &mut Session) -> Result {
        if !matches!(self.format, Format::Text) {
            let error = Error::input("`--format` needs a table, and `--count` alone gives none");
            return Err(error.with_hint("add `--by EXPR`, or use `--json`").into());
        }
        let solver = &mut session.solver;
        let sum =
            self.sum.as_ref().map(|text| solver.sum(family, text, options.clone())).transpose()?;
        let counts = self.count.then(|| solver.count(family, options.clone())).transpose()?;
        let text = match (&counts, sum) {
            (Some(counts), Some(sum)) => format!("{counts}\nSum: {sum}"),
            (Some(counts), None) => counts.to_string(),
            (None, sum) => sum.unwrap_or_default().to_string(),
        };
        let method = solver.proof_used();
        session
            .answer(&Totals { rows: None, pattern: None, counts, groups: None, sum, method }, text)
    }

    fn format(&self, session: &Session) -> TableFormat {
        match self.format {
            _ if session.json => TableFormat::Json,
            Format::Text => TableFormat::Text,
            Format::Csv => TableFormat::Csv,
            Format::Bfile => TableFormat::Bfile,
            Format::Markdown => TableFormat::Markdown,
            Format::Latex => TableFormat::Latex,
            Format::Svg => TableFormat::Svg,
        }
    }

    fn list(&self, family: &Family, options: TableOptions, session: &mut Session) -> Result {
        let mut writer = TableWriter::new(self.format(session), family, &options)?;
        let (mut text, mut flushed, mut rows) = (String::new(), Instant::now(), 0u64);
        let mut solver = std::mem::take(&mut session.solver);
        let mut show = |row: &Row| -> Result {
            writer.row(row, &mut text)?;
            rows += 1;
            // Reading the clock takes as long as a quick row, so a long table does it seldom.
            if !text.is_empty() && (rows < 4096 || rows.is_multiple_of(64)) {
                session.print_part(&text)?;
                text.clear();
                if flushed.elapsed() >= FLUSH_EVERY {
                    session.flush()?;
                    flushed = Instant::now();
                }
            }
            Ok(())
        };
        let end = solver.table(family, options, |row| {
            show(row).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        session.solver = solver;
        let failure = match end {
            Ok(ControlFlow::Continue(pattern)) => {
                writer.finish(pattern.as_ref(), &mut text);
                return session.print_part(&text);
            }
            Ok(ControlFlow::Break(failure)) => failure,
            Err(error) => error.into(),
        };
        if let Failure::Refused(error) = &failure {
            writer.abandon(&mut text);
            if session.json && !text.is_empty() {
                // The error joins the rows so far, so that the output is still one object.
                text += &format!("\"error\":{}}}\n", failure::as_json(error, None)["error"]);
                session.json = false;
            }
            session.print_part(&text)?;
        }
        Err(failure)
    }
}
