//! The simplest statements: comparisons, remainders and lists of exceptions.

use hashbrown::HashSet;

use super::terms::{Binding, Role, Term, cost_of};
use super::{Bits, Points, bits, listed, without};
use crate::budget::meter::Meter;
use crate::error::Result;

#[derive(Clone)]
pub(super) enum Shape {
    /// A term equals, or else is at most, a constant plus any other term.
    Compared {
        term: usize,
        is_equal: bool,
        other: Option<usize>,
        constant: i64,
    },
    Leaves {
        term: usize,
        modulus: i64,
        remainders: Vec<i64>,
    },
    /// It is one of these points.
    Among(Vec<usize>),
}

#[derive(Clone)]
pub(super) struct Atom {
    pub(super) shape: Shape,
    /// A variable at whose value 0 the shape means nothing, and what the atom says there.
    at_zero: Option<(usize, bool)>,
    pub(super) cost: u32,
    pub(super) bits: Bits,
}

/// An atom or its opposite, in notation and in words.
pub(super) struct Said {
    pub(super) text: String,
    pub(super) subject: String,
    pub(super) predicate: String,
    /// What comes first so that the rest has a value, and whether `and` or else `or` joins them.
    pub(super) first: Option<(Box<Said>, bool)>,
}

pub(super) struct Atoms<'a> {
    pub(super) points: &'a Points<'a>,
    pub(super) terms: Vec<Term>,
    pub(super) atoms: Vec<Atom>,
    pub(super) everything: Bits,
}

