//! Builds the automaton of the values at which a statement holds.

use hashbrown::HashMap;
use num_integer::{div_ceil, gcd};

use super::flatten::{Flat, Flattener, Linear, too_much};
use super::relations::{self, Test};
use super::{Automaton, Expr, Numeration, Var};
use crate::budget::meter::Meter;
use crate::error::Result;

/// A larger constant gets a track of its own, so that states go by its digits and not its size.
const SMALL: i128 = 64;

pub(crate) struct Decider<'a> {
    pub(crate) numeration: Numeration,
    pub(crate) meter: &'a Meter,
    flattener: Flattener<'a>,
    sums: HashMap<(Test, Vec<i128>, i128), Automaton>,
}

/// How far a statement bounds a term.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Greatest {
    /// It never holds.
    Nothing,
    Is(i128),
    Unbounded,
}

impl<'a> Decider<'a> {
    pub(crate) fn new(numeration: Numeration, meter: &'a Meter) -> Decider<'a> {
        Decider { numeration, meter, flattener: Flattener::new(meter), sums: HashMap::new() }
    }

    /// The automaton on tracks 0 to `count - 1`, for some values of all the other variables.
    pub(crate) fn set(&mut self, statement: &Expr, count: usize) -> Result<Automaton> {
        self.set_on(statement, &(0..count as Var).collect::<Vec<_>>())
    }

    /// The same on any tracks, which come in ascending order.
    pub(crate) fn set_on(&mut self, statement: &Expr, tracks: &[Var]) -> Result<Automaton> {
        if !statement.needs.allow(self.numeration) {
            return Err(too_much());
        }
        let (flat, mut others) = (self.flattener.statement(statement)?, Vec::new());
        flat.each_free(&mut |name| others.extend(Some(name).filter(|name| !tracks.contains(name))));
        others.sort_unstable();
        others.dedup();
        let set = self.automaton(Flat::Exists(others, vec![flat]))?;
        if set.tracks == tracks {
            Ok(set)
        } else {
            set.and(&self.constant(tracks, true)?, self.meter)
        }
    }

    /// Whether the statement holds for some values of its variables.
    pub(crate) fn is_possible(&mut self, statement: &Expr) -> Result<bool> {
        Ok(!self.set(statement, 0)?.is_empty())
    }

    /// The greatest value of `term` where `statement` holds.
    pub(crate) fn greatest(&mut self, term: &Expr, statement: &Expr) -> Result<Greatest> {
        let (size, meter) = (self.flattener.fresh(), self.meter);
        let mut sizes = |sign| {
            self.set_on(&statement.and(&term.equals(&Expr::variable(size).times(sign))), &[size])
        };
        let positive = sizes(1)?;
        if !positive.is_empty() {
            return Ok(positive.greatest(meter)?.map_or(Greatest::Unbounded, Greatest::Is));
        }
        Ok(sizes(-1)?.shortest(meter)?.map_or(Greatest::Nothing, |least| Greatest::Is(-least[0])))
    }

    fn constant(&self, tracks: &[Var], all: bool) -> Result<Automaton> {
        Automaton::constant((self.numeration, tracks.to_vec()), all, self.meter)
    }

    fn automaton(&mut self, flat: Flat) -> Result<Automaton> {
        let meter = self.meter;
        match flat {
            Flat::Passes(test, sum) => self.passing(test, sum),
            Flat::Member(set, names) => set.renamed(&names, meter),
            Flat::Not(inner) => self.automaton(*inner)?.complement(meter),
            Flat::Exists(..) | Flat::Joined(true, _) => self.conjunction(flat),
            Flat::Joined(false, some) => {
                let mut sets = some.into_iter().map(|it| self.automaton(it));
                let first = sets.next().transpose()?;
                let union =
                    first.map(|first| sets.try_fold(first, |all, next| all.or(&next?, meter)));
                union.unwrap_or_else(|| self.constant(&[], false))
            }
        }
    }

    fn passing(
        &mut self,
        test: Test,
        Linear { mut constant, mut factors }: Linear,
    ) -> Result<Automaton> {
        if let Test::MultipleOf(modulus) = test {
            constant %= modulus;
            factors.values_mut().for_each(|factor| *factor %= modulus);
            factors.retain(|_, factor| *factor != 0);
        } else if let common @ 2.. = factors.values().fold(0, |common, &next| gcd(common, next)) {
            if test == Test::Zero && constant % common != 0 {
                return self.constant(&[], false);
            }
            constant = div_ceil(constant, common);
            factors.values_mut().for_each(|factor| *factor /= common);
        }
        let (mut names, mut factors): (Vec<Var>, Vec<i128>) = factors.into_iter().unzip();
        if names.is_empty() {
            return self.constant(&[], test.passes(constant));
        }
        let mut large = None;
        if constant.unsigned_abs() > SMALL as u128 && !matches!(test, Test::MultipleOf(_)) {
            let (name, size) =
                (self.flattener.fresh(), constant.checked_abs().ok_or_else(too_much)?);
            large = Some(relations::equal_to(self.numeration, name, size, self.meter)?);
            names.push(name);
            factors.push(std::mem::take(&mut constant).signum());
        }
        let key = (test, factors, constant);
        if !self.sums.contains_key(&key) {
            let set = relations::linear(self.numeration, (test, &key.1, constant), self.meter)?;
            self.sums.insert(key.clone(), set);
        }
        let set = self.sums[&key].renamed(&names, self.meter)?;
        let Some(large) = large else { return Ok(set) };
        set.and(&large, self.meter)?.hiding(&large.tracks, self.meter)
    }

    /// Each variable that is bound is projected away as soon as all that reads it has been met.
    fn conjunction(&mut self, whole: Flat) -> Result<Automaton> {
        let (meter, mut waiting) = (self.meter, vec![whole]);
        let (mut all, mut hidden) = (Vec::new(), Vec::new());
        while let Some(flat) = waiting.pop() {
            match flat {
                Flat::Joined(is_all, inner) if is_all || inner.len() == 1 => waiting.extend(inner),
                Flat::Exists(names, mut inner) => {
                    // A statement that is shared may bind the same name elsewhere in here.
                    for name in names {
                        hidden.push(self.flattener.fresh());
                        inner.iter_mut().for_each(|it| it.rename(name, hidden[hidden.len() - 1]));
                    }
                    waiting.extend(inner);
                }
                _ => all.push(flat),
            }
        }
        while let Some((name, value)) = solved(&hidden, &all, meter)? {
            all.iter_mut().try_for_each(|flat| flat.substitute(name, &value))?;
            all.push(Flat::Passes(Test::AtMostZero, Linear::default().plus(-1, &value)?));
            hidden.retain(|&other| other != name);
        }
        let mut sets = Vec::new();
        for flat in all.into_iter().filter(|flat| !flat.is_evident()) {
            sets.push(self.automaton(flat)?);
            if let Some(empty) = sets.pop_if(|last| last.is_empty()) {
                return empty.hiding(&hidden, meter);
            }
        }
        // The variable that meets the fewest others goes first, since letters grow with tracks.
        let company = |name: Var, sets: &[Automaton]| {
            let reading = sets.iter().filter(|set| set.tracks.contains(&name));
            let mut tracks: Vec<Var> = reading.flat_map(|set| set.tracks.clone()).collect();
            tracks.sort_unstable();
            tracks.dedup();
            tracks
        };
        while let Some(tracks) = hidden
            .iter()
            .map(|&it| company(it, &sets))
            .filter(|it| !it.is_empty())
            .min_by_key(Vec::len)
        {
            meter.tick((hidden.len() * sets.len()) as u64)?;
            let is_within = |set: &mut Automaton| set.tracks.iter().all(|it| tracks.contains(it));
            let met = self.meet(sets.extract_if(.., is_within).collect())?;
            let is_done = |name: &mut Var| company(*name, &sets).is_empty();
            sets.push(met.hiding(&hidden.extract_if(.., is_done).collect::<Vec<_>>(), meter)?);
        }
        self.meet(sets)
    }

    fn meet(&self, mut sets: Vec<Automaton>) -> Result<Automaton> {
        sets.sort_by_key(|set| set.states() * set.letters);
        let Some((first, rest)) = sets.split_first() else { return self.constant(&[], true) };
        rest.iter().try_fold(first.clone(), |all, next| all.and(next, self.meter))
    }
}

/// A hidden variable that an equation gives in terms of others, and that only sums read.
fn solved(hidden: &[Var], all: &[Flat], meter: &Meter) -> Result<Option<(Var, Linear)>> {
    for flat in all {
        let Flat::Passes(Test::Zero, sum) = flat else { continue };
        meter.tick(all.len() as u64)?;
        let is_solvable = |&(name, factor): &(&Var, &i128)| {
            factor.abs() == 1 && hidden.contains(name) && !all.iter().any(|it| it.has_track(*name))
        };
        if let Some((&name, &factor)) = sum.factors.iter().find(is_solvable) {
            return Ok(Some((name, Linear::of(name).plus(-factor, sum)?)));
        }
    }
    Ok(None)
}

impl Flat {
    /// The statements directly inside it, unless it binds `name` anew.
    fn inner_with(&mut self, name: Var) -> &mut [Flat] {
        match self {
            Flat::Exists(names, _) if names.contains(&name) => &mut [],
            Flat::Joined(_, inner) | Flat::Exists(_, inner) => inner,
            Flat::Not(inner) => std::slice::from_mut(inner),
            Flat::Passes(..) | Flat::Member(..) => &mut [],
        }
    }

