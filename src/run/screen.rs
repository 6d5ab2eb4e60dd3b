//! One game through the filters and the judge. No costly step is taken for a game that a cheaper
//! filter leaves out.

use super::Runner;
use super::counter::Digest;
use crate::batch::{Entry, Shard};
use crate::collection::{GameKey, Selection};
use crate::judge::ask::Question;
use crate::judge::{Answer, Judge};

/// Why a game goes no further.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LeftOut {
    Filtered,
    InAnotherShard,
}

/// Each thread has its own.
pub(super) struct Screen<Q> {
    question: Q,
    judge: Judge,
    selection: Selection,
    lists_moves: bool,
    unique: bool,
    /// Where repeats are dropped, shards go by fingerprint, so that the copies of a game meet.
    shard: Option<Shard>,
}

impl<Q: Question> Screen<Q> {
    pub fn new(runner: &Runner, question: Q) -> Screen<Q> {
        let Runner { ref selection, unique, lists_moves, .. } = *runner;
        Screen {
            question,
            judge: Judge::new(runner.judge_options()),
            selection: selection.clone(),
            lists_moves: lists_moves || unique || selection.needs_moves(),
            unique,
            shard: runner.sources.shard.filter(|_| unique),
        }
    }

    /// There is no answer for an entry that has no record.
    pub fn apply<'e>(
        &mut self,
        entry: &'e Entry,
    ) -> Result<(Option<Answer<'e, Q>>, Digest), LeftOut> {
        // What has no fingerprint belongs to the first shard.
        let is_in_shard = |key: Option<GameKey>| {
            self.shard.is_none_or(|shard| shard.holds(key.map_or(0, |key| key.fingerprint().0)))
        };
        let in_first_shard =
            |screened| if is_in_shard(None) { screened } else { Err(LeftOut::InAnotherShard) };
        let record = match &entry.loaded {
            Ok(record) => record,
            Err(refusal) => return in_first_shard(Ok((None, Digest::refused(refusal)))),
        };
        let mut game = self.judge.read(record, self.question.takes_every_line());
        if !self.selection.keeps_facts(&game) {
            return in_first_shard(Err(LeftOut::Filtered));
        }
        match self.lists_moves {
            true => self.judge.write_down(&mut game),
            false => self.question.play(&mut self.judge, &mut game),
        }
        let key = self.unique.then(|| GameKey::of(&game));
        if !is_in_shard(key) {
            return Err(LeftOut::InAnotherShard);
        }
        if !self.selection.keeps_moves(&game) {
            return Err(LeftOut::Filtered);
        }
        let answer = self.judge.answer(&mut self.question, game);
        if !self.selection.keeps_verdict(&answer) {
            return Err(LeftOut::Filtered);
        }
        let digest = Digest::of(&answer, key);
        Ok((Some(answer), digest))
    }
}
