//! The page of saved games.

use crossterm::event::KeyCode;

use crate::session::{SavedGame, Snapshot};
use crate::store::Home;
use crate::store::settings::Settings;
use crate::text::printable;
use crate::ui::screen::areas::{take_bottom, take_left};
use crate::ui::screen::board;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::list::List;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::sentence;

/// The automatic saves, with a picture of the one that is picked out.
pub struct Library {
    games: Vec<SavedGame>,
    list: List,
}

impl Library {
    pub fn new(home: &Home) -> Library {
        Library { games: SavedGame::all(home), list: List::default() }
    }
}

/// `move 12`, `White won`.
pub fn standing(state: &Snapshot) -> String {
    match state.outcome.as_ref().map(|outcome| outcome.winner) {
        _ if state.is_editing => "being edited".to_owned(),
        Some(Some(side)) => format!("{side} won"),
        Some(None) => "drawn".to_owned(),
        None => {
            let last = state.sheet.entries.iter().rev().find_map(|entry| entry.ply);
            format!("move {}", last.map_or(0, |ply| ply.div_ceil(2)) + 1)
        }
    }
}

fn row(game: &SavedGame) -> (String, String) {
    let label = match game.snapshot() {
        Ok(state) => format!("{:<10} {}", state.title, standing(state)),
        Err(_) => printable(&game.path.file_name().unwrap_or_default().to_string_lossy()).into(),
    };
    (label, game.age().unwrap_or_default())
}

fn caption(state: &Snapshot) -> String {
    let first = state.rulebook().first_mover;
    let standing =
        state.outcome.as_ref().map_or(format!("{} to move.", state.turn), ToString::to_string);
    format!("{} against {}. {standing}", state.names[first], state.names[!first])
}

impl Layer for Library {
    fn draw(&mut self, surface: &mut Surface) {
        let buttons = [
            ("Enter", "play on", KeyCode::Enter),
            ("o", "open a file", KeyCode::Char('o')),
            ("Esc", "back", KeyCode::Esc),
        ];
        let mut area = surface.page("Saved games", 112, 40, &buttons);
        let Some(game) = self.games.get(self.list.selected) else {
            return surface.notice_or(area, "None yet. Every game is saved here as you play.");
        };
        let mut rows = take_left(&mut area, 41);
        let below = take_bottom(&mut rows, 4);
        take_bottom(&mut rows, 1);
        self.list.draw(surface, rows, self.games.len(), |index| row(&self.games[index]));
        take_left(&mut area, 2);
        match game.snapshot() {
            Ok(state) => {
                board::preview(surface, area, &state.scene);
                surface.notice_or(below, &caption(state));
            }
            Err(fault) => surface.notice_or(below, &sentence(fault)),
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        match input.key() {
            Some(KeyCode::Esc | KeyCode::Char('q')) => Some(Action::Back),
            Some(KeyCode::Char('o')) => Some(Action::Open(Dialog::OpenFile)),
            _ => {
                let chosen = self.list.handle(input, self.games.len())?;
                Some(Action::Resume(self.games[chosen].path.clone()))
            }
        }
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
