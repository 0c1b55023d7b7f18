//! What every registered game has to get right, checked on seeded random games.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{open_games, rng, setups};
use crate::fuzzing::{check_reload, check_view};
use crate::games::REGISTRY;
use crate::rules::BySide;
use crate::table::{Command, Occasion, Options, Player, Table};

const GAMES: u64 = 12;

#[test]
fn random_games_keep_every_promise() {
    let people =
        Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() };
    for entry in open_games() {
        for (seed, setup) in (0..GAMES).zip(setups(entry).into_iter().cycle()) {
            let mut rng = rng(seed);
            let occasion = Occasion { seed, ..Occasion::default() };
            let mut table = Table::new(entry.rulebook, setup, &people, &occasion).unwrap();
            let run = |table: &mut Table, command| table.execute(&command, Duration::ZERO).unwrap();
            while table.outcome().is_none() {
                let view = table.view();
                check_view(entry, &*view);
                let before = table.status();
                let choice = view.describe(*view.moves().choose(&mut rng).unwrap());
                run(&mut table, Command::Move(choice.notation));

                let (after, steps) =
                    (table.status(), rng.random_range(1..6).min(table.undo_count()));
                run(&mut table, Command::Undo(steps));
                assert!(steps > 1 || table.status().position == before.position);
                if rng.random_ratio(1, 20) {
                    check_reload(&table);
                }
                run(&mut table, Command::Redo(steps));
                assert_eq!(table.status(), after);
            }
            assert!(table.status().moves.is_empty());
            check_reload(&table);
        }
    }
}

#[test]
fn random_blind_games_keep_every_promise() {
    let people =
        Options { players: BySide::from_fn(|_| Some(Player::Human)), ..Options::default() };
    for entry in REGISTRY.iter().filter(|entry| entry.rulebook.is_blind) {
        for (seed, setup) in (0..).zip(setups(entry)) {
            let mut rng = rng(seed);
            let mut table =
                Table::new(entry.rulebook, setup, &people, &Occasion::default()).unwrap();
            for _ in 0..400 {
                table.admit(Some(table.turn()));
                let view = table.view();
                let tries = Vec::from_iter(view.moves().into_iter().chain(view.question()));
                let Some(&mv) = tries.choose(&mut rng).filter(|_| table.outcome().is_none()) else {
                    break;
                };
                let choice = view.describe(mv);
                assert_eq!(view.read_move(&choice.coordinates), Ok(mv));
                let verdict = table.execute(&Command::Move(choice.notation), Duration::ZERO);
                assert!(verdict.err().is_none_or(|refusal| refusal.is_ruling()));
                if rng.random_ratio(1, 50) {
                    table.admit(None);
                    check_reload(&table);
                }
            }
        }
    }
}
