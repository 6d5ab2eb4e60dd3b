//! Games one after another in one format, with what the format needs around and between them.

use super::Target;
use crate::cli::args::Format;
use crate::report::csv;

/// Output is passed on in runs of about this size.
const BUFFER_BYTES: usize = 64 << 10;

pub(in crate::cli) struct Document {
    target: Target,
    format: Format,
    buffer: Vec<u8>,
    /// How much of the buffer is whole lines. The last object of an array waits for its comma.
    whole: usize,
    is_empty: bool,
}

impl Document {
    pub fn new(target: Target, format: Format, scored: bool) -> anyhow::Result<Document> {
        let buffer = if format == Format::Csv { csv::header(scored)? } else { Vec::new() };
        Ok(Document { target, format, whole: buffer.len(), buffer, is_empty: true })
    }

    pub fn push(&mut self, game: &[u8]) -> anyhow::Result<()> {
        if self.format == Format::Json {
            self.buffer.extend_from_slice(if self.is_empty { b"[\n" } else { b",\n" });
            self.whole = self.buffer.len();
        }
        self.is_empty = false;
        self.buffer.extend_from_slice(game);
        self.buffer.extend((self.format == Format::Jsonl).then_some(b'\n'));
        if self.format != Format::Json {
            self.whole = self.buffer.len();
        }
        if self.whole >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn has_pending_lines(&self) -> bool {
        self.whole > 0
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.target.write(&self.buffer[..self.whole])?;
        self.buffer.drain(..std::mem::take(&mut self.whole));
        Ok(())
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        if self.format == Format::Json {
            self.buffer.extend_from_slice(if self.is_empty { b"[]\n" } else { b"\n]\n" });
        }
        self.target.finish(&self.buffer)
    }
}
