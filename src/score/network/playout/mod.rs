//! Quick random games to the very end. They are blind to subtle shapes but count the eyes of a
//! large group without fail, which is where a small network is weak. So it is told their outcome.

mod board;

use self::board::{EDGE, EMPTY, PlayoutBoard, kind_of};
use crate::go::{Board, ByColor, Color, Grid};

/// How many games are played. The network has learned with `Few` and with `Many`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Playouts {
    /// For a glance, which gets more only if it leaves a doubt. On 5,700 KGS games, six make no
    /// more counts exact and take 7% longer, and two lose two counts.
    Fewest = 4,
    Few = 6,
    Many = 20,
}

/// A chain of up to this many stones may go into atari, as it must to kill a large eye.
const LARGEST_SACRIFICE: u16 = 3;
/// A cell of the border, which stands for a pass and for no ko.
const NOWHERE: usize = 0;

/// In what percentage of the playouts `player` ended up with each point; a shared point counts half.
/// Nobody plays where a point is `settled`.
pub(crate) fn shares(
    board: &Board,
    settled: &Grid<Option<Color>>,
    player: Color,
    playouts: Playouts,
    seed: u8,
) -> Grid<u32> {
    let (size, start) = (board.size(), PlayoutBoard::of(&board.stones()));
    let open: Vec<_> = size.points().filter(|&point| settled[point].is_none()).collect();
    let cells = open.iter().map(|&point| start.cell(point));
    let empty: Vec<_> =
        cells.filter(|&cell| start.kind(cell) == EMPTY).map(|cell| cell as u16).collect();
    let mut playout = Playout {
        board: start.clone(),
        untried: ByColor::default(),
        refused: ByColor::default(),
        captured: Vec::new(),
        ko: NOWHERE,
        random: 1 + u64::from(seed),
    };
    let mut halves = Grid::filled(size, 0);
    for index in 0..playouts as u32 {
        playout.board.reset_to(&start);
        for color in Color::BOTH {
            playout.untried[color].clone_from(&empty);
            playout.refused[color].clear();
        }
        // Kos can go round for ever.
        playout.run(if index % 2 == 0 { player } else { !player }, empty.len() + size.area());
        for &point in &open {
            halves[point] += playout.halves_of(start.cell(point), player);
        }
    }
    Grid::from_fn(size, |point| match settled[point] {
        Some(owner) => 100 * u32::from(owner == player),
        None => 100 * (halves[point] / 2) / playouts as u32,
    })
}

struct Playout {
    board: PlayoutBoard,
    /// Cells that each player may try; some have been filled since.
    untried: ByColor<Vec<u16>>,
    /// Cells that were no good, to be tried again only when nothing else is left.
    refused: ByColor<Vec<u16>>,
    captured: Vec<u16>,
    ko: usize,
    random: u64,
}

