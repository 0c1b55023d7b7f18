//! A club's lobby, which takes the place of the main menu.

use std::sync::Arc;

use crossterm::event::KeyCode;

use crate::client::lobby::{pairing, seek_terms, table_terms};
use crate::session::{Listing, Visitor};
use crate::store::settings::Settings;
use crate::text::counted;
use crate::ui::screen::areas::take_bottom;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::list::List;
use crate::ui::screen::surface::Surface;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    NewGame,
    /// Each with its number.
    Seek(usize),
    Table(usize),
}

pub struct Lobby {
    visitor: Arc<Visitor>,
    /// As last drawn, so that a key acts on what was seen.
    rows: Vec<Row>,
    own_seek: Option<usize>,
    list: List,
}

impl Lobby {
    pub fn new(visitor: Arc<Visitor>) -> Lobby {
        Lobby { visitor, rows: Vec::new(), own_seek: None, list: List::default() }
    }

    /// The pointer stays on its row as others come and go.
    fn refresh(&mut self, listing: &Listing) {
        let selected = self.rows.get(self.list.selected).copied();
        let seeks = listing.seeks.iter().map(|it| Row::Seek(it.number));
        let tables = listing.tables.iter().map(|it| Row::Table(it.number));
        self.rows = [Row::NewGame].into_iter().chain(seeks).chain(tables).collect();
        self.list.selected = self.rows.iter().position(|&row| Some(row) == selected).unwrap_or(0);
        self.own_seek = self.visitor.seek();
    }
}

impl Layer for Lobby {
    fn draw(&mut self, surface: &mut Surface) {
        let listing = self.visitor.listing();
        self.refresh(&listing);
        let buttons = [
            ("Enter", "go", KeyCode::Enter),
            ("n", "nickname", KeyCode::Char('n')),
            ("s", "settings", KeyCode::Char('s')),
            ("?", "how to play", KeyCode::Char('?')),
            ("q", "quit", KeyCode::Char('q')),
        ];
        let mut area =
            surface.page(&format!("The club: you are {}", self.visitor.name()), 90, 40, &buttons);
        let standing = match self.own_seek {
            Some(_) => "Your game begins once someone accepts your seek.".to_owned(),
            None => format!(
                "{} and {}. {}",
                counted(listing.seeks.len(), "seek"),
                counted(listing.tables.len(), "table"),
                self.visitor.welcome.notice
            ),
        };
        surface.notice_or(take_bottom(&mut area, 2), &standing);
        let row = |index: usize| match (index.checked_sub(1), listing.seeks.len()) {
            (None, _) => {
                ("New game…".to_owned(), "seek an opponent, or play the computer".to_owned())
            }
            (Some(index), seeks) if index < seeks => {
                let seek = &listing.seeks[index];
                let is_own = self.own_seek == Some(seek.number);
                (
                    if is_own {
                        "Withdraw your seek".to_owned()
                    } else {
                        format!("Play {}", seek.name)
                    },
                    seek_terms(seek),
                )
            }
            (Some(index), seeks) => {
                let table = &listing.tables[index - seeks];
                (format!("Watch {}", pairing(table)), table_terms(table))
            }
        };
        self.list.draw(surface, area, self.rows.len(), row);
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        Some(match input.key() {
            Some(KeyCode::Char('q')) => Action::Quit,
            Some(KeyCode::Char('?')) => Action::Open(Dialog::GuideMenu),
            Some(KeyCode::Char('s')) => Action::Open(Dialog::Preferences),
            Some(KeyCode::Char('n')) => {
                Action::Open(Dialog::Argument("Your nickname", "name".to_owned(), String::new()))
            }
            _ => match self.rows[self.list.handle(input, self.rows.len())?] {
                Row::NewGame => Action::Open(Dialog::NewGame(None)),
                Row::Seek(number) if self.own_seek == Some(number) => Action::command("cancel"),
                Row::Seek(number) => Action::command(format!("accept {number}")),
                Row::Table(number) => Action::command(format!("watch {number}")),
            },
        })
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
