//! Where values and games begin and end. The grammar and the splitting of a collection share
//! these decisions, so that both see the same games.

use memchr::{memchr, memchr2, memchr2_iter, memchr3, memrchr};

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Begins each shift of ISO-2022-JP into Japanese and back.
pub(super) const ESCAPE: u8 = 0x1B;

/// How a value ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ValueEnd {
    /// The length of the value, up to its closing bracket.
    pub length: usize,
    /// The first `]` inside it that should have been escaped.
    pub unescaped: Option<usize>,
}

/// Finds the end of the value whose text begins `rest`. `None` if the input ends first.
#[inline]
pub(super) fn value_end(rest: &[u8]) -> Option<ValueEnd> {
    let length = next_special(rest)?;
    // Most values are plain, with a node or a property right after them.
    if let [b']', after @ ..] = &rest[length..]
        && let [b'[' | b')', ..]
        | [b';', b'A'..=b'Z', b'[', ..]
        | [b'(', b';', b'A'..=b'Z', b'[', ..]
        | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..] = after.trim_ascii_start()
    {
        return Some(ValueEnd { length, unescaped: None });
    }
    unusual_value_end(rest, length)
}

/// The text before `at` is known to be plain.
fn unusual_value_end(rest: &[u8], mut at: usize) -> Option<ValueEnd> {
    let (mut open_brackets, mut unescaped) = (0usize, None);
    loop {
        at += next_special(rest.get(at..)?)?;
        let (before, after) = (&rest[..at], &rest[at + 1..]);
        match rest[at] {
            b'[' => open_brackets += 1,
            b']' if closes(before, after, open_brackets > 0) => {
                return Some(ValueEnd { length: at, unescaped });
            }
            b']' => {
                open_brackets = open_brackets.saturating_sub(1);
                unescaped = unescaped.or(Some(at));
            }
            _ if after.first() == Some(&b']') => {
                // In a file that is not decoded yet, this may be half of a character.
                if !(ends_in_half_a_character(before) && sgf_follows(&after[1..], true)) {
                    open_brackets = open_brackets.saturating_sub(1);
                    at += 1;
                }
            }
            _ => at += 1,
        }
        at += 1;
    }
}

/// The first `[`, `\` or `]`. Most values are a few bytes long, and a vector search pays only on
/// comments, so the first bytes are searched a word at a time.
#[inline]
fn next_special(text: &[u8]) -> Option<usize> {
    const BYTES: u64 = u64::MAX / 0xFF;
    let mut skipped = 0;
    for word in text.as_chunks::<8>().0.iter().take(3).map(|&bytes| u64::from_le_bytes(bytes)) {
        // The top bit of each byte says whether its other bits come to at least this much.
        let at_least = |least: u8| (word | (0x80 * BYTES)) - u64::from(least) * BYTES;
        let hits = at_least(b'[') & !at_least(b']' + 1) & !word & (0x80 * BYTES);
        if hits != 0 {
            return Some(skipped + hits.trailing_zeros() as usize / 8);
        }
        skipped += 8;
    }
    Some(skipped + memchr3(b'[', b'\\', b']', &text[skipped..])?)
}

fn ends_in_half_a_character(text: &[u8]) -> bool {
    let is_whole = |length| str::from_utf8(&text[text.len().saturating_sub(length)..]).is_ok();
    !(1..=4).any(is_whole)
}

/// Whatever is valid SGF closes. Otherwise this tells a `]` typed into a comment from one
/// that is followed by litter.
#[inline]
fn closes(value: &[u8], after: &[u8], inside_brackets: bool) -> bool {
    let next_bracket = || memchr2(b'[', b']', after);
    // As in `(see [1])]`.
    if inside_brackets && after.first() == Some(&b')') {
        return next_bracket().is_none_or(|next| after[next] == b'[');
    }
    if sgf_follows(after, inside_brackets) || matches!(value, [b'a'..=b'z', b'a'..=b'z']) {
        return true;
    }
    match next_bracket() {
        Some(next) if after[next] == b']' => false,
        Some(next) => !inside_brackets || matches!(after[..next], [.., b';', b'B' | b'W']),
        None => true,
    }
}

#[inline]
pub(super) fn sgf_follows(after: &[u8], wary: bool) -> bool {
    let node_follows = |rest| {
        let rest = skip_blank(rest);
        matches!(rest, [] | [b';' | b'(' | b')', ..]) || property_follows(rest, false)
    };
    match skip_blank(after) {
        [] | [b'[' | b')', ..] => true,
        [b';', rest @ ..] => node_follows(rest),
        [b'(', rest @ ..] => node_follows(rest),
        rest => property_follows(rest, wary),
    }
}

/// `wary` refuses a word, a space and a bracket, which is how chat shows a name and a rank.
#[inline]
fn property_follows(text: &[u8], wary: bool) -> bool {
    let (name, rest) = text.split_at(text.iter().take_while(|&&byte| is_name_byte(byte)).count());
    match rest.first() {
        _ if name.is_empty() => false,
        None | Some(b'[') => true,
        Some(_) => {
            let is_capital = u8::is_ascii_uppercase;
            skip_blank(rest).first() == Some(&b'[')
                && if wary { name.iter().all(is_capital) } else { name.iter().any(is_capital) }
        }
    }
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Skips white space, and line ends that were saved as a backslash and a letter.
#[inline]
fn skip_blank(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            [byte, rest @ ..] if is_space(*byte) => rest,
            [b'\\', b'r' | b'n' | b't', rest @ ..] => rest,
            _ => return text,
        }
    }
}

