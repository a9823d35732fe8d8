//! Values typed as positions: `-3/4`, `^*`, `{2|-1/2}`, `+-1`, `Tiny(2)`, `^[3]`.
//!
//! Braces keep the form that was typed, because equal values can differ under misère play. A
//! number, with any ups and star beside it, is its canonical form.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::deep::Deep;
use super::nim::star;
use crate::engine::partizan::{Algebra, Form, Goal};
use crate::error::{Error, Result};
use crate::position::{Game, Position};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::{Effort, Ruleset, Spelling};
use crate::text::Commas;
use crate::value::Player::{self, Left, Right};
use crate::value::canonical::Node;
use crate::value::simple::{Simple, UpStar};
use crate::value::{CanonicalForm, Dyadic, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Literal {
    Simple(Simple),
    /// `^[order]` if `cumulative`, and otherwise `^<order>`. Those that favour Right point down.
    Uptimal {
        favours: Player,
        cumulative: bool,
        order: u64,
    },
    /// `Tiny(G)`, or `Miny(G)` if it favours Right.
    Tiny(Player, Position),
    Braces(Arc<[Vec<Position>; 2]>),
    /// Left's options; Right has their negatives.
    Switch(Arc<[Position]>),
    /// The subposition at this index of a computed value.
    Computed(CanonicalForm, usize),
    Deep(Deep),
}

struct Values;

/// It has no state, and being one game makes equal literals equal positions.
static VALUES: LazyLock<Game<Values>> = LazyLock::new(|| Game::new(Values));

impl Literal {
    pub(crate) fn into_position(self) -> Position {
        match self {
            Literal::Simple(Simple { number, rest }) if number.is_zero() && rest.ups == 0 => {
                if rest.nimber == 0 { Position::default() } else { star(rest.nimber) }
            }
            Literal::Uptimal { favours, order: order @ ..=1, .. } => {
                let ups = order as i64 * if favours == Left { 1 } else { -1 };
                let rest = UpStar { ups, nimber: 0 };
                Literal::Simple(Simple { number: Dyadic::ZERO, rest }).into_position()
            }
            Literal::Computed(form, index) => match &form.nodes()[index] {
                Node::Simple(simple) => Literal::Simple(simple.clone()).into_position(),
                Node::Options(_) => VALUES.at(Literal::Computed(form, index)),
            },
            Literal::Deep(deep) => deep.leaf().unwrap_or_else(|| VALUES.at(Literal::Deep(deep))),
            literal => VALUES.at(literal),
        }
    }

    fn options<'a>(&'a self, player: Player) -> Box<dyn Iterator<Item = Position> + 'a> {
        let one = |option| Box::new(std::iter::once(option));
        match self {
            Literal::Simple(simple) => {
                Box::new(simple.options(player).map(|next| Literal::Simple(next).into_position()))
            }
            &Literal::Uptimal { favours, cumulative, order } => {
                let less = Literal::Uptimal { favours, cumulative: true, order: order - 1 };
                one(match (cumulative, player == favours) {
                    (true, true) => less.into_position(),
                    (true, false) => star(1),
                    (false, true) => Position::default(),
                    (false, false) => -less.into_position() + star(1),
                })
            }
            Literal::Tiny(favours, _) if player == *favours => one(Position::default()),
            Literal::Tiny(favours, size) => {
                let sides = [vec![Position::default()], vec![-size.clone()]];
                let threat = Literal::Braces(sides.into()).into_position();
                one(if *favours == Left { threat } else { -threat })
            }
            Literal::Braces(sides) => Box::new(sides[player as usize].iter().cloned()),
            Literal::Deep(deep) => Box::new(deep.options(player)),
            Literal::Switch(options) if player == Left => Box::new(options.iter().cloned()),
            Literal::Switch(options) => Box::new(options.iter().map(|option| -option.clone())),
            Literal::Computed(form, index) => match &form.nodes()[*index] {
                Node::Simple(_) => Box::new(std::iter::empty()),
                Node::Options(sides) => Box::new(
                    sides[player as usize]
                        .iter()
                        .map(|&option| Literal::Computed(form.clone(), option).into_position()),
                ),
            },
        }
    }
}

impl Value {
    /// The canonical form as a position, to be added to others or played. An infinite nimber has
    /// none.
    pub fn to_position(&self) -> Result<Position> {
        match self {
            Value::Nimber(nimber) => Ok(star(*nimber)),
            Value::Partizan(form) => {
                Ok(Literal::Computed(form.clone(), form.nodes().len() - 1).into_position())
            }
            Value::Infinite(_) => Err(Error::unsupported(format!(
                "{self} belongs to a game that can go on for ever, and equals no short game"
            ))),
        }
    }
}

