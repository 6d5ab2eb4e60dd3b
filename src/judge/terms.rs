//! The rules and komi of a count: the user's choice, then the record's, then the server's habit.

use crate::go::{ByColor, Points, RuleChoice, Vertex};
use crate::record::Record;
use crate::record::diagnostic::{Code, Diagnostics};
use crate::record::dialect::{CountingHabits, Removal};
use crate::record::replay::{Move, Replay};
use crate::record::value::result::GameResult;
use crate::score::{Convention, Terms};

pub(super) fn habits(record: &Record) -> CountingHabits {
    CountingHabits::of(record.server, &record.info)
}

fn compensated_stones(record: &Record) -> u32 {
    let has_first_move = habits(record).compensates_first_move && record.info.handicap == Some(1);
    record.handicap.stones.max(has_first_move.into())
}

pub(super) fn terms(record: &Record, replay: &Replay, choice: RuleChoice, komi: Points) -> Terms {
    let habits = habits(record);
    let usual = Terms {
        // What Black gets for a handicap of White's is in the komi.
        handicap: if record.info.is_swapped() { 0 } else { compensated_stones(record) },
        tie_winner: record.info.tie_winner(),
        first_to_pass: replay.first_to_pass(),
        ..Terms::new(choice.over(habits.rules), komi)
    };
    match habits.removal {
        Removal::Proved => Terms {
            convention: Convention::Mechanical,
            cleanup_moves: cleanup_moves(replay),
            ..usual
        },
        _ if habits.false_eyes_count => Terms { convention: Convention::FalseEyesCount, ..usual },
        _ => usual,
    }
}

pub(super) fn result(terms: Terms, lead: Points) -> GameResult {
    let tie_winner = terms.tie_winner.filter(|_| lead == Points::ZERO);
    tie_winner.map_or_else(|| GameResult::counted(lead), GameResult::tie_won_by)
}

/// KataGo plays on twice after both players have passed: first to settle kos, and then to capture
/// dead stones at no cost. These are the moves of that last part.
fn cleanup_moves(replay: &Replay) -> ByColor<u32> {
    let is_pass = |played: &Move| played.vertex == Vertex::Pass;
    let mut rest = replay.moves();
    for _ in 0..2 {
        let passes = rest.windows(2).position(|pair| pair.iter().all(is_pass));
        rest = passes.map_or(&[], |at| &rest[at + 2..]);
    }
    ByColor::from_fn(|color| rest.iter().filter(|m| m.color == color && !is_pass(m)).count() as u32)
}

/// The record's komi or, with a diagnostic, an assumed one.
pub(super) fn komi(
    record: &Record,
    default: Option<Points>,
    diagnostics: &mut Diagnostics,
) -> Points {
    if let Some(komi) = record.info.komi {
        return komi;
    }
    let handicap = record.info.kept.white_handicap.or(record.info.handicap);
    let usual = record.server.and_then(|server| server.usual_komi(record.rule_set(), handicap));
    let (komi, whose) = match (default, usual) {
        (Some(komi), _) => (komi, ", as asked"),
        (None, Some(komi)) => (komi, ", the server's usual one"),
        (None, None) => (Points::ZERO, ""),
    };
    let komi = if record.info.is_swapped() { record.komi_when_swapped(komi) } else { komi };
    let kind = Code::KomiAssumed.warn_if(default.or(usual).is_none());
    diagnostics.report(kind, None, || {
        format!("the record gives no komi, so the count assumes {komi}{whose}")
    });
    komi
}

impl Record {
    /// The komi that gives the same count to the other side. The rules give White points for a
    /// handicap, and Black none, so it has to carry them.
    pub(crate) fn komi_when_swapped(&self, komi: Points) -> Points {
        let terms = Terms::new(habits(self).rules, komi);
        let points = Terms { handicap: compensated_stones(self), ..terms }.compensation();
        -(komi + Points::whole(points.into()))
    }
}
