//! Loops. The code for one runs its body until that is not 0, and says whether it was.

use super::{Code, Lowering, MOST_VALUES, Meaning, Registers};
use crate::engine::search::bits::Bits;
use crate::rules::code::{List, Loop, Stream};

/// How much of a list of cells its set tells, or how much of it is needed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Order {
    /// Only which cells it has.
    Members,
    /// It has each once.
    Count,
    /// And they come in reading order.
    Kept,
}

pub(super) type Body<'a> = dyn FnMut(&mut Lowering, (Code, Meaning)) -> Option<Code> + 'a;

impl Lowering {
    /// Code that runs `body` for each binding of the loops' variables.
    pub(super) fn nest(
        &mut self,
        loops: &[Loop],
        order: Order,
        body: &mut dyn FnMut(&mut Self) -> Option<Code>,
    ) -> Option<Code> {
        let Some((first, rest)) = loops.split_first() else { return body(self) };
        let inner = &mut |this: &mut Self| this.nest(rest, order, body);
        match first {
            Loop::If(test) => {
                let (test, inner) = (self.number(test)?.0, inner(self)?);
                Some(Code::new(move |it| if test.get(it) != 0 { inner.get(it) } else { 0 }))
            }
            Loop::Let(slot, value) => {
                self.value(value).and_then(|it| self.binding(*slot, it, inner))
            }
            Loop::For(slot, list) => {
                self.each(list, order, &mut |this, it| this.binding(*slot, it, inner))
            }
        }
    }

    /// Code that runs `body` for each item of `list`.
    pub(super) fn each(&mut self, list: &List, order: Order, body: &mut Body) -> Option<Code> {
        self.count_node()?;
        match list {
            List::Comprehension(item, loops) => {
                self.nest(loops, order, &mut |this| this.value(item).and_then(|it| body(this, it)))
            }
            List::Letters(word) => match self.value(word)? {
                letter @ (_, Meaning::Letter) => body(self, letter),
                (_, Meaning::Word(letters)) => {
                    let letters = letters
                        .into_iter()
                        .map(|letter| Some((self.constant(letter)?, Meaning::Letter)));
                    letters.collect::<Option<_>>().and_then(|letters| self.in_turn(letters, body))
                }
                _ => None,
            },
            List::Items(_) => {
                let items = list.numbers()?.map(|item| self.value(item)).collect::<Option<_>>()?;
                self.in_turn(items, body)
            }
            List::Stream(Stream::Groups, given, _) => {
                let (board, letters) =
                    (self.value_of(&given[0], &Meaning::Board)?, self.letters(&given[1])?);
                let (place, body) = self.repeated(32, Meaning::Cells(Order::Count), body)?;
                Some(Code::new(move |it| {
                    let (board, letters) = (board.get(it), letters.get(it));
                    let mut rest = it.holding(board, letters);
                    while rest != 0 {
                        let group = it.first_group(rest);
                        (it.values[place % MOST_VALUES], rest) = (group, rest ^ group);
                        it.work += 4;
                        if body.get(it) != 0 {
                            return 1;
                        }
                    }
                    0
                }))
            }
            _ => {
                let (cells, _) = self.set(list).filter(|set| set.1 >= order)?;
                let most = if matches!(list, List::Stream(Stream::Beside, ..)) { 4 } else { 64 };
                let (place, body) = self.repeated(most, Meaning::Cell, body)?;
                Some(Code::new(move |it| {
                    let mut rest = cells.get(it);
                    while rest != 0 {
                        (it.values[place % MOST_VALUES], rest) = (rest.lowest(), rest & (rest - 1));
                        it.work += 1;
                        if body.get(it) != 0 {
                            return 1;
                        }
                    }
                    0
                }))
            }
        }
    }

    /// A register for the variable of a loop of at most `most` turns, and the code of its body.
    fn repeated(&mut self, most: u64, meaning: Meaning, body: &mut Body) -> Option<(usize, Code)> {
        let (place, outer) = (self.register(0)?, self.repeats);
        self.repeats = outer.saturating_mul(most);
        self.count_node()?;
        let body = body(self, (Code::At(place), meaning))?;
        self.repeats = outer;
        Some((place, body))
    }

    fn in_turn(&mut self, items: Vec<(Code, Meaning)>, body: &mut Body) -> Option<Code> {
        let meaning =
            items.iter().try_fold(items.first()?.1.clone(), |all, item| all.joined(&item.1))?;
        let (place, body) = self.repeated(items.len() as u64, meaning, body)?;
        let turn = move |item: &Code, it: &mut Registers| {
            it.values[place % MOST_VALUES] = item.get(it);
            body.get(it) != 0
        };
        Some(Code::new(move |it| items.iter().any(|item| turn(&item.0, it)).into()))
    }

    /// The set of a list of cells, and how much of the list that tells.
    pub(super) fn set(&mut self, list: &List) -> Option<(Code, Order)> {
        match list {
            List::Stream(Stream::Cells, given, _) => self
                .value_of(&given[0], &Meaning::Board)
                .map(|_| (Code::new(|it| it.all), Order::Kept)),
            List::Stream(Stream::Beside, given, _) => {
                let cell = self
                    .value_of(&given[0], &Meaning::Board)
                    .and(self.value_of(&given[1], &Meaning::Cell))?;
                let beside = move |it: &mut Registers| {
                    let cell = cell.get(it);
                    it.beside(cell)
                };
                Some((Code::new(beside), Order::Kept))
            }
            List::Stored(code) => match self.value(code)? {
                (cells, Meaning::Cells(order)) => Some((cells, order)),
                _ => None,
            },
            List::Comprehension(..) | List::Items(_) => {
                let cell = |(cell, meaning)| (meaning == Meaning::Cell).then_some(cell);
                Some((
                    self.gathered(list, Order::Members, cell, |set, cell| set | cell)?,
                    Order::Members,
                ))
            }
            _ => None,
        }
    }

    /// Code that folds the items of `list` with `add`, starting from 0.
    pub(super) fn gathered(
        &mut self,
        list: &List,
        order: Order,
        mut item: impl FnMut((Code, Meaning)) -> Option<Code>,
        add: impl Fn(u64, u64) -> u64 + Copy + Send + Sync + 'static,
    ) -> Option<Code> {
        let place = self.register(0)? % MOST_VALUES;
        let each = self.each(list, order, &mut |_, value| {
            let item = item(value)?;
            Some(Code::new(move |it| {
                let item = item.get(it);
                it.values[place] = add(it.values[place], item);
                0
            }))
        })?;
        Some(Code::new(move |it| {
            it.values[place] = 0;
            each.get(it);
            it.values[place]
        }))
    }
}

impl Registers<'_> {
    /// The cells that are connected with the first of `cells`.
    #[inline(always)]
    fn first_group(&self, cells: u64) -> u64 {
        let mut group = cells.lowest();
        loop {
            match group | self.beside(group) & cells {
                grown if grown == group => return group,
                grown => group = grown,
            }
        }
    }
}
