//! The table as other programs see it.

use crate::client::{Pager, words_for};
use crate::command::Command;
use crate::games::by_name;
use crate::rules::{Refusal, Setup, refuse};
use crate::session::{Connection, Event, Launcher, Options, Status};
use crate::store::{Home, occasion};
use crate::study::settle;
use crate::table;

/// One game in progress, driven by the commands that a player would type.
///
/// It starts with a person to move, against level 2. Each command returns once the computer has
/// made the moves that are due. Nothing is saved by itself, but `save`, `overwrite` and `load` reach
/// any path, so check a stranger's text before passing it on. Loading a game by post has each later
/// turn written to its file, and blind games keep a key and notes in the Boardroom folder.
///
/// ```
/// use boardroom::Table;
///
/// let mut table = Table::new("chess")?;
/// table.command("human black")?;
/// for line in ["f3", "e5", "g4", "Qh4"] {
///     table.command(line)?;
/// }
/// assert_eq!(table.status().result, Some("black"));
///
/// table.command("undo")?;
/// let refusal = table.command("Ke6").unwrap_err();
/// assert_eq!(refusal.to_string(), "the king on e8 cannot reach e6");
/// assert_eq!(Table::from_pgn(&table.to_pgn()?)?.status(), table.status());
/// # Ok::<(), boardroom::Refusal>(())
/// ```
pub struct Table {
    connection: Box<dyn Connection>,
    pager: Pager,
}

impl Table {
    /// The usual start of a game, named as on the command line.
    pub fn new(game: &str) -> Result<Table, Refusal> {
        Table::set_up(game, Setup::default())
    }

    /// A game from a position in its own text form, such as FEN.
    pub fn from_position(game: &str, position: &str) -> Result<Table, Refusal> {
        Table::set_up(game, Setup::at(position))
    }

    /// A game with options, named as their flags are, from a position or else the usual start.
    ///
    /// ```
    /// let table = boardroom::Table::with_options("losers", None, [("teleport", "c4,f5")])?;
    /// assert_eq!(table.status().options["teleport"], "c4,f5");
    /// assert!(boardroom::Table::with_options("chess", None, [("teleport", "c4,f5")]).is_err());
    /// # Ok::<(), boardroom::Refusal>(())
    /// ```
    pub fn with_options(
        game: &str,
        position: Option<&str>,
        options: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Result<Table, Refusal> {
        let options = options.into_iter().map(|(name, value)| (name.into(), value.into()));
        let position = position.map(str::to_owned);
        Table::set_up(game, Setup { position, options: options.collect(), ..Setup::default() })
    }

    /// The first game of a PGN text, with every move checked.
    pub fn from_pgn(text: &str) -> Result<Table, Refusal> {
        Table::running(table::Table::from_pgn(text, &Options::default(), &occasion())?)
    }

    /// Carries out one typed line, and tells what happened in sentences.
    pub fn command(&mut self, line: &str) -> Result<Vec<String>, Refusal> {
        let command = line.parse()?;
        if command == Command::Quit {
            refuse!("there is nothing to quit: a table lasts until it is dropped");
        }
        if let Err(refusal) = self.connection.send(&command) {
            // The refusal has the referee's call, which must not be told again with the next move.
            if refusal.is_ruling() {
                self.connection.take_events();
            }
            return Err(refusal);
        }
        self.connection.settle();
        let (state, mut sentences) = (self.connection.state(), Vec::new());
        for event in self.connection.take_events() {
            match event {
                Event::Study(subject) => sentences.push(settle(*subject, Default::default())?.text),
                Event::Listed(words) => sentences.push(self.pager.page(&state, words.as_deref())?),
                Event::Copied(_, text) => sentences.push(text),
                event => sentences.extend(words_for(&event, &state)),
            }
        }
        Ok(sentences)
    }

    /// The state of the game, with the clocks as they stood after the last command.
    pub fn status(&self) -> Status {
        self.connection.state().status()
    }

    /// The game as `save` writes it. An unfinished blind game is refused, since it is only ever
    /// written sealed.
    pub fn to_pgn(&self) -> Result<String, Refusal> {
        self.connection
            .to_pgn()
            .ok_or_else(|| Refusal::new("an unfinished blind game is only ever written sealed"))
    }

    fn set_up(game: &str, setup: Setup) -> Result<Table, Refusal> {
        Table::running(table::Table::new(by_name(game)?, setup, &Options::default(), &occasion())?)
    }

    fn running(table: table::Table) -> Result<Table, Refusal> {
        let launcher = Launcher {
            autosaves: false,
            trusts_players: true,
            holds_computers: true,
            ..Launcher::for_person(Home::locate())
        };
        let mut connection = launcher.seat(table)?;
        connection.settle();
        Ok(Table { connection, pager: Pager::default() })
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Table").field(&self.status()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::Table;
    use crate::RecordReader;

    #[test]
    fn the_computer_still_replies_after_quit() {
        let mut table = Table::new("chess").unwrap();
        assert!(table.command("quit").is_err());
        table.command("e4").unwrap();
        assert_eq!(table.status().history.len(), 2);
    }

    #[test]
    fn a_refused_try_is_not_told_again() {
        let mut table = Table::from_position("kriegspiel", "4k3/8/8/8/8/4p3/4P3/4K3 w").unwrap();
        assert!(table.command("e3").is_err());
        assert_eq!(table.command("clock").unwrap(), table.command("clock").unwrap());
    }

    #[test]
    fn a_record_starts_a_table_under_its_own_options() {
        let text = "[Variant \"Antichess\"]\n[Teleport \"c4,f5\"]\n1. e3 *";
        let record = RecordReader::new(text.as_bytes()).unwrap().next().unwrap().unwrap();
        let table = Table::with_options(record.game, Some(&record.start), &record.options).unwrap();
        assert_eq!(table.status().teleport.unwrap().len(), 2);
    }
}
