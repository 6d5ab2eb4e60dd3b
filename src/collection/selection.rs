//! Which games a run keeps.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use super::bounds::{self, Rank};
use super::{Pattern, Search};
use crate::go::{ByColor, Color, ParseError, Points, RuleSet, Size};
use crate::judge::{Codes, Judgement, Status};
use crate::record::diagnostic::{Code, Selector};
use crate::record::value::date::{self, Date};
use crate::record::value::result::Reason;
use crate::record::{Info, Player};

/// Who must have won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Winner {
    /// Black.
    #[serde(alias = "b")]
    Black,
    /// White.
    #[serde(alias = "w")]
    White,
    /// A player whom the selection names.
    Player,
    /// That player's opponent.
    Opponent,
}

/// Filters on games. A game must pass every kind of filter that is set. Where a filter can be set
/// more than once, any one of its values will do.
///
/// ```
/// use kifu::{Color, Judge, Selection, Winner};
///
/// let record = kifu::read("(;PB[Ada Lee]PW[Ben]RE[W+R])")?;
/// let game = Judge::default().replay(&record);
/// let as_black = Selection::new().player("lee").player_color(Color::Black);
/// assert!(as_black.keeps(&game));
/// assert!(!as_black.winner(Winner::Player).keeps(&game));
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    /// Parts of a name, in lower case.
    name_parts: Vec<String>,
    names: Vec<String>,
    player_color: Option<Color>,
    ranks: Option<RangeInclusive<Rank>>,
    winner: Option<Winner>,
    /// Parts of an event's name, in lower case.
    event_parts: Vec<String>,
    pub(crate) since: Option<Date>,
    pub(crate) until: Option<Date>,
    sizes: Vec<Size>,
    handicap: Option<RangeInclusive<u32>>,
    komi: Option<RangeInclusive<Points>>,
    rule_sets: Vec<RuleSet>,
    reasons: Vec<Reason>,
    moves: Option<RangeInclusive<u32>>,
    searches: Vec<Search>,
    statuses: Vec<Status>,
    codes: Vec<Codes>,
}

impl Selection {
    /// A selection that keeps every game.
    pub fn new() -> Selection {
        Selection::default()
    }

    /// A player's name contains this, in any letter case.
    pub fn player(mut self, part: &str) -> Selection {
        self.name_parts.push(part.to_lowercase());
        self
    }

    /// A player's name, or a partner's in pair Go, is exactly this.
    /// It is an alternative to those of [`player`](Self::player).
    pub fn exact_player(mut self, name: &str) -> Selection {
        self.names.push(name.to_owned());
        self
    }

    /// The named player has this colour. If no player is named, it only picks that side.
    pub fn player_color(self, color: Color) -> Selection {
        Selection { player_color: Some(color), ..self }
    }

    /// Both players have a rank in this range.
    pub fn rank(self, ranks: RangeInclusive<Rank>) -> Selection {
        Selection { ranks: Some(ranks), ..self }
    }

    /// The record names this winner.
    pub fn winner(self, winner: Winner) -> Selection {
        Selection { winner: Some(winner), ..self }
    }

    /// The event's name contains this, in any letter case.
    pub fn event(mut self, part: &str) -> Selection {
        self.event_parts.push(part.to_lowercase());
        self
    }

    /// Played in or after this year, month or day, such as `2021` or `2021-03-04`.
    ///
    /// # Errors
    /// If the text is no such date.
    pub fn since(self, date: &str) -> Result<Selection, ParseError> {
        Ok(Selection { since: Some(parse_date(date)?), ..self })
    }

    /// Played in or before this year, month or day.
    ///
    /// # Errors
    /// If the text is no date such as `2021` or `2021-03-04`.
    pub fn until(self, date: &str) -> Result<Selection, ParseError> {
        Ok(Selection { until: Some(parse_date(date)?), ..self })
    }

    /// Played on this board.
    pub fn size(mut self, size: Size) -> Selection {
        self.sizes.push(size);
        self
    }

    /// The handicap stones that Black really got are in this range, whatever HA says.
    pub fn handicap(self, stones: RangeInclusive<u32>) -> Selection {
        Selection { handicap: Some(stones), ..self }
    }

