//! The result of a check, as text.

use std::fmt;

use crate::query::check::Check;
use crate::value::wording::convention_with;

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let play = convention_with(self.has_endings, self.play);
        match (&self.counterexample, self.checked) {
            (Some(found), _) => {
                let at = found.at.brief();
                let at = if at.is_empty() { at } else { format!(" at {at}") };
                let (first, rest) = found.reason.split_at(1);
                write!(f, "The claim fails{at} ({play}).\n{}{rest}.", first.to_uppercase())
            }
            (None, 0) => f.write_str("The family has no positions, so nothing was checked."),
            (None, count) => {
                let all = if count == 1 {
                    "the one position".into()
                } else {
                    format!("all {count} positions")
                };
                writeln!(f, "The claim holds at {all} of this family ({play}).")?;
                f.write_str("That is no proof: it may fail beyond this range.")?;
                f.write_str(if self.is_provable {
                    " `prove` may settle it for all sizes."
                } else {
                    ""
                })
            }
        }
    }
}
