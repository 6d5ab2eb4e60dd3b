//! The positions along a line of play.

use std::iter::FusedIterator;

use super::{Edit, Move, Replay};
use crate::go::{Board, ByColor, Color, Game, Point, Position, RuleSet, Rules, Symmetry};

/// One position of a [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot<'a> {
    /// The stones.
    pub board: Board,
    /// The move that led here; `None` at the start.
    pub last_move: Option<&'a Move>,
    /// The move that was played from here; `None` at the end.
    pub next_move: Option<&'a Move>,
    /// Who plays the next move or, at the end, whose turn it is.
    pub to_play: Color,
    /// How many stones each player has taken so far.
    pub captures: ByColor<u32>,
}

/// The iterator that [`Replay::positions`] returns.
#[derive(Clone, Debug)]
pub struct Positions<'a> {
    replay: &'a Replay,
    game: Game,
    /// The number of the move that leads to the next position to give.
    number: usize,
}

impl Replay {
    /// The position before the first move and after each one, so one more than there are moves.
    /// The whole line is played just once.
    ///
    /// Stones that are set up between two moves first show after the later one. The last position
    /// is always [`board`](Replay::board).
    ///
    /// ```
    /// let replay = kifu::read("(;SZ[2];B[aa];W[bb])")?.replay();
    /// let boards: Vec<_> = replay.positions().map(|position| position.board.to_string()).collect();
    /// assert_eq!(boards, ["..\n..", "X.\n..", "X.\n.O"]);
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn positions(&self) -> Positions<'_> {
        // A record's moves are played whether or not they are legal, so any rules will do.
        let mut game = Game::new(self.board().size(), RuleSet::default().rules());
        game.set_up(&self.starting_stones());
        game.resume(self.earlier.prisoners, None);
        Positions { replay: self, game, number: 0 }
    }

    /// The boards of [`positions`](Replay::positions) one after another, turned by `symmetry`, as
    /// a neural network takes them: row by row from the top, with 1 for Black and -1 for White.
    ///
    /// ```
    /// let replay = kifu::read("(;SZ[2:1];B[aa];W[ba])")?.replay();
    /// assert_eq!(replay.position_array(kifu::Symmetry::Identity), [0, 0, 1, 0, 0, -1]);
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn position_array(&self, symmetry: Symmetry) -> Vec<i8> {
        let size = self.board().size();
        let width = usize::from(symmetry.size(size).width());
        let set = |board: &mut [i8], (point, stone): (Point, Option<Color>)| {
            let point = symmetry.apply(size, point);
            board[usize::from(point.y) * width + usize::from(point.x)] =
                stone.map_or(0, Color::sign);
        };
        let set_up_after = |board: &mut [i8], number: u32| {
            let changes = self.edit_after(number).into_iter().flat_map(|edit| &edit.changes);
            changes.for_each(|&change| set(board, change));
        };
        let area = size.area();
        let mut array = Vec::with_capacity(area * (self.moves().len() + 1));
        array.resize(area, 0);
        self.starting_stones().into_iter().for_each(|stone| set(&mut array, stone));
        // Each board is the one before with a few points changed, so no move is played again.
        for played in self.moves() {
            let start = array.len();
            array.extend_from_within(start - area..);
            let board = &mut array[start..];
            set_up_after(board, played.number - 1);
            if let Some(point) = played.vertex.point() {
                set(board, (point, Some(played.color)));
            }
            self.removed_by(played).iter().for_each(|&point| set(board, (point, None)));
        }
        let last = array.len() - area;
        set_up_after(&mut array[last..], self.moves().last().map_or(0, |played| played.number));
        array
    }

    /// The last position, to play on from under `rules`, such as [`Record::rules`](crate::Record::rules).
    /// The line's moves can be undone, and count for superko.
    pub fn to_position(&self, rules: Rules) -> Position {
        let mut position = Position::new(self.board().size(), rules);
        position.set_up(self.starting_stones());
        for played in self.moves() {
            position.set_to_play(played.color);
            position.force(played.color, played.vertex);
            if let Some(edit) = self.edit_after(played.number) {
                position.set_up(edit.changes.clone());
            }
        }
        position.set_to_play(self.to_play());
        position
    }

    /// The stones on the board before the first move.
    pub(crate) fn setup_stones(&self) -> impl Iterator<Item = (Point, Color)> {
        let of = move |color| self.setup[color].iter().map(move |&point| (point, color));
        Color::BOTH.into_iter().flat_map(of)
    }

    /// The same, as changes to an empty board.
    pub(crate) fn starting_stones(&self) -> Vec<(Point, Option<Color>)> {
        self.setup_stones().map(|(point, color)| (point, Some(color))).collect()
    }

    #[inline]
    pub(crate) fn edit_after(&self, number: u32) -> Option<&Edit> {
        let index = self.edits.binary_search_by_key(&number, |edit| edit.after_move).ok()?;
        self.edits.get(index)
    }
}

impl<'a> Iterator for Positions<'a> {
    type Item = Snapshot<'a>;

    fn next(&mut self) -> Option<Snapshot<'a>> {
        let (last_move, next_move) = {
            let (played, to_come) = self.replay.moves().split_at_checked(self.number)?;
            (played.last(), to_come.first())
        };
        self.number += 1;
        if let Some(played) = last_move {
            if let Some(edit) = self.replay.edit_after(played.number - 1) {
                self.game.set_up(&edit.changes);
            }
            self.game.play(played.color, played.vertex);
        }
        Some(Snapshot {
            board: next_move.map_or(self.replay.board(), |_| self.game.board()).clone(),
            last_move,
            next_move,
            to_play: next_move.map_or(self.replay.to_play(), |next| next.color),
            captures: self.game.captures(),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.replay.moves().len() + 1 - self.number;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Positions<'_> {}

impl FusedIterator for Positions<'_> {}
