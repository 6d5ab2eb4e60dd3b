//! An [`Entry`] as bytes: a line of JSON, and then the game as its file had it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Item, Source};
use crate::formats::stream::{Loader, PieceState, Settings};
use crate::go::ParseError;
use crate::record::diagnostic::Code;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Heading {
    version: String,
    source: String,
    damage: Option<String>,
    content: ItemState,
}

#[derive(Serialize, Deserialize)]
enum ItemState {
    Piece(PieceState),
    Refused { code: String, message: String, number: Option<u64> },
}

/// The entry as bytes, to send to another process that runs the same version of kifu. Unlike
/// SGF or JSON, they keep every diagnostic and its place in the file. They are not for storing.
pub fn to_state(entry: &Entry) -> Vec<u8> {
    let content = match &entry.content {
        Item::Piece(piece, _) => ItemState::Piece(PieceState::of(*piece, entry.settings)),
        Item::Refused { code, message, number } => ItemState::Refused {
            code: code.name().to_owned(),
            message: message.clone(),
            number: *number,
        },
    };
    let Source { name, damage, .. } = Source::clone(&entry.id.source);
    let heading = Heading { version: VERSION.to_owned(), source: name, damage, content };
    // Writing to memory cannot fail, and every key is a string.
    let heading = serde_json::to_vec(&heading).unwrap_or_default();
    [&heading[..], b"\n", &entry.bytes].concat()
}

/// The entry of which [`to_state`] made these bytes.
///
/// # Errors
/// If they are anything else, or another version of kifu made them.
pub fn from_state(state: &[u8]) -> Result<Entry, ParseError> {
    restored(state)
        .ok_or_else(|| ParseError::new("this is no entry that this version of kifu has sent"))
}

fn restored(state: &[u8]) -> Option<Entry> {
    let (heading, rest) = state.split_at(memchr::memchr(b'\n', state)?);
    let (heading, bytes) = (serde_json::from_slice::<Heading>(heading).ok()?, &rest[1..]);
    if heading.version != VERSION {
        return None;
    }
    let (content, settings) = match heading.content {
        ItemState::Piece(state) => {
            let (piece, settings) = state.restored();
            (Item::Piece(piece, 0..bytes.len()), settings)
        }
        ItemState::Refused { code, message, number } => {
            let code = Code::ALL.iter().copied().find(|known| known.name() == code)?;
            (Item::Refused { code, message, number }, Settings::default())
        }
    };
    let source = Source::new(heading.source, Default::default(), false);
    let source = Arc::new(Source { damage: heading.damage, ..source });
    Some(Entry::load(source, content, bytes, &mut Loader::new(settings), Vec::new()))
}
