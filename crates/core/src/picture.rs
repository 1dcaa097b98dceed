//! Which files a picture may be written over.

use std::{fs::File, io::Read, path::Path};

use crate::Error;

/// A kind of file that our own front ends write.
#[derive(Clone, Copy, Debug)]
pub enum Picture {
    Svg,
    Html,
    Dot,
}

impl Picture {
    /// Refuses a file that is neither named as one of this kind nor starts as one, since it may be a
    /// pack, a journal or a log whose name a slip has put here.
    pub fn may_replace(self, path: &Path) -> Result<(), Error> {
        let (extension, opening) = match self {
            Picture::Svg => ("svg", "<svg"),
            Picture::Html => ("html", "<!doctype html"),
            Picture::Dot => ("dot", "digraph"),
        };
        let is_named = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        // A device or a pipe holds nothing to lose, and opening one may wait.
        if is_named || !path.is_file() {
            return Ok(());
        }
        let mut start = Vec::new();
        let read =
            File::open(path).and_then(|it| it.take(opening.len() as u64).read_to_end(&mut start));
        if read.is_ok() && (start.is_empty() || start.eq_ignore_ascii_case(opening.as_bytes())) {
            return Ok(());
        }
        Err(Error::bad_input(format!(
            "{} is not a .{extension} file, so it will not be replaced: choose another file",
            path.display()
        )))
    }
}
