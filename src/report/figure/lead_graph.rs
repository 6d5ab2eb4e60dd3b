//! Who led when, as a picture or a page shows it.

use crate::judge::{Mistake, Review};

/// Black's lead in points, with komi counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lead {
    pub points: f64,
    /// The lowest and the highest that it is likely to be.
    pub range: Option<(f64, f64)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LeadGraph {
    /// Whose opinion this is, such as `KataGo`.
    pub judge: String,
    /// At the start and after each move.
    pub leads: Vec<Option<Lead>>,
    pub mistakes: Vec<Mistake>,
}

impl LeadGraph {
    /// `None` if the review gave no lead.
    pub(crate) fn of(review: &Review) -> Option<LeadGraph> {
        let leads: Vec<_> = (review.positions().iter())
            .map(|position| Some(Lead { points: position.lead?, range: position.range }))
            .collect();
        let judge = format!("{}{}", review.reviewer(), review.komi_remark());
        let mistakes = review.mistakes().to_vec();
        leads.iter().any(Option::is_some).then_some(LeadGraph { judge, leads, mistakes })
    }
}

/// `B+3.5`, `W+12` or `even`.
pub(in crate::report) fn lead_text(points: f64) -> String {
    match (points * 10.0).round() / 10.0 {
        rounded if rounded > 0.0 => format!("B+{rounded}"),
        rounded if rounded < 0.0 => format!("W+{}", -rounded),
        _ => "even".to_owned(),
    }
}

impl Lead {
    /// `B+3.5 (W+1 to B+8)`.
    pub(in crate::report) fn text(self) -> String {
        let points = lead_text(self.points);
        match self.range.filter(|(low, high)| low < high) {
            Some((low, high)) => format!("{points} ({} to {})", lead_text(low), lead_text(high)),
            None => points,
        }
    }
}
