//! Matches the left side of a rule against a position's arguments, in every way that fits.

use smallvec::SmallVec;

use super::shapes::Shape;
use crate::error::{Error, Result};
use crate::rules::code::Slot;
use crate::rules::compile::{Binding, Compiler};
use crate::rules::kinds::Kind;
use crate::rules::machine::Machine;
use crate::ruleset::moves::Visit;
use crate::syntax::tree::{Binder, Name, Sort};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Number(u64),
    Bind(Slot),
    /// A name that came earlier in the pattern.
    Same(Slot),
    BindRun(Slot),
    SameRun(Slot),
}

impl Step {
    pub(super) fn is_run(&self) -> bool {
        matches!(self, Step::BindRun(_) | Step::SameRun(_))
    }
}

pub(super) struct Pattern {
    /// What it asks of words, boards and graphs, which the machine holds in its first slots.
    pub(super) shapes: Vec<Shape>,
    /// What it asks of the numbers.
    pub(super) steps: Vec<Step>,
    /// How many steps match exactly one argument.
    singles: usize,
    unordered: bool,
}

impl Pattern {
    pub(super) fn compile(
        binders: &[Binder],
        unordered: bool,
        compiler: &mut Compiler,
    ) -> Result<Pattern> {
        let (mut steps, mut shapes, mut held) = (Vec::new(), Vec::new(), 0..);
        compiler.slots = binders.iter().filter(|binder| binder.sort() != Sort::Number).count();
        for binder in binders {
            steps.push(match binder {
                Binder::Number(number, _) => Step::Number(*number),
                Binder::One(name) => match known(name, &Kind::Number, compiler)? {
                    Some(slot) => Step::Same(slot),
                    None => Step::Bind(compiler.bind(&name.text, Kind::Number)),
                },
                Binder::Run(name) => match known(name, &Kind::Number.list(), compiler)? {
                    Some(slot) => Step::SameRun(slot),
                    None => {
                        let slot = compiler.new_slot();
                        compiler.name(&name.text, Kind::Number.list(), Binding::Run(slot));
                        Step::BindRun(slot)
                    }
                },
                _ => {
                    shapes.extend(Shape::compile(binder, held.next().unwrap_or(0), compiler)?);
                    continue;
                }
            });
        }
        if unordered {
            steps.sort_by_key(Step::is_run);
        }
        let singles = steps.iter().filter(|step| !step.is_run()).count();
        Ok(Pattern { shapes, steps, singles, unordered })
    }

    /// Runs `body` for each match. The arguments of an unordered game come sorted.
    #[inline]
    pub(super) fn each_match<'a>(
        &self,
        arguments: &[u64],
        machine: &mut Machine<'a>,
        body: &mut impl FnMut(&mut Machine<'a>) -> Visit,
    ) -> Visit {
        if self.shapes.is_empty() {
            return self.match_numbers(arguments, machine, body);
        }
        Shape::each_match(&self.shapes, machine, &mut |it| self.match_numbers(arguments, it, body))
    }

    #[inline]
    fn match_numbers<'a>(
        &self,
        arguments: &[u64],
        machine: &mut Machine<'a>,
        body: &mut impl FnMut(&mut Machine<'a>) -> Visit,
    ) -> Visit {
        let fixed = self.singles == self.steps.len();
        if arguments.len() < self.singles || fixed && arguments.len() > self.singles {
            return Ok(());
        }
        if fixed && !self.unordered {
            let fits = self.steps.iter().zip(arguments).all(|(&step, &n)| fits(step, n, machine));
            return if fits { body(machine) } else { Ok(()) };
        }
        machine.matched.clear();
        machine.matched.extend_from_slice(arguments);
        self.match_from(&self.steps, 0, machine, body)
    }

    /// Matches `steps` against the arguments from index `at` on.
    fn match_from<'a>(
        &self,
        steps: &[Step],
        at: usize,
        machine: &mut Machine<'a>,
        body: &mut dyn FnMut(&mut Machine<'a>) -> Visit,
    ) -> Visit {
        machine.meter.tick(1)?;
        let end = machine.matched.len();
        let Some((&step, rest)) = steps.split_first() else {
            return if at == end { body(machine) } else { Ok(()) };
        };
        if !step.is_run() {
            // Each distinct argument comes to the front in turn, and the others stay sorted.
            for chosen in at..if self.unordered { end } else { end.min(at + 1) } {
                let argument = machine.matched[chosen];
                let repeated = chosen > at && machine.matched[chosen - 1] == argument;
                if !repeated && fits(step, argument, machine) {
                    machine.matched[at..=chosen].rotate_right(1);
                    self.match_from(rest, at + 1, machine, body)?;
                    machine.matched[at..=chosen].rotate_left(1);
                }
            }
            return Ok(());
        }
        let mut take = |machine: &mut Machine<'a>, to: usize| match run_fits(step, at..to, machine)
        {
            true => self.match_from(rest, to, machine, body),
            false => machine.meter.tick(1).map_err(Into::into),
        };
        let runs_follow = rest.iter().any(Step::is_run);
        match (runs_follow, self.unordered) {
            (false, _) if at + rest.len() > end => Ok(()),
            (false, _) => take(machine, end - rest.len()),
            (true, false) => (at..=end).try_for_each(|to| take(machine, to)),
            (true, true) => each_choice(at, machine, &mut take),
        }
    }
}

