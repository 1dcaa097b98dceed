//! Files that a command writes beside its results.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;

/// Reads an option's value, and refuses before the work a place where no file can go.
pub fn path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(format!("there is no directory {}", folder.display())),
        None if path.is_dir() => Err("it is a directory".to_owned()),
        None => Ok(path),
    }
}

/// Writes the file, if one was asked for.
pub fn with(
    path: Option<&Path>,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    File::create(path)
        .map(BufWriter::new)
        .and_then(|mut file| write(&mut file).and_then(|()| file.flush()))
        .with_context(|| path.display().to_string())
}

/// Makes the text and writes it, if a file was asked for.
pub fn text(path: Option<&Path>, make: impl FnOnce() -> String) -> anyhow::Result<()> {
    with(path, |file| file.write_all(make().as_bytes()))
}
