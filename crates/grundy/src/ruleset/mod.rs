//! What a game is, and what an engine may spend on it.

pub(crate) mod budget;
pub(crate) mod meter;
