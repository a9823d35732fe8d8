//! The names of a graph's vertices, numbered from 0.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::hint::black_box;

use hashbrown::DefaultHashBuilder;
use unicode_normalization::UnicodeNormalization;

use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};
use crate::text::shorten;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The name's [`Names::key`]; 0 in an empty slot.
    key: u64,
    vertex: u32,
    /// Where the name starts in the text.
    start: u32,
}

/// Vertex names, which differ unless Unicode calls them canonically equivalent.
pub(crate) struct Names {
    text: Vec<u8>,
    ends: Vec<u32>,
    /// The vertex named by each small numeral: most big graphs have no other names.
    numbered: Vec<u32>,
    numbered_below: u32,
    /// Every other vertex, in an open table with linear probing, so that [`Names::warm`] can tell
    /// where a name will be looked for. Its length is a power of two, and it is at most half full.
    keyed: Vec<Slot>,
    keyed_count: usize,
    hasher: DefaultHashBuilder,
    lease: Lease,
}

impl Names {
    /// No names yet. Numerals below `numbered_below` will be found without hashing.
    pub(super) fn new(numbered_below: u32, meter: &Meter) -> Names {
        Names {
            text: Vec::new(),
            ends: Vec::new(),
            numbered: Vec::new(),
            numbered_below,
            keyed: vec![Slot::default(); 16],
            keyed_count: 0,
            hasher: DefaultHashBuilder::default(),
            lease: meter.lease(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn name(&self, vertex: u32) -> &str {
        std::str::from_utf8(self.bytes(vertex)).expect("only whole strings are stored")
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as u32).map(|vertex| self.name(vertex))
    }

    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        self.find_composed(composed(name).as_bytes())
    }

    /// The vertex called `name`, or an error that suggests the nearest name.
    pub(crate) fn vertex(&self, name: &str) -> Result<u32> {
        self.find(name).ok_or_else(|| {
            let typed = shorten(name, 40);
            let error = Error::input(format!("the graph has no vertex `{typed}`"));
            let typed = typed.to_lowercase();
            let names = self.iter().map(|name| shorten(name, 40));
            match names.min_by_key(|name| strsim::osa_distance(&name.to_lowercase(), &typed)) {
                Some(nearest) => error.with_hint(format!("did you mean `{nearest}`?")),
                None => error,
            }
        })
    }

    /// The first few pairs of vertices that may be one name typed twice: `Start` and `start`.
    pub(crate) fn lookalikes(&self, meter: &Meter) -> Result<Vec<[&str; 2]>> {
        const MOST_PAIRS: usize = 5;
        let (mut folded, mut alike, mut lease) = (Vec::new(), Vec::new(), meter.lease());
        let names = self.iter().zip(0..).filter(|(name, _)| name.len() > 1);
        for (name, vertex) in names.filter(|(name, _)| numeral(name).is_none()) {
            meter.tick(1)?;
            let plain = plain(name);
            if plain == name {
                continue;
            }
            match self.find(&plain) {
                Some(other) => lease.push(&mut alike, [vertex, other])?,
                None => lease.push(&mut folded, (self.hasher.hash_one(plain), vertex))?,
            }
        }
        folded.sort_unstable();
        let pairs =
            folded.windows(2).filter(|two| two[0].0 == two[1].0).map(|two| [two[0].1, two[1].1]);
        for pair in pairs.filter(|&[one, other]| plain(self.name(one)) == plain(self.name(other))) {
            lease.push(&mut alike, pair)?;
        }
        alike.sort_unstable();
        Ok(alike.iter().take(MOST_PAIRS).map(|pair| pair.map(|vertex| self.name(vertex))).collect())
    }

    /// The vertex called `name`, which is added if it is new.
    #[inline]
    pub(super) fn intern(&mut self, name: &str) -> Result<u32> {
        let name = composed(name);
        match self.find_composed(name.as_bytes()) {
            Some(vertex) => Ok(vertex),
            None => self.add(name.as_bytes()),
        }
    }

    fn bytes(&self, vertex: u32) -> &[u8] {
        let start = vertex.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[vertex as usize] as usize]
    }

    fn number(&self, name: &[u8]) -> Option<usize> {
        numeral(name).filter(|&number| number < self.numbered_below).map(|number| number as usize)
    }

    /// A short name is its own key, which saves a cache miss. A longer one gives its length and a hash.
    fn key(&self, name: &[u8]) -> u64 {
        if name.len() < 8 {
            name.iter().fold(1, |key, &byte| key << 8 | u64::from(byte))
        } else {
            1 << 63 | (name.len() as u64) << 31 | self.hasher.hash_one(name) >> 33
        }
    }

    fn home(&self, key: u64) -> usize {
        self.hasher.hash_one(key) as usize & (self.keyed.len() - 1)
    }

    /// The slots to try for a key, in order. One of them is empty.
    fn probes(&self, key: u64) -> impl Iterator<Item = usize> {
        (self.home(key)..).map(|at| at & (self.keyed.len() - 1))
    }

