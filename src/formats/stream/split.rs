//! Cuts a stream into one piece a game, holding little more than one game in memory.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::Decoder;

use super::book::Book;
use super::transcode::{self, Utf16};
use super::{Piece, Settings};
use crate::formats::format::Format;
use crate::record::diagnostic::{Code, Location};
use crate::sgf::BYTE_ORDER_MARK;

const READ_BYTES: usize = 128 << 10;
/// Where a game ends can depend on the text after it, so this much more is read before cutting.
const LOOKAHEAD: usize = 4 << 10;
/// Past a game that is too large, the next is looked for this far.
const LONGEST_SKIP: usize = 1 << 30;

#[derive(Debug)]
pub(crate) enum Cut<'a> {
    Piece(Piece, &'a [u8]),
    /// A game that is past the limit, or else the reason why the stream gives no more games.
    Refused {
        code: Code,
        message: String,
        #[cfg_attr(
            not(feature = "archives"),
            expect(dead_code, reason = "only a batch numbers its games")
        )]
        number: Option<u64>,
    },
}

pub(crate) struct Splitter<R> {
    input: R,
    settings: Settings,
    buffer: Vec<u8>,
    /// Where the text that is not yet cut begins.
    start: usize,
    exhausted: bool,
    /// Reported once the games before it are out.
    failure: Option<io::Error>,
    decoder: Option<(Utf16, Decoder)>,
    format: Option<Format>,
    origin: Location,
    games: u64,
    /// The record whose branches are being given, and the text of the latest.
    book: Option<Book>,
    branch_text: Vec<u8>,
}

impl<R: Read> Splitter<R> {
    /// `buffer` holds the bytes that have been read from `input` already, if any.
    pub fn new(input: R, buffer: Vec<u8>, settings: Settings) -> Splitter<R> {
        let origin = Location::START;
        Splitter {
            input,
            settings,
            buffer,
            start: 0,
            exhausted: false,
            failure: None,
            decoder: None,
            format: None,
            origin,
            games: 0,
            book: None,
            branch_text: Vec::new(),
        }
    }

    /// Says that `buffer` is all that the input gave before it ended, or failed.
    #[cfg(feature = "archives")]
    pub fn already_read(self, failure: Option<io::Error>) -> Splitter<R> {
        Splitter { exhausted: true, failure, ..self }
    }

    /// Gives the buffer back, for the next stream.
    #[cfg(feature = "archives")]
    pub fn into_buffer(self) -> Vec<u8> {
        self.buffer
    }

    /// The text that is not yet cut, to look for games in.
    fn pending(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Reads as much again as is pending, so that scanning a long game anew stays linear.
    fn read_more(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let (held, limit) = (self.buffer.len(), self.settings.max_bytes + 2 * LOOKAHEAD);
        let wanted = held.min(limit.saturating_sub(held)).max(READ_BYTES);
        self.buffer.reserve_exact(wanted);
        self.failure = (&mut self.input).take(wanted as u64).read_to_end(&mut self.buffer).err();
        self.exhausted = self.failure.is_some() || self.buffer.len() - held < wanted;
        self.decode_from(held);
    }

    fn decode_from(&mut self, at: usize) {
        if let Some((_, decoder)) = &mut self.decoder {
            let raw = self.buffer.split_off(at);
            transcode::append(decoder, &raw, self.exhausted, &mut self.buffer);
        }
    }

    fn detect(&mut self) -> Format {
        if !self.exhausted && self.buffer.len() < LOOKAHEAD {
            self.read_more();
        }
        let utf16 = transcode::sniff(&self.buffer, self.settings.encoding);
        self.decoder = utf16.map(|utf16| (utf16, utf16.encoding.new_decoder()));
        self.decode_from(0);
        let head = &self.buffer[..self.buffer.len().min(LOOKAHEAD)];
        let text = head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(head);
        let format = Format::of(text);
        if format == Format::Json {
            self.start = head.len() - text.len();
        }
        format
    }

    fn skip(&mut self, length: usize) {
        self.origin = self.origin.after(&self.buffer[self.start..self.start + length]);
        self.start += length;
    }

    pub fn next(&mut self) -> Option<Cut<'_>> {
        loop {
            if let Some(piece) = self.book.as_mut().and_then(|it| it.next(&mut self.branch_text)) {
                self.games += 1;
                return Some(Cut::Piece(Piece { number: self.games, ..piece }, &self.branch_text));
            }
            let (piece, bytes) = match self.next_record()? {
                Ok(record) => record,
                Err(refused) => return Some(refused),
            };
            let book = || Book::of(piece, &self.buffer[bytes.clone()], self.settings);
            self.book = self.settings.splits_branches.then(book).flatten();
            let limit = self.settings.max_bytes;
            if self.book.take_if(|book| book.repeated_bytes() > limit).is_some() {
                self.games += 1;
                let message = format!(
                    "a copy of the root for each of its branches is past the limit of {limit} bytes"
                );
                return Some(Cut::Refused {
                    code: Code::TooLarge,
                    message,
                    number: Some(self.games),
                });
            } else if self.book.is_none() {
                self.games += 1;
                return Some(Cut::Piece(piece, &self.buffer[bytes]));
            }
        }
    }

