//! Puts stretches of a source and new text together, in UTF-8 or in the source's own character set.

use encoding_rs::{Encoding, UTF_16BE};

use super::charset::Stored;
use super::{Span, second_byte};

#[derive(Clone, Debug)]
pub(super) enum Piece {
    /// A stretch of the source as it was decoded.
    Source(Span),
    New(Vec<u8>),
}

pub(super) fn join(pieces: &[Piece], source: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(source.len());
    for piece in pieces {
        text.extend_from_slice(match piece {
            Piece::Source(span) => &source[span.range()],
            Piece::New(bytes) => bytes,
        });
    }
    text
}

/// `None` if `encoding` cannot spell the new text.
pub(super) fn encode(
    pieces: &[Piece],
    source: &[u8],
    stored: &Stored,
    encoding: &'static Encoding,
) -> Option<Vec<u8>> {
    let original = match stored {
        &Stored::Utf16 { has_mark, .. } => {
            return Some(utf16(str::from_utf8(&join(pieces, source)).ok()?, has_mark, encoding));
        }
        Stored::Legacy { bytes, .. } => bytes,
        Stored::Utf8 => source,
    };
    let is_escaped = *encoding.decode_without_bom_handling(original).0.as_bytes() != *source;
    let escapes = is_escaped.then(|| second_byte::escapes(original, encoding)).flatten();
    let places = places(original, &escapes.unwrap_or_default(), encoding);
    let mut bytes = Vec::with_capacity(original.len());
    for piece in pieces {
        match piece {
            Piece::Source(span) => {
                let place = |at: u32| places.get(at as usize).map(|&place| place as usize);
                bytes.extend_from_slice(original.get(place(span.start)?..place(span.end)?)?);
            }
            Piece::New(text) => {
                append(str::from_utf8(text).ok()?, encoding, is_escaped, &mut bytes)?
            }
        }
    }
    Some(bytes)
}

fn utf16(text: &str, has_mark: bool, encoding: &'static Encoding) -> Vec<u8> {
    let units = has_mark.then_some(0xFEFF).into_iter().chain(text.encode_utf16());
    units.flat_map(if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
}

/// With `escapes_trails`, a character's second byte is escaped where it is `\` or `]`.
fn append(
    text: &str,
    encoding: &'static Encoding,
    escapes_trails: bool,
    out: &mut Vec<u8>,
) -> Option<()> {
    for stretch in text.split_inclusive(|_| escapes_trails) {
        match encoding.encode(stretch) {
            (_, _, true) => return None,
            (bytes, ..) => match *bytes {
                [lead @ 0x80..=0xFF, trail @ (b'\\' | b']')] if escapes_trails => {
                    out.extend([lead, b'\\', trail]);
                }
                _ => out.extend_from_slice(&bytes),
            },
        }
    }
    Some(())
}

/// For each offset in the decoded text, the offset in `original`. It is exact on both sides of an
/// ASCII character, which is where pieces are cut. Decoding passed over the bytes at `skipped`.
fn places(original: &[u8], skipped: &[usize], encoding: &'static Encoding) -> Vec<u32> {
    // Room for the most that one byte can complete: a few characters of four bytes.
    let (mut decoder, mut decoded) = (encoding.new_decoder_without_bom_handling(), [0; 32]);
    let (mut places, mut skipped) = (vec![0], skipped.iter().peekable());
    for (at, &byte) in original.iter().enumerate() {
        if skipped.next_if_eq(&&at).is_some() {
            continue;
        }
        let is_last = at + 1 == original.len();
        let (_, _, length, _) = decoder.decode_to_utf8(&[byte], &mut decoded, is_last);
        places.resize(places.len() + length, at as u32 + 1);
        if byte.is_ascii() && decoded[..length].ends_with(&[byte]) {
            let start = places.len() - 2;
            places[start] = if start == 0 { 0 } else { at as u32 };
        }
    }
    places.last_mut().into_iter().for_each(|end| *end = original.len() as u32);
    places
}
