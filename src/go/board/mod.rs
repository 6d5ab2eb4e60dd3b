mod chains;
mod hash;
mod text;

use self::hash::ZOBRIST;
use super::{ByColor, Color, Grid, Point, Size, Symmetry};

/// What a cell holds, in the low two bits of its tag. The rest is the chain's head cell.
const EMPTY: u16 = 0;
const EDGE: u16 = 3;

/// The contacts of a cell with no stone, which its neighbours count up and down to no effect.
const FAR_FROM_ZERO: u16 = 1 << 14;

/// A row has one cell of border, which serves both its right and the next row's left.
const MOST_CELLS: usize = (Size::MAX_SIDE as usize + 1) * (Size::MAX_SIDE as usize + 2);

const CELLS_A_COPY: usize = 224;

/// Which chain a cell belongs to, and its colour. Equal tags on stones mean one chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Tag(u16);

impl Tag {
    fn of(head: usize, color: Color) -> Tag {
        Tag((head as u16) << 2 | Tag::kind_of(color))
    }

    fn kind_of(color: Color) -> u16 {
        color as u16 + 1
    }

    fn kind(self) -> u16 {
        self.0 & 3
    }

    fn head(self) -> usize {
        usize::from(self.0 >> 2)
    }

    fn color(self) -> Option<Color> {
        match self.kind() {
            EMPTY | EDGE => None,
            kind => {
                Some(if kind == Tag::kind_of(Color::Black) { Color::Black } else { Color::White })
            }
        }
    }
}

/// The tags of a cell's four neighbours in one word, so that one instruction tests them all.
#[derive(Clone, Copy)]
struct Around(u64);

impl Around {
    const LANES: u64 = 0x0001_0001_0001_0001;

    /// The lowest bit of each lane whose tag is of this kind.
    fn of_kind(self, kind: u16) -> u64 {
        let differing = self.0 ^ (u64::from(kind) * Around::LANES);
        !(differing | differing >> 1) & Around::LANES
    }

    fn count(self, kind: u16) -> u16 {
        (self.of_kind(kind).wrapping_mul(Around::LANES) >> 48) as u16
    }

    /// How many of them are stones of this chain.
    fn count_of(self, chain: Tag) -> usize {
        [0, 16, 32, 48].iter().filter(|&&lane| (self.0 >> lane) as u16 == chain.0).count()
    }
}

/// Empty and border cells name themselves as their head. So a stone can update the chains of
/// all four neighbours without asking what they hold, which keeps branches out of a move.
///
/// The two counts are kept apart. Side by side they get loaded as one, just after one of them
/// was stored, and that stalls the processor.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Cell {
    /// At the head: the pairs of a stone and an empty neighbour. Zero means no liberty.
    contacts: u16,
    tag: Tag,
    /// At the head: the number of stones.
    stones: u16,
    /// The chain's stones form a ring. It is 0 until a stone has stood here.
    next: u16,
}

impl Cell {
    fn vacant(index: usize, kind: u16) -> Cell {
        Cell { tag: Tag((index as u16) << 2 | kind), next: 0, contacts: FAR_FROM_ZERO, stones: 0 }
    }
}

/// A stone on its point.
pub(crate) type Stone = (Point, Color);

