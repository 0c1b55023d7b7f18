//! The stack of pages and popups, and the actions that change it.

use std::io;

use crossbeam_channel::{Receiver, Sender, never, select};
use crossterm::event::{Event, KeyCode};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::areas::take_top;
use super::board::Motion;
use super::dialogs::Dialog;
use super::input::Input;
use super::layer::{Action, Kind, Layer, Obeyed};
use super::learn::{ExercisePage, ExplorerPage};
use super::look::{Abilities, Look, in_ascii};
use super::opening::Opening;
use super::pages::{GameList, Lobby, MainMenu};
use super::play::Play;
use super::study::StudyBoard;
use super::surface::{Hit, Surface};
use super::terminal::{Message, Painted, redrawing};
use super::words::{sentence, wrapped};
use crate::client::lobby::{Reception, receive};
use crate::command::{Command, LobbyCommand};
use crate::engine::Notify;
use crate::games::REGISTRY;
use crate::rules::{Refusal, refuse};
use crate::session::{Connection, Launcher, Options, Wake};
use crate::store::settings::{Settings, SettingsFile};
use crate::store::{Catalogue, GameFile};

const SMALLEST: Size = Size::new(40, 16);

pub struct App {
    launcher: Launcher,
    notify: Notify,
    motion: Motion,
    settings: Settings,
    file: SettingsFile,
    has_failed_to_save: bool,
    game: Option<Play>,
    /// Over the game, lowest first. With no game there is always one: the main menu, or a study board.
    layers: Vec<Box<dyn Layer>>,
    /// What went wrong last, until the next key or click.
    notice: Option<String>,
    /// For the clipboard.
    copied: Option<String>,
    /// From the last frame.
    hits: Vec<(Rect, Hit)>,
    is_cramped: bool,
    has_quit: bool,
}

impl App {
    pub fn new(launcher: Launcher, messages: &Sender<Message>, opening: Option<Opening>) -> App {
        let (file, settings, fault) = SettingsFile::open(launcher.home.settings_file());
        let is_guest = launcher.is_guest;
        let mut app = App {
            launcher,
            notify: redrawing(messages),
            motion: Motion::new(redrawing(messages)),
            copied: None,
            settings,
            file,
            has_failed_to_save: is_guest,
            game: None,
            layers: Vec::new(),
            notice: None,
            hits: Vec::new(),
            is_cramped: false,
            has_quit: false,
        };
        if !matches!(opening, Some(Opening::Table(_))) {
            app.show_main_menu();
        }
        if let Some(Err(fault)) = opening.map(|opening| app.show(opening)) {
            app.report(fault);
        }
        if let Some(fault) = fault {
            app.report(fault.within("some settings are left at their defaults"));
        }
        app.follow_club();
        // A key is not to wait for them.
        static NAMES: std::sync::Once = std::sync::Once::new();
        NAMES.call_once(|| {
            drop(
                std::thread::Builder::new()
                    .spawn(|| REGISTRY.iter().for_each(|kind| kind.prepare_names())),
            );
        });
        app
    }

    pub fn has_quit(&self) -> bool {
        let is_cut = self.launcher.visitor.as_ref().is_some_and(|it| it.line.is_cut());
        self.has_quit || is_cut || self.game.as_ref().is_some_and(Play::has_quit)
    }

    /// Sleeps until there is a message, or the game has something new to show.
    pub fn wait(&mut self, messages: &Receiver<Message>) -> Option<Message> {
        self.game.iter_mut().for_each(Play::after_frame);
        self.layers.iter_mut().filter_map(|it| it.connection()).for_each(|it| it.after_frame());
        let page = self.top_page().and_then(|index| self.layers[index].connection());
        let message = match (page, &mut self.game) {
            (Some(connection), _) => {
                if let Wake::Input(message) = connection.wait(messages, None) {
                    Some(message)
                } else {
                    None
                }
            }
            (None, Some(game)) => game.wait(messages, &self.settings),
            (None, None) => select! {
                recv(messages) -> message => message.ok(),
                recv(self.launcher.visitor.as_ref().map_or_else(never, |it| it.line.bell())) -> _ => None,
            },
        };
        // A rematch may begin, or help be withdrawn, beneath a page of analysis.
        if self.top_page().is_some() && self.game.as_ref().is_some_and(|it| !it.state().may_study())
        {
            self.layers.clear();
        }
        self.follow_club();
        message
    }

