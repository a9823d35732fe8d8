//! Takes the steps of an innermost loop for many values of its variable at once.
//!
//! A condition only masks lanes. The later steps run on those too, and what they give is ignored.

use std::array::from_fn;

use super::form::{Form, Register, Registers};
use super::gcd;
use super::operation::Operation;
use super::plan::{Plan, Step};
use super::run::{Options, Values};
use crate::engine::search::cpu::tuned;

pub(in crate::rules::user) const WIDTH: usize = 256;

/// What stands for the cell of a move that a condition rules out.
pub(in crate::rules::user) const RULED_OUT: i32 = i32::MIN;

/// Lanes are computed in multiples of this, so that no loop has a remainder.
pub(super) const GROUP: usize = 32;

/// A number in a lane. Arithmetic on it wraps.
pub(super) trait Lane: Copy + Default + Into<i64> {
    const IS_NARROW: bool;

    fn wrap(number: i64) -> Self;
}

impl Lane for i32 {
    const IS_NARROW: bool = true;

    #[inline(always)]
    fn wrap(number: i64) -> i32 {
        number as i32
    }
}

impl Lane for i64 {
    const IS_NARROW: bool = false;

    #[inline(always)]
    fn wrap(number: i64) -> i64 {
        number
    }
}

#[derive(Clone)]
#[repr(align(64))]
struct Column<T>([T; WIDTH]);

pub(super) struct Lanes<T> {
    /// By register, for those that vary in the loop.
    columns: Vec<Column<T>>,
    /// The operands of a step, and in the end the cells of the leaves. The last is the mask, which
    /// is negative in the lanes that are ruled out.
    work: Vec<Column<T>>,
    /// The lanes that passed, unless all did.
    passed: [u8; WIDTH],
    count: usize,
    all_passed: bool,
}

impl<T: Lane> Lanes<T> {
    pub(super) fn new() -> Self {
        Lanes { columns: Vec::new(), work: Vec::new(), passed: [0; _], count: 0, all_passed: true }
    }

    /// Finds which values of a variable pass the steps, and their cells. False if the rule may fail
    /// at one.
    pub(super) fn run(
        &mut self,
        plan: &Plan,
        (variable, steps): (Register, &[Step]),
        values: Values,
        outer: &Registers,
        vectors: bool,
    ) -> bool {
        if self.columns.len() < plan.registers {
            self.columns.resize(plan.registers, Column([T::default(); _]));
            self.work.resize(4, Column([T::default(); _]));
        }
        tuned(
            vectors,
            #[inline(always)]
            || self.compute(plan, (variable, steps), values, outer).is_some(),
        )
    }

