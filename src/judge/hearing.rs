//! The judge, and the steps that it takes a record through.

use std::sync::{Arc, OnceLock};

use super::analysis::{self, Opinion};
use super::parts::{Part, parts};
use super::scorer::Scorer;
use super::{DeadFrom, Judgement, Options, Review, Score, Task};
use crate::engine::EngineError;
use crate::engine::gtp::Engine;
use crate::go::Game;
use crate::record::Record;
use crate::record::diagnostic::{Code, Diagnostics, Severity};
use crate::record::overrides::Overridden;
use crate::record::replay::{Observer, Recorder, Route, Variation};

/// Checks, replays and counts records under one set of [`Options`], and changes none of them.
///
/// It keeps its board and its engine from one record to the next, so use one judge for many
/// records. For another thread, clone it: the clone starts a GTP engine of its own,
/// and shares a [`KataGo`](crate::KataGo).
///
/// ```
/// use kifu::{Judge, Options, RuleSet, Status};
///
/// let suicide = kifu::read("(;SZ[3]AB[aa]AW[ba][bb][ac]PL[B];B[ab])")?;
/// assert_eq!(Judge::default().check(&suicide).status(), Status::Error);
///
/// let mut judge = Judge::new(Options::new().rule_set(RuleSet::NewZealand));
/// assert_eq!(judge.check(&suicide).status(), Status::Ok);
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Default)]
pub struct Judge {
    options: Arc<Options>,
    game: Option<Game>,
    engine: Option<Engine>,
}

impl Clone for Judge {
    fn clone(&self) -> Judge {
        Judge::new(self.options().clone())
    }
}

impl std::fmt::Debug for Judge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Judge").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Judge {
    /// A judge with these options. An engine starts when it is first needed.
    pub fn new(options: Options) -> Judge {
        let engine = options.engine.clone().map(|(command, timeout)| Engine::new(command, timeout));
        Judge { options: Arc::new(options), game: None, engine }
    }

    /// The options that it judges by.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Validates syntax, values and every move of every variation, as `kifu check` does.
    pub fn check<'r>(&mut self, record: &'r Record) -> Judgement<'r> {
        let mut hearing = self.hear(record, Task::Check);
        hearing.walk(&mut ());
        hearing.conclude()
    }

    /// Plays one line and judges only that, as `kifu replay` does.
    pub fn replay<'r>(&mut self, record: &'r Record) -> Judgement<'r> {
        self.hear(record, Task::Replay).replay().conclude()
    }

    /// Plays one line and counts its last position, as `kifu score` does.
    pub fn score<'r>(&mut self, record: &'r Record) -> Judgement<'r> {
        self.hear(record, Task::Score).replay().count().conclude()
    }

    /// Plays one line and gives the lead after every move, as `kifu review` does.
    ///
    /// ```
    /// let record = kifu::read("(;SZ[9]KM[7];B[ee];W[aa])")?;
    /// let judgement = kifu::Judge::default().review(&record);
    /// let positions = judgement.review().unwrap().positions();
    /// assert!(positions[2].lead > positions[1].lead);
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn review<'r>(&mut self, record: &'r Record) -> Judgement<'r> {
        self.hear(record, Task::Review).replay().review().conclude()
    }

    /// As [`replay`](Judge::replay), but its JSON is the whole record, as from `kifu convert`.
    pub fn convert<'r>(&mut self, record: &'r Record) -> Judgement<'r> {
        self.hear(record, Task::Convert).replay().conclude()
    }

    /// Reads a record under the options, for a caller that looks at it between the steps.
    pub(crate) fn hear<'r>(&mut self, record: &'r Record, task: Task) -> Hearing<'_, 'r> {
        let line = if task == Task::Check { Variation::MAIN } else { self.options.line() };
        let Overridden { record, stated } = record.read_under(&self.options.overrides, line);
        let so_far = Judgement {
            task,
            options: Arc::clone(&self.options),
            diagnostics: record.diagnostics.clone(),
            record,
            stated,
            replay: OnceLock::new(),
            score: None,
            review: None,
        };
        Hearing { judge: self, so_far: Box::new(so_far) }
    }
}

