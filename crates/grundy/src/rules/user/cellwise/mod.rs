//! Rules that go through a board cell by cell, compiled for boards that fit a word.
//!
//! A board is a plane of bits for each letter. A cell, a list of cells and a letter are sets of bits
//! too. Only code that cannot fail is compiled, so the interpreter alone reports errors.

mod exchange;
mod lists;
mod values;

use super::pictures::plane;
use super::state::{MoveSink, State};
use super::{Rule, Signatures};
use crate::budget::meter::Meter;
use crate::engine::search::bits::Bits;
use crate::rules::code::{Item, Slot, Term, TermKind};
use crate::ruleset::moves::Visit;
use crate::syntax::tree::Sort;
use crate::value::Player;
pub(super) use exchange::exchanged;
use lists::Order;

const MOST_LETTERS: usize = 8;
const MOST_VALUES: usize = 64;
const MOST_BOARDS: usize = 8;

/// How often the innermost loops may run for one position, at worst, and how many moves it may have.
const MOST_WORK: u64 = 1 << 26;
const MOST_MOVES: u64 = 1 << 14;

type Planes = [u64; MOST_LETTERS];

/// What compiled code works on.
struct Registers<'a> {
    values: [u64; MOST_VALUES],
    boards: [Planes; MOST_BOARDS],
    /// The cells of the board, and those that have one to their left and to their right.
    all: u64,
    not_first: u64,
    not_last: u64,
    width: u32,
    work: u64,
    /// Takes the board that a move leaves, and says whether to stop.
    leave: &'a mut dyn FnMut(&Planes) -> bool,
}

impl Registers<'_> {
    #[inline(always)]
    fn beside(&self, cells: u64) -> u64 {
        let across = (cells & self.not_last) << 1 | (cells & self.not_first) >> 1;
        (across | cells.unbounded_shl(self.width) | cells.unbounded_shr(self.width)) & self.all
    }

    /// The cells that hold any of some letters.
    #[inline(always)]
    fn holding(&self, board: u64, letters: u64) -> u64 {
        let planes = &self.boards[board as usize % MOST_BOARDS];
        letters.members().fold(0, |cells, letter| cells | planes[letter as usize % MOST_LETTERS])
    }
}

enum Code {
    /// A variable or a constant, by its register.
    At(usize),
    Run(Box<dyn Fn(&mut Registers) -> u64 + Send + Sync>),
}

impl Code {
    fn new(run: impl Fn(&mut Registers) -> u64 + Send + Sync + 'static) -> Code {
        Code::Run(Box::new(run))
    }

    #[inline(always)]
    fn get(&self, registers: &mut Registers) -> u64 {
        match self {
            Code::At(place) => registers.values[place % MOST_VALUES],
            Code::Run(run) => run(registers),
        }
    }
}

/// What some bits stand for.
#[derive(Clone, PartialEq)]
enum Meaning {
    /// A signed number, of at most this size.
    Number(u64),
    Letter,
    /// A constant word, with the bit of each of its letters.
    Word(Vec<u64>),
    Cell,
    Cells(Order),
    /// The index of a board's planes.
    Board,
}

/// The state of compiling one game.
struct Lowering {
    alphabet: Vec<u8>,
    /// The registers so far, with their constants.
    values: Vec<u64>,
    boards: usize,
    names: Vec<(Slot, usize, Meaning)>,
    /// How often the code at hand may run for one position, and all code so far.
    repeats: u64,
    work: u64,
    nodes: usize,
}

/// The moves of one game.
pub(super) struct Cellwise {
    /// Two letters that can be exchanged all over a board without changing play.
    pub(super) alike: Option<[u8; 2]>,
    alphabet: Vec<u8>,
    values: [u64; MOST_VALUES],
    /// Each rule's player, the game that it leaves, and code that is not 0 if it was told to stop.
    rules: Vec<(Option<Player>, usize, Code)>,
}

