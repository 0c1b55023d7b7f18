//! The room's part in a file that is open: taking its games to the table.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Launcher;
use super::launcher::open_first;
use super::room::Room;

use crate::command::Command;
use crate::games::{Purpose, check};
use crate::rules::{Refusal, refuse};
use crate::store::{Catalogue, Fetched, GameFile, occasion};
use crate::table::{Actor, Event, Options, Table};
use crate::text::printable;
use crate::tree::Navigation;

impl Room {
    /// Without a number, the first game that can be read.
    pub(super) fn on(
        launcher: &Launcher,
        catalogue: &Arc<Catalogue>,
        number: Option<usize>,
    ) -> Result<Room, Refusal> {
        let Catalogue { file, options, .. } = &**catalogue;
        let (mut room, number) = match (file.is_sealed(), number) {
            (true, Some(2..)) => return Err(file.refusal("it holds only 1 game")),
            (true, _) => {
                let (vault, table) = open_first(file, &launcher.home, options)?;
                (Room::with_vault(launcher, vault, table)?, 1)
            }
            (false, _) => {
                let (number, Fetched { game, origin, warnings }) = match number {
                    Some(number) => (number, catalogue.game(number)?),
                    None => first_readable(catalogue)?,
                };
                let mut table =
                    Table::from_game(game, options, &occasion()).map_err(|it| file.refusal(it))?;
                table.open_as_record(origin);
                table.file_name = file.canonical().map(|it| it.display().to_string());
                warnings
                    .into_iter()
                    .for_each(|text| table.tell(Actor::Keyboard, Event::Warning(text)));
                (Room::new(launcher, table)?, number)
            }
        };
        room.note_as_own(file.path());
        room.file = Some((Arc::clone(catalogue), number));
        Ok(room)
    }

    pub(super) fn introduce_file(&mut self, may_list: bool) {
        if let Some((_, number)) =
            self.file.clone().filter(|(it, _)| may_list && it.file.holds_several())
        {
            self.tell_host(Event::Listed(None));
            self.tell_host(Event::Told(format!("Game {number} is on the board.")));
        }
        if self.table.at_keyboard().is_for_reading() {
            self.tell_host(Event::Opened);
        }
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<(), Refusal> {
        let catalogue = Catalogue::new(GameFile::on_disk(path)?, &Options::default())?;
        let room = Room::on(&self.launcher, &catalogue, None)?;
        self.change_to(room, Some(format!("Loaded {}.", printable(&path.to_string_lossy()))));
        if catalogue.file.holds_several() {
            self.tell_host(Event::Told(
                "The file has more games: type games for the list.".to_owned(),
            ));
        }
        Ok(())
    }

    pub(super) fn list_games(&mut self, words: &str) -> Result<(), Refusal> {
        if self.catalogue()?.file.is_sealed() {
            refuse!("a sealed file holds only 1 game");
        }
        let (here, others): (Vec<_>, Vec<_>) =
            words.split_whitespace().partition(|it| it.eq_ignore_ascii_case("position:here"));
        if !here.is_empty() {
            return self.explore(&others.join(" "), true);
        }
        self.tell_host(Event::Listed(Some(words.to_owned())));
        Ok(())
    }

    pub(super) fn explore(&mut self, words: &str, lists_games: bool) -> Result<(), Refusal> {
        let catalogue = self.catalogue()?;
        if catalogue.file.is_sealed() || self.table.rulebook().is_blind {
            refuse!("a sealed or a blind game cannot be explored");
        }
        catalogue.index(&self.launcher.home)?;
        self.tell_host(Event::Explored { words: words.to_owned(), lists_games });
        Ok(())
    }

    pub(super) fn pick_game(&mut self, number: usize) -> Result<(), Refusal> {
        let catalogue = self.catalogue()?;
        let room = Room::on(&self.launcher, &catalogue, Some(number))?;
        self.change_to(room, Some(format!("Game {number} of {}.", catalogue.file)));
        self.introduce_file(false);
        Ok(())
    }

    /// After playing on, a step is taken in the record, and the first step back is to where that was left.
    /// The game that was played stays in its own automatic save. Nothing if the command is no such step.
    pub(super) fn return_to_record(
        &mut self,
        actor: Actor,
        command: &Command,
    ) -> Option<Result<(), Refusal>> {
        let way = command.navigation()?;
        let (mut table, has_strayed) = self.table.record_left()?;
        let is_return = has_strayed && matches!(way, Navigation::Back(_));
        let step = Command::Goto(if is_return { Navigation::Node(table.place()) } else { way });
        Some(table.apply(actor, &step, Duration::ZERO).and_then(|()| {
            let mut room = Room::new(&self.launcher, table)?;
            (room.file, room.saved_by_hand) = (self.file.clone(), self.saved_by_hand);
            self.change_to(room, None);
            Ok(())
        }))
    }

    fn catalogue(&self) -> Result<Arc<Catalogue>, Refusal> {
        self.file
            .clone()
            .map(|(catalogue, _)| catalogue)
            .ok_or_else(|| Refusal::new("no file is open: type load FILE"))
    }
}

fn first_readable(catalogue: &Catalogue) -> Result<(usize, Fetched), Refusal> {
    let first_fault = match catalogue.game(1) {
        Ok(game) => return Ok((1, game)),
        Err(fault) => fault,
    };
    let is_readable = |found| check(found, Purpose::Show).is_ok();
    let passed = catalogue.file.games()?.position(is_readable).ok_or(first_fault.clone())?;
    let mut fetched = catalogue.game(passed + 1)?;
    fetched
        .warnings
        .insert(0, format!("{first_fault}; game {} is the first that can be read", passed + 1));
    Ok((passed + 1, fetched))
}
