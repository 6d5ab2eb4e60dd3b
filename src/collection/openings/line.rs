//! A line as bytes, spelled so that sorting brings together the lines that begin alike: its board,
//! its steps, and then how its game ended.

use super::{OpeningStep, OpeningTally};
use crate::go::{Color, Point, Size, Vertex};

// A stone is its colour and column in one byte, and its row in the next. No board has 60 columns.
const PASS: u8 = 60;
const SIDE: u8 = 61;
const SETUP: u8 = 62;
const END: u8 = 63;
const WHITE: u8 = 64;

const NO_YEAR: i16 = i16::MIN;
/// `END`, the outcome, whether it is a repeat, the year and the game's number.
const ENDING_BYTES: usize = 13;

/// How a game ended, as a line tells it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub winner: Option<Color>,
    pub is_draw: bool,
    pub year: Option<i16>,
    /// Whether the line is there already for the other side, since the player's name fits both.
    pub is_repeat: bool,
}

pub(super) fn spell_size(size: Size) -> [u8; 2] {
    [size.width(), size.height()]
}

pub(super) fn spell_step(step: &OpeningStep, out: &mut Vec<u8>) {
    let pair =
        |color, first, second| [first | if color == Color::White { WHITE } else { 0 }, second];
    match *step {
        OpeningStep::Side(color) => out.extend(pair(color, SIDE, 0)),
        OpeningStep::Move(color, Vertex::At(point)) => out.extend(pair(color, point.x, point.y)),
        OpeningStep::Move(color, _) => out.extend(pair(color, PASS, 0)),
        OpeningStep::Setup(ref stones) => {
            out.extend([SETUP, 0]);
            out.extend(stones.iter().flat_map(|&(point, color)| pair(color, point.x, point.y)));
            out.extend([SETUP, 0]);
        }
    }
}

/// The line is whole once the game's number follows, in eight bytes.
pub(super) fn spell_ending(ending: Ending, out: &mut Vec<u8>) {
    let outcome = match ending.winner {
        Some(Color::Black) => b'B',
        Some(Color::White) => b'W',
        None if ending.is_draw => b'0',
        None => b'?',
    };
    out.extend([END, outcome, ending.is_repeat.into()]);
    out.extend(ending.year.unwrap_or(NO_YEAR).to_be_bytes());
}

/// A whole line, taken apart.
pub(super) struct Line<'a> {
    pub size: [u8; 2],
    pub steps: &'a [u8],
    pub tally: OpeningTally,
    pub is_repeat: bool,
}

impl<'a> Line<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Line<'a>> {
        let (&size, rest) = bytes.split_first_chunk()?;
        let (steps, &ending) = rest.split_last_chunk::<ENDING_BYTES>()?;
        let [_, outcome, is_repeat, high, low, number @ ..] = ending;
        let year = Some(i16::from_be_bytes([high, low])).filter(|&year| year != NO_YEAR);
        let tally = OpeningTally {
            games: 1,
            black_wins: (outcome == b'B').into(),
            white_wins: (outcome == b'W').into(),
            draws: (outcome == b'0').into(),
            years: year.zip(year),
            example: u64::from_be_bytes(number),
        };
        Some(Line { size, steps, tally, is_repeat: is_repeat != 0 })
    }
}

/// How many bytes the first of these steps takes.
pub(super) fn step_length(steps: &[u8]) -> usize {
    match steps {
        [SETUP, _, rest @ ..] => 4 + 2 * rest.chunks(2).take_while(|pair| pair[0] != SETUP).count(),
        _ => 2,
    }
}

pub(super) fn read_step(step: &[u8]) -> OpeningStep {
    let stone = |pair: &[u8]| {
        let color = if pair[0] & WHITE == 0 { Color::Black } else { Color::White };
        (Point::new(pair[0] & !WHITE, pair[1]), color)
    };
    match stone(step) {
        (Point { x: SETUP, .. }, _) => {
            OpeningStep::Setup(step[2..step.len() - 2].chunks(2).map(stone).collect())
        }
        (Point { x: SIDE, .. }, color) => OpeningStep::Side(color),
        (Point { x: PASS, .. }, color) => OpeningStep::Move(color, Vertex::Pass),
        (point, color) => OpeningStep::Move(color, Vertex::At(point)),
    }
}