    #[inline(always)]
    fn compute(
        &mut self,
        plan: &Plan,
        (register, steps): (Register, &[Step]),
        values: Values,
        outer: &Registers,
    ) -> Option<()> {
        let count = values.count() as usize;
        let len = count.div_ceil(GROUP).min(WIDTH / GROUP) * GROUP;
        let (work, mask) = self.work.split_at_mut(3);
        let mask = &mut mask[0].0[..len];
        let variable = self.columns[usize::from(register)].0[..len].iter_mut();
        match values {
            Values::From(first, _) => {
                variable.zip(0i32..).for_each(|(to, lane)| *to = T::wrap(first + i64::from(lane)));
            }
            Values::Listed(all) => variable.zip(all).for_each(|(to, &it)| *to = T::wrap(it)),
        }
        mask.iter_mut()
            .zip(1i32..)
            .for_each(|(to, lane)| *to = T::wrap((count as i32 - lane).into()));
        let mut varying = Varying { set: [false; _], outer };
        varying.set[usize::from(register)] = true;
        for step in steps {
            let [first, second, _] = work else { return None };
            let (first, second) = (&mut first.0[..len], &mut second.0[..len]);
            match step {
                Step::Compute(register, operation, [a, b]) => {
                    let is_swapped = operation.commutes() && varying.fixed(a).is_some();
                    let (a, b) = if is_swapped { (b, a) } else { (a, b) };
                    // Operands come before their result.
                    let (known, result) = self.columns.split_at_mut(usize::from(*register));
                    let (a, fixed) = (varying.read(a, known, first), varying.fixed(b));
                    let result = &mut result[0].0[..len];
                    match (operation, fixed) {
                        (Operation::Divide | Operation::Remainder, Some(by)) if T::IS_NARROW => {
                            let inverse = 1.0 / by as f64;
                            divide(*operation, result, a, a, |a, _| (a * inverse, by));
                        }
                        (Operation::Gcd, Some(fixed))
                            if T::IS_NARROW && gcd::is_worth_factorising(fixed, len) =>
                        {
                            gcd::with_fixed(result, fixed, a);
                        }
                        _ => operate(*operation, result, a, varying.read(b, known, second)),
                    }
                    varying.set[usize::from(*register)] = true;
                }
                Step::NotNegative(form) => {
                    let tested = varying.read(form, &self.columns, first);
                    update(mask, tested, |mask, it| mask | it);
                }
                Step::NotZero(form) => {
                    let tested = varying.read(form, &self.columns, first);
                    update(mask, tested, |mask, it| mask | -i64::from(it == 0));
                }
                Step::Assume(form) => {
                    let tested = varying.read(form, &self.columns, first).iter().zip(&*mask);
                    let failed = tested.fold(0, |any, (&it, &mask)| any | it.into() & !mask.into());
                    (failed >= 0).then_some(())?;
                }
            }
        }
        let passed = mask.iter().map(|&mask| u32::from(mask.into() >= 0)).sum::<u32>() as usize;
        (self.count, self.all_passed) = (passed, passed == count);
        if passed > 0 {
            for (cell, to) in plan.cells.iter().zip(work) {
                varying.write(cell, &self.columns, &mut to.0[..len]);
            }
            if passed < count {
                list_passed(mask, &mut self.passed);
            }
        }
        Some(())
    }

    /// Hands on the moves that passed, after the first `skipped`. If one needs a closer look, gives
    /// its place among them and its lane.
    #[inline]
    pub(super) fn skim<const N: usize>(
        &self,
        plan: &Plan,
        skipped: usize,
        options: &mut impl Options,
    ) -> Option<(usize, usize)> {
        let cells: [&[T; WIDTH]; N] = from_fn(|leaf| &self.work[leaf].0);
        let at = |lane: usize| cells.map(|column| column[lane].into() as u64);
        if self.all_passed {
            let place =
                skipped + options.skim(&plan.leaves, (skipped..self.count.min(WIDTH)).map(at))?;
            return Some((place, place));
        }
        let moves = self.passed[skipped..self.count].iter().map(|&lane| at(lane.into()));
        let place = skipped + options.skim(&plan.leaves, moves)?;
        Some((place, self.passed[place].into()))
    }
}

impl Lanes<i32> {
    /// Gives each lane's first cell, which is -1 if there is none, or [`RULED_OUT`].
    pub(super) fn first_cells(&self, to: &mut [i32]) {
        for (to, (&cell, &mask)) in to.iter_mut().zip(self.work[0].0.iter().zip(&self.work[3].0)) {
            *to = if mask < 0 { RULED_OUT } else { cell.max(-1) };
        }
    }
}

/// Which registers have a column. The others are the same in every lane.
struct Varying<'a> {
    set: [bool; Register::MAX as usize + 1],
    outer: &'a Registers,
}

impl Varying<'_> {
    #[inline(always)]
    fn fixed(&self, form: &Form) -> Option<i64> {
        form.terms.iter().all(|term| !self.set[usize::from(term.0)]).then(|| form.value(self.outer))
    }

    /// The values of a form, in `spare` unless a column has them already.
    #[inline(always)]
    fn read<'c, T: Lane>(
        &self,
        form: &Form,
        columns: &'c [Column<T>],
        spare: &'c mut [T],
    ) -> &'c [T] {
        match (&form.terms[..], form.constant) {
            (&[(register, 1)], 0) if self.set[usize::from(register)] => {
                &columns[usize::from(register)].0[..spare.len()]
            }
            _ => {
                self.write(form, columns, spare);
                spare
            }
        }
    }

    #[inline(always)]
    fn write<T: Lane>(&self, form: &Form, columns: &[Column<T>], to: &mut [T]) {
        let mut base = form.constant;
        for &(register, factor) in form.terms.iter().filter(|term| !self.set[usize::from(term.0)]) {
            base = base.wrapping_add(self.outer[usize::from(register)].wrapping_mul(factor));
        }
        let mut is_begun = false;
        for &(register, factor) in form.terms.iter().filter(|term| self.set[usize::from(term.0)]) {
            let column = &columns[usize::from(register)].0[..to.len()];
            match std::mem::replace(&mut is_begun, true) {
                false => update(to, column, |_, it| base.wrapping_add(it.wrapping_mul(factor))),
                true => update(to, column, |sum, it| sum.wrapping_add(it.wrapping_mul(factor))),
            }
        }
        if !is_begun {
            to.fill(T::wrap(base));
        }
    }
}

