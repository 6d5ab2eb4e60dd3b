//! What a run came to.

use crate::batch::Skipped;
use crate::judge::{Score, Status};
use crate::record::diagnostic::Kind;

/// How a count stands to the recorded result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Agreement {
    /// They are the same.
    Agrees,
    /// They are the same only by doubtful marks, without which the other player could win.
    Doubtful,
    /// They are not the same.
    Differs,
    /// The game could not be counted.
    Unfinished,
    /// It was counted, but the record has no count to compare with.
    Uncompared,
}

impl Agreement {
    pub(crate) fn of(score: &Score) -> Agreement {
        match (score.result(), score.agrees()) {
            (None, _) => Agreement::Unfinished,
            (_, Some(true)) if score.winner_but_for_the_marks().is_some() => Agreement::Doubtful,
            (_, Some(true)) => Agreement::Agrees,
            _ if score.disagrees() => Agreement::Differs,
            _ => Agreement::Uncompared,
        }
    }
}

/// The totals of a run, or of as much as it has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    statuses: [u64; 4],
    diagnostics: Vec<(Kind, u64)>,
    agreements: [u64; 5],
    /// The files that were passed over.
    pub skipped: Skipped,
    /// The games that a filter left out.
    pub filtered: u64,
    /// The games that were left out as repeats.
    pub repeated: u64,
}

impl Summary {
    pub(crate) fn add(&mut self, status: Status, kinds: &[(Kind, u64)], score: Option<Agreement>) {
        self.statuses[status as usize] += 1;
        score.into_iter().for_each(|agreement| self.agreements[agreement as usize] += 1);
        for &(kind, count) in kinds {
            match self.diagnostics.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, total)) => *total += count,
                None => self.diagnostics.push((kind, count)),
            }
        }
    }

    /// The games that were kept, with the inputs that were unreadable.
    pub fn games(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// Those and the games that were left out.
    pub fn games_read(&self) -> u64 {
        self.games() + self.filtered + self.repeated
    }

    /// How many of the [`games`](Summary::games) have this status.
    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// How many of them were scored with this outcome.
    pub fn with_agreement(&self, agreement: Agreement) -> u64 {
        self.agreements[agreement as usize]
    }

    /// The worst first, then the most frequent.
    #[cfg(feature = "render")]
    pub(crate) fn diagnostics(&self) -> Vec<(Kind, u64)> {
        let mut sorted = self.diagnostics.clone();
        sorted.sort_by_key(|&(kind, count)| (std::cmp::Reverse((kind.severity, count)), kind.code));
        sorted
    }
}
