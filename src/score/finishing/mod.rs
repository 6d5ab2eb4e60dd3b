//! The moves that a record leaves unplayed: neutral points, protective moves and a last ko.
//!
//! The network says where the borders will run. The points between them are filled in turn, and
//! after each, reading finds the protective moves that it forces.
//!
//! Each gain below is in points of the share of exact counts, on the 1,378 professional games that
//! training holds back.

pub(super) mod gaps;
mod plan;
mod threats;

use self::plan::{Plan, Role};
use self::threats::is_threatened;
use crate::go::{Board, Color, Grid, Point};
use crate::score::network::prediction::Fate;
use crate::score::position::ScoringPosition;

/// How much a player prefers a neutral point, in the network's log-odds of getting it.
#[derive(Clone, Copy, Debug)]
struct Style {
    answering: f32,
    connecting: f32,
}

const USUAL: Style = Style { answering: 2.0, connecting: 1.0 };
/// The order of the neutral points can change the protective moves. So this is tried too, if the
/// usual style ends in a way that surprises the network. It gains 0.9, and more styles gain nothing.
const CONTRARY: Style = Style { answering: 0.0, connecting: -1.0 };
/// In stones that the network did not expect.
const SURPRISING: f32 = 0.8;
/// Reading knows more about a capturing race than the network, by this many stones of surprise.
const TRUST_IN_A_CAPTURE: f32 = 1.0;
/// A few points beside a seki may stay open. More are a border that could not be closed.
const MOST_UNENCLOSED: usize = 8;

type Moves = Vec<(Color, Point)>;

/// `None` if the moves leave a territory or a capturing race open, so that a count would mislead.
pub(crate) fn unplayed_moves(
    position: &ScoringPosition,
    dead: &Grid<bool>,
    fates: &Grid<Fate>,
) -> Option<Moves> {
    let plan = Plan::new(position, dead, fates);
    let start = Finish {
        board: position.board.clone(),
        living: Grid::from_fn(dead.size(), |point| {
            position.board.get(point).filter(|_| !dead[point])
        }),
        plan: &plan,
        style: USUAL,
        to_play: position.to_play,
        ko: position.ko,
        moves: Vec::new(),
    };
    let end = start.in_the_best_style();
    let is_closed = plan.unenclosed(&end.living).len() <= MOST_UNENCLOSED;
    (is_closed && !has_open_race(&end.board, dead)).then_some(end.moves)
}

/// Whether living chains of both players have the same last liberty. Whoever plays there captures,
/// so a finish that ends like this has misjudged one of them.
fn has_open_race(board: &Board, dead: &Grid<bool>) -> bool {
    let size = board.size();
    size.points().filter(|&point| board.get(point).is_none()).any(|point| {
        Color::BOTH.into_iter().all(|color| {
            let mut living =
                size.neighbors(point).filter(|&near| board.get(near) == Some(color) && !dead[near]);
            living.any(|stone| board.last_liberty(stone).is_some())
        })
    })
}

#[derive(Clone)]
struct Finish<'a> {
    board: Board,
    /// The stones that are meant to stay.
    living: Grid<Option<Color>>,
    plan: &'a Plan,
    style: Style,
    to_play: Color,
    ko: Option<Point>,
    moves: Moves,
}

/// The order in which a player takes the points that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Capture,
    Border,
    Neutral,
    Inside,
}

