//! One set of options, with the judges that have been made for it.

use std::sync::{Arc, Mutex};

use kifu::{Options, bindings};
use pyo3::prelude::*;

use crate::calls::{given, lock, option_error};

/// Each thread that is at work takes a judge of its own, and an engine lasts from game to game.
#[pyclass(frozen, module = "kifu._native")]
#[derive(Clone)]
pub struct Judge {
    pub options: Arc<Options>,
    idle: Arc<Mutex<Vec<kifu::Judge>>>,
    /// A forked process shares the pipes of its parent's engines, and must leave those alone.
    process: u32,
}

#[pymethods]
impl Judge {
    /// With the keywords that a record was read with, and those of one call.
    #[new]
    fn new(read_with: &str, called_with: &str) -> PyResult<Judge> {
        let earlier = bindings::options_of(&given(read_with).runner().map_err(option_error)?);
        let options = Arc::new(given(called_with).options(&earlier).map_err(option_error)?);
        Ok(Judge { options, idle: Arc::default(), process: std::process::id() })
    }
}

impl Judge {
    pub fn ask<T>(&self, question: impl FnOnce(&mut kifu::Judge) -> T) -> T {
        let new = || kifu::Judge::new(Options::clone(&self.options));
        let idle = self.is_at_home().then(|| lock(&self.idle).pop()).flatten();
        let mut judge = idle.unwrap_or_else(new);
        let answer = question(&mut judge);
        if self.is_at_home() {
            lock(&self.idle).push(judge);
        }
        answer
    }

    fn is_at_home(&self) -> bool {
        self.process == std::process::id()
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        if !self.is_at_home() {
            std::mem::forget(Arc::clone(&self.idle));
        }
    }
}
