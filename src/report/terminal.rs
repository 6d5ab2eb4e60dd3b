//! Colour, and text that a terminal will show and not obey.

use std::borrow::Cow;

#[cfg(feature = "cli")]
use crate::record::diagnostic::Severity;

/// Whether a character moves the cursor, starts an escape or reorders what follows it.
pub(super) fn is_command(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// The text on one line, with such characters spelled out.
pub(crate) fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return Cow::Borrowed(text);
    }
    let shown =
        |c: char| if is_command(c) { c.escape_default().to_string() } else { c.to_string() };
    Cow::Owned(text.chars().map(shown).collect())
}

#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Plain,
    Colored,
}

#[cfg(feature = "cli")]
impl Paint {
    /// `style` is the parameters of an ANSI colour sequence.
    pub fn with(self, style: &str, text: &str) -> String {
        match self {
            Paint::Plain => text.to_owned(),
            Paint::Colored => format!("\x1b[{style}m{text}\x1b[0m"),
        }
    }

    pub fn bold(self, text: &str) -> String {
        self.with("1", text)
    }

    pub fn severity(self, severity: Severity, text: &str) -> String {
        let style = match severity {
            Severity::Note => "1;36",
            Severity::Warning => "1;33",
            Severity::Error => "1;31",
        };
        self.with(style, text)
    }
}
