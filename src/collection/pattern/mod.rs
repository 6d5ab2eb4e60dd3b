//! A drawn part of a board, to be sought in games.

mod diagram;
mod read;
mod symbol;

use std::fmt;

pub use symbol::PatternError;

use crate::go::{Board, Color, Grid, Point, Rectangle, Size, Symmetry};

/// What a pattern asks of one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Wanted {
    Empty,
    Stone(Color),
    StoneOrEmpty(Color),
    Anything,
}

impl Wanted {
    const SYMBOLS: [(char, Wanted); 6] = [
        ('.', Wanted::Empty),
        ('X', Wanted::Stone(Color::Black)),
        ('O', Wanted::Stone(Color::White)),
        ('x', Wanted::StoneOrEmpty(Color::Black)),
        ('o', Wanted::StoneOrEmpty(Color::White)),
        ('*', Wanted::Anything),
    ];

    fn of(symbol: char) -> Option<Wanted> {
        Wanted::SYMBOLS.iter().find(|&&(known, _)| known == symbol).map(|&(_, wanted)| wanted)
    }

    fn symbol(self) -> char {
        Wanted::SYMBOLS.iter().find(|&&(_, known)| known == self).map_or('*', |&(symbol, _)| symbol)
    }

    pub fn allows(self, stone: Option<Color>) -> bool {
        match self {
            Wanted::Empty => stone.is_none(),
            Wanted::Stone(color) => stone == Some(color),
            Wanted::StoneOrEmpty(color) => stone != Some(!color),
            Wanted::Anything => true,
        }
    }

    fn swapped(self) -> Wanted {
        match self {
            Wanted::Stone(color) => Wanted::Stone(!color),
            Wanted::StoneOrEmpty(color) => Wanted::StoneOrEmpty(!color),
            Wanted::Empty | Wanted::Anything => self,
        }
    }
}

/// Which sides of a pattern must lie on the edge of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Edges {
    top: bool,
    bottom: bool,
    left: bool,
    right: bool,
}

impl Edges {
    fn touched_by(region: Rectangle, board: Size) -> Edges {
        let last = board.whole().last;
        Edges {
            top: region.first.y == 0,
            bottom: region.last.y == last.y,
            left: region.first.x == 0,
            right: region.last.x == last.x,
        }
    }

    fn turned(self, symmetry: Symmetry) -> Edges {
        // The sides go where a rectangle goes that touches just those edges of a board.
        let (board, gap) = (Size::STANDARD, |is_edge: bool| u8::from(!is_edge));
        let last = board.whole().last;
        let first = Point::new(gap(self.left), gap(self.top));
        let last = Point::new(last.x - gap(self.right), last.y - gap(self.bottom));
        let [first, last] = [first, last].map(|corner| symmetry.apply(board, corner));
        Edges::touched_by(Rectangle::spanning(first, last), board)
    }
}

/// A shape to seek with a [`Search`](crate::Search): in a corner, on a side, anywhere, or a whole
/// position.
///
/// It is drawn a row a line. `X` is Black, `O` White, `.` empty, `*` anything, `x` Black or empty,
/// and `o` White or empty. A line of `-` above or below, and `|` left or right, is the edge of the
/// board; a side with no such line may lie anywhere. The `$$` diagrams of Sensei's Library are read
/// too. A pattern prints in the first form.
///
/// ```
/// let corner: kifu::Pattern = "+------
///                              | . . .
///                              | . X o".parse()?;
/// assert_eq!(corner.size().to_string(), "3x2");
///
/// let error = "X O\nO Y".parse::<kifu::Pattern>().unwrap_err();
/// assert_eq!((error.line, error.column), (2, 3));
/// # Ok::<(), kifu::PatternError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern {
    points: Grid<Wanted>,
    edges: Edges,
}

