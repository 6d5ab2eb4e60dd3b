//! A review as text and as CSV, and the players' losses over many reviews.

use std::collections::HashMap;

use super::lead_chart;
use super::moves;
use crate::go::{ByColor, Color, Vertex};
use crate::judge::{Losses, Review, Reviewer};
use crate::record::Record;
use crate::record::diagnostic::excerpt;
use crate::record::replay::Replay;
use crate::report::terminal::{Paint, safe};
use crate::report::{counted, csv};

/// The text lists this many, and JSON all.
const MISTAKES_SHOWN: usize = 10;
const MEAN_LOSS: &str = "Mean loss a move";
pub(crate) const COLUMNS: [&str; 14] = [
    "source",
    "game",
    "judge",
    "move",
    "color",
    "player",
    "point",
    "lead",
    "low",
    "high",
    "best",
    "loss",
    "mistake",
    "komi_assumed",
];

fn label(record: &Record, vertex: Option<Vertex>) -> Option<&'static str> {
    record.info.size.vertex_label(vertex?)
}

fn ending(review: &Review) -> String {
    match review.positions() {
        [] => "not reviewed".to_owned(),
        positions @ [.., last] => match last.in_words() {
            Some(lead) => format!(
                "after {}, {lead}{}",
                counted(positions.len() - 1, "move"),
                review.komi_remark()
            ),
            None => "no lead can be given".to_owned(),
        },
    }
}

/// One line for a batch.
pub(crate) fn short(title: &str, review: &Review) -> String {
    let worst = review.mistakes().iter().max_by(|one, other| one.loss.total_cmp(&other.loss));
    let mistakes = worst.map(|worst| {
        let all = counted(review.mistakes().len(), "mistake");
        format!(
            "; {all}, the worst at move {} ({} loses {:.1})",
            worst.number, worst.color, worst.loss
        )
    });
    format!("{}: {}{}\n", safe(title), ending(review), mistakes.unwrap_or_default())
}

/// The graph, the worst mistakes and each player's mean loss.
pub(crate) fn full(title: &str, record: &Record, review: &Review, paint: Paint) -> String {
    let Some(chart) = lead_chart::draw(review, paint) else { return short(title, review) };
    let heading = moves::headline(record).unwrap_or_else(|| title.to_owned());
    let mut lines = vec![paint.bold(&safe(&heading)), chart];
    lines.push(format!("By {}: {}.", review.reviewer(), ending(review)));
    lines.extend(mistakes(record, review));
    let mean = |color| Some(format!("{color} {:.2}", review.mean_loss(color)?));
    let means: Vec<_> = Color::BOTH.into_iter().filter_map(mean).collect();
    if !means.is_empty() {
        lines.push(format!("{MEAN_LOSS}: {}", means.join(", ")));
    }
    lines.join("\n") + "\n"
}

fn mistakes(record: &Record, review: &Review) -> Vec<String> {
    let mut worst: Vec<_> = review.mistakes().iter().collect();
    worst.sort_by(|one, other| other.loss.total_cmp(&one.loss));
    let heading = match (worst.len(), review.reviewer()) {
        (0, Reviewer::BuiltIn) => "It is too rough to name mistakes; KataGo can.".to_owned(),
        (0, _) => "No move lost enough to be called a mistake.".to_owned(),
        (all @ ..=MISTAKES_SHOWN, _) => format!("{}:", counted(all, "mistake")),
        (all, _) => format!("The worst {MISTAKES_SHOWN} of {all} mistakes:"),
    };
    let rows = worst.into_iter().take(MISTAKES_SHOWN).map(|mistake| {
        let point = label(record, Some(mistake.vertex)).unwrap_or_default();
        let better = label(record, mistake.best).map(|best| format!("  better: {best}"));
        let (number, color, loss) = (mistake.number, mistake.color, mistake.loss);
        let repeats = match mistake.repeats.len() {
            0 => String::new(),
            more => format!(", missed {} times", more + 1),
        };
        let better = better.unwrap_or_default();
        format!("{number:>5}  {color}  {point:<4}  loses {loss:>5.1}{better}{repeats}")
    });
    std::iter::once(heading).chain(rows).collect()
}

/// One row of [`COLUMNS`] for each position.
pub(crate) fn rows(
    (source, game): (&str, Option<u64>),
    (record, replay): (&Record, &Replay),
    review: &Review,
    out: &mut Vec<u8>,
) -> ::csv::Result<()> {
    let moves = std::iter::once(None).chain(replay.moves().iter().map(Some));
    for (number, (position, played)) in review.positions().iter().zip(moves).enumerate() {
        let is_mistake = review.mistakes().iter().any(|mistake| mistake.number as usize == number);
        let cells: [String; COLUMNS.len()] = [
            csv::text(Some(source)),
            csv::plain(game),
            review.reviewer().name().to_owned(),
            number.to_string(),
            csv::text(played.map(|played| played.color.letter())),
            csv::text(played.and_then(|played| record.info.players[played.color].name.as_deref())),
            csv::text(label(record, played.map(|played| played.vertex))),
            csv::plain(position.lead),
            csv::plain(position.range.map(|(low, _)| low)),
            csv::plain(position.range.map(|(_, high)| high)),
            csv::text(label(record, position.best())),
            csv::plain(position.loss),
            is_mistake.to_string(),
            review.assumed_komi().is_some().to_string(),
        ];
        csv::line(cells, out)?;
    }
    Ok(())
}

/// What one game adds to the [`Standings`].
pub(crate) struct GameLosses(ByColor<(String, Losses)>);

impl GameLosses {
    pub fn of(record: &Record, review: &Review) -> GameLosses {
        let side = |color| {
            let name = record.info.players[color].name.clone();
            (name.unwrap_or_else(|| format!("({color}, no name)")), review.losses(color))
        };
        GameLosses(ByColor::from_fn(side))
    }
}

/// Each player's losses over a batch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standings {
    /// Each with their number of games.
    players: HashMap<String, (u64, Losses)>,
    pub games: u64,
}

impl Standings {
    pub fn add(&mut self, GameLosses(ByColor { black, white }): GameLosses) {
        self.games += 1;
        for (name, more) in [black, white].into_iter().filter(|(_, losses)| losses.moves > 0) {
            let (games, sum) = self.players.entry(name).or_default();
            *games += 1;
            *sum += more;
        }
    }

    /// The least loss first. Names come last, so that their widths do not matter.
    pub fn text(&self, paint: Paint) -> Option<String> {
        let mean = |(_, losses): &(u64, Losses)| losses.points / losses.moves as f64;
        let mut players: Vec<_> = self.players.iter().collect();
        players
            .sort_by(|one, other| mean(one.1).total_cmp(&mean(other.1)).then(one.0.cmp(other.0)));
        players.first()?;
        let mut text =
            format!("{}\n    loss  games   moves  mistakes  player\n", paint.bold(MEAN_LOSS));
        for (name, losses @ (games, Losses { moves, mistakes, .. })) in players {
            let (mean, name) = (mean(losses), excerpt(name));
            text += &format!("{mean:>8.2} {games:>6} {moves:>7} {mistakes:>9}  {}\n", safe(&name));
        }
        Some(text)
    }
}
