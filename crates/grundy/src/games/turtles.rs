//! Turning Turtles: in a row of coins, turn one from heads to tails, and if you like turn over any
//! one coin to its left. A head at place n, counted from 1, is worth a Nim heap of n (Berlekamp,
//! Conway and Guy).

use std::fmt;

use super::arguments::Given;
use super::registry::{Call, Entry, Slot};
use crate::error::{Error, Result};
use crate::position::{At, MoveSink, Position, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::{Figure, Scene};
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::text::elided;
use crate::value::Play;

pub(super) const TURTLES: Entry = Entry {
    name: "turtles",
    title: "Turning Turtles",
    takes: &[(&[], &[Slot::Drawing("HTTH")])],
    rules: "In a row of coins, turn one from heads (H) to tails (T), and if you like also turn \
            over any one coin to its left.",
    example: r#"turtles("THHTTHTH")"#,
    partizan: false,
    sample: |rng| {
        let coins: String = (0..rng.usize(2..=6)).map(|_| ['T', 'H'][rng.usize(..2)]).collect();
        format!("turtles(\"{coins}\")")
    },
    build,
};

/// Each move copies the row.
const MOST_COINS: usize = 100_000;

/// True for a head.
type Row = Box<[bool]>;

struct Turtles;

fn build(call: &mut Call) -> Result<Position> {
    call.no_parameters()?;
    let wanted = || call.misuse(&call.arguments, "a row of H and T in quotes");
    let [argument] = &call.arguments.items[..] else { return Err(wanted()) };
    let Given::Text(text) = &argument.given else { return Err(wanted()) };
    let coin = |(letter, place): (char, usize)| match letter {
        _ if place > MOST_COINS => {
            Err(Error::limit(format!("a row has at most {MOST_COINS} coins")))
        }
        'H' | 'h' => Ok(true),
        'T' | 't' => Ok(false),
        _ => Err(argument.refuse(format!("coin {place} is {letter:?}, and must be H or T"))),
    };
    let row =
        text.chars().filter(|c| !c.is_whitespace()).zip(1..).map(coin).collect::<Result<_>>()?;
    Ok(call.game(Turtles).at(row))
}

/// The places of the heads.
fn heads(row: &Row) -> impl Iterator<Item = usize> {
    (1..=row.len()).filter(|place| row[place - 1])
}

fn nim_sum(row: &Row) -> usize {
    heads(row).fold(0, |sum, place| sum ^ place)
}

/// The move that turns the head at `head`, and the coin at `other` unless that is 0.
fn label(head: usize, other: usize) -> String {
    if other == 0 { format!("turn {head}") } else { format!("turn {head} and {other}") }
}

fn turn(row: &Row, head: usize, other: usize, visit: &mut impl Visitor<Row>) -> Visit {
    let mut after = row.clone();
    [head, other].into_iter().filter(|&place| place > 0).for_each(|place| after[place - 1] ^= true);
    visit(Move::to(&after).label(&|| label(head, other)))
}

impl Ruleset for Turtles {
    type Position = Row;

    fn name(&self) -> &str {
        "turtles"
    }

    fn moves(&self, row: &Row, visit: &mut impl Visitor<Row>) -> Visit {
        heads(row)
            .try_for_each(|head| (0..head).try_for_each(|other| turn(row, head, other, visit)))
    }

    fn write(&self, row: &Row, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let coins: String = row.iter().map(|&head| if head { 'H' } else { 'T' }).collect();
        write!(f, "\"{coins}\"")
    }

    fn effort(&self, row: &Row) -> Option<Effort> {
        // No move adds a head, or moves one to the right.
        let (count, last) = (heads(row).count() as f64, heads(row).last().unwrap_or(0) as f64);
        let placings = heads(row).zip(1..).map(|(head, rank)| (head + 1) as f64 / f64::from(rank));
        Some(Effort::new(placings.product::<f64>().max(count.exp2()), count * last / 4.0))
    }

    fn normal_nimber(&self, row: &Row, _: &mut Context) -> Result<Option<u64>> {
        Ok(Some(nim_sum(row) as u64))
    }

    fn normal_moves_to(
        &self,
        row: &Row,
        nimber: u64,
        _: &mut Context,
        visit: &mut impl Visitor<Row>,
    ) -> Shortcut {
        let change = nim_sum(row) as u64 ^ nimber;
        let pairs = heads(row).map(|head| (head, head as u64 ^ change));
        let mut legal = pairs.filter(|&(head, other)| other < head as u64);
        legal.try_for_each(|(head, other)| turn(row, head, other as usize, visit)).map(|()| true)
    }

    offers!(Presented);
}

impl Presented for At<Turtles> {
    fn scene(&self) -> Result<Option<Scene>> {
        let row = &self.position;
        let mut scene = Scene::new(row.len() as u64, 2)?;
        for (&head, column) in row.iter().zip(0..) {
            let (figure, face) = if head { (Figure::Token, "H") } else { (Figure::Vertex, "T") };
            scene.put(figure, column, 0, face);
        }
        for column in 0..row.len() as u64 {
            scene.put(Figure::Label, column, 1, (column + 1).to_string());
        }
        for head in heads(row) {
            scene.place(label(head, 0), head - 1, [head - 1]);
            (1..head)
                .for_each(|other| scene.place(label(head, other), head - 1, [head - 1, other - 1]));
        }
        Ok(Some(scene))
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let row = &self.position;
        let visit = &mut self.game.erasing(sink);
        let (head, other) = match words.numbers()[..] {
            _ if !words.only(&["turn", "flip", "over"]) => return Ok(false),
            [head] => (head, 0),
            [a, b] if a != b && a.min(b) > 0 => (a.max(b), a.min(b)),
            _ => return Ok(false),
        };
        match heads(row).find(|&place| place as u64 == head) {
            Some(head) => turn(row, head, other as usize, visit).map(|()| true),
            None => Err(Error::input(format!("there is no head at place {head}")).into()),
        }
    }

    fn lesson(&self, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        let row = &self.position;
        let places: Vec<usize> = heads(row).collect();
        let text = format!(
            "This is Nim in disguise: a head at place n is a heap of n. Turning it alone takes the \
             heap, and also turning place k leaves a heap of k, which cancels an equal heap if there \
             is one. The heads are at {}, and their nim-sum is {}.",
            elided(places.len() as u128, 20, |index| places[index as usize]),
            nim_sum(row)
        );
        Ok((play == Play::Normal).then(|| Lesson::preface(vec![Step::new("disguise", text)])))
    }
}
