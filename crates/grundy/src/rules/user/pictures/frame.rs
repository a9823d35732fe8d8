//! A game's pictures as masks, for boards that fit a word: a plane of bits for each letter.

use std::array::from_fn;

use super::{Picture, Tiling};
use crate::engine::search::bits::Bits;
use crate::games::grid::turns::{Turn, Turns};
use crate::value::Player;

pub(super) const MOST_PLANES: usize = 4;

/// How many different distances may lie between the cells that one place joins.
const MOST_STEPS: usize = 8;

/// A grid whose rows are `stride` bits apart.
pub(super) struct Frame<B> {
    pub(super) stride: u32,
    /// The same where there is a second row. A shift by a whole word would overflow.
    down: u32,
    /// Multiplies where dividing by the stride would be slow.
    inverse: u32,
    first_row: B,
    turns: Turns,
    pub(super) stamps: Vec<Stamp<B>>,
    reaches: Vec<Reach<B>>,
    /// The distances at which cells are joined. The first two are across and down.
    steps: Vec<u32>,
}

/// A picture, with its corner in the first cell.
pub(super) struct Stamp<B> {
    pub(super) owner: Option<Player>,
    pub(super) size: [u32; 2],
    /// Where its corner may be without its rows wrapping round.
    fits: B,
    /// Each cell's distance from the corner, and the plane that it must be in.
    asks: Vec<(u32, usize)>,
    /// What it changes in each plane, and the same as letters.
    pub(super) flips: [B; MOST_PLANES],
    pub(super) writes: Vec<(u32, u8)>,
}

/// Where a picture can ever lie. Pictures that differ only in letters that become each other share one.
#[derive(PartialEq)]
struct Reach<B> {
    fits: B,
    /// Each cell's distance from the corner, and a bit for each plane that it may be in.
    asks: Vec<(u32, u8)>,
    /// A tree on its cells: for each edge, which step it is and the distance of its first end.
    links: Vec<(usize, u32)>,
}

/// For each of `N` boards, the cells that still matter, and those joined to the cell a step later.
pub(super) struct Joins<B, const N: usize> {
    pub(super) live: [B; N],
    pub(super) steps: [[B; N]; MOST_STEPS],
}

/// A region in the corner of the frame.
pub(super) struct Region<B, const K: usize> {
    pub(super) planes: [B; K],
    pub(super) size: [u32; 2],
    /// Whether a half turn, which the rules allow, leaves it as it is.
    pub(super) is_centred: bool,
}

/// Planes side by side.
#[inline(always)]
pub(super) fn key_of<B: Bits, Key: Bits, const K: usize>(planes: [B; K]) -> Key {
    let placed =
        |index: usize| Key::narrow(planes[index].wide()) << (index as u32 * Key::BITS / K as u32);
    (0..K).fold(Key::NONE, |key, index| key | placed(index))
}

#[inline(always)]
pub(super) fn planes_of<B: Bits, Key: Bits, const K: usize>(key: Key) -> [B; K] {
    let bits = Key::BITS / K as u32;
    from_fn(|index| {
        B::narrow((key >> (index as u32 * bits) & !Key::NONE >> (Key::BITS - bits)).wide())
    })
}

fn set_of<B: Bits>(cells: impl Iterator<Item = u32>) -> B {
    cells.fold(B::NONE, |set, cell| set | B::ONE << cell)
}

impl<B: Bits> Stamp<B> {
    fn new(tiling: &Tiling, (owner, picture): &(Option<Player>, Picture), stride: u32) -> Stamp<B> {
        let size = picture.size.map(|side| side as u32);
        let asked =
            picture.asked(stride as usize).map(|(offset, old, new)| (offset as u32, old, new));
        let changed = asked.clone().filter(|(_, old, new)| old != new);
        let flips = |plane: usize| {
            let is_of = |letter| tiling.letters.get(plane) == Some(&letter);
            set_of(changed.clone().filter(|&(_, old, new)| is_of(old) || is_of(new)).map(|it| it.0))
        };
        Stamp {
            owner: *owner,
            size,
            fits: set_of((0..B::BITS).filter(|cell| cell % stride + size[1] <= stride)),
            asks: asked
                .map(|(offset, old, _)| (offset, tiling.letters.partition_point(|&it| it < old)))
                .collect(),
            flips: from_fn(flips),
            writes: changed.map(|(offset, _, new)| (offset, new)).collect(),
        }
    }

