//! Playing forks, on one core. `docs/hunting.md` explains them, and the shader does exactly the same.
//!
//! The two highest values of a deck act alike until one meets enough plain cards to tell them
//! apart, which is a *test*. When a card is tested, and both it and a card of the other value had
//! long gone untested, the game with their values swapped has lasted as long, and now parts from
//! this one. A *walker* keeps such forks on a stack, and deals only when that is empty.

use bmn_rules::Deck;

use crate::{
    Batch, KernelError, MAX_KERNEL_TRICKS, MAX_PACKED_CARDS, Packed,
    deals::Dealer,
    linked::{Linked, MAX_LINKED_COURTS},
};

/// The lower of each card's two bits, which stands for the card in a set.
const CARDS: u32 = 0x5555_5555;

/// How a deck's games fork.
#[derive(Clone, Copy, Debug)]
pub struct Forks {
    deck: Deck,
    /// The two values that are swapped, as debts less one, the lower first.
    pub values: [u32; 2],
    /// The tricks in a stint, on average.
    pub stint_tricks: u32,
}

/// A deck whose games have no forks, or that a walker cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "forks need at most {MAX_LINKED_COURTS} court cards, of two or more values, among at most {MAX_PACKED_CARDS} cards, which the deck {0} does not have: use --strategy deals"
)]
pub struct Unforkable(Deck);

impl From<Unforkable> for KernelError {
    fn from(cause: Unforkable) -> KernelError {
        KernelError(cause.to_string())
    }
}

/// Where a walker took up a game that turned out long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Start {
    /// The offset in the batch of the walker's first game.
    pub walker: u32,
    /// A fair deal, or else a fork's position, whose hands may have any sizes.
    pub position: Packed,
    /// The tricks that a fork is taken to have lasted by then. They count towards the bar.
    pub head_start: u32,
}

/// A game that waits its turn.
#[derive(Clone, Copy)]
struct Fork {
    game: Linked,
    /// The cards that were tested in the last stint, in the last two, three and four.
    young: [u32; 4],
    head_start: u32,
}

impl Forks {
    /// The games of one walker, which takes its deals from those with the same numbers. A batch
    /// starts at a multiple of this. With more, a GPU's lanes end closer together, but a job cannot
    /// be as short.
    pub const WALK: u32 = 1024;

    /// The court cards in a *stint*, after which a walker looks for a fork, and for the end.
    pub const STINT: u32 = 16;

    /// For each depth of the stack, the stints for which both cards of a fork must have gone
    /// untested. So the stack settles where there are just enough forks, and those the oldest.
    pub const AGES: [u32; 15] = [1, 1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4];

    /// The forks of a deck that has any.
    pub fn of(deck: Deck) -> Result<Forks, Unforkable> {
        let [plain, courts @ ..] = deck.counts().map(|count| count as u64);
        let present: Vec<u32> = (0..4).filter(|&value| courts[value as usize] > 0).collect();
        let fits = deck.courts() <= MAX_LINKED_COURTS && deck.size() <= MAX_PACKED_CARDS;
        let values = present.last_chunk().filter(|_| fits);
        let values = *values.ok_or(Unforkable(deck))?;
        // A court card ends a trick if all of its debt is plain cards.
        let size = deck.size() as u64;
        let paid: u64 = (1..)
            .zip(courts)
            .map(|(debt, count)| count * plain.pow(debt) * size.pow(4 - debt))
            .sum();
        let all = deck.courts() as u64 * size.pow(4);
        let stint_tricks = ((u64::from(Forks::STINT) * paid + all / 2) / all) as u32;
        Ok(Forks { deck, values, stint_tricks })
    }

    pub(crate) fn play(&self, batch: Batch<'_>, tricks: u64) -> Vec<Start> {
        let (bar, mut starts) = (tricks.min(MAX_KERNEL_TRICKS) as u32, Vec::new());
        for walker in (0..batch.count).step_by(Forks::WALK as usize) {
            let games = Forks::WALK.min(batch.count - walker);
            let mut dealer = Dealer::new(batch.deals, batch.first + u128::from(walker), games);
            let mut stack = Vec::with_capacity(Forks::AGES.len());
            for _ in 0..games {
                let start = stack.pop().unwrap_or_else(|| self.dealt(&mut dealer));
                if self.reaches(bar, start, &mut stack) {
                    let position = start.game.position(self.deck).expect("play keeps every card");
                    starts.push(Start { walker, position, head_start: start.head_start });
                }
            }
        }
        starts.sort_unstable();
        starts
    }

    fn dealt(&self, dealer: &mut Dealer<'_>) -> Fork {
        let strip = dealer.next_strip_of(1).expect("a walker has a deal for each game");
        let column = strip.columns.start;
        let game = Linked::dealt(&self.deck, strip.layouts[column], strip.order(column));
        Fork { game, young: [CARDS; 4], head_start: 0 }
    }

