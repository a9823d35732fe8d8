//! An explanation as plain text, Markdown or LaTeX.

use std::fmt;

use textwrap::{Options, WordSplitter};

use super::{escape, latex};
use crate::explain::Explanation;
use crate::ruleset::lesson::{Cell, Grid, Step};

const LINE_WIDTH: usize = 80;

/// The headings of the columns that hold values or positions.
const NOTATION: [&str; 8] =
    ["", "value", "sum", "branches on it", "part", "component", "heap", "leaves"];

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.join(text_step))
    }
}

impl Explanation {
    /// The explanation in GitHub's Markdown.
    pub fn to_markdown(&self) -> String {
        self.join(markdown_step)
    }

    /// The explanation as LaTeX for the body of a document. It needs no package, and says in a
    /// comment if a name needs more than pdfLaTeX.
    pub fn to_latex(&self) -> String {
        let body = self.join(latex_step);
        [latex::needs(&body), &body].concat()
    }

    fn join(&self, render: fn(&Step) -> String) -> String {
        self.steps.iter().map(render).collect::<Vec<_>>().join("\n\n")
    }
}

impl Grid {
    fn lines(&self) -> impl Iterator<Item = &Vec<Cell>> {
        [&self.header].into_iter().chain(&self.rows).chain(&self.total)
    }

    /// Columns of numbers are aligned right, and others left.
    fn is_numeric(&self, column: usize) -> bool {
        let numeric = |row: &Vec<Cell>| {
            row[column].text.chars().all(|c| c.is_ascii_digit() || "NP.".contains(c))
        };
        self.rows.iter().all(numeric)
    }
}

fn text_step(step: &Step) -> String {
    let fill = |text: &str, first, rest| {
        textwrap::fill(
            text,
            Options::new(LINE_WIDTH)
                .initial_indent(first)
                .subsequent_indent(rest)
                .break_words(false)
                .word_splitter(WordSplitter::NoHyphenation),
        )
    };
    let mut text = fill(&step.text, "", "");
    for item in &step.items {
        text = text + "\n" + &fill(item, "  - ", "    ");
    }
    step.table.iter().fold(text, |text, grid| text + "\n\n" + &text_grid(grid))
}

/// Highlights are put in square brackets, in the space between columns.
fn text_grid(grid: &Grid) -> String {
    let width = |column: usize| {
        grid.lines().map(|line| line[column].text.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..grid.header.len()).map(width).collect();
    let line = |cells: &Vec<Cell>| {
        let padded = cells.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let text = if cell.highlight {
                format!("[{}]", cell.text)
            } else {
                format!(" {} ", cell.text)
            };
            let width = width + 2;
            if grid.is_numeric(column) {
                format!("{text:>width$}")
            } else {
                format!("{text:width$}")
            }
        });
        format!(" {}", padded.collect::<String>().trim_end())
    };
    let mut lines: Vec<String> = grid.lines().map(line).collect();
    if grid.total.is_some() {
        let rule = "-".repeat(widths.iter().map(|width| width + 2).sum::<usize>() - 2);
        lines.insert(lines.len() - 1, format!("  {rule}"));
    }
    lines.join("\n")
}

fn markdown_step(step: &Step) -> String {
    let mut blocks = vec![escape::markdown(&step.text)];
    if !step.items.is_empty() {
        let items: Vec<String> =
            step.items.iter().map(|item| format!("- {}", escape::markdown(item))).collect();
        blocks.push(items.join("\n"));
    }
    if let Some(grid) = &step.table {
        let show = |cell: &Cell| match escape::markdown(&cell.text) {
            text if cell.highlight => format!(" **{text}** |"),
            text => format!(" {text} |"),
        };
        let mut lines: Vec<String> = grid
            .lines()
            .map(|line| format!("|{}", line.iter().map(show).collect::<String>()))
            .collect();
        let alignment = (0..grid.header.len())
            .map(|column| if grid.is_numeric(column) { " ---: |" } else { " --- |" });
        lines.insert(1, format!("|{}", alignment.collect::<String>()));
        blocks.push(lines.join("\n"));
    }
    blocks.join("\n\n")
}

fn latex_step(step: &Step) -> String {
    let mut lines = vec![latex::prose(&step.text)];
    if !step.items.is_empty() {
        lines.push(r"\begin{itemize}".into());
        lines.extend(step.items.iter().map(|item| format!(r"  \item {}", latex::prose(item))));
        lines.push(r"\end{itemize}".into());
    }
    if let Some(grid) = &step.table {
        let alignment: String = (0..grid.header.len())
            .map(|column| if grid.is_numeric(column) { 'r' } else { 'l' })
            .collect();
        let show = |(cell, heading): (&Cell, &Cell)| {
            let set = match &*heading.text {
                "move" if grid.header[0].text == "player" => latex::partizan_move,
                heading if NOTATION.contains(&heading) => latex::notation,
                _ => latex::prose,
            };
            if cell.highlight { format!(r"\fbox{{{}}}", set(&cell.text)) } else { set(&cell.text) }
        };
        lines.push(format!(
            r"\begin{{center}}\setlength{{\tabcolsep}}{{3pt}}\begin{{tabular}}{{{alignment}}}"
        ));
        for (index, line) in grid.lines().enumerate() {
            let ruled = index == 0 || (index == grid.rows.len() && grid.total.is_some());
            let cells: Vec<String> = line.iter().zip(&grid.header).map(show).collect();
            lines.push(format!(
                r"  {} \\{}",
                cells.join(" & "),
                if ruled { r" \hline" } else { "" }
            ));
        }
        lines.push(r"\end{tabular}\end{center}".into());
    }
    lines.join("\n")
}
