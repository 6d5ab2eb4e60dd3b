//! A board for playouts alone. It has no hash and no history, and it knows a chain's last liberty
//! without walking the chain.

use std::hint::select_unpredictable;

use crate::go::{Color, Grid, Point};

/// What a cell holds. A stone's kind is its colour's number plus one.
pub const EMPTY: u8 = 0;
pub const EDGE: u8 = 3;

#[inline(always)]
pub fn kind_of(color: Color) -> u8 {
    color as u8 + 1
}

/// A chain's contacts with empty cells: how many there are, and the sums of those cells' numbers
/// and of their squares, in one word. All are with one cell exactly if the variance is zero.
#[derive(Clone, Copy, Default)]
struct Contacts(u64);

impl Contacts {
    const SUM: u32 = 14;
    const SQUARES: u32 = 38;

    #[inline(always)]
    fn with(cell: usize) -> Contacts {
        let cell = cell as u64;
        Contacts(1 | cell << Contacts::SUM | cell.wrapping_mul(cell) << Contacts::SQUARES)
    }

    #[inline(always)]
    fn add_if(&mut self, is_added: bool, other: Contacts) {
        self.0 = self.0.wrapping_add(select_unpredictable(is_added, other.0, 0));
    }

    #[inline(always)]
    fn negated(self) -> Contacts {
        Contacts(self.0.wrapping_neg())
    }

    #[inline(always)]
    fn count(self) -> u64 {
        self.0 & ((1 << Contacts::SUM) - 1)
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        (self.0 & ((1 << Contacts::SQUARES) - 1)) >> Contacts::SUM
    }

    /// The squares may have wrapped round, but not those of four contacts, which is all that one
    /// cell can have.
    #[inline(always)]
    fn are_with_one_cell(self) -> bool {
        let (count, sum, squares) = (self.count(), self.sum(), self.0 >> Contacts::SQUARES);
        (count <= 4) & (count.wrapping_mul(squares) == sum.wrapping_mul(sum))
    }
}

/// A cell with no stone is its own head, so a move updates its neighbours without asking what
/// they hold.
#[derive(Clone, Copy)]
struct Cell {
    /// These two count only at a chain's head.
    contacts: Contacts,
    stones: u16,
    kind: u8,
    /// The low bit of each neighbour's kind, and then the high bits.
    around: u8,
    head: u16,
    /// A chain's stones form a ring.
    next: u16,
}

impl Cell {
    #[inline(always)]
    fn alone(cell: usize, kind: u8, around: u8) -> Cell {
        Cell {
            contacts: Contacts(0),
            stones: 0,
            kind,
            around,
            head: cell as u16,
            next: cell as u16,
        }
    }
}

/// The cells lie in rows, with a border that serves both one row's right and the next row's left.
#[derive(Clone)]
pub struct PlayoutBoard {
    stride: usize,
    cells: Vec<Cell>,
}

impl PlayoutBoard {
    pub fn of(stones: &Grid<Option<Color>>) -> PlayoutBoard {
        let size = stones.size();
        let stride = usize::from(size.width()) + 1;
        let cells =
            (0..stride * (usize::from(size.height()) + 2)).map(|at| Cell::alone(at, EDGE, u8::MAX));
        let mut board = PlayoutBoard { stride, cells: cells.collect() };
        size.points().for_each(|point| {
            let cell = board.cell(point);
            board.cells[cell].kind = EMPTY;
            board.tell_neighbors(cell, EDGE, Contacts(0));
        });
        size.points().for_each(|point| {
            if let Some(color) = stones[point] {
                board.add(board.cell(point), kind_of(color));
            }
        });
        board
    }

    pub fn reset_to(&mut self, other: &PlayoutBoard) {
        self.cells.copy_from_slice(&other.cells);
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> usize {
        (usize::from(point.y) + 1) * self.stride + usize::from(point.x) + 1
    }

    #[inline(always)]
    pub fn kind(&self, cell: usize) -> u8 {
        self.cells[cell].kind
    }

    #[inline(always)]
    pub fn neighbors(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell - 1, cell + 1, cell + self.stride]
    }

