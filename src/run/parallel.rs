//! A run on many threads, a chunk of games at a time.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::thread;

use super::counter::{Counter, Digest};
use super::screen::{LeftOut, Screen};
use super::{Runner, Summary, pipeline};
use crate::batch::{Chunk, Entry, Skipped};
use crate::judge::Answer;
use crate::judge::ask::Question;

/// More threads than this only cost memory.
const MOST_JOBS: usize = 256;
/// With KataGo a thread only waits, and a GPU needs many positions at once.
const GAMES_IN_FLIGHT: usize = 16;
/// The most memory that a chunk's output takes before it is needed.
const MOST_RESERVED_BYTES: usize = 1 << 20;

/// What a worker made of one chunk.
struct Worked<T> {
    /// `None` for a game that a filter left out.
    games: Vec<Option<(Digest, T, Range<usize>)>>,
    output: Vec<u8>,
    skipped: Skipped,
}

/// The next games of a run, in input order.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finished<'a, T> {
    /// What the worker returned for each, and what it wrote.
    pub games: Vec<(T, &'a [u8])>,
    /// The totals, with these games.
    pub summary: &'a Summary,
}

impl Runner {
    /// Has a worker on each thread make something of every entry that is kept, and gives that to
    /// `take` in input order, until it breaks off.
    ///
    /// A worker gets the entry, its answer if it has a record, and a buffer to append output to.
    /// It may get a game that turns out to be a repeat or past the limit; `take` does not.
    pub fn run<Q: Question, T: Send, Worker>(
        &self,
        question: Q,
        new_worker: impl Fn() -> Worker + Sync,
        mut take: impl FnMut(Finished<'_, T>) -> ControlFlow<()> + Send,
    ) -> Summary
    where
        Worker: FnMut(&Entry, Option<&Answer<'_, Q>>, &mut Vec<u8>) -> T,
    {
        let has_katago = self.options.katago.is_some();
        let games_a_chunk = if has_katago { 1 } else { question.games_a_chunk() };
        let new_worker = || self.on_chunks(question.clone(), new_worker());
        let mut counter = Counter::new(self.limit);
        let feed = self.sources.feed(self.unique, games_a_chunk);
        pipeline::run(feed, self.threads(), new_worker, |Worked { games, output, skipped }| {
            counter.summary.skipped.add(skipped);
            let mut kept = Vec::with_capacity(games.len());
            for game in games {
                match game {
                    _ if counter.is_full() => break,
                    None => counter.summary.filtered += 1,
                    Some((digest, made, written)) => {
                        kept.extend(counter.admit(digest).then(|| (made, &output[written])));
                    }
                }
            }
            take(Finished { games: kept, summary: &counter.summary })?;
            if counter.is_full() { Break(()) } else { Continue(()) }
        });
        counter.summary
    }

    fn on_chunks<Q: Question, T>(
        &self,
        question: Q,
        mut work: impl FnMut(&Entry, Option<&Answer<'_, Q>>, &mut Vec<u8>) -> T,
    ) -> impl FnMut(&mut Chunk) -> Worked<T> {
        let (mut screen, mut loader) = (Screen::new(self, question), self.sources.loader());
        let mut usual_bytes = 0;
        move |chunk| {
            let mut games = Vec::with_capacity(chunk.items.len());
            let mut output = Vec::with_capacity(MOST_RESERVED_BYTES.min(usual_bytes));
            let _ = chunk.try_for_each_entry(&mut loader, |entry| {
                match screen.apply(entry) {
                    Ok((answer, digest)) => {
                        let start = output.len();
                        let made = work(entry, answer.as_ref(), &mut output);
                        games.push(Some((digest, made, start..output.len())));
                    }
                    Err(LeftOut::Filtered) => games.push(None),
                    Err(LeftOut::InAnotherShard) => {}
                }
                Continue(())
            });
            usual_bytes = output.len();
            Worked { games, output, skipped: chunk.skipped }
        }
    }

    fn threads(&self) -> usize {
        match (self.jobs, &self.options.katago) {
            (Some(jobs @ 1..), _) => jobs.min(MOST_JOBS),
            // No slow game is begun that may not be needed.
            (_, Some(_)) if self.limit.is_some() => 1,
            (_, Some(_)) => GAMES_IN_FLIGHT,
            (_, None) => thread::available_parallelism().map_or(1, usize::from).min(MOST_JOBS),
        }
    }
}