    /// The next record, and where it stands in the buffer.
    fn next_record(&mut self) -> Option<Result<(Piece, Range<usize>), Cut<'static>>> {
        let is_first = self.format.is_none();
        let format = self.format.unwrap_or_else(|| self.detect());
        self.format = Some(format);
        let length = loop {
            if let gap @ 1.. = format.gap(self.pending()) {
                self.skip(gap);
            }
            let (length, held) =
                (format.game_length(self.pending(), self.games == 0), self.pending().len());
            if length.unwrap_or(held) > self.settings.max_bytes {
                return Some(Err(self.too_large(format, length)));
            }
            match length {
                Some(length) if self.exhausted || length + LOOKAHEAD <= held => break length,
                None if self.exhausted => return self.end(is_first).map(Err),
                _ => self.read_more(),
            }
        };
        let (bytes, origin) = (self.start..self.start + length, self.origin);
        let rest = &self.buffer[bytes.end..];
        let is_last = self.exhausted && rest.len() == format.gap(rest);
        if is_last {
            self.start = self.buffer.len();
        } else {
            self.skip(length);
        }
        let decoded_from = self.decoder.as_ref().map(|&(utf16, _)| utf16);
        let number = self.games + 1;
        Some(Ok((Piece { format, origin, decoded_from, branch: None, number, is_last }, bytes)))
    }

    fn end(&mut self, is_first: bool) -> Option<Cut<'static>> {
        let (code, message) = match self.failure.take() {
            Some(error) => (Code::ReadFailed, format!("reading broke off: {error}")),
            None if !is_first => return None,
            None if self.buffer.trim_ascii().is_empty() => {
                (Code::NoGame, "the file is empty".to_owned())
            }
            None if self.buffer.iter().all(|&byte| byte == 0) => {
                (Code::NoGame, "the file holds only NUL bytes".to_owned())
            }
            None => {
                (Code::NoGame, "the file holds no record in SGF, GIB, NGF, UGF or JSON".to_owned())
            }
        };
        self.start = self.buffer.len();
        Some(Cut::Refused { code, message, number: None })
    }

    fn too_large(&mut self, format: Format, length: Option<usize>) -> Cut<'static> {
        let (line, limit) = (self.origin.line, self.settings.max_bytes);
        let what = if length.is_some() { "the game at" } else { "the text with no game from" };
        let mut message = format!("{what} line {line} is past the limit of {limit} bytes");
        self.games += u64::from(length.is_some());
        if !length.is_some_and(|length| self.skip_game(format, length)) {
            message.push_str(if self.exhausted {
                ""
            } else {
                "; the rest of the file was not read"
            });
            (self.start, self.exhausted) = (self.buffer.len(), true);
        }
        Cut::Refused { code: Code::TooLarge, message, number: length.map(|_| self.games) }
    }

    /// Moves on to the game after one that is not held whole. Returns whether there is one.
    fn skip_game(&mut self, format: Format, known_length: usize) -> bool {
        if known_length < self.pending().len() {
            self.skip(known_length);
            return true;
        }
        let Some(find) = format.start_finder() else { return false };
        self.skip(self.pending().len().saturating_sub(LOOKAHEAD / 16).max(1));
        for _ in 0..LONGEST_SKIP / READ_BYTES {
            if let Some(next) = find(self.pending()) {
                self.skip(next);
                return true;
            } else if self.exhausted {
                break;
            }
            self.skip(self.pending().len().saturating_sub(LOOKAHEAD / 16));
            self.read_more();
        }
        false
    }
}
