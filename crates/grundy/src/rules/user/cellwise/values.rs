//! Expressions that give one value.

use super::lists::Order;
use super::{Code, Lowering, MOST_BOARDS, MOST_VALUES, MOST_WORK, Meaning, Registers};
use crate::rules::arithmetic::{Fold, holds};
use crate::rules::code::{
    Callee, List, Loop, Number, NumberKind, OnBoard, Operation, Stream, Test,
};
use crate::rules::memory::letter;
use crate::syntax::tree::{Operator, Relation};

/// No number may be able to pass this, so none overflows.
const LARGEST: u64 = 1 << 50;

const TRUTH: Meaning = Meaning::Number(1);

impl Meaning {
    pub(super) fn joined(&self, other: &Meaning) -> Option<Meaning> {
        match (self, other) {
            (Meaning::Number(one), Meaning::Number(other)) => {
                Some(Meaning::Number(*one.max(other)))
            }
            _ => (self == other).then(|| self.clone()),
        }
    }
}

/// Code that combines two values.
fn both(
    one: Code,
    other: Code,
    combine: impl Fn(&Registers, u64, u64) -> u64 + Send + Sync + 'static,
) -> Code {
    Code::new(move |it| {
        let (one, other) = (one.get(it), other.get(it));
        combine(it, one, other)
    })
}

fn is_same(relation: &Relation) -> Option<bool> {
    matches!(relation, Relation::Equal | Relation::Unequal).then(|| *relation == Relation::Equal)
}

fn not(code: Code) -> Code {
    Code::new(move |it| (code.get(it) == 0).into())
}

impl Lowering {
    pub(super) fn value_of(&mut self, code: &Number, wanted: &Meaning) -> Option<Code> {
        self.value(code).filter(|value| value.1 == *wanted).map(|value| value.0)
    }

    /// A number, and the most that it can be.
    pub(super) fn number(&mut self, code: &Number) -> Option<(Code, u64)> {
        let (code, Meaning::Number(most)) = self.value(code)? else { return None };
        Some((code, most))
    }

    /// The set of the letters of a word.
    pub(super) fn letters(&mut self, code: &Number) -> Option<Code> {
        self.value(code)
            .filter(|it| matches!(it.1, Meaning::Letter | Meaning::Word(_)))
            .map(|it| it.0)
    }

    pub(super) fn value(&mut self, code: &Number) -> Option<(Code, Meaning)> {
        self.count_node()?;
        let value = match &code.kind {
            &NumberKind::Constant(value) if value == letter(value as u8) => {
                (self.letter(value as u8).and_then(|bit| self.constant(bit))?, Meaning::Letter)
            }
            &NumberKind::Constant(value) => {
                let value = i32::try_from(value).ok()?;
                (
                    self.constant(i64::from(value) as u64)?,
                    Meaning::Number(value.unsigned_abs().into()),
                )
            }
            NumberKind::Text(word) => {
                let bits =
                    word.iter().map(|&letter| self.letter(letter)).collect::<Option<Vec<_>>>()?;
                (self.constant(bits.iter().fold(0, |set, bit| set | bit))?, Meaning::Word(bits))
            }
            NumberKind::Variable(slot) => {
                let (_, place, meaning) = self.names.iter().rfind(|name| name.0 == *slot)?;
                (Code::At(*place), meaning.clone())
            }
            NumberKind::Arithmetic(first, rest) => {
                let first = self.number(first)?;
                let (code, most) = rest.iter().try_fold(first, |left, (operator, right)| {
                    self.arithmetic(left, *operator, right)
                })?;
                (code, Meaning::Number(most))
            }
            NumberKind::Comparison(first, tests) => (self.test(first, tests)?, TRUTH),
            NumberKind::Not(operand) => (not(self.number(operand)?.0), TRUTH),
            NumberKind::And(operands) | NumberKind::Or(operands) => {
                let is_or = matches!(code.kind, NumberKind::Or(_));
                let operands =
                    operands.iter().map(|it| self.number(it)).collect::<Option<Vec<_>>>()?;
                let (code, most) = operands.into_iter().reduce(|(one, a), (other, b)| {
                    let decide = move |it: &mut Registers| match one.get(it) {
                        value if (value != 0) == is_or => value,
                        _ => other.get(it),
                    };
                    (Code::new(decide), a.max(b))
                })?;
                (code, Meaning::Number(most))
            }
            NumberKind::Choice(parts) => {
                let (test, yes, no) =
                    (self.number(&parts[0])?.0, self.value(&parts[1])?, self.value(&parts[2])?);
                let meaning = yes.1.joined(&no.1)?;
                (
                    Code::new(
                        move |it| if test.get(it) != 0 { yes.0.get(it) } else { no.0.get(it) },
                    ),
                    meaning,
                )
            }
            NumberKind::Fold(fold @ (Fold::Any | Fold::All), list) => {
                let is_all = *fold == Fold::All;
                if let Some(code) = self.of_whole_set(list, is_all) {
                    return Some((code, TRUTH));
                }
                let decides = self.each(list, Order::Members, &mut |_, (item, meaning)| {
                    matches!(meaning, Meaning::Number(_))
                        .then(|| if is_all { not(item) } else { item })
                })?;
                (if is_all { not(decides) } else { decides }, TRUTH)
            }
            NumberKind::Fold(Fold::Sum, list) => {
                let small =
                    |(item, meaning)| matches!(meaning, Meaning::Number(..=64)).then_some(item);
                (
                    self.gathered(list, Order::Count, small, u64::wrapping_add)?,
                    Meaning::Number(1024 * MOST_WORK),
                )
            }
            NumberKind::Length(list) => {
                let count =
                    self.gathered(list, Order::Count, |item| Some(item.0), |count, _| count + 1)?;
                (count, Meaning::Number(16 * MOST_WORK))
            }
            NumberKind::Stored(list, _) => {
                self.set(list).map(|(set, order)| (set, Meaning::Cells(order)))?
            }
            &NumberKind::Field(ref cell, axis) => {
                let cell = self.value_of(cell, &Meaning::Cell)?;
                let coordinate = move |it: &mut Registers| {
                    let index = cell.get(it).trailing_zeros();
                    if axis == 0 { index / it.width } else { index % it.width }.into()
                };
                (Code::new(coordinate), Meaning::Number(64))
            }
            NumberKind::Apply(Operation::Board(operation), given) => {
                self.on_board(*operation, given)?
            }
            NumberKind::Call(Callee::Whole(routine), given, _) => {
                let given = given.iter().map(|it| self.value(it)).collect::<Option<Vec<_>>>()?;
                self.call(&routine.get()?.body, given)?
            }
            _ => return None,
        };
        Some(value)
    }

