//! The pages on which a person gets better: exercises, the explorer, a review of all their games, and progress.

mod exercise;
mod explorer;
mod progress;
mod survey;

use std::path::PathBuf;

pub use self::exercise::ExercisePage;
pub use self::explorer::ExplorerPage;
use self::progress::ProgressPage;
use self::survey::SurveyPage;
use super::dialogs::Dialog;
use super::layer::{Action, Layer};
use super::popups::{Browser, Item, Menu, Question};
use crate::engine::Notify;
use crate::games::{GameKind, REGISTRY};
use crate::rules::{Refusal, Side};
use crate::session::Launcher;
use crate::store::journal::{Deck, Journal, Pool};
use crate::store::{GameFile, Home};
use crate::study::explorer::Expedition;
use crate::study::mistakes::{known_player, players_in};
use crate::study::puzzles::Selection;

/// Whatever lacks its file asks for one first.
#[derive(Clone)]
pub enum Lesson {
    Menu,
    PuzzleMenu,
    Puzzles(&'static GameKind),
    PuzzlesFrom(Option<PathBuf>),
    Practice,
    Drill(Side, Option<PathBuf>),
    Explore(Option<PathBuf>),
    /// With the person's name, once that has been asked.
    Review(Option<PathBuf>, Option<String>),
    Progress,
}

/// `12 due`, or nothing.
pub fn due(home: &Home, decks: &[Deck]) -> String {
    let count = Journal::peek(home).map_or(0, |journal| {
        let loads = REGISTRY
            .iter()
            .flat_map(|kind| decks.iter().filter_map(|&deck| journal.workload(kind, deck).ok()));
        loads.map(|it| it.due).sum()
    });
    if count == 0 { String::new() } else { format!("{count} due") }
}

fn item(label: &str, lesson: Lesson) -> Item {
    Item::opening(label, Dialog::Learn(lesson))
}

impl Lesson {
    pub fn build(self, launcher: &Launcher, notify: &Notify) -> Result<Box<dyn Layer>, Refusal> {
        let home = &launcher.home;
        let browser =
            |title, takes_folders, then: Box<dyn Fn(PathBuf) -> Lesson>| -> Box<dyn Layer> {
                Box::new(Browser::new(title, takes_folders, move |path| {
                    Action::Replace(Dialog::Learn(then(path)))
                }))
            };
        let page = |connection| -> Box<dyn Layer> { Box::new(ExercisePage::new(connection)) };
        Ok(match self {
            Lesson::Menu => Box::new(Menu::new(
                "Get better",
                [
                    item("Puzzles…", Lesson::PuzzleMenu),
                    item("Practise your mistakes", Lesson::Practice)
                        .with_detail(due(home, &[Deck::Mistakes])),
                    item("Review all your games…", Lesson::Review(None, None)),
                    item("Drill a repertoire as White…", Lesson::Drill(Side::White, None)),
                    item("Drill a repertoire as Black…", Lesson::Drill(Side::Black, None)),
                    item("Explore games…", Lesson::Explore(None)),
                    item("Your progress", Lesson::Progress),
                ],
            )),
            Lesson::PuzzleMenu => {
                let journal = Journal::peek(home);
                let games = REGISTRY.iter().filter(|kind| !kind.puzzles.is_empty()).map(|&kind| {
                    let rating =
                        journal.as_ref().and_then(|it| it.ratings(kind, Pool::Puzzles).ok()?.pop());
                    item(kind.rulebook.title, Lesson::Puzzles(kind)).with_detail(
                        rating.map(|it| format!("{:.0}", it.value)).unwrap_or_default(),
                    )
                });
                Box::new(Menu::new(
                    "Puzzles",
                    games.chain([item("Chess, from a file…", Lesson::PuzzlesFrom(None))]),
                ))
            }
            Lesson::Puzzles(kind) => page(launcher.puzzles(Selection::usual(kind))?),
            Lesson::PuzzlesFrom(None) => browser(
                "Puzzles from Lichess, or EPD",
                false,
                Box::new(|it| Lesson::PuzzlesFrom(Some(it))),
            ),
            Lesson::PuzzlesFrom(Some(path)) => page(launcher.puzzles(Selection {
                file: Some(GameFile::on_disk(&path)?),
                ..Selection::usual(REGISTRY[0])
            })?),
            Lesson::Practice => page(launcher.practice(None)?),
            Lesson::Drill(side, None) => {
                browser("Your repertoire", false, Box::new(move |it| Lesson::Drill(side, Some(it))))
            }
            Lesson::Drill(side, Some(path)) => {
                page(launcher.drill(&GameFile::on_disk(&path)?, side, None)?)
            }
            Lesson::Explore(None) => browser(
                "Explore a file or a folder",
                true,
                Box::new(|it| Lesson::Explore(Some(it))),
            ),
            Lesson::Explore(Some(path)) => Box::new(ExplorerPage::new(
                Expedition::through(&[GameFile::on_disk(&path)?], None, None, home)?,
                home,
                notify,
            )),
            Lesson::Review(None, _) => browser(
                "A file of your games",
                false,
                Box::new(|it| Lesson::Review(Some(it), None)),
            ),
            Lesson::Review(Some(path), name) => {
                let (file, journal) = (GameFile::on_disk(&path)?, Journal::open(home)?);
                match name.map_or_else(|| known_player(&journal, &file), |it| Ok(Some(it)))? {
                    Some(name) => Box::new(SurveyPage::new(
                        journal,
                        file,
                        name,
                        launcher.equipment(),
                        notify,
                    )?),
                    None => {
                        let likeliest = players_in(&file)?.into_iter().next().unwrap_or_default();
                        let named = move |name: &str| {
                            Action::Replace(Dialog::Learn(Lesson::Review(
                                Some(path.clone()),
                                Some(name.to_owned()),
                            )))
                        };
                        Box::new(Question::new("Your name in these games", &likeliest, named))
                    }
                }
            }
            Lesson::Progress => Box::new(ProgressPage::new(&Journal::open(home)?)?),
        })
    }
}
