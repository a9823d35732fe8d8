//! The names of a graph's vertices, numbered from 0.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result, shorten};
use crate::ruleset::meter::{Lease, Meter};

const ABSENT: u32 = u32::MAX;

/// Vertex names, which differ unless Unicode calls them canonically equivalent.
pub(crate) struct Names {
    text: Vec<u8>,
    ends: Vec<u32>,
    /// The vertex named by each small numeral: most big graphs have no other names.
    numbered: Vec<u32>,
    numbered_below: u32,
    /// Every other vertex, beside its [`Names::key`].
    keyed: HashTable<(u64, u32)>,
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
            keyed: HashTable::new(),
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
        self.find_composed(&composed(name))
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

    /// Two vertices whose names may be one name typed twice: `Start` and `start`, `2.0` and `2`.
    pub(crate) fn lookalikes(&self) -> Option<[&str; 2]> {
        self.iter().filter(|name| name.len() > 1 && numeral(name).is_none()).find_map(|name| {
            let plain = name.nfkc().collect::<String>().to_lowercase();
            let plain = plain.trim().trim_end_matches('.');
            let plain = plain.strip_suffix(".0").unwrap_or(plain);
            let other = if plain == name { None } else { self.find(plain) };
            other.map(|other| [name, self.name(other)])
        })
    }

    /// The vertex called `name`, which is added if it is new.
    #[inline]
    pub(super) fn intern(&mut self, name: &str) -> Result<u32> {
        let name = composed(name);
        match self.find_composed(&name) {
            Some(vertex) => Ok(vertex),
            None => self.add(&name),
        }
    }

    fn bytes(&self, vertex: u32) -> &[u8] {
        let start = vertex.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[vertex as usize] as usize]
    }

    fn slot(&self, name: &str) -> Option<usize> {
        numeral(name).filter(|&number| number < self.numbered_below).map(|number| number as usize)
    }

    /// A short name is its own key, which saves a cache miss; a longer one is hashed.
    fn key(&self, name: &str) -> u64 {
        if name.len() < 8 {
            name.bytes().fold(1, |key, byte| key << 8 | u64::from(byte))
        } else {
            self.hasher.hash_one(name) | 1 << 63
        }
    }

    #[inline]
    fn find_composed(&self, name: &str) -> Option<u32> {
        if let Some(slot) = self.slot(name) {
            return self.numbered.get(slot).copied().filter(|&vertex| vertex != ABSENT);
        }
        let key = self.key(name);
        let same = |&(other, vertex): &(u64, u32)| {
            other == key && (name.len() < 8 || self.bytes(vertex) == name.as_bytes())
        };
        self.keyed.find(self.hasher.hash_one(key), same).map(|&(_, vertex)| vertex)
    }

    fn add(&mut self, name: &str) -> Result<u32> {
        let vertex = self.len() as u32;
        let end = u32::try_from(self.text.len() + name.len())
            .map_err(|_| Error::limit("the names of the vertices may take at most 4 GiB"))?;
        self.lease.reserve(&mut self.text, name.len())?;
        self.text.extend(name.bytes());
        self.lease.push(&mut self.ends, end)?;
        if let Some(slot) = self.slot(name) {
            let missing = (slot + 1).saturating_sub(self.numbered.len());
            self.lease.reserve(&mut self.numbered, missing)?;
            self.numbered.resize(self.numbered.len() + missing, ABSENT);
            self.numbered[slot] = vertex;
        } else {
            if self.keyed.len() == self.keyed.capacity() {
                self.lease.grow(self.keyed.allocation_size() as u64)?;
            }
            let key = self.key(name);
            let hash = |&(key, _): &(u64, u32)| self.hasher.hash_one(key);
            self.keyed.insert_unique(hash(&(key, vertex)), (key, vertex), hash);
        }
        Ok(vertex)
    }
}

/// The value of up to nine digits with no leading zero.
#[inline]
pub(super) fn numeral(name: &str) -> Option<u32> {
    if !(1..=9).contains(&name.len()) || (name.len() > 1 && name.starts_with('0')) {
        return None;
    }
    let digit = |byte: u8| byte.is_ascii_digit().then(|| u32::from(byte - b'0'));
    name.bytes().try_fold(0, |number, byte| Some(number * 10 + digit(byte)?))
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
