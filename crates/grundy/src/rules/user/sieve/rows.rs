//! Finds the P-positions of a box a row at a time. In a row only the last argument varies.
//!
//! A position is marked if a jump or a line leads from it to a P-position, which takes a few shifts
//! of whole rows. The other rules are run only where no mark is, up to the first move that wins.

use super::bits::{Losing, add_shifted, first_set, set_every};
use super::lines::{Line, line};
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;
use crate::rules::user::compiled::{Leaf, Options, Plan, Registers, Runner};
use crate::rules::user::game::Book;
use crate::rules::user::survey::{Sides, descending_paths};
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::value::Play;

/// The work between looks at the clock, to see whether progress should be reported.
const STEPS_PER_LOOK: u64 = 1 << 16;

/// What a move takes from the arguments.
struct Offset {
    /// From all but the last, and how many rows back that leads.
    outer: Sides,
    rows: usize,
    columns: u64,
}

impl Offset {
    /// Whether it can be taken from some position in the row of `at`.
    #[inline]
    fn fits(&self, at: &[u64]) -> bool {
        self.outer.iter().zip(at).all(|(taken, argument)| taken <= argument)
    }
}

/// A line whose moves leave the row.
struct Ray {
    start: Offset,
    step: Offset,
    /// For each of the latest `depth` rows, the positions from which some steps, or none, reach a
    /// P-position. They are kept in a ring.
    shadows: Vec<u64>,
    depth: usize,
}

pub(super) struct Sieve {
    pub(super) sides: Sides,
    play: Play,
    /// The first amount and the step of each line or jump within a row.
    within: Vec<(u64, u64)>,
    jumps: Vec<Offset>,
    rays: Vec<Ray>,
    others: Vec<Plan>,
    runner: Box<Runner>,
    pub(super) losing: Losing,
    /// The first position that is not decided, and its row.
    next: Sides,
    row: usize,
    /// The marks of that row, once it is begun.
    marked: Vec<u64>,
    is_begun: bool,
    /// The first column in that row from which a jump or a line has a move.
    movable: u64,
    spare: Vec<u64>,
    lease: Lease,
}

fn zeros(words: u64, lease: &mut Lease, meter: &Meter) -> Result<Vec<u64>> {
    let (mut all, words) = (Vec::new(), usize::try_from(words).unwrap_or(usize::MAX));
    meter.tick(words as u64 / 16)?;
    lease.reserve(&mut all, words)?;
    all.resize(words, 0);
    Ok(all)
}

impl Sieve {
    /// `None` unless the moves are proved to descend.
    pub(super) fn new(
        book: &Book,
        game: usize,
        sides: &[u64],
        play: Play,
        meter: &Meter,
    ) -> Result<Option<Sieve>> {
        let Some((&width, outer)) = sides.split_last() else { return Ok(None) };
        let rows =
            outer.iter().try_fold(1usize, |rows, &side| rows.checked_mul(side.try_into().ok()?));
        let paths = descending_paths(book, game, sides, meter)?;
        let (Some(paths), Some(_), Ok(_)) = (paths, rows, u32::try_from(width)) else {
            return Ok(None);
        };
        let (words, mut lease) = (width.div_ceil(64), meter.lease());
        let padded: Sides = outer.iter().copied().chain([64 * words]).collect();
        let offset = |taken: &[u64]| Offset {
            outer: taken[..outer.len()].into(),
            rows: row_of(sides, taken),
            columns: taken[outer.len()],
        };
        let (mut within, mut jumps, mut rays, mut others) = (vec![], vec![], vec![], vec![]);
        for path in paths {
            let Some(Line { mut start, mut step }) = line(&path, game, sides) else {
                let Some(plan) = Plan::new(path, |_| Some(&padded[..]), meter)? else {
                    return Ok(None);
                };
                others.push(plan);
                continue;
            };
            let is_inside =
                |taken: &[u64]| taken.iter().zip(sides).all(|(taken, side)| taken < side);
            if !is_inside(&step) {
                step.fill(0);
            }
            if row_of(sides, &start) == 0 {
                let leaves_row = row_of(sides, &step) > 0;
                within.push((start[outer.len()], if leaves_row { 0 } else { step[outer.len()] }));
                start.iter_mut().zip(&step).for_each(|(start, step)| *start += step);
                if !leaves_row || !is_inside(&start) {
                    continue;
                }
            }
            let (start, step) = (offset(&start), offset(&step));
            if (step.rows, step.columns) == (0, 0) {
                jumps.push(start);
                continue;
            }
            let depth = start.rows.max(step.rows) + 1;
            let shadows = zeros(words.saturating_mul(depth as u64), &mut lease, meter)?;
            rays.push(Ray { start, step, shadows, depth });
        }
        let losing = match within.contains(&(1, 1)) && others.is_empty() {
            true => Losing::Single(Vec::new()),
            false => Losing::Bits(Vec::new(), words as usize),
        };
        Ok(Some(Sieve {
            sides: sides.into(),
            play,
            within,
            jumps,
            spare: zeros(if rays.is_empty() { 0 } else { words }, &mut lease, meter)?,
            rays,
            others,
            runner: Box::new(Runner::new()),
            losing,
            next: Sides::from_elem(0, sides.len()),
            row: 0,
            marked: zeros(words, &mut lease, meter)?,
            is_begun: false,
            movable: 0,
            lease,
        }))
    }

    pub(super) fn holds(&self, arguments: &[u64]) -> bool {
        arguments.iter().zip(&self.sides).all(|(argument, side)| argument < side)
    }

    /// The row and the column of a position in the box.
    #[inline]
    pub(super) fn place(&self, arguments: &[u64]) -> (usize, u64) {
        (row_of(&self.sides, arguments), arguments[arguments.len() - 1])
    }

