use std::fmt;

use super::{ByColor, Color, Grid, Point, Size};

/// What a cell holds, in the low two bits of its tag. The rest is the chain's head cell.
const EMPTY: u16 = 0;
const EDGE: u16 = 3;

/// A row has one cell of border, which serves both its right and the next row's left.
const MOST_CELLS: usize = (Size::MAX_SIDE as usize + 1) * (Size::MAX_SIDE as usize + 2);

/// A random number for each stone on each cell (SplitMix64).
static ZOBRIST: [[u64; 2]; MOST_CELLS] = {
    let mut table = [[0; 2]; MOST_CELLS];
    let mut index = 0;
    while index < 2 * MOST_CELLS {
        let mut z = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        table[index / 2][index % 2] = z ^ (z >> 31);
        index += 1;
    }
    table
};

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
        [None, Some(Color::Black), Some(Color::White), None][usize::from(self.kind())]
    }
}

/// Empty and border cells name themselves as their head. So a stone can update the chains of
/// all four neighbours without asking what they hold, which keeps branches out of a move.
#[derive(Clone, Copy, Debug)]
struct Cell {
    tag: Tag,
    /// The chain's stones form a ring.
    next: u16,
    /// At the head: the pairs of a stone and an empty neighbour. Zero means no liberty.
    contacts: u16,
    /// At the head: the number of stones.
    stones: u16,
}

impl Cell {
    fn vacant(index: usize, kind: u16) -> Cell {
        Cell { tag: Tag((index as u16) << 2 | kind), next: 0, contacts: 0, stones: 0 }
    }
}

/// A stone on its point.
pub(crate) type Stone = (Point, Color);

/// A position: which stones stand where. Prints as rows of `X` (Black), `O` and `.`.
#[derive(Clone)]
pub struct Board {
    size: Size,
    stride: usize,
    cells: Vec<Cell>,
    hash: u64,
}

impl Board {
    pub(crate) fn new(size: Size) -> Board {
        let mut board = Board { size, stride: 0, cells: Vec::new(), hash: 0 };
        board.clear(size);
        board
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

    /// Empties the board and gives it a new size, keeping its memory.
    pub(crate) fn clear(&mut self, size: Size) {
        let (stride, rows) = (usize::from(size.width()) + 1, usize::from(size.height()));
        (self.size, self.stride, self.hash) = (size, stride, 0);
        self.cells.clear();
        self.cells.extend((0..stride * (rows + 2)).map(|index| Cell::vacant(index, EMPTY)));
        let sides = (1..=rows).map(|row| row * stride);
        for index in (0..stride).chain(sides).chain((rows + 1) * stride..self.cells.len()) {
            self.cells[index] = Cell::vacant(index, EDGE);
        }
    }

    /// The board's dimensions.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point; `None` if it is empty or off the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Color> {
        self.size.contains(point).then(|| self.cells[self.index(point)].tag.color()).flatten()
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    pub(crate) fn stones(&self) -> Grid<Option<Color>> {
        Grid::from_fn(self.size, |point| self.get(point))
    }

    pub(crate) fn stones_by_color(&self) -> ByColor<Vec<Point>> {
        let of = |color| self.size.points().filter(|&p| self.get(p) == Some(color)).collect();
        ByColor::from_fn(of)
    }

    /// Plays on an empty point. The stones that leave the board are added to `removed`: the
    /// opponent's or, after a suicide, the player's own.
    #[inline(always)]
    pub(crate) fn play(&mut self, point: Point, color: Color, removed: &mut Vec<Stone>) {
        let index = self.index(point);
        let around = self.add(index, color);
        let enemy = Tag::kind_of(!color);
        let starved = |tag: Tag| self.cells[tag.head()].contacts == 0;
        let takes =
            around.iter().fold(false, |any, &tag| any | (tag.kind() == enemy) & starved(tag));
        if takes | starved(self.cells[index].tag) {
            self.capture(index, color, removed);
        }
    }

    /// Sets points to new contents, in order, without capturing.
    /// Returns how many stones had to be moved, as a measure of the work.
    pub(crate) fn edit(&mut self, changes: &[(Point, Option<Color>)]) -> usize {
        // A chain may fall apart when it loses a stone, so it is lifted whole and laid again.
        let mut lifted = Vec::new();
        for &(point, _) in changes {
            if self.get(point).is_some() {
                self.lift(self.index(point), &mut lifted);
            }
        }
        let mut wanted: Vec<_> =
            lifted.iter().map(|&(point, color)| (point, Some(color))).collect();
        wanted.extend(changes);
        wanted.sort_by_key(|&(point, _)| point);
        for last in wanted.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last) {
            if let &(point, Some(color)) = last {
                self.add(self.index(point), color);
            }
        }
        wanted.len()
    }

    /// The stones of the chain on an occupied point.
    pub(crate) fn chain(&self, point: Point) -> impl Iterator<Item = Point> {
        self.ring(self.index(point)).map(|index| self.point(index))
    }

