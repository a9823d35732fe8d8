//! Misère canonical forms of impartial games, each stored once.

use std::ops::Range;

use smallvec::smallvec;

use super::genus::{Exponents, Genus, Tame, trim};
use crate::budget::meter::{Lease, Meter};
use crate::budget::table::Table;
use crate::engine::stop::Tried;
use crate::engine::walk::{self, Fold, Mark, Marks, Queue};
use crate::error::{Error, Result};
use crate::value::mex;

/// The number of a form. Two games have the same one exactly when they are equal in misère play.
/// A form's options have lower numbers than it.
pub(super) type Form = u32;

/// The game with no move.
pub(super) const ZERO: Form = 0;

/// The game with one move, to [`ZERO`].
pub(super) const STAR: Form = 1;

struct Facts {
    /// Where its sorted options are.
    options: Range<usize>,
    nimber: u32,
    exponents: Exponents<u32>,
    tame: bool,
}

impl Facts {
    fn exponent(&self, twos: usize) -> u32 {
        let last_two = self.exponents.len() - 2;
        self.exponents[if twos < last_two { twos } else { last_two + (twos - last_two) % 2 }]
    }
}

pub(super) struct Forms {
    facts: Vec<Facts>,
    options: Vec<Form>,
    index: Table<Box<[Form]>, Form>,
    /// By the pair of terms, the lesser first.
    sums: Table<[Form; 2], Mark<Form>>,
    nim_heaps: Vec<Form>,
    lease: Lease,
}

impl Forms {
    pub(super) fn new(meter: &Meter) -> Forms {
        let facts = vec![
            Facts { options: 0..0, nimber: 0, exponents: smallvec![1, 2, 0], tame: true },
            Facts { options: 0..1, nimber: 1, exponents: smallvec![0, 3, 1], tame: true },
        ];
        let (index, sums, lease) = (Table::new(meter), Table::new(meter), meter.lease());
        Forms { facts, options: vec![ZERO], index, sums, nim_heaps: vec![ZERO, STAR], lease }
    }

    pub(super) fn options(&self, form: Form) -> &[Form] {
        &self.options[self.facts[form as usize].options.clone()]
    }

    pub(super) fn misere_nimber(&self, form: Form) -> u64 {
        self.facts[form as usize].exponents[0].into()
    }

    pub(super) fn genus(&self, form: Form) -> Genus {
        let Facts { nimber, exponents, .. } = &self.facts[form as usize];
        Genus { nimber: (*nimber).into(), exponents: exponents.iter().map(|&e| e.into()).collect() }
    }

    pub(super) fn tame(&self, form: Form) -> Option<Tame> {
        let Facts { nimber, exponents, tame, .. } = &self.facts[form as usize];
        tame.then(|| Tame { nimber: (*nimber).into(), firm: *nimber == exponents[0] })
    }

    pub(super) fn nim_heap(&mut self, size: u64, meter: &Meter) -> Result<Form> {
        if size >= self.nim_heaps.len() as u64 {
            // Each heap lists all the smaller ones, so a hopeless size is refused here.
            meter.afford(size as f64 * size as f64 / 2.0)?;
            let room = meter.lease().grow(size.saturating_mul(size).saturating_mul(4));
            room.map_err(|error| error.after(format_args!("a wild sum has a Nim heap of {size}")))?;
        }
        while size >= self.nim_heaps.len() as u64 {
            let heap = self.with_options(&mut self.nim_heaps.clone(), meter)?;
            self.nim_heaps.push(heap);
        }
        Ok(self.nim_heaps[size as usize])
    }

    /// The form of the game that has these options, in any order.
    pub(super) fn with_options(&mut self, options: &mut Vec<Form>, meter: &Meter) -> Result<Form> {
        meter.tick(4 + options.len() as u64)?;
        options.sort_unstable();
        options.dedup();
        match options[..] {
            [] => Ok(ZERO),
            [ZERO] => Ok(STAR),
            _ => match self.index.get(&options[..]).copied().or_else(|| self.simpler(options)) {
                Some(form) => Ok(form),
                None => self.store(options, meter),
            },
        }
    }

