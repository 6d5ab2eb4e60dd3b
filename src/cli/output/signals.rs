//! A signal removes unfinished files, kills the engines, lets the line in progress end, and exits.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, TryLockError};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine;

static TEMP_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static WRITING: Mutex<()> = Mutex::new(());
static IS_STOPPING: AtomicBool = AtomicBool::new(false);

/// A write to a pipe that nobody reads never ends.
const PATIENCE: Duration = Duration::from_secs(2);
const INTERRUPTED: i32 = 130;

/// Held while a temporary file is made, renamed or removed.
pub(super) fn files_to_remove() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMP_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Held during a write to a stream. After a signal it never returns, since what would be written
/// then may only be that the engine has died.
pub(super) fn writing() -> MutexGuard<'static, ()> {
    while IS_STOPPING.load(Ordering::SeqCst) {
        thread::park();
    }
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stop(exit: impl FnOnce()) {
    IS_STOPPING.store(true, Ordering::SeqCst);
    let temp_files = files_to_remove();
    for path in temp_files.iter() {
        let _ = std::fs::remove_file(path);
    }
    let _engines = engine::stop_all();
    let started = Instant::now();
    let _writing = loop {
        match WRITING.try_lock() {
            Err(TryLockError::WouldBlock) if started.elapsed() < PATIENCE => {
                thread::sleep(Duration::from_millis(5));
            }
            lock => break lock,
        }
    };
    exit();
}

pub(super) fn install() {
    static INSTALLED: Once = Once::new();
    // Without a handler, a signal still ends the program.
    INSTALLED.call_once(|| drop(listen()));
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    let mut wanted = vec![SIGINT, SIGXFSZ];
    // Under `nohup`, a closed terminal must not end the run.
    wanted.extend([SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::spawn(move || {
        // With SIGXFSZ caught, a file past the size limit is a failed write like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            stop(|| {
                if signal != SIGINT {
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
                std::process::exit(INTERRUPTED);
            });
        }
    });
    Ok(())
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's handler without changing it")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn listen() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| stop(|| std::process::exit(INTERRUPTED)))
}
