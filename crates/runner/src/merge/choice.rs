//! Which shards to count when a run was split in several ways.
//!
//! Shard I/N is the same units as the shards I, I + N, I + 2N… of a split into any multiple of N.
//! So the whole run can be taken as one shard, or cut into a prime number of parts, each of which
//! can be taken or cut again. The choice is the way of cutting that covers most. Another shard on
//! offer can only raise that, and the order of the offers plays no part.

use std::collections::{BTreeMap, HashMap};

use crate::{Shard, Units};

/// How many parts of a shard, on average, an exact count of overlapping shards may go through.
const PARTS_PER_SHARD: u64 = 2048;

/// The items of a shard, then a preference among equals. Both add up over shards.
pub(super) type Merit = (u128, u128);

/// For each shard that the best cutting reaches and has work in, the parts that it is cut into.
/// One part means that it is counted.
pub(super) struct Choice(HashMap<Shard, u32>);

impl Choice {
    pub fn among(offers: impl IntoIterator<Item = (Shard, Merit)>) -> Choice {
        let key = |shard: Shard, parts: u32| (shard.count(), shard, parts);
        let mut ways: BTreeMap<_, Merit> =
            offers.into_iter().map(|(shard, merit)| (key(shard, 1), merit)).collect();
        let mut finest_first = Vec::new();
        while let Some(((_, shard, mut parts), mut merit)) = ways.pop_last() {
            while let Some(way) = ways.last_entry().filter(|way| way.key().1 == shard) {
                if *way.get() >= merit {
                    (parts, merit) = (way.key().2, *way.get());
                }
                way.remove();
            }
            finest_first.push((shard, parts));
            for (whole, prime) in wholes(shard) {
                let sum = ways.entry(key(whole, prime)).or_default();
                *sum = (sum.0 + merit.0, sum.1 + merit.1);
            }
        }
        let mut reached = HashMap::new();
        for (shard, parts) in finest_first.into_iter().rev() {
            let is_cut_to_it = |(whole, prime)| reached.get(&whole) == Some(&prime);
            if shard == Shard::WHOLE || wholes(shard).any(is_cut_to_it) {
                reached.insert(shard, parts);
            }
        }
        Choice(reached)
    }

    pub fn counts(&self, shard: Shard) -> bool {
        self.0.get(&shard) == Some(&1)
    }

    /// The shards that hold the units of no counted one.
    pub fn absent(&self) -> Vec<Shard> {
        let parts = self.0.iter().flat_map(|(shard, parts)| shard.cut_to(shard.count() * parts));
        parts.chain([Shard::WHOLE]).filter(|part| !self.0.contains_key(part)).collect()
    }
}

/// Each shard that gives this one when it is cut into a prime number of parts, with that prime.
fn wholes(shard: Shard) -> impl Iterator<Item = (Shard, u32)> {
    let mut rest = shard.count();
    std::iter::from_fn(move || {
        let small = (2..=rest.isqrt()).find(|&factor| rest.is_multiple_of(factor));
        let prime = small.or((rest > 1).then_some(rest))?;
        while rest.is_multiple_of(prime) {
            rest /= prime;
        }
        Some((shard.within(shard.count() / prime), prime))
    })
}

/// How far a shard got: it has all its items below `next`.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub(super) shard: Shard,
    pub(super) next: u128,
}

/// The items that any of the shards has, each once. If their splits have too little in common to
/// count that quickly, it is the items of the best choice among them.
pub fn items_once(units: Units, reaches: &[Reach]) -> u64 {
    let finest = reaches.iter().try_fold(1, |finest: u32, reach| {
        finest.checked_mul(reach.shard.count() / num_integer::gcd(finest, reach.shard.count()))
    });
    let is_quick = |finest: &u32| {
        let parts = reaches.iter().map(|reach| u64::from(finest / reach.shard.count()));
        parts.sum::<u64>() <= PARTS_PER_SHARD * reaches.len() as u64
    };
    let finest = finest.filter(is_quick);
    let mut furthest = HashMap::<Shard, u128>::new();
    for &Reach { shard, next } in reaches {
        for part in shard.cut_to(finest.unwrap_or(shard.count())) {
            furthest.entry(part).and_modify(|far| *far = next.max(*far)).or_insert(next);
        }
    }
    let items = furthest.iter().map(|(&shard, &next)| (shard, units.share(shard, next)));
    let choice =
        finest.is_none().then(|| Choice::among(items.clone().map(|(shard, it)| (shard, (it, 0)))));
    let counted = items.filter(|(shard, _)| choice.as_ref().is_none_or(|it| it.counts(*shard)));
    u64::try_from(counted.map(|(_, items)| items).sum::<u128>()).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    const UNITS: Units = Units::growing(0, 0);
    const ALL: u128 = 500;

    fn reaches() -> impl Strategy<Value = Vec<Reach>> {
        let reach =
            |(index, count, next)| Reach { shard: Shard::new(index % count, count).unwrap(), next };
        vec((0..12u32, 1..=12u32, 0..ALL).prop_map(reach), 0..12)
    }

    fn holds(shard: Shard, item: u128) -> bool {
        item % u128::from(shard.count()) == shard.index().into()
    }

    /// The choice, and the items that it covers.
    fn choose(reaches: &[Reach]) -> (Choice, u128) {
        let mut offers = BTreeMap::new();
        for &Reach { shard, next } in reaches {
            let most = offers.entry(shard).or_insert(0);
            *most = UNITS.share(shard, next).max(*most);
        }
        let choice = Choice::among(offers.iter().map(|(&shard, &items)| (shard, (items, 0))));
        let items = offers.iter().filter(|(shard, _)| choice.counts(**shard)).map(|it| it.1).sum();
        (choice, items)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn each_unit_is_counted_once_or_absent_and_more_offers_never_cover_less(all in reaches()) {
            let (choice, items) = choose(&all);
            let mut shards = choice.absent();
            shards.extend(choice.0.keys().filter(|shard| choice.counts(**shard)));
            for unit in 0..ALL {
                prop_assert_eq!(shards.iter().filter(|shard| holds(**shard, unit)).count(), 1);
            }
            for left_out in 0..all.len() {
                prop_assert!(items >= choose(&[&all[..left_out], &all[left_out + 1..]].concat()).1);
            }
            prop_assert!(all.iter().all(|reach| items >= UNITS.share(reach.shard, reach.next)));
        }

        #[test]
        fn overlapping_shards_count_each_item_once(mut some in reaches()) {
            some.truncate(3);
            let is_done = |item: &u128| some.iter().any(|it| holds(it.shard, *item) && *item < it.next);
            prop_assert_eq!(items_once(UNITS, &some), (0..ALL).filter(is_done).count() as u64);
        }
    }

    #[test]
    fn splits_with_nothing_in_common_count_the_larger() {
        let reach = |count, next| Reach { shard: Shard::new(0, count).unwrap(), next };
        assert_eq!(items_once(UNITS, &[reach(999_983, 5_000_000), reach(999_979, 1)]), 6);
    }
}
