//! The names under which files give their rules.

use std::str::FromStr;

use super::{fold, rule_axes};
use crate::go::{ParseError, RuleSet, Rules};

const NAMES: [(RuleSet, &[&str]); 9] = [
    (RuleSet::Japanese, &["japanese", "japan", "jp", "jpn", "ja", "日本", "일본"]),
    (RuleSet::Korean, &["korean", "korea", "kr", "ko", "韩国", "韓國", "韓国", "한국"]),
    (RuleSet::Chinese, &["chinese", "china", "cn", "zh", "中国", "中國", "중국"]),
    (RuleSet::Aga, &["aga", "us", "american", "bga", "british", "french"]),
    (RuleSet::NewZealand, &["nz", "zealand", "newzealand"]),
    (RuleSet::Ing, &["ing", "goe", "应氏", "應氏", "応氏", "응씨"]),
    (RuleSet::TrompTaylor, &["tromp", "tromptaylor", "tt"]),
    (RuleSet::ChineseKgs, &["chinesekgs", "chineseogs"]),
    (RuleSet::AgaButton, &["agabutton"]),
];

/// Names of the rules with a group tax, with the spaces and signs between their words left out.
const TAXED: [(RuleSet, &[&str]); 2] = [
    (
        RuleSet::StoneScoring,
        &["stonescoring", "ancientarea", "oldchinese", "ancientchinese", "chinesegrouptax"],
    ),
    (RuleSet::AncientTerritory, &["ancientterritory", "japanesegrouptax", "tangjapanesegrouptax"]),
];

/// These are also everyday words, so they name rules only where they stand alone.
const AMBIGUOUS: [&str; 4] = ["ko", "us", "ja", "tt"];

/// The words that may stand beside a name, and narrow it.
const QUALIFIERS: [&str; 7] = ["new", "taylor", "kgs", "ogs", "tournament", "button", "scoring"];

/// The words of folded text that say something.
fn words(text: &str) -> Vec<&str> {
    let says_something = |word: &&str| !["", "rule", "rules"].contains(word);
    text.split(|c: char| !c.is_alphabetic()).filter(says_something).collect()
}

fn named_by_word(word: &str) -> Option<RuleSet> {
    let is_name = |&name: &&str| word == name || !name.is_ascii() && word.starts_with(name);
    NAMES.iter().find(|(_, names)| names.iter().any(is_name)).map(|&(rule_set, _)| rule_set)
}

/// The rule set that a value of RU names. `chinese` is what plain "Chinese" means in this file.
pub(crate) fn named(text: &str, chinese: RuleSet) -> Option<RuleSet> {
    match text {
        "Japanese" => return Some(RuleSet::Japanese),
        "Chinese" => return Some(chinese),
        _ => {}
    }
    if let Some(spelled) = rule_axes::parse(text) {
        return Some(with_axes(spelled.rules));
    }
    // The words of axes that could not be read name no rule set.
    let text = Some(fold(text)).filter(|text| !text.starts_with('{'))?;
    let words = words(&text);
    let has = |word| words.contains(&word);
    if ["stone", "stonescoring", "ancientarea", "ancientterritory", "old", "ancient", "tax"]
        .into_iter()
        .any(has)
    {
        let joined = words.concat();
        let taxed = TAXED.iter().find(|(_, names)| names.contains(&joined.as_str()));
        // "Old Japanese" is not today's Japanese, but "Chinese, 2 stone handicap" is Chinese.
        if taxed.is_some() || !has("stone") {
            return taxed.map(|&(rule_set, _)| rule_set);
        }
    }
    let is_telling = |&at: &usize| {
        let is_denied = words[..at].last().is_some_and(|word| ["not", "non", "no"].contains(word));
        !is_denied && (words.len() == 1 || !AMBIGUOUS.contains(&words[at]))
    };
    Some(match (0..words.len()).filter(is_telling).find_map(|at| named_by_word(words[at]))? {
        RuleSet::Chinese if has("kgs") || has("ogs") => RuleSet::ChineseKgs,
        RuleSet::Chinese if !has("tournament") => chinese,
        RuleSet::Aga if has("button") && !has("no") && !has("without") => RuleSet::AgaButton,
        rule_set => rule_set,
    })
}

/// The preset for rules that are spelled axis by axis. No axis says that dead stones stay on the
/// board, so it is never Tromp-Taylor.
fn with_axes(rules: Rules) -> RuleSet {
    let is_same = |preset: &RuleSet| Rules { pass_stones: false, ..preset.rules() } == rules;
    let mut presets = RuleSet::ALL.into_iter().filter(|&preset| preset != RuleSet::TrompTaylor);
    presets.find(is_same).unwrap_or(RuleSet::Custom)
}

/// A value of RU that `named` reads back as this rule set.
pub(crate) fn spelling(rule_set: RuleSet, chinese: RuleSet) -> &'static str {
    match rule_set {
        _ if rule_set == chinese && chinese != RuleSet::TrompTaylor => "Chinese",
        RuleSet::Japanese => "Japanese",
        RuleSet::Korean => "Korean",
        RuleSet::Chinese => "Chinese (tournament)",
        RuleSet::ChineseKgs => "Chinese (KGS)",
        RuleSet::Aga => "AGA",
        RuleSet::NewZealand => "NZ",
        RuleSet::Ing => "GOE",
        RuleSet::TrompTaylor => "Tromp-Taylor",
        RuleSet::AgaButton => "AGA-Button",
        RuleSet::StoneScoring => "StoneScoring",
        RuleSet::AncientTerritory => "Ancient-Territory",
        RuleSet::Custom => "koPOSITIONALscoreAREAtaxNONEsui1",
    }
}

/// Whether a text is one name and nothing else. In a file, a remark may stand beside it.
fn is_just_a_name(text: &str) -> bool {
    let folded = fold(text);
    let words = words(&folded);
    let naming = words.iter().filter(|word| !QUALIFIERS.contains(word));
    let mut named: Vec<_> = naming.map(|word| named_by_word(word)).collect();
    named.dedup();
    matches!(named[..], [Some(_)])
        || TAXED.iter().any(|(_, names)| names.contains(&words.concat().as_str()))
        || rule_axes::parse(text).is_some()
}

/// Takes a preset's name, or any name that RU may give it, such as `jp` or `NZ`.
impl FromStr for RuleSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<RuleSet, ParseError> {
        let known = named(text, RuleSet::Chinese)
            .filter(|&rule_set| rule_set != RuleSet::Custom && is_just_a_name(text));
        known.ok_or_else(|| {
            let names = RuleSet::ALL.map(RuleSet::name).join(", ");
            ParseError::new(format!("name one of {names}, or a short name such as jp"))
        })
    }
}

/// Takes the name of a [`RuleSet`], or the axes as KataGo spells them.
impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rules, ParseError> {
        match rule_axes::parse(text) {
            Some(spelled) => Ok(spelled.rules),
            None => text.parse().map(RuleSet::rules),
        }
    }
}
