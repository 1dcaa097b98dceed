//! A cycle, taken apart into its modules.

use std::io::{self, Write};

use bmn_core::{Explanation, unstable::words};

/// Why a period can be twice as long as its cycle.
pub const SWAPPED: &str =
    "Going round it once leaves each player with the other's hand, so a period goes round twice.";

/// Says why the period is longer than the cycle, if it is, and what its modules are.
pub fn write_cycle(text: &mut dyn Write, cycle: &Explanation) -> io::Result<()> {
    if cycle.swaps_seats {
        writeln!(text, "The cycle is half as long as that. {SWAPPED}")?;
    }
    let Some(shape) = &cycle.shape else {
        return writeln!(text, "It does not split into modules.");
    };
    let (position, modules, carry) = (&shape.position, &shape.modules, &shape.carry);
    writeln!(text, "It passes through {position}")?;
    let carry = if carry.is_empty() { String::new() } else { format!(" and then {carry}") };
    writeln!(
        text,
        "where the leader holds {} modules{carry}, each of which repeats on its own:",
        modules.len()
    )?;
    let width = modules.iter().map(|module| module.cards.len()).max().unwrap_or(0);
    modules.iter().try_for_each(|module| {
        let (cards, period) = (&module.cards, &module.period);
        writeln!(
            text,
            "  {cards:width$}  returns after {}",
            words::counted(*period as u64, "passage")
        )
    })
}
