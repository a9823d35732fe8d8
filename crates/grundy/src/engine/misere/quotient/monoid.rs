//! A finite commutative monoid with a P-portion, and a presentation of it.

use super::tower::Tower;
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;

/// The number of an element. The identity is 0.
pub(crate) type Element = u32;

pub(crate) const IDENTITY: Element = 0;

pub(crate) struct Monoid {
    /// What each of the tower's generators makes of each element.
    columns: Vec<Vec<Element>>,
    /// Each element but the identity, as an earlier one times a generator.
    factors: Vec<(Element, usize)>,
    lost: Vec<bool>,
    _lease: Lease,
}

impl Monoid {
    /// The quotient of the heaps that are in `tower`.
    pub(super) fn of(tower: &Tower, meter: &Meter) -> Result<Monoid> {
        let (sets, generators) = (tower.holds_empty().len(), tower.columns().len());
        let mut lease = meter.lease();
        lease.grow((sets * (4 * generators + 32)) as u64)?;
        meter.tick((sets * generators / 4) as u64)?;
        let (mut orbit, mut factors) = (vec![tower.lost()], vec![(IDENTITY, 0)]);
        let mut numbers = vec![None; sets];
        numbers[tower.lost() as usize] = Some(IDENTITY);
        let mut columns = vec![Vec::with_capacity(sets); generators];
        let mut element = 0;
        while let Some(&set) = orbit.get(element) {
            for (generator, column) in tower.columns().iter().enumerate() {
                let image = column[set as usize];
                columns[generator].push(*numbers[image as usize].get_or_insert_with(|| {
                    orbit.push(image);
                    factors.push((element as Element, generator));
                    orbit.len() as Element - 1
                }));
            }
            element += 1;
        }
        let lost = orbit.iter().map(|&set| tower.holds_empty()[set as usize]).collect();
        Ok(Monoid { columns, factors, lost, _lease: lease })
    }

    pub(crate) fn order(&self) -> usize {
        self.lost.len()
    }

    pub(crate) fn p_size(&self) -> usize {
        self.lost.iter().filter(|&&lost| lost).count()
    }

    /// Whether `element` is in the P-portion.
    pub(crate) fn is_lost(&self, element: Element) -> bool {
        self.lost[element as usize]
    }

    /// The element of the heaps that have this generator, or that have no move.
    pub(super) fn element(&self, generator: Option<usize>) -> Element {
        generator.map_or(IDENTITY, |generator| self.columns[generator][IDENTITY as usize])
    }

    pub(super) fn generators(&self) -> usize {
        self.columns.len()
    }

    /// The product. It takes one step if `factor` is the element of a heap.
    #[inline]
    pub(crate) fn times(&self, mut product: Element, mut factor: Element) -> Element {
        while factor != IDENTITY {
            let (rest, generator) = self.factors[factor as usize];
            (product, factor) = (self.columns[generator][product as usize], rest);
        }
        product
    }

    /// Which elements are products of `generators`.
    fn span(&self, generators: &[Element], meter: &Meter) -> Result<Vec<bool>> {
        let mut spanned = vec![false; self.order()];
        let mut waiting = vec![IDENTITY];
        while let Some(element) = waiting.pop() {
            if !std::mem::replace(&mut spanned[element as usize], true) {
                meter.tick(1 + generators.len() as u64 / 4)?;
                waiting.extend(generators.iter().map(|&generator| self.times(element, generator)));
            }
        }
        Ok(spanned)
    }

    /// Those of `heaps` that are needed to generate the rest, preferring the earlier.
    fn needed(&self, heaps: &[Element], meter: &Meter) -> Result<Vec<Element>> {
        let (mut needed, mut spanned) = (Vec::new(), self.span(&[], meter)?);
        for &heap in heaps {
            if !spanned[heap as usize] {
                needed.push(heap);
                spanned = self.span(&needed, meter)?;
            }
        }
        for index in (0..needed.len()).rev() {
            let left_out = needed.remove(index);
            if !self.span(&needed, meter)?[left_out as usize] {
                needed.insert(index, left_out);
            }
        }
        Ok(needed)
    }
}

/// A product of generators, as their indices in ascending order.
type Word = Vec<usize>;

/// Generators, the first word for each element, and relations that rewrite any word to that one.
pub(crate) struct Presentation {
    generators: Vec<Element>,
    words: Vec<Word>,
    /// The elements in the order of their words: by length, and then as in a dictionary.
    pub(crate) sorted: Vec<Element>,
    relations: Vec<(Word, Element)>,
    _lease: Lease,
}

impl Presentation {
    /// The generators are chosen among `heaps`, which must generate the monoid.
    pub(super) fn of(monoid: &Monoid, heaps: &[Element], meter: &Meter) -> Result<Presentation> {
        let (generators, mut lease) = (monoid.needed(heaps, meter)?, meter.lease());
        let mut words = vec![Word::new(); monoid.order()];
        let (mut sorted, mut relations) = (vec![IDENTITY], Vec::new());
        let times = |element, &index: &usize| monoid.times(element, generators[index]);
        let mut next = 0;
        while let Some(&element) = sorted.get(next) {
            next += 1;
            let stem = words[element as usize].clone();
            for index in stem.last().copied().unwrap_or(0)..generators.len() {
                let (word, product) = ([&stem[..], &[index]].concat(), times(element, &index));
                meter.tick(word.len() as u64)?;
                lease.grow(64 + size_of_val(&word[..]) as u64)?;
                if product != IDENTITY && words[product as usize].is_empty() {
                    words[product as usize] = word;
                    sorted.push(product);
                    continue;
                }
                // A word with a divisor that can be rewritten needs no relation of its own.
                let mut places = (0..word.len()).filter(|&at| word.get(at + 1) != Some(&word[at]));
                if places.all(|at| {
                    let divisor = [&word[..at], &word[at + 1..]].concat();
                    words[divisor.iter().fold(IDENTITY, times) as usize] == divisor
                }) {
                    relations.push((word, product));
                }
            }
        }
        relations.sort_by_key(|(word, _)| (word.last().copied(), word.len()));
        Ok(Presentation { generators, words, sorted, relations, _lease: lease })
    }

    pub(crate) fn generators(&self) -> impl Iterator<Item = String> {
        (0..self.generators.len()).map(letter)
    }

    pub(crate) fn relations(&self) -> impl Iterator<Item = String> {
        self.relations
            .iter()
            .map(|(word, equal)| format!("{} = {}", spell(word), self.name(*equal)))
    }

    /// An element as its word, such as `ab^2`.
    pub(crate) fn name(&self, element: Element) -> String {
        spell(&self.words[element as usize])
    }
}

/// `a` to `z`, and then `a1` to `z1`, and so on.
fn letter(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{letter}{}", index / 26) }
}

fn spell(word: &[usize]) -> String {
    let power = |run: &[usize]| match run.len() {
        1 => letter(run[0]),
        exponent => format!("{}^{exponent}", letter(run[0])),
    };
    if word.is_empty() { "1".into() } else { word.chunk_by(usize::eq).map(power).collect() }
}
