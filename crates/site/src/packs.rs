//! Packs that the page holds: listed, pooled and joined into one.

use bmn_core::{ReportOptions, Source, Work};
use bmn_web::{Listing, Role, Views, Wanted, pools};
use serde::Deserialize;

use crate::routes::Reply;

/// Shows the pack or pool that is wanted. The default is the last pack, in its pool if it has one.
pub fn show(Wanted { run, width }: Wanted, packs: &[Source], views: &mut Views) -> Listing {
    let name_of = |pack: &Source| pack.name().display().to_string();
    let (mut listing, mut readable) = (Listing::default(), Vec::new());
    for pack in packs {
        match Role::of(pack) {
            Ok(role) => readable.push((pack.clone(), role)),
            Err(error) => listing.left_out.push(error.to_string()),
        }
    }
    let mut all = pools(&readable);
    listing.pools = all.iter().map(|(name, _)| name.clone()).collect();
    listing.names = readable.iter().map(|(pack, _)| name_of(pack)).collect();
    all.extend(readable.iter().map(|(pack, _)| (name_of(pack), vec![pack.clone()])));

    let last = readable.last().map(|(pack, _)| pack);
    let named = all.iter().find(|(name, _)| Some(name) == run.as_ref());
    let default = || all.iter().find(|(_, sources)| last.is_some_and(|it| sources.contains(it)));
    if let Some((name, sources)) = named.or_else(default) {
        listing.name = Some(name.clone());
        listing.members = sources.iter().map(name_of).collect();
        match views.show(name, sources, sources, width) {
            Ok(view) => listing.run = Some(view),
            Err(error) => listing.error = Some(error.to_string()),
        }
    }
    listing
}

/// Whom to credit with the runs that have no name yet.
#[derive(Deserialize)]
pub struct Credit {
    name: Option<String>,
}

/// What `bmn report --pack` writes.
pub fn join(Credit { name }: Credit, packs: &[Source]) -> Reply {
    let name = name.filter(|name| !name.trim().is_empty());
    let options = ReportOptions::new().hunter(name.map(|name| name.parse()).transpose()?);
    Ok(Work::new().packed(packs, &options)?)
}
