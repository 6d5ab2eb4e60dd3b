//! The objects of `kifu tree`. Their doc comments are the schema's descriptions.

use serde::Serialize;

use super::{FORMAT_VERSION, formatter};
use crate::collection::openings::{OpeningNode, OpeningStep, OpeningTree};
use crate::formats::sgf::openings::MOST_TRANSPOSITIONS;
use crate::go::{Color, Size};

/// One node below the root. Each comes before its children, the most frequent of which is first.
#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub(crate) struct Opening<'a> {
    format_version: u32,
    #[serde(flatten)]
    line: Line,
    /// How many games reached it. In a tree of corners or of a pattern, each corner or match counts.
    games: u64,
    black_wins: u64,
    white_wins: u64,
    draws: u64,
    /// Null if none of the games has a date.
    first_year: Option<i16>,
    last_year: Option<i16>,
    /// A game to look at, from the last year: its players, date, result and file.
    example: Option<&'a str>,
    /// Up to three other lines of the tree that reach the same position, perhaps turned.
    transpositions: Vec<Line>,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
struct Line {
    /// The moves from the root.
    moves: Vec<&'static str>,
    /// Who played each, as in `BWB`.
    colors: String,
    /// The stones that the games began with, such as a handicap.
    black_stones: Vec<&'static str>,
    white_stones: Vec<&'static str>,
    /// The colour of the player who was named; null if none was.
    player_color: Option<Color>,
}

impl Line {
    fn to(node: OpeningNode<'_>, size: Size) -> Line {
        let path = node.path();
        let (moves, colors) = (Vec::with_capacity(path.len()), String::with_capacity(path.len()));
        let mut line = Line { moves, colors, ..Line::default() };
        for step in path {
            match *step {
                OpeningStep::Side(color) => line.player_color = Some(color),
                OpeningStep::Setup(ref stones) => {
                    let of = |color| stones.iter().filter(move |stone| stone.1 == color);
                    [line.black_stones, line.white_stones] = Color::BOTH
                        .map(|color| of(color).map(|stone| size.label(stone.0)).collect());
                }
                OpeningStep::Move(color, vertex) => {
                    line.moves.extend(size.vertex_label(vertex));
                    line.colors += color.letter();
                }
            }
        }
        line
    }
}

impl OpeningTree {
    /// The objects that `kifu tree` writes as JSON, each on one line: one for each node below the root.
    pub fn to_json(&self) -> impl Iterator<Item = String> {
        self.nodes().map(|node| {
            let (tally, others) = (node.tally(), node.transpositions().take(MOST_TRANSPOSITIONS));
            formatter::to_string(&Opening {
                format_version: FORMAT_VERSION,
                line: Line::to(node, self.size()),
                games: tally.games,
                black_wins: tally.black_wins,
                white_wins: tally.white_wins,
                draws: tally.draws,
                first_year: tally.years.map(|(first, _)| first),
                last_year: tally.years.map(|(_, last)| last),
                example: node.example(),
                transpositions: others.map(|other| Line::to(other, self.size())).collect(),
            })
        })
    }
}
