//! Collects the vertices and edges that a reader finds.

use std::ops::Range;

use super::{Colour, Graph, Kind, Names, Source};
use crate::error::{Error, Result, shorten};
use crate::ruleset::meter::{Lease, Meter};

pub(super) struct Builder<'a> {
    pub(super) names: Names,
    pub(super) edges: Vec<[u32; 2]>,
    colours: Vec<Colour>,
    spans: Vec<Range<u32>>,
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
