//! A run as an iterator. Archives give their members by callback, so a thread reads ahead.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Runner, Summary};
use crate::batch::{Entry, Sources};
use crate::judge::Answer;
use crate::judge::ask::Question;

impl Runner {
    /// What `work` makes of every entry that is kept and of its answer, which is `None` where there
    /// is no record. Each thread gets a clone of `work`.
    ///
    /// # Panics
    /// If `work` panics, the iterator passes that on.
    pub fn map<Q: Question + 'static, T: Send + 'static>(
        self,
        question: Q,
        work: impl FnMut(&Entry, Option<&Answer<'_, Q>>) -> T + Clone + Send + Sync + 'static,
    ) -> Entries<T> {
        self.spawn(question, move || work.clone())
    }

    /// Every entry that is kept.
    pub fn entries(self) -> Entries {
        let question = self.only_reading();
        self.map(question, |entry, _| entry.clone())
    }

    fn spawn<Q: Question + 'static, T: Send + 'static, Worker>(
        self,
        question: Q,
        new_worker: impl Fn() -> Worker + Send + Sync + 'static,
    ) -> Entries<T>
    where
        Worker: FnMut(&Entry, Option<&Answer<'_, Q>>) -> T,
    {
        let (sender, chunks) = mpsc::sync_channel(1);
        let is_dropped = Arc::new(AtomicBool::new(false));
        let is_unwanted = Arc::clone(&is_dropped);
        let reader = thread::spawn(move || {
            let new_worker = || {
                let (mut work, is_unwanted) = (new_worker(), &is_unwanted);
                move |entry: &Entry, answer: Option<&Answer<'_, Q>>, _: &mut Vec<u8>| {
                    (!is_unwanted.load(Ordering::Relaxed)).then(|| work(entry, answer))
                }
            };
            self.run(question, new_worker, |finished| {
                let made = finished.games.into_iter().filter_map(|(made, _)| made).collect();
                sender.send((made, finished.summary.clone())).map_or(Break(()), Continue)
            });
        });
        let (ready, summary) = Default::default();
        Entries { ready, chunks, summary, reader: Some(reader), is_dropped }
    }
}

impl Sources {
    /// Every entry, in order. One thread reads a little ahead.
    pub fn iter(&self) -> Entries {
        Runner::new(self.clone()).jobs(1).entries()
    }

    /// What a function makes of every entry, in order, worked out on `jobs` threads; 0 takes every
    /// core. `new_worker` makes that function once for each thread, so that it can own a
    /// [`Judge`](crate::Judge).
    ///
    /// ```
    /// let sources = kifu::Sources::open("fixtures/games.zip")?;
    /// let results = sources.map_parallel(0, || {
    ///     |entry: kifu::Entry| entry.record().ok()?.score().result().cloned()
    /// });
    /// assert!(results.flatten().count() > 0);
    /// # Ok::<(), kifu::PathError>(())
    /// ```
    ///
    /// # Panics
    /// If a worker panics, the iterator passes that on.
    pub fn map_parallel<T: Send + 'static, Worker: FnMut(Entry) -> T>(
        &self,
        jobs: usize,
        new_worker: impl Fn() -> Worker + Send + Sync + 'static,
    ) -> Entries<T> {
        let runner = Runner::new(self.clone()).jobs(jobs);
        let question = runner.only_reading();
        runner.spawn(question, move || {
            let mut work = new_worker();
            move |entry: &Entry, _: Option<&Answer<'_, _>>| work(entry.clone())
        })
    }
}

impl IntoIterator for &Sources {
    type Item = Entry;
    type IntoIter = Entries;

    fn into_iter(self) -> Entries {
        self.iter()
    }
}

impl IntoIterator for Sources {
    type Item = Entry;
    type IntoIter = Entries;

    fn into_iter(self) -> Entries {
        self.iter()
    }
}

/// The entries of a run, or what was made of each. Dropping it stops the reading.
#[derive(Debug)]
#[must_use]
pub struct Entries<T = Entry> {
    ready: std::vec::IntoIter<T>,
    chunks: Receiver<(Vec<T>, Summary)>,
    summary: Summary,
    /// `None` once it has finished.
    reader: Option<JoinHandle<()>>,
    is_dropped: Arc<AtomicBool>,
}

impl<T> Entries<T> {
    /// The totals so far. Until the end, they may be a few games ahead of the iterator.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Waits at most this long, and says whether `next` would now answer at once. With it, a
    /// program can heed a signal or a button while the input is slow.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let started = Instant::now();
        while self.ready.len() == 0 && self.reader.is_some() {
            match self.chunks.recv_timeout(timeout.saturating_sub(started.elapsed())) {
                Ok((chunk, summary)) => (self.ready, self.summary) = (chunk.into_iter(), summary),
                Err(RecvTimeoutError::Timeout) => return false,
                Err(RecvTimeoutError::Disconnected) => {
                    if let Some(Err(panic)) = self.reader.take().map(JoinHandle::join) {
                        std::panic::resume_unwind(panic);
                    }
                }
            }
        }
        true
    }
}

impl<T> Iterator for Entries<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.wait(Duration::MAX);
        self.ready.next()
    }
}

impl<T> std::iter::FusedIterator for Entries<T> {}

impl<T> Drop for Entries<T> {
    /// The reader is not waited for, since it may be blocked on a pipe.
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}
