//! Nim-sequences of heap games.
