//! A canonical form that stands on its own, outside any solver.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::simple::Simple;
use super::spelling::Spellings;
use crate::text::LONGEST_TEXT;

/// How much is shown of a form that is too long to write down.
const START_SHOWN: usize = 200;

/// The simplest game that equals a partizan position. It prints much as CGSuite spells it, or as its
/// start and its length if that would take more than 64 MiB.
///
/// Two are equal exactly when the games are, even if different solvers made them.
#[derive(Clone, derive_more::Debug)]
#[debug("{self}")]
pub struct CanonicalForm(Arc<Parts>);

struct Parts {
    nodes: Vec<Node>,
    spellings: Spellings,
    hash: u64,
}

/// One subposition. Those that are [`Simple`] are not taken apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Simple(Simple),
    /// The indexes of Left's options and of Right's, ascending.
    Options([Vec<usize>; 2]),
}

impl CanonicalForm {
    /// The form whose distinct subpositions are `nodes`, each after its options.
    /// `tick` counts the work of spelling them.
    pub(crate) fn new<E>(
        nodes: Vec<Node>,
        tick: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<CanonicalForm, E> {
        let nodes = in_fixed_order(nodes);
        let mut hasher = DefaultHasher::new();
        nodes.hash(&mut hasher);
        let (spellings, hash) = (Spellings::new(&nodes, tick)?, hasher.finish());
        Ok(CanonicalForm(Arc::new(Parts { nodes, spellings, hash })))
    }

    /// Every subposition, each after its options. The form itself is the last.
    pub(crate) fn nodes(&self) -> &[Node] {
        &self.0.nodes
    }

    /// The length of the notation, which can be exponential in the size of the form.
    pub(crate) fn text_length(&self) -> u64 {
        self.0.spellings.length(self.nodes().len() - 1)
    }

    /// The length in words. The count stops near the largest `u64`.
    pub(crate) fn size(&self) -> String {
        match self.text_length() {
            10_000_000_000_000_000_000.. => "over 10^19 characters".to_owned(),
            length => format!("{length} characters"),
        }
    }

    /// Writes the subposition at `index`, and breaks off once the text is too long to read back.
    pub(crate) fn write(&self, index: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.spellings.write(self.nodes(), index, LONGEST_TEXT, f)
    }
}

/// Sorts by depth and then by content, so that the order depends on the game alone.
fn in_fixed_order(nodes: Vec<Node>) -> Vec<Node> {
    let mut depths: Vec<usize> = Vec::with_capacity(nodes.len());
    let mut levels: Vec<Vec<(Node, usize)>> = Vec::new();
    for (index, node) in nodes.into_iter().enumerate() {
        let depth = match &node {
            Node::Simple(_) => 0,
            Node::Options(sides) => {
                1 + sides.iter().flatten().map(|&option| depths[option]).max().unwrap_or(0)
            }
        };
        depths.push(depth);
        levels.resize_with(levels.len().max(depth + 1), Vec::new);
        levels[depth].push((node, index));
    }
    let (mut places, mut sorted) = (vec![0; depths.len()], Vec::with_capacity(depths.len()));
    for mut level in levels {
        for (node, _) in &mut level {
            if let Node::Options(sides) = node {
                for side in sides {
                    side.iter_mut().for_each(|option| *option = places[*option]);
                    side.sort_unstable();
                }
            }
        }
        level.sort_unstable_by(|(a, _), (b, _)| match (a, b) {
            (Node::Simple(a), Node::Simple(b)) => {
                let key = |s: &Simple| (s.rest.ups.abs(), s.rest.ups < 0, s.rest.nimber);
                a.number.cmp(&b.number).then(key(a).cmp(&key(b)))
            }
            (Node::Options(a), Node::Options(b)) => a.cmp(b),
            _ => std::cmp::Ordering::Equal,
        });
        for (node, index) in level {
            places[index] = sorted.len();
            sorted.push(node);
        }
    }
    sorted
}

impl PartialEq for CanonicalForm {
    fn eq(&self, other: &CanonicalForm) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.nodes() == other.nodes()
    }
}

impl Eq for CanonicalForm {}

impl Hash for CanonicalForm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Display for CanonicalForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.nodes().len() - 1;
        if self.text_length() <= LONGEST_TEXT as u64 {
            return self.write(last, f);
        }
        self.0.spellings.write(self.nodes(), last, START_SHOWN, f)?;
        write!(f, " (too long to write down: {})", self.size())
    }
}
