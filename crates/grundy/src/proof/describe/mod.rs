//! Says a set or a function as a person would: as the shortest formula that fits some points.
//!
//! What comes from here is text in the users' notation, and a mere guess until it is proved.

mod atoms;
mod cover;
mod moves;
mod terms;
mod values;

pub(crate) use cover::condition;
pub(crate) use moves::replies;
pub(crate) use values::function;

/// A formula, and the same in words.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub(crate) text: String,
    pub(crate) words: String,
}

/// What formulas may use, beside linear arithmetic and remainders.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary {
    pub(crate) binary: bool,
    pub(crate) golden: bool,
    /// Products, primes and the like, which no automaton reads.
    pub(crate) wild: bool,
}

/// Values of some variables.
#[derive(Clone)]
pub(crate) struct Points<'a> {
    pub(crate) names: &'a [String],
    pub(crate) vocabulary: Vocabulary,
    pub(crate) points: Vec<Vec<i64>>,
}

/// A bit for each point.
type Bits = Vec<u64>;

fn bits(count: usize, test: impl Fn(usize) -> bool) -> Bits {
    let word = |first: usize| {
        (first..count.min(first + 64)).rev().fold(0, |word, at| word << 1 | u64::from(test(at)))
    };
    (0..count).step_by(64).map(word).collect()
}

fn both(one: &[u64], other: &[u64]) -> Bits {
    one.iter().zip(other).map(|(one, other)| one & other).collect()
}

fn without(one: &[u64], other: &[u64]) -> Bits {
    one.iter().zip(other).map(|(one, other)| one & !other).collect()
}

fn shared(one: &[u64], other: &[u64]) -> u32 {
    one.iter().zip(other).map(|(one, other)| (one & other).count_ones()).sum()
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(items: &[impl ToString], last: &str) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match &items[..] {
        [first @ .., final_item] if !first.is_empty() => {
            format!("{} {last} {final_item}", first.join(", "))
        }
        _ => items.concat(),
    }
}
