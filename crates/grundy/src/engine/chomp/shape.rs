//! Staircases: row lengths, longest first, with the poison counted and no empty rows.

/// The number of cells.
pub(super) fn cells(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |sum, &length| sum.saturating_add(length))
}

/// The staircase reflected in its diagonal. It has as many rows as the first row is long.
pub(super) fn transposed(rows: &[u64]) -> Vec<u64> {
    let height = |column| rows.partition_point(|&length| length > column) as u64;
    (0..rows[0]).map(height).collect()
}

/// Whether `inner` fits in `outer` without being reflected.
pub(super) fn contains(outer: &[u64], inner: &[u64]) -> bool {
    inner.len() <= outer.len() && inner.iter().zip(outer).all(|(inner, outer)| inner <= outer)
}

/// The least staircase that contains both.
pub(super) fn union(one: &[u64], other: &[u64]) -> Vec<u64> {
    let length = |rows: &[u64], row: usize| rows.get(row).copied().unwrap_or(0);
    (0..one.len().max(other.len())).map(|row| length(one, row).max(length(other, row))).collect()
}

/// A quick lower bound on the staircases inside this one, not counting its first row or column.
pub(super) fn least_positions(rows: &[u64]) -> u64 {
    let inside_bar = |height: u64, width: u64| {
        let (short, long) = (height.min(width), height.max(width) as f64);
        (1..short.min(64)).map(|i| (long + i as f64) / i as f64).product::<f64>() as u64
    };
    (1..).zip(rows).map(|(height, &width)| inside_bar(height, width)).max().unwrap_or(1)
}
