//! Takes the workers' results in order: drops repeats, sums up and writes.

use super::command::Command;
use super::job::Job;
use super::progress::Progress;
use super::sink::Sink;
use super::tell;
use super::worker::Done;
use crate::collection::SeenGames;
use crate::report::html::overview::Overview;
use crate::report::summary::Summary;

pub(super) struct Collector<'a, C> {
    job: &'a Job,
    command: C,
    sink: Sink<'a>,
    seen: SeenGames,
    listed: u64,
    /// How many JSON files were skipped.
    pub json_files: u64,
    pub summary: Summary,
    pub overview: Overview,
}

impl<'a, C: Command> Collector<'a, C> {
    pub fn new(job: &'a Job, command: C, sink: Sink<'a>) -> Collector<'a, C> {
        Collector {
            job,
            command,
            sink,
            seen: SeenGames::new(),
            listed: 0,
            json_files: 0,
            summary: Summary::default(),
            overview: Overview::default(),
        }
    }

    /// All the games so far, selected or not.
    pub fn games_read(&self) -> u64 {
        self.summary.games() + self.summary.filtered + self.summary.repeated
    }

    /// Whether `--limit` has been reached.
    pub fn is_full(&self) -> bool {
        self.job.limit.is_some_and(|limit| self.listed >= limit.get())
    }

    pub fn take(&mut self, done: Done<C::Finding>, progress: &Progress<'_>) -> anyhow::Result<()> {
        let mut remarks = Vec::new();
        let is_on_screen = self.sink.is_terminal() && !done.output.is_empty();
        let write = || self.write(done, &mut remarks);
        let written = if is_on_screen { progress.aside(write) } else { write() };
        if !remarks.is_empty() {
            progress.aside(|| tell(&remarks));
        }
        written
    }

    fn write(&mut self, done: Done<C::Finding>, remarks: &mut Vec<u8>) -> anyhow::Result<()> {
        self.summary.other_files += done.skipped.files;
        self.json_files += done.skipped.json_files;
        let filtered_before = self.summary.filtered;
        self.summary.filtered += done.filtered;
        for outcome in done.outcomes {
            if outcome.key.is_some_and(|key| !self.seen.insert(key)) {
                self.summary.repeated += 1;
                continue;
            }
            self.summary.add(outcome.status, &outcome.counts, outcome.agreement);
            outcome.overview.into_iter().for_each(|entry| self.overview.add(*entry));
            remarks.extend_from_slice(&done.remarks[outcome.remarks]);
            let (game, file) = (outcome.game.as_ref(), &outcome.file);
            self.sink.push_game(game, file, &done.output[outcome.output], remarks)?;
            if let Some(finding) = outcome.finding {
                self.listed += 1;
                self.command.gather(finding)?;
            }
            if self.is_full() {
                self.summary.filtered = filtered_before + outcome.filtered_before;
                break;
            }
        }
        self.sink.flush()
    }

    /// The totals stand even where the output could not be finished.
    pub fn finish(mut self) -> (Summary, Overview, anyhow::Result<()>) {
        let mut remarks = Vec::new();
        let gathered = self.command.finish(self.job, &mut self.sink);
        let written = gathered.and_then(|()| self.sink.finish(&mut remarks));
        tell(&remarks);
        (self.summary, self.overview, written)
    }
}
