//! Reads a family as the start of a model.

use super::model::{Builder, Model, Summand, refuse_faults};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::logic::{Decider, Expr};
use crate::rules::family::Family;
use crate::rules::symbolic::{Members, blamed, outside};
use crate::value::Play;

/// A family whose game is read, and whose model is yet to be made.
pub(crate) struct Question<'a> {
    pub(crate) members: Members<'a>,
    summands: Vec<Summand>,
    builder: Builder,
}

impl<'a> Question<'a> {
    /// Values of the variables that give no position, such as a negative heap, are left out. An error
    /// of the kind `Unsupported` says what is outside the decidable part, here and in `model`.
    pub(crate) fn read(family: &'a Family, meter: &Meter) -> Result<Question<'a>> {
        let (mut members, pieces, faults) = Members::read(family, meter)?;
        let (mut builder, mut summands) = (Builder::default(), Vec::new());
        let text = family.to_string();
        for piece in &pieces {
            let found = builder.summands(piece, None, &family.registry, meter);
            let (found, legal) =
                found.map_err(|error| blamed(error, &text, 0..text.len(), "").within(&text))?;
            let naturals = piece.arguments.iter().map(|argument| Expr::from(0).at_most(argument));
            members.positions = Expr::all(naturals.chain([members.positions, legal]));
            summands.extend(found);
        }
        let ends = |(part, _): &Summand| part.book.ruleset().signatures[part.game].ends;
        if summands.len() > 1 && summands.iter().any(ends) {
            return Err(outside("a game with endings is played alone"));
        }
        let numeration =
            faults.iter().fold(members.condition.needs, |all, it| all.and(it.0.needs)).plainest();
        refuse_faults(faults, &true.into(), &mut Decider::new(numeration, meter))?;
        Ok(Question { members, summands, builder })
    }

    pub(crate) fn model(self, play: Play, meter: &Meter) -> Result<(Members<'a>, Model)> {
        let condition = self.members.condition.and(&self.members.positions);
        Ok((self.members, self.builder.model(self.summands, &condition, play, meter)?))
    }
}
