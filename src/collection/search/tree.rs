//! Following every variation, and taking the search back to a fork when the walk goes back there.

use std::iter::Peekable;
use std::num::NonZeroUsize;

use super::Match;
use super::line::{LineSearch, Unanswered};
use crate::go::{Color, Game, Point};
use crate::judge::Judgement;
use crate::record::diagnostic::Diagnostics;
use crate::record::replay::{Observer, Played, Route, Variation};
use crate::sgf::{NodeId, Tree};

/// A few bytes of variations can repeat every match, each with the name of a deep line. This bounds
/// the memory for that under the default size limit, far above what a dictionary of joseki needs.
const MOST_BYTES: usize = 64 << 20;

/// The variations of one record hold more matches than can be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the variations hold more than {} MiB of matches", .most_bytes >> 20)]
pub struct TooManyMatches {
    most_bytes: usize,
}

/// The search as it stood at the end of a node with several children.
struct Fork {
    node: NodeId,
    branch: NonZeroUsize,
    move_number: u32,
    journal: usize,
    reports: usize,
    unanswered: Vec<Unanswered>,
}

struct TreeSearch<'a> {
    line: LineSearch<'a>,
    tree: &'a Tree,
    coming_forks: Peekable<std::vec::IntoIter<NodeId>>,
    /// The forks on the way to the node that is being walked.
    forks: Vec<Fork>,
    /// How many of the matches have been given their variation.
    named: usize,
    bytes: usize,
    most_bytes: usize,
}

pub(super) fn search(
    line: LineSearch<'_>,
    judgement: &Judgement<'_>,
) -> Result<Vec<Match>, TooManyMatches> {
    let (record, walk) = (judgement.record(), judgement.walk(Route::Tree));
    let mut search = TreeSearch {
        line,
        tree: &record.tree,
        coming_forks: record.tree.forks().into_iter().peekable(),
        forks: Vec::new(),
        named: 0,
        bytes: 0,
        most_bytes: MOST_BYTES.saturating_mul(judgement.options.times_the_limit()),
    };
    let mut game = Game::new(record.info.size, judgement.rules());
    walk.run(&mut game, &mut search, &mut Diagnostics::default());
    if search.has_given_up() {
        return Err(TooManyMatches { most_bytes: search.most_bytes });
    }
    search.line.matches.sort_by_key(|found| found.move_number);
    Ok(search.line.matches)
}

impl TreeSearch<'_> {
    fn has_given_up(&self) -> bool {
        self.bytes > self.most_bytes
    }

    /// Names the line of each match that has been added since last time.
    fn name_matches(&mut self) {
        if self.named == self.line.matches.len() {
            return;
        }
        // Past the end of a variation's name, the first branch is taken.
        let depth = self.forks.iter().rposition(|fork| fork.branch > NonZeroUsize::MIN);
        let branches = depth.map_or(&[][..], |last| &self.forks[..=last]);
        let variation =
            depth.map(|_| Variation::of(branches.iter().map(|fork| fork.branch).collect()));
        for found in &mut self.line.matches[self.named..] {
            self.bytes += size_of::<Match>() + size_of::<usize>() * self.forks.len();
            if self.bytes <= self.most_bytes {
                found.variation.clone_from(&variation);
            }
        }
        self.named = self.line.matches.len();
    }

    fn go_back_to(&mut self, parent: NodeId) {
        while self.forks.pop_if(|fork| fork.node != parent).is_some() {}
        let Some(fork) = self.forks.last_mut() else { return };
        let changes =
            self.line.journal.iter_mut().flat_map(|journal| journal.drain(fork.journal..));
        for (point, stone) in changes.rev() {
            self.line.watch.set(point, stone);
        }
        self.line.watch.forget_after(fork.reports);
        self.line.unanswered.clone_from(&fork.unanswered);
        self.line.unanswered.iter_mut().for_each(|open| open.is_inherited = true);
        (self.line.move_number, fork.branch) = (fork.move_number, fork.branch.saturating_add(1));
    }
}

impl Observer for TreeSearch<'_> {
    fn set_up(&mut self, game: &Game, changes: &[(Point, Option<Color>)]) {
        if !self.has_given_up() {
            self.line.set_up(game, changes);
        }
    }

    fn played(&mut self, game: &Game, played: Played) {
        if !self.has_given_up() {
            self.line.played(game, played);
            self.name_matches();
        }
    }

    fn node_done(&mut self, _: &Game, node: NodeId) {
        if self.has_given_up() {
            return;
        }
        // The nodes are in file order, so the next one is a child of this one or of a fork above it.
        let parent_of_next =
            (node + 1 < self.tree.len()).then(|| self.tree.parent(node + 1)).flatten();
        if self.coming_forks.next_if_eq(&node).is_some() {
            self.bytes += size_of_val(&*self.line.unanswered);
            self.forks.push(Fork {
                node,
                branch: NonZeroUsize::MIN,
                move_number: self.line.move_number,
                journal: self.line.journal.get_or_insert_default().len(),
                reports: self.line.watch.reports(),
                unanswered: self.line.unanswered.clone(),
            });
        } else if parent_of_next != Some(node) {
            self.line.look();
            self.name_matches();
            parent_of_next.into_iter().for_each(|parent| self.go_back_to(parent));
        }
    }
}
