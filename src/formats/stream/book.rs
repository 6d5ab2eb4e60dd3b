//! A record whose root has several branches, cut into a game for each. Such a game is the text of
//! the root followed by that of the branch, so it keeps its bytes and its places in the file.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::piece::Branch;
use super::{Loader, Piece, Settings};
use crate::formats::format::Format;
use crate::record::diagnostic::Severity;
use crate::sgf::charset::{self, Declaration};
use crate::sgf::{find_game, game_end, next_punctuation};

pub(super) struct Book {
    text: Vec<u8>,
    /// The root, from its parenthesis. Any text before it goes with the first game alone.
    root: Range<usize>,
    /// Where each branch that is left begins, the next one last.
    starts: Vec<usize>,
    whole: Piece,
    next: Branch,
}

impl Book {
    /// `None` if the record's root has one branch at most.
    pub fn of(whole: Piece, bytes: &[u8], settings: Settings) -> Option<Book> {
        let is_converted = whole.format != Format::Sgf;
        let converted = if is_converted { Some(as_sgf(whole, bytes, settings)?) } else { None };
        let text = converted.as_ref().map_or(bytes, String::as_bytes);
        let root_start = find_game(text, true)?;
        let mut starts = branch_starts(text, root_start);
        let root = root_start..*starts.first().filter(|_| starts.len() > 1)?;
        starts.reverse();
        let is_utf8 = is_converted || whole.decoded_from.is_some();
        let decoded = charset::decode(text, is_utf8.then_some(UTF_8).or(settings.encoding));
        let next = Branch {
            start: (0, whole.origin.after(&in_utf8(&text[..root.end], decoded.encoding))),
            encoding: decoded.encoding,
            is_declared: decoded.declaration == Declaration::Followed,
            is_guessed: decoded.is_guessed,
            is_converted,
        };
        Some(Book { text: text.to_vec(), root, starts, whole, next })
    }

    /// How many bytes the copies of the root come to.
    pub fn repeated_bytes(&self) -> usize {
        self.root.len().saturating_mul(self.starts.len())
    }

    /// Puts the next game's text in `game`. It is for the caller to number the piece.
    pub fn next(&mut self, game: &mut Vec<u8>) -> Option<Piece> {
        let start = self.starts.pop()?;
        let end = self.starts.last().copied();
        let (before, head) = self.text[..self.root.end].split_at(if start == self.root.end {
            0
        } else {
            self.root.start
        });
        let branch = &self.text[start..end.unwrap_or(self.text.len())];
        // The last branch brings the root's own parenthesis.
        let (nodes, spacing) = branch.split_at(branch.trim_ascii_end().len());
        *game = [head, nodes, if end.is_some() { b")" } else { b"" }, spacing].concat();

        let (mut this, mut origin) = (self.next, self.whole.origin.after(before));
        this.start.0 = in_utf8(head, this.encoding).len();
        self.next.start.1 = this.start.1.after(&in_utf8(branch, this.encoding));
        if this.is_converted {
            origin = self.whole.origin;
        }
        let is_last = self.whole.is_last && end.is_none();
        Some(Piece { format: Format::Sgf, origin, branch: Some(this), is_last, ..self.whole })
    }
}

fn in_utf8<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, [u8]> {
    charset::decode(bytes, Some(encoding)).text
}

/// A damaged record stays whole, since its SGF would not show the damage.
fn as_sgf(piece: Piece, bytes: &[u8], settings: Settings) -> Option<String> {
    let record = Loader::new(settings).load(piece, bytes).ok()?;
    let is_book = record.tree.children(0).nth(1).is_some();
    (is_book && record.diagnostics.worst() < Some(Severity::Error)).then(|| record.to_sgf())
}

/// The parenthesis of each branch of the root that begins at `root`.
fn branch_starts(text: &[u8], root: usize) -> Vec<usize> {
    let after = |at: usize, marks: &[u8]| {
        let rest = text[at..].trim_ascii_start();
        text.len() - rest.strip_prefix(marks).unwrap_or(rest).len()
    };
    let (mut starts, mut from) = (Vec::new(), after(after(root, b"("), b";"));
    while let Some(start) = next_punctuation(text, from).filter(|&at| text[at] == b'(') {
        from = start + game_end(&text[start..]);
        let is_empty = text[start + 1..from].trim_ascii() == b")";
        starts.extend((!is_empty).then_some(start));
    }
    starts
}
