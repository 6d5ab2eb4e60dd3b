//! What is wrong with some options, in the words of the front end that got them.

/// How a front end spells the name of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `--default-komi`
    Flag,
    /// `default_komi`
    Keyword,
    /// `defaultKomi`
    CamelCase,
}

impl Spelling {
    pub(crate) fn of(self, keyword: &str) -> String {
        match self {
            Spelling::Flag => format!("--{}", keyword.replace('_', "-")),
            Spelling::Keyword => keyword.to_owned(),
            Spelling::CamelCase => {
                let mut words = keyword.split('_');
                let first = words.next().unwrap_or_default().to_owned();
                words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
            }
        }
    }

    /// Spells each name that a message has in braces, as in `give {dead} or {engine}`.
    pub(super) fn within(self, message: &str) -> String {
        let parts = message.split(['{', '}']).enumerate();
        parts.map(|(at, part)| if at % 2 == 1 { self.of(part) } else { part.to_owned() }).collect()
    }
}

/// Why some options were refused. The message names the option, and says what would be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has the name.
    #[error("{0}")]
    Unknown(String),
    /// An option cannot take its value, or two cannot go together.
    #[error("{0}")]
    Refused(String),
}
