//! The search on a game that holds a whole board in one key.

use std::sync::{Mutex, PoisonError};

use smallvec::SmallVec;

use super::field::{Desk, Field, Recent, State};
use super::rests::Rest;
use super::scores::Scores;
use crate::budget::meter::Meter;
use crate::budget::table::Table;
use crate::engine::partizan::{Algebra, Form};
use crate::engine::search::bits::Bits;
use crate::engine::stop::Tried;
use crate::error::Result;
use crate::value::{Play, Player};

/// A simpler board with a larger part than this gets no scores.
const MOST_SCORED: u32 = 18;

/// A game that always ends, on boards of one shape. The empty board is [`Bits::NONE`].
pub(crate) trait Board: Send + Sync + 'static {
    type Key: Bits;

    /// Parts of up to this many cells are replaced by their values.
    const SMALL: u32;

    /// Whether it pays to look up every option before one is searched.
    const LOOKS_AHEAD: bool = false;

    /// Whether it has [bounds](Self::surely_wins).
    const HAS_BOUNDS: bool = false;

    /// The name in reports of progress.
    fn name(&self) -> &str;

    /// Passes on the board that each move leaves, with its merit: higher ones are tried first.
    /// Gaining one spare move has a merit of about 256.
    fn moves(&self, key: Self::Key, mover: Player, add: impl FnMut(Self::Key, i32));

    /// Passes on each independent part of at most `most` cells, and gives the board without them.
    /// Their sum must have the game tree of the whole.
    fn split(&self, key: Self::Key, most: u32, small: impl FnMut(Self::Key)) -> Self::Key;

    /// One board for all that are images of each other.
    fn least(&self, key: Self::Key) -> Self::Key;

    /// Whether the game's own bounds show that `player` wins under normal play, beside a game with
    /// some scores, and starting or not. `exact` gives the player's scores on any simpler board.
    fn surely_wins(
        &self,
        _key: Self::Key,
        _player: Player,
        _beside: (Scores, bool),
        _exact: impl FnMut(Self::Key) -> Scores,
    ) -> bool {
        false
    }
}

/// A merit from the sizes of some sets.
#[inline(always)]
pub(crate) fn weighed<B: Bits, const N: usize>(sets: [B; N], weights: [i32; N]) -> i32 {
    let mut merit = 0;
    for index in 0..N {
        merit += weights[index] * sets[index].count() as i32;
    }
    merit
}

/// What one thread has lately looked up.
pub(super) struct Notes<K> {
    values: Recent<K, Form>,
    scores: [Recent<K, Scores>; 2],
}

impl<K> Default for Notes<K> {
    fn default() -> Self {
        Notes { values: Recent::default(), scores: Default::default() }
    }
}

pub(super) struct Boards<B: Board> {
    board: B,
    values: Mutex<Table<u128, Form>>,
}

impl<B: Board> Boards<B> {
    pub(super) fn new(board: B, meter: &Meter) -> Self {
        Boards { board, values: Mutex::new(Table::new(meter)) }
    }

    /// A board beside a rest.
    #[inline(always)]
    pub(super) fn state(
        &self,
        key: B::Key,
        mut rest: Rest,
        desk: &mut Desk<Notes<B::Key>>,
    ) -> Result<State<B::Key>> {
        let mut parts = SmallVec::<[B::Key; 8]>::new();
        let most = if desk.play == Play::Normal { B::SMALL } else { 0 };
        let key = self.board.split(
            key,
            most,
            #[inline(always)]
            |part| parts.push(part),
        );
        for &part in &parts {
            let value = match desk.own.notes.values.get(part) {
                Some(value) => value,
                None => self.look_up(part, desk)?,
            };
            rest = desk.add(rest, value)?;
        }
        Ok(State { key, rest })
    }

    #[inline(never)]
    fn look_up(&self, part: B::Key, desk: &mut Desk<Notes<B::Key>>) -> Result<Form> {
        let value = desk.rests.write(desk.meter, |writer| {
            let values = &mut self.values.lock().unwrap_or_else(PoisonError::into_inner);
            self.value(part, values, &mut writer.algebra)
        })?;
        desk.own.notes.values.put(part, value, desk.meter);
        Ok(value)
    }

