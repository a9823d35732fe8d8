//! A theorem, with its proof or what stopped one, as text, Markdown, LaTeX or a picture.

use std::fmt::{self, Write};

use super::{escape, latex};
use crate::explain::Explanation;
use crate::query::prove::{DigitAutomaton, Proof, ProofStatus, WinningReply};
use crate::text::shorten;
use crate::value::Play;
use crate::value::wording::convention_with;

impl Proof {
    /// The facts beside the summary, each with its heading and its lines.
    fn facts(&self) -> Vec<(String, Vec<String>)> {
        let nimber = if self.play == Play::Misere { "Misère nimber" } else { "Nimber" };
        let automaton = |it: &DigitAutomaton| {
            format!(
                "{} state{}, {}",
                it.states,
                if it.states == 1 { "" } else { "s" },
                it.numeration
            )
        };
        let positions = |formula: &String| match &**formula {
            "0" => "none".into(),
            "1" => "all".into(),
            _ => formula.clone(),
        };
        let mut facts = vec![
            ("Family".to_owned(), vec![shorten(&self.family.replace(char::is_control, " "), 200)]),
            ("Play".into(), vec![convention_with(self.has_endings, self.play).into()]),
            ("P-positions".into(), self.formula.iter().map(positions).collect()),
        ];
        facts.extend(
            self.outcome_formulas
                .iter()
                .map(|(outcome, text)| (format!("{outcome}-positions"), vec![positions(text)])),
        );
        facts.extend([
            (nimber.into(), self.nimber_formula.iter().cloned().collect()),
            (
                "Winning move".into(),
                if self.explanation.is_none() {
                    WinningReply::items(&self.strategy)
                } else {
                    Vec::new()
                },
            ),
            (
                "Play ends".into(),
                self.ends_because.iter().filter(|_| self.explanation.is_none()).cloned().collect(),
            ),
            ("Automaton".into(), self.automaton.iter().map(automaton).collect()),
            ("No proof".into(), self.obstacle.iter().cloned().collect()),
        ]);
        facts.retain(|fact| {
            !fact.1.is_empty() && self.status != ProofStatus::Refuted || fact.0 == "Play"
        });
        facts
    }

    /// The proof if there is one, and otherwise any drawing.
    fn steps(&self) -> Option<Explanation> {
        self.explanation
            .clone()
            .or_else(|| Some(Explanation { steps: vec![self.drawing.clone()?] }))
    }

    /// The answer in GitHub's Markdown.
    pub fn to_markdown(&self) -> String {
        let fact = |(heading, lines): (String, Vec<String>)| {
            format!("- {heading}: {}", escape::markdown(&lines.join("; ")))
        };
        let facts = self.facts().into_iter().map(fact).collect::<Vec<_>>().join("\n");
        let blocks = [format!("**{}**", escape::markdown(&self.summary)), facts];
        blocks
            .into_iter()
            .chain(self.steps().map(|it| it.to_markdown()))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    /// The answer as LaTeX for the body of a document. It needs no package.
    pub fn to_latex(&self) -> String {
        let fact = |(heading, lines): (String, Vec<String>)| {
            format!("  \\item {}\n", latex::prose(&format!("{heading}: {}", lines.join("; "))))
        };
        let facts: String = self.facts().into_iter().map(fact).collect();
        let head = format!(
            "\\textbf{{{}}}\n\\begin{{itemize}}\n{facts}\\end{{itemize}}",
            latex::prose(&self.summary)
        );
        let head = [latex::needs(&head), &head].concat();
        [head]
            .into_iter()
            .chain(self.steps().map(|it| it.to_latex()))
            .collect::<Vec<_>>()
            .join("\n\n")
    }
}

impl DigitAutomaton {
    /// The automaton for Graphviz, without its dead state. An arrow has a digit for each variable.
    pub fn to_dot(&self) -> String {
        let mut dot = String::from(
            "digraph automaton {\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n",
        );
        for (state, (accepts, arrows)) in self.arrows.iter().enumerate() {
            let _ =
                writeln!(dot, "  {state} [shape={}circle];", if *accepts { "double" } else { "" });
            let mut arrows: Vec<_> = arrows.iter().map(|(digits, to)| (to, &digits[..])).collect();
            arrows.sort_unstable();
            for alike in arrows.chunk_by(|one, other| one.0 == other.0) {
                let digits: Vec<&str> = alike.iter().map(|arrow| arrow.1).collect();
                let _ =
                    writeln!(dot, "  {state} -> {} [label=\"{}\"];", alike[0].0, digits.join(", "));
            }
        }
        dot + "}"
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.summary)?;
        let facts = self.facts();
        let width = facts.iter().map(|fact| fact.0.chars().count() + 2).max().unwrap_or(0);
        for (heading, lines) in facts {
            let headings =
                [format!("{heading}:")].into_iter().chain(std::iter::repeat(String::new()));
            headings
                .zip(lines)
                .try_for_each(|(heading, line)| write!(f, "\n{heading:width$}{line}"))?;
        }
        self.steps().map_or(Ok(()), |steps| write!(f, "\n\n{steps}"))
    }
}
