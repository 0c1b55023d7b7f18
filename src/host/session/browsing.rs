//! The session's part in a file that is open: its list, and going through one of its games.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Session;
use crate::games::{Checked, Purpose, check};
use crate::host::vault::Vault;
use crate::host::{Catalogue, GameFile, Home, Reading, Row, Search, occasion};
use crate::rules::{Refusal, refuse};
use crate::table::{Browse, Command, Event, Leap, Options, Table};
use crate::text::counted;

/// How many games are listed at a time in sentences.
const PAGE: usize = 20;
/// Someone who has not asked for the list does not wait long for it.
const FIRST_LOOK: Duration = Duration::from_secs(2);

pub(super) struct Browser {
    catalogue: Arc<Catalogue>,
    reading: Option<Reading>,
    /// The last search, and how many of its games have been listed.
    listed: Option<(String, usize)>,
}

/// A game of a file, ready to take a session's table.
struct Seating {
    vault: Vault,
    table: Table,
    reading: Option<Reading>,
    warnings: Vec<String>,
}

impl Seating {
    /// Without a number, the first game that can be read.
    fn of(catalogue: &Catalogue, number: Option<usize>) -> Result<Seating, Refusal> {
        let Catalogue { file, options, .. } = catalogue;
        if file.is_sealed() {
            let (vault, table, warnings) = file.table(number.unwrap_or(1), options)?;
            return Ok(Seating { vault, table, reading: None, warnings });
        }
        let (number, (game, warnings)) = match number {
            Some(number) => (number, catalogue.game(number)?),
            None => first_readable(catalogue)?,
        };
        let table = game.clone().into_table(options, &occasion()).map_err(|it| file.refusal(it))?;
        let vault = Vault::new(&table, Home::locate());
        Ok(Seating { vault, table, reading: Reading::of(game, number), warnings })
    }
}

fn first_readable(catalogue: &Catalogue) -> Result<(usize, (Checked, Vec<String>)), Refusal> {
    let first_fault = match catalogue.game(1) {
        Ok(game) => return Ok((1, game)),
        Err(fault) => fault,
    };
    let is_readable = |found| check(found, Purpose::Show).is_ok();
    let passed = catalogue.file.games()?.position(is_readable).ok_or(first_fault.clone())?;
    let (game, mut warnings) = catalogue.game(passed + 1)?;
    warnings.insert(0, format!("{first_fault}; game {} is the first that can be read", passed + 1));
    Ok((passed + 1, (game, warnings)))
}

impl Session {
    /// A session on a game of a file, which is never written to unless `save` names it.
    pub fn on(catalogue: &Arc<Catalogue>, number: Option<usize>) -> Result<Session, Refusal> {
        let Seating { vault, table, reading, warnings } = Seating::of(catalogue, number)?;
        let mut session = Session::with_vault(table, vault)?;
        session.keep_open(catalogue, reading, warnings);
        Ok(session)
    }

    /// As [`Session::on`], for an interface with no pages: it says what else the file holds.
    pub fn introducing(
        file: GameFile,
        number: Option<usize>,
        options: &Options,
    ) -> Result<Session, Refusal> {
        let mut session = Session::on(&Catalogue::new(file, options)?, number)?;
        session.introduce_file(number.is_none())?;
        Ok(session)
    }

    /// A session that plays on from a place in a recorded game.
    pub fn playing_on(catalogue: &Arc<Catalogue>, reading: Reading) -> Result<Session, Refusal> {
        let mut session = Session::new(reading.table(&catalogue.options)?)?;
        let catalogue = Arc::clone(catalogue);
        session.browser = Some(Browser { catalogue, reading: Some(reading), listed: None });
        Ok(session)
    }

    /// The file that is open, if any.
    pub fn catalogue(&self) -> Option<&Arc<Catalogue>> {
        self.browser.as_ref().map(|browser| &browser.catalogue)
    }

    /// The recorded game, at the last place that it has in common with the game in hand.
    pub fn reading(&self) -> Option<Reading> {
        let mut reading = self.browser.as_ref()?.reading.clone()?;
        reading.follow(&self.table);
        Some(reading)
    }

    /// Every game of the open file that has these words.
    pub fn search(&mut self, words: &str) -> Result<Vec<Row>, Refusal> {
        let (search, catalogue) = (Search::new(words), &self.browser()?.catalogue);
        let contents = catalogue.awaited(Duration::MAX)?;
        Ok(contents.games.iter().filter(|game| search.finds(game)).map(|game| game.row()).collect())
    }

