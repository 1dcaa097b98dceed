//! From the name of a search, as a manifest has it, to its type.

use crate::{AnyResults, Results, Summarised};

/// Something to do with runs, once their kind is known.
pub(crate) trait Task {
    type Output;

    fn on<S: Summarised>(self, wrap: fn(Results<S>) -> AnyResults) -> Self::Output;
}

/// Defines everything that has a case for each search.
macro_rules! searches {
    ($($search:ident),*) => {
        /// What a report holds. It serializes to the JSON object of the run's own command.
        #[derive(Clone, Debug, serde::Serialize)]
        #[serde(untagged)]
        pub enum AnyResults {
            $(
                #[doc = concat!("One run of [`", stringify!($search), "`].")]
                $search(Results<$search>),
            )*
            /// Several hunts.
            Pool(Pool),
            /// Several searches for loops.
            LoopsPool(LoopsPool),
        }

        impl AnyResults {
            /// The command of the runs, or `pool` for several hunts.
            pub fn name(&self) -> &'static str {
                match self {
                    $(AnyResults::$search(_) => $search::COMMAND,)*
                    AnyResults::Pool(_) => "pool",
                    AnyResults::LoopsPool(_) => Loops::COMMAND,
                }
            }

            /// The games that pass a record.
            pub fn records(&self) -> Vec<NewRecord> {
                match self {
                    AnyResults::Hunt(hunt) => hunt.search.new_records(&hunt.findings),
                    AnyResults::Pool(pool) => pool.records.clone(),
                    _ => Vec::new(),
                }
            }

            /// What a page shows of them.
            pub fn glance(&self) -> Result<Glance, Error> {
                match self {
                    $(AnyResults::$search(results) => $search::glance(results),)*
                    AnyResults::Pool(pool) => Ok(pool.glance()),
                    AnyResults::LoopsPool(pool) => Ok(pool.0.glance()),
                }
            }
        }

        const COMMANDS: &[&str] = &[$($search::COMMAND),*];

        fn dispatch<T: kinds::Task>(command: &str, task: T) -> T::Output {
            match command {
                $($search::COMMAND => task.on(AnyResults::$search),)*
                _ => unreachable!("a survey lets only known commands through"),
            }
        }
    };
}
pub(crate) use searches;
