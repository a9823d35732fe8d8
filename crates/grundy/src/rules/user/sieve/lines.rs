//! Proves that a rule's moves are the same from every position: one jump, or all along a line.

use crate::rules::user::compiled::{Bounds, Clause, Form, Path, Register};
use crate::rules::user::survey::{Sides, falls};

/// Moves that take `start` from the arguments, and then `step` any number of times more. They are
/// legal exactly when no argument becomes negative.
pub(super) struct Line {
    pub(super) start: Sides,
    /// All 0 for a single jump.
    pub(super) step: Sides,
}

/// The line that holds just the moves of a descending path, from every position of the box.
pub(super) fn line(path: &Path, game: usize, sides: &[u64]) -> Option<Line> {
    let falls = falls(path, game, sides.len())?;
    let (mut conditions, mut variable) = (Vec::new(), None);
    for clause in &path.clauses {
        match clause {
            Clause::NotNegative(form) => conditions.push(form.clone()),
            Clause::For(register, bounds) if variable.is_none() => {
                let value = Form::of(*variable.insert(*register));
                conditions
                    .extend([value.shifted(-bounds.low)?, Form::from(bounds.high).minus(&value)?]);
            }
            _ => return None,
        }
    }
    let proof = Proof { path, sides, falls, conditions, variable };
    let Some(variable) = variable else { return proof.counting_by(&Form::default()) };
    // The count of steps is how far the variable is from one of its ends.
    let mut ends = proof.conditions.iter().filter(|end| end.factor(variable).abs() == 1);
    ends.find_map(|end| {
        let value =
            Form::of(variable).minus(&end.without(variable))?.times(end.factor(variable))?;
        proof.counting_by(&value)
    })
}

struct Proof<'a> {
    path: &'a Path,
    sides: &'a [u64],
    falls: Vec<Form>,
    /// The path has a move exactly where these are all at least 0.
    conditions: Vec<Form>,
    variable: Option<Register>,
}

impl Proof<'_> {
    /// The line, if the variable's register can count its steps. The variable is then `value`.
    fn counting_by(&self, value: &Form) -> Option<Line> {
        let counted =
            |form: &Form| self.variable.map_or(Some(form.clone()), |it| form.with(it, value));
        // A computed register may hide the variable, which would then be replaced only in part.
        let axes = self.sides.len();
        value
            .terms
            .iter()
            .all(|term| usize::from(term.0) < axes || Some(term.0) == self.variable)
            .then_some(())?;
        let (mut start, mut step) = (Sides::new(), Sides::new());
        for fall in &self.falls {
            let fall = counted(fall)?;
            let first =
                self.variable.map_or(fall.as_constant(), |it| fall.without(it).as_constant());
            start.push(first?.try_into().ok()?);
            step.push(self.variable.map_or(0, |it| fall.factor(it)).try_into().ok()?);
        }
        let line = Line { start, step };
        let left = self.bounds_of_moves(&line)?;
        // In terms of what the move leaves, each argument is that and what the move takes.
        let holds = |form: &Form| {
            let mut form = counted(form)?;
            for (axis, (&start, &step)) in (0..).zip(line.start.iter().zip(&line.step)) {
                let taken = self.variable.map_or(Form::default(), Form::of).times(step as i64)?;
                form = form.with(axis, &Form::of(axis).plus(1, &taken)?.shifted(start as i64)?)?;
            }
            let is_known = |term: &(Register, i64)| {
                usize::from(term.0) < axes || Some(term.0) == self.variable
            };
            Some(form.terms.iter().all(is_known) && form.bounds(&left)?.low >= 0)
        };
        let all_hold = self
            .conditions
            .iter()
            .all(|form| self.path.follows(form, &|it| holds(it) == Some(true)));
        (all_hold && line.start.iter().any(|&taken| taken > 0)).then_some(line)
    }

    /// By register, the bounds of what a move on the line leaves, and of its count of steps.
    fn bounds_of_moves(&self, line: &Line) -> Option<Vec<Bounds>> {
        let room =
            self.sides.iter().zip(&line.start).map(|(side, &start)| (side - 1).checked_sub(start));
        let room: Sides = room.collect::<Option<_>>()?;
        let mut bounds: Vec<Bounds> = room.iter().map(|&room| Bounds::below(room + 1)).collect();
        if let Some(variable) = self.variable {
            let steps =
                room.iter().zip(&line.step).filter_map(|(room, &step)| room.checked_div(step));
            bounds.resize(usize::from(variable) + 1, Bounds::below(steps.min()? + 1));
        }
        Some(bounds)
    }
}