    fn arithmetic(
        &mut self,
        (left, most): (Code, u64),
        operator: Operator,
        right: &Number,
    ) -> Option<(Code, u64)> {
        let divides = matches!(right.kind, NumberKind::Constant(1..));
        let (right, more) = self.number(right)?;
        let code = match operator {
            Operator::Add => both(left, right, |_, a, b| a.wrapping_add(b)),
            Operator::Subtract => both(left, right, |_, a, b| a.wrapping_sub(b)),
            Operator::Remainder if divides => {
                both(left, right, |_, a, b| (a as i64).rem_euclid(b as i64) as u64)
            }
            _ => return None,
        };
        (most + more <= LARGEST).then_some((code, most + more))
    }

    /// A helper's body in the place of its call.
    fn call(&mut self, body: &Number, given: Vec<(Code, Meaning)>) -> Option<(Code, Meaning)> {
        let (mut names, mut arguments) = (Vec::new(), Vec::new());
        for (slot, (code, meaning)) in given.into_iter().enumerate() {
            let place = if let Code::At(place) = code { place } else { self.register(0)? };
            names.push((slot, place, meaning));
            arguments.extend(matches!(code, Code::Run(_)).then_some((place % MOST_VALUES, code)));
        }
        let outer = std::mem::replace(&mut self.names, names);
        let (body, meaning) = self.value(body)?;
        self.names = outer;
        let bound = arguments.into_iter().fold(body, |body, (place, argument)| {
            Code::new(move |it| {
                it.values[place] = argument.get(it);
                body.get(it)
            })
        });
        Some((bound, meaning))
    }

