//! Joins atoms into a short condition. Clauses are found one after another, each by a beam search.

use super::atoms::{Atom, Atoms, Said, Shape};
use super::{Bits, Phrase, Points, bits, both, listed, shared, without};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::logic::members;

const BEAM: usize = 8;
const LONGEST_CLAUSE: usize = 4;

/// Atoms that must all be as their flags say.
#[derive(Clone)]
struct Clause {
    literals: Vec<(Atom, bool)>,
    bits: Bits,
    cost: u32,
}

impl Clause {
    fn with(&self, atom: &Atom, holds: bool) -> Clause {
        let bits =
            if holds { both(&self.bits, &atom.bits) } else { without(&self.bits, &atom.bits) };
        let literals = self.literals.iter().cloned().chain([(atom.clone(), holds)]).collect();
        Clause { literals, bits, cost: self.cost + atom.cost + 1 }
    }
}

/// The worth of a finished clause that covers so many of the points that are left.
fn worth(covered: u32, cost: u32) -> f64 {
    f64::from(covered).powi(2) / f64::from(cost + 6)
}

/// A condition of at most `dearest` symbols that holds at just the points that are `wanted`.
pub(crate) fn condition(
    points: &Points,
    wanted: &[bool],
    dearest: u32,
    meter: &Meter,
) -> Result<Option<Phrase>> {
    for (truth, text, words) in [(false, "1", "always"), (true, "0", "never")] {
        if !wanted.contains(&truth) {
            return Ok(Some(Phrase { text: text.into(), words: words.into() }));
        }
    }
    let (atoms, mut best, mut dearest) = (Atoms::new(points, wanted, meter)?, None, dearest);
    // What covers the other points, turned about, is a conjunction of alternatives.
    for side in [true, false] {
        if let Some(clauses) =
            atoms.cover(&bits(wanted.len(), |at| wanted[at] == side), dearest, meter)?
        {
            dearest = clauses.iter().map(|clause| clause.cost).sum::<u32>() - 1;
            best = Some(atoms.phrase(&clauses, side));
        }
    }
    Ok(best)
}

