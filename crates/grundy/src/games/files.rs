//! The way from a quoted graph in a position to the graph, whether it is typed there or in a file.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::SystemTime;

use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::graph::{Graph, GraphOptions, Kind, is_file};
pub(crate) use crate::text::quote;
use crate::text::shorten;

/// Where the files that positions name come from. A solver reads none until it is given this.
pub trait Files: Send + Sync + 'static {
    /// Opens the file that a position calls `path`.
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>>;

    /// When the file last changed. A solver reads a file again only if this is different.
    fn modified(&self, path: &str) -> Option<SystemTime>;
}

/// The machine's files, with paths relative to the working directory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(std::fs::File::open(path)?))
    }

    fn modified(&self, path: &str) -> Option<SystemTime> {
        std::fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
    }
}

/// What a solver knows about reading graphs.
#[derive(Clone, Default)]
pub(crate) struct GraphSources {
    pub(crate) files: Option<Arc<dyn Files>>,
    pub(crate) options: GraphOptions,
    pub(crate) listener: Option<Arc<Listener>>,
}

/// Hears what was assumed in reading the graph of a position.
type Listener = dyn Fn(&str) + Send + Sync;

/// All that decides, beside its quoted text, what a graph is.
#[derive(PartialEq, Eq)]
pub(crate) struct Edition(Option<SystemTime>, GraphOptions);

impl GraphSources {
    pub(crate) fn edition(&self, quoted: &str) -> Edition {
        let files = self.files.as_ref().filter(|_| is_file(quoted));
        Edition(files.and_then(|files| files.modified(quoted)), self.options.clone())
    }

    /// The graph that stands between the quotes, or in the file named there.
    pub(crate) fn read(&self, quoted: &str, kind: Kind, meter: &Meter) -> Result<Graph> {
        self.read_as(quoted, meter, |read| read(kind))
    }

    /// The same, with arcs if the text says that it has any, and otherwise with edges.
    pub(crate) fn read_either(&self, quoted: &str, meter: &Meter) -> Result<Graph> {
        self.read_as(quoted, meter, |read| match read(Kind::Undirected)? {
            Graph { directed: true, .. } => read(Kind::Directed),
            graph => Ok(graph),
        })
    }

    /// `choose` may read the text as more than one kind, and a pipe is still read only once.
    fn read_as(
        &self,
        quoted: &str,
        meter: &Meter,
        choose: impl FnOnce(&dyn Fn(Kind) -> Result<Graph>) -> Result<Graph>,
    ) -> Result<Graph> {
        let (graph, name) = if is_file(quoted) {
            let bytes = self.read_file(quoted, meter)?;
            (choose(&|kind| Graph::from_file(&bytes, quoted, kind, &self.options, meter))?, quoted)
        } else {
            (choose(&|kind| Graph::inline(quoted, kind, meter))?, "the graph")
        };
        graph.notes.iter().for_each(|note| self.warn(&format!("in {name}, {note}")));
        Ok(graph)
    }

    pub(crate) fn warn(&self, warning: &str) {
        self.listener.iter().for_each(|listener| listener(warning));
    }

    fn read_file(&self, quoted: &str, meter: &Meter) -> Result<Vec<u8>> {
        let Some(files) = &self.files else {
            let message =
                format!("`{}` names a file, and none can be read here", shorten(quoted, 60));
            return Err(Error::unsupported(message).with_hint("type the graph between the quotes"));
        };
        let file = files.open(quoted).map_err(|error| unreadable(quoted, &error))?;
        read_bytes(file, quoted, meter)
    }

    /// The graph in a stream, which errors call `name`.
    pub(crate) fn read_from(
        &self,
        input: impl Read,
        name: &str,
        kind: Kind,
        meter: &Meter,
    ) -> Result<Graph> {
        Graph::from_file(&read_bytes(input, name, meter)?, name, kind, &self.options, meter)
    }
}

fn read_bytes(mut input: impl Read, name: &str, meter: &Meter) -> Result<Vec<u8>> {
    const CHUNK: usize = 1 << 16;
    let (mut bytes, mut lease) = (Vec::new(), meter.lease());
    // The reader refuses more than 4 GiB, so there is no need to see the rest.
    while u32::try_from(bytes.len()).is_ok() {
        let room = meter.check().and_then(|()| lease.reserve(&mut bytes, CHUNK));
        room.map_err(|error| error.after(format_args!("{name} was still being read")))?;
        let read = input.by_ref().take(CHUNK as u64).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(name, &error))? < CHUNK {
            break;
        }
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

fn unreadable(path: &str, error: &io::Error) -> Error {
    Error::input(format!("`{}` could not be read: {error}", shorten(path, 200)))
}

/// Whether a vertex's name needs no quotes. Some words would make the text read as DOT.
pub(crate) fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !["graph", "digraph", "strict"].iter().any(|word| name.eq_ignore_ascii_case(word))
}
