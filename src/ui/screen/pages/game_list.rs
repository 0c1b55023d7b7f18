//! The games of a file, narrowed by whatever is typed.

use std::sync::Arc;

use crossterm::event::KeyCode::{self, Char, End, Enter, Esc, Home};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::engine::Notify;
use crate::rules::{Refusal, Scene};
use crate::store::settings::Settings;
use crate::store::{Catalogue, Row, Search};
use crate::text::counted;
use crate::tree::Cursor;
use crate::ui::screen::areas::{take_bottom, take_left, take_top};
use crate::ui::screen::board;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::list::List;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::{fitted, sentence};

/// The list has first call on the window, and the picture gets what is left over.
const LIST_COLUMNS: u16 = 76;
const PICTURE_COLUMNS: std::ops::RangeInclusive<u16> = 22..=52;

pub struct GameList {
    catalogue: Arc<Catalogue>,
    words: tui_input::Input,
    /// The indices of the games that have the words, among the first `searched`.
    found: Vec<usize>,
    searched: usize,
    edition: usize,
    notify: Notify,
    list: List,
    /// Of the game with this number.
    preview: Option<(usize, Result<Preview, Refusal>)>,
}

struct Preview {
    /// The last position, unless the game is a blind one.
    scene: Option<Scene>,
    caption: String,
}

impl GameList {
    pub fn new(
        catalogue: Arc<Catalogue>,
        words: &str,
        notify: &Notify,
    ) -> Result<GameList, Refusal> {
        catalogue.scan(notify.clone())?;
        let edition = catalogue.contents().edition;
        let (words, list) = (crate::text::printable(words).as_ref().into(), List::default());
        Ok(GameList {
            catalogue,
            words,
            found: Vec::new(),
            searched: 0,
            list,
            preview: None,
            edition,
            notify: notify.clone(),
        })
    }

    fn catch_up(&mut self) {
        let edition = self.catalogue.contents().edition;
        if std::mem::replace(&mut self.edition, edition) != edition {
            (self.found, self.searched, self.preview) = (Vec::new(), 0, None);
            let _ = self.catalogue.scan(self.notify.clone());
        }
        let (search, contents) = (Search::new(self.words.value()), self.catalogue.contents());
        let fresh = self.searched..contents.games.len();
        self.found.extend(fresh.filter(|&index| search.finds(&contents.games[index])));
        self.searched = contents.games.len();
    }

    fn selected_number(&self) -> Option<usize> {
        self.found.get(self.list.selected).map(|index| index + 1)
    }

    fn preview_of(&self, number: usize) -> Result<Preview, Refusal> {
        let game = self.catalogue.game(number)?.game;
        let mut tags = ["Event", "ECO", "Opening"].map(|tag| game.record.tags.known(tag));
        if let Some(opening) = game.opening().filter(|_| tags[2].is_none()) {
            (tags[1], tags[2]) = (tags[1].or(opening.code), Some(opening.name));
        }
        let length = counted(game.moves.len().div_ceil(2), "move");
        let warning = game.warnings.last().map(ToString::to_string);
        let facts = [game.kind.rulebook.title, &length].into_iter();
        let facts = facts.chain(warning.as_deref()).chain(tags.into_iter().flatten());
        let caption = crate::text::printable(&Vec::from_iter(facts).join(" · ")).into_owned();
        let cursor = Cursor::at_end(game.into_tree()?);
        Ok(Preview {
            scene: (!cursor.tree.rulebook.is_blind)
                .then(|| cursor.node().game.mover_view().scene()),
            caption,
        })
    }

    fn draw_search(&self, surface: &mut Surface, mut row: Rect) {
        let (look, contents) = (surface.look, self.catalogue.contents());
        let narrowed =
            (!self.words.value().is_empty()).then(|| format!("{} of ", self.found.len()));
        let growth = if contents.is_complete && self.searched == contents.games.len() {
            ""
        } else {
            " so far"
        };
        let count =
            format!("{}{}{growth}", narrowed.unwrap_or_default(), counted(self.searched, "game"));
        surface.text(take_left(&mut row, 8), Span::styled("Search:", look.accent()));
        let room = row.width.saturating_sub(count.len() as u16 + 1);
        let line = take_left(&mut row, room);
        if self.words.value().is_empty() {
            surface
                .text(line, Span::styled("a name, year or opening; or white:NAME", look.faint()));
        }
        surface.input(line, &self.words);
        surface.text(row, Line::styled(count, look.faint()).right_aligned());
    }
}

