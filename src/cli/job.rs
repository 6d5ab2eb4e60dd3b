//! The flags of a batch command, resolved once into what is to be done.

use std::num::NonZeroU64;
use std::path::PathBuf;

use super::args::{Batch, Format};
use super::console::Console;
use super::output::{Content, Placement};
use super::warn_if_idle;
use crate::batch::{Inputs, Shard};
use crate::collection::Fingerprint;
use crate::collection::selection::Selection;
use crate::formats::stream::Settings;
use crate::judge::{Options, Task};

/// More threads than this only cost memory.
const MOST_JOBS: usize = 256;
/// With KataGo a thread only waits, and a GPU needs many positions at once.
const GAMES_IN_FLIGHT: usize = 16;

/// What a command settles before its flags become a [`Job`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan<'a> {
    /// What the judge is asked: [`Task::Check`] walks the whole tree, and the others one line.
    pub task: Task,
    /// What `--format` asked for.
    pub format: Option<Format>,
    /// The formats that the command can write, its default first.
    pub formats: &'a [Format],
    /// Why no game is counted, as in `without --mark`; `None` has every game counted.
    pub uncounted: Option<&'a str>,
}

impl Plan<'_> {
    /// The reason of a command that never counts.
    pub const NEVER_COUNTED: Option<&'static str> = Some("here, since nothing is counted");
}

/// A command may change any of this before it runs the job.
#[derive(Debug)]
pub(super) struct Job {
    pub task: Task,
    /// Whether the last position of each game is counted.
    pub counts: bool,
    pub format: Format,
    /// Whether the output has an entry for each game and for each unreadable input, so that CSV
    /// is the index. If not, the command writes its own header, and unreadable input is reported
    /// on standard error.
    pub is_index: bool,
    /// What begins each CSV file that is not the index.
    pub csv_header: Vec<u8>,
    /// Whether the command leaves most games out of that index, and so all unreadable input.
    pub is_selective: bool,
    pub inputs: Inputs,
    /// The files that the command reads beside the games, such as a pattern. No output replaces them.
    pub other_inputs: Vec<PathBuf>,
    pub settings: Settings,
    pub options: Options,
    pub selection: Selection,
    pub game: Option<u64>,
    pub unique: bool,
    pub shard: Option<Shard>,
    pub limit: Option<NonZeroU64>,
    pub jobs: usize,
    pub jobs_were_given: bool,
    /// About a millisecond of work, and little output.
    pub games_a_chunk: usize,
    pub strict: bool,
    pub console: Console,
    /// Where the games go, if not into one output.
    pub folder: Option<Placement>,
    /// What the output keeps of a record, which decides whether it may replace an input.
    pub content: Content,
    pub dry_run: Option<DryRun>,
    pub summary: Option<PathBuf>,
    pub report: Option<PathBuf>,
}

/// Where the real run would write. A dry run lists its changes on standard output.
#[derive(Debug)]
pub(super) struct DryRun {
    pub output: Option<PathBuf>,
    pub folder: Option<Placement>,
}

impl Job {
    pub fn new(batch: Batch, plan: Plan<'_>) -> anyhow::Result<Job> {
        let Batch { paths, json, jobs, summary, shard, limit, filters, common } = batch;
        let (mut settings, options) = (common.settings(), common.options());
        common.warn_of_idle_rules(plan.uncounted);
        let console = Console::new(common.writing);
        let format = console.format(plan.format.or(json.then_some(Format::Json)), plan.formats)?;
        let mut inputs = Inputs::resolve(&paths)?;
        inputs.includes_json = common.reading.include_json;
        let other_inputs = filters.patterns.clone();
        let (unique, selection) = (filters.unique, filters.selection()?);
        let lists_notes = console.verbose || matches!(format, Format::Json | Format::Jsonl);
        settings.only_counts_notes = !lists_notes && common.judging.deny.is_empty();
        let jobs_were_given = jobs.is_some();
        let jobs = jobs.or_else(|| std::thread::available_parallelism().ok());
        Ok(Job {
            task: plan.task,
            counts: plan.uncounted.is_none(),
            format,
            is_index: true,
            csv_header: Vec::new(),
            is_selective: false,
            inputs,
            other_inputs,
            settings,
            options,
            selection,
            game: common.reading.game.map(Into::into),
            unique,
            shard,
            limit,
            jobs: jobs.map_or(1, usize::from).min(MOST_JOBS),
            jobs_were_given,
            games_a_chunk: if plan.uncounted.is_none() { 2 } else { 24 },
            strict: common.judging.strict,
            console,
            folder: None,
            content: Content::NoRecord,
            dry_run: None,
            summary,
            report: None,
        })
    }

    /// Keeps KataGo busy, if it is the judge. Under a limit, no game is begun that may not be needed.
    pub fn suit_katago(&mut self) {
        if self.options.katago.is_some() {
            self.games_a_chunk = 1;
            if !self.jobs_were_given {
                self.jobs = if self.limit.is_some() { 1 } else { GAMES_IN_FLIGHT };
            }
        }
    }

    /// Warns of the flags about output that this job gives nothing to do.
    pub fn warn_of_idle_flags(&self) {
        let console = &self.console;
        let files = [&console.output, &self.summary, &self.report];
        let writes_files = self.folder.is_some()
            || self.dry_run.is_some()
            || files.into_iter().any(Option::is_some);
        warn_if_idle(console.force && !writes_files, "--force", "when no file is written");
        if self.is_data() && self.lists_unreadable() {
            warn_if_idle(console.layout.is_some(), "--layout", "on JSON or CSV");
            warn_if_idle(console.verbose, "--verbose", "on JSON or CSV");
        }
    }

    /// Whether the output is for a program to read.
    pub fn is_data(&self) -> bool {
        matches!(self.format, Format::Json | Format::Jsonl | Format::Csv)
    }

    pub fn lists_unreadable(&self) -> bool {
        self.is_index
            && !self.is_selective
            && self.folder.is_none()
            && self.selection.keeps_unreadable()
    }

    pub fn needs_fingerprints(&self) -> bool {
        self.unique || self.is_index && self.is_data()
    }

    /// Whether the runner itself will ask for each game's list of moves.
    pub fn needs_moves(&self) -> bool {
        self.needs_fingerprints() || self.selection.needs_moves() || self.report.is_some()
    }

    /// With `--unique`, shards go by fingerprint, so that copies of a game meet in one of them.
    pub fn is_in_shard(&self, fingerprint: Option<Fingerprint>) -> bool {
        let key = fingerprint.map_or(0, |print| print.0);
        !self.unique || self.shard.is_none_or(|shard| shard.holds(key))
    }
}
