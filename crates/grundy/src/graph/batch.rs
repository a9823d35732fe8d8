//! A file of many graphs, as `geng` writes: each is a question of its own.

use super::decode_graph;
use super::nauty::{check, codes};
use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::syntax::respell_quoted;

/// The graphs of the file that a question was refused for, to be asked about one by one.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct GraphBatch<'a> {
    file: &'a str,
    text: &'a str,
}

impl<'a> GraphBatch<'a> {
    pub fn behind(error: &'a Error) -> Option<GraphBatch<'a>> {
        error.graphs().map(|(file, text)| GraphBatch { file, text })
    }

    /// The codes in a file, which has to hold nothing else.
    pub fn checked(bytes: &[u8]) -> Result<Vec<String>> {
        let text = decode_graph(bytes, &mut Meter::new(Budget::new()).lease())?;
        let sound = |(_, code): (usize, &str)| {
            let start = code.as_ptr().addr() - text.as_ptr().addr();
            check(code).map_err(|error| error.at(start..start + code.len()).within(&text))?;
            Ok(code.to_owned())
        };
        codes(&text).map(sound).collect()
    }

    /// The code of each graph, with the number of its line.
    pub fn codes(self) -> impl Iterator<Item = (usize, &'a str)> {
        codes(self.text)
    }

    /// `position` with the graph `code` in place of the file, if it names the file.
    pub fn position(self, position: &str, code: &str) -> Option<String> {
        // Without a header, a damaged line could pass for a list of edges.
        let header = if check(code).is_ok() { "" } else { ">>graph6<<" };
        respell_quoted(position, self.file, &format!("{header}{code}"))
    }
}
