//! Work units, and the shards that they are dealt to.

use std::{fmt, ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

/// How many units there are of each size but the largest.
const UNITS_PER_SIZE: u64 = 64;

/// Consecutive ranges of items. They start small, so that a short run still spreads over threads
/// and shards, and double in size up to a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Units {
    smallest: u32,
    doublings: u32,
}

impl Units {
    /// For the kernels: at the largest, a few seconds on the slowest and milliseconds on a GPU.
    pub const KERNEL: Units = Units::growing(12, 22);

    /// Units of 2^`smallest` items at first, and 2^`largest` in the end.
    pub const fn growing(smallest: u32, largest: u32) -> Units {
        Units { smallest, doublings: largest - smallest }
    }

    /// The items of one unit.
    pub fn items(&self, unit: u64) -> Range<u128> {
        let doublings = (unit / UNITS_PER_SIZE).min(self.doublings.into());
        let earlier = u128::from(UNITS_PER_SIZE) * ((1 << doublings) - 1);
        let within = u128::from(unit - doublings * UNITS_PER_SIZE);
        let start = (earlier + (within << doublings)) << self.smallest;
        start..start + (1 << (doublings + u64::from(self.smallest)))
    }

    /// How many items the largest units have.
    pub fn largest(&self) -> u128 {
        1 << (self.smallest + self.doublings)
    }

    /// The items of one unit that belong to a run of `size`.
    pub(crate) fn items_below(&self, unit: u64, size: Option<u128>) -> Range<u128> {
        let (Range { start, end }, size) = (self.items(unit), size.unwrap_or(u128::MAX));
        start.min(size)..end.min(size)
    }

    /// How many of these units of `shard`, from the first, hold at most so many `items` together.
    pub(crate) fn fitting(&self, shard: Shard, indexes: Range<u64>, mut items: u128) -> u64 {
        let fits = |&index: &u64| {
            let Range { start, end } = self.items(shard.unit(index));
            items.checked_sub(end - start).map(|left| items = left).is_some()
        };
        indexes.take_while(fits).count() as u64
    }

    /// How many items of a run of `size` belong to `shard`.
    pub fn share(&self, shard: Shard, size: u128) -> u128 {
        let (mut index, mut share) = (0, 0);
        while shard.unit(index) < UNITS_PER_SIZE * u64::from(self.doublings) {
            let items = self.items_below(shard.unit(index), Some(size));
            (index, share) = (index + 1, share + items.end - items.start);
        }
        let Range { start, end } = self.items(shard.unit(index));
        let (left, stride) = (size.saturating_sub(start), (end - start) * u128::from(shard.count));
        share + left / stride * (end - start) + (left % stride).min(end - start)
    }
}

/// One of `count` equal parts of a run: the units whose number leaves `index` when divided by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The only shard of a run that is not split.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
    /// The most shards that a run may have.
    pub const MAX_COUNT: u32 = 1_000_000;

    /// Shard `index` of `count`, counting from 0.
    pub fn new(index: u32, count: u32) -> Result<Shard, String> {
        match count {
            0 => Err("a run needs at least 1 shard".to_owned()),
            _ if count > Shard::MAX_COUNT => {
                Err(format!("a run has at most {} shards", Shard::MAX_COUNT))
            }
            _ if index >= count => {
                Err(format!("shards count from 0, so the last of {count} is {}/{count}", count - 1))
            }
            _ => Ok(Shard { index, count }),
        }
    }

    /// Which shard this is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards the run has.
    pub fn count(self) -> u32 {
        self.count
    }

    /// The shards that hold the same units in a split into `count`, a multiple of its own.
    pub(crate) fn cut_to(self, count: u32) -> impl Iterator<Item = Shard> {
        (self.index..count).step_by(self.count as usize).map(move |index| Shard { index, count })
    }

    /// The shard that holds its units in a split into `count`, which divides its own.
    pub(crate) fn within(self, count: u32) -> Shard {
        Shard { index: self.index % count, count }
    }

    /// The number in the whole run of this shard's unit number `index`.
    pub(crate) fn unit(self, index: u64) -> u64 {
        index.saturating_mul(self.count.into()).saturating_add(self.index.into())
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        let (index, count) = numbers.ok_or("write a shard as I/N, such as 0/4")?;
        Shard::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_allows_for_a_shards_units_growing() {
        let fitting = |shard| Units::KERNEL.fitting(shard, 0..256, 1 << 17);
        assert_eq!([Shard::WHOLE, Shard::new(0, 1000).unwrap()].map(fitting), [32, 1]);
    }

    #[test]
    fn units_tile_the_items_and_shares_count_them() {
        let units = Units::growing(1, 4);
        assert_eq!(units.items(0).start, 0);
        assert!((0..500).all(|unit| units.items(unit).end == units.items(unit + 1).start));
        for size in [0, 1, 127, 896, 897, 5003] {
            for shard in [Shard::WHOLE, Shard::new(2, 7).unwrap(), Shard::new(299, 300).unwrap()] {
                let counted: usize = (0..500)
                    .map(|index| units.items_below(shard.unit(index), Some(size)).count())
                    .sum();
                assert_eq!(units.share(shard, size), counted as u128, "{shard} of {size}");
            }
        }
    }
}
