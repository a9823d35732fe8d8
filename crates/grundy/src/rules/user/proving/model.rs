//! Builds the prover's arena: a place for each sum of games that play can reach, and each player.

use hashbrown::HashMap;

use super::moves::Leaving;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::games::Registry;
use crate::games::arguments::{Argument, Arguments, Given};
use crate::games::stated::Stated;
use crate::logic::{Decider, Expr};
use crate::position::{Component, Game, Position};
use crate::proof::{Arena, Ground, MOST_NUMBERS, Move, Place, Start};
use crate::rules::symbolic::{Branch, Callee, Faults, Piece, outside};
use crate::rules::user::game::Book;
use crate::rules::user::{Author, compile};
use crate::syntax::tree::{Name, Span};
use crate::value::{Play, Player, Prospect};

const MOST_PLACES: usize = 256;

/// A larger constant is treated as unknown, since no table could be made at it.
pub(super) const LARGEST_FIXED: i128 = 4096;

/// One game of a sum.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) book: Game<Book>,
    pub(super) game: usize,
    /// What it is called, which for a built-in game is not what its rules say.
    pub(super) name: String,
    /// For each argument, its value if that belongs to the place, as a parameter that no move changes.
    pub(super) fixed: Vec<Option<u64>>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Node {
    pub(super) parts: Vec<Part>,
    /// In a partizan game, whose turn it is.
    pub(super) mover: Option<Player>,
}

/// For each move of a place, the part that it is made in and how.
type Origins = Vec<(usize, Leaving)>;

/// A game with its arguments.
pub(super) type Summand = (Part, Vec<Expr>);

/// A game that is ready for proofs.
pub(crate) struct Model {
    pub(crate) ground: Ground,
    /// One for an impartial game; Left's and then Right's for a partizan one.
    pub(crate) starts: Vec<Start>,
    pub(crate) play: Play,
    pub(super) nodes: Vec<Node>,
    pub(super) origins: Vec<Origins>,
}

#[derive(Default)]
pub(super) struct Builder {
    nodes: Vec<Node>,
    /// The built-in games that have been stated as rules, by those rules.
    stated: HashMap<String, Registry>,
}

impl PartialEq for Part {
    fn eq(&self, other: &Part) -> bool {
        (self.book.id(), self.game, &self.fixed) == (other.book.id(), other.game, &other.fixed)
    }
}

impl Part {
    pub(super) fn of(book: &Game<Book>, game: usize) -> Part {
        Part {
            book: book.clone(),
            game,
            name: book.ruleset().signatures[game].name.clone(),
            fixed: Vec::new(),
        }
    }

    /// All its arguments, with the next of `free` for each that is not fixed.
    pub(super) fn arguments<T>(
        &self,
        free: &mut impl Iterator<Item = T>,
        known: impl Fn(u64) -> T,
    ) -> Vec<T> {
        self.fixed.iter().filter_map(|fixed| fixed.map(&known).or_else(|| free.next())).collect()
    }

    pub(super) fn at(&self, arguments: &[u64]) -> Component {
        self.book.component(self.book.ruleset().state(self.game, arguments))
    }

    fn is_partizan(&self) -> bool {
        self.book.ruleset().signatures[self.game].partizan
    }

    /// Takes the constants that pass `is_fixed` into the part, and gives the other arguments.
    fn fix(&mut self, arguments: Vec<Expr>, is_fixed: impl Fn(u64) -> bool) -> Vec<Expr> {
        let fixed =
            |argument: &Expr| argument.constant()?.try_into().ok().filter(|&it| is_fixed(it));
        self.fixed = arguments.iter().map(fixed).collect();
        arguments.into_iter().filter(|argument| fixed(argument).is_none()).collect()
    }
}

pub(super) fn numbers(values: impl Iterator<Item = i128>, span: &Span) -> Arguments {
    let argument = |value| Argument { given: Given::Number(value), span: span.clone() };
    Arguments { items: values.map(argument).collect(), span: span.clone(), typed: true }
}

impl Piece {
    /// The position of another game than the rules' own, at these values of the arguments.
    pub(super) fn built(
        &self,
        values: &[i128],
        registry: &Registry,
        meter: &Meter,
    ) -> Result<Position> {
        let arguments = numbers(values.iter().copied(), &self.span);
        match &self.callee {
            Callee::Other(name, parameters) => {
                registry.build(name, parameters.clone(), arguments, meter)
            }
            _ => registry.star(&arguments.items[0]),
        }
    }
}