/// The text after a leading property with one of these names.
fn after_property<'a>(text: &'a [u8], names: &[&[u8; 2]]) -> Option<&'a [u8]> {
    let (name, rest) = skip_blank(text).split_first_chunk()?;
    let value = names.contains(&name).then_some(rest)?.strip_prefix(b"[")?;
    // With its bracket escaped, it is a record quoted in a comment.
    let end = value.iter().take(40).position(|byte| b"\\]".contains(byte))?;
    value[end..].strip_prefix(b"]")
}

/// Whether a node opens as only a game's first node does.
fn is_root_node(node: &[u8]) -> bool {
    after_property(node, &[b"GM", b"FF", b"CA"])
        .and_then(|rest| after_property(rest, &[b"GM", b"FF", b"CA", b"SZ", b"AP"]))
        .is_some()
}

fn opens_root(after_parenthesis: &[u8]) -> bool {
    skip_blank(after_parenthesis).strip_prefix(b";").is_some_and(is_root_node)
}

fn opens_game(after_parenthesis: &[u8]) -> bool {
    match skip_blank(after_parenthesis) {
        [b';', node @ ..] => {
            let node = skip_blank(node);
            matches!(node, [] | [b';' | b'(' | b')', ..]) || property_follows(node, false)
        }
        rest => matches!(rest, [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]),
    }
}

/// Where the first game in `text` begins. Only at the top of a file is any node enough to begin
/// one that lacks its parenthesis.
pub(crate) fn find_game(text: &[u8], top_of_file: bool) -> Option<usize> {
    let first = skip_blank(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text));
    let is_node = |rest: &[u8]| rest.len() > 2 && property_follows(skip_blank(rest), true);
    if top_of_file && (first.strip_prefix(b";").is_some_and(is_node) || is_root_node(first)) {
        return Some(text.len() - first.len());
    }
    memchr2_iter(b'(', b';', text).find(|&at| match text[at] {
        b'(' => opens_game(&text[at + 1..]),
        _ => is_root_node(&text[at + 1..]),
    })
}

/// Whether a file that begins with `head` has a game, and nothing before it.
#[cfg(feature = "archives")]
pub(crate) fn begins(head: &[u8]) -> bool {
    let text = skip_blank(head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(head));
    // A comment in Lisp begins with a semicolon too, so there must be a property.
    let node = skip_blank(text.strip_prefix(b"(").unwrap_or(text));
    let has_property = property_follows(skip_blank(node.strip_prefix(b";").unwrap_or(node)), true);
    has_property && find_game(&text[..text.len().min(512)], true) == Some(0)
}

/// Where a game surely begins, whatever came before it.
pub(crate) fn find_root(text: &[u8]) -> Option<usize> {
    let opens = |rest| {
        let node = skip_blank(rest).strip_prefix(b";");
        node.and_then(|node| after_property(node, &[b"GM", b"FF", b"CA", b"SZ", b"AP"])).is_some()
    };
    memchr::memchr_iter(b'(', text).find(|&at| opens(&text[at + 1..]))
}

/// The length of the game that begins `text`: to its last parenthesis or, if it was cut short,
/// to the next game or the end of the text.
pub(crate) fn game_end(text: &[u8]) -> usize {
    let (mut depth, mut outside) = (1usize, 1);
    for at in memchr2_iter(b'(', b')', text).filter(|&at| at > 0) {
        if text[at] == b'(' && opens_root(&text[at + 1..]) {
            return at;
        }
        if at < outside {
            continue;
        }
        // After a plain move no value is open, which spares a look at the values before it.
        let before = text[outside..at].trim_ascii_end();
        if !matches!(before, [.., b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']']) {
            while let Some(open) = text.get(outside..at).and_then(|gap| memchr(b'[', gap)) {
                let start = outside + open + 1;
                outside = undecoded_value_end(text, start).map_or(text.len(), |end| end + 1);
            }
            if outside > at {
                continue;
            }
        }
        outside = at + 1;
        depth = if text[at] == b'(' { depth + 1 } else { depth - 1 };
        if depth == 0 {
            return outside;
        }
    }
    text.len()
}

/// The first parenthesis or semicolon from `from` on that is in no value.
pub(crate) fn next_punctuation(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let at = from + text.get(from..)?.iter().position(|byte| b"();[".contains(byte))?;
        if text[at] != b'[' {
            return Some(at);
        }
        from = undecoded_value_end(text, at + 1)? + 1;
    }
}

/// The bracket that closes the value from `start`. ISO-2022-JP spells Japanese in ASCII bytes, and
/// no bracket among those closes anything.
fn undecoded_value_end(text: &[u8], mut start: usize) -> Option<usize> {
    loop {
        let end = start + value_end(&text[start..])?.length;
        let last_shift = memrchr(ESCAPE, &text[start..end]).map(|at| &text[start + at + 1..end]);
        let Some([b'$', b'B' | b'@', ..] | [b'(', b'I', ..]) = last_shift else { return Some(end) };
        match text[end..].iter().position(|byte| !byte.is_ascii_graphic()) {
            Some(length) if text[end + length] == ESCAPE => start = end + length,
            _ => return Some(end),
        }
    }
}
