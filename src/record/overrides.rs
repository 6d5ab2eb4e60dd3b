//! A record as it reads along one line of play, with the user's facts in place of its own.

use std::borrow::Cow;
use std::ops::Range;

use super::diagnostic::{Code, Diagnostics};
use super::dialect::{Author, Server};
use super::facts::Facts;
use super::info::Sources;
use super::line::Line;
use super::variation::Variation;
use super::{Info, Record};
use crate::go::{Points, RuleChoice, RuleSet};
use crate::sgf::NodeId;

/// Facts that the user knows better than the record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overrides {
    pub rule_set: Option<RuleSet>,
    pub komi: Option<Points>,
    /// `Some(None)` asks for no server's habits.
    pub server: Option<Option<Server>>,
}

impl Overrides {
    pub(super) fn apply(&self, info: &mut Info, diagnostics: &mut Diagnostics) {
        if let Some(rule_set) = self.rule_set {
            info.rules = Some(rule_set);
            info.server_axes = RuleChoice::default();
            diagnostics.remove(Code::UnknownRules);
            diagnostics.remove(Code::RulesAssumed);
        }
        if let Some(komi) = self.komi {
            info.komi = Some(komi);
            diagnostics.remove(Code::Komi);
            diagnostics.remove(Code::ImpossibleMargin);
        }
    }
}

/// A record under some [`Overrides`].
#[derive(Clone, Debug)]
pub(crate) struct Overridden<'a> {
    /// Borrowed if nothing reads differently.
    pub record: Cow<'a, Record>,
    /// What the record itself says of the facts that can be overridden.
    pub stated: Overrides,
}

impl Record {
    /// The record with the facts that hold on one line. `self` stays as it is.
    pub(crate) fn read_under(&self, overrides: &Overrides, line: &Variation) -> Overridden<'_> {
        let mut record = Cow::Borrowed(self);
        let author = match overrides.server.filter(|&server| server != self.server) {
            Some(server) => Author { server, is_repaired: false },
            None => self.author(),
        };
        if author != self.author() || *line != self.line {
            let runs = line.runs(&self.tree).0;
            let [new, old] = [&runs, &self.own_line()].map(|runs| Sources::along(&self.tree, runs));
            if author != self.author() || !new.nodes().eq(old.nodes()) {
                record.to_mut().read_again(&runs, author);
                record.to_mut().line = line.clone();
            }
        }
        let Info { rules: rule_set, komi, .. } = record.info;
        let stated = Overrides { rule_set, komi, server: Some(self.server) };
        if overrides.rule_set.is_some() || overrides.komi.is_some() {
            let Record { info, diagnostics, overrides: applied, .. } = record.to_mut();
            overrides.apply(info, diagnostics);
            *applied = *overrides;
        }
        Overridden { record, stated }
    }

    fn own_line(&self) -> Vec<Range<NodeId>> {
        self.line.runs(&self.tree).0
    }

    /// Puts other facts, and what reading them turns up, in place of the present ones.
    fn read_again(&mut self, line: Line<'_>, author: Author) {
        let mut outdated = Diagnostics::default();
        self.facts_of(&self.own_line(), &mut outdated);
        self.diagnostics.withdraw(&outdated);
        Author { server: self.server, is_repaired: self.is_repaired } = author;
        let mut diagnostics = std::mem::take(&mut self.diagnostics);
        Facts { info: self.info, sources: self.sources, handicap: self.handicap } =
            self.facts_of(line, &mut diagnostics);
        self.diagnostics = diagnostics;
    }
}