impl<'a> Atoms<'a> {
    /// The atoms worth trying for the set of the points that are `wanted`.
    pub(super) fn new(points: &'a Points, wanted: &[bool], meter: &Meter) -> Result<Atoms<'a>> {
        let (terms, everything) = (points.terms(), bits(wanted.len(), |_| true));
        let mut made = Atoms { points, terms, atoms: Vec::new(), everything };
        let mut shapes: Vec<Shape> =
            (0..made.terms.len()).flat_map(|term| made.shapes(term, wanted)).collect();
        shapes.sort_by_cached_key(|shape| made.cost(shape));
        let mut seen = HashSet::<Bits>::from_iter([vec![0; made.everything.len()]]);
        for shape in shapes {
            meter.tick(8 + wanted.len() as u64 / 8)?;
            for atom in made.atoms_of(shape) {
                let is_turned = atom.bits.first().is_some_and(|word| word & 1 == 1);
                if seen.insert(if is_turned {
                    without(&made.everything, &atom.bits)
                } else {
                    atom.bits.clone()
                }) {
                    made.atoms.push(atom);
                }
            }
        }
        Ok(made)
    }

    /// The greatest modulus worth trying with a term.
    pub(super) fn greatest_modulus(&self, term: &Term) -> i64 {
        match (term.cost, self.points.names.len()) {
            _ if term.role > Role::Periodic => 0,
            (1, 1) => 256,
            (1, _) => 32,
            (..=3, 2) => 16,
            _ => 6,
        }
    }

    fn shapes(&self, index: usize, wanted: &[bool]) -> Vec<Shape> {
        let (term, mut shapes) = (&self.terms[index], Vec::new());
        let mut compare = |other, constant| {
            shapes.extend([true, false].map(|is_equal| Shape::Compared {
                term: index,
                is_equal,
                other,
                constant,
            }));
        };
        let mut constants: Vec<i64> = (-3..=8).collect();
        for side in [false, true] {
            let values =
                || term.values.iter().zip(wanted).filter(|it| *it.1 == side).map(|it| *it.0);
            constants.extend(
                values()
                    .min()
                    .into_iter()
                    .flat_map(|least| [least, least.saturating_sub(1)])
                    .chain(values().max()),
            );
        }
        constants.sort_by_key(|constant| (constant.unsigned_abs(), *constant < 0));
        // That 2 does not divide a number is better said by its remainder.
        constants.retain(|&constant| constant > 0 || !term.text.starts_with("ctz"));
        constants.into_iter().for_each(|constant| compare(None, constant));
        for (place, other) in self.terms.iter().enumerate().filter(|_| term.role == Role::Simple) {
            let reach = if term.cost + other.cost <= 4 { 4 } else { 1 };
            if place > index || other.role != Role::Simple {
                (0..=2 * reach).for_each(|step| {
                    compare(Some(place), if step % 2 == 0 { step / 2 } else { -(step + 1) / 2 })
                });
            }
        }
        for modulus in 2..=self.greatest_modulus(term) {
            let mut leaves = |remainders: Vec<i64>| {
                let is_proper = (1..modulus as usize).contains(&remainders.len());
                shapes.extend(is_proper.then_some(Shape::Leaves {
                    term: index,
                    modulus,
                    remainders,
                }));
            };
            for remainder in (0..modulus).filter(|_| modulus <= 8) {
                leaves(vec![remainder]);
                leaves((0..=remainder).collect());
            }
            let mut counts = vec![[0u32; 2]; modulus as usize];
            for (value, &is_wanted) in term.values.iter().zip(wanted) {
                counts[value.rem_euclid(modulus) as usize][usize::from(is_wanted)] += 1;
            }
            let tests: [fn([u32; 2]) -> bool; 3] =
                [|[no, yes]| yes > no, |[_, yes]| yes > 0, |[no, _]| no == 0];
            for test in tests {
                leaves(
                    (0..modulus).filter(|&remainder| test(counts[remainder as usize])).collect(),
                );
            }
        }
        shapes
    }

    pub(super) fn cost(&self, shape: &Shape) -> u32 {
        match shape {
            Shape::Compared { term, other: None, constant, .. } => {
                self.terms[*term].cost + 1 + cost_of(*constant)
            }
            Shape::Compared { term, other: Some(other), constant, is_equal } => {
                let is_free = *constant == 0 || *constant == -1 && !is_equal;
                self.terms[*term].cost + 1 + self.terms[*other].cost + if is_free { 0 } else { 2 }
            }
            Shape::Leaves { term, modulus, remainders } => {
                let listed = remainders.len().min(*modulus as usize - remainders.len()) as u32;
                let listed =
                    if listed == 1 || run(remainders, *modulus).is_some() { 1 } else { listed + 1 };
                self.terms[*term].cost
                    + 2
                    + cost_of(*modulus)
                    + listed
                    + u32::from(*modulus > 32) * 2
            }
            Shape::Among(points) => (points.len() as u32 + 1) * self.points.names.len() as u32 + 2,
        }
    }

    /// The atom of a shape, or both if it needs to be told what to say at 0.
    pub(super) fn atoms_of(&self, shape: Shape) -> Vec<Atom> {
        let (count, values) =
            (self.points.points.len(), |term: &usize| &self.terms[*term].values[..]);
        let (holds, fails) = match &shape {
            Shape::Compared { term, is_equal, other, constant } => {
                let (left, right) = (values(term), other.as_ref().map(values));
                let holds = |at: usize| {
                    let right = right.map_or(0, |right| right[at]).wrapping_add(*constant);
                    if *is_equal { left[at] == right } else { left[at] <= right }
                };
                (
                    bits(count, holds),
                    [Some(term), other.as_ref()]
                        .into_iter()
                        .flatten()
                        .find_map(|it| self.terms[*it].fails_at_zero),
                )
            }
            Shape::Leaves { term, modulus, remainders } => {
                let mut is_listed = vec![false; *modulus as usize];
                remainders.iter().for_each(|&it| is_listed[it as usize] = true);
                (
                    bits(count, |at| is_listed[values(term)[at].rem_euclid(*modulus) as usize]),
                    self.terms[*term].fails_at_zero,
                )
            }
            Shape::Among(points) => (bits(count, |at| points.contains(&at)), None),
        };
        let atom = Atom { cost: self.cost(&shape), shape, at_zero: None, bits: holds };
        let zeros = fails
            .map(|variable| (variable, bits(count, |at| self.points.points[at][variable] == 0)));
        let Some((variable, zeros)) = zeros.filter(|it| it.1.iter().any(|&word| word != 0)) else {
            return vec![atom];
        };
        let saying = |truth: bool| {
            let word = |(own, zeros): (&u64, &u64)| if truth { own | zeros } else { own & !zeros };
            let bits = atom.bits.iter().zip(&zeros).map(word).collect();
            Atom {
                at_zero: Some((variable, truth)),
                cost: atom.cost + 3,
                bits,
                shape: atom.shape.clone(),
            }
        };
        vec![saying(true), saying(false)]
    }

    /// The atom if `holds`, and otherwise its opposite.
    pub(super) fn say(&self, atom: &Atom, holds: bool) -> Said {
        let first = atom.at_zero.map(|(variable, truth)| {
            let (name, is_and) = (&self.points.names[variable], truth != holds);
            let [relation, predicate] =
                if is_and { ["> 0", "is positive"] } else { ["== 0", "is 0"] };
            (
                Box::new(Said {
                    text: format!("{name} {relation}"),
                    subject: name.clone(),
                    predicate: predicate.into(),
                    first: None,
                }),
                is_and,
            )
        });
        let (text, subject, predicate) = match &atom.shape {
            Shape::Compared { term, is_equal, other, constant } => say_compared(
                &self.terms[*term],
                [*is_equal, holds],
                other.map(|it| &self.terms[it]),
                *constant,
            ),
            Shape::Leaves { term, modulus, remainders } => {
                let own: Vec<i64> =
                    (0..*modulus).filter(|it| remainders.contains(it) == holds).collect();
                say_remainders(&self.terms[*term], *modulus, &own)
            }
            Shape::Among(points) => {
                let mut points: Vec<&Vec<i64>> =
                    points.iter().map(|&at| &self.points.points[at]).collect();
                points.sort();
                let (names, points): (_, Vec<_>) =
                    (tuple(self.points.names), points.into_iter().map(|it| tuple(it)).collect());
                let text = match (&points[..], holds) {
                    ([only], _) => format!("{names} {} {only}", if holds { "==" } else { "!=" }),
                    _ => format!(
                        "{names} {} [{}]",
                        if holds { "in" } else { "not in" },
                        points.join(", ")
                    ),
                };
                (
                    text,
                    names,
                    format!("{} {}", if holds { "is" } else { "is not" }, listed(&points, "or")),
                )
            }
        };
        Said { text, subject, predicate, first }
    }
}

fn tuple(items: &[impl ToString]) -> String {
    let inside = items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if items.len() == 1 { inside } else { format!("({inside})") }
}

/// The comparison that picks out some remainders, if they are the first few or the last few.
fn run(remainders: &[i64], modulus: i64) -> Option<(&'static str, i64)> {
    let (first, count) = (*remainders.first()?, remainders.len() as i64);
    let is_first = (remainders[remainders.len() - 1] == count - 1).then_some(("<", count));
    is_first.or((first + count == modulus).then_some((">=", first)))
}

fn say_compared(
    term: &Term,
    [is_equal, holds]: [bool; 2],
    other: Option<&Term>,
    constant: i64,
) -> (String, String, String) {
    let is_strict = !is_equal && constant == -1 && other.is_some();
    let [relation, words] = match (is_equal, is_strict, holds) {
        (true, _, true) => ["==", "is"],
        (true, _, false) => ["!=", "is not"],
        (_, true, true) => ["<", "is less than"],
        (_, true, false) => [">=", "is at least"],
        (_, _, true) => ["<=", "is at most"],
        (_, _, false) => [">", "is more than"],
    };
    let right = other
        .map_or(Term::constant(constant, 0), |it| it.shifted(if is_strict { 0 } else { constant }));
    let text = format!("{} {relation} {}", term.text, right.text);
    match (&term.zero_means, other, constant, relation) {
        (Some((name, means)), None, 0, "==") => (text, name.clone(), format!("is {means}")),
        (Some((name, means)), None, 0, "!=") => (text, name.clone(), format!("is not {means}")),
        (_, None, 0, "!=") if term.cost == 1 && term.values.iter().all(|&it| it >= 0) => {
            (format!("{} > 0", term.text), term.words.clone(), "is positive".into())
        }
        (_, None, 0, ">") => (text, term.words.clone(), "is positive".into()),
        (_, Some(_), _, "==") => {
            (text, term.words.clone(), format!("equals {}", right.words.trim_end_matches(',')))
        }
        _ => (text, term.words.clone(), format!("{words} {}", right.words.trim_end_matches(','))),
    }
}

fn say_remainders(term: &Term, modulus: i64, own: &[i64]) -> (String, String, String) {
    let others: Vec<i64> = (0..modulus).filter(|it| !own.contains(it)).collect();
    let list = |items: &[i64]| items.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
    let test = match (own, &others[..], run(own, modulus)) {
        ([only], ..) => format!("== {only}"),
        (_, [only], _) => format!("!= {only}"),
        (.., Some((relation, bound))) => format!("{relation} {bound}"),
        _ if own.len() <= others.len() => format!("in [{}]", list(own)),
        _ => format!("not in [{}]", list(&others)),
    };
    let predicate = match (own, &others[..]) {
        ([0], [1]) => "is even".into(),
        ([1], [0]) => "is odd".into(),
        ([0], _) => format!("is a multiple of {modulus}"),
        (_, [0]) => format!("is not a multiple of {modulus}"),
        _ if own.len() <= others.len() + 1 => {
            format!("leaves remainder {} when divided by {modulus}", listed(own, "or"))
        }
        _ => format!(
            "leaves a remainder other than {} when divided by {modulus}",
            listed(&others, "or")
        ),
    };
    (format!("{} % {modulus} {test}", term.at(Binding::Whole)), term.words.clone(), predicate)
}
