//! Every page and popup by name, so that a menu can say what it opens without building it.

use std::sync::Arc;

use crossbeam_channel::Sender;

use super::layer::{Action, Layer};
use super::pages::{Editor, GameList, Library, NewGame, RecordedGame};
use super::play::{Play, menus};
use super::popups::{Item, Menu, Preferences, Promotion, Question, Reader};
use super::study::{self, AnalysisPage, Subject};
use super::terminal::Message;
use crate::games::{Entry, REGISTRY};
use crate::host::settings::Settings;
use crate::host::{Catalogue, Home, Reading};
use crate::rules::{Choice, Cloth, Refusal, Setup, Side};
use crate::table::{Options, Study};

#[derive(Clone)]
pub enum Dialog {
    /// The form, for a position from the editor if there is one.
    NewGame(Option<(&'static Entry, Setup)>),
    Library,
    Editor(&'static Entry, Setup),
    EditorMenu,
    Guide(&'static Entry),
    GuideMenu,
    Keys,
    Preferences,
    Text(String),
    OpenFile,
    /// Asks for the file of a new game by post.
    PostFile(&'static Entry, Box<(Setup, Options)>),
    /// Asks for the rest of a command: a title, the command so far, and an answer to start from.
    Argument(&'static str, String, String),
    Promotion(Vec<Choice>, Side, Cloth),
    /// Of the game in hand.
    Study(Study),
    Analysis(Subject),
    /// The games of a file that have these words.
    Games(Arc<Catalogue>, String),
    Record(Arc<Catalogue>, Reading),
    /// Of a recorded game, with whether its board is flipped.
    RecordStudy(Study, Arc<Catalogue>, Reading, bool),
    Game(menus::Topic),
}

impl Dialog {
    pub fn build(
        self,
        game: Option<&Play>,
        settings: &Settings,
        home: &Result<Home, Refusal>,
        messages: &Sender<Message>,
    ) -> Result<Box<dyn Layer>, Refusal> {
        let game = game.ok_or(Refusal::new("no game is being played"));
        Ok(match self {
            Dialog::NewGame(position) => Box::new(NewGame::new(settings, position)),
            Dialog::Library => Box::new(Library::new(home)),
            Dialog::Editor(entry, setup) => Box::new(Editor::new(entry, setup)?),
            Dialog::EditorMenu => Box::new(game_menu("Set up a position", |entry| {
                entry.rulebook.editing.as_ref().map(|_| Dialog::Editor(entry, Setup::default()))
            })),
            Dialog::Guide(entry) => Box::new(Reader::guide(entry.rulebook)),
            Dialog::GuideMenu => Box::new(game_menu("How to play", |it| Some(Dialog::Guide(it)))),
            Dialog::Keys => Box::new(Reader::keys()),
            Dialog::Preferences => Box::new(Preferences::new(settings)),
            Dialog::Text(text) => Box::new(Reader::plain(&text)),
            Dialog::OpenFile => {
                Box::new(Question::new("Open a file", "", |path| Action::OpenFile(path.into())))
            }
            Dialog::PostFile(entry, plan) => {
                let start = move |path: &str| Action::Post(entry, plan.clone(), path.into());
                Box::new(Question::new("Name the file to send", "", start))
            }
            Dialog::Argument(title, command, answer) => {
                let complete = move |rest: &str| Action::Command(format!("{command} {rest}"));
                Box::new(Question::new(title, &answer, complete))
            }
            Dialog::Promotion(choices, side, cloth) => {
                Box::new(Promotion::new(choices, side, cloth))
            }
            Dialog::Study(kind) => {
                let game = game?;
                study::page(kind, game.table(), game.vantage(), messages)?
            }
            Dialog::Games(catalogue, words) => {
                Box::new(GameList::new(catalogue, &words, messages)?)
            }
            Dialog::Record(catalogue, reading) => {
                Box::new(RecordedGame::new(catalogue, reading, &[])?)
            }
            Dialog::RecordStudy(kind, catalogue, reading, flipped) => {
                let (table, at) = reading.table_for(kind, &catalogue)?;
                study::page(kind, &table, (at, flipped), messages)?
            }
            Dialog::Analysis(subject) => Box::new(AnalysisPage::new(subject, messages)?),
            Dialog::Game(topic) => Box::new(topic.menu(game?)?),
        })
    }
}

fn game_menu(title: &str, dialog: impl Fn(&'static Entry) -> Option<Dialog>) -> Menu {
    let item = |&entry: &&'static Entry| Some(Item::opening(entry.rulebook.title, dialog(entry)?));
    Menu::new(title, REGISTRY.iter().filter_map(item))
}