    /// The record itself states a komi in this range, whatever the judge's options say.
    pub fn komi(self, komi: RangeInclusive<Points>) -> Selection {
        Selection { komi: Some(komi), ..self }
    }

    /// The record itself states this rule set. One that states none has the one that is assumed.
    pub fn rule_set(mut self, rule_set: RuleSet) -> Selection {
        self.rule_sets.push(rule_set);
        self
    }

    /// The recorded result is of this kind.
    pub fn result(mut self, reason: Reason) -> Selection {
        self.reasons.push(reason);
        self
    }

    /// The number of moves on the line that was followed is in this range.
    pub fn moves(self, moves: RangeInclusive<u32>) -> Selection {
        Selection { moves: Some(moves), ..self }
    }

    /// A position of that line holds this pattern. If several are set, it must hold them all.
    pub fn pattern(mut self, search: Search) -> Selection {
        self.searches.push(search);
        self
    }

    /// The game has this status.
    pub fn status(mut self, status: Status) -> Selection {
        self.statuses.push(status);
        self
    }

    /// The game has a diagnostic of this code or class, of any severity.
    pub fn code(mut self, codes: Codes) -> Selection {
        self.codes.push(codes);
        self
    }

    /// Sets a filter from text. `name` is that of one of the methods above, and `value` is spelled
    /// as on the command line: `filter("rank", "1d-9d")`, `filter("size", "19")`. A pattern is its
    /// drawing.
    ///
    /// # Errors
    /// If there is no such filter, or it cannot take the value.
    pub fn filter(self, name: &str, value: &str) -> Result<Selection, ParseError> {
        Ok(match name {
            "player" => self.player(value),
            "exact_player" => self.exact_player(value),
            "player_color" => self.player_color(value.parse()?),
            "rank" => self.rank(bounds::ranks(value)?),
            "winner" => self.winner(variant(value)?),
            "event" => self.event(value),
            "since" => self.since(value)?,
            "until" => self.until(value)?,
            "size" => self.size(value.parse()?),
            "handicap" => self.handicap(bounds::numbers(value)?),
            "komi" => self.komi(bounds::komis(value)?),
            "rule_set" => self.rule_set(value.parse()?),
            "result" => self.result(variant(value)?),
            "moves" => self.moves(bounds::numbers(value)?),
            "pattern" => {
                let pattern = Pattern::from_bytes(value.as_bytes());
                self.pattern(Search::new(
                    pattern.map_err(|error| ParseError::new(error.to_string()))?,
                ))
            }
            "status" => self.status(value.parse()?),
            "code" => self.code(value.parse()?),
            _ => return Err(ParseError::new(format!("there is no filter `{name}`"))),
        })
    }

    /// Whether a game passes every filter.
    pub fn keeps(&self, game: &Judgement<'_>) -> bool {
        self.keeps_facts(game) && self.keeps_moves(game) && self.keeps_verdict(game)
    }

    /// Whether the filters single out one side of a game, by name or by colour.
    pub(crate) fn picks_a_side(&self) -> bool {
        self.names_a_player() || self.player_color.is_some()
    }

    pub(crate) fn names_a_player(&self) -> bool {
        !self.name_parts.is_empty() || !self.names.is_empty()
    }

    /// The sides that have the name and the colour that were asked for.
    pub(crate) fn sides(&self, info: &Info) -> ByColor<bool> {
        let is_named = |name: &str| {
            self.names.iter().any(|exact| exact == name) || has_any(name, &self.name_parts)
        };
        ByColor::from_fn(|color| {
            self.player_color.is_none_or(|wanted| wanted == color)
                && (!self.names_a_player() || info.players[color].names().any(is_named))
        })
    }

