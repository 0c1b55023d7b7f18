//! Every page and popup by name, so that a menu can say what it opens without building it.

use std::sync::Arc;

use super::layer::{Action, Layer};
use super::learn::{ExplorerPage, Lesson};
use super::pages::{Editor, GameList, Library, NewGame};
use super::play::{Play, menus};
use super::popups::{Browser, Item, Menu, Preferences, Promotion, Question, Reader};
use super::study::{AnalysisPage, ReviewPage, Vantage};
use crate::engine::Notify;
use crate::games::{GameKind, REGISTRY};
use crate::rules::{Cloth, MoveInfo, Refusal, Setup, Side};
use crate::session::{Event, Launcher, Options, Refereeing, State, Study, Subject};
use crate::store::Catalogue;
use crate::store::settings::Settings;
use crate::study::explorer::Expedition;
use crate::study::knowledge;

#[derive(Clone)]
pub enum Dialog {
    /// The form, for a position from the editor if there is one.
    NewGame(Option<(&'static GameKind, Setup)>),
    Library,
    Editor(&'static GameKind, Setup),
    EditorMenu,
    Guide(&'static GameKind),
    GuideMenu,
    Keys,
    Preferences,
    Text(String),
    OpenFile,
    /// Asks for the file of a new game by post.
    PostFile(&'static GameKind, Box<(Setup, Options)>, Refereeing),
    /// Asks for the rest of a command: a title, the command so far, and an answer to start from.
    Argument(&'static str, String, String),
    Promotion(Vec<MoveInfo>, Side, Cloth),
    Study(Box<Subject>, Vantage),
    Menu(String, Vec<Item>),
    /// The games of a file that have these words.
    Games(Arc<Catalogue>, String),

    Game(menus::Topic),
    Learn(Lesson),
    Explorer(Box<Expedition>),
}

impl Dialog {
    /// The page or popup that an event calls for, if a note would not do.
    pub fn for_event(event: &Event, state: &State, flipped: bool) -> Option<Dialog> {
        const MAX_NOTE_CHARS: usize = 120;
        Some(match event {
            Event::Told(text) if text.len() > MAX_NOTE_CHARS => Dialog::Text(text.clone()),
            Event::Listed(words) => Dialog::Games(state.file.clone()?.0, words.clone()?),
            Event::Explored { words, .. } => {
                let expedition = Expedition::new(
                    state.file.as_ref()?.0.last_index()?,
                    state.kind,
                    state.cursor.clone()?,
                );
                Dialog::Explorer(Expedition { words: words.clone(), ..expedition }.into())
            }
            Event::Study(subject) if state.rulebook().is_blind => {
                Dialog::Text(knowledge::report(&knowledge::turns(&subject.cursor)))
            }
            Event::Study(subject) => Dialog::Study(
                subject.clone(),
                Vantage { flipped, may_keep: state.company.is_none() && !state.is_training },
            ),
            _ => return None,
        })
    }

    pub fn build(
        self,
        game: Option<&Play>,
        settings: &Settings,
        launcher: &Launcher,
        notify: &Notify,
    ) -> Result<Box<dyn Layer>, Refusal> {
        let game = game.ok_or(Refusal::new("no game is being played"));
        let home = &launcher.home;
        Ok(match self {
            Dialog::NewGame(position) => Box::new(NewGame::new(settings, position, launcher)),
            Dialog::Library => Box::new(Library::new(home)),
            Dialog::Editor(kind, setup) => Box::new(Editor::new(kind, setup)?),
            Dialog::EditorMenu => Box::new(game_menu("Set up a position", |kind| {
                kind.rulebook.editing.as_ref().map(|_| Dialog::Editor(kind, Setup::default()))
            })),
            Dialog::Guide(kind) => Box::new(Reader::guide(kind.rulebook)),
            Dialog::GuideMenu => Box::new(game_menu("How to play", |it| Some(Dialog::Guide(it)))),
            Dialog::Keys => Box::new(Reader::keys()),
            Dialog::Preferences => Box::new(Preferences::new(settings)),
            Dialog::Text(text) => Box::new(Reader::plain(&text)),
            Dialog::OpenFile => Box::new(Browser::new("Open a file", false, Action::OpenFile)),
            Dialog::PostFile(kind, plan, refereeing) => {
                let start =
                    move |path: &str| Action::Post(kind, plan.clone(), path.into(), refereeing);
                Box::new(Question::new("Name the file to send", "", start))
            }
            Dialog::Argument(title, command, answer) => {
                let complete = move |rest: &str| Action::Command(format!("{command} {rest}"));
                Box::new(Question::new(title, &answer, complete))
            }
            Dialog::Promotion(moves, side, cloth) => Box::new(Promotion::new(moves, side, cloth)),
            Dialog::Study(subject, vantage) if subject.study == Study::Review => {
                Box::new(ReviewPage::new(*subject, vantage.flipped, launcher, notify)?)
            }
            Dialog::Study(subject, vantage) => {
                Box::new(AnalysisPage::new(*subject, vantage, launcher.equipment(), notify))
            }
            Dialog::Menu(title, items) => Box::new(Menu::new(title, items)),
            Dialog::Games(catalogue, words) => Box::new(GameList::new(catalogue, &words, notify)?),
            Dialog::Learn(lesson) => lesson.build(launcher, notify)?,
            Dialog::Explorer(expedition) => Box::new(ExplorerPage::new(*expedition, home, notify)),
            Dialog::Game(topic) => Box::new(topic.menu(game?)?),
        })
    }
}

fn game_menu(title: &str, dialog: impl Fn(&'static GameKind) -> Option<Dialog>) -> Menu {
    let item = |&kind: &&'static GameKind| Some(Item::opening(kind.rulebook.title, dialog(kind)?));
    Menu::new(title, REGISTRY.iter().filter_map(item))
}
