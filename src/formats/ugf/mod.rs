//! Pandanet's UGF, whose files are also named `.ugi`: sections such as `[Header]` and `[Data]`.

mod commentary;
mod header;
mod moves;

use std::collections::HashMap;

use self::commentary::Commentary;
use self::header::{Coordinates, Header};
use self::moves::DataLine;
use super::draft::{Draft, ROOT, is_secret};
use super::lines::{Line, filled_lines, lines};
use crate::go::Color;
use crate::record::diagnostic::{Code, Diagnostics};
use crate::sgf::{Key, Tree};

const FIRST_SECTION: &str = "[Header]";

/// Lines that begin with `#` may come first.
pub(super) fn is_ugf(head: &[u8]) -> bool {
    let first = filled_lines(head).find(|line| !line.text.starts_with('#'));
    first.is_some_and(|line| line.text.eq_ignore_ascii_case(FIRST_SECTION))
}

/// The character set that the header names.
pub(super) fn declared_encoding(source: &[u8]) -> Option<String> {
    let mut header = lines(source).take_while(|line| line.text != "[Data]");
    header.find_map(|line| Some(line.text.strip_prefix("Lang=")?.trim().to_owned()))
}

/// The length of the game that begins `text`, which files joined together may have more of.
pub(super) fn game_end(text: &[u8]) -> usize {
    let mut headers = lines(text).filter(|line| line.text.eq_ignore_ascii_case(FIRST_SECTION));
    headers.nth(1).map_or(text.len(), |line| line.at())
}

struct Section {
    /// In lower case, without its brackets.
    name: String,
    heading: Line,
    lines: Vec<Line>,
}

fn sections(source: &[u8]) -> Vec<Section> {
    let (mut sections, mut is_in_text) = (Vec::<Section>::new(), false);
    for line in lines(source) {
        // A comment may have a line that looks like a heading.
        is_in_text = line.text.starts_with(".Text") || is_in_text && !line.text.starts_with(".End");
        let name = line.text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
        match name.filter(|name| !is_in_text && name.bytes().all(|b| b.is_ascii_alphabetic())) {
            Some(name) => {
                let name = name.to_ascii_lowercase();
                sections.push(Section { name, heading: line, lines: Vec::new() });
            }
            None if let Some(section) = sections.last_mut() => section.lines.push(line),
            None => {}
        }
    }
    sections
}

pub(super) fn read(source: &[u8], tree: &mut Tree, diagnostics: &mut Diagnostics) {
    let (sections, mut draft) = (sections(source), Draft::new());
    let Some((first, others)) = sections.split_first() else { return tree.begin(source) };
    let header = Header(&first.lines);
    header.write(&mut draft);
    let coordinates = header.coordinates();
    for section in others.iter().filter(|section| section.name == "data") {
        read_data(&section.lines, coordinates, &mut draft, diagnostics);
    }
    check_whole(&header, others, draft.moves(), diagnostics);
    let mut commentary =
        Commentary { draft: &mut draft, coordinates, diagnostics, reviewed: HashMap::new() };
    for Section { name, heading, lines } in others {
        let filled = || lines.iter().filter(|line| !line.text.is_empty());
        match name.as_str() {
            "data" => {}
            "figure" => commentary.figures(lines),
            "reviewnode" => commentary.review_nodes(lines),
            "reviewcomment" => commentary.review_comments(lines),
            "files" if filled().next().is_some() => {
                let message = "holds pictures, which were skipped";
                heading.report(Code::StrayText, message, commentary.diagnostics);
            }
            _ if filled().next().is_none() => {}
            _ if name == "remote" || is_secret(name) => {
                let message = "holds chat or the login to a server, which were skipped";
                heading.report(Code::StrayText, message, commentary.diagnostics);
            }
            _ => std::iter::once(heading)
                .chain(filled())
                .for_each(|line| commentary.draft.keep(Key::UGF, &line.text)),
        }
    }
    draft.finish(source, tree);
}

fn read_data(
    lines: &[Line],
    coordinates: Coordinates,
    draft: &mut Draft,
    diagnostics: &mut Diagnostics,
) {
    let mut to_play = Color::Black;
    for line in lines.iter().filter(|line| !line.text.is_empty()) {
        match moves::read(&line.text, coordinates, to_play) {
            Some(DataLine::Setup(color, stone)) if draft.moves() == 0 => {
                draft.set_up(ROOT, color, stone, line.at());
            }
            Some(DataLine::Move(play)) => {
                draft.play(play, line.at());
                to_play = !play.0;
            }
            None if line.text.starts_with(['.', '#']) => {
                line.report(Code::StrayText, "is no move, and was skipped", diagnostics);
            }
            _ => line.report(Code::BadLine, "cannot be read as a move", diagnostics),
        }
    }
}

/// Says so if the header shows that moves are missing.
fn check_whole(
    header: &Header<'_>,
    others: &[Section],
    moves: usize,
    diagnostics: &mut Diagnostics,
) {
    let promised = header.get("Moves").and_then(|field| Some((field.value.parse().ok()?, field)));
    let cipher = header.get("Crypt").filter(|field| !field.value.contains("PLAIN"));
    if let Some(field) = cipher.filter(|_| moves == 0) {
        let message = "says that the moves are encrypted, so they cannot be read";
        field.line.report(Code::BadLine, message, diagnostics);
    } else if let Some((promised, field)) =
        promised.filter(|&(promised, _): &(usize, _)| moves < promised)
    {
        diagnostics.report(Code::Truncated, field.line.place(), || {
            format!("the header gives {promised} moves, but the file holds {moves}")
        });
    } else if !others.iter().any(|section| matches!(section.name.as_str(), "data" | "figure")) {
        let message = "the file has no `[Data]` section; it may be cut short";
        diagnostics.report(Code::Truncated.warn_if(true), None, || message);
    }
}
