//! What every registered game has to get right, checked on seeded random games.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{open_games, rng, setups};
use crate::command::Command;
use crate::fuzzing::{check_reload, check_view};
use crate::games::REGISTRY;
use crate::rules::BySide;
use crate::table::{Actor, Occasion, Options, Player, Table};

const GAMES: u64 = 12;

#[test]
fn random_games_keep_every_promise() {
    let people =
        Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() };
    for kind in open_games() {
        for (seed, setup) in (0..GAMES).zip(setups(kind).into_iter().cycle()) {
            let mut rng = rng(seed);
            let occasion = Occasion { seed, ..Occasion::default() };
            let mut table = Table::new(kind, setup, &people, &occasion).unwrap();
            let run = |table: &mut Table, command| {
                table.apply(Actor::Keyboard, &command, Duration::ZERO).unwrap();
            };
            while table.outcome().is_none() {
                let view = table.at_keyboard().view;
                check_view(kind, &*view);
                let before = table.at_keyboard().status();
                let info = view.describe(*view.moves().choose(&mut rng).unwrap());
                run(&mut table, Command::Move(info.notation));

                let (after, steps) = (
                    table.at_keyboard().status(),
                    rng.random_range(1..6).min(table.at_keyboard().undo_count),
                );
                run(&mut table, Command::Undo(steps));
                assert!(steps > 1 || table.at_keyboard().status().position == before.position);
                if rng.random_ratio(1, 20) {
                    check_reload(&table);
                }
                run(&mut table, Command::Redo(steps));
                assert_eq!(table.at_keyboard().status(), after);
            }
            assert!(table.at_keyboard().status().moves.is_empty());
            check_reload(&table);
        }
    }
}

#[test]
fn random_blind_games_keep_every_promise() {
    let people =
        Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() };
    for kind in REGISTRY.iter().filter(|kind| kind.rulebook.is_blind) {
        for (seed, setup) in (0..).zip(setups(kind)) {
            let mut rng = rng(seed);
            let mut table = Table::new(kind, setup, &people, &Occasion::default()).unwrap();
            for _ in 0..400 {
                table.admit(Some(table.turn()));
                let view = table.at_keyboard().view;
                let tries = Vec::from_iter(view.moves().into_iter().chain(view.question()));
                let Some(&mv) = tries.choose(&mut rng).filter(|_| table.outcome().is_none()) else {
                    break;
                };
                let info = view.describe(mv);
                assert_eq!(view.read_move(&info.coordinates), Ok(mv));
                let verdict =
                    table.apply(Actor::Keyboard, &Command::Move(info.notation), Duration::ZERO);
                assert!(verdict.err().is_none_or(|refusal| refusal.is_ruling()));
                if rng.random_ratio(1, 50) {
                    table.admit(None);
                    check_reload(&table);
                }
            }
        }
    }
}
