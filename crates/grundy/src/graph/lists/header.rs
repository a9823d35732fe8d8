//! Tells from a header what the columns are.

/// What a header says.
#[derive(Clone, Copy)]
pub(in crate::graph) struct Columns {
    /// The columns of the source and the target.
    pub(in crate::graph) ends: [usize; 2],
    pub(super) colour: Option<usize>,
    /// Gephi's column, which says `Directed` or `Undirected`.
    pub(super) direction: Option<usize>,
    pub(super) count: usize,
    /// Whether the target column has a plural name such as `moves`, so that its cells are lists.
    pub(super) lists: bool,
    /// Whether the names are hardly ever those of vertices: `source,target`, but not `start,end`.
    pub(in crate::graph) certain: bool,
}

const CERTAIN: [(&[&str], &[&str]); 4] = [
    (&["source", "src", "from", "origin"], &["target", "dst", "dest", "destination", "to", "tgt"]),
    (&["parent"], &["child", "children"]),
    (&["", "name"], &["next", "successor", "follower", "neighbor", "neighbour", "to", "target"]),
    // Beside any of those, such a column holds the move's label.
    (&["", "name"], &["move", "option"]),
];

const POSSIBLE: [(&[&str], &[&str]); 6] = [
    (&["u"], &["v"]),
    (&["start"], &["end"]),
    (&["tail"], &["head"]),
    (&["1"], &["2"]),
    (&["a"], &["b"]),
    (&["v1"], &["v2"]),
];

impl Columns {
    /// The columns that a line names, if it may be a header.
    pub(in crate::graph) fn named(fields: &[impl AsRef<str>]) -> Option<Columns> {
        let names: Vec<_> = fields.iter().map(|field| column_name(field.as_ref())).collect();
        let find = |wanted: &[&str]| {
            names.iter().position(|name| name.as_deref().is_some_and(|name| wanted.contains(&name)))
        };
        let ends = |pairs: &[(&[&str], &[&str])]| {
            pairs.iter().find_map(|(sources, targets)| Some([find(sources)?, find(targets)?]))
        };
        let (ends, certain) = match ends(&CERTAIN) {
            Some(ends) => (ends, true),
            None => (ends(&POSSIBLE)?, false),
        };
        let target = fields[ends[1]].as_ref().trim().to_lowercase();
        Some(Columns {
            lists: target.ends_with('s') || target == "children",
            ends,
            colour: find(&["colour", "color"]),
            direction: find(&["type"]),
            count: names.len(),
            certain,
        })
    }
}

/// The telling part of a column's name: `from` for `FromNodeId`, and nothing for plain `Node`.
fn column_name(field: &str) -> Option<String> {
    let whole: String = field.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let mut name = whole.as_str();
    for filler in ["id", "node", "vertex", "state", "position"] {
        name = name.strip_suffix(filler).or(name.strip_prefix(filler)).unwrap_or(name);
    }
    // `1`, `a` and `b` name columns only as in `node1` and `node_a`.
    let bare = name == whole && ["", "1", "2", "a", "b"].contains(&name);
    (!bare).then(|| name.strip_suffix('s').unwrap_or(name).to_owned())
}
