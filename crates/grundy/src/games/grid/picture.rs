//! The picture of a board, before its moves are placed.

use super::board::{Board, Cell, EMPTY, Mark};
use super::notation::Legend;
use super::{Pieces, owner};
use crate::error::Result;
use crate::ruleset::scene::{Figure, Scene};

/// A board's squares, which are the first shapes, each at its cell's index, and numbered sides.
pub(crate) struct BoardScene {
    scene: Scene,
    /// The columns and rows that the numbers take.
    margin: [u64; 2],
}

impl BoardScene {
    /// A board whose marked cells are free, and whose others are blocked.
    pub(crate) fn of_free_cells(board: &Board) -> Result<Scene> {
        let figure = |mark| if mark == EMPTY { Figure::Blocked } else { Figure::Square };
        Ok(BoardScene::new(board, true, figure)?.scene)
    }

    /// A board with its pieces, and the shape of the piece or empty square at each index.
    pub(crate) fn of_pieces(board: &Pieces, legend: &Legend) -> Result<(Scene, Vec<usize>)> {
        let has_rows = legend.start.is_some();
        let mut picture = BoardScene::new(board, has_rows, |_| Figure::Square)?;
        let shapes = board.cells().map(|cell| {
            let mark = board.mark(cell);
            let Some(player) = owner(mark) else { return board.index(cell) as usize };
            let shape = picture.put(Figure::Token, cell, legend.letter(mark).to_string());
            picture.scene.give(shape, player);
            shape
        });
        let shapes = shapes.collect();
        Ok((picture.scene, shapes))
    }

    fn new<const LAYERS: usize>(
        board: &Board<LAYERS>,
        has_rows: bool,
        figure: impl Fn(Mark) -> Figure,
    ) -> Result<BoardScene> {
        let (height, width) = (u64::from(board.height()), u64::from(board.width()));
        // The longest boards that can be drawn have no room for numbers at their end.
        let margin =
            [has_rows && Scene::new(width + 1, 1).is_ok(), Scene::new(1, height + 1).is_ok()];
        let margin @ [left, top] = margin.map(u64::from);
        let mut picture = BoardScene { scene: Scene::new(width + left, height + top)?, margin };
        for cell in board.cells() {
            picture.put(figure(board.mark(cell)), cell, String::new());
        }
        for column in 0..width * top {
            picture.scene.put(Figure::Label, column + left, 0, (column + 1).to_string());
        }
        for row in 0..height * left {
            picture.scene.put(Figure::Label, 0, row + top, (row + 1).to_string());
        }
        Ok(picture)
    }

    fn put(&mut self, figure: Figure, (row, column): Cell, text: String) -> usize {
        let [left, top] = self.margin;
        self.scene.put(figure, u64::from(column) + left, u64::from(row) + top, text)
    }
}