    /// A host who stopped the program would stop the friend's screen, but not their clock.
    pub fn may_suspend(&mut self) -> bool {
        let welcome = self.game.as_ref().and_then(|it| it.state().welcome.as_ref());
        let is_hosting = welcome.is_some_and(|it| it.invitation.is_some());
        if is_hosting {
            self.report(Refusal::new("a game that you host cannot be suspended"));
        }
        !is_hosting
    }

    /// At a club, goes from a table to the lobby and from the lobby to a table.
    fn follow_club(&mut self) {
        let Some(visitor) = self.launcher.visitor.clone() else { return };
        let left = self.game.take_if(|game| game.state().errand.is_some());
        let errand = left.and_then(|game| visitor.come_back(game.into_parts().0));
        let result = match errand {
            Some(errand) => {
                self.show_main_menu();
                self.obey_in_lobby(&errand)
            }
            None if self.game.is_some() => Ok(()),
            None => visitor.take_table().map_or(Ok(()), |table| self.seat(table)),
        };
        result.err().into_iter().for_each(|refusal| self.report(refusal));
    }

    fn obey_in_lobby(&mut self, line: &str) -> Result<(), Refusal> {
        match self.launcher.visitor.as_ref().map(|visitor| receive(visitor, line)).transpose()? {
            Some(Reception::Seated(table)) => self.seat(table),
            _ => Ok(()),
        }
    }

    pub fn wants_bell(&mut self) -> bool {
        self.game.as_mut().is_some_and(Play::has_grown_urgent) && self.settings.bell
    }

    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    /// Keeps the clocks stopped for as long as `absence` takes.
    pub fn while_away(&mut self, absence: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        self.game.iter_mut().for_each(|game| game.set_covered(true));
        let result = absence();
        self.cover_or_uncover();
        result
    }

    /// Puts the game away, and says whatever should stay on the terminal.
    pub fn leave(&mut self) -> Option<String> {
        let boards = self.layers.iter_mut().filter_map(|layer| layer.connection());
        let edits = boards
            .filter_map(|connection| {
                connection.quit();
                connection.farewell()
            })
            .last();
        let game = self.game.take().and_then(Play::close);
        edits.or(game).or_else(|| self.launcher.visitor.as_ref()?.line.last_words())
    }

    pub fn receive(&mut self, event: Event) {
        let Some(input) = Input::from_event(event, &self.hits) else { return };
        if self.is_cramped {
            // Nothing is done unseen.
            self.has_quit |= input.key() == Some(KeyCode::Char('q'));
            return;
        }
        if input.is_deliberate() {
            self.notice = None;
        }
        let before = self.settings.clone();
        let action = match (self.layers.last_mut(), &mut self.game) {
            (Some(layer), _) => layer.handle(&input, &mut self.settings),
            (None, Some(game)) => game.handle(&input, &mut self.settings),
            (None, None) => None,
        };
        if let Some(Err(refusal)) = action.map(|action| self.perform(action)) {
            self.report(refusal);
        }
        self.follow_club();
        self.cover_or_uncover();
        if self.settings != before
            && let Err(fault) = self.file.save(&self.settings)
            && !std::mem::replace(&mut self.has_failed_to_save, true)
        {
            self.report(fault.within("your choices will not be remembered"));
        }
    }

    fn perform(&mut self, action: Action) -> Result<(), Refusal> {
        let is_navigation = matches!(action, Action::Open(_) | Action::Replace(_) | Action::Back);
        let is_question = self.layers.last().is_some_and(|top| top.kind() == Kind::Question);
        if !is_navigation && !is_question {
            self.close_popups();
        }
        let next = self.carry_out(action)?;
        if is_question && !is_navigation {
            self.close_popups();
        }
        next.map_or(Ok(()), |next| self.perform(next))
    }

