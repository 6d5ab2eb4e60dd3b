//! Tygem's GIB: a header, then the server's messages, one a line, and perhaps a commentary.
//!
//! A message is a word, a zero, its own number and its arguments:
//!
//! | Word | Arguments | Meaning |
//! |---|---|---|
//! | `INI` | stones | the handicap |
//! | `STO` | player, column, row | a move; player 1 is Black |
//! | `SKI` | | a pass |
//! | `WIT` | player | a move is taken back, and it is this player's turn |
//! | `REM` | column, row | a dead stone, or `-1 -1` when a player has marked them all |
//! | `DSC` | | the marks of dead stones are cleared |
//! | `SUR` | player | a resignation, which the header has too |

mod commentary;
mod header;
mod moves;

use self::header::Header;
use self::moves::{player, point, stone, words};
use super::draft::{Draft, Play, flood, surrounded};
use super::lines::{Line, filled_lines, lines};
use crate::go::{Color, Grid, Point, Size};
use crate::record::diagnostic::{Code, Diagnostics, Place, Severity};
use crate::sgf::Tree;

pub(super) fn is_gib(head: &[u8]) -> bool {
    let first = filled_lines(head).next();
    first.is_some_and(|line| line.text == "\\HS" || line.text.starts_with("\\["))
}

pub(super) fn read(source: &[u8], tree: &mut Tree, diagnostics: &mut Diagnostics) {
    let header = Header::read(source);
    let mut reader = MessageReader {
        draft: Draft::new(),
        size: header.size(),
        to_play: Color::Black,
        promised_turn: None,
        dead: Vec::new(),
    };
    header.write(&mut reader.draft);
    let (mut lines, mut last, mut has_ended) = (lines(source), 0..0, false);
    for line in lines.by_ref().filter(|line| !line.text.is_empty()) {
        has_ended = line.text.split_whitespace().next() == Some("\\GE");
        if has_ended {
            break;
        }
        reader.message(&line, diagnostics);
        last = line.bytes;
    }
    if !has_ended {
        diagnostics.report(
            Code::Truncated.at(Severity::Warning),
            Place::bytes(last),
            || "the file ends without `\\GE`; the game may be cut short",
        );
    }
    commentary::read(lines, &mut reader.draft, diagnostics);
    reader.mark_dead_stones();
    reader.draft.finish(source, tree);
}

struct MessageReader {
    draft: Draft,
    size: Option<Size>,
    to_play: Color,
    /// Whose turn the last message said it was, if that took a move back.
    promised_turn: Option<Color>,
    /// The stones marked since the last move, each with the place of its line.
    dead: Vec<(Point, usize)>,
}

impl MessageReader {
    fn message(&mut self, line: &Line, diagnostics: &mut Diagnostics) {
        let (words, at) = (words(line), line.at());
        match words[..] {
            ["INI", _, _, stones, ..]
                if self.draft.moves() == 0
                    && let Ok(stones) = stones.parse() =>
            {
                self.draft.handicap(self.size, stones, at);
                self.to_play = if stones >= 2 { Color::White } else { Color::Black };
            }
            _ if let Some(play) = stone(&words) => self.play(play, at),
            ["SKI", ..] => self.play((self.to_play, None), at),
            ["WIT", ref rest @ ..] => {
                self.promised_turn = rest.get(2).and_then(|word| player(word));
                self.take_back();
                let message = "takes a move back, which is kept as a variation";
                line.report(Code::ServerHabit, message, diagnostics);
            }
            ["REM", _, _, "-1", "-1", ..] | ["SUR", ..] => {}
            ["REM", _, _, x, y, ..] if let Some(stone) = point(x, y) => self.dead.push((stone, at)),
            ["DSC", ..] => self.dead.clear(),
            ["INI" | "STO", ..] => {
                line.report(Code::BadLine, "cannot be read as a move or a handicap", diagnostics);
            }
            [word, ..] if word.starts_with(|c: char| c == '\\' || c.is_ascii_digit()) => {}
            _ => line.report(Code::StrayText, "is no known GIB line, and was skipped", diagnostics),
        }
    }

    fn play(&mut self, play @ (color, _): Play, at: usize) {
        // The turn came back to the player by taking back the opponent's answer too.
        if self.promised_turn.take() == Some(color) && self.to_play != color {
            self.take_back();
        }
        self.draft.play(play, at);
        self.to_play = !color;
        self.dead.clear();
    }

    fn take_back(&mut self) {
        self.to_play = self.draft.take_back().unwrap_or(self.to_play);
        self.dead.clear();
    }

    /// One click marks every stone of its colour inside the opponent's border.
    fn mark_dead_stones(&mut self) {
        let Some(&(_, at)) = self.dead.first() else { return };
        let Some(board) = self.draft.final_board() else { return };
        let size = board.size();
        let mut dead = Grid::filled(size, false);
        for &(stone, _) in self.dead.iter().filter(|&&(stone, _)| size.contains(stone)) {
            if let Some(color) = board.get(stone) {
                flood(size, stone, &mut dead, |point| board.get(point) != Some(!color));
            }
        }
        self.draft.mark_territory(&surrounded(&board, &dead), at);
    }
}
