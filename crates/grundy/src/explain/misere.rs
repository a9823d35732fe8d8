//! Misère sums that are decided by tameness, a quotient or canonical forms.

use super::{Subject, options};
use crate::choices::Choice;
use crate::engine::misere::quotient::{Element, IDENTITY, Quotient};
use crate::engine::misere::{HeapSum, Tame};
use crate::error::Result;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Cell, Grid, Step, cell, marked};
use crate::text::elided;
use crate::value::Outcome;

const MOST_ROWS: usize = 10;
const MOST_ELEMENTS: u128 = 12;

pub(super) fn by_quotient(subject: &Subject, sum: &HeapSum, cx: &mut Context) -> Result<Vec<Step>> {
    sum.quotient(cx, |quotient, element, cx| in_quotient(subject, sum, quotient, element, cx))?
}

pub(super) fn by_forms(subject: &Subject, cx: &mut Context) -> Result<Vec<Step>> {
    let text = "Each component was replaced by its misère canonical form, the simplest game that acts as \
                it does in every sum (Conway). They are not all tame, so no rule adds them, and their \
                sum was searched.";
    Ok([vec![Step::new("forms", text)], options::by_outcome(subject, cx)?].concat())
}

/// A row for each of the first components: its notation, and then `cells`.
fn rows(subject: &Subject, cells: impl Fn(usize) -> Vec<Cell>) -> Vec<Vec<Cell>> {
    let components = subject.position.components();
    let name = |index| cell(subject.name(index));
    let shown = 0..components.len().min(MOST_ROWS);
    let mut rows: Vec<_> = shown.map(|index| [vec![name(index)], cells(index)].concat()).collect();
    rows.extend((components.len() > MOST_ROWS).then(|| vec![cell("..."); rows[0].len()]));
    rows
}

pub(super) fn tame(subject: &Subject, terms: &[Tame]) -> Result<Vec<Step>> {
    let describe =
        |term: Tame| vec![cell(term.genus()), cell(if term.firm { "firm" } else { "fickle" })];
    let mut grid =
        Grid::new(&["component", "genus", "kind"], rows(subject, |index| describe(terms[index])));
    let sum = Tame::sum(terms);
    grid.total = Some([vec![cell("sum")], describe(sum)].concat());
    let intro = "Under misère play values do not add in general. But these components are tame: each, and all \
                 that can follow it, acts as some position of misère Nim. A fickle one acts as heaps of 1, \
                 and a firm one as a position with a larger heap. A genus starts with the xor of those heaps.";
    let strategy = "As in misère Nim, play as in normal play while some component stays firm. The strategy \
                    departs when a move leaves them all fickle: it must then leave an xor of 1, not 0.";
    let verdict = match subject.verdict.outcome {
        Outcome::P => "this is a P-position.",
        _ => "this is an N-position.",
    };
    let rule = match terms.iter().filter(|term| term.firm).count() {
        0 => "all are fickle, so the losing xor is 1".to_owned(),
        1 => "one component is firm, so the losing xor is 0, and a move in it may be the one that departs".to_owned(),
        firm => format!("{firm} are firm, so the losing xor is 0"),
    };
    let conclusion = format!("Here {rule}. The xor is {}: {verdict}", sum.nimber);
    Ok(vec![
        Step::new("tame", intro).with_table(grid),
        Step::new("misere", strategy),
        Step::new("moves", conclusion).with_items(subject.winning_items(|_| Ok(String::new()))?),
    ])
}

fn in_quotient(
    subject: &Subject,
    sum: &HeapSum,
    quotient: &Quotient,
    element: Element,
    cx: &Context,
) -> Result<Vec<Step>> {
    let (monoid, names) = (&quotient.monoid, quotient.presentation(cx.meter)?);
    let scope = match quotient.period {
        Some(period) => format!(
            "The elements of the heaps repeat with period {} from heap {}, which Plambeck and Siegel's \
             theorem proves from the heaps up to {}.",
            period.period,
            period.preperiod,
            quotient.last_heap()
        ),
        None => {
            format!("It was computed exactly for all sums of heaps up to {}.", quotient.last_heap())
        }
    };
    let intro = format!(
        "Under misère play nimbers do not decide a sum. Sums of this game's heaps fall into {} classes that \
         no other such sum can tell apart: the elements of its misère quotient. The element of a sum is the \
         product of its heaps' elements. {scope} `grundy quotient` prints the rules for multiplying.",
        monoid.order()
    );
    let of_heap = |index: usize| vec![cell(names.name(quotient.element(sum.sizes[index])))];
    let mut grid = Grid::new(&["heap", "element"], rows(subject, of_heap));
    grid.total = Some(vec![cell("product"), marked(names.name(element), true)]);

    let lost: Vec<_> = names.sorted.iter().filter(|&&element| monoid.is_lost(element)).collect();
    let listed =
        elided(lost.len() as u128, MOST_ELEMENTS, |index| names.name(*lost[index as usize]));
    let verdict = match monoid.is_lost(element) {
        true => "is one of them, so this is a P-position.",
        false => {
            "is not one of them, so this is an N-position, and a winning move leaves one that is:"
        }
    };
    let conclusion = format!(
        "The P-positions are the sums with these elements: {listed}. {} {verdict}",
        names.name(element)
    );
    let leaves = |choice: &Choice| {
        let (before, after) = (&sum.sizes[..choice.index], &sum.sizes[choice.index + 1..]);
        let left: Vec<u64> = choice.parts.iter().filter_map(|part| sum.size_of(part)).collect();
        let product = quotient.product(IDENTITY, &[before, &left, after].concat());
        Ok(format!(", for the element {}", names.name(product)))
    };
    Ok(vec![
        Step::new("quotient", intro).with_table(grid),
        Step::new("moves", conclusion).with_items(subject.winning_items(leaves)?),
    ])
}
