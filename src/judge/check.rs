//! Whether a record states the rules and komi that it should, as a tournament's games must.

use super::Judgement;
use crate::go::RuleSet;
use crate::record::diagnostic::{Code, Severity};
use crate::record::dialect;
use crate::sgf::Key;

fn either(choices: &[impl ToString]) -> String {
    choices.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}

impl Judgement<'_> {
    /// What a record leaves unsaid is only a note, since it does not state otherwise.
    pub(super) fn compare_with_expectations(&mut self) {
        let (rule_sets, komis) = (&self.options.expect_rules, &self.options.expect_komi);
        let (record, stated) = (&*self.record, self.stated);
        let mut report = |code: Code, key, found: Option<String>, expected: String| {
            let severity = if found.is_some() { Severity::Error } else { Severity::Note };
            let found = found.unwrap_or_else(|| "none".to_owned());
            let place = record.sources.place(&record.tree, key);
            let message = || format!("expected {expected}, but the record states {found}");
            self.diagnostics.report(code.at(severity), place, message);
        };
        // On some servers, `RU[Chinese]` is read as their own kind of Chinese rules.
        let is_stated = |&rule_set: &RuleSet| {
            stated.rule_set == Some(rule_set)
                || rule_set == RuleSet::Chinese
                    && stated.rule_set == Some(dialect::chinese_rules(record.server))
        };
        if !rule_sets.is_empty() && !rule_sets.iter().any(is_stated) {
            let written =
                record.sources.get(Key::RU).filter(|(_, entry)| !record.tree.is_blank(entry));
            let found = stated.rule_set.map(|rule_set| format!("{rule_set} rules"));
            let found = found.or_else(|| written.map(|_| "rules that are not known".to_owned()));
            report(Code::UnexpectedRules, Key::RU, found, either(rule_sets) + " rules");
        }
        if !komis.is_empty() && stated.komi.is_none_or(|komi| !komis.contains(&komi)) {
            let found = stated.komi.map(|komi| komi.to_string());
            report(Code::UnexpectedKomi, Key::KM, found, format!("a komi of {}", either(komis)));
        }
    }
}
