//! The study board: a game to go through with its variations, to annotate, and to play on from.

use crossterm::event::KeyCode::{
    self, Char, Delete, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Up,
};

use super::movetext::Movetext;
use super::sandbox::{Reply, Sandbox};
use crate::client::{Shown, words_for};
use crate::command::Command;
use crate::rules::{Gesture, Refusal, refuse};
use crate::session::{Connection, Event, State};
use crate::store::settings::Settings;
use crate::tree::{Cursor, Navigation, NodeId, ROOT};
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::{Input, is_control_key};
use crate::ui::screen::layer::{Action, Kind, Layer, Obeyed};
use crate::ui::screen::moving::Letter;
use crate::ui::screen::surface::{Hit, Surface};
use crate::ui::screen::words::sentence;

const LONG_STEP: usize = 10;

const HELP: &str = "The study board. No file changes until you save.

  ← → , .  back and forward (or the wheel)
  ↓ ↑  change to the next or the previous variation
  click  go to that move
  PgUp PgDn  back and forward by ten
  Home End  the start, and the end of the main line
  a move  follow it, or add it; by mouse, or typed
  ;  write the comment on this move
  !  give it a sign
  + Del  make this the main line; delete from this move on
  i  add the computer's best line
  u r  undo and redo an edit
  Ctrl-S  save (or F2)
  m  the menu: tags, copying, and all of the above
  Enter  play on from here against the computer
  x  examine the position: the best lines, live
  o  go over the main line: the review
  /  explore: what the file's games played here
  t  the game's tags, and the whole of this move's comment
  v  flip the board
  :  type a command
  Esc  go back";

pub struct StudyBoard {
    connection: Box<dyn Connection>,
    pub(super) state: State,
    pub(super) cursor: Cursor,
    pub(super) sandbox: Sandbox,
    pub(super) movetext: Movetext,
    /// The answer to the last key, and whether it is a complaint.
    pub(super) remark: Option<(String, bool)>,
    pub(super) hint: Option<Gesture>,
    /// The game was being played, and goes back to the table afterwards.
    is_game_in_hand: bool,
}

impl StudyBoard {
    /// A game of a file, at its start or at the last place that it has in common with another.
    pub fn of_record(
        mut connection: Box<dyn Connection>,
        other: Option<&Cursor>,
    ) -> Result<StudyBoard, Refusal> {
        let mut cursor = connection.state().snapshot.cursor.zip(other);
        let place = cursor.as_mut().map_or(ROOT, |(cursor, other)| {
            cursor.follow(other);
            cursor.at
        });
        connection.send(&Command::Edit(true))?;
        connection.send(&Command::Goto(Navigation::Node(place)))?;
        StudyBoard::new(connection, false, false)
    }

    /// A game of a file, where its main line first has a position.
    pub fn at_position(connection: Box<dyn Connection>, key: u64) -> Result<StudyBoard, Refusal> {
        let place = connection.state().snapshot.cursor.map(|Cursor { tree, .. }| {
            let at =
                tree.line_after(ROOT).find(|&id| tree[id].game.mover_view().key() == Some(key));
            Cursor { at: at.unwrap_or(ROOT), tree }
        });
        StudyBoard::of_record(connection, place.as_ref())
    }

    /// For a connection whose game is being edited.
    pub fn new(
        connection: Box<dyn Connection>,
        flipped: bool,
        is_game_in_hand: bool,
    ) -> Result<StudyBoard, Refusal> {
        let state = connection.state();
        let Some(cursor) = state.cursor.clone() else { refuse!("a blind game cannot be edited") };
        let sandbox = Sandbox::new(state.rulebook(), &cursor.node().game, flipped);
        let mut board = StudyBoard {
            connection,
            state,
            cursor,
            sandbox,
            movetext: Movetext::default(),
            remark: None,
            hint: None,
            is_game_in_hand,
        };
        board.show();
        board.catch_up();
        Ok(board)
    }

    fn show(&mut self) {
        self.sandbox.entry.show(Shown::of(&self.state));
        self.hint = None;
    }

    fn send(&mut self, command: &Command) -> Obeyed {
        self.connection.send(command)?;
        // Another game of a file is studied like this one.
        let is_picked = matches!(command, Command::Game(_) | Command::Load(_));
        if is_picked && self.connection.send(&Command::Edit(true)).is_ok() {
            self.connection.send(&Command::Goto(Navigation::Start))?;
        }
        let action = self.catch_up();
        Ok(match &self.state {
            state if state.has_quit => Some(Action::Quit),
            state if !state.is_editing => Some(Action::PlayOn),
            _ => action,
        })
    }

    fn attempt(&mut self, command: &Command) -> Option<Action> {
        self.send(command).unwrap_or_else(|refusal| {
            self.remark = Some((sentence(refusal), true));
            None
        })
    }

