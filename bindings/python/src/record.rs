//! One record, and the questions that a judge answers about it.

use std::sync::Arc;

use kifu::{Entry, Judgement, PictureOptions, Size, Theme};
use numpy::{IntoPyArray, PyArray2, PyArray3};
use pyo3::prelude::*;

use crate::arrays;
use crate::calls::{bad_keyword, interruptible, unlocked, value_error};
use crate::judge::Judge;
use crate::pattern::{Found, Pattern};
use crate::tree::Tree;

/// An entry. If it has a `refusal`, nothing else may be asked of it.
#[pyclass(frozen, module = "kifu._native")]
pub struct Record(pub Arc<Entry>);

/// What the judge is to do, by the name of the command that does it.
#[derive(Clone, Copy, PartialEq)]
enum Command {
    Check,
    Replay,
    Score,
    Convert,
    Page,
}

impl Command {
    fn named(name: &str) -> PyResult<Command> {
        Ok(match name {
            "check" => Command::Check,
            "replay" => Command::Replay,
            "score" => Command::Score,
            "convert" => Command::Convert,
            _ => return Err(bad_keyword("command", name)("give check, replay, score or convert")),
        })
    }

    fn run<T>(
        self,
        entry: &Entry,
        judge: &Judge,
        answer: impl FnOnce(&Judgement<'_>) -> PyResult<T>,
    ) -> PyResult<T> {
        let record = entry.record().map_err(value_error)?;
        answer(&judge.ask(|judge| match self {
            Command::Check => judge.check(record),
            Command::Replay => judge.replay(record),
            Command::Score => judge.score(record),
            Command::Convert => judge.convert(record),
            Command::Page => judge.score_and_review(record),
        }))
    }
}

impl Record {
    /// Only a count takes long enough for Ctrl-C to matter, above all by an engine.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        judge: &Judge,
        command: Command,
        answer: impl FnOnce(&Judgement<'_>) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        if matches!(command, Command::Score | Command::Page) {
            let (entry, judge) = (Arc::clone(&self.0), judge.clone());
            interruptible(py, move || command.run(&entry, &judge, answer))?
        } else {
            unlocked(py, || command.run(&self.0, judge, answer))?
        }
    }
}

#[pymethods]
impl Record {
    #[staticmethod]
    fn from_state(py: Python<'_>, state: &[u8]) -> PyResult<Record> {
        Ok(Record(Arc::new(unlocked(py, || Entry::from_state(state))?.map_err(value_error)?)))
    }

    fn to_state(&self) -> Vec<u8> {
        self.0.to_state()
    }

    #[getter]
    fn source(&self) -> &str {
        self.0.source()
    }

    #[getter]
    fn game(&self) -> Option<u64> {
        self.0.game()
    }

    #[getter]
    fn title(&self) -> String {
        self.0.title()
    }

    #[getter]
    fn refusal(&self) -> Option<String> {
        self.0.refusal_json()
    }

    #[getter]
    fn is_refusal(&self) -> bool {
        !self.0.refusal().is_empty()
    }

    fn json(&self, py: Python<'_>, judge: &Judge, command: &str) -> PyResult<String> {
        let (source, number) = (self.0.source().to_owned(), self.0.game().unwrap_or(1));
        self.ask(py, judge, Command::named(command)?, move |game| Ok(game.to_json(&source, number)))
    }

    fn info(&self, py: Python<'_>, judge: &Judge) -> PyResult<String> {
        self.ask(py, judge, Command::Replay, |game| Ok(game.info_to_json()))
    }

    fn fingerprint(&self, py: Python<'_>, judge: &Judge) -> PyResult<String> {
        self.ask(py, judge, Command::Replay, |game| Ok(game.fingerprint().to_string()))
    }

    fn sgf(&self, py: Python<'_>, judge: &Judge, command: &str) -> PyResult<String> {
        self.ask(py, judge, Command::named(command)?, |game| Ok(game.to_sgf()))
    }

    fn html(&self, py: Python<'_>, judge: &Judge, at_the_count: bool) -> PyResult<String> {
        let options = PictureOptions::new().open_at(if at_the_count { u32::MAX } else { 0 });
        self.ask(py, judge, Command::Page, move |game| game.to_html(&options).map_err(value_error))
    }

    fn svg(&self, py: Python<'_>, judge: &Judge, command: &str, look: Look) -> PyResult<String> {
        self.ask(py, judge, Command::named(command)?, move |game| {
            game.to_svg(&look.options(game.info().size)?).map_err(value_error)
        })
    }

    fn find(
        &self,
        py: Python<'_>,
        judge: &Judge,
        pattern: &Pattern,
        in_variations: bool,
    ) -> PyResult<Vec<Found>> {
        let find = |game: &Judgement<'_>| pattern.matches(game, in_variations);
        unlocked(py, || Command::Replay.run(&self.0, judge, find))?
    }

    fn tree(&self, py: Python<'_>) -> PyResult<Tree> {
        unlocked(py, || self.0.record().map(|record| Tree(record.tree())))?.map_err(value_error)
    }

    fn positions<'py>(
        &self,
        py: Python<'py>,
        judge: &Judge,
        symmetry: i64,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let symmetry = arrays::symmetry(symmetry)?;
        let array = move |game: &Judgement<'_>| arrays::positions(game.replay(), symmetry);
        Ok(self.ask(py, judge, Command::Replay, array)?.into_pyarray(arrays::ready(py)?))
    }

    fn moves<'py>(
        &self,
        py: Python<'py>,
        judge: &Judge,
        symmetry: i64,
    ) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let symmetry = arrays::symmetry(symmetry)?;
        let array = move |game: &Judgement<'_>| arrays::moves(game.replay(), symmetry);
        Ok(self.ask(py, judge, Command::Replay, array)?.into_pyarray(arrays::ready(py)?))
    }

    fn ownership<'py>(
        &self,
        py: Python<'py>,
        judge: &Judge,
        symmetry: i64,
    ) -> PyResult<Option<Bound<'py, PyArray2<i8>>>> {
        let (symmetry, py) = (arrays::symmetry(symmetry)?, arrays::ready(py)?);
        let array = move |game: &Judgement<'_>| Ok(arrays::ownership(game, symmetry));
        Ok(self.ask(py, judge, Command::Score, array)?.map(|array| array.into_pyarray(py)))
    }
}

/// The keywords of `Record.to_svg`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Look {
    moves: Option<(u32, u32)>,
    crop: bool,
    region: Option<String>,
    theme: String,
    coordinates: bool,
    captions: bool,
}

impl Look {
    fn options(&self, size: Size) -> PyResult<PictureOptions> {
        let mut options =
            PictureOptions::new().coordinates(self.coordinates).captions(self.captions);
        if let Some((first, last)) = self.moves {
            options = options.moves(first..=last);
        }
        if self.crop {
            options = options.crop();
        }
        if let Some(text) = &self.region {
            let corners = text.split_once(':').and_then(|(a, b)| size.point(a).zip(size.point(b)));
            let advice = format!("give two corners on the {size} board, as in A1:C3");
            let (corner, opposite) = corners.ok_or(advice).map_err(bad_keyword("region", text))?;
            options = options.region(corner, opposite);
        }
        Ok(options.theme(match self.theme.as_str() {
            "wood" => Theme::Wood,
            "paper" => Theme::Paper,
            name => return Err(bad_keyword("theme", name)("give wood or paper")),
        }))
    }
}