    /// A page of the games that have these words, or the next page if the words are as last time.
    pub fn listing(&mut self, words: &str) -> Result<String, Refusal> {
        self.browser()?.page(words, Duration::MAX)
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<(), Refusal> {
        let catalogue = Catalogue::new(GameFile::on_disk(path)?, &Options::default())?;
        let name = crate::text::printable(&path.to_string_lossy()).into_owned();
        self.change_game(&catalogue, None, format!("Loaded {name}."))?;
        if catalogue.file.holds_several() {
            self.events
                .push(Event::Told("The file has more games: type games for the list.".to_owned()));
        }
        Ok(())
    }

    pub(super) fn browse(&mut self, request: &Browse) -> Result<(), Refusal> {
        let catalogue = Arc::clone(&self.browser()?.catalogue);
        match request {
            Browse::Search(_) if catalogue.file.is_sealed() => {
                refuse!("a sealed file holds only 1 game")
            }
            Browse::Search(words) => self.events.push(Event::Listed(words.clone())),
            Browse::Game(number) => {
                let announcement = format!("Game {number} of {}.", catalogue.file);
                self.change_game(&catalogue, Some(*number), announcement)?;
                self.introduce_file(false)?;
            }
            Browse::Go(leap) => self.leap(*leap, &catalogue.options)?,
        }
        Ok(())
    }

    fn browser(&mut self) -> Result<&mut Browser, Refusal> {
        let advice = "no file is open: type load FILE, or undo and redo for the game in hand";
        self.browser.as_mut().ok_or_else(|| Refusal::new(advice))
    }

    fn change_game(
        &mut self,
        catalogue: &Arc<Catalogue>,
        number: Option<usize>,
        announcement: String,
    ) -> Result<(), Refusal> {
        let Seating { vault, table, reading, warnings } = Seating::of(catalogue, number)?;
        self.replace_table(vault, table, Event::Began(announcement))?;
        self.keep_open(catalogue, reading, warnings);
        Ok(())
    }

    fn keep_open(
        &mut self,
        catalogue: &Arc<Catalogue>,
        reading: Option<Reading>,
        warnings: Vec<String>,
    ) {
        self.note_as_own(catalogue.file.path());
        self.events.extend(warnings.into_iter().map(Event::Warning));
        self.browser = Some(Browser { catalogue: Arc::clone(catalogue), reading, listed: None });
    }

    fn introduce_file(&mut self, may_list: bool) -> Result<(), Refusal> {
        let browser = self.browser()?;
        let mut news = Vec::new();
        if may_list && browser.catalogue.file.holds_several() {
            news.push(browser.page("", FIRST_LOOK)?);
            news.extend(
                browser.reading.iter().map(|it| format!("Game {} is on the board.", it.number)),
            );
        }
        news.extend(
            browser.reading.iter().filter(|it| it.is_for_reading()).map(Reading::invitation),
        );
        self.events.extend(news.into_iter().map(Event::Told));
        Ok(())
    }

    fn leap(&mut self, leap: Leap, options: &Options) -> Result<(), Refusal> {
        let Some(mut reading) = self.browser()?.reading.clone() else {
            refuse!("a blind game has no variations; once it is over, type: replay");
        };
        // After playing on, the first step back is to where the record was left.
        let has_strayed = reading.follow(&self.table);
        if !(has_strayed && matches!(leap, Leap::Back(_))) {
            reading.leap(leap)?;
        }
        let mut table = reading.table(options)?;
        let holds_computer = table.seat(table.turn()).computer && table.outcome().is_none();
        if holds_computer {
            table.execute(&Command::Pause, Duration::ZERO)?;
        }
        self.replace_table(
            Vault::new(&table, Home::locate()),
            table,
            Event::Stepped(reading.caption()),
        )?;
        self.browser()?.reading = Some(reading);
        Ok(())
    }
}

impl Browser {
    fn page(&mut self, words: &str, patience: Duration) -> Result<String, Refusal> {
        let (contents, search) = (self.catalogue.awaited(patience)?, Search::new(words));
        let found = Vec::from_iter(contents.games.iter().filter(|game| search.finds(game)));
        let earlier =
            self.listed.take().filter(|(last, count)| last == words && *count < found.len());
        let first = earlier.map_or(0, |(_, count)| count);
        let end = found.len().min(first + PAGE);
        self.listed = Some((words.to_owned(), end));

        let (file, all) = (&self.catalogue.file, counted(contents.games.len(), "game"));
        let mut lines = vec![match words {
            _ if !contents.is_complete => format!("{file} has {all} so far:"),
            "" => format!("{file} has {all}:"),
            _ if found.is_empty() => return Ok(format!("None of the {all} has those words.")),
            _ => format!("Found {} of {all}:", found.len()),
        }];
        lines.extend(found[first..end].iter().map(|game| format!("  {}", game.row())));
        let warnings = contents.warnings.iter().filter(|_| first == 0 && words.is_empty());
        lines.extend(warnings.map(|it| Event::Warning(it.clone()).to_string()));
        let more = match format!("games {}", crate::text::printable(words)).trim_end() {
            _ if end == found.len() => String::new(),
            again => format!(" For more, type: {again}"),
        };
        lines.push(format!("Type game N to open one, or games TEXT to search.{more}"));
        Ok(lines.join("\n"))
    }
}
