//! What the record says about the end of a line, before anyone looks at life and death. The
//! recorded result is no part of that.

use crate::go::{Color, Point, Points, RuleChoice, Vertex};
use crate::judge::terms::terms;
use crate::record::Record;
use crate::record::replay::{Move, Replay, Variation};
use crate::record::value::point;
use crate::score::{Estimate, ScoringPosition};
use crate::sgf::{Key, PropertyValue};

/// A line with this many stones played is a game, whatever was set up before them.
const LONGEST_SOLUTION: usize = 30;
/// Old Chinese games begin with so many stones on the board.
const SEAT_STONES: usize = 4;
/// A position that is given as setup is counted only if its dead stones are this sure.
const LEAST_CONFIDENCE: f32 = 0.5;

/// A comment on a position that was set up poses a question, unless it has one of these words.
const WORDS_OF_AN_END: [&str; 11] = [
    "final", "finished", "end", "over", "result", "score", "count", "终局", "終局", "종국", "계가",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::judge) enum Ending {
    /// Both players passed.
    Agreed,
    /// The moves just stop, as they do at a resignation and in most printed games.
    Stopped,
    /// The position was set up, and may be the last of a game.
    SetUp,
    /// The position was set up, and the record shows that it is an exercise.
    Problem,
}

impl Ending {
    pub fn of(record: &Record, replay: &Replay, line: &Variation) -> Ending {
        let is_last_step = replay
            .edits
            .last()
            .is_none_or(|edit| (edit.after_move as usize) < replay.moves().len());
        if let [Some((second, Vertex::Pass)), Some((first, Vertex::Pass)), _] = replay.last_moves()
            && first != second
            && is_last_step
        {
            return Ending::Agreed;
        }
        let added = replay.edits.iter().flat_map(|edit| &edit.changes).filter(|c| c.1.is_some());
        let set_up = replay.setup.black.len() + replay.setup.white.len() + added.count();
        let played = replay.moves().iter().filter(|played| played.vertex != Vertex::Pass).count()
            + stones_still_to_come(record, replay, line);
        let is_game = replay.earlier.is_game
            || set_up <= record.handicap.stones as usize
            || played >= LONGEST_SOLUTION
            || set_up <= SEAT_STONES.min(played);
        match is_game {
            true => Ending::Stopped,
            false
                if record.info.kept.is_problem.unwrap_or_else(|| poses_a_question(record))
                    || !is_like_a_game(replay) =>
            {
                Ending::Problem
            }
            false => Ending::SetUp,
        }
    }

    /// Whether the estimator's view and the record's together make a game that can be counted.
    pub fn is_finished(self, estimate: &Estimate) -> bool {
        let lives = |color| estimate.groups.iter().any(|g| g.color == color && !g.is_dead);
        estimate.finished
            && match self {
                Ending::Agreed | Ending::Stopped => true,
                Ending::SetUp => {
                    Color::BOTH.into_iter().all(lives) && estimate.confidence() >= LEAST_CONFIDENCE
                }
                Ending::Problem => false,
            }
    }

    /// Whether a position that cannot be counted is a problem, in which nobody leads.
    pub fn is_composed(self) -> bool {
        matches!(self, Ending::SetUp | Ending::Problem)
    }
}

/// Whether a position that was set up is an exercise; `None` for a game.
pub(crate) fn is_problem(record: &Record, line: &Variation) -> Option<bool> {
    // Nearly every game is settled here, with no replay.
    let tree = &record.tree;
    let setup =
        tree.entries_of(0..tree.len()).iter().filter(|e| matches!(e.key, Key::AB | Key::AW));
    let stones = setup.filter_map(|entry| point::rectangle(tree.raw(entry), record.info.size));
    if stones.map(|area| u64::from(area.area())).sum::<u64>() <= record.handicap.stones.into() {
        return None;
    }
    let ending = Ending::of(record, &record.replay_variation(line), line);
    ending.is_composed().then_some(ending == Ending::Problem)
}

impl Record {
    /// Whether the main line is a game, and not a position that was set up with a few moves after it.
    pub(crate) fn is_a_game(&self) -> bool {
        is_problem(self, Variation::MAIN).is_none()
    }

    /// Whether a count of the main line would be given all the same as one of the other's.
    pub(crate) fn is_counted_like(&self, other: &Record) -> bool {
        let given = |record: &Record| {
            let replay = record.replay();
            let terms = terms(record, &replay, RuleChoice::default(), Points::ZERO);
            let ScoringPosition { board, to_play, ko, recent, captures, passes, .. } =
                position(&replay, false);
            let ending = Ending::of(record, &replay, Variation::MAIN);
            (ending, terms, board, to_play, ko, recent, captures, passes)
        };
        given(self) == given(other)
    }
}

/// The stones that the record goes on to play, where a replay was stopped early.
pub(in crate::judge) fn stones_still_to_come(
    record: &Record,
    replay: &Replay,
    line: &Variation,
) -> usize {
    let (tree, next) = (&record.tree, replay.last_node + 1);
    let is_stone = |entry: &&PropertyValue| {
        entry.key.is_move() && point::vertex(tree.raw(entry), record.info.size).0 != Vertex::Pass
    };
    let ahead = line.runs(tree).0.into_iter().map(|run| next.clamp(run.start, run.end)..run.end);
    ahead.flat_map(|run| tree.entries_of(run)).filter(is_stone).count()
}

/// Variations, labels, a partial view and comments are how a problem is posed and answered.
fn poses_a_question(record: &Record) -> bool {
    let tree = &record.tree;
    let speaks_of_an_end = |entry: &PropertyValue| {
        let text = tree.text(entry).to_lowercase();
        let mut words = text.split(|c: char| !c.is_alphabetic());
        let is_named =
            |word: &str, name: &str| word == name || !name.is_ascii() && word.contains(name);
        words.any(|word| WORDS_OF_AN_END.iter().any(|name| is_named(word, name)))
    };
    let mut given = tree.entries_of(0..tree.len()).iter().filter(|entry| !tree.is_blank(entry));
    !tree.forks().is_empty()
        || given.any(|entry| match entry.key {
            Key::LB | Key::L | Key::VW => true,
            Key::C => !speaks_of_an_end(entry),
            _ => false,
        })
}

/// A game ends with a fifth of the board or more under stones, and the sides about even in them.
fn is_like_a_game(replay: &Replay) -> bool {
    let board = replay.board();
    let of = |color| board.iter().filter(|&(_, stone)| stone == color).count();
    let (black, white) = (of(Color::Black), of(Color::White));
    5 * (black + white) >= board.size().area() && 5 * black.min(white) >= 3 * black.max(white)
}

/// Where the last of these moves were played, newest first.
pub(in crate::judge) fn last_points(moves: &[Move]) -> [Option<Point>; 3] {
    std::array::from_fn(|age| moves.iter().nth_back(age)?.vertex.point())
}

/// All that the estimator and the count may know about the end of a line.
pub(in crate::judge) fn position(replay: &Replay, ended: bool) -> ScoringPosition {
    ScoringPosition {
        board: replay.board().clone(),
        to_play: replay.to_play(),
        ko: replay.ko,
        recent: replay.last_moves().map(|played| played?.1.point()),
        captures: replay.captures(),
        passes: replay.passes(),
        ended,
    }
}
