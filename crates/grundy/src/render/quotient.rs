//! A misère quotient as text.

use std::fmt;

use crate::query::quotient::MisereQuotient;
use crate::text::shorten;
use crate::value::Play;
use crate::value::wording::convention;

const WIDTH: usize = 100;

/// The width of the headings on the left.
const MARGIN: usize = 13;

/// The most heaps in a row of the pretending function.
const LONGEST_ROW: u64 = 12;

impl fmt::Display for MisereQuotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ruleset, order, last) = (shorten(&self.ruleset, 200), self.order, self.last_heap);
        let range =
            if self.period.is_some() { String::new() } else { format!(" up to heap {last}") };
        let play = convention(Play::Misere);
        writeln!(f, "The quotient of {ruleset}{range} has order {order} ({play}).\n")?;
        match self.period.zip(self.preperiod) {
            Some((period, preperiod)) => writeln!(
                f,
                "Status:      proved for all heaps, by Plambeck and Siegel's periodicity theorem\n\
                 Period:      {period}, from heap {preperiod}"
            )?,
            None => {
                writeln!(f, "Status:      partial; it holds for every sum of heaps up to {last}")?
            }
        }
        let growth =
            self.growth.iter().map(|stage| format!("{} at heap {}", stage.order, stage.heap));
        write_list(f, "Order:", &growth.collect::<Vec<_>>())?;
        write_list(f, "Generators:", &self.generators)?;
        write_list(f, "Relations:", &self.relations)?;
        write_list(f, "P-portion:", &self.p_portion)?;
        self.write_pretending(f)?;
        f.write_str("\nA sum of these heaps is lost when the product of their elements is in the P-portion.")
    }
}

impl MisereQuotient {
    fn write_pretending(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rows of whole periods make the repeat show in the columns.
        let row = self.period.filter(|&period| period <= LONGEST_ROW);
        let row = row.map_or(10, |period| LONGEST_ROW / period * period) as usize;
        let mut widths = vec![0; row];
        for (heap, element) in self.pretending.iter().enumerate() {
            widths[heap % row] = element.len().max(widths[heap % row]);
        }
        writeln!(f, "\nPretending function (the element of each heap):")?;
        let digits = self.last_heap.to_string().len();
        for (first, elements) in (0..).step_by(row).zip(self.pretending.chunks(row)) {
            let cells =
                elements.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}"));
            writeln!(f, "  {first:>digits$}+{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

/// Writes `items` after a heading, in as many lines as they need.
fn write_list(f: &mut fmt::Formatter<'_>, heading: &str, items: &[String]) -> fmt::Result {
    write!(f, "{heading:MARGIN$}{}", items.first().map_or("none", String::as_str))?;
    let mut column = MARGIN + items.first().map_or(0, String::len);
    for item in items.iter().skip(1) {
        column += 2 + item.len();
        if column < WIDTH {
            write!(f, ", {item}")?;
        } else {
            write!(f, ",\n{:MARGIN$}{item}", "")?;
            column = MARGIN + item.len();
        }
    }
    writeln!(f)
}
