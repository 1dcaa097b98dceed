//! The compiled half of the Python package. Questions and answers cross as JSON, so that Python
//! gets exactly what the program prints. `python/bmn/_native.pyi` has its types.

mod question;

use std::{
    ffi::OsString,
    io,
    path::PathBuf,
    sync::{Mutex, MutexGuard},
};

use bmn_core::{Deals, Error, ErrorKind, Monitor, Rules, Work, unstable::Ended};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyTypeError, PyValueError},
    prelude::*,
    pybacked::PyBackedBytes,
    types::{PyBytes, PyList, PyString},
};
use question::Question;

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

    /// Plays deals that are strings, the first of which has the index `first`.
    fn play_texts<'py>(
        &self,
        texts: &Bound<'py, PyList>,
        first: usize,
        rules: &str,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let mut deals = Deals::default();
        for (text, index) in texts.iter().zip(first..) {
            let not_text = |_| PyTypeError::new_err(format!("deal {index} is not a string"));
            let text = text.cast::<PyString>().map_err(not_text)?.to_str()?;
            deals.push_text(text).map_err(|cause| refused(format!("deal {index}: {cause}")))?;
        }
        self.play(texts.py(), &deals, rules)
    }

    /// Plays deals that are equal rows of debts. Each has a split, as a native 16-bit number.
    fn play_debts<'py>(
        &self,
        py: Python<'py>,
        debts: &[u8],
        splits: &[u8],
        first: usize,
        rules: &str,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let splits = splits.as_chunks().0;
        let size = debts.len().checked_div(splits.len()).unwrap_or(0);
        let mut deals = Deals::default();
        py.detach(|| {
            splits.iter().enumerate().try_for_each(|(row, &split)| {
                let pushed = deals
                    .push_debts(&debts[row * size..][..size], u16::from_ne_bytes(split).into());
                pushed.map_err(|cause| refused(format!("deal {}: {cause}", first + row)))
            })
        })?;
        self.play(py, &deals, rules)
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

    /// Four native 64-bit numbers for each deal: its cards, tricks and winner, and 1 if it is endless.
    fn play<'py>(
        &self,
        py: Python<'py>,
        deals: &Deals,
        rules: &str,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let rules: Rules = rules.parse().map_err(refused)?;
        let outcomes = py.detach(|| self.work.play_many(deals, rules)).map_err(raised)?;
        PyBytes::new_with(py, 32 * outcomes.len(), |bytes| {
            for (row, outcome) in bytes.as_chunks_mut::<32>().0.iter_mut().zip(&outcomes) {
                let (length, winner) = (outcome.length(), outcome.winner().map_or(0, u8::from));
                let cells =
                    [length.cards, length.tricks, winner.into(), outcome.period().is_some().into()];
                row.copy_from_slice(cells.map(u64::to_ne_bytes).as_flattened());
            }
            Ok(())
        })
    }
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
    module.add_function(wrap_pyfunction!(run_program, module)?)
}