/// Which stones stand where. To play on it, make a [`Position`](crate::Position) of it.
///
/// It prints as rows of `X` (Black), `O` and `.`, and is parsed from the same. Two boards are equal
/// if they have the same size and the same stones.
///
/// ```
/// use kifu::{Board, Color, Point, Symmetry};
///
/// let mut board: Board = "X . .\n. . .".parse()?;
/// board.set(Point::new(1, 1), Some(Color::White));
/// assert_eq!(board.turned(Symmetry::HalfTurn).to_string(), ".O.\n..X");
/// # Ok::<(), kifu::ParseError>(())
/// ```
pub struct Board {
    size: Size,
    stride: usize,
    /// `2^32 / stride`, rounded up. Multiplying by it is much quicker than dividing.
    per_stride: u64,
    cells: Box<[Cell]>,
    hash: u64,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        let (stride, rows) = (usize::from(size.width()) + 1, usize::from(size.height()));
        let mut cells: Box<[_]> =
            (0..stride * (rows + 2)).map(|index| Cell::vacant(index, EMPTY)).collect();
        let sides = (1..=rows).map(|row| row * stride);
        for index in (0..stride).chain(sides).chain((rows + 1) * stride..cells.len()) {
            cells[index] = Cell::vacant(index, EDGE);
        }
        Board { size, stride, per_stride: (1u64 << 32).div_ceil(stride as u64), cells, hash: 0 }
    }

    pub(crate) fn from_stones(stones: &Grid<Option<Color>>) -> Board {
        let mut board = Board::new(stones.size());
        for point in stones.size().points() {
            if let Some(color) = stones[point] {
                board.add(board.index(point), color);
            }
        }
        board
    }

    /// The board's dimensions.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point; `None` if it is empty or off the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Color> {
        self.size.contains(point).then(|| self.cells[self.index(point)].tag.color()).flatten()
    }

    /// Puts a stone on a point, or with `None` clears it. Like setup in a record, this captures
    /// nothing. Returns false, and changes nothing, if the point is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Color>) -> bool {
        let is_on_board = self.size.contains(point);
        if is_on_board {
            self.edit(&[(point, stone)]);
        }
        is_on_board
    }

    /// Every stone with its point, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Color)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// This board, turned or mirrored.
    pub fn turned(&self, symmetry: Symmetry) -> Board {
        Board::from_stones(&self.stones().turned(symmetry))
    }

    /// This board with Black and White exchanged.
    pub fn with_colors_swapped(&self) -> Board {
        Board::from_stones(&Grid::from_fn(self.size, |point| self.get(point).map(|color| !color)))
    }

    pub(crate) fn stones(&self) -> Grid<Option<Color>> {
        Grid::from_fn(self.size, |point| self.get(point))
    }

    pub(crate) fn stones_by_color(&self) -> ByColor<Vec<Point>> {
        let of = |color| self.size.points().filter(|&p| self.get(p) == Some(color)).collect();
        ByColor::from_fn(of)
    }

    /// Plays a stone, and adds the stones that leave the board to `removed`: the opponent's or,
    /// after a suicide, the player's own. The point must be on the board, and empty.
    #[inline(always)]
    pub(crate) fn play(&mut self, point: Point, color: Color, removed: &mut Vec<Stone>) {
        let index = self.index(point);
        self.add(index, color);
        self.capture(index, color, removed);
    }

    /// Whether a stone has ever stood on a point, which must be on the board.
    pub(crate) fn was_used(&self, point: Point) -> bool {
        self.cells[self.index(point)].next != 0
    }

    /// Plays a stone if that surely removes none, and returns whether it did. The point must be on
    /// the board, and empty.
    #[inline(always)]
    pub(crate) fn play_quietly(&mut self, point: Point, color: Color) -> bool {
        let index = self.index(point);
        let around = self.around(index);
        if around.of_kind(EMPTY) | around.of_kind(Tag::kind_of(color)) == 0 {
            return false;
        }
        if self.change_contacts(around, -1) {
            self.change_contacts(around, 1);
            return false;
        }
        self.attach(index, color, around);
        true
    }

    /// Sets points to new contents, in order, without capturing. They must be on the board.
    /// Returns how many stones had to be moved, as a measure of the work.
    pub(crate) fn edit(&mut self, changes: &[(Point, Option<Color>)]) -> usize {
        let mut rest = changes;
        while let [(point, Some(color)), later @ ..] = rest
            && self.get(*point).is_none()
        {
            self.add(self.index(*point), *color);
            rest = later;
        }
        changes.len() + if rest.is_empty() { 0 } else { self.replace(rest) }
    }

    /// A chain may fall apart when it loses a stone, so it is lifted whole and laid again.
    fn replace(&mut self, changes: &[(Point, Option<Color>)]) -> usize {
        let mut lifted = Vec::new();
        for &(point, _) in changes {
            if self.get(point).is_some() {
                self.lift(self.index(point), &mut lifted);
            }
        }
        let mut is_set = [0u64; MOST_CELLS.div_ceil(64)];
        let old = lifted.iter().map(|&(point, color)| (point, Some(color)));
        for (point, stone) in changes.iter().copied().rev().chain(old) {
            let index = self.index(point);
            let (word, bit) = (&mut is_set[index / 64], 1 << (index % 64));
            if let Some(color) = stone.filter(|_| *word & bit == 0) {
                self.add(index, color);
            }
            *word |= bit;
        }
        lifted.len()
    }

    /// The cell of a point. The first row and the first column of cells are border.
    #[inline]
    fn index(&self, point: Point) -> usize {
        (usize::from(point.y) + 1) * self.stride + usize::from(point.x) + 1
    }

    #[inline]
    fn point(&self, index: usize) -> Point {
        let row = ((index as u64 * self.per_stride) >> 32) as usize;
        Point::new((index - row * self.stride - 1) as u8, (row - 1) as u8)
    }

    #[inline]
    fn neighbors(&self, index: usize) -> [usize; 4] {
        [index - self.stride, index - 1, index + 1, index + self.stride]
    }

    /// The cells of the chain on an occupied cell.
    fn ring(&self, start: usize) -> impl Iterator<Item = usize> {
        let next =
            move |&index: &usize| Some(self.cells[index].next.into()).filter(|&n| n != start);
        std::iter::successors(Some(start), next)
    }

    #[inline(always)]
    fn around(&self, index: usize) -> Around {
        let [a, b, c, d] = self.neighbors(index);
        let lane = |near: usize, shift: u32| u64::from(self.cells[near].tag.0) << shift;
        Around(lane(d, 48) | lane(c, 32) | lane(b, 16) | lane(a, 0))
    }

    /// Puts a stone on an empty cell, without capturing.
    #[inline]
    fn add(&mut self, index: usize, color: Color) {
        let around = self.around(index);
        self.change_contacts(around, -1);
        self.attach(index, color, around);
    }

    /// Changes the contacts of the four neighbours' chains, and returns whether one has none left.
    #[inline(always)]
    fn change_contacts(&mut self, around: Around, change: i16) -> bool {
        let mut least = u16::MAX;
        for lane in [0, 16, 32, 48] {
            let head = &mut self.cells[Tag((around.0 >> lane) as u16).head()];
            head.contacts = head.contacts.wrapping_add_signed(change);
            least = least.min(head.contacts);
        }
        least == 0
    }

    /// Joins a new stone to its chains.
    #[inline(always)]
    fn attach(&mut self, index: usize, color: Color, around: Around) {
        let cells = &mut *self.cells;
        let friends = around.of_kind(Tag::kind_of(color));
        let first_friend = Tag(around.0.wrapping_shr(friends.trailing_zeros()) as u16);
        // A lone stone joins a chain of no stones at its own cell, by the same steps.
        let mut tag =
            std::hint::select_unpredictable(friends == 0, Tag::of(index, color), first_friend);
        cells[index] = Cell { tag, next: index as u16, contacts: 0, stones: 0 };
        let head = &mut cells[tag.head()];
        head.contacts += around.count(EMPTY);
        head.stones += 1;
        cells[index].next = std::mem::replace(&mut head.next, index as u16);
        self.hash ^= ZOBRIST[index][color as usize];
        let mut apart = (around.0 ^ (u64::from(tag.0) * Around::LANES)) & (friends * 0xFFFF);
        while apart != 0 {
            let shift = apart.trailing_zeros() & !15;
            // An earlier join may have relabelled that chain, and its former head with it.
            let other = cells[Tag((around.0 >> shift) as u16).head()].tag;
            tag = Board::join(cells, tag, other);
            apart &= !(0xFFFF << shift);
        }
    }

    /// Merges two chains, relabelling the smaller, and returns the tag that is kept.
    #[inline(always)]
    fn join(cells: &mut [Cell], a: Tag, b: Tag) -> Tag {
        if a == b {
            return a;
        }
        let larger = cells[a.head()].stones >= cells[b.head()].stones;
        let (kept, merged) = std::hint::select_unpredictable(larger, (a, b), (b, a));
        let old = cells[merged.head()];
        let mut stone = merged.head();
        for _ in 0..old.stones {
            cells[stone].tag = kept;
            stone = cells[stone].next.into();
        }
        let head = &mut cells[kept.head()];
        head.contacts += old.contacts;
        head.stones += old.stones;
        cells[merged.head()].next = std::mem::replace(&mut head.next, old.next);
        kept
    }

    #[inline]
    fn capture(&mut self, index: usize, color: Color, removed: &mut Vec<Stone>) {
        let (around, has_no_liberty) =
            (self.around(index), |cells: &[Cell], tag: Tag| cells[tag.head()].contacts == 0);
        let surrounded = |side: u64| {
            u64::from(has_no_liberty(&self.cells, Tag((around.0 >> (16 * side)) as u16)))
                << (16 * side)
        };
        let mut captured = (surrounded(0) | surrounded(1) | surrounded(2) | surrounded(3))
            & around.of_kind(Tag::kind_of(!color));
        while captured != 0 {
            self.lift(self.neighbors(index)[captured.trailing_zeros() as usize / 16], removed);
            captured &= captured - 1;
        }
        if has_no_liberty(&self.cells, self.cells[index].tag) {
            self.lift(index, removed);
        }
    }

    /// Takes the chain on a cell off the board, if there is one.
    fn lift(&mut self, start: usize, removed: &mut Vec<Stone>) {
        let Some(color) = self.cells[start].tag.color() else { return };
        let mut stone = start;
        loop {
            let next = usize::from(self.cells[stone].next);
            self.cells[stone] = Cell { next: stone as u16, ..Cell::vacant(stone, EMPTY) };
            self.hash ^= ZOBRIST[stone][color as usize];
            removed.push((self.point(stone), color));
            self.change_contacts(self.around(stone), 1);
            stone = next;
            if stone == start {
                return;
            }
        }
    }

    /// Recounts every chain and compares it with what was kept up move by move.
    #[cfg(test)]
    pub(crate) fn assert_consistent(&self) {
        assert_eq!(self.hash, Board::from_stones(&self.stones()).hash);
        for index in self.size.points().filter(|&p| self.get(p).is_some()).map(|p| self.index(p)) {
            let tag = self.cells[index].tag;
            let around =
                || self.ring(index).flat_map(|s| self.neighbors(s)).map(|n| self.cells[n].tag);
            let head = self.cells[tag.head()];
            assert_eq!(usize::from(head.stones), self.ring(index).count());
            assert_eq!(usize::from(head.contacts), around().filter(|t| t.kind() == EMPTY).count());
            assert!(around().all(|near| near.kind() != tag.kind() || near == tag));
        }
    }
}

impl Clone for Board {
    fn clone(&self) -> Board {
        Board { cells: self.cells.clone(), ..*self }
    }

    /// Keeps the memory, as the derived one would not.
    fn clone_from(&mut self, other: &Board) {
        let mut cells = std::mem::take(&mut self.cells);
        if cells.len() == other.cells.len() {
            // From 2 KiB on, glibc copies by an instruction that AMD's processors are slow to start.
            let mut pieces = other.cells.chunks(CELLS_A_COPY);
            cells
                .chunks_mut(CELLS_A_COPY)
                .for_each(|own| own.copy_from_slice(pieces.next().unwrap_or_default()));
        } else {
            cells = other.cells.clone();
        }
        *self = Board { cells, ..*other };
    }
}
