//! Numbered sequences of fair deals, the same for every kernel.
//!
//! A deal is a *layout*, which says where the court cards lie, and an *order* of their values. A
//! layout has a bit for each card, set for a court card: the first hand from its top, then the second.
//! Deals come in grids, in which each of a few layouts meets each of many orders, so that making
//! a deal costs far less than a shuffle. Numbers run along the layouts first.

mod dealer;
mod draw;
mod rank;
mod settled;

use bmn_rules::{Card, Deck};

pub(crate) use dealer::{Dealer, Strip};
pub use settled::SettledPositions;

use crate::{MAX_KERNEL_CARDS, MAX_PACKED_CARDS, PackedIn, Word, hand::Hand, word::places};

/// The most layouts in a grid. More would push a kernel's tables out of the first-level cache.
pub(crate) const MAX_LAYOUTS: usize = 128;
/// The most orders in a random grid, at which drawing takes about 1% of a hunt.
const MAX_ORDERS: u128 = 256;

/// The court cards' debts less one. The first hand takes them from the front and the second from
/// the back, so a card's value never depends on how many the other hand holds.
pub(crate) type Order = [u8; MAX_KERNEL_CARDS];

/// How a sequence of deals is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Random layouts crossed with random orders: each deal is uniform, but they are not independent.
    Crossed {
        /// The key of the random streams.
        seed: u64,
    },
    /// A fresh layout and a fresh order for each deal.
    Independent {
        /// The key of the random streams.
        seed: u64,
    },
    /// Every fair deal, once.
    Every,
}

/// Why a deck cannot be played in bulk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undealable {
    /// The hands cannot be equal.
    #[error("the deck {0} has {size} cards, an odd number, so it has no fair deal", size = .0.size())]
    Odd(Deck),
    /// It has more than this many cards.
    #[error("the deck {0} has {size} cards, and this search takes at most {1}", size = .0.size())]
    TooLarge(Deck, usize),
}

/// A numbered sequence of fair deals of one deck.
#[derive(Clone, Debug)]
pub struct Deals {
    deck: Deck,
    source: Source,
    all_layouts: u64,
    all_orders: u128,
    /// The layouts and orders in a grid. The last grid of [`Source::Every`] has fewer layouts.
    width: usize,
    height: u128,
}

/// Where a deal stands among the grids.
#[derive(Clone, Copy)]
struct Place {
    grid: u64,
    row: u128,
    column: usize,
}

impl Deals {
    /// The deals of an even deck of at most [`MAX_KERNEL_CARDS`]. Those of [`Source::Every`] can be
    /// numbered only up to [`MAX_PACKED_CARDS`].
    pub fn new(deck: Deck, source: Source) -> Result<Deals, Undealable> {
        if deck.size() % 2 == 1 {
            return Err(Undealable::Odd(deck));
        }
        let limit = if source == Source::Every { MAX_PACKED_CARDS } else { MAX_KERNEL_CARDS };
        if deck.size() > limit {
            return Err(Undealable::TooLarge(deck, limit));
        }
        let all_layouts = rank::choose(deck.size(), deck.courts());
        let all_orders = rank::orders(rank::court_counts(&deck));
        let (width, height) = match source {
            // A grid that drew most of what there is to draw would be full of repeats.
            Source::Crossed { .. } => (
                (all_layouts / 4).clamp(1, MAX_LAYOUTS as u64) as usize,
                (all_orders / 4).clamp(1, MAX_ORDERS),
            ),
            Source::Independent { .. } => (MAX_LAYOUTS, 1),
            Source::Every => (MAX_LAYOUTS, all_orders),
        };
        Ok(Deals { deck, source, all_layouts, all_orders, width, height })
    }

    /// The deck that is dealt.
    pub fn deck(&self) -> Deck {
        self.deck
    }

    /// How the deals are made.
    pub fn source(&self) -> Source {
        self.source
    }

    /// How many different fair deals the deck has. That of a large deck may be too low: see [`fair_deals`].
    pub fn distinct(&self) -> u128 {
        u128::from(self.all_layouts).saturating_mul(self.all_orders)
    }

    /// Whether its positions need a `u128`.
    pub fn is_large(&self) -> bool {
        self.deck.size() > MAX_PACKED_CARDS
    }

    /// The layouts and the orders in a whole grid.
    pub fn grid_shape(&self) -> (usize, u128) {
        (self.width, self.height)
    }

    /// The deal with this number, which for [`Source::Every`] must be below [`Deals::distinct`].
    /// The deck must fit the word.
    pub fn deal<W: Word>(&self, number: u128) -> PackedIn<W> {
        assert!(self.deck.size() <= W::MAX_CARDS);
        let Place { grid, row, column } = self.place(number);
        let drawn = |seed, order_draw| {
            let mut draws = draw::Draws::new(self.deck, seed, grid);
            (draws.skip_to(column).layout(), draws.skip_to(self.width + order_draw).order())
        };
        let (layout, order) = match self.source {
            Source::Crossed { seed } => drawn(seed, row as usize),
            Source::Independent { seed } => drawn(seed, column),
            Source::Every => (
                rank::layout(
                    self.deck.size(),
                    self.deck.courts(),
                    grid * self.width as u64 + column as u64,
                )
                .into(),
                rank::order(rank::court_counts(&self.deck), row),
            ),
        };
        assemble(&self.deck, layout, &order)
    }

    fn place(&self, number: u128) -> Place {
        let grid_size = self.width as u128 * self.height;
        let (grid, within) = ((number / grid_size) as u64, number % grid_size);
        let width = self.width_of(grid) as u128;
        Place { grid, row: within / width, column: (within % width) as usize }
    }

    fn width_of(&self, grid: u64) -> usize {
        match self.source {
            Source::Every => {
                (self.all_layouts - grid * self.width as u64).min(self.width as u64) as usize
            }
            _ => self.width,
        }
    }
}

/// How many different fair deals an even deck has, however many that is.
pub fn fair_deals(deck: Deck) -> f64 {
    Deals::new(deck, Source::Every).map_or_else(
        |_| {
            // Each card multiplies the ways by the cards so far, over those of its kind so far.
            let of_its_kind = deck.counts().into_iter().flat_map(|count| 1..=count);
            of_its_kind.zip(1..).map(|(kin, cards)| f64::from(cards) / kin as f64).product()
        },
        |deals| deals.distinct() as f64,
    )
}

/// The order with the jacks first and the aces last.
fn sorted_order(deck: &Deck) -> Order {
    let mut order = [0; MAX_KERNEL_CARDS];
    for (value, court) in order.iter_mut().zip(deck.cards().skip(deck.count(Card::Plain))) {
        *value = court.debt() - 1;
    }
    order
}

pub(crate) fn assemble<W: Word>(deck: &Deck, layout: W, order: &Order) -> PackedIn<W> {
    let (half, courts) = (deck.size() as u32 / 2, deck.courts());
    let first_courts = (layout & W::below(half)).count_ones() as usize;
    let mut cards = Hand::plain(2 * half);
    for (index, place) in places(layout).enumerate() {
        let from_back = courts - 1 + first_courts - index;
        let value = order[if index < first_courts { index } else { from_back }];
        cards.put(place, u32::from(value) + 1);
    }
    PackedIn { leader: cards.top(half), other: cards.without_top(half) }
}