    /// Takes in what has happened. Returns whatever is more than a remark.
    fn catch_up(&mut self) -> Option<Action> {
        self.state = self.connection.state();
        if let Some(cursor) = self.state.cursor.clone().filter(|it| *it != self.cursor) {
            self.cursor = cursor;
            self.show();
        }
        let mut action = None;
        for event in self.connection.take_events() {
            let words = words_for(&event, &self.state).unwrap_or_default();
            match event {
                _ if let Some(dialog) =
                    Dialog::for_event(&event, &self.state, self.sandbox.flipped) =>
                {
                    action = Some(Action::Open(dialog));
                }
                Event::Warning(text) => {
                    let earlier = self.remark.take().filter(|it| it.1).map(|it| it.0 + " ");
                    self.remark = Some((earlier.unwrap_or_default() + &sentence(text), true));
                }
                Event::Stepped(_)
                | Event::Editing(_)
                | Event::Opened
                | Event::Began(_)
                | Event::Paused
                | Event::Listed(_)
                | Event::Board => {}
                event => {
                    self.remark = Some((words, matches!(event, Event::Failed { .. })));
                    match event {
                        Event::Copied(_, text) => action = Some(Action::Copy(text)),
                        Event::Hint(info) => self.hint = Some(info.gesture),
                        _ => {}
                    }
                }
            }
        }
        action
    }

    /// Among the alternatives to the last move or else to the next; failing both, up leaves a variation.
    fn change_line(&self, is_down: bool) -> Option<Navigation> {
        let (Cursor { tree, at }, rivals) = (&self.cursor, self.cursor.alternatives());
        Some(
            match rivals
                .iter()
                .position(|&it| it == self.cursor.last_move())
                .filter(|_| rivals.len() > 1)
            {
                Some(index) => Navigation::Node(
                    rivals[(index + if is_down { 1 } else { rivals.len() - 1 }) % rivals.len()],
                ),
                None if is_down => Navigation::Variation(1),
                None => Navigation::Node(tree[tree[tree.fork(*at)?].parent].children[0]),
            },
        )
    }

    fn way(&self, input: &Input) -> Option<Navigation> {
        Some(match (input, input.key().filter(|_| !self.sandbox.entry.typing.is_active())) {
            (Input::Click(Hit::Item(node)), _) => Navigation::Node(NodeId(*node)),
            (Input::Scroll(1..), _) | (_, Some(Right | Char('.' | '>' | ' '))) => {
                Navigation::Next(1)
            }
            (Input::Scroll(_), _) | (_, Some(Left | Char(',' | '<'))) => Navigation::Back(1),
            (_, Some(key @ (Up | Down))) => {
                self.change_line(key == Down).unwrap_or(Navigation::Node(self.cursor.at))
            }
            (_, Some(PageDown)) => Navigation::Next(LONG_STEP),
            (_, Some(PageUp)) => Navigation::Back(LONG_STEP),
            (_, Some(Home)) => Navigation::Start,
            (_, Some(End)) => Navigation::End,
            _ => return None,
        })
    }

    fn press(&mut self, key: KeyCode) -> Option<Action> {
        let dialog = match key {
            Esc | Char('q') if self.is_game_in_hand => {
                self.attempt(&Command::Goto(Navigation::End));
                return self.attempt(&Command::Edit(false));
            }
            Esc | Char('q') => return Some(Action::Back),
            Enter => {
                let here = Command::Goto(Navigation::Node(self.cursor.at));
                self.attempt(&Command::Edit(false));
                // Someone else's game goes on from its last move, whatever its result.
                if self.state.is_imported {
                    self.attempt(&here);
                }
                return self.attempt(&Command::Unpause);
            }
            Char('u') => return Some(self.sandbox.entry.shortcut("undo")),
            Char('r') => return Some(self.sandbox.entry.shortcut("redo")),
            Char('x') => return self.attempt(&Command::Analyse),
            Char('o') => return self.attempt(&Command::Review),
            Char('/') => return self.attempt(&Command::Explore(String::new())),
            Char('i') => return self.attempt(&Command::Line),
            Char('+') => return self.attempt(&Command::Promote),
            Delete => return self.attempt(&Command::Delete),
            Char(';') => self.comment_question(),
            Char('!') => super::board_menus::glyphs(),
            F(2) => self.save_question(),
            Char('m') => self.menu(),
            Char('t') => Dialog::Text(self.particulars()),
            Char('?') | F(1) => Dialog::Text(HELP.to_owned()),
            _ => return None,
        };
        Some(Action::Open(dialog))
    }
}

impl Layer for StudyBoard {
    fn draw(&mut self, surface: &mut Surface) {
        self.catch_up();
        let (marks, buttons) = (self.marks(), self.buttons());
        if let Some(panel) = self.sandbox.draw(surface, marks, &buttons) {
            self.draw_panel(surface, panel);
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        if input.is_deliberate() {
            self.remark = None;
        }
        if let Some(way) = self.way(input) {
            return self.attempt(&Command::Goto(way));
        }
        let (is_typing, can_redo) =
            (self.sandbox.entry.typing.is_active(), self.state.redo_count > 0);
        match input {
            Input::Key(key) if is_control_key(key, 's') => return self.press(F(2)),
            _ if input.key() == Some(Enter)
                && !is_typing
                && self.sandbox.entry.hand.cursor.is_none() =>
            {
                return self.press(Enter);
            }
            _ => {}
        }
        let meaning = |letter| {
            if "qxoiutm;!+?/".contains(letter) || (letter == 'r' && can_redo) {
                Letter::Key
            } else {
                Letter::Text
            }
        };
        match self.sandbox.handle(input, meaning) {
            Reply::Taken(action) => action,
            Reply::Declined => self.press(input.key()?),
        }
    }

    fn obey(&mut self, line: &str) -> Option<Obeyed> {
        Some(line.parse().and_then(|command| self.send(&command)))
    }

    fn connection(&mut self) -> Option<&mut dyn Connection> {
        Some(&mut *self.connection)
    }

    fn into_connection(self: Box<Self>) -> Option<Box<dyn Connection>> {
        Some(self.connection)
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
