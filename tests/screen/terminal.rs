//! A terminal to run the program in. Nothing sleeps: each step waits for what it expects to see.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
/// In the form that cannot be taken for the start of the next key.
pub const ESC: &str = "\x1b[27u";

const PATIENCE: Duration = Duration::from_secs(60);
const FRAME_BEGINS: &[u8] = b"\x1b[?2026h";
const FRAME_ENDS: &[u8] = b"\x1b[?2026l";

/// A column and a row, from 0.
pub type Place = (u16, u16);

pub struct Launch<'a> {
    pub size: Place,
    pub is_light: bool,
    pub environment: &'a [(&'a str, &'a str)],
    /// A fresh one if absent.
    pub home: Option<&'a Path>,
    /// What it says when asked for its name and its graphics.
    pub answers: &'a str,
}

/// A row short of the usual, so that each piece is one glyph, which a test can read.
pub const USUAL: Launch =
    Launch { size: (80, 23), is_light: false, environment: &[], home: None, answers: "\x1b[?62c" };

pub struct Terminal {
    pty: Box<dyn MasterPty>,
    child: Box<dyn Child>,
    keyboard: Box<dyn Write>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Everything that the program has written.
    pub raw: Vec<u8>,
    pub frames: usize,
    is_mid_frame: bool,
    has_ended: bool,
    usual_mode: String,
    _home: TempDir,
}

impl Launch<'_> {
    /// Returns once the first frame is up. Underscores in an argument are spaces.
    pub fn run(&self, arguments: &str) -> Terminal {
        let mut terminal = self.spawn(arguments);
        terminal.until("a question about its colours", |it| it.raw.ends_with(b"\x1b[c"));
        let [ink, paper] = if self.is_light { ["00", "ff"] } else { ["ff", "00"] };
        let colour = |slot, it| format!("\x1b]{slot};rgb:{it}/{it}/{it}\x07");
        terminal.keys(&(colour(10, ink) + &colour(11, paper) + "\x1b[?62c"));
        terminal.until("a question about itself", |it| it.has_sent("\x1b[>q")).keys(self.answers);
        terminal.until("the first frame", |it| it.frames > 0 && !it.text().trim().is_empty());
        terminal
    }

    /// Returns at once, as suits a program that draws no frames.
    pub fn spawn(&self, arguments: &str) -> Terminal {
        let (cols, rows) = self.size;
        let pty =
            native_pty_system().openpty(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        let fresh = tempfile::tempdir().unwrap();
        let home = self.home.unwrap_or(fresh.path());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_boardroom"));
        command.args(arguments.split_whitespace().map(|word| word.replace('_', " ")));
        command.cwd(home);
        command.env_clear();
        command.env("BOARDROOM_HOME", home);
        // Random keys can invite a friend.
        command.env("BOARDROOM_LISTEN", "127.0.0.1:0");
        let usual = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")];
        usual.iter().chain(self.environment).for_each(|(name, value)| command.env(name, value));

        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let terminal = Terminal {
            usual_mode: format!("{:?}", pty.master.get_termios()),
            child: pty.slave.spawn_command(command).unwrap(),
            keyboard: pty.master.take_writer().unwrap(),
            pty: pty.master,
            output,
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            raw: Vec::new(),
            frames: 0,
            is_mid_frame: false,
            has_ended: false,
            _home: fresh,
        };
        drop(pty.slave);
        terminal
    }
}