/// A record before the judge. The steps are `walk` or `replay`, perhaps `count` or `review`, and `conclude`.
pub(crate) struct Hearing<'j, 'r> {
    judge: &'j mut Judge,
    /// Its diagnostics have neither their places nor their final severities yet. It is boxed
    /// because the steps pass it on by value.
    pub so_far: Box<Judgement<'r>>,
}

impl<'j, 'r> Hearing<'j, 'r> {
    /// Judges the moves: for a check the whole tree, and otherwise the options' line.
    pub fn walk(&mut self, observer: &mut impl Observer) {
        let mut diagnostics = std::mem::take(&mut self.so_far.diagnostics);
        let so_far = &self.so_far;
        let route = if so_far.task == Task::Check { Route::Tree } else { so_far.options.route() };
        let game =
            self.judge.game.get_or_insert_with(|| Game::new(so_far.info().size, so_far.rules()));
        so_far.walk(route).run(game, observer, &mut diagnostics);
        self.so_far.diagnostics = diagnostics;
    }

    /// Walks, and writes the line down.
    pub fn replay(mut self) -> Hearing<'j, 'r> {
        let mut recorder = Recorder::new(self.so_far.record());
        self.walk(&mut recorder);
        self.so_far.replay = OnceLock::from(recorder.finish());
        self
    }

    /// Counts the position that the line ends in.
    pub fn count(mut self) -> Hearing<'j, 'r> {
        let (so_far, options) = (&self.so_far, &self.so_far.options);
        let mut diagnostics = Diagnostics::default();
        let line_is_sound = so_far.diagnostics.worst() < Some(Severity::Error);
        let ask = |katago| analysis::last_position(katago, so_far, &mut diagnostics);
        let opinion = options.katago.as_ref().map(ask);
        let scorer =
            Scorer::new(so_far.record(), so_far.replay(), options, line_is_sound, &mut diagnostics);
        let score = match (opinion, &mut self.judge.engine) {
            (Some(opinion), _) => by_katago(opinion, scorer),
            (None, Some(engine)) => by_engine(engine, scorer, so_far),
            (None, None) => scorer.score(),
        };
        self.so_far.score = Some(Box::new(score));
        self.so_far.diagnostics.add_other_kinds(diagnostics);
        self
    }

    /// Judges every position of the line.
    pub fn review(mut self) -> Hearing<'j, 'r> {
        let mut diagnostics = Diagnostics::default();
        self.so_far.review = Some(Review::of(&self.so_far, &mut diagnostics));
        self.so_far.diagnostics.add_other_kinds(diagnostics);
        self
    }

    /// Gives the diagnostics their places in the file, and the severities that the options ask for.
    pub fn conclude(self) -> Judgement<'r> {
        let mut judgement = self.so_far;
        judgement.compare_with_expectations();
        if judgement.options.policy.denies(Code::NotFf4) {
            judgement.record.hold_against_ff4(&mut judgement.diagnostics);
        }
        judgement.record.place(&mut judgement.diagnostics);
        judgement.diagnostics.apply(&judgement.options.policy);
        *judgement
    }
}

fn by_katago(opinion: Result<Opinion, EngineError>, scorer: Scorer<'_>) -> Score {
    match opinion {
        Ok(opinion) => scorer.by_katago(opinion),
        Err(error) => scorer.failed(DeadFrom::Engine, Code::EngineFailed, error.to_string()),
    }
}

fn by_engine(engine: &mut Engine, scorer: Scorer<'_>, game: &Judgement<'_>) -> Score {
    let (replay, handicap) = (game.replay(), game.record().handicap.stones);
    let ask =
        |last: Part| engine.dead_stones(&last.stretch, replay.board(), scorer.komi(), handicap);
    match parts(replay).last().map_or(Ok(Vec::new()), ask) {
        Ok(points) => scorer.by_engine(&points),
        Err(error) => scorer.failed(DeadFrom::Engine, Code::EngineFailed, error.to_string()),
    }
}
