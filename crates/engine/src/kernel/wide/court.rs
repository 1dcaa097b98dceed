//! How a court card is held in a lane: by its *place* in the stream of cards that pass through its
//! holder's hand, and its *value*, which is its debt less one.

use super::lanes::Lanes;

/// A court card in each lane, in `N` bytes. Places wrap, but only after more cards than a deck has.
///
/// In a small deck, one byte is the place times four, plus the value. In a large one, each has a byte.
#[derive(Clone, Copy)]
pub struct Court<V, const N: usize>(pub [V; N]);

/// What one card adds to a place, where a court card has so many bytes.
pub const fn card(bytes: usize) -> u8 {
    if bytes == 1 { 4 } else { 1 }
}

impl<V: Lanes, const N: usize> Court<V, N> {
    pub const CARD: u8 = card(N);
    const PLACE: u8 = !(Self::CARD - 1);

    #[inline(always)]
    pub fn jack_at(place: V) -> Self {
        let mut jack = Court([V::splat(0); N]);
        jack.0[0] = place;
        jack
    }

    #[inline(always)]
    pub fn place(self) -> V {
        self.0[0].and(V::splat(Self::PLACE))
    }

    /// Zero less the place of the card after it.
    #[inline(always)]
    pub fn minus_next_place(self) -> V {
        V::splat(Self::PLACE).and_not(self.0[0])
    }

    /// Its value, as so many cards' worth of places.
    #[inline(always)]
    pub fn value_in_places(self) -> V {
        if N == 1 { self.0[0].and(V::splat(!Self::PLACE)).quadruple() } else { self.0[N - 1] }
    }

    #[inline(always)]
    pub fn plus(mut self, places: V) -> Self {
        self.0[0] = self.0[0].plus(places);
        self
    }

    #[inline(always)]
    pub fn minus(mut self, places: V) -> Self {
        self.0[0] = self.0[0].minus(places);
        self
    }

    /// Takes `new` where the mask says yes.
    #[inline(always)]
    pub fn or_where(mut self, mask: V::Mask, new: Self) -> Self {
        for byte in 0..N {
            self.0[byte] = V::select(mask, new.0[byte], self.0[byte]);
        }
        self
    }

    /// So many places, as a number of cards.
    #[inline(always)]
    pub fn cards_in(places: V) -> V {
        if N == 1 { places.quarter() } else { places }
    }
}