    /// Conway's simplification: a game equals `H` if it has all the options of `H`, and each of its
    /// other options has a move to `H`. If `H` has no move, the game must also be a win.
    fn simpler(&self, options: &[Form]) -> Option<Form> {
        let reverses =
            |form: Form, simpler: Form| self.options(form).binary_search(&simpler).is_ok();
        // A further option comes after `H`, which comes after its own, so the last is a further one.
        self.options(*options.last()?).iter().copied().find(|&simpler| {
            let kept = self.options(simpler);
            options.strip_prefix(kept).is_some_and(|further| {
                further.iter().all(|&option| reverses(option, simpler))
                    && (simpler != ZERO || options.iter().any(|&o| self.misere_nimber(o) == 0))
            })
        })
    }

    fn store(&mut self, options: &[Form], meter: &Meter) -> Result<Form> {
        let too_many = |_| Error::limit("there can be at most 2^32 misère forms");
        let form = Form::try_from(self.facts.len()).map_err(too_many)?;
        let facts = || options.iter().map(|&option| &self.facts[option as usize]);
        let mut values: Vec<u32> = facts().map(|option| option.nimber).collect();
        let nimber = mex(&values) as u32;
        let settled = facts().map(|option| option.exponents.len()).max().unwrap_or(0);
        let mut exponents = Exponents::<u32>::new();
        while exponents.len() <= settled || !matches!(exponents[..], [.., a, _, c] if a == c) {
            meter.tick(1 + options.len() as u64 / 4)?;
            values.clear();
            values.extend(facts().map(|option| option.exponent(exponents.len())));
            // A heap of 2 can become nothing, or a heap of 1.
            values.extend(exponents.last().into_iter().flat_map(|&fewer| [fewer, fewer ^ 1]));
            exponents.push(mex(&values) as u32);
        }
        trim(&mut exponents);
        let tame = facts().all(|option| option.tame)
            && Tame::from_values(nimber.into(), exponents[0].into()).is_some();
        self.lease.reserve(&mut self.options, options.len())?;
        self.lease.reserve(&mut self.facts, 1)?;
        self.index.insert(options.into(), form)?;
        let start = self.options.len();
        self.options.extend_from_slice(options);
        self.facts.push(Facts { options: start..self.options.len(), nimber, exponents, tame });
        Ok(form)
    }

    /// The sum of two forms, or else the pair that has to be added.
    fn known_sum(&self, a: Form, b: Form) -> Result<Form, [Form; 2]> {
        match [a.min(b), a.max(b)] {
            [ZERO, sum] => Ok(sum),
            pair => self.sums.get(&pair).and_then(|mark| mark.label()).ok_or(pair),
        }
    }

    pub(super) fn add(&mut self, a: Form, b: Form, meter: &Meter) -> Result<Form> {
        self.known_sum(a, b).or_else(|pair| {
            Ok(walk::label(&mut Adding { forms: self, options: Vec::new(), meter }, pair, meter)?)
        })
    }
}

struct Adding<'a> {
    forms: &'a mut Forms,
    options: Vec<Form>,
    meter: &'a Meter,
}

impl Fold for Adding<'_> {
    type Node = [Form; 2];
    type Label = Form;
    type Progress = ();

    fn marks(&mut self) -> &mut impl Marks<[Form; 2], Form> {
        &mut self.forms.sums
    }

    fn advance(
        &mut self,
        &[left, right]: &[Form; 2],
        (): &mut (),
        queue: &mut Queue<[Form; 2]>,
    ) -> Tried<Option<Form>> {
        let (Adding { forms, options, meter }, queued) = (self, queue.len());
        options.clear();
        for (moving, other) in [(left, right), (right, left)] {
            meter.tick(forms.options(moving).len() as u64)?;
            for &option in forms.options(moving) {
                match forms.known_sum(option, other) {
                    Ok(sum) => options.push(sum),
                    Err(pair) => queue.push(pair)?,
                }
            }
        }
        Ok((queue.len() == queued).then(|| forms.with_options(options, meter)).transpose()?)
    }

    fn task(&self, _: &[Form; 2]) -> String {
        "sums of misère forms".into()
    }
}