    /// Whether a position that has been reached is a P-position.
    #[inline]
    pub(super) fn loses(&self, arguments: &[u64]) -> bool {
        let (row, column) = self.place(arguments);
        self.losing.first(row, column, column + 1).is_some()
    }

    /// Decides the positions up to one in the box. After a failure it can go on where it stopped.
    pub(super) fn reach(&mut self, arguments: &[u64], name: &str, meter: &Meter) -> Result<()> {
        let ((row, column), last) = (self.place(arguments), self.sides.len() - 1);
        let (width, mut looked, mut reported) = (self.sides[last], meter.steps(), None);
        while (self.row, self.next[last]) <= (row, column) {
            if !self.is_begun {
                let passes = 1 + self.jumps.len() + 2 * self.rays.len();
                meter.tick((passes * (1 + self.marked.len() / 16)) as u64)?;
                self.begin_row()?;
            }
            let end = if self.row == row { column + 1 } else { width };
            match first_set(&self.marked, u64::MAX, self.next[last], end) {
                Some(unmarked) => {
                    self.next[last] = unmarked;
                    self.decide(meter)?;
                }
                None => self.next[last] = end,
            }
            if self.next[last] == width {
                self.end_row();
            }
            if meter.steps() - looked >= STEPS_PER_LOOK {
                looked = meter.steps();
                if meter.report_is_due(reported.get_or_insert_with(|| meter.elapsed())) {
                    let count = |row: usize, column| {
                        (row as u64).saturating_mul(width).saturating_add(column)
                    };
                    let (done, all) = (count(self.row, self.next[last]), count(row, column + 1));
                    meter.report(&format!("positions of {name}"), done, Some(all), "");
                }
            }
        }
        Ok(())
    }

    fn begin_row(&mut self) -> Result<()> {
        self.losing.add_row(&mut self.lease)?;
        self.marked.fill(0);
        let words = self.marked.len();
        self.movable = self.within.iter().map(|&(first, _)| first).min().unwrap_or(u64::MAX);
        for jump in self.jumps.iter().filter(|jump| jump.fits(&self.next)) {
            self.losing.add_to(&mut self.marked, self.row - jump.rows, jump.columns);
            self.movable = self.movable.min(jump.columns);
        }
        for Ray { start, shadows, depth, .. } in
            self.rays.iter().filter(|it| it.start.fits(&self.next))
        {
            let shadow = &shadows[(self.row - start.rows) % depth * words..][..words];
            add_shifted(&mut self.marked, shadow, start.columns);
            self.movable = self.movable.min(start.columns);
        }
        self.is_begun = true;
        Ok(())
    }

    /// Decides the next position, which has no mark.
    #[inline]
    fn decide(&mut self, meter: &Meter) -> Result<()> {
        let column = self.next[self.sides.len() - 1];
        let bits = if let Losing::Bits(bits, _) = &self.losing { &bits[..] } else { &[] };
        let mut seeker = Seeker { losing: bits, has_move: column >= self.movable };
        let wins = !finished(self.runner.run(&self.others, &self.next, &mut seeker, meter))?;
        if !wins && (seeker.has_move || self.play == Play::Normal) {
            meter.tick(self.within.len() as u64 / 4)?;
            self.losing.insert(self.row, column);
            for &(first, step) in &self.within {
                set_every(&mut self.marked, column + first, step);
            }
        }
        self.next[self.sides.len() - 1] += 1;
        Ok(())
    }

    fn end_row(&mut self) {
        let (words, shadow) = (self.marked.len(), &mut self.spare);
        for Ray { step, shadows, depth, .. } in &mut self.rays {
            shadow.fill(0);
            self.losing.add_to(shadow, self.row, 0);
            if step.rows == 0 {
                // Each pass doubles the number of steps.
                let mut by = step.columns;
                while by < 64 * words as u64 {
                    self.marked.copy_from_slice(shadow);
                    add_shifted(shadow, &self.marked, by);
                    by *= 2;
                }
            } else if step.fits(&self.next) {
                let before = &shadows[(self.row - step.rows) % *depth * words..][..words];
                add_shifted(shadow, before, step.columns);
            }
            shadows[self.row % *depth * words..][..words].copy_from_slice(shadow);
        }
        for (argument, &side) in self.next.iter_mut().zip(&self.sides).rev() {
            *argument = if *argument + 1 < side { *argument + 1 } else { 0 };
            if *argument > 0 {
                break;
            }
        }
        (self.row, self.is_begun) = (self.row + 1, false);
    }
}

#[inline]
fn row_of(sides: &[u64], arguments: &[u64]) -> usize {
    let outer = sides[..sides.len() - 1].iter().zip(arguments);
    outer.fold(0, |row, (side, argument)| row * side + argument) as usize
}

/// Stops at the first move to a P-position.
struct Seeker<'a> {
    losing: &'a [u64],
    has_move: bool,
}

impl Options for Seeker<'_> {
    const FIRST_BLOCK: usize = 32;

    #[inline(always)]
    fn skim<const N: usize>(
        &mut self,
        _: &[Leaf],
        mut moves: impl Iterator<Item = [u64; N]>,
    ) -> Option<usize> {
        let (losing, mut has_move) = (self.losing, false);
        let found = moves.position(|cells| {
            has_move = true;
            losing[(cells[0] / 64) as usize] >> (cells[0] % 64) & 1 != 0
        });
        self.has_move |= has_move;
        found
    }

    fn look_at(&mut self, _: &[Leaf], _: &Registers) -> Visit {
        Err(Halt::ENOUGH)
    }

    fn doubt(&mut self) {
        unreachable!("a rule that may fail is not sieved");
    }
}
