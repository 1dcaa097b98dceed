//! The records and the catalogue, for the page.

use bmn_core::{Played, unstable};
use serde_json::{Value, json};

/// `RecordsData` in the pages' types.
pub fn published() -> Value {
    let records = unstable::published().iter().map(|record| {
        let mut entry = json!(Played { deal: record.deal.clone(), outcome: record.outcome });
        (entry["kind"], entry["finder"]) = (json!(record.kind), json!(record.finder));
        (entry["year"], entry["note"]) = (json!(record.year), json!(record.note));
        entry
    });
    let claims = unstable::unverified().iter().map(|it| {
        json!({ "tricks": it.tricks, "claimant": it.claimant, "year": it.year, "note": it.note })
    });
    json!({ "records": Vec::from_iter(records), "unverified": Vec::from_iter(claims) })
}

/// A `CatalogueEntry` for each cycle that has a fair deal.
pub fn catalogue() -> Vec<Value> {
    let published = unstable::published().iter().filter_map(|it| {
        Some(json!({ "deal": it.deal, "period": it.outcome.period()?, "balanced": it.balanced? }))
    });
    let built = unstable::catalogue().iter().filter(|cycle| cycle.published_by.is_none());
    published.chain(built.map(|cycle| json!(cycle))).collect()
}
