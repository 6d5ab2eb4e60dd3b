//! GoQuest, which signs nothing, and writes each player's rating into the name.

use super::root_values;
use crate::go::{Color, Points};
use crate::record::diagnostic::Code;
use crate::record::fact_reader::FactReader;
use crate::record::info::Info;
use crate::sgf::{Key, Tree};

/// The two parts of `ada (2100)`.
fn name_and_rating(text: &str) -> Option<(&str, &str)> {
    let (name, rating) = text.strip_suffix(')')?.rsplit_once(" (")?;
    let name = name.trim();
    (rating.parse::<i16>().is_ok() && !name.is_empty()).then_some((name, rating))
}

pub(super) fn wrote(tree: &Tree) -> bool {
    let is_rated = |key| {
        root_values(tree, key).any(|name| {
            name.ends_with(b")") && name_and_rating(&String::from_utf8_lossy(name)).is_some()
        })
    };
    let has = |key| root_values(tree, key).next().is_some();
    is_rated(Key::PB)
        && is_rated(Key::PW)
        && root_values(tree, Key::RU).any(|rules| rules == b"Chinese")
        && ![Key::AP, Key::PC, Key::DT].into_iter().any(has)
}

/// Until March 2015 it wrote `KM[7]` and counted with 7.5. Its files have no date, so only the
/// margin shows that.
pub(super) fn misstates_komi(info: &Info) -> bool {
    let margin = info.result.as_ref().and_then(|result| result.margin);
    info.komi == Some(Points::whole(7)) && margin.is_some_and(|margin| margin.as_whole().is_none())
}

pub(super) fn repair(reader: &mut FactReader<'_>) {
    for (color, key) in [(Color::Black, Key::PB), (Color::White, Key::PW)] {
        let Some(text) = reader.text(key) else { continue };
        let Some((name, rating)) = name_and_rating(&text) else { continue };
        let player = &mut reader.info.players[color];
        player.name = Some(name.to_owned());
        player.rank.get_or_insert_with(|| rating.to_owned());
        reader.note(Code::ServerHabit, key, "GoQuest's rating was taken out of the name");
    }
    if misstates_komi(&reader.info) {
        let message = "until March 2015 GoQuest wrote KM[7] and counted with 7.5";
        reader.note(Code::ServerHabit, Key::KM, message);
    }
}