    fn carry_out(&mut self, action: Action) -> Obeyed {
        let may_study = self.game.as_ref().is_some_and(|it| it.state().may_study());
        if self.launcher.is_guest
            && !action.is_for_guests(self.launcher.visitor.is_some(), may_study)
        {
            refuse!("a guest cannot do that");
        }
        if let (Action::Command(line), Some(page)) = (&action, self.top_page())
            && let Some(verdict) = self.layers[page].obey(line)
        {
            return verdict;
        }
        match (action, &mut self.game) {
            (Action::Open(dialog), _) => self.open(dialog, false)?,
            (Action::Replace(dialog), _) => self.open(dialog, true)?,
            (Action::Visit(catalogue, number, key), _) => {
                self.layers.push(Box::new(StudyBoard::at_position(
                    self.launcher.open(&catalogue, Some(number))?,
                    key,
                )?));
            }
            (Action::Back, _) => {
                let connection = self.layers.pop().and_then(Layer::into_connection);
                let is_unsaved = connection.is_some_and(|it| it.state().has_unsaved_edits);
                if is_unsaved {
                    refuse!(
                        "your edits are in no file of yours yet, and are kept under Saved games"
                    );
                }
            }
            (Action::MainMenu, _) => self.show_main_menu(),
            (Action::Quit, _) => self.has_quit = true,
            (Action::Start(kind, plan), _) => {
                self.seat(self.launcher.new_game(kind, plan.0, &plan.1)?)?;
            }
            (Action::Post(kind, plan, path, refereeing), _) => {
                self.seat(self.launcher.by_post(&path, refereeing, kind, plan.0, &plan.1)?)?;
            }
            (Action::Invite(kind, plan, side), _) => {
                // The last game's server has to let go of its port.
                self.show_main_menu();
                self.seat(self.launcher.invite(kind, plan.0, &plan.1, side)?)?;
            }
            (Action::Seek(seek), _) => {
                self.launcher
                    .visitor
                    .iter()
                    .try_for_each(|it| it.send(&LobbyCommand::Seek(*seek.clone())))?;
                self.show_main_menu();
            }
            (Action::Resume(path), _) => {
                self.seat(self.launcher.resume(&path, &Options::default())?)?;
            }
            (Action::OpenFile(path), _) => self.show(Opening::of(
                &self.launcher,
                Catalogue::new(GameFile::on_disk(&path)?, &Options::default())?,
                None,
            )?)?,
            (Action::Pick(catalogue, number), _) => {
                self.show(Opening::picked(&self.launcher, &catalogue, number)?)?;
            }
            (Action::Annotate, game) => {
                if let Some((connection, flipped)) = game.take().map(Play::into_parts) {
                    self.layers.push(Box::new(StudyBoard::new(connection, flipped, true)?));
                }
            }
            (Action::PlayOn, _) => {
                if let Some(connection) = self.layers.pop().and_then(Layer::into_connection) {
                    self.seat(connection)?;
                }
            }
            (Action::Keep(line), _) => {
                self.layers.pop();
                let (command, page) =
                    (Command::AddLine(line), self.layers.last_mut().and_then(|it| it.connection()));
                match (page, &mut self.game) {
                    (Some(connection), _) => connection.send(&command)?,
                    (None, Some(game)) => return game.send(&command, &self.settings),
                    (None, None) => {}
                }
            }
            (Action::Record, Some(game)) => {
                let page = game.record(&self.launcher)?;
                self.layers.push(Box::new(page));
            }
            (Action::Copy(text), _) => self.copied = Some(text),
            (Action::Command(line), Some(game)) => return game.submit(&line, &self.settings),
            (Action::Send(command), Some(game)) => return game.send(&command, &self.settings),
            (Action::Press(code), Some(game)) => {
                return Ok(game.handle(&code.into(), &mut self.settings));
            }
            (Action::PickSquares(option), Some(game)) => game.pick_squares(option),
            (Action::Command(line), None) => self.obey_in_lobby(&line)?,
            (
                Action::Send(_) | Action::Press(_) | Action::PickSquares(_) | Action::Record,
                None,
            ) => {}
        }
        Ok(None)
    }

