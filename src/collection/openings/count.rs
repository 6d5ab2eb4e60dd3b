//! Adding up the lines of many games.

use std::cmp::Reverse;
use std::io;

use super::line::{self, Line};
use super::positions::{self, Counted};
use super::question::Scope;
use super::sorter::{Sorter, Spool};
use super::{OpeningLines, OpeningTally, OpeningTree, Openings};
use crate::go::Size;

/// Merges the [`Openings`] of any number of games into an [`OpeningTree`].
///
/// It holds a few MiB of lines, and puts the others in temporary files until the end, where the
/// feature `archives` is on and there are files. So its memory follows the tree, not the games.
///
/// ```
/// use kifu::{Judge, OpeningCount, Reader, ask::Openings};
///
/// let games = "(;RE[B+R];B[pd];W[dp]) (;RE[W+R];B[dd];W[pp]) (;RE[B+R];B[qd])";
/// let (mut judge, openings) = (Judge::default(), Openings::whole_board());
/// let mut count = OpeningCount::new(&openings);
/// for record in Reader::new(games.as_bytes()) {
///     count.add(judge.ask(openings.clone(), &record?).found(), "pasted");
/// }
/// let tree = count.finish(2)?;
/// let games: Vec<_> = tree.nodes().map(|node| node.tally().games).collect();
/// assert_eq!((tree.root().tally().games, games), (3, vec![2, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OpeningCount {
    scope: Scope,
    lines: Sorter,
    /// Each game's description, in order.
    descriptions: Spool,
    games: u64,
    /// How many games each board has, in the order in which they were met.
    boards: Vec<(Size, u64)>,
    /// The first failure to write a temporary file.
    stored: io::Result<()>,
}

impl OpeningCount {
    /// A count of no games, for the answers to this question.
    pub fn new(openings: &Openings) -> OpeningCount {
        OpeningCount {
            scope: openings.scope.clone(),
            lines: Sorter::new(),
            descriptions: Spool::new(),
            games: 0,
            boards: Vec::new(),
            stored: Ok(()),
        }
    }

    /// Adds one game. Its `title` says where to find it, as `Entry::title` does.
    pub fn add(&mut self, lines: &OpeningLines, title: &str) {
        if self.stored.is_err() || lines.iter().next().is_none() {
            return;
        }
        match self.boards.iter_mut().find(|(size, _)| *size == lines.size) {
            Some((_, games)) => *games += 1,
            None => self.boards.push((lines.size, 1)),
        }
        let number = self.games.to_be_bytes();
        self.games += 1;
        self.stored = lines
            .iter()
            .try_for_each(|line| self.lines.push([line, &number]))
            .and_then(|()| self.descriptions.push([&lines.description, title].concat().as_bytes()));
    }

    /// The tree of the lines that at least `min_games` games have, on the board that most have.
    ///
    /// # Errors
    /// If a temporary file could not be written or read.
    pub fn finish(self, min_games: u64) -> io::Result<OpeningTree> {
        self.stored?;
        let usual = self.boards.iter().copied().min_by_key(|&(_, games)| Reverse(games));
        let (size, games) = usual.unwrap_or((Size::STANDARD, 0));
        let mut merger = Merger { min_games, ..Merger::default() };
        self.lines.for_each(|bytes| {
            if let Some(line) = Line::read(bytes).filter(|it| it.size == line::spell_size(size)) {
                merger.add(&line);
            }
        })?;
        let mut tree = positions::play(merger.finish(), &self.scope, size);
        tree.games_on_other_boards = self.games - games;

        let mut wanted: Vec<_> = tree.nodes.iter().map(|node| node.tally.example).collect();
        wanted.dedup();
        wanted.sort_unstable();
        wanted.dedup();
        let (mut wanted, mut number) = (wanted.into_iter().peekable(), 0);
        self.descriptions.for_each(|text| {
            if wanted.next_if_eq(&number).is_some() {
                tree.examples.push((number, String::from_utf8_lossy(text).into()));
            }
            number += 1;
        })?;
        Ok(tree)
    }
}

/// A node of the latest line, which later lines may still reach.
struct Open {
    /// Where its step ends in that line.
    end: usize,
    tally: OpeningTally,
    /// How many nodes had been kept before its descendants.
    kept_before: usize,
}

/// Takes lines in sorted order. A node is complete once a line leaves it, and is then kept or not.
#[derive(Default)]
struct Merger {
    min_games: u64,
    all: OpeningTally,
    latest: Vec<u8>,
    open: Vec<Open>,
    kept: Vec<Counted>,
}

impl Merger {
    fn add(&mut self, line: &Line<'_>) {
        self.close_past(self.latest.iter().zip(line.steps).take_while(|(a, b)| a == b).count());
        line.steps.clone_into(&mut self.latest);
        let mut end = self.open_end();
        while end < line.steps.len() {
            end += line::step_length(&line.steps[end..]);
            self.open.push(Open {
                end,
                tally: OpeningTally::default(),
                kept_before: self.kept.len(),
            });
        }
        if let Some(last) = self.open.last_mut() {
            last.tally.add(&line.tally);
        }
        if !line.is_repeat {
            self.all.add(&line.tally);
        }
    }

    fn open_end(&self) -> usize {
        self.open.last().map_or(0, |open| open.end)
    }

    fn close_past(&mut self, shared: usize) {
        while let Some(Open { end, tally, kept_before }) = self.open.pop_if(|it| it.end > shared) {
            if tally.games >= self.min_games {
                let step = Some(line::read_step(&self.latest[self.open_end()..end]));
                self.kept.push(Counted { step, tally, descendants: self.kept.len() - kept_before });
            }
            if let Some(parent) = self.open.last_mut() {
                parent.tally.add(&tally);
            }
        }
    }

    fn finish(mut self) -> Vec<Counted> {
        self.close_past(0);
        self.kept.push(Counted { step: None, tally: self.all, descendants: self.kept.len() });
        self.kept
    }
}
