//! What a record showed before an edit and shows no more, where FF[4] has no way to say it.

use super::earlier::{EARLIER, Earlier};
use super::line::Line;
use super::value::{amount, rule_axes};
use crate::go::{RuleChoice, RuleSet, Rules, Size};
use crate::sgf::Tree;

/// The private property of the root that holds it, as `NAME:value`.
pub(crate) const KEPT: &str = "KIFUKEPT";
/// HA is Black's by definition, so a handicap that has become White's is in this private property.
pub(crate) const WHITE_HANDICAP: &str = "KIFUHA";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kept {
    /// Whether the colours were swapped, so that a handicap is White's and a usual komi Black's.
    pub is_swapped: bool,
    /// HA before that swap.
    pub white_handicap: Option<u32>,
    /// Whether PL was added for that swap, and goes when it is undone.
    pub is_turn_added: bool,
    /// The rules to assume while RU names none.
    pub rules: Option<RuleSet>,
    /// How the server applied a rule set.
    pub axes: Option<(RuleSet, Rules)>,
    /// The year, known or not, that says how the server counted.
    pub year: Option<Option<i16>>,
    /// Whether Black's first moves are a handicap, where HA does not say and the komi decides.
    pub has_handicap: Option<bool>,
    /// Whether a position that was set up is an exercise, whatever its comments and labels suggest.
    pub is_problem: Option<bool>,
    /// What came before the setup, if that was cut from a game. It has a property of its own.
    pub earlier: Option<Earlier>,
}

impl Kept {
    pub(super) fn read(tree: &Tree, line: Line<'_>, size: Size) -> Kept {
        let values = |name| {
            let on_line = move |key| {
                let entries = line.iter().flat_map(|run| tree.entries_of(run.clone()));
                entries.filter(move |entry| entry.key == key).map(|entry| tree.text(entry))
            };
            tree.long_key(name).into_iter().flat_map(on_line)
        };
        let white_handicap = values(WHITE_HANDICAP).find_map(|text| amount::stones(&text));
        let mut kept =
            Kept { is_swapped: white_handicap.is_some(), white_handicap, ..Kept::default() };
        kept.earlier = Earlier::read(values(EARLIER)).map(|earlier| earlier.on(size));
        for value in values(KEPT) {
            match value.split_once(':') {
                Some(("colors", "swapped")) => kept.is_swapped = true,
                Some(("added", "PL")) => kept.is_turn_added = true,
                Some(("rules", name)) => kept.rules = name.parse().ok(),
                Some(("axes", text)) => {
                    kept.axes = text.split_once('=').and_then(|(name, axes)| {
                        Some((name.parse().ok()?, rule_axes::parse(axes)?.rules))
                    });
                }
                Some(("handicap", answer)) => kept.has_handicap = Some(answer == "yes"),
                Some(("year", year)) => kept.year = Some(year.parse().ok()),
                Some(("problem", answer)) => kept.is_problem = Some(answer == "yes"),
                _ => {}
            }
        }
        kept
    }

    /// They were kept for one rule set, and lapse if RU names another.
    pub(super) fn axes_under(self, rule_set: RuleSet) -> Option<RuleChoice> {
        let (_, axes) = self.axes.filter(|&(own, _)| own == rule_set)?;
        // Their spelling has no word for pass stones.
        Some(RuleChoice { pass_stones: None, ..RuleChoice::exactly(axes) })
    }

    /// The values of [`KEPT`].
    pub fn values(self) -> impl Iterator<Item = String> {
        let year = |year: Option<i16>| year.map_or("unknown".to_owned(), |year| year.to_string());
        let answer = |is_so| if is_so { "yes" } else { "no" };
        let values = [
            (self.is_swapped && self.white_handicap.is_none()).then(|| "colors:swapped".to_owned()),
            self.is_turn_added.then(|| "added:PL".to_owned()),
            self.rules.map(|rules| format!("rules:{rules}")),
            self.axes.map(|(name, axes)| format!("axes:{name}={}", rule_axes::spelling(axes))),
            self.year.map(|known| format!("year:{}", year(known))),
            self.has_handicap.map(|is_so| format!("handicap:{}", answer(is_so))),
            self.is_problem.map(|is_so| format!("problem:{}", answer(is_so))),
        ];
        values.into_iter().flatten()
    }
}
