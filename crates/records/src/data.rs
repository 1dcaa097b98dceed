//! The format that the files in `data/` share: CSV under a line that gives its version.

use serde::de::DeserializeOwned;

const VERSION_LINE: &str = "# format 1";

/// The rows of a data file. The files are built in and tested, so a bad one is a bug.
pub(crate) fn rows<Row: DeserializeOwned>(file: &str) -> Vec<Row> {
    assert_eq!(file.lines().next(), Some(VERSION_LINE), "a data file starts with its format");
    let reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(file.as_bytes());
    reader.into_deserialize().map(|row| row.expect("a data file's rows are well formed")).collect()
}
