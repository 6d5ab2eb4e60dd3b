//! What a judge thinks of one position.

use crate::go::{Color, Vertex};

/// The opinion of one position. Leads are Black's, in points, with komi.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// `None` where the built-in estimator cannot tell, as in a problem.
    pub lead: Option<f64>,
    /// From the built-in estimator: the least and the most that the lead is likely to be.
    pub range: Option<(f64, f64)>,
    /// The best next move, and then those that are expected to follow. It may be empty.
    pub best_line: Vec<Vertex>,
    /// What the move that led here cost its player: 0 if the lead moved their way, or it was the
    /// best move. `None` at the start, for an illegal move, where stones were also set up, and from
    /// the built-in estimator, whose swings are mostly noise.
    pub loss: Option<f64>,
}

impl Assessment {
    /// The best next move.
    pub fn best(&self) -> Option<Vertex> {
        self.best_line.first().copied()
    }

    /// `Black leads by 3.2`, or with a range, `White leads by roughly 4 (W+14 to B+6)`.
    pub(crate) fn in_words(&self) -> Option<String> {
        let leader = |lead: f64| if lead < 0.0 { Color::White } else { Color::Black };
        let margin = |lead: f64| format!("{}+{}", leader(lead).letter(), lead.abs());
        let (lead, points) = (self.lead?, self.lead?.abs());
        Some(match self.range.filter(|(low, high)| low < high) {
            None if points < 0.05 => "the game is even".to_owned(),
            None => format!("{} leads by {points:.1}", leader(lead)),
            Some((low, high)) => {
                format!(
                    "{} leads by roughly {points} ({} to {})",
                    leader(lead),
                    margin(low),
                    margin(high)
                )
            }
        })
    }
}

/// To hundredths, and never -0.
pub(super) fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

/// As finely as a comment gives a lead, so that a review is the same when it is read back.
pub(super) fn tenths(points: f64) -> f64 {
    (points * 10.0).round() / 10.0 + 0.0
}