impl Builder {
    /// The games that a piece stands for, and when its arguments are a position of them.
    pub(super) fn summands(
        &mut self,
        piece: &Piece,
        own: Option<&Game<Book>>,
        registry: &Registry,
        meter: &Meter,
    ) -> Result<(Vec<Summand>, Expr)> {
        if let (Callee::Own(game), Some(book)) = (&piece.callee, own) {
            return Ok((vec![(Part::of(book, *game), piece.arguments.clone())], true.into()));
        }
        let count = piece.arguments.len();
        let sample = |value| piece.built(&vec![value; count], registry, meter);
        let sample = sample(1).or_else(|error| sample(0).map_err(|_| error))?;
        let (mut summands, mut legal) = (Vec::new(), Vec::new());
        let each = count / sample.components().len().max(1);
        for (index, component) in sample.components().iter().enumerate() {
            let arguments = piece.arguments[index * each..][..each].to_vec();
            let mut part = match component.downcast::<Book>() {
                Some(at) if at.signatures[at.position.game].is_on_numbers() => {
                    Part::of(&at.game, at.position.game)
                }
                _ => self
                    .stated(component, &arguments, &mut legal, meter)
                    .map_err(|e| e.at(piece.span.clone()))?,
            };
            if piece.negated {
                part.game = part.book.ruleset().signatures[part.game].negative;
            }
            summands.push((part, arguments));
        }
        Ok((summands, Expr::all(legal)))
    }

    /// A built-in game as the rules that state it.
    fn stated(
        &mut self,
        like: &Component,
        arguments: &[Expr],
        legal: &mut Vec<Expr>,
        meter: &Meter,
    ) -> Result<Part> {
        let rules =
            like.offered::<dyn Stated>().filter(|_| (1..=MOST_NUMBERS).contains(&arguments.len()));
        let rules = rules
            .ok_or_else(|| outside("is no game on a few whole numbers"))?
            .rules(arguments.len())?;
        if !self.stated.contains_key(&rules) {
            let (mut registry, author) = (Registry::default(), Author { is_library: false, meter });
            registry.set_rules(compile(&[rules[..].into()], &registry, meter, author)?.0);
            self.stated.insert(rules.clone(), registry);
        }
        let (name, ones) = (Name { text: "game".into(), span: 0..0 }, arguments.iter().map(|_| 1));
        let none = Arguments { items: Vec::new(), span: 0..0, typed: false };
        let sample = self.stated[&rules].build(&name, none, numbers(ones, &(0..0)), meter)?;
        let at = sample.components()[0].downcast::<Book>().expect("rules make positions of a book");
        if let Some(game) = at.signatures.find("legal") {
            legal.push(Expr::any(
                at.read_unknown(game, arguments, meter)?.moves.iter().map(Branch::is_taken),
            ));
        }
        Ok(Part { name: like.name().into(), ..Part::of(&at.game, at.position.game) })
    }

    fn place(&mut self, node: Node) -> Result<usize> {
        let free = node.parts.iter().flat_map(|part| &part.fixed).filter(|it| it.is_none()).count();
        if free > MOST_NUMBERS {
            return Err(outside(&format!(
                "play reaches positions of more than {MOST_NUMBERS} numbers"
            )));
        }
        if !self.nodes.contains(&node) {
            if self.nodes.len() == MOST_PLACES {
                return Err(outside(&format!(
                    "play reaches more than {MOST_PLACES} kinds of position"
                )));
            }
            self.nodes.push(node.clone());
        }
        Ok(self.nodes.iter().position(|known| *known == node).unwrap_or_default())
    }

    /// The moves of a node, how each is made, and the statements that hold where a rule would fail.
    fn expand(
        &mut self,
        node: &Node,
        play: Play,
        meter: &Meter,
    ) -> Result<(Place, Origins, Faults)> {
        let free = |part: &Part| part.fixed.iter().filter(|it| it.is_none()).count();
        let variables = Expr::variables(node.parts.iter().map(free).sum());
        let mut place = Place {
            arity: variables.len(),
            moves: Vec::new(),
            won: false.into(),
            lost: false.into(),
        };
        let (mut origins, mut faults, mut first) = (Vec::new(), Vec::new(), 0);
        for (index, part) in node.parts.iter().enumerate() {
            let (book, own) = (part.book.ruleset(), first..first + free(part));
            let arguments = part
                .arguments(&mut variables[own.clone()].iter().cloned(), |it| i128::from(it).into());
            let reading = book.read_unknown(part.game, &arguments, meter)?;
            faults.extend(reading.faults);
            for (applies, ending) in reading.endings {
                let side = if ending.for_mover(play) == Prospect::Win {
                    &mut place.won
                } else {
                    &mut place.lost
                };
                *side = Expr::any([side.clone(), applies]);
            }
            for Branch { names, guard, value: leaving } in reading.moves {
                let rule = &book.rules[part.game][leaving.rule];
                if node.mover.is_some_and(|mover| !mover.may_make(rule.owner)) {
                    continue;
                }
                let (mut parts, mut arguments) = (node.parts.clone(), Vec::new());
                parts.remove(index);
                if let Some(piece) = &leaving.piece {
                    let found = self.summands(piece, Some(&part.book), &book.registry, meter);
                    let (summands, legal) = found.map_err(|error| rule.obstacle(error))?;
                    let refusal = |what| rule.obstacle(outside(what).at(piece.span.clone()));
                    faults.push((guard.and(&!legal), refusal("may be no position")));
                    if summands.len() > 1 {
                        return Err(refusal("leaves a sum"));
                    }
                    for (mut left, given) in summands {
                        arguments = left.fix(given, |value| part.fixed.contains(&Some(value)));
                        left.name = if left.book.id() == part.book.id() && left.game == part.game {
                            part.name.clone()
                        } else {
                            left.name
                        };
                        parts.insert(index, left);
                    }
                }
                let to = self.place(Node { parts, mover: node.mover.map(Player::opponent) })?;
                let arguments =
                    [&variables[..own.start], &arguments, &variables[own.end..]].concat();
                place.moves.push(Move { choices: names, guard, to, arguments });
                origins.push((index, leaving));
            }
            first = own.end;
        }
        Ok((place, origins, faults))
    }

