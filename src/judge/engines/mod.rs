//! A game as the questions that an engine takes.

pub(super) mod katago;
pub(super) mod parts;
