//! The requests to stop on which a run saves first.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
};

/// A flag that Ctrl-C, SIGTERM or a closed terminal raises, in place of ending the process.
#[cfg(unix)]
pub fn catch() -> io::Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let interrupt = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM].into_iter().chain((!ignores_hangup()).then_some(SIGHUP)) {
        signal_hook::flag::register(signal, Arc::clone(&interrupt))?;
    }
    Ok(interrupt)
}

/// Whether the process was started to outlive its terminal, as by `nohup`. Safe Rust cannot ask, but
/// a child inherits the answer.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    let mut child = std::process::Command::new("/bin/sh");
    child.args(["-c", "kill -s HUP $$"]).status().is_ok_and(|status| status.success())
}

/// A flag that Ctrl-C, Ctrl-Break or a closed console raises.
///
/// For the last, Windows ends the process as soon as its handler returns, or else after five
/// seconds. Tokio's handler never returns from it, which leaves that time to save.
#[cfg(windows)]
pub fn catch() -> io::Result<Arc<AtomicBool>> {
    use std::{future, sync::atomic::Ordering::Relaxed, task::Poll, thread};

    use tokio::signal::windows as console;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let inside = runtime.enter();
    let (mut ctrl_c, mut ctrl_break) = (console::ctrl_c()?, console::ctrl_break()?);
    let mut close = console::ctrl_close()?;
    drop(inside);
    let interrupt = Arc::new(AtomicBool::new(false));
    let raised = Arc::clone(&interrupt);
    let listen = future::poll_fn(move |task| {
        let events = [ctrl_c.poll_recv(task), ctrl_break.poll_recv(task), close.poll_recv(task)];
        raised.fetch_or(events.iter().any(Poll::is_ready), Relaxed);
        // With nobody listening, a second event would end the process at once.
        Poll::<()>::Pending
    });
    thread::Builder::new().spawn(move || runtime.block_on(listen))?;
    Ok(interrupt)
}
