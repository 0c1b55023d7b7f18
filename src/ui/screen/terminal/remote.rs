//! A terminal on another machine, which is only a stream of bytes each way.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use crossbeam_channel::{Receiver, Sender, unbounded};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap,
    EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::output::with_basic_colours;
use super::{Message, Paint, Terminal};
use crate::session::locked;
use crate::ui::screen::look::Abilities;

const LARGEST: (u32, u32) = (500, 200);
/// For a terminal that does not know its size.
const USUAL: (u32, u32) = (80, 24);
/// A longer sequence is dropped, and a longer paste is cut.
const MAX_SEQUENCE_BYTES: usize = 32;
const MAX_PASTE_BYTES: usize = crate::text::MAX_GUEST_LINE_BYTES;
const PASTE_ENDS: (&[u8], &[u8]) = (b"\x1b[200~", b"\x1b[201~");

/// The end at which its keys come in.
pub struct Keyboard {
    messages: Sender<Message>,
    area: Arc<Mutex<Rect>>,
    /// The start of a sequence.
    pending: Vec<u8>,
}

pub struct Remote<W> {
    output: W,
    abilities: Abilities,
    messages: (Sender<Message>, Receiver<Message>),
    area: Arc<Mutex<Rect>>,
    /// What the terminal shows, if that is known.
    shown: Option<(Buffer, Option<Position>)>,
    spare: Buffer,
}

impl Keyboard {
    /// The name of every thread that works for a guest.
    pub const THREAD: &str = "guest";

    pub fn type_in(&mut self, bytes: &[u8]) {
        for (index, &byte) in bytes.iter().enumerate() {
            self.pending.push(byte);
            let is_paste = self.pending.starts_with(PASTE_ENDS.0);
            if is_paste && self.pending.len() > MAX_PASTE_BYTES {
                // Only its end matters now, so that the rest is not taken for keys.
                self.pending.remove(MAX_PASTE_BYTES - PASTE_ENDS.1.len());
            }
            // Escape is a key only if nothing follows it.
            if self.pending == [0x1b] && index + 1 < bytes.len() {
                continue;
            }
            match terminput::Event::parse_from(&self.pending) {
                Ok(None) if is_paste || self.pending.len() <= MAX_SEQUENCE_BYTES => continue,
                Ok(Some(event)) => terminput_crossterm::to_crossterm(event)
                    .into_iter()
                    .for_each(|it| self.send(it)),
                _ => {}
            }
            self.pending.clear();
        }
    }

    pub fn resize(&self, columns: u32, rows: u32) {
        let (columns, rows) = if columns == 0 || rows == 0 { USUAL } else { (columns, rows) };
        let (columns, rows) = (columns.min(LARGEST.0) as u16, rows.min(LARGEST.1) as u16);
        *locked(&self.area) = Rect::new(0, 0, columns, rows);
        self.send(Event::Resize(columns, rows));
    }

    /// How many keys the screen has yet to take.
    pub fn backlog(&self) -> usize {
        self.messages.len()
    }

    pub fn cells(&self) -> u32 {
        locked(&self.area).area()
    }

    fn send(&self, event: Event) {
        let _ = self.messages.send(Message::Terminal(event));
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Leave);
    }
}

impl<W: Write> Remote<W> {
    /// `environment` is that of the other machine. The output is flushed once for each frame, changed or not.
    pub fn new(output: W, environment: impl Fn(&str) -> Option<String>) -> (Remote<W>, Keyboard) {
        // Crossterm would apply this machine's NO_COLOR.
        crossterm::style::force_color_output(true);
        let (messages, area) = (unbounded(), Arc::default());
        let keyboard =
            Keyboard { messages: messages.0.clone(), area: Arc::clone(&area), pending: Vec::new() };
        let abilities = Abilities::implied_by(environment);
        (
            Remote { output, abilities, messages, area, shown: None, spare: Buffer::default() },
            keyboard,
        )
    }

