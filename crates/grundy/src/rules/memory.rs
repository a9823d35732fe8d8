//! Where a machine keeps words, boards, graphs and lists, and the handles that stand for them.
//!
//! Values never change, so memory is a few stacks: each turn of a loop frees what it made. The empty
//! word and the empty list are 0, a word of one letter is a constant, and a pair of small values
//! lies in its handle.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use super::kinds::Kind;
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};
use crate::games::network::{Network, View};

pub(super) const LONGEST_WORD: usize = 1_000_000;
pub(super) const LONGEST_LIST: usize = 10_000_000;

/// So little is not worth charging to the budget.
const UNLEASED_BYTES: usize = 1 << 14;

static ALPHABET: [u8; 256] = {
    let (mut letters, mut letter) = ([0; 256], 0);
    while letter < 256 {
        letters[letter] = letter as u8;
        letter += 1;
    }
    letters
};

/// The height of each stack.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark([usize; 4]);

#[derive(Default)]
pub(super) struct Memory {
    /// Of words and boards.
    pub(super) letters: Vec<u8>,
    /// Of lists and tuples.
    pub(super) items: Vec<i128>,
    /// Of graphs.
    pub(super) records: Vec<u64>,
    pub(super) networks: Vec<Arc<Network>>,
    /// Nothing below this is freed, because a list that is being gathered refers to it.
    pub(super) kept: Mark,
    leased: usize,
    lease: Option<Lease>,
}

/// The handle of a word or a list, which must not be a single letter.
#[inline]
pub(super) fn span(range: Range<usize>) -> i128 {
    if range.is_empty() { 0 } else { ((range.len() as u64) << 32 | range.start as u64).into() }
}

#[inline]
pub(super) fn range(handle: i128) -> Range<usize> {
    let start = handle as u32 as usize;
    start..start + length(handle)
}

/// Of a word or a list.
#[inline]
pub(super) fn length(handle: i128) -> usize {
    (handle as u64 >> 32) as usize
}

#[inline]
pub(super) fn letter(letter: u8) -> i128 {
    1 << 32 | i128::from(letter)
}

/// The pair of two values that each fit 62 bits.
#[inline]
pub(super) fn pair(first: i64, second: i64) -> i128 {
    i128::from(second) << 64 | i128::from(first as u64)
}

/// The tuple of a list's items, if it has `count`.
pub(super) fn unpacked(list: i128, count: usize) -> Result<i128> {
    let wrong =
        || Error::input(format!("expected {count} items, found a list of {}", length(list)));
    (length(list) == count).then_some(i128::MIN + list).ok_or_else(wrong)
}

/// A board's handle, taken apart.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) start: usize,
    pub(super) height: usize,
    pub(super) width: usize,
}

impl Grid {
    #[inline]
    pub(super) fn of(handle: i128) -> Grid {
        let (height, width) = ((handle as u64 >> 32) as u16, (handle as u64 >> 48) as u16);
        Grid { start: handle as u32 as usize, height: height.into(), width: width.into() }
    }

    #[inline]
    pub(super) fn handle(self) -> i128 {
        (self.start as u64 | (self.height as u64) << 32 | (self.width as u64) << 48).into()
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.start + self.height * self.width
    }
}

/// Refuses a word or a list that is too long.
pub(super) fn admit(is_word: bool, length: usize) -> Result<()> {
    match is_word {
        true if length > LONGEST_WORD => {
            Err(Error::limit(format!("a word can have at most {LONGEST_WORD} letters")))
        }
        false if length > LONGEST_LIST => {
            Err(Error::limit(format!("a list that is kept can have at most {LONGEST_LIST} items")))
        }
        _ => Ok(()),
    }
}

