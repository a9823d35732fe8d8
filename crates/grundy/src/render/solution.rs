//! Solutions and values as text.

use std::fmt;

use crate::explain::Explanation;
use crate::query::solve::{Solution, Start};
use crate::query::value::Valuation;
use crate::ruleset::lesson::Step;
use crate::text::{shorten, within};
use crate::value::wording::{by_starting, convention_with, owned, winner_by_starter};
use crate::value::{Method, Outcome, Play, Player, Prospect, Value};

/// Where a position is cut when it is only being echoed.
const LONGEST_ECHO: usize = 200;

/// The longest value, move or option that a solution spells out: about a screen.
const LONGEST_SPELT: usize = 2000;

fn shown(value: &Value) -> String {
    within(value, LONGEST_SPELT).unwrap_or_else(|start| {
        let (start, length) = (shorten(&start, LONGEST_ECHO), value.text_length());
        format!("{start} ({length} characters; `grundy value` prints them all)")
    })
}

/// A move or what it leaves, either of which can hold a long value.
fn fitted(text: &str) -> String {
    shorten(text, if text.len() > LONGEST_SPELT { LONGEST_ECHO } else { LONGEST_SPELT })
}

/// `{}` gives a few lines, and `{:#}` one.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return self.write_line(f);
        }
        self.write_report(f)?;
        self.explanation.iter().try_for_each(|explanation| write!(f, "\n\n{explanation}"))
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solution.fmt(f)
    }
}

impl Start {
    /// As [`Solution::to_markdown`].
    pub fn to_markdown(&self) -> String {
        self.solution.to_markdown()
    }

    /// As [`Solution::to_latex`].
    pub fn to_latex(&self) -> String {
        self.solution.to_latex()
    }
}

impl Solution {
    /// The answer and its explanation in GitHub's Markdown.
    pub fn to_markdown(&self) -> String {
        self.as_steps().to_markdown()
    }

    /// The answer and its explanation as LaTeX for the body of a document.
    pub fn to_latex(&self) -> String {
        self.as_steps().to_latex()
    }

    pub(crate) fn headline(&self) -> String {
        format!("{} ({}).", self.winner(), convention_with(self.has_endings, self.play))
    }

    fn winner(&self) -> String {
        match [self.left_first, self.right_first] {
            [Some(own), None] => by_starting(Player::Left, own),
            [None, Some(own)] => by_starting(Player::Right, own),
            both => winner_by_starter(both.map(|it| it.unwrap_or(Prospect::Draw))).into(),
        }
    }

    fn labels(&self) -> impl Iterator<Item = String> {
        self.winning_moves.iter().map(|listed| owned(listed.player, &fitted(&listed.label)))
    }

    fn as_steps(&self) -> Explanation {
        let worth = match (&self.value, self.whole_outcome) {
            (Some(value), _) => format!("has value {}", shown(value)),
            (None, Some(outcome)) => format!("has outcome {outcome}"),
            (None, None) => "was solved for that starter alone".into(),
        };
        let position = shorten(&self.position, LONGEST_ECHO);
        let lead = format!("{} The position {position} {worth}.", self.headline());
        let moves =
            self.labels().zip(&self.winning_moves).map(|(label, listed)| match &listed.to {
                Some(to) => format!("{label}, to {}", shorten(to, LONGEST_ECHO)),
                None => label,
            });
        let mut steps = vec![
            Step::new("answer", lead),
            Step::new("answer", self.moves_heading()).with_items(moves.collect()),
        ];
        steps.extend(self.explanation.iter().flat_map(|explanation| explanation.steps.clone()));
        Explanation { steps }
    }

    fn write_report(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.headline())?;
        writeln!(f, "Position:   {}", shorten(&self.position, LONGEST_ECHO))?;
        self.whole_outcome.iter().try_for_each(|outcome| writeln!(f, "Outcome:    {outcome}"))?;
        match (&self.value, self.nimber) {
            (Some(value), Some(nimber)) => writeln!(f, "Value:      {value} (nimber {nimber})")?,
            (Some(value), None) => writeln!(f, "Value:      {}", shown(value))?,
            (None, _) => {}
        }
        if let Some(remoteness) = self.remoteness {
            writeln!(f, "Remoteness: {remoteness}")?;
        }
        let method = match self.method {
            Method::Theorem => "a theorem",
            Method::Period => "a proved period",
            Method::Search => "exhaustive search",
            Method::Proof => "a proof for all sizes",
        };
        write!(f, "Known by:   {method}\n\n{}", self.moves_heading())?;
        let width =
            self.labels().map(|label| label.chars().count()).max().unwrap_or(0).min(LONGEST_ECHO);
        self.labels().zip(&self.winning_moves).try_for_each(|(label, listed)| {
            match &listed.to {
                Some(to) => write!(f, "\n  {label:width$}  ->  {}", fitted(to)),
                None => write!(f, "\n  {label}"),
            }
        })?;
        self.note().map_or(Ok(()), |note| write!(f, "\n\n{note}"))
    }

    /// Someone who types a lone number may have meant a heap.
    fn note(&self) -> Option<String> {
        let heap = self.position.parse::<u64>().ok().filter(|&heap| heap > 0)?;
        Some(format!(
            "{heap} is an integer: that many moves for Left alone. For a Nim heap, write nim({heap})."
        ))
    }

    fn moves_heading(&self) -> String {
        match (self.winning_moves.len(), self.winning_moves_complete) {
            (0, true) if self.whole_outcome == Some(Outcome::N) => {
                "There is no move to make: the game is won already.".into()
            }
            (0, true) if [self.left_first, self.right_first].contains(&Some(Prospect::Win)) => {
                "The winner has no move to make, and so has won already.".into()
            }
            (0, true) => "There is no winning move.".into(),
            (0, false) => "No winning move is listed.".into(),
            (1, true) => "The only winning move:".into(),
            (count, true) => format!("All {count} winning moves:"),
            (1, false) => "One winning move (the list is not complete):".into(),
            (count, false) => format!("{count} winning moves (the list is not complete):"),
        }
    }

    fn write_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let play = if self.play == Play::Normal { "normal" } else { "misère" };
        let outcome = self.whole_outcome.map(|outcome| format!("{outcome}, ")).unwrap_or_default();
        write!(f, "{} ({outcome}{play} play): ", self.winner())?;
        f.write_str(&shorten(&self.position, LONGEST_ECHO))?;
        if let Some(value) = &self.value {
            write!(f, " = {}", shown(value))?;
        }
        if let Some(remoteness) = self.remoteness {
            write!(f, "; remoteness {remoteness}")?;
        }
        for (index, label) in self.labels().enumerate() {
            write!(f, "; {}{label}", if index == 0 { "winning moves: " } else { "" })?;
        }
        f.write_str(if self.winning_moves_complete { "" } else { "; ..." })?;
        self.note().map_or(Ok(()), |note| write!(f, "; {note}"))
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.value, self.misere_nimber.zip(self.genus.as_ref())) {
            (Some(value), _) => write!(f, "{value}"),
            (None, Some((nimber, genus))) => write!(f, "misère nimber {nimber}, genus {genus}"),
            (None, None) => Ok(()),
        }
    }
}
