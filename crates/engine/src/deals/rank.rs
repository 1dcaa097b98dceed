//! Layouts by rank, in numeric order, and orders by rank, in dictionary order.

use bmn_rules::Deck;

use super::Order;
use crate::{MAX_KERNEL_CARDS, MAX_PACKED_CARDS};

const SIDE: usize = MAX_PACKED_CARDS + 1;

static PASCAL: [[u64; SIDE]; SIDE] = {
    let mut table = [[0; SIDE]; SIDE];
    let mut n = 0;
    while n < SIDE {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// It saturates in a large deck, which is never ranked, and so needs no table.
#[inline]
pub(super) fn choose(n: usize, k: usize) -> u64 {
    let large = || num_integer::binomial(n as u128, k as u128).try_into().unwrap_or(u64::MAX);
    PASCAL.get(n).map_or_else(large, |row| row[k])
}

pub(super) fn court_counts(deck: &Deck) -> [usize; 4] {
    let [_, courts @ ..] = deck.counts();
    courts
}

/// How many orders so many jacks, queens, kings and aces have. It saturates in a large deck.
pub(super) fn orders([jacks, queens, kings, aces]: [usize; 4]) -> u128 {
    let ways = |n, k| u128::from(choose(n, k));
    (ways(jacks + queens + kings + aces, jacks) * ways(queens + kings + aces, queens))
        .saturating_mul(ways(kings + aces, kings))
}

pub(super) fn layout(size: usize, courts: usize, mut rank: u64) -> u64 {
    let (mut layout, mut left) = (0, courts);
    for place in (0..size).rev() {
        if let Some(rest) = rank.checked_sub(choose(place, left)) {
            layout |= 1 << place;
            (rank, left) = (rest, left - 1);
        }
    }
    layout
}

/// The next greater number with as many bits set.
pub(super) fn next_layout(layout: u64) -> Option<u64> {
    let carried = layout + (layout & layout.wrapping_neg());
    Some(carried | ((carried ^ layout) >> 2).checked_shr(layout.trailing_zeros())?)
}

pub(super) fn order(mut left: [usize; 4], mut rank: u128) -> Order {
    let mut order = [0; MAX_KERNEL_CARDS];
    for slot in &mut order[..left.iter().sum()] {
        for value in 0..4 {
            if left[value] == 0 {
                continue;
            }
            left[value] -= 1;
            let Some(rest) = rank.checked_sub(orders(left)) else {
                *slot = value as u8;
                break;
            };
            left[value] += 1;
            rank = rest;
        }
    }
    order
}

/// Steps to the next arrangement in dictionary order, if there is one.
pub(super) fn advance(values: &mut [u8]) {
    if let Some(pivot) = values.windows(2).rposition(|pair| pair[0] < pair[1])
        && let Some(greater) = values.iter().rposition(|&value| value > values[pivot])
    {
        values.swap(pivot, greater);
        values[pivot + 1..].reverse();
    }
}