impl Playout {
    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        self.random = self
            .random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (((self.random >> 32) * bound as u64) >> 32) as usize
    }

    fn run(&mut self, mut color: Color, most_moves: usize) {
        let (mut last, mut has_passed) = (None, false);
        self.ko = NOWHERE;
        for _ in 0..most_moves {
            let reply = last.and_then(|last| self.reply(last, kind_of(color)));
            last = reply.or_else(|| self.random_move(color));
            self.ko = NOWHERE;
            match last {
                Some(cell) => self.play(cell, color),
                None if has_passed => return,
                None => {}
            }
            (has_passed, color) = (last.is_none(), !color);
        }
    }

    #[inline(always)]
    fn play(&mut self, cell: usize, color: Color) {
        self.board.play(cell, kind_of(color), &mut self.captured);
        if let Some(&first) = self.captured.first() {
            if self.captured.len() == 1 && self.board.is_lone_in_atari(cell) {
                self.ko = first.into();
            }
            self.untried.black.extend_from_slice(&self.captured);
            self.untried.white.append(&mut self.captured);
        }
    }

    /// Captures the stone just played, saves stones from its atari, or mostly plays beside it.
    #[inline(always)]
    fn reply(&mut self, last: usize, own: u8) -> Option<usize> {
        let (board, neighbors) = (&self.board, self.board.neighbors(last));
        let stones = [last, neighbors[0], neighbors[1], neighbors[2], neighbors[3]];
        let mut urgent = 0u8;
        for (at, &stone) in stones.iter().enumerate() {
            urgent |= u8::from(board.is_in_atari(stone)) << at;
        }
        urgent &= 1 | board.sides(last, own) << 1;
        while urgent != 0 {
            let cell = board.last_liberty(stones[urgent.trailing_zeros() as usize]);
            if self.is_sensible(cell, own, 0) {
                return Some(cell);
            }
            urgent &= urgent - 1;
        }
        // One of six, of which the first are the neighbours on the board.
        let (mut sides, skipped) = (board.sides(last, EDGE) ^ 0b1111, self.below(6));
        for skip in 0..4 {
            sides &= sides.wrapping_sub(u8::from(skip < skipped));
        }
        sides &= sides.wrapping_neg() & self.spaces(last);
        let cell = self.vital_point(*neighbors.get(sides.trailing_zeros() as usize)?);
        self.is_sensible(cell, own, 1).then_some(cell)
    }

    #[inline(always)]
    fn random_move(&mut self, color: Color) -> Option<usize> {
        let mut has_refused_left = true;
        loop {
            if self.untried[color].is_empty() {
                if !std::mem::take(&mut has_refused_left) {
                    return None;
                }
                std::mem::swap(&mut self.untried[color], &mut self.refused[color]);
                continue;
            }
            let index = self.below(self.untried[color].len());
            let drawn = usize::from(self.untried[color].swap_remove(index));
            if self.board.kind(drawn) != EMPTY {
                continue;
            }
            let cell = self.vital_point(drawn);
            let is_good = self.is_sensible(cell, kind_of(color), LARGEST_SACRIFICE);
            if !is_good || cell != drawn {
                self.refused[color].push(drawn as u16);
            }
            if is_good {
                return Some(cell);
            }
        }
    }

    /// One bit for each empty neighbour.
    #[inline(always)]
    fn spaces(&self, cell: usize) -> u8 {
        self.board.sides(cell, EMPTY)
    }

    /// In a space of three points, only the middle one is worth playing.
    #[inline(always)]
    fn vital_point(&self, cell: usize) -> usize {
        let spaces = self.spaces(cell);
        if !is_one(spaces) {
            return cell;
        }
        let middle = self.board.neighbors(cell)[spaces.trailing_zeros() as usize];
        let mut arms = self.spaces(middle);
        if is_one(arms) {
            return cell;
        }
        while arms != 0 {
            if !is_one(self.spaces(self.board.neighbors(middle)[arms.trailing_zeros() as usize])) {
                return cell;
            }
            arms &= arms - 1;
        }
        middle
    }

    /// Neither a ko, nor into an eye of one's own, nor into atari with more than `sacrifice` stones.
    #[inline(always)]
    fn is_sensible(&self, cell: usize, own: u8, sacrifice: u16) -> bool {
        let (board, spaces) = (&self.board, self.spaces(cell));
        if are_several(spaces) {
            return true;
        }
        if spaces | board.sides(cell, own ^ EDGE) == 0 {
            let (held, is_at_the_edge) =
                (board.corners(cell, own ^ EDGE), board.sides(cell, EDGE) != 0);
            if !(are_several(held) | (held != 0) & is_at_the_edge) {
                return false;
            }
        }
        (cell != self.ko) & board.can_stand(cell, own, sacrifice)
    }

    /// 2 if the cell ended as this player's, 0 if as the other's, and 1 if it is shared.
    #[inline(always)]
    fn halves_of(&self, cell: usize, player: Color) -> u32 {
        let (board, is_empty) = (&self.board, self.board.kind(cell) == EMPTY);
        let has = |color| {
            let is_beside = board.sides(cell, kind_of(color)) != 0;
            u32::from((board.kind(cell) == kind_of(color)) | is_empty & is_beside)
        };
        1 + has(player) - has(!player)
    }
}

#[inline(always)]
fn are_several(bits: u8) -> bool {
    bits & bits.wrapping_sub(1) != 0
}

#[inline(always)]
fn is_one(bits: u8) -> bool {
    bits ^ bits.wrapping_sub(1) > bits.wrapping_sub(1)
}
