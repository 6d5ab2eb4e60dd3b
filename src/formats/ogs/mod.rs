//! A game of online-go.com, in the JSON of its API and of its public dump. What the JSON leaves
//! open is settled as the server's own engine, `goban`, settles it.

mod data;
mod facts;
mod header;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value, json};

use self::data::{GameData, number};
use super::draft::{Draft, ROOT, surrounded};
use crate::go::{Color, Grid, HandicapLayout, Point, RuleSet, Size, handicap_points};
use crate::record::diagnostic::{Code, Diagnostics, Place, excerpt};
use crate::record::value::point;
use crate::sgf::{Key, Tree};

/// The object is held as a tree of values, some thirty times its size. The longest games are well
/// under a tenth of this.
const MOST_BYTES: usize = 8 << 20;

/// Whether an object is a game of OGS, and not kifu's own JSON.
pub(super) fn is_ogs(object: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Signs {
        info: Option<IgnoredAny>,
        nodes: Option<IgnoredAny>,
        format_version: Option<IgnoredAny>,
        gamedata: Option<IgnoredAny>,
        moves: Option<IgnoredAny>,
        original_sgf: Option<IgnoredAny>,
        game_id: Option<IgnoredAny>,
        width: Option<IgnoredAny>,
        players: Option<IgnoredAny>,
    }
    let is_ogs = |signs: Signs| {
        let is_own = signs.info.or(signs.nodes).or(signs.format_version).is_some();
        let has_moves = signs.moves.or(signs.original_sgf).is_some();
        let has_header = signs.game_id.or(signs.width).or(signs.players).is_some();
        !is_own && (signs.gamedata.is_some() || has_moves && has_header)
    };
    !object.starts_with(b"{\"format_version\"") && serde_json::from_slice(object).is_ok_and(is_ogs)
}

/// Leaves `tree` empty, and says why, if the object holds no game.
pub(super) fn read(source: &[u8], tree: &mut Tree, diagnostics: &mut Diagnostics) {
    tree.begin(source);
    let mut refuse = |code: Code, message: String| {
        diagnostics.report(code, Place::bytes(0..1), || message);
    };
    if source.len() > MOST_BYTES {
        return refuse(Code::BadJson, format!("a game of OGS has at most {MOST_BYTES} bytes"));
    }
    let object: Map<String, Value> = match serde_json::from_slice(source) {
        Ok(object) => object,
        Err(error) => return refuse(Code::BadJson, format!("this is not a game of OGS: {error}")),
    };
    let game = GameData::new(&object);
    let has_moves = |moves: &Value| moves.as_array().is_none_or(|moves| !moves.is_empty());
    // An uploaded record keeps its moves only as the file that they came in.
    if let Some(sgf) =
        game.text("original_sgf").filter(|_| !game.get("moves").is_some_and(has_moves))
    {
        return super::sgf::read(sgf.as_bytes(), tree, diagnostics);
    }
    let side = |name| game.get(name).map_or(Some(19.0), number).map(|side| side as u8);
    let Some(size) = side("width").zip(side("height")).and_then(|(w, h)| Size::new(w, h)) else {
        return refuse(
            Code::BoardSize,
            "`width` and `height` give no board from 1x1 to 52x52".into(),
        );
    };
    let Some(moves) = game.get("moves") else {
        return refuse(Code::NoGame, "this game of OGS has no `moves`".to_owned());
    };
    let mut draft = Draft::new();
    draft.put(ROOT, Key::SZ, point::spell_size(size), 0);
    facts::write(game, &mut draft, diagnostics);
    header::keep(game, &mut draft);
    let to_play = set_up(game, size, &mut draft, diagnostics);
    let is_free = to_play == Color::Black && is_handicap_free(game, size);
    let free_stones = game.handicap().filter(|_| is_free).unwrap_or(0);
    play(moves, to_play, free_stones, &mut draft, diagnostics);
    mark_count(game, &mut draft);
    draft.finish(source, tree);
}

