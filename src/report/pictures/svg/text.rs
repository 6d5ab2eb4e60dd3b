//! Text in a drawing: kept from being markup, and fitted without knowing its font.

use crate::report::terminal::is_command;

/// Text that stays text in SVG and HTML, in an element or an attribute.
pub(in crate::report) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' | '<' | '>' | '"' | '\'' => escaped += &format!("&#{};", u32::from(c)),
            '\n' | '\t' => escaped.push(' '),
            // XML has no way to hold most of these.
            _ if is_command(c) || matches!(c, '\u{FFFE}' | '\u{FFFF}') => {
                escaped.push(char::REPLACEMENT_CHARACTER)
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

/// From this character on, most are Chinese, Japanese or Korean, and twice as wide.
const FIRST_WIDE: char = '\u{2E80}';

fn columns_of(c: char) -> usize {
    if c < FIRST_WIDE { 1 } else { 2 }
}

/// The width of a text, in digits.
pub(super) fn columns(text: &str) -> usize {
    text.chars().map(columns_of).sum()
}

/// How many digits fit in a width. One is a little over half as wide as the font is high.
pub(super) fn columns_in(width: i32, font_size: i32) -> usize {
    (width * 100 / (font_size * 55)).max(2) as usize
}

/// The longest start of a text that fits, and the rest.
fn split_at_column(text: &str, most: usize) -> (&str, &str) {
    let mut used = 0;
    let overflows = |c: char| {
        used += columns_of(c);
        used > most
    };
    text.split_at(text.find(overflows).unwrap_or(text.len()))
}

/// The text, or its start and an ellipsis.
pub(in crate::report) fn shortened(text: &str, most_columns: usize) -> String {
    match split_at_column(text, most_columns) {
        (whole, "") => whole.to_owned(),
        _ => format!("{}…", split_at_column(text, most_columns - 1).0),
    }
}

/// Breaks a text at its spaces and, as Chinese and Japanese have none, anywhere else if need be.
pub(super) fn lines(text: &str, most_columns: usize) -> Vec<String> {
    let (mut rest, mut lines) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        let (fitting, beyond) = split_at_column(rest, most_columns);
        let end = match fitting.rfind(' ') {
            Some(space) if !beyond.is_empty() && !beyond.starts_with(' ') => space,
            _ => fitting.len(),
        };
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_broken_at_spaces_or_between_wide_characters() {
        assert_eq!(lines("Black to kill now", 8), ["Black to", "kill now"]);
        assert_eq!(lines("黒先白死です", 5), ["黒先", "白死", "です"]);
        assert_eq!([shortened("abcde", 5), shortened("本因坊秀策", 6)], ["abcde", "本因…"]);
    }
}
