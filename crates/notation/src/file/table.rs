//! Rows under a header that names their columns.

use std::io::Read;

use csv_core::{ReadFieldResult::Field as Cell, ReaderBuilder};
use regex::regex;

use super::lines::{Fallible, Line, Lines, MOST_TEXT_BYTES, bad};
use super::vocabulary::{Options, Word, is_blank, whole_number};
use super::{fields, fields::Field, looks, record::Record, spot};

/// A space stands for any run of blanks.
const DELIMITERS: [char; 6] = ['\t', ';', ',', '|', '&', ' '];
/// The most lines in a row whose quoted cells hold line breaks.
const MOST_ROW_LINES: usize = 50;
const MANGLED: &str = "a spreadsheet has taken it for a formula or a number; put ' before it there";

pub(super) struct Table {
    delimiter: char,
    /// It is made for the first quote, since that costs more than a game does to play.
    csv: Option<csv_core::Reader>,
    columns: Vec<Field>,
}

impl Table {
    /// The table that a line heads, by the names in it, or by the row `below` it.
    ///
    /// Names alone do not show it if the line also `is_claim`, as `B wins` and `endless deal` are.
    pub fn under(line: &str, below: &str, is_claim: bool, options: &Options) -> Option<Table> {
        DELIMITERS.into_iter().filter(|&by| by == ' ' || line.contains(by)).find_map(|delimiter| {
            let mut table = Table { delimiter, csv: None, columns: Vec::new() };
            let names = table.cells(line).into_iter();
            table.columns = names.map(|name| Field::named(name, options)).collect();
            let row = table.cells(if below.len() < MOST_TEXT_BYTES { below } else { "" });
            let width = table.columns.len();
            let before = |word| table.columns.iter().filter(|it| it.word < word).count();
            let (known, spaced) = (before(Word::Status), delimiter == ' ');
            let is_deal = |cell: &String| !cell.contains(' ') && looks::is_deal_word(cell);
            let mut columns = table.columns.iter().zip(&row);
            let has_deal = columns.any(|(it, cell)| !it.word.is_result() && is_deal(cell));
            let fits = row.len() == width && width > 1 && !row[0].ends_with(':');
            let by_row = has_deal && fits && (known > 0 || !spaced);
            let is_dense = !spaced || before(Word::Unknown) * 2 > width;
            let are_names = !is_claim || table.columns.iter().any(|it| it.word.is_unit());
            let by_names =
                is_dense && are_names && (known > 1 || table.value(Word::Deal).is_some());
            // Prose has such words too, among others.
            let is_prose = |Field { name, .. }: &Field| {
                let fills = spaced && (name.ends_with(':') || options.word(name) == Word::Filler);
                fills || whole_number(name).is_some() || regex!("^[^(]*(:.|=)").is_match(name)
            };
            ((by_names || by_row) && !table.columns.iter().any(is_prose)).then_some(table)
        })
    }

    fn value(&self, word: Word) -> Option<&str> {
        self.columns.iter().find(|column| column.word == word).map(|column| &*column.value)
    }

    /// The cells of a row, trimmed, unless a quote is left open.
    fn quoted_cells(&mut self, row: &str) -> Option<Vec<String>> {
        let by = self.delimiter;
        let csv = self.csv.get_or_insert_with(|| ReaderBuilder::new().delimiter(by as u8).build());
        // The CSV reader sees a quote only straight after the delimiter.
        let row = row.replace(&format!("{by} \""), &format!("{by}\"")) + "\n";
        let (mut rest, mut cell, mut cells) = (row.as_bytes(), vec![0; row.len()], Vec::new());
        csv.reset();
        while let (Cell { record_end }, read, written) = csv.read_field(rest, &mut cell) {
            cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
            rest = &rest[read..];
            if record_end {
                return Some(cells);
            }
        }
        None
    }

    /// The cells of a line, in which a stray quote is text.
    fn cells(&mut self, line: &str) -> Vec<String> {
        if self.delimiter == ' ' {
            return line.split_whitespace().map(clean).collect();
        }
        let quoted = line.contains('"').then(|| self.quoted_cells(line)).flatten();
        quoted.unwrap_or_else(|| line.split(self.delimiter).map(clean).collect())
    }

