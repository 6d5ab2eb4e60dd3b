//! Options by name and from text, for bindings and for settings in files.

use super::{DeadStones, Options};
use crate::go::{Compensation, KoRule, ParseError, Scoring, Size};

pub(crate) const YES_OR_NO: [(&str, bool); 2] = [("yes", true), ("no", false)];

impl Options {
    /// Sets an option from text. The name is that of the command's flag, with `_` for `-`, and so is
    /// the spelling of the value, except that `max_size` is in plain bytes. An engine cannot be
    /// set in this way.
    ///
    /// ```
    /// use kifu::{KoRule, Options};
    ///
    /// assert_eq!(Options::new().set("ko", "positional")?, Options::new().ko(KoRule::Positional));
    /// assert!(Options::new().set("dead", "A1,I9").is_err());
    /// # Ok::<(), kifu::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option, or it cannot take the value.
    pub fn set(self, name: &str, value: &str) -> Result<Options, ParseError> {
        let not_a_number = |_| ParseError::new("give a whole number, from 0");
        Ok(match name {
            "rules" => self.rule_set(value.parse()?),
            "scoring" => self.scoring(one_of(value, &Scoring::NAMED)?),
            "ko" => self.ko(one_of(value, &KoRule::NAMED)?),
            "suicide" => self.suicide(
                one_of(value, &YES_OR_NO)
                    .or(one_of(value, &[("allow", true), ("forbid", false)]))?,
            ),
            "compensation" => self.compensation(one_of(value, &Compensation::NAMED)?),
            "seki_tax" => self.seki_tax(one_of(value, &YES_OR_NO)?),
            "pass_stones" => self.pass_stones(one_of(value, &YES_OR_NO)?),
            "group_tax" => self.group_tax(one_of(value, &YES_OR_NO)?),
            "button" => self.button(one_of(value, &YES_OR_NO)?),
            "server" if value.eq_ignore_ascii_case("none") => self.server(None),
            "server" => self.server(Some(value.parse()?)),
            "komi" => self.komi(value.parse()?),
            "min_loss" => self.min_loss(value.parse()?),
            "default_komi" => self.default_komi(value.parse()?),
            "expect_rules" => self.expect_rules(value.parse()?),
            "expect_komi" => self.expect_komi(value.parse()?),
            "allow" => {
                list(value).try_fold(self, |it, codes| codes.parse().map(|c| it.allow(c)))?
            }
            "deny" => list(value).try_fold(self, |it, codes| codes.parse().map(|c| it.deny(c)))?,
            "dead" => self.dead(dead_stones(value)?),
            "alive" => self.alive(list(value)),
            "also_dead" => self.also_dead(list(value)),
            "ownership" => self.ownership(one_of(value, &YES_OR_NO)?),
            "variation" => self.variation(value.parse()?),
            "move" => self.last_move(value.parse().map_err(not_a_number)?),
            "main_line" => self.line_only(one_of(value, &YES_OR_NO)?),
            "max_size" => self.max_size(value.parse().map_err(not_a_number)?),
            _ => return Err(ParseError::new(format!("there is no option `{name}`"))),
        })
    }
}

impl Scoring {
    pub(crate) const NAMED: [(&str, Scoring); 2] =
        [("territory", Scoring::Territory), ("area", Scoring::Area)];
}

impl KoRule {
    pub(crate) const NAMED: [(&str, KoRule); 3] = [
        ("simple", KoRule::Simple),
        ("positional", KoRule::Positional),
        ("situational", KoRule::Situational),
    ];
}

impl Compensation {
    pub(crate) const NAMED: [(&str, Compensation); 3] = [
        ("none", Compensation::None),
        ("n", Compensation::PerStone),
        ("n-1", Compensation::PerStoneAfterFirst),
    ];
}

fn one_of<T: Clone>(value: &str, choices: &[(&str, T)]) -> Result<T, ParseError> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    chosen.map(|(_, choice)| choice.clone()).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        ParseError::new(format!("give one of {}", names.join(", ")))
    })
}

fn list(value: &str) -> impl Iterator<Item = &str> {
    value.split([',', ' ']).filter(|item| !item.is_empty())
}

impl DeadStones {
    pub(crate) const NAMED: [(&str, DeadStones); 4] = [
        ("auto", DeadStones::Auto),
        ("marks", DeadStones::Marks),
        ("estimate", DeadStones::Estimate),
        ("none", DeadStones::Named(Vec::new())),
    ];
}

fn dead_stones(value: &str) -> Result<DeadStones, ParseError> {
    let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE);
    if list(value).all(|name| largest.is_some_and(|size| size.point(name).is_some())) {
        return Ok(DeadStones::Named(list(value).map(str::to_ascii_uppercase).collect()));
    }
    one_of(value, &DeadStones::NAMED)
        .map_err(|advice| ParseError::new(format!("{advice}, or points such as A1,Q16")))
}