    /// One bit for each neighbour that is of this kind.
    #[inline(always)]
    pub fn sides(&self, cell: usize, kind: u8) -> u8 {
        let differing = self.cells[cell].around ^ [0x00, 0x0F, 0xF0, 0xFF][usize::from(kind & 3)];
        !(differing | differing >> 4) & 0x0F
    }

    /// As `sides`, for the diagonal neighbours of a cell on the board.
    #[inline(always)]
    pub fn corners(&self, cell: usize, kind: u8) -> u8 {
        const LEFT_AND_RIGHT: u8 = 0b0110;
        let beside = |cell| self.sides(cell, kind) & LEFT_AND_RIGHT;
        beside(cell - self.stride) >> 1 | beside(cell + self.stride) << 1
    }

    #[inline(always)]
    fn head(&self, cell: usize) -> &Cell {
        &self.cells[usize::from(self.cells[cell].head)]
    }

    /// For a cell with no stone, the answer means nothing.
    #[inline(always)]
    pub fn is_in_atari(&self, stone: usize) -> bool {
        self.head(stone).contacts.are_with_one_cell()
    }

    /// Of a chain in atari.
    #[inline(always)]
    pub fn last_liberty(&self, stone: usize) -> usize {
        let contacts = self.head(stone).contacts;
        (contacts.sum() as u32 / contacts.count() as u32) as usize
    }

    /// Whether a stone stands alone with a single liberty, as after taking a ko.
    #[inline(always)]
    pub fn is_lone_in_atari(&self, stone: usize) -> bool {
        let head = self.head(stone);
        (head.stones == 1) & (head.contacts.count() == 1)
    }

    /// Whether a stone on an empty cell would capture, or have two liberties, or have one in a
    /// chain of at most `sacrifice` stones.
    #[inline(always)]
    pub fn can_stand(&self, cell: usize, own: u8, sacrifice: u16) -> bool {
        let (neighbors, taken) = (self.neighbors(cell), Contacts::with(cell).negated());
        let (mut contacts, mut stones, mut captures, mut heads) = (Contacts(0), 1, false, [0; 4]);
        for side in 0..4 {
            let Cell { kind, head, .. } = self.cells[neighbors[side]];
            let chain = &self.cells[usize::from(head)];
            let is_new =
                (kind == own) & (head != heads[0]) & (head != heads[1]) & (head != heads[2]);
            heads[side] = head;
            contacts.add_if(is_new, chain.contacts);
            contacts.add_if(kind == own, taken);
            contacts.add_if(kind == EMPTY, Contacts::with(neighbors[side]));
            stones += select_unpredictable(is_new, chain.stones, 0);
            captures |= (kind == own ^ EDGE) & chain.contacts.are_with_one_cell();
        }
        captures | (contacts.count() > 0) & (!contacts.are_with_one_cell() | (stones <= sacrifice))
    }

    /// Plays a stone that can stand, and adds the cells that it clears to `captured`.
    #[inline(always)]
    pub fn play(&mut self, cell: usize, own: u8, captured: &mut Vec<u16>) {
        self.add(cell, own);
        let mut sides = 0u8;
        for (side, &near) in self.neighbors(cell).iter().enumerate() {
            let is_taken = (self.kind(near) == own ^ EDGE) & (self.head(near).contacts.0 == 0);
            sides |= u8::from(is_taken) << side;
        }
        while sides != 0 {
            self.lift(self.neighbors(cell)[sides.trailing_zeros() as usize], captured);
            sides &= sides - 1;
        }
    }

