//! One game as the library hands it out.

use std::ops::{ControlFlow, Deref};
use std::sync::Arc;

use super::{Chunk, GameId, Item, Source};
use crate::formats::json::answer::HasJson;
use crate::formats::json::output::Heading;
use crate::formats::stream::{Loader, ReadError, Settings};
use crate::judge::{Answer, Judgement, Status};
use crate::record::diagnostic::Diagnostic;
use crate::record::{Record, Refusal};

/// One game of some [`Sources`](super::Sources), or a stretch of input that gave none.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the bindings load it again"))]
pub struct Entry {
    pub(crate) id: GameId,
    pub(crate) loaded: Result<Record, Refusal>,
    /// What it was loaded from, so that it can be loaded again in another process.
    pub(super) content: Item,
    pub(super) bytes: Vec<u8>,
    pub(super) settings: Settings,
}

impl Entry {
    /// Reads one item of a chunk that has these bytes. `spare` is memory to use again.
    pub(super) fn load(
        source: Arc<Source>,
        content: Item,
        bytes: &[u8],
        loader: &mut Loader,
        mut spare: Vec<u8>,
    ) -> Entry {
        let (id, loaded) = GameId::load(source, content.clone(), bytes, loader);
        spare.clear();
        if let Item::Piece(_, range) = &content {
            spare.extend_from_slice(&bytes[range.clone()]);
        }
        Entry { id, loaded, content, bytes: spare, settings: loader.settings() }
    }

    /// The path or name; inside an archive, `games.zip/2019/a.sgf`.
    pub fn source(&self) -> &str {
        &self.id.source.name
    }

    /// The game's place in its file, from 1; `None` where there was no game at all.
    pub fn game(&self) -> Option<u64> {
        self.id.number.filter(|_| self.loaded.as_ref().err().is_none_or(|refusal| refusal.is_game))
    }

    /// The source, with the game's number if its file holds others: `all.sgf (game 2)`.
    pub fn title(&self) -> String {
        self.id.title()
    }

    /// The record.
    ///
    /// # Errors
    /// If there was no game of Go to be read here.
    pub fn record(&self) -> Result<&Record, ReadError> {
        self.loaded.as_ref().map_err(ReadError::of)
    }

    /// The record, to keep.
    ///
    /// # Errors
    /// As for [`record`](Entry::record).
    pub fn into_record(self) -> Result<Record, ReadError> {
        self.loaded.map_err(|refusal| ReadError::of(&refusal))
    }

    /// If there is no record, all that was found wrong; otherwise nothing.
    pub fn refusal(&self) -> &[Diagnostic] {
        self.loaded.as_ref().err().map_or(&[], |refusal| refusal.diagnostics.list())
    }

    /// The line of JSON that the command writes for it. `answer` is `None` if it has no record.
    pub fn to_json<Q: HasJson>(&self, answer: Option<&Answer<'_, Q>>) -> String {
        self.heading(answer.map(Deref::deref)).to_json(answer)
    }

    pub(crate) fn heading<'a>(&'a self, judgement: Option<&'a Judgement<'a>>) -> Heading<'a> {
        let (source, game, diagnostics) = (self.source(), self.game(), self.refusal());
        let refused = Heading { source, game, status: Status::Unreadable, diagnostics, judgement };
        judgement.map_or(refused, |judgement| Heading::of(source, game, judgement))
    }

    /// The text that its diagnostics point into.
    #[cfg(feature = "cli")]
    pub(crate) fn text(&self) -> &[u8] {
        self.loaded.as_ref().map_or_else(|refusal| &refusal.source[..], |it| it.tree.source())
    }
}

impl Chunk {
    /// Reads each game in turn, in the memory of the last.
    pub fn try_for_each_entry(
        &mut self,
        loader: &mut Loader,
        mut visit: impl FnMut(&Entry) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut spare = Vec::new();
        for (source, content) in self.items.drain(..) {
            let entry = Entry::load(source, content, &self.bytes, loader, spare);
            visit(&entry)?;
            spare = entry.bytes;
            entry.loaded.into_iter().for_each(|record| loader.recycle(record));
        }
        ControlFlow::Continue(())
    }
}