impl Pattern {
    /// Exactly the stones and empty points in a region of a board, such as [`Size::whole`]. Where
    /// the region touches the edge, so must the pattern. `None` if it is not all on the board.
    pub fn from_region(board: &Board, region: Rectangle) -> Option<Pattern> {
        let Rectangle { first, last } =
            Some(region).filter(|_| board.size().contains(region.last))?;
        let size = Size::new(last.x - first.x + 1, last.y - first.y + 1)?;
        let stone = |point: Point| board.get(Point::new(first.x + point.x, first.y + point.y));
        Some(Pattern {
            points: Grid::from_fn(size, |point| stone(point).map_or(Wanted::Empty, Wanted::Stone)),
            edges: Edges::touched_by(region, board.size()),
        })
    }

    /// Its width and height as it was drawn.
    pub fn size(&self) -> Size {
        self.points.size()
    }

    pub(super) fn wanted(&self, point: Point) -> Wanted {
        self.points[point]
    }

    pub(super) fn turned(&self, symmetry: Symmetry, swap_colors: bool) -> Pattern {
        let turned = self.points.turned(symmetry);
        let wanted = |point| if swap_colors { turned[point].swapped() } else { turned[point] };
        Pattern { points: Grid::from_fn(turned.size(), wanted), edges: self.edges.turned(symmetry) }
    }

    /// Where it lies if its top left corner is at `corner`, unless it cannot lie there.
    pub(super) fn region_at(&self, corner: Point, board: Size) -> Option<Rectangle> {
        let reach = self.size().whole().last;
        let region =
            Rectangle::spanning(corner, Point::new(corner.x + reach.x, corner.y + reach.y));
        let (needed, touched) = (self.edges, Edges::touched_by(region, board));
        let fits = board.contains(region.last)
            && (touched.top || !needed.top)
            && (touched.bottom || !needed.bottom)
            && (touched.left || !needed.left)
            && (touched.right || !needed.right);
        fits.then_some(region)
    }

    /// Where it is shown on a board: in the middle, as far as its edges allow.
    pub(super) fn region_on(&self, board: Size) -> Option<Rectangle> {
        let places = |side: u8, own| side.checked_sub(own).map(|room| [room / 2, 0, room]);
        let (columns, rows) = (
            places(board.width(), self.size().width())?,
            places(board.height(), self.size().height())?,
        );
        let corners = columns.into_iter().flat_map(|x| rows.map(|y| Point::new(x, y)));
        corners.into_iter().find_map(|corner| self.region_at(corner, board))
    }

    /// The stones that it asks for, there.
    pub(super) fn stones_on(&self, board: Size) -> Vec<(Point, Color)> {
        let places = self.region_on(board).into_iter().flat_map(Rectangle::points);
        let stone = |(place, own)| match self.wanted(own) {
            Wanted::Stone(color) => Some((place, color)),
            _ => None,
        };
        places.zip(self.size().points()).filter_map(stone).collect()
    }

    /// The drawing, with a label in place of some of its points.
    pub(crate) fn drawn(&self, label: impl Fn(Point) -> Option<char>) -> String {
        let (Edges { top, bottom, left, right }, size) = (self.edges, self.size());
        let between = |before: &str, middle: &str, after: &str| {
            [if left { before } else { "" }, middle, if right { after } else { "" }].concat()
        };
        let edge = between("+-", &"-".repeat(2 * usize::from(size.width()) - 1), "-+");
        let row = |y| {
            let symbol = |point| label(point).unwrap_or(self.points[point].symbol()).to_string();
            let symbols: Vec<_> = (0..size.width()).map(|x| symbol(Point::new(x, y))).collect();
            between("| ", &symbols.join(" "), " |")
        };
        let mut lines = Vec::from_iter(top.then(|| edge.clone()));
        lines.extend((0..size.height()).map(row));
        lines.extend(bottom.then_some(edge));
        lines.join("\n")
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawn(|_| None))
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.to_string().lines()).finish()
    }
}
