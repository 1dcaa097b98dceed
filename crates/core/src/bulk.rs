//! Many deals at once, on the vector kernels.

use bmn_engine::{Packed, PackedIn, UNPLAYED};
use bmn_rules::{Card, DEFAULT_MAX_TRICKS, Deal, HouseRules, Outcome, Rules, play};
use rayon::prelude::*;

use crate::{Error, Work, read_deal};

/// The deals that a thread takes at a time.
const PIECE: usize = 1 << 13;
/// So many take some 100 µs.
const QUICK: usize = 1 << 10;

/// Deals of any splits and decks, for [`Work::play_many`]. Those of up to 60 cards take 49 bytes each.
///
/// ```
/// use bmn_core::{Deals, Rules, Work};
///
/// let mut deals = Deals::default();
/// deals.push_text("J--/-J-")?;
/// deals.push_debts(&[1, 0, 0, 0], 2)?;
/// let outcomes = Work::new().play_many(&deals, Rules::Standard)?;
/// assert_eq!([outcomes[0].name(), outcomes[1].name()], ["endless", "finished"]);
/// # Ok::<(), bmn_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Deals {
    /// For each deal in turn, which of the lists has it.
    lists: Vec<List>,
    small: Vec<Packed>,
    large: Vec<PackedIn<u128>>,
    /// Those that no kernel holds.
    unpacked: Vec<Deal>,
}

#[derive(Clone, Copy, Debug)]
enum List {
    Small,
    Large,
    Unpacked,
}

impl Deals {
    /// None yet, with room for so many of up to 60 cards.
    pub fn with_capacity(deals: usize) -> Deals {
        Deals {
            lists: Vec::with_capacity(deals),
            small: Vec::with_capacity(deals),
            ..Deals::default()
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a deal.
    pub fn push(&mut self, deal: &Deal) {
        if !self.pack(Packed::new(deal), || PackedIn::new(deal)) {
            self.lists.push(List::Unpacked);
            self.unpacked.push(deal.clone());
        }
    }

    /// Adds a deal in any notation that [`read_deal`] takes. `hand/hand` in `-JQKA` is much the fastest.
    pub fn push_text(&mut self, text: &str) -> Result<(), Error> {
        if !self.pack(Packed::of_text(text), || PackedIn::of_text(text)) {
            self.push(&read_deal(text)?);
        }
        Ok(())
    }

    /// Adds a deal as the debt of each card, 0 for a plain one. The leader holds the first `split`.
    pub fn push_debts(&mut self, debts: &[u8], split: usize) -> Result<(), Error> {
        if !self.pack(Packed::of_debts(debts, split), || PackedIn::of_debts(debts, split)) {
            self.push(&deal_of_debts(debts, split)?);
        }
        Ok(())
    }

    /// Adds a deal in the smaller form that holds it, and says whether either does.
    fn pack(&mut self, small: Option<Packed>, large: impl Fn() -> Option<PackedIn<u128>>) -> bool {
        if let Some(deal) = small {
            self.lists.push(List::Small);
            self.small.push(deal);
        } else if let Some(deal) = large() {
            self.lists.push(List::Large);
            self.large.push(deal);
        } else {
            return false;
        }
        true
    }

    /// Whether a kernel plays them all in less time than starting a thread takes. It is not stable.
    #[doc(hidden)]
    pub fn are_quick(&self) -> bool {
        self.unpacked.is_empty() && self.len() <= QUICK
    }
}

fn deal_of_debts(debts: &[u8], split: usize) -> Result<Deal, Error> {
    let card = |(&debt, place): (&u8, usize)| {
        Card::from_debt(debt)
            .ok_or_else(|| Error::bad_input(format!("card {place} is not a debt from 0 to 4")))
    };
    let cards: Vec<Card> = debts.iter().zip(1..).map(card).collect::<Result<_, _>>()?;
    let (first, second) = cards.split_at(split.min(cards.len()));
    Ok(Deal::new(first, second)?)
}

impl Work {
    /// The outcome of each deal, as [`play`] gives it with [`DEFAULT_MAX_TRICKS`].
    ///
    /// The fastest CPU kernel plays them, or the one [named](Work::kernel). The plain simulator plays
    /// only those of over 120 cards or two hands, and the longest games, so replay any result that matters.
    pub fn play_many(&self, deals: &Deals, rules: Rules) -> Result<Vec<Outcome>, Error> {
        let (cpu, house) = (self.cpu()?, HouseRules::from(rules));
        deals.unpacked.iter().try_for_each(|deal| house.check(deal.players()))?;
        self.threads_asked()?;
        self.monitor.start(Some(deals.len() as u128));
        let play_lists = || {
            Ok([
                self.in_pieces(&deals.small, PIECE, |deals, to| cpu.play_into(deals, rules, to))?,
                self.in_pieces(&deals.large, PIECE, |deals, to| cpu.play_into(deals, rules, to))?,
                self.in_pieces(&deals.unpacked, 1, |deal, to| {
                    to[0] = play(&deal[0], rules, DEFAULT_MAX_TRICKS)
                })?,
            ])
        };
        let mut lists = if deals.are_quick() { play_lists() } else { self.in_pool(play_lists) }?;
        if let Some(all) = lists.iter_mut().find(|list| list.len() == deals.len()) {
            return Ok(std::mem::take(all));
        }
        let mut lists = lists.map(Vec::into_iter);
        Ok(deals.lists.iter().filter_map(|&list| lists[list as usize].next()).collect())
    }

    /// Plays pieces of so many deals side by side. A lone piece needs no pool of threads.
    fn in_pieces<D: Sync>(
        &self,
        deals: &[D],
        size: usize,
        play: impl Fn(&[D], &mut [Outcome]) + Sync,
    ) -> Result<Vec<Outcome>, Error> {
        let piece = |(deals, outcomes): (&[D], &mut [Outcome])| {
            play(deals, outcomes);
            self.monitor.advance(deals.len() as u64)
        };
        let mut outcomes = vec![UNPLAYED; deals.len()];
        match deals.len() {
            0 => {}
            count if count <= size => piece((deals, &mut outcomes))?,
            _ => deals.par_chunks(size).zip(outcomes.par_chunks_mut(size)).try_for_each(piece)?,
        }
        Ok(outcomes)
    }
}
