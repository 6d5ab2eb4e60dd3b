//! A replay in words.

use super::diagram;
use crate::record::Record;
use crate::record::diagnostic::excerpt;
use crate::record::replay::{Replay, Variation};
use crate::record::value::point;
use crate::report::counted;
use crate::report::figure::Figure;
use crate::report::terminal::{Paint, safe};
use crate::report::words::players;
use crate::sgf::NodeId;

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

/// The other branches at each fork that a replay of this line has reached, each with its flag.
pub(crate) fn forks(record: &Record, replay: &Replay, line: &Variation) -> String {
    /// A flag names every fork before its own, so a longer list would grow with its square.
    const MOST_FORKS: usize = 500;
    let forks = line.forks(&record.tree);
    let reached = &forks[..forks.partition_point(|fork| fork.node <= replay.last_node)];
    let (mut text, mut earlier) = (String::new(), String::new());
    for fork in reached.iter().take(MOST_FORKS) {
        let moves = replay.moves().partition_point(|played| played.node <= fork.node);
        let place =
            if moves == 0 { "at the start".to_owned() } else { format!("after move {moves}") };
        for (number, &node) in (1..).zip(&fork.branches).filter(|&(it, _)| it != fork.taken) {
            let first = first_step(record, node);
            text += &format!("  {place:<14}  {first:<11}  --variation {earlier}{number}\n");
        }
        earlier += &format!("{}.", fork.taken);
    }
    if let more @ 1.. = reached.len().saturating_sub(MOST_FORKS) {
        text += &format!("  and those at {}\n", counted(more, "later fork"));
    }
    if text.is_empty() { text } else { format!("\nOther branches:\n{text}") }
}

/// The first move or setup of the branch that begins at `node`.
fn first_step(record: &Record, node: NodeId) -> String {
    let (tree, size) = (&record.tree, record.info.size);
    let step = tree.entries_of(node..tree.run_end(node)).iter().find_map(|entry| {
        let Some(color) = point::mover(entry.key) else {
            return point::setup_stone(entry.key).map(|_| "setup".to_owned());
        };
        let vertex = size.vertex_label(point::vertex(tree.raw(entry), size).0);
        Some(format!("{color} {}", vertex.unwrap_or("off the board")))
    });
    step.unwrap_or_else(|| "no move".to_owned())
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
