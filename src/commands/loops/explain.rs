//! A cycle, taken apart into its modules.

use std::io::{self, Write};

use bmn_loops::{Module, Shape};
use bmn_rules::{Cycle, DEFAULT_MAX_TRICKS, Deal, Length, Rules};
use serde::Serialize;

use crate::{
    exit::{Status, bad_input},
    human,
    output::Output,
};

#[derive(Serialize)]
struct Explanation<'a> {
    deal: &'a Deal,
    cycle: Deal,
    period: Length,
    shape: Option<Shape>,
}

pub fn run(deal: &Deal, out: &mut Output) -> anyhow::Result<Status> {
    if deal.size() > bmn_loops::MAX_DECK {
        return Err(bad_input(bmn_loops::Unbuildable::TooLarge(deal.size())));
    }
    let cycle = Cycle::reached_by(deal, Rules::Standard, DEFAULT_MAX_TRICKS)
        .ok_or_else(|| bad_input(bmn_loops::Unbuildable::NotALoop(deal.clone())))?;
    let explanation =
        Explanation { deal, shape: Shape::of(&cycle), cycle: cycle.position, period: cycle.period };
    out.result(&explanation, |text| {
        writeln!(text, "{deal}  endless, period {}", explanation.period)?;
        writeln!(text, "Its cycle, in canonical form, is {}", explanation.cycle)?;
        write_shape(explanation.shape.as_ref(), text)
    })?;
    Ok(Status::Done)
}

pub fn write_shape(shape: Option<&Shape>, text: &mut dyn Write) -> io::Result<()> {
    let Some(Shape { position, modules, carry }) = shape else {
        return writeln!(text, "It does not split into modules.");
    };
    writeln!(text, "It passes through {position}")?;
    let carry = if carry.is_empty() { String::new() } else { format!(" and then {carry}") };
    writeln!(
        text,
        "where the leader holds {} modules{carry}, each of which repeats on its own:",
        modules.len()
    )?;
    let width = modules.iter().map(|module| module.cards.len()).max().unwrap_or(0);
    modules.iter().try_for_each(|Module { cards, period }| {
        writeln!(
            text,
            "  {cards:width$}  returns after {}",
            human::counted(*period as u64, "passage")
        )
    })
}
