//! The totals in the JSON of bmn's own commands. The games in it are checked as any others are.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    error::Error,
};

use bmn_engine::{DEFAULT_MAX_POSITIONS, Family};
use bmn_records::Settled;
use bmn_rules::{Cycle, DEFAULT_MAX_TRICKS, Deal, Deck, Game, Length, Measure, Rules, Seat};
use bmn_search::{
    Audit, Census, Counts, CycleDeals, Estimate, Histogram, Quantile, Search, Stats, Tail, in_atlas,
};
use serde::Deserialize;
use serde_json::{Value, from_str, json, value::RawValue};

/// The most that `bmn family --max-positions` allows.
const MOST_POSITIONS: usize = 100_000_000;

type Checking<T> = Result<T, Box<dyn Error>>;

pub struct Checked {
    pub audit: Audit,
    /// The figures that only doing the work again could prove.
    pub unproven: Option<String>,
    /// Deals that were checked here, and have no claim of their own.
    pub deals: HashSet<Deal>,
}

/// Checks the object that `family`, `census`, `atlas`, `stats`, `loops` or `hunt` prints.
pub fn check(text: &str) -> Checking<Checked> {
    let fields: HashMap<String, &RawValue> = serde_json::from_str(text)?;
    let has = |name| fields.contains_key(name);
    if !has("deck") {
        return family(from_str(text)?);
    }
    let mut audit = Audit::default();
    let unproven = if has("found") && has("deals") {
        census(from_str(text)?, from_str(text)?, &mut audit)?
    } else if has("found") && has("units") {
        loops(from_str(text)?, &mut audit)
    } else if has("best") {
        hunt(from_str(text)?, &mut audit)
    } else if has("games") {
        stats(from_str(text)?, from_str(text)?, &mut audit)?
    } else {
        let row: Settled = from_str(text)?;
        audit.settled(&row);
        in_atlas(row.deck).map_or("the totals of a deck that is not in the atlas", |_| "")
    };
    let unproven = Some(unproven.to_owned()).filter(|what| !what.is_empty());
    Ok(Checked { audit, unproven, deals: HashSet::new() })
}

/// Checks one figure against what it should be.
fn agree<T: PartialEq + std::fmt::Debug>(audit: &mut Audit, name: &str, claimed: T, actual: T) {
    audit.require(claimed == actual, || {
        format!("{name} is given as {claimed:?}, but is {actual:?}").replace("Some", "")
    });
}

#[derive(Deserialize)]
struct FamilyTotals {
    positions: usize,
    balanced: usize,
    deals: Vec<Deal>,
    #[serde(default)]
    second_player_leads: Vec<Deal>,
    longest: Option<Game>,
}

fn family(claimed: FamilyTotals) -> Checking<Checked> {
    let first = claimed.deals.first().ok_or("it lists no deal")?;
    let family = Family::of(first, claimed.positions.clamp(DEFAULT_MAX_POSITIONS, MOST_POSITIONS))?;
    let (fair, mut audit) = (family.replayed_deals()?, Audit::default());
    agree(&mut audit, "positions", claimed.positions, family.members().len());
    agree(&mut audit, "balanced", claimed.balanced, fair.len());
    let deals: HashSet<Deal> = fair.iter().map(|(_, deal)| deal.clone()).collect();
    let listed: HashSet<&Deal> = claimed.deals.iter().collect();
    agree(
        &mut audit,
        "the number of different deals",
        [listed.len(), claimed.deals.len()],
        [fair.len(); 2],
    );
    for deal in &claimed.deals {
        audit.require(deals.contains(deal), || {
            format!("{deal} is not a fair deal in the family of {first}")
        });
    }
    // The seats are those of the deal that was asked about, which may be on either side.
    let members = family.members();
    let seated = |seat| fair.iter().filter(move |(index, _)| members[*index].leader == Some(seat));
    let second: HashSet<&Deal> = claimed.second_player_leads.iter().collect();
    let is_side = |seat| second == seated(seat).map(|(_, deal)| deal).collect();
    audit.require(is_side(Seat::First) || is_side(Seat::Second), || {
        "second_player_leads is not the deals that one player leads".to_owned()
    });
    let longest = [Measure::Tricks, Measure::Cards].map(|by| family.longest(by));
    audit.require(longest.contains(&claimed.longest), || {
        "longest is not the family's longest game".to_owned()
    });
    Ok(Checked { audit, unproven: None, deals })
}

#[derive(Deserialize)]
struct Reached {
    deal: Deal,
    period: Length,
    balanced: u64,
}

/// The cycles by their canonical positions, which must all differ.
fn cycles(
    found: &[Reached],
    deck: Deck,
    rules: Rules,
    audit: &mut Audit,
) -> BTreeMap<Deal, CycleDeals> {
    let mut cycles = BTreeMap::new();
    for Reached { deal, period, balanced } in found {
        let cycle = Cycle::reached_by(deal, rules, DEFAULT_MAX_TRICKS);
        let reached = CycleDeals { deal: deal.clone(), period: *period, deals: *balanced };
        let is_new = cycle.is_some_and(|cycle| cycles.insert(cycle.position, reached).is_none());
        audit.require(is_new && deal.is_balanced() && deal.deck() == deck, || {
            format!("{deal} is not a fair deal of {deck} with a cycle of its own")
        });
    }
    cycles
}

