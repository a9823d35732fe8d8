//! Labels for the vertices of a game graph.