impl Finish<'_> {
    fn surprise(&self) -> f32 {
        self.plan.surprise(&self.moves)
    }

    fn in_the_best_style(self) -> Self {
        let in_style = |style| Finish { style, ..self.clone() }.with_captures_in_time();
        let usual = in_style(USUAL);
        if usual.surprise() < SURPRISING {
            return usual;
        }
        let contrary = in_style(CONTRARY);
        if contrary.surprise() < usual.surprise() { contrary } else { usual }
    }

    /// Plays out the game. Dead stones that were left too long are then taken off first, unless
    /// that costs far more moves than the network expects. It gains 0.3.
    fn with_captures_in_time(mut self) -> Self {
        let mut best = self.clone().play_out();
        for stone in best.overdue_captures() {
            let mut early = self.clone();
            early.capture(stone);
            if early.moves.len() == self.moves.len() {
                continue;
            }
            let end = early.clone().play_out();
            if end.surprise() < best.surprise() + TRUST_IN_A_CAPTURE {
                (self, best) = (early, end);
            }
        }
        best
    }

    fn play_out(mut self) -> Self {
        self.protect(self.weak_chains(self.board.size().points()));
        self.fill();
        self.protect(self.weak_chains(self.board.size().points()));
        while let Some((color, point)) = self.closing_move() {
            self.play(color, point);
            self.protect(self.affected_by(point));
        }
        self
    }

    /// Where an assumed stone has come to stand beside the other side's territory, the owner
    /// blocks. If no block is safe, the intruder goes on. This is too rare to show a gain, but
    /// without it the whole territory would count for nobody.
    fn closing_move(&self) -> Option<(Color, Point)> {
        let size = self.board.size();
        let is_gap = |&(point, owner): &(Point, Color)| {
            self.board.get(point).is_none()
                && size.neighbors(point).any(|near| self.living[near] == Some(!owner))
        };
        let gaps: Vec<_> = self.plan.unenclosed(&self.living).into_iter().filter(is_gap).collect();
        let blocks = gaps.iter().map(|&(point, owner)| (owner, point));
        let pushes = gaps.iter().map(|&(point, owner)| (!owner, point));
        let playable = blocks.chain(pushes).filter(|&(color, point)| {
            self.living[point].is_none() && self.takes_only_dead(point, color) != Some(false)
        });
        [true, false].into_iter().find_map(|free| {
            playable.clone().find(|&(color, point)| self.is_safe(color, point, free))
        })
    }

    /// Whether a stone here dooms no living chain and cannot be taken; unless `free`, after a
    /// protective move.
    fn is_safe(&self, color: Color, point: Point, free: bool) -> bool {
        supposing(&self.board, &self.living, color, point).is_some_and(|(board, living)| {
            let holds = !is_threatened(&board, &living, point)
                || !free && self.best_answer(&board, &living, point, &[]).is_some();
            holds && !self.dooms(&board, &living, point)
        })
    }

    /// Whether the stone on this point has put a living chain into an atari with no way out, as one
    /// on a shared liberty of a seki does. It gains 0.25, on all 16,347 professional training games.
    fn dooms(&self, board: &Board, living: &Grid<Option<Color>>, point: Point) -> bool {
        let opponent = living[point].map(|color| !color);
        board.size().neighbors(point).any(|near| {
            [board.get(near), living[near]] == [opponent; 2]
                && board.last_liberty(near).is_some()
                && self.best_answer(board, living, near, &[]).is_none()
        })
    }

    /// Dead chains that should have been taken off while there was time: with its outside
    /// liberties gone, a chain beside them loses the race, or is left in seki.
    fn overdue_captures(&self) -> Vec<Point> {
        let (board, size) = (&self.board, self.board.size());
        let captive_of = |stone: Point| {
            let (color, liberties) = (board.get(stone)?, board.liberties(stone, 4));
            let is_captive =
                |&near: &Point| board.get(near) == Some(!color) && self.living[near].is_none();
            let captives =
                board.chain(stone).flat_map(|member| size.neighbors(member)).filter(is_captive);
            let (captive, theirs) = captives
                .map(|near| (near, board.liberties(near, 5)))
                .min_by_key(|(_, theirs)| theirs.len())?;
            let is_stuck = theirs.len() > 1
                && liberties
                    .iter()
                    .all(|point| theirs.contains(point) && board.prospect(*point, color).0 < 2);
            (theirs.len() < 5 && (is_stuck || is_threatened(board, &self.living, stone)))
                .then_some(captive)
        };
        self.weak_chains(size.points()).into_iter().filter_map(captive_of).collect()
    }

    fn capture(&mut self, stone: Point) {
        while let Some(captor) = self.board.get(stone).map(|captive| !captive) {
            let is_playable = |&point: &Point| {
                self.ko != Some(point) && self.takes_only_dead(point, captor) != Some(false)
            };
            let liberties = self.board.liberties(stone, 5).into_iter().filter(is_playable);
            let best = liberties.map(|point| (self.board.prospect(point, captor).0, point)).max();
            let Some((1.., point)) = best else { return };
            self.play(captor, point);
        }
    }

    /// One stone of each living chain on these points that is short of liberties.
    fn weak_chains(&self, points: impl Iterator<Item = Point>) -> Vec<Point> {
        let (mut seen, mut weak) = (Vec::new(), Vec::new());
        for point in
            points.filter(|&point| self.living[point].is_some() && self.board.get(point).is_some())
        {
            if !seen.iter().rev().any(|&other| self.board.same_chain(point, other)) {
                seen.push(point);
                weak.extend(self.board.few_liberties(point, 3).map(|_| point));
            }
        }
        weak
    }

    /// The chains that a move can have put in danger: those that it touches, and those that
    /// could have counted on capturing its own.
    fn affected_by(&self, point: Point) -> Vec<Point> {
        let size = self.board.size();
        self.weak_chains(
            self.board
                .chain(point)
                .flat_map(|stone| size.neighbors(stone))
                .chain(size.diagonals(point))
                .chain([point]),
        )
    }

    fn play(&mut self, color: Color, point: Point) {
        self.board.play(point, color, &mut Vec::new());
        self.living[point] = Some(color);
        (self.to_play, self.ko) = (!color, None);
        self.moves.push((color, point));
    }

    fn fill(&mut self) {
        let is_wanted = |role| matches!(role, Role::Neutral | Role::Own(_));
        let wanted: Vec<_> =
            self.board.size().points().filter(|&point| is_wanted(self.plan.roles[point])).collect();
        loop {
            let (mover, other) = (self.to_play, !self.to_play);
            let turns = [(mover, true), (other, true), (mover, false), (other, false)];
            let choice = turns
                .into_iter()
                .find_map(|(color, free)| Some((color, free, self.choose(&wanted, color, free)?)));
            match choice {
                Some((color, free, point)) => {
                    self.play(color, point);
                    let mut affected = self.affected_by(point);
                    // A free move's own chain was read when it was chosen.
                    affected.retain(|&stone| !(free && self.board.same_chain(stone, point)));
                    self.protect(affected);
                }
                // A ko that is all that is left is retaken after a threat, which costs nothing.
                None if self.ko.take().is_some() => {}
                None => return,
            }
        }
    }

    /// The most urgent point that is safe to take; if `free`, without a protective move after it.
    fn choose(&self, wanted: &[Point], color: Color, free: bool) -> Option<Point> {
        let replies = self.replies();
        let rank = |&point: &Point| {
            let urgency = self.urgency(point, color)?;
            let links =
                Color::BOTH.into_iter().filter(|&player| self.connects(point, player)).count()
                    as f32;
            let is_reply = if replies.contains(&point) { self.style.answering } else { 0.0 };
            Some((
                urgency,
                self.style.connecting * links
                    + is_reply
                    + f32::from(color.sign()) * self.plan.black_odds[point],
                point,
            ))
        };
        let mut choices: Vec<_> = wanted.iter().filter_map(rank).collect();
        choices.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        choices.into_iter().map(|(.., point)| point).find(|&point| self.is_safe(color, point, free))
    }

    /// The liberties of the chains that the last move touched. Where two neutral points decide
    /// whether a stone is needed, players answer one with the other.
    fn replies(&self) -> Vec<Point> {
        let touched = self
            .moves
            .last()
            .into_iter()
            .flat_map(|&(_, last)| self.board.size().neighbors(last).chain([last]));
        touched
            .filter(|&stone| self.board.get(stone).is_some())
            .flat_map(|stone| self.board.liberties(stone, 12))
            .collect()
    }

    fn connects(&self, point: Point, color: Color) -> bool {
        let mut own =
            self.board.size().neighbors(point).filter(|&near| self.board.get(near) == Some(color));
        own.next().is_some_and(|first| own.any(|other| !self.board.same_chain(first, other)))
    }

    /// `None` if a move captures nothing; otherwise whether all that it captures is dead.
    fn takes_only_dead(&self, point: Point, color: Color) -> Option<bool> {
        let is_taken = |&near: &Point| {
            self.board.get(near) == Some(!color) && self.board.last_liberty(near).is_some()
        };
        self.board
            .size()
            .neighbors(point)
            .filter(is_taken)
            .map(|stone| self.living[stone].is_none())
            .min()
    }

    /// `None` if the point is not this player's to take now.
    fn urgency(&self, point: Point, color: Color) -> Option<Urgency> {
        let (board, role) = (&self.board, self.plan.roles[point]);
        if board.get(point).is_some()
            || self.living[point].is_some()
            || self.ko == Some(point)
            || ![Role::Neutral, Role::Own(color)].contains(&role)
        {
            return None;
        }
        Some(match self.takes_only_dead(point, color) {
            Some(is_due) => is_due.then_some(Urgency::Capture)?,
            None if role == Role::Neutral => Urgency::Neutral,
            None if board.neighbors_of(point, !color) > 0 => Urgency::Border,
            None => Urgency::Inside,
        })
    }

    /// Answers every threat to the chains on these points.
    fn protect(&mut self, mut stones: Vec<Point>) {
        stones.retain(|&stone| is_threatened(&self.board, &self.living, stone));
        while let Some(stone) = stones.pop() {
            if let Some(color) = self.living[stone]
                && let Some(point) = self.best_answer(&self.board, &self.living, stone, &stones)
            {
                self.play(color, point);
                stones.extend(self.affected_by(point));
                stones.retain(|&stone| is_threatened(&self.board, &self.living, stone));
            }
        }
    }

    /// Of the moves that make a chain safe: one that costs no territory, then one that saves the
    /// most `others` too, then the one that the network expects.
    fn best_answer(
        &self,
        board: &Board,
        living: &Grid<Option<Color>>,
        stone: Point,
        others: &[Point],
    ) -> Option<Point> {
        let (size, color) = (board.size(), board.get(stone)?);
        let mut points = board.liberties(stone, 4);
        let near: Vec<_> = board
            .chain(stone)
            .chain(points.iter().copied())
            .flat_map(|point| size.neighbors(point))
            .collect();
        for point in near {
            match board.get(point) {
                None => points.push(point),
                Some(_) if living[point].is_none() => points.extend(board.liberties(point, 4)),
                Some(_) => {}
            }
        }
        points.sort_unstable();
        points.dedup();
        points.retain(|&point| {
            self.plan.roles[point] != Role::Territory(!color) && board.prospect(point, color).0 > 0
        });
        let rate = |point: Point| {
            let (board, living) = supposing(board, living, color, point)?;
            let is_open = |stone| is_threatened(&board, &living, stone);
            let kills = size
                .neighbors(point)
                .any(|near| living[near].is_some() && board.get(near).is_none());
            let costs = self.plan.roles[point] == Role::Territory(color);
            let left = || others.iter().filter(|&&other| is_open(other)).count();
            (!kills && !is_open(stone) && !is_open(point))
                .then(|| (costs, left(), self.plan.chances[point].to_bits(), point))
        };
        points.into_iter().filter_map(rate).min().map(|(.., point)| point)
    }
}

fn supposing(
    board: &Board,
    living: &Grid<Option<Color>>,
    color: Color,
    point: Point,
) -> Option<(Board, Grid<Option<Color>>)> {
    let mut living = living.clone();
    living[point] = Some(color);
    Some((board.after(point, color)?, living))
}
