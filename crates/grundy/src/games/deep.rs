//! A typed value that nests too deeply for recursion, as a position.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::literal::Literal;
use crate::position::Position;
use crate::value::Player;
use crate::value::outline::{Joint, Outline};

/// One subposition of the value, or its negative.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Deep {
    whole: Arc<Whole>,
    index: usize,
    negated: bool,
}

#[derive(Debug, PartialEq, Eq)]
struct Whole {
    hash: u64,
    outline: Outline,
    leaves: Vec<Position>,
}

impl Hash for Whole {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Deep {
    pub(crate) fn new(outline: Outline, leaves: Vec<Position>) -> Deep {
        let mut hasher = DefaultHasher::new();
        (&outline, &leaves).hash(&mut hasher);
        let (hash, index) = (hasher.finish(), outline.0.len() - 1);
        Deep { whole: Arc::new(Whole { hash, outline, leaves }), index, negated: false }
    }

    fn joint(&self) -> &Joint {
        &self.whole.outline.0[self.index]
    }

    pub(super) fn negative(&self) -> Deep {
        Deep { negated: !self.negated, ..self.clone() }
    }

    /// The position that this is, if it is a leaf.
    pub(super) fn leaf(&self) -> Option<Position> {
        let &Joint::Leaf(leaf) = self.joint() else { return None };
        let position = self.whole.leaves[leaf].clone();
        Some(if self.negated { -position } else { position })
    }

    fn side(&self, player: Player) -> impl DoubleEndedIterator<Item = Deep> + ExactSizeIterator {
        let owner = if self.negated { player.opponent() } else { player };
        let (options, negated) = match self.joint() {
            Joint::Leaf(_) => (&[][..], false),
            Joint::Braces(sides) => (&sides[owner as usize][..], self.negated),
            Joint::Switch(options) => (&options[..], player == Player::Right),
        };
        options.iter().map(move |&index| Deep { whole: self.whole.clone(), index, negated })
    }

    pub(super) fn options(&self, player: Player) -> impl Iterator<Item = Position> {
        self.side(player).map(|option| Literal::Deep(option).into_position())
    }
}

impl fmt::Display for Deep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        enum Piece {
            Text(&'static str),
            Game(Deep),
        }
        let mut pending = vec![Piece::Game(self.clone())];
        while let Some(piece) = pending.pop() {
            let game = match piece {
                Piece::Text(text) => {
                    f.write_str(text)?;
                    continue;
                }
                Piece::Game(game) => game,
            };
            let (opening, sides): (_, &[_]) = match game.joint() {
                Joint::Leaf(_) => ("", &[]),
                Joint::Braces(_) => ("{", &[(Player::Right, "}"), (Player::Left, "|")]),
                Joint::Switch(_) => ("+-{", &[(Player::Left, "}")]),
            };
            f.write_str(opening)?;
            game.leaf().iter().try_for_each(|leaf| write!(f, "{leaf}"))?;
            for &(player, closing) in sides {
                pending.push(Piece::Text(closing));
                let options = game.side(player).rev();
                let listed = options.flat_map(|option| [Piece::Text(","), Piece::Game(option)]);
                pending.extend(listed.skip(1));
            }
        }
        Ok(())
    }
}
