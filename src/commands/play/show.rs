//! A played deal as text, JSON or CSV. Each form reads back in, with its claims.

use std::{
    fmt,
    io::{self, Write},
};

use bmn_notation::csv_cell;
use bmn_rules::{Outcome, Played, Rules};
use serde::Serialize;

use super::trace::Trace;
use crate::output::Output;

pub const CSV_HEADER: &str = "deal,rules,outcome,cards,tricks,winner,\
    lead_in_cards,lead_in_tricks,period_cards,period_tricks";

/// An outcome in words.
pub struct Summary(pub Outcome);

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Outcome::Finished { length, winner } => {
                write!(f, "finished after {length}; player {} wins", winner.number())
            }
            Outcome::Endless { lead_in, period } => write!(
                f,
                "endless, repeating after {}; lead-in {lead_in}; period {period}",
                lead_in + period
            ),
            Outcome::Undecided { length } => {
                write!(f, "undecided after {length}; --max-tricks raises the cap")
            }
        }
    }
}

pub fn result(out: &mut Output, played: &Played, rules: Rules, trace: bool) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        played: &'a Played,
        rules: Rules,
        #[serde(skip_serializing_if = "Option::is_none")]
        trace: Option<Trace<'a>>,
    }
    let trace = trace.then_some(Trace { played, rules });
    out.result(&Fields { played, rules, trace }, |text| {
        if let Some(trace) = trace {
            trace.write(text)?;
        }
        write!(text, "{}: {}", played.deal, Summary(played.outcome))?;
        if rules == Rules::Standard { writeln!(text) } else { writeln!(text, " ({rules} rules)") }
    })
}

pub fn csv_row(text: &mut dyn Write, played: &Played, rules: Rules) -> io::Result<()> {
    let Played { deal, outcome } = played;
    let length = outcome.length();
    let winner = outcome.winner().map_or(String::new(), |seat| seat.number().to_string());
    write!(text, "{},{rules},{}", csv_cell(deal), outcome.name())?;
    write!(text, ",{},{},{winner}", length.cards, length.tricks)?;
    for part in [outcome.lead_in(), outcome.period()] {
        match part {
            Some(length) => write!(text, ",{},{}", length.cards, length.tricks)?,
            None => write!(text, ",,")?,
        }
    }
    writeln!(text)
}
