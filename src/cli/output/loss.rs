//! Whether a new file holds all that the input it would replace holds. The input is read again
//! for this, so the answer does not depend on which filter, shard or limit dropped a game.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::Path;

use serde_json::Value;

use super::document::{Content, Games};
use crate::formats::stream::{Cut, Loader, Settings, Splitter};
use crate::record::Record;
use crate::record::diagnostic::{Code, Diagnostic, Severity};

/// Fields of kifu's JSON that describe a run, not the record.
const ABOUT_THE_RUN: [&str; 4] = ["source", "game", "status", "diagnostics"];

/// What replacing an input would lose.
#[derive(Debug, thiserror::Error)]
pub(super) enum Loss {
    #[error("the output is not in its format")]
    Format,
    #[error("it cannot be read again: {0}")]
    Reading(#[from] io::Error),
    #[error("not all of it can be read")]
    Unreadable,
    #[error("{written} of its {held} games would be written")]
    Games { written: u64, held: u64 },
    #[error("game {0} has variations that would be lost")]
    Variations(u64),
    #[error("game {0} has text that was skipped, and would be lost")]
    SkippedText(u64),
    #[error("game {0} breaks off, and its last part would be lost")]
    BrokenEnd(u64),
    #[error("game {0} has bytes that are no character, and would be lost; try --encoding")]
    DamagedText(u64),
    #[error("game {0} has fields that would be lost or changed")]
    Fields(u64),
}

pub(super) fn check(
    old: &Path,
    new: &Path,
    content: Content,
    games: Games,
    settings: Settings,
) -> Result<(), Loss> {
    let settings = Settings { only_counts_notes: false, ..settings };
    let mut old = Splitter::new(File::open(old)?, Vec::new(), settings);
    let mut new = Splitter::new(File::open(new)?, Vec::new(), Settings::default());
    let (mut loader, mut held, mut first_loss) = (Loader::new(settings), 0, Ok(()));
    while let Some(cut) = old.next() {
        let Cut::Piece(piece, bytes) = cut else { return Err(Loss::Unreadable) };
        held += 1;
        let kept = match content {
            Content::Json => json_is_kept(bytes, new.next(), held),
            _ if piece.is_sgf() => {
                let record = loader.load(piece, bytes).map_err(|_| Loss::Unreadable)?;
                sgf_is_kept((&record, bytes), new.next(), content, games, held)
            }
            _ => Err(Loss::Format),
        };
        match kept {
            Err(Loss::Format) => return kept,
            _ => first_loss = first_loss.and(kept),
        }
    }
    if held == games.count { first_loss } else { Err(Loss::Games { written: games.count, held }) }
}

/// Clean SGF drops what could not be read, and an edit keeps it.
fn sgf_is_kept(
    (old, old_bytes): (&Record, &[u8]),
    new: Option<Cut<'_>>,
    content: Content,
    games: Games,
    game: u64,
) -> Result<(), Loss> {
    if content == Content::OneLineSgf && !old.tree.forks().is_empty() {
        return Err(Loss::Variations(game));
    }
    let unread = Unread::of(old);
    // A game that is missing is found by the count.
    let Some(Cut::Piece(piece, new_bytes)) = new.filter(|_| unread != Unread::default()) else {
        return Ok(());
    };
    if games.has_new_layout {
        let new = Loader::new(Settings::default()).load(piece, new_bytes);
        let kept = new.as_ref().map(Unread::of).unwrap_or_default();
        if !unread.stray_text.is_empty() && unread.stray_text != kept.stray_text {
            return Err(Loss::SkippedText(game));
        } else if unread.breaks_off && !kept.breaks_off {
            return Err(Loss::BrokenEnd(game));
        }
    }
    let is_lost = || content != Content::EditedSgf || edit_loses_bytes(old_bytes, new_bytes);
    if unread.has_damaged_text && is_lost() { Err(Loss::DamagedText(game)) } else { Ok(()) }
}

/// An edit may replace or remove a damaged value, but may not write its bytes as U+FFFD. Only in a
/// text that it changes may it do so to a character of which Fox has made one byte a `?`.
fn edit_loses_bytes(old: &[u8], new: &[u8]) -> bool {
    let is_bracket = |byte: &u8| b"[]".contains(byte);
    let old: HashSet<_> = old.split(is_bracket).collect();
    let mended: HashSet<_> = old.iter().map(|value| String::from_utf8_lossy(value)).collect();
    let written = new.split(is_bracket).filter(|value| !old.contains(value));
    let is_fffd = |c| c == char::REPLACEMENT_CHARACTER;
    let has_other_damage = |value: &str| {
        let mut runs = value.split(|c| !is_fffd(c) && c != '?');
        runs.any(|run| run.contains(is_fffd) && !run.contains('?'))
    };
    let mut texts = written.filter_map(|value| str::from_utf8(value).ok());
    texts.any(|value| mended.contains(value) || has_other_damage(value))
}

/// What a game's text has that its tree has not.
#[derive(Debug, Default, PartialEq, Eq)]
struct Unread {
    stray_text: Vec<String>,
    breaks_off: bool,
    has_damaged_text: bool,
}

impl Unread {
    fn of(record: &Record) -> Unread {
        let diagnostics = &record.diagnostics;
        let of = |code| diagnostics.list().iter().filter(move |found| found.kind.code == code);
        let worth_keeping = |stray: &Diagnostic| {
            let bytes = stray.place.span.and_then(|span| record.tree.source().get(span.range()));
            let text = bytes.map_or(stray.message().into(), String::from_utf8_lossy);
            // A spare parenthesis or an end-of-file mark says nothing, and may go. Behind a list
            // that was cut short, there may be anything.
            let says_something = stray.severity() > Severity::Note
                || text.contains(char::is_alphanumeric)
                || diagnostics.omitted() > 0;
            says_something.then(|| text.trim().to_owned())
        };
        Unread {
            stray_text: of(Code::StrayText).filter_map(worth_keeping).collect(),
            breaks_off: of(Code::Truncated).any(|cut| cut.severity() == Severity::Error),
            has_damaged_text: diagnostics.has(Code::DamagedText),
        }
    }
}

fn json_is_kept(old: &[u8], new: Option<Cut<'_>>, game: u64) -> Result<(), Loss> {
    let Ok(Value::Object(mut old)) = serde_json::from_slice(old) else { return Err(Loss::Format) };
    old.retain(|field, _| !ABOUT_THE_RUN.contains(&field.as_str()));
    let Some(Cut::Piece(_, new)) = new else { return Err(Loss::Fields(game)) };
    let is_kept = serde_json::from_slice(new).is_ok_and(|new| includes(&new, &Value::Object(old)));
    if is_kept { Ok(()) } else { Err(Loss::Fields(game)) }
}

fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Null) => true,
        (Value::Object(_), Value::Object(old)) => {
            old.iter().all(|(field, old)| includes(&new[field], old))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        (Value::Number(new), Value::Number(old)) => new.as_f64() == old.as_f64(),
        _ => new == old,
    }
}