    /// Takes the terminal over, beneath words that stay in its scrollback even if the link is lost.
    pub fn take(mut self, words: &str) -> io::Result<Remote<W>> {
        writeln!(self.output, "{words}")?;
        execute!(
            self.output,
            EnterAlternateScreen,
            DisableLineWrap,
            EnableMouseCapture,
            EnableBracketedPaste
        )?;
        Ok(self)
    }
}

impl<W: Write> Terminal for Remote<W> {
    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn messages(&self) -> (Sender<Message>, Receiver<Message>) {
        self.messages.clone()
    }

    /// A frame that changes nothing sends nothing, or it could tell of a hidden try.
    fn draw(&mut self, paint: Paint) -> io::Result<()> {
        let (area, mut frame) = (*locked(&self.area), std::mem::take(&mut self.spare));
        frame.resize(area);
        frame.reset();
        let (caret, mut bytes) = (paint(&mut frame), Vec::new());
        let shown = self.shown.take().filter(|(shown, _)| shown.area == area);
        if shown.is_none() {
            queue!(bytes, Hide, Clear(ClearType::All))?;
        }
        let (before, old_caret) = shown.unwrap_or_else(|| (Buffer::empty(area), None));
        let changes = before.diff(&frame);
        if !changes.is_empty() || caret != old_caret {
            CrosstermBackend::new(&mut bytes).draw(changes.into_iter())?;
            match caret {
                Some(Position { x, y }) => queue!(bytes, MoveTo(x, y), Show)?,
                None => queue!(bytes, Hide)?,
            }
            let text = with_basic_colours(&String::from_utf8_lossy(&bytes));
            queue!(self.output, BeginSynchronizedUpdate, Print(text), EndSynchronizedUpdate)?;
        }
        (self.shown, self.spare) = (Some((frame, caret)), before);
        self.output.flush()
    }

    fn send(&mut self, sequence: &str) {
        let _ = self.output.write_all(sequence.as_bytes());
    }

    fn leave(mut self, farewell: Option<String>) {
        let _ = queue!(
            self.output,
            DisableBracketedPaste,
            DisableMouseCapture,
            ResetColor,
            EnableLineWrap,
            LeaveAlternateScreen,
            Show
        );
        let _ = farewell.map(|words| writeln!(self.output, "{words}"));
        let _ = self.output.flush();
    }

    fn restore(&mut self) -> io::Result<()> {
        self.shown = None;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;

    fn events(packets: &[&[u8]]) -> Vec<Event> {
        let (remote, mut keyboard) = Remote::new(io::sink(), |_| None);
        packets.iter().for_each(|packet| keyboard.type_in(packet));
        let event =
            |message| if let Message::Terminal(event) = message { Some(event) } else { None };
        remote.messages.1.try_iter().filter_map(event).collect()
    }

    #[test]
    fn keys_are_whole_wherever_a_packet_ends() {
        let keys = [KeyCode::Up, KeyCode::Char('é'), KeyCode::Esc, KeyCode::Enter];
        assert_eq!(
            events(&[b"\x1b[", b"A\xc3", b"\xa9\x1b", b"\r"]),
            keys.map(|it| Event::Key(it.into()))
        );
    }

    #[test]
    fn the_rest_of_a_long_paste_is_not_taken_for_keys() {
        let found = events(&[PASTE_ENDS.0, &b":resign\r".repeat(2000), PASTE_ENDS.1]);
        assert!(matches!(&found[..], [Event::Paste(text)] if text.len() < MAX_PASTE_BYTES));
    }

    #[test]
    fn a_key_is_heard_after_any_noise() {
        let pieces: [&[u8]; 16] = [
            b"\x1b", b"\x1b[", b"\x1b[<", b"\x1b[M", b"0", b"1", b"32", b"99999", b";", b":", b"M",
            b"R", b"u", b"~", b" ", b"\xff",
        ];
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..5000 {
            let noise =
                Vec::from_iter((0..8).flat_map(|_| pieces.choose(&mut rng).unwrap().to_vec()));
            assert_eq!(
                events(&[&noise, &[b'~'; MAX_SEQUENCE_BYTES], b"e"]).pop(),
                Some(Event::Key(KeyCode::Char('e').into())),
                "{noise:?}"
            );
        }
    }
}
