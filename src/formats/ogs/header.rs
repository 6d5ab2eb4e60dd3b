//! What is kept of a game's other fields, in the private property `OGS`.

use serde_json::Value;

use super::data::GameData;
use crate::formats::draft::{Draft, is_secret};
use crate::sgf::Key;

/// The tree holds these in other forms.
const CONVERTED: [&str; 4] = ["width", "height", "komi", "handicap"];

/// Any number or flag is kept. Text may be a token or chat under a name that is not known yet, so
/// it is kept only in these fields.
const WITH_TEXT: &str = "id game_id name game_date started ended phase outcome winner \
    annulment_reason source mode initial_player superko_algorithm players player_pool rengo_teams \
    historical_ratings black_player_rating white_player_rating time_control \
    time_control_parameters score removed group_ids";

pub(super) fn keep(game: GameData<'_>, draft: &mut Draft) {
    for (name, value) in game.fields().filter(|(name, _)| !CONVERTED.contains(&name.as_str())) {
        let is_plain = value.is_number() || value.is_boolean();
        if is_plain || WITH_TEXT.split(' ').any(|known| known == name) {
            draft.keep(Key::OGS, &format!("{name}={}", without_secrets(value)));
        }
    }
}

fn without_secrets(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_secrets).collect(),
        Value::Object(fields) => {
            let public = fields.iter().filter(|(name, _)| !is_secret(name));
            public.map(|(name, value)| (name.clone(), without_secrets(value))).collect()
        }
        other => other.clone(),
    }
}
