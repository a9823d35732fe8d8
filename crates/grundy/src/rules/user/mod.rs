//! Games that users write as rules.

mod cells;
mod cellwise;
mod clicks;
mod compiled;
mod define;
mod game;
mod geometry;
mod handover;
mod index;
mod local;
mod margins;
mod naming;
mod pattern;
mod pictures;
mod presented;
pub(super) mod proving;
mod pruning;
mod regions;
mod runs;
mod search;
mod seen;
mod shapes;
mod sieve;
mod signatures;
mod slips;
mod state;
mod stretch;
mod survey;
mod sweep;
mod vertices;

use std::sync::Arc;

use super::code::{Loop, Slot, Term};
use super::kinds::Kind;
use crate::error::{Error, ErrorKind};
use crate::syntax::tree::Span;
use crate::text::shorten;
use crate::value::Player;
pub(crate) use define::define;
pub(super) use define::{Author, compile};
use naming::Label;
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
        locate(error, &self.text, self.file.as_deref())
    }
}

/// Places an error in `text`, unless it has a place already.
pub(super) fn locate(error: Error, text: &str, file: Option<&str>) -> Error {
    if error.place().is_some() {
        return error;
    }
    file.into_iter().fold(error.within(text), Error::in_file)
}

impl From<&str> for RuleText {
    fn from(text: &str) -> RuleText {
        RuleText { text: text.trim_start_matches('\u{feff}').into(), file: None }
    }
}

/// A compiled rule.
struct Rule {
    /// Its place among the rules of all games.
    number: usize,
    /// Whether it comes with the library, so that a fault is the position's.
    is_library: bool,
    owner: Option<Player>,
    pattern: Pattern,
    loops: Vec<Loop>,
    leaves: Vec<Term>,
    /// The same with other games as [outsiders](super::outsider), if it has any.
    numbered_leaves: Option<Vec<Term>>,
    label: Option<Label>,
    /// The variables of its `for` clauses that are cells or vertices, which say where a move is made.
    choices: Vec<(Slot, Kind)>,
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
        if self.is_library && error.kind() == ErrorKind::Input {
            let own = Error::input(format!("{}, at {position}", error.message()));
            return error.hint().into_iter().fold(own, Error::with_hint);
        }
        let rule = shorten(&self.text(), 100);
        self.source.locate(error.arising(format_args!("at {position} in the rule `{rule}`")))
    }
}
