//! Graph readers.
