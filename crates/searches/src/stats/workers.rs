//! Dealing a sample's games and playing them: on a kernel where one can, or else on the plain simulator.

use std::ops::Range;

use bmn_engine::{Batch, Cpu, Deals, KernelWord, Packed, PackedIn};
use bmn_rules::{
    Card, Cycle, DEFAULT_MAX_TRICKS, Deal, Dealing, Game, HouseRules, Outcome, Pickup, Rules, Seat,
    play,
};
use bmn_runner::{Error, Halt, Worker, in_batches};

use crate::{
    Counts,
    counting::{CycleDeals, FastCounter},
};

/// A tally does not say who won which deal, so this many are played again, as a list.
const GAMES_BY_JACKS: u128 = 250_000;
/// Shuffled deals go to a kernel so many at a time, which takes a few milliseconds.
const LISTED_DEALS: u32 = 4096;

fn count_by_jacks(counts: &mut Counts, jacks: u64, winner: Seat) {
    counts.by_jacks[usize::from(winner == Seat::First)].add(jacks, 1);
}

pub(super) struct NumberedSampler {
    pub counter: FastCounter,
    pub cpu: Cpu,
    pub deals: Deals,
    pub rules: Rules,
}

impl Worker<Counts> for NumberedSampler {
    fn appetite(&mut self) -> u32 {
        self.counter.appetite()
    }

    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, Counts)>, Error> {
        let mut done = self.counter.work(units, halt)?;
        for ((played, counts), unit) in done.iter_mut().zip(units) {
            let count = GAMES_BY_JACKS.saturating_sub(unit.start).min(*played) as u32;
            let mut deals = Vec::<Packed>::new();
            Batch { deals: &self.deals, first: unit.start, count }.for_each(|it| deals.push(it));
            for (&deal, end) in deals.iter().zip(self.cpu.finish_each(&deals, self.rules, u64::MAX))
            {
                if let Some(winner) =
                    end.map(|it| it.1).or_else(|| self.counter.fate(deal).winner())
                {
                    count_by_jacks(counts, deal.leader_jacks().into(), winner);
                }
            }
        }
        Ok(done)
    }
}

pub(super) struct ShuffledSampler {
    pub dealing: Dealing,
    pub house: HouseRules,
    pub seed: u64,
    /// The kernel, if one can play these games.
    pub cpu: Option<Cpu>,
}

impl ShuffledSampler {
    /// Each game shuffles its piles by a seed of its own, which stays exact in any JSON reader.
    fn house_of(&self, number: u64) -> HouseRules {
        let first_seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
        self.house.seed(first_seed.wrapping_add(number))
    }

    /// On the kernel, if there is one and the deals fit the word.
    fn play_in<W: KernelWord>(&self, deals: &[Deal]) -> Option<Vec<Outcome>> {
        let cpu = self.cpu?;
        let packed: Option<Vec<_>> = deals.iter().map(PackedIn::<W>::new).collect();
        Some(cpu.play_each(&packed?, self.house.rules))
    }

    fn play(&self, numbers: Range<u64>, counts: &mut Counts) {
        let deals = Vec::from_iter(numbers.clone().map(|it| self.dealing.random(self.seed, it)));
        let listed = self.play_in::<u64>(&deals).or_else(|| self.play_in::<u128>(&deals));
        let mut listed = listed.into_iter().flatten();
        for (deal, house) in deals.into_iter().zip(numbers.map(|it| self.house_of(it))) {
            let outcome = listed.next().unwrap_or_else(|| play(&deal, house, DEFAULT_MAX_TRICKS));
            self.count(deal, house, outcome, counts);
        }
    }

    fn count(&self, deal: Deal, house: HouseRules, outcome: Outcome, counts: &mut Counts) {
        match outcome {
            Outcome::Finished { length, winner } => {
                counts.tricks.add(length.tricks, 1);
                counts.cards.add(length.cards, 1);
                counts.first_player_wins += u64::from(winner == Seat::First);
                counts.later_wins.add(winner.number().into(), (winner.number() > 2).into());
                let jacks = deal.first().iter().filter(|&&card| card == Card::Jack);
                count_by_jacks(counts, jacks.count() as u64, winner);
                match house.pickup {
                    Pickup::Shuffled => counts.offer_shuffled(Game { deal, length }, house.seed),
                    _ => counts.offer(&Game { deal, length }),
                }
            }
            Outcome::Endless { .. } => {
                let Cycle { position, period } =
                    Cycle::reached_by(&deal, house, DEFAULT_MAX_TRICKS)
                        .expect("the game has just repeated");
                counts.endless += 1;
                counts.add_cycle(position, CycleDeals { deal, period, deals: 1 });
                counts.keep_cycles(Counts::most_cycles(self.dealing.deck()));
            }
            Outcome::Undecided { .. } => counts.undecided += 1,
        }
    }
}

impl Worker<Counts> for ShuffledSampler {
    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, Counts)>, Error> {
        let mut counts = Counts::default();
        let played = in_batches(units[0].clone(), halt, |first, left| {
            let count = left.min(self.cpu.map_or(1, |_| LISTED_DEALS));
            self.play(first as u64..first as u64 + u64::from(count), &mut counts);
            Ok(count)
        })?;
        if self.cpu.is_some() {
            counts.audit(&self.dealing, self.house, played).into_result()?;
        }
        Ok(vec![(played, counts)])
    }
}
