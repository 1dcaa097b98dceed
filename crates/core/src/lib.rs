//! Play Beggar-my-neighbour exactly, and search for its longest and endless games.
//!
//! This is the stable library under the `bmn` program, its Python package and its explorer. The
//! changelog gives the upgrade step for any change to it; the other `bmn-*` crates change freely.
//! Each answer serializes to the JSON that its command prints. The `gpu` feature adds the GPU kernel.
//!
//! | To | Use |
//! |---|---|
//! | Play a deal | [`read_deal`], [`play`], [`Replay`], and [`Table`] to step card by card |
//! | Play by house rules, or deal at random | [`HouseRules`], [`Replay::under`], [`Dealing`] |
//! | Play many | [`Deals`], [`Work::play_many`] |
//! | Go backwards | [`family`] |
//! | Read and check files | [`Reading`], [`Work::verify`] |
//! | Search | [`Work::hunt`], [`Work::census`], [`Work::stats`], [`Work::loops`], [`Work::forecast`] |
//! | Read, pool and pack runs | [`Work::report`], [`Work::pack`] |
//! | Look up | [`records`], [`endless_deals`], [`Work::atlas`] |
//!
//! ```
//! use bmn_core::{DEFAULT_MAX_TRICKS, HuntOptions, ReportOptions, Rules, Work};
//!
//! let deal = bmn_core::read_deal("1: J-- 2: -J-")?;
//! let outcome = bmn_core::play(&deal, Rules::Standard, DEFAULT_MAX_TRICKS);
//! assert_eq!(outcome.period().map(|period| period.tricks), Some(2));
//! assert_eq!(bmn_core::family(&deal, 1000)?.positions, 3);
//!
//! let work = Work::new().threads(2);
//! let hunt = |seed| work.hunt(&HuntOptions::new().seed(seed).games(50_000));
//! let (one, other) = (hunt(1)?, hunt(2)?);
//! assert!(one.answer.best[0].length.tricks > 200);
//!
//! let pool = work.report(&[one.pack?, other.pack?], &ReportOptions::new())?;
//! assert_eq!(serde_json::to_value(&pool)?["games"], 100_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The modules that allow missing docs are public only through `unstable`.
mod answer;
mod atlas;
#[allow(missing_docs)]
mod bench;
mod bulk;
mod drive;
mod error;
#[allow(missing_docs)]
mod events;
mod explain;
mod family;
mod files;
mod in_order;
mod monitor;
#[allow(missing_docs)]
mod page;
#[allow(missing_docs)]
mod picture;
mod plans;
mod plot;
mod printed;
mod records;
mod replay;
mod report;
#[allow(missing_docs)]
mod request;
mod searches;
#[doc(hidden)]
pub mod unstable;
mod verify;
mod work;

pub use answer::Answer;
pub use bmn_loops::FairCycle;
pub use bmn_notation::{Dealt, Format, Label, Matched, Notation, Pattern};
pub use bmn_records::{Kind as RecordKind, Settled};
pub use bmn_rules::{
    Card, DEFAULT_MAX_TRICKS, Deal, DealError, Dealing, Deck, DeckError, Game, HouseError,
    HouseRules, Length, MAX_CARDS, MAX_PLAYERS, Measure, Outcome, Pickup, Played, Rules, Seat,
    Table, Trick, Turn, UnknownRules, play,
};
pub use bmn_runner::{Activity, Coverage, Gap, Hunter, Shard, Source};
pub use bmn_searches::{
    Histogram, Quantile, ReachedCycle,
    census::{Census, CensusOptions},
    hunt::{
        Budget, Forecast, ForecastOptions, Found, Hunt, HuntOptions, LongGameCounts, NewRecord,
        Outlook, Pool, PooledRun, Strategy, Target,
    },
    loops::{LongestPeriod, Loops, LoopsOptions, PooledLoops},
    stats::{LongerThan, PooledSample, Stats, StatsOptions},
};
pub use bulk::Deals;
pub use error::{Error, ErrorKind};
pub use explain::{Explanation, explain};
pub use family::{DEFAULT_MAX_POSITIONS, FairDeal, Family, Member, family};
pub use files::{Entries, Entry, Reading, read_deal};
pub use monitor::{Monitor, Progress};
pub use records::{EndlessDeal, Record, endless_deals, house_records, records};
pub use replay::{Replay, Step, Traced};
pub use report::{Report, ReportOptions};
pub use searches::{Searched, census};
pub use verify::{Failure, FalseClaim, Verdict, VerifyOptions};
pub use work::{MAX_THREADS, Work, read_time};
