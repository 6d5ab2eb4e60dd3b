//! One piece to one record.

use encoding_rs::UTF_8;

use super::transcode::Utf16;
use super::{Piece, Settings, decoding};
use crate::formats::format::{Format, Source};
use crate::record::diagnostic::{Code, Diagnostics};
use crate::record::{Record, Refusal};
use crate::sgf::Tree;
use crate::sgf::charset::{self, Declaration, Stored};

#[derive(Debug)]
pub(crate) struct Loader {
    settings: Settings,
    spare: Tree,
}

impl Loader {
    pub fn new(settings: Settings) -> Loader {
        Loader { settings, spare: Tree::default() }
    }

    #[cfg(feature = "archives")]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Keeps a finished record's memory for the next.
    #[cfg(feature = "archives")]
    pub fn recycle(&mut self, record: Record) {
        self.spare = record.tree;
    }

    pub fn load(&mut self, piece: Piece, bytes: &[u8]) -> Result<Record, Refusal> {
        let (tree, mut diagnostics) =
            (std::mem::take(&mut self.spare), Diagnostics::new(self.settings.only_counts_notes));
        if let Some(Utf16 { encoding, .. }) =
            piece.decoded_from.filter(|_| self.settings.encoding.is_none())
        {
            diagnostics
                .report(Code::Encoding, None, || format!("the file is in {}", encoding.name()));
        }
        let is_plain_json = piece.format == Format::Json && str::from_utf8(bytes).is_ok();
        let known = piece
            .decoded_from
            .map(|_| UTF_8)
            .or(self.settings.encoding)
            .or(is_plain_json.then_some(UTF_8));
        let inherited =
            piece.branch.filter(|book| book.is_converted || known.is_none() && !bytes.is_ascii());
        let known = inherited.map(|book| book.encoding).or(known);
        let mut decoded = charset::decode_with(bytes, known, piece.format.declaration_finder());
        if let Some(book) = inherited.filter(|book| !book.is_declared) {
            let name = charset::declared_name(bytes).filter(|name| !name.is_empty());
            decoded.declaration = name.map_or(Declaration::Missing, Declaration::Stale);
            decoded.is_guessed = book.is_guessed;
        }
        diagnostics.resumes = piece.branch.map(|branch| branch.start);
        decoding::report(&decoded, &mut diagnostics);
        let stored = match piece.decoded_from {
            Some(Utf16 { encoding, has_mark }) => {
                Stored::Utf16 { encoding, has_mark: has_mark && piece.number == 1 }
            }
            None => Stored::of(&decoded, bytes, inherited.is_some()),
        };
        let source = Source { text: &decoded.text, stored, origin: piece.origin, diagnostics };
        self.within_limit(piece.format.read(source, tree)?)
    }

    fn within_limit(&self, record: Record) -> Result<Record, Refusal> {
        let (size, most) = (record.info.size, self.settings.max_side);
        if size.width().max(size.height()) > most {
            let message = format!("the {size} board is past the limit of {most}x{most}");
            return Err(Refusal::new(Code::BoardSize, message, true));
        }
        Ok(record)
    }
}
