//! A game that needs a look, and how grave its trouble is.

use std::cmp::Reverse;

use crate::formats::json::output::Heading;
use crate::judge::{AnyAnswer, Contradiction, Score, Status};
use crate::record::diagnostic::{Diagnostic, Kind, Severity, excerpt};
use crate::report::figure::Figure;
use crate::report::text::count;
use crate::report::words::players;

/// A row words the first diagnostic of this many kinds, and counts the rest.
const MOST_KINDS_WORDED: usize = 4;

/// How a recorded result stands to the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Agrees,
    WithinRange,
    Contradicts,
}

impl Fit {
    pub fn of(score: &Score) -> Option<Fit> {
        match (score.agrees(), score.contradicts()) {
            (Some(true), _) => Some(Fit::Agrees),
            (_, Some(true)) => Some(Fit::Contradicts),
            _ => score.disagrees().then_some(Fit::WithinRange),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trouble {
    /// The recorded margin is not the count, but is within its range.
    Differs,
    Warning,
    Contradicts,
    Error,
    Unreadable,
}

/// The greater is the graver. The fields count in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gravity {
    trouble: Trouble,
    errors: u64,
    contradiction: Option<Contradiction>,
    difference_in_quarters: u64,
    warnings: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub gravity: Gravity,
    pub status: Status,
    pub name: String,
    pub players: String,
    pub recorded: String,
    pub counted: String,
    pub difference: Option<f64>,
    pub remarks: Vec<String>,
    pub figure: Option<Figure>,
}

impl Row {
    /// `None` if all is well with the game. `leads` are the recorded and the counted one.
    pub fn of(
        name: String,
        heading: Heading<'_>,
        game: Option<&AnyAnswer<'_>>,
        leads: Option<(f64, f64)>,
    ) -> Option<Row> {
        let score = game.and_then(AnyAnswer::score);
        let trouble = match (heading.status, score.and_then(Fit::of)) {
            (Status::Unreadable, _) => Trouble::Unreadable,
            (Status::Error, _) => Trouble::Error,
            (_, Some(Fit::Contradicts)) => Trouble::Contradicts,
            (Status::Warning, _) => Trouble::Warning,
            (_, Some(Fit::WithinRange)) => Trouble::Differs,
            (_, Some(Fit::Agrees) | None) => return None,
        };
        // The list of diagnostics is capped, but their counts are not.
        let mut counts = match game {
            Some(game) => game.diagnostics.counts().to_vec(),
            None => heading.diagnostics.iter().map(|diagnostic| (diagnostic.kind, 1)).collect(),
        };
        counts.retain(|(kind, _)| kind.severity > Severity::Note);
        let total = |severity| {
            counts
                .iter()
                .filter(|(kind, _)| kind.severity == severity)
                .map(|(_, count)| count)
                .sum()
        };
        let difference = leads.map(|(recorded, counted)| (recorded - counted).abs());
        let gravity = Gravity {
            trouble,
            errors: total(Severity::Error),
            contradiction: score.and_then(Score::contradiction),
            difference_in_quarters: difference.map_or(0, |points| (points * 4.0) as u64),
            warnings: total(Severity::Warning),
        };
        let worded = worded(heading.diagnostics);
        let cause = score.and_then(Score::likely_cause);
        let remarks = (worded.iter().map(ToString::to_string))
            .chain(the_rest(counts, &worded))
            .chain(cause.map(|cause| format!("Likely cause: {}.", cause.message)));
        let recorded = game.and_then(|game| game.info().result.as_ref());
        Some(Row {
            gravity,
            status: heading.status,
            name,
            players: game.and_then(|game| players(game.record())).unwrap_or_default(),
            recorded: recorded.map(|result| excerpt(&result.text)).unwrap_or_default(),
            counted: score.map(count::outcome).unwrap_or_default(),
            difference,
            remarks: remarks.collect(),
            figure: game.map(|game| figure(game, worded.first().copied())),
        })
    }

    /// What the page sorts the column of statuses by.
    pub fn status_rank(&self) -> u8 {
        self.status as u8
    }
}

/// The first diagnostic of each kind, errors before warnings.
fn worded(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    let mut firsts: Vec<&Diagnostic> = Vec::new();
    for diagnostic in diagnostics.iter().filter(|each| each.severity() > Severity::Note) {
        if firsts.iter().all(|first| first.kind != diagnostic.kind) {
            firsts.push(diagnostic);
        }
    }
    firsts.sort_by_key(|diagnostic| Reverse(diagnostic.severity()));
    firsts.truncate(MOST_KINDS_WORDED);
    firsts
}

/// `And 56 more: 55 occupied, 1 ko.`
fn the_rest(mut counts: Vec<(Kind, u64)>, worded: &[&Diagnostic]) -> Option<String> {
    for diagnostic in worded {
        if let Some((_, count)) = counts.iter_mut().find(|(kind, _)| *kind == diagnostic.kind) {
            *count -= 1;
        }
    }
    counts.retain(|&(_, count)| count > 0);
    counts.sort_by_key(|&(kind, count)| Reverse((kind.severity, count)));
    let total: u64 = counts.iter().map(|(_, count)| count).sum();
    let kinds: Vec<_> =
        counts.iter().map(|(kind, count)| format!("{count} {}", kind.code.name())).collect();
    (total > 0).then(|| format!("And {total} more: {}.", kinds.join(", ")))
}

/// The board of the row's first remark. Only the point that this names is ringed.
fn figure(game: &AnyAnswer<'_>, first: Option<&Diagnostic>) -> Figure {
    if let Some((board, point)) = first.and_then(|diagnostic| diagnostic.scene.as_deref()) {
        return Figure { fault: Some(*point), ..Figure::of(board) };
    }
    let on_the_line = first.filter(|diagnostic| diagnostic.main_line != Some(false));
    let fault = on_the_line.and_then(|diagnostic| game.info().size.point(diagnostic.point?));
    let figure = game.score().map_or_else(|| Figure::of(game.replay().board()), Figure::scored);
    Figure { fault, ..figure }
}
