//! The rules, komi and conventions of one count.

use std::cmp::Ordering;

use crate::go::{ByColor, Color, Points, Rules, Scoring};

/// What a count is made under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub rules: Rules,
    pub komi: Points,
    /// The stones that White is compensated for.
    pub handicap: u32,
    pub convention: Convention,
    /// Who wins an even count, as Black does under Ing's rules.
    pub tie_winner: Option<Color>,
    /// Who passed first. If nobody has, the player to move is about to.
    pub first_to_pass: Option<Color>,
    /// Moves after the end of play, which cost their player no territory.
    pub cleanup_moves: ByColor<u32>,
}

/// How the points that the rules leave to the players' judgement are treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Convention {
    /// A false eye that must be filled is no territory, and a seki is a pair of groups that both
    /// lack two eyes.
    Usual,
    /// As usual, but such a false eye is territory.
    FalseEyesCount,
    /// Nothing is judged: a group is in seki if it touches a neutral point or has stones in atari.
    Mechanical,
}

impl Terms {
    /// The terms of an even game, counted as usual.
    pub fn new(rules: Rules, komi: Points) -> Terms {
        Terms {
            rules,
            komi,
            handicap: 0,
            convention: Convention::Usual,
            tie_winner: None,
            first_to_pass: None,
            cleanup_moves: ByColor::default(),
        }
    }

    /// Who wins with this lead for Black.
    pub fn winner(self, lead: Points) -> Option<Color> {
        match lead.cmp(&Points::ZERO) {
            Ordering::Less => Some(Color::White),
            Ordering::Equal => self.tie_winner,
            Ordering::Greater => Some(Color::Black),
        }
    }

    pub(super) fn passes_cost(self) -> bool {
        self.rules.pass_stones && self.rules.scoring == Scoring::Territory
    }

    /// Pass stones make a count of territory equal an area count that is already compensated.
    pub fn compensation(self) -> u32 {
        if self.passes_cost() { 0 } else { self.rules.compensation.points(self.handicap) }
    }
}