    /// The liberties of the chain on an occupied point, up to `most` of them.
    pub(crate) fn liberties(&self, point: Point, most: usize) -> Vec<Point> {
        let mut found = Vec::new();
        for near in self.ring(self.index(point)).flat_map(|stone| self.neighbors(stone)) {
            if self.cells[near].tag.kind() == EMPTY && !found.contains(&self.point(near)) {
                found.push(self.point(near));
                if found.len() == most {
                    break;
                }
            }
        }
        found
    }

    /// Whether the stone on `point` stands alone with a single liberty, as after taking a ko.
    pub(crate) fn is_lone_in_atari(&self, point: Point) -> bool {
        let head = self.cells[self.cells[self.index(point)].tag.head()];
        head.stones == 1 && head.contacts == 1
    }

    /// The board after a move on an empty point, unless that move is suicide.
    pub(crate) fn after(&self, point: Point, color: Color) -> Option<Board> {
        let mut board = self.clone();
        board.play(point, color, &mut Vec::new());
        board.get(point).is_some().then_some(board)
    }

    fn index(&self, point: Point) -> usize {
        (usize::from(point.y) + 1) * self.stride + usize::from(point.x) + 1
    }

    fn point(&self, index: usize) -> Point {
        let (index, stride) = (index as u32, self.stride as u32);
        Point::new((index % stride - 1) as u8, (index / stride - 1) as u8)
    }

    fn neighbors(&self, index: usize) -> [usize; 4] {
        [index - self.stride, index - 1, index + 1, index + self.stride]
    }

    fn ring(&self, start: usize) -> impl Iterator<Item = usize> {
        let next =
            move |&index: &usize| Some(self.cells[index].next.into()).filter(|&n| n != start);
        std::iter::successors(Some(start), next)
    }

    /// Puts a stone on an empty cell and joins it to its chains. Returns the tags around it.
    #[inline(always)]
    fn add(&mut self, index: usize, color: Color) -> [Tag; 4] {
        let neighbors = self.neighbors(index);
        let cells = self.cells.as_mut_slice();
        let around = neighbors.map(|near| cells[near].tag);
        let (mut free, mut friend) = (0, 0);
        for tag in around {
            let head = &mut cells[tag.head()];
            head.contacts = head.contacts.wrapping_sub(1);
            free += u16::from(tag.kind() == EMPTY);
            friend = friend.max(if tag.kind() == Tag::kind_of(color) { tag.0 } else { 0 });
        }
        // A lone stone joins a chain of no stones at its own cell, by the same steps.
        let tag = std::hint::select_unpredictable(friend == 0, Tag::of(index, color), Tag(friend));
        cells[index] = Cell { tag, next: index as u16, contacts: 0, stones: 0 };
        let head = &mut cells[tag.head()];
        head.contacts += free;
        head.stones += 1;
        cells[index].next = std::mem::replace(&mut head.next, index as u16);
        self.hash ^= ZOBRIST[index][color as usize];
        let apart = |near: Tag| (near.kind() == tag.kind()) & (near != tag);
        if around.iter().fold(false, |any, &near| any | apart(near)) {
            self.join(index);
        }
        around
    }

    /// Merges the chains of one colour that meet at a stone, relabelling the smaller.
    fn join(&mut self, index: usize) {
        for near in self.neighbors(index) {
            let cells = self.cells.as_mut_slice();
            let (a, b) = (cells[index].tag, cells[near].tag);
            if (a.kind() != b.kind()) | (a == b) {
                continue;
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
        }
    }

    fn capture(&mut self, index: usize, color: Color, removed: &mut Vec<Stone>) {
        let starved = |board: &Board, index: usize, color| {
            let tag = board.cells[index].tag;
            (tag.kind() == Tag::kind_of(color)) & (board.cells[tag.head()].contacts == 0)
        };
        for near in self.neighbors(index) {
            if starved(self, near, !color) {
                self.lift(near, removed);
            }
        }
        if starved(self, index, color) {
            self.lift(index, removed);
        }
    }

    fn lift(&mut self, start: usize, removed: &mut Vec<Stone>) {
        let Some(color) = self.cells[start].tag.color() else { return };
        let mut stone = start;
        loop {
            let next = usize::from(self.cells[stone].next);
            self.cells[stone] = Cell::vacant(stone, EMPTY);
            self.hash ^= ZOBRIST[stone][color as usize];
            removed.push((self.point(stone), color));
            for near in self.neighbors(stone) {
                let head = self.cells[near].tag.head();
                self.cells[head].contacts = self.cells[head].contacts.wrapping_add(1);
            }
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

    /// One string a row, from the top.
    pub(crate) fn rows(&self) -> Vec<String> {
        let symbol = |x, y| self.get(Point::new(x, y)).map_or('.', |c| ByColor::new('X', 'O')[c]);
        let row = |y| (0..self.size.width()).map(|x| symbol(x, y)).collect();
        (0..self.size.height()).map(row).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}