    /// The cells of a row whose quoted cells may hold line breaks. A stray quote must not hide a deal.
    fn quoted_row(&mut self, first: &str, lines: &mut Lines<impl Read>) -> Option<Vec<String>> {
        let (mut text, by) = (first.to_owned(), self.delimiter);
        let hides =
            |cell: &String| cell.contains(by) && cell.split([by, '\n']).any(looks::is_deal_word);
        for more in 0..MOST_ROW_LINES {
            if let Some(row) = self.quoted_cells(&text) {
                let fits = more == 0 || (row.len() == self.columns.len() && !row.iter().any(hides));
                return fits.then(|| lines.take(more).count()).map(|_| row);
            }
            let next = lines.peek(more).filter(|it| text.len() + it.len() < MOST_TEXT_BYTES)?;
            text.extend(["\n", next]);
        }
        None
    }

    /// Takes the values of the row that starts with `text`, and says whether it is one of this table.
    pub fn fill(&mut self, text: &str, lines: &mut Lines<impl Read>) -> bool {
        let (spaced, width) = (self.delimiter == ' ', self.columns.len());
        let quoted =
            (!spaced && text.contains('"')).then(|| self.quoted_row(text, lines)).flatten();
        let mut cells = quoted.unwrap_or_else(|| self.cells(text));
        if spaced && cells.len() != width {
            // A name may have spaces, and pandas numbers its rows in a column with no name.
            cells = regex!("[ \t]{2,}|\t").split(text.trim()).map(clean).collect();
            let is_numbered = cells.len() == width + 1 && whole_number(&cells[0]).is_some();
            cells.drain(..usize::from(is_numbered));
        }
        let (least, mut cells) = (if spaced { width } else { width.min(2) }, cells.into_iter());
        let is_enough = cells.len() >= least;
        self.columns.iter_mut().for_each(|column| column.value = cells.next().unwrap_or_default());
        // The hyphens that rule off a header are not two hands, and a deal is not a result.
        let is_astray = |it: &Field| it.word.is_result() && looks::is_deal_word(&it.value);
        let fits = text.contains(char::is_alphanumeric) && !self.columns.iter().any(is_astray);
        is_enough && fits && cells.all(|extra| extra.is_empty())
    }

    /// The record of that row, unless its line is better read as free text.
    pub fn record(&self, line: &Line, options: &Options) -> Fallible<Option<Record>> {
        // A row of `bmn play --trace` is about a trick, and not about the game that it names.
        let is_trace = self.columns.iter().any(|column| column.name == "taker");
        let record = fields::read(if is_trace { &[] } else { &self.columns }, line.number, options);
        let deal = self.value(Word::Deal).or(self.value(Word::Hand(1))).unwrap_or_default();
        let total = regex!(r"(?i-u)\b((sub)?totals?|sum|mean|average|median|(max|min)(imum)?)\b");
        let is_total = || total.is_match(if is_blank(deal) { &line.text } else { deal });
        // Files that were joined repeat their header, in which `endless` is no result.
        let is_header = || self.columns.iter().filter(|it| it.name == it.value).count() > 1;
        let has_results = || record.words().any(Word::is_result) && !is_header();
        if !record.deals.is_empty() || is_trace || is_total() {
            Ok(Some(record))
        } else if is_mangled(deal) {
            bad(line.number, format!("the deal is {deal}: {MANGLED}"))
        } else if has_results() && spot::find(&line.text, false, options.notation).is_empty() {
            bad(line.number, format!("this row has results but no deal: {:.60}", line.text))
        } else {
            Ok(None)
        }
    }
}

fn clean(cell: &str) -> String {
    // A row of LaTeX ends with two backslashes.
    cell.trim().trim_end_matches([' ', '\\']).trim_matches(['"', '\'']).to_owned()
}

/// Whether a text starts with what a spreadsheet makes of a deal, such as `#NAME?` or `2.001E+51`.
pub(super) fn is_mangled(text: &str) -> bool {
    regex!(r"^(#(NAME\?|N/A|[A-Z/0]+!)|Err:5|[0-9.,]+E\+(1[6-9]|[2-9][0-9]|[0-9]{3}))")
        .is_match(text)
}
