//! What it takes to go back to a distant game, kept on the first line of its automatic save.
//!
//! PGN passes over a line that starts with `%`. This one is sealed, as it has codes and may have a hidden board.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::hosting::Terms;
use super::meeting::Minutes;
use super::remote::Ticket;
use crate::rules::Refusal;
use crate::seal::Cipher;
use crate::store::Home;
use crate::table::Table;

const MARK: &str = "%Boardroom-distant-1 ";

#[derive(Serialize, Deserialize)]
pub enum Bookmark {
    Hosted(Terms, Minutes),
    Joined(Ticket),
}

impl Bookmark {
    pub fn in_file(path: &Path, home: &Home) -> Result<Option<Bookmark>, Refusal> {
        let first =
            File::open(path).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
        let open = |sealed: &str| Cipher::new(home.secret()?).open(sealed);
        let bookmark = first.as_deref().and_then(|line| line.strip_prefix(MARK)).map(open);
        bookmark.transpose().map_err(|fault| fault.within(path.display()))
    }

    /// The automatic save. There is nothing to go back to once both players know how the game ended.
    pub fn with_game(&self, table: &Table, cipher: &Cipher) -> Result<String, Refusal> {
        let game = if table.is_secret() { table.to_blank_pgn() } else { table.to_pgn() };
        let is_settled = match self {
            Bookmark::Hosted(_, minutes) => minutes.is_settled,
            Bookmark::Joined(_) => table.outcome().is_some(),
        };
        if is_settled && !table.is_secret() {
            return Ok(game);
        }
        Ok(format!("{MARK}{}\n{game}", cipher.seal(self)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Going back would dial the port that it names, so the program's tests cannot open this one.
    #[test]
    fn a_ticket_of_version_1_opens() {
        let home =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2/homes/guest");
        let found = Bookmark::in_file(&home.join("games/joined.pgn"), &Home::at(&home));
        let Ok(Some(Bookmark::Joined(Ticket { address, invited_by, plies }))) = found else {
            panic!("no ticket")
        };
        assert_eq!((address.host.as_str(), plies), ("127.0.0.1", 2));
        assert_ne!(address.code, invited_by);
    }
}
