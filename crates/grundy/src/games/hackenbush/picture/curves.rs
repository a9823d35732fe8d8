//! The course of each edge: straight where it can be, and curved where edges would overlap.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::Point;
use super::layers::Layers;

/// A cubic Bézier curve, with `y` upward.
pub(super) type Curve = [Point; 4];

/// How far apart the middles of parallel edges are, and how far the outermost may be.
const SPREAD: f64 = 0.3;
const WIDEST: f64 = 0.8;

/// Points along a curve, to measure it by.
pub(super) fn outline(&[a, b, c, d]: &Curve) -> impl Iterator<Item = Point> {
    (0..=8).map(move |step| {
        let (t, s) = (f64::from(step) / 8.0, f64::from(8 - step) / 8.0);
        [0, 1].map(|i| s * s * (s * a[i] + 3.0 * t * b[i]) + t * t * (3.0 * s * c[i] + t * d[i]))
    })
}

pub(super) fn curves(layers: &Layers) -> Vec<Curve> {
    let ends = &layers.ends;
    let course = |(edge, &[low, high]): (usize, &[usize; 2])| {
        let parallel = |edges: &[[usize; 2]]| edges.iter().filter(|&&e| e == [low, high]).count();
        let (index, count) = (parallel(&ends[..edge]) as f64, parallel(ends) as f64);
        let offset = (index - (count - 1.0) / 2.0) * SPREAD.min(WIDEST / count);
        let (from, to @ [x, _]) = (layers.point(low), layers.point(high));
        if layers.vertices[high] == 0 {
            [[x - 0.25, 0.0], [x - 0.5, 1.0], [x + 0.5, 1.0], [x + 0.25, 0.0]]
        } else if low == 0 {
            bowed([x + 1.3 * offset, 0.0], to, 0.0)
        } else if from[1] == to[1] {
            let between = |&&other: &&usize| {
                (layers.places.across[other] - from[0]) * (layers.places.across[other] - x) < 0.0
            };
            let jumped =
                layers.places.rows[layers.places.levels[low]].iter().filter(between).count() as f64;
            let lift = if jumped > 0.0 {
                0.9 * jumped / (jumped + 2.0) + 0.05 * jumped.min(3.0)
            } else {
                0.0
            };
            let offset = if jumped > 0.0 { index * SPREAD / count } else { offset };
            bowed(from, to, (lift + offset) * (x - from[0]).signum())
        } else {
            bowed(from, to, 1.3 * offset)
        }
    };
    let mut curves: Vec<Curve> = ends.iter().enumerate().map(course).collect();
    (1..layers.vertices.len()).for_each(|vertex| add_loops(layers, vertex, &mut curves));
    curves
}

/// A curve whose middle is `bow` to the left of the straight line.
fn bowed(from: Point, to: Point, bow: f64) -> Curve {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let aside = bow * 4.0 / 3.0 / dx.hypot(dy).max(1e-9);
    let control = |t: f64| [from[0] + t * dx - aside * dy, from[1] + t * dy + aside * dx];
    [from, control(1.0 / 3.0), control(2.0 / 3.0), to]
}

/// The step, to the right and up, from a vertex to where its edges leave most room for its name.
pub(super) fn clear_side(layers: &Layers, vertex: usize, curves: &[Curve]) -> Point {
    const SIDES: [Point; 8] = [
        [1.0, 0.0],
        [-1.0, 0.0],
        [0.8, -0.8],
        [0.8, 0.8],
        [-0.8, -0.8],
        [-0.8, 0.8],
        [0.0, 1.0],
        [0.0, -1.0],
    ];
    /// The cosine of an angle that is wide enough.
    const CLEAR: f64 = 0.6;
    let [x, y] = layers.point(vertex);
    let leaving = layers.ends.iter().zip(curves).flat_map(|(ends, curve)| {
        (0..2).filter(|&end| ends[end] == vertex).map(|end| curve[1 + end])
    });
    let crowding = |side: &Point| {
        let cosine = |[to_x, to_y]: Point| {
            let (dx, dy) = (to_x - x, to_y - y);
            (dx * side[0] + dy * side[1]) / dx.hypot(dy) / side[0].hypot(side[1])
        };
        (leaving.clone().map(cosine).fold(CLEAR, f64::max) * 100.0).round() as i32
    };
    SIDES.into_iter().min_by_key(crowding).unwrap_or(SIDES[0])
}

/// Draws the loops at a vertex as petals, in the widest angle that its other edges leave.
fn add_loops(layers: &Layers, vertex: usize, curves: &mut [Curve]) {
    let at @ [x, y] = layers.point(vertex);
    let (mut loops, mut angles) = (Vec::new(), Vec::new());
    for (edge, ends) in layers.ends.iter().enumerate() {
        match ends.map(|end| end == vertex) {
            [true, true] => loops.push(edge),
            [false, false] => {}
            [starts, _] => {
                let toward = curves[edge][if starts { 1 } else { 2 }];
                // Measured from straight up, so that the left wins a tie, away from the name.
                angles.push(((toward[1] - y).atan2(toward[0] - x) - FRAC_PI_2).rem_euclid(TAU));
            }
        }
    }
    angles.sort_by(f64::total_cmp);
    angles.extend(angles.first().map(|first| first + TAU));
    let gaps = angles.windows(2).map(|pair| (pair[0], pair[1] - pair[0]));
    let wider = |best: (f64, f64), gap: (f64, f64)| if gap.1 > best.1 + 1e-6 { gap } else { best };
    let (start, width) = gaps.fold((0.0, 0.0), wider);
    let share = width / (loops.len() + 1) as f64;
    for (index, edge) in loops.into_iter().enumerate() {
        let (middle, half) =
            (FRAC_PI_2 + start + share * (index + 1) as f64, (share / 2.0).min(0.7));
        let reach = 0.8 / half.cos();
        let control = |angle: f64| [x + reach * angle.cos(), y + reach * angle.sin()];
        curves[edge] = [at, control(middle - half), control(middle + half), at];
    }
}
