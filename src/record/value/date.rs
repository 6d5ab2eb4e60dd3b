//! Dates: `2021-03-04,05`, `2021.3.4 19:20`, `4 March 2021`, `平成3年3月4日`.

use std::fmt;

use super::{amount, fold};

/// A year, a month or a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date {
    year: u32,
    month: Option<u32>,
    day: Option<u32>,
}

/// Why a date stays as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unclear {
    DayOrMonthFirst,
    NoDate,
}

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Each era with the year before its first.
const ERAS: [(&str, u32); 7] = [
    ("明治", 1867),
    ("大正", 1911),
    ("昭和", 1925),
    ("平成", 1988),
    ("令和", 2018),
    ("民国", 1911),
    ("民國", 1911),
];

impl Date {
    fn new(year: u32, month: Option<u32>, day: Option<u32>) -> Option<Date> {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match month.unwrap_or(1) {
            2 => 28 + u32::from(leap),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => return None,
        };
        let exists = (1..=9999).contains(&year) && (1..=days).contains(&day.unwrap_or(1));
        exists.then_some(Date { year, month, day })
    }

    /// The first and the last day that it covers, for comparing.
    pub fn bounds(self) -> (Date, Date) {
        let with = |month, day| Date {
            month: self.month.or(Some(month)),
            day: self.day.or(Some(day)),
            ..self
        };
        (with(1, 1), with(12, 31))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        self.month.iter().chain(&self.day).try_for_each(|part| write!(f, "-{part:02}"))
    }
}

/// The first date of a list as FF[4] spells it, where later dates may leave out what they share.
pub(crate) fn standard(text: &str) -> Option<Date> {
    let number = |digits: &[u8]| {
        digits.iter().try_fold(0, |n, digit| Some(10 * n + char::from(*digit).to_digit(10)?))
    };
    let part = |digits| number(digits).map(Some);
    let (mut first, mut last) = (None, None::<Date>);
    for item in text.as_bytes().split(|&byte| byte == b',') {
        let date = match (item, last) {
            ([_, _, _, _], _) => Date::new(number(item)?, None, None),
            ([_, _, _, _, b'-', _, _], _) => {
                Date::new(number(&item[..4])?, part(&item[5..])?, None)
            }
            ([_, _, _, _, b'-', _, _, b'-', _, _], _) => {
                Date::new(number(&item[..4])?, part(&item[5..7])?, part(&item[8..])?)
            }
            ([_, _, b'-', _, _], Some(last @ Date { month: Some(_), .. })) => {
                Date::new(last.year, part(&item[..2])?, part(&item[3..])?)
            }
            ([_, _], Some(Date { year, month, day: Some(_) })) => {
                Date::new(year, month, part(item)?)
            }
            ([_, _], Some(Date { year, month: Some(_), .. })) => Date::new(year, part(item)?, None),
            _ => None,
        }?;
        (first, last) = (first.or(Some(date)), Some(date));
    }
    first
}

/// The first date in any spelling. A time of day or a remark may follow it.
pub(crate) fn in_words(text: &str) -> Result<Date, Unclear> {
    in_words_with(text, Remark::Ignored)
}

/// Whether a month's name is looked for in what follows the date, where "Junior" would be June.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remark {
    Ignored,
    /// As in JSON that the first release wrote.
    Searched,
}

pub(crate) fn in_words_with(text: &str, remark: Remark) -> Result<Date, Unclear> {
    let text = fold(text).replace("元年", "1年");
    let era = ERAS.iter().find_map(|&(name, base)| Some((text.strip_prefix(name)?, base)));
    let (text, base) = era.unwrap_or((&text, 0));
    let mut numbers = Vec::new();
    let mut rest = text.split('(').next().unwrap_or_default();
    while let Some(next) = rest.chars().next().filter(|_| numbers.len() < 3) {
        match amount::integer(rest) {
            Ok((after, _)) if after.starts_with(':') && !numbers.is_empty() => break,
            Ok((after, number)) => {
                numbers.push(number);
                rest = after;
            }
            Err(_) => rest = &rest[next.len_utf8()..],
        }
    }
    let end = text.find('(').unwrap_or(text.len()) - rest.len();
    let searched = if remark == Remark::Ignored { &text[..end] } else { text };
    let mut words = searched.split(|c: char| !c.is_ascii_alphabetic());
    let named_month =
        words.find_map(|word| MONTHS.iter().position(|month| word.starts_with(month)));
    let is_year = |number: u32| (1000..=9999).contains(&(number.saturating_add(base)));
    let only_a_date = !text.contains(|c: char| c.is_ascii_alphabetic());
    let (year, month, day) = match (numbers.as_slice(), named_month.map(|index| index as u32 + 1)) {
        (&[year, day, ..] | &[day, year, ..], month @ Some(_)) if is_year(year) => {
            (year, month, Some(day))
        }
        (&[year], month @ Some(_)) if is_year(year) => (year, month, None),
        (&[digits @ 10_000_101..=99_991_231, ..], None) => {
            (digits / 10_000, Some(digits / 100 % 100), Some(digits % 100))
        }
        (&[year, month, day], None) if is_year(year) => (year, Some(month), Some(day)),
        (&[first, second, year], None) if is_year(year) => match (first, second) {
            (..=12, ..=12) if first != second => return Err(Unclear::DayOrMonthFirst),
            _ => (year, Some(first.min(second)), Some(first.max(second))),
        },
        (&[year, month], None) if is_year(year) && only_a_date => (year, Some(month), None),
        (&[year], None) if is_year(year) && only_a_date => (year, None, None),
        _ => return Err(Unclear::NoDate),
    };
    Date::new(year + base, month, day).ok_or(Unclear::NoDate)
}
