//! Waiting out the refusals that come only from someone else's use of a file.
//!
//! Windows will not replace a file that another program has open, and a lock there or on an SMB
//! share bars readers too. NFS forgets a file that another machine replaces, even in mid-read.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
    thread,
    time::Duration,
};

/// Together about five seconds, which outlasts a virus scanner's look at a new file.
const TRIES: u32 = 100;
const PAUSE: Duration = Duration::from_millis(50);

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION`, `ERROR_LOCK_VIOLATION` and
/// `ERROR_USER_MAPPED_FILE`.
const IN_USE_ON_WINDOWS: [i32; 4] = [5, 32, 33, 1224];

/// Whether the same request may well succeed later.
pub(super) fn may_pass(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StaleNetworkFileHandle | ErrorKind::ResourceBusy)
        || (cfg!(windows) && error.raw_os_error().is_some_and(|it| IN_USE_ON_WINDOWS.contains(&it)))
}

pub(super) fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 1..TRIES {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    attempt()
}

/// All of a file that its writer may be replacing.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_from(|| File::open(path))
}

fn read_from<R: Read>(mut open: impl FnMut() -> io::Result<R>) -> io::Result<Vec<u8>> {
    patiently(|| {
        let mut bytes = Vec::new();
        match open()?.read_to_end(&mut bytes) {
            // Once it is open, this is how Linux reports a lock on an SMB share.
            Err(cause) if cause.kind() == ErrorKind::PermissionDenied => {
                Err(io::Error::new(ErrorKind::ResourceBusy, cause))
            }
            read => read.map(|_| bytes),
        }
    })
}

#[test]
fn a_file_that_goes_stale_or_is_locked_in_mid_read_is_read_again_from_its_start() {
    struct Failing(ErrorKind);
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(self.0.into())
        }
    }
    let after = |fault| {
        let old: Box<dyn Read> = Box::new(b"old".chain(Failing(fault)));
        let mut files = [old, Box::new(&b"new"[..])].into_iter();
        read_from(|| Ok(files.next().unwrap())).map_err(|error| error.kind())
    };
    assert_eq!(after(ErrorKind::StaleNetworkFileHandle), Ok(b"new".to_vec()));
    assert_eq!(after(ErrorKind::PermissionDenied), Ok(b"new".to_vec()));
    assert_eq!(after(ErrorKind::InvalidData), Err(ErrorKind::InvalidData));
}
