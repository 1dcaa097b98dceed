//! What is known: published deals, the catalogue of cycles, and the atlas of small decks.

use bmn_records::{Catalogued, Kind, Settled};
use bmn_rules::{Cycle, DEFAULT_MAX_TRICKS, Deal, Deck, Length, Rules, play};
use bmn_search::{Run, Search, Shard};
use serde::Serialize;

use crate::{Census, DEFAULT_MAX_POSITIONS, Error, ErrorKind, Replay, Work};

/// A notable deal. It serializes as `bmn records --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// The deal, and its game under the standard rules.
    #[serde(flatten)]
    pub replay: Replay,
    /// Who found it, and when.
    pub credit: String,
    /// Why it is notable.
    pub kind: Kind,
    /// What else a reader should know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
    /// For a deal found with this program, the command that finds it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<&'static str>,
    /// For a cycle of the catalogue, how many fair deals reach it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub balanced: Option<u64>,
}

/// The published deals, with credit, and then a deal for each cycle of the catalogue.
///
/// ```
/// let tricks = |record: &bmn_core::Record| record.replay.played.outcome.length().tricks;
/// let records = bmn_core::records();
/// let steps = records.iter().filter(|record| record.kind == bmn_core::RecordKind::Longest);
/// assert_eq!(steps.map(tricks).max(), Some(1164));
/// ```
pub fn records() -> Vec<Record> {
    let replay = |deal: &Deal| Replay::of(deal.clone(), Rules::Standard, DEFAULT_MAX_TRICKS);
    let published = bmn_records::all().iter().map(|record| Record {
        replay: replay(&record.deal),
        credit: record.credit(),
        kind: record.kind,
        note: record.note.as_deref(),
        command: record.command.as_deref(),
        balanced: None,
    });
    let built = bmn_records::catalogue().iter().map(|cycle| Record {
        replay: replay(&cycle.deal),
        credit: cycle.published_by.as_deref().unwrap_or("bmn loops").to_owned(),
        kind: Kind::Catalogue,
        note: None,
        command: None,
        balanced: Some(cycle.balanced),
    });
    published.chain(built).collect()
}

/// A fair deal of the standard deck that never ends. It serializes as
/// `bmn records --endless-deals --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EndlessDeal {
    /// The hands.
    pub deal: Deal,
    /// The cycle that it reaches, named by the position whose text sorts first.
    pub cycle: Deal,
    /// Play before the first position that returns.
    pub lead_in: Length,
    /// Play until it does.
    pub period: Length,
}

/// Every fair deal that reaches a cycle of the catalogue, a cycle at a time. They are found by
/// playing backwards, and each is replayed by the plain simulator.
pub fn endless_deals() -> impl Iterator<Item = Result<EndlessDeal, Error>> {
    bmn_records::catalogue().iter().flat_map(|cycle| match deals_reaching(cycle) {
        Ok(deals) => deals.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    })
}

fn deals_reaching(Catalogued { deal, .. }: &Catalogued) -> Result<Vec<EndlessDeal>, Error> {
    let ends =
        |deal: &Deal| Error::new(ErrorKind::Replay, format!("{deal} does not reach its cycle"));
    let Cycle { position, period } =
        Cycle::reached_by(deal, Rules::Standard, DEFAULT_MAX_TRICKS).ok_or_else(|| ends(deal))?;
    let describe = |deal: Deal| {
        let outcome = play(&deal, Rules::Standard, DEFAULT_MAX_TRICKS);
        let lead_in = outcome.lead_in().filter(|_| outcome.period() == Some(period));
        let lead_in = lead_in.ok_or_else(|| ends(&deal))?;
        Ok(EndlessDeal { deal, cycle: position.clone(), lead_in, period })
    };
    let family = bmn_engine::Family::of(deal, DEFAULT_MAX_POSITIONS)?;
    let mut deals: Vec<Deal> = family.balanced().map(|index| family.position(index)).collect();
    deals.sort();
    deals.into_iter().map(describe).collect()
}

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
            let decks = [bmn_search::atlas::decks(most_deals), decks.to_vec()].concat();
            let (backend, stop) = (self.backend()?, self.clone().time(None).stop());
            let (threads, monitor) = (self.threads_on(&backend)?, self.monitor.clone());
            monitor.start(Some(decks.len() as u128));
            return Ok(Box::new(decks.into_iter().map(move |deck| {
                let census = |_: Option<&_>| bmn_search::atlas::census(deck);
                let mut run = Run::open(None, Shard::WHOLE, census)?;
                run.work(&backend, threads, &stop, |_| {})?;
                monitor.advance(1)?;
                Ok(bmn_search::atlas::entry(Census::of(&run.into_results()))?)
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
    let census = bmn_search::Census { deck, rules: Rules::Standard, all_cycles };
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