    fn open(&mut self, dialog: Dialog, replaces: bool) -> Result<(), Refusal> {
        let layer =
            dialog.build(self.game.as_ref(), &self.settings, &self.launcher, &self.notify)?;
        self.layers.pop_if(|_| replaces);
        self.layers.push(layer);
        Ok(())
    }

    fn show(&mut self, opening: Opening) -> Result<(), Refusal> {
        let page: Box<dyn Layer> = match opening {
            Opening::List(catalogue) => Box::new(GameList::new(catalogue, "", &self.notify)?),
            Opening::Record(connection) => Box::new(StudyBoard::of_record(connection, None)?),
            Opening::Explorer(expedition) => {
                Box::new(ExplorerPage::new(*expedition, &self.launcher.home, &self.notify))
            }
            Opening::Exercise(connection) => Box::new(ExercisePage::new(connection)),
            Opening::Table(connection) => return self.seat(connection),
        };
        self.close_popups();
        self.layers.push(page);
        Ok(())
    }

    fn seat(&mut self, connection: Box<dyn Connection>) -> Result<(), Refusal> {
        self.leave();
        self.layers.clear();
        if connection.state().is_editing {
            self.layers.push(Box::new(StudyBoard::new(connection, false, true)?));
        } else {
            self.game = Some(Play::new(connection, self.notify.clone()));
        }
        Ok(())
    }

    fn show_main_menu(&mut self) {
        self.leave();
        self.layers = vec![match &self.launcher.visitor {
            Some(visitor) => Box::new(Lobby::new(visitor.clone())),
            None => Box::new(MainMenu::new(&self.launcher.home)),
        }];
    }

    fn close_popups(&mut self) {
        self.layers.truncate(self.top_page().map_or(0, |index| index + 1));
    }

    fn top_page(&self) -> Option<usize> {
        self.layers.iter().rposition(|layer| layer.kind() == Kind::Page)
    }

    fn cover_or_uncover(&mut self) {
        let is_covered = self.top_page().is_some();
        self.game.iter_mut().for_each(|game| game.set_covered(is_covered));
    }

    fn report(&mut self, refusal: Refusal) {
        match &mut self.game {
            Some(game) if self.layers.is_empty() => game.complain(refusal),
            _ => self.notice = Some(sentence(refusal)),
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, abilities: Abilities) -> Painted {
        let (look, whole, page) =
            (Look::new(&self.settings, abilities), buffer.area, self.top_page());
        let mut surface = Surface::new(buffer, &look);
        surface.motion =
            Some(&mut self.motion).filter(|_| abilities.is_near && self.settings.animation);
        self.is_cramped = whole.width < SMALLEST.width || whole.height < SMALLEST.height;
        if self.is_cramped {
            ask_for_room(&mut surface);
        } else {
            let spotlight = self.layers.last().and_then(|top| top.spotlight());
            match (page, &mut self.game) {
                (Some(page), _) if page + 1 < self.layers.len() => {
                    self.layers[page].draw(&mut surface);
                }
                (None, Some(game)) => game.draw(&mut surface, &self.settings, spotlight),
                _ => {}
            }
            if let Some(top) = self.layers.last_mut() {
                (surface.caret, surface.notice) = (None, self.notice.as_deref());
                surface.hits.clear();
                top.draw(&mut surface);
            }
        }
        let painted = Painted { caret: surface.caret, pictures: surface.pictures };
        self.hits = surface.hits;
        self.motion.end_frame();
        if look.is_ascii() {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or('?', in_ascii));
            }
        }
        painted
    }
}

fn ask_for_room(surface: &mut Surface) {
    let mut area = surface.area();
    let text = format!(
        "Please make the window larger. Boardroom needs {} by {}, and this is {} by {}.",
        SMALLEST.width, SMALLEST.height, area.width, area.height
    );
    let lines = wrapped(&text, area.width);
    let above = area.height.saturating_sub(lines.len() as u16) / 2;
    take_top(&mut area, above);
    for line in lines {
        surface.text(take_top(&mut area, 1), Line::from(line).centered());
    }
}
