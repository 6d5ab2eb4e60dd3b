//! Reading, work and writing on threads of their own, with results in input order.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::batch::{Chunk, Feed};

/// Gives each chunk to a worker, and each result to `consume` in order, until that breaks off.
/// Only a few chunks for each job are ever under way, which bounds memory.
pub(crate) fn run<Done: Send, Worker: FnMut(&mut Chunk) -> Done>(
    feed: Feed<'_>,
    jobs: usize,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(Done) -> ControlFlow<()> + Send,
) {
    if jobs <= 1 {
        let mut work = new_worker();
        return feed.run(&mut |chunk| consume(work(chunk)));
    }
    let (to_workers, tasks) = mpsc::channel::<(Chunk, SyncSender<Done>)>();
    let (to_writer, results) = mpsc::sync_channel::<Receiver<Done>>(jobs + 4);
    // Fresh memory for every chunk would cost a tenth of the run in page faults.
    let (to_reader, used) = mpsc::channel::<Chunk>();
    let tasks = Arc::new(Mutex::new(tasks));
    thread::scope(|scope| {
        for tasks in std::iter::repeat_n(tasks, jobs) {
            let (new_worker, to_reader) = (&new_worker, to_reader.clone());
            scope.spawn(move || {
                let mut work = new_worker();
                while let Some((mut chunk, reply)) =
                    tasks.lock().ok().and_then(|tasks| tasks.recv().ok())
                {
                    let _ = reply.send(work(&mut chunk));
                    let _ = to_reader.send(chunk);
                }
            });
        }
        scope.spawn(move || {
            results.into_iter().map_while(|result| result.recv().ok()).try_for_each(&mut consume)
        });
        feed.run(&mut |chunk| {
            let chunk = std::mem::replace(chunk, used.try_recv().unwrap_or_default());
            let (reply, result) = mpsc::sync_channel(1);
            if to_writer.send(result).is_ok() && to_workers.send((chunk, reply)).is_ok() {
                Continue(())
            } else {
                Break(())
            }
        });
        drop((to_workers, to_writer));
    });
}
