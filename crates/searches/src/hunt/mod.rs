//! The hunt for long games: random deals or forks through a kernel, and backward play from the long ones.

mod advice;
mod answer;
mod extend;
mod finds;
mod forecast;
mod leaders;
mod memo;
mod options;
mod pilot;
mod plan;
mod pool;
mod record;
mod search;
mod strategy;
mod worker;

pub use answer::Hunt;
pub use finds::Finds;
pub use forecast::{
    Basis, Budget, Forecast, ForecastOptions, LongGameCounts, Model, Outlook, Target, fork_worth,
    richest_with_tail,
};
pub use options::{HuntOptions, steady_rate};
pub use plan::HuntPlan;
pub use pool::{Found, Pool, PooledRun};
pub use record::NewRecord;
pub use strategy::Strategy;
pub use worker::HuntWorker;
