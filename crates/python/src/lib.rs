//! The compiled half of the Python package. Questions and answers cross as JSON, so that Python
//! gets exactly what the program prints. `python/bmn/_native.pyi` has its types.

mod bulk;
mod question;

use std::{
    ffi::OsString,
    io,
    path::PathBuf,
    sync::{Mutex, MutexGuard},
};

use bmn_core::{
    DEFAULT_MAX_TRICKS, Error, ErrorKind, Monitor, Replay, Rules, Work, read_deal, unstable::Ended,
};
use bulk::{Columns, Deals};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError},
    prelude::*,
    pybacked::PyBackedBytes,
    types::PyBytes,
};
use question::Question;

/// As in the program, and for the same reason.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        ErrorKind::Cancelled => PyKeyboardInterrupt::new_err(message),
        ErrorKind::Device | ErrorKind::Replay => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

fn refused(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Reads what the Python half wrote. A place in that text would mean nothing to the user.
fn read<'a, T: serde::Deserialize<'a>>(json: &'a str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        refused(error.to_string().trim_end_matches(&place))
    })
}

/// One call, which another thread can watch and cancel.
#[pyclass(frozen, module = "bmn._native")]
struct Call {
    monitor: Monitor,
    work: Work,
    ended: Mutex<Option<Ended>>,
}

#[pymethods]
impl Call {
    #[new]
    fn new(how: &str) -> PyResult<Call> {
        let monitor = Monitor::default();
        let work = read::<Work>(how)?.monitor(monitor.clone());
        Ok(Call { monitor, work, ended: Mutex::default() })
    }

    /// Answers a question, which may refer to `packs` by their indices.
    fn ask(&self, py: Python<'_>, question: &str, packs: Vec<PyBackedBytes>) -> PyResult<String> {
        let question: Question = read(question)?;
        py.detach(|| {
            let mut ended = None;
            let answer = question.answer(&self.work, &packs, &mut ended);
            *self.ended() = ended;
            answer.map_err(raised)
        })
    }

    /// Plays some deals under an ending.
    fn play<'py>(&self, py: Python<'py>, deals: &Deals, rules: &str) -> PyResult<Columns<'py>> {
        let rules: Rules = rules.parse().map_err(refused)?;
        bulk::columns(py, &py.detach(|| self.work.play_many(&deals.0, rules)).map_err(raised)?)
    }

    /// Makes the call end soon.
    fn cancel(&self) {
        self.monitor.cancel();
    }

    /// How far it has got, as JSON.
    fn progress(&self) -> String {
        question::json(&self.monitor.progress())
    }

    /// What the user should know of how it was done.
    fn warnings(&self) -> Vec<String> {
        self.monitor.warnings()
    }

    /// The work of a search, whole or not. It is an error if that is too much for a pack.
    fn pack<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let pack = self.ended().as_ref().map(Ended::pack).transpose().map_err(refused)?;
        Ok(pack.map(|bytes| PyBytes::new(py, &bytes)))
    }
}

impl Call {
    fn ended(&self) -> MutexGuard<'_, Option<Ended>> {
        self.ended.lock().expect("nothing panics while it holds the run")
    }
}

/// The outcome of a deal in any notation, as JSON. Writing the question so would take longer than
/// answering it.
#[pyfunction]
fn play(
    deal: &str,
    rules: &str,
    pickup: &str,
    seed: Option<u64>,
    max_tricks: Option<u64>,
) -> PyResult<String> {
    let house =
        question::house(rules.parse().map_err(refused)?, pickup.parse().map_err(refused)?, seed);
    let replay = read_deal(deal)
        .and_then(|deal| Replay::under(deal, house, max_tricks.unwrap_or(DEFAULT_MAX_TRICKS)));
    Ok(question::json(&replay.map_err(raised)?))
}

/// Runs the `bmn` command, which is installed as `program`, and gives its exit status.
#[pyfunction]
fn run_program(py: Python<'_>, program: PathBuf, args: Vec<OsString>) -> u8 {
    py.detach(|| bmn::run_program(Some(program), args))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Call>()?;
    module.add_class::<Deals>()?;
    module.add_function(wrap_pyfunction!(play, module)?)?;
    module.add_function(wrap_pyfunction!(run_program, module)?)
}
