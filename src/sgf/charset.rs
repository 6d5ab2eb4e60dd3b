//! From a game's bytes to UTF-8.

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::{Tree, guess, parse};

/// A game's text and how it was decoded.
#[derive(Debug)]
pub(crate) struct Decoded<'a> {
    /// UTF-8. Damaged UTF-8 is left as it is, and mended when a value is read.
    pub text: Cow<'a, [u8]>,
    pub encoding: &'static Encoding,
    pub basis: Basis,
    /// Where the first bytes that are no character stand in `text`.
    pub damage: Option<usize>,
}

/// Why an encoding was chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The text is ASCII, or the user or the file said so.
    Known,
    Undeclared,
    /// The file declares this other encoding.
    Misdeclared(String),
}

/// The encoding with this name, as files and people spell it.
pub(crate) fn by_name(name: &str) -> Option<&'static Encoding> {
    let squeezed = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
    Encoding::for_label_no_replacement(name.as_bytes()).or(match squeezed.as_str() {
        "utf8" => Some(UTF_8),
        "utf16" | "utf16le" => Some(encoding_rs::UTF_16LE),
        "utf16be" => Some(encoding_rs::UTF_16BE),
        "iso88591" | "latin1" => Some(WINDOWS_1252),
        "shiftjis" | "cp932" => Some(SHIFT_JIS),
        "cp936" | "ms936" | "euccn" | "gb2312" => Some(GBK),
        "cp949" | "ms949" | "uhc" | "euckr" => Some(EUC_KR),
        "cp950" | "ms950" | "big5" => Some(BIG5),
        _ => None,
    })
}

fn declared_name(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let is_name = |&at: &usize| {
        bytes[at..].starts_with(b"CA[") && (at == 0 || !bytes[at - 1].is_ascii_alphabetic())
    };
    let value = &bytes[memchr::memchr_iter(b'C', bytes).find(is_name)? + 3..];
    let length = value.iter().take(40).position(|&byte| byte == b']')?;
    Some(String::from_utf8_lossy(value[..length].trim_ascii())).filter(|name| !name.is_empty())
}

/// Decodes a game, or any other text, trusting its bytes over what it declares.
pub(crate) fn decode<'a>(bytes: &'a [u8], forced: Option<&'static Encoding>) -> Decoded<'a> {
    let valid_up_to = Encoding::utf8_valid_up_to(bytes);
    let damage = (valid_up_to < bytes.len()).then_some(valid_up_to);
    let (encoding, basis) = match forced {
        Some(encoding) => (encoding, Basis::Known),
        None if damage.is_none() && Encoding::ascii_valid_up_to(bytes) == bytes.len() => {
            (UTF_8, Basis::Known)
        }
        None => choose(bytes, damage.is_none()),
    };
    if encoding == UTF_8 {
        return Decoded { text: Cow::Borrowed(bytes), encoding, basis, damage };
    }
    let text = transcode(bytes, encoding);
    let damage = text.find(char::REPLACEMENT_CHARACTER);
    Decoded { text: Cow::Owned(text.into_bytes()), encoding, basis, damage }
}

fn choose(bytes: &[u8], is_utf8: bool) -> (&'static Encoding, Basis) {
    let name = declared_name(bytes);
    let declared = name.as_deref().and_then(by_name);
    let encoding = guess::encoding(bytes, is_utf8, declared);
    let basis = match name {
        _ if declared == Some(encoding) => Basis::Known,
        Some(name) => Basis::Misdeclared(name.into_owned()),
        None if bytes.starts_with(super::scan::BYTE_ORDER_MARK) => Basis::Known,
        None => Basis::Undeclared,
    };
    (encoding, basis)
}

/// In some encodings a character's second byte can be `\` or `]`. The standard escapes such a
/// byte and most programs do not, so both readings are parsed and the sounder one is kept.
fn transcode(bytes: &[u8], encoding: &'static Encoding) -> String {
    let decode = |bytes| encoding.decode_without_bom_handling(bytes).0.into_owned();
    let plain = decode(bytes);
    match without_trail_escapes(bytes, encoding).as_deref().map(decode) {
        Some(other) if soundness(&other) > soundness(&plain) => other,
        _ => plain,
    }
}

/// The bytes as the standard reads them, if that differs and is possible.
fn without_trail_escapes(bytes: &[u8], encoding: &'static Encoding) -> Option<Vec<u8>> {
    let is_lead = |byte: u8| match byte {
        0xA0..=0xDF if encoding == SHIFT_JIS => false,
        _ => byte > 0x80,
    };
    if ![SHIFT_JIS, GBK, GB18030, BIG5].contains(&encoding) {
        return None;
    }
    let (mut kept, mut rest) = (Vec::with_capacity(bytes.len()), bytes);
    loop {
        let (character, length) = match *rest {
            [lead, b'\\', trail @ (b'\\' | b']'), ..] if is_lead(lead) => (&[lead, trail][..], 3),
            [lead, b'\\' | b']', ..] if is_lead(lead) => return None,
            [lead, _, ..] if is_lead(lead) => (&rest[..2], 2),
            [_, ..] => (&rest[..1], 1),
            [] => return (kept.len() < bytes.len()).then_some(kept),
        };
        kept.extend_from_slice(character);
        rest = &rest[length..];
    }
}

fn soundness(text: &str) -> isize {
    let (mut tree, mut flaws) = (Tree::default(), 0);
    parse(text.as_bytes(), &mut tree, &mut |_| flaws += 1);
    tree.entries_of(0..tree.len()).len() as isize - flaws
}

/// The likeliest encoding of a short text that is not UTF-8, such as a file's name.
pub(crate) fn guess_for(bytes: &[u8]) -> &'static Encoding {
    guess::encoding(bytes, false, None)
}
