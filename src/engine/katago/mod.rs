//! KataGo's analysis engine: one process that many threads ask at once, in lines of JSON.

mod protocol;
mod session;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Duration;

pub(crate) use self::protocol::{Evaluation, Query, Wanted};
use self::session::{Failure, Session};
use super::{EngineError, USUAL_TIMEOUT};

/// Where neither the user nor their configuration says.
const USUAL_VISITS: u32 = 100;
/// An engine that fails this often before its first answer is not started again.
const MOST_FALSE_STARTS: u32 = 6;

/// KataGo with one network, to judge positions in place of the built-in estimator.
///
/// Its process starts when it is first needed. Clones share that process, also between threads,
/// and it ends with the last of them.
///
/// ```no_run
/// use kifu::{Judge, KataGo, Options};
///
/// let katago = KataGo::new("network.bin.gz").visits(400);
/// let record = kifu::read("(;SZ[9]KM[7];B[ee];W[aa])")?;
/// let judgement = Judge::new(Options::new().katago(katago)).review(&record);
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct KataGo {
    launch: Launch,
    shared: Arc<Shared>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Launch {
    program: PathBuf,
    model: PathBuf,
    config: Option<PathBuf>,
    visits: Option<NonZeroU32>,
    timeout: Duration,
}

#[derive(Debug, Default)]
struct Shared {
    running: Mutex<Running>,
    /// Held for reading by each game in flight, and for writing by one that is tried alone.
    floor: RwLock<()>,
    workload: Arc<Workload>,
}

/// How far the engine has come. It does not keep the engine alive.
#[derive(Debug, Default)]
pub(crate) struct Workload {
    /// The positions of every game so far, and those among them that need no more work.
    pub asked: AtomicU64,
    pub done: AtomicU64,
}

#[derive(Debug, Default)]
struct Running {
    session: Option<Arc<Session>>,
    false_starts: u32,
    has_ever_answered: bool,
}

/// The answers about one game.
#[derive(Debug, Default)]
pub(crate) struct Analysis {
    /// For each query, the positions that it asked about, in order.
    pub evaluations: Vec<Vec<Evaluation>>,
    pub warnings: Vec<String>,
    /// What went wrong in a first attempt, among other games.
    pub setback: Option<EngineError>,
}

impl PartialEq for KataGo {
    fn eq(&self, other: &KataGo) -> bool {
        self.launch == other.launch
    }
}

impl Eq for KataGo {}

impl KataGo {
    /// The `katago` on PATH with this network file, a configuration that suits the machine, and
    /// 100 visits a position.
    pub fn new(model: impl Into<PathBuf>) -> KataGo {
        let (program, model) = ("katago".into(), model.into());
        KataGo::of(Launch { program, model, config: None, visits: None, timeout: USUAL_TIMEOUT })
    }

    /// Runs this program.
    pub fn program(self, program: impl Into<PathBuf>) -> KataGo {
        KataGo::of(Launch { program: program.into(), ..self.launch })
    }

    /// Uses this analysis configuration, and its number of visits unless that is given too.
    pub fn config(self, file: impl Into<PathBuf>) -> KataGo {
        KataGo::of(Launch { config: Some(file.into()), ..self.launch })
    }

    /// Searches each position this long. With 1, the network judges alone; 0 counts as 1.
    pub fn visits(self, visits: u32) -> KataGo {
        KataGo::of(Launch { visits: NonZeroU32::new(visits.max(1)), ..self.launch })
    }

    /// Takes the engine as hung when it has answered nothing for this long. The default is a minute.
    pub fn timeout(self, timeout: Duration) -> KataGo {
        KataGo::of(Launch { timeout, ..self.launch })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn workload(&self) -> Arc<Workload> {
        Arc::clone(&self.shared.workload)
    }

    fn of(launch: Launch) -> KataGo {
        KataGo { launch, shared: Arc::default() }
    }

    /// Asks about one game. If the engine breaks down with several in flight, nobody knows which
    /// is to blame, so each is tried once more alone.
    pub(crate) fn analyze(&self, queries: &[Query]) -> Result<Analysis, EngineError> {
        let floor = &self.shared.floor;
        let among_others = floor.read().unwrap_or_else(PoisonError::into_inner);
        let setback = match self.attempt(queries) {
            Err(Failure { error, may_be_anothers: true }) => error,
            outcome => return outcome.map_err(|failure| failure.error),
        };
        drop(among_others);
        let _alone = floor.write().unwrap_or_else(PoisonError::into_inner);
        let analysis = self.attempt(queries).map_err(|failure| failure.error)?;
        Ok(Analysis { setback: Some(setback), ..analysis })
    }

    fn attempt(&self, queries: &[Query]) -> Result<Analysis, Failure> {
        let Launch { config, visits, timeout, .. } = &self.launch;
        let visits = visits.map(NonZeroU32::get).or(config.is_none().then_some(USUAL_VISITS));
        self.session()?.ask(queries, visits, *timeout, &self.shared.workload)
    }

    fn session(&self) -> Result<Arc<Session>, EngineError> {
        let mut running = self.shared.running.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(session) = running.session.clone() {
            let Some(breakdown) = session.breakdown() else { return Ok(session) };
            running.has_ever_answered |= session.has_answered();
            running.false_starts += u32::from(!running.has_ever_answered);
            if running.false_starts >= MOST_FALSE_STARTS {
                return Err(breakdown);
            }
            running.session = None;
        }
        Ok(Arc::clone(running.session.insert(Arc::new(self.start()?))))
    }

    fn start(&self) -> Result<Session, EngineError> {
        let Launch { program, model, config, .. } = &self.launch;
        let written = config.is_none().then(write_config).transpose().map_err(|error| {
            let cause = format!("its configuration cannot be written: {error}");
            EngineError::Start { program: program.display().to_string(), cause }
        })?;
        let mut command = Command::new(program);
        command.args(["analysis", "-config"]).args(config.as_ref().or(written.as_ref()));
        command.arg("-model").arg(model);
        // The user's configuration may report from either side.
        command.args(["-override-config", "reportAnalysisWinratesAs=BLACK"]);
        Session::start(&mut command, written)
    }
}

/// Many positions at once with one thread each make the best use of a CPU and of a GPU alike.
fn write_config() -> io::Result<PathBuf> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let positions = (2 * cores).clamp(4, 64);
    let text = format!(
        "numAnalysisThreads = {positions}\n\
         numSearchThreadsPerAnalysisThread = 1\n\
         numEigenThreadsPerModel = {cores}\n\
         nnMaxBatchSize = {positions}\n\
         nnCacheSizePowerOfTwo = 17\n\
         reportAnalysisWinratesAs = BLACK\n"
    );
    let name = format!("kifu-katago-{:016x}.cfg", RandomState::new().hash_one(cores));
    let path = std::env::temp_dir().join(name);
    let mut file = std::fs::File::create_new(&path)?;
    file.write_all(text.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(&path)))?;
    Ok(path)
}
