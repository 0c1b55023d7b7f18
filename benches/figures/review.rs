//! How long a review takes, and how well it agrees with Stockfish.

use std::path::Path;
use std::time::Instant;

use serde_json::Value;

use crate::Arguments;
use crate::program::{BOARDROOM, Program, boardroom, number_after};

const FORTY_MOVES: usize = 80;
const TIMED_GAMES: usize = 3;
const STOCKFISH_NODES: u32 = 200_000;
/// Lichess's conversion of centipawns to winning chances.
const ODDS_SCALE: f64 = 271.6;
/// The losses that Lichess calls a mistake and a blunder, and the one that we call a blunder.
const MISTAKE: f64 = 0.10;
const BLUNDERS: [f64; 2] = [0.15, 0.20];

pub fn measure(arguments: &Arguments) {
    let Some(file) = &arguments.games else { return };
    let file = std::path::absolute(file).unwrap();
    let file = file.to_str().unwrap();
    time(file, TIMED_GAMES.min(arguments.reviews));
    if let Some(stockfish) = &arguments.stockfish {
        agreement(file, arguments.reviews, stockfish);
    }
}

/// The first forty moves of the first games that have so many.
fn time(file: &str, count: usize) {
    let games = (1..).map(|number: usize| {
        let arguments = ["open", file, "--game", &number.to_string(), "--json"];
        let state: Value =
            serde_json::from_str(&Program::start(BOARDROOM, &arguments).line_with("{")).unwrap();
        serde_json::from_value::<Vec<String>>(state["history"].clone()).unwrap()
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("forty.pgn");
    let times = games.filter(|moves| moves.len() >= FORTY_MOVES).take(count).map(|moves| {
        std::fs::write(&path, moves[..FORTY_MOVES].join(" ")).unwrap();
        let began = Instant::now();
        assert_eq!(review(path.to_str().unwrap(), 1).len(), FORTY_MOVES);
        format!("{:.1?}", began.elapsed())
    });
    println!("reviewing a 40-move game: {}", Vec::from_iter(times).join(", "));
}

fn review(file: &str, game: usize) -> Vec<Value> {
    let rows = boardroom(&["review", file, "--game", &game.to_string(), "--json"]);
    rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

fn agreement(file: &str, games: usize, stockfish: &Path) {
    let reviews: Vec<Vec<Value>> = (1..=games).map(|game| review(file, game)).collect();
    // For each move, what Stockfish says that it lost, and our judgement.
    let compare = |reviews: &[Vec<Value>]| {
        let (mut stockfish, mut moves) = (Program::start(stockfish, &[]), Vec::new());
        for rows in reviews {
            let played: Vec<&str> = rows.iter().map(|row| row["move"].as_str().unwrap()).collect();
            let judgements = rows.iter().map(|row| row["judgement"].clone());
            moves.extend(losses(&mut stockfish, &played).into_iter().zip(judgements));
        }
        moves
    };
    let (first, second) = reviews.split_at(games / 2);
    let moves = std::thread::scope(|scope| {
        let other = scope.spawn(|| compare(second));
        [compare(first), other.join().unwrap()].concat()
    });
    let share = |hits: Vec<bool>| {
        let (count, all) = (hits.iter().filter(|&&hit| hit).count(), hits.len());
        format!("{count} of {all} ({:.0}%)", 100.0 * count as f64 / all as f64)
    };
    println!("{games} games, {} plies; Stockfish at {STOCKFISH_NODES} nodes:", moves.len());
    for least in BLUNDERS {
        let theirs = moves.iter().filter(|(loss, _)| *loss >= least);
        let flagged =
            share(theirs.map(|(_, ours)| ours == "mistake" || ours == "blunder").collect());
        println!("  its losses of {least} or more that we call a mistake or worse: {flagged}");
    }
    let ours = moves.iter().filter(|(_, ours)| ours == "blunder");
    let confirmed = share(ours.map(|(loss, _)| *loss >= MISTAKE).collect());
    println!("  our blunders in which it finds a loss of {MISTAKE} or more: {confirmed}");
}

/// As Lichess reckons: the fall from each position to the next, unless the best move was played.
fn losses(stockfish: &mut Program, played: &[&str]) -> Vec<f64> {
    stockfish.send("ucinewgame");
    let verdicts: Vec<(f64, String)> =
        (0..=played.len()).map(|plies| verdict(stockfish, &played[..plies])).collect();
    let loss = |(pair, mv): (&[(f64, String)], &&str)| {
        if pair[0].1 == *mv { 0.0 } else { pair[0].0 - (1.0 - pair[1].0) }
    };
    verdicts.windows(2).zip(played).map(loss).collect()
}

/// The chances of the side to move, and its best move.
fn verdict(stockfish: &mut Program, moves: &[&str]) -> (f64, String) {
    let order = format!("position startpos moves {}\ngo nodes {STOCKFISH_NODES}", moves.join(" "));
    let lines = stockfish.send(&order).until("bestmove");
    let info = lines.iter().rfind(|line| line.contains(" score ")).unwrap();
    let chances = if info.contains(" mate ") {
        f64::from(number_after(info, "mate") > 0.0)
    } else {
        1.0 / (1.0 + (-number_after(info, "cp") / ODDS_SCALE).exp())
    };
    (chances, lines[lines.len() - 1].split(' ').nth(1).unwrap().to_owned())
}
