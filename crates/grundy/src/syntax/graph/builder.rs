//! Collects the vertices and edges that a reader finds.

use std::ops::Range;

use super::{Colour, Graph, Kind, Names, Source, unescaped};
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};
use crate::text::shorten;

/// With no more vertices than this, looking up a name is quick anyway.
const FITS_THE_CACHE: usize = 30_000;

/// How many bytes of text have their names looked up together.
const LOOKAHEAD: usize = 4096;

/// The bytes that most names are made of.
const IN_NAMES: [bool; 256] = {
    let mut table = [true; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.';
        byte += 1;
    }
    table
};

pub(super) struct Builder<'a> {
    pub(super) names: Names,
    pub(super) edges: Vec<[u32; 2]>,
    colours: Vec<Colour>,
    spans: Vec<Range<u32>>,
    text: &'a str,
    /// The names in the text up to here have been brought into the cache.
    warmed_until: usize,
    /// Whether the text was typed in a position, and may hold escapes.
    has_escapes: bool,
    kind: Kind,
    meter: &'a Meter,
    lease: Lease,
}

impl<'a> Builder<'a> {
    pub(super) fn new(source: Source<'a>) -> Builder<'a> {
        Builder {
            // The table of numerals then never outweighs the text.
            names: Names::new((source.text.len() / 4) as u32, source.meter),
            edges: Vec::new(),
            colours: Vec::new(),
            spans: Vec::new(),
            text: source.text,
            warmed_until: 0,
            has_escapes: source.inline && source.text.contains("&#"),
            kind: source.kind,
            meter: source.meter,
            lease: source.meter.lease(),
        }
    }

    /// A graph whose vertices are these numbers, in order.
    pub(super) fn numbered(source: Source<'a>, numbers: Range<u32>) -> Result<Builder<'a>> {
        let mut builder = Builder::new(source);
        // Refuse a count that cannot fit before spending time on it.
        source.meter.lease().resize(numbers.len() as u64 * 16)?;
        builder.names = Names::new(numbers.end, source.meter);
        for number in numbers {
            source.meter.tick(1)?;
            builder.names.intern(&number.to_string())?;
        }
        Ok(builder)
    }

    /// The vertex called `name`, which was written at byte `at`.
    #[inline]
    pub(super) fn vertex(&mut self, name: &str, at: usize) -> Result<u32> {
        self.look_ahead(at);
        if self.has_escapes { self.names.intern(&unescaped(name)) } else { self.names.intern(name) }
    }

    /// Guesses at the names that come next. A wrong guess costs only time.
    #[inline]
    pub(super) fn look_ahead(&mut self, at: usize) {
        if at < self.warmed_until || self.names.len() <= FITS_THE_CACHE {
            return;
        }
        self.warmed_until = self.text.len().min(at + LOOKAHEAD);
        let ahead =
            self.text.as_bytes()[at..self.warmed_until].split(|&byte| !IN_NAMES[usize::from(byte)]);
        self.names.warm(ahead.filter(|word| !word.is_empty()));
    }

    #[inline]
    pub(super) fn edge(
        &mut self,
        ends: [u32; 2],
        colour: Colour,
        span: Range<usize>,
    ) -> Result<()> {
        self.meter.tick(1)?;
        self.lease.push(&mut self.edges, ends)?;
        if self.kind != Kind::Directed {
            self.lease.push(&mut self.spans, span.start as u32..span.end as u32)?;
        }
        if self.kind == Kind::Coloured {
            self.lease.push(&mut self.colours, colour)?;
        }
        Ok(())
    }

    /// The colour that a word at `span` names. Only a coloured graph looks at it.
    pub(super) fn colour(&self, word: &str, span: Range<usize>) -> Result<Colour> {
        if self.kind != Kind::Coloured || word.is_empty() {
            return Ok(Colour::Green);
        }
        Colour::named(word).ok_or_else(|| {
            Error::input(format!("unknown colour `{}`", shorten(word, 40)))
                .with_hint("an edge is blue, red or green")
                .at(span)
        })
    }

    pub(super) fn finish(self) -> Graph {
        let Builder { names, edges, colours, spans, lease, .. } = self;
        Graph { names, edges, colours, spans, text: String::new(), file: None, _lease: lease }
    }
}
