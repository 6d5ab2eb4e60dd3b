//! Every way in which a pattern could lie on a board, and how near each one is to holding it.
//!
//! A placement has a counter of its points that do not fit. A stone changes the counters of the placements
//! around it and no others, by amounts that are worked out once for each size of board. Counters
//! are bytes in groups of sixteen, which a processor adds and tests for zero in one step.

use std::sync::OnceLock;

use super::Variant;
use crate::collection::pattern::Wanted;
use crate::go::{ByColor, Color, Grid, Point, Rectangle, Size};

const LANES: usize = 16;
type Group = [u8; LANES];

/// Added to the counter of a placement that has been reported, so that it no longer shows as zero.
const REPORTED: u8 = 128;

/// One of the search's variants, laid on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub variant: usize,
    pub region: Rectangle,
}

/// What a stone on an empty point adds to one group of counters.
#[derive(Clone, Copy, Debug)]
struct Effect {
    group: u32,
    amounts: Group,
}

/// The placements on a board of one size.
#[derive(Debug)]
pub(super) struct Placements {
    /// In reading order, so that the placements around a point share few groups.
    placements: Vec<Placement>,
    on_empty_board: Vec<Group>,
    /// Filled as points are played, so that a short game on an odd board costs little.
    effects: Grid<OnceLock<ByColor<Vec<Effect>>>>,
}

impl Placement {
    fn wanted(self, variants: &[Variant], point: Point) -> Wanted {
        let corner = self.region.first;
        variants[self.variant].pattern.wanted(Point::new(point.x - corner.x, point.y - corner.y))
    }
}

impl Placements {
    pub fn new(variants: &[Variant], size: Size) -> Placements {
        let at = |corner| {
            variants.iter().enumerate().filter_map(move |(variant, Variant { pattern, .. })| {
                Some(Placement { variant, region: pattern.region_at(corner, size)? })
            })
        };
        let placements: Vec<_> = size.points().flat_map(at).collect();
        let misfits_when_empty = |Variant { pattern, .. }: &Variant| {
            pattern.size().points().filter(|&point| !pattern.wanted(point).allows(None)).count()
                as u8
        };
        let misfits: Vec<_> = variants.iter().map(misfits_when_empty).collect();
        // The spare counters of the last group stay at 1.
        let mut on_empty_board = vec![[1; LANES]; placements.len().div_ceil(LANES)];
        for (counter, placement) in on_empty_board.as_flattened_mut().iter_mut().zip(&placements) {
            *counter = misfits[placement.variant];
        }
        Placements { placements, on_empty_board, effects: Grid::filled(size, OnceLock::new()) }
    }

    #[inline(always)]
    fn effects(&self, variants: &[Variant], point: Point, color: Color) -> &[Effect] {
        let both = || ByColor::from_fn(|color| self.work_out_effects(variants, point, color));
        &self.effects[point].get_or_init(both)[color]
    }

    #[cold]
    fn work_out_effects(&self, variants: &[Variant], point: Point, color: Color) -> Vec<Effect> {
        let mut effects = Vec::<Effect>::new();
        let around = self
            .placements
            .iter()
            .enumerate()
            .filter(|(_, placement)| placement.region.contains(point));
        for (index, placement) in around {
            let misfit = |stone| u8::from(!placement.wanted(variants, point).allows(stone));
            let (group, amount) =
                ((index / LANES) as u32, misfit(Some(color)).wrapping_sub(misfit(None)));
            if amount != 0 {
                let last = effects.pop_if(|last| last.group == group);
                let mut effect = last.unwrap_or(Effect { group, amounts: [0; LANES] });
                effect.amounts[index % LANES] = amount;
                effects.push(effect);
            }
        }
        effects
    }

    pub fn size(&self) -> Size {
        self.effects.size()
    }
}

/// The counters of the placements during one game.
#[derive(Debug)]
pub(super) struct Watch<'a> {
    variants: &'a [Variant],
    placements: &'a Placements,
    counters: Vec<Group>,
    stones: Grid<Option<Color>>,
    /// Whether a counter may have come to zero since the last look.
    is_worth_a_look: bool,
    /// The placements that have been reported, in that order.
    reported: Vec<usize>,
}

impl<'a> Watch<'a> {
    pub fn new(variants: &'a [Variant], placements: &'a Placements) -> Watch<'a> {
        Watch {
            variants,
            placements,
            counters: placements.on_empty_board.clone(),
            stones: Grid::filled(placements.size(), None),
            is_worth_a_look: true,
            reported: Vec::new(),
        }
    }

    /// Changes what a point on the board holds, and returns what it held.
    #[inline(always)]
    pub fn set(&mut self, point: Point, stone: Option<Color>) -> Option<Color> {
        let old = std::mem::replace(&mut self.stones[point], stone);
        if let Some(color) = old {
            self.apply(point, color, u8::wrapping_sub);
        }
        if let Some(color) = stone {
            self.apply(point, color, u8::wrapping_add);
        }
        old
    }

    #[inline(always)]
    fn apply(&mut self, point: Point, color: Color, change: impl Fn(u8, u8) -> u8) {
        let mut least = [u8::MAX; LANES];
        for effect in self.placements.effects(self.variants, point, color) {
            // A plain loop over copies is what the compiler turns into vector instructions.
            let (mut counters, amounts) = (self.counters[effect.group as usize], effect.amounts);
            for lane in 0..LANES {
                counters[lane] = change(counters[lane], amounts[lane]);
                least[lane] = least[lane].min(counters[lane]);
            }
            self.counters[effect.group as usize] = counters;
        }
        self.is_worth_a_look |= has_zero(&least);
    }

    #[inline(always)]
    pub fn may_have_news(&self) -> bool {
        self.is_worth_a_look
    }

    /// The placements that hold the pattern now, and have not been reported before.
    pub fn news(&mut self) -> Vec<Placement> {
        self.is_worth_a_look = false;
        let mut news = Vec::new();
        for (group, counters) in self.counters.iter_mut().enumerate() {
            if !has_zero(counters) {
                continue;
            }
            for (lane, counter) in counters.iter_mut().enumerate().filter(|(_, count)| **count == 0)
            {
                let index = group * LANES + lane;
                let placement = self.placements.placements[index];
                // The counter of a large pattern may be zero only because it has wrapped around.
                let fits =
                    |point| placement.wanted(self.variants, point).allows(self.stones[point]);
                if placement.region.points().all(fits) {
                    *counter = REPORTED;
                    self.reported.push(index);
                    news.push(placement);
                }
            }
        }
        news
    }

    pub fn reports(&self) -> usize {
        self.reported.len()
    }

    /// Lets every placement but the first `reports` be reported again.
    pub fn forget_after(&mut self, reports: usize) {
        for index in self.reported.drain(reports..) {
            let counter = &mut self.counters[index / LANES][index % LANES];
            *counter = counter.wrapping_sub(REPORTED);
            self.is_worth_a_look = true;
        }
    }
}

/// Has no early exit, so that it is one comparison of the whole group.
#[inline(always)]
fn has_zero(counters: &Group) -> bool {
    counters.iter().fold(false, |any, &counter| any | (counter == 0))
}
