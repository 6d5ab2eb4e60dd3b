use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::ParseError;

/// Korschelt notation skips I.
const COLUMN_LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection, counted from 0 at the top left. Points sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row, from the top.
    pub y: u8,
    /// The column, from the left.
    pub x: u8,
}

impl Point {
    /// The point in column `x` and row `y`.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Point {
        Point { x, y }
    }
}

/// Where a move was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vertex {
    /// On the board.
    At(Point),
    /// A pass.
    Pass,
    /// Outside the board, or at something that is no point at all.
    OffBoard,
}

impl Vertex {
    /// The point, if the move was on the board.
    pub fn point(self) -> Option<Point> {
        match self {
            Vertex::At(point) => Some(point),
            Vertex::Pass | Vertex::OffBoard => None,
        }
    }
}

impl From<Point> for Vertex {
    fn from(point: Point) -> Vertex {
        Vertex::At(point)
    }
}

/// The dimensions of a board, from 1x1 to 52x52.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// SGF has 52 letters for coordinates.
    pub(crate) const MAX_SIDE: u8 = 52;
    /// 19x19.
    pub const STANDARD: Size = Size { width: 19, height: 19 };

    /// `None` unless both sides are from 1 to 52.
    pub fn new(width: u8, height: u8) -> Option<Size> {
        let fits = |side| (1..=Size::MAX_SIDE).contains(&side);
        (fits(width) && fits(height)).then_some(Size { width, height })
    }

    pub(crate) fn of(width: usize, height: usize) -> Option<Size> {
        Size::new(width.try_into().ok()?, height.try_into().ok()?)
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> u8 {
        self.height
    }

    /// Every point, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.whole().points()
    }

    /// The Korschelt name of a point, such as `Q16`, or `None` off the board.
    pub fn name(self, point: Point) -> Option<&'static str> {
        self.contains(point).then(|| self.label(point))
    }

    /// The point with this Korschelt name, in any letter case, if it is on the board.
    pub fn point(self, name: &str) -> Option<Point> {
        let (letters, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let x = (0..self.width).find(|&x| column_name(x).eq_ignore_ascii_case(letters))?;
        let row = row.parse::<u8>().ok().filter(|row| (1..=self.height).contains(row))?;
        Some(Point::new(x, self.height - row))
    }

    /// The name of a point that is known to be on the board.
    pub(crate) fn label(self, point: Point) -> &'static str {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let rows = || 1..=Size::MAX_SIDE;
            let column = |x| rows().map(move |row| format!("{}{row}", column_name(x)));
            (0..Size::MAX_SIDE).flat_map(column).collect()
        });
        let row = usize::from(self.height - 1 - point.y);
        &NAMES[usize::from(point.x) * usize::from(Size::MAX_SIDE) + row]
    }

    pub(crate) fn labels(self, points: &[Point]) -> Vec<&'static str> {
        points.iter().map(|&point| self.label(point)).collect()
    }

    pub(crate) fn vertex_label(self, vertex: Vertex) -> Option<&'static str> {
        match vertex {
            Vertex::At(point) => Some(self.label(point)),
            Vertex::Pass => Some("pass"),
            Vertex::OffBoard => None,
        }
    }

    pub(super) fn transposed(self) -> Size {
        Size { width: self.height, height: self.width }
    }

    #[inline]
    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether a point is on the board.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    #[inline]
    pub(crate) fn neighbors(self, point: Point) -> impl Iterator<Item = Point> {
        self.around(point, [(0, -1), (-1, 0), (1, 0), (0, 1)])
    }

    #[inline]
    pub(crate) fn diagonals(self, point: Point) -> impl Iterator<Item = Point> {
        self.around(point, [(-1, -1), (1, -1), (-1, 1), (1, 1)])
    }

    #[inline]
    fn around(self, Point { x, y }: Point, steps: [(i8, i8); 4]) -> impl Iterator<Item = Point> {
        steps
            .into_iter()
            .map(move |(dx, dy)| Point::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)))
            .filter(move |&near| self.contains(near))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = ParseError;

    /// Reads `19`, or the width and then the height, as `9x13` or as SGF's `9:13`.
    fn from_str(text: &str) -> Result<Size, ParseError> {
        let (width, height) = text.split_once(['x', 'X', '×', ':']).unwrap_or((text, text));
        let size = || Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?);
        size().ok_or_else(|| ParseError::new("a size is like 19 or 9x13, with sides from 1 to 52"))
    }
}

pub(crate) fn column_name(x: u8) -> String {
    let (round, index) = (usize::from(x / 25), usize::from(x % 25));
    let prefix = round.checked_sub(1).map(|round| COLUMN_LETTERS[round]);
    prefix.into_iter().chain([COLUMN_LETTERS[index]]).map(char::from).collect()
}