    /// That a cell of this kind has become empty, or the reverse.
    #[inline(always)]
    fn tell_neighbors(&mut self, cell: usize, kind: u8, change: Contacts) {
        let bits = kind & 1 | (kind & 2) << 3;
        for (side, &near) in self.neighbors(cell).iter().enumerate() {
            self.cells[near].around ^= bits << (3 - side);
            let head = usize::from(self.cells[near].head);
            self.cells[head].contacts.add_if(true, change);
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: usize, own: u8) {
        self.tell_neighbors(cell, own, Contacts::with(cell).negated());
        let (neighbors, mut contacts, mut head) = (self.neighbors(cell), Contacts(0), cell as u16);
        for &near in neighbors.iter().rev() {
            let other = &self.cells[near];
            contacts.add_if(other.kind == EMPTY, Contacts::with(near));
            head = select_unpredictable(other.kind == own, other.head, head);
        }
        // A lone stone joins a chain of no stones at its own cell, by the same steps.
        self.cells[cell] = Cell { head, ..Cell::alone(cell, own, self.cells[cell].around) };
        let chain = &mut self.cells[usize::from(head)];
        chain.contacts.add_if(true, contacts);
        chain.stones += 1;
        self.cells[cell].next = std::mem::replace(&mut chain.next, cell as u16);
        let mut apart = 0u8;
        for (side, &near) in neighbors.iter().enumerate() {
            apart |= u8::from((self.kind(near) == own) & (self.cells[near].head != head)) << side;
        }
        while apart != 0 {
            head = self.join(head, self.cells[neighbors[apart.trailing_zeros() as usize]].head);
            apart &= apart - 1;
        }
    }

    /// Merges two chains into the larger, and returns its head.
    #[inline]
    fn join(&mut self, a: u16, b: u16) -> u16 {
        if a == b {
            return a;
        }
        let cells = &mut self.cells[..];
        let is_larger = cells[usize::from(a)].stones >= cells[usize::from(b)].stones;
        let (kept, merged) = select_unpredictable(is_larger, (a, b), (b, a));
        let (old, mut stone) = (cells[usize::from(merged)], usize::from(merged));
        for _ in 0..old.stones {
            cells[stone].head = kept;
            stone = cells[stone].next.into();
        }
        let chain = &mut cells[usize::from(kept)];
        chain.contacts.add_if(true, old.contacts);
        chain.stones += old.stones;
        cells[usize::from(merged)].next = std::mem::replace(&mut chain.next, old.next);
        kept
    }

    /// Takes the chain on a cell off the board, if it is still there.
    fn lift(&mut self, start: usize, captured: &mut Vec<u16>) {
        let mut stone = start;
        while self.kind(stone) != EMPTY {
            let Cell { kind, around, next, .. } = self.cells[stone];
            self.cells[stone] = Cell::alone(stone, EMPTY, around);
            self.tell_neighbors(stone, kind, Contacts::with(stone));
            captured.push(stone as u16);
            stone = next.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::{Board, Size};

    #[test]
    fn random_games_go_as_on_the_full_board() {
        for (width, height) in [(1, 6), (5, 4), (9, 9), (52, 52)] {
            let size = Size::new(width, height).unwrap();
            let (mut board, points) = (Board::new(size), size.points().collect::<Vec<_>>());
            let (mut light, mut random) = (PlayoutBoard::of(&board.stones()), 1u64);
            for color in Color::BOTH.into_iter().cycle().take(20 * size.area()) {
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let point = points[(random >> 33) as usize % points.len()];
                let cell = light.cell(point);
                assert_eq!(light.kind(cell), board.get(point).map_or(EMPTY, kind_of));
                if board.get(point).is_some() {
                    let last = light.is_in_atari(cell).then(|| light.last_liberty(cell));
                    assert_eq!(last, board.last_liberty(point).map(|last| light.cell(last)));
                    continue;
                }
                let can_stand = matches!(board.prospect(point, color), (2, _) | (1, ..=3));
                assert_eq!(light.can_stand(cell, kind_of(color), 3), can_stand);
                if can_stand {
                    board.play(point, color, &mut Vec::new());
                    light.play(cell, kind_of(color), &mut Vec::new());
                }
            }
        }
    }
}