/// In columns, of which the last ones give way in a narrow window.
fn label(row: &Row, digits: usize, columns: usize) -> String {
    const RESULT: usize = 7;
    const DATE: usize = 10;
    let cell =
        |text: &Option<String>, columns| fitted(text.as_deref().unwrap_or_default(), columns);
    let room = columns.saturating_sub(digits + 2);
    let details = [&row.result, &row.date, &row.event];
    if details.iter().all(|detail| detail.is_none()) {
        return format!("{:>digits$}  {}", row.number, fitted(&row.title, room));
    }
    let title = (room * 11 / 20).max(room.saturating_sub(RESULT + 2).min(36));
    let mut cells = vec![
        format!("{:>digits$}", row.number),
        fitted(&row.title, title),
        cell(&row.result, RESULT),
    ];
    if let Some(rest) = room.checked_sub(title + RESULT + DATE + 4) {
        cells.extend([cell(&row.date, DATE), cell(&row.event, rest.saturating_sub(2))]);
    }
    cells.join("  ")
}

impl Layer for GameList {
    fn draw(&mut self, surface: &mut Surface) {
        self.catch_up();
        let number = self.selected_number();
        if self.preview.as_ref().map(|(shown, _)| *shown) != number {
            self.preview = number.map(|number| (number, self.preview_of(number)));
        }
        let escape = if self.words.value().is_empty() { "back" } else { "clear" };
        let buttons =
            [("↑↓", "choose", KeyCode::Down), ("Enter", "open", Enter), ("Esc", escape, Esc)];
        let mut area = surface.page(&self.catalogue.file.to_string(), 170, 60, &buttons);
        self.draw_search(surface, take_top(&mut area, 1));
        surface.rule(take_top(&mut area, 1));
        let mut below = take_bottom(&mut area, 3);
        surface.rule(take_top(&mut below, 1));

        let spare = area.width.saturating_sub(LIST_COLUMNS).min(*PICTURE_COLUMNS.end());
        let columns = area.width - if PICTURE_COLUMNS.contains(&spare) { spare } else { 0 };
        let rows = take_left(&mut area, columns - 1);
        let (contents, digits) = (self.catalogue.contents(), self.searched.to_string().len());
        self.list.draw(surface, rows, self.found.len(), |index| {
            let row = contents.games[self.found[index]].row();
            (label(&row, digits, usize::from(rows.width) - 3), String::new())
        });
        take_left(&mut area, 2);
        match self.preview.as_ref().map(|(_, preview)| preview) {
            Some(Ok(Preview { scene, caption })) => {
                scene.iter().for_each(|scene| board::preview(surface, area, scene));
                let warnings = contents.warnings.iter().map(|it| format!("\n{}", sentence(it)));
                surface.notice_or(below, &format!("{caption}{}", String::from_iter(warnings)));
            }
            Some(Err(fault)) => {
                surface.paragraph(below, &sentence(fault), surface.look.alert());
            }
            None if contents.is_complete => surface.notice_or(below, "No game has those words."),
            None => {}
        }
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        let before = self.words.value().to_owned();
        match (input, input.key()) {
            (_, Some(Esc)) if before.is_empty() => return Some(Action::Back),
            (_, Some(Esc)) => self.words.reset(),
            (_, Some(Home | End)) => {}
            _ => input.edit(&mut self.words),
        }
        if self.words.value() != before {
            (self.found, self.searched, self.list) = (Vec::new(), 0, List::default());
        } else if !matches!(input.key(), Some(Char(_))) {
            self.list.handle(input, self.found.len())?;
            return Some(Action::Pick(Arc::clone(&self.catalogue), self.selected_number()?));
        }
        None
    }

    fn kind(&self) -> Kind {
        Kind::Page
    }
}