/// Adds advice to an error that lies at a name which `binders` leave a number, where more is wanted.
pub(super) fn perhaps_unsorted(error: Error, binders: &[Binder], text: &str) -> Error {
    let at_fault = error.span().filter(|_| error.place().is_none()).and_then(|at| text.get(at));
    let name = at_fault
        .filter(|&at| binders.iter().any(|it| matches!(it, Binder::One(name) if name.text == at)));
    let Some((name, wanted)) = name.zip(error.message().strip_suffix(", found a number")) else {
        return error;
    };
    let suits = |sort: &&str| {
        wanted.contains(&format!("a {sort}")) || *sort == "word" && wanted.contains("a range")
    };
    let spellings =
        ["word", "board", "graph"].into_iter().filter(suits).map(|sort| format!("`{sort} {name}`"));
    let spellings = spellings.collect::<Vec<_>>().join(" or ");
    if spellings.is_empty() {
        return error;
    }
    let advice = format!("an argument is a number unless its pattern says {spellings}");
    let hint = error.hint().map_or_else(|| advice.clone(), |first| format!("{first}; {advice}"));
    error.with_hint(hint)
}

/// The slot of a name that came earlier in the pattern, where it must have been of this kind too.
pub(super) fn known(name: &Name, kind: &Kind, compiler: &Compiler) -> Result<Option<Slot>> {
    let Some(earlier) = compiler.find(&name.text) else { return Ok(None) };
    if earlier.kind == *kind {
        return Ok(earlier.slot());
    }
    let mut kinds = [&earlier.kind, kind];
    kinds.sort_by_key(|&kind| *kind != Kind::Number);
    let message = format!("`{}` stands for both {} and {}", name.text, kinds[0], kinds[1]);
    Err(Error::input(message).at(name.span.clone()).with_hint("give the two different names"))
}

#[inline]
fn fits(step: Step, argument: u64, machine: &mut Machine) -> bool {
    match step {
        Step::Number(number) => number == argument,
        Step::Same(slot) => machine.slots[slot] == argument.into(),
        Step::Bind(slot) => {
            machine.slots[slot] = argument.into();
            true
        }
        Step::BindRun(_) | Step::SameRun(_) => false,
    }
}

fn run_fits(step: Step, run: std::ops::Range<usize>, machine: &mut Machine) -> bool {
    match step {
        Step::BindRun(slot) => {
            machine.set_run(slot, run);
            true
        }
        Step::SameRun(slot) => machine.matched[machine.run_bounds(slot)] == machine.matched[run],
        _ => false,
    }
}

/// Brings each sub-multiset of the sorted arguments from `at` on to the front, and says where it ends.
fn each_choice<'a>(
    at: usize,
    machine: &mut Machine<'a>,
    take: &mut impl FnMut(&mut Machine<'a>, usize) -> Visit,
) -> Visit {
    let equal_runs = machine.matched[at..].chunk_by(|a, b| a == b);
    // Each distinct value, how many there are, and how many of them are chosen.
    let mut groups: SmallVec<[(u64, usize, usize); 8]> =
        equal_runs.map(|run| (run[0], run.len(), 0)).collect();
    let mut more = true;
    loop {
        machine.meter.tick(machine.matched.len() as u64)?;
        machine.matched.truncate(at);
        let copies = std::iter::repeat_n;
        machine.matched.extend(groups.iter().flat_map(|&(value, _, chosen)| copies(value, chosen)));
        let to = machine.matched.len();
        machine.matched.extend(groups.iter().flat_map(|&(n, all, chosen)| copies(n, all - chosen)));
        if !more {
            // The count has come round to none chosen, which is the order that the caller had.
            return Ok(());
        }
        take(machine, to)?;
        more = groups.iter_mut().any(|(_, all, chosen)| {
            *chosen = (*chosen + 1) % (*all + 1);
            *chosen > 0
        });
    }
}
