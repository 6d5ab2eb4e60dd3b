//! Diagnostics as text: on one line for editors, or with the source and the board for people.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::diagram;
use crate::go::Rectangle;
use crate::record::diagnostic::{Code, Diagnostic, Severity};
use crate::report::figure::Figure;
use crate::report::terminal::{Paint, safe};
use crate::sgf::Span;

/// How much of a long source line is shown on each side of a span, and of the span, in bytes.
const CONTEXT: usize = 36;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Messages {
    pub paint: Paint,
    /// With the source line and the board.
    pub in_full: bool,
    /// With notes, and with every illegal move that follows from a cause that is named.
    pub verbose: bool,
}

impl Messages {
    pub fn write(self, file: &str, source: &[u8], diagnostics: &[Diagnostic], out: &mut Vec<u8>) {
        let is_explained = diagnostics.iter().any(|diagnostic| diagnostic.kind.code.is_cause());
        let mut consequences = 0;
        for diagnostic in diagnostics {
            let follows = is_explained
                && diagnostic.kind.code.is_illegal_move()
                && diagnostic.main_line == Some(true);
            consequences += usize::from(follows);
            let matters = diagnostic.severity() > Severity::Note
                || diagnostic.kind.code == Code::MoreDiagnostics
                    && diagnostics.iter().any(|d| d.severity() > Severity::Note);
            let is_told = self.verbose || self.in_full && diagnostic.is_pressing;
            if is_told || matters && !(follows && consequences > 1) {
                let text = if self.in_full {
                    self.full(file, source, diagnostic)
                } else {
                    self.line(file, diagnostic)
                };
                out.extend(text.bytes());
            }
        }
    }

    fn line(self, file: &str, diagnostic: &Diagnostic) -> String {
        let place = diagnostic.location.map_or((1, 1), |location| (location.line, location.column));
        let label = self.paint.severity(
            diagnostic.severity(),
            &format!("{}[{}]", diagnostic.severity(), diagnostic.code()),
        );
        format!("{}:{}:{}: {label}: {}\n", safe(file), place.0, place.1, safe(diagnostic.message()))
    }

    fn full(self, file: &str, source: &[u8], diagnostic: &Diagnostic) -> String {
        let level = match diagnostic.severity() {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut group = Group::with_title(
            level.primary_title(safe(diagnostic.message())).id(diagnostic.code()),
        );
        let origin = Origin::path(safe(file));
        match diagnostic.place.span.zip(diagnostic.location) {
            Some((span, location)) => {
                let [before, marked, after] = source_line(source, span);
                let annotation =
                    AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
                let snippet = Snippet::source([before, marked, after].concat())
                    .line_start(location.line as usize);
                group = group.element(
                    origin.line(location.line as usize).char_column(location.column as usize),
                );
                group = group.element(snippet.annotation(annotation));
            }
            None => group = group.element(origin),
        }
        if let Some((board, point)) = diagnostic.scene.as_deref() {
            let view = Rectangle::spanning(*point, *point).grown(3, board.size());
            let figure = Figure { view, last_move: Some(*point), ..Figure::of(board) };
            let sketch = format!(
                "the board before the move\n{}",
                diagram::board(&figure, Paint::Plain).trim_end()
            );
            group = group.element(Level::NOTE.message(sketch));
        }
        let renderer =
            if self.paint == Paint::Plain { Renderer::plain() } else { Renderer::styled() };
        let text = renderer
            .render(&[group.element(Level::HELP.message(diagnostic.kind.code.about().remedy))]);
        // The place is given apart, as a cut line has other columns. That leaves the source with an
        // empty heading of its own, on the fourth line.
        let is_kept = |&(index, line): &(usize, &str)| index != 3 || !line.contains(":::");
        text.lines()
            .enumerate()
            .filter(is_kept)
            .flat_map(|(_, line)| [line, "\n"])
            .chain(["\n"])
            .collect()
    }
}

/// The text before a span, the span, and the text after it, within one line and cut to size.
fn source_line(source: &[u8], span: Span) -> [String; 3] {
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let boundary = |at: usize| {
        (at..source.len())
            .take(4)
            .find(|&at| source[at] & 0xC0 != 0x80)
            .unwrap_or(at)
            .min(source.len())
    };
    let start = span.range().start.min(source.len());
    let earliest = boundary(start.saturating_sub(CONTEXT)).min(start);
    let from = source[earliest..start]
        .iter()
        .rposition(is_line_end)
        .map_or(earliest, |at| earliest + at + 1);
    let end = boundary(span.range().end.clamp(start, start + CONTEXT));
    let latest = boundary(end + CONTEXT);
    let to = source[start..latest].iter().position(is_line_end).map_or(latest, |at| start + at);
    let shown = |range: std::ops::Range<usize>| {
        safe(&String::from_utf8_lossy(&source[range]).replace('\t', " ")).into_owned()
    };
    let more = |is_cut: bool| if is_cut { "..." } else { "" };
    [
        [more(from > 0 && !is_line_end(&source[from - 1])), &shown(from..start)].concat(),
        shown(start..end.min(to)),
        [&shown(end.min(to)..to), more(source.get(to).is_some_and(|byte| !is_line_end(byte)))]
            .concat(),
    ]
}
