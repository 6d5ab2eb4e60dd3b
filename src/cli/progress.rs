//! A progress bar on a terminal. It goes by bytes, as the number of games is not known ahead.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::batch::Inputs;

/// A run that is over by then shows no bar at all.
const DELAY: Duration = Duration::from_millis(200);

pub(super) struct Progress<'a> {
    inputs: Option<&'a Inputs>,
    started: Instant,
    bar: Option<ProgressBar>,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

impl Progress<'_> {
    pub fn new(inputs: &Inputs, quiet: bool) -> Progress<'_> {
        Progress {
            inputs: Some(inputs).filter(|_| !quiet && io::stderr().is_terminal()),
            started: Instant::now(),
            bar: None,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn update(&mut self, games: u64, bytes: u64) {
        let elapsed = self.elapsed();
        if let Some(inputs) = self.inputs.take_if(|_| elapsed > DELAY).cloned() {
            let bar = ProgressBar::no_length().with_style(style("{spinner} {msg}"));
            self.bar = Some(bar.clone());
            // Sizing a large folder takes a while, and the work need not wait for it.
            std::thread::spawn(move || {
                if let Some(total) = inputs.total_bytes() {
                    bar.set_length(total);
                    bar.set_style(style("{wide_bar} {percent:>3}%  {msg}, {eta} left"));
                }
            });
        }
        if let Some(bar) = &self.bar {
            bar.set_message(format!(
                "{games} games, {:.0} a second",
                games as f64 / elapsed.as_secs_f64()
            ));
            bar.set_position(bytes);
        }
    }

    /// Takes the bar off the screen while something else is written there.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
