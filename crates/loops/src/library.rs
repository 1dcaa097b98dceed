//! Putting modules side by side so that they use up a deck.

use std::collections::BTreeMap;

use bmn_rules::{Card, Deck};

use crate::{
    Random,
    joint::{Counts, Joint, Template, minus},
    values::Demand,
};

/// The templates of one joint, and in how many ways they can make up any part of a deck.
pub(crate) struct Library {
    joint: Joint,
    room: Counts,
    supply: Demand,
    templates: Vec<Template>,
    /// Those that fit the deck, by their counts.
    shelves: Vec<(Counts, Vec<Template>)>,
    /// For each count of cards, the rows of templates that have it. It saturates.
    rows: Vec<u64>,
}

impl Library {
    pub(crate) fn new(joint: &Joint, deck: Deck, templates: &[Template]) -> Library {
        let room = joint.room(deck);
        let mut shelves = BTreeMap::<Counts, Vec<Template>>::new();
        let supply = Demand::met_by(deck) - joint.demand();
        for template in templates.iter().filter(|one| Demand::of(one.places()).fits(supply)) {
            shelves.entry(template.counts()).or_default().push(template.clone());
        }
        let mut library = Library {
            joint: joint.clone(),
            room,
            supply,
            templates: templates.to_vec(),
            shelves: shelves.into_iter().collect(),
            rows: vec![1],
        };
        let [_, jacks, high] = room.map(|count| count + 1);
        for index in 1..=library.index(room) {
            let counts = [index / high / jacks, index / high % jacks, index % high];
            let rows = library
                .first_choices(counts)
                .map(|(shelf, _, rows)| rows.saturating_mul(shelf.len() as u64));
            library.rows.push(rows.fold(0, u64::saturating_add));
        }
        library
    }

    pub(crate) fn templates(&self) -> &[Template] {
        &self.templates
    }

    pub(crate) fn joint(&self) -> &Joint {
        &self.joint
    }

    /// How many rows of templates use up what `anchor` leaves, whether or not their values fit.
    pub(crate) fn rows_beside(&self, anchor: &Template) -> u64 {
        let fits = Demand::of(anchor.places()).fits(self.supply);
        minus(self.room, anchor.counts())
            .filter(|_| fits)
            .map_or(0, |left| self.rows[self.index(left)])
    }

    /// Shows the big hand of each row that starts with `anchor` and fits the deck, or of those
    /// among `limit` random rows if there are more. It stops when `visit` returns nothing.
    pub(crate) fn complete(
        &self,
        anchor: &Template,
        limit: u64,
        random: &mut Random,
        mut visit: impl FnMut(&[Card]) -> Option<()>,
    ) -> Option<()> {
        let rows = self.rows_beside(anchor);
        let mut hand = Vec::new();
        for turn in 0..rows.min(limit) {
            let number = if rows <= limit { turn } else { random.below(rows as usize) as u64 };
            hand.clear();
            if self.lay_row(anchor, number, &mut hand).is_some() {
                hand.extend(&self.joint.carry);
                visit(&hand)?;
            }
        }
        Some(())
    }

    fn lay_row(&self, anchor: &Template, mut number: u64, hand: &mut Vec<Card>) -> Option<()> {
        let (mut template, mut left) = (anchor, minus(self.room, anchor.counts())?);
        let mut demand = Demand::default();
        loop {
            demand = demand + Demand::of(template.places());
            demand.fits(self.supply).then_some(())?;
            hand.extend(template.example());
            if left == [0; 3] {
                return Some(());
            }
            (template, left) = self.first_choices(left).find_map(|(shelf, left, rows)| {
                let chosen = shelf.get((number / rows) as usize);
                number = if chosen.is_some() {
                    number % rows
                } else {
                    number - rows * shelf.len() as u64
                };
                Some((chosen?, left))
            })?;
        }
    }

    /// The shelves from which a row of `counts` can start, with what is left and the rows of that.
    fn first_choices(&self, counts: Counts) -> impl Iterator<Item = (&[Template], Counts, u64)> {
        let shelves = self.shelves.iter().take_while(move |(used, _)| used[0] <= counts[0]);
        shelves.filter_map(move |(used, shelf)| {
            let left = minus(counts, *used)?;
            let rows = self.rows[self.index(left)];
            (rows > 0).then_some((&shelf[..], left, rows))
        })
    }

    fn index(&self, [plain, jacks, high]: Counts) -> usize {
        (plain * (self.room[1] + 1) + jacks) * (self.room[2] + 1) + high
    }
}
