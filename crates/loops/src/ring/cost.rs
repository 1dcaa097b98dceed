//! What a branch of the ring search costs: roughly, in bits, how unlikely it is to close into a cycle.
//!
//! The weights decide only how soon a cycle is found. They were chosen by the work that it takes to
//! reach the wide cycles of the 40-card deck, and each gain below was measured there.

use bmn_rules::{Card, Deck};

use crate::{MAX_DECK, values::Values};

pub(super) const BIT: i32 = 256;

/// How a stretch meets the next. Each begins with a court card that wins its trick, and calls that
/// card's holder player 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    /// For each player, how far down the next stretch's cards the first card that they win lands.
    /// If it is negative, that card is among the last that this stretch turns.
    pub ahead: [i8; 2],
    /// Whether the next stretch numbers the players the other way round.
    pub swaps: bool,
}

/// Each card that a stretch starts ahead or behind will be guessed, and long stay unchecked. This is
/// charged at the start and repaid when the card is played, so that hopeless branches end early.
pub(super) const CARD_AHEAD: i32 = BIT / 2;
/// Beginning only where a jack wins is three times as quick. Other cycles are found this much later.
pub(super) const OPENED_BY_A_HIGHER_CARD: i32 = 4 * BIT;
/// Repaid when the loser of the opening trick is seen to hold a hand that ends as a pile does, as
/// every hand in a cycle must. It gains a factor of three or more.
pub(super) const ENDS_AS_A_PILE: i32 = 4 * BIT;
/// Repaid for each card played. Few branches get far, so they can be given more room.
pub(super) const CARD_PLAYED: i32 = BIT * 6 / 100;
/// The weight of a mix of cards that leaves an unlikely rest of the deck.
const MIX: f64 = 2.0;
/// The weight of knowing which court card a guess is, beside that of knowing that it is one.
const VALUE: f64 = 0.7;

/// A start costs more if its leads cancel, since the same cycle then tends to have a better one. It
/// costs less if they add up, since a cycle far from a whole number of passes has no better one.
pub(super) fn of_start(links: &[Link]) -> i32 {
    let leads = links.iter().flat_map(|link| link.ahead).map(i32::from);
    let (size, sum) = leads.fold((0, 0), |(size, sum), lead| (size + lead.abs(), sum + lead));
    CARD_AHEAD * size + (size - sum.abs() - sum.abs().min(16)) * BIT / 4
}

/// The costs that depend on the deck.
pub(super) struct Costs {
    unchecked: [i32; Values::COUNT],
    /// The weighted logarithm of each count of cards.
    logs: [i32; MAX_DECK + 1],
    /// The same for the deck's share of plain cards, and of court cards.
    shares: [i32; 2],
}

impl Costs {
    pub(super) fn new(deck: Deck, stretches: usize) -> Costs {
        let log = |count: usize| (count.max(1) as f64).log2();
        let fixed = |bits: f64| (bits * f64::from(BIT)).round() as i32;
        let unchecked = std::array::from_fn(|number| {
            let values = Values::numbered(number);
            let cards = values.cards().map(|card| deck.count(card)).sum();
            let kind = if values == Values::PLAIN { cards } else { deck.courts() };
            fixed(log(deck.size()) - log(kind) + VALUE * (log(kind) - log(cards)))
        });
        let logs = std::array::from_fn(|count| fixed(log(count) * MIX / stretches as f64));
        let shares =
            [deck.count(Card::Plain), deck.courts()].map(|it| logs[it] - logs[deck.size()]);
        Costs { unchecked, logs, shares }
    }

    /// A guess that waits for its check costs more the rarer its values are.
    #[inline(always)]
    pub(super) fn unchecked(&self, values: Values) -> i32 {
        self.unchecked[values.number()]
    }

    /// Drawing a card from the `unseen` plain and court cards costs more as its kind runs short.
    #[inline(always)]
    pub(super) fn drawn(&self, is_court: bool, unseen: [u8; 2]) -> i32 {
        let (kind, unseen) = (usize::from(is_court), unseen.map(usize::from));
        self.shares[kind] + self.logs[unseen[0] + unseen[1]] - self.logs[unseen[kind]]
    }
}
