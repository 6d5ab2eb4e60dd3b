//! The formats: how each is known, where its games end, and what reads them.

use super::json::{self, objects};
use super::{gib, ngf, ogs, sgf, ugf};
use crate::record::diagnostic::{Code, Diagnostics, Location, Severity};
use crate::record::{Record, Refusal};
use crate::sgf::charset::{self, Stored};
use crate::sgf::{Tree, find_game, find_root, game_end};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Format {
    Sgf,
    Gib,
    Ngf,
    Ugf,
    /// Objects, each of them kifu's or a game of OGS.
    Json,
}

type Finder<T> = fn(&[u8]) -> Option<T>;

/// One game's text, and what has been found out before it is read.
pub(super) struct Source<'a> {
    pub text: &'a [u8],
    pub stored: Stored,
    pub origin: Location,
    pub diagnostics: Diagnostics,
}

impl Format {
    /// The format of a stream that begins with `head`. SGF may stand amid any text, so it is what
    /// remains.
    pub fn of(head: &[u8]) -> Format {
        match head {
            [b'(', b';', ..] => Format::Sgf,
            _ if objects::is_json(head) => Format::Json,
            _ if gib::is_gib(head) => Format::Gib,
            _ if ugf::is_ugf(head) => Format::Ugf,
            _ if ngf::is_ngf(head) => Format::Ngf,
            _ => Format::Sgf,
        }
    }

    /// The length of what parts two games and belongs to neither, at the start of `text`.
    pub fn gap(self, text: &[u8]) -> usize {
        if self == Format::Json { objects::gap(text) } else { 0 }
    }

    /// The length of the next game as far as `text` shows, with any text around it that is no
    /// other game; `None` if it holds no game.
    pub fn game_length(self, text: &[u8], is_first: bool) -> Option<usize> {
        let length = match self {
            Format::Sgf => {
                let start = if is_first { find_game(text, true)? } else { 0 };
                let end = start + game_end(&text[start..]);
                find_game(&text[end..], false).map_or(text.len(), |next| end + next)
            }
            Format::Json => objects::object_end(text),
            Format::Ugf => ugf::game_end(text),
            Format::Gib | Format::Ngf => text.len(),
        };
        (length > 0).then_some(length)
    }

    /// What finds a place where a game surely begins, whatever came before it.
    pub fn start_finder(self) -> Option<Finder<usize>> {
        match self {
            Format::Sgf => Some(find_root),
            Format::Json => Some(objects::find_object),
            Format::Gib | Format::Ngf | Format::Ugf => None,
        }
    }

    /// What finds the name of the character set that a game declares.
    pub fn declaration_finder(self) -> Finder<String> {
        match self {
            Format::Sgf => charset::declared_name,
            Format::Ugf => ugf::declared_encoding,
            Format::Gib | Format::Ngf | Format::Json => |_| None,
        }
    }

    /// Reads one game, with `tree` for its memory.
    pub fn read(self, source: Source<'_>, mut tree: Tree) -> Result<Record, Refusal> {
        let Source { text, stored, origin, mut diagnostics } = source;
        match self {
            Format::Sgf => {
                sgf::read(text, &mut tree, &mut diagnostics);
                tree.set_stored(stored);
            }
            Format::Gib => gib::read(text, &mut tree, &mut diagnostics),
            Format::Ngf => ngf::read(text, &mut tree, &mut diagnostics),
            Format::Ugf => ugf::read(text, &mut tree, &mut diagnostics),
            Format::Json => {
                let mended = String::from_utf8_lossy(text);
                if !ogs::is_ogs(mended.as_bytes()) {
                    return json::input::read(mended.as_bytes(), tree, diagnostics, origin);
                }
                ogs::read(mended.as_bytes(), &mut tree, &mut diagnostics);
                if tree.len() == 0 && diagnostics.worst() == Some(Severity::Error) {
                    return Err(Refusal::of_game(diagnostics, tree.source(), origin));
                }
            }
        }
        if tree.len() == 0 {
            return Err(Refusal::new(Code::NoGame, "the record has no node".to_owned(), false));
        }
        Record::new(tree, diagnostics, origin)
    }
}
