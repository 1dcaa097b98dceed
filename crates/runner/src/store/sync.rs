//! Waiting until what was written is on the disk.

use std::{fs::File, io};

/// Makes a file's contents outlast a power cut, as far as its file system can.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(unix)]
    let synced = synced.or_else(|refusal| sync_plainly(file, refusal));
    synced
}

/// On macOS, Rust asks for `F_FULLFSYNC`, which SMB and some other file systems refuse as unknown.
/// Any other failure stands, since a second try may succeed with the data lost.
#[cfg(unix)]
fn sync_plainly(file: &File, refusal: io::Error) -> io::Result<()> {
    use rustix::io::Errno;

    match Errno::from_io_error(&refusal) {
        Some(Errno::NOTSUP | Errno::INVAL | Errno::NOTTY) => Ok(rustix::fs::fsync(file)?),
        _ => Err(refusal),
    }
}

#[cfg(unix)]
#[test]
fn only_a_kind_of_sync_that_is_unknown_is_tried_another_way() {
    use rustix::io::Errno;

    let file = tempfile::tempfile().unwrap();
    let is_synced_after = |refusal: Errno| sync_plainly(&file, refusal.into()).is_ok();
    assert_eq!([Errno::NOTSUP, Errno::IO, Errno::NOSPC].map(is_synced_after), [true, false, false]);
}