impl Atoms<'_> {
    fn cover(&self, wanted: &[u64], dearest: u32, meter: &Meter) -> Result<Option<Vec<Clause>>> {
        let (banned, mut clauses) = (without(&self.everything, wanted), Vec::<Clause>::new());
        let left = |clauses: &mut dyn Iterator<Item = &Clause>| {
            clauses.fold(wanted.to_vec(), |left, it| without(&left, &it.bits))
        };
        let is_empty = |bits: &Bits| bits.iter().all(|&word| word == 0);
        while let Some(left_over) = Some(left(&mut clauses.iter())).filter(|it| !is_empty(it)) {
            let Some(clause) = self.clause(&left_over, &banned, dearest, meter)? else {
                return Ok(None);
            };
            clauses.push(clause);
            // A later clause may do the work of an earlier one.
            let still = left(&mut clauses.iter());
            for index in (0..clauses.len() - 1).rev() {
                if left(&mut clauses[..index].iter().chain(&clauses[index + 1..])) == still {
                    clauses.remove(index);
                }
            }
            if clauses.iter().map(|clause| clause.cost).sum::<u32>() > dearest {
                return Ok(None);
            }
        }
        Ok(Some(clauses))
    }

    /// The best clause that holds at some of `wanted`, and at none of `banned`.
    fn clause(
        &self,
        wanted: &[u64],
        banned: &[u64],
        dearest: u32,
        meter: &Meter,
    ) -> Result<Option<Clause>> {
        let mut beam =
            vec![Clause { literals: Vec::new(), bits: self.everything.clone(), cost: 0 }];
        let (mut best, mut best_worth, all) = (None, 0.0, shared(wanted, wanted));
        for _ in 0..LONGEST_CLAUSE {
            let mut longer = Vec::new();
            for (index, partial) in beam.iter().enumerate() {
                meter.tick((self.atoms.len() * (4 + wanted.len()) / 4) as u64)?;
                let (good, bad) = (both(&partial.bits, wanted), both(&partial.bits, banned));
                let (goods, bads) = (shared(&good, &good), shared(&bad, &bad));
                let closing =
                    if index < BEAM / 2 { self.closing(&good, &bad, meter)? } else { Vec::new() };
                for (place, atom) in self.atoms.iter().chain(&closing).enumerate() {
                    let cost = partial.cost + atom.cost + 1;
                    if cost > dearest || worth(goods, cost) <= best_worth {
                        continue;
                    }
                    let (good, bad) = (shared(&good, &atom.bits), shared(&bad, &atom.bits));
                    for (holds, good, bad) in [(true, good, bad), (false, goods - good, bads - bad)]
                    {
                        if bad == 0 && worth(good, cost) > best_worth {
                            (best, best_worth) =
                                (Some(partial.with(atom, holds)), worth(good, cost));
                        } else if bad < bads
                            && worth(good, cost + 4) > best_worth
                            && place < self.atoms.len()
                        {
                            let promise =
                                worth(good, cost + 4) * f64::from(good) / f64::from(good + bad);
                            longer.push((
                                promise,
                                good == all,
                                (index, place, holds),
                                worth(good, cost + 4),
                            ));
                        }
                    }
                }
            }
            longer.retain(|it| it.3 > best_worth);
            longer.sort_by(|one, other| other.0.total_cmp(&one.0));
            // Some places are kept for those that lose no wanted point.
            let whole = longer.iter().filter(|it| it.1).take(BEAM / 2);
            let mut next = Vec::<Clause>::new();
            for &(_, _, (index, place, holds), _) in
                longer.iter().take(BEAM / 2).chain(whole).chain(longer.iter().take(4 * BEAM))
            {
                let clause = beam[index].with(&self.atoms[place], holds);
                if next.len() < BEAM && next.iter().all(|known| known.bits != clause.bits) {
                    next.push(clause);
                }
            }
            beam = next;
        }
        Ok(best)
    }

    /// Atoms made to measure, which part all the `bad` points from some of the `good`.
    fn closing(&self, good: &[u64], bad: &[u64], meter: &Meter) -> Result<Vec<Atom>> {
        let [good, bad] = [good, bad].map(|bits| members(bits).collect::<Vec<_>>());
        let few = 24 / self.points.names.len().max(1).pow(2) + 1;
        let mut shapes: Vec<Shape> = [&good, &bad]
            .into_iter()
            .filter(|it| it.len() <= few)
            .cloned()
            .map(Shape::Among)
            .collect();
        for (index, term) in self.terms.iter().enumerate().filter(|(_, term)| term.cost <= 3) {
            let values = || bad.iter().map(|&at| term.values[at]);
            let bounds = values()
                .min()
                .map(|least| least.saturating_sub(1))
                .into_iter()
                .chain(values().max());
            shapes.extend(bounds.map(|constant| Shape::Compared {
                term: index,
                is_equal: false,
                other: None,
                constant,
            }));
            for modulus in 2..=self.greatest_modulus(term).min(64) {
                meter.tick(bad.len() as u64 / 4)?;
                let (mut is_free, mut free) = (vec![true; modulus as usize], modulus);
                let is_open = values().all(|value| {
                    free -=
                        i64::from(std::mem::take(&mut is_free[value.rem_euclid(modulus) as usize]));
                    free > 0
                });
                let is_used = |&remainder: &i64| {
                    is_free[remainder as usize]
                        && good.iter().any(|&at| term.values[at].rem_euclid(modulus) == remainder)
                };
                // A remainder that few points have is no pattern.
                if is_open && good.len() + bad.len() >= 3 * modulus as usize {
                    let remainders: Vec<i64> = (0..modulus).filter(is_used).collect();
                    shapes.extend((!remainders.is_empty()).then_some(Shape::Leaves {
                        term: index,
                        modulus,
                        remainders,
                    }));
                }
            }
        }
        meter.tick((shapes.len() * self.points.points.len() / 4) as u64)?;
        Ok(shapes.into_iter().flat_map(|shape| self.atoms_of(shape)).collect())
    }

    /// Some clause holds if `side`, and otherwise none does.
    fn phrase(&self, clauses: &[Clause], side: bool) -> Phrase {
        let [inner, outer] = if side { ["and", "or"] } else { ["or", "and"] };
        let said = |clause: &Clause| {
            let mut all: Vec<Said> = clause
                .literals
                .iter()
                .map(|(atom, holds)| self.say(atom, *holds == side))
                .collect();
            all.sort_by(|one, other| one.subject.cmp(&other.subject));
            all
        };
        let mut clauses: Vec<Vec<Said>> = clauses.iter().map(said).collect();
        if clauses.iter().all(|clause| clause.len() == 1) {
            clauses.sort_by(|one, other| one[0].subject.cmp(&other[0].subject));
            return joined(clauses.into_iter().flatten().collect(), outer).0;
        }
        let (mut texts, mut words, is_alone) = (Vec::new(), Vec::new(), clauses.len() == 1);
        for (phrase, is_compound) in clauses.into_iter().map(|clause| joined(clause, inner)) {
            texts.push(if is_compound && !is_alone {
                format!("({})", phrase.text)
            } else {
                phrase.text
            });
            words.push(phrase.words);
        }
        Phrase {
            text: texts.join(&format!(" {outer} ")),
            words: words.join(&format!("; {outer} ")),
        }
    }
}

/// The statements with `word` between them, and whether that has a connective.
fn joined(all: Vec<Said>, word: &str) -> (Phrase, bool) {
    let (mut texts, mut words, is_alone) = (Vec::new(), Vec::new(), all.len() == 1);
    let is_compound = !is_alone || all[0].first.is_some();
    let are_alike = |one: &Said, other: &Said| {
        word == "and"
            && one.predicate == other.predicate
            && one.predicate.starts_with("is ")
            && one.first.is_none()
            && other.first.is_none()
    };
    for alike in all.chunk_by(are_alike) {
        let Said { text, subject, predicate, first } = &alike[0];
        let (text, sentence) = match (first, alike.len()) {
            (Some((first, is_and)), _) => {
                let own = if *is_and { "and" } else { "or" };
                let both = (
                    format!("{} {own} {text}", first.text),
                    format!("{} {} {own} {subject} {predicate}", first.subject, first.predicate),
                );
                if is_alone || own == word {
                    both
                } else {
                    (format!("({})", both.0), format!("({})", both.1))
                }
            }
            (None, 1) => (text.clone(), format!("{subject} {predicate}")),
            (None, count) => {
                let (subjects, texts): (Vec<&str>, Vec<&str>) =
                    alike.iter().map(|it| (&*it.subject, &*it.text)).unzip();
                let property = predicate["is ".len()..].replace("a multiple", "multiples");
                (
                    texts.join(" and "),
                    format!(
                        "{} are {} {property}",
                        listed(&subjects, "and"),
                        if count == 2 { "both" } else { "all" }
                    ),
                )
            }
        };
        texts.push(text);
        words.push(sentence);
    }
    let between =
        if words.iter().any(|it| it.contains(" and ") || it.contains(" or ")) { "," } else { "" };
    (
        Phrase {
            text: texts.join(&format!(" {word} ")),
            words: words.join(&format!("{between} {word} ")),
        },
        is_compound,
    )
}
