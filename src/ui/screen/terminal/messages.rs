//! Everything that can wake the screen arrives on one channel, so that it sleeps when idle.

use std::io;
use std::thread::Builder;

use crossbeam_channel::Sender;
use crossterm::event::Event;

use crate::engine::Notify;

pub enum Message {
    Terminal(Event),
    /// Another thread has something new to show.
    Redraw,
    Leave,
    #[cfg_attr(not(unix), expect(dead_code))]
    Suspend,
    /// The program was stopped and goes on, perhaps with no warning of either, or the window was resized.
    #[cfg_attr(not(unix), expect(dead_code))]
    Disturbed,
    Failed(io::Error),
}

/// What another thread calls when it has something new to show.
pub fn redrawing(messages: &Sender<Message>) -> Notify {
    let messages = messages.clone();
    std::sync::Arc::new(move || drop(messages.send(Message::Redraw)))
}

/// Forwards keys and clicks as messages, and the answers to questions once the last has come.
#[cfg(unix)]
pub fn forward_events(messages: Sender<Message>, answers: Sender<String>) -> io::Result<()> {
    use std::io::Read;

    use filedescriptor::{POLLIN, poll, pollfd};

    use super::keys::{Heard, Keys};

    const MAX_PASTE_BYTES: usize = 1 << 16;
    let (mut keys, mut bytes, mut answered) =
        (Keys::new(MAX_PASTE_BYTES), vec![0; 1 << 16], String::new());
    forward(messages, move || {
        // A job that read in the background would be stopped, even while it was asked to end.
        while poll(&mut [pollfd { fd: libc::STDIN_FILENO, events: POLLIN, revents: 0 }], None)
            .is_err()
        {}
        let length = io::stdin().read(&mut bytes)?;
        if length == 0 {
            return Ok(vec![Message::Leave]);
        }
        let message = |heard| match heard {
            Heard::Event(event) => Some(Message::Terminal(event)),
            Heard::Answer(answer) => {
                answered += &answer;
                let is_last = answer.ends_with('c');
                (is_last && answers.send(std::mem::take(&mut answered)).is_ok())
                    .then_some(Message::Redraw)
            }
        };
        Ok(keys.read(&bytes[..length]).into_iter().filter_map(message).collect())
    })
}

#[cfg(not(unix))]
pub fn forward_events(messages: Sender<Message>, _: Sender<String>) -> io::Result<()> {
    forward(messages, || Ok(vec![Message::Terminal(crossterm::event::read()?)]))
}

fn forward(
    messages: Sender<Message>,
    mut read: impl FnMut() -> io::Result<Vec<Message>> + Send + 'static,
) -> io::Result<()> {
    let forward = move || loop {
        for message in read().unwrap_or_else(|fault| vec![Message::Failed(fault)]) {
            let is_last = matches!(message, Message::Leave | Message::Failed(_));
            if messages.send(message).is_err() || is_last {
                return;
            }
        }
    };
    Builder::new().name("input".to_owned()).spawn(forward).map(drop)
}

#[cfg(unix)]
pub fn forward_signals(messages: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGQUIT, SIGTSTP, SIGWINCH};
    crate::interrupt::on_signals(&[SIGCONT, SIGQUIT, SIGTSTP, SIGWINCH], move |signal| {
        let _ = messages.send(match signal {
            SIGTSTP => Message::Suspend,
            // A window that is back at its old size may have lost cells on the way.
            SIGCONT | SIGWINCH => Message::Disturbed,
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
