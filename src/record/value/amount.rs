//! Numbers of points: `6.5`, `6,5`, `6目半`, `3又3/4子`, `반집`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{char, digit0, digit1, one_of, space0};
use nom::combinator::{opt, recognize, value};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::fold;
use crate::go::Points;

/// A number of points, and whether its text said what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    pub points: Points,
    pub has_unit: bool,
    /// Whether that was Chinese stones, of two points each.
    pub is_in_stones: bool,
}

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// A number as FF[4] spells it.
pub(crate) fn real(text: &str) -> Option<Points> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    (is_digits(whole) && is_digits(fraction)).then(|| Points::new(text.parse().ok()?))?
}

/// A komi in any spelling.
pub(crate) fn komi(text: &str) -> Option<Amount> {
    let text = fold(text);
    if ["none", "no komi", "なし", "コミなし", "無", "无", "不贴目", "없음"]
        .contains(&text.as_str())
    {
        return Some(Amount { points: Points::ZERO, has_unit: true, is_in_stones: false });
    }
    let (before, amount, after) = find(&text)?;
    let reversed = ends_in_a_minus(before)
        || ["逆", "倒", "역", "reverse"].iter().any(|word| text.contains(word));
    let points = if reversed { -amount.points } else { amount.points };
    find(after).is_none().then_some(Amount { points, ..amount })
}

/// The dash of `komi - 6.5` or `komi-6.5` only parts a word from a number.
fn ends_in_a_minus(text: &str) -> bool {
    text.trim_end().strip_suffix('-').is_some_and(|before| match text.ends_with('-') {
        true => !before.ends_with(|c: char| c.is_ascii_alphabetic()),
        false => !before.trim_end().ends_with(char::is_alphabetic),
    })
}

/// The first amount in folded text, with what stands before and after it.
fn find(text: &str) -> Option<(&str, Amount, &str)> {
    let mut starts =
        text.char_indices().filter(|&(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_digit()));
    starts.find_map(|(at, _)| {
        let (after, amount) = leading(&text[at..])?;
        Some((&text[..at], amount, after))
    })
}

/// The amount that begins folded text, and the rest of the text.
pub(super) fn leading(text: &str) -> Option<(&str, Amount)> {
    let halves = || alt((tag("半"), tag("반"), tag("and a half"), tag("half a "), tag("half")));
    let half = || opt(value(0.5, preceded(space0, halves())));
    let plural = |word| recognize((tag(word), opt(char('s'))));
    let in_english = alt((plural("point"), plural("pt"), tag("moku")));
    let points = alt((tag("目"), tag("집"), tag("点"), tag("點"), in_english));
    let stones = alt((tag("子"), plural("stone"), tag("zi")));
    let unit = alt((value(1.0, points), value(2.0, stones)));
    let (rest, (number, half_before, unit, half_after)) =
        (opt(mixed_number), half(), opt(preceded(space0, unit)), half()).parse(text).ok()?;
    if number.is_none() && (half_before.is_none() || unit.is_none()) {
        return None;
    }
    let count: f64 = [number, half_before, half_after].into_iter().flatten().sum();
    let points = Points::new(count * unit.unwrap_or(1.0))?;
    Some((rest, Amount { points, has_unit: unit.is_some(), is_in_stones: unit == Some(2.0) }))
}

fn mixed_number(text: &str) -> Parsed<'_, f64> {
    let and = opt(alt((tag("又"), tag(" "))));
    let mixed =
        (decimal, opt(preceded(and, fraction))).map(|(whole, part)| whole + part.unwrap_or(0.0));
    alt((fraction, mixed)).parse(text)
}

fn fraction(text: &str) -> Parsed<'_, f64> {
    alt((
        separated_pair(integer, char('/'), integer),
        separated_pair(integer, tag("分之"), integer).map(|(bottom, top)| (top, bottom)),
        value((1, 2), char('½')),
        value((1, 4), char('¼')),
        value((3, 4), char('¾')),
    ))
    .map_opt(|(top, bottom)| {
        (top < bottom && bottom <= 4).then(|| f64::from(top) / f64::from(bottom))
    })
    .parse(text)
}

pub(super) fn decimal(text: &str) -> Parsed<'_, f64> {
    let with_point = recognize((digit0, one_of(".,"), digit1));
    alt((with_point.map_res(|text: &str| text.replace(',', ".").parse()), integer.map(f64::from)))
        .parse(text)
}

/// A whole number in digits or in Chinese numerals.
pub(super) fn integer(text: &str) -> Parsed<'_, u32> {
    const DIGITS: &str = "〇一二三四五六七八九";
    let is_numeral = |c| DIGITS.contains(c) || "两十百".contains(c);
    let from_numerals = |numerals: &str| {
        let (total, last) =
            numerals.chars().take(8).fold((0, 0), |(total, digit): (u32, u32), c| match c {
                '十' => (total + 10 * digit.max(1), 0),
                '百' => (total + 100 * digit.max(1), 0),
                _ => (total, 10 * digit + DIGITS.chars().position(|d| d == c).unwrap_or(2) as u32),
            });
        total + last
    };
    alt((digit1.map_res(str::parse), take_while1(is_numeral).map(from_numerals))).parse(text)
}

/// A handicap in any spelling: `2 stones`, `三子`, `2.0`.
pub(crate) fn stones(text: &str) -> Option<u32> {
    let text = fold(text);
    let (rest, stones) = integer(text.trim_start_matches(['让', '讓'])).ok()?;
    (!rest.contains(|c: char| c.is_ascii_digit() && c != '0')).then_some(stones)
}
