//! Lines of cards into deals, where a line with no separator may be a deal or one hand of it.

use bmn_rules::{Card, Deck};

use crate::{
    file::{found::Found, names::Meaning, record::Record},
    hands::{Hands, is_full_deck, is_pack},
    pairing::{label, may_be_one_hand, pair},
};

/// Two standard decks. So many cards are held back, in case their lines make one deck.
const MOST_HELD: usize = 104;

/// The cards of one line, with the results that stand with them.
pub(super) struct Piece {
    text: String,
    pub record: Record,
    /// If there is text beside the cards that may be part of them, how to say that it is not.
    doubt: Option<String>,
    /// Whether any number stands with it, as one does with a whole deal.
    pub has_numbers: bool,
}

impl Piece {
    pub fn new(text: String, record: Record) -> Piece {
        Piece { text, record, doubt: None, has_numbers: false }
    }

    /// Beside text that is not understood, only a slash between two runs, or a label, shows where the
    /// cards end.
    pub fn stands_among(&mut self, advice: impl Fn() -> String) {
        let is_listed = self.text.matches([' ', ',']).count() > 4;
        if is_listed || !self.text.contains('/') && label(&self.text).is_none() {
            self.doubt = Some(advice());
        }
    }
}

#[derive(Default)]
pub(super) struct Pieces {
    held: Vec<Piece>,
    /// How many of each card they have, if any of them has no separator.
    counts: [usize; 5],
}

impl Pieces {
    pub fn last(&mut self) -> Option<&mut Record> {
        self.held.last_mut().map(|piece| &mut piece.record)
    }

    pub fn push(&mut self, piece: Piece, found: &mut Found) {
        if piece.text.contains('/') {
            self.give(found);
            return self.held.push(piece);
        }
        let counts = |piece: &Piece, found: &Found| {
            let cards = Hands::read(&piece.text, found.options.style.notation)
                .map(|it| it.cards)
                .unwrap_or_default();
            Card::ALL.map(|kind| cards.iter().filter(|it| it.card == kind).count())
        };
        let own = counts(&piece, found);
        if let [only] = &self.held[..] {
            self.counts = counts(only, found);
        }
        if self.held.last().is_some_and(|last| last.is_followed_by(&piece, found)) {
            // The hands of one deal stay together, and their labels run out.
        } else if is_pack(own) || is_pack(self.counts) {
            self.give(found);
        } else if self.counts.iter().sum::<usize>().max(self.held.len()) >= MOST_HELD {
            self.give_whole(found);
        }
        (0..5).for_each(|kind| self.counts[kind] += own[kind]);
        self.held.push(piece);
    }

    /// Gives all but a last hand that may yet get its partner.
    pub fn give_whole(&mut self, found: &mut Found) {
        self.settle(true, found);
    }

    pub fn give(&mut self, found: &mut Found) {
        self.settle(false, found);
    }

    fn settle(&mut self, may_wait: bool, found: &mut Found) {
        let counts = std::mem::take(&mut self.counts);
        // A line with a separator is a whole deal, which is by far the commonest case.
        if let [only] = &self.held[..]
            && only.text.contains('/')
        {
            return self.held.drain(..).for_each(|only| only.give(found));
        }
        let held = std::mem::take(&mut self.held);
        let held = with_tables_joined(held, found);
        let notation = found.options.style.notation;
        let is_one_deck = is_pack(counts) || counts == Deck::DOUBLE.counts();
        let is_pair = matches!(&held[..], [one, other] if paired(one, other, found).is_some());
        if is_one_deck && held.len() > 1 && !is_pair {
            return found.refuse(held[0].record.line, "these cards and the lines below make one deck; put / between its hands, on one line, or give a --pattern that has the text before each hand, such as 'Hand 1: <hand1> Hand 2: <hand2>'");
        }
        let mut held = held.into_iter().peekable();
        while let Some(piece) = held.next() {
            let is_hand = may_be_one_hand(&piece.text, notation);
            if is_hand && may_wait && held.peek().is_none() {
                return self.held.push(piece);
            }
            if let Some(pair) = held.peek().and_then(|next| paired(&piece, next, found)) {
                let deal = piece.join(held.next().expect("it was just seen"));
                match pair {
                    Ok(()) => deal.give(found),
                    Err((line, cause)) => found.refuse(line, cause),
                }
            } else if is_hand && label(&piece.text).is_some() {
                found.refuse(
                    piece.record.line,
                    "this hand has a label, but the other hand is missing",
                );
            } else if piece.record.values.is_empty() && piece.text.bytes().all(|it| it == b'-') {
                // It is a ruled line.
            } else {
                piece.give(found);
            }
        }
    }
}