impl Terminal {
    pub fn keys(&mut self, keys: &str) -> &mut Terminal {
        // The program may have quit, which whoever waits next will notice.
        let _ = self.keyboard.write_all(keys.as_bytes());
        self
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&Terminal) -> bool) -> &mut Terminal {
        let deadline = Instant::now() + PATIENCE;
        while self.is_mid_frame || !holds(self) {
            assert!(!self.has_ended, "it ended before {what}:\n{}", self.text());
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(chunk) => self.absorb(&chunk),
                Err(RecvTimeoutError::Disconnected) => self.has_ended = true,
                Err(RecvTimeoutError::Timeout) => panic!("never saw {what}:\n{}", self.text()),
            }
        }
        self
    }

    /// Takes in whatever has arrived, without waiting for more.
    pub fn catch_up(&mut self) -> &mut Terminal {
        while let Ok(chunk) = self.output.try_recv() {
            self.absorb(&chunk);
        }
        self
    }

    fn absorb(&mut self, chunk: &[u8]) {
        let from = self.raw.len().saturating_sub(FRAME_ENDS.len() - 1);
        self.raw.extend(chunk);
        self.parser.process(chunk);
        for marker in self.raw[from..].windows(FRAME_ENDS.len()) {
            self.is_mid_frame =
                marker == FRAME_BEGINS || (self.is_mid_frame && marker != FRAME_ENDS);
            self.frames += usize::from(marker == FRAME_ENDS);
        }
    }

    pub fn has_sent(&self, text: &str) -> bool {
        memchr::memmem::find(&self.raw, text.as_bytes()).is_some()
    }

    pub fn see(&mut self, text: &str) -> &mut Terminal {
        self.until(&format!("{text:?}"), |it| it.text().contains(text))
    }

    pub fn see_no(&mut self, text: &str) -> &mut Terminal {
        self.until(&format!("the end of {text:?}"), |it| !it.text().contains(text))
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.rows().join("\n")
    }

    fn rows(&self) -> Vec<String> {
        self.screen().rows(0, u16::MAX).map(|row| row.trim_end().to_owned()).collect()
    }

    /// Where a square is, by the coordinates: the only letters and numbers that are in order and evenly spaced.
    pub fn square(&self, name: &str) -> Place {
        let rows = Vec::from_iter(self.rows().iter().map(|row| Vec::from_iter(row.chars())));
        let at = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)).copied();
        let find = |wanted: char, first: char, (right, down): (usize, usize)| {
            let starts = (0..rows.len()).flat_map(|y| (0..rows[y].len()).map(move |x| (x, y)));
            let mut lines = starts
                .filter(|&(x, y)| at(x, y) == Some(first))
                .flat_map(|start| (-16..=16).map(move |step: isize| (start, step)));
            let place = |((x, y), step): ((usize, usize), isize), label: char| {
                let by = step * (label as isize - first as isize);
                (
                    x.wrapping_add_signed(by * right as isize),
                    y.wrapping_add_signed(by * down as isize),
                )
            };
            let is_in_order = |&line: &_| {
                (first..)
                    .take(7)
                    .all(|label| at(place(line, label).0, place(line, label).1) == Some(label))
            };
            place(
                lines.find(is_in_order).unwrap_or_else(|| panic!("no board:\n{}", self.text())),
                wanted,
            )
        };
        let [file, rank] = [0, 1].map(|index| char::from(name.as_bytes()[index]));
        (find(file, 'a', (1, 0)).0 as u16, find(rank, '1', (0, 1)).1 as u16)
    }

    pub fn cell(&self, (x, y): Place) -> &vt100::Cell {
        self.screen().cell(y, x).unwrap()
    }

    /// A small square's figure, and the marks on each side of it.
    pub fn marks(&self, name: &str) -> String {
        let (x, y) = self.square(name);
        (x - 1..=x + 1)
            .map(|x| self.cell((x, y)).contents().chars().next().unwrap_or(' '))
            .collect()
    }

    pub fn see_marks(&mut self, name: &str, marks: &str) -> &mut Terminal {
        self.until(&format!("{marks:?} on {name}"), |it| it.marks(name) == marks)
    }

    pub fn see_hinted(&mut self, name: &str) -> &mut Terminal {
        use vt100::Color::{Idx, Rgb};
        let teals = [Rgb(0x45, 0xab, 0x98), Rgb(0x37, 0x96, 0x83), Idx(73), Idx(66)];
        self.until(&format!("a hint on {name}"), |it| {
            teals.contains(&it.cell(it.square(name)).bgcolor())
        })
    }

    pub fn click_at(&mut self, place: Place) -> &mut Terminal {
        self.keys(&(mouse(0, place, 'M') + &mouse(0, place, 'm')))
    }

    pub fn click(&mut self, squares: &str) -> &mut Terminal {
        for name in squares.split(' ') {
            self.click_at(self.square(name));
        }
        self
    }

    pub fn click_on(&mut self, text: &str) -> &mut Terminal {
        let rows = self.see(text).rows();
        let found = |(y, row): (usize, &String)| Some((row[..row.find(text)?].chars().count(), y));
        let (x, y) = rows.iter().enumerate().find_map(found).unwrap();
        self.click_at((x as u16, y as u16))
    }

    pub fn drag(&mut self, from: &str, to: &str) -> &mut Terminal {
        let (from, to) = (self.square(from), self.square(to));
        self.keys(&(mouse(0, from, 'M') + &mouse(32, to, 'M') + &mouse(0, to, 'm')))
    }

    pub fn resize(&mut self, (cols, rows): Place) -> &mut Terminal {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.pty.resize(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Terminal {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
        self
    }

    /// Nothing is printed when the echo goes off, so this has to look again and again.
    pub fn await_no_echo(&mut self) -> &mut Terminal {
        let deadline = Instant::now() + PATIENCE;
        while format!("{:?}", self.pty.get_termios()) == self.usual_mode {
            assert!(Instant::now() < deadline, "the echo stays on");
            std::thread::yield_now();
        }
        self
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !(screen.alternate_screen()
            || screen.hide_cursor()
            || screen.bracketed_paste()
            || has_mouse)
            && format!("{:?}", self.pty.get_termios()) == self.usual_mode
    }

    /// It exits with success, and leaves the terminal as it found it.
    pub fn ends_tidily(&mut self) -> &mut Terminal {
        self.until("its exit", Terminal::has_ended);
        assert!(self.child.wait().unwrap().success(), "{}", self.text());
        assert!(self.is_restored());
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

pub fn mouse(button: u8, (x, y): Place, end: char) -> String {
    format!("\x1b[<{button};{};{}{end}", x + 1, y + 1)
}

/// A Boardroom folder.
pub fn with_settings(text: &str) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), text).unwrap();
    home
}