    fn each_free(&self, take: &mut dyn FnMut(Var)) {
        match self {
            Flat::Passes(_, sum) => sum.factors.keys().for_each(|&name| take(name)),
            Flat::Member(_, names) => names.iter().for_each(|&name| take(name)),
            Flat::Joined(_, inner) => inner.iter().for_each(|it| it.each_free(take)),
            Flat::Not(inner) => inner.each_free(take),
            Flat::Exists(bound, inner) => {
                let take = &mut |name| {
                    if !bound.contains(&name) {
                        take(name)
                    }
                };
                inner.iter().for_each(|it| it.each_free(take));
            }
        }
    }

    fn has_track(&self, name: Var) -> bool {
        match self {
            Flat::Passes(..) => false,
            Flat::Member(_, names) => names.contains(&name),
            Flat::Joined(_, inner) | Flat::Exists(_, inner) => {
                inner.iter().any(|it| it.has_track(name))
            }
            Flat::Not(inner) => inner.has_track(name),
        }
    }

    /// Gives a variable a name that nothing has.
    fn rename(&mut self, old: Var, new: Var) {
        match self {
            Flat::Passes(_, Linear { factors, .. }) => {
                _ = factors.remove(&old).map(|it| factors.insert(new, it))
            }
            Flat::Member(_, names) => {
                names.iter_mut().filter(|it| **it == old).for_each(|it| *it = new)
            }
            _ => self.inner_with(old).iter_mut().for_each(|it| it.rename(old, new)),
        }
    }

    /// No variable of `value` may be bound inside.
    fn substitute(&mut self, name: Var, value: &Linear) -> Result<()> {
        if let Flat::Passes(_, sum) = self
            && let Some(factor) = sum.factors.remove(&name)
        {
            *sum = std::mem::take(sum).plus(factor, value)?;
        }
        self.inner_with(name).iter_mut().try_for_each(|it| it.substitute(name, value))
    }

    /// Whether it holds just because variables are not negative.
    fn is_evident(&self) -> bool {
        matches!(self, Flat::Passes(Test::AtMostZero, sum)
            if sum.constant <= 0 && sum.factors.values().all(|&factor| factor < 0))
    }
}
