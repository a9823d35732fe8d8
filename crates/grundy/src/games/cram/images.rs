//! The one key of a region and all its turned and mirrored images.

use super::frame::Frame;
use crate::engine::search::bits::Bits;

/// Some cells, and how far on are those that they change places with.
type Swap<B> = (B, u32);

pub(super) struct Images<B> {
    /// The swaps that transpose the square in the frame's corner, a diagonal at a time.
    transpose: Vec<Swap<B>>,
    /// Those that turn the frame upside down: its halves, then the halves of those.
    flip: Vec<Swap<B>>,
}

impl<B: Bits> Images<B> {
    pub(super) fn new(frame: &Frame<B>) -> Images<B> {
        let diagonal = |offset| {
            let on_it = |row, column| column == row + offset && column < frame.height;
            (frame.cells_where(on_it), offset * (frame.width - 1))
        };
        let (mut flip, mut tops, mut rows) = (Vec::new(), vec![0], frame.height);
        while rows > 1 {
            let (half, apart) = (rows / 2, rows.div_ceil(2));
            let is_upper = |row, _| tops.iter().any(|&top| (top..top + half).contains(&row));
            flip.push((frame.cells_where(is_upper), apart * frame.width));
            (tops, rows) = (tops.iter().flat_map(|&top| [top, top + apart]).collect(), half);
        }
        Images { transpose: (0..frame.height).map(diagonal).collect(), flip }
    }

    /// The least of each region's images that are no higher than wide, in the corner. It is empty
    /// if the region is, or if the second player wins by answering each domino with its image under
    /// a half turn.
    #[inline(always)]
    pub(super) fn keys<const N: usize>(&self, frame: &Frame<B>, regions: &[B; N]) -> [B; N] {
        let (mut cornered, mut last_rows, mut last_columns) = (*regions, [0; N], [0; N]);
        for lane in 0..N {
            let region = regions[lane].max(B::ONE);
            let (top, left) = (frame.row_of(region.first()), frame.columns(region).first());
            let [bottom, right] = frame.far_corner(region);
            cornered[lane] = regions[lane] >> ((top * frame.width + left) % B::BITS);
            (last_rows[lane], last_columns[lane]) = (bottom - top, right - left);
        }
        let mut transposed = [B::NONE; N];
        for &(cells, by) in &self.transpose {
            for lane in 0..N {
                let region = cornered[lane];
                transposed[lane] = transposed[lane] | (region & cells) << by | region >> by & cells;
            }
        }

        // Only a square region lies flat in two ways.
        let mut flat = [cornered; 2];
        for lane in 0..N {
            let (down, across) = (last_rows[lane], last_columns[lane]);
            flat[0][lane] = if down > across { transposed[lane] } else { cornered[lane] };
            flat[1][lane] = if down >= across { transposed[lane] } else { cornered[lane] };
            (last_rows[lane], last_columns[lane]) = (down.min(across), down.max(across));
        }
        let mut flipped = flat;
        for &(cells, by) in &self.flip {
            for region in flipped.as_flattened_mut() {
                let differing = (*region ^ *region >> by) & cells;
                *region = *region ^ differing ^ differing << by;
            }
        }

        let mut keys = cornered;
        for lane in 0..N {
            let (down, across) = (last_rows[lane], last_columns[lane]);
            let after_last = !(down * frame.width + across) % B::BITS;
            let empty_rows = (frame.height - 1 - down) * frame.width % B::BITS;
            let mut least = !B::NONE;
            for way in 0..2 {
                for image in [flat[way][lane], flipped[way][lane] >> empty_rows] {
                    least = least.min(image).min(image.reversed() >> after_last);
                }
            }
            // A domino overlaps its image only if it covers the centre, which even sides lack.
            let (region, centre) = (flat[0][lane], down / 2 * frame.width + across / 2);
            let spoilt = region >> (centre % B::BITS) & B::narrow((!(down & across) & 1).into());
            let unpaired = region ^ region.reversed() >> after_last | spoilt;
            keys[lane] = if unpaired == B::NONE { B::NONE } else { least };
        }
        keys
    }
}
