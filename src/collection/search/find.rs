//! A search as a question to the judge.

use super::line::LineSearch;
use super::{Match, Search};
use crate::judge::ask::Question;
use crate::judge::{Judge, Judgement};
use crate::record::diagnostic::Code;

/// Where a pattern appears in a game. A game that does not hold it is not listed.
#[derive(Clone, Debug)]
pub struct Find {
    search: Search,
    takes_every_line: bool,
    /// What the judge's own walk through the game at hand has turned up.
    on_the_walk: Option<Vec<Match>>,
}

impl Find {
    /// Searches the line that the options ask for.
    pub fn in_line(search: Search) -> Find {
        Find { search, takes_every_line: false, on_the_walk: None }
    }

    /// Searches every variation.
    pub fn in_variations(search: Search) -> Find {
        Find { takes_every_line: true, ..Find::in_line(search) }
    }
}

impl Question for Find {
    type Found = Vec<Match>;

    fn takes_every_line(&self) -> bool {
        self.takes_every_line
    }

    fn games_a_chunk(&self) -> usize {
        128
    }

    fn play(&mut self, judge: &mut Judge, game: &mut Judgement<'_>) {
        if self.takes_every_line {
            return judge.write_down(game);
        }
        let placements = self.search.placements(game.info().size);
        let mut search = LineSearch::new(&self.search.variants, &placements);
        judge.walk(game, &mut search);
        self.on_the_walk = Some(search.matches);
    }

    fn find(&mut self, _: &mut Judge, game: &mut Judgement<'_>) -> Vec<Match> {
        if !self.takes_every_line {
            return self.on_the_walk.take().unwrap_or_else(|| self.search.in_line(game.replay()));
        }
        self.search.in_variations(game).unwrap_or_else(|error| {
            game.diagnostics.report(Code::TooLarge, None, || error.to_string());
            Vec::new()
        })
    }

    fn is_listed(&self, found: &Vec<Match>) -> bool {
        !found.is_empty()
    }
}
