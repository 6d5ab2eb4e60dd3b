//! A game's facts alone.

use super::output::Info;
use crate::judge::Judgement;

impl Judgement<'_> {
    /// The `info` object of [`to_json`](Judgement::to_json), without the cost of the rest.
    ///
    /// ```
    /// let record = kifu::read("(;KM[6,5])")?;
    /// assert!(kifu::Judge::default().check(&record).info_to_json().contains(r#""komi":6.5"#));
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn info_to_json(&self) -> String {
        super::formatter::to_string(&Info::of(self.info(), self.record().server))
    }
}
