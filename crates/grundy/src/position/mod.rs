//! Positions of any game, and sums of them.

mod component;
mod negative;
mod typed;

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::{Add, AddAssign};

pub(crate) use component::{Component, ErasedMove, MoveSink, Reassigned};
pub use typed::Game;

use crate::ruleset::Spelling;

/// A sum of components, each a position of some game. It prints in the notation that
/// [`Solver::parse`](crate::Solver::parse) reads. `+` adds two of them, and `-` exchanges the players.
///
/// Two positions are equal when they have equal components in the same order.
#[derive(Clone, Default)]
pub struct Position {
    components: Vec<Component>,
    /// For each component, whether it was typed inside the brackets of the one before.
    joined: Vec<bool>,
}

impl Position {
    /// Components that print inside one pair of brackets where their game allows it.
    pub(crate) fn listing(components: Vec<Component>) -> Position {
        let joined = (0..components.len()).map(|index| index > 0).collect();
        Position { components, joined }
    }

    /// Whether the players can have different moves, now or later.
    pub fn is_partizan(&self) -> bool {
        self.components.iter().any(|component| component.is_partizan())
    }

    /// Each component, as a position of its own.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Position> {
        self.components.iter().cloned().map(Position::from)
    }

    pub(crate) fn components(&self) -> &[Component] {
        &self.components
    }

    /// The position after the component at `index` has turned into `parts`.
    pub(crate) fn replacing(&self, index: usize, parts: &[Component]) -> Position {
        let (components, joined) =
            self.spliced(index, parts).map(|(part, joined)| (part.clone(), joined)).unzip();
        Position { components, joined }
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
        let mut text = Bounded { text: String::new(), room: most };
        write_sum(self.spliced(index, parts), false, &mut text).ok().map(|()| text.text)
    }

    fn spliced<'a>(
        &'a self,
        index: usize,
        parts: &'a [Component],
    ) -> impl Iterator<Item = (&'a Component, bool)> {
        let kept = |i: usize| (&self.components[i], self.joined[i]);
        let parts_joined = (0..parts.len()).map(move |i| i > 0 || self.joined[index]);
        let opened_brackets = parts.is_empty() && !self.joined[index];
        let after = (index + 1..self.components.len()).map(move |i| {
            (&self.components[i], self.joined[i] && !(opened_brackets && i == index + 1))
        });
        (0..index).map(kept).chain(parts.iter().zip(parts_joined)).chain(after)
    }

    /// The notation cut to `most` characters, without a quoted graph in square brackets,
    /// which would crowd out the position itself.
    pub(crate) fn brief(&self, most: usize) -> String {
        let mut text = Bounded { text: String::new(), room: most };
        match write_sum(self.components.iter().zip(self.joined.iter().copied()), true, &mut text) {
            Ok(()) => text.text,
            Err(_) => text.text + "...",
        }
    }

    /// What the components are called: `heap` if all are heaps, and `part` in a mixed sum.
    pub(crate) fn noun(&self) -> &'static str {
        let mut nouns = self.components.iter().map(|component| component.noun());
        nouns.next().filter(|&first| nouns.all(|noun| noun == first)).unwrap_or("part")
    }
}

fn write_sum<'a>(
    parts: impl Iterator<Item = (&'a Component, bool)>,
    brief: bool,
    out: &mut impl Write,
) -> fmt::Result {
    let mut previous: Option<Spelling<'a>> = None;
    let close = |spelling| if spelling == Spelling::Bare { "" } else { ")" };
    for (component, joined) in parts {
        let spelling = component.spelling();
        if joined && matches!(spelling, Spelling::Listed(_)) && previous == Some(spelling) {
            out.write_char(',')?;
        } else {
            if let Some(previous) = previous {
                write!(out, "{} + ", close(previous))?;
            }
            if let Spelling::Alone(name) | Spelling::Listed(name) = spelling {
                match name.split_once("[\"").filter(|_| brief) {
                    Some((game, _)) => write!(out, "{game}[...](")?,
                    None => write!(out, "{name}(")?,
                }
            }
        }
        write!(out, "{}", component.arguments())?;
        previous = Some(spelling);
    }
    out.write_str(previous.map_or("0", close))
}

/// A string that refuses to grow past a number of characters, which stops whoever writes to it.
struct Bounded {
    text: String,
    room: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let Some(room) = self.room.checked_sub(piece.chars().count()) else {
            self.text.extend(piece.chars().take(std::mem::take(&mut self.room)));
            return Err(fmt::Error);
        };
        self.room = room;
        self.text.push_str(piece);
        Ok(())
    }
}

/// The first `most` characters of `value`, then `...`. The rest is never computed.
pub(crate) fn abridged(value: &impl fmt::Display, most: usize) -> String {
    let mut text = Bounded { text: String::new(), room: most };
    match write!(text, "{value}") {
        Ok(()) => text.text,
        Err(_) => text.text + "...",
    }
}

/// A precision, as in `{:.80}`, cuts the text to that many characters and an ellipsis.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(most) = f.precision() {
            return f.write_str(&abridged(self, most));
        }
        write_sum(self.components.iter().zip(self.joined.iter().copied()), false, f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.components == other.components
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.components.hash(state);
    }
}

#[doc(hidden)]
impl From<Component> for Position {
    fn from(component: Component) -> Position {
        Position::listing(vec![component])
    }
}

impl AddAssign for Position {
    fn add_assign(&mut self, other: Position) {
        self.components.extend(other.components);
        self.joined.extend(other.joined);
    }
}

impl Add for Position {
    type Output = Position;

    fn add(mut self, other: Position) -> Position {
        self += other;
        self
    }
}

impl std::iter::Sum for Position {
    fn sum<I: Iterator<Item = Position>>(positions: I) -> Position {
        positions.fold(Position::default(), Add::add)
    }
}
