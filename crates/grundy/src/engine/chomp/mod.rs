//! Tables of Chomp positions.
