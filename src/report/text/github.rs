//! Diagnostics as the workflow commands by which GitHub Actions annotates a file.

use crate::record::diagnostic::{Diagnostic, Severity};
use crate::report::terminal::safe;

/// `safe` has spelled out the line ends, which would end the command.
fn message(text: &str) -> String {
    safe(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}

/// One line that annotates `file`.
pub(crate) fn annotation(file: &str, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity() {
        Severity::Note => "notice",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    // GitHub matches the path with those of the repository, letter for letter.
    let file = property(file.strip_prefix("./").unwrap_or(file));
    let place = diagnostic.location.map(|at| format!(",line={},col={}", at.line, at.column));
    format!(
        "::{level} file={file}{},title={}::{}\n",
        place.unwrap_or_default(),
        diagnostic.code(),
        message(diagnostic.message())
    )
}
