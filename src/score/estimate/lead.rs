//! Who is ahead, by how much, and how sure that is.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::go::{Points, Scoring};
use crate::score::counting::Terms;
use crate::score::network::prediction::{Guess, Prediction};
use crate::score::position::ScoringPosition;

/// The sides of the boards that the network learned from. Of others, it knows no lead.
const KNOWN_SIDES: RangeInclusive<u8> = 5..=19;

/// Black's lead with komi, and the range in which the true one very likely lies. White leads by a
/// negative number. Prints as `B+12, from 4 to 20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Lead {
    /// The count, or for an unfinished game the best guess.
    pub points: Points,
    /// The least that it may be.
    pub low: Points,
    /// The most that it may be.
    pub high: Points,
}

impl Lead {
    /// A count that is beyond doubt.
    pub(crate) fn exactly(points: Points) -> Lead {
        Lead { points, low: points, high: points }
    }

    /// One look at any position, with nothing counted: enough for a point of a graph.
    pub(crate) fn at_first_sight(position: &ScoringPosition, terms: Terms) -> Option<Lead> {
        Lead::guessed(Prediction::studied(position).lead(), position, terms)
    }

    /// The lead of an unfinished game, in halves of a point and with a range of whole ones.
    pub(super) fn guessed(guess: Guess, position: &ScoringPosition, terms: Terms) -> Option<Lead> {
        let size = position.board.size();
        if !KNOWN_SIDES.contains(&size.width()) || !KNOWN_SIDES.contains(&size.height()) {
            return None;
        }
        // Under area scoring stones count in place of prisoners, and the mover may get one more.
        let made = match terms.rules.scoring {
            Scoring::Territory => {
                f64::from(position.captures.black) - f64::from(position.captures.white)
            }
            Scoring::Area => {
                f64::from(position.stones_ahead()) + f64::from(position.to_play.sign()) / 2.0
            }
        };
        let given = terms.komi.to_f64() + f64::from(terms.compensation());
        let (points, reach) = (f64::from(guess.points) + made - given, f64::from(guess.reach));
        // However close the game, a guess is no draw.
        let halves = (2.0 * points.abs()).round().max(1.0).copysign(points);
        Some(Lead {
            points: Points::hundredths(50 * halves as i64),
            low: Points::whole((points - reach).floor() as i64),
            high: Points::whole((points + reach).ceil() as i64),
        })
    }
}

/// The range is seen from the leader's side.
impl fmt::Display for Lead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Lead { points, low, high } = *self;
        let (low, high) = if points < Points::ZERO { (-high, -low) } else { (low, high) };
        match points.cmp(&Points::ZERO) {
            std::cmp::Ordering::Less => write!(f, "W+{}", -points),
            std::cmp::Ordering::Equal => write!(f, "0"),
            std::cmp::Ordering::Greater => write!(f, "B+{points}"),
        }?;
        if low == high { Ok(()) } else { write!(f, ", from {low} to {high}") }
    }
}
