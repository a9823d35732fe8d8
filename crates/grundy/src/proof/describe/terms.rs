//! The terms that formulas are made of, each with its value at every point.

use hashbrown::HashSet;

use super::{Points, listed};
use crate::value::golden;

/// How tightly the outermost operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Digits,
    Sum,
    Product,
    Whole,
}

/// How much is tried with a term. Each role has the uses of those after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It is compared with any other term.
    Simple,
    /// Its remainders are tried.
    Periodic,
    Other,
}

#[derive(Clone)]
pub(super) struct Term {
    pub(super) text: String,
    pub(super) binding: Binding,
    pub(super) words: String,
    /// About how many symbols a reader has to take in.
    pub(super) cost: u32,
    pub(super) values: Vec<i64>,
    pub(super) role: Role,
    /// The variable at whose value 0 it has no value.
    pub(super) fails_at_zero: Option<usize>,
    /// What its being 0 says of a variable: the name, and the property.
    pub(super) zero_means: Option<(String, &'static str)>,
}

pub(super) fn cost_of(constant: i64) -> u32 {
    1 + u32::from(constant.unsigned_abs() > 9)
}

impl Term {
    fn new(text: String, binding: Binding, cost: u32, values: Vec<i64>) -> Term {
        let (words, role) = (text.clone(), Role::Other);
        Term { text, binding, words, cost, values, role, fails_at_zero: None, zero_means: None }
    }

    pub(super) fn constant(value: i64, count: usize) -> Term {
        Term::new(
            value.to_string(),
            if value < 0 { Binding::Sum } else { Binding::Whole },
            cost_of(value),
            vec![value; count],
        )
    }

    /// Its text where nothing may bind more loosely than `binding`.
    pub(super) fn at(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }

    fn called(self, words: String) -> Term {
        Term { words, ..self }
    }

    fn being(self, role: Role) -> Term {
        Term { role, ..self }
    }

    fn costing(self, more: u32) -> Term {
        Term { cost: self.cost + more, ..self }
    }

    fn function(&self, name: &str, of: impl Fn(i64) -> i64) -> Term {
        let values = self.values.iter().map(|&value| of(value)).collect();
        Term::new(format!("{name}({})", self.text), Binding::Whole, self.cost + 1, values)
    }

    fn joined(
        terms: &[&Term],
        text: String,
        binding: Binding,
        of: impl Fn(i64, i64) -> i64,
    ) -> Term {
        let value =
            |point: usize| terms.iter().map(|term| term.values[point]).reduce(&of).unwrap_or(0);
        let cost = terms.iter().map(|term| term.cost + 1).sum::<u32>() - 1;
        Term::new(text, binding, cost, (0..terms[0].values.len()).map(value).collect())
    }

    fn infix(
        &self,
        sign: &str,
        other: &Term,
        [own, left, right]: [Binding; 3],
        of: impl Fn(i64, i64) -> i64,
    ) -> Term {
        Term::joined(&[self, other], format!("{}{sign}{}", self.at(left), other.at(right)), own, of)
    }

    fn like(&self, value: i64) -> Term {
        Term::constant(value, self.values.len())
    }

    pub(super) fn plus(&self, other: &Term) -> Term {
        self.infix(" + ", other, [Binding::Sum; 3], i64::wrapping_add)
    }

    pub(super) fn minus(&self, other: &Term) -> Term {
        self.infix(" - ", other, [Binding::Sum, Binding::Sum, Binding::Product], i64::wrapping_sub)
    }

    pub(super) fn shifted(&self, by: i64) -> Term {
        match by {
            0 => self.clone(),
            ..0 => self.minus(&self.like(-by)),
            _ => self.plus(&self.like(by)),
        }
    }

    fn product(&self, other: &Term) -> Term {
        self.infix(
            "*",
            other,
            [Binding::Product, Binding::Whole, Binding::Whole],
            i64::wrapping_mul,
        )
    }

    pub(super) fn times(&self, factor: i64) -> Term {
        if factor == 1 { self.clone() } else { self.like(factor).product(self) }
    }

    fn modulo(&self, other: &Term) -> Term {
        let of = |whole: i64, by| whole.checked_rem_euclid(by).unwrap_or(0);
        self.infix(" % ", other, [Binding::Product, Binding::Whole, Binding::Whole], of)
    }

    pub(super) fn remainder(&self, by: i64) -> Term {
        self.modulo(&self.like(by))
    }

