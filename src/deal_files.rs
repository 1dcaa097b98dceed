//! Files of deals named on the command line.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use bmn_notation::{Entry, FileError, Notation, Reader};

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == "-" { "stdin".to_owned() } else { path.display().to_string() }
}

/// The deals in a file, or in stdin for `-`. Each error names the file, and its line if it has one.
pub fn entries(path: &Path, notation: Notation) -> impl Iterator<Item = Result<Entry, String>> {
    let source: io::Result<Box<dyn Read>> = if path == "-" {
        Ok(Box::new(io::stdin().lock()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    let (reader, unopened) = match source {
        Ok(source) => (Some(Reader::new(source, notation)), None),
        Err(error) => (None, Some(Err(error.into()))),
    };
    let name = name(path);
    reader.into_iter().flatten().chain(unopened).map(move |entry| {
        entry.map_err(|error| match error {
            FileError::Line { .. } => format!("{name}, {error}"),
            _ => format!("{name}: {error}"),
        })
    })
}
