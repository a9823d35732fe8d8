//! The inks and the legend that a [`Diagram`] has in both DOT and SVG.

use crate::query::diagram::{Arc, Border, Diagram};
use crate::value::Player;

pub(super) const LOSING_FILL: &str = "#fde9c8";
const WINNING_INK: &str = "#0b62a4";
pub(super) const PLAIN_INK: &str = "#777777";

impl Arc {
    pub(super) fn ink(&self) -> &'static str {
        match self.player {
            Some(Player::Left) => "#1F4E9E",
            Some(Player::Right) => "#C8322B",
            None if self.winning => WINNING_INK,
            None => PLAIN_INK,
        }
    }
}

impl Diagram {
    /// What the markings in use mean, a phrase for each.
    pub(super) fn legend(&self) -> Vec<&'static str> {
        let has = |border| self.vertices.iter().any(|vertex| vertex.border == border);
        let phrases = [
            (has(Border::Losing), "double border: P, the mover loses"),
            (has(Border::Drawn), "dashed border: a draw"),
            (self.arcs.iter().any(|arc| arc.winning), "thick arrow: a winning move"),
            (
                self.arcs.iter().any(|arc| arc.player.is_some()),
                "blue: Left's move; red and dashed: Right's",
            ),
        ];
        phrases.into_iter().filter_map(|(used, phrase)| used.then_some(phrase)).collect()
    }
}
