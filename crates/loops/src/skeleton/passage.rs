//! Playing the passages as far as the known cards allow.
//!
//! A step says whether it moved, or returns nothing if the branch has failed. Where play could go
//! two ways, a step explores one on a copy of the state, and goes on with the other.

use bmn_rules::Card;

use super::{
    Search,
    cells::{Cell, PLAIN},
    state::{Cursor, Passage, Phase, State, risk_of},
};
use crate::values::Values;

/// How often a module may come within two cards of its joint. Each time, short loops of another
/// joint could be spliced in, so without a limit their combinations swamp the search.
const MAX_NEAR_JOINT: u32 = 3;

impl<const S: usize> Search<'_, S> {
    #[inline(always)]
    pub(super) fn settle(&mut self, state: &mut State<S>) -> Option<()> {
        loop {
            let mut moved = false;
            for i in 0..S {
                while match state.passages[i].phase {
                    Phase::Done => false,
                    Phase::Flush => self.step_flush(state, i)?,
                    Phase::Closing => self.step_ahead(state, i)? || self.step(state, i)?,
                    Phase::Open => self.step(state, i)?,
                } {
                    moved = true;
                }
            }
            if !moved || S == 1 {
                return Some(());
            }
        }
    }

    #[inline(always)]
    pub(super) fn append(&mut self, state: &mut State<S>, i: usize, cell: Cell) -> Option<()> {
        let passage = &mut state.passages[i];
        let room = &mut passage.room[usize::from(cell.min(2))];
        *room = room.checked_sub(1)?;
        self.big[i][usize::from(passage.known)] = cell;
        passage.known += 1;
        Some(())
    }

    #[inline(always)]
    fn put(&mut self, state: &mut State<S>, i: usize, place: u8, cell: Cell) -> Option<()> {
        if place < state.passages[i].known {
            state.check(cell, self.big[i][usize::from(place)])
        } else {
            self.append(state, i, cell)
        }
    }

    /// Applies the rules to one card, and says whether it ended the trick.
    #[inline(always)]
    fn turn(
        &mut self,
        state: &mut State<S>,
        cursor: impl Fn(&mut State<S>) -> &mut Cursor,
        cell: Cell,
    ) -> Option<bool> {
        let at = cursor(state);
        at.in_trick = true;
        if cell != PLAIN || at.court == PLAIN {
            (at.court, at.paid, at.big_to_play) = (cell, 0, !at.big_to_play);
            return Some(false);
        }
        at.paid += 1;
        let Cursor { court, paid, big_to_play, big_wins, .. } = *at;
        let values = state.orbits.values(court);
        let paid_off = values.and(Values::with_debt(paid));
        let owed_more = values.without(paid_off);
        if paid_off.is_empty() || big_to_play == big_wins {
            state.orbits.narrow(court, owed_more);
            return (!owed_more.is_empty()).then_some(false);
        }
        if !owed_more.is_empty() {
            let mut other = *state;
            other.orbits.narrow(court, owed_more);
            self.explore(other);
            state.orbits.narrow(court, paid_off);
        }
        let at = cursor(state);
        (at.court, at.big_to_play, at.in_trick) = (PLAIN, big_wins, false);
        Some(true)
    }

    #[inline(always)]
    fn step(&mut self, state: &mut State<S>, i: usize) -> Option<bool> {
        let Passage { play, known, .. } = state.passages[i];
        (play.big < state.length).then_some(())?;
        if play.big_to_play && play.big >= known {
            return Some(false);
        }
        if !play.in_trick && state.passages[i].phase == Phase::Open {
            self.choose_winner(state, i);
        }
        let passage = &mut state.passages[i];
        let cell = if play.big_to_play {
            passage.play.big += 1;
            self.big[i][usize::from(play.big)]
        } else {
            (play.small < passage.held).then_some(())?;
            passage.play.small += 1;
            self.small[i][usize::from(play.small)]
        };
        let is_last = passage.phase == Phase::Closing && passage.play.small == passage.offered;
        (!(is_last && play.big_to_play && cell != PLAIN)).then_some(())?;
        if passage.play.big_wins {
            passage.play.out += 1;
            self.put(state, (i + 1) % S, play.out, cell)?;
        } else {
            self.small[i][usize::from(passage.won)] = cell;
            passage.won = passage.won.checked_add(1)?;
        }
        if self.turn(state, |state| &mut state.passages[i].play, cell)? {
            let passage = &mut state.passages[i];
            passage.held = passage.won;
            (passage.play.small < passage.held).then_some(())?;
            if is_last {
                self.begin_flush(state, i)?;
            } else if passage.play.big_wins {
                passage.offered = passage.play.small;
                self.stay_clear_of_joints(state, i)?;
            }
        }
        Some(true)
    }

    /// Explores each way to start closing, and a win for the big hand. Leaves one for the small.
    fn choose_winner(&mut self, state: &mut State<S>, i: usize) {
        let passage = &mut state.passages[i];
        let fresh = passage.offered.max(passage.play.small)..passage.held;
        (passage.offered, passage.play.in_trick, passage.play.big_wins) =
            (passage.held, true, false);
        // The joint's hand ends with the last pile that the small hand won.
        let closer = self.query.joint.small.iter().copied().rfind(|card| card.is_court());
        let closer = closer.unwrap_or(Card::Jack);
        for place in fresh {
            let cell = self.small[i][usize::from(place)];
            if state.orbits.values(cell).has(closer) {
                let mut other = *state;
                other.orbits.narrow(cell, Values::only(closer));
                let passage = &mut other.passages[i];
                (passage.phase, passage.offered) = (Phase::Closing, place + 1);
                passage.ahead = Cursor {
                    small: place + 1,
                    out: passage.play.out,
                    big_wins: true,
                    ..Cursor::default()
                };
                self.explore(other);
            }
        }
        let mut other = *state;
        other.passages[i].play.big_wins = true;
        self.explore(other);
    }

    /// Fails a module that splits in two at the joint, or that a smaller joint's search covers.
    fn stay_clear_of_joints(&self, state: &mut State<S>, i: usize) -> Option<()> {
        let (joint, Passage { play, held, .. }) = (self.query.joint, state.passages[i]);
        let hand = &self.small[i][play.small.into()..held.into()];
        if hand.len() > joint.small.len() + 2 {
            return Some(());
        }
        let is = |cells: &[Cell], cards: &[Card]| {
            cells
                .iter()
                .zip(cards)
                .all(|(&cell, &card)| state.orbits.values(cell) == Values::only(card))
        };
        let at_joint = hand.len() < joint.small.len()
            || (hand.len() == joint.small.len()
                && is(hand, &joint.small)
                && is(&self.big[(i + 1) % S][play.big.into()..], &joint.carry));
        let here = 1_u64.checked_shl(play.big.into()).unwrap_or(0);
        state.passages[i].at_joint |= if at_joint { here } else { 0 };
        state.passages[i].near_joint |= here;
        let in_all = |places: fn(&Passage) -> u64| {
            state.passages.iter().fold(u64::MAX, |all, one| all & places(one))
        };
        (in_all(|passage| passage.at_joint) == 0
            && in_all(|passage| passage.near_joint).count_ones() <= MAX_NEAR_JOINT)
            .then_some(())
    }

    /// In a flush the piles spell out the next module, so that module can be dealt back into the two
    /// hands before the flush begins. This is what keeps the risk low in long modules.
    #[inline(always)]
    fn step_ahead(&mut self, state: &mut State<S>, i: usize) -> Option<bool> {
        let (next, Passage { ahead, won, .. }) = ((i + 1) % S, state.passages[i]);
        // Between tricks, the flush may be over: the cards won last could be the joint's.
        let reserved = if ahead.in_trick { 0 } else { self.query.joint.small.len() };
        if usize::from(ahead.small) + reserved >= usize::from(won)
            || (ahead.big_to_play && ahead.out >= state.passages[next].known)
        {
            return Some(false);
        }
        let cell = if ahead.big_to_play {
            state.passages[i].ahead.big += 1;
            self.tail[i][usize::from(ahead.big)] = self.big[next][usize::from(ahead.out)];
            self.big[next][usize::from(ahead.out)]
        } else {
            state.passages[i].ahead.small += 1;
            let cell = self.small[i][usize::from(ahead.small)];
            self.put(state, next, ahead.out, cell)?;
            cell
        };
        state.passages[i].ahead.out += 1;
        self.turn(state, |state| &mut state.passages[i].ahead, cell)?;
        Some(true)
    }

    fn begin_flush(&mut self, state: &mut State<S>, i: usize) -> Option<()> {
        let Passage { play, ahead, won, .. } = state.passages[i];
        let held = won.checked_sub(self.query.joint.small.len() as u8)?;
        (play.small < held && ahead.small <= held).then_some(())?;
        for (cell, card) in self.small[i][held.into()..].iter().zip(&self.query.joint.small) {
            state.check(*cell, card.debt())?;
        }
        for place in 0..ahead.big {
            self.put(state, i, play.big + place, self.tail[i][usize::from(place)])?;
        }
        let passage = &mut state.passages[i];
        (passage.phase, passage.held) = (Phase::Flush, held);
        passage.play = Cursor { big: play.big + ahead.big, ..ahead };
        Some(())
    }

    #[inline(always)]
    fn step_flush(&mut self, state: &mut State<S>, i: usize) -> Option<bool> {
        let (next, Passage { play, known, held, .. }) = ((i + 1) % S, state.passages[i]);
        if play.small == held {
            return self.finish(state, i);
        }
        let cell = if play.big_to_play {
            (play.big < state.length).then_some(())?;
            if play.big >= known {
                if play.out >= state.passages[next].known {
                    return Some(false);
                }
                // The card is deduced from where it ends up, so the check below repays nothing.
                let cell = self.big[next][usize::from(play.out)];
                state.risk += risk_of(cell);
                self.append(state, i, cell)?;
            }
            state.passages[i].play.big += 1;
            self.big[i][usize::from(play.big)]
        } else {
            state.passages[i].play.small += 1;
            self.small[i][usize::from(play.small)]
        };
        state.passages[i].play.out += 1;
        self.put(state, next, play.out, cell)?;
        self.turn(state, |state| &mut state.passages[i].play, cell)?;
        Some(true)
    }

    fn finish(&mut self, state: &mut State<S>, i: usize) -> Option<bool> {
        let play = state.passages[i].play;
        (!play.in_trick && [u8::MAX, play.big].contains(&state.length)).then_some(())?;
        (state.length, state.passages[i].phase) = (play.big, Phase::Done);
        for (cell, card) in
            self.big[(i + 1) % S][play.big.into()..].iter().zip(&self.query.joint.carry)
        {
            state.check(*cell, card.debt())?;
        }
        Some(true)
    }
}
