//! A batch of reviews that goes on where an earlier one was stopped.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Runner;
use crate::batch::Sources;
use crate::formats::json::answer::HasJson;
use crate::formats::json::output::Heading;
use crate::formats::json::review::Reviewed;
use crate::judge::ask::{self, Question};
use crate::judge::{Answer, Judge, Judgement, Options, Review};
use crate::record::diagnostic::Diagnostics;

/// As [`ask::Review`], but a game is not judged again if an earlier run has saved an engine's
/// review of it. That must be of the same moves, players, date, rules and komi.
#[derive(Clone, Debug, Default)]
pub struct ResumedReview {
    /// By [`key`](ResumedReview::key).
    earlier: Arc<HashMap<u64, Earlier>>,
}

#[derive(Debug)]
struct Earlier {
    review: Review,
    files: Vec<PathBuf>,
}

impl ResumedReview {
    /// Reads the whole reviews that these records hold, and keeps them in memory. `options` are
    /// those of the run that is to follow. No engine is started.
    pub fn new(saved: Sources, options: Options) -> ResumedReview {
        let mut earlier = HashMap::<_, Earlier>::new();
        Runner::new(saved).options(options).visit(ask::Replay, |entry, game| {
            let review = game
                .and_then(|game| Some((game, Review::saved(game, &mut Diagnostics::default())?)));
            if let Some((game, mut review)) = review.filter(|(_, review)| review.is_whole()) {
                // It is for another record than the one that holds it.
                review.stays_as_saved = false;
                let known =
                    earlier.entry(Self::key(game)).or_insert(Earlier { review, files: Vec::new() });
                known.files.extend(entry.id.source.file.clone());
            }
            Continue(())
        });
        ResumedReview { earlier: Arc::new(earlier) }
    }

    /// The files that hold an earlier review of this game; `None` if there is no such review.
    pub fn files_with(&self, game: &Judgement<'_>) -> Option<impl Iterator<Item = &Path>> {
        Some(self.earlier.get(&Self::key(game))?.files.iter().map(PathBuf::as_path))
    }

    /// It is the same with and without a review in the record.
    pub(crate) fn key(game: &Judgement<'_>) -> u64 {
        let (info, replay, mut hasher) = (game.info(), game.replay(), DefaultHasher::new());
        (info.size, &info.players, &info.date, info.komi, game.rules()).hash(&mut hasher);
        (&replay.setup, &replay.edits).hash(&mut hasher);
        replay.moves().iter().for_each(|played| (played.color, played.vertex).hash(&mut hasher));
        hasher.finish()
    }
}

impl Question for ResumedReview {
    type Found = Review;

    fn games_a_chunk(&self) -> usize {
        1
    }

    fn find(&mut self, judge: &mut Judge, game: &mut Judgement<'_>) -> Review {
        match self.earlier.get(&Self::key(game)) {
            Some(earlier) => earlier.review.clone(),
            None => ask::Review.find(judge, game),
        }
    }

    fn review_in(found: &Review) -> Option<&Review> {
        Some(found)
    }
}

impl HasJson for ResumedReview {
    fn write(
        game: &Answer<'_, Self>,
        heading: Heading<'_>,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        heading.write(Reviewed::new(game.record(), game.found()), out)
    }
}
