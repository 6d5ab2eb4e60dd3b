//! Results: `B+3.5`, `White resigns`, `黑中盘胜`, `294수 흑0.5집승`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::amount::{self, Amount};
use super::{contains_any, fold};
use crate::go::{Color, Points};

/// How a game was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// By a count.
    Points,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser forfeited, or was disconnected.
    Forfeit,
    /// A count that came out even, or an agreed draw.
    Draw,
    /// No result, or play was suspended.
    Void,
    /// The record does not say, or could not be understood.
    Unknown,
}

/// The result of a game, recorded or counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameResult {
    /// Who won, if anyone did.
    pub winner: Option<Color>,
    /// By how many points; 0 for a draw.
    pub margin: Option<Points>,
    /// How the game was decided.
    pub reason: Reason,
    /// The result as FF\[4\] spells it, or the record's own words if they were not understood.
    pub text: String,
}

impl GameResult {
    /// The result of a count, from Black's lead.
    pub(crate) fn counted(lead: Points) -> GameResult {
        match lead {
            Points::ZERO => GameResult::new(None, Reason::Draw),
            _ if lead > Points::ZERO => GameResult::by_points(Color::Black, lead),
            _ => GameResult::by_points(Color::White, -lead),
        }
    }

    pub(crate) fn by_points(winner: Color, margin: Points) -> GameResult {
        if margin <= Points::ZERO {
            return GameResult::new(Some(winner), Reason::Unknown);
        }
        let text = format!("{}+{margin}", winner.letter());
        GameResult { winner: Some(winner), margin: Some(margin), reason: Reason::Points, text }
    }

    /// A result without a margin.
    pub(crate) fn new(winner: Option<Color>, reason: Reason) -> GameResult {
        let text = match (winner.map(Color::letter), reason) {
            (Some(winner), Reason::Resignation) => [winner, "+R"].concat(),
            (Some(winner), Reason::Time) => [winner, "+T"].concat(),
            (Some(winner), Reason::Forfeit) => [winner, "+F"].concat(),
            (Some(winner), _) => [winner, "+"].concat(),
            (None, Reason::Draw) => "0".to_owned(),
            (None, Reason::Void) => "Void".to_owned(),
            (None, _) => "?".to_owned(),
        };
        GameResult {
            winner,
            margin: (reason == Reason::Draw).then_some(Points::ZERO),
            reason,
            text,
        }
    }

    pub(crate) fn not_understood(text: &str) -> GameResult {
        GameResult { text: text.to_owned(), ..GameResult::new(None, Reason::Unknown) }
    }

