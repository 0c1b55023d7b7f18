//! Everything that can wake the screen arrives on one channel, so that it sleeps when idle.

use std::io;
use std::thread::Builder;
use std::time::Duration;

use crossbeam_channel::Sender;
use crossterm::event::{self, Event};

use crate::engine::Notify;

pub enum Message {
    Terminal(Event),
    /// Another thread has something new to show.
    Redraw,
    Leave,
    #[cfg_attr(not(unix), expect(dead_code))]
    Suspend,
    /// The program was stopped and goes on, perhaps with no warning of either.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    Failed(io::Error),
}

/// What another thread calls when it has something new to show.
pub fn redrawing(messages: &Sender<Message>) -> Notify {
    let messages = messages.clone();
    std::sync::Arc::new(move || drop(messages.send(Message::Redraw)))
}

pub fn forward_events(messages: Sender<Message>) -> io::Result<()> {
    // Resizes are heard only from the first poll on, which has to come before the first frame.
    event::poll(Duration::ZERO)?;
    let forward = move || {
        let fault = loop {
            match event::read().map(|event| messages.send(Message::Terminal(event))) {
                Ok(Ok(())) => {}
                Ok(Err(_)) => return,
                Err(fault) => break fault,
            }
        };
        let _ = messages.send(Message::Failed(fault));
    };
    Builder::new().name("input".to_owned()).spawn(forward).map(drop)
}

#[cfg(unix)]
pub fn forward_signals(messages: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGQUIT, SIGTSTP};
    crate::interrupt::on_signals(&[SIGCONT, SIGQUIT, SIGTSTP], move |signal| {
        let _ = messages.send(match signal {
            SIGTSTP => Message::Suspend,
            SIGCONT => Message::Continued,
            _ => Message::Leave,
        });
    })
}

#[cfg(not(unix))]
pub fn forward_signals(messages: Sender<Message>) -> io::Result<()> {
    crate::interrupt::on_request_to_end(move |_| drop(messages.send(Message::Leave)))
}

/// Does what Ctrl-Z would outside raw mode: the whole job stops, any wrapper script included.
pub fn ask_to_suspend() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}

pub fn stop_until_continued() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    Ok(())
}