    /// The slots that hold a key.
    fn slots(&self, key: u64) -> impl Iterator<Item = Slot> {
        let slots = self.probes(key).map(|at| self.keyed[at]);
        slots.take_while(|slot| slot.key != 0).filter(move |slot| slot.key == key)
    }

    /// Brings into the cache what looking up these names will read.
    ///
    /// In a big graph each lookup misses the cache. Here the loads do not depend on each other, so
    /// the processor waits for many at once.
    pub(super) fn warm<'a>(&self, names: impl Iterator<Item = &'a [u8]>) {
        let (mut numbers, mut keys) = (Vec::with_capacity(1024), Vec::with_capacity(1024));
        for name in names {
            match self.number(name) {
                Some(number) => numbers.push(number),
                None => keys.push(self.key(name)),
            }
        }
        black_box(numbers.iter().filter_map(|&at| self.numbered.get(at)).fold(0, |a, b| a ^ b));
        black_box(keys.iter().fold(0, |all, &key| all ^ self.keyed[self.home(key)].key));
        let slots =
            keys.iter().filter(|&key| key >> 63 == 1).flat_map(|&key| self.slots(key).next());
        let starts: Vec<usize> = slots.map(|slot| slot.start as usize).collect();
        // A comparison loads 32 bytes at once, which may lie in two cache lines.
        let byte = |at: usize| self.text.get(at).copied().unwrap_or(0);
        black_box(starts.iter().fold(0, |all, &start| all ^ byte(start) ^ byte(start + 31)));
    }

    #[inline]
    fn find_composed(&self, name: &[u8]) -> Option<u32> {
        if let Some(slot) = self.number(name) {
            return self.numbered.get(slot).copied().filter(|&vertex| vertex != ABSENT);
        }
        let same =
            |slot: &Slot| name.len() < 8 || self.text[slot.start as usize..].starts_with(name);
        self.slots(self.key(name)).find(same).map(|slot| slot.vertex)
    }

    fn add(&mut self, name: &[u8]) -> Result<u32> {
        let vertex = self.len() as u32;
        let end = u32::try_from(self.text.len() + name.len())
            .map_err(|_| Error::limit("the names of the vertices may take at most 4 GiB"))?;
        self.lease.reserve(&mut self.text, name.len())?;
        self.text.extend(name);
        self.lease.push(&mut self.ends, end)?;
        if let Some(slot) = self.number(name) {
            let missing = (slot + 1).saturating_sub(self.numbered.len());
            self.lease.reserve(&mut self.numbered, missing)?;
            self.numbered.resize(self.numbered.len() + missing, ABSENT);
            self.numbered[slot] = vertex;
        } else {
            self.keyed_count += 1;
            if 2 * self.keyed_count > self.keyed.len() {
                let bytes = size_of_val(&self.keyed[..]) as u64;
                self.lease.grow(2 * bytes)?;
                let doubled = vec![Slot::default(); 2 * self.keyed.len()];
                let old = std::mem::replace(&mut self.keyed, doubled);
                old.into_iter().filter(|slot| slot.key != 0).for_each(|slot| self.place(slot));
                self.lease.shrink(bytes);
            }
            self.place(Slot { key: self.key(name), vertex, start: end - name.len() as u32 });
        }
        Ok(vertex)
    }

    fn place(&mut self, slot: Slot) {
        let free = self.probes(slot.key).find(|&at| self.keyed[at].key == 0);
        self.keyed[free.expect("the table is never full")] = slot;
    }
}

/// A name without its case and a last full stop. A board such as `X..` keeps its stops.
fn plain(name: &str) -> String {
    let lower = match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => name.nfkc().collect::<String>().to_lowercase(),
    };
    lower.strip_suffix('.').filter(|rest| !rest.ends_with('.')).map(String::from).unwrap_or(lower)
}

/// The value of up to nine digits with no leading zero.
#[inline]
pub(super) fn numeral(name: impl AsRef<[u8]>) -> Option<u32> {
    let name = name.as_ref();
    if !(1..=9).contains(&name.len()) || (name.len() > 1 && name[0] == b'0') {
        return None;
    }
    let digit = |byte: u8| byte.is_ascii_digit().then(|| u32::from(byte - b'0'));
    name.iter().try_fold(0, |number, &byte| Some(number * 10 + digit(byte)?))
}

/// The numeral for a whole number that a spreadsheet or pandas wrote as `12.0` or `1.2E+01`.
pub(super) fn whole_number(name: &str) -> Option<String> {
    let exported = name.starts_with(|c: char| c.is_ascii_digit())
        && (name.ends_with(".0")
            || name.ends_with(".00")
            || name.contains("E+")
            || name.contains("e+"));
    let number: f64 = Some(name).filter(|_| exported)?.parse().ok()?;
    (number.fract() == 0.0 && number < 1e15).then(|| number.to_string())
}

/// An accent is one character with its letter on most systems, and two on macOS.
#[inline]
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || unicode_normalization::is_nfc(name) {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(name.nfc().collect())
    }
}
