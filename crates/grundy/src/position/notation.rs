//! A position written down.

use std::fmt::{self, Write};

use super::{Component, Position, Spelling};
use crate::budget::meter::Meter;
use crate::budget::writing::written;
use crate::error::Result;
use crate::text::{abridged, within};

impl Position {
    /// The whole notation, which one bite can make endless for a huge bar.
    pub(crate) fn full_text(&self, meter: &Meter) -> Result<String> {
        written(self, "the position", meter)
    }

    /// The text of [`replacing`](Self::replacing), unless it has more than `most` characters.
    pub(crate) fn text_replacing(
        &self,
        index: usize,
        parts: &[Component],
        most: usize,
    ) -> Option<String> {
        // Each component takes a character and a separator.
        if self.components.len() - 1 + parts.len() > most.div_ceil(2) {
            return None;
        }
        within(&Sum { parts: self.spliced(index, parts), brief: false }, most).ok()
    }

    /// The notation cut to `most` characters, without a quoted graph in square brackets,
    /// which would crowd out the position itself.
    pub(crate) fn brief(&self, most: usize) -> String {
        abridged(&self.written(true), most)
    }

    fn written(&self, brief: bool) -> impl fmt::Display {
        Sum { parts: self.components.iter().zip(self.joined.iter().copied()), brief }
    }
}

/// Components, each with whether it may share the brackets of the one before.
struct Sum<I> {
    parts: I,
    brief: bool,
}

impl<'a, I: Clone + Iterator<Item = (&'a Component, bool)>> fmt::Display for Sum<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous: Option<Spelling<'a>> = None;
        let close = |spelling| if spelling == Spelling::Bare { "" } else { ")" };
        for (component, joined) in self.parts.clone() {
            let spelling = component.spelling();
            if joined && matches!(spelling, Spelling::Listed(_)) && previous == Some(spelling) {
                f.write_char(',')?;
            } else {
                if let Some(previous) = previous {
                    write!(f, "{} + ", close(previous))?;
                }
                if let Spelling::Alone(name) | Spelling::Listed(name) = spelling {
                    match name.split_once("[\"").filter(|_| self.brief) {
                        Some((game, _)) => write!(f, "{game}[...](")?,
                        None => write!(f, "{name}(")?,
                    }
                }
            }
            write!(f, "{}", component.arguments())?;
            previous = Some(spelling);
        }
        f.write_str(previous.map_or("0", close))
    }
}

/// A precision, as in `{:.80}`, cuts the text to that many characters and an ellipsis.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(most) = f.precision() {
            return f.write_str(&abridged(self, most));
        }
        fmt::Display::fmt(&self.written(false), f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
