//! What is known of a part once all of its play has been seen to end.

use smallvec::SmallVec;

use super::rests::Writer;
use super::scores::Scores;
use super::terms::MERIT;
use crate::engine::partizan::{Algebra, Form};
use crate::error::Result;
use crate::value::Player::{Left, Right};

/// A part with a larger value is quicker to search as it is.
const LARGEST_VALUE: u32 = 24;
const LARGEST_WEIGHT: u32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Survey {
    /// `None` if it is too large to work with.
    pub(super) value: Option<Form>,
    /// Roughly what it is worth to Left, as a merit.
    pub(super) worth: i32,
    /// The atomic weight that each player can count on, and its scores, if it has one.
    pub(super) weights: Option<[(Form, Scores); 2]>,
}

/// For each player, the parts that each move leaves.
pub(super) type Options<'a> = [Vec<SmallVec<[&'a Survey; 2]>>; 2];

/// For each option, the sum of something that all parts have. `None` if one has not.
fn sums(
    options: &Options,
    of: impl Fn(&Survey) -> Option<Form>,
    algebra: &mut Algebra,
) -> Result<Option<[Vec<Form>; 2]>> {
    if options.iter().flatten().flatten().any(|part| of(part).is_none()) {
        return Ok(None);
    }
    let mut sum = |parts: &SmallVec<[&Survey; 2]>| {
        parts
            .iter()
            .filter_map(|part| of(part))
            .try_fold(Form::ZERO, |sum, it| algebra.add(sum, it))
    };
    let [left, right] =
        options.each_ref().map(|side| side.iter().map(&mut sum).collect::<Result<_>>());
    Ok(Some([left?, right?]))
}

impl Survey {
    pub(super) fn of(options: &Options, writer: &mut Writer) -> Result<Survey> {
        let (value, worth, weights) = match sums(options, |it| it.value, &mut writer.algebra)? {
            Some([left, right]) => {
                let value = writer.algebra.of_options(&left, &right)?;
                let weights = writer.algebra.atomic_weight(value)?.map(|weight| [weight; 2]);
                let is_small = writer.algebra.size(value) <= LARGEST_VALUE;
                (is_small.then_some(value), writer.worth(value)?, weights)
            }
            None => (None, estimate(options), bounds_on_weight(options, &mut writer.algebra)?),
        };
        let mut scored = |[low, high]: [Form; 2]| -> Result<_> {
            Ok([
                (low, writer.scores(low)?[0].in_range()),
                (high, writer.scores(high)?[1].in_range()),
            ])
        };
        let weights = weights.map(&mut scored).transpose()?;
        Ok(Survey { value, worth: worth.clamp(-1 << 20, 1 << 20), weights })
    }
}

/// Halfway between the best option of each player.
fn estimate(options: &Options) -> i32 {
    let worths = |side: usize| {
        options[side]
            .iter()
            .map(|parts| parts.iter().fold(0, |sum: i32, it| sum.saturating_add(it.worth)))
    };
    match (worths(0).max(), worths(1).min()) {
        (Some(left), Some(right)) => left.midpoint(right),
        (Some(left), None) => left.saturating_add(MERIT).max(0),
        (None, right) => right.map_or(0, |right| right.saturating_sub(MERIT).min(0)),
    }
}

fn bounds_on_weight(options: &Options, algebra: &mut Algebra) -> Result<Option<[Form; 2]>> {
    let mut bound = |player| -> Result<_> {
        let weights = sums(options, |it| Some(it.weights?[player as usize].0), algebra)?;
        match weights.filter(|sides| !sides.iter().any(Vec::is_empty)) {
            Some([left, right]) => {
                let bound = algebra.least_weight(player, &left, &right)?;
                Ok(Some(bound).filter(|&bound| algebra.size(bound) <= LARGEST_WEIGHT))
            }
            None => Ok(None),
        }
    };
    Ok(bound(Left)?.zip(bound(Right)?).map(Into::into))
}