    /// Black's lead, if the result is a count.
    pub(crate) fn lead(&self) -> Option<Points> {
        self.margin.map(|margin| if self.winner == Some(Color::White) { -margin } else { margin })
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// A result as FF[4] spells it.
pub(crate) fn standard(text: &str) -> Option<GameResult> {
    let (winner, how) = match text.split_once('+') {
        Some(("B", how)) => (Color::Black, how),
        Some(("W", how)) => (Color::White, how),
        _ if matches!(text, "0" | "Draw") => return Some(GameResult::new(None, Reason::Draw)),
        _ if text == "Void" => return Some(GameResult::new(None, Reason::Void)),
        _ => return (text == "?").then(|| GameResult::new(None, Reason::Unknown)),
    };
    let reason = match how {
        "R" | "Resign" => Reason::Resignation,
        "T" | "Time" => Reason::Time,
        "F" | "Forfeit" => Reason::Forfeit,
        "" => Reason::Unknown,
        _ => {
            let margin = amount::real(how).filter(|&margin| margin > Points::ZERO)?;
            return Some(GameResult::by_points(winner, margin));
        }
    };
    Some(GameResult::new(Some(winner), reason))
}

const VOID: &[&str] = &[
    "void",
    "no result",
    "adjourned",
    "suspended",
    "unfinished",
    "無勝負",
    "无胜负",
    "打ち掛け",
    "打掛",
    "打挂",
    "무효",
];
const DRAW: &[&str] = &["draw", "jigo", "持碁", "ジゴ", "和棋", "和局", "平局", "무승부", "빅"];
const WINS: &[&str] = &["win", "won", "胜", "勝", "승"];
const LOSES: &[&str] = &[
    "resigns",
    "resigned",
    "lose",
    "lost",
    "forfeits",
    "forfeited",
    "负",
    "負",
    "认输",
    "認輸",
    "投了",
    "패",
];
const RESIGNATION: &[&str] = &["resign", "中盘", "中盤", "中押", "认输", "認輸", "投了", "불계"];
const TIME: &[&str] = &["time", "时间", "時間", "超时", "超時", "시간"];
const FORFEIT: &[&str] = &[
    "forfeit",
    "illegal",
    "disconnect",
    "default",
    "不戦",
    "不战",
    "不戰",
    "反則",
    "犯规",
    "弃权",
    "棄権",
    "기권",
    "반칙",
    "부전",
];

/// A result in any spelling, and whether its margin said what it counts.
pub(crate) fn in_words(text: &str) -> Option<(GameResult, bool)> {
    let text = without_move_count(fold(text));
    let short_form = text.split_once('+').and_then(|(who, how)| match who.trim() {
        "b" | "black" | "黑" | "黒" | "흑" => Some((Color::Black, how.trim())),
        "w" | "white" | "白" | "백" => Some((Color::White, how.trim())),
        _ => None,
    });
    let (winner, how, margin) = match short_form {
        Some((winner, how)) => (winner, how, amount::leading(how).map(|(_, margin)| margin)),
        None if contains_any(&text, VOID) => {
            return Some((GameResult::new(None, Reason::Void), false));
        }
        None if contains_any(&text, DRAW) || ["0", "0.0", "tie", "和"].contains(&text.as_str()) => {
            return Some((GameResult::new(None, Reason::Draw), false));
        }
        None if text.starts_with('?') => {
            return Some((GameResult::new(None, Reason::Unknown), false));
        }
        None => (winner_in(&text)?, text.as_str(), None),
    };
    let first_word = how.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let reason = match first_word {
        _ if margin.is_some() => Reason::Points,
        "r" | "res" => Reason::Resignation,
        "t" => Reason::Time,
        "f" => Reason::Forfeit,
        _ if contains_any(how, RESIGNATION) => Reason::Resignation,
        _ if contains_any(how, TIME) => Reason::Time,
        _ if contains_any(how, FORFEIT) => Reason::Forfeit,
        _ => Reason::Unknown,
    };
    let in_sentence =
        || (short_form.is_none() && reason == Reason::Unknown).then(|| amount::find(how))?;
    Some(match margin.or_else(|| Some(in_sentence()?.1)) {
        Some(Amount { points, has_unit }) => (GameResult::by_points(winner, points), has_unit),
        None => (GameResult::new(Some(winner), reason), false),
    })
}

/// A number of moves must not be taken for the margin.
fn without_move_count(text: String) -> String {
    let mut rest = text.as_str();
    while let Some((before, _, after)) = amount::find(rest) {
        let before = &text[..text.len() - rest.len() + before.len()];
        let follows = ["手", "수", "move"].iter().any(|word| after.trim_start().starts_with(word));
        if follows || before.trim_end().ends_with("move") {
            return [before, after].concat();
        }
        rest = after;
    }
    text
}

/// The colour named last before a word of winning, or the other one before a word of losing.
fn winner_in(text: &str) -> Option<Color> {
    let first = |words: &[&str]| words.iter().filter_map(|word| text.find(word)).min();
    let color_before = |end: usize| {
        let last = |names: &[&str], initial| {
            let named = names.iter().filter_map(|name| text[..end].rfind(name)).max();
            named.or(text.starts_with(initial).then_some(0))
        };
        let black = last(&["black", "黑", "黒", "흑"], "b ");
        let white = last(&["white", "白", "백"], "w ");
        (black != white).then_some(if black > white { Color::Black } else { Color::White })
    };
    match (first(WINS), first(LOSES)) {
        (Some(end), _) => color_before(end),
        (None, Some(end)) => color_before(end).map(|loser| !loser),
        (None, None) => color_before(first(&[" by ", "中押", "目", "집"])?),
    }
}
