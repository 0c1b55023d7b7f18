//! The table as other programs see it.

use crate::games::{by_name, table_from_record};
use crate::host::{Session, occasion};
use crate::record::pgn;
use crate::rules::{Refusal, Setup, refuse};
use crate::table::{self, Event, Options, Status};
use crate::tools::study::Assignment;

/// One game in progress, driven by the commands that a player would type.
///
/// It starts with a person to move, against level 2. Each command returns once the computer has
/// made the moves that are due. No file is touched, except by `save`, `overwrite` and `load`.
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
pub struct Table(Session);

impl Table {
    /// The usual start of a game, named as on the command line.
    pub fn new(game: &str) -> Result<Table, Refusal> {
        Table::set_up(game, Setup::default())
    }

    /// A game from a position in its own text form, such as FEN.
    pub fn from_position(game: &str, position: &str) -> Result<Table, Refusal> {
        Table::set_up(game, Setup::at(position))
    }

    /// The first game of a PGN text, with every move checked.
    pub fn from_pgn(text: &str) -> Result<Table, Refusal> {
        let record = pgn::Reader::new(text.as_bytes()).next();
        let record = record.ok_or(Refusal::new("the text holds no game"))?.map_err(Refusal::new)?;
        Table::running(table_from_record(record, &Options::default(), &occasion())?)
    }

    /// Carries out one typed line, and tells what happened in sentences.
    pub fn command(&mut self, line: &str) -> Result<Vec<String>, Refusal> {
        self.0.submit(line)?;
        self.0.settle();
        let mut sentences = Vec::new();
        for event in self.0.take_events() {
            match event {
                Event::Board | Event::Admitted(None) => {}
                Event::Study(study) => {
                    sentences.push(Assignment::settle(study, self.0.table())?.text);
                }
                Event::Listed(words) => sentences.push(self.0.listing(&words)?),
                event => sentences.push(event.to_string()),
            }
        }
        Ok(sentences)
    }

    /// The state of the game, with the clocks as they stood after the last command.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The game as `save` writes it. An unfinished blind game is refused, since it is only ever
    /// written sealed.
    pub fn to_pgn(&self) -> Result<String, Refusal> {
        if self.0.table().is_secret() {
            refuse!("an unfinished blind game is only ever written sealed");
        }
        Ok(self.0.table().to_pgn())
    }

    fn set_up(game: &str, setup: Setup) -> Result<Table, Refusal> {
        let rulebook = by_name(game)?.rulebook;
        Table::running(table::Table::new(rulebook, setup, &Options::default(), &occasion())?)
    }

    fn running(table: table::Table) -> Result<Table, Refusal> {
        let mut session = Session::new(table)?;
        session.hold_computers();
        session.trust_players();
        session.settle();
        Ok(Table(session))
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Table").field(&self.status()).finish()
    }
}
