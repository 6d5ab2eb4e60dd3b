//! OGS, where a game's own settings can differ from the rules that it names.

use super::root_values;
use crate::go::{Compensation, KoRule, RuleChoice, RuleSet};
use crate::record::info::Info;
use crate::sgf::{Key, Tree};

/// Until then, White got nothing for a handicap under Ing's rules.
const ING_COMPENSATED_SINCE: i16 = 2024;

/// A record that was read from the server's JSON keeps the settings in its header.
pub(super) fn own_axes(tree: &Tree, info: &Info) -> RuleChoice {
    let setting = |name: &str| {
        root_values(tree, Key::OGS).find_map(|field| {
            str::from_utf8(field).ok()?.strip_prefix(name)?.strip_prefix('=')?.parse::<bool>().ok()
        })
    };
    let is_early_ing = info.rules == Some(RuleSet::Ing)
        && info.year().is_some_and(|year| year < ING_COMPENSATED_SINCE);
    let compensation = match setting("score_handicap").or(is_early_ing.then_some(false)) {
        Some(false) => Some(Compensation::None),
        Some(true) if info.rules == Some(RuleSet::NewZealand) => Some(Compensation::PerStone),
        _ => None,
    };
    RuleChoice {
        compensation,
        suicide: setting("allow_self_capture"),
        ko: (setting("allow_superko") == Some(true)).then_some(KoRule::Simple),
        ..RuleChoice::default()
    }
}
