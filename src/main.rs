//! The `bmn` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    bmn::run_program(None, std::env::args_os().collect()).into()
}

/// With glibc's, threads that free each other's memory wait for a lock, so that `verify` may gain
/// nothing from a second core.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
