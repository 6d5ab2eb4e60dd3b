//! What was played after a pattern, over many games.

use std::collections::BTreeMap;

use super::{Match, Search};
use crate::collection::Pattern;
use crate::collection::pattern::Wanted;
use crate::go::{ByColor, Color, Point, Symmetry};

/// The small letters, less the two that a pattern is drawn with.
const LETTERS: &str = "abcdefghijklmnpqrstuvwyz";

/// How often a player did something, and how those games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcomes {
    /// How often.
    pub times: u64,
    /// How often that player won the game.
    pub wins: u64,
    /// How often that player lost it. The other games were drawn, or name no winner.
    pub losses: u64,
}

impl Outcomes {
    fn add(&mut self, player: Color, winner: Option<Color>) {
        self.times += 1;
        self.wins += u64::from(winner == Some(player));
        self.losses += u64::from(winner == Some(!player));
    }
}

impl std::iter::Sum for Outcomes {
    fn sum<I: Iterator<Item = Outcomes>>(all: I) -> Outcomes {
        all.fold(Outcomes::default(), |sum, one| Outcomes {
            times: sum.times + one.times,
            wins: sum.wins + one.wins,
            losses: sum.losses + one.losses,
        })
    }
}

/// One of the moves that followed a pattern, turned and coloured as the pattern is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Continuation {
    /// The letter of its point. Only the 24 points that were played most have one.
    pub letter: Option<char>,
    /// Its point, counted from the top left of the drawing.
    pub point: Point,
    /// Who played it.
    pub color: Color,
    /// Where it was the very next move of the game.
    pub at_once: Outcomes,
    /// Where it was the next move in the region, after play elsewhere.
    pub later: Outcomes,
}

impl Continuation {
    fn times(&self) -> u64 {
        self.at_once.times + self.later.times
    }
}

/// A tally of what was played next, after the matches of one [`Search`].
///
/// Moves that the pattern's own symmetry makes alike are counted as one.
///
/// ```
/// let search = kifu::Search::new("X O".parse()?);
/// let mut next = kifu::Continuations::new(&search);
/// let record = kifu::read("(;SZ[9];B[cc];W[dc];B[gg])")?;
/// next.add(&search.in_line(&record.replay()), Some(kifu::Color::Black));
/// assert_eq!(next.elsewhere().black.wins, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Continuations {
    pattern: Pattern,
    /// The symmetries, with or without a swap of colours, that leave the pattern as it is.
    own_symmetries: Vec<(Symmetry, bool)>,
    moves: BTreeMap<(Point, Color), Continuation>,
    elsewhere: ByColor<Outcomes>,
    matches: u64,
}

impl Continuations {
    /// An empty tally for the matches of `search`.
    pub fn new(search: &Search) -> Continuations {
        Continuations {
            own_symmetries: search.own_symmetries.clone(),
            pattern: search.pattern.clone(),
            moves: BTreeMap::new(),
            elsewhere: ByColor::default(),
            matches: 0,
        }
    }

    /// Counts the matches of one game. Its `winner` does not count for a match in a variation.
    pub fn add(&mut self, matches: &[Match], winner: Option<Color>) {
        for found in matches {
            let winner = winner.filter(|_| found.variation.is_none());
            let is_at_once = found.next.is_some_and(|next| next.number - 1 == found.move_number);
            self.matches += 1;
            if let Some(player) = found.next_player.filter(|_| !is_at_once) {
                let (color, _) = self.as_drawn(found, player, found.region.first);
                self.elsewhere[color].add(player, winner);
            }
            let Some(next) = found.next else { continue };
            let (color, point) = self.as_drawn(found, next.color, next.point);
            let none = Outcomes::default();
            let blank = Continuation { letter: None, point, color, at_once: none, later: none };
            let tally = self.moves.entry((point, color)).or_insert(blank);
            if is_at_once { &mut tally.at_once } else { &mut tally.later }.add(next.color, winner);
        }
    }

    /// A move in a match's region as the drawing has it. Of moves that are alike, it is the first.
    fn as_drawn(&self, found: &Match, color: Color, point: Point) -> (Color, Point) {
        let size = self.pattern.size();
        let (color, point) = found.as_drawn(size, color, point);
        let turned = |&(symmetry, swap): &(Symmetry, bool)| {
            (if swap { !color } else { color }, symmetry.apply(size, point))
        };
        self.own_symmetries.iter().map(turned).min().unwrap_or((color, point))
    }

    /// How many matches have been counted.
    pub fn matches(&self) -> u64 {
        self.matches
    }

    /// The moves inside the pattern. The point that was played most comes first, with the letter `a`.
    pub fn moves(&self) -> Vec<Continuation> {
        let moves: Vec<_> = self.moves.values().copied().collect();
        let mut by_point: Vec<_> =
            moves.chunk_by(|a, b| a.point == b.point).map(<[_]>::to_vec).collect();
        let times = |moves: &Vec<Continuation>| moves.iter().map(Continuation::times).sum::<u64>();
        by_point.sort_by_key(|moves| std::cmp::Reverse(times(moves)));
        let mut letters = LETTERS.chars();
        for moves in &mut by_point {
            let letter = letters.next();
            moves.iter_mut().for_each(|one| one.letter = letter);
            moves.sort_by_key(|one| std::cmp::Reverse(one.times()));
        }
        by_point.concat()
    }

    /// How often the very next move was outside the pattern or a pass, by who played it.
    pub fn elsewhere(&self) -> ByColor<Outcomes> {
        self.elsewhere
    }

    /// The pattern with the letters of [`moves`](Continuations::moves). A stone is never hidden by
    /// a letter, which it can have if it was captured from outside the pattern.
    pub fn drawing(&self) -> String {
        let moves = self.moves();
        self.pattern.drawn(|point| {
            let is_free = !matches!(self.pattern.wanted(point), Wanted::Stone(_));
            moves.iter().find(|one| is_free && one.point == point)?.letter
        })
    }
}
