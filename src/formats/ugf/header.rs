//! The `[Header]` section: lines of `Name=value`, where most values are lists.

use crate::formats::draft::Draft;
use crate::formats::lines::Line;
use crate::go::{Color, Point, Size};
use crate::record::info::BETWEEN_PARTNERS;
use crate::record::value::result::{GameResult, Reason};
use crate::record::value::{amount, date};
use crate::sgf::Key;

pub(super) struct Header<'a>(pub &'a [Line]);

/// A field's value, and its line.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub value: &'a str,
    pub line: &'a Line,
}

impl<'a> Field<'a> {
    /// An item of the list, from 0; empty if there is none.
    fn item(self, index: usize) -> &'a str {
        self.value.split(',').nth(index).unwrap_or_default().trim()
    }
}

/// How the file counts columns and rows.
#[derive(Clone, Copy)]
pub(super) struct Coordinates {
    pub size: Size,
    /// IGS counts rows from the bottom, and Japanese newspapers from the top.
    from_bottom: bool,
}

impl Coordinates {
    /// The point in a column and a row that count from 1. One past the board stays off it.
    pub fn point(self, column: u8, row: u8) -> Option<Point> {
        let (x, y, height) = (column.checked_sub(1)?, row.checked_sub(1)?, self.size.height());
        let point = Point::new(x, if self.from_bottom && y < height { height - row } else { y });
        (x.max(y) < Size::MAX_SIDE).then_some(point)
    }
}

impl<'a> Header<'a> {
    pub fn get(&self, name: &str) -> Option<Field<'a>> {
        self.0.iter().find_map(|line| {
            let (key, value) = line.text.split_once('=')?;
            let is_wanted = key.trim().eq_ignore_ascii_case(name) && !value.trim().is_empty();
            is_wanted.then_some(Field { value: value.trim(), line })
        })
    }

    pub fn coordinates(&self) -> Coordinates {
        let side = self.get("Size").and_then(|field| field.value.parse().ok());
        let kind = self.get("CoordinateType");
        Coordinates {
            size: side.and_then(|side| Size::new(side, side)).unwrap_or(Size::STANDARD),
            from_bottom: kind.is_some_and(|kind| kind.value.eq_ignore_ascii_case("IGS")),
        }
    }

    pub fn write(&self, draft: &mut Draft) {
        type Reading = fn(Field<'_>) -> String;
        let whole: Reading = |field| field.value.to_owned();
        let facts: [(Key, &str, Reading); 14] = [
            (Key::SZ, "Size", whole),
            (Key::RU, "Rule", rules),
            (Key::HA, "Hdcp", |field| field.item(0).to_owned()),
            (Key::KM, "Hdcp", komi),
            (Key::DT, "Date", day),
            // The year or the edition, the tournament, and the round.
            (Key::EV, "Title", |field| [field.item(0), field.item(1)].join(" ")),
            (Key::RO, "Title", |field| field.value.splitn(3, ',').nth(2).unwrap_or("").to_owned()),
            (Key::RE, "Winner", result),
            (Key::TM, "Ptime", main_time),
            (Key::PC, "Place", whole),
            (Key::US, "Writer", whole),
            (Key::AN, "Commentator", whole),
            (Key::CP, "Copyright", whole),
            (Key::GC, "Comment", whole),
        ];
        for (key, name, reading) in facts {
            if let Some(field) = self.get(name) {
                draft.fact(key, &reading(field), field.line.at());
            }
        }
        Color::BOTH.into_iter().for_each(|color| self.write_player(color, draft));
        // The header is kept, since some of it has no SGF property.
        for line in self.0.iter().filter(|line| !line.text.is_empty()) {
            draft.keep(Key::UGF, &line.text);
        }
    }

    /// A side is one player, or two in pair Go. Each is a name, a rank and more.
    fn write_player(&self, color: Color, draft: &mut Draft) {
        let letter = color.letter();
        let member = |number: &str, suffix: &str| {
            let field = self.get(&format!("Player{letter}{suffix}"));
            field.or_else(|| self.get(&format!("{letter}Memb{number}")))
        };
        let Some(first) = member("1", "") else { return };
        let team = [Some(first), member("2", "2").filter(|second| !second.item(0).is_empty())];
        let joined = |index| {
            let items = team.iter().flatten().map(|field| field.item(index));
            items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(BETWEEN_PARTNERS)
        };
        draft.player(color, &joined(0), Some(&joined(1)), first.line.at());
    }
}

fn rules(field: Field<'_>) -> String {
    match field.value {
        "JPN" => "Japanese",
        "CH" | "CHN" => "Chinese",
        other => other,
    }
    .to_owned()
}

/// After the handicap. Some files write it with a decimal comma.
fn komi(field: Field<'_>) -> String {
    let text = field.value.split_once(',').map_or("", |(_, komi)| komi).trim_matches([' ', ',']);
    amount::real(&text.replace(',', ".")).map_or_else(|| text.to_owned(), |komi| komi.to_string())
}

/// The day and the time of the start, and then those of the end.
fn day(field: Field<'_>) -> String {
    let has_digits = |text: &&str| text.contains(|c: char| c.is_ascii_digit());
    let texts: Vec<_> = [field.item(0), field.item(2)].into_iter().filter(has_digits).collect();
    let read = |index: usize| date::in_words(texts.get(index)?).ok();
    match (read(0), read(1)) {
        (Some(start), Some(end)) if start < end => start.and(end),
        (Some(start), _) => start.to_string(),
        (None, _) => texts.first().copied().unwrap_or_default().to_owned(),
    }
}

/// Each player's clock is a letter, then minutes and more, parted by semicolons.
fn main_time(field: Field<'_>) -> String {
    let minutes = field.item(0).split(';').nth(1).and_then(|text| text.parse::<u16>().ok());
    let seconds = minutes.filter(|&minutes| minutes > 0).map(|minutes| 60 * u32::from(minutes));
    seconds.map(|seconds| seconds.to_string()).unwrap_or_default()
}

/// A letter for the winner, then a margin or a letter for the reason.
fn result(field: Field<'_>) -> String {
    let (who, how) = (field.item(0).to_ascii_uppercase(), field.item(1).to_ascii_uppercase());
    let winner = Color::BOTH.into_iter().find(|color| color.letter() == who);
    let reason = match (winner, who.as_bytes(), how.as_bytes()) {
        (Some(winner), ..) if let Some(margin) = amount::real(&how) => {
            return GameResult::by_points(winner, margin).text;
        }
        // C is for chuoshi, the Japanese word.
        (Some(_), _, [b'C' | b'R', ..]) => Reason::Resignation,
        (Some(_), _, [b'T', ..]) => Reason::Time,
        (Some(_), _, [b'F', ..]) => Reason::Forfeit,
        (Some(_), ..) | (None, b"E", _) => Reason::Unknown,
        (None, b"D", _) => Reason::Draw,
        // No result, as after a triple ko; or adjourned.
        (None, [b'N', ..] | b"A", _) => Reason::Void,
        // Still being played.
        (None, b"P" | b"", _) => return String::new(),
        (None, b"O", _) => return "Both lost".to_owned(),
        (None, ..) => return field.value.to_owned(),
    };
    GameResult::new(winner, reason).text
}
