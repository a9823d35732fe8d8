//! The picture of a board, before its moves are placed.

use super::board::{Board, Mark};
use super::notation::Legend;
use super::{Pieces, owner};
use crate::error::Result;
use crate::ruleset::scene::{Figure, Scene};

/// The squares, which are the first shapes, each at its cell's index, and numbered sides.
pub(crate) fn squares(
    [height, width]: [u64; 2],
    has_rows: bool,
    figure: impl Fn(usize) -> Figure,
) -> Result<Scene> {
    // The longest boards that can be drawn have no room for numbers at their end.
    let left = u64::from(has_rows && Scene::new(width + 1, 1).is_ok());
    let top = u64::from(Scene::new(1, height + 1).is_ok());
    let mut scene = Scene::new(width + left, height + top)?;
    for index in 0..height * width {
        scene.put(figure(index as usize), index % width + left, index / width + top, "");
    }
    for column in 0..width * top {
        scene.put(Figure::Label, column + left, 0, (column + 1).to_string());
    }
    for row in 0..height * left {
        scene.put(Figure::Label, 0, row + top, (row + 1).to_string());
    }
    Ok(scene)
}

impl<const LAYERS: usize> Board<LAYERS> {
    pub(super) fn squares(&self, has_rows: bool, figure: impl Fn(Mark) -> Figure) -> Result<Scene> {
        let size = [self.height(), self.width()].map(u64::from);
        squares(size, has_rows, |index| figure(self.mark_at(index as u32)))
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
