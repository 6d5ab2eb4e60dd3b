//! Outside engines and their processes. Knows boards and moves, and nothing of records.

pub(crate) mod gtp;
pub(crate) mod katago;
mod process;

use std::time::Duration;

#[cfg(feature = "cli")]
pub(crate) use self::process::stop_all;
use crate::go::{ByColor, Color, Point, Size, Vertex};

/// A position, and moves from it that any engine accepts: all legal, and none a suicide.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub size: Size,
    pub stones: ByColor<Vec<Point>>,
    pub moves: Vec<(Color, Vertex)>,
}

impl Stretch {
    /// Whether it starts from a handicap of this many stones, and nothing else.
    fn starts_from_handicap(&self, stones: u32) -> bool {
        stones >= 2 && self.stones.black.len() == stones as usize && self.stones.white.is_empty()
    }

    fn placements(&self) -> impl Iterator<Item = (Color, Vertex)> {
        let of = |color| self.stones[color].iter().map(move |&point| (color, Vertex::At(point)));
        Color::BOTH.into_iter().flat_map(of)
    }
}

/// Why an engine gave no answer. `question` is worded to follow "answered".
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("cannot start the engine `{program}`: {cause}")]
    Start { program: String, cause: String },
    #[error("the engine stopped before it answered {question}{}", said(.last_words))]
    Died { question: String, last_words: Option<String> },
    #[error("the engine did not answer {question} within {timeout:?}")]
    Silent { question: String, timeout: Duration },
    #[error("the engine refused {question}: {why}")]
    Refused { question: String, why: String },
    #[error("the engine's answer to {question} makes no sense: {answer}")]
    Garbled { question: String, answer: String },
    #[error("GTP has only square boards up to 25x25")]
    Board,
}

fn said(last_words: &Option<String>) -> String {
    last_words.as_ref().map(|words| format!("; its last words were: {words}")).unwrap_or_default()
}

/// An engine's text, short enough to quote in a message.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 240;
    let mut chars = text.trim().chars();
    let mut short: String = chars.by_ref().take(LONGEST).collect();
    short.extend(chars.next().map(|_| '…'));
    short
}

/// How long an engine may go without answering, unless the user says.
pub(crate) const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
