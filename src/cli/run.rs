//! A batch command from start to exit status.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::collect::Collector;
use super::command::Command;
use super::job::Job;
use super::output::Target;
use super::progress::Progress;
use super::sink::{self, Sink};
use super::worker::Worker;
use super::{Verdict, is_closed_pipe, tell};
use crate::batch::{self, Chunk, Feed};
use crate::judge::Status;

pub(super) fn batch(mut job: Job, command: impl Command) -> anyhow::Result<Verdict> {
    job.warn_of_idle_flags();
    job.suit_katago();
    let guard = sink::prepare(&mut job)?;
    let job = &job;
    // These are opened first, so that a wrong path does not cost a whole run.
    let open = |path: Option<&Path>| path.map(|path| Target::for_report(&guard, path)).transpose();
    let (summary_file, report_file) = (open(job.summary.as_deref())?, open(job.report.as_deref())?);
    let sink = Sink::open(job, &guard)?;
    let (mut collector, mut progress) =
        (Collector::new(job, command.clone(), sink), Progress::new(&job.inputs, job.console.quiet));
    work(job, &command, &mut collector, &mut progress)?;
    let (elapsed, found_none) =
        (progress.elapsed(), collector.games_read() == 0 && job.shard.is_none());
    drop(progress);
    let json_files = collector.json_files;
    if collector.games_read() == collector.summary.with_status(Status::Unreadable) {
        guard.note_that_no_game_was_read();
    }
    let (summary, overview, written) = collector.finish();
    let summed_up = summary_file.map_or(Ok(()), |file| {
        file.finish((serde_json::to_string_pretty(&summary.file())? + "\n").as_bytes())
    });
    let reported = report_file.map_or(Ok(()), |file| {
        file.finish(overview.page(&job.inputs.title(), &summary).as_bytes())
    });
    if !job.console.quiet && !written.as_ref().is_err_and(is_closed_pipe) {
        let notes_are_hidden = !job.is_data() && !job.console.verbose;
        let hint = if notes_are_hidden { " (--verbose shows them)" } else { "" };
        tell(summary.text(elapsed, hint, job.console.error_paint).as_bytes());
    }
    reported.and(summed_up).and(written)?;
    Ok(if found_none {
        Verdict::no_game(job.game, json_files)
    } else {
        Verdict::of(&summary, job.strict, job.console.quiet)
    })
}

fn work<C: Command>(
    job: &Job,
    command: &C,
    collector: &mut Collector<'_, C>,
    progress: &mut Progress<'_>,
) -> anyhow::Result<()> {
    let bytes_read = Arc::new(AtomicU64::new(0));
    if let Some(katago) = &job.options.katago {
        progress.follow(katago.workload(), Arc::clone(&bytes_read));
    }
    let feed = Feed {
        inputs: &job.inputs,
        settings: job.settings,
        game: job.game,
        shard: job.shard.filter(|_| !job.unique),
        games_a_chunk: job.games_a_chunk,
        bytes_read: &bytes_read,
    };
    let new_worker = || {
        let mut worker = Worker::new(job, command.clone());
        move |chunk: &mut Chunk| worker.work(chunk)
    };
    let mut outcome = Ok(());
    batch::run(feed, job.jobs, new_worker, |done| {
        outcome = done.and_then(|done| collector.take(done, progress));
        progress.update(collector.games_read(), bytes_read.load(Ordering::Relaxed));
        if outcome.is_ok() && !collector.is_full() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    outcome
}
