//! What the judge finds out about any record.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::{Options, Status};
use crate::go::{Game, Rules};
use crate::record::diagnostic::{Diagnostic, Diagnostics};
use crate::record::overrides::Overrides;
use crate::record::replay::{Recorder, Replay, Route, Variation, Walk};
use crate::record::{Info, Record};

/// What every [`Answer`](super::Answer) has: a record's facts, moves and diagnostics under the options.
#[derive(Clone, Debug)]
pub struct Judgement<'a> {
    pub(crate) takes_every_line: bool,
    pub(crate) options: Arc<Options>,
    /// The record as it reads under the options.
    pub(super) record: Cow<'a, Record>,
    /// The rule set and komi that the record itself gives.
    pub(crate) stated: Overrides,
    pub(crate) diagnostics: Diagnostics,
    /// A check is faster for not writing the moves down, so this may be filled on demand.
    pub(super) replay: OnceLock<Replay>,
}

impl Judgement<'_> {
    /// The record as it reads under the options: with their rule set and komi, if they give any.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The facts of the line that was followed, under the options.
    pub fn info(&self) -> &Info {
        &self.record.info
    }

    /// The rules that the moves were judged by.
    pub fn rules(&self) -> Rules {
        self.options.axes().over(self.record.rules())
    }

    /// How the game fared: the worst of its diagnostics.
    pub fn status(&self) -> Status {
        Status::of(&self.diagnostics)
    }

    /// What reading, replaying and counting turned up, in file order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.list()
    }

    /// The line that was followed. For a check, that is the main line.
    pub fn replay(&self) -> &Replay {
        self.replay.get_or_init(|| self.replay_to(u32::MAX))
    }

    /// Plays the first `moves` moves of that line again, from the start.
    pub fn replay_to(&self, moves: u32) -> Replay {
        let (mut game, mut recorder) =
            (Game::new(self.info().size, self.rules()), Recorder::new(&self.record));
        let route = Route::Line { variation: self.variation(), last_move: moves };
        self.walk(route).run(&mut game, &mut recorder, &mut Diagnostics::default());
        recorder.finish()
    }

    pub(super) fn into_owned(self) -> Judgement<'static> {
        let Judgement { takes_every_line, options, record, stated, diagnostics, replay } = self;
        let record = Cow::Owned(record.into_owned());
        Judgement { takes_every_line, options, record, stated, diagnostics, replay }
    }

    pub(crate) fn variation(&self) -> &Variation {
        if self.takes_every_line { Variation::MAIN } else { self.options.line() }
    }

    /// A walk under the options' rules and limits.
    pub(crate) fn walk<'w>(&'w self, route: Route<'w>) -> Walk<'w> {
        Walk::new(&self.record, self.record.rules(), route)
            .choosing(self.options.axes())
            .times_the_limit(self.options.times_the_limit())
    }
}
