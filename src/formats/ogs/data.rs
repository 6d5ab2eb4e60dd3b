//! The fields of an OGS game. They have changed over the years, so any may be missing.

use serde_json::{Map, Value};

use crate::go::{Color, RuleSet};

#[derive(Clone, Copy)]
pub(super) struct GameData<'a> {
    /// The game itself.
    data: &'a Map<String, Value>,
    /// What the API says about it, where it wraps the game in `gamedata`.
    wrapper: Option<&'a Map<String, Value>>,
}

/// The API writes some numbers as strings.
pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

impl<'a> GameData<'a> {
    pub fn new(object: &'a Map<String, Value>) -> GameData<'a> {
        match object.get("gamedata").and_then(Value::as_object) {
            Some(data) => GameData { data, wrapper: Some(object) },
            None => GameData { data: object, wrapper: None },
        }
    }

    /// A colour as the names of fields spell it.
    pub fn word(color: Color) -> &'static str {
        if color == Color::Black { "black" } else { "white" }
    }

    fn objects(self) -> impl Iterator<Item = &'a Map<String, Value>> {
        std::iter::once(self.data).chain(self.wrapper)
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        let around = self.wrapper.into_iter().flatten();
        self.data.iter().chain(around.filter(|(name, _)| !self.data.contains_key(*name)))
    }

    pub fn get(self, name: &str) -> Option<&'a Value> {
        self.objects().find_map(|object| object.get(name).filter(|value| !value.is_null()))
    }

    pub fn text(self, name: &str) -> Option<&'a str> {
        self.get(name)?.as_str().filter(|text| !text.is_empty())
    }

    pub fn is_true(self, name: &str) -> bool {
        self.get(name).and_then(Value::as_bool) == Some(true)
    }

    pub fn of_player(self, color: Color, name: &str) -> Option<&'a Value> {
        let field = |object: &'a Map<_, Value>| {
            object.get("players")?.get(GameData::word(color))?.get(name)
        };
        self.objects().find_map(|object| field(object).filter(|value| !value.is_null()))
    }

    /// The server's engine takes a game that names no rules as Japanese.
    pub fn rules(self) -> &'a str {
        self.text("rules").unwrap_or("japanese")
    }

    pub fn rule_set(self) -> Option<RuleSet> {
        self.rules().parse().ok()
    }

    /// Before a game begins, -1 stands for a handicap that the server will choose.
    pub fn handicap(self) -> Option<u32> {
        number(self.get("handicap")?).filter(|&stones| stones >= 0.0).map(|stones| stones as u32)
    }
}
