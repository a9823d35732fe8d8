//! An impartial game of pictures on bitboards, for the pruning search.

use std::array::from_fn;

use super::Tiling;
use super::frame::{Frame, Joins, MOST_PLANES, key_of, planes_of};
use crate::budget::meter::Meter;
use crate::engine::search::bits::Bits;
use crate::engine::search::{Erased, Options, Part, Question, Search, cpu};
use crate::error::Result;
use crate::rules::datum::Encoded;

/// How many moves are made at a time.
const LANES: usize = 8;

/// The searches of one game. Boards that fit the same frame share one.
#[derive(Default)]
pub(in crate::rules::user) struct Searches {
    narrow: Vec<Framed<u64, u64, 1>>,
    wide: Vec<Framed<u128, u128, 1>>,
    two_letters: Vec<Framed<u64, u128, 2>>,
    more_letters: Vec<Framed<u64, u128, MOST_PLANES>>,
}

/// A frame whose `K` planes lie side by side in one key.
struct Framed<B, Key, const K: usize> {
    board: Board<B, K>,
    rows: usize,
    search: Search<Key>,
}

struct Board<B, const K: usize> {
    frame: Frame<B>,
    descent: ([u32; MOST_PLANES], u32),
}

impl Searches {
    /// Answers for one of the regions that a board splits into, unless no frame holds it or play
    /// may go on for ever.
    pub(in crate::rules::user) fn answer(
        &mut self,
        game: (&str, &Tiling),
        region: Encoded,
        question: Question,
        meter: &Meter,
    ) -> Result<Option<u64>> {
        match (region.size().iter().product(), game.1.letters.len()) {
            (..=64usize, 1) => answer_in(&mut self.narrow, game, region, question, meter),
            (..=128, 1) => answer_in(&mut self.wide, game, region, question, meter),
            (..=64, 2) => answer_in(&mut self.two_letters, game, region, question, meter),
            (..=32, 3..=MOST_PLANES) => {
                answer_in(&mut self.more_letters, game, region, question, meter)
            }
            _ => Ok(None),
        }
    }
}

fn answer_in<B: Bits, Key: Bits, const K: usize>(
    frames: &mut Vec<Framed<B, Key, K>>,
    (name, tiling): (&str, &Tiling),
    region: Encoded,
    question: Question,
    meter: &Meter,
) -> Result<Option<u64>> {
    let [height, width] = region.size();
    let holds = |it: &Framed<B, Key, K>| height <= it.rows && width as u32 <= it.board.frame.stride;
    if !frames.iter().any(holds) {
        let stride = Key::BITS / (K * height) as u32;
        let Some((descent, frame)) = tiling.descent.zip(Frame::new(tiling, stride)) else {
            return Ok(None);
        };
        frames.push(Framed {
            board: Board { frame, descent },
            rows: height,
            search: Search::default(),
        });
    }
    let busiest = frames.iter_mut().filter(|it| holds(it)).max_by_key(|it| it.search.nodes());
    let Some(Framed { board, search, .. }) = busiest else { return Ok(None) };
    let planes = tiling.planes::<B, K>(region).map(|plane| {
        let place = |cell: u32| cell / width as u32 * board.frame.stride + cell % width as u32;
        plane.members().fold(B::NONE, |set, cell| set | B::ONE << place(cell))
    });
    let (joins, mut parts) = (board.frame.joins(&planes.map(|plane| [plane])), Vec::new());
    board.frame.each_region(joins.live[0], (&joins, 0), |cells| {
        parts.extend(board.part(planes, cells, (&joins, 0)))
    });
    let (board, vectors) = (&*board, meter.vectors());
    let options = &|key, options: &mut Options<'_, Key>| {
        cpu::tuned(
            vectors,
            #[inline(always)]
            || board.options(key, options),
        );
        Ok(true)
    };
    search.answer(&Erased { name, options }, (&parts, 0), question, meter)
}

impl<B: Bits, const K: usize> Board<B, K> {
    /// A region of one of some boards, unless symmetry shows that the second player wins it.
    #[inline(always)]
    fn part<Key: Bits, const N: usize>(
        &self,
        planes: [B; K],
        cells: B,
        (joins, lane): (&Joins<B, N>, usize),
    ) -> Option<Part<Key>> {
        let region = self.frame.least(planes, cells);
        if region.is_centred && self.frame.is_paired(&region) {
            return None;
        }
        let (key, (weights, fall)) = (key_of(region.planes), self.descent);
        let weight: u32 = (0..K).map(|index| weights[index] * region.planes[index].count()).sum();
        // Cells that play passes through make a region hard.
        let (across, down) = (joins.steps[0][lane] & cells, joins.steps[1][lane] & cells);
        let passed_through = across & across << 1 | down & down << (self.frame.stride % B::BITS);
        let size = 3 * (across.count() + down.count()) + 16 * passed_through.count();
        let size = if size == 0 { cells.count() } else { size };
        Some(Part { key, size, most: weight >> fall.ilog2() })
    }

    #[inline(always)]
    fn options<Key: Bits>(&self, key: Key, options: &mut Options<'_, Key>) {
        let (frame, planes): (_, [B; K]) = (&self.frame, planes_of(key));
        let [_, [height, width]] = frame.bounds(planes.iter().fold(B::NONE, |all, &it| all | it));
        let (mut boards, mut delays, mut count) = ([[B::NONE; LANES]; K], [0; LANES], 0);
        for stamp in frame.stamps.iter().rev() {
            for corner in stamp.places(&planes).members() {
                for plane in 0..K {
                    boards[plane][count] = planes[plane] ^ stamp.flips[plane] << corner;
                }
                // Moves near the middle come first, since they soonest cut a region up.
                let row = frame.row_of(corner);
                delays[count] = 14 * (2 * row + stamp.size[0]).abs_diff(height)
                    + 2 * (2 * (corner - row * frame.stride) + stamp.size[1]).abs_diff(width)
                    + stamp.size[0]
                    - 1;
                count = (count + 1) % LANES;
                if count == 0 && self.add(&boards, &delays, options) {
                    return;
                }
            }
        }
        if count > 0 {
            boards.iter_mut().for_each(|plane| plane[count..].fill(B::NONE));
            self.add(&boards, &delays[..count], options);
        }
    }

    /// Adds the moves to some boards, and says whether those so far suffice.
    #[inline(always)]
    fn add<Key: Bits>(
        &self,
        boards: &[[B; LANES]; K],
        delays: &[u32],
        options: &mut Options<'_, Key>,
    ) -> bool {
        let joins = self.frame.joins(boards);
        let firsts = self.frame.first_regions(&joins.live, |step| joins.steps[step]);
        let rests = from_fn(|lane| joins.live[lane] ^ firsts[lane]);
        let seconds = self.frame.first_regions(&rests, |step| joins.steps[step]);
        for (lane, &delay) in delays.iter().enumerate() {
            let planes = from_fn(|plane| boards[plane][lane]);
            let (mut cells, mut next, mut rest) = (firsts[lane], seconds[lane], joins.live[lane]);
            while rest != B::NONE {
                if cells == B::NONE {
                    [cells] = self.frame.first_regions(&[rest], |step| [joins.steps[step][lane]]);
                }
                if let Some(part) = self.part(planes, cells, (&joins, lane)) {
                    options.add(part);
                }
                (rest, cells, next) = (rest ^ cells, next, B::NONE);
            }
            options.end_move(0, delay);
        }
        options.suffice()
    }
}