    #[inline(never)]
    fn score(&self, key: B::Key, player: Player, desk: &mut Desk<Notes<B::Key>>) -> Result<Scores> {
        let (mut parts, mut sum) = (SmallVec::<[B::Key; 8]>::new(), Scores::moves(0));
        if self.board.split(key, MOST_SCORED, |part| parts.push(part)) != B::Key::NONE {
            (sum, parts) = (Scores::UNKNOWN, SmallVec::new());
        }
        for part in parts {
            let value = self.look_up(part, desk)?;
            let scores = desk.rests.write(desk.meter, |writer| writer.scores(value))?;
            sum = sum.plus(scores[player as usize]).in_range();
        }
        desk.own.notes.scores[player as usize].put(key, sum, desk.meter);
        Ok(sum)
    }

    /// It recurses once for each move that a small part can last.
    fn value(
        &self,
        part: B::Key,
        values: &mut Table<u128, Form>,
        algebra: &mut Algebra,
    ) -> Result<Form> {
        let part = self.board.least(part);
        if let Some(&known) = values.get(&part.wide()) {
            return Ok(known);
        }
        let mut sides = [(); 2].map(|()| SmallVec::<[Form; 16]>::new());
        for mover in [Player::Left, Player::Right] {
            let mut options = SmallVec::<[B::Key; 16]>::new();
            self.board.moves(part, mover, |option, _| options.push(option));
            algebra.tick(8 * options.len() as u64)?;
            for option in options {
                let (mut parts, mut sum) = (SmallVec::<[B::Key; 8]>::new(), Form::ZERO);
                self.board.split(option, u32::MAX, |part| parts.push(part));
                for part in parts {
                    let value = self.value(part, values, algebra)?;
                    sum = algebra.add(sum, value)?;
                }
                sides[mover as usize].push(sum);
            }
        }
        let value = algebra.of_options(&sides[0], &sides[1])?;
        values.insert(part.wide(), value).map(|()| value)
    }
}

impl<B: Board> Field for Boards<B> {
    type Key = B::Key;
    type Notes = Notes<B::Key>;
    const MAY_CYCLE: bool = false;

    fn name(&self) -> &str {
        self.board.name()
    }

    #[inline(always)]
    fn moves(
        &self,
        key: B::Key,
        mover: Player,
        _: &mut Desk<Self::Notes>,
        add: impl FnMut(B::Key, i32),
    ) -> Tried<()> {
        self.board.moves(key, mover, add);
        Ok(())
    }

    #[inline(always)]
    fn after(
        &self,
        from: State<B::Key>,
        option: B::Key,
        desk: &mut Desk<Self::Notes>,
    ) -> Tried<State<B::Key>> {
        Ok(self.state(option, from.rest, desk)?)
    }

    #[inline(always)]
    fn filed(&self, key: B::Key) -> B::Key {
        self.board.least(key)
    }

    #[inline(always)]
    fn looks_ahead(&self, _: B::Key) -> bool {
        B::LOOKS_AHEAD
    }

    #[inline(always)]
    fn surely_wins(
        &self,
        state: State<B::Key>,
        player: Player,
        starts: bool,
        desk: &mut Desk<Self::Notes>,
    ) -> Result<bool> {
        if !B::HAS_BOUNDS {
            return Ok(false);
        }
        let rest = desk.rests.scores(state.rest, desk.meter)?;
        let mut failure = Ok(());
        let wins = self.board.surely_wins(
            state.key,
            player,
            (rest[player as usize], starts),
            #[inline(always)]
            |key| match desk.own.notes.scores[player as usize].get(key) {
                Some(known) => known,
                None => self.score(key, player, desk).unwrap_or_else(|error| {
                    failure = Err(error);
                    Scores::UNKNOWN
                }),
            },
        );
        failure.map(|()| wins)
    }
}
