//! The moves and endings of a position whose numbers are unknown.

use std::rc::Rc;

use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::logic::Expr;
use crate::rules::code::{Loop, Slot};
use crate::rules::symbolic::{
    Branch, Branches, Callee, Faults, Piece, Symbolic, Value, blamed, decidable, only, outside,
};
use crate::rules::user::Rule;
use crate::rules::user::game::Book;
use crate::rules::user::pattern::Step;
use crate::text::shorten;
use crate::value::Ending;

/// The most ways in which one pattern may match.
const MOST_MATCHES: usize = 1000;

/// What one branch of a rule leaves.
#[derive(Clone)]
pub(super) struct Leaving {
    /// The place of the rule among its game's.
    pub(super) rule: usize,
    /// The numbers that its `for` clauses chose.
    pub(super) chosen: Vec<(Slot, Expr)>,
    pub(super) piece: Option<Piece>,
}

pub(super) struct Reading {
    pub(super) moves: Vec<Branch<Leaving>>,
    /// When each ending applies, and no earlier one does.
    pub(super) endings: Vec<(Expr, Ending)>,
    pub(super) faults: Faults,
}

impl Rule {
    /// Says which piece of this rule is outside the decidable part.
    pub(super) fn obstacle(&self, error: Error) -> Error {
        let place = match error.span().filter(|span| *span != self.span) {
            Some(_) => format!(" in the rule `{}`", shorten(&self.text(), 100)),
            None => String::new(),
        };
        blamed(error, &self.source.text, self.span.clone(), &place)
    }
}

impl Book {
    pub(super) fn read_unknown(
        &self,
        game: usize,
        numbers: &[Expr],
        meter: &Meter,
    ) -> Result<Reading> {
        let (mut symbolic, mut faults) =
            (Symbolic::new(self.slots, &self.registry, meter), Vec::new());
        let (mut going, mut endings, mut moves) = (Expr::from(true), Vec::new(), Vec::new());
        let is_unordered = self.signatures[game].unordered;
        let mut run =
            |rule: &Rule,
             going: &Expr,
             body: &mut dyn FnMut(&mut Symbolic) -> Branches<Leaving>| {
                let mut matcher =
                    Matcher { is_unordered, count: 0, body: &mut |it| it.loops(&rule.loops, body) };
                let branches =
                    symbolic.given(going, |it| matcher.run(&rule.pattern.steps, numbers, it));
                faults.extend(
                    symbolic.faults.drain(..).map(|(when, error)| (when, rule.obstacle(error))),
                );
                let whole = |branch: Branch<Leaving>| {
                    Ok(Branch { guard: decidable(branch.guard)?, ..branch })
                };
                branches
                    .and_then(|all| all.into_iter().map(whole).collect::<Branches<_>>())
                    .map_err(|error| rule.obstacle(error))
            };
        for (rule, ending) in &self.endings[game] {
            if *ending == Ending::Drawn {
                return Err(rule.obstacle(outside("ends play in a draw")));
            }
            let applies = run(rule, &going, &mut |_| {
                only(Leaving { rule: 0, chosen: Vec::new(), piece: None })
            })?;
            let applies = Expr::any(applies.iter().map(Branch::is_taken));
            going = going.and(&!applies.clone());
            endings.push((applies, *ending));
        }
        for (index, rule) in self.rules[game].iter().enumerate() {
            moves.extend(run(rule, &going, &mut |symbolic| self.leaving(index, rule, symbolic))?);
        }
        Ok(Reading { moves, endings, faults })
    }

