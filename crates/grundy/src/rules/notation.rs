//! Compiles the notation for positions.

use std::sync::Mutex;

use super::arithmetic::FUNCTIONS;
use super::code::{Brackets, Input, InputKind, Item, LastBuilt, List, Reads, Term, TermKind};
use super::compile::{Compiler, Variable};
use super::machine::Machine;
use super::outsider::{Outsider, as_heaps};
use crate::error::{Error, ErrorKind, Result};
use crate::games::arguments::{Argument, Arguments, Given};
use crate::syntax::position_hint;
use crate::syntax::tree::{self, Expr, ExprKind, Form, FormKind, Literal, Name, Span};
use crate::text::{did_you_mean, shorten};

impl Compiler<'_> {
    /// The summands of a position.
    pub(super) fn terms(&mut self, form: &Form) -> Result<Vec<Term>> {
        self.signed_terms(form, false)
    }

    /// The summands of a position, or of its negative.
    pub(super) fn signed_terms(&mut self, form: &Form, negated: bool) -> Result<Vec<Term>> {
        let mut terms = Vec::new();
        self.add_terms(form, negated, &mut terms)?;
        Ok(terms)
    }

    fn add_terms(&mut self, form: &Form, negated: bool, terms: &mut Vec<Term>) -> Result<()> {
        let span = &form.span;
        let unmarked_rule = self.rule.filter(|_| !self.marked && !self.in_value);
        let kind = match &form.kind {
            FormKind::Sum(forms) => {
                return forms.iter().try_for_each(|form| self.add_terms(form, negated, terms));
            }
            FormKind::Negated(inner) => return self.add_terms(inner, !negated, terms),
            FormKind::Literal(_) if form.is_zero() => return Ok(()),
            FormKind::Literal(literal) => match unmarked_rule.zip(form.number()) {
                Some(((_, game), _)) => return Err(number_for_position(game, span)),
                None => TermKind::Literal(self.literal(literal)?.into()),
            },
            FormKind::Star(size) => {
                let size = self.input(size)?;
                if self.outsiders.is_some()
                    && size.number().is_some()
                    && let Some(like) = as_heaps(&crate::games::star(0))
                {
                    self.add_outsider(Outsider::Heaps(like), vec![size], span, terms);
                    return Ok(());
                }
                TermKind::Star(size.into())
            }
            FormKind::SumFor(item, clauses) => {
                let (item, loops) =
                    self.within(clauses, |this| this.signed_terms(item, negated))?;
                TermKind::SumFor(item, loops)
            }
            FormKind::Call { name, parameters: None, arguments: None }
                if unmarked_rule.is_none() && self.find(&name.text).is_some() =>
            {
                let variable =
                    Expr { kind: ExprKind::Variable(name.text.clone()), span: span.clone() };
                TermKind::Literal(self.literal(&Literal::integer(variable))?.into())
            }
            FormKind::Call { name, parameters, arguments } => {
                if let Some(game) = self.rule.and_then(|(games, _)| games.find(&name.text)) {
                    return self.add_own(game, form, negated, terms);
                }
                if arguments.is_none()
                    && parameters.as_ref().is_some_and(|code| code.span == name.span)
                {
                    let hint = "write a number as a fraction, such as `1/2`, and a heap of an octal game as `0.77(20)`";
                    return Err(Error::input("this is neither a value nor a position")
                        .at(span.clone())
                        .with_hint(hint));
                }
                self.registry.require(name).map_err(|error| self.unknown_game(name, error))?;
                let lists = [self.brackets(parameters, span)?, self.brackets(arguments, span)?];
                let read = |variable: &&Variable| lists[0].reads.meets(Reads::slot(variable.slot));
                let slots = self.scope.iter().filter(read).map(|v| (!v.is_list).then_some(v.slot));
                let last = LastBuilt { variables: slots.collect(), heap: Mutex::default() };
                let is_fixed = last.variables.as_ref().is_some_and(Vec::is_empty);
                if self.rule.is_some()
                    && is_fixed
                    && let Some(outsider) = self.rehearse(name, &lists, span)?
                    && self.outsiders.is_some()
                {
                    let [_, arguments] = lists;
                    self.add_outsider(outsider, arguments.inputs, span, terms);
                    return Ok(());
                }
                TermKind::Call(name.clone(), lists.into(), last.into())
            }
        };
        terms.push(Term { kind, negated, span: span.clone() });
        Ok(())
    }

    fn unknown_game(&self, name: &Name, error: Error) -> Error {
        let Some((games, game)) = self.rule else { return error };
        if self.find(&name.text).is_some() || FUNCTIONS.contains(&name.text.as_str()) {
            return number_for_position(game, &name.span);
        }
        match did_you_mean(&name.text, games.names()) {
            Some(hint) => error.with_hint(hint),
            None => error,
        }
    }

    /// A position of a game that the rules define.
    fn add_own(
        &mut self,
        game: usize,
        form: &Form,
        negated: bool,
        terms: &mut Vec<Term>,
    ) -> Result<()> {
        let (Some((games, _)), FormKind::Call { parameters, arguments, .. }) =
            (self.rule, &form.kind)
        else {
            return Ok(());
        };
        let (signature, span) = (&games[game], form.span.clone());
        if self.in_value {
            let error =
                Error::unsupported("in a rule, a game of your own cannot stand inside a value");
            return Err(error.at(span).with_hint("write the options as `left` and `right` rules"));
        }
        let game = if negated { signature.negative } else { game };
        let (None, Some(arguments)) = (parameters, arguments) else {
            let message = format!("`{}` takes a position in round brackets", signature.name);
            return Err(Error::input(message).at(span).with_hint(position_hint(&signature.name)));
        };
        let items = self.each(&arguments.items, |compiler, expr| match expr.kind {
            ExprKind::List(_) => compiler.list(expr).map(Item::Spread),
            _ => compiler.item(expr),
        })?;
        let counted = items.iter().all(|item| item.one().is_some());
        let mut add = |kind| terms.push(Term { kind, negated: false, span: span.clone() });
        match (signature.is_heap(), counted) {
            (true, true) => items.into_iter().for_each(|item| add(TermKind::Own(game, vec![item]))),
            (true, false) => add(TermKind::OwnHeaps(game, List::Items(items))),
            (false, _) => {
                if counted {
                    signature.admit(items.len()).map_err(|e| e.at(arguments.span.clone()))?;
                }
                add(TermKind::Own(game, items));
            }
        }
        Ok(())
    }

    /// Builds a game with 1 for each argument, so that a wrong count of them is found before play.
    /// `None` unless the arguments are all numbers.
    fn rehearse(
        &self,
        name: &Name,
        [parameters, arguments]: &[Brackets; 2],
        span: &Span,
    ) -> Result<Option<Outsider>> {
        // Parameters that loop may take long or fail, and the rule may never be reached.
        let plain = parameters.reads.is_nothing();
        if !arguments.inputs.iter().all(|input| input.number().is_some())
            || !plain && self.outsiders.is_none()
        {
            return Ok(None);
        }
        let one = |input: &Input| Argument { given: Given::Number(1), span: input.span.clone() };
        let items = arguments.inputs.iter().map(one).collect();
        let ones = Arguments { items, span: arguments.span.clone(), typed: arguments.typed };
        let given = || Machine::new(self.registry, self.meter, self.slots).brackets(parameters);
        let given =
            if plain { Some(given()?) } else { self.meter.attempt(1 << 20, given).ok().flatten() };
        let Some(given) = given else { return Ok(None) };
        let about_a_value =
            |at: Span| arguments.inputs.iter().any(|input| input.span.contains(&at.start));
        let heaps = match self.registry.build(name, given.clone(), ones.clone(), self.meter) {
            Err(error)
                if plain
                    && error.kind() == ErrorKind::Input
                    && error.span().is_some_and(|at| !about_a_value(at)) =>
            {
                return Err(error);
            }
            built => built.ok().as_ref().and_then(as_heaps),
        };
        let call = || Outsider::Call(name.clone(), [given, ones].into(), span.clone());
        Ok(Some(heaps.map_or_else(call, Outsider::Heaps)))
    }

    fn add_outsider(
        &mut self,
        outsider: Outsider,
        inputs: Vec<Input>,
        span: &Span,
        terms: &mut Vec<Term>,
    ) {
        let (Some((games, _)), Some(outsiders)) = (self.rule, &mut self.outsiders) else { return };
        let game = games.count() + outsiders.len();
        let items = inputs.into_iter().filter_map(|input| match input.kind {
            InputKind::Number(number) => Some(Item::One(number)),
            _ => None,
        });
        let term =
            |items| Term { kind: TermKind::Own(game, items), negated: false, span: span.clone() };
        match outsider {
            Outsider::Heaps(_) => terms.extend(items.map(|item| term(vec![item]))),
            Outsider::Call(..) => terms.push(term(items.collect())),
        }
        outsiders.push(outsider);
    }

    pub(super) fn brackets(&mut self, list: &Option<tree::List>, call: &Span) -> Result<Brackets> {
        let (items, span) = list.as_ref().map_or((&[][..], call), |list| (&list.items, &list.span));
        let (inputs, reads) = self.tracking(|compiler| compiler.each(items, Self::input))?;
        Ok(Brackets { inputs, reads, span: span.clone(), typed: list.is_some() })
    }

    fn input(&mut self, expr: &Expr) -> Result<Input> {
        let mut pair = |[a, b]: &[Expr; 2]| Ok::<_, Error>([self.number(a)?, self.number(b)?]);
        let kind = match &expr.kind {
            ExprKind::Text(text) => InputKind::Text(text.clone()),
            ExprKind::Code(code) => InputKind::Code(code.clone()),
            ExprKind::By(sides) => InputKind::Size(pair(sides)?.into()),
            ExprKind::Range(ends) => InputKind::Range(pair(ends)?.into()),
            ExprKind::Spread(list) => InputKind::Spread(self.list(list)?.into()),
            ExprKind::List(_) => InputKind::Spread(self.list(expr)?.into()),
            ExprKind::Call(name, inner) if !FUNCTIONS.contains(&name.text.as_str()) => {
                InputKind::Named(name.text.clone(), self.each(inner, Self::input)?)
            }
            _ => InputKind::Number(self.number(expr)?),
        };
        Ok(Input { kind, span: expr.span.clone() })
    }
}

fn number_for_position(game: &str, span: &Span) -> Error {
    Error::input("a move must leave a position, and this is a number")
        .at(span.clone())
        .with_hint(position_hint(&shorten(game, 60)))
}
