//! Ranks: `3k`, `2 dan`, `九段`, `P9`, `1급`.

use super::{LONGEST_FACT, amount, fold};

/// The characters of `pro 9 dan` or `10 dan pro`, and a few to spare.
const LONGEST_GRADE: usize = 12;

/// Whether a rank needs no translation. Servers add `?`, `*` or `+`, and `NR` for no rank.
pub(crate) fn is_standard(text: &str) -> bool {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let has_number = unit.len() < text.len();
    match unit.trim_end_matches(['?', '*', '+']) {
        "k" | "d" | "p" => has_number,
        "" | "NR" | "-" => !has_number,
        _ => false,
    }
}

/// A rank in any spelling, as a number and `k`, `d` or `p`.
pub(crate) fn in_words(text: &str) -> Option<String> {
    // Fox writes one of these in every game.
    if let Some(&[digit @ b'1'..=b'9']) = text.strip_suffix('段').map(str::as_bytes) {
        return Some([char::from(digit), 'd'].iter().collect());
    }
    let text = fold(text).replace(' ', "").replace(['初', '초'], "1");
    let strip = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| text.strip_prefix(prefix));
    let professional = strip(&["pro", "p", "职业", "職業", "プロ", "프로"]);
    let rest = professional.or(strip(&["业余", "業餘", "アマ", "아마"])).unwrap_or(&text);
    let (unit, number) = amount::integer(rest).ok()?;
    let bare = unit.trim_end_matches(['?', '*', '+']);
    let letter = match bare.trim_start_matches('-') {
        "k" | "kyu" | "级" | "級" | "급" => 'k',
        "p" | "pro" | "dpro" | "danpro" => 'p',
        "" if professional.is_some() && (1..=9).contains(&number) => 'p',
        "d" | "dan" | "段" | "단" if professional.is_some() => 'p',
        "d" | "dan" | "段" | "단" => 'd',
        _ => return None,
    };
    Some(format!("{number}{letter}{}", &unit[bare.len()..]))
}

/// The first grade in a text that says more, as `9p, Kisei`, `6d ama` and `本因坊九段` do.
pub(crate) fn within(text: &str) -> Option<String> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '.';
    let is_boundary = |&at: &usize| {
        text.is_char_boundary(at)
            && !(text[..at].ends_with(is_word)
                && text[at..].starts_with(|c: char| c.is_ascii_alphanumeric()))
    };
    let boundaries: Vec<_> = (0..=text.len().min(LONGEST_FACT)).filter(is_boundary).collect();
    boundaries.iter().enumerate().find_map(|(index, &start)| {
        let ends = boundaries[index + 1..].iter().take(LONGEST_GRADE).rev();
        ends.map(|&end| &text[start..end]).find_map(|part| {
            let is_grade = is_standard(part) && part.starts_with(|c: char| c.is_ascii_digit());
            if is_grade { Some(part.to_owned()) } else { in_words(part) }
        })
    })
}
