//! The count of a record: where its dead stones come from, and how it stands to the recorded result.

mod audit;
mod comparison;
pub(super) mod ending;
pub(crate) mod groups;
mod marks;
mod result;
mod scorer;

pub use comparison::{Cause, Contradiction};
pub(crate) use ending::is_problem;
pub(crate) use marks::{DEAD, Marks, NewMarks, STAMP};
pub use result::{DeadFrom, Score};
pub(super) use scorer::Scorer;
