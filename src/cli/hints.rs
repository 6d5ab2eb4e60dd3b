//! The flags that answer a diagnostic. The library's messages name none.

use std::borrow::Cow;

use crate::record::diagnostic::{Code, Diagnostic, Severity};

/// A code, words that its message must have, the least severity, and what to add.
const HINTS: &[(Code, &str, Severity, &str)] = &[
    (Code::EngineFailed, "did not answer", Severity::Note, "--engine-timeout allows longer"),
    (Code::TooLarge, "", Severity::Note, "--max-size raises the limit"),
    (Code::BadArchive, "past the size limit", Severity::Note, "--max-size raises the limit"),
    (Code::BoardSize, "past the limit", Severity::Note, "--max-board raises it"),
    (Code::EncodingGuessed, "", Severity::Note, "--encoding names another"),
    (Code::KomiAssumed, "", Severity::Warning, "--default-komi sets another"),
];

fn hint(diagnostic: &Diagnostic) -> Option<&'static str> {
    let fits = |&&(code, words, least, _): &&(Code, &str, Severity, &str)| {
        diagnostic.kind.code == code
            && diagnostic.severity() >= least
            && diagnostic.message().contains(words)
    };
    HINTS.iter().find(fits).map(|&(.., hint)| hint)
}

/// The diagnostics as a person at the command line should read them.
pub(super) fn added_to(diagnostics: &[Diagnostic]) -> Cow<'_, [Diagnostic]> {
    let mut hinted = Cow::Borrowed(diagnostics);
    for (index, diagnostic) in diagnostics.iter().enumerate() {
        let way_there =
            diagnostic.variation().map(|line| format!("--variation {line} follows that line"));
        if let Some(hint) = hint(diagnostic).or(way_there.as_deref()) {
            hinted.to_mut()[index].message = format!("{}; {hint}", diagnostic.message()).into();
        }
    }
    hinted
}
