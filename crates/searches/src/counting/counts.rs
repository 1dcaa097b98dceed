//! What a census or a sample adds up.

use std::collections::BTreeMap;

use bmn_engine::MAX_PACKED_CARDS;
use bmn_rules::{Cycle, Deal, Dealing, Deck, Game, HouseRules, Length, Measure, Pickup};
use bmn_runner::{Audit, fingerprint};
use serde::{Deserialize, Serialize};

use crate::Histogram;

/// The outcomes of many deals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// The finished games by their tricks.
    pub tricks: Histogram,
    /// The finished games by their cards.
    pub cards: Histogram,
    /// How many of them player 1 won.
    pub first_player_wins: u64,
    /// How many games never end.
    pub endless: u64,
    /// How many games passed the cap on tricks, which only the plain simulator has.
    pub undecided: u64,
    /// The longest game by tricks.
    pub longest_by_tricks: Option<Game>,
    /// The longest game by cards.
    pub longest_by_cards: Option<Game>,
    /// The cycles reached, by their canonical positions. A sample keeps only so many.
    pub cycles: BTreeMap<Deal, CycleDeals>,
    /// In a census of all cycles, how many settled positions were played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settled_positions: u64,
    /// The periods of the cycles among them, by their canonical positions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub all_cycles: BTreeMap<Deal, Length>,
    /// The wins of player 3 and those after, by their numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub later_wins: Histogram,
    /// In a sample, finished games by the jacks dealt to player 1: those that they lost, then won.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_jacks: [Histogram; 2],
    /// With shuffled piles, the longest game by tricks, and the seed of its piles. It stands for
    /// both of the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub longest_shuffled: Option<(Game, u64)>,
}

/// Whether a sample takes its deals from the kernels' numbered ones, and does not shuffle its own.
pub(crate) fn has_numbered_deals(dealing: &Dealing, house: HouseRules) -> bool {
    let is_fair = matches!(dealing.sizes(), [first, second] if first == second);
    is_fair && house.pickup.is_usual() && dealing.deck().size() <= MAX_PACKED_CARDS
}

/// What a plain census lacks is left out, so that it is stored as it always was.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The fair deals that reach one cycle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CycleDeals {
    /// The one whose text sorts first.
    pub deal: Deal,
    /// The cycle's period.
    pub period: Length,
    /// How many there are.
    pub deals: u64,
}

impl Counts {
    /// The most cycles for which a sample keeps an endless deal. Those of a large deck take more room.
    pub(crate) fn most_cycles(deck: Deck) -> usize {
        (100_000 / deck.size()).min(1000)
    }

    pub(crate) fn offer(&mut self, game: &Game) {
        for (by, longest) in [
            (Measure::Tricks, &mut self.longest_by_tricks),
            (Measure::Cards, &mut self.longest_by_cards),
        ] {
            if longest.as_ref().is_none_or(|longest| by.longest_first(game, longest).is_lt()) {
                *longest = Some(game.clone());
            }
        }
    }

    pub(crate) fn offer_shuffled(&mut self, game: Game, seed: u64) {
        let beats = |(longest, its_seed): &(Game, u64)| {
            Measure::Tricks.longest_first(&game, longest).then(seed.cmp(its_seed)).is_lt()
        };
        if self.longest_shuffled.as_ref().is_none_or(beats) {
            self.longest_shuffled = Some((game, seed));
        }
    }

    pub(crate) fn add_cycle(&mut self, position: Deal, more: CycleDeals) {
        if let Some(known) = self.cycles.get_mut(&position) {
            known.deals = known.deals.saturating_add(more.deals);
            known.deal = more.deal.min(known.deal.clone());
        } else {
            self.cycles.insert(position, more);
        }
    }

    pub(crate) fn merge(&mut self, more: Counts) {
        self.tricks.merge(&more.tricks);
        self.cards.merge(&more.cards);
        self.first_player_wins = self.first_player_wins.saturating_add(more.first_player_wins);
        self.endless = self.endless.saturating_add(more.endless);
        self.undecided = self.undecided.saturating_add(more.undecided);
        [more.longest_by_tricks, more.longest_by_cards]
            .iter()
            .flatten()
            .for_each(|game| self.offer(game));
        more.cycles.into_iter().for_each(|(position, deals)| self.add_cycle(position, deals));
        self.settled_positions = self.settled_positions.saturating_add(more.settled_positions);
        self.all_cycles.extend(more.all_cycles);
        self.later_wins.merge(&more.later_wins);
        self.by_jacks.iter_mut().zip(&more.by_jacks).for_each(|(total, more)| total.merge(more));
        more.longest_shuffled.into_iter().for_each(|(game, seed)| self.offer_shuffled(game, seed));
    }