    pub(super) fn quotient(&self, by: i64) -> Term {
        let bindings = [Binding::Product, Binding::Whole, Binding::Whole];
        self.infix(" / ", &self.like(by), bindings, i64::div_euclid)
            .called(format!("{} / {by}, rounded down,", self.at(Binding::Whole)))
    }

    fn and(&self, other: &Term) -> Term {
        self.infix(" & ", other, [Binding::Digits, Binding::Whole, Binding::Whole], |a, b| a & b)
            .costing(3)
    }

    pub(super) fn xor(terms: &[&Term]) -> Term {
        let texts: Vec<String> = terms.iter().map(|term| term.at(Binding::Whole)).collect();
        let words = format!("the nim-sum of {}", listed(&texts, "and"));
        Term::joined(terms, texts.join(" xor "), Binding::Digits, |a, b| a ^ b)
            .called(words)
            .costing(1)
    }

    fn sum(terms: &[&Term]) -> Term {
        terms[1..].iter().fold(terms[0].clone(), |sum, next| sum.plus(next))
    }

    fn fold(name: &str, words: &str, terms: &[&Term], of: fn(i64, i64) -> i64) -> Term {
        let texts: Vec<&str> = terms.iter().map(|term| &*term.text).collect();
        let words = format!("the {words} of {}", listed(&texts, "and"));
        Term::joined(terms, format!("{name}({})", texts.join(", ")), Binding::Whole, of)
            .called(words)
    }

    fn extremes(terms: &[&Term]) -> [Term; 2] {
        let [least, greatest] =
            if terms.len() == 2 { ["smaller", "larger"] } else { ["least", "greatest"] };
        [Term::fold("min", least, terms, i64::min), Term::fold("max", greatest, terms, i64::max)]
            .map(|it| it.being(Role::Simple))
    }

    fn phi(&self) -> Term {
        let of = |value: i64| golden::times(value.into()).unwrap_or(0) as i64;
        self.function("phi", of)
            .called(format!("the golden ratio times {}, rounded down", self.words))
    }

    /// `table[self]`.
    pub(super) fn indexing(&self, table: &[i64]) -> Term {
        let items: Vec<String> = table.iter().map(i64::to_string).collect();
        let values =
            self.values.iter().map(|&it| table.get(it as usize).copied().unwrap_or(0)).collect();
        Term::new(
            format!("[{}][{}]", items.join(", "), self.text),
            Binding::Whole,
            self.cost + 2 + table.len() as u32,
            values,
        )
    }

    /// What can be said of the binary digits of variable `index`.
    fn digits(&self, index: usize) -> Vec<Term> {
        let zeros = |term: &Term| {
            let words = format!("the number of times that 2 divides {}", term.text);
            term.function("ctz", |it| it.trailing_zeros().into())
                .called(words)
                .costing(2)
                .being(Role::Periodic)
        };
        let lowest = Term {
            text: format!("2**ctz({})", self.text),
            words: format!("the largest power of two that divides {}", self.text),
            ..self.function("", |it| it & it.wrapping_neg()).costing(4)
        };
        let ones =
            self.function("popcount", |it| it.count_ones().into()).costing(2).being(Role::Periodic);
        let mut terms =
            vec![ones.called(format!("the number of ones in the binary digits of {}", self.text))];
        terms.extend([zeros(self), lowest].map(|it| Term { fails_at_zero: Some(index), ..it }));
        terms.extend([1, 2, 3].map(|by| zeros(&self.shifted(by))));
        for (by, means) in [(1, "one less than a power of two"), (-1, "0 or a power of two")] {
            terms.push(Term {
                zero_means: Some((self.text.clone(), means)),
                ..self.and(&self.shifted(by))
            });
        }
        terms.extend([1, 2].map(|by| self.shifted(by).and(&self.shifted(by + 1))));
        terms
    }

    fn wild(&self) -> [Term; 3] {
        let root = self.function("isqrt", |it| it.max(0).isqrt());
        let prime = self.function("isprime", |it| {
            u64::try_from(it).is_ok_and(primal_check::miller_rabin).into()
        });
        let rest = Term {
            zero_means: Some((self.text.clone(), "a square")),
            ..self.minus(&root.product(&root))
        };
        [
            Term { zero_means: Some((self.text.clone(), "1, 0 or composite")), ..prime },
            root.being(Role::Periodic),
            rest,
        ]
    }
}

impl Points<'_> {
    pub(super) fn variables(&self) -> Vec<Term> {
        let variable = |(index, name): (usize, &String)| {
            let values = self.points.iter().map(|point| point[index]).collect();
            Term::new(name.clone(), Binding::Whole, 1, values).being(Role::Simple)
        };
        self.names.iter().enumerate().map(variable).collect()
    }

