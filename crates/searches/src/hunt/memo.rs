//! Figures that depend on the deck alone, and so are worked out once in a process.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use bmn_rules::Deck;
use bmn_runner::Error;

/// A figure takes up to a few hundred KB, and a script may go through thousands of decks.
const MOST_DECKS: usize = 64;

/// One such figure, for each of the decks that were last asked about.
pub(super) struct Memo<T>(Mutex<BTreeMap<Deck, Arc<T>>>);

impl<T> Memo<T> {
    pub const fn new() -> Memo<T> {
        Memo(Mutex::new(BTreeMap::new()))
    }

    /// A hunt's threads all ask at once, so the others wait for the first.
    pub fn of(&self, deck: Deck, make: impl FnOnce() -> Result<T, Error>) -> Result<Arc<T>, Error> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(&deck) {
            if known.len() == MOST_DECKS {
                known.clear();
            }
            known.insert(deck, make()?.into());
        }
        Ok(Arc::clone(&known[&deck]))
    }
}

#[test]
fn each_deck_is_worked_out_once_until_there_are_too_many() {
    let (memo, mut made) = (Memo::new(), 0);
    let mut ask = |plain| {
        let deck = Deck::new([plain, 2, 0, 0, 0]).unwrap();
        let make = || Ok((made += 1, plain).1);
        assert_eq!(*memo.of(deck, make).unwrap(), plain);
        made
    };
    assert_eq!([0, 1, 0, 1].map(&mut ask), [1, 2, 2, 2]);
    (2..1000).for_each(|plain| assert_eq!(ask(plain), plain + 1));
    assert!(memo.0.lock().unwrap().len() <= MOST_DECKS);
}