    /// Forgets all but the first cycles in text order. Those that stay have lost none of their deals.
    pub(crate) fn keep_cycles(&mut self, most: usize) {
        while self.cycles.len() > most {
            self.cycles.pop_last();
        }
    }

    /// How many endless games are of a cycle that is kept.
    pub(crate) fn deals_in_cycles(&self) -> u128 {
        self.cycles.values().map(|cycle| u128::from(cycle.deals)).sum()
    }

    /// Whether some endless games are of cycles that are not kept.
    pub(crate) fn has_more_cycles(&self) -> bool {
        self.deals_in_cycles() < self.endless.into()
    }

    /// The cycles that none of the deals played has reached.
    pub fn unreached_cycles(&self) -> impl Iterator<Item = Cycle> {
        let unreached = self.all_cycles.iter().filter(|(name, _)| !self.cycles.contains_key(name));
        unreached.map(|(position, &period)| Cycle { position: position.clone(), period })
    }

    /// How many cycles there are, reached or not, and how many positions they have.
    pub fn cycles_and_positions(&self) -> (u64, u64) {
        let reached = (self.cycles.iter())
            .map(|(position, deals)| Cycle { position: position.clone(), period: deals.period });
        let sizes = reached.chain(self.unreached_cycles()).map(|cycle| cycle.positions().count());
        sizes.fold((0, 0), |(cycles, positions), size| (cycles + 1, positions + size as u64))
    }

    /// The longest games and the cycles, with nothing counted.
    pub(crate) fn finds(&self) -> Counts {
        let mut cycles = self.cycles.clone();
        cycles.values_mut().for_each(|cycle| cycle.deals = 0);
        Counts {
            longest_by_tricks: self.longest_by_tricks.clone(),
            longest_by_cards: self.longest_by_cards.clone(),
            cycles,
            all_cycles: self.all_cycles.clone(),
            longest_shuffled: self.longest_shuffled.clone(),
            ..Counts::default()
        }
    }

    /// A worker names a longest game only if it has met none longer in an earlier unit, so those
    /// are left out of the fingerprint.
    pub(crate) fn digest(&self) -> u32 {
        let Counts { tricks, cards, first_player_wins, endless, undecided, cycles, .. } = self;
        let of_deals = (tricks, cards, first_player_wins, endless, undecided, cycles);
        if self.later_wins.total() > 0 {
            return fingerprint(&(of_deals, &self.later_wins));
        } else if self.settled_positions == 0 && self.all_cycles.is_empty() {
            return fingerprint(&of_deals);
        }
        fingerprint(&(of_deals, self.settled_positions, &self.all_cycles))
    }

    /// Replays each deal that is named, and checks that every one of `games` is counted once.
    pub(crate) fn audit(&self, dealing: &Dealing, house: HouseRules, games: u128) -> Audit {
        let (mut audit, deck) = (Audit::default(), dealing.deck());
        for game in [&self.longest_by_tricks, &self.longest_by_cards].into_iter().flatten() {
            audit.game(game, dealing, house);
        }
        if let Some((game, seed)) = &self.longest_shuffled {
            audit.game(game, dealing, house.seed(*seed));
        }
        // Shuffled piles never show a repeat, so no cap would end the search for one.
        let cap = if house.pickup == Pickup::Shuffled { 0 } else { u64::MAX };
        for (position, CycleDeals { deal, period, .. }) in &self.cycles {
            let claimed = Cycle { position: position.clone(), period: *period };
            audit.require(dealing.gives(deal) && Cycle::reached_by(deal, house, cap) == Some(claimed), || {
                format!("{deal} is not a fair deal of {deck} that reaches {position} with a period of {period}")
            });
        }
        for (position, &period) in &self.all_cycles {
            let replayed = Cycle::reached_by(position, house, period.tricks);
            let claimed = Cycle { position: position.clone(), period };
            audit.require(
                position.players() == 2 && position.deck() == deck && replayed == Some(claimed),
                || format!("{position} is not a cycle of {deck} with a period of {period}"),
            );
        }
        let finished = self.tricks.total();
        let counted = [finished, self.endless, self.undecided, self.settled_positions];
        let counted: u128 = counted.map(u128::from).iter().sum();
        audit.require(
            counted == games
                && self.cards.total() == finished
                && self.first_player_wins.saturating_add(self.later_wins.total()) <= finished
                && self.by_jacks[0].total() <= finished - self.first_player_wins
                && self.by_jacks[1].total() <= self.first_player_wins,
            || format!("the outcomes do not add up to the {games} games played"),
        );
        if self.undecided > 0 {
            audit.require(!has_numbered_deals(dealing, house), || {
                format!(
                    "{} games are undecided, but every game of {deck} is played out",
                    self.undecided
                )
            });
        }
        audit
    }
}