    /// The terms worth trying, the cheapest first. No two are equal at every point.
    pub(super) fn terms(&self) -> Vec<Term> {
        let (variables, vocabulary) = (self.variables(), self.vocabulary);
        let (all, mut terms): (Vec<&Term>, _) = (variables.iter().collect(), variables.clone());
        let is_small = all.len() <= 4;
        for (index, &one) in all.iter().enumerate() {
            terms.extend(
                [2, 3].map(|by| one.times(by).being(Role::Simple)).into_iter().filter(|_| is_small),
            );
            terms.extend([2, 3, 4].map(|by| one.quotient(by).being(Role::Periodic)));
            terms.extend(vocabulary.binary.then(|| one.digits(index)).into_iter().flatten());
            terms.extend(vocabulary.golden.then(|| one.phi()));
            terms.extend(vocabulary.wild.then(|| one.wild()).into_iter().flatten());
            for &other in &all[index + 1..] {
                let gap = one.minus(other).function("abs", i64::wrapping_abs);
                let gap =
                    gap.called(format!("the difference between {} and {}", one.text, other.text));
                let [least, most] = Term::extremes(&[one, other]);
                terms.extend(
                    vocabulary.golden.then(|| [gap.phi(), least.phi()]).into_iter().flatten(),
                );
                terms.extend(vocabulary.binary.then(|| one.and(other)));
                terms.extend(
                    [one.plus(other), one.minus(other), gap].map(|it| it.being(Role::Periodic)),
                );
                terms.extend([least, most].into_iter().filter(|_| is_small));
                for [one, other] in
                    [[one, other], [other, one]].into_iter().filter(|_| all.len() <= 3)
                {
                    terms.extend(
                        [one.plus(&other.times(2)), one.minus(&other.times(2))]
                            .map(|it| it.being(Role::Periodic)),
                    );
                    terms.extend(
                        vocabulary
                            .wild
                            .then(|| [one.modulo(&other.shifted(1)), one.modulo(other)])
                            .into_iter()
                            .flatten(),
                    );
                }
                if vocabulary.wild {
                    let gcd = Term::fold(
                        "gcd",
                        "greatest common divisor",
                        &[one, other],
                        num_integer::gcd,
                    );
                    terms.extend([one.product(other), gcd].map(|it| it.being(Role::Periodic)));
                }
            }
        }
        if all.len() > 2 {
            let [least, most] = Term::extremes(&all);
            terms.extend([
                most.minus(&least).being(Role::Periodic),
                least,
                most,
                Term::sum(&all).being(Role::Periodic),
            ]);
            for index in (0..all.len()).filter(|_| is_small) {
                let others = [&all[..index], &all[index + 1..]].concat();
                terms.push(Term::sum(&others).minus(all[index]).being(Role::Periodic));
                if let ([one, other], true) = (&others[..], vocabulary.binary) {
                    terms.extend(
                        [0, -1].map(|by| Term::xor(&[all[index], &other.minus(one).shifted(by)])),
                    );
                }
            }
        }
        if all.len() > 1 && vocabulary.binary {
            let is_tried = |set: &u32| {
                set.count_ones() > 1 && (all.len() <= 6 || set.count_ones() as usize == all.len())
            };
            for set in (0..1u32 << all.len()).filter(is_tried) {
                let chosen: Vec<&Term> = all
                    .iter()
                    .enumerate()
                    .filter(|it| set >> it.0 & 1 == 1)
                    .map(|it| *it.1)
                    .collect();
                // The nim-sum of all the heaps is one idea, however many they are.
                let sum = Term::xor(&chosen);
                terms.push(if chosen.len() == all.len() && all.len() > 2 {
                    Term { cost: 3, ..sum }
                } else {
                    sum
                });
            }
            let of_each = |map: &dyn Fn(&Term) -> Term| {
                Term::xor(&variables.iter().map(map).collect::<Vec<_>>().iter().collect::<Vec<_>>())
            };
            terms.extend((2..=16).map(|by| of_each(&|it| it.remainder(by))));
            terms.extend((2..=6).map(|by| of_each(&|it| it.quotient(by))));
            terms.extend([-1, 1].map(|by| of_each(&|it| it.shifted(by))));
        }
        distinct(terms)
    }
}

/// The cheapest of each kind of term, in the order of their costs.
pub(super) fn distinct(mut terms: Vec<Term>) -> Vec<Term> {
    terms.sort_by_key(|term| term.cost);
    let mut seen = HashSet::new();
    terms.retain(|term| seen.insert(term.values.clone()));
    terms
}
