//! Following one line of play: which matches appear, and what is played in them next.

use super::placements::{Placement, Placements, Watch};
use super::{Match, NextMove, Variant};
use crate::go::{Color, Game, Point, Rectangle, Vertex};
use crate::record::replay::{Observer, Played, Replay};

/// A match in whose region nothing has been played yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unanswered {
    /// Its place in the list of matches.
    index: usize,
    region: Rectangle,
    next_player: Option<Color>,
    /// Whether it was found before this line branched off. Its entry then belongs to an earlier line.
    pub is_inherited: bool,
}

#[derive(Debug)]
pub(super) struct LineSearch<'a> {
    variants: &'a [Variant],
    pub watch: Watch<'a>,
    pub move_number: u32,
    pub matches: Vec<Match>,
    pub unanswered: Vec<Unanswered>,
    /// Where the search must be able to go back: each point that changed, with what it held before.
    pub journal: Option<Vec<(Point, Option<Color>)>>,
}

impl<'a> LineSearch<'a> {
    pub fn new(variants: &'a [Variant], placements: &'a Placements) -> LineSearch<'a> {
        LineSearch {
            variants,
            watch: Watch::new(variants, placements),
            move_number: 0,
            matches: Vec::new(),
            unanswered: Vec::new(),
            journal: None,
        }
    }

    /// The matches in a replay. It stops once it has `enough`.
    pub fn through(mut self, replay: &Replay, enough: usize) -> Vec<Match> {
        self.edit(&replay.starting_stones());
        for played in replay.moves() {
            if self.matches.len() >= enough {
                break;
            }
            self.play(played.color, played.vertex, replay.removed_by(played).iter().copied());
            if let Some(edit) = replay.edit_after(played.number) {
                self.edit(&edit.changes);
            }
        }
        self.look();
        self.matches
    }

    /// All the setup between two moves makes one position, so this does not look at it yet.
    fn edit(&mut self, changes: &[(Point, Option<Color>)]) {
        changes.iter().for_each(|&(point, stone)| self.set(point, stone));
    }

    #[inline(always)]
    fn play(&mut self, color: Color, vertex: Vertex, removed: impl Iterator<Item = Point>) {
        self.look();
        self.move_number += 1;
        if !self.unanswered.is_empty() {
            self.answer(color, vertex);
        }
        if let Vertex::At(point) = vertex {
            self.set(point, Some(color));
            removed.for_each(|stone| self.set(stone, None));
            self.look();
        }
    }

    #[inline(always)]
    fn set(&mut self, point: Point, stone: Option<Color>) {
        let old = self.watch.set(point, stone);
        if let Some(journal) = &mut self.journal {
            journal.push((point, old));
        }
    }

    /// Notes the matches that are new in the position as it stands.
    #[inline(always)]
    pub fn look(&mut self) {
        if self.watch.may_have_news() {
            self.add_news();
        }
    }

    #[inline(never)]
    fn add_news(&mut self) {
        let (mut news, move_number) = (self.watch.news(), self.move_number);
        news.sort_by_key(|place| (place.region, place.variant));
        news.dedup_by_key(|place| place.region);
        for Placement { variant, region } in news {
            let Variant { symmetry, colors_swapped, .. } = self.variants[variant];
            let index = self.matches.len();
            self.unanswered.push(Unanswered {
                index,
                region,
                next_player: None,
                is_inherited: false,
            });
            self.matches.push(Match {
                move_number,
                region,
                symmetry,
                colors_swapped,
                next: None,
                variation: None,
                next_player: None,
            });
        }
    }

    /// Notes a move as what followed each match whose region it is in.
    fn answer(&mut self, color: Color, vertex: Vertex) {
        let (matches, number) = (&mut self.matches, self.move_number);
        self.unanswered.retain_mut(|open| {
            if open.next_player.is_none() {
                open.next_player = Some(color);
                if !open.is_inherited {
                    matches[open.index].next_player = Some(color);
                }
            }
            let Some(point) = vertex.point().filter(|&point| open.region.contains(point)) else {
                return true;
            };
            let (next, next_player) = (Some(NextMove { number, color, point }), open.next_player);
            match open.is_inherited {
                true => matches.push(Match {
                    next,
                    next_player,
                    variation: None,
                    ..matches[open.index]
                }),
                false => matches[open.index].next = next,
            }
            false
        });
    }
}

/// Searching during the walk saves writing the moves down.
impl Observer for LineSearch<'_> {
    const SEES_EVERY_BOARD: bool = false;

    #[inline]
    fn played_quietly(&mut self, played: Played) {
        self.play(played.color, played.vertex, std::iter::empty());
    }

    fn set_up(&mut self, _: &Game, changes: &[(Point, Option<Color>)]) {
        self.edit(changes);
    }

    fn played(&mut self, game: &Game, played: Played) {
        self.play(played.color, played.vertex, game.removed().iter().map(|&(stone, _)| stone));
    }

    fn line_done(&mut self, _: &Game) {
        self.look();
    }
}