/// Points in SGF's letters with nothing between them, or a list of moves. `..` is a pass, and `!`
/// with a colour's number makes the next point an edit.
fn entries(list: &Value) -> Vec<Value> {
    let mut letters = match list {
        Value::String(letters) => letters.as_bytes(),
        Value::Array(entries) => return entries.clone(),
        other => return vec![other.clone()],
    };
    let mut entries = Vec::new();
    while !letters.is_empty() {
        let (color, rest) = match letters {
            [b'!', color @ b'0'..=b'2', rest @ ..] => (Some(color - b'0'), rest),
            // The server once wrote this for an edit that takes a stone off.
            _ if let Some(rest) = letters.strip_prefix(b"!undefined") => (Some(0), rest),
            _ => (None, letters),
        };
        let pair;
        (pair, letters) = rest.split_at(rest.len().min(2));
        entries.push(match (point::coordinates(pair), color) {
            (Some(Point { x, y }), Some(color)) => json!([x, y, 0, color, {"edited": true}]),
            (Some(Point { x, y }), None) => json!([x, y]),
            (None, None) if pair == b".." => json!([-1, -1]),
            (None, _) => Value::from(String::from_utf8_lossy(pair)),
        });
    }
    entries
}

/// The point of `[x, y, ...]` or `{"x": x, "y": y}`; the inner `None` is a pass.
fn place(entry: &Value) -> Option<Option<Point>> {
    let part = |index: usize, name: &str| number(entry.get(index).or(entry.get(name))?);
    let (x, y) = (part(0, "x")?, part(1, "y")?);
    let fits = |at: f64| at.fract() == 0.0 && at < f64::from(Size::MAX_SIDE);
    (fits(x) && fits(y)).then(|| (x >= 0.0 && y >= 0.0).then(|| Point::new(x as u8, y as u8)))
}

/// Returns who moves first.
fn set_up(
    game: GameData<'_>,
    size: Size,
    draft: &mut Draft,
    diagnostics: &mut Diagnostics,
) -> Color {
    let first =
        if game.text("initial_player") == Some("white") { Color::White } else { Color::Black };
    let Some(state) = game.get("initial_state") else {
        let stones = fixed_handicap(game, size).unwrap_or_default();
        stones.iter().for_each(|&stone| draft.set_up(ROOT, Color::Black, stone, 0));
        return if stones.is_empty() { first } else { Color::White };
    };
    for color in Color::BOTH {
        for entry in state
            .get(GameData::word(color))
            .filter(|list| !list.is_null())
            .map(entries)
            .unwrap_or_default()
        {
            match place(&entry).flatten() {
                Some(stone) => draft.set_up(ROOT, color, stone, 0),
                None => lost(Code::BadSetup, "a stone of `initial_state`", &entry, diagnostics),
            }
        }
    }
    if first == Color::White {
        draft.put(ROOT, Key::PL, first.letter(), 0);
    }
    first
}

/// Whether Black places the handicap as moves in a row.
fn is_handicap_free(game: GameData<'_>, size: Size) -> bool {
    let is_usual_board = size.width() == size.height() && [9, 13, 19].contains(&size.width());
    let has_fixed_points = is_usual_board && game.handicap().is_some_and(|n| (2..=9).contains(&n));
    let by_default = || match game.rule_set() {
        Some(RuleSet::Japanese | RuleSet::Korean | RuleSet::Aga) => false,
        Some(RuleSet::Chinese) => game.get("ogs_import").is_none(),
        _ => true,
    };
    game.get("initial_state").is_none() && !has_fixed_points
        || game.get("free_handicap_placement").and_then(Value::as_bool).unwrap_or_else(by_default)
}

