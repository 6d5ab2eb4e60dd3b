//! Games on their way to a worker: still as bytes, and many at a time.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;
use std::sync::Arc;

use super::Source;
use super::names::FileKind;
use crate::formats::stream::{Loader, Piece};
use crate::record::diagnostic::Code;
use crate::record::{Record, Refusal};

const CHUNK_BYTES: usize = 112 << 10;

/// One of several disjoint parts of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 0.
    pub index: u64,
    pub count: NonZeroU64,
}

impl Shard {
    pub fn holds(self, key: u64) -> bool {
        key % self.count == self.index
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    /// With its range in the chunk's bytes.
    Piece(Piece, Range<usize>),
    Refused {
        code: Code,
        message: String,
        number: Option<u64>,
    },
}

/// A run of games for one worker, so that threads need not meet for every game.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    pub bytes: Vec<u8>,
    pub items: Vec<(Arc<Source>, Item)>,
    /// Files that are no game records, such as pictures, passed over since the last chunk.
    pub skipped: Skipped,
}

/// Which game of which file.
#[derive(Clone, Debug)]
pub(crate) struct GameId {
    pub source: Arc<Source>,
    pub number: Option<u64>,
    /// Whether its file holds no other game.
    pub is_alone: bool,
}

impl GameId {
    /// Reads one item of a chunk that has these bytes.
    pub fn load(
        source: Arc<Source>,
        content: Item,
        bytes: &[u8],
        loader: &mut Loader,
    ) -> (GameId, Result<Record, Refusal>) {
        match content {
            Item::Piece(piece, range) => {
                let mut loaded = loader.load(piece, &bytes[range]);
                if let Some(damage) = &source.damage {
                    let diagnostics = match &mut loaded {
                        Ok(record) => &mut record.diagnostics,
                        Err(refusal) => &mut refusal.diagnostics,
                    };
                    diagnostics.report(Code::BadArchive, None, || {
                        format!("the game may not be as it was packed: {damage}")
                    });
                }
                let is_alone = piece.number == 1 && piece.is_last;
                (GameId { source, number: Some(piece.number), is_alone }, loaded)
            }
            Item::Refused { code, message, number } => (
                GameId { source, number, is_alone: number.is_none() },
                Err(Refusal::new(code, message, number.is_some())),
            ),
        }
    }

    pub fn title(&self) -> String {
        match self.number.filter(|_| !self.is_alone) {
            Some(number) => format!("{} (game {number})", self.source.name),
            None => self.source.name.clone(),
        }
    }
}

/// May use a chunk in place, or swap it for another; that one is emptied and filled next.
pub(super) type Emit<'a> = dyn FnMut(&mut Chunk) -> ControlFlow<()> + 'a;

/// Fills chunks with the games of one shard.
pub(super) struct Chunker<'a> {
    emit: &'a mut Emit<'a>,
    shard: Option<Shard>,
    games_a_chunk: usize,
    chunk: Chunk,
    offered: u64,
}

impl<'a> Chunker<'a> {
    pub fn new(emit: &'a mut Emit<'a>, shard: Option<Shard>, games_a_chunk: usize) -> Chunker<'a> {
        Chunker { emit, shard, games_a_chunk, chunk: Chunk::default(), offered: 0 }
    }

    pub fn count_skipped(&mut self, kind: FileKind) {
        self.chunk.skipped.files += 1;
        self.chunk.skipped.json_files += u64::from(kind == FileKind::Json);
    }

    pub fn offer(
        &mut self,
        source: &Arc<Source>,
        bytes: &[u8],
        content: impl FnOnce(Range<usize>) -> Item,
    ) -> ControlFlow<()> {
        self.offered += 1;
        if self.shard.is_some_and(|shard| !shard.holds(self.offered - 1)) {
            return Continue(());
        }
        let start = self.chunk.bytes.len();
        self.chunk.bytes.extend_from_slice(bytes);
        self.chunk.items.push((Arc::clone(source), content(start..self.chunk.bytes.len())));
        let is_full =
            self.chunk.items.len() >= self.games_a_chunk || self.chunk.bytes.len() >= CHUNK_BYTES;
        if is_full { self.flush() } else { Continue(()) }
    }

    pub fn flush(&mut self) -> ControlFlow<()> {
        let flow = (self.emit)(&mut self.chunk);
        self.chunk.bytes.clear();
        self.chunk.bytes.shrink_to(2 * CHUNK_BYTES);
        self.chunk.items.clear();
        self.chunk.skipped = Skipped::default();
        flow
    }
}

/// The files in folders and archives that were not opened, since their names promise no games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Skipped {
    /// All of them.
    pub files: u64,
    /// Those that [`Sources::include_json`](super::Sources::include_json) would have read.
    pub json_files: u64,
}

impl Skipped {
    pub(crate) fn add(&mut self, more: Skipped) {
        self.files += more.files;
        self.json_files += more.json_files;
    }
}
