//! The request-and-answer API, for JavaScript.
