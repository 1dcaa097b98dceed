//! House rules on the command line, and in words.

use bmn_core::{HouseRules, MAX_PLAYERS, Pickup, Rules};
use clap::{
    builder::RangedU64ValueParser,
    error::{ContextKind, ContextValue},
};

/// The options of `play`, `verify` and `stats` that no other command takes.
#[derive(Clone, Copy, clap::Args)]
pub struct HouseArgs {
    /// How many play, from 2 to 10, where a deck is yet to be dealt. Hands are as equal as can be, the larger first [default: 2]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=MAX_PLAYERS as u64))]
    pub players: Option<usize>,
    /// Which of a pile's cards comes back first: in-order (the first played), reversed or shuffled [default: in-order]
    #[arg(long, value_name = "HOW")]
    pub pickup: Option<Pickup>,
}

/// Says why a command lacks an option, if that is a house rule.
pub fn explained(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(option)) = error.get(ContextKind::InvalidArg)
        && ["--players", "--pickup"].contains(&option.as_str())
    {
        let tip = format!(
            "this command keeps to two players and the in-order pickup; play, verify and stats take {option}"
        );
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// What follows a result that is not of the usual game, or came from a seed, so that it reads back.
pub fn remark(HouseRules { rules, pickup, .. }: HouseRules, seed: Option<u64>) -> String {
    let parts = [
        (rules != Rules::Standard).then(|| format!("{rules} rules")),
        (!pickup.is_usual()).then(|| format!("{pickup} pickup")),
        seed.map(|seed| format!("seed {seed}")),
    ];
    let words = parts.into_iter().flatten().reduce(|words, part| format!("{words}, {part}"));
    words.map_or(String::new(), |words| format!(" ({words})"))
}
