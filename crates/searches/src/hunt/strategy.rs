//! The two ways to hunt.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Which games a hunt plays.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Random deals.
    #[default]
    Deals,
    /// Games that share a long past with one just played. They suit a GPU.
    Forks,
}

impl Strategy {
    pub(super) fn is_default(&self) -> bool {
        *self == Strategy::default()
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Strategy {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Strategy, Self::Err> {
        Strategy::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}