    /// For a test of what one cell holds: the board, the cell, the letters, and whether it must be one.
    fn asking<'c>(
        &mut self,
        first: &'c Number,
        tests: &[Test],
    ) -> Option<(Code, &'c Number, Code, bool)> {
        let NumberKind::Apply(Operation::Board(OnBoard::Letter), given) = &first.kind else {
            return None;
        };
        let (letters, wanted) = match tests {
            [Test::Against(relation, right) | Test::Ordered(relation, right, _)] => {
                (self.value_of(right, &Meaning::Letter)?, is_same(relation)?)
            }
            [Test::Inside(wanted, right, Operation::IsStretch)] => (self.letters(right)?, *wanted),
            _ => return None,
        };
        Some((self.value_of(&given[0], &Meaning::Board)?, &given[1], letters, wanted))
    }

    /// `any` or `all` of such a test over some cells, or over their neighbours, with no loop.
    fn of_whole_set(&mut self, list: &List, is_all: bool) -> Option<Code> {
        let List::Comprehension(Number { kind: NumberKind::Comparison(first, tests), .. }, loops) =
            list
        else {
            return None;
        };
        let is = |code: &Number, slot| matches!(code.kind, NumberKind::Variable(it) if it == slot);
        let (cells, last, spreads) = match &loops[..] {
            [Loop::For(cell, cells)] => (cells, *cell, false),
            [Loop::For(cell, cells), Loop::For(near, List::Stream(Stream::Beside, given, _))]
                if is(&given[1], *cell) =>
            {
                self.tried(|this| this.value_of(&given[0], &Meaning::Board))?;
                (cells, *near, true)
            }
            _ => return None,
        };
        // The loops' variables have no names here, so a board or a letter that depends on them fails.
        let (board, _, letters, wanted) =
            self.tried(|this| this.asking(first, tests)).filter(|it| is(it.1, last))?;
        let (cells, _) = self.tried(|this| this.set(cells))?;
        Some(Code::new(move |it| {
            let (board, cells, letters) = (board.get(it), cells.get(it), letters.get(it));
            let (cells, held) =
                (if spreads { it.beside(cells) } else { cells }, it.holding(board, letters));
            ((cells & if wanted == is_all { !held } else { held } != 0) != is_all).into()
        }))
    }

    fn test(&mut self, first: &Number, tests: &[Test]) -> Option<Code> {
        if let Some((board, cell, letters, wanted)) = self.tried(|this| this.asking(first, tests)) {
            let cell = self.value_of(cell, &Meaning::Cell)?;
            return Some(Code::new(move |it| {
                let (board, cell, letters) = (board.get(it), cell.get(it), letters.get(it));
                ((it.holding(board, letters) & cell != 0) == wanted).into()
            }));
        }
        let [test] = tests else { return None };
        let (left, meaning) = self.value(first)?;
        let is_comparable = |other: &Meaning| {
            matches!(
                meaning.joined(other),
                Some(Meaning::Number(_) | Meaning::Letter | Meaning::Cell)
            )
        };
        Some(match test {
            Test::Against(relation, right) | Test::Ordered(relation, right, _) => {
                let (right, relation) =
                    (self.value(right).filter(|it| is_comparable(&it.1))?.0, *relation);
                (matches!(meaning, Meaning::Number(_)) || is_same(&relation).is_some())
                    .then_some(())?;
                both(left, right, move |_, a, b| holds(relation, a as i64, b as i64).into())
            }
            &Test::Among(wanted, ref list) | &Test::Listed(wanted, ref list, _) => {
                let place = self.register(0)? % MOST_VALUES;
                let found = self.each(list, Order::Members, &mut |_, (item, meaning)| {
                    is_comparable(&meaning)
                        .then(|| both(item, Code::At(place), |_, a, b| (a == b).into()))
                })?;
                Code::new(move |it| {
                    it.values[place] = left.get(it);
                    ((found.get(it) != 0) == wanted).into()
                })
            }
            &Test::Inside(wanted, ref right, Operation::IsStretch)
                if meaning == Meaning::Letter =>
            {
                both(left, self.letters(right)?, move |_, letter, word| {
                    ((letter & word != 0) == wanted).into()
                })
            }
            &Test::Inside(wanted, ref right, Operation::Board(OnBoard::HasLetter))
                if meaning == Meaning::Letter =>
            {
                let board = self.value_of(right, &Meaning::Board)?;
                both(left, board, move |it, letter, board| {
                    ((it.holding(board, letter) != 0) == wanted).into()
                })
            }
            Test::Inside(..) => return None,
        })
    }

    fn on_board(&mut self, operation: OnBoard, given: &[Number]) -> Option<(Code, Meaning)> {
        let board = self.value_of(&given[0], &Meaning::Board)?;
        Some(match operation {
            OnBoard::Letter => {
                let held = |it: &Registers, board: u64, cell: u64| {
                    let planes = it.boards[board as usize % MOST_BOARDS].iter().rev();
                    planes.fold(0, |letter, plane| letter << 1 | u64::from(plane & cell != 0))
                };
                (both(board, self.value_of(&given[1], &Meaning::Cell)?, held), Meaning::Letter)
            }
            OnBoard::Count => {
                let count =
                    |it: &Registers, board, letters| it.holding(board, letters).count_ones().into();
                (both(board, self.letters(&given[1])?, count), Meaning::Number(64))
            }
            OnBoard::Put | OnBoard::PutEach => {
                let cells = self
                    .value(&given[1])
                    .filter(|it| matches!(it.1, Meaning::Cell | Meaning::Cells(_)))?
                    .0;
                let (letter, made) = (self.value_of(&given[2], &Meaning::Letter)?, self.boards);
                self.boards = (made < MOST_BOARDS).then_some(made + 1)?;
                let put = move |it: &mut Registers| {
                    let (board, cells, letter) = (board.get(it), cells.get(it), letter.get(it));
                    let mut planes =
                        it.boards[board as usize % MOST_BOARDS].map(|plane| plane & !cells);
                    planes[letter.trailing_zeros() as usize % planes.len()] |= cells;
                    it.boards[made % MOST_BOARDS] = planes;
                    made as u64
                };
                (Code::new(put), Meaning::Board)
            }
            _ => return None,
        })
    }
}
