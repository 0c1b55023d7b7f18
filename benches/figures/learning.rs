//! The explorer, a large file of puzzles, and a review of many games, each at two sizes.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use shakmaty::san::San;
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Position};

use crate::program::{BOARDROOM, Program, boardroom};

const TAGS: [&str; 6] = ["Event", "Result", "UTCDate", "ECO", "Opening", "TimeControl"];

fn seconds_of(home: &Path, arguments: &[&str]) -> f64 {
    let (began, mut command) = (Instant::now(), Command::new(BOARDROOM));
    command.args(arguments).env("BOARDROOM_HOME", home).stdin(Stdio::null()).stdout(Stdio::null());
    assert!(command.status().unwrap().success());
    began.elapsed().as_secs_f64()
}

fn games_of(sample: &Path) -> Vec<Value> {
    let games = boardroom(&["convert", sample.to_str().unwrap(), "--to", "json"]);
    games.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn moves_of(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

/// Each starts as a real game does, and goes on at random to that game's length, so that no two are alike.
fn write_different_games(games: &[Value], count: usize, path: &Path) {
    let (mut file, mut rng) =
        (BufWriter::new(File::create(path).unwrap()), rand_pcg::Pcg64::seed_from_u64(1));
    for game in games.iter().cycle().take(count) {
        TAGS.iter().for_each(|tag| writeln!(file, "[{tag} {}]", game["tags"][tag]).unwrap());
        writeln!(file, "[Site \"https://example.org/{:08x}\"]", rng.random::<u32>()).unwrap();
        for side in ["White", "Black"] {
            let (name, elo) = (rng.random_range(0..100_000), rng.random_range(800..2600));
            writeln!(file, "[{side} \"player{name}\"]\n[{side}Elo \"{elo}\"]").unwrap();
        }
        let (mut position, real_plies) = (Chess::default(), rng.random_range(4..16));
        for (ply, text) in moves_of(game).into_iter().enumerate() {
            let real = (ply < real_plies)
                .then(|| text.parse::<UciMove>().unwrap().to_move(&position).unwrap());
            let Some(mv) = real.or_else(|| position.legal_moves().choose(&mut rng).copied()) else {
                break;
            };
            let (number, san) = (
                if ply % 2 == 0 { format!("{}. ", ply / 2 + 1) } else { String::new() },
                San::from_move(&position, mv),
            );
            position.play_unchecked(mv);
            if position.is_game_over() {
                break;
            }
            write!(file, "{}{number}{san}", if ply == 0 { '\n' } else { ' ' }).unwrap();
        }
        writeln!(file, " {}\n", game["tags"]["Result"].as_str().unwrap()).unwrap();
    }
}

pub fn explorer(sample: &Path) {
    let games = games_of(sample);
    for count in [100_000, 1_000_000] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("games.pgn");
        write_different_games(&games, count, &path);
        let name = path.to_str().unwrap();
        let [converting, indexing, again] =
            [&["convert", name, "--to", "json"][..], &["explore", name], &["explore", name]]
                .map(|arguments| seconds_of(home.path(), arguments));
        let bytes: u64 = home
            .path()
            .join("cache")
            .read_dir()
            .unwrap()
            .map(|it| it.unwrap().metadata().unwrap().len())
            .sum();
        println!(
            "{count} games: indexed in {indexing:.1} s, {:.2} times convert; {} MB; opened again in {again:.3} s",
            indexing / converting,
            bytes / 1_000_000
        );

        let mut table =
            Program::start_at(BOARDROOM, &["open", name, "--game", "1", "--json"], home);
        table.line_with("\"ok\"");
        table.send("explore").line_with("\"ok\"");
        let mut worst = [0.0f64; 2];
        for number in 1..=20 {
            table.send(&format!("game {number}")).line_with("\"ok\"");
            table.send("goto start").line_with("\"ok\"");
            for ply in 0..60 {
                let began = Instant::now();
                assert!(table.send("explore").line_with("\"ok\"").contains("\"explore\""));
                worst[usize::from(ply >= 20)] =
                    worst[usize::from(ply >= 20)].max(began.elapsed().as_secs_f64() * 1000.0);
                table.send("next").line_with("\"ok\"");
            }
        }
        println!(
            "  the slowest answer: {:.1} ms in the first ten moves, {:.1} ms later",
            worst[0], worst[1]
        );
    }
}

/// The sample's rows over and over, each with a new id, compressed. They stay in its order, however unkind that is.
pub fn puzzles(sample: &Path) {
    let text = std::fs::read_to_string(sample).unwrap();
    let (heading, rows) = text.split_once('\n').unwrap();
    for count in [500_000, 5_000_000] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("puzzles.csv.zst");
        let mut file = BufWriter::new(
            zstd::Encoder::new(File::create(&path).unwrap(), 3).unwrap().auto_finish(),
        );
        writeln!(file, "{heading}").unwrap();
        for (number, row) in rows.lines().cycle().take(count).enumerate() {
            writeln!(file, "{number}{row}").unwrap();
        }
        drop(file);
        let seconds =
            seconds_of(home.path(), &["puzzles", "--from", path.to_str().unwrap(), "--json"]);
        println!("the first puzzle of {count}: {seconds:.3} s");
    }
}

pub fn survey(sample: &Path) {
    const PLIES: usize = 80;
    let games = games_of(sample);
    for count in [10, 100] {
        let home = tempfile::tempdir().unwrap();
        let long = games.iter().map(moves_of).filter(|it| it.len() >= PLIES).take(count);
        let records = Vec::from_iter(long.map(|it| {
            format!("[White \"Ann\"]\n[Black \"Bob\"]\n\n{} *\n\n", it[..PLIES].join(" "))
        }));
        let path = home.path().join("games.pgn");
        std::fs::write(&path, records.concat()).unwrap();
        let seconds = seconds_of(
            home.path(),
            &["review", path.to_str().unwrap(), "--all", "--player", "Ann"],
        );
        println!("reviewing {} games of 40 moves: {seconds:.0} s", records.len());
    }
}