    /// The model of a sum, whose arguments are in the variables that `condition` is about.
    pub(super) fn model(
        mut self,
        summands: Vec<Summand>,
        condition: &Expr,
        play: Play,
        meter: &Meter,
    ) -> Result<Model> {
        let (mut parts, mut arguments) = (Vec::new(), Vec::new());
        for (mut part, given) in summands {
            arguments.extend(part.fix(given, |value| i128::from(value) <= LARGEST_FIXED));
            parts.push(part);
        }
        let movers = match parts.iter().any(Part::is_partizan) {
            true => vec![Some(Player::Left), Some(Player::Right)],
            false => vec![None],
        };
        let mut starts = Vec::new();
        for mover in movers {
            let place = self.place(Node { parts: parts.clone(), mover })?;
            starts.push(Start {
                place,
                condition: condition.clone(),
                arguments: arguments.clone(),
            });
        }
        let (mut places, mut origins, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(node) = self.nodes.get(places.len()).cloned() {
            let (place, how, failing) = self.expand(&node, play, meter)?;
            places.push(place);
            origins.push(how);
            faults.push(failing);
        }
        let arena = Arena { places, is_misere: play == Play::Misere, heaps: 0 };
        let terms =
            arguments.iter().chain([condition]).chain(faults.iter().flatten().map(|it| &it.0));
        let needs = terms.fold(arena.needs(), |needs, term| needs.and(term.needs));
        if !needs.allow(needs.plainest()) {
            return Err(outside("the rules mix binary digits with `phi`, or are too large"));
        }
        let decider = &mut Decider::new(needs.plainest(), meter);
        let ground = Ground::new(arena, &starts, decider)?;
        for (place, faults) in faults.into_iter().enumerate() {
            refuse_faults(faults, &ground.inside(place), decider)?;
        }
        Ok(Model { ground, starts, play, nodes: self.nodes, origins })
    }
}

pub(super) fn refuse_faults(faults: Faults, given: &Expr, decider: &mut Decider) -> Result<()> {
    for (when, error) in faults.into_iter().filter(|fault| fault.0.constant() != Some(0)) {
        if !when.needs.allow(decider.numeration) || decider.is_possible(&given.and(&when))? {
            return Err(error);
        }
    }
    Ok(())
}

impl Model {
    pub(crate) fn is_partizan(&self) -> bool {
        self.starts.len() > 1
    }

    pub(crate) fn has_endings(&self) -> bool {
        self.nodes[0].parts.iter().any(|part| part.book.ruleset().signatures[part.game].ends)
    }

    /// Whose turn it is at a place, if that matters.
    pub(crate) fn mover(&self, place: usize) -> Option<Player> {
        self.nodes[place].mover
    }

    /// A position of a place, with these texts for its numbers.
    pub(crate) fn spell(&self, place: usize, numbers: &[String]) -> String {
        let (mut free, parts) = (numbers.iter().cloned(), &self.nodes[place].parts);
        let is_listed = |one: &Part, other: &Part| {
            one.name == other.name
                && one.fixed.len() == 1
                && one.book.ruleset().signatures[one.game].is_heap()
        };
        let spell = |alike: &[Part]| {
            let arguments =
                alike.iter().flat_map(|part| part.arguments(&mut free, |it| it.to_string()));
            format!("{}({})", alike[0].name, arguments.collect::<Vec<_>>().join(", "))
        };
        let sum = parts.chunk_by(is_listed).map(spell).collect::<Vec<_>>().join(" + ");
        if sum.is_empty() { "0".into() } else { sum }
    }
}