/// What a census and a sample share.
#[derive(Deserialize)]
struct Counted {
    deck: Deck,
    rules: Option<Rules>,
    #[serde(alias = "games")]
    deals: u64,
    endless: u64,
    #[serde(default)]
    undecided: u64,
    first_player_wins: Option<u64>,
    longest_by_tricks: Option<Game>,
    longest_by_cards: Option<Game>,
    tricks_histogram: Histogram,
    cards_histogram: Histogram,
    duplicates: Option<Vec<String>>,
    rejected: Option<Vec<String>>,
}

impl Counted {
    /// Whether it is a report that kept the finds of journals whose counts it left out.
    fn has_uncounted_finds(&self) -> bool {
        self.duplicates.is_some() || self.rejected.is_some()
    }

    fn counts(self) -> Counts {
        Counts {
            tricks: self.tricks_histogram,
            cards: self.cards_histogram,
            first_player_wins: self.first_player_wins.unwrap_or(0),
            endless: self.endless,
            undecided: self.undecided,
            longest_by_tricks: self.longest_by_tricks,
            longest_by_cards: self.longest_by_cards,
            ..Counts::default()
        }
    }
}

#[derive(Deserialize)]
struct CensusTotals {
    complete: bool,
    deals_in_deck: Option<u128>,
    cycles: u64,
    found: Vec<Reached>,
    all_cycles: Option<u64>,
    cycle_positions: Option<u64>,
    #[serde(default)]
    settled_positions: u64,
}

fn census(counted: Counted, claimed: CensusTotals, audit: &mut Audit) -> Checking<&'static str> {
    let Counted { deck, deals, .. } = counted;
    let (rules, settled_positions) = (counted.rules.unwrap_or_default(), claimed.settled_positions);
    let census = Census { deck, rules, all_cycles: claimed.all_cycles.is_some() };
    census.check()?;
    let deals = deals.saturating_add(settled_positions);
    let whole = Some(deals.into()) == census.size();
    agree(audit, "deals_in_deck", claimed.deals_in_deck, Some(census.fair_deals()));
    agree(audit, "complete", claimed.complete, whole);
    // Cycles that no deal has reached come last, and only in a census of all cycles.
    let split = usize::try_from(claimed.cycles).ok().filter(|_| census.all_cycles);
    let split = split.and_then(|reached| claimed.found.split_at_checked(reached));
    let (reached, others) = split.unwrap_or((&claimed.found, &[]));
    agree(audit, "cycles", claimed.cycles, reached.len() as u64);
    let has_uncounted_finds = counted.has_uncounted_finds() && !whole;
    let mut counts = Counts {
        cycles: cycles(reached, deck, rules, audit),
        settled_positions,
        ..counted.counts()
    };
    if census.all_cycles {
        let named = counts.cycles.iter().map(|(position, cycle)| (position.clone(), cycle.period));
        counts.all_cycles =
            named.chain(others.iter().map(|it| (it.deal.clone(), it.period))).collect();
        let (all, positions) = counts.cycles_and_positions();
        agree(audit, "all_cycles", claimed.all_cycles, Some(all));
        agree(audit, "the number of cycles in found", claimed.found.len() as u64, all);
        agree(audit, "cycle_positions", claimed.cycle_positions, Some(positions));
        others.iter().for_each(|it| agree(audit, "balanced", it.balanced, 0));
    }
    let deals = deals.saturating_add(if has_uncounted_finds { count_in(&mut counts) } else { 0 });
    audit.add(census.audit(&counts, deals.into()));
    audit.add(census.recount(&counts, deals));
    Ok(if whole && census.rules == Rules::Standard && in_atlas(deck).is_some() {
        "the bars of its histograms"
    } else {
        "the bars of its histograms, first_player_wins, and that no cycle or longer game is missing"
    })
}

/// Counts each game or cycle that the totals leave out as one more deal, and says how many.
fn count_in(counts: &mut Counts) -> u64 {
    let mut more = 0;
    for Game { length, .. } in
        [&counts.longest_by_tricks, &counts.longest_by_cards].into_iter().flatten()
    {
        if Some(length.tricks) > counts.tricks.longest()
            || Some(length.cards) > counts.cards.longest()
        {
            counts.tricks.add(length.tricks, 1);
            counts.cards.add(length.cards, 1);
            more += 1;
        }
    }
    for cycle in counts.cycles.values_mut().filter(|cycle| cycle.deals == 0) {
        cycle.deals = 1;
        counts.endless = counts.endless.saturating_add(1);
        more += 1;
    }
    more
}

