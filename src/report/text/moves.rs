//! A replay in words.

use super::diagram;
use crate::record::Record;
use crate::record::diagnostic::excerpt;
use crate::record::replay::Replay;
use crate::report::counted;
use crate::report::figure::Figure;
use crate::report::terminal::{Paint, safe};
use crate::report::words::players;

/// Every move with what it captured, then the board and the prisoners.
pub(crate) fn full(title: &str, record: &Record, replay: &Replay, paint: Paint) -> String {
    let size = record.info.size;
    let mut text = paint.bold(&safe(title)) + "\n";
    text.extend(players(record).map(|line| format!("{}\n", safe(&line))));
    for played in replay.moves() {
        let mut line = format!(
            "{:>4}  {}  {:<4}",
            played.number,
            played.color,
            size.vertex_label(played.vertex).unwrap_or("off the board")
        );
        if let removed @ [_, ..] = replay.removed_by(played) {
            line += &format!(
                "  {} {}",
                if played.is_suicide { "loses" } else { "captures" },
                size.labels(removed).join(" ")
            );
        }
        text.extend([line.trim_end(), if played.legal { "\n" } else { "  (illegal)\n" }]);
    }
    text + "\n"
        + &diagram::board(&Figure::position(replay), paint)
        + "\n"
        + &standing(replay)
        + "\n"
}

/// Where the game stands.
pub(crate) fn standing(replay: &Replay) -> String {
    let (moves, captures) = (counted(replay.moves().len(), "move"), replay.captures());
    format!(
        "After {moves}, {} to play. Prisoners: Black has {}, White has {}.",
        replay.to_play(),
        captures.black,
        captures.white
    )
}

/// Who played, when, and with what result, as far as the record says.
pub(crate) fn headline(record: &Record) -> Option<String> {
    let facts = [
        record.info.date.as_deref(),
        record.info.result.as_ref().map(|result| result.text.as_str()),
    ];
    let parts: Vec<_> =
        players(record).into_iter().chain(facts.into_iter().flatten().map(excerpt)).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
