//! What a run reads, keeps and asks.

use std::num::NonZeroU64;

use crate::batch::Sources;
use crate::collection::Selection;
use crate::judge::Options;
use crate::option::{Form, OptionError, OptionSet, Parser, options, parser};

options! {
    /// Asks one [`Question`](crate::ask::Question) about every game of some [`Sources`] that passes
    /// a [`Selection`], as the commands do. Answers come in input order, in little memory.
    ///
    /// ```
    /// use kifu::{Runner, Selection, Sources, ask};
    ///
    /// let runner = Runner::new(Sources::open("fixtures/games.zip")?)
    ///     .selection(Selection::new().size("19".parse()?))
    ///     .unique(true);
    /// let mut results = runner.map(ask::Score, |_, answer| answer?.found().result().cloned());
    /// assert_eq!(results.next().flatten().unwrap().text, "B+39.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug, Default)]
    #[must_use]
    pub struct Runner {
        Batches {
            /// Work on N games at once [default: 0, which is one for each core]
            jobs: Option<usize> = JOBS => jobs;
            /// Stop after N games have been listed
            limit: Option<NonZeroU64> = parser::GAMES => limit;
        }
        Selecting {
            /// Drop a game that repeats an earlier one, however the board is turned
            unique: bool = parser::SWITCH => unique;
        }
    }
    holding {
        sources: Sources,
        options: Options,
        selection: Selection,
    }
    with {
        /// Whether the caller will look at each game's moves, whatever the question needs.
        lists_moves: bool,
    }
}

const JOBS: Parser<usize> =
    Parser::new("N", Form::WholeNumber, |text| parser::whole(text, 0..=u32::MAX as usize));

impl Runner {
    /// A runner that keeps every game, and judges each as its record asks.
    pub fn new(sources: Sources) -> Runner {
        Runner { sources, ..Runner::default() }
    }

    /// Judge under these options.
    pub fn options(self, options: Options) -> Runner {
        Runner { options, ..self }
    }

    /// Keep only the games that pass these filters. Input that gives no record is never left out.
    pub fn selection(self, selection: Selection) -> Runner {
        Runner { selection, ..self }
    }

    /// Sets any option of the runner, its sources, its judge or its filters from text, as
    /// [`Options::set`] does.
    ///
    /// # Errors
    /// If there is no such option, or it cannot take the value.
    pub fn set(self, name: &str, value: &str) -> Result<Runner, OptionError> {
        self.with_one(name, value)
    }

    /// The judge's options, with room for games as large as the sources allow.
    pub(crate) fn judge_options(&self) -> Options {
        self.sources.max_size.into_iter().fold(self.options.clone(), Options::max_size)
    }
}