    /// The corners of the places where it lies.
    #[inline(always)]
    pub(super) fn places<const K: usize>(&self, planes: &[B; K]) -> B {
        self.asks.iter().fold(self.fits, |all, &(offset, plane)| all & planes[plane % K] >> offset)
    }
}

impl<B: Bits> Reach<B> {
    #[inline(always)]
    fn places<const K: usize, const N: usize>(&self, boards: &[[B; N]; K]) -> [B; N] {
        let mut places = [self.fits; N];
        for &(offset, planes) in &self.asks {
            let masks: [B; K] =
                from_fn(
                    |plane| if K == 1 || planes >> plane & 1 == 1 { !B::NONE } else { B::NONE },
                );
            for lane in 0..N {
                let held =
                    (0..K).fold(B::NONE, |all, plane| all | boards[plane][lane] & masks[plane]);
                places[lane] = places[lane] & held >> offset;
            }
        }
        places
    }
}

impl<B: Bits> Frame<B> {
    /// `None` if the pictures join cells in too many ways.
    pub(super) fn new(tiling: &Tiling, stride: u32) -> Option<Frame<B>> {
        let fits = |[height, width]: [usize; 2]| {
            width as u32 <= stride && height as u32 * stride <= B::BITS
        };
        let fitting = tiling.pictures.iter().filter(|(_, picture)| fits(picture.size));
        let stamps: Vec<Stamp<B>> = fitting.map(|it| Stamp::new(tiling, it, stride)).collect();
        let (down, mut reaches) = (stride.min(B::BITS - 1), Vec::new());
        let mut steps = vec![1, down];
        for Stamp { fits, asks, .. } in &stamps {
            let mut link = |cell: usize| {
                let step_from = |&(earlier, _): &(u32, usize)| {
                    Some((steps.iter().position(|&step| step == asks[cell].0 - earlier)?, earlier))
                };
                asks[..cell].iter().filter_map(step_from).min().unwrap_or_else(|| {
                    steps.push(asks[cell].0 - asks[cell - 1].0);
                    (steps.len() - 1, asks[cell - 1].0)
                })
            };
            let links = (1..asks.len()).map(&mut link).collect();
            let sources = |plane: usize| {
                let all = tiling.sources[usize::from(tiling.letters[plane])];
                tiling
                    .letters
                    .iter()
                    .rev()
                    .fold(0, |planes, letter| planes << 1 | (all >> letter & 1) as u8)
            };
            let asks = asks.iter().map(|&(offset, plane)| (offset, sources(plane))).collect();
            reaches.extend(
                Some(Reach { fits: *fits, asks, links }).filter(|it| !reaches.contains(it)),
            );
        }
        let (inverse, first_row) = ((1u32 << 16).div_ceil(stride), set_of(0..stride));
        (steps.len() <= MOST_STEPS).then_some(Frame {
            stride,
            down,
            inverse,
            first_row,
            turns: tiling.turns,
            stamps,
            reaches,
            steps,
        })
    }

    #[inline(always)]
    pub(super) fn row_of(&self, cell: u32) -> u32 {
        (cell * self.inverse) >> 16
    }

    /// Works on several boards at a time, in loops that the compiler turns into vector code.
    #[inline(always)]
    pub(super) fn joins<const K: usize, const N: usize>(
        &self,
        boards: &[[B; N]; K],
    ) -> Joins<B, N> {
        let mut joins = Joins { live: [B::NONE; N], steps: [[B::NONE; N]; MOST_STEPS] };
        let mark = |sets: &mut [B; N], places: &[B; N], offset: u32| {
            (0..N).for_each(|lane| sets[lane] = sets[lane] | places[lane] << offset);
        };
        for reach in &self.reaches {
            let places = reach.places(boards);
            reach.asks.iter().for_each(|&(offset, _)| mark(&mut joins.live, &places, offset));
            for &(step, offset) in &reach.links {
                mark(&mut joins.steps[step % MOST_STEPS], &places, offset);
            }
        }
        joins
    }

    /// For each board, the region that holds the first of `cells`. `joins` gives one step's.
    #[inline(always)]
    pub(super) fn first_regions<const N: usize>(
        &self,
        cells: &[B; N],
        joins: impl Fn(usize) -> [B; N],
    ) -> [B; N] {
        let grow = |region: B, joined: B, step: u32| {
            region | (region & joined) << step | region >> step & joined
        };
        let (mut regions, across, down) = (cells.map(B::lowest), joins(0), joins(1));
        loop {
            let before = regions;
            for _ in 0..2 {
                for lane in 0..N {
                    regions[lane] =
                        grow(grow(regions[lane], across[lane], 1), down[lane], self.down);
                }
            }
            for (index, &step) in self.steps.iter().enumerate().skip(2) {
                let joined = joins(index % MOST_STEPS);
                (0..N).for_each(|lane| regions[lane] = grow(regions[lane], joined[lane], step));
            }
            let is_growing =
                |lane: usize| (regions[lane] != before[lane]) & (regions[lane] != cells[lane]);
            if !(0..N).fold(false, |any, lane| any | is_growing(lane)) {
                return regions;
            }
        }
    }