impl Memory {
    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark([self.letters.len(), self.items.len(), self.records.len(), self.networks.len()])
    }

    /// Frees what was made since `mark`.
    #[inline]
    pub(super) fn release(&mut self, Mark(mark): Mark) {
        let Mark(kept) = self.kept;
        self.letters.truncate(mark[0].max(kept[0]));
        self.items.truncate(mark[1].max(kept[1]));
        self.records.truncate(mark[2].max(kept[2]));
        if self.networks.len() > mark[3] {
            self.networks.truncate(mark[3].max(kept[3]));
        }
    }

    /// Keeps the networks so far from being freed, until [`kept`](Self::kept) is lowered again.
    #[inline]
    pub(super) fn keep_networks(&mut self) {
        self.kept.0[3] = self.networks.len();
    }

    /// Pays for `more` bytes that are about to be added, and for the work of writing them.
    #[inline]
    pub(super) fn afford(&mut self, more: usize, meter: &Meter) -> Result<()> {
        let bytes = self.letters.len() + 16 * self.items.len() + 8 * self.records.len() + more;
        if more >= 256 {
            meter.tick(more as u64 / 256)?;
        }
        if bytes <= UNLEASED_BYTES + self.leased { Ok(()) } else { self.lease(bytes, meter) }
    }

    #[cold]
    fn lease(&mut self, bytes: usize, meter: &Meter) -> Result<()> {
        // Handles have 32 bits for where a value starts.
        if bytes > 1 << 30 {
            return Err(Error::limit("an expression can hold at most 1 GiB at a time"));
        }
        // A stack may have twice the room that it uses.
        self.lease.get_or_insert_with(|| meter.lease()).resize(bytes as u64 * 9 / 4)?;
        self.leased = bytes + bytes / 8;
        Ok(())
    }

    #[inline]
    pub(super) fn word(&self, handle: i128) -> &[u8] {
        &(if length(handle) == 1 { &ALPHABET[..] } else { &self.letters })[range(handle)]
    }

    /// The word that these letters of the memory are.
    #[inline]
    pub(super) fn stretch(&self, range: Range<usize>) -> i128 {
        if range.len() == 1 { letter(self.letters[range.start]) } else { span(range) }
    }

    pub(super) fn add_word(&mut self, letters: &[u8], meter: &Meter) -> Result<i128> {
        admit(true, letters.len())?;
        self.afford(letters.len(), meter)?;
        self.letters.extend_from_slice(letters);
        Ok(self.stretch(self.letters.len() - letters.len()..self.letters.len()))
    }

    /// Copies a word to the top of the stack.
    #[inline]
    pub(super) fn push_word(&mut self, handle: i128) {
        match length(handle) {
            1 => self.letters.push(handle as u8),
            _ => self.letters.extend_from_within(range(handle)),
        }
    }

    #[inline]
    pub(super) fn list(&self, handle: i128) -> &[i128] {
        &self.items[range(handle)]
    }

    pub(super) fn add_list(&mut self, items: &[i128], meter: &Meter) -> Result<i128> {
        admit(false, items.len())?;
        self.afford(16 * items.len(), meter)?;
        self.items.extend_from_slice(items);
        Ok(span(self.items.len() - items.len()..self.items.len()))
    }

    #[inline]
    pub(super) fn add_tuple(&mut self, fields: &[i128], meter: &Meter) -> Result<i128> {
        let is_small = |field: i128| (-1 << 62..1 << 62).contains(&field);
        match *fields {
            [a, b] if is_small(a) && is_small(b) => Ok(pair(a as i64, b as i64)),
            _ => self.add_list(fields, meter).map(|list| i128::MIN + list),
        }
    }

    #[inline]
    pub(super) fn field(&self, tuple: i128, index: usize) -> i128 {
        match (tuple >> 64) as i64 {
            i64::MIN => self.items[tuple as u32 as usize + index],
            second if index == 1 => second.into(),
            _ => (tuple as i64).into(),
        }
    }

    #[inline]
    pub(super) fn board(&self, handle: i128) -> &[u8] {
        &self.letters[Grid::of(handle).range()]
    }

    /// A graph's handle holds the span of its record, and above that its network.
    #[inline]
    pub(super) fn network(&self, handle: i128) -> &Arc<Network> {
        &self.networks[(handle >> 64) as usize]
    }

    #[inline]
    pub(super) fn record(&self, handle: i128) -> &[u64] {
        &self.records[range(handle)]
    }

    #[inline]
    pub(super) fn graph(&self, handle: i128) -> View<'_> {
        View::new(self.network(handle), self.record(handle))
    }

    /// The graph on the network of `like` whose record runs from `start` to the top.
    #[inline]
    pub(super) fn graph_from(&self, like: i128, start: usize) -> i128 {
        like >> 64 << 64 | span(start..self.records.len())
    }

    pub(super) fn add_graph(
        &mut self,
        network: &Arc<Network>,
        record: &[u64],
        meter: &Meter,
    ) -> Result<i128> {
        self.afford(8 * record.len(), meter)?;
        let index = self.networks.iter().rposition(|known| Arc::ptr_eq(known, network));
        let index = index.unwrap_or_else(|| {
            self.networks.push(Arc::clone(network));
            self.networks.len() - 1
        });
        self.records.extend_from_slice(record);
        Ok(self.graph_from((index as i128) << 64, self.records.len() - record.len()))
    }

    /// The name of a vertex, which is its number unless a graph at hand calls it something else.
    pub(super) fn vertex_name(&self, number: i128) -> String {
        let name = |network: &Arc<Network>| Some(network.names[network.index(number)?].clone());
        self.networks.iter().find_map(name).unwrap_or_else(|| number.to_string())
    }

    #[inline]
    pub(super) fn same(&self, kind: &Kind, a: i128, b: i128, meter: &Meter) -> Result<bool> {
        Ok(a == b || self.compare(kind, a, b, meter)?.is_eq())
    }

    /// Python's order, for the kinds that have one there.
    #[inline]
    pub(super) fn compare(&self, kind: &Kind, a: i128, b: i128, meter: &Meter) -> Result<Ordering> {
        match kind {
            Kind::Number | Kind::Vertex | Kind::NumberOrVertex | Kind::Unknown => Ok(a.cmp(&b)),
            Kind::Word if length(a | b) < 2 => Ok(a.cmp(&b)),
            Kind::Cell => {
                Ok([0, 1].map(|i| self.field(a, i)).cmp(&[0, 1].map(|i| self.field(b, i))))
            }
            _ => self.compare_long(kind, a, b, meter),
        }
    }

    fn compare_long(&self, kind: &Kind, a: i128, b: i128, meter: &Meter) -> Result<Ordering> {
        let first_difference = |pairs: &mut dyn Iterator<Item = (&Kind, i128, i128)>| {
            let mut orders = pairs.map(|(kind, a, b)| self.compare(kind, a, b, meter));
            orders
                .find(|order| !matches!(order, Ok(Ordering::Equal)))
                .unwrap_or(Ok(Ordering::Equal))
        };
        Ok(match kind {
            Kind::Word => {
                meter.tick(length(a) as u64 / 256)?;
                self.word(a).cmp(self.word(b))
            }
            Kind::Board => (a >> 32, self.board(a)).cmp(&(b >> 32, self.board(b))),
            Kind::Graph => {
                let [a, b] = [a, b].map(|handle| {
                    let graph = self.graph(handle);
                    let number = move |vertex| graph.network.number(vertex);
                    let vertices = graph.vertices().map(move |v| (number(v), graph.number(v)));
                    (vertices, graph.edges().map(move |ends| ends.map(number)))
                });
                meter.tick(64)?;
                a.0.cmp(b.0).then_with(|| a.1.cmp(b.1))
            }
            Kind::List(item) => {
                meter.tick(1 + length(a) as u64 / 16)?;
                let pairs = self.list(a).iter().zip(self.list(b));
                first_difference(&mut pairs.map(|(&a, &b)| (&**item, a, b)))?
                    .then(length(a).cmp(&length(b)))
            }
            Kind::Tuple(fields) => {
                let pair = |(i, kind)| (kind, self.field(a, i), self.field(b, i));
                first_difference(&mut fields.iter().enumerate().map(pair))?
            }
            _ => return self.compare(kind, a, b, meter),
        })
    }
}
