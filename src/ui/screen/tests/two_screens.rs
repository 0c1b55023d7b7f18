//! Several whole screens in one process, each with a terminal and a folder of its own.

use std::io;
use std::thread::JoinHandle;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};
use crossterm::event::{Event, KeyCode};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::games::by_name;
use crate::rules::{BySide, Setup, Side};
use crate::session::{Connection, Fixture, Hosting, Launcher, Line, Options, PATIENCE, Player};
use crate::store::settings::Colours;
use crate::store::{Home, occasion};
use crate::table::Table;
use crate::ui::screen::look::Abilities;
use crate::ui::screen::terminal::{Message, Paint, Terminal};
use crate::ui::screen::{Opening, run};

/// A terminal whose frames are sent to the test as text.
struct Recorder {
    messages: (Sender<Message>, Receiver<Message>),
    frames: Sender<String>,
}

impl Terminal for Recorder {
    fn abilities(&mut self) -> Abilities {
        Abilities { colours: Colours::None, ..Abilities::default() }
    }

    fn messages(&self) -> (Sender<Message>, Receiver<Message>) {
        self.messages.clone()
    }

    fn draw(&mut self, paint: Paint) -> io::Result<()> {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 100, 30));
        paint(&mut buffer);
        let rows = buffer
            .content
            .chunks(100)
            .map(|row| String::from_iter(row.iter().map(|cell| cell.symbol())));
        self.frames.send(Vec::from_iter(rows).join("\n")).map_err(io::Error::other)
    }

    fn send(&mut self, _: &str) {}

    fn leave(self, _: Option<String>) {}
}

struct Screen {
    keys: Sender<Message>,
    frames: Receiver<String>,
    seen: String,
    thread: JoinHandle<io::Result<()>>,
    home: tempfile::TempDir,
}

impl Screen {
    fn on(connection: Box<dyn Connection>) -> Screen {
        let (messages, (frames, inbox), home) =
            (unbounded(), unbounded(), tempfile::tempdir().unwrap());
        let (keys, launcher) = (messages.0.clone(), Launcher::for_person(Home::at(home.path())));
        let thread = std::thread::spawn(move || {
            run(Recorder { messages, frames }, launcher, Some(Opening::Table(connection)))
        });
        Screen { keys, frames: inbox, seen: String::new(), thread, home }
    }

    fn enter(&self, line: &str) {
        for key in line.chars().map(KeyCode::Char).chain([KeyCode::Enter]) {
            self.keys.send(Message::Terminal(Event::Key(key.into()))).unwrap();
        }
    }

    fn expect(&mut self, text: &str) {
        while !self.seen.rsplit('\x0c').next().unwrap().contains(text) {
            let frame = self.frames.recv_timeout(Duration::from_secs(60));
            self.seen.extend([
                "\x0c",
                &frame.unwrap_or_else(|_| {
                    panic!("no {text:?} in {}", self.seen.rsplit('\x0c').next().unwrap())
                }),
            ]);
        }
    }
}

#[test]
fn two_players_and_a_spectator_each_see_their_own_part_of_one_blind_game() {
    let people =
        Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() };
    let folder = tempfile::tempdir().unwrap();
    let table = Table::new(by_name("kriegspiel").unwrap(), Setup::default(), &people, &occasion());
    let fixture = Fixture::new(table.unwrap(), Some(Side::White), None, PATIENCE).unwrap();
    let launcher = Launcher::for_person(Home::at(folder.path()));
    let (hosting, host) =
        Hosting::open(&launcher, fixture, ([127, 0, 0, 1], 1).into(), "").unwrap();
    let codes = host.state().welcome.unwrap().invitation.clone().unwrap();
    let [mut black, mut gallery] = [codes.code, codes.watch]
        .map(|code| Screen::on(hosting.admit(&code, Line::default()).unwrap()));
    let mut white = Screen::on(Box::new(host));

    white.enter("Nc3");
    black.expect("tries left");
    white.enter("d4");
    white.expect("It is Black's turn");
    black.enter("d5");
    white.expect("tries left");
    gallery.enter("d4");
    gallery.expect("You are only watching");
    white.enter("Nxd5");
    [&mut white, &mut black, &mut gallery].into_iter().for_each(|screen| screen.expect("on d5"));
    assert!(
        !black.seen.contains("Nc3") && !gallery.seen.contains("Nc3") && white.seen.contains("Nc3")
    );

    black.enter(":resign");
    black.enter("y");
    [&mut white, &mut black, &mut gallery].into_iter().for_each(|screen| {
        screen.expect("White wins");
        screen.expect("1. Nc3");
    });
    black.keys.send(Message::Terminal(Event::Key(KeyCode::Char('w').into()))).unwrap();
    let has_settings =
        [white, black, gallery].map(|Screen { keys, thread, home, frames, .. }| {
            keys.send(Message::Leave).unwrap();
            thread.join().unwrap().unwrap();
            drop(frames);
            home.path().join("settings.toml").exists()
        });
    assert_eq!(has_settings, [false, true, false]);
}