    /// Passes on the cells of each region among `rest`, which is some regions of one of the boards.
    #[inline(always)]
    pub(super) fn each_region<const N: usize>(
        &self,
        mut rest: B,
        (joins, lane): (&Joins<B, N>, usize),
        mut region: impl FnMut(B),
    ) {
        while rest != B::NONE {
            let [cells] = self.first_regions(&[rest], |step| [joins.steps[step][lane]]);
            region(cells);
            rest = rest ^ cells;
        }
    }

    /// The first row and column that hold any of `cells`, and how many there are to the last.
    #[inline(always)]
    pub(super) fn bounds(&self, cells: B) -> [[u32; 2]; 2] {
        let top = self.row_of(cells.first());
        let height = self.row_of(cells.end() - 1) + 1 - top;
        let (mut columns, mut folded) = (cells >> (top * self.stride), 1);
        while folded < height {
            columns = columns | columns >> (folded * self.stride);
            folded *= 2;
        }
        let columns = columns & self.first_row;
        [[top, columns.first()], [height, columns.end() - columns.first()]]
    }

    /// The same image for all that the rules' turns make of a region. If they can exchange rows and
    /// columns, the region must be no taller than the frame is wide.
    #[inline(always)]
    pub(super) fn least<const K: usize>(&self, planes: [B; K], cells: B) -> Region<B, K> {
        let [[top, left], [height, width]] = self.bounds(cells);
        let planes = planes.map(|plane| (plane & cells) >> (top * self.stride + left));
        if height < width || !self.turns.transpose() {
            return self.least_flip(planes, [height, width], self.turns);
        }
        let transposed = planes.map(|plane| self.transposed(plane));
        let lying = self.least_flip(transposed, [width, height], self.turns.after_transposing());
        let upright =
            (height == width).then(|| self.least_flip(planes, [height, width], self.turns));
        upright.filter(|upright| upright.planes < lying.planes).unwrap_or(lying)
    }

    #[inline(always)]
    fn transposed(&self, plane: B) -> B {
        set_of(plane.members().map(|cell| {
            let row = self.row_of(cell);
            (cell - row * self.stride) * self.stride + row
        }))
    }

    #[inline(always)]
    fn least_flip<const K: usize>(
        &self,
        planes: [B; K],
        size: [u32; 2],
        flips: Turns,
    ) -> Region<B, K> {
        let spare = B::BITS - ((size[0] - 1) * self.stride + size[1]);
        let half = |planes: [B; K]| planes.map(|plane| plane.reversed() >> spare);
        let (mut flipped, mut rest) = ([B::NONE; K], planes);
        for _ in 0..size[0] {
            flipped = from_fn(|plane| flipped[plane] << self.down | rest[plane] & self.first_row);
            rest = rest.map(|plane| plane >> self.down);
        }
        let turned = half(planes);
        let image = |turn, planes| if flips.has(turn) { planes } else { [!B::NONE; K] };
        let upright = image(Turn::NONE, planes).min(image(Turn::HALF, turned));
        let least = upright.min(image(Turn::FLIP, flipped).min(image(Turn::MIRROR, half(flipped))));
        Region { planes: least, size, is_centred: turned == planes && self.turns.has(Turn::HALF) }
    }

    /// Whether no picture can ever lie across its own image under a half turn. The second player then
    /// wins a region that is centred, by answering each move with that image.
    #[cold]
    pub(super) fn is_paired<const K: usize>(&self, region: &Region<B, K>) -> bool {
        let last = (region.size[0] - 1) * self.stride + region.size[1] - 1;
        self.reaches.iter().all(|reach| {
            let [places] = reach.places(&region.planes.map(|plane| [plane]));
            let mut sums =
                reach.asks.iter().flat_map(|one| reach.asks.iter().map(|other| one.0 + other.0));
            sums.all(|sum| {
                sum > last
                    || (last - sum) % 2 == 1
                    || places >> ((last - sum) / 2) & B::ONE == B::NONE
            })
        })
    }
}
