//! Keys for any positions: a short word or a small board as its letters, and anything else by number.

use std::sync::{Mutex, PoisonError};

use smallvec::SmallVec;

use crate::budget::meter::{Lease, Meter};
use crate::budget::table::{Table, footprint};
use crate::error::Result;
use crate::rules::datum::Encoded;
use crate::rules::user::game::Book;
use crate::rules::user::state::State;
use crate::syntax::tree::Sort;

/// The low bits of a key: 1 if it holds letters, and a byte each for the game and the two sizes.
const HEADER_BITS: u32 = 25;

/// The code of a letter that no rule mentions.
const STRANGE: u8 = u8::MAX;

pub(super) struct Keys {
    /// The letters that have codes.
    pub(super) alphabet: Vec<u8>,
    codes: [u8; 256],
    bits: u32,
    numbered: Mutex<Numbered>,
}

struct Numbered {
    numbers: Table<State, usize>,
    states: Vec<State>,
    lease: Lease,
}

impl Keys {
    pub(super) fn new(book: &Book, meter: &Meter) -> Keys {
        let is_known = |letter: &u8| book.letters >> letter & 1 == 1 || b".#".contains(letter);
        let (alphabet, mut codes): (Vec<u8>, _) =
            ((0..128).filter(is_known).collect(), [STRANGE; 256]);
        (0..).zip(&alphabet).for_each(|(code, &letter)| codes[usize::from(letter)] = code);
        // The last word of a position is padded with zeros.
        codes[0] = 0;
        let bits = alphabet.len().next_power_of_two().ilog2();
        let numbered =
            Numbered { numbers: Table::new(meter), states: Vec::new(), lease: meter.lease() };
        Keys { alphabet, codes, bits, numbered: numbered.into() }
    }

    pub(super) fn key(&self, book: &Book, state: &State) -> Result<u128> {
        if let Some(key) = self.of_letters(book, state) {
            return Ok(key);
        }
        let Numbered { numbers, states, lease } =
            &mut *self.numbered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&number) = numbers.get(state) {
            return Ok((number as u128) << 1);
        }
        lease.grow(footprint(state))?;
        lease.push(states, state.clone())?;
        numbers.insert(state.clone(), states.len() - 1)?;
        Ok((states.len() as u128 - 1) << 1)
    }

    fn of_letters(&self, book: &Book, state: &State) -> Option<u128> {
        let signature = &book.signatures[state.game];
        let sort =
            [Sort::Board, Sort::Word].into_iter().find(|&sort| signature.takes_only(sort))?;
        let (encoded, room) = (state.board(), ((u128::BITS - HEADER_BITS) / self.bits) as usize);
        let count = encoded.count(sort);
        (count <= room && state.game < 256).then_some(())?;
        let (mut key, mut all) = (0, 0);
        for word in encoded.words.iter().rev() {
            let codes = word.to_be_bytes().map(|letter| self.codes[usize::from(letter)]);
            all = codes.iter().fold(all, |all, code| all | code);
            let eight = codes.iter().fold(0, |eight, &code| eight << self.bits | u64::from(code));
            key = key << (8 * self.bits) | u128::from(eight);
        }
        let [height, width] = encoded.size();
        (all != STRANGE).then_some(
            key << HEADER_BITS | (width << 17 | height << 9 | state.game << 1 | 1) as u128,
        )
    }

    pub(super) fn state(&self, book: &Book, key: u128) -> State {
        if key & 1 == 0 {
            return self.numbered.lock().unwrap_or_else(PoisonError::into_inner).states
                [(key >> 1) as usize]
                .clone();
        }
        let [game, height, width] = [1, 9, 17].map(|shift| u32::from((key >> shift) as u8));
        let mut state = State::new(game as usize, &[]);
        let about = height | width << 16;
        let count =
            Encoded { about, words: &[] }.count(book.signatures[state.game].sorts[0]) as u32;
        let code =
            |index: u32| (key >> (HEADER_BITS + index * self.bits)) as usize % (1 << self.bits);
        let letters: SmallVec<[u8; 128]> =
            (0..count).map(|index| self.alphabet[code(index)]).collect();
        Encoded::put_letters(about, &letters, &mut state.arguments);
        state
    }
}
