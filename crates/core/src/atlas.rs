//! The atlas: exact results for every small deck, looked up or played afresh.

use bmn_draw::AtlasRow;
use bmn_records::Settled;
use bmn_rules::{Deck, Rules};
use bmn_runner::{Run, Search, Shard};
use bmn_searches::census::{Census, CensusPlan, atlas};

use crate::{Error, Work};

impl Work {
    /// The census of each of these small decks, or, with none named, of every one in the atlas.
    ///
    /// With `compute`, nothing is looked up: the decks that have up to so many deals are played afresh,
    /// fewest deals first, and then those named.
    pub fn atlas(
        &self,
        decks: &[Deck],
        compute: Option<u64>,
    ) -> Result<Box<dyn Iterator<Item = Result<Settled, Error>>>, Error> {
        if let Some(most_deals) = compute {
            let decks = [atlas::decks(most_deals), decks.to_vec()].concat();
            let (backend, stop) = (self.backend()?, self.clone().time(None).stop());
            let (threads, monitor) = (self.threads_on(&backend)?, self.monitor.clone());
            monitor.start(Some(decks.len() as u128));
            return Ok(Box::new(decks.into_iter().map(move |deck| {
                let mut run = Run::new(atlas::plan(deck)?, Shard::WHOLE);
                run.work(&backend, threads, &stop, |_| {})?;
                monitor.advance(1)?;
                Ok(atlas::entry(Census::of(&run.results()))?)
            })));
        }
        let published = bmn_records::atlas();
        let look_up = |deck: &Deck| {
            published.iter().find(|row| row.deck == *deck).ok_or_else(|| {
                Error::bad_input(format!("the atlas lacks the deck {deck}{}", instead(*deck)))
            })
        };
        let rows = match decks {
            [] => published.iter().collect(),
            _ => decks.iter().map(look_up).collect::<Result<Vec<_>, _>>()?,
        };
        Ok(Box::new(rows.into_iter().cloned().map(Ok)))
    }
}

/// A census of this many positions takes a laptop some hours.
const CENSUS_WORTH_A_TRY: u128 = 10u128.pow(12);

/// A command that says something of a deck that is not in the atlas, if any does.
fn instead(deck: Deck) -> String {
    let all_cycles = deck.size() % 2 == 1;
    let census = CensusPlan { deck, rules: Rules::Standard, all_cycles };
    let is_small = census.check().is_ok() && census.size() <= Some(CENSUS_WORTH_A_TRY);
    match (all_cycles, is_small) {
        (false, true) => format!(": try `bmn census --deck {deck}`"),
        (false, false) => {
            format!(", which is too large for a census: try `bmn stats --deck {deck}`")
        }
        (true, true) => format!(
            ", which is odd and so has no fair deal: for its cycles, try `bmn census --deck {deck} --all-cycles`"
        ),
        (true, false) => ", which is odd and so has no fair deal".to_owned(),
    }
}

/// A picture of which decks loop.
pub fn atlas_svg(rows: &[Settled]) -> String {
    let drawn =
        |&Settled { deck, cycles, endless, deals, .. }| AtlasRow { deck, cycles, endless, deals };
    bmn_draw::atlas_svg(&rows.iter().map(drawn).collect::<Vec<_>>())
}
