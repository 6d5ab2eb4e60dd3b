//! What a page needs of the judge: the count, the lead through the game, and every variation.

use super::hearing::Hearing;
use super::{Judge, Judgement, Score, Task};
use crate::go::Game;
use crate::record::Record;
use crate::record::diagnostic::Diagnostics;
use crate::record::replay::{Observer, Route};

/// A page that was not asked for a review goes without one past this length, and so stays quick.
const MOST_MOVES_REVIEWED_UNASKED: usize = 600;

impl Judge {
    /// [`score`](Judge::score) and [`review`](Judge::review) in one judgement, for a page or a
    /// picture with both. A problem, or a line of more than 600 moves, gets no review.
    pub fn score_and_review<'r>(&mut self, record: &'r Record) -> Judgement<'r> {
        self.hear(record, Task::Score).replay().count().review_if_a_game().conclude()
    }
}

impl Hearing<'_, '_> {
    pub(crate) fn review_if_a_game(self) -> Self {
        let is_problem = self.so_far.score().is_some_and(Score::is_problem);
        let moves = self.so_far.replay().moves().len();
        let is_game = !is_problem && (1..=MOST_MOVES_REVIEWED_UNASKED).contains(&moves);
        if is_game { self.review() } else { self }
    }
}

impl Judgement<'_> {
    /// Walks the whole tree. Returns its diagnostics, with those that only the line's count has.
    pub(crate) fn judge_every_variation(&self, observer: &mut impl Observer) -> Diagnostics {
        let (record, mut diagnostics) = (self.record(), self.record().diagnostics.clone());
        let mut game = Game::new(record.info.size, self.rules());
        self.walk(Route::Tree).run(&mut game, observer, &mut diagnostics);
        diagnostics.apply(&self.options.policy);
        diagnostics.add_other_kinds(self.diagnostics.clone());
        diagnostics
    }
}
