//! What must be decided in input order: repeats, the limit and the summary.

use std::num::NonZeroU64;

use super::summary::{Agreement, Summary};
use crate::collection::{GameKey, SeenGames};
use crate::judge::ask::Question;
use crate::judge::{Answer, Status};
use crate::record::Refusal;
use crate::record::diagnostic::Kind;

/// As much of a game as the counter needs. Unlike an answer, it can go to another thread.
pub(super) struct Digest {
    status: Status,
    diagnostics: Vec<(Kind, u64)>,
    agreement: Option<Agreement>,
    key: Option<GameKey>,
    is_listed: bool,
}

impl Digest {
    pub fn of<Q: Question>(answer: &Answer<'_, Q>, key: Option<GameKey>) -> Digest {
        Digest {
            status: answer.status(),
            diagnostics: answer.diagnostics.counts().to_vec(),
            agreement: answer.score().map(Agreement::of),
            key,
            is_listed: answer.is_listed(),
        }
    }

    pub fn refused(refusal: &Refusal) -> Digest {
        let (status, diagnostics) = (Status::Unreadable, refusal.diagnostics.counts().to_vec());
        Digest { status, diagnostics, agreement: None, key: None, is_listed: false }
    }
}

pub(super) struct Counter {
    pub summary: Summary,
    seen: SeenGames,
    /// How many more games may be listed.
    room: u64,
}

impl Counter {
    pub fn new(limit: Option<NonZeroU64>) -> Counter {
        let room = limit.map_or(u64::MAX, u64::from);
        Counter { summary: Summary::default(), seen: SeenGames::new(), room }
    }

    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// Counts a game, and says whether it stays: a repeat does not.
    pub fn admit(&mut self, digest: Digest) -> bool {
        if digest.key.is_some_and(|key| !self.seen.insert(key)) {
            self.summary.repeated += 1;
            return false;
        }
        self.summary.add(digest.status, &digest.diagnostics, digest.agreement);
        self.room -= u64::from(digest.is_listed);
        true
    }
}
