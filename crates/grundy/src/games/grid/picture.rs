//! The picture of a board, before its moves are placed.

use super::board::{Board, Mark};
use super::notation::Legend;
use super::{Pieces, owner};
use crate::error::Result;
use crate::ruleset::scene::{Figure, Scene};

impl<const LAYERS: usize> Board<LAYERS> {
    /// The squares, which are the first shapes, each at its cell's index, and numbered sides.
    pub(super) fn squares(&self, has_rows: bool, figure: impl Fn(Mark) -> Figure) -> Result<Scene> {
        let (height, width) = (u64::from(self.height()), u64::from(self.width()));
        // The longest boards that can be drawn have no room for numbers at their end.
        let left = u64::from(has_rows && Scene::new(width + 1, 1).is_ok());
        let top = u64::from(Scene::new(1, height + 1).is_ok());
        let mut scene = Scene::new(width + left, height + top)?;
        for cell @ (row, column) in self.cells() {
            scene.put(figure(self.mark(cell)), u64::from(column) + left, u64::from(row) + top, "");
        }
        for column in 0..width * top {
            scene.put(Figure::Label, column + left, 0, (column + 1).to_string());
        }
        for row in 0..height * left {
            scene.put(Figure::Label, 0, row + top, (row + 1).to_string());
        }
        Ok(scene)
    }
}

impl Pieces {
    /// The board with its pieces, and the shape of the piece or empty square at each index.
    pub(crate) fn pieces_scene(&self, legend: &Legend) -> Result<(Scene, Vec<usize>)> {
        let mut scene = self.squares(legend.start.is_some(), |_| Figure::Square)?;
        let shapes = self.cells().enumerate().map(|(square, cell)| {
            let mark = self.mark(cell);
            let Some(player) = owner(mark) else { return square };
            let piece = scene.add(Figure::Token, scene.shapes[square].at, legend.letter(mark));
            scene.give(piece, player);
            piece
        });
        let shapes = shapes.collect();
        Ok((scene, shapes))
    }
}