fn stats(counted: Counted, claimed: Value, audit: &mut Audit) -> Checking<&'static str> {
    let (search, games) = (Stats { deck: counted.deck, seed: 0, games: None }, counted.deals);
    let found = Option::<Vec<Reached>>::deserialize(&claimed["found"])?.unwrap_or_default();
    let cycles = cycles(&found, search.deck, Rules::Standard, audit);
    let (has_uncounted_finds, counts) =
        (counted.has_uncounted_finds(), Counts { cycles, ..counted.counts() });
    audit.add(search.audit(&counts, games.into()));
    let longest = counts.longest_by_tricks.as_ref().map(|game| game.length.tricks);
    let longest = if has_uncounted_finds { longest.min(counts.tricks.longest()) } else { longest };
    agree(audit, "the longest in tricks_histogram", counts.tricks.longest(), longest);
    let (tricks, cards, tail) =
        (Estimate::mean(&counts.tricks), Estimate::mean(&counts.cards), Tail::of(&counts.tricks));
    for (name, actual) in [
        ("mean_tricks", tricks.map(|it| it.value)),
        ("mean_tricks_error", tricks.and_then(|it| it.error)),
        ("mean_cards", cards.map(|it| it.value)),
        ("mean_cards_error", cards.and_then(|it| it.error)),
        ("tail_tricks", tail.map(|it| it.tricks)),
        ("tail_tricks_error", tail.map(|it| it.error)),
        ("tail_cutoff", tail.map(|it| it.cutoff as f64)),
    ] {
        // The last digits do not survive every program that rewrites JSON.
        let near = |claimed: &f64| actual.is_some_and(|it| (claimed - it).abs() <= it * 1e-9);
        let claimed = claimed[name].as_f64();
        agree(audit, name, claimed.filter(near).and(actual).or(claimed), actual);
    }
    for (name, lengths) in
        [("tricks_quantiles", &counts.tricks), ("cards_quantiles", &counts.cards)]
    {
        audit.require(claimed[name] == json!(Quantile::usual(lengths)), || {
            format!("{name} is not what the histogram gives")
        });
    }
    Ok(
        "that its histograms, its win rate and its counts of endless games are those of the seed's games",
    )
}

#[derive(Deserialize)]
struct LoopsTotals {
    deck: Deck,
    cycles: u64,
    balanced_cycles: u64,
    balanced_deals: u128,
    found: Vec<Reached>,
    longest_period: Option<Longest>,
    uncatalogued: Option<Vec<Deal>>,
}

#[derive(Deserialize)]
struct Longest {
    deal: Deal,
    period: Length,
}

fn loops(claimed: LoopsTotals, audit: &mut Audit) -> &'static str {
    let LoopsTotals { deck, found, longest_period, .. } = &claimed;
    cycles(found, *deck, Rules::Standard, audit);
    found.iter().for_each(|cycle| audit.fair_deals(&cycle.deal, cycle.balanced, true));
    agree(audit, "balanced_cycles", claimed.balanced_cycles, found.len() as u64);
    agree(
        audit,
        "balanced_deals",
        claimed.balanced_deals,
        found.iter().map(|it| u128::from(it.balanced)).sum(),
    );
    audit.require(claimed.cycles >= claimed.balanced_cycles, || {
        "cycles is less than balanced_cycles".to_owned()
    });
    let longest =
        longest_period.as_ref().filter(|it| it.deal.deck() == *deck).map(|it| it.period.tricks);
    audit.require(longest >= found.iter().map(|it| it.period.tricks).max(), || {
        format!("longest_period is not the longest period of {deck} here")
    });
    if let Some(listed) = &claimed.uncatalogued {
        let new = found.iter().map(|it| &it.deal).filter(|deal| bmn_records::is_uncatalogued(deal));
        audit.require(new.eq(listed), || {
            "uncatalogued is not the cycles that the catalogue lacks".to_owned()
        });
    }
    "its units of work, and cycles, which also counts those that it does not list"
}

#[derive(Deserialize)]
struct Listed {
    deal: Deal,
    tricks: Option<u64>,
    /// In a pool, the place of the run that found it.
    run: Option<usize>,
}

#[derive(Deserialize)]
struct HuntTotals {
    deck: Deck,
    best: Vec<Listed>,
    #[serde(default)]
    endless: Vec<Deal>,
    runs: Option<Vec<PooledHunt>>,
}

#[derive(Deserialize)]
struct PooledHunt {
    longest: Option<u64>,
}

fn hunt(HuntTotals { deck, best, endless, runs }: HuntTotals, audit: &mut Audit) -> &'static str {
    let mut deals = best.iter().map(|game| &game.deal).chain(&endless);
    let stranger = deals.find(|deal| !deal.is_balanced() || deal.deck() != deck);
    audit.failures.extend(stranger.map(|deal| format!("{deal} is not a fair deal of {deck}")));
    audit.checked += audit.failures.len() as u64;
    let Some(runs) = runs else {
        return "games, worth, long_games, the forecast, and that the seed gives these deals";
    };
    for Listed { deal, tricks, run } in &best {
        let longest = run.and_then(|run| runs.get(run)?.longest);
        if longest < *tricks {
            audit.require(false, || format!("{deal} is longer than its run's longest"));
        }
    }
    "games, worth, long_games, the forecast, the games and longest of its runs, and that the seeds give these deals"
}
