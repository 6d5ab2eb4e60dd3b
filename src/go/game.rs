use super::board::Stone;
use super::history::History;
use super::{Board, ByColor, Color, KoRule, Point, Rules, Size, Vertex};

/// What is wrong with a move. Move number 0 is the position before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    OffBoard,
    Occupied {
        by: Color,
    },
    Suicide,
    Ko,
    Superko {
        earlier: u32,
    },
    /// A repeated position that the rules tolerate.
    Repetition {
        earlier: u32,
    },
}

impl Fault {
    pub fn is_illegal(self) -> bool {
        !matches!(self, Fault::Repetition { .. })
    }
}

#[derive(Clone, Copy, Debug)]
struct State {
    moves: u32,
    to_play: Color,
    /// The lone stone that the last move took in a ko.
    ko: Option<Stone>,
    captures: ByColor<u32>,
}

/// A place in a game to come back to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    state: State,
    journal: usize,
    history: usize,
}

/// A board under rules: it judges each move, plays it regardless, and can take moves back.
#[derive(Debug)]
pub(crate) struct Game {
    rules: Rules,
    board: Board,
    history: History,
    state: State,
    /// Each point that changed, with what it held before.
    journal: Vec<(Point, Option<Color>)>,
    removed: Vec<Stone>,
    stones_moved: usize,
}

impl Game {
    const START: State =
        State { moves: 0, to_play: Color::Black, ko: None, captures: ByColor::new(0, 0) };

    pub fn new(size: Size, rules: Rules) -> Game {
        let mut game = Game {
            rules,
            board: Board::new(size),
            history: History::default(),
            state: Game::START,
            journal: Vec::new(),
            removed: Vec::new(),
            stones_moved: 0,
        };
        game.history.clear();
        game
    }

    /// Starts another game in the same memory.
    pub fn restart(&mut self, size: Size, rules: Rules) {
        (self.rules, self.state, self.stones_moved) = (rules, Game::START, 0);
        self.board.clear(size);
        self.history.clear();
        self.journal.clear();
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> u32 {
        self.state.moves
    }

    pub fn to_play(&self) -> Color {
        self.state.to_play
    }

    pub fn set_to_play(&mut self, color: Color) {
        self.state.to_play = color;
    }

    /// The point where the player to move may not retake.
    pub fn ko(&self) -> Option<Point> {
        self.state.ko.filter(|&(_, color)| color == self.state.to_play).map(|(point, _)| point)
    }

    /// The stones that each player has taken.
    pub fn captures(&self) -> ByColor<u32> {
        self.state.captures
    }

    /// The stones that the last move took off the board.
    pub fn removed(&self) -> &[Stone] {
        &self.removed
    }

    /// The work done by setup and by taking back, which the number of moves does not bound.
    pub fn stones_moved(&self) -> usize {
        self.stones_moved
    }

    /// Plays a move as FF[4] says, legal or not.
    #[inline(always)]
    pub fn play(&mut self, color: Color, vertex: Vertex) -> Option<Fault> {
        if self.state.moves == 0 {
            self.history.visit(self.board.hash(), color, 0);
        }
        let ko = self.state.ko.take();
        self.state.moves += 1;
        self.state.to_play = !color;
        self.removed.clear();
        let Vertex::At(point) = vertex else {
            self.remember_position();
            return (vertex == Vertex::OffBoard).then_some(Fault::OffBoard);
        };
        let mut fault = (ko == Some((point, color))).then_some(Fault::Ko);
        let occupant = self.board.get(point);
        self.journal.push((point, occupant));
        if let Some(by) = occupant {
            fault = Some(Fault::Occupied { by });
            self.stones_moved += self.board.edit(&[(point, None)]);
        }
        self.board.play(point, color, &mut self.removed);
        if !self.removed.is_empty() {
            fault = fault.or(self.take_prisoners(point, color));
        }
        let seen = self.history.visit(self.board.hash(), !color, self.state.moves);
        fault.or_else(|| {
            let seen = seen?;
            let earlier = seen.move_number;
            Some(match self.rules.ko {
                KoRule::Positional => Fault::Superko { earlier },
                KoRule::Situational if seen.same_player => Fault::Superko { earlier },
                KoRule::Situational | KoRule::Simple => Fault::Repetition { earlier },
            })
        })
    }

    fn take_prisoners(&mut self, point: Point, color: Color) -> Option<Fault> {
        self.journal.extend(self.removed.iter().map(|&(point, color)| (point, Some(color))));
        let (first, victim) = self.removed[0];
        self.state.captures[!victim] += self.removed.len() as u32;
        if victim == color {
            return (!self.rules.suicide).then_some(Fault::Suicide);
        }
        if self.removed.len() == 1 && self.board.is_lone_in_atari(point) {
            self.state.ko = Some((first, victim));
        }
        None
    }

    /// Adds and removes stones without capturing.
    pub fn set_up(&mut self, changes: &[(Point, Option<Color>)]) {
        self.journal.extend(changes.iter().map(|&(point, _)| (point, self.board.get(point))));
        self.stones_moved += self.board.edit(changes);
        self.state.ko = None;
        // Until the first move, setup only builds the one starting position.
        if self.state.moves > 0 {
            self.remember_position();
        }
    }

    fn remember_position(&mut self) {
        self.history.visit(self.board.hash(), self.state.to_play, self.state.moves);
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { state: self.state, journal: self.journal.len(), history: self.history.len() }
    }

    /// Takes back everything since the checkpoint.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        let undone = &mut self.journal[checkpoint.journal..];
        undone.reverse();
        self.stones_moved += self.board.edit(undone);
        self.journal.truncate(checkpoint.journal);
        self.history.truncate(checkpoint.history);
        self.state = checkpoint.state;
    }
}
