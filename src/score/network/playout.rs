//! Quick random games to the very end. They are blind to subtle shapes but count the eyes of a
//! large group without fail, which is where a small network is weak. So it is told their outcome.

use crate::go::{Board, ByColor, Color, Grid, Point};

/// How many games are played. The network has learned with both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Playouts {
    Few = 6,
    Many = 20,
}

/// A chain of up to this many stones may go into atari, as it must to kill a large eye.
const LARGEST_SACRIFICE: usize = 3;

/// In what percentage of the playouts `player` ended up with each point; a shared point counts half.
/// Nobody plays where a point is `settled`.
pub(crate) fn shares(
    board: &Board,
    settled: &Grid<Option<Color>>,
    player: Color,
    playouts: Playouts,
    seed: u8,
) -> Grid<u32> {
    let size = board.size();
    let empty: Vec<_> =
        size.points().filter(|&point| board.get(point).or(settled[point]).is_none()).collect();
    let mut playout = Playout {
        board: board.clone(),
        untried: ByColor::default(),
        refused: ByColor::default(),
        removed: Vec::new(),
        random: 1 + u64::from(seed),
    };
    let mut halves = Grid::filled(size, 0);
    for index in 0..playouts as u32 {
        playout.board.clone_from(board);
        for color in Color::BOTH {
            playout.untried[color].clone_from(&empty);
            playout.refused[color].clear();
        }
        playout.run(if index % 2 == 0 { player } else { !player });
        let end = &playout.board;
        size.points().for_each(|point| {
            let has = |color| u32::from(end.neighbors_of(point, color) > 0);
            halves[point] += match settled[point].or(end.get(point)) {
                Some(owner) => 2 * u32::from(owner == player),
                None => 1 + has(player) - has(!player),
            };
        });
    }
    Grid::from_fn(size, |point| 100 * (halves[point] / 2) / playouts as u32)
}

struct Playout {
    board: Board,
    /// Points that each player may try; some have been filled since.
    untried: ByColor<Vec<Point>>,
    /// Points that were no good, to be tried again only when nothing else is left.
    refused: ByColor<Vec<Point>>,
    removed: Vec<(Point, Color)>,
    random: u64,
}

impl Playout {
    fn below(&mut self, bound: usize) -> usize {
        self.random = self
            .random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (((self.random >> 32) * bound as u64) >> 32) as usize
    }

    fn run(&mut self, mut color: Color) {
        let (mut last, mut ko, mut passes) = (None, None, 0);
        // Kos can go round for ever.
        for _ in 0..self.untried.black.len() + self.board.size().area() {
            let reply = last.and_then(|last| self.reply(last, color, ko));
            last = reply.or_else(|| self.random_move(color, ko));
            passes = if last.is_some() { 0 } else { passes + 1 };
            if passes == 2 {
                return;
            }
            self.removed.clear();
            last.into_iter().for_each(|point| self.board.play(point, color, &mut self.removed));
            for &(point, _) in &self.removed {
                Color::BOTH.into_iter().for_each(|color| self.untried[color].push(point));
            }
            let is_ko = self.removed.len() == 1
                && last.is_some_and(|point| self.board.is_lone_in_atari(point));
            (ko, color) = (is_ko.then(|| self.removed[0].0), !color);
        }
    }

    /// Captures the stone just played, saves stones from its atari, or mostly plays beside it.
    fn reply(&mut self, last: Point, color: Color, ko: Option<Point>) -> Option<Point> {
        let size = self.board.size();
        let own = size.neighbors(last).filter(|&near| self.board.get(near) == Some(color));
        let mut urgent =
            [last].into_iter().chain(own).filter_map(|stone| self.board.last_liberty(stone));
        if let Some(point) =
            urgent.find(|&point| Some(point) != ko && self.is_sensible(point, color, 0))
        {
            return Some(point);
        }
        let beside = self.below(6);
        let point =
            size.neighbors(last).nth(beside).filter(|&point| self.board.get(point).is_none())?;
        Some(self.vital_point(point))
            .filter(|&point| Some(point) != ko && self.is_sensible(point, color, 1))
    }

    fn random_move(&mut self, color: Color, ko: Option<Point>) -> Option<Point> {
        self.try_points(color, ko).or_else(|| {
            std::mem::swap(&mut self.untried[color], &mut self.refused[color]);
            self.try_points(color, ko)
        })
    }

    fn try_points(&mut self, color: Color, ko: Option<Point>) -> Option<Point> {
        while !self.untried[color].is_empty() {
            let index = self.below(self.untried[color].len());
            let drawn = self.untried[color].swap_remove(index);
            if self.board.get(drawn).is_some() {
                continue;
            }
            let point = self.vital_point(drawn);
            let is_good = Some(point) != ko && self.is_sensible(point, color, LARGEST_SACRIFICE);
            if !is_good || point != drawn {
                self.refused[color].push(drawn);
            }
            if is_good {
                return Some(point);
            }
        }
        None
    }

    /// In a space of three points, only the middle one is worth playing.
    fn vital_point(&self, point: Point) -> Point {
        let board = &self.board;
        let spaces =
            |point| board.size().neighbors(point).filter(|&near| board.get(near).is_none());
        let is_end = |point| board.spaces_beside(point) == 1;
        let middle = is_end(point).then(|| spaces(point).next()).flatten();
        middle
            .filter(|&middle| board.spaces_beside(middle) > 1 && spaces(middle).all(is_end))
            .unwrap_or(point)
    }

    /// Neither into an eye of one's own, nor into atari with more than `sacrifice` stones.
    fn is_sensible(&self, point: Point, color: Color, sacrifice: usize) -> bool {
        let (board, size) = (&self.board, self.board.size());
        match board.spaces_beside(point) {
            2.. => return true,
            0 if board.neighbors_of(point, !color) == 0 => {
                let (corners, held) = size.diagonals(point).fold((0, 0), |(all, held), near| {
                    (all + 1, held + u32::from(board.get(near) == Some(!color)))
                });
                if held < if corners == 4 { 2 } else { 1 } {
                    return false;
                }
            }
            _ => {}
        }
        match board.prospect(point, color) {
            (2.., _) => true,
            (1, stones) => stones <= sacrifice,
            _ => false,
        }
    }
}