/// The stones that a game with no `initial_state` implies.
fn fixed_handicap(game: GameData<'_>, size: Size) -> Option<Vec<Point>> {
    let stones = game.handicap().filter(|_| !is_handicap_free(game, size))?;
    let points = handicap_points(size, stones, HandicapLayout::Traditional)?;
    // Games from the server's first site have two or three stones the other way up.
    let mirrored = |Point { x, y }| Point::new(x, size.height() - 1 - y);
    let is_mirrored = game.get("ogs_import").is_some() && stones <= 3;
    Some(
        points.into_iter().map(|point| if is_mirrored { mirrored(point) } else { point }).collect(),
    )
}

fn play(
    moves: &Value,
    mut to_play: Color,
    mut free_stones: u32,
    draft: &mut Draft,
    diagnostics: &mut Diagnostics,
) {
    for (index, entry) in entries(moves).iter().enumerate() {
        match (place(entry), edit(entry)) {
            (Some(Some(stone)), Some(key)) => {
                let node = draft.advance();
                draft.put(node, key, point::spell(stone), 0);
                continue;
            }
            (Some(None), _) if free_stones > 0 => {
                let message = "a pass during a free handicap was skipped, as OGS skips it";
                diagnostics.report(Code::ServerHabit, Place::bytes(0..1), || message);
                continue;
            }
            (Some(point), _) => draft.play((to_play, point), 0),
            (None, _) => lost(Code::BadLine, &format!("moves[{index}]"), entry, diagnostics),
        }
        free_stones = free_stones.saturating_sub(1);
        if free_stones == 0 {
            to_play = !to_play;
        }
    }
}

/// The setup property of an entry that puts a stone on the board, or takes one off, out of turn.
fn edit(entry: &Value) -> Option<Key> {
    let is_edited = entry.get(4).unwrap_or(entry).get("edited")?.as_bool()?;
    let color = entry.get(3).or(entry.get("color"))?.as_u64().filter(|_| is_edited)?;
    [Key::AE, Key::AB, Key::AW].get(usize::try_from(color).ok()?).copied()
}

fn lost(code: Code, what: &str, entry: &Value, diagnostics: &mut Diagnostics) {
    diagnostics.report(code, Place::bytes(0..1), || {
        format!("{what}, `{}`, is no point, and is lost", excerpt(&entry.to_string()))
    });
}

/// A counted game has the points that each player scored, or at least what the players `removed`:
/// dead stones, and empty points that are nobody's.
fn mark_count(game: GameData<'_>, draft: &mut Draft) {
    let scored = |color| game.get("score")?.get(GameData::word(color))?.get("scoring_positions");
    let (scored, removed) = (scored(Color::Black).zip(scored(Color::White)), game.get("removed"));
    if facts::margin(game).is_none() || scored.is_none() && removed.is_none() {
        return;
    }
    let Some(board) = draft.final_board() else { return };
    let size = board.size();
    let listed = |list: Option<&Value>| {
        let entries = list.map(entries).unwrap_or_default();
        let points =
            entries.iter().filter_map(place).flatten().filter(|&point| size.contains(point));
        Grid::marking(size, &points.collect::<Vec<_>>())
    };
    let (removed, black, white) =
        (listed(removed), listed(scored.map(|lists| lists.0)), listed(scored.map(|lists| lists.1)));
    let has_scores = size.points().any(|point| black[point] || white[point]);
    let surrounded = surrounded(&board, &removed);
    let owner = |point: Point| match (has_scores, board.get(point)) {
        // Under area rules the lists hold the living stones too.
        (true, stone) if black[point] && stone != Some(Color::Black) => Some(Color::Black),
        (true, stone) if white[point] && stone != Some(Color::White) => Some(Color::White),
        (true, None) => None,
        (false, None) if removed[point] => None,
        (_, Some(stone)) => removed[point].then_some(!stone),
        (false, None) => surrounded[point],
    };
    draft.mark_territory(&Grid::from_fn(size, owner), 0);
}
