//! Deals in CSV output.

use bmn_rules::Deal;

/// A deal as a CSV cell that spreadsheets keep as text, and that reads back in.
///
/// They take a leading `-` for a formula, so an apostrophe goes before it. The cell needs no quoting.
pub fn csv_cell(deal: &Deal) -> String {
    if deal.first()[0].is_court() { deal.to_string() } else { format!("'{deal}") }
}
