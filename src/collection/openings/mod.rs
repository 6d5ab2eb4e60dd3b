//! The openings of many games, merged into one tree.
//!
//! `question` takes the lines out of each game. `count` keeps them in a `sorter`, from which they
//! come back with those that begin alike side by side, so that a rare line never has to be held.
//! `positions` then plays the tree that is left on a board.

mod count;
mod line;
mod positions;
mod question;
mod sorter;
mod tree;

pub use count::OpeningCount;
pub use question::{OpeningLines, Openings};
pub(crate) use tree::Unit;
pub use tree::{OpeningNode, OpeningStep, OpeningTally, OpeningTree};
