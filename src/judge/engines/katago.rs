//! A line of play put to KataGo, and its answers as the judge uses them.

use super::parts::{Part, parts};
use crate::engine::EngineError;
use crate::engine::katago::{Evaluation, KataGo, Query, Wanted};
use crate::go::{Board, Grid, Point, Points, Vertex};
use crate::judge::assessment::{Assessment, tenths};
use crate::judge::{Judgement, terms};
use crate::record::diagnostic::{Code, Diagnostics, Severity};
use crate::record::replay::Replay;
use crate::score::{Lead, Terms};

/// A chain is dead if its points are the opponent's three times in four.
const DEAD_OWNERSHIP: f32 = -0.5;
/// Further on, a search has hardly looked.
const LONGEST_LINE: usize = 8;

fn query(part: Part, replay: &Replay, terms: Terms, wanted: Wanted) -> Query {
    let next = replay.moves().get(part.moves_before);
    Query {
        stretch: part.stretch,
        first_to_play: next.map_or(replay.to_play(), |next| next.color),
        rules: terms.rules,
        komi: terms.komi,
        handicap: terms.handicap,
        earlier_captures: i64::from(part.captures.black) - i64::from(part.captures.white),
        wanted,
    }
}

/// The rules, komi and handicap that a count of this game would use.
pub(in crate::judge) fn terms(game: &Judgement<'_>, diagnostics: &mut Diagnostics) -> Terms {
    let komi = terms::komi(game.record(), game.options.default_komi, diagnostics);
    terms::terms(game.record(), game.replay(), game.options.axes(), komi)
}

fn ask(
    katago: &KataGo,
    queries: &[Query],
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Vec<Evaluation>>, EngineError> {
    let analysis = katago.analyze(queries)?;
    for warning in analysis.warnings {
        diagnostics.report(Code::EngineWarning, None, || format!("KataGo warns of {warning}"));
    }
    if let Some(setback) = analysis.setback {
        diagnostics.report(Code::EngineWarning.at(Severity::Note), None, || {
            format!("the game was asked again, since among other games {setback}")
        });
    }
    Ok(analysis.evaluations)
}

/// Empty if KataGo failed.
pub(in crate::judge) fn every_position(
    katago: &KataGo,
    replay: &Replay,
    terms: Terms,
    diagnostics: &mut Diagnostics,
) -> Vec<Assessment> {
    let (starts, queries): (Vec<_>, Vec<_>) = parts(replay)
        .map(|part| (part.moves_before, query(part, replay, terms, Wanted::EveryPosition)))
        .unzip();
    let answers = ask(katago, &queries, diagnostics).unwrap_or_else(|error| {
        diagnostics.report(Code::EngineFailed, None, || error.to_string());
        Vec::new()
    });
    let mut positions = Vec::new();
    for (start, evaluations) in starts.into_iter().zip(answers) {
        // Two parts meet where stones are set up. That shows after the next move, or at the end.
        if start == replay.moves().len() {
            positions.truncate(start);
        }
        let known = positions.len() - start;
        positions.extend(evaluations.into_iter().skip(known).map(|evaluation| Assessment {
            lead: Some(tenths(evaluation.lead)),
            best_line: evaluation.best_line.into_iter().take(LONGEST_LINE).collect(),
            ..Assessment::default()
        }));
    }
    positions
}

/// What KataGo makes of a line's last position.
pub(in crate::judge) struct Opinion {
    lead: f64,
    pub ownership: Grid<f32>,
}

pub(in crate::judge) fn last_position(
    katago: &KataGo,
    game: &Judgement<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<Opinion, EngineError> {
    let (replay, terms) = (game.replay(), terms(game, &mut Diagnostics::default()));
    let mut part = parts(replay).last().expect("a line has a part");
    // Told that both have passed, KataGo may end the game by its own rules, with no stone dead.
    let moves = &mut part.stretch.moves;
    while matches!(moves[..], [.., (_, Vertex::Pass), (_, Vertex::Pass)]) {
        moves.truncate(moves.len() - 2);
    }
    let query = query(part, replay, terms, Wanted::LastPosition);
    let evaluation = ask(katago, &[query], diagnostics)?.into_iter().flatten().next();
    let opinion =
        |Evaluation { lead, ownership, .. }| Some(Opinion { lead, ownership: ownership? });
    Ok(evaluation.and_then(opinion).expect("the client fails without the owners that it asked for"))
}

impl Opinion {
    pub fn dead_stones(&self, board: &Board) -> Vec<Point> {
        let (mut seen, mut dead) = (Grid::filled(board.size(), false), Vec::new());
        for point in board.size().points() {
            let Some(color) = board.get(point).filter(|_| !seen[point]) else { continue };
            let chain: Vec<_> = board.chain(point).collect();
            chain.iter().for_each(|&stone| seen[stone] = true);
            let sum: f32 = chain.iter().map(|&stone| self.ownership[stone]).sum();
            if sum / chain.len() as f32 * f32::from(color.sign()) < DEAD_OWNERSHIP {
                dead.extend(chain);
            }
        }
        dead
    }

    /// KataGo gives no range, so its lead gets one as wide as the built-in estimator's, which tells
    /// how unsettled the position is. Where that has none, it is a side of the board either way.
    pub fn lead(&self, built_in: Option<Lead>) -> Option<Lead> {
        let side = f64::from(self.ownership.size().width());
        let reach = built_in.map_or(side, |lead| (lead.high - lead.low).to_f64() / 2.0);
        Some(Lead {
            points: Points::new((self.lead * 10.0).round() / 10.0)?,
            low: Points::new((self.lead - reach).floor())?,
            high: Points::new((self.lead + reach).ceil())?,
        })
    }
}
