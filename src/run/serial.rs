//! A run on the caller's own thread, which is all that WebAssembly has.

use std::ops::ControlFlow::{self, Break, Continue};

use super::counter::Counter;
use super::screen::{LeftOut, Screen};
use super::{Runner, Summary};
use crate::batch::{Entry, Sources};
use crate::judge::ask::Question;
use crate::judge::{Answer, Judge, Judgement};

/// A run that is handed its entries one at a time.
pub struct Run<Q> {
    screen: Screen<Q>,
    counter: Counter,
}

impl<Q: Question> Run<Q> {
    /// Calls `visit` with the entry's answer, or with `None` if it has no record. A game that the
    /// filters, `unique` or the limit leave out is not visited.
    pub fn add<T>(
        &mut self,
        entry: &Entry,
        visit: impl FnOnce(Option<&Answer<'_, Q>>) -> T,
    ) -> Option<T> {
        if self.counter.is_full() {
            return None;
        }
        match self.screen.apply(entry) {
            Ok((answer, digest)) => self.counter.admit(digest).then(|| visit(answer.as_ref())),
            Err(why) => {
                self.counter.summary.filtered += u64::from(why == LeftOut::Filtered);
                None
            }
        }
    }

    /// The totals so far.
    pub fn summary(&self) -> &Summary {
        &self.counter.summary
    }
}

impl Runner {
    /// Begins a run that reads nothing by itself, for a caller that has the entries.
    pub fn start<Q: Question>(&self, question: Q) -> Run<Q> {
        Run { screen: Screen::new(self, question), counter: Counter::new(self.limit) }
    }

    /// Gives each entry that is kept to `visit`, until that breaks off. The answer is `None` where
    /// there is no record. It starts no thread, and so also works in WebAssembly.
    pub fn visit<Q: Question>(
        &self,
        question: Q,
        mut visit: impl FnMut(&Entry, Option<&Answer<'_, Q>>) -> ControlFlow<()>,
    ) -> Summary {
        let (mut run, mut loader) = (self.start(question), self.sources.loader());
        self.sources.feed(self.unique, 1).run(&mut |chunk| {
            run.counter.summary.skipped.add(chunk.skipped);
            chunk.try_for_each_entry(&mut loader, |entry| {
                run.add(entry, |answer| visit(entry, answer)).unwrap_or(Continue(()))?;
                if run.counter.is_full() { Break(()) } else { Continue(()) }
            })
        });
        run.counter.summary
    }

    /// The question for a caller that wants only the entries.
    pub(crate) fn only_reading(&self) -> Read {
        Read { judges_moves: self.selection.needs_verdict() }
    }

    /// As [`visit`](Runner::visit), for the entries themselves.
    pub fn visit_entries(&self, mut visit: impl FnMut(Entry) -> ControlFlow<()>) -> Summary {
        self.visit(self.only_reading(), |entry, _| visit(entry.clone()))
    }
}

/// Asks nothing. The moves are judged only for a filter that goes by the diagnostics.
#[derive(Clone, Copy)]
pub(crate) struct Read {
    judges_moves: bool,
}

impl Question for Read {
    type Found = ();

    fn games_a_chunk(&self) -> usize {
        // Enough that threads seldom meet, and few enough that a caller's slow work is shared evenly.
        32
    }

    fn play(&mut self, judge: &mut Judge, game: &mut Judgement<'_>) {
        if self.judges_moves {
            judge.walk(game, &mut ());
        }
    }

    fn find(&mut self, _: &mut Judge, _: &mut Judgement<'_>) {}
}

impl Sources {
    /// Gives each entry to `visit`, until that breaks off. It starts no thread, and so also works
    /// in WebAssembly.
    pub fn visit(&self, visit: impl FnMut(Entry) -> ControlFlow<()>) -> Summary {
        Runner::new(self.clone()).visit_entries(visit)
    }
}
