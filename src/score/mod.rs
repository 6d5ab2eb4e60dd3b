//! Life and death, unplayed moves and counting. A position and its rules go in and a count comes
//! out; nothing here can see a record or its result.

// Each uses only those above it.
mod partition;

mod position;

mod life;

mod counting;

mod network;

mod finishing;

mod estimate;

#[cfg(test)]
mod tests;

pub(crate) use counting::{Convention, Count, Terms};
pub use counting::{Tally, Territory};
pub use estimate::Lead;
pub(crate) use estimate::{Estimate, Group};
pub(crate) use life::pass_alive::PassAlive;
pub use network::training::TrainingPosition;
pub(crate) use position::ScoringPosition;