    /// Plays a game until it is decided, or may reach the bar, and pushes its forks.
    fn reaches(&self, bar: u32, start: Fork, stack: &mut Vec<Fork>) -> bool {
        let Fork { mut game, mut young, head_start } = start;
        let [lower, higher] = self.values.map(|value| self.cards_with(value, game.values));
        let mut tricks = head_start + 1;
        loop {
            let (before, tricks_before) = (game, tricks);
            let (mut tested, mut is_decided) = (0, false);
            for _ in 0..Forks::STINT / 4 {
                for _ in 0..4 {
                    tested |= u32::from(game.meets_plain(self.values[0] + 1)) << (2 * game.card);
                    tricks += u32::from(game.step());
                }
                is_decided |= game.is_decided();
            }
            // A fork of a game that is just over would most likely be over too.
            if let Some(&age) = Forks::AGES.get(stack.len()).filter(|_| !is_decided) {
                let old = (lower | higher) & !young[age as usize - 1];
                let card = lowest(old & tested);
                let partner = lowest(old & if card & lower == 0 { lower } else { higher });
                if card != 0 && partner != 0 {
                    let swap = (card | partner) * (self.values[0] ^ self.values[1]);
                    stack.push(Fork {
                        game: Linked { values: before.values ^ swap, ..before },
                        // Otherwise it would fork back into this game.
                        young: young.map(|cards| cards | card),
                        head_start: (age + 1) * self.stint_tricks,
                    });
                }
            }
            young = [0, young[0], young[1], young[2]].map(|cards| cards | tested);
            // What a decided game does after its end means nothing, so it is allowed a trick a step.
            let may_reach = bar <= if is_decided { tricks_before + Forks::STINT } else { tricks };
            if may_reach || is_decided {
                return may_reach;
            }
        }
    }

    fn cards_with(&self, value: u32, values: u32) -> u32 {
        let differences = values ^ (value * CARDS);
        !(differences | differences >> 1) & CARDS >> (32 - 2 * self.deck.courts())
    }
}

fn lowest(cards: u32) -> u32 {
    cards & cards.wrapping_neg()
}

#[cfg(test)]
mod tests {
    use bmn_rules::{Rules, play};
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{Deals, Source};

    /// Visits each game of a walker, with whether it was handed in.
    fn walk(deck: Deck, seed: u64, bar: u32, mut visit: impl FnMut(Packed, u32, bool)) {
        let (forks, deals) =
            (Forks::of(deck).unwrap(), Deals::new(deck, Source::Crossed { seed }).unwrap());
        let (mut dealer, mut stack, mut dealt) =
            (Dealer::new(&deals, 0, Forks::WALK), Vec::new(), 0);
        for _ in 0..Forks::WALK {
            let start = stack.pop().unwrap_or_else(|| forks.dealt(&mut dealer));
            let position = start.game.position(deck).unwrap();
            if start.young == [CARDS; 4] {
                assert_eq!(position, deals.deal(dealt));
                dealt += 1;
            }
            visit(position, start.head_start, forks.reaches(bar, start, &mut stack));
        }
    }

    /// The most tricks that can have led to a position, up to `most`.
    fn past(position: Packed, most: u32) -> u32 {
        let mut longest = 0;
        position.for_each_predecessor(|before, _| {
            if longest < most {
                longest = longest.max(1 + past(before, most - 1));
            }
        });
        longest
    }

    fn decks() -> impl Strategy<Value = Deck> {
        let any = prop_oneof![
            [0..=44usize, 0..=4, 0..=4, 0..=4, 0..=4],
            [0..=58usize, 0..=1, 0..=1, 0..=0, 0..=1]
        ];
        any.prop_filter_map("it has forks and fair deals", |counts| {
            let deck = Deck::new(counts).ok()?;
            (Deals::new(deck, Source::Every).is_ok() && Forks::of(deck).is_ok()).then_some(deck)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_walker_hands_in_the_games_that_the_plain_simulator_finds_long(
            deck in decks(), seed: u64, bar in 0..150u32,
        ) {
            let mut missed = 0;
            walk(deck, seed, bar, |position, head_start, is_handed_in| {
                let (deal, bar) = (position.deal(), u64::from(bar));
                assert_eq!(deal.deck(), deck);
                let outcome = play(&deal, Rules::Standard, 1000);
                let tricks = outcome.winner().map_or(1000, |_| outcome.length().tricks) + u64::from(head_start);
                // A decided game has at most a trick left for each plain card.
                assert!(is_handed_in || tricks < bar + deck.counts()[0] as u64, "{deal}");
                assert!(!is_handed_in || tricks + u64::from(Forks::STINT) >= bar, "{deal}");
                missed += u32::from(!is_handed_in && tricks >= bar);
            });
            prop_assert!(missed <= Forks::WALK / 100, "{}", missed);
        }
    }

    #[test]
    fn a_fork_has_the_past_that_it_is_credited_with() {
        let (mut forks, mut credited, mut real) = (0, 0, 0);
        walk(Deck::STANDARD, 1, 300, |position, head_start, _| {
            if head_start > 0 {
                (forks, credited) = (forks + 1, credited + head_start);
                real += past(position, 2 * head_start);
            }
        });
        assert!(forks > Forks::WALK * 9 / 10 && credited > 20 * forks, "{forks} {credited}");
        assert!(real >= credited, "{real} against {credited}");
    }
}
