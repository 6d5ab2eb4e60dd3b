//! Where a command meets the runner.
//!
//! The runner opens the inputs, applies the filters, judges each game, keeps the order, writes the
//! output and sets the exit status. A command only says what to make of a game.

use super::args::{Format, Layout};
use super::hints;
use super::job::Job;
use super::output::GameFile;
use super::sink::Sink;
use crate::batch::GameId;
use crate::formats::json::output::{Checked, Heading};
use crate::judge::{Hearing, Judgement};
use crate::record::diagnostic::Severity;
use crate::report::messages::Messages;
use crate::report::terminal::Paint;
use crate::report::{csv, github};

/// A command that goes through many games.
///
/// Each worker thread gets a clone, made before any game is read, and calls `play` and `game` on
/// it. So a field can be one thread's scratch space. One more clone gets `gather` and `finish`, so
/// a field can be a running total too.
pub(super) trait Command: Clone + Send + Sync {
    /// What `game` hands on to `gather`.
    type Finding: Send;

    /// On a worker thread: has the judge go through the moves. A command that can do without the
    /// list of moves is faster for calling [`Hearing::walk`].
    fn play<'j, 'r>(&mut self, _job: &Job, hearing: Hearing<'j, 'r>) -> Hearing<'j, 'r> {
        hearing.replay()
    }

    /// On a worker thread: says what there is to say about a game that passed the filters.
    /// `None` leaves the game out of the listing, though not out of the summary.
    fn game(
        &mut self,
        game: &Judgement<'_>,
        entry: &mut Entry<'_>,
    ) -> anyhow::Result<Option<Self::Finding>>;

    /// In input order: takes a finding, unless its game has been dropped as a repeat.
    fn gather(&mut self, _finding: Self::Finding) -> anyhow::Result<()> {
        Ok(())
    }

    /// After the last game: writes what has been gathered.
    fn finish(self, _job: &Job, _sink: &mut Sink<'_>) -> anyhow::Result<()> {
        Ok(())
    }
}

/// One game's place in the output. Diagnostics that do not get into it go to standard error.
pub(super) struct Entry<'a> {
    pub job: &'a Job,
    pub id: &'a GameId,
    /// What every command's JSON and CSV say about a game.
    pub heading: Heading<'a>,
    /// The text that the diagnostics point into.
    pub source: &'a [u8],
    /// Append to this, and leave what it holds: that belongs to earlier games.
    pub output: &'a mut Vec<u8>,
    /// The same for standard error.
    pub remarks: &'a mut Vec<u8>,
    pub file: GameFile,
    pub has_diagnostics: bool,
}

impl Entry<'_> {
    /// Whether the run has only this game to read.
    pub fn is_single(&self) -> bool {
        self.job.inputs.is_one_file()
            && self.id.source.is_named
            && (self.id.is_alone || self.job.game.is_some())
    }

    /// Whether text should be laid out in full, as for a single game, or one line a game.
    pub fn is_in_full(&self) -> bool {
        self.job.console.layout.map_or(self.is_single(), |layout| layout == Layout::Full)
    }

    /// Writes the diagnostics, and then this text.
    pub fn text(&mut self, text: &str) {
        let messages = self.messages(self.job.console.paint);
        let diagnostics = hints::added_to(self.heading.diagnostics);
        messages.write(self.heading.source, self.source, &diagnostics, self.output);
        self.output.extend(text.bytes());
        self.has_diagnostics = true;
    }

    /// As [`text`](Entry::text) for many lines, with an empty one to set them off in a batch.
    pub fn paragraph(&mut self, text: &str) {
        self.text(text);
        self.output.extend((!self.id.is_alone || !self.id.source.is_named).then_some(b'\n'));
    }

    /// Writes the diagnostics as annotations for GitHub Actions.
    pub fn annotations(&mut self) {
        for diagnostic in hints::added_to(self.heading.diagnostics).iter() {
            if self.job.console.verbose || diagnostic.severity() > Severity::Note {
                self.output.extend(github::annotation(self.heading.source, diagnostic).bytes());
            }
        }
        self.has_diagnostics = true;
    }

    /// Writes an object with the common fields, and then those of `body`.
    pub fn json(&mut self, body: impl serde::Serialize) -> anyhow::Result<()> {
        self.has_diagnostics = true;
        Ok(self.heading.write(body, self.output)?)
    }

    /// Writes the object that the library gives for this judgement.
    pub fn judgement_json(&mut self, game: &Judgement<'_>) -> anyhow::Result<()> {
        self.has_diagnostics = true;
        Ok(game.write_json(self.heading, self.output)?)
    }

    /// Writes the game's row of the index; `None` for unreadable input.
    pub fn index_row(&mut self, game: Option<&Judgement<'_>>) -> anyhow::Result<()> {
        self.has_diagnostics = true;
        let (line, score) =
            (game.map(|game| (game.record(), game.replay())), game.and_then(Judgement::score));
        Ok(csv::row(self.heading, line, score, self.job.counts, self.output)?)
    }

    /// Writes input that gave no record, where the format has a way to.
    pub fn unreadable(&mut self) -> anyhow::Result<()> {
        match self.job.format {
            Format::Text => self.text(""),
            Format::Github => self.annotations(),
            Format::Json | Format::Jsonl => self.json(Checked {})?,
            Format::Csv => self.index_row(None)?,
            _ => {}
        }
        Ok(())
    }

    /// Sends the diagnostics that the output lacks to standard error. Of a game that is not
    /// listed, only those that fail the run are of interest.
    pub fn close(self, is_listed: bool) {
        let least = if self.job.strict { Severity::Warning } else { Severity::Error };
        let fails = || self.heading.diagnostics.iter().any(|each| each.severity() >= least);
        if !self.has_diagnostics && (is_listed || fails()) {
            let messages = self.messages(self.job.console.error_paint);
            let diagnostics = hints::added_to(self.heading.diagnostics);
            messages.write(self.heading.source, self.source, &diagnostics, self.remarks);
        }
    }

    fn messages(&self, paint: Paint) -> Messages {
        Messages { paint, in_full: self.is_in_full(), verbose: self.job.console.verbose }
    }
}
