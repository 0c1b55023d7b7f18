use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::library::standing;
use crate::games::REGISTRY;
use crate::rules::Shape;
use crate::session::SavedGame;
use crate::store::Home;
use crate::store::journal::Deck;
use crate::store::settings::Settings;
use crate::text::counted;
use crate::ui::screen::areas::{take_bottom, take_top};
use crate::ui::screen::board;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::learn::{Lesson, due};
use crate::ui::screen::list::List;
use crate::ui::screen::popups::Item;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::wrapped;

const COLUMNS: u16 = 48;
const ONLINE: &str = "To invite a friend, who needs only ssh, choose New game and then the opponent \
                      \"a friend, by SSH\".\n\
                      The rest start from your shell. To run a club for many players: boardroom serve\n\
                      To link your Lichess account: boardroom lichess login\n\
                      Then, to seek a game there: boardroom lichess play chess";

pub struct MainMenu {
    items: Vec<Item>,
    list: List,
}

impl MainMenu {
    pub fn new(home: &Home) -> MainMenu {
        let saved = SavedGame::all(home);
        let last = saved.iter().find_map(|game| Some((game, game.snapshot().ok()?)));
        let resume = last.filter(|(_, state)| state.outcome.is_none()).map(|(game, state)| {
            let detail = format!("{}, {}", state.title, standing(state));
            Item::new("Continue", Action::Resume(game.path.clone())).with_detail(detail)
        });
        let count = if saved.is_empty() { String::new() } else { counted(saved.len(), "game") };
        let study =
            Some(due(home, &[Deck::Mistakes, Deck::Repertoire])).filter(|it| !it.is_empty());
        let study = study.unwrap_or("puzzles, practice, openings".to_owned());
        let others = [
            Item::opening("New game", Dialog::NewGame(None)).with_detail("computer or friend"),
            Item::opening("Play online", Dialog::Text(ONLINE.to_owned()))
                .with_detail("SSH, a club, Lichess"),
            Item::opening("Saved games", Dialog::Library).with_detail(count),
            Item::opening("Open a file", Dialog::OpenFile).with_detail("PGN and others"),
            Item::opening("Get better", Dialog::Learn(Lesson::Menu)).with_detail(study),
            Item::opening("Set up a position", Dialog::EditorMenu),
            Item::opening("How to play", Dialog::GuideMenu),
            Item::opening("Settings", Dialog::Preferences),
            Item::new("Quit", Action::Quit),
        ];
        MainMenu { items: resume.into_iter().chain(others).collect(), list: List::default() }
    }
}

impl Layer for MainMenu {
    fn draw(&mut self, surface: &mut Surface) {
        let (look, whole, count) = (surface.look, surface.area(), self.items.len() as u16);
        let notice = surface.notice.map_or(0, |text| wrapped(text, whole.width - 2).len() as u16);
        let needed = count + notice + 6;
        let frieze = (whole.height.saturating_sub(needed + 2)).min((whole.width - 4) / 16).min(6);
        let frieze = if frieze < 3 { 0 } else { frieze + 1 };
        let mut area = whole.centered_vertically(Constraint::Max(needed + frieze));
        let top = take_top(&mut area, frieze);
        board::sample(surface, Rect { height: frieze.saturating_sub(1), ..top }, &Shape::ALL);

        let games: Vec<&str> = REGISTRY.iter().map(|kind| kind.rulebook.title).collect();
        let title = Line::styled("B O A R D R O O M", look.accent());
        surface.text(take_top(&mut area, 1), title.centered());
        let mut subtitle = take_top(&mut area, 2);
        for line in wrapped(&games.join(" · "), whole.width) {
            let line = Line::styled(line.trim_matches([' ', '·']).to_owned(), look.faint());
            surface.text(take_top(&mut subtitle, 1), line.centered());
        }
        let narrowed = |area: Rect, columns| area.centered_horizontally(Constraint::Max(columns));
        surface.aside = narrowed(Rect { height: count, ..area }, COLUMNS + 4);
        let rows = narrowed(take_top(&mut area, count), COLUMNS.min(whole.width - 2));
        let row =
            |index: usize| (self.items[index].label.clone(), self.items[index].detail.clone());
        self.list.draw(surface, rows, self.items.len(), row);

        let buttons = [
            ("↑↓", "choose", KeyCode::Down),
            ("Enter", "go", KeyCode::Enter),
            ("?", "keys", KeyCode::Char('?')),
            ("q", "quit", KeyCode::Char('q')),
        ];
        surface.buttons(narrowed(take_bottom(&mut area, 1), 35), &buttons);
        take_top(&mut area, 1);
        surface.notice_or(narrowed(area, whole.width - 2), "");
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        match input.key() {
            Some(KeyCode::Char('q')) => Some(Action::Quit),
            Some(KeyCode::Char('?')) => Some(Action::Open(Dialog::Keys)),
            _ => Some(self.items[self.list.handle(input, self.items.len())?].action.clone()),
        }
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
