//! The popup that picks a file: by going through folders, or by typing its path.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use crossterm::event::KeyCode;

use crate::paths::expanded;
use crate::store::files::located;
use crate::store::settings::Settings;
use crate::text::printable;
use crate::ui::screen::areas::{take_bottom, take_top};
use crate::ui::screen::input::Input;
use crate::ui::screen::layer::{Action, Kind, Layer};
use crate::ui::screen::list::List;
use crate::ui::screen::surface::{Hit, Surface};

const COLUMNS: u16 = 60;
const ROWS: u16 = 20;
/// More than anyone scrolls through. Typing narrows the rest down.
const MAX_ENTRIES: usize = 20_000;

pub struct Browser {
    title: &'static str,
    takes_folders: bool,
    picked: Box<dyn Fn(PathBuf) -> Action>,
    line: tui_input::Input,
    /// The folder that the line names, and what is in it.
    listing: (String, Vec<Entry>),
    list: List,
    /// Enter is for the row in the list, rather than for the line as it is typed.
    is_choosing: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    role: Role,
    sorted_as: String,
    name: std::ffi::OsString,
    bytes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    WholeFolder,
    Folder,
    File,
}

impl Browser {
    pub fn new(
        title: &'static str,
        takes_folders: bool,
        picked: impl Fn(PathBuf) -> Action + 'static,
    ) -> Browser {
        let (picked, listing) = (Box::new(picked), (String::new(), entries_of("", takes_folders)));
        Browser {
            title,
            takes_folders,
            picked,
            line: Default::default(),
            listing,
            list: List::default(),
            is_choosing: true,
        }
    }

    /// The folder, and the start of a name in it.
    fn parts(&self) -> (&str, &str) {
        let line = self.line.value();
        line.split_at(line.rfind(is_separator).map_or(0, |at| at + 1))
    }

    fn shown(&self) -> Vec<&Entry> {
        let typed = self.parts().1.to_lowercase();
        let is_hidden = |it: &Entry| {
            it.sorted_as.starts_with('.') && it.name != ".." && !typed.starts_with('.')
        };
        self.listing.1.iter().filter(|it| it.sorted_as.contains(&typed) && !is_hidden(it)).collect()
    }

    fn set_line(&mut self, text: String) {
        self.line = text.into();
        self.follow_line();
    }

    fn follow_line(&mut self) {
        let folder = self.parts().0.to_owned();
        if folder != self.listing.0 {
            self.listing = (folder.clone(), entries_of(&folder, self.takes_folders));
        }
        (self.list, self.is_choosing) = (List::default(), self.parts().1.is_empty());
    }

    fn enter(&mut self, entry: &Entry) -> Option<Action> {
        let folder = self.parts().0.to_owned();
        match entry.role {
            Role::WholeFolder => {
                return Some((self.picked)(if folder.is_empty() {
                    ".".into()
                } else {
                    folder.into()
                }));
            }
            Role::File => return Some((self.picked)(Path::new(&folder).join(&entry.name))),
            Role::Folder
                if entry.name == ".."
                    && Path::new(&folder).file_name().is_some_and(|it| it != "~") =>
            {
                let above =
                    folder.trim_end_matches(is_separator).trim_end_matches(|c| !is_separator(c));
                self.set_line(above.to_owned());
            }
            Role::Folder => self.set_line(format!(
                "{folder}{}{MAIN_SEPARATOR}",
                printable(&entry.name.to_string_lossy())
            )),
        }
        None
    }
}

fn entries_of(folder: &str, takes_folders: bool) -> Vec<Entry> {
    let entry = |role, name: std::ffi::OsString, bytes| Entry {
        role,
        sorted_as: name.to_string_lossy().to_lowercase(),
        name,
        bytes,
    };
    let found = expanded(Path::new(if folder.is_empty() { "." } else { folder }))
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut entries = Vec::from_iter(found.take(MAX_ENTRIES).filter_map(|it| {
        let facts = it.path().metadata().ok()?;
        Some(entry(
            if facts.is_dir() { Role::Folder } else { Role::File },
            it.file_name(),
            facts.len(),
        ))
    }));
    entries.push(entry(Role::Folder, "..".into(), 0));
    entries.extend(takes_folders.then(|| entry(Role::WholeFolder, "".into(), 0)));
    entries.sort();
    entries
}

impl Layer for Browser {
    fn draw(&mut self, surface: &mut Surface) {
        let mut area = surface.popup(surface.area(), self.title, COLUMNS, ROWS);
        surface.input(take_top(&mut area, 1), &self.line);
        surface.rule(take_top(&mut area, 1));
        let buttons = [
            ("↑↓", "choose", KeyCode::Down),
            ("Tab", "complete", KeyCode::Tab),
            ("Enter", "OK", KeyCode::Enter),
            ("Esc", "cancel", KeyCode::Esc),
        ];
        surface.buttons(take_bottom(&mut area, 1), &buttons);
        let rows = if surface.notice.is_some() { 4 } else { 1 };
        surface.notice_or(take_bottom(&mut area, rows), "Choose a file, or type its path.");
        let shown = Vec::from_iter(self.shown().into_iter().cloned());
        self.list.draw(surface, area, shown.len(), |index| {
            let (entry, name) =
                (&shown[index], printable(&shown[index].name.to_string_lossy()).into_owned());
            match entry.role {
                Role::WholeFolder => ("All the games in this folder".to_owned(), String::new()),
                Role::Folder => (format!("{name}{MAIN_SEPARATOR}"), String::new()),
                Role::File => (name, indicatif::DecimalBytes(entry.bytes).to_string()),
            }
        });
    }

    fn handle(&mut self, input: &Input, _: &mut Settings) -> Option<Action> {
        let (shown, before) =
            (Vec::from_iter(self.shown().into_iter().cloned()), self.line.value().to_owned());
        let typed = Path::new(before.trim());
        match (input, input.key()) {
            (_, Some(KeyCode::Esc)) => return Some(Action::Back),
            (_, Some(KeyCode::Enter))
                if !self.is_choosing && expanded(typed).is_dir() && !self.takes_folders =>
            {
                self.set_line(format!("{}{MAIN_SEPARATOR}", before.trim()));
            }
            (_, Some(KeyCode::Enter))
                if shown.is_empty()
                    || (!self.is_choosing && located(&expanded(typed)).exists()) =>
            {
                return Some((self.picked)(typed.to_owned()));
            }
            (_, Some(KeyCode::Tab)) => match shown.get(self.list.selected)? {
                Entry { role: Role::File, name, .. } => {
                    self.set_line(self.parts().0.to_owned() + &printable(&name.to_string_lossy()));
                }
                entry @ Entry { role: Role::Folder, .. } => return self.enter(entry),
                _ => {}
            },
            (Input::Click(Hit::Item(_)) | Input::Hover(_) | Input::Scroll(_), _)
            | (
                _,
                Some(
                    KeyCode::Enter
                    | KeyCode::Up
                    | KeyCode::Down
                    | KeyCode::PageUp
                    | KeyCode::PageDown,
                ),
            ) => {
                self.is_choosing = true;
                let chosen = self.list.handle(input, shown.len())?;
                return self.enter(&shown[chosen]);
            }
            _ => {
                input.edit(&mut self.line);
                if self.line.value() != before {
                    self.follow_line();
                }
            }
        }
        None
    }

    fn kind(&self) -> Kind {
        Kind::Question
    }
}
