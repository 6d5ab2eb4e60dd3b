//! The JSON of `convert`, read back into a record.

mod build;
mod compare;
mod document;
mod error;
mod facts;

use self::compare::{Comparison, compare};
use self::document::Document;
use self::error::DocumentError;
use super::FORMAT_VERSION;
use crate::formats::sgf::clean;
use crate::record::diagnostic::{Code, Diagnostics, Location, Place, excerpt};
use crate::record::{Record, Refusal};
use crate::sgf::Tree;

/// Reads one object.
pub(crate) fn read(
    source: &[u8],
    mut tree: Tree,
    diagnostics: Diagnostics,
    origin: Location,
) -> Result<Record, Refusal> {
    let refuse = |DocumentError { code, message, at }| {
        let mut diagnostics = diagnostics.clone();
        diagnostics.report(code, Place::bytes(at..at + 1), || message);
        Refusal::of_game(diagnostics, source, origin)
    };
    let document = parse(source).map_err(refuse)?;
    tree.begin(source);
    build::tree(&document, &mut tree).map_err(refuse)?;
    let mut record = Record::new(tree, diagnostics.clone(), origin)?;
    if document.nodes.is_none() {
        report_missing_nodes(&document, &mut record.diagnostics);
        return Ok(record);
    }
    if let Some(tree) = with_edited_info(&document, &record, source).map_err(refuse)? {
        record = Record::new(tree, diagnostics.clone(), origin)?;
    }
    report_differences(&document, &mut record);
    Ok(record)
}

/// The tree with the changes to `info` written into it, if there are some and the document asks
/// for that.
fn with_edited_info(
    document: &Document,
    record: &Record,
    source: &[u8],
) -> Result<Option<Tree>, DocumentError> {
    let Some(info) = document.info.as_ref().filter(|_| document.apply_info) else {
        return Ok(None);
    };
    let Comparison { mut on_line, facts: edited, .. } = compare(document, record);
    for fact in &edited {
        fact.adopt(info, &mut on_line.to_mut().info)?;
    }
    Ok((!edited.is_empty()).then(|| clean::restated(&on_line).placed_in(source)))
}

fn report_differences(document: &Document, record: &mut Record) {
    let Comparison { facts: mut edited, mut conflicts, implied_stones_differ, .. } =
        compare(document, record);
    let (is_outdated, mut outdated) = (document.has_another_reading(), Vec::new());
    if is_outdated {
        outdated.extend(edited.drain(..).map(|fact| fact.to_string()));
    }
    if implied_stones_differ {
        if is_outdated { &mut outdated } else { &mut conflicts }.push("setup".to_owned());
    }
    let mut report = |code, message: String| {
        record.diagnostics.report(code, Place::bytes(0..1), || message);
    };
    // What `apply_info` wrote may be spelled otherwise when it is read again, as `2 dan` is `2d`.
    for fact in edited.iter().filter(|_| !document.apply_info) {
        let advice = r#"add `"apply_info": true` to the object to have `info` count"#;
        report(
            Code::JsonConflict,
            format!("`{fact}` contradicts `nodes`, which was read as the record; {advice}"),
        );
    }
    for field in conflicts {
        report(
            Code::JsonConflict,
            format!("`{field}` contradicts `nodes`, which was read as the record"),
        );
    }
    // Nothing tells an edit from what that kifu read, so the user has to see this.
    if !outdated.is_empty() && !document.apply_info {
        let message = format!(
            "another release of kifu wrote this object, and `nodes` now give another `{}`; \
            if you made that change, add `\"apply_info\": true`",
            outdated.join("`, `")
        );
        record.diagnostics.insist(Code::JsonOutdated, Place::bytes(0..1), message);
    }
}

/// An object that kifu wrote stood for a whole tree, and the other fields may not hold all of it.
fn report_missing_nodes(document: &Document, diagnostics: &mut Diagnostics) {
    let lost = match &document.only_in_nodes {
        Some(names) if names.is_empty() => return,
        Some(names) => {
            names.iter().take(30).map(|name| excerpt(name)).collect::<Vec<_>>().join(", ")
        }
        None if document.format_version.is_none() || document.fingerprint.is_none() => return,
        None => "any comments, variations and other properties that it had".to_owned(),
    };
    let message = format!("the object has no `nodes`, so the game lacks {lost}");
    diagnostics.insist(Code::JsonPartial, Place::bytes(0..1), message);
}

fn parse(source: &[u8]) -> Result<Document, DocumentError> {
    let document: Document = serde_json::from_slice(source).map_err(|error| {
        let lines_before =
            source.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
        let at = lines_before.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
        let message = format!(
            "this is not a record as `kifu convert` writes it: {}",
            cause.chars().take(200).collect::<String>()
        );
        DocumentError { code: Code::BadJson, message, at: at.min(source.len().saturating_sub(1)) }
    })?;
    if let Some(version) = document.format_version.filter(|&version| version != FORMAT_VERSION) {
        return Err(format!(
            "format_version {version} is not one that this kifu reads; it writes {FORMAT_VERSION}"
        )
        .into());
    }
    // The moves that `replay` writes mean nothing without the setup that it leaves out, and the
    // `info` of the other commands is no game without its moves.
    let has_game =
        (document.info.is_some() || document.moves.is_some()) && !document.is_an_answer();
    if document.nodes.is_none() && !has_game {
        let message =
            "the object holds no record; only the output of `kifu convert` does".to_owned();
        return Err(DocumentError { code: Code::NoGame, message, at: 0 });
    }
    Ok(document)
}
