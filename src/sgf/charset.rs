//! From a game's bytes to UTF-8.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::scan::{BYTE_ORDER_MARK, ESCAPE};
use super::second_byte;
pub(crate) use super::stored::Stored;

/// A game's text and how it was decoded.
#[derive(Debug)]
pub(crate) struct Decoded<'a> {
    /// UTF-8. Damaged UTF-8 is left as it is, and mended when a value is read.
    pub text: Cow<'a, [u8]>,
    pub encoding: &'static Encoding,
    pub declaration: Declaration,
    /// Whether neither the user, the file nor the form of its bytes settled the encoding.
    pub is_guessed: bool,
    /// Where the first bytes that are no character stand in `text`.
    pub damage: Option<usize>,
}

/// How the encoding stands to the one that the file names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Declaration {
    /// Or none is needed: the text is ASCII, or the user or a byte order mark has said what it is.
    Followed,
    Missing,
    /// The file names this other encoding.
    Stale(String),
}

impl Stored {
    /// The way in which `bytes` held what was decoded from them.
    pub fn of(decoded: &Decoded<'_>, bytes: &[u8], is_inherited: bool) -> Stored {
        match decoded.encoding {
            encoding if encoding == UTF_8 => Stored::Utf8,
            encoding => Stored::Legacy { encoding, bytes: bytes.to_vec(), is_inherited },
        }
    }

    /// Whether its encoding would be found with no help from the user.
    pub(super) fn is_recognized(&self) -> bool {
        let Stored::Legacy { encoding, bytes, is_inherited } = self else { return false };
        *is_inherited || decode(bytes, None).encoding == *encoding
    }
}

/// The encoding with this name, as files and people spell it.
pub(crate) fn by_name(name: &str) -> Option<&'static Encoding> {
    let squeezed = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
    Encoding::for_label_no_replacement(name.as_bytes()).or(match squeezed.as_str() {
        "utf8" => Some(UTF_8),
        "utf16" | "utf16le" => Some(encoding_rs::UTF_16LE),
        "utf16be" => Some(encoding_rs::UTF_16BE),
        "iso88591" | "latin1" => Some(WINDOWS_1252),
        "iso2022jp" | "jis" => Some(ISO_2022_JP),
        "eucjp" => Some(encoding_rs::EUC_JP),
        "shiftjis" | "cp932" => Some(SHIFT_JIS),
        "cp936" | "ms936" | "euccn" | "gb2312" => Some(GBK),
        "cp949" | "ms949" | "uhc" | "euckr" => Some(EUC_KR),
        "cp950" | "ms950" | "big5" => Some(BIG5),
        _ => None,
    })
}

/// The value of an SGF game's CA.
pub(crate) fn declared_name(bytes: &[u8]) -> Option<String> {
    let is_name = |&at: &usize| {
        bytes[at..].starts_with(b"CA[") && (at == 0 || !bytes[at - 1].is_ascii_alphabetic())
    };
    let value = &bytes[memchr::memchr_iter(b'C', bytes).find(is_name)? + 3..];
    let length = value.iter().take(40).position(|&byte| byte == b']')?;
    Some(String::from_utf8_lossy(value[..length].trim_ascii()).into_owned())
}

/// Decodes a game in SGF, or any other text. `known` is an encoding that is beyond doubt, as when
/// the user has named it.
pub(crate) fn decode<'a>(bytes: &'a [u8], known: Option<&'static Encoding>) -> Decoded<'a> {
    decode_with(bytes, known, declared_name)
}

/// As [`decode`], for a format in which `find_name` finds the encoding that a text declares.
pub(crate) fn decode_with<'a>(
    bytes: &'a [u8],
    known: Option<&'static Encoding>,
    find_name: fn(&[u8]) -> Option<String>,
) -> Decoded<'a> {
    let is_ascii = Encoding::ascii_valid_up_to(bytes) == bytes.len();
    let is_plain = || is_ascii && memchr::memchr(ESCAPE, bytes).is_none();
    let (encoding, declaration, is_guessed) = match known {
        Some(encoding) => (encoding, Declaration::Followed, false),
        None if bytes.starts_with(BYTE_ORDER_MARK) || is_plain() => {
            (UTF_8, Declaration::Followed, false)
        }
        None => choose(bytes, find_name(bytes).filter(|name| !name.is_empty())),
    };
    let (text, damage) = if encoding == UTF_8 {
        let valid = if is_ascii { bytes.len() } else { Encoding::utf8_valid_up_to(bytes) };
        (Cow::Borrowed(bytes), (valid < bytes.len()).then_some(valid))
    } else {
        let text = second_byte::decode(bytes, encoding);
        let damage = text.find(char::REPLACEMENT_CHARACTER);
        (Cow::Owned(text.into_bytes()), damage)
    };
    Decoded { text, encoding, declaration, is_guessed, damage }
}

