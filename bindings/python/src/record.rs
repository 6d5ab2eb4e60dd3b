//! One record, and the questions that a judge answers about it.

use std::sync::Arc;

use kifu::{Entry, bindings};
use numpy::{IntoPyArray, PyArray2, PyArray3};
use pyo3::prelude::*;

use crate::arrays;
use crate::calls::{given, interruptible, raised, unlocked, value_error};
use crate::judge::Judge;
use crate::pattern::{Found, Pattern};
use crate::tree::Tree;

/// An entry. If it has a `refusal`, nothing else may be asked of it.
#[pyclass(frozen, module = "kifu._native")]
pub struct Record(pub Arc<Entry>);

impl Record {
    /// Only a count takes long enough for Ctrl-C to matter, above all by an engine.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        judge: &Judge,
        counts: bool,
        answer: impl FnOnce(&Entry, &mut kifu::Judge) -> Result<T, bindings::Error> + Send + 'static,
    ) -> PyResult<T> {
        let (entry, judge) = (Arc::clone(&self.0), judge.clone());
        let work = move || judge.ask(|judge| answer(&entry, judge));
        if counts { interruptible(py, work) } else { unlocked(py, work) }?.map_err(raised)
    }
}

#[pymethods]
impl Record {
    #[staticmethod]
    fn from_state(py: Python<'_>, state: &[u8]) -> PyResult<Record> {
        Ok(Record(Arc::new(unlocked(py, || bindings::from_state(state))?.map_err(value_error)?)))
    }

    fn to_state(&self) -> Vec<u8> {
        bindings::to_state(&self.0)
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
        bindings::refusal_json(&self.0)
    }

    fn json(&self, py: Python<'_>, judge: &Judge, command: String) -> PyResult<String> {
        let counts = matches!(command.as_str(), "score" | "review");
        self.ask(py, judge, counts, move |entry, judge| bindings::json(entry, judge, &command))
    }

    fn info(&self, py: Python<'_>, judge: &Judge) -> PyResult<String> {
        self.ask(py, judge, false, |entry, judge| bindings::info(entry, judge))
    }

    fn fingerprint(&self, py: Python<'_>, judge: &Judge) -> PyResult<String> {
        self.ask(py, judge, false, |entry, judge| {
            Ok(bindings::line(entry, judge)?.fingerprint().to_string())
        })
    }

    fn sgf(&self, py: Python<'_>, judge: &Judge, marks: bool) -> PyResult<String> {
        self.ask(py, judge, marks, move |entry, judge| bindings::sgf(entry, judge, marks))
    }

    fn html(&self, py: Python<'_>, judge: &Judge, options: String) -> PyResult<String> {
        self.ask(py, judge, true, move |entry, judge| {
            bindings::html(entry, judge.options(), given(&options))
        })
    }

    fn svg(&self, py: Python<'_>, judge: &Judge, options: String) -> PyResult<String> {
        self.ask(py, judge, true, move |entry, judge| {
            bindings::svg(entry, judge.options(), given(&options))
        })
    }

    fn find(
        &self,
        py: Python<'_>,
        judge: &Judge,
        pattern: Py<Pattern>,
        in_variations: bool,
    ) -> PyResult<Vec<Found>> {
        self.ask(py, judge, false, move |entry, judge| {
            let game = bindings::line(entry, judge)?;
            Ok(pattern.get().matches(&game, in_variations)?)
        })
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
        let array = self.ask(py, judge, false, move |entry, judge| {
            Ok(arrays::positions(bindings::line(entry, judge)?.replay(), symmetry)?)
        });
        Ok(array?.into_pyarray(arrays::ready(py)?))
    }

    fn moves<'py>(
        &self,
        py: Python<'py>,
        judge: &Judge,
        symmetry: i64,
    ) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let symmetry = arrays::symmetry(symmetry)?;
        let array = self.ask(py, judge, false, move |entry, judge| {
            Ok(arrays::moves(bindings::line(entry, judge)?.replay(), symmetry)?)
        });
        Ok(array?.into_pyarray(arrays::ready(py)?))
    }

    fn ownership<'py>(
        &self,
        py: Python<'py>,
        judge: &Judge,
        symmetry: i64,
    ) -> PyResult<Option<Bound<'py, PyArray2<i8>>>> {
        let (symmetry, py) = (arrays::symmetry(symmetry)?, arrays::ready(py)?);
        let array = self.ask(py, judge, true, move |entry, judge| {
            Ok(arrays::ownership(&bindings::score(entry, judge)?, symmetry))
        });
        Ok(array?.map(|array| array.into_pyarray(py)))
    }
}
