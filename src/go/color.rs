use std::fmt;
use std::ops::{Index, IndexMut, Not};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::ParseError;

/// A player, or the colour of a stone. `!color` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub enum Color {
    /// Plays first.
    #[serde(rename = "B")]
    Black,
    /// Gets the komi.
    #[serde(rename = "W")]
    White,
}

impl Color {
    pub(crate) const BOTH: [Color; 2] = [Color::Black, Color::White];

    pub(crate) fn letter(self) -> &'static str {
        ByColor::new("B", "W")[self]
    }

    /// The sign of this player's points in a lead, which is always Black's.
    pub(crate) fn sign(self) -> i8 {
        ByColor::new(1, -1)[self]
    }
}

impl Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(ByColor::new("Black", "White")[*self])
    }
}

impl FromStr for Color {
    type Err = ParseError;

    /// Reads `B`, `W`, `Black` or `White`, in any letter case.
    fn from_str(text: &str) -> Result<Color, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Color::Black),
            "w" | "white" => Ok(Color::White),
            _ => Err(ParseError::new("a colour is B, W, black or white")),
        }
    }
}

/// One value for each player, indexed by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub struct ByColor<T> {
    /// Black's value.
    pub black: T,
    /// White's value.
    pub white: T,
}

impl<T> ByColor<T> {
    /// Black's value and White's.
    pub const fn new(black: T, white: T) -> Self {
        ByColor { black, white }
    }

    pub(crate) fn from_fn(mut value: impl FnMut(Color) -> T) -> Self {
        ByColor::new(value(Color::Black), value(Color::White))
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline]
    fn index(&self, color: Color) -> &T {
        match color {
            Color::Black => &self.black,
            Color::White => &self.white,
        }
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline]
    fn index_mut(&mut self, color: Color) -> &mut T {
        match color {
            Color::Black => &mut self.black,
            Color::White => &mut self.white,
        }
    }
}
