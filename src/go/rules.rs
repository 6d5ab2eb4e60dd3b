use std::fmt;

use serde::{Deserialize, Serialize};

/// What a player's score is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scoring {
    /// Surrounded points and prisoners.
    Territory,
    /// Surrounded points and living stones.
    Area,
}

/// Which repetitions are illegal. An immediate retake always is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KoRule {
    /// Only the immediate retake.
    Simple,
    /// Any earlier position.
    Positional,
    /// Any earlier position with the same player to move.
    Situational,
}

/// What White gets for a handicap of N stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compensation {
    /// Nothing.
    None,
    /// N points.
    PerStone,
    /// N - 1 points.
    PerStoneAfterFirst,
}

impl Compensation {
    pub(crate) fn points(self, handicap: u32) -> u32 {
        match self {
            _ if handicap < 2 => 0,
            Compensation::None => 0,
            Compensation::PerStone => handicap,
            Compensation::PerStoneAfterFirst => handicap - 1,
        }
    }
}

/// The rules of a game, as independent axes. Start from a [`RuleSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// What is counted.
    pub scoring: Scoring,
    /// Which repetitions are illegal.
    pub ko: KoRule,
    /// Whether suicide is legal.
    pub suicide: bool,
    /// What White gets for a handicap.
    pub compensation: Compensation,
    /// Whether eyes in a seki score nothing.
    pub seki_tax: bool,
    /// Whether, in a count of territory, a pass costs a prisoner and White passes last.
    pub pass_stones: bool,
}

/// A named preset of [`Rules`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RuleSet {
    /// Also used where a record names no rules.
    #[default]
    Japanese,
    /// The same axes as Japanese.
    Korean,
    /// Chinese tournament practice, which tolerates long cycles.
    Chinese,
    /// Chinese as KGS and OGS play it, with positional superko.
    ChineseKgs,
    /// American, British and French.
    Aga,
    /// New Zealand.
    NewZealand,
    /// Ing, with positional superko in place of its own ko rule.
    Ing,
    /// Tromp-Taylor, under which no dead stones are removed.
    TrompTaylor,
}

impl RuleSet {
    pub(crate) const ALL: [RuleSet; 8] = [
        RuleSet::Japanese,
        RuleSet::Korean,
        RuleSet::Chinese,
        RuleSet::ChineseKgs,
        RuleSet::Aga,
        RuleSet::NewZealand,
        RuleSet::Ing,
        RuleSet::TrompTaylor,
    ];

    /// The axes of this preset.
    pub fn rules(self) -> Rules {
        let area = |ko, suicide, compensation| Rules {
            scoring: Scoring::Area,
            ko,
            suicide,
            compensation,
            seki_tax: false,
            pass_stones: self == RuleSet::Aga,
        };
        match self {
            RuleSet::Japanese | RuleSet::Korean => Rules {
                scoring: Scoring::Territory,
                seki_tax: true,
                ..area(KoRule::Simple, false, Compensation::None)
            },
            RuleSet::Chinese => area(KoRule::Simple, false, Compensation::PerStone),
            RuleSet::ChineseKgs => area(KoRule::Positional, false, Compensation::PerStone),
            RuleSet::Aga => area(KoRule::Situational, false, Compensation::PerStoneAfterFirst),
            RuleSet::NewZealand => area(KoRule::Situational, true, Compensation::None),
            RuleSet::Ing => area(KoRule::Positional, true, Compensation::PerStone),
            RuleSet::TrompTaylor => area(KoRule::Positional, true, Compensation::None),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            RuleSet::Japanese => "japanese",
            RuleSet::Korean => "korean",
            RuleSet::Chinese => "chinese",
            RuleSet::ChineseKgs => "chinese-kgs",
            RuleSet::Aga => "aga",
            RuleSet::NewZealand => "new-zealand",
            RuleSet::Ing => "ing",
            RuleSet::TrompTaylor => "tromp-taylor",
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
