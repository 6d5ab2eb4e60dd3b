//! Dates: `2021-03-04,05`, `2021.3.4 19:20`, `4 March 2021`, `平成3年3月4日`.

use std::fmt;
use std::ops::RangeInclusive;

use jiff::civil;

use super::{amount, fold};

/// A year, a month or a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date {
    first_day: civil::Date,
    unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Unit {
    Year,
    Month,
    Day,
}

/// From a first day to a last.
pub(crate) type Days = RangeInclusive<civil::Date>;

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
        let part = |number: Option<u32>| number.unwrap_or(1).try_into().ok();
        let year = year.try_into().ok().filter(|&year| year > 0)?;
        let unit = day.and(Some(Unit::Day)).or(month.and(Some(Unit::Month))).unwrap_or(Unit::Year);
        Some(Date { first_day: civil::Date::new(year, part(month)?, part(day)?).ok()?, unit })
    }

    /// The day of a Unix time, in UTC.
    pub fn at_second(second: i64) -> Option<Date> {
        let day = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_second(second).ok()?);
        Some(Date { first_day: day.date(), unit: Unit::Day })
    }

    /// The days that it covers.
    pub fn days(self) -> Days {
        self.first_day..=match self.unit {
            Unit::Year => self.first_day.last_of_year(),
            Unit::Month => self.first_day.last_of_month(),
            Unit::Day => self.first_day,
        }
    }

    /// This date and a later one, which leaves out what they share, as FF[4] has it.
    pub fn and(self, later: Date) -> String {
        let (first, second) = (self.to_string(), later.to_string());
        let mut shared = ["YYYY-MM-", "YYYY-"].map(str::len).into_iter();
        let is_shared = |&length: &usize| {
            self.unit == later.unit && length < first.len() && first[..length] == second[..length]
        };
        format!("{first},{}", &second[shared.find(is_shared).unwrap_or(0)..])
    }

    fn year(self) -> u32 {
        self.first_day.year().unsigned_abs().into()
    }

    fn month(self) -> u32 {
        self.first_day.month().unsigned_abs().into()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = (self.year(), self.month(), self.first_day.day());
        match self.unit {
            Unit::Year => write!(f, "{year:04}"),
            Unit::Month => write!(f, "{year:04}-{month:02}"),
            Unit::Day => write!(f, "{year:04}-{month:02}-{day:02}"),
        }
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
            ([_, _, b'-', _, _], Some(last @ Date { unit: Unit::Month | Unit::Day, .. })) => {
                Date::new(last.year(), part(&item[..2])?, part(&item[3..])?)
            }
            ([_, _], Some(last @ Date { unit: Unit::Day, .. })) => {
                Date::new(last.year(), Some(last.month()), part(item)?)
            }
            ([_, _], Some(last @ Date { unit: Unit::Month, .. })) => {
                Date::new(last.year(), part(item)?, None)
            }
            _ => None,
        }?;
        (first, last) = (first.or(Some(date)), Some(date));
    }
    first
}

/// The first date in any spelling. A time of day or a remark may follow it.
pub(crate) fn in_words(text: &str) -> Result<Date, Unclear> {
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
    let mut words = text[..end].split(|c: char| !c.is_ascii_alphabetic());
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

/// The days on which a game with this date may have begun. A vague date, such as `ca. 1665`,
/// `1680s`, `1846 or 1847` or `03/04/2021`, covers the whole of its years.
pub(crate) fn days(text: &str) -> Option<Days> {
    if let Some(date) = standard(text).or_else(|| in_words(text).ok()) {
        return Some(date.days());
    }
    let text = fold(text);
    let (mut rest, mut years) = (text.split('(').next().unwrap_or_default(), Vec::new());
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &rest[start..rest.len() - after.len()];
        if let (3 | 4, Ok(year @ 100..3000)) = (digits.len(), digits.parse::<u32>()) {
            let is_plural = ["s", "'s", "年代"].iter().any(|end| after.starts_with(end));
            let length = [100, 10].into_iter().find(|length| is_plural && year % length == 0);
            years.extend([year, year + length.map_or(0, |length| length - 1)]);
        }
        rest = after;
    }
    // Beside a year of four digits, a shorter number is something else.
    let last = years.iter().copied().max()?;
    let first = years.into_iter().filter(|&year| year >= 1000 || last < 1000).min()?;
    let [first, last] = [first, last].map(|year| Date::new(year, None, None));
    Some(first?.first_day..=*last?.days().end())
}