    fn leaving(&self, index: usize, rule: &Rule, symbolic: &mut Symbolic) -> Branches<Leaving> {
        let mut pieces = symbolic.pieces(&rule.leaves)?;
        if let [first, .., last] = &pieces[..] {
            return Err(outside("leaves a sum").at(first.span.start..last.span.end));
        }
        let piece = pieces.pop();
        let arguments = piece.iter().flat_map(|piece| &piece.arguments);
        let is_move = Expr::all(arguments.map(|argument| Expr::from(0).at_most(argument)));
        let chosen = rule.loops.iter().filter_map(|clause| match clause {
            Loop::For(slot, _) => Some((*slot, symbolic.slots[*slot].number().ok()?)),
            _ => None,
        });
        let chosen = chosen.collect();
        symbolic.given(&is_move, |symbolic| match &piece {
            Some(Piece { callee: Callee::Own(game), arguments, span, .. })
                if self.signatures[*game].admit(arguments.len()).is_err() =>
            {
                symbolic.fault(
                    true.into(),
                    "has a number of arguments that no pattern takes",
                    span,
                );
                Ok(Vec::new())
            }
            _ => only(Leaving { rule: index, chosen, piece: piece.clone() }),
        })
    }
}

struct Matcher<'m> {
    is_unordered: bool,
    count: usize,
    body: &'m mut dyn FnMut(&mut Symbolic) -> Branches<Leaving>,
}

impl Matcher<'_> {
    /// The branches for each way in which `steps` can match `numbers`.
    fn run(
        &mut self,
        steps: &[Step],
        numbers: &[Expr],
        symbolic: &mut Symbolic,
    ) -> Branches<Leaving> {
        let Some((&step, rest)) = steps.split_first() else {
            self.count += 1;
            return match numbers {
                _ if self.count > MOST_MATCHES => Err(outside("matches in too many ways")),
                [] => (self.body)(symbolic),
                _ => Ok(Vec::new()),
            };
        };
        let lengths = match (step.is_run(), rest.iter().any(Step::is_run)) {
            _ if rest.iter().filter(|it| !it.is_run()).count() > numbers.len() => {
                return Ok(Vec::new());
            }
            (false, _) => 1..=numbers.len().min(1),
            (true, true) => 0..=numbers.len(),
            (true, false) => numbers.len() - rest.len()..=numbers.len() - rest.len(),
        };
        let (mut branches, is_unordered) = (Vec::new(), self.is_unordered);
        for (taken, others) in lengths.flat_map(|length| choices(numbers, length, is_unordered)) {
            // An unordered game keeps its arguments sorted, and so a run has them that way.
            let pairs = taken.windows(2).filter(|_| self.is_unordered);
            let is_sorted = Expr::all(pairs.map(|pair| pair[0].at_most(&pair[1])));
            let items: Rc<[Value]> = taken.into_iter().map(Value::Number).collect();
            let value = if step.is_run() { Value::Items(items) } else { items[0].clone() };
            let fits = match step {
                Step::Number(number) => value.number()?.equals(&i128::from(number).into()),
                Step::Same(slot) | Step::SameRun(slot) => value.equals(&symbolic.slots[slot])?,
                Step::Bind(slot) | Step::BindRun(slot) => {
                    symbolic.slots[slot] = value;
                    true.into()
                }
            };
            branches
                .extend(symbolic.given(&fits.and(&is_sorted), |it| self.run(rest, &others, it))?);
        }
        Ok(branches)
    }
}

/// The first `length` numbers, or any so many in any order, each time with the others.
pub(super) fn choices(
    numbers: &[Expr],
    length: usize,
    is_unordered: bool,
) -> Vec<(Vec<Expr>, Vec<Expr>)> {
    (0..length).fold(vec![(Vec::new(), numbers.to_vec())], |all, _| {
        let longer = |(taken, others): &(Vec<Expr>, Vec<Expr>)| {
            let take = |place| {
                let (mut taken, mut others) = (taken.clone(), others.clone());
                taken.push(others.remove(place));
                (taken, others)
            };
            (0..if is_unordered { others.len() } else { 1 }).map(take).collect::<Vec<_>>()
        };
        // More than this are refused, if any is reached.
        all.iter().flat_map(longer).take(MOST_MATCHES + 1).collect()
    })
}