#[inline(always)]
fn update<T: Lane>(to: &mut [T], from: &[T], lane: impl Fn(i64, i64) -> i64) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = T::wrap(lane((*to).into(), from.into()));
    }
}

#[inline(always)]
fn combine<T: Lane>(to: &mut [T], a: &[T], b: &[T], lane: impl Fn(i64, i64) -> i64) {
    for (to, (&a, &b)) in to.iter_mut().zip(a.iter().zip(b)) {
        *to = T::wrap(lane(a.into(), b.into()));
    }
}

#[inline(always)]
fn operate<T: Lane>(operation: Operation, to: &mut [T], a: &[T], b: &[T]) {
    // A loop of its own for each, which the compiler can make of vector instructions.
    macro_rules! each_apart {
        ($($name:ident)+) => {
            match operation {
                $(Operation::$name => combine(to, a, b, |a, b| Operation::$name.of(a, b)),)+
                Operation::Divide | Operation::Remainder if T::IS_NARROW => {
                    divide(operation, to, a, b, |a, b| (a / f64::from(b as i32), b));
                }
                Operation::Gcd if T::IS_NARROW => gcd::of_pairs(to, a, b),
                Operation::ShiftRight if T::IS_NARROW => {
                    combine(to, a, b, |a, b| (a as i32 >> (b as i32 & 31)).into());
                }
                _ => combine(to, a, b, |a, b| operation.of(a, b)),
            }
        };
    }
    each_apart!(Multiply And Or Xor Min Max Less Equal);
}

/// Divides numbers of 32 bits in floating point, which has vector instructions for it. `ratio` gives
/// the quotient to within far less than a half, and the divisor.
#[inline(always)]
fn divide<T: Lane>(
    operation: Operation,
    to: &mut [T],
    a: &[T],
    b: &[T],
    ratio: impl Fn(f64, i64) -> (f64, i64),
) {
    /// Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let both = |a: i64, b: i64| {
        let (ratio, by) = ratio((a as i32).into(), b);
        let nearest = (ratio + ROUNDER).to_bits() as i32;
        let left = (a as i32).wrapping_sub(nearest.wrapping_mul(by as i32));
        let over = left >> 31;
        (nearest.wrapping_add(over), left.wrapping_add(by as i32 & over))
    };
    match operation {
        Operation::Divide => combine(to, a, b, |a, b| both(a, b).0.into()),
        _ => combine(to, a, b, |a, b| both(a, b).1.into()),
    }
}

/// Lists the lanes in which `mask` is not negative, eight at a time.
#[inline(always)]
fn list_passed<T: Lane>(mask: &[T], passed: &mut [u8; WIDTH]) {
    /// For each byte, the places of its bits, a byte each.
    static PLACES: [u64; 256] = {
        let (mut places, mut byte) = ([0; 256], 1);
        while byte < 256 {
            places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
            byte += 1;
        }
        places
    };
    let mut count = 0;
    for (eight, first) in mask.as_chunks::<8>().0.iter().zip((0u64..).step_by(8)) {
        let bits = (0..8).fold(0, |bits, lane| bits | u8::from(eight[lane].into() >= 0) << lane);
        let lanes = PLACES[usize::from(bits)] + first * 0x0101_0101_0101_0101;
        passed[count..count + 8].copy_from_slice(&lanes.to_le_bytes());
        count += bits.count_ones() as usize;
    }
}