/// Makes one piece of each row of three or more hands whose labels count up.
fn with_tables_joined(pieces: Vec<Piece>, found: &Found) -> Vec<Piece> {
    let rows = pieces.chunk_by(|one, next| one.is_followed_by(next, found));
    let (lengths, mut joined) = (Vec::from_iter(rows.map(<[Piece]>::len)), Vec::new());
    let mut pieces = pieces.into_iter();
    for length in lengths {
        match pieces.by_ref().take(length) {
            row if length > 2 => joined.extend(row.reduce(Piece::join)),
            row => joined.extend(row),
        }
    }
    joined
}

impl Piece {
    /// Whether both are hands, and their labels name a player and the next.
    fn is_followed_by(&self, next: &Piece, found: &Found) -> bool {
        let is_hand = |it: &Piece| may_be_one_hand(&it.text, found.options.style.notation);
        label(&self.text).is_some_and(|seat| label(&next.text) == Some(seat + 1))
            && is_hand(self)
            && is_hand(next)
    }

    /// With the hand of the next line.
    fn join(mut self, Piece { text, record, doubt, .. }: Piece) -> Piece {
        // A count beside an earlier hand may be of its cards.
        self.record.is_doubtful |= record.is_doubtful || self.record.has_results();
        self.record.values.extend(record.values);
        Piece { text: format!("{}/{text}", self.text), doubt: self.doubt.or(doubt), ..self }
    }

    fn give(self, found: &mut Found) {
        let Piece { text, mut record, doubt, .. } = self;
        let size = || Hands::read(&text, found.options.style.notation).map(|it| it.cards.len());
        match doubt.filter(|_| size().is_ok_and(|size| !is_full_deck(size))) {
            Some(advice) => found.refuse(
                record.line,
                format!("{text:.120} could be a deal, a hand, or part of one; {advice}"),
            ),
            None => {
                record.values.push((Meaning::Deal, text.into()));
                found.record(record);
            }
        }
    }
}

/// Whether the deal that two lines make has a fault, unless they do not go together. Without
/// labels, hands are in a row or make a whole deck, and the first has no results of its own.
fn paired(one: &Piece, other: &Piece, found: &Found) -> Option<Result<(), (u64, String)>> {
    let notation = found.options.style.notation;
    let (which, deal) = [one, other]
        .iter()
        .all(|it| may_be_one_hand(&it.text, notation))
        .then(|| pair(&one.text, &other.text, notation))??;
    let is_labelled = label(&one.text).and(label(&other.text)).is_some();
    let is_ruled = [one, other].iter().any(|it| it.text.bytes().all(|it| it == b'-'));
    let is_whole = deal.as_ref().map_or(true, |deal| match is_ruled && is_full_deck(deal.size()) {
        true => is_pack(deal.deck().counts()),
        false => is_full_deck(deal.size()),
    });
    let is_full = deal.as_ref().is_ok_and(|deal| is_full_deck(deal.size()));
    let is_near = one.record.line + 1 == other.record.line && !is_full;
    let goes_together =
        is_labelled || !(one.has_numbers || one.record.has_results()) && (is_whole || is_near);
    goes_together.then(|| match deal {
        Ok(_) => Ok(()),
        Err(cause) => Err(([one, other][which].record.line, cause.to_string())),
    })
}
