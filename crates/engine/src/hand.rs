//! A hand in three words.

use std::cmp::Ordering;

use bmn_rules::Card;

use crate::{MAX_KERNEL_CARDS, Word};

/// One bit per card in each word, top card lowest, so a run of plain cards is one zero count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Hand<W = u64> {
    /// Set for each court card, and once more just past the last card.
    pub courts: W,
    /// The two bits of each court card's debt less one.
    pub low: W,
    pub high: W,
}

impl<W: Word> Hand<W> {
    pub const EMPTY: Self = Hand { courts: W::ONE, low: W::ZERO, high: W::ZERO };

    #[inline(always)]
    pub fn plain(count: u32) -> Self {
        Hand { courts: W::ONE << count, low: W::ZERO, high: W::ZERO }
    }

    /// Cards that fit.
    pub fn of(cards: &[Card]) -> Self {
        let mut debts = [0; MAX_KERNEL_CARDS];
        debts.iter_mut().zip(cards).for_each(|(debt, card)| *debt = card.debt());
        Hand::of_debts(&debts[..cards.len()]).expect("no card's debt is over 4")
    }

    /// Cards that fit, by their debts, taken eight at a time, unless one is over 4.
    #[inline]
    pub fn of_debts(debts: &[u8]) -> Option<Self> {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let lowest_bits =
            |bytes: u64| W::from((bytes & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56);
        let (whole, rest) = debts.as_chunks();
        let last = rest.iter().rfold(0, |bytes, &debt| bytes << 8 | u64::from(debt));
        let eights = whole.iter().map(|&eight| u64::from_le_bytes(eight)).chain([last]);
        let (mut hand, mut too_high) = (Self::plain(debts.len() as u32), 0);
        for (debts, place) in eights.zip((0..).step_by(8)) {
            too_high |= debts | debts.wrapping_add((127 - 4) * ONES);
            let courts = debts.wrapping_add(127 * ONES) >> 7 & ONES;
            let values = debts.wrapping_sub(courts);
            hand.courts |= lowest_bits(courts) << place;
            hand.low |= lowest_bits(values) << place;
            hand.high |= lowest_bits(values >> 1) << place;
        }
        (too_high & (128 * ONES) == 0).then_some(hand)
    }

    #[inline(always)]
    pub fn widened<Wider: Word + From<W>>(self) -> Hand<Wider> {
        let [courts, low, high] = [self.courts, self.low, self.high].map(Wider::from);
        Hand { courts, low, high }
    }

    pub fn cards(self) -> Vec<Card> {
        (0..self.len()).map(|place| self.card(place)).collect()
    }

    fn card(self, place: u32) -> Card {
        if (self.courts >> place).parity() == 1 {
            Card::ALL[self.debt_at(place) as usize]
        } else {
            Card::Plain
        }
    }

    /// How the texts of two hands of one size sort.
    pub fn text_order(self, other: Self) -> Ordering {
        let differences =
            (self.courts ^ other.courts) | (self.low ^ other.low) | (self.high ^ other.high);
        let place = differences.trailing_zeros().min(self.len());
        self.card(place).symbol().cmp(&other.card(place).symbol())
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        (self.courts | W::ONE).checked_ilog2().unwrap_or(0)
    }

    #[inline(always)]
    pub fn court_count(self) -> usize {
        self.courts.count_ones() as usize - 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.courts == W::ONE
    }

    /// The plain cards above the first court card, or all of them if there is none.
    #[inline(always)]
    pub fn plain_on_top(self) -> u32 {
        self.courts.trailing_zeros()
    }

    /// The place of the last court card above `place`.
    #[inline(always)]
    pub fn court_above(self, place: u32) -> Option<u32> {
        (self.courts & W::below(place)).checked_ilog2()
    }

    /// The debt of the court card at `place`.
    #[inline(always)]
    pub fn debt_at(self, place: u32) -> u32 {
        1 + (self.low >> place).parity() + 2 * (self.high >> place).parity()
    }

    /// Makes the plain card at `place` a court card.
    #[inline(always)]
    pub fn put(&mut self, place: u32, debt: u32) {
        self.courts |= W::ONE << place;
        self.low |= W::from(u64::from((debt - 1) & 1)) << place;
        self.high |= W::from(u64::from((debt - 1) >> 1)) << place;
    }

    #[inline(always)]
    pub fn without_top(self, count: u32) -> Self {
        Hand { courts: self.courts >> count, low: self.low >> count, high: self.high >> count }
    }

    #[inline(always)]
    pub fn top(self, count: u32) -> Self {
        let (end, kept) = (W::ONE << count, W::below(count));
        Hand { courts: self.courts & kept | end, low: self.low & kept, high: self.high & kept }
    }

    #[inline(always)]
    pub fn under_plain(self, count: u32) -> Self {
        Hand { courts: self.courts << count, low: self.low << count, high: self.high << count }
    }

    #[inline(always)]
    pub fn followed_by(self, more: Self) -> Self {
        let len = self.len();
        Hand {
            courts: self.courts ^ W::ONE << len | more.courts << len,
            low: self.low | more.low << len,
            high: self.high | more.high << len,
        }
    }
}
