//! What can be proved or read out about life and death, with no network.

pub(super) mod benson;
pub(super) mod eye;
pub(super) mod ladders;
pub(super) mod pass_alive;
pub(super) mod seki;
pub(super) mod shut_in;