fn choose(bytes: &[u8], name: Option<String>) -> (&'static Encoding, Declaration, bool) {
    let (declared, signs) = (name.as_deref().and_then(by_name), Utf8Signs::of(bytes));
    let (encoding, is_guessed) = match declared.filter(|&declared| !signs.refute(declared)) {
        Some(declared) => (declared, false),
        None if signs.prevail() => (UTF_8, false),
        None => (guess_for_game(bytes), true),
    };
    let declaration = match name {
        _ if declared == Some(encoding) || encoding == UTF_8 && bytes.is_ascii() => {
            Declaration::Followed
        }
        Some(name) => Declaration::Stale(name),
        None => Declaration::Missing,
    };
    (encoding, declaration, is_guessed && encoding != UTF_8)
}

/// What speaks for and against UTF-8 in a text.
#[derive(Debug, Default)]
struct Utf8Signs {
    /// Bytes that continue a character.
    fitting: usize,
    /// Bytes that are part of none.
    stray: usize,
    /// Whether a character has three bytes or four, as those of East Asia do.
    has_long_character: bool,
}

impl Utf8Signs {
    /// In Fox's damaged files, a `?` may stand for any byte of a character but its first.
    fn of(mut bytes: &[u8]) -> Utf8Signs {
        let (mut signs, fits) = (Utf8Signs::default(), |byte: &&u8| **byte & 0xC0 == 0x80);
        // So many bytes settle it, and a commented game has thousands.
        while signs.fitting + signs.stray < 64
            && let [first, rest @ ..] = bytes
        {
            if first.is_ascii() {
                bytes = &bytes[Encoding::ascii_valid_up_to(bytes)..];
                continue;
            }
            let length = if (0xC2..=0xF4).contains(first) { first.leading_ones() } else { 0 };
            let tail = length.checked_sub(1).and_then(|length| rest.get(..length as usize));
            let tail = tail.filter(|tail| tail.iter().all(|byte| fits(&byte) || *byte == b'?'));
            let tail = tail.unwrap_or_default();
            let fitting = tail.iter().filter(fits).count();
            signs.fitting += fitting;
            signs.stray += usize::from(tail.is_empty());
            signs.has_long_character |= fitting > 1;
            bytes = &rest[tail.len()..];
        }
        signs
    }

    /// A few stray bytes, as where a name was cut off, do not make UTF-8 anything else.
    fn prevail(&self) -> bool {
        self.fitting > 2 * self.stray
    }

    /// Whether they show that a text is not in the encoding that it declares.
    fn refute(&self, declared: &'static Encoding) -> bool {
        // One Chinese or Korean character in ten is also a short character of UTF-8.
        let may_be_chance =
            !declared.is_single_byte() && !self.has_long_character && self.fitting <= 4;
        match declared {
            _ if declared == UTF_8 => self.stray > 0 && !self.prevail(),
            _ if declared == ISO_2022_JP => self.fitting + self.stray > 0,
            _ if !declared.is_ascii_compatible() => true,
            _ => self.stray == 0 && self.prevail() && !may_be_chance,
        }
    }
}

/// A guess that costs no node and no property.
fn guess_for_game(bytes: &[u8]) -> &'static Encoding {
    let encoding = guess(bytes);
    // `2½]` in Latin-1 looks like Big5, so such a byte must not count.
    let encoding = match second_byte::half_characters(bytes, encoding) {
        halves if halves.is_empty() => encoding,
        halves => guess(&second_byte::without(bytes, &halves)),
    };
    match encoding {
        _ if encoding.is_single_byte() && bytes.is_ascii() => UTF_8,
        _ if encoding.is_single_byte() => second_byte::keeping_most(bytes, encoding),
        _ => encoding,
    }
}

/// The likeliest encoding of a text that is not UTF-8.
pub(crate) fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, and learns nothing from the moves or from more text than this.
    const MOST_BYTES: usize = 16 << 10;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    let sample: Vec<u8> = if bytes.is_ascii() {
        bytes.iter().skip_while(|&&byte| byte != ESCAPE).take(MOST_BYTES).copied().collect()
    } else {
        let values = bytes.split_inclusive(|&byte| byte == b'[');
        values.filter(|value| !value.is_ascii()).flatten().take(MOST_BYTES).copied().collect()
    };
    detector.feed(&sample, false);
    detector.guess(None, Utf8Detection::Deny)
}
