//! From what a caller asks to the parameters of a run.

use crate::{Backend, Error, Search};

/// Options from which a search's parameters follow.
pub trait Choose {
    /// The search.
    type Search: Search;

    /// The parameters, given those of a saved run.
    fn choose(
        &self,
        stored: Option<&Self::Search>,
        setting: Setting,
    ) -> Result<Self::Search, Error>;
}

/// How a run will be carried out, which some defaults depend on.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// Whether a time limit will end it.
    pub is_timed: bool,
    /// What it will play on, beside the CPU.
    pub gpus: Gpus<'a>,
}

/// The GPUs that a run will have.
#[derive(Clone, Copy)]
pub enum Gpus<'a> {
    /// It will have none.
    None,
    /// Any in this backend, with so many threads.
    Here(&'a Backend, usize),
    /// Some on other machines, which cannot be timed.
    Elsewhere,
}

impl Gpus<'_> {
    /// Whether the caller has asked for them, and not just left them to be found.
    pub fn are_asked_for(self) -> bool {
        match self {
            Gpus::None => false,
            Gpus::Here(backend, _) => matches!(backend.parts(), [Some(_), None]),
            Gpus::Elsewhere => true,
        }
    }
}
