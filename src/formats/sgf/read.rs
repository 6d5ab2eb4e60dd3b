//! SGF text to a tree, with the grammar's flaws put into words.

use crate::record::diagnostic::{Code, Diagnostics, Kind, Place, Severity, excerpt};
use crate::sgf::{Flaw, FlawKind, Tree, parse};

pub(crate) fn read(source: &[u8], tree: &mut Tree, diagnostics: &mut Diagnostics) {
    parse(source, tree, &mut |flaw| {
        // One note covers a habit that runs through the whole file.
        if flaw.kind != FlawKind::LiteralLineEnd || !diagnostics.has(Code::LiteralLineEnd) {
            report(flaw, source, diagnostics);
        }
    });
}

fn report(Flaw { kind, span, node }: Flaw, source: &[u8], diagnostics: &mut Diagnostics) {
    let bytes = &source[span.range()];
    let has = |needle: &[u8]| memchr::memmem::find(bytes, needle).is_some();
    let has_moves = || has(b";B[") || has(b";W[") || has(b"AB[") || has(b"AW[");
    let (code, message): (Kind, _) = match kind {
        FlawKind::TextBefore => {
            (Code::StrayText.warn_if(has_moves()), "stands before the game, and was skipped")
        }
        FlawKind::TextAfter => (
            Code::StrayText.warn_if(has_moves()),
            "stands after the game's last parenthesis, and was skipped",
        ),
        FlawKind::TextInside => {
            let may_be_a_move = has(b"[") || has(b"]") || matches!(bytes, [b'B' | b'W', ..]);
            (Code::StrayText.warn_if(may_be_a_move), "is not part of any property, and was skipped")
        }
        FlawKind::LiteralLineEnd => {
            (Code::LiteralLineEnd.into(), "stands for a line end; all such were skipped")
        }
        FlawKind::NoOpeningParenthesis => {
            (Code::MissingParenthesis.warn_if(false), "begins a game, but no `(` stands before it")
        }
        FlawKind::NodeAfterVariation => (
            Code::MissingParenthesis.into(),
            "follows a variation with no `(`; read as another variation",
        ),
        FlawKind::EmptyVariation => {
            (Code::EmptyVariation.into(), "closes a variation that has no node")
        }
        FlawKind::NoRootSemicolon => (
            Code::MissingSemicolon.warn_if(false),
            "begins the first node, but no `;` stands before it",
        ),
        FlawKind::NoSemicolon => {
            (Code::MissingSemicolon.into(), "begins a node, but no `;` stands before it")
        }
        FlawKind::NoClosingBracket => (Code::MissingBracket.into(), "lacks its `]`"),
        FlawKind::UnescapedBracket => (
            Code::UnescapedBracket.into(),
            "is not followed by SGF, and was read as part of the text",
        ),
        FlawKind::PointsInOneValue => (Code::MissingBracket.into(), "was read as a list of points"),
        FlawKind::SpelledOutName
            if matches!(bytes, [.., b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9']) =>
        {
            (Code::PropertyName.into(), "has a digit, which was spelled out in letters")
        }
        FlawKind::SpelledOutName => (Code::PropertyName.into(), "was read by its capitals alone"),
        FlawKind::LowerCaseName => (Code::PropertyName.warn_if(true), "was read in capitals"),
        FlawKind::Unclosed => (
            Code::Truncated.at(Severity::Warning),
            "ends the text, with no `)` after it; the game may be cut short",
        ),
        FlawKind::CutOff => {
            (Code::Truncated.into(), "is where the game breaks off; the rest is lost")
        }
    };
    diagnostics.report(code, Some(Place { span: Some(span), node }), || {
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
        format!("`{}` {message}", excerpt(text.lines().next().unwrap_or_default()))
    });
}