    /// The tests that need no replay.
    pub(crate) fn keeps_facts(&self, game: &Judgement<'_>) -> bool {
        let info = game.info();
        let is_since = |since: Date| info.days().is_some_and(|d| d.start() >= since.days().start());
        let is_until = |until: Date| info.days().is_some_and(|d| d.end() <= until.days().end());
        let is_event = |event: &String| has_any(event, &self.event_parts);
        self.keeps_players(info)
            && (self.event_parts.is_empty() || info.event.as_ref().is_some_and(is_event))
            && self.since.is_none_or(is_since)
            && self.until.is_none_or(is_until)
            && allows(&self.sizes, info.size)
            && holds(&self.handicap, || Some(game.record().handicap_stones()))
            && holds(&self.komi, || game.stated.komi)
            && allows(&self.rule_sets, game.stated.rule_set.unwrap_or(info.assumed_rules))
            && allows(
                &self.reasons,
                info.result.as_ref().map_or(Reason::Unknown, |result| result.reason),
            )
    }

    fn keeps_players(&self, info: &Info) -> bool {
        let sides = self.sides(info);
        let has_won = |wanted| {
            info.result.as_ref().and_then(|result| result.winner).is_some_and(|winner| match wanted
            {
                Winner::Black => winner == Color::Black,
                Winner::White => winner == Color::White,
                Winner::Player => sides[winner],
                Winner::Opponent => sides[!winner],
            })
        };
        let has_rank = |player: &Player| holds(&self.ranks, || player.grade());
        (sides.black || sides.white)
            && self.winner.is_none_or(has_won)
            && has_rank(&info.players.black)
            && has_rank(&info.players.white)
    }

    /// Whether [`keeps_moves`](Self::keeps_moves) looks at the list of moves.
    #[cfg(feature = "cli")]
    pub(crate) fn needs_moves(&self) -> bool {
        self.moves.is_some() || !self.searches.is_empty()
    }

    /// The tests that need a replay, but no count.
    pub(crate) fn keeps_moves(&self, game: &Judgement<'_>) -> bool {
        holds(&self.moves, || u32::try_from(game.replay().moves().len()).ok())
            && self.searches.iter().all(|search| search.is_in(game.replay()))
    }

    /// The tests that need all the diagnostics.
    pub(crate) fn keeps_verdict(&self, game: &Judgement<'_>) -> bool {
        allows(&self.statuses, game.status()) && self.keeps_codes(|code| game.diagnostics.has(code))
    }

    pub(crate) fn keeps_codes(&self, has: impl Fn(Code) -> bool) -> bool {
        let occurs = |codes: &Codes| match codes.0 {
            Selector::Code(code) => has(code),
            Selector::Class(class) => {
                Code::ALL.iter().any(|&code| code.about().class == class && has(code))
            }
        };
        self.codes.is_empty() || self.codes.iter().any(occurs)
    }

    /// Input that gave no record can pass no test of its content.
    #[cfg(feature = "cli")]
    pub(crate) fn keeps_unreadable(&self) -> bool {
        let tests_content = self.picks_a_side()
            || self.needs_moves()
            || self.ranks.is_some()
            || self.winner.is_some()
            || self.since.or(self.until).is_some()
            || self.handicap.is_some()
            || self.komi.is_some()
            || !(self.event_parts.is_empty()
                && self.sizes.is_empty()
                && self.rule_sets.is_empty()
                && self.reasons.is_empty());
        !tests_content && allows(&self.statuses, Status::Unreadable)
    }
}

fn allows<T: PartialEq>(list: &[T], item: T) -> bool {
    list.is_empty() || list.contains(&item)
}

/// A value that the record does not give lies in no range.
fn holds<T: Ord>(range: &Option<RangeInclusive<T>>, value: impl FnOnce() -> Option<T>) -> bool {
    range.as_ref().is_none_or(|range| value().is_some_and(|value| range.contains(&value)))
}

fn has_any(text: &str, parts_in_lower_case: &[String]) -> bool {
    parts_in_lower_case.iter().any(|part| text.to_lowercase().contains(part))
}

pub(crate) fn parse_date(text: &str) -> Result<Date, ParseError> {
    date::standard(text).ok_or_else(|| {
        ParseError::new("give a year, month or day, as in 2021, 2021-03 or 2021-03-04")
    })
}

/// A variant by the name that JSON has for it.
fn variant<T: DeserializeOwned>(name: &str) -> Result<T, ParseError> {
    serde_json::from_value(name.to_lowercase().into())
        .map_err(|error| ParseError::new(error.to_string()))
}
