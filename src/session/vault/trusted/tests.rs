//! What a player who has altered the program could try. Honest play is in `tests/program/post.rs`.

use std::time::Duration;

use crate::games::by_name;
use crate::rules::{BySide, Refusal, Setup};
use crate::session::vault::{Refereeing, Vault};
use crate::store::{Home, occasion};
use crate::table::{Actor, Options, Player, Table};

struct Game {
    folder: tempfile::TempDir,
    vault: Vault,
    table: Table,
}

impl Game {
    /// White has played e4, and Black is let in.
    fn begun() -> Game {
        let people =
            Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() };
        let kind = by_name("kriegspiel").unwrap();
        let mut table = Table::new(kind, Setup::default(), &people, &occasion()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let vault = Vault::start_by_post(
            &folder.path().join("a.ksg"),
            &mut table,
            Home::default(),
            Refereeing::Trusted,
        )
        .unwrap();
        let mut game = Game { folder, vault, table };
        for password in ["black", "white"] {
            game.vault.answer(password, &mut game.table, false).unwrap();
        }
        game.type_in("e4");
        game.vault.keep_up(&mut game.table).unwrap();
        game.vault.answer("black", &mut game.table, false).unwrap();
        game
    }

    fn type_in(&mut self, line: &str) {
        let command = line.parse().unwrap();
        self.table.apply(Actor::Keyboard, &command, Duration::ZERO).unwrap();
    }

    /// Black signs the table as it stands, and White opens the file.
    fn send_to_white(mut self) -> Result<(), Refusal> {
        self.vault.keep_up(&mut self.table).unwrap();
        let path = self.folder.path().join("a.ksg");
        let (mut vault, mut table) = Vault::open(
            std::fs::read(&path).unwrap(),
            &path,
            Home::default(),
            &Options::default(),
        )?;
        vault.answer("white", &mut table, false)
    }

    fn rewrite(&mut self, from: &str, to: &str) {
        let text = self.table.to_pgn().replace(from, to);
        self.table = Table::from_pgn(&text, &Options::default(), &occasion()).unwrap();
        self.table.play_by_post();
    }
}

#[test]
fn an_honest_turn_is_accepted() {
    let mut game = Game::begun();
    game.type_in("e5");
    assert_eq!(game.send_to_white(), Ok(()));
}

#[test]
fn a_rewritten_past_is_refused() {
    let mut game = Game::begun();
    game.type_in("e5");
    game.rewrite("1. e4", "1. f3");
    assert!(game.send_to_white().unwrap_err().to_string().contains("rewritten"));
}

#[test]
fn a_move_resignation_or_agreement_in_the_others_name_is_refused() {
    for forgery in ["2. f3 a6 *", "{[%end 0-1 resignation]} *", "{[%end 1/2-1/2 agreement]} *"] {
        let mut game = Game::begun();
        game.type_in("e5");
        game.rewrite(" *\n", &format!(" {forgery}\n"));
        assert!(
            game.send_to_white().unwrap_err().to_string().contains("forged move: White"),
            "{forgery}"
        );
    }
}
