//! The search for fair deals behind a position, which builds few of the positions between.
//!
//! Once one hand is barren, the other took every earlier trick, so going backwards it only shrinks.
//! That bounds how far back a fair deal can lie. Nearly all of a family is such twigs, on a thin
//! trunk of positions with no barren hand. So the trunk is walked first, and then only the twigs
//! that could still matter.

use bmn_rules::Length;

use crate::{
    PackedIn, Word,
    backward::{Undone, is_barren},
    kernel::with_bit_instructions,
};

/// In any trick, the winner turns at most four cards for each of the loser's.
const MOST_CARDS_PER_CARD_WON: u64 = 5;

/// A position, with the play from it to where the walk began.
type Node<W> = (PackedIn<W>, Length);

struct Walk<W, F> {
    half: u32,
    nodes: Vec<Node<W>>,
    /// The nodes before this one have had their predecessors listed.
    expanded: usize,
    budget: usize,
    floor: Length,
    visit: F,
}

impl<W: Word> PackedIn<W> {
    /// Visits balanced positions that flow into this one, with the play between the two.
    ///
    /// `visit` returns a floor, and positions with both fewer tricks and fewer cards may then be
    /// passed over. The walk gives up, and returns false, once it holds `budget` positions; behind a
    /// cycle it would never end.
    #[inline(always)]
    pub fn for_each_fair_ancestor(
        &self,
        budget: usize,
        visit: impl FnMut(Self, Length) -> Length,
    ) -> bool {
        let size = self.leader.len() + self.other.len();
        if size % 2 == 1 {
            return true;
        }
        let mut nodes = Vec::with_capacity(512);
        nodes.push((*self, Length::default()));
        let mut walk =
            Walk { half: size / 2, nodes, expanded: 0, budget, floor: Length::default(), visit };
        with_bit_instructions(
            #[inline(always)]
            || {
                walk.expand();
                // The far end comes first, since it raises the floor most.
                for trunk in (0..walk.expanded).rev() {
                    walk.add_twigs(walk.nodes[trunk]);
                    walk.expand();
                }
            },
        );
        walk.expanded == walk.nodes.len()
    }

    /// A fair deal that flows into the cycle through this position, if any does. It has no budget.
    pub fn fair_deal_behind_cycle(&self) -> Option<Self> {
        // Cut at this position, the cycle's family is a tree.
        let mut unseen = vec![*self];
        while let Some(position) = unseen.pop() {
            if position.is_balanced() {
                return Some(position);
            }
            position.for_each_predecessor(|before, _| {
                unseen.extend((before != *self).then_some(before))
            });
        }
        None
    }
}

impl<W: Word, F: FnMut(PackedIn<W>, Length) -> Length> Walk<W, F> {
    /// Visits the fair predecessors of each new node, and lists those that make no hand barren.
    #[inline(always)]
    fn expand(&mut self) {
        while self.expanded < self.nodes.len() && self.nodes.len() < self.budget {
            let (position, behind) = self.nodes[self.expanded];
            self.expanded += 1;
            let on_twig = is_barren(position.other);
            if on_twig && !self.could_matter(position.leader.len(), behind) {
                continue;
            }
            position.for_each_first_court(
                #[inline(always)]
                |undone| {
                    for opening in undone.openings_giving_loser(self.half) {
                        let between = one_more(behind, undone, opening);
                        if self.reaches_floor(between) {
                            self.floor = (self.visit)(undone.before(opening), between);
                        }
                    }
                    for opening in undone.fertile_openings() {
                        if !(on_twig && undone.loser_leads(opening)) {
                            self.nodes
                                .push((undone.before(opening), one_more(behind, undone, opening)));
                        }
                    }
                },
            );
        }
    }

    /// Lists the predecessors that the loser leads, and that leave the winner's hand barren.
    #[inline(always)]
    fn add_twigs(&mut self, (position, behind): Node<W>) {
        let any_pile = Length { cards: 2 * u64::from(self.half), tricks: 1 };
        if !self.could_matter(2 * self.half, behind + any_pile)
            || is_barren(position.other)
            || self.nodes.len() >= self.budget
        {
            return;
        }
        position.for_each_first_court(
            #[inline(always)]
            |undone| {
                let fertile = undone.fertile_openings();
                for opening in undone.openings().rev() {
                    let between = one_more(behind, undone, opening);
                    if !self.could_matter(undone.loser_size(opening), between) {
                        break;
                    }
                    if undone.loser_leads(opening) && !fertile.contains(&opening) {
                        self.nodes.push((undone.before(opening), between));
                    }
                }
            },
        );
    }

    /// Whether a fair deal at the floor could lie behind a twig whose leader holds this many cards.
    #[inline(always)]
    fn could_matter(&self, leader_size: u32, behind: Length) -> bool {
        let won = u64::from(leader_size.saturating_sub(self.half));
        won > 0
            && self.reaches_floor(
                behind + Length { cards: MOST_CARDS_PER_CARD_WON * won, tricks: won },
            )
    }

    #[inline(always)]
    fn reaches_floor(&self, between: Length) -> bool {
        between.tricks >= self.floor.tricks || between.cards >= self.floor.cards
    }
}

#[inline(always)]
fn one_more<W: Word>(behind: Length, undone: &Undone<W>, opening: u32) -> Length {
    behind + Length { cards: undone.cards(opening).into(), tricks: 1 }
}
