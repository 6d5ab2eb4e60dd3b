//! The library's way to many games.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::inputs::{Input, PathError};
use super::{Chunk, Entry, Feed, Inputs, Shard, Skipped, names};
use crate::formats::stream::{LARGEST_MAX_BYTES, Settings};
use crate::go::{ParseError, Size};

/// Files, folders, archives and bytes, read as the `kifu` command reads them: game by game and in
/// order, in little memory. What cannot be read becomes an [`Entry`] too, and stops nothing.
///
/// ```
/// let sources = kifu::Sources::open("fixtures/games.zip")?.bytes("pasted", "(;GM[2])");
/// for entry in &sources {
///     match entry.record() {
///         Ok(record) => println!("{}: {} moves", entry.title(), record.replay().moves().len()),
///         Err(refusal) => println!("{}: {refusal}", entry.title()),
///     }
/// }
/// # Ok::<(), kifu::PathError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sources {
    inputs: Inputs,
    settings: Settings,
    game: Option<u64>,
    shard: Option<Shard>,
}

impl Sources {
    /// Nothing to read yet.
    pub fn new() -> Sources {
        Sources::default()
    }

    /// The sources of one [`path`](Sources::path).
    ///
    /// # Errors
    /// If the path leads to nothing.
    pub fn open(path: impl AsRef<Path>) -> Result<Sources, PathError> {
        Sources::new().path(path)
    }

    /// Adds a file, a folder, an archive, a path into an archive, a pattern with wildcards, or `-`
    /// for standard input.
    ///
    /// # Errors
    /// If the path leads to nothing.
    pub fn path(mut self, path: impl AsRef<Path>) -> Result<Sources, PathError> {
        self.inputs.add_path(path.as_ref())?;
        Ok(self)
    }

    /// Adds the content of a file of any kind, an archive too. Volumes, known by their names, are
    /// joined and read after all else.
    pub fn bytes(
        mut self,
        name: impl Into<String>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Sources {
        self.inputs.list.push(Input::Bytes { name: name.into(), bytes: Arc::new(bytes) });
        self
    }

    /// Sets whether folders and archives give their `.json`, `.jsonl` and `.ndjson` files too.
    pub fn include_json(mut self, include: bool) -> Sources {
        self.inputs.includes_json = include;
        self
    }

    /// Reads all text in this character set, such as `gbk` or `shift_jis`, without a guess.
    ///
    /// # Errors
    /// If no character set has this name.
    pub fn encoding(mut self, name: &str) -> Result<Sources, ParseError> {
        let encoding = crate::sgf::charset::by_name(name);
        let advice = "give a character set such as utf-8, gbk, big5, shift_jis or euc-kr";
        self.settings.encoding = Some(encoding.ok_or_else(|| ParseError::new(advice))?);
        Ok(self)
    }

    /// Refuses a game of more than this many bytes: 64 MiB unless set, and at most 512 MiB.
    pub fn max_size(mut self, bytes: usize) -> Sources {
        self.settings.max_bytes = bytes.min(LARGEST_MAX_BYTES);
        self
    }

    /// Refuses a board with a longer side than this.
    pub fn max_board(mut self, side: u8) -> Sources {
        self.settings.max_side = side.min(Size::MAX_SIDE);
        self
    }

    /// Takes only this game of each file, counted from 1.
    pub fn game(self, number: u64) -> Sources {
        Sources { game: Some(number), ..self }
    }

    /// Takes only one of `count` disjoint parts of the games, for one of that many processes.
    /// `number` is from 1. Every shard unpacks everything, but parses only its own games.
    ///
    /// # Errors
    /// If there is no such shard.
    pub fn shard(self, number: u64, count: u64) -> Result<Sources, ParseError> {
        let count = NonZeroU64::new(count).filter(|_| (1..=count).contains(&number));
        let count =
            count.ok_or_else(|| ParseError::new("give a shard from 1 up to their count"))?;
        Ok(Sources { shard: Some(Shard { index: number - 1, count }), ..self })
    }

    /// Whether a file of this name would be read if it lay in a folder or an archive. This serves
    /// those who walk a folder themselves, as a web page must.
    pub fn would_read(&self, name: &str) -> bool {
        self.inputs.wants(names::kind(name))
    }

    /// Gives each entry to `visit`, until that breaks off. It starts no thread, and so also works
    /// in WebAssembly.
    pub fn visit(&self, mut visit: impl FnMut(Entry) -> ControlFlow<()>) -> Skipped {
        let mut skipped = Skipped::default();
        self.feed(1, &AtomicU64::new(0)).run(&mut |chunk| {
            skipped.add(chunk.skipped);
            chunk.entries(self.settings).try_for_each(&mut visit)
        });
        skipped
    }

    pub(super) fn feed<'a>(&'a self, games_a_chunk: usize, bytes_read: &'a AtomicU64) -> Feed<'a> {
        let Sources { ref inputs, settings, game, shard } = *self;
        Feed { inputs, settings, game, shard, games_a_chunk, bytes_read }
    }
}

impl Chunk {
    pub(super) fn entries(&mut self, settings: Settings) -> impl Iterator<Item = Entry> {
        let bytes = &self.bytes;
        self.items
            .drain(..)
            .map(move |(source, content)| Entry::load(source, content, bytes, settings))
    }
}
