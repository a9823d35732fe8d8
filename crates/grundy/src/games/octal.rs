//! Take-and-break games. Digit `k` of the code says what taking `k` tokens from a heap may leave:
//! add 1 for nothing, 2 for one heap, 4 for two heaps, and 8 for three.

use super::arguments::{Argument, Given};
use super::heap_game::HeapGame;
use super::random_numbers;
use super::registry::{Call, Entry, Slot};
use crate::engine::heap::HeapRules;
use crate::error::{Error, Result};
use crate::position::Position;

/// The most digits after the point, without trailing zeros. The engines list the moves of each.
const LONGEST_CODE: usize = 2_000_000;

pub(super) const OCTAL: Entry = Entry {
    name: "octal",
    title: "Octal and hexadecimal games",
    takes: &[(&[Slot::Code], &[Slot::Numbers("HEAP")])],
    rules: "Digit k of the code says what taking k tokens from a heap may leave: add 1 for nothing, \
            2 for one heap, 4 for two heaps, 8 for three.",
    example: "octal[0.07](20)",
    partizan: false,
    sample: |rng| {
        let digits: String = (0..rng.usize(1..=3)).map(|_| rng.digit(16)).collect();
        format!("octal[{}.{digits}]({})", [0, 0, 0, 4][rng.usize(..4)], random_numbers(rng, 2, 8))
    },
    build,
};

pub(super) const KAYLES: Entry = Entry {
    name: "kayles",
    title: "Kayles",
    takes: &[(&[], &[Slot::Numbers("ROW")])],
    rules: "Knock down one pin, or two that stand side by side. This is the octal game 0.77.",
    example: "kayles(20)",
    partizan: false,
    sample: |rng| format!("kayles({})", random_numbers(rng, 2, 9)),
    build: |call| named(call, "kayles", HeapRules::Code(vec![0, 7, 7])),
};

pub(super) const DAWSON: Entry = Entry {
    name: "dawson",
    title: "Dawson's chess",
    takes: &[(&[], &[Slot::Numbers("ROW")])],
    rules: "Remove a token from a row, and its neighbours with it. This is the octal game 0.137.",
    example: "dawson(20)",
    partizan: false,
    sample: |rng| format!("dawson({})", random_numbers(rng, 2, 12)),
    build: |call| named(call, "dawson", HeapRules::Code(vec![0, 1, 3, 7])),
};

pub(super) const OFFICERS: Entry = Entry {
    name: "officers",
    title: "Officers",
    takes: &[(&[], &[Slot::Numbers("HEAP")])],
    rules: "Take one token from a heap, leaving the rest as one or two heaps, never none. This is \
            the octal game 0.6.",
    example: "officers(20)",
    partizan: false,
    sample: |rng| format!("officers({})", random_numbers(rng, 2, 10)),
    build: |call| named(call, "officers", HeapRules::Code(vec![0, 6])),
};

pub(super) const GRUNDY: Entry = Entry {
    name: "grundy",
    title: "Grundy's game",
    takes: &[(&[], &[Slot::Numbers("HEAP")])],
    rules: "Split a heap into two heaps of different sizes.",
    example: "grundy(21)",
    partizan: false,
    sample: |rng| format!("grundy({})", random_numbers(rng, 2, 12)),
    build: |call| named(call, "grundy", HeapRules::UnequalSplit),
};

fn named(call: &mut Call, name: &str, rules: HeapRules) -> Result<Position> {
    call.no_parameters()?;
    call.heaps(HeapGame { name: name.into(), rules })
}

fn build(call: &mut Call) -> Result<Position> {
    let [Argument { given: Given::Code(code), span }] = &call.parameters.items[..] else {
        return Err(call.misuse(&call.parameters, "a code with a point, in square brackets"));
    };
    let digits = read_code(code, span.start)?;
    let spelt: String =
        digits.iter().filter_map(|&digit| char::from_digit(digit.into(), 16)).collect();
    let fraction = if digits.len() > 1 { &spelt[1..] } else { "0" };
    let name = format!("octal[{}.{fraction}]", &spelt[..1]);
    call.heaps(HeapGame { name, rules: HeapRules::Code(digits) })
}

/// The digits of a code that starts at byte `start`, without trailing zeros.
fn read_code(code: &str, start: usize) -> Result<Vec<u8>> {
    let (whole, fraction) = code.split_once('.').unwrap_or((code, ""));
    let significant = fraction.trim_end_matches('0');
    if significant.len() > LONGEST_CODE {
        let message = format!("a code can have at most {LONGEST_CODE} digits after its point");
        return Err(Error::limit(message).at(start..start + code.len()));
    }
    let mut digits = vec![match whole {
        "" if !fraction.is_empty() => 0,
        "0" => 0,
        "4" => 4,
        "8" => 8,
        "c" | "C" => 12,
        _ => {
            return Err(Error::input("the digit before the point must be 0, 4, 8 or c")
                .at(start..start + whole.len().max(1))
                .with_hint("a move that takes nothing has to split the heap, as in 4.07"));
        }
    }];
    for (offset, character) in significant.char_indices() {
        let at = start + whole.len() + 1 + offset;
        let digit = character.to_digit(16).ok_or_else(|| {
            Error::input(format!("`{character}` is not a digit of a code"))
                .at(at..at + 1)
                .with_hint("the digits are 0 to 7, and 8 to f for moves that leave three heaps")
        })?;
        digits.push(digit as u8);
    }
    Ok(digits)
}
