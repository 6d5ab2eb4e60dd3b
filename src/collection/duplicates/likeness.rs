//! Whether two lists of moves are one game, and the keys by which likely pairs are found.

use super::sameness::opening;
use super::transcript::{Stone, Transcript};
use crate::go::Symmetry;

/// Past its opening, a game may have one stone in so many changed, and one more.
const STONES_A_CHANGE: usize = 10;
/// So many times as many may be out of order. Two sources of an old game can put a sixth of its
/// moves in another order: 3 of the 111 pairs among 22,000 professional games need this.
const MOVED_FOR_A_CHANGE: usize = 3;
/// Bounds the work on a line that is far longer than any game.
const MOST_CHANGES: usize = 50;

/// A landmark is a run of so many stones.
const LANDMARK_STONES: u32 = 6;
const MOST_LANDMARKS: usize = 16;

/// Keys of which two transcriptions of one game nearly always share some, however they are turned.
///
/// The first is of the early moves. Then each stretch of the game gives the run of stones in it
/// that has the least hash. Unlike a run at a fixed place, that is still the same run when an
/// earlier move has been left out.
pub(super) fn landmarks(game: &Transcript) -> Vec<u32> {
    let opening = opening(game.size);
    let (early, stretch) = (opening * 2 / 3, (opening * 2 / 5).max(1));
    if game.stones.len() <= opening {
        return Vec::new();
    }
    let (symmetries, mut runs) = (Symmetry::all(), [0u64; 8]);
    let hash_of_run = |&stone: &Stone| {
        // Each stone is shifted out of the word again after the length of a run.
        for (run, symmetry) in runs.iter_mut().zip(symmetries) {
            let turned = stone.turned(game.size, symmetry);
            *run = *run << u64::BITS.div_ceil(LANDMARK_STONES) ^ u64::from(turned.0);
        }
        scramble(runs.into_iter().fold(u64::MAX, u64::min))
    };
    let hashes: Vec<_> =
        game.stones.iter().take(early + MOST_LANDMARKS * stretch).map(hash_of_run).collect();
    let start = hashes[..early].iter().fold(0, |all, &hash| scramble(all ^ hash));
    let least = hashes[early..].chunks(stretch).filter_map(|hashes| hashes.iter().copied().min());
    // The high bits are small in a least hash, so the low ones make the key.
    [start].into_iter().chain(least).map(|hash| hash as u32).collect()
}

/// Spreads each bit over the whole word, by multiplying with 2^64 over the golden ratio.
fn scramble(word: u64) -> u64 {
    let product = (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

/// A game, ready to be compared with others that are at least as long.
pub(super) struct Comparison<'a> {
    game: &'a Transcript,
    changes_allowed: usize,
    /// A bit for each stone that it plays.
    plays: [u64; (1 << Stone::BITS) / 64],
}

impl<'a> Comparison<'a> {
    pub fn new(game: &'a Transcript) -> Comparison<'a> {
        let past_opening = game.stones.len().saturating_sub(opening(game.size));
        let mut plays = [0; _];
        game.stones
            .iter()
            .for_each(|stone| plays[usize::from(stone.0 / 64)] |= 1 << (stone.0 % 64));
        let changes_allowed = (past_opening / STONES_A_CHANGE + 1).min(MOST_CHANGES);
        Comparison { game, changes_allowed, plays }
    }

    /// The stones of `longer`, turned to match, if it begins as the same game but for a few changes.
    pub fn aligned(&self, longer: &Transcript) -> Option<Vec<Stone>> {
        let size = longer.size;
        let mut symmetries = Symmetry::all().into_iter().filter(|symmetry| {
            symmetry.size(size) == self.game.size && self.shares_most_stones(longer, *symmetry)
        });
        symmetries.find_map(|symmetry| {
            let turned = |stones: &[Stone]| -> Vec<_> {
                stones.iter().map(|stone| stone.turned(size, symmetry)).collect()
            };
            let (mut setup, stones) = (turned(&longer.setup), turned(&longer.stones));
            setup.sort_unstable();
            (*self.game.setup == setup && self.is_nearly_start_of(&stones)).then_some(stones)
        })
    }

    /// Whether few stones are changed, in whatever order they come. It starts from the end, where
    /// other games differ most.
    fn shares_most_stones(&self, longer: &Transcript, symmetry: Symmetry) -> bool {
        let stones = longer.stones.iter().take(self.game.stones.len()).rev();
        let is_foreign =
            |stone: &Stone| self.plays[usize::from(stone.0 / 64)] >> (stone.0 % 64) & 1 == 0;
        let mut foreign =
            stones.map(|stone| stone.turned(longer.size, symmetry)).filter(is_foreign);
        foreign.nth(self.changes_allowed).is_none()
    }

    /// Whether this game is the start of the other once a few stones are struck out of each.
    /// This is Myers's diff: for each count of stones struck out, how far the two can agree.
    fn is_nearly_start_of(&self, theirs: &[Stone]) -> bool {
        let ours = &self.game.stones;
        let most_struck = self.changes_allowed * MOVED_FOR_A_CHANGE;
        let mut reach = vec![0; most_struck + 1];
        for ours_struck in 0..=most_struck {
            let mut at = 0;
            for (theirs_struck, reach) in reach.iter_mut().enumerate() {
                at = at.max(*reach + usize::from(ours_struck > 0));
                while at < ours.len()
                    && theirs.get(at + theirs_struck - ours_struck) == Some(&ours[at])
                {
                    at += 1;
                }
                if at >= ours.len() {
                    return true;
                }
                *reach = at;
            }
        }
        false
    }
}
