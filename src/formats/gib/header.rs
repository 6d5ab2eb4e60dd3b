//! The `\[NAME=value\]` lines. Versions of Tygem keep a fact in one or more of several places.

use crate::formats::draft::{Draft, ROOT};
use crate::formats::lines::lines;
use crate::go::{Color, Points, Size};
use crate::record::value::result::{GameResult, Reason};
use crate::record::value::{date, rank};
use crate::sgf::Key;

/// A value and the place of its line.
type Field<'a> = (&'a str, usize);

pub(super) struct Header(Vec<(String, String, usize)>);

impl Header {
    pub fn read(source: &[u8]) -> Header {
        let fields = lines(source).take_while(|line| line.text != "\\GE").filter_map(|line| {
            let (name, value) = line.text.strip_prefix("\\[")?.split_once('=')?;
            let value = value.strip_suffix("\\]").unwrap_or(value).trim();
            Some((name.to_owned(), value.to_owned(), line.at()))
        });
        Header(fields.collect())
    }

    fn get(&self, name: &str) -> Option<Field<'_>> {
        let field = self.0.iter().find(|(key, value, _)| key == name && !value.is_empty());
        field.map(|(_, value, at)| (value.as_str(), *at))
    }

    /// The item that begins with `prefix`, in a line that is a list.
    fn item(&self, line: &str, prefix: &str) -> Option<Field<'_>> {
        let (list, at) = self.get(line)?;
        let value = list.split(',').find_map(|item| item.trim().strip_prefix(prefix))?.trim();
        (!value.is_empty()).then_some((value, at))
    }

    /// `tag` is the fact's letter in GAMETAG.
    fn fact(&self, name: &str, tag: Option<&str>) -> Option<Field<'_>> {
        self.item("GAMEINFOMAIN", &format!("{name}:"))
            .or_else(|| self.get(&format!("GAME{name}")))
            .or_else(|| self.item("GAMETAG", tag?))
    }

    fn tenths(&self, name: &str, tag: &str) -> Option<(Points, usize)> {
        let (text, at) = self.fact(name, Some(tag))?;
        Some((Points::hundredths(i64::from(text.parse::<i32>().ok()?) * 10), at))
    }

    fn result(&self) -> Option<(String, usize)> {
        let coded = self.fact("GRLT", Some("W")).and_then(|(code, at)| {
            let winner =
                if matches!(code, "0" | "3" | "5" | "7") { Color::Black } else { Color::White };
            let result = match code {
                "0" | "1" => {
                    GameResult::by_points(winner, self.tenths("ZIPSU", "Z").unwrap_or_default().0)
                }
                "3" | "4" => GameResult::new(Some(winner), Reason::Resignation),
                "5" | "6" => GameResult::new(Some(winner), Reason::Forfeit),
                "7" | "8" => GameResult::new(Some(winner), Reason::Time),
                _ => return None,
            };
            Some((result.text, at))
        });
        coded.or_else(|| self.get("GAMERESULT").map(|(words, at)| (words.to_owned(), at)))
    }

    fn side(&self) -> Field<'_> {
        self.fact("LINE", None).unwrap_or(("19", 0))
    }

    pub fn size(&self) -> Option<Size> {
        let side = self.side().0.parse().ok()?;
        Size::new(side, side)
    }

    /// The first of its dates that can be understood, or else the first as it is written.
    fn date(&self) -> Option<(String, usize)> {
        let dates = [self.fact("DATE", Some("C")), self.item("GAMEINFOSUB", "GDATE:")];
        let understood = dates.into_iter().flatten().find_map(|(text, at)| {
            // GAMETAG parts the day and the time of day alike by colons.
            let date = date::in_words(&text.replacen(':', "-", 2).replace(':', " ")).ok()?;
            Some((date.to_string(), at))
        });
        understood.or(dates[0].or(dates[1]).map(|(text, at)| (text.to_owned(), at)))
    }

    /// Older files have `name (rank)` in a line of its own, and newer ones only a list.
    fn write_player(&self, color: Color, draft: &mut Draft) {
        let (letter, word) =
            (color.letter(), if color == Color::Black { "BLACK" } else { "WHITE" });
        let listed = |item| self.item(&format!("{letter}USERINFO"), &format!("{letter}{item}:"));
        let is_whole = |name: &Field<'_>| !name.0.contains(char::REPLACEMENT_CHARACTER);
        let (text, at) = self
            .get(&format!("GAME{word}NAME"))
            .or(listed("ID").filter(is_whole))
            .or(listed("NICK"))
            .or(listed("ID"))
            .unwrap_or_default();
        let ranked = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
        match ranked.and_then(|(name, grade)| Some((name, rank::in_words(grade)?))) {
            Some((name, grade)) => draft.player(color, name, Some(&grade), at),
            None => {
                let level = listed("LV").or_else(|| self.get(&format!("GAME{word}LEVEL")));
                draft.player(color, text, level.and_then(|level| grade(level.0)).as_deref(), at);
            }
        }
    }

    /// GTIME is the main time, the length of a period and the number of periods, in seconds.
    fn write_clock(&self, draft: &mut Draft) {
        let Some((text, at)) = self.item("GAMEINFOMAIN", "GTIME:") else { return };
        let numbers: Option<Vec<u32>> = text.split('-').map(|n| n.trim().parse().ok()).collect();
        if let Some(&[main, period, periods]) = numbers.as_deref() {
            draft.put(ROOT, Key::TM, main.to_string(), at);
            if periods > 0 {
                draft.put(ROOT, Key::OT, format!("{periods}x{period} byo-yomi"), at);
            }
        }
    }

    pub fn write(&self, draft: &mut Draft) {
        draft.fact(Key::SZ, self.side().0, self.side().1);
        Color::BOTH.into_iter().for_each(|color| self.write_player(color, draft));
        let text = |line, item| {
            let field = self.get(line).or_else(|| self.item("GAMEINFOSUB", item));
            field.map(|(text, at)| (text.to_owned(), at))
        };
        let facts = [
            (Key::KM, self.tenths("GONGJE", "G").map(|(komi, at)| (komi.to_string(), at))),
            (Key::DT, self.date()),
            (Key::RE, self.result()),
            (Key::GN, text("GAMENAME", "GNAME:")),
            (Key::PC, text("GAMEPLACE", "GPLC:")),
            (Key::GC, text("GAMECOMMENT", "GCMT:")),
        ];
        for (key, (value, at)) in facts.into_iter().filter_map(|(key, fact)| Some((key, fact?))) {
            draft.fact(key, &value, at);
        }
        self.write_clock(draft);
        // The header is kept, since most of it has no SGF property.
        for (name, value, _) in &self.0 {
            draft.keep(Key::GIB, &format!("{name}={value}"));
        }
    }
}

/// Levels count up from 18 kyu, through 9 dan, to the professional grades.
fn grade(level: &str) -> Option<String> {
    match level.parse::<u8>() {
        Ok(level @ 0..=17) => Some(format!("{}k", 18 - level)),
        Ok(level @ 18..=26) => Some(format!("{}d", level - 17)),
        Ok(level @ 27..=35) => Some(format!("{}p", level - 26)),
        Ok(_) => None,
        Err(_) => rank::in_words(level),
    }
}
