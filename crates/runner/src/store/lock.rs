//! The lock that a shard's one writer holds, and that tells others it is running.

use std::{
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{folder::files_in, journal, patience::patiently};
use crate::{Error, Shard};

const EXTENSION: &str = "lock";

/// What a run does if it cannot lock its shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locks {
    /// It refuses to start.
    Needed,
    /// It goes on, since the user vouches that no other process has the shard.
    Ignored,
}

impl Locks {
    /// What the `--ignore-locks` option asks for.
    pub fn ignored_if(asked: bool) -> Locks {
        if asked { Locks::Ignored } else { Locks::Needed }
    }

    /// Why a lock was refused. Linux reports one that is held on an SMB share as a lack of permission.
    pub fn refusal(error: TryLockError) -> TryLockError {
        match error {
            TryLockError::Error(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
                TryLockError::WouldBlock
            }
            other => other,
        }
    }

    /// What to say when the system answers a request for a lock with an error.
    pub fn lacking(cause: io::Error) -> io::Error {
        io::Error::other(format!(
            "the file system cannot lock it: {cause}. Lustre must be mounted with `flock`, and NFS needs its lock service. To go on without, give --ignore-locks, and never start the same work twice at once"
        ))
    }
}

/// The system releases it however the process ends.
pub(super) struct Lock(#[allow(dead_code, reason = "it is held, never read")] File);

impl Lock {
    /// Takes the lock of `shard`, unless another process is running it.
    pub fn take(dir: &Path, shard: Shard) -> Result<Lock, Error> {
        let path = path(dir, shard);
        let mut options = File::options();
        options.create(true).read(true).write(true).truncate(false);
        let file = patiently(|| options.open(&path)).map_err(Error::io(&path))?;
        let refusal = |cause| match Locks::refusal(cause) {
            TryLockError::WouldBlock => Error::BadInput(format!(
                "another process is already running shard {shard} in {}. If you are sure that none is, as when NFS keeps the lock of a machine that died, give --ignore-locks",
                dir.display()
            )),
            TryLockError::Error(cause) => Error::io(&path)(Locks::lacking(cause)),
        };
        loop {
            match file.try_lock().map_err(Locks::refusal) {
                // A writer's lock cannot be shared, so if this one can, someone is only looking.
                Err(TryLockError::WouldBlock) => file.try_lock_shared().map_err(refusal)?,
                taken => return taken.map(|()| Lock(file)).map_err(refusal),
            }
            file.unlock().map_err(Error::io(&path))?;
            thread::sleep(Duration::from_millis(1));
        }
    }
}

fn path(dir: &Path, shard: Shard) -> PathBuf {
    journal::path(dir, shard).with_extension(EXTENSION)
}

/// The shards of the run in `dir` that a process is working on now, in order. Asking writes
/// nothing, and never makes a run that is starting fail.
pub fn running_shards(dir: &Path) -> Vec<Shard> {
    let is_held = |path: &PathBuf| {
        path.symlink_metadata().is_ok_and(|about| about.is_file())
            && File::open(path).is_ok_and(|file| {
                matches!(
                    file.try_lock_shared().map_err(Locks::refusal),
                    Err(TryLockError::WouldBlock)
                )
            })
    };
    let shard = |path: PathBuf| {
        path.file_stem()?.to_str()?.strip_prefix("shard-")?.replace("-of-", "/").parse().ok()
    };
    let locks = files_in(dir, EXTENSION).unwrap_or_default();
    let mut shards: Vec<Shard> = locks.into_iter().filter(is_held).filter_map(shard).collect();
    shards.sort();
    shards
}

#[test]
fn a_shard_waits_for_those_who_look_and_is_then_seen_running() {
    let (dir, shard) = (tempfile::tempdir().unwrap(), Shard::new(1, 3).unwrap());
    let dir = dir.path();
    drop(Lock::take(dir, shard).unwrap());
    assert_eq!(running_shards(dir), []);

    let looking = File::open(path(dir, shard)).unwrap();
    looking.lock_shared().unwrap();
    let _lock = thread::scope(|scope| {
        let starting = scope.spawn(|| Lock::take(dir, shard));
        thread::sleep(Duration::from_millis(50));
        assert_eq!((starting.is_finished(), running_shards(dir)), (false, vec![]));
        drop(looking);
        starting.join().unwrap().unwrap()
    });
    assert_eq!(running_shards(dir), [shard]);
    assert!(Lock::take(dir, shard).is_err_and(|error| error.to_string().contains("already")));
}

#[test]
fn a_lock_that_smb_denies_is_held_and_not_lacking() {
    let is_held = |kind: io::ErrorKind| {
        matches!(Locks::refusal(TryLockError::Error(kind.into())), TryLockError::WouldBlock)
    };
    assert!(is_held(io::ErrorKind::PermissionDenied) && !is_held(io::ErrorKind::Unsupported));
}
