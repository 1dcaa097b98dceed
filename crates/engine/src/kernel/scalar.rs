//! The portable kernel: one packed game at a time.

use super::{
    job::{Job, Plays, Supply},
    with_bit_instructions,
};
use crate::{PackedIn, Word};

pub(super) const PLAYS: Plays = Plays(play, play);

fn play<W: Word>(Job { supply, bar, rules, mut ledger }: Job<'_, W>) -> Vec<u32> {
    let (mut offset, mut set_aside) = (0, Vec::new());
    let play = |deal: PackedIn<W>| {
        match with_bit_instructions(
            #[inline(always)]
            || deal.finish_below(rules, bar.tricks),
        ) {
            Some((length, winner)) if length.cards < bar.cards => {
                ledger.add(offset, length, winner)
            }
            _ => set_aside.push(offset),
        }
        offset += 1;
    };
    match supply {
        Supply::Listed(deals) => deals.iter().copied().for_each(play),
        Supply::Numbered(batch) => batch.for_each(play),
    }
    set_aside
}
