//! Games that users write as rules.

mod cells;
mod compiled;
mod game;
mod handover;
mod index;
mod pattern;
mod runs;
mod search;
mod seen;
mod sieve;
mod signatures;
mod survey;
mod sweep;

use std::sync::Arc;

use super::code::{Loop, Term, TermKind};
use super::compile::Compiler;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::games::Registry;
use crate::games::registry::{Build, Call, GameInfo};
use crate::position::{Game, Position};
use crate::syntax::tree::{Span, Statement};
use crate::syntax::{Source, parse_rules};
use crate::text::shorten;
use crate::value::Player;
use game::Book;
use pattern::Pattern;
pub(super) use signatures::Signatures;

/// Rules as text, for [`Solver::add_rules`](crate::Solver::add_rules). A string converts into this.
#[derive(Clone, Debug)]
pub struct RuleText {
    pub(crate) text: Arc<str>,
    file: Option<Arc<str>>,
}

impl RuleText {
    /// Rules that were read from `file`, which errors will name.
    pub fn from_file(file: &str, text: &str) -> RuleText {
        RuleText { file: Some(file.into()), ..text.into() }
    }

    fn locate(&self, error: Error) -> Error {
        if error.place().is_some() {
            return error;
        }
        let error = error.within(&self.text);
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}

impl From<&str> for RuleText {
    fn from(text: &str) -> RuleText {
        RuleText { text: text.trim_start_matches('\u{feff}').into(), file: None }
    }
}

/// Each outsider has tables of its own, which a file that lists its positions would not use twice.
const MOST_OUTSIDERS: usize = 256;

/// A compiled rule.
struct Rule {
    /// Its place among the rules of all games.
    number: usize,
    owner: Option<Player>,
    pattern: Pattern,
    loops: Vec<Loop>,
    leaves: Vec<Term>,
    /// The same with other games as [outsiders](super::outsider), if it has any.
    numbered_leaves: Option<Vec<Term>>,
    source: RuleText,
    span: Span,
}

impl Rule {
    /// What a search takes the rule to leave.
    fn searched_leaves(&self) -> &[Term] {
        self.numbered_leaves.as_ref().unwrap_or(&self.leaves)
    }

    fn text(&self) -> String {
        let lines = self.source.text[self.span.clone()].lines().map(str::trim);
        lines.collect::<Vec<_>>().join(" ")
    }

    /// Names this rule and the position in an error that came from running the rule there.
    #[cold]
    fn blame(&self, error: Error, position: &str) -> Error {
        let rule = shorten(&self.text(), 100);
        self.source.locate(error.arising(format_args!("at {position} in the rule `{rule}`")))
    }
}

/// Compiles `texts` as one set of rules, in place of any that `registry` had.
pub(crate) fn define(texts: &[RuleText], registry: &mut Registry, meter: &Meter) -> Result<()> {
    let others = registry.without_rules();
    let (mut rules, mut unordered) = (Vec::new(), Vec::new());
    let mut signatures = Signatures::default();
    let readings: Vec<_> = texts.iter().map(|source| Source::new(&source.text, meter)).collect();
    for (source, reading) in texts.iter().zip(&readings) {
        for statement in parse_rules(reading).map_err(|error| source.locate(error))? {
            meter.tick(1)?;
            match statement {
                Statement::Unordered(names) => unordered.push((names, source)),
                Statement::Rule(rule) => {
                    signatures.add(&rule, &others).map_err(|error| source.locate(error))?;
                    rules.push((rule, source));
                }
            }
        }
    }
    for (names, source) in unordered {
        let marked = names.iter().try_for_each(|name| signatures.mark_unordered(name));
        marked.map_err(|error| source.locate(error))?;
    }

    let named = signatures.games.len();
    signatures.add_twins(rules.iter().map(|(rule, _)| &**rule), &others);

    let mut by_game: Vec<Vec<Rule>> = signatures.games.iter().map(|_| Vec::new()).collect();
    let (mut slots, mut number, mut outsiders) = (0, 0, Vec::new());
    for (rule, source) in &rules {
        let own = signatures.find(&rule.game.text).unwrap_or_default();
        let twin = Some(signatures[own].negative).filter(|&twin| twin != own);
        for game in std::iter::once(own).chain(twin) {
            let mut compiler = Compiler::new(&others, meter);
            compiler.rule = Some((&signatures, &rule.game.text));
            compiler.marked = rule.owner.is_some();
            let pattern =
                Pattern::compile(&rule.pattern, signatures[game].unordered, &mut compiler);
            let pattern = pattern.map_err(|error| source.locate(error))?;
            let body = compiler.within(&rule.clauses, |this| {
                let leaves = this.signed_terms(&rule.leaves, game != own)?;
                let is_own = |term: &Term| matches!(term.kind, TermKind::Own(..));
                if signatures[game].partizan
                    || leaves.iter().all(is_own)
                    || outsiders.len() >= MOST_OUTSIDERS
                {
                    return Ok((leaves, None));
                }
                this.outsiders = Some(std::mem::take(&mut outsiders));
                let numbered = this.terms(&rule.leaves)?;
                outsiders = this.outsiders.take().unwrap_or_default();
                Ok((leaves, Some(numbered)))
            });
            let ((leaves, numbered_leaves), loops) = body.map_err(|error| source.locate(error))?;
            let owner = rule.owner.map(|owner| if game == own { owner } else { owner.opponent() });
            let (source, span) = (RuleText::clone(source), rule.span.clone());
            by_game[game].push(Rule {
                number,
                owner,
                pattern,
                loops,
                leaves,
                numbered_leaves,
                source,
                span,
            });
            (slots, number) = (slots.max(compiler.slots), number + 1);
        }
    }

    let book = Game::new(Book::new(signatures, by_game, outsiders, slots, others, meter)?);
    registry.set_rules((0..named).map(|game| entry(&book, game)).collect());
    Ok(())
}

/// One game's line in the registry.
fn entry(book: &Game<Book>, game: usize) -> (GameInfo, Arc<Build>) {
    let signature = &book.ruleset().signatures[game];
    let declaration = signature.unordered.then(|| format!("unordered {}", signature.name));
    let rules = declaration.into_iter().chain(book.ruleset().rules[game].iter().map(Rule::text));
    let rules = rules.collect::<Vec<_>>().join("; ");
    let mut info = GameInfo::custom(&signature.name, &rules, signature.example());
    info.partizan = signature.partizan;
    let book = book.clone();
    let build = move |call: &mut Call| {
        call.no_parameters()?;
        let rules = book.ruleset();
        if rules.signatures[game].is_heap() {
            let heaps = call.numbers("a heap")?.into_iter();
            let heaps = heaps.map(|heap| book.component(rules.state(game, &[heap])));
            return Ok(Position::listing(heaps.collect()));
        }
        let arguments = call.numbers("an argument")?;
        rules.signatures[game]
            .admit(arguments.len())
            .map_err(|e| e.at(call.arguments.span.clone()))?;
        Ok(book.at(rules.state(game, &arguments)))
    };
    (info, Arc::new(build))
}
