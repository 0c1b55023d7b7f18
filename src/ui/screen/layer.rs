//! What lies over the game, and what it may ask the app to do.

use std::path::PathBuf;
use std::sync::Arc;

use crossterm::event::KeyCode;

use super::dialogs::Dialog;
use super::input::Input;
use super::surface::Surface;
use crate::command::{Command, EngineLine, Seek};
use crate::games::GameKind;
use crate::rules::{Gesture, Refusal, Setup, Side};
use crate::session::{Connection, Options, Refereeing};
use crate::store::Catalogue;
use crate::store::settings::Settings;

/// What is to follow a command, or why it was refused.
pub type Obeyed = Result<Option<Action>, Refusal>;

pub trait Layer {
    fn draw(&mut self, surface: &mut Surface);

    fn handle(&mut self, input: &Input, settings: &mut Settings) -> Option<Action>;

    fn kind(&self) -> Kind {
        Kind::Popup
    }

    /// A page with a board of its own takes an [`Action::Command`] in place of the game beneath.
    fn obey(&mut self, _line: &str) -> Option<Obeyed> {
        None
    }

    /// The place at a table that the page has, if it has one of its own.
    fn connection(&mut self) -> Option<&mut dyn Connection> {
        None
    }

    fn into_connection(self: Box<Self>) -> Option<Box<dyn Connection>> {
        None
    }

    /// A move to show on the board beneath.
    fn spotlight(&self) -> Option<Gesture> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Fills the window. A game beneath it is paused.
    Page,
    /// Closes once it has asked for something.
    Popup,
    /// A popup that stays open if what it asks for is refused, so that nothing typed is lost.
    Question,
}

#[derive(Clone)]
pub enum Action {
    Open(Dialog),
    /// Open it in place of the top layer, which stays if it cannot be opened.
    Replace(Dialog),
    /// Close the top layer.
    Back,
    /// Put the game away and show the main menu.
    MainMenu,
    Quit,
    Start(&'static GameKind, Box<(Setup, Options)>),
    /// Start a game by post in this file.
    Post(&'static GameKind, Box<(Setup, Options)>, PathBuf, Refereeing),
    /// Start a server for a new game, with the host on this side.
    Invite(&'static GameKind, Box<(Setup, Options)>, Option<Side>),
    /// Offer a game at a club.
    Seek(Box<Seek>),
    /// Carry on from an automatic save.
    Resume(PathBuf),
    OpenFile(PathBuf),
    /// Go through the game with this number.
    Pick(Arc<Catalogue>, usize),
    /// The same, from the position with this key.
    Visit(Arc<Catalogue>, usize, u64),
    /// Go through the record that the game in hand came from.
    Record,
    /// Take the game in hand to the study board.
    Annotate,
    /// Take the study board's game to the table.
    PlayOn,
    /// Close the analysis, and add a line of it to the game that it is of.
    Keep(EngineLine),
    Copy(String),
    /// A typed command or move, for the page on top or else the game in hand.
    Command(String),
    /// A command for the game in hand that the person has been asked about.
    Send(Command),
    /// One of the game's own keys.
    Press(KeyCode),
    /// Have the two squares of this option chosen on the board.
    PickSquares(&'static str),
}

impl Action {
    /// Only what is listed, so that a new action cannot let a guest at this machine by oversight.
    pub fn is_for_guests(&self, has_lobby: bool, may_study: bool) -> bool {
        match self {
            Action::Open(Dialog::NewGame(_) | Dialog::Editor(..)) | Action::Seek(_) => has_lobby,
            Action::Open(Dialog::Study(..)) => may_study,
            Action::Open(dialog) => matches!(
                dialog,
                Dialog::Guide(_)
                    | Dialog::GuideMenu
                    | Dialog::Keys
                    | Dialog::Preferences
                    | Dialog::Text(_)
                    | Dialog::Argument(..)
                    | Dialog::Promotion(..)
                    | Dialog::Menu(..)
                    | Dialog::Game(_)
            ),
            _ => matches!(
                self,
                Action::Back
                    | Action::Quit
                    | Action::Copy(_)
                    | Action::Command(_)
                    | Action::Send(_)
                    | Action::Press(_)
            ),
        }
    }

    pub fn command(line: impl Into<String>) -> Action {
        Action::Command(line.into())
    }
}
