//! Many deals at once, which cross as lists and bytes rather than as JSON.

use bmn_core::Outcome;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyByteArray, PyList, PyString},
};

use crate::refused;

/// Each game's cards and tricks, as native 64-bit numbers; then a byte each for its winner, and for
/// whether it is endless.
pub type Columns<'py> = [Bound<'py, PyByteArray>; 4];

/// Some deals, ready to be played.
#[pyclass(frozen, module = "bmn._native")]
pub struct Deals(pub bmn_core::Deals);

#[pymethods]
impl Deals {
    /// From strings, the first of which has the index `first`.
    #[staticmethod]
    fn of_texts(texts: &Bound<'_, PyList>, first: usize) -> PyResult<Deals> {
        let mut deals = bmn_core::Deals::with_capacity(texts.len());
        for (text, index) in texts.iter().zip(first..) {
            let not_text = |_| PyTypeError::new_err(format!("deal {index} is not a string"));
            let text = text.cast::<PyString>().map_err(not_text)?.to_str()?;
            deals.push_text(text).map_err(|cause| refused(format!("deal {index}: {cause}")))?;
            texts.py().check_signals()?;
        }
        Ok(Deals(deals))
    }

    /// From equal rows of debts. Each has a split, as a native 16-bit number.
    #[staticmethod]
    fn of_debts(py: Python<'_>, debts: &[u8], splits: &[u8], first: usize) -> PyResult<Deals> {
        let splits = splits.as_chunks().0;
        let size = debts.len().checked_div(splits.len()).unwrap_or(0);
        let mut deals = bmn_core::Deals::with_capacity(splits.len());
        for (row, &split) in splits.iter().enumerate() {
            let pushed =
                deals.push_debts(&debts[row * size..][..size], u16::from_ne_bytes(split).into());
            pushed.map_err(|cause| refused(format!("deal {}: {cause}", first + row)))?;
            py.check_signals()?;
        }
        Ok(Deals(deals))
    }

    /// Whether playing them takes less time than starting a thread would.
    fn are_quick(&self) -> bool {
        self.0.are_quick()
    }
}

pub fn columns<'py>(py: Python<'py>, outcomes: &[Outcome]) -> PyResult<Columns<'py>> {
    Ok([
        column(py, outcomes, |it| it.length().cards.to_ne_bytes())?,
        column(py, outcomes, |it| it.length().tricks.to_ne_bytes())?,
        column(py, outcomes, |it| [it.winner().map_or(0, u8::from)])?,
        column(py, outcomes, |it| [it.period().is_some().into()])?,
    ])
}

fn column<'py, const BYTES: usize>(
    py: Python<'py>,
    outcomes: &[Outcome],
    cell: impl Fn(&Outcome) -> [u8; BYTES],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, BYTES * outcomes.len(), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(outcomes).for_each(|(to, it)| *to = cell(it));
        Ok(())
    })
}
