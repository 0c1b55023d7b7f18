//! A game on Lichess, as the [`Link`] of a mirror: commands become requests, and streams become news.

mod rematch;
mod reports;
mod watch;

use std::sync::{Arc, Mutex};

use self::watch::{Shared, Watch};
use super::mirror::{Link, Mirror, news_channel};
use super::{Connection, Launcher, Welcome, locked};
use crate::command::Command;
use crate::rules::{Refusal, Side, refuse};
use crate::sites::lichess::Account;
use crate::table::Table;

struct Lichess {
    account: Account,
    watch: Shared,
}

impl Launcher {
    pub fn on_lichess(&self, account: Account, game: &str) -> Result<Box<dyn Connection>, Refusal> {
        let (outbox, inbox) = news_channel();
        let watch =
            Arc::new_cyclic(|own| Mutex::new(Watch::new(account.clone(), outbox, own.clone())));
        locked(&watch).turn_to(game)?;
        let link = Box::new(Lichess { account, watch });
        let welcome =
            Welcome { notice: "Lichess referees this game.".to_owned(), ..Welcome::default() };
        Ok(Box::new(Mirror::open(self, link, inbox, None, welcome)?))
    }
}

impl Link for Lichess {
    fn send(&mut self, command: &Command) -> Result<(), Refusal> {
        // No request is made under the lock, which the streams need.
        let (game, side, is_alone) = locked(&self.watch).standing()?;
        let state = &game.state;
        let act = |deed: &str| self.act(&game.id, deed, &[]);
        match command {
            Command::Move(coordinates) => act(&format!("move/{coordinates}")),
            // Until both have moved, Lichess lets a player leave at no cost.
            Command::Resign if state.moves.split_whitespace().count() < 2 => {
                act("abort").or_else(|_| act("resign"))
            }
            Command::Resign => act("resign"),
            Command::Draw if is_alone => act("claim-draw").or_else(|_| act("draw/yes")),
            Command::Draw => act("draw/yes"),
            Command::Takeback => act("takeback/yes"),
            Command::Claim if is_alone => act("claim-victory"),
            Command::Claim => refuse!("{} is not away, so there is nothing to claim", !side),
            Command::Decline if state.is_over() => self.decline_rematch(),
            Command::Decline => {
                let offers = match side {
                    Side::White => [(state.bdraw, "draw/no"), (state.btakeback, "takeback/no")],
                    Side::Black => [(state.wdraw, "draw/no"), (state.wtakeback, "takeback/no")],
                };
                if offers.iter().all(|it| !it.0) {
                    refuse!("{} has offered nothing", !side);
                }
                offers.into_iter().filter(|it| it.0).try_for_each(|it| act(it.1))
            }
            Command::Rematch if state.is_over() => self.offer_rematch(&game, side),
            Command::Rematch => refuse!("a rematch is for when the game is over"),
            Command::Say(text) => {
                locked(&self.watch).expect_echo(text);
                self.act(
                    &game.id,
                    "chat",
                    &[("room", "player".to_owned()), ("text", text.clone())],
                )?;
                locked(&self.watch).tell_own_words(text);
                Ok(())
            }
            Command::Hints(_) => refuse!("Lichess forbids any help during a game"),
            _ => refuse!("that cannot be done on Lichess"),
        }
    }

    /// A save of a game in progress could be opened beside it, with every help on.
    fn save(&self, table: &Table) -> Result<Option<String>, Refusal> {
        Ok(table.outcome().map(|_| table.to_pgn()))
    }

    fn way_back(&self) -> String {
        match locked(&self.watch).standing() {
            Ok((game, ..)) if !game.state.is_over() => format!(
                "The game goes on, and so does any clock. To go back to it, run: boardroom lichess play {}",
                game.id
            ),
            _ => String::new(),
        }
    }
}

impl Lichess {
    fn act(&self, game: &str, deed: &str, form: &[(&'static str, String)]) -> Result<(), Refusal> {
        match self.account.act(game, deed, form) {
            Err(fault) if !fault.is_answer() => {
                refuse!("{fault}; if this does not show, send it again")
            }
            other => Ok(other?),
        }
    }
}
