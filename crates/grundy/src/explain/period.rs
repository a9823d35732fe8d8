//! How a huge heap gets its value from a proved period.

use crate::engine::heap::{Period, Proof, Theorem};
use crate::ruleset::lesson::Step;

/// The period of the game called `name`, its proof, and what it says about `heap`.
pub(crate) fn period_step(name: &str, proof: Proof, heap: u64) -> Step {
    let Period { preperiod, period, saltus } = proof.period;
    let rise = if saltus > 0 { format!(", rising by {saltus} each time") } else { String::new() };
    let last = proof.checked_to;
    let how = match proof.theorem {
        Theorem::SingleRange => {
            "That holds whenever the amounts to take are one unbroken range.".to_owned()
        }
        Theorem::RepeatedWindow | Theorem::SparseWindow => format!(
            "Proof: by heap {last}, a run of values as long as any move can look back has come round again, \
             so all that follows it must too."
        ),
        Theorem::GuySmith => format!(
            "Proof: that was checked up to heap {last}. Past there, every move leaves some heap in the repeating \
             part, so heaps {period} apart have options of the same values (Guy and Smith's theorem)."
        ),
        _ => format!(
            "Proof: that was checked up to heap {last}, which is as far as the periodicity theorem for such games \
             needs to carry it on by induction."
        ),
    };
    let mut text = format!(
        "From heap {preperiod} on, the nimbers of {name} repeat with period {period}{rise}. {how}"
    );
    if let Some(laps) =
        heap.checked_sub(preperiod).map(|past| past / period).filter(|&laps| laps > 0)
    {
        text += &format!(" So heap {heap} has the nimber of heap {}", heap - laps * period);
        text += &if saltus > 0 { format!(", plus {laps} times {saltus}.") } else { ".".to_owned() };
    }
    Step::new("period", text)
}
