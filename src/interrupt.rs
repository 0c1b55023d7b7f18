//! Requests to end the program: Ctrl-C, a request to terminate, and a terminal that has closed.

use std::io;

/// From now on each request calls `handler` with its signal's number, and ends nothing by itself.
#[cfg(unix)]
pub fn on_request_to_end(handler: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    on_signals(&[], handler)
}

/// As [`on_request_to_end`], for some `others` too.
#[cfg(unix)]
pub fn on_signals(others: &[i32], handler: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // `nohup` starts a program with hang-ups ignored, and a handler would undo that.
    let endings = [SIGINT, SIGTERM].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(endings.chain(others.iter().copied()))?;
    let forward = move || signals.forever().for_each(handler);
    std::thread::Builder::new().name("signals".to_owned()).spawn(forward).map(drop)
}

#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn on_request_to_end(mut handler: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    const SIGINT: i32 = 2;
    ctrlc::set_handler(move || handler(SIGINT)).map_err(io::Error::other)
}
