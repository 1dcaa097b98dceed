//! New modules from small edits to known ones.
//!
//! The skeleton search pays for each passage of a period, so it misses the long modules whose
//! skeletons are slow to return. Those tend to be near relatives of ones that it finds.

use std::collections::BTreeSet;

use bmn_engine::{Fate, Packed};
use bmn_rules::Card;
use rustc_hash::FxHashSet;

use super::{
    joint::{Joint, Template},
    shape,
};
use crate::{Random, Unit, limits::scaled, pattern::Pattern, values::Demand};

/// The edited modules tried each time that a parent is drawn.
const CANDIDATES: usize = 32;
/// The relatives of a few templates are soon exhausted.
const DRAWS_PER_TEMPLATE: usize = 300;
/// Taking a new loop apart costs about as much as this many draws.
const DRAWS_PER_LOOP: usize = 2;

/// Breeds `from` these templates, for so many `draws` of a parent. Gives all that fit the deck, in order.
pub fn breed(joint: &Joint, from: &[Template], draws: u64, unit: &mut Unit) -> Vec<Template> {
    let Unit { deck, random, halt, .. } = unit;
    // A large deck keeps more candidates, whose loops are far longer.
    let (deck, draws) = (*deck, scaled(draws, *deck, 6) as usize);
    // A module that needs a card too many can be the only link between two that fit. With more to
    // spare, such modules crowd out the rest.
    let supply = joint.supply(deck);
    let spare = Card::ALL.into_iter().filter(|&card| card != Card::Jack && random.below(3) == 0);
    let spare = Demand::of_cards(spare);
    let is_near = |template: &Template| template.demand().fits(supply + spare);
    let mut pool = Vec::from_iter(from.iter().filter(|it| is_near(it)).cloned());
    let mut known: BTreeSet<Template> = pool.iter().cloned().collect();
    let (mut cycles, mut patterns) = (FxHashSet::default(), FxHashSet::default());
    let cards: Vec<Card> = deck.cards().filter(|&card| card != Card::Jack).collect();
    let mut hand = Vec::new();
    for draw in 0.. {
        if draw + cycles.len() * DRAWS_PER_LOOP >= draws
            || draw >= pool.len() * DRAWS_PER_TEMPLATE
            || cards.is_empty()
            || (draw % 64 == 0 && halt())
        {
            break;
        }
        let [parent, mate] = [(); 2].map(|()| random.pick(&pool).clone());
        let [parent_cards, mate_cards] = [&parent, &mate]
            .map(|template| template.0.iter().map(|place| place.any(random)).collect::<Vec<_>>());
        for _ in 0..CANDIDATES {
            hand.clone_from(&parent_cards);
            for _ in 0..=random.below(4) {
                edit(&mut hand, &mate_cards, &cards, random);
            }
            let courts = hand.iter().filter(|card| card.is_court()).count();
            if hand.len() > deck.size()
                || courts > deck.courts()
                || parent.covers(&hand)
                || mate.covers(&hand)
            {
                continue;
            }
            hand.extend(&joint.carry);
            if let Some(Fate::Endless { least }) =
                Packed::of_hands(&hand, &joint.small).map(|start| start.fate())
                && cycles.insert(least)
                && let position = least.deal()
                && let Some(pattern) = Pattern::of(&position)
                && Demand::of(pattern.position(0).places).fits(Demand::met_by(deck) + spare)
                && patterns.insert((pattern.key(), position.deck().count(Card::Jack)))
            {
                let new = templates_in(joint, least).into_iter();
                pool.extend(new.filter(|new| is_near(new) && known.insert(new.clone())));
            }
        }
    }
    known.into_iter().filter(|template| template.demand().fits(supply)).collect()
}

/// Edits any card but the last, and more often one near it: what happens there disturbs least.
fn edit(module: &mut Vec<Card>, mate: &[Card], cards: &[Card], random: &mut Random) {
    let last = module.len() - 1;
    let reach = 1 + random.below(2 * module.len()).min(last);
    let place = last - random.below(reach);
    match random.below(9) {
        // A court card that is never paid for can as well be a jack.
        8 if module[place].is_court() && place < last => module[place] = Card::Jack,
        0 | 1 => module.insert(place, *random.pick(cards)),
        2 | 3 if place < last => drop(module.remove(place)),
        4 if place < last => module[place] = *random.pick(cards),
        5 | 6 if place + 1 < last => {
            module[place..last.min(place + 2 + random.below(3))].rotate_left(1)
        }
        _ => {
            module.truncate(place);
            module.extend(&mate[mate.len() - 1 - random.below(mate.len())..]);
        }
    }
}

/// The templates of the modules in a cycle, at each moment that it is at the joint.
fn templates_in(joint: &Joint, start: Packed) -> Vec<Template> {
    let next = |position: &Packed| position.play_trick().next.filter(|next| *next != start);
    let positions = std::iter::successors(Some(start), next);
    let templates = positions.filter_map(|position| joint.template_in(&position.deal()));
    let is_one_module = |template: &Template| {
        shape::modules_of(joint, &template.example()).is_some_and(|modules| modules.len() == 1)
    };
    let mut seen = FxHashSet::default();
    templates.take_while(|template| seen.insert(template.clone())).filter(is_one_module).collect()
}
