//! The players, the result, the date and the clock of an OGS game.

use serde_json::Value;

use super::data::{GameData, number};
use crate::formats::draft::Draft;
use crate::go::{Color, Points, RuleSet};
use crate::record::diagnostic::{Code, Diagnostics, Place};
use crate::record::info::BETWEEN_PARTNERS;
use crate::record::value::amount;
use crate::record::value::date::{self, Date};
use crate::record::value::result::{GameResult, Reason};
use crate::sgf::Key;

pub(super) fn write(game: GameData<'_>, draft: &mut Draft, diagnostics: &mut Diagnostics) {
    let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let id = game.get("game_id").or(game.get("id")).map(shown);
    let place = id.map_or_else(String::new, |id| format!("/game/{id}"));
    let komi = game.get("komi").map(|komi| {
        number(komi).and_then(Points::new).map_or_else(|| shown(komi), |komi| komi.to_string())
    });
    let komi = komi.unwrap_or_else(|| {
        let komi = default_komi(game);
        diagnostics.report(Code::ServerHabit, Place::bytes(0..1), || {
            format!("the game has no `komi`, which OGS takes as {komi} under its rules")
        });
        komi.to_string()
    });
    let facts = [
        (Key::RU, Some(game.rules().to_owned())),
        (Key::KM, Some(komi)),
        (Key::HA, game.handicap().map(|stones| stones.to_string())),
        (Key::DT, day(game)),
        (Key::GN, game.text("game_name").or(game.text("name")).map(str::to_owned)),
        (Key::RE, result(game)),
        // As in the server's own SGF, which is how its habits are known.
        (Key::PC, Some(format!("OGS: https://online-go.com{place}"))),
    ];
    for (key, fact) in facts {
        draft.fact(key, &fact.unwrap_or_default(), 0);
    }
    Color::BOTH.into_iter().for_each(|color| write_side(game, color, draft));
    write_clock(game, draft);
}

/// With a handicap, only the half point is left of it.
fn default_komi(game: GameData<'_>) -> Points {
    let hundredths = match game.rule_set() {
        Some(RuleSet::Japanese | RuleSet::Korean) => 650,
        Some(RuleSet::Chinese | RuleSet::Aga | RuleSet::Ing) => 750,
        Some(RuleSet::NewZealand) => 700,
        _ => 0,
    };
    Points::hundredths(if game.handicap() > Some(0) { hundredths % 100 } else { hundredths })
}

/// A side is one player, or a team in rengo.
fn write_side(game: GameData<'_>, color: Color, draft: &mut Draft) {
    let team =
        game.get("rengo_teams").and_then(|teams| teams.get(GameData::word(color))?.as_array());
    let players: Vec<_> = match team.filter(|team| !team.is_empty()) {
        Some(team) => team.iter().map(|one| name_and_rank(|field| one.get(field))).collect(),
        None => vec![name_and_rank(|field| game.of_player(color, field))],
    };
    let names: Vec<_> = players.iter().filter_map(|player| player.0).collect();
    let ranks: Option<Vec<_>> = players.into_iter().map(|player| player.1).collect();
    let ranks = ranks.map(|ranks| ranks.join(BETWEEN_PARTNERS));
    draft.player(color, &names.join(BETWEEN_PARTNERS), ranks.as_deref(), 0);
}

fn name_and_rank<'a>(get: impl Fn(&str) -> Option<&'a Value>) -> (Option<&'a str>, Option<String>) {
    let field =
        |names: [&str; 2]| names.into_iter().find_map(|name| get(name).filter(|v| !v.is_null()));
    let is_professional = field(["professional", "pro"]).and_then(Value::as_bool) == Some(true);
    let level = field(["rank", "ranking"]).and_then(number);
    let rank = level.and_then(|level| rank(level.floor() as i64, is_professional));
    (field(["username", "name"]).and_then(Value::as_str), rank)
}

/// Ranks count up from 30 kyu at 0, so 1 dan is 30. A professional's 1 dan is 37, or in some
/// games 1037.
fn rank(rank: i64, is_professional: bool) -> Option<String> {
    Some(match rank {
        1037..=1045 => format!("{}p", rank - 1036),
        37..=45 if is_professional => format!("{}p", rank - 36),
        30..=99 => format!("{}d", (rank - 29).min(9)),
        -99..=29 => format!("{}k", (30 - rank).min(30)),
        _ => return None,
    })
}

fn winner(game: GameData<'_>) -> Option<Color> {
    let is_winner = |color: Color| {
        let Some(winner) = game.get("winner") else {
            let has_lost = |color: Color| game.is_true(&format!("{}_lost", GameData::word(color)));
            return has_lost(!color) && !has_lost(color);
        };
        let word = GameData::word(color);
        let ids = [game.of_player(color, "id"), game.get(&format!("{word}_player_id"))];
        winner.as_str() == Some(word) || ids.contains(&Some(winner))
    };
    Color::BOTH.into_iter().find(|&color| is_winner(color) && !is_winner(!color))
}

/// The margin, if the game ended in a count.
pub(super) fn margin(game: GameData<'_>) -> Option<Points> {
    let (number, unit) = game.text("outcome")?.split_once(' ')?;
    amount::real(number).filter(|_| unit.starts_with("point"))
}

fn result(game: GameData<'_>) -> Option<String> {
    let (winner, outcome) = (winner(game), game.text("outcome").unwrap_or_default());
    let reason = match (winner, margin(game), outcome.to_ascii_lowercase().as_str()) {
        (_, Some(Points::ZERO), _) => return Some(GameResult::new(None, Reason::Draw).text),
        (Some(winner), Some(margin), _) => return Some(GameResult::by_points(winner, margin).text),
        (None, ..) if game.text("winner") == Some("tie") => Reason::Draw,
        (None, _, "") => return None,
        (None, _, "cancellation" | "abandonment") => Reason::Void,
        (None, ..) => Reason::Unknown,
        (_, _, "resignation" | "resign" | "r") => Reason::Resignation,
        (_, _, "timeout" | "stone removal timeout") => Reason::Time,
        (_, _, "cancellation" | "disconnection" | "disqualification" | "abandonment") => {
            Reason::Forfeit
        }
        _ => Reason::Unknown,
    };
    Some(GameResult::new(winner, reason).text)
}

/// The day on which the game began, in UTC.
fn day(game: GameData<'_>) -> Option<String> {
    let written = game.text("game_date").map(str::to_owned);
    let second = game.get("start_time").and_then(number).filter(|&second| second >= 1.0);
    let timed = || Some(Date::at_second(second? as i64)?.to_string());
    let started = || Some(date::in_words(game.text("started")?.get(..10)?).ok()?.to_string());
    written.or_else(timed).or_else(started)
}

fn write_clock(game: GameData<'_>, draft: &mut Draft) {
    let Some(clock) = game.get("time_control") else { return };
    let field = |name: &str| clock.get(name).and_then(Value::as_u64);
    let both = |first, second| field(first).zip(field(second));
    let main = ["main_time", "initial_time", "total_time"].into_iter().find_map(field);
    let overtime = (both("periods", "period_time").map(|(n, time)| format!("{n}x{time} byo-yomi")))
        .or(both("stones_per_period", "period_time")
            .map(|(n, time)| format!("{n}/{time} Canadian")))
        .or(field("time_increment").map(|time| format!("{time} Fischer")))
        .or(field("per_move").map(|time| format!("{time} simple")));
    draft.fact(Key::TM, &main.map(|seconds| seconds.to_string()).unwrap_or_default(), 0);
    draft.fact(Key::OT, &overtime.unwrap_or_default(), 0);
}