impl Cellwise {
    /// `None` unless every rule of a game on one board can be compiled.
    pub(super) fn new(own: usize, rules: &[Rule], signatures: &Signatures) -> Option<Cellwise> {
        let mut lowering = Lowering {
            alphabet: b".#".into(),
            values: vec![0],
            boards: 1,
            names: vec![(0, 0, Meaning::Board)],
            repeats: 1,
            work: 0,
            nodes: 0,
        };
        let compile = |rule: &Rule| {
            let [Term { kind: TermKind::Holding(game, arguments), negated: false, .. }] =
                &rule.leaves[..]
            else {
                return None;
            };
            let [(_, Item::One(board))] = &arguments[..] else { return None };
            (rule.pattern.shapes.is_empty() && signatures[*game].takes_only(Sort::Board))
                .then_some(())?;
            let code = lowering.nest(&rule.loops, Order::Kept, &mut |this| {
                let board =
                    this.value_of(board, &Meaning::Board).filter(|_| this.repeats <= MOST_MOVES)?;
                Some(Code::new(move |it| {
                    let board = board.get(it) as usize % MOST_BOARDS;
                    (it.leave)(&it.boards[board]).into()
                }))
            })?;
            Some((rule.owner, *game, code))
        };
        let compiled: Vec<_> = rules.iter().map(compile).collect::<Option<_>>()?;
        let is_closed = !signatures[own].ends && compiled.iter().all(|rule| rule.1 == own);
        let alike = is_closed.then(|| exchange::alike(rules, &lowering.alphabet)).flatten();
        let values = std::array::from_fn(|place| lowering.values.get(place).copied().unwrap_or(0));
        Some(Cellwise { alike, alphabet: lowering.alphabet, values, rules: compiled })
    }

    /// Visits the moves in the interpreter's order, unless the board is large or has other letters.
    pub(super) fn each_move(
        &self,
        from: &State,
        meter: &Meter,
        visit: &mut MoveSink,
    ) -> Option<Visit> {
        let (board, mut boards) = (from.board(), [[0; MOST_LETTERS]; MOST_BOARDS]);
        let [height, width] = board.size().map(|side| side as u32);
        let all = u64::MAX >> u64::BITS.checked_sub(height * width)?;
        let before: Planes = std::array::from_fn(|it| {
            self.alphabet.get(it).map_or(0, |&letter| plane(board.words, letter))
        });
        (before.iter().fold(0, |cells, plane| cells | plane) == all).then_some(())?;
        boards[0] = before;
        let first = (0..height).fold(0u64, |column, row| column | 1 << (row * width));
        let (mut to, mut visited) = (from.clone(), Ok(()));
        for (owner, game, code) in &self.rules {
            to.game = *game;
            let leave = &mut |after: &Planes| {
                to.arguments.copy_from_slice(&from.arguments);
                for ((old, new), &letter) in before.iter().zip(after).zip(&self.alphabet) {
                    (new & !old).members().for_each(|cell| to.put(cell, letter));
                }
                visited = visit(*owner, &to);
                visited.is_err()
            };
            let (not_first, not_last) = (all & !first, all & !(first << (width - 1)));
            let mut registers = Registers {
                values: self.values,
                boards,
                all,
                not_first,
                not_last,
                width,
                work: 0,
                leave,
            };
            code.get(&mut registers);
            let work = registers.work / 16;
            if let stopped @ Err(_) =
                std::mem::replace(&mut visited, Ok(())).and_then(|()| Ok(meter.tick(work)?))
            {
                return Some(stopped);
            }
        }
        Some(Ok(()))
    }
}

impl Lowering {
    fn register(&mut self, value: u64) -> Option<usize> {
        self.values.push(value);
        (self.values.len() <= MOST_VALUES).then(|| self.values.len() - 1)
    }

    fn constant(&mut self, value: u64) -> Option<Code> {
        self.register(value).map(Code::At)
    }

    /// The bit of a letter. No cell can hold the one that ends a row.
    fn letter(&mut self, letter: u8) -> Option<u64> {
        self.alphabet.extend(Some(letter).filter(|letter| !self.alphabet.contains(letter)));
        let place = self.alphabet.iter().position(|&known| known == letter)?;
        (place < MOST_LETTERS && letter != b'|').then(|| 1 << place)
    }

    /// Counts a node, which ends the compiling of code that is too long or too slow.
    fn count_node(&mut self) -> Option<()> {
        (self.nodes, self.work) = (self.nodes + 1, self.work.saturating_add(self.repeats / 8));
        (self.nodes < 400 && self.work <= MOST_WORK).then_some(())
    }

    /// Runs `compile`, which may fail half way, and puts the scope back as it was.
    fn tried<T>(&mut self, compile: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let scope = (self.names.clone(), self.repeats);
        let compiled = compile(self);
        (self.names, self.repeats) = scope;
        compiled
    }

    /// Compiles `body` with a name for `value`.
    fn binding(
        &mut self,
        slot: Slot,
        (value, meaning): (Code, Meaning),
        body: &mut dyn FnMut(&mut Self) -> Option<Code>,
    ) -> Option<Code> {
        let place = if let Code::At(place) = value { place } else { self.register(0)? };
        self.names.push((slot, place, meaning));
        let body = body(self)?;
        self.names.pop();
        let Code::Run(value) = value else { return Some(body) };
        Some(Code::new(move |it| {
            it.values[place % MOST_VALUES] = value(it);
            body.get(it)
        }))
    }
}
