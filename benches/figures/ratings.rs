//! Whether a rated opponent plays at its rating, and like a person.

use std::path::Path;

use serde_json::Value;

use crate::GAMES;
use crate::program::{BOARDROOM, Program, boardroom};

const CALIBRATED: [u16; 4] = [1400, 1800, 2200, 2600];
const STEP: usize = 300;
/// The range of Stockfish 15.1's `UCI_Elo`.
const STOCKFISH_RATINGS: std::ops::RangeInclusive<u16> = 1350..=2850;
/// Books decide the first moves, and every so many of the rest are asked.
const FIRST_PLY: usize = 10;
const STRIDE: usize = 7;

fn play(game: &str, players: [&str; 2], options: &str) {
    let options = Vec::from_iter(options.split(' '));
    println!(
        "{game}: {}",
        boardroom(
            &[&["match", game, players[0], players[1], "--concurrency", "2"], &options[..]]
                .concat()
        )
    );
}

pub fn calibration(stockfish: &Path) {
    for elo in CALIBRATED {
        let peer = format!(
            "move-time=100ms uci:UCI_LimitStrength=true UCI_Elo={elo} '{}'",
            stockfish.display()
        );
        // Weak players throw away a lead that strong ones keep.
        let resign = if elo < 2600 { "1200,4" } else { "600,3" };
        play(
            "chess",
            [&format!("elo:{elo}"), &peer],
            &format!("--games 200 --resign {resign} --draw 15,8,50"),
        );
    }
}

/// Each should come out a step stronger than the one below.
pub fn ladders() {
    for game in GAMES {
        for elo in (400..2500).step_by(STEP) {
            play(game, [&format!("elo:{}", elo + STEP), &format!("elo:{elo}")], "--games 200");
        }
    }
}

/// How often an engine that is held to each player's rating makes the move that they made.
pub fn likeness(file: &Path, stockfish: Option<&Path>) {
    let games = boardroom(&["convert", file.to_str().unwrap(), "--to", "json"]);
    let games =
        Vec::from_iter(games.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let ours = ("Boardroom", Program::start(BOARDROOM, &["engine", "chess"]));
    for (name, mut engine) in
        [ours].into_iter().chain(stockfish.map(|it| ("Stockfish", Program::start(it, &[]))))
    {
        engine.send("uci\nsetoption name UCI_LimitStrength value true").until("uciok");
        let mut counts = [(0, 0); 3];
        for game in &games {
            let moves = Vec::from_iter(
                game["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()),
            );
            for ply in (FIRST_PLY..moves.len()).step_by(STRIDE) {
                let rating = game["tags"][["WhiteElo", "BlackElo"][ply % 2]]
                    .as_str()
                    .and_then(|it| it.parse().ok());
                let Some(elo) = rating.filter(|it| STOCKFISH_RATINGS.contains(it)) else {
                    continue;
                };
                let order = format!(
                    "setoption name UCI_Elo value {elo}\nposition startpos moves {}\ngo movetime 100",
                    moves[..ply].join(" ")
                );
                let answer = engine.send(&order).line_with("bestmove");
                let (same, all) = &mut counts[usize::from(elo >= 1700) + usize::from(elo >= 2000)];
                *same += usize::from(answer.split(' ').nth(1) == Some(moves[ply]));
                *all += 1;
            }
        }
        for (band, (same, all)) in
            ["1350 to 1699", "1700 to 1999", "2000 up"].into_iter().zip(counts)
        {
            println!("{name}, {band}: {same} of {all}, {:.1}%", 100.0 * same as f64 / all as f64);
        }
    }
}
