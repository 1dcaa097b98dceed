//! Rows under a header that names their columns.

use super::{
    Found,
    claim::{Claim, Field, whole_number},
    free_text, looks, wording,
};
use crate::cards::Notation;

/// The cells of a row, trimmed. A space as the delimiter stands for any run of blanks.
pub(super) fn cells(row: &str, delimiter: char) -> Vec<String> {
    let clean = |cell: &str| cell.trim().trim_matches('"').to_owned();
    if delimiter == ' ' {
        return row.split_whitespace().map(clean).collect();
    }
    // A CSV reader costs more to set up than a game does to play, and most rows need none.
    let is_simple = |cell: &str| {
        let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        !inside.unwrap_or(cell).contains('"')
    };
    if row.split(delimiter).all(is_simple) {
        return row.split(delimiter).map(clean).collect();
    }
    // The CSV reader sees a quote only straight after the delimiter.
    let row = row.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter as u8)
        .buffer_capacity(row.len())
        .from_reader(row.as_bytes());
    reader.records().flatten().next().map_or_else(Vec::new, |row| row.iter().map(clean).collect())
}

#[derive(Debug)]
pub(super) struct Header {
    delimiter: char,
    columns: Vec<Option<Field>>,
}

impl Header {
    /// The header that a line is, if it names a column of deals or two of results.
    pub fn read(line: &str) -> Option<Header> {
        ['\t', ';', ',', '|', ' '].into_iter().find_map(|delimiter| {
            let names = cells(line, delimiter);
            let columns: Vec<_> = names.iter().map(|name| Field::named(name)).collect();
            let known = || columns.iter().flatten();
            let named = known().any(|field| field.holds_cards()) || known().count() > 1;
            // Prose has such words too, among others.
            let dense = delimiter != ' ' || known().count() * 2 > columns.len();
            let single = columns.len() == 1 && line.contains(|c: char| ";,| ".contains(c));
            let numbers = names.iter().any(|name| whole_number(name).is_some());
            let label = line.trim_end().ends_with(':')
                || columns == [Some(Field::FirstHand)]
                || columns == [Some(Field::SecondHand)];
            (named && dense && !single && !numbers && !label)
                .then_some(Header { delimiter, columns })
        })
    }

    /// Whether `text` stops inside a quoted cell, as when the cell holds a line break.
    pub fn is_cut_short(&self, text: &str) -> bool {
        self.delimiter != ' ' && text.matches('"').count() % 2 == 1
    }

    /// Whether `text` is one whole row.
    pub fn is_row(&self, text: &str) -> bool {
        !self.is_cut_short(text) && cells(text, self.delimiter).len() == self.columns.len()
    }

    /// The deals in a row, unless the row does not fit the header.
    pub fn find(&self, row: &str, notation: Notation) -> Option<Result<Vec<Found>, String>> {
        let mut cells = cells(row, self.delimiter);
        let width = self.columns.len();
        let fits = match self.delimiter {
            ' ' => cells.len() == width,
            _ => cells.len() > 1.min(width - 1) && cells.iter().skip(width).all(String::is_empty),
        };
        if !fits {
            return None;
        }
        cells.resize(width, String::new());
        let named =
            || self.columns.iter().zip(&cells).filter_map(|(field, cell)| Some(((*field)?, cell)));
        let cell = |wanted| named().find(|(field, _)| *field == wanted).map(|(_, cell)| cell);
        let claim = named().try_fold(Claim::default(), |mut claim, (field, cell)| {
            claim.set(field, cell).map(|()| claim)
        });
        let written = match (cell(Field::FirstHand), cell(Field::SecondHand)) {
            (Some(one), Some(other)) if !(one.is_empty() && other.is_empty()) => {
                Some(format!("{one}/{other}"))
            }
            _ => cell(Field::Deal).cloned(),
        };
        let written = written.filter(|text| !text.is_empty());

        // A column called "deal" may only number the deals, and one called "player 1" hold a name.
        let deal = written.as_ref().filter(|text| looks::is_deal(text, true, notation));
        if let Some(text) = deal.filter(|text| text.contains('/') || whole_number(text).is_none()) {
            return Some(Ok(vec![Found { text: text.clone(), claim }]));
        }
        let mut elsewhere = free_text::find(row, notation);
        if let [only] = &mut elsewhere[..]
            && width > 1
        {
            // Under a header, numbers with no name are not results.
            let silent = claim.as_ref().is_ok_and(Claim::is_empty);
            only.claim =
                if silent { wording::claim(&row.replace(&only.text, "|")) } else { claim.clone() };
        }
        if !elsewhere.is_empty() || (width == 1 && deal.is_none() && !is_mangled(row)) {
            return Some(Ok(elsewhere));
        }

        let summary = ["total", "sum", "mean", "average", "max", "min", "subtotal", "grand total"];
        let is_summary =
            |cell: &String| summary.iter().any(|word| cell.to_lowercase().starts_with(word));
        let has_results = claim.as_ref().is_ok_and(|claim| !claim.is_empty());
        Some(match written {
            _ if cells.iter().any(is_summary) => Ok(Vec::new()),
            Some(text) if is_mangled(&text) => Err(format!(
                "the deal is {text}: a spreadsheet has taken it for a formula or a number; put ' before it there"
            )),
            Some(text) if has_results || deal.is_some() || looks::is_spoilt_deal(&text) => {
                Ok(vec![Found { text, claim }])
            }
            None if has_results => Err("this row has results but no deal".to_owned()),
            _ => Ok(Vec::new()),
        })
    }
}

/// Whether a cell holds what a spreadsheet makes of a deal, such as `#NAME?` or `2.001E+51`.
pub(super) fn is_mangled(cell: &str) -> bool {
    ["#NAME?", "#VALUE!", "#ERROR!", "#N/A", "#DIV/0!", "#REF!", "#NUM!", "#NULL!", "Err:5"]
        .iter()
        .any(|error| cell.starts_with(error))
        || cell.split_once("E+").is_some_and(|(_, power)| power.parse().is_ok_and(|n: u32| n > 15))
}
