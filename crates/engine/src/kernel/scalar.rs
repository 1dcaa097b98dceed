//! The portable kernel: one packed game at a time.

use bmn_rules::{Length, Seat};

use super::{Batch, Tally};
use crate::{
    Packed,
    deals::{Dealer, assemble},
};

pub(super) fn play(batch: Batch<'_>, bar: Length, mut tally: Option<&mut Tally>) -> Vec<u32> {
    let deck = batch.deals.deck();
    let mut dealer = Dealer::new(batch.deals, batch.first, batch.count);
    let (mut offset, mut set_aside) = (0, Vec::new());
    while let Some(strip) = dealer.next_strip() {
        for column in strip.columns.clone() {
            let deal = assemble(&deck, strip.layouts[column], strip.order(column));
            match (finish_below(deal, bar), &mut tally) {
                (None, _) => set_aside.push(offset),
                (Some((length, winner)), Some(tally)) => tally.add(length, winner),
                (Some(_), None) => {}
            }
            offset += 1;
        }
    }
    set_aside
}

#[inline(always)]
fn finish_below(mut position: Packed, bar: Length) -> Option<(Length, Seat)> {
    let (mut cards, mut second_leads) = (0, false);
    for tricks in 1..bar.tricks {
        let trick = position.play_trick();
        cards += u64::from(trick.cards);
        second_leads ^= trick.lead_changes;
        let Some(next) = trick.next else {
            let winner = if second_leads { Seat::Second } else { Seat::First };
            return (cards < bar.cards).then_some((Length { cards, tricks }, winner));
        };
        position = next;
    }
    None
}
