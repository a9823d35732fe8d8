//! The shape of a typed value, held flat so that no depth recurses.

/// The braces and switches of a value. Each comes after its options, and the whole value is last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Outline(pub(crate) Vec<Joint>);

/// A subposition. Its options are indexes in the outline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Joint {
    /// Any other position, by its index in a list that goes with the outline.
    Leaf(usize),
    Braces([Vec<usize>; 2]),
    /// Left's options; Right has their negatives.
    Switch(Vec<usize>),
}

impl Outline {
    pub(crate) fn add(&mut self, joint: Joint) -> usize {
        self.0.push(joint);
        self.0.len() - 1
    }
}
