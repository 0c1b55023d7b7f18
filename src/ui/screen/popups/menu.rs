use crossterm::event::KeyCode;

use crate::rules::{Gesture, MoveInfo};
use crate::store::settings::Settings;
use crate::ui::screen::areas::take_bottom;
use crate::ui::screen::dialogs::Dialog;
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Layer};
use crate::ui::screen::list::List;
use crate::ui::screen::surface::Surface;
use crate::ui::screen::words::{width, wrapped};

/// It fits beside the board in 80 columns.
const NARROWEST: u16 = 24;

#[derive(Clone)]
pub struct Item {
    pub label: String,
    /// Shown faintly at the right.
    pub detail: String,
    pub action: Action,
    gesture: Option<Gesture>,
}

impl Item {
    pub fn new(label: impl Into<String>, action: Action) -> Item {
        Item { label: label.into(), detail: String::new(), action, gesture: None }
    }

    pub fn opening(label: impl Into<String>, dialog: Dialog) -> Item {
        Item::new(label, Action::Open(dialog))
    }

    pub fn playing(info: &MoveInfo) -> Item {
        let item = Item::new(&info.notation, Action::command(&info.coordinates));
        Item { gesture: Some(info.gesture), ..item.with_detail(&info.narration) }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Item {
        Item { detail: detail.into(), ..self }
    }
}

/// Things to do, narrowed by whatever is typed.
pub struct Menu {
    title: String,
    items: Vec<Item>,
    filter: String,
    list: List,
}

impl Menu {
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Menu {
        let items = items.into_iter().collect();
        Menu { title: title.into(), items, filter: String::new(), list: List::default() }
    }

    /// Those that begin with the filter come first.
    fn matching(&self) -> Vec<&Item> {
        let filter = self.filter.to_lowercase();
        let place = |item: &Item| item.label.to_lowercase().find(&filter);
        let mut found: Vec<&Item> = self.items.iter().filter(|it| place(it).is_some()).collect();
        found.sort_by_key(|item| place(item) != Some(0));
        found
    }
}

impl Layer for Menu {
    fn draw(&mut self, surface: &mut Surface) {
        let widest = self.items.iter().map(|it| width(&it.label) + width(&it.detail) + 6).max();
        let columns = widest.unwrap_or(0).max(width(&self.title) + 10).max(30);
        let columns = columns.min(surface.aside.width.saturating_sub(4).max(NARROWEST));
        let notice = surface.notice.map_or(0, |text| wrapped(text, columns).len() as u16);
        let rows = self.items.len().min(30) as u16 + notice;
        let title = match self.filter.as_str() {
            "" => self.title.clone(),
            filter => format!("{}: {filter}", self.title),
        };
        let mut area = surface.popup(surface.aside, &title, columns, rows);
        surface.notice_or(take_bottom(&mut area, notice), "");
        let rows: Vec<(String, String)> =
            self.matching().iter().map(|it| (it.label.clone(), it.detail.clone())).collect();
        self.list.draw(surface, area, rows.len(), |index| rows[index].clone());
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        let before = self.filter.clone();
        match input.key() {
            Some(KeyCode::Esc) => return Some(Action::Back),
            Some(KeyCode::Backspace) => drop(self.filter.pop()),
            Some(KeyCode::Char('j' | 'k' | ' ')) if self.filter.is_empty() => {}
            Some(KeyCode::Char(c)) => self.filter.push(c),
            _ => {}
        }
        if self.filter == before {
            let chosen = self.list.handle(input, self.matching().len())?;
            return Some(self.matching()[chosen].action.clone());
        }
        if self.matching().is_empty() {
            self.filter = before;
        }
        self.list.selected = 0;
        None
    }

    fn spotlight(&self) -> Option<Gesture> {
        self.matching().get(self.list.selected)?.gesture
    }
}
