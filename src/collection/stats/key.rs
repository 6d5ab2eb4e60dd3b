//! What games are grouped by.

use super::Ending;
use crate::go::{Color, Point, Points, Size, Symmetry, Vertex};
use crate::judge::Judgement;
use crate::record::replay::{Move, Replay};

/// What the rows of [`Stats`](super::Stats) stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StatsKey {
    /// One row, `all`.
    All,
    /// A player, whose side the row takes.
    Player,
    /// An opponent. The row takes the side of those who played against them.
    Opponent,
    /// `B` or `W`, whose side the row takes.
    Color,
    /// The year in which the game began.
    Year,
    /// The event or tournament.
    Event,
    /// The rule set.
    Rules,
    /// The komi.
    Komi,
    /// The handicap stones that Black really got.
    Handicap,
    /// How the game was decided, such as `resignation`.
    Result,
    /// The board, the setup and this many first moves, however the board is turned.
    Opening(u32),
}

/// One value of a key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Label {
    Number(Points),
    Text(String),
    Unstated,
}

impl Label {
    pub fn number(&self) -> Option<Points> {
        if let Label::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<String> {
        match self {
            Label::Number(number) => Some(number.to_string()),
            Label::Text(text) => Some(text.clone()),
            Label::Unstated => None,
        }
    }
}

impl StatsKey {
    pub(super) fn differs_by_side(self) -> bool {
        matches!(self, StatsKey::Player | StatsKey::Opponent | StatsKey::Color)
    }

    pub(super) fn label(self, game: &Judgement<'_>, ending: Ending, side: Color) -> Label {
        let info = game.info();
        let text = |text: Option<&str>| text.map(|text| Label::Text(text.to_owned()));
        let whole = |number: u32| Label::Number(Points::whole(number.into()));
        let label = match self {
            StatsKey::All => text(Some("all")),
            StatsKey::Player => text(info.players[side].name.as_deref()),
            StatsKey::Opponent => text(info.players[!side].name.as_deref()),
            StatsKey::Color => text(Some(side.letter())),
            StatsKey::Year => info.year().map(|year| whole(year.unsigned_abs().into())),
            StatsKey::Event => text(info.event.as_deref()),
            StatsKey::Rules => info.rules.map(|rules| Label::Text(rules.to_string())),
            StatsKey::Komi => info.komi.map(Label::Number),
            StatsKey::Handicap => Some(whole(game.record().handicap_stones())),
            StatsKey::Result => text(serde_json::json!(ending.reason).as_str()),
            StatsKey::Opening(moves) => opening(game.replay(), moves as usize).map(Label::Text),
        };
        label.unwrap_or(Label::Unstated)
    }
}

/// As in `R16 D4 Q3`, or `9x9, Black on G7 C3: W:E5 B:E3`. Moves have their colours only if they do
/// not go in turn from Black.
fn opening(replay: &Replay, length: usize) -> Option<String> {
    let (size, moves) =
        (replay.board().size(), &replay.moves()[..length.min(replay.moves().len())]);
    let setup: Vec<_> = replay.setup_stones().collect();
    let turn =
        Symmetry::normal(size, &setup, moves.iter().filter_map(|played| played.vertex.point()));
    let (turned_size, turned) = (turn.size(size), |point: Point| turn.apply(size, point));
    let mut start = Vec::from_iter((size != Size::STANDARD).then(|| turned_size.to_string()));
    for color in Color::BOTH.into_iter().filter(|&color| !replay.setup[color].is_empty()) {
        let mut stones: Vec<_> = replay.setup[color].iter().copied().map(turned).collect();
        stones.sort_unstable();
        start.push(format!("{color} on {}", turned_size.labels(&stones).join(" ")));
    }
    let is_in_turn =
        moves.iter().zip(Color::BOTH.iter().cycle()).all(|(played, due)| played.color == *due);
    let name = |played: &Move| {
        let name = match played.vertex {
            Vertex::At(point) => turned_size.label(turned(point)),
            other => size.vertex_label(other).unwrap_or("?"),
        };
        if is_in_turn { name.to_owned() } else { format!("{}:{name}", played.color.letter()) }
    };
    let parts = [start.join(", "), moves.iter().map(name).collect::<Vec<_>>().join(" ")];
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    (!parts.is_empty()).then(|| parts.join(": "))
}
