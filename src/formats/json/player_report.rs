//! A player's report as one object. The doc comments are the schema's descriptions.

use serde::Serialize;

use super::review::Mistake;
use super::{FORMAT_VERSION, formatter};
use crate::collection::{self, Phase, PlayerReport};
use crate::go::{ByColor, Color};
use crate::judge;
use crate::record::Info;

/// What one player loses a move, and where.
#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub(crate) struct PlayerObject<'a> {
    format_version: u32,
    /// Each spelling of the player's name in these games.
    names: Vec<&'a str>,
    /// The player's games that are left out, since they have no engine's review.
    unreviewed: u64,
    total: Comparison,
    /// Moves 1 to 50 on 19x19, and as much of another board.
    opening: Comparison,
    /// Moves 51 to 150.
    middle: Comparison,
    end: Comparison,
    /// By the player's colour.
    colors: ByColor<Comparison>,
    /// For each month, or each year if the games span more than two.
    over_time: Vec<Period>,
    /// The games lost after a lead of 5 points or more past the opening, the largest lead first.
    lost_from_ahead: Vec<LostLead<'a>>,
    /// The player's ten worst mistakes.
    worst_moves: Vec<WorstMove<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
struct Comparison {
    games: u64,
    player: Losses,
    opponents: Losses,
}

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
struct Losses {
    moves: u64,
    /// In points a move; null if there is no move.
    mean_loss: Option<f64>,
    mistakes: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
struct Period {
    /// Such as `2021-03` or `2021`; null for the games that have no date.
    period: Option<String>,
    #[serde(flatten)]
    losses: Comparison,
}

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
struct Origin<'a> {
    /// The game's path, with its number if the file holds others.
    title: &'a str,
    date: Option<&'a str>,
    opponent: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
struct LostLead<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    /// The player's colour.
    color: Color,
    /// The recorded result.
    result: Option<&'a str>,
    /// The player's largest lead that lasted through a move.
    lead: f64,
    /// The move after which it began.
    r#move: u32,
    /// The player's worst mistake from then on, of those made while ahead.
    mistake: Option<Mistake>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
struct WorstMove<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    mistake: Mistake,
}

impl From<collection::Comparison> for Comparison {
    fn from(collection::Comparison { games, player, opponents }: collection::Comparison) -> Self {
        let losses = |sum: judge::Losses| Losses {
            moves: sum.moves,
            mean_loss: sum.mean(),
            mistakes: sum.mistakes,
        };
        Comparison { games, player: losses(player), opponents: losses(opponents) }
    }
}

impl<'a> Origin<'a> {
    fn new(title: &'a str, info: &'a Info, player: Color) -> Origin<'a> {
        Origin {
            title,
            date: info.date.as_deref(),
            opponent: info.players[!player].name.as_deref(),
        }
    }
}

impl PlayerReport {
    /// The object that `kifu review --report FILE.json` writes, on one line.
    pub fn to_json(&self) -> String {
        let [opening, middle, end] = Phase::ALL.map(|phase| self.in_phase(phase).into());
        let periods = self.over_time().into_iter();
        let lost = self.lost_leads().into_iter().map(|lost| LostLead {
            origin: Origin::new(&lost.source, &lost.info, lost.color),
            color: lost.color,
            result: lost.info.result.as_ref().map(|result| result.text.as_str()),
            lead: lost.lead,
            r#move: lost.number,
            mistake: lost.mistake.as_ref().map(|mistake| Mistake::new(mistake, lost.info.size)),
        });
        let worst = self.worst_moves().iter().map(|(source, problem)| WorstMove {
            origin: Origin::new(source, &problem.info, problem.mistake.color),
            mistake: Mistake::new(&problem.mistake, problem.info.size),
        });
        formatter::to_string(&PlayerObject {
            format_version: FORMAT_VERSION,
            names: self.names().collect(),
            unreviewed: self.unreviewed(),
            total: self.total().into(),
            opening,
            middle,
            end,
            colors: ByColor::from_fn(|color| self.with_color(color).into()),
            over_time: periods.map(|(period, sum)| Period { period, losses: sum.into() }).collect(),
            lost_from_ahead: lost.collect(),
            worst_moves: worst.collect(),
        })
    }
}
