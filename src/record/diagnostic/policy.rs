use std::fmt;
use std::str::FromStr;

use super::{Class, Code, Kind, Severity};
use crate::go::ParseError;

/// One code, or all the codes of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selector {
    Code(Code),
    Class(Class),
}

/// One diagnostic code, such as `ko`, or a whole class: `syntax`, `value`, `rules` or `dialect`.
/// It is parsed from that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Codes(pub(crate) Selector);

impl Codes {
    pub(crate) fn all() -> impl Iterator<Item = Codes> {
        let codes = Code::ALL.iter().copied().map(Selector::Code);
        Class::ALL.map(Selector::Class).into_iter().chain(codes).map(Codes)
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            Selector::Code(code) => code.name(),
            Selector::Class(class) => class.name(),
        }
    }
}

impl FromStr for Codes {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Codes, ParseError> {
        Codes::all().find(|codes| codes.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            ParseError::new("give a diagnostic's code, or syntax, value, rules or dialect")
        })
    }
}

impl fmt::Display for Codes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The user's changes to what counts. A code outranks a class, and then denying outranks allowing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy<'a> {
    pub allow: &'a [Codes],
    pub deny: &'a [Codes],
}

impl Policy<'_> {
    /// Whether a diagnostic with this code would be an error.
    pub fn denies(&self, code: Code) -> bool {
        let mut kind = code.at(Severity::Note);
        self.apply(&mut kind);
        kind.severity == Severity::Error
    }

    /// Denying these three classes together asks for valid FF[4], and for no more than that.
    fn asks_for_ff4(&self) -> bool {
        let classes = [Class::Syntax, Class::Value, Class::Dialect];
        classes.into_iter().all(|class| self.deny.contains(&Codes(Selector::Class(class))))
    }

    pub(super) fn apply(&self, kind: &mut Kind) {
        let class = kind.code.about().class;
        let is_spared = class != Class::Rules && !kind.code.breaks_ff4() && self.asks_for_ff4();
        for (selector, binds) in
            [(Selector::Class(class), !is_spared), (Selector::Code(kind.code), true)]
        {
            if binds && self.deny.contains(&Codes(selector)) {
                kind.severity = Severity::Error;
            } else if self.allow.contains(&Codes(selector)) {
                kind.severity = Severity::Note;
            }
        }
    }
}
