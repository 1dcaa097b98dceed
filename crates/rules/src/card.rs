//! The five kinds of card that the game tells apart.

/// A card, as far as the game cares: suits and the ranks of plain cards never matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Card {
    /// Any of 2 to 10, written `-`.
    Plain,
    /// Demands one card.
    Jack,
    /// Demands two cards.
    Queen,
    /// Demands three cards.
    King,
    /// Demands four cards.
    Ace,
}

impl Card {
    /// Every kind, in order of debt.
    pub const ALL: [Card; 5] = [Card::Plain, Card::Jack, Card::Queen, Card::King, Card::Ace];

    /// How many cards the other player must pay for this one.
    pub const fn debt(self) -> u8 {
        self as u8
    }

    /// The card that demands `debt` cards.
    pub fn from_debt(debt: u8) -> Option<Card> {
        Card::ALL.get(usize::from(debt)).copied()
    }

    /// Whether the card starts a debt.
    pub const fn is_court(self) -> bool {
        !matches!(self, Card::Plain)
    }

    /// One of `-JQKA`.
    pub const fn symbol(self) -> char {
        b"-JQKA"[self as usize] as char
    }

    /// The card written as `symbol`, one of `-JQKA`.
    #[inline]
    pub fn from_symbol(symbol: char) -> Option<Card> {
        static BY_SYMBOL: [Option<Card>; 128] = {
            let (mut table, mut index) = ([None; 128], 0);
            while index < Card::ALL.len() {
                table[Card::ALL[index].symbol() as usize] = Some(Card::ALL[index]);
                index += 1;
            }
            table
        };
        *BY_SYMBOL.get(symbol as usize)?
    }

    /// The name in prose, such as `queen`.
    pub const fn name(self) -> &'static str {
        ["plain card", "jack", "queen", "king", "ace"][self as usize]
    }
}
