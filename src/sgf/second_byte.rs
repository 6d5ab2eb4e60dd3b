//! In Shift_JIS, GBK and Big5, the second byte of a character can be `\` or `]`. The standard
//! escapes such a byte, most programs do not, and some cut a value off in the middle of a character.

use encoding_rs::{BIG5, Encoding, GB18030, GBK, SHIFT_JIS};
use memchr::memchr2_iter;

use super::scan::sgf_follows;
use super::{Tree, parse};

/// Part of no character in any of these sets.
const NO_CHARACTER: u8 = 0xFF;

/// Decodes a game in whichever of those ways leaves the most of it.
pub(super) fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    let decode = |bytes: &[u8]| encoding.decode_without_bom_handling(bytes).0.into_owned();
    let unescaped = escapes(bytes, encoding).map(|escapes| decode(&without(bytes, &escapes)));
    let halves = Some(half_characters(bytes, encoding)).filter(|halves| !halves.is_empty());
    let cut_off = halves.map(|halves| {
        let mut bytes = bytes.to_vec();
        halves.into_iter().for_each(|at| bytes[at] = NO_CHARACTER);
        decode(&bytes)
    });
    unescaped.into_iter().chain(cut_off).fold(decode(bytes), |best, other| {
        if soundness(&other) > soundness(&best) { other } else { best }
    })
}

/// The backslashes that escape a second byte, if there are some and the standard's reading is
/// possible.
pub(super) fn escapes(bytes: &[u8], encoding: &'static Encoding) -> Option<Vec<usize>> {
    let escape = |at: usize| matches!(bytes[at..], [b'\\', b'\\' | b']', ..]).then_some(at);
    let escapes: Option<Vec<_>> = second_bytes(bytes, encoding).map(escape).collect();
    escapes.filter(|escapes| !escapes.is_empty())
}

/// The first bytes that would take a closing bracket for their second.
pub(super) fn half_characters(bytes: &[u8], encoding: &'static Encoding) -> Vec<usize> {
    let closes = |&at: &usize| bytes[at] == b']' && sgf_follows(&bytes[at + 1..], true);
    second_bytes(bytes, encoding).filter(closes).map(|at| at - 1).collect()
}

/// The set in which a game keeps the most, where one of single bytes takes what may be a second
/// byte for the escape of a closing bracket.
pub(super) fn keeping_most(bytes: &[u8], single_byte: &'static Encoding) -> &'static Encoding {
    let hides_bracket = |encoding| {
        second_bytes(bytes, encoding).any(|at| bytes[at..].starts_with(b"\\]"))
            && soundness(&decode(bytes, encoding)) > soundness(&decode(bytes, single_byte))
    };
    [SHIFT_JIS, GBK].into_iter().find(|&encoding| hides_bracket(encoding)).unwrap_or(single_byte)
}

pub(super) fn without(bytes: &[u8], places: &[usize]) -> Vec<u8> {
    (0..bytes.len()).filter(|at| places.binary_search(at).is_err()).map(|at| bytes[at]).collect()
}

/// Where a `\` or `]` follows the first byte of a character.
fn second_bytes(bytes: &[u8], encoding: &'static Encoding) -> impl Iterator<Item = usize> {
    let is_first = move |byte: &&u8| match byte {
        0xA0..=0xDF if encoding == SHIFT_JIS => false,
        _ => **byte > 0x80,
    };
    let bytes = if [SHIFT_JIS, GBK, GB18030, BIG5].contains(&encoding) { bytes } else { &[] };
    // Any other byte ends a character, so the bytes after it pair up.
    memchr2_iter(b'\\', b']', bytes)
        .filter(move |&at| bytes[..at].iter().rev().take_while(is_first).count() % 2 == 1)
}

/// The values of a game, less its flaws.
fn soundness(text: &str) -> isize {
    let (mut tree, mut flaws) = (Tree::default(), 0);
    parse(text.as_bytes(), &mut tree, &mut |_| flaws += 1);
    tree.entries_of(0..tree.len()).len() as isize - flaws
}
