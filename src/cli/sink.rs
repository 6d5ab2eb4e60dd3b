//! Where a batch's entries go: into one stream, or into many files.

use super::args::Format;
use super::job::Job;
use super::output::{Document, Guard, Mirror, Target};
use crate::batch::GameId;
use crate::report::csv;
use crate::report::terminal::safe;

pub(super) struct Sink<'a> {
    destination: Destination<'a>,
    format: Format,
    is_terminal: bool,
}

enum Destination<'a> {
    One(Document<Target<'a>>),
    Many(Mirror<'a>),
}

impl<'a> Sink<'a> {
    pub fn open(job: &'a Job, guard: &'a Guard) -> anyhow::Result<Sink<'a>> {
        let is_index = job.format == Format::Csv && job.is_index;
        let header = if is_index { csv::header(job.counts)? } else { job.csv_header.clone() };
        let destination = match &job.folder {
            Some(placement) => {
                Destination::Many(Mirror::new(guard, placement, job.format, job.holds, header))
            }
            None => {
                let others_wait = job.summary.is_some() || job.report.is_some();
                let target = guard.open(job.console.output.as_deref(), job.holds)?;
                let target = target.outliving_its_reader(others_wait);
                Destination::One(Document::new(target, job.format, header))
            }
        };
        let is_terminal = job.folder.is_none() && job.console.is_terminal();
        Ok(Sink { destination, format: job.format, is_terminal })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Adds what belongs to no single game: whole lines, or one JSON object with no line end.
    pub fn push(&mut self, text: &[u8]) -> anyhow::Result<()> {
        match &mut self.destination {
            Destination::One(document) if self.is_terminal && self.format == Format::Sgf => {
                let text = String::from_utf8_lossy(text);
                let lines: String = text.lines().map(|line| safe(line) + "\n").collect();
                document.push(lines.as_bytes())
            }
            Destination::One(document) => document.push(text),
            Destination::Many(_) => anyhow::bail!("only games can be written to a folder"),
        }
    }

    /// Adds a game's entry. Only where each has a file of its own is `game` needed.
    pub fn push_game(
        &mut self,
        game: Option<&GameId>,
        file_name: Option<&str>,
        text: &[u8],
        remarks: &mut Vec<u8>,
    ) -> anyhow::Result<()> {
        match (&mut self.destination, game) {
            _ if text.is_empty() => Ok(()),
            (Destination::Many(mirror), Some(game)) => mirror.push(game, file_name, text, remarks),
            _ => self.push(text),
        }
    }

    /// Passes on the whole lines so far, so that a reader need not wait for the next games.
    pub fn flush(&mut self) -> anyhow::Result<()> {
        match &mut self.destination {
            Destination::One(document) if document.has_pending_lines() => document.flush(),
            _ => Ok(()),
        }
    }

    pub fn finish(self, remarks: &mut Vec<u8>) -> anyhow::Result<()> {
        match self.destination {
            Destination::One(document) => document.finish(),
            Destination::Many(mirror) => mirror.finish(remarks),
        }
    }
}