impl Ruleset for Values {
    type Position = Literal;

    fn name(&self) -> &str {
        "a value"
    }

    fn moves(&self, literal: &Literal, visit: &mut impl Visitor<Literal>) -> Visit {
        // In turns, so that a huge star does not hide all of Right's moves behind Left's.
        let mut sides = [Left, Right].map(|player| (player, literal.options(player)));
        let mut going = true;
        while std::mem::take(&mut going) {
            for (player, options) in &mut sides {
                if let Some(option) = options.next() {
                    going = true;
                    visit(Move::to_sum(&[]).and(&option).by(*player))?;
                }
            }
        }
        Ok(())
    }

    fn write(&self, literal: &Literal, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match literal {
            Literal::Simple(simple) => write!(f, "{simple}"),
            Literal::Uptimal { favours, cumulative, order } => {
                let (open, close) = if *cumulative { ("[", "]") } else { ("<", ">") };
                write!(f, "{}{open}{order}{close}", if *favours == Left { "^" } else { "v" })
            }
            Literal::Tiny(Left, size) => write!(f, "Tiny({size})"),
            Literal::Tiny(Right, size) => write!(f, "Miny({size})"),
            Literal::Braces(sides) => write!(f, "{{{}|{}}}", Commas(&sides[0]), Commas(&sides[1])),
            Literal::Switch(options) => match &options[..] {
                [only] if only.components().len() <= 1 => write!(f, "+-{only}"),
                options => write!(f, "+-{{{}}}", Commas(options)),
            },
            Literal::Deep(deep) => write!(f, "{deep}"),
            Literal::Computed(form, index) => form.write(*index, f),
        }
    }

    fn spelling(&self, _: &Literal) -> Spelling<'_> {
        Spelling::Bare
    }

    fn effort(&self, literal: &Literal) -> Option<Effort> {
        match literal {
            Literal::Simple(Simple { number, rest }) => {
                let (steps, stars) = (number.to_f64().abs(), rest.nimber as f64);
                Some(Effort::new(1.0 + steps + rest.ups.abs() as f64 + stars, 1.0 + stars))
            }
            Literal::Uptimal { order, .. } => Some(Effort::new(*order as f64, 2.0)),
            _ => None,
        }
    }

    fn is_partizan(&self, _: &Literal) -> bool {
        true
    }

    fn negative(&self, literal: &Literal) -> Option<Literal> {
        let negated = |side: &[Position]| side.iter().map(|option| -option.clone()).collect();
        Some(match literal {
            Literal::Simple(simple) => Literal::Simple(simple.negated()),
            &Literal::Uptimal { favours, cumulative, order } => {
                Literal::Uptimal { favours: favours.opponent(), cumulative, order }
            }
            Literal::Tiny(favours, size) => Literal::Tiny(favours.opponent(), size.clone()),
            Literal::Braces(sides) => {
                Literal::Braces([negated(&sides[1]), negated(&sides[0])].into())
            }
            Literal::Switch(_) => literal.clone(),
            Literal::Deep(deep) => Literal::Deep(deep.negative()),
            Literal::Computed(..) => return None,
        })
    }

    #[allow(private_interfaces)]
    fn partizan_value(
        &self,
        literal: &Literal,
        algebra: &mut Algebra,
        _: &mut Context,
    ) -> Result<Option<Form>> {
        let Literal::Simple(simple) = literal else { return Ok(None) };
        algebra.simple(simple.clone()).map(Some)
    }

    #[allow(private_interfaces)]
    fn partizan_winning_moves(
        &self,
        literal: &Literal,
        goal: &Goal,
        algebra: &mut Algebra,
        _: &mut Context,
        visit: &mut impl Visitor<Literal>,
    ) -> Shortcut {
        let Literal::Simple(Simple { number, rest: UpStar { ups: 0, nimber: star @ 1.. } }) =
            literal
        else {
            return Ok(false);
        };
        for nimber in goal.stars_beside(algebra.number(number.clone())?, algebra)?.below(*star) {
            let option = Simple { number: number.clone(), rest: UpStar::star(nimber) };
            visit(Move::to_sum(&[]).and(&Literal::Simple(option).into_position()).by(goal.player))?;
        }
        Ok(true)
    }
}
