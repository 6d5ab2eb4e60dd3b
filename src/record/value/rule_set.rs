//! The names under which files give their rules.

use super::fold;
use crate::go::RuleSet;

const NAMES: [(RuleSet, &[&str]); 7] = [
    (RuleSet::Japanese, &["japanese", "japan", "jp", "jpn", "ja", "日本", "일본"]),
    (RuleSet::Korean, &["korean", "korea", "kr", "ko", "韩国", "韓國", "韓国", "한국"]),
    (RuleSet::Chinese, &["chinese", "china", "cn", "zh", "中国", "中國", "중국"]),
    (RuleSet::Aga, &["aga", "us", "american", "bga", "british", "french"]),
    (RuleSet::NewZealand, &["nz", "zealand", "newzealand"]),
    (RuleSet::Ing, &["ing", "goe", "应氏", "應氏", "応氏", "응씨"]),
    (RuleSet::TrompTaylor, &["tromp", "tromptaylor", "tt"]),
];

/// The rule set that a value of RU names. `chinese` is what plain "Chinese" means in this file.
pub(crate) fn named(text: &str, chinese: RuleSet) -> Option<RuleSet> {
    if text == "Japanese" {
        return Some(RuleSet::Japanese);
    }
    let text = fold(text);
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).collect();
    // "Old Chinese" and "Tang (Japanese + group tax)" are other rules.
    if words.iter().any(|word| ["old", "ancient", "tax"].contains(word)) {
        return None;
    }
    let is_name =
        |word: &str, name: &str| word == name || !name.is_ascii() && word.starts_with(name);
    let by_word =
        |word: &&str| NAMES.iter().find(|(_, names)| names.iter().any(|name| is_name(word, name)));
    Some(match words.iter().find_map(by_word)?.0 {
        RuleSet::Chinese if words.contains(&"kgs") || words.contains(&"ogs") => RuleSet::ChineseKgs,
        RuleSet::Chinese if !words.contains(&"tournament") => chinese,
        rule_set => rule_set,
    })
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
    }
}
