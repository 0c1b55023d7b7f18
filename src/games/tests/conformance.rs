//! What every registered game has to get right, checked on seeded random games.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::rng;
use crate::games::{Entry, REGISTRY, table_from_record};
use crate::record::pgn;
use crate::rules::{BySide, Setup, View, Viewer};
use crate::table::{Command, Occasion, Options, Player, Table};

const GAMES: u64 = 12;

fn open_games() -> impl Iterator<Item = &'static Entry> {
    REGISTRY.iter().copied().filter(|entry| !entry.rulebook.is_blind)
}

/// The usual start, and the start with each suggested value of each option.
fn setups(entry: &Entry) -> Vec<Setup> {
    let options = entry.rulebook.options.iter();
    let varied = options
        .flat_map(|it| it.suggestions.iter().map(|value| Setup::default().with(it.name, *value)));
    [Setup::default()].into_iter().chain(varied).collect()
}

fn check_view(entry: &Entry, view: &dyn View) {
    let rebuilt = entry.rulebook.start(&view.setup()).unwrap().view(Viewer::Spectator);
    assert_eq!(rebuilt.setup(), view.setup());
    assert_eq!(rebuilt.moves(), view.moves());
    for mv in view.moves() {
        let choice = view.describe(mv);
        assert_eq!(view.read_move(&choice.notation), Ok(mv), "{choice:?} in {:?}", view.setup());
        assert_eq!(view.read_move(&choice.coordinates), Ok(mv), "{choice:?} in {:?}", view.setup());
    }
}

fn check_reload(table: &Table) {
    let text = table.to_pgn();
    let record = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap();
    let loaded = table_from_record(record, &Options::default(), &Occasion::default()).unwrap();
    assert_eq!(loaded.status(), table.status());
    assert_eq!(loaded.to_pgn(), text);
}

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

/// Text that is nearly right finds more than noise does.
fn mangled(text: &str, rng: &mut impl RngExt) -> String {
    const INSERTS: &[char] = &[
        '/', ' ', '-', '0', '8', '9', 'k', 'K', 'p', 'x', 'o', 'h', 'é', '♘', '\0', '{', '(', '"',
        '[', '%',
    ];
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..=chars.len());
        let end = (at + rng.random_range(0..3)).min(chars.len());
        let count = rng.random_range(0..2);
        chars.splice(at..end, INSERTS.sample(rng, count).copied());
    }
    chars.into_iter().collect()
}

#[test]
fn damaged_positions_and_moves_are_refused_or_playable() {
    let mut rng = rng(1);
    for entry in open_games() {
        let mut game = entry.rulebook.start(&Setup::default()).unwrap();
        let (mut accepted, mut refused) = (0, 0);
        for _ in 0..4_000 {
            let view = game.clone().view(Viewer::Spectator);
            let Some(&mv) = view.moves().choose(&mut rng) else {
                game = entry.rulebook.start(&Setup::default()).unwrap();
                continue;
            };
            if let Ok(read) = view.read_move(&mangled(&view.describe(mv).notation, &mut rng)) {
                assert!(view.moves().contains(&read));
            }
            let setup = Setup::at(mangled(&view.setup().position.unwrap(), &mut rng));
            match entry.rulebook.start(&setup) {
                Ok(odd) => {
                    check_view(entry, &*odd.view(Viewer::Spectator));
                    (entry.perft)(&setup, 2).unwrap();
                    accepted += 1;
                }
                Err(_) => refused += 1,
            }
            game = game.play(mv);
        }
        assert!(accepted > 100 && refused > 100, "{}: {accepted}, {refused}", entry.rulebook.name);
    }
}

#[test]
fn damaged_saves_are_refused_or_save_again() {
    let mut rng = rng(2);
    let options = Options {
        players: BySide::from_fn(|_| Some(Player::Human)),
        clock: "5+3".parse().ok(),
        ..Options::default()
    };
    for entry in open_games() {
        let mut table =
            Table::new(entry.rulebook, Setup::default(), &options, &Occasion::default()).unwrap();
        for _ in 0..8 {
            let text = table.status().moves.choose(&mut rng).unwrap().clone();
            table.execute(&Command::Move(text), Duration::ZERO).unwrap();
        }
        for command in [Command::Resign, Command::Undo(3)] {
            table.execute(&command, Duration::ZERO).unwrap();
        }
        let mut opened = 0;
        for _ in 0..1_000 {
            let text = mangled(&table.to_pgn(), &mut rng);
            let Some(Ok(record)) = pgn::Reader::new(text.as_bytes()).next() else { continue };
            if let Ok(loaded) = table_from_record(record, &Options::default(), &Occasion::default())
            {
                check_reload(&loaded);
                opened += 1;
            }
        }
        assert!(opened > 100);
    }
}
