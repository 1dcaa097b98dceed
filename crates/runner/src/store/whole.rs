//! Writing a file that others see either whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

use super::{patience::patiently, sync::sync};

/// Starts the name of a file that is still being written. Its writer holds its lock.
const DRAFT: &str = ".bmn-draft-";

/// Exists while a process is giving a file its first name by [`rename_in_turn`].
const TURN: &str = ".bmn-turn";

/// A file that takes its name only when it is finished, and is removed if it never is.
pub(crate) struct Draft(NamedTempFile);

impl Draft {
    pub fn beside(path: &Path) -> io::Result<Draft> {
        loop {
            // Created like any other file, so that it is as readable to the rest of a team.
            let file = (tempfile::Builder::new().prefix(DRAFT))
                .make_in(folder_of(path), |path| File::create_new(path))?;
            // Where nothing can be locked, nothing is swept either.
            let _ = file.as_file().lock();
            // A sweep may have come just before the lock.
            if file.path().try_exists()? {
                return Ok(Draft(file));
            }
        }
    }

    pub fn file(&mut self) -> &mut File {
        self.0.as_file_mut()
    }

    /// Puts it in the place of whatever is at `path`, waiting a while for those who read that.
    pub fn finish(mut self, path: &Path) -> io::Result<()> {
        patiently(|| self.replace(path))
    }

    fn replace(&mut self, path: &Path) -> io::Result<()> {
        sync(self.0.as_file())?;
        // On Windows this, unlike `persist`, gets past the readers that allow it, as bmn's do.
        fs::rename(self.0.path(), path)?;
        self.0.disable_cleanup(true);
        sync_name(path);
        Ok(())
    }

    fn create(self, path: &Path) -> io::Result<()> {
        sync(self.0.as_file())?;
        match self.0.persist_noclobber(path) {
            Ok(_) => sync_name(path),
            Err(refused) if refused.error.kind() == io::ErrorKind::AlreadyExists => {
                return Err(refused.error);
            }
            Err(refused) => rename_in_turn(Draft(refused.file), path)?,
        }
        Ok(())
    }
}

/// Stands in for an exclusive rename where there is none, as on a Mac's SMB mounts. Those can still
/// create a file exclusively, and whoever has done so looks, renames, and removes it.
fn rename_in_turn(mut draft: Draft, path: &Path) -> io::Result<()> {
    let turn = folder_of(path).join(TURN);
    let waited = patiently(|| match File::create_new(&turn) {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
            Err(io::ErrorKind::ResourceBusy.into())
        }
        created => created.map(drop),
    });
    // A turn that lasts so long is that of a process which was killed.
    waited.or_else(|cause| if turn.exists() { Ok(()) } else { Err(cause) })?;
    let renamed = match path.try_exists() {
        Ok(false) => draft.replace(path),
        exists => exists.and(Err(io::ErrorKind::AlreadyExists.into())),
    };
    let _ = fs::remove_file(turn);
    renamed
}

/// Makes a new name outlast a power cut, on the systems that can sync a directory.
fn sync_name(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|dir| sync(&dir));
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Tries once, and waits for nobody.
pub(super) fn write(path: &Path, text: &str, replace: bool) -> io::Result<()> {
    let mut draft = Draft::beside(path)?;
    draft.file().write_all(text.as_bytes())?;
    match if replace { draft.replace(path) } else { draft.create(path) } {
        // Where each machine has locks of its own, another's sweep may take a live draft.
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            Err(io::Error::new(io::ErrorKind::ResourceBusy, cause))
        }
        written => written,
    }
}

/// Removes the drafts in `dir` whose writers were killed. One that it cannot remove does no harm.
pub(crate) fn sweep(dir: &Path) {
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT.as_bytes())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[test]
fn a_sweep_takes_only_the_drafts_that_nobody_is_writing() {
    let dir = tempfile::tempdir().unwrap();
    let (path, killed) = (dir.path().join("file"), dir.path().join(format!("{DRAFT}killed")));
    fs::write(&killed, "half a fi").unwrap();
    let draft = Draft::beside(&path).unwrap();
    sweep(dir.path());
    draft.finish(&path).unwrap();
    let left: Vec<_> = fs::read_dir(&dir).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(left, [path]);
}

#[test]
fn without_an_exclusive_rename_one_writer_still_wins() {
    let dir = tempfile::tempdir().unwrap();
    let path = &dir.path().join("file");
    let wins = |name: u8| {
        let mut draft = Draft::beside(path).unwrap();
        draft.file().write_all(&[name]).unwrap();
        let lost = rename_in_turn(draft, path).err();
        lost.inspect(|cause| assert_eq!(cause.kind(), io::ErrorKind::AlreadyExists)).is_none()
    };
    let winners: Vec<u8> = std::thread::scope(|scope| {
        let writers = [1, 2, 3, 4].map(|name| scope.spawn(move || wins(name).then_some(name)));
        writers.into_iter().filter_map(|writer| writer.join().unwrap()).collect()
    });
    assert_eq!(fs::read(path).unwrap(), winners);
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);

    fs::rename(path, dir.path().join(TURN)).unwrap();
    assert!(wins(5), "a killed writer's turn is taken over");
}
