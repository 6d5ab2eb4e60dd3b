//! Judges the games of a chunk, and has the command say what is to be written about each.

use std::ops::Range;

use super::command::{Command, Entry};
use super::job::Job;
use super::output::GameFile;
use crate::batch::{Chunk, GameId, Skipped};
use crate::collection::GameKey;
use crate::formats::json::output::Heading;
use crate::formats::stream::Loader;
use crate::judge::{Hearing, Judge, Judgement, Status, Task};
use crate::record::diagnostic::Kind;
use crate::record::{Record, Refusal};
use crate::report::html::overview::GameEntry;
use crate::report::summary::Agreement;

/// The most memory that a chunk's output takes before it is needed.
const MOST_RESERVED_BYTES: usize = 1 << 20;

/// A chunk's results.
pub(super) struct Done<Finding> {
    pub outcomes: Vec<Outcome<Finding>>,
    /// What the outcomes have for the output, and for standard error.
    pub output: Vec<u8>,
    pub remarks: Vec<u8>,
    pub skipped: Skipped,
    pub filtered: u64,
}

impl<Finding> Done<Finding> {
    fn new(output_bytes: usize) -> Done<Finding> {
        Done {
            outcomes: Vec::new(),
            output: Vec::with_capacity(output_bytes.min(MOST_RESERVED_BYTES)),
            remarks: Vec::new(),
            skipped: Skipped::default(),
            filtered: 0,
        }
    }
}

pub(super) struct Outcome<Finding> {
    /// Only where a file is named after it.
    pub game: Option<GameId>,
    pub file: GameFile,
    pub status: Status,
    pub counts: Vec<(Kind, u64)>,
    /// What `--unique` knows it by.
    pub key: Option<GameKey>,
    pub agreement: Option<Agreement>,
    pub overview: Option<Box<GameEntry>>,
    pub finding: Option<Finding>,
    /// How many of the chunk's earlier games the filters left out.
    pub filtered_before: u64,
    pub output: Range<usize>,
    pub remarks: Range<usize>,
}

pub(super) struct Worker<'a, C: Command> {
    job: &'a Job,
    command: C,
    loader: Loader,
    judge: Judge,
    done: Done<C::Finding>,
}

impl<C: Command> Worker<'_, C> {
    pub fn new(job: &Job, command: C) -> Worker<'_, C> {
        Worker {
            job,
            command,
            loader: Loader::new(job.settings),
            judge: Judge::new(job.options.clone()),
            done: Done::new(0),
        }
    }

    pub fn work(&mut self, chunk: &mut Chunk) -> anyhow::Result<Done<C::Finding>> {
        self.done.skipped = chunk.skipped;
        self.done.outcomes.reserve(chunk.items.len());
        for (source, content) in chunk.items.drain(..) {
            match GameId::load(source, content, &chunk.bytes, &mut self.loader) {
                (id, Ok(record)) => {
                    self.game(&id, &record)?;
                    self.loader.recycle(record);
                }
                (id, Err(refusal)) => self.unreadable(&id, refusal)?,
            }
        }
        let next = Done::new(self.done.output.len());
        Ok(std::mem::replace(&mut self.done, next))
    }

    fn game(&mut self, id: &GameId, record: &Record) -> anyhow::Result<()> {
        let (job, selection) = (self.job, &self.job.selection);
        let hearing = self.judge.hear(record, job.task);
        if !selection.keeps_facts(&hearing.so_far) {
            self.done.filtered += u64::from(job.is_in_shard(None));
            return Ok(());
        }
        let hearing = self.command.play(job, hearing);
        let key = job.unique.then(|| GameKey::of(&hearing.so_far));
        let fingerprint = (key.map(|key| key.fingerprint()))
            .or_else(|| job.needs_fingerprints().then(|| hearing.so_far.fingerprint()));
        if !job.is_in_shard(fingerprint) {
            return Ok(());
        }
        let kept = selection.keeps_moves(&hearing.so_far).then_some(hearing);
        let kept = kept.map(|hearing| assessed(hearing, job).conclude());
        let Some(game) = kept.filter(|game| selection.keeps_verdict(game)) else {
            self.done.filtered += 1;
            return Ok(());
        };
        let heading = Heading {
            source: &id.source.name,
            game: id.number,
            status: game.status(),
            diagnostics: game.diagnostics(),
            fingerprint,
        };
        let outcome = self.outcome(id, heading, record.tree.source(), Some(&game))?;
        self.done.outcomes.push(Outcome { counts: game.diagnostics.into_counts(), key, ..outcome });
        Ok(())
    }

    /// Even where a filter keeps it out of the output, unreadable input is reported and counted.
    fn unreadable(&mut self, id: &GameId, refusal: Refusal) -> anyhow::Result<()> {
        if !self.job.is_in_shard(None) {
            return Ok(());
        }
        let heading = Heading {
            source: &id.source.name,
            game: id.number.filter(|_| refusal.is_game),
            status: Status::Unreadable,
            diagnostics: refusal.diagnostics.list(),
            fingerprint: None,
        };
        let outcome = self.outcome(id, heading, &refusal.source, None)?;
        self.done.outcomes.push(Outcome { counts: refusal.diagnostics.into_counts(), ..outcome });
        Ok(())
    }

    fn outcome(
        &mut self,
        id: &GameId,
        heading: Heading<'_>,
        source: &[u8],
        game: Option<&Judgement<'_>>,
    ) -> anyhow::Result<Outcome<C::Finding>> {
        let (job, Done { output, remarks, filtered, .. }) = (self.job, &mut self.done);
        let (output_start, remarks_start) = (output.len(), remarks.len());
        let mut entry = Entry {
            job,
            id,
            heading,
            source,
            output,
            remarks,
            file: GameFile::default(),
            has_diagnostics: false,
        };
        let finding = match game {
            Some(game) => self.command.game(game, &mut entry)?,
            None if job.lists_unreadable()
                && job.selection.keeps_codes(|code| {
                    heading.diagnostics.iter().any(|each| each.kind.code == code)
                }) =>
            {
                entry.unreadable().map(|()| None)?
            }
            None => None,
        };
        let file = std::mem::take(&mut entry.file);
        entry.close(finding.is_some() || game.is_none());
        let score = game.and_then(Judgement::score);
        let overview =
            job.report.as_ref().map(|_| Box::new(GameEntry::of(id.title(), heading, game)));
        Ok(Outcome {
            game: (job.folder.is_some() || job.dry_run.is_some()).then(|| id.clone()),
            file,
            status: heading.status,
            counts: Vec::new(),
            key: None,
            agreement: score.map(Agreement::of),
            overview,
            finding,
            filtered_before: *filtered,
            output: output_start..output.len(),
            remarks: remarks_start..remarks.len(),
        })
    }
}

/// The costly step, which only a game that the filters have kept gets.
fn assessed<'j, 'r>(hearing: Hearing<'j, 'r>, job: &Job) -> Hearing<'j, 'r> {
    match job.task {
        Task::Review => hearing.review(),
        _ if job.counts => hearing.count(),
        _ => hearing,
    }
}
