//! Recognising a copy of an earlier game, one game at a time.

use std::collections::{BTreeSet, HashSet};

use super::sameness::{Occasion, SharedMoves};
use super::{MOST_TRIED, transcript};
use crate::collection::Fingerprint;
use crate::judge::Judgement;

/// What [`SeenGames`] knows a game by. It is small, and any thread can make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameKey {
    fingerprint: Fingerprint,
    moves: SharedMoves,
    occasion: Occasion,
}

impl GameKey {
    /// The key of the line that was followed.
    pub fn of(game: &Judgement<'_>) -> GameKey {
        let replay = game.replay();
        let stones = replay.moves().iter().filter(|one| one.vertex.point().is_some()).count();
        let stones = stones - transcript::handicap_moves(replay);
        let moves = SharedMoves::equal(game.info().size, stones);
        let occasion =
            if moves.are_proof() { Occasion::default() } else { Occasion::of(game.record()) };
        GameKey { fingerprint: game.fingerprint(), moves, occasion }
    }

    /// The game's fingerprint, which all of its copies have.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}

/// The games so far, as `--unique` remembers them.
///
/// A copy has the very same moves, however the board is turned, and is the same game by the test of
/// [`duplicates`](crate::duplicates).
///
/// ```
/// use kifu::{GameKey, Judge, Reader, SeenGames};
///
/// let games = "(;PB[Ada];B[pd]) (;PB[Ben];B[pd]) (;PB[ada];B[dp])";
/// let (mut judge, mut seen, mut new) = (Judge::default(), SeenGames::new(), Vec::new());
/// for record in Reader::new(games.as_bytes()) {
///     new.push(seen.insert(GameKey::of(&judge.replay(&record?))));
/// }
/// assert_eq!(new, [true, true, false]);
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SeenGames {
    /// Those whose moves alone say which game they are. They take eight bytes each.
    long: HashSet<Fingerprint>,
    others: Occasions,
}

impl SeenGames {
    /// No game yet.
    pub fn new() -> SeenGames {
        SeenGames::default()
    }

    /// Remembers a game, and says whether it is new.
    pub fn insert(&mut self, GameKey { fingerprint, moves, occasion }: GameKey) -> bool {
        if moves.are_proof() {
            return self.long.insert(fingerprint);
        }
        let known = self.others.len();
        self.others.number(fingerprint.into(), moves, occasion) == known
    }
}

/// The games that were played with each list of moves, numbered from 0 as they come.
#[derive(Clone, Debug, Default)]
pub(super) struct Occasions(BTreeSet<(u64, Occasion, usize)>);

impl Occasions {
    fn len(&self) -> usize {
        self.0.len()
    }

    /// The number of the game that a record is of. `line` stands for its moves.
    pub fn number(&mut self, line: u64, moves: SharedMoves, occasion: Occasion) -> usize {
        let here = (line, occasion, 0);
        let has_line = |game: &&(u64, Occasion, usize)| game.0 == line;
        // The same players come just before or after it, and records without names come first.
        let after = self.0.range(here..).take_while(has_line).take(MOST_TRIED);
        let before = self.0.range(..here).rev().take_while(has_line).take(MOST_TRIED);
        let first = self.0.range((line, Occasion::default(), 0)..here).take(MOST_TRIED);
        let known = after.chain(before).chain(first).copied();
        let same = known.filter(|game| game.1.is_same_game(&occasion, moves));
        let (occasion, number) = match same.min_by_key(|game| (game.1 != occasion, game.2)) {
            // Or a record with no names would be a copy of Ada's game and of Ben's too.
            Some(game) if self.0.remove(&game) => (game.1.completed_by(&occasion), game.2),
            _ => (occasion, self.len()),
        };
        self.0.insert((line, occasion, number));
        number
    }
}
