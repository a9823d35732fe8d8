//! Domineering, Toads and Frogs, Clobber, Col and Snort, straight from their rules. Nothing here
//! splits a position, uses a symmetry or calls the library.

use std::collections::HashMap;

use fastrand::Rng;
use grundy::{Play, Player};

pub const PLAYERS: [Player; 2] = [Player::Left, Player::Right];

/// Rows of letters. A graph's vertices are one row: `.` free, `B` and `R` coloured, `b` and `r`
/// kept for Left and Right.
pub type State = Vec<Vec<char>>;

pub enum Rules {
    Domineering,
    Toads,
    Clobber,
    Col(Vec<[usize; 2]>),
    Snort(Vec<[usize; 2]>),
}

type Cell = (isize, isize);

fn at(state: &State, (row, column): Cell) -> Option<char> {
    state.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

fn changed(state: &State, changes: &[(Cell, char)]) -> State {
    let mut state = state.clone();
    for &((row, column), letter) in changes {
        state[row as usize][column as usize] = letter;
    }
    state
}

fn random_state(height: usize, width: usize, letters: &str, rng: &mut Rng) -> State {
    let mut letter = || letters.as_bytes()[rng.usize(..letters.len())] as char;
    (0..height).map(|_| (0..width).map(|_| letter()).collect()).collect()
}

/// Sets a board somewhere in one that is too large for a machine word.
fn in_margin(state: &State, filler: char, rng: &mut Rng) -> State {
    let (top, left) = (rng.isize(0..5), rng.isize(0..5));
    let (height, width) = (state.len() as isize + 5, state[0].len() as isize + 8);
    let letter = |row, column| at(state, (row - top, column - left)).unwrap_or(filler);
    (0..height).map(|row| (0..width).map(|column| letter(row, column)).collect()).collect()
}

/// A small position of the game with this name.
pub fn random_position(game: &str, rng: &mut Rng) -> (Rules, State) {
    let mut board = |most_cells: usize, letters: &str, filler| {
        let height = rng.usize(1..=4);
        let state = random_state(height, most_cells / height, letters, rng);
        if rng.u8(..5) == 0 { in_margin(&state, filler, rng) } else { state }
    };
    match game {
        "domineering" => (Rules::Domineering, board(14, ".....#", '#')),
        "clobber" => (Rules::Clobber, board(9, "xxxooo.", '.')),
        "toads" => {
            let halves = ["TTTF..", "TFFF.."].map(|letters| {
                let width = rng.usize(1..=5);
                random_state(1, width, letters, rng).concat()
            });
            (Rules::Toads, vec![halves.concat()])
        }
        _ => {
            let (order, density) = (rng.usize(2..=6), rng.u8(2..9));
            let pairs = (0..order).flat_map(|high| (0..high).map(move |low| [low, high]));
            let edges = match rng.u8(..5) {
                0 => pairs.filter(|[low, high]| high - low == 1).collect(),
                1 => pairs.filter(|[low, high]| [1, order - 1].contains(&(high - low))).collect(),
                _ => pairs.filter(|_| rng.u8(..10) < density).collect(),
            };
            let rules = if game == "col" { Rules::Col(edges) } else { Rules::Snort(edges) };
            let mut state = random_state(1, order, "......br", rng);
            if rng.bool() {
                state[0][rng.usize(..order)] = ['B', 'R'][rng.usize(..2)];
            }
            (rules, state)
        }
    }
}

impl Rules {
    pub fn notation(&self, state: &State) -> String {
        let drawing = state.iter().map(String::from_iter).collect::<Vec<_>>().join("|");
        let (name, edges) = match self {
            Rules::Domineering => return format!("domineering(\"{drawing}\")"),
            Rules::Toads => return format!("toads(\"{drawing}\")"),
            Rules::Clobber => return format!("clobber(\"{drawing}\")"),
            Rules::Col(edges) => ("col", edges),
            Rules::Snort(edges) => ("snort", edges),
        };
        let vertices = (0..drawing.len()).map(|vertex| vertex.to_string());
        let items = edges.iter().map(|[low, high]| format!("{low}-{high}")).chain(vertices);
        let mut text = format!("{name}(\"{}\"", items.collect::<Vec<_>>().join(","));
        for (letter, list) in [('B', "blue"), ('R', "red"), ('b', "left"), ('r', "right")] {
            text.extend(drawing.match_indices(letter).map(|(at, _)| format!(", {list}({at})")));
        }
        text + ")"
    }

    /// The label of each move, and what it leaves.
    pub fn moves(&self, state: &State, player: Player) -> Vec<(String, State)> {
        let (height, width) = (state.len() as isize, state[0].len() as isize);
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
        cells.flat_map(|cell| self.moves_at(state, player == Player::Left, cell)).collect()
    }

    fn moves_at(&self, state: &State, left: bool, here: Cell) -> Vec<(String, State)> {
        let ((row, column), mut moves) = (here, Vec::new());
        let holds = |cell, letter| at(state, cell) == Some(letter);
        let label = |way| format!("row {}, column {}, {way}", row + 1, column + 1);
        match self {
            Rules::Domineering => {
                let (way, other) =
                    if left { ("down", (row + 1, column)) } else { ("across", (row, column + 1)) };
                if holds(here, '.') && holds(other, '.') {
                    moves.push((label(way), changed(state, &[(here, '#'), (other, '#')])));
                }
            }
            Rules::Toads => {
                let (own, other, step) = if left { ('T', 'F', 1) } else { ('F', 'T', -1) };
                let (near, far) = ((0, column + step), (0, column + 2 * step));
                for (to, allowed) in [(near, true), (far, holds(near, other))] {
                    if allowed && holds(here, own) && holds(to, '.') {
                        let label = format!("square {} to {}", column + 1, to.1 + 1);
                        moves.push((label, changed(state, &[(here, '.'), (to, own)])));
                    }
                }
            }
            Rules::Clobber => {
                let (own, other) = if left { ('x', 'o') } else { ('o', 'x') };
                for (way, down, across) in
                    [("up", -1, 0), ("down", 1, 0), ("left", 0, -1), ("right", 0, 1)]
                {
                    let to = (row + down, column + across);
                    if holds(here, own) && holds(to, other) {
                        moves.push((label(way), changed(state, &[(here, '.'), (to, own)])));
                    }
                }
            }
            Rules::Col(edges) | Rules::Snort(edges) => {
                let (own, kept, other) = if left { ('B', 'b', 'R') } else { ('R', 'r', 'B') };
                let barred = if matches!(self, Rules::Col(_)) { own } else { other };
                let mut touching = edges.iter().filter(|edge| edge.contains(&(column as usize)));
                let clashes = touching.any(|edge| edge.iter().any(|&end| state[0][end] == barred));
                if (holds(here, '.') || holds(here, kept)) && !clashes {
                    moves.push((format!("colour {column}"), changed(state, &[(here, own)])));
                }
            }
        }
        moves
    }
}

/// Finds who wins by trying every line of play.
pub struct Referee<'a> {
    pub rules: &'a Rules,
    pub play: Play,
    pub known: HashMap<(State, Player), bool>,
}

impl Referee<'_> {
    pub fn wins_by_starting(&mut self, state: &State, player: Player) -> bool {
        if let Some(&wins) = self.known.get(&(state.clone(), player)) {
            return wins;
        }
        let moves = self.rules.moves(state, player);
        let wins = (moves.is_empty() && self.play == Play::Misere)
            || moves.iter().any(|(_, after)| self.is_won_by_mover(after, player));
        self.known.insert((state.clone(), player), wins);
        wins
    }

    /// Whether `player`, who has just moved to `state`, wins.
    pub fn is_won_by_mover(&mut self, state: &State, player: Player) -> bool {
        !self.wins_by_starting(state, player.opponent())
    }
}
