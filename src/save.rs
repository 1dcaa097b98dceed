//! Files that a command writes beside its results.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use bmn_core::unstable::Picture;
use same_file::{Handle, is_same_file};

use crate::exit::bad_input;

/// The parser of an option that writes this kind of picture, and replaces no other kind of file.
pub fn picture(kind: Picture) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| {
        let path = path(text)?;
        kind.may_replace(&path).map(|()| path).map_err(|refusal| refusal.to_string())
    }
}

/// Reads an option's value, and refuses before the work a place where no file can go.
pub fn path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(format!("there is no directory {}", folder.display())),
        None if path.is_dir() => Err("it is a directory".to_owned()),
        None => Ok(path),
    }
}

/// Refuses `outputs`, each with its option, that would overwrite each other or one of the `inputs`.
pub fn apart(outputs: &[(&str, &Option<PathBuf>)], inputs: &[PathBuf]) -> anyhow::Result<()> {
    let mut taken: Vec<_> = inputs.iter().map(|path| ("the input", path)).collect();
    for (option, path) in
        outputs.iter().filter_map(|(option, path)| Some((*option, path.as_ref()?)))
    {
        if let Some((other, _)) = taken.iter().find(|(_, other)| is_same(path, other)) {
            let path = path.display();
            return Err(bad_input(format!(
                "{option} would overwrite {other}, {path}: choose another file"
            )));
        }
        taken.push((option, path));
    }
    Ok(())
}

/// Whether writing `path` would replace `other`, which is stdin for `-`. Neither need exist yet.
fn is_same(path: &Path, other: &Path) -> bool {
    if path.exists() {
        let is_stdin = || Handle::from_path(path).ok() == Handle::stdin().ok();
        // A device or a pipe holds nothing to lose, and opening one may wait.
        return path.is_file()
            && if other == "-" {
                is_stdin()
            } else {
                other.is_file() && is_same_file(path, other).unwrap_or(false)
            };
    }
    let place = |path: &Path| {
        Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    place(path) == place(other)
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
